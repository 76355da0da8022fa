"""``cmeans``: fuzzy c-means, by Bezdek's alternation of memberships and centres."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.jit import expecting, kernel
from rparity.numerics.stream import distinct_indices
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.kmeans import Observations, plan_search
from rparity.values.arguments import (
    as_count,
    as_flag,
    as_number,
    match_choice,
    r_function,
    refuse_argument,
)
from rparity.values.columns import cycled
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import numbered, per_row, r_matrix
from rparity.values.printing import format_components, format_r
from rparity.values.result import Result

_USUAL_STEPS = 30


class Fclust(Result):
    """The ``fclust`` object of R's package e1071."""

    r_class = ("fclust",)
    centers: pd.DataFrame  # (k, p)
    size: Ints
    cluster: pd.Series | Ints  # the largest membership, from 1
    membership: pd.DataFrame  # (n, k); each row sums to 1
    iter: int
    withinerror: float
    call: str = ""

    def format(self, digits: int = 7) -> str:
        return (
            f"Fuzzy c-means clustering with {len(self.size)} clusters\n\n"
            f"Cluster centers:\n{format_r(self.centers, digits)}\n\n"
            f"Memberships:\n{format_r(self.membership, digits)}\n\n"
            f"Closest hard clustering:\n{format_r(self.cluster, digits)}\n{format_components(self)}"
        )


@r_function
def cmeans(
    x: Data,
    centers: int | Data,
    iter_max: int = 100,
    verbose: bool = False,
    dist: str = "euclidean",
    method: str = "cmeans",
    m: float = 2,
    *,
    weights: Data = 1,
    control: Mapping[str, Any] | None = None,
) -> Fclust:
    """Share each row out among k centres, as R's ``e1071::cmeans`` does.

    Parameters
    ----------
    x : DataFrame, matrix or vector
        Numbers, none of them missing.
    centers : int or matrix
        The number of clusters, whose first centres are then drawn from the rows; or those centres.
    iter_max : int
        The most iterations.
    verbose : bool
        Print the error after each iteration.
    dist, method : "euclidean" and "cmeans"
        R's Manhattan distance and its on-line method are refused.
    m : float
        Above 1. The larger it is, the more even are the memberships.
    weights : vector
        The weights of the rows.
    control : dict, optional
        ``reltol``: stop when the error falls by less than this share.

    Returns
    -------
    Fclust
        With ``centers``, ``size``, ``cluster``, ``membership``, ``iter`` and ``withinerror``.

    References
    ----------
    Bezdek, J. C. (1981). Pattern Recognition with Fuzzy Objective Function Algorithms.

    Examples
    --------
    >>> cmeans([0, 1, 5, 9, 10], [0, 10]).membership["1"].round(2).tolist()
    [0.99, 1.0, 0.5, 0.0, 0.01]
    """
    if match_choice(dist, ("euclidean", "manhattan"), "dist") != "euclidean":
        refuse_argument("cmeans", "dist=manhattan", "use fanny(x, k, metric='manhattan')")
    if match_choice(method, ("cmeans", "ufcl"), "method") != "cmeans":
        refuse_argument("cmeans", "method=ufcl", "it updates the centres from all rows at once")
    data, power, most = as_data_matrix(x), as_number(m, "m"), as_count(iter_max, "iter_max")
    data.require_finite("NA/NaN/Inf in foreign function call (arg 1)")
    if most < 1:
        raise ValueError(f"Argument 'iter.max' must be positive. It is {iter_max}")
    if not power > 1:
        raise ValueError(f"'m' must be above 1 (got {m}); for crisp clusters use kmeans")
    rows, centres = data.by_row(), _start(Observations(data), centers)
    (n, p), k = rows.shape, len(centres)
    shares = cycled(as_data_matrix(weights, name="weights").values, n)
    if not ((shares >= 0).all() and 0 < shares.sum() < math.inf):
        raise ValueError("Argument 'weights' has negative elements. Or it has no positive one")
    tolerance = as_number((control or {}).get("reltol", math.sqrt(2.0**-52)), "reltol")
    distinct_indices(n, n)  # R shuffles the rows, which matters only to its on-line method
    shares, membership, moved = shares / shares.sum(), np.empty((n, k)), np.empty((k, p))
    with expecting(n * k * (2 * p + 6) * min(most, _USUAL_STEPS)):
        error, steps = _step(rows, shares, centres, power, membership, moved), 0
        while steps < most:
            centres, moved = moved, centres
            before, error = error, _step(rows, shares, centres, power, membership, moved)
            if not math.isfinite(error):
                raise ValueError("a cluster lost all its weight, or 'x' has huge values")
            has_settled = abs(before - error) < tolerance * (before + tolerance)
            if as_flag(verbose, "verbose"):
                print(
                    f"Iteration: {steps + 1:3}{' converged' * has_settled}, Error: {error:13.10f}"
                )
            if has_settled:
                break
            steps += 1
    cluster, names = membership.argmax(axis=1) + 1, numbered("", k)
    sizes = np.bincount(cluster)
    return Fclust(
        centers=r_matrix(centres, names, data.columns),
        size=sizes[sizes > 0],
        cluster=per_row(cluster, data.index),
        membership=r_matrix(membership, data.index, names),
        iter=steps,
        withinerror=error,
    )


def _start(rows: Observations, centers: int | Data) -> Floats:
    """Draw or check the first centres, as `kmeans` does."""
    if not rows.rows.size:
        raise ValueError(f"'x' is empty: it has the shape {rows.rows.shape}")
    if np.size(centers) == 1 and not 2 <= as_number(centers, "centers") <= len(rows.rows):
        raise ValueError(
            f"'centers' must lie between 2 and the {len(rows.rows)} rows (got {centers})"
        )
    try:
        return plan_search(rows, centers, algorithm="Lloyd").starts[0].copy()
    except ValueError as refusal:  # e1071 has the same words, as a sentence
        words = str(refusal).replace(":", ".", 1).replace(" (got", ". (got", 1)
        raise ValueError(words[0].upper() + words[1:]) from None


@kernel
def _step(
    rows: Floats, shares: Floats, centres: Floats, power: float, membership: Floats, moved: Floats
) -> float:
    """Set the memberships for `centres`, and the centres that they give. Return the error."""
    (n, p), k = rows.shape, len(centres)
    error, squares, masses = 0.0, np.empty(k), np.zeros(k)
    moved[:] = 0.0
    for i in range(n):
        nearest = np.inf
        for c in range(k):
            square = 0.0
            for j in range(p):
                square += (rows[i, j] - centres[c, j]) * (rows[i, j] - centres[c, j])
            squares[c], nearest = square, min(nearest, square)
        total = 0.0
        for c in range(k):
            pull = 1.0 if squares[c] == nearest else nearest / squares[c]
            membership[i, c] = pull if power == 2 else math.pow(pull, 1 / (power - 1))
            total += membership[i, c]
        for c in range(k):
            own = membership[i, c] / total
            mass = shares[i] * (own * own if power == 2 else math.pow(own, power))
            membership[i, c], masses[c], error = own, masses[c] + mass, error + mass * squares[c]
            for j in range(p):
                moved[c, j] += mass * rows[i, j]
    for c in range(k):
        for j in range(p):
            moved[c, j] /= masses[c]
    return error
