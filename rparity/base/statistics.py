"""Summaries of vectors beyond the mean: ``rank``, ``IQR``, ``mad``, ``cov2cor`` and their kin."""

import math
from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.iteration import lapply, sapply
from rparity.base.maths import median, quantile
from rparity.base.shapes import unname
from rparity.base.sorting import sort, sortable
from rparity.numerics import extended
from rparity.numerics.linalg.products import cross_product
from rparity.numerics.memory import require_memory
from rparity.values.arguments import as_count, match_choice, refuse_argument
from rparity.values.conditions import warn
from rparity.values.vectors import List, RArray, read


def rank(x: Any, na_last: bool | str = True, ties_method: str = "average") -> Any:
    """Return R's ``rank``, with NA last, or left NA if `na_last` is ``"keep"``.

    >>> rank([5, 1, 5]).tolist()
    [2.5, 1.0, 2.5]
    """
    method = match_choice(ties_method, ("average", "first", "max", "min"), "ties_method")
    vector = read(x).as_vector()
    ranks = pd.Series(sortable(vector)).rank(method=method).to_numpy(copy=True)
    if na_last not in (True, "keep"):
        refuse_argument("rank", "na_last", 'it must be True or "keep"')
    if na_last is True:
        ranks[vector.missing] = (~vector.missing).sum() + np.arange(1, vector.missing.sum() + 1)
    return RArray("double" if method == "average" else "integer", ranks, vector.names).write()


def xtfrm(x: Any) -> Any:
    """Return R's ``xtfrm``: numbers that sort as `x` does."""
    vector = read(x)
    if vector.mode == "character":
        return rank(x, "keep", "min")
    return RArray("integer", vector.data).write() if vector.mode == "factor" else x


def IQR(x: Any, na_rm: bool = False) -> np.float64:
    """Return R's ``IQR``."""
    return np.diff(quantile(x, [0.25, 0.75], na_rm))[0]


def mad(x: Any, center: Any = None, constant: float = 1.4826, na_rm: bool = False) -> np.float64:
    """Return R's ``mad``: the median distance from the median, scaled for normal data."""
    middle = median(x, na_rm) if center is None else read(center).numbers()
    return constant * median(np.abs(read(x).numbers() - middle), na_rm)


def weighted_mean(x: Any, w: Any, *, na_rm: bool = False) -> np.float64:
    """Return R's ``weighted.mean``."""
    values, weights = (read(vector).numbers().reshape(-1, 1, order="F") for vector in (x, w))
    if len(values) != len(weights):
        raise ValueError("'x' and 'w' must have the same length")
    if na_rm:
        known = ~np.isnan(values[:, 0])
        values, weights = values[known], weights[known]
    return extended.column_sums(values * weights)[0] / extended.column_sums(weights)[0]


def cov2cor(V: Any) -> Any:
    """Turn a covariance matrix into correlations, as R's ``stats::cov2cor`` does.

    Parameters
    ----------
    V : square matrix
        The covariances.

    Returns
    -------
    DataFrame or array

    Examples
    --------
    >>> cov2cor(np.array([[4.0, 3.0], [3.0, 9.0]])).tolist()
    [[1.0, 0.5], [0.5, 1.0]]
    """
    matrix = read(V)
    if not matrix.is_matrix or len(matrix.data) != matrix.data.shape[1]:
        raise ValueError("'V' is not a square numeric matrix")
    with np.errstate(all="ignore"):
        factors = np.sqrt(1 / np.diag(matrix.numbers()))
        correlations = factors[:, None] * matrix.numbers() * factors
    if not np.isfinite(factors).all():
        warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
    np.fill_diagonal(correlations, 1.0)
    return RArray("double", correlations, matrix.names).write()


def tabulate(bin: Any, nbins: int | None = None) -> Any:
    """Return R's ``tabulate``: how often each of the numbers 1 to `nbins` occurs."""
    values = read(bin).flat
    values = values[values > 0].astype(np.int64)
    count = values.max(initial=1) if nbins is None else as_count(nbins, "nbins", least=0)
    return np.bincount(values, minlength=count + 1)[1 : count + 1]


def cov_wt(
    x: Any, wt: Any = None, cor: bool = False, center: Any = True, method: str = "unbiased"
) -> dict[str, Any]:
    """Return R's ``cov.wt``: weighted covariances and means, as `princomp` takes them."""
    matrix = read(x)
    values, names = matrix.numbers(), matrix.names[1]
    weights = np.ones(len(values)) if wt is None else read(wt).numbers()
    weights = weights / weights.sum()
    if isinstance(center, bool | np.bool_):
        means = extended.column_sums(weights[:, None] * values) if center else np.zeros(1)
    else:
        means = read(center).numbers()
    covariance = cross_product(np.sqrt(weights)[:, None] * (values - means))
    if match_choice(method, ("unbiased", "ML"), "method") == "unbiased":
        covariance /= 1 - (weights**2).sum()
    found = {
        "cov": RArray("double", covariance, (names, names)).write(),
        "center": RArray("double", means, (names if center is True else None,)).write(),
        "n.obs": np.int64(len(values)),
    }
    found |= {} if wt is None else {"wt": weights}
    return found | ({"cor": cov2cor(found["cov"])} if cor else {})


def choose(n: Any, k: Any) -> Any:
    """Return R's ``choose`` of whole numbers."""
    from scipy.special import comb

    return np.round(comb(n, k))


def combn(x: Any, m: int, FUN: Callable[..., Any] | None = None, simplify: bool = True) -> Any:
    """Return R's ``combn``: a column for each way to choose `m` of the values."""
    vector = read(x)
    if vector.data.size == 1 and vector.mode != "character":
        vector = read(np.arange(1, as_count(x, "x", least=1) + 1))
    count = as_count(m, "m", least=1)
    require_memory(40 * count * math.comb(vector.data.size, count), "combn", "Choose fewer.")
    places = np.array(list(combinations(range(vector.data.size), count))).T
    if FUN is None and simplify:
        return RArray(vector.mode, vector.flat[places], (None, None)).write()
    chosen = List(vector.take(column).write() for column in places.T)
    results = chosen if FUN is None else lapply(chosen, FUN)
    return sapply(results, unname) if simplify else results


def fivenum(x: Any) -> Any:
    """Return R's ``fivenum``: the extremes, the hinges and the median, without NA."""
    ordered = read(sort(x))
    n = ordered.data.size
    hinge = math.floor((n + 3) / 2) / 2
    places = np.array([1, hinge, (n + 1) / 2, n + 1 - hinge, n]) - 1
    low, high = (ordered.take(side(places).astype(np.int64)) for side in (np.floor, np.ceil))
    return low.holding("double", 0.5 * (low.numbers() + high.numbers())).write()


def ppoints(n: Any) -> Any:
    """Return R's ``ppoints``: evenly spread probabilities for a quantile plot."""
    count = as_count(n, "n", least=0) if np.size(n) == 1 else np.size(n)
    offset = 3 / 8 if count <= 10 else 1 / 2
    return (np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset)


def findInterval(x: Any, vec: Any) -> Any:
    """Return R's ``findInterval``: how many of the sorted `vec` are at most each value."""
    values = read(x).as_vector()
    counts = np.searchsorted(read(vec).numbers(), values.numbers(), side="right")
    return RArray("integer", np.where(values.missing, np.nan, counts)).write()


def chull(x: Any, y: Any = None) -> Any:
    """Return R's ``chull``: the points on the convex hull, clockwise from the east."""
    from scipy.spatial import ConvexHull

    points = read(x).numbers()[:, :2] if y is None else np.c_[read(x).flat, read(y).flat]
    _, first = np.unique(points, axis=0, return_index=True)
    corners = first[ConvexHull(points[first]).vertices] if len(first) > 2 else first
    across, up = (points[corners] - points[corners].mean(axis=0)).T
    return corners[np.argsort(np.arctan2(up, -across))] + 1


def boxplot_stats(x: Any, coef: float = 1.5) -> dict[str, Any]:
    """Return R's ``boxplot.stats``: the whiskers, hinges and median, and the values beyond."""
    vector = read(x).as_vector()
    values, five = vector.numbers(), read(fivenum(vector.numbers())).plain()
    spread, n = five[3] - five[1], (~vector.missing).sum()
    is_out = (values < five[1] - coef * spread) | (values > five[3] + coef * spread)
    is_out &= coef > 0
    five[[0, 4]] = np.nanmin(values[~is_out]), np.nanmax(values[~is_out])
    notch = five[2] + np.array([-1.58, 1.58]) * spread / math.sqrt(n)
    return {
        "stats": five,
        "n": n,
        "conf": notch,
        "out": vector.take(np.flatnonzero(is_out)).write(),
    }
