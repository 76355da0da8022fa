"""Least squares by Householder's QR decomposition, with the signs and pivoting of R's ``qr``."""

import math
from dataclasses import dataclass

import numpy as np

from rparity.numerics.linalg.lapack import blas_threads_for
from rparity.numerics.types import Floats, Ints

TOLERANCE = 1e-7  # a column that keeps less of its length depends on the earlier ones


@dataclass(frozen=True)
class LeastSquares:
    """The decomposition of n rows and p columns in LINPACK's compact form, with m responses."""

    compact: Floats  # (n, p), in the order of `pivot`
    first_entries: Floats  # (p,); of the reflections' normals
    pivot: Ints  # (p,); the columns, from 0
    rank: int
    effects: Floats  # (n, m); the responses after all reflections

    @classmethod
    def of(cls, x: Floats, y: Floats | None = None, tolerance: float = TOLERANCE) -> "LeastSquares":
        """Decompose finite columns. `y` is a vector, or has a column for each response."""
        compact = np.array(x, order="F")
        effects = np.empty((len(x), 0)) if y is None else np.array(y.reshape(len(x), -1), order="F")
        with blas_threads_for(compact.size * compact.shape[1]):
            if (found := cls._of_full_rank(compact, effects, tolerance)) is not None:
                return found
            compact = np.array(x, order="F")
            return cls(compact, *_decompose(compact, effects, tolerance), effects)

    @classmethod
    def _of_full_rank(cls, x: Floats, y: Floats, tolerance: float) -> "LeastSquares | None":
        """Overwrite `x` with LAPACK's reflections, which are R's unless a column needs care."""
        from scipy.linalg.lapack import dgeqrf, dormqr

        n, p = x.shape
        if not n > p > 0:
            return None
        lengths = np.sqrt(np.einsum("ij,ij->j", x, x))
        x, firsts, _, _ = dgeqrf(x, overwrite_a=True)
        if not (firsts.all() and (np.abs(x.diagonal()) > tolerance * lengths).all()):
            return None
        if y.size:
            y = dormqr("L", "T", x, firsts, y, y.shape[1], overwrite_c=True)[0]
        for j in range(p):
            x[j + 1 :, j] *= firsts[j]
        return cls(x, firsts, np.arange(p), p, y)

    def solved(self, right: Floats) -> Floats:
        """Return the inverse of the decomposition's triangle times a matrix of `rank` rows."""
        from scipy.linalg.blas import dtrsm

        return dtrsm(1.0, self.compact[: self.rank, : self.rank], right) if self.rank else right

    def coefficients(self) -> Floats:
        """Return the (p, m) coefficients, with NA for a column that depends on earlier ones."""
        found = np.full((len(self.pivot), self.effects.shape[1]), np.nan)
        found[self.pivot[: self.rank]] = self.solved(self.effects[: self.rank])
        return found

    def residuals(self) -> Floats:
        """Return the (n, m) residuals."""
        left = self.effects.copy(order="F")
        left[: self.rank] = 0.0
        return self.reflected_back(left)

    def reflected_back(self, columns: Floats) -> Floats:
        """Undo the reflections, in place, on columns in Fortran's order."""
        with blas_threads_for(columns.size * self.rank):
            for j in reversed(range(min(self.rank, len(columns) - 1))):
                _reflect(_normal(self.compact, self.first_entries, j), j, columns)
        return columns


def _decompose(compact: Floats, effects: Floats, tolerance: float) -> tuple[Floats, Ints, int]:
    """Reflect each column in turn onto an axis, in place. One that depends on others goes last."""
    n, p = compact.shape
    lengths = np.sqrt(np.einsum("ij,ij->j", compact, compact))
    pivot, first_entries, rank = np.arange(p), np.zeros(p), p
    for j in range(min(n, p)):
        column = compact[j:, j]
        while (length := math.sqrt(column @ column)) < tolerance * (
            lengths[pivot[j]] or 1
        ) and j < rank:
            compact[:, j:], pivot[j:] = np.roll(compact[:, j:], -1, axis=1), np.roll(pivot[j:], -1)
            rank -= 1
        if j == n - 1:  # no reflection is left to make, and R keeps the lengths that remain
            first_entries[j:] = np.abs(compact[j, j:])
        elif length:
            length = math.copysign(length, column[0])
            column *= 1 / length
            first_entries[j], column[0] = 1 + column[0], -length
            normal = _normal(compact, first_entries, j)
            _reflect(normal, j, compact[:, j + 1 :])
            if j < rank:
                _reflect(normal, j, effects)
    return first_entries, pivot, min(rank, n)


def _normal(compact: Floats, first_entries: Floats, j: int) -> Floats:
    normal = compact[:, j].copy()
    normal[:j], normal[j] = 0, first_entries[j]
    return normal


def _reflect(normal: Floats, j: int, columns: Floats) -> None:
    """Reflect whole columns, which must be in Fortran's order, in place."""
    from scipy.linalg.blas import dgemv, dger

    if normal[j] and columns.size:
        along = dgemv(-1 / normal[j], columns, normal, trans=1)
        dger(1.0, normal, along, a=columns, overwrite_a=True)
