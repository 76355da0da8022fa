"""Read what users pass as a clustering: a vector of labels, or a fit that holds one."""

from collections.abc import Mapping, Sized
from typing import Any

import numpy as np

from rparity.numerics.types import Data, Ints
from rparity.values.columns import as_factor
from rparity.values.conditions import listing
from rparity.values.result import Result

# Of kmeans and hcut; pam and clara; Mclust; scikit-learn.
_HOLDERS = ("cluster", "clustering", "classification", "labels_")


def labels_in(fit: Any) -> Data:
    """Return the labels that a fit holds. Anything else is taken to be the labels."""
    if isinstance(fit, Result | Mapping):
        held = [fit[name] for name in _HOLDERS if name in list(fit)]
        if not held:
            raise TypeError(f"there is no component 'cluster' among: {', '.join(map(str, fit))}")
        return held[0]
    if isinstance(fit, Sized):
        return fit
    parts = (getattr(fit, name, None) for name in _HOLDERS)
    return next((part for part in parts if part is not None), fit)


def read_labelling(fit: Any, n: int, name: str) -> tuple[Ints, Any]:
    """Return the codes, from 0, of the labels of `n` objects, and the labels in R's order."""
    factor = as_factor(labels_in(fit))
    if len(factor) != n:
        raise ValueError(f"{name} must give one label for each of the {n} rows (got {len(factor)})")
    if (missing := factor.codes < 0).any():
        raise ValueError(f"{name} has no label for {listing('row', np.flatnonzero(missing) + 1)}")
    used, codes = np.unique(factor.codes, return_inverse=True)
    return codes.astype(np.int64), factor.categories[used]
