from typing import Any

import numpy as np
import pandas as pd

from conformance.cases.facto_pca import after_pca
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case


def facto_arguments(draw: Draw) -> tuple[str, dict[str, Any]]:
    values = draw.matrix((15, 40), (4, 7), ("normal", "blobs", "tenths"), missing=0.1)
    x = pd.DataFrame(values).add_prefix("v")
    more = draw.arguments(scale__unit=[False], ncp=[2, 3], ind__sup=[1, 4], quanti__sup=[2])
    if draw.chance(0.5):
        x["group"] = pd.Categorical(np.resize(list("abc"), len(x)))
        more += f", quali.sup = {x.shape[1]}"
    return f"x{more}", {"x": x}


def facto_pca(draw: Draw) -> Case:
    arguments, data = facto_arguments(draw)
    return after_pca(arguments, "f", data)


def dimdesc(draw: Draw) -> Case:
    arguments, data = facto_arguments(draw)
    return after_pca(arguments, f"dimdesc(f, 1:2{draw.arguments(proba=[0.2, 0.5])})", data)


GENERATORS = {"PCA": facto_pca, "dimdesc": dimdesc}
