"""The data that every case can name. R gets the very bits that Python has."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from rparity import data

UNTIED = ("blobs", "cloud", "USArrests")
TIED = ("iris4", "zoo16", "grid", "tenths")
STANDARD = UNTIED + TIED

_BUNDLED = ("animals", "eurodist", "exam", "iris", "mtcars", "ruspini", "swiss", "USArrests", "Zoo")


def gaussian_blobs(n: int, p: int, k: int = 7, seed: int = 0) -> pd.DataFrame:
    """Return `n` rows around `k` centres, in columns V1 to Vp."""
    rng = np.random.default_rng(seed)
    values = rng.normal(0, 4, (k, p))[rng.integers(k, size=n)] + rng.normal(size=(n, p))
    return pd.DataFrame(values, columns=[f"V{j + 1}" for j in range(p)])


@cache
def shared_data() -> dict[str, Any]:
    """Return the sets by name. Callers copy what they hand to the code under test."""
    rng = np.random.default_rng(2027)
    sets = {name: data(name) for name in _BUNDLED}
    holes = gaussian_blobs(30, 5, 3, seed=2).round(1)
    return sets | {
        "iris4": sets["iris"].iloc[:, :4],
        "zoo16": sets["Zoo"].iloc[:, :16],
        "zoo15": sets["Zoo"].iloc[:, :16].drop(columns="legs"),
        "blobs": gaussian_blobs(60, 4, 3, seed=1),  # a frame with automatic row names
        "cloud": rng.normal(size=(40, 3)),  # a bare matrix with no clusters
        "grid": rng.integers(0, 4, (45, 3)).astype(float),  # many ties and duplicate rows
        "tenths": pd.DataFrame(  # ties that rounding makes and breaks; row names
            rng.integers(0, 12, (36, 3)) / 10,
            index=[f"row{i}" for i in range(36)],
            columns=list("abc"),
        ),
        "holes": holes.mask(rng.random(holes.shape) < 0.1),  # with NA
        "wide": rng.normal(size=(6, 10)),
    }
