"""The singular value decomposition as CRAN's R takes it.

Up to `MOST_EXACT` singular values, this is R's very arithmetic. For more, LAPACK divides and
conquers, and numpy's LAPACK gives R's signs and all but the last digits.
"""

from typing import Any

import numpy as np

from rparity.numerics.linalg import householder
from rparity.numerics.linalg.bidiagonal import bidiagonal_svd
from rparity.numerics.linalg.lapack import blas_threads_for, lapack
from rparity.numerics.linalg.products import product
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Floats

MOST_EXACT = 25
_SAFE_SIZE = 2.0**459  # LAPACK rescales a matrix whose largest entry is above this, or below 1 / it


def signed_svd(
    matrix: Floats, *, with_left: bool = True, full: bool = False
) -> tuple[Any, Floats, Floats]:
    """Return ``u, d, vt`` of a finite matrix: thin or `full`. Without `with_left`, u is None."""
    n, p = matrix.shape
    if min(n, p) > MOST_EXACT:
        with blas_threads_for(n * p * min(n, p)):
            if _is_oblong(n, p) and not with_left:
                matrix = np.asarray(np.linalg.qr(matrix, mode="r"))
            left, values, right = np.linalg.svd(matrix, full_matrices=full)
        return left if with_left else None, values, right
    tall, (vectors, factor) = n >= p, _rescaled_vectors(matrix)
    count = 0 if tall and not with_left else max(n, p) if full else min(n, p)
    long, values, short = run_task(
        lambda: _decompose(vectors, tall, count), work=n * p * max(min(n, p), count)
    )
    left, right = (long, short) if tall else (short, long)
    return left.T if with_left else None, values * factor, right


def singular_values(matrix: Floats) -> Floats:
    """Return the singular values alone, for which LAPACK has another iteration."""
    n, p = matrix.shape
    if min(n, p) > MOST_EXACT:
        return np.linalg.svdvals(matrix).astype(np.float64)
    tall, (vectors, factor) = n >= p, _rescaled_vectors(matrix)
    k, m = vectors.shape
    if _is_oblong(m, k):
        run_task(lambda: householder.triangularise(vectors, tall, stop_flag()), work=m * k * k)
        vectors, tall = _triangle(vectors, tall), True
    d, e, *_ = householder.bidiagonalise(vectors, np.empty(vectors.shape[::-1]), tall)
    unused, work, integers = np.empty(1), np.empty(4 * k), np.empty(8 * k, np.int32)
    side = "U" if tall else "L"
    lapack("dbdsdc", side, "N", k, d, e, unused, 1, unused, 1, unused, integers, work, integers)
    return d * factor


def _is_oblong(length: int, width: int) -> bool:
    """Tell whether LAPACK first reduces a matrix of this shape to a triangle."""
    return length >= 11 * width // 6


def _rescaled_vectors(matrix: Floats) -> tuple[Floats, float]:
    """Copy the columns, or the rows if those are longer. Return the factor taken out of them."""
    vectors = np.array(matrix.T if len(matrix) >= matrix.shape[1] else matrix, order="C")
    size = max(vectors.max(), -vectors.min())
    safe = min(max(size, 1 / _SAFE_SIZE), _SAFE_SIZE)
    if size in (0, safe):
        return vectors, 1.0
    return vectors * (safe / size), size / safe


def _triangle(reduced: Floats, tall: bool) -> Floats:
    """Return the columns of the triangle that QR has left of columns, or LQ of rows."""
    triangle = np.tril(reduced[:, : len(reduced)])
    return triangle if tall else triangle.T.copy()


def _decompose(vectors: Floats, tall: bool, count: int) -> tuple[Floats, Floats, Floats]:
    """Return `count` singular vectors of the long side, the values, and those of the short side."""
    k, m = vectors.shape
    if not _is_oblong(m, k):
        return _through_bidiagonal(vectors, tall, count)
    taus = householder.triangularise(vectors, tall, stop_flag())
    left, values, right = _through_bidiagonal(_triangle(vectors, tall), True, k)
    inner, short = (left, right) if tall else (right, left)
    long = np.eye(count, m)
    if count:
        householder.reflect_back(vectors, taus, 0, long, tall)
        long[:k] = product(inner, long[:k])
    return long, values, short


def _through_bidiagonal(vectors: Floats, tall: bool, count: int) -> tuple[Floats, Floats, Floats]:
    k, m = vectors.shape
    across = np.empty((m, k))
    d, e, long_taus, short_taus = householder.bidiagonalise(vectors, across, tall)
    left, right = bidiagonal_svd(d, e, not tall)
    inner, short = (left, right) if tall else (right, left)
    long = np.eye(count, m)
    if count:
        long[:k, :k] = inner
        householder.reflect_back(vectors, long_taus, 0, long, tall)
    householder.reflect_back(across, short_taus[:-1], 1, short, not tall)
    return long, d, short
