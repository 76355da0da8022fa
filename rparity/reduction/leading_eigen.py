"""A few eigenvectors of a large symmetric matrix, for far less than a full decomposition costs."""

import numpy as np

from rparity.base.eigen import symmetric_eigen, symmetric_eigenvalues
from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.types import Floats

_SMALL = 200  # up to here a full decomposition is quick, and usually has R's very signs
_SPARE_VECTORS = 4
_TEST_GROWTH = 1.3  # the space grows by this factor between tests, which cost its size cubed
_CONVERGED = 2e-14  # of a residual, relative to the largest eigenvalue: rounding level
_PROBES = 64


def leading_eigen(square: Floats, k: int) -> tuple[Floats, Floats]:
    """Return the `k` largest eigenvalues, by signed value, and their vectors."""
    if _is_quick_whole(square, k):
        values, vectors = symmetric_eigen(square)
        return values[:k], vectors[:, :k]
    values, vectors = _block_lanczos(square, k) or symmetric_eigen(square, k)
    return values, vectors * np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(k)])


def whole_spectrum(square: Floats, k: int) -> tuple[Floats, Floats]:
    """Return all eigenvalues in decreasing order, and the vectors of the first `k`."""
    if _is_quick_whole(square, k):
        values, vectors = symmetric_eigen(square)
        return values, vectors[:, :k]
    vectors, low_rank = leading_eigen(square, k)[1], _low_rank_eigenvalues(square)
    return symmetric_eigenvalues(square) if low_rank is None else low_rank, vectors


def _is_quick_whole(square: Floats, k: int) -> bool:
    return len(square) <= max(_SMALL, 8 * k)


@one_blas_thread()
def _block_lanczos(square: Floats, k: int) -> tuple[Floats, Floats] | None:
    """Grow a Krylov space until the first `k` Ritz pairs are exact; None if it grows too large.

    A block wider than `k` finds every copy of a repeated eigenvalue that is wanted.
    """
    n, width = len(square), k + _SPARE_VECTORS
    most = n // 4 // width * width
    basis, images = np.empty((most, n)), np.empty((most, n))  # in rows; images = basis @ square
    block, tested = _random_rows(width, n), width
    for end in range(width, most + 1, width):
        known = basis[: end - width]
        for _ in range(2):  # twice, so that what is left of a spent direction is orthogonal too
            block = _orthonormal(block - block @ known.T @ known)
        basis[end - width : end] = block
        block = images[end - width : end] = block @ square
        if end >= min(_TEST_GROWTH * tested, most):
            tested = end
            if found := _exact_pairs(basis[:end], images[:end], k):
                return found
    return None


def _exact_pairs(basis: Floats, images: Floats, k: int) -> tuple[Floats, Floats] | None:
    values, mixes = np.linalg.eigh(images @ basis.T)
    size = np.abs(values).max() or 1.0
    values, mixes = values[: -k - 1 : -1], mixes[:, : -k - 1 : -1].T
    vectors = mixes @ basis
    residuals = (mixes @ images - values[:, None] * vectors) / size
    return (values, vectors.T) if np.linalg.norm(residuals, axis=1).max() <= _CONVERGED else None


@one_blas_thread()
def _low_rank_eigenvalues(square: Floats) -> Floats | None:
    """Return the eigenvalues if random probes show that nearly all are zero.

    That is the case for Euclidean distances between rows of a few columns.
    """
    n = len(square)
    span, triangle = np.linalg.qr((_random_rows(_PROBES, n) @ square).T)
    fresh = np.abs(triangle.diagonal())  # what each probe adds to those before it
    if fresh[-_SPARE_VECTORS:].max() > _CONVERGED * fresh[0]:
        return None
    values = np.append(np.linalg.eigvalsh(span.T @ square @ span), np.zeros(n - _PROBES))
    return np.sort(values)[::-1].copy()


def _orthonormal(rows: Floats) -> Floats:
    return np.linalg.qr(rows.T)[0].T


def _random_rows(count: int, n: int) -> Floats:
    """Return the same directions on every call, without touching R's random stream."""
    return np.random.default_rng(0).uniform(-1, 1, (count, n)) / n
