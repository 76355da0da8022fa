"""Linear systems, determinants and Cholesky factors, with the bits of CRAN's R."""

import math

import numpy as np

from rparity.numerics.intrinsics import add_multiple
from rparity.numerics.jit import kernel
from rparity.numerics.linalg.products import cross_product
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Array, Bools, Floats

_BLOCK = 64  # LAPACK's, for a Cholesky factor


def solved(a: Array, b: Array) -> Floats:
    """Return R's ``solve(a, b)`` for a matrix `b`. It does not test the condition of `a`."""
    rows = np.hstack([a, b], dtype=np.float64).copy(order="C")
    _triangular(rows)
    if not rows.diagonal().all():
        place = int((rows.diagonal() == 0).argmax()) + 1
        raise ValueError(
            f"Lapack routine dgesv: system is exactly singular: U[{place},{place}] = 0"
        )
    run_task(lambda: _substitute_back(rows, stop_flag()), work=len(rows) * rows.size / 4)
    return rows[:, len(rows) :].copy()


def log_determinant(a: Array) -> tuple[float, int]:
    """Return the modulus and sign of R's ``determinant``. ``det`` is ``sign * exp(modulus)``."""
    rows = np.array(a, np.float64, order="C")
    swaps, pivots, modulus = _triangular(rows), rows.diagonal(), 0.0
    if not pivots.all():
        return -math.inf, 1
    for pivot in pivots.tolist():
        modulus += math.log(abs(pivot))
    return modulus, -1 if (swaps + (pivots < 0).sum()) % 2 else 1


def cholesky(a: Array) -> Floats:
    """Return R's ``chol``: the upper factor, from the upper triangle."""
    upper = np.array(a, np.float64, order="C")
    for start in range(0, len(upper), _BLOCK):
        _factor_rows(upper, 0, start, min(start + _BLOCK, len(upper)), len(upper))
    return np.triu(upper)


def _factor_rows(upper: Floats, known: int, start: int, end: int, right: int) -> None:
    """Finish rows `start` to `end` up to column `right`, given the rows from `known` on."""
    above, rows = upper[known:start], upper[start:end]
    rows[:, start:right] -= cross_product(above[:, start:end], above[:, start:right])
    if end - start > 1:
        middle = (start + end) // 2
        _factor_rows(upper, start, start, middle, end)
        _factor_rows(upper, start, middle, end, end)
    elif upper[start, start] > 0:
        upper[start, start] = math.sqrt(upper[start, start])
    else:
        raise ValueError(f"the leading minor of order {end} is not positive")
    for i in range(start, end if right > end else 0):
        upper[i, end:right] /= upper[i, i]
        upper[i + 1 : end, end:right] -= upper[i, i + 1 : end, None] * upper[i, end:right]


def _triangular(rows: Floats) -> int:
    return run_task(lambda: _eliminate(rows, stop_flag()), work=len(rows) * rows.size / 3)


@kernel
def _eliminate(rows: Floats, stop: Bools) -> int:
    """Make the leading square triangular, with partial pivoting. Return how many rows swapped."""
    swaps = 0
    for k in range(len(rows)):
        pivot = k
        for i in range(k + 1, len(rows)):
            pivot = i if abs(rows[i, k]) > abs(rows[pivot, k]) else pivot
        if rows[pivot, k] == 0 or stop[0]:
            break
        swaps += pivot != k
        for j in range(k, rows.shape[1]):
            rows[k, j], rows[pivot, j] = rows[pivot, j], rows[k, j]
        for i in range(k + 1, len(rows)):
            add_multiple(rows[i, k + 1 :], -rows[i, k] * (1 / rows[k, k]), rows[k, k + 1 :])
    return swaps


@kernel
def _substitute_back(rows: Floats, stop: Bools) -> None:
    n = len(rows)
    for k in range(n - 1, -1, -1):
        for j in range(n, rows.shape[1]):
            rows[k, j] /= rows[k, k]
        for i in range(0 if stop[0] else k):
            add_multiple(rows[i, n:], -rows[i, k], rows[k, n:])
