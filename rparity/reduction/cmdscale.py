"""``cmdscale``: classical multidimensional scaling (Torgerson 1958, Gower 1966)."""

from typing import Any

import numpy as np

from rparity.base.eigen import NOT_FINITE
from rparity.numerics.jit import kernel
from rparity.numerics.types import Data, Floats
from rparity.reduction.distance_input import Distances
from rparity.reduction.leading_eigen import leading_eigen, whole_spectrum
from rparity.values.arguments import as_count, as_flag, r_function
from rparity.values.conditions import warn
from rparity.values.labels import per_row
from rparity.values.result import Result


class Cmdscale(Result):
    """The list that R's ``cmdscale`` returns when asked for more than the points."""

    points: Any  # (n, k)
    eig: Floats | None  # (n,), decreasing
    x: Floats | None  # (n, n); the doubly centred squared distances
    ac: float  # the additive constant
    GOF: Floats  # the kept share of the absolute and positive eigenvalues


@r_function
def cmdscale(
    d: Data,
    k: int = 2,
    eig: bool = False,
    add: bool = False,
    x_ret: bool = False,
    list_: bool | None = None,
) -> Any:
    """Place objects so that their distances fit `d`, as R's ``stats::cmdscale`` does.

    The sign of each axis is arbitrary, and R's own changes with the processor.

    Parameters
    ----------
    d : Dist or square matrix
    k : int
        The number of axes, from 1 to n - 1. Those without a positive eigenvalue are dropped.
    eig : bool
        Also return all eigenvalues.
    add : bool
        First add the least constant that makes the distances Euclidean (Cailliez 1983).
    x_ret : bool
        Also return the doubly centred squared distances.
    list_ : bool, optional
        Whether to return a `Cmdscale`. By default, if any of the three above is true.

    Returns
    -------
    DataFrame, array or Cmdscale
        The points; or ``points``, ``eig``, ``x``, ``ac`` and the goodness of fit ``GOF``.

    Examples
    --------
    >>> from rparity import dist
    >>> abs(cmdscale(dist([0, 1, 5]), k=1)).round(6).tolist()
    [[2.0], [1.0], [3.0]]
    """
    eig, add, x_ret = as_flag(eig, "eig"), as_flag(add, "add"), as_flag(x_ret, "x_ret")
    as_list = eig or add or x_ret if list_ is None else as_flag(list_, "list_")
    distances = Distances.of(d, "cmdscale", 14 if add else 3 + x_ret)
    for name, asked in (("eig", eig), ("x.ret", x_ret)):
        if asked and not as_list:
            warn(f"{name}=TRUE is disregarded when list.=FALSE")
    k = _check(distances, k)
    constant = _additive_constant(distances) if add else 0.0
    products = _inner_products(distances, constant if add else None)
    centred = -2 * products if x_ret else None
    values, points = _principal_coordinates(distances, products, k, all_values=as_list)
    points = _without_empty_axes(points, values)
    if not as_list:
        return per_row(points, distances.labels)
    with np.errstate(all="ignore"):
        fit = values[:k].sum() / np.array([np.abs(values).sum(), np.maximum(values, 0).sum()])
    return Cmdscale(
        points=per_row(points, distances.labels),
        eig=values if eig else None,
        x=centred,
        ac=constant,
        GOF=fit,
    )


def classical_points(distances: Distances, k: Any, *, keep_empty: bool = False) -> Floats:
    """Return ``cmdscale(d, k)`` as a bare array. With `keep_empty`, lost axes stay as zeros."""
    k = _check(distances, k)
    values, points = _principal_coordinates(distances, _inner_products(distances), k, False)
    return points if keep_empty else _without_empty_axes(points, values)


def _check(distances: Distances, k: Any) -> int:
    if np.isnan(distances.values.min(initial=0)):
        where = distances.name_objects(np.isnan(distances.square()))
        raise ValueError(f"NA values not allowed in 'd': distances are missing for {where}")
    if not 1 <= as_count(k, "k") < distances.n:
        raise ValueError(f"'k' must be in {{1, 2, ..  n - 1}} (got k={k} for n={distances.n})")
    return as_count(k, "k")


def _principal_coordinates(
    distances: Distances, products: Floats, k: int, all_values: bool
) -> tuple[Floats, Floats]:
    if distances.values.ndim == 2:  # R reads the lower triangle of what may not be symmetric
        products = np.where(np.tri(distances.n, dtype=bool), products, products.T)
    values, vectors = (whole_spectrum if all_values else leading_eigen)(products, k)
    return values, vectors * np.sqrt(np.maximum(values[:k], 0.0))


def _without_empty_axes(points: Floats, values: Floats) -> Floats:
    k = points.shape[1]
    if (positive := int((values[:k] > 0).sum())) < k:
        warn(f"only {positive} of the first {k} eigenvalues are > 0")
    return points[:, :positive]


def _inner_products(distances: Distances, constant: float | None = None) -> Floats:
    """Return minus half the doubly centred squares of the distances, plus `constant`."""
    square = distances.square()
    if constant is not None:
        square += constant
        np.fill_diagonal(square, 0.0)
    with np.errstate(over="ignore"):
        return _centred(np.square(square, out=square), -0.5)


def _centred(square: Floats, factor: float) -> Floats:
    if not _double_centre(square, factor):
        raise ValueError(
            f"{NOT_FINITE}: 'd' has distances that are infinite or too large to square"
        )
    return square


def _additive_constant(distances: Distances) -> float:
    n = distances.n
    blocks = [
        [np.zeros((n, n)), 2 * _inner_products(distances)],
        [-np.eye(n), _centred(distances.square(), 2.0)],
    ]
    return float(np.linalg.eigvals(np.block(blocks)).real.max())


@kernel
def _double_centre(square: Floats, factor: float) -> bool:
    """Remove row means, then column means, in R's order; multiply; tell whether all is finite."""
    n = len(square)
    column_means = np.zeros(n)
    for i in range(n):
        row, total = square[i], 0.0
        for j in range(n):
            total += row[j]
        for j in range(n):
            row[j] -= total / n
            column_means[j] += row[j]
    finite = True
    for j in range(n):
        column_means[j] /= n
        finite &= abs(column_means[j]) < np.inf
    for i in range(n):
        row = square[i]
        for j in range(n):
            row[j] = (row[j] - column_means[j]) * factor
    return finite
