"""Sums, means and covariances with the very bits of R's 80-bit arithmetic, on any processor.

The last bit of a mean decides which distances tie, and so which tree or start wins. An 80-bit
number is held here as a pair of doubles, ``high + low``, rounded to 64 significant bits after every
operation. Loops run across columns, so that they vectorise while each sum keeps R's order.
"""

from typing import Any

import numpy as np
from numba import float64
from numba.extending import intrinsic

from rparity.core.jit import helper, kernel
from rparity.core.threads import map_tasks, split_range
from rparity.core.types import Array, Floats

_EXPONENT_BITS = 0x7FF0_0000_0000_0000
_SUM, _MEAN, _REFINED_MEAN = range(3)


def total(values: Array) -> float:
    """Return R's ``sum`` of a vector."""
    return float(column_sums(np.reshape(values, (-1, 1)))[0])


def mean(values: Array) -> float:
    """Return R's ``mean`` of a vector."""
    return float(refined_means(np.reshape(values, (-1, 1)))[0])


def running_totals(values: Array) -> Floats:
    """Return R's ``cumsum`` of a vector."""
    totals = np.array(values, dtype=np.float64, order="C").ravel()
    _accumulate(totals)
    return totals


def column_sums(x: Array, *, skip_na: bool = False) -> Floats:
    """Return R's ``colSums`` of an (n, p) matrix."""
    return _reduce(x, _SUM, skip_na)


def column_means(x: Array, *, skip_na: bool = False) -> Floats:
    """Return R's ``colMeans``, which makes one pass."""
    return _reduce(x, _MEAN, skip_na)


def refined_means(x: Array, *, skip_na: bool = False) -> Floats:
    """Return R's ``mean`` of each column, which adds the mean residual in a second pass."""
    return _reduce(x, _REFINED_MEAN, skip_na)


def covariances(x: Array, y: Array | None = None) -> Floats:
    """Return R's ``cov`` of the columns of `x` with those of `y`, or with each other."""
    left = _rows(x)
    right = left if y is None else _rows(y)
    left_means = refined_means(left)
    right_means = left_means if y is None else refined_means(right)
    (n, p), q = left.shape, right.shape[1]
    products = np.zeros((p, q))

    def fill(block: tuple[int, int]) -> None:
        products[block[0] : block[1]] = _covariances(
            left, left_means, right, right_means, *block, y is None
        )

    work = n * p * q
    map_tasks(fill, split_range(p, work if p >= 16 else 0), work=work)
    if y is None:
        return np.where(np.tri(p, dtype=bool), products, products.T)
    return products


def variances(x: Array) -> Floats:
    """Return R's ``var`` of each column."""
    rows = _rows(x)
    if len(rows) < 2:
        return np.full(rows.shape[1], np.nan)
    return _variances(rows, refined_means(rows))


def pairwise_moments(x: Array, y: Array, scaled: bool) -> tuple[Floats, bool]:
    """Return R's ``cov``, or ``cor`` if `scaled`, from each pair of columns' own complete rows.

    The flag tells whether a correlation was undefined because a column was constant there.
    """
    left, right = _rows(x), _rows(y)
    (n, p), q = left.shape, right.shape[1]
    moments = np.empty((p, q))
    work = 5 * n * p * q
    constant = map_tasks(
        lambda block: _pairwise(left, right, *block, scaled, moments),
        split_range(p, work),
        work=work,
    )
    return moments, any(constant)


def _rows(x: Array) -> Floats:
    return np.require(x, np.float64, ["C", "W", "E"])


def _reduce(x: Array, statistic: int, skip_na: bool) -> Floats:
    rows = _rows(x)
    reduced = np.empty(rows.shape[1])
    _reduce_columns(rows, statistic, skip_na, reduced)
    return reduced


@intrinsic  # type: ignore[untyped-decorator]
def _fused(typing_context: Any, a: Any, b: Any, c: Any) -> Any:
    """Return ``a * b + c`` with one rounding, which recovers the error of a product."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fma(*arguments)

    return float64(float64, float64, float64), generate


@helper
def _two_sum(a: float, b: float) -> tuple[float, float]:
    """Return the rounded sum and its exact error (Knuth)."""
    high = a + b
    from_b = high - a
    return high, (a - (high - from_b)) + (b - from_b)


@helper
def _rounded(rough: float, rest: float) -> tuple[float, float]:
    """Round ``rough + rest`` to 64 significant bits, ties to even."""
    high, low = _two_sum(rough, rest)
    below = (low != 0.0) & ((low < 0.0) != (high < 0.0))  # under a power of two the grid is finer
    exponent = np.int64((np.float64(high).view(np.int64) - below) & _EXPONENT_BITS)
    shifter = exponent.view(np.float64) * (1.5 / 2048)  # its last place is the 64th bit of `high`
    low = float((low + shifter) - shifter)
    return (high, low) if low == low else (rough, 0.0)  # Inf and NaN have no low part


@helper
def _add(a: float, a_low: float, b: float, b_low: float) -> tuple[float, float]:
    high, error = _two_sum(a, b)
    return _rounded(high, error + (a_low + b_low))


@helper
def _multiply(a: float, a_low: float, b: float, b_low: float) -> tuple[float, float]:
    high = a * b
    return _rounded(high, _fused(a, b, -high) + (a * b_low + a_low * b))


@helper
def _divide(a: float, a_low: float, b: float, b_low: float) -> tuple[float, float]:
    high = a / b
    return _rounded(high, (_fused(-high, b, a) + (a_low - high * b_low)) / b)


@helper
def _root(a: float, a_low: float) -> tuple[float, float]:
    high = np.sqrt(a)
    return _rounded(high, (_fused(-high, high, a) + a_low) / (2 * high))


@kernel
def _accumulate(values: Floats) -> None:
    high = low = 0.0
    for i in range(len(values)):
        high, low = _add(high, low, values[i], 0.0)
        values[i] = high + low


@kernel
def _reduce_columns(x: Floats, statistic: int, skip_na: bool, reduced: Floats) -> None:
    n, p = x.shape
    scratch = np.zeros((5, p))
    high, low, count, rest, rest_low = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    for i in range(n):
        for j in range(p):
            used = (x[i, j] == x[i, j]) | (not skip_na)
            high[j], low[j] = _add(high[j], low[j], x[i, j] if used else 0.0, 0.0)
            count[j] += used
    if statistic != _SUM:
        for j in range(p):
            high[j], low[j] = _divide(high[j], low[j], count[j], 0.0)
    if statistic == _REFINED_MEAN:
        for i in range(n):
            for j in range(p):
                residual, residual_low = _add(x[i, j], 0.0, -high[j], -low[j])
                if x[i, j] != x[i, j]:
                    residual = residual_low = 0.0
                rest[j], rest_low[j] = _add(rest[j], rest_low[j], residual, residual_low)
        for j in range(p):
            if abs(high[j]) < np.inf:
                shift, shift_low = _divide(rest[j], rest_low[j], count[j], 0.0)
                high[j], low[j] = _add(high[j], low[j], shift, shift_low)
    for j in range(p):
        reduced[j] = high[j] + low[j]


@kernel
def _covariances(
    x: Floats, x_means: Floats, y: Floats, y_means: Floats, start: int, end: int, lower: bool
) -> Floats:
    """Return rows `start` to `end` of the covariance matrix; if `lower`, up to the diagonal."""
    n, q = y.shape
    sums, sums_low = np.zeros((end - start, q)), np.zeros((end - start, q))
    b, b_low = np.empty(q), np.empty(q)
    for row in range(n):
        for j in range(end if lower else q):
            b[j], b_low[j] = _add(y[row, j], 0.0, -y_means[j], 0.0)
        for i in range(end - start):
            a, a_low = _add(x[row, start + i], 0.0, -x_means[start + i], 0.0)
            for j in range(start + i + 1 if lower else q):
                term, term_low = _multiply(a, a_low, b[j], b_low[j])
                sums[i, j], sums_low[i, j] = _add(sums[i, j], sums_low[i, j], term, term_low)
    for i in range(end - start):
        for j in range(q):
            high, low = _divide(sums[i, j], sums_low[i, j], n - 1.0, 0.0)
            sums[i, j] = high + low
    return sums


@helper
def _add_product(sums: Floats, j: int, a: float, a_low: float, b: float, b_low: float) -> None:
    """Add a product to column `j` of an accumulator whose two rows are its high and low parts."""
    term, term_low = _multiply(a, a_low, b, b_low)
    sums[0, j], sums[1, j] = _add(sums[0, j], sums[1, j], term, term_low)


@kernel
def _variances(x: Floats, means: Floats) -> Floats:
    n, p = x.shape
    sums = np.zeros((2, p))
    for i in range(n):
        for j in range(p):
            a, a_low = _add(x[i, j], 0.0, -means[j], 0.0)
            _add_product(sums, j, a, a_low, a, a_low)
    for j in range(p):
        high, low = _divide(sums[0, j], sums[1, j], n - 1.0, 0.0)
        sums[0, j] = high + low
    return sums[0]


@kernel
def _pairwise(x: Floats, y: Floats, start: int, end: int, scaled: bool, moments: Floats) -> bool:
    n, q = y.shape
    constant = False
    for i in range(start, end):
        sums, count = np.zeros((5, 2, q)), np.zeros(q)
        x_mean, y_mean, xy, xx, yy = sums[0], sums[1], sums[2], sums[3], sums[4]
        for row in range(n):
            for j in range(q if x[row, i] == x[row, i] else 0):
                known = y[row, j] == y[row, j]
                a, b = x[row, i] if known else 0.0, y[row, j] if known else 0.0
                x_mean[0, j], x_mean[1, j] = _add(x_mean[0, j], x_mean[1, j], a, 0.0)
                y_mean[0, j], y_mean[1, j] = _add(y_mean[0, j], y_mean[1, j], b, 0.0)
                count[j] += known
        for j in range(q):
            x_mean[0, j], x_mean[1, j] = _divide(x_mean[0, j], x_mean[1, j], count[j], 0.0)
            y_mean[0, j], y_mean[1, j] = _divide(y_mean[0, j], y_mean[1, j], count[j], 0.0)
        for row in range(n):
            for j in range(q if x[row, i] == x[row, i] else 0):
                a, a_low = _add(x[row, i], 0.0, -x_mean[0, j], -x_mean[1, j])
                b, b_low = _add(y[row, j], 0.0, -y_mean[0, j], -y_mean[1, j])
                if y[row, j] != y[row, j]:
                    a = a_low = b = b_low = 0.0
                _add_product(xy, j, a, a_low, b, b_low)
                _add_product(xx, j, a, a_low, a, a_low)
                _add_product(yy, j, b, b_low, b, b_low)
        for j in range(q):
            high, low = _divide(xy[0, j], xy[1, j], count[j] - 1, 0.0)
            flat = scaled and count[j] > 1 and (xx[0, j] == 0 or yy[0, j] == 0)
            if scaled:
                a, a_low = _root(*_divide(xx[0, j], xx[1, j], count[j] - 1, 0.0))
                b, b_low = _root(*_divide(yy[0, j], yy[1, j], count[j] - 1, 0.0))
                high, low = _divide(high, low, *_multiply(a, a_low, b, b_low))
                if abs(high + low) > 1:
                    high, low = high / abs(high), 0.0
            moments[i, j] = np.nan if flat or count[j] < 2 else high + low
            constant |= flat
    return constant
