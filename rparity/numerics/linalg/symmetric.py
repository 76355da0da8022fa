"""The eigenvalues and eigenvectors of a symmetric matrix, as CRAN's R finds them.

Up to order `MOST_EXACT`, the reduction to tridiagonal form and back is R's very arithmetic. The
tridiagonal problem goes to scipy's copy of R's routine, which calls on no BLAS sum and so has R's
bits on x86-64. Larger matrices go to scipy whole, and the signs of their vectors are free.
"""

import math
from functools import cache

import numpy as np

from rparity.numerics.linalg import householder
from rparity.numerics.linalg.lapack import lapack
from rparity.numerics.linalg.products import add_product, product
from rparity.numerics.threads import map_tasks, run_task, stop_flag
from rparity.numerics.types import Floats, Ints

MOST_EXACT = 1000
_VECTORS_AT_A_TIME = 128
# LAPACK rescales a matrix whose largest entry lies outside these.
_SAFE_SIZES = (2.0**-485, 1 / math.sqrt(2.0**-511))


def symmetric_eigen(square: Floats, k: int | None = None) -> tuple[Floats, Floats]:
    """Return all the falling eigenvalues of a finite matrix's lower triangle, and their vectors.

    With `k`, only the first so many vectors are returned.
    """
    n = len(square)
    if n > MOST_EXACT or n == 1:
        from scipy.linalg import eigh

        values, vectors = eigh(square, check_finite=False)
        return values[::-1].copy(), vectors[:, ::-1][:, :k].copy(order="F")
    reflectors, (d, e, taus), factor = _tridiagonal(square)
    try:
        values, vectors = _tridiagonal_eigen(d.copy(), e.copy())
    except ValueError:  # R then takes to bisection too
        from scipy.linalg import eigh_tridiagonal

        values, vectors = eigh_tridiagonal(d, e[:-1], check_finite=False, lapack_driver="stebz")
    rows = _transformed_back(reflectors, taus[:-1], vectors.T[::-1][:k].copy())
    return values[::-1] * factor, rows.T


def symmetric_eigenvalues(square: Floats) -> Floats:
    """Return the falling eigenvalues alone, for which LAPACK has another iteration."""
    if len(square) > MOST_EXACT or len(square) == 1:
        from scipy.linalg import eigvalsh

        return eigvalsh(square, check_finite=False)[::-1].copy()
    _, (d, e, _), factor = _tridiagonal(square)
    lapack("dsterf", len(d), d, e)
    return d[::-1] * factor


def _tridiagonal_eigen(d: Floats, e: Floats) -> tuple[Floats, Floats]:
    """Return the rising eigenvalues and their vectors, by Dhillon and Parlett's (2004) method."""
    n = len(d)
    values, vectors = np.empty(n), np.zeros((n, n), order="F")
    job = ("V", "A", n, d, e, 0.0, 0.0, 0, 0)  # with vectors, and all of them
    found = (0, values, vectors, n, n, np.empty(2 * n, np.int32))
    workspace = (np.empty(18 * n), 18 * n, np.empty(10 * n, np.int32), 10 * n)
    lapack("dstemr", *job, *found, True, *workspace)  # True: try for high relative accuracy
    return values, vectors


def _tridiagonal(square: Floats) -> tuple[Floats, Floats, float]:
    """Return the reflectors, what `tridiagonalise` finds, and the factor taken out beforehand."""
    upper = np.ascontiguousarray(np.triu(square.T))
    size, factor = max(upper.max(), -upper.min()), 1.0
    if size and not _SAFE_SIZES[0] <= size <= _SAFE_SIZES[1]:
        factor = np.clip(size, *_SAFE_SIZES) / size
        upper *= factor
    work = len(square) ** 3 / 4
    found = run_task(lambda: householder.tridiagonalise(upper, stop_flag()), work=work)
    return upper, found, 1 / factor


def _transformed_back(reflectors: Floats, taus: Floats, rows: Floats) -> Floats:
    """Turn the tridiagonal matrix's vectors, in rows, into those of the matrix itself."""
    n = len(reflectors)
    width = (31 * n - 4160) // n  # the block for which the workspace of R's call has room
    work = len(rows) * n * n
    if width < 2:
        run_task(lambda: householder.reflect_back(reflectors, taus, 1, rows, True), work=work)
        return rows

    def block_at(start: int) -> tuple[int, Floats, Floats]:
        own = taus[start : start + width]
        block = np.triu(reflectors[start : start + len(own), start + 1 :])
        return start + 1, block, householder.block_factor(block, own, _joins(0, len(own)))

    def transform(part: tuple[int, int]) -> Floats:
        vectors = rows[slice(*part)].T.copy()
        for first, block, factor in blocks:
            _apply_block(block, factor, vectors[first:])
        return vectors.T

    blocks = map_tasks(block_at, range(0, n - 1, width)[::-1], work=n * n * width / 4)
    parts = [(top, top + _VECTORS_AT_A_TIME) for top in range(0, len(rows), _VECTORS_AT_A_TIME)]
    return np.vstack(map_tasks(transform, parts, work=work))


def _apply_block(block: Floats, factor: Floats, vectors: Floats) -> None:
    """Subtract ``V T V'`` times `vectors` from them, with V's triangle apart from its rest."""
    k = len(block)
    triangle, rest = block[:, :k], block[:, k:]
    weights = product(factor, product(rest, vectors[k:]) + product(triangle, vectors[:k]))
    add_product(vectors[k:], rest.T, -weights)
    vectors[:k] -= product(triangle.T[:, ::-1], weights[::-1])


@cache
def _joins(start: int, end: int) -> Ints:
    """List the runs that halving makes, each after its own halves."""
    if end - start < 2:
        return np.empty((0, 3), np.int64)
    middle = (start + end) // 2
    return np.vstack([_joins(start, middle), _joins(middle, end), [start, middle, end]])
