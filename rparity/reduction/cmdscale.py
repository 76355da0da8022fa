"""``cmdscale``: classical multidimensional scaling (Torgerson 1958, Gower 1966)."""

from typing import Any

import numpy as np

from rparity.base.eigen import NOT_FINITE
from rparity.numerics.extended import total
from rparity.numerics.jit import kernel
from rparity.numerics.linalg.symmetric import MOST_EXACT, symmetric_eigen, symmetric_eigenvalues
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data, Floats
from rparity.reduction.distance_input import Distances
from rparity.reduction.leading_eigen import leading_eigen
from rparity.values.arguments import as_count, as_flag, r_function
from rparity.values.conditions import warn
from rparity.values.labels import per_row
from rparity.values.result import Result

_TOO_LARGE = f"{NOT_FINITE}: 'd' has distances that are infinite or too large to square"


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

    Up to 1,000 objects, the axes have the signs of CRAN's R on x86-64. Beyond that they are free.

    Parameters
    ----------
    d : Dist or square matrix
        The dissimilarities between the objects.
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

    References
    ----------
    Gower, J. C. (1966). Some distance properties of latent root and vector methods used in
    multivariate analysis. Biometrika, 53, 325-338.

    Examples
    --------
    >>> from rparity import dist
    >>> abs(cmdscale(dist([0, 1, 5]), k=1)).round(6).tolist()
    [[2.0], [1.0], [3.0]]
    """
    eig, add, x_ret = as_flag(eig, "eig"), as_flag(add, "add"), as_flag(x_ret, "x_ret")
    as_list = eig or add or x_ret if list_ is None else as_flag(list_, "list_")
    distances = Distances.of(d, "cmdscale", 14 if add else 3 + x_ret if as_list else 0)
    for name, asked in (("eig", eig), ("x.ret", x_ret)):
        if asked and not as_list:
            warn(f"{name}=TRUE is disregarded when list.=FALSE")
    k = _check(distances, k)
    if not (as_list or add):
        return per_row(classical_points(distances, k), distances.labels)
    constant = _additive_constant(distances) if add else 0.0
    products = _inner_products(distances, constant if add else None)
    centred = -2 * products if x_ret else None
    values, vectors = _spectrum(distances, products, k, add)
    points = _without_empty_axes(_scaled(vectors, values), values)
    if not as_list:
        return per_row(points, distances.labels)
    with np.errstate(all="ignore"):
        sizes = np.array([total(np.abs(values)), total(np.maximum(values, 0))])
        fit = total(values[: points.shape[1]]) / sizes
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
    if _needs_few_of_many(distances, k):
        values, vectors = _leading(distances, k)
    else:
        job = f"cmdscale of {distances.n:,} objects with k={k}"
        require_memory(32 * distances.n**2, job, "Pass a dist, and ask for fewer axes.")
        values, vectors = symmetric_eigen(_inner_products(distances), k)
    points = _scaled(vectors, values)
    return points if keep_empty else _without_empty_axes(points, values)


def _check(distances: Distances, k: Any) -> int:
    if np.isnan(distances.values.min(initial=0)):
        where = distances.name_objects(np.isnan(distances.square()))
        raise ValueError(f"NA values not allowed in 'd': distances are missing for {where}")
    if not 1 <= as_count(k, "k") < distances.n:
        raise ValueError(f"'k' must be in {{1, 2, ..  n - 1}} (got k={k} for n={distances.n})")
    return as_count(k, "k")


def _needs_few_of_many(distances: Distances, k: int) -> bool:
    """Tell whether an iteration for the first `k` axes is the quicker way, and allowed."""
    values = distances.values
    is_large = distances.n > max(MOST_EXACT, 40 * k)
    return is_large and (values.ndim == 1 or _is_mirrored(values))


def _is_mirrored(square: Floats) -> bool:
    return not square.diagonal().any() and np.array_equal(square, square.T)


def _leading(distances: Distances, k: int) -> tuple[Floats, Floats]:
    pairs = distances.pairs()
    with np.errstate(over="ignore"):
        trace = float(np.einsum("i,i", pairs, pairs)) / distances.n
    if not np.isfinite(trace):
        raise ValueError(_TOO_LARGE)
    return leading_eigen(pairs, distances.n, k, trace)


def _spectrum(distances: Distances, products: Floats, k: int, added: bool) -> tuple[Floats, Floats]:
    """Return all eigenvalues, and the first `k` vectors."""
    if added or not _needs_few_of_many(distances, k):
        return symmetric_eigen(products, k)
    return symmetric_eigenvalues(products), _leading(distances, k)[1]


def _scaled(vectors: Floats, values: Floats) -> Floats:
    return vectors * np.sqrt(np.maximum(values[: vectors.shape[1]], 0.0))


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
        raise ValueError(_TOO_LARGE)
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
