"""A few eigenvectors of a large symmetric matrix, for far less than a full decomposition costs."""

import numpy as np

from rparity.base.eigen import symmetric_eigen, symmetric_eigenvalues
from rparity.core.types import Floats

_SMALL = 200  # up to here a full decomposition is quick, and usually has R's very signs
_SPARE_VECTORS = 6
_CONVERGED = 2e-14  # of a residual, relative to the largest eigenvalue: rounding level
_PROBES = 64


def leading_eigen(square: Floats, k: int) -> tuple[Floats, Floats]:
    """Return the `k` largest eigenvalues, by signed value, and their vectors."""
    if len(square) > _SMALL and (found := _block_lanczos(square, k)) is not None:
        return found
    values, vectors = symmetric_eigen(square)
    return values[:k], vectors[:, :k]


def whole_spectrum(square: Floats, k: int) -> tuple[Floats, Floats]:
    """Return all eigenvalues in decreasing order, and the vectors of the first `k`."""
    if len(square) > _SMALL and (found := _block_lanczos(square, k)) is not None:
        values = _low_rank_eigenvalues(square)
        return symmetric_eigenvalues(square) if values is None else values, found[1]
    values, vectors = symmetric_eigen(square)
    return values, vectors[:, :k]


def _block_lanczos(square: Floats, k: int) -> tuple[Floats, Floats] | None:
    """Grow a Krylov space until the first `k` Ritz pairs are exact; None if it grows too large.

    A block wider than `k` finds every copy of a repeated eigenvalue that is wanted.
    """
    n, width = len(square), k + _SPARE_VECTORS
    most = min(n // 4, 60 * width)
    basis, images = np.empty((most, n)), np.empty((most, n))  # in rows; images = basis @ square
    block = _random_rows(width, n)
    for end in range(width, most + 1, width):
        known = basis[: end - width]
        for _ in range(2):  # twice, so that what is left of a spent direction is orthogonal too
            block = _orthonormal(block - block @ known.T @ known)
        basis[end - width : end] = block
        block = images[end - width : end] = block @ square
        values, mixes = np.linalg.eigh(images[:end] @ basis[:end].T)
        size = np.abs(values).max() or 1.0
        values, mixes = values[: -k - 1 : -1], mixes[:, : -k - 1 : -1].T
        vectors = mixes @ basis[:end]
        residuals = (mixes @ images[:end] - values[:, None] * vectors) / size
        if end > width and np.linalg.norm(residuals, axis=1).max() <= _CONVERGED:
            peaks = vectors[np.arange(k), np.abs(vectors).argmax(axis=1)]
            return values, vectors.T * np.sign(peaks)
    return None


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
