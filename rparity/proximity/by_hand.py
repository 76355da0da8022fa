"""A `Dist` that a lab types in, as in ``structure(c(...), Size = 4, class = "dist")``."""

import numpy as np
import pandas as pd

from rparity.base.reclassing import MAKERS
from rparity.numerics.types import Floats
from rparity.proximity.triangle import Dist
from rparity.values.attributes import attributes


def _of_attributes(values: Floats) -> Dist:
    given = attributes(values)
    if "Size" not in given:
        raise ValueError("a vector needs the attribute 'Size' to be given the class 'dist'")
    single = {
        name: given[name].item() if name in given else None for name in ("Diag", "Upper", "method")
    }
    labels = pd.Index(given["Labels"]) if "Labels" in given else None
    made = Dist(np.array(values), int(given["Size"].item()), labels, **single)
    made.condensed()  # which refuses a wrong size
    return made


MAKERS[Dist.r_class] = _of_attributes
