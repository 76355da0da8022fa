"""Sums, means and covariances with the very bits of R's 80-bit arithmetic, on any processor.

The last bit of a mean decides which distances tie, and so which tree or start wins. The kernels
here are written once, on a wide number. Where C's ``long double`` has 80 bits, that is the
processor's own. Elsewhere it is a pair of doubles, ``high + low``, rounded to 64 significant bits
after every operation: the same bits within a double's range, more slowly.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from rparity.numerics.intrinsics import (
    Form,
    load_wide,
    narrow,
    store_wide,
    wide_add,
    wide_divide,
    wide_multiply,
    wide_root,
    wide_subtract,
    widen,
)
from rparity.numerics.jit import kernel
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Array, Floats

Columns: TypeAlias = tuple[Floats, int, int, int]  # cells, rows, and the row and column steps

FORM: Form = True if np.finfo(np.longdouble).nmant == 63 else None
_SUM, _MEAN, _REFINED_MEAN = range(3)
_ALL, _LOWER, _DIAGONAL = range(3)
_STRIP = 256  # rows at a time, so that they stay in the cache while each column takes its turn
_SHORT_STRIP = 1  # a pair's sum is slow, so the processor should overlap those of several columns


def total(values: Array) -> float:
    """Return R's ``sum`` of a vector."""
    return float(column_sums(np.reshape(values, (-1, 1)))[0])


def mean(values: Array) -> float:
    """Return R's ``mean`` of a vector."""
    return float(refined_means(np.reshape(values, (-1, 1)))[0])


def running_totals(values: Array) -> Floats:
    """Return R's ``cumsum`` of a vector."""
    totals = np.array(values, dtype=np.float64, order="C").ravel()
    _accumulate(totals, FORM)
    return totals


def column_sums(x: Array, *, skip_na: bool = False) -> Floats:
    """Return R's ``colSums`` of an (n, p) matrix."""
    return _reduce(_columns(x), x.shape[1], _SUM, skip_na)


def column_means(x: Array, *, skip_na: bool = False) -> Floats:
    """Return R's ``colMeans``, which makes one pass."""
    return _reduce(_columns(x), x.shape[1], _MEAN, skip_na)


def refined_means(x: Array, *, skip_na: bool = False) -> Floats:
    """Return R's ``mean`` of each column, which adds the mean residual in a second pass."""
    return _reduce(_columns(x), x.shape[1], _REFINED_MEAN, skip_na)


def covariances(x: Array, y: Array | None = None) -> Floats:
    """Return R's ``cov`` of the columns of `x` with those of `y`, or with each other."""
    return _products(x, y, _LOWER if y is None else _ALL)


def variances(x: Array) -> Floats:
    """Return R's ``var`` of each column."""
    return _products(x, None, _DIAGONAL)[:, 0] if len(x) > 1 else np.full(x.shape[1], np.nan)


def pairwise_moments(x: Array, y: Array | None, scaled: bool) -> tuple[Floats, bool]:
    """Return R's ``cov``, or ``cor`` if `scaled`, from each pair of columns' own complete rows.

    The flag tells whether a correlation was undefined because a column was constant there.
    """
    left = np.array(x.T, dtype=np.float64, order="C")
    right = left if y is None else np.array(y.T, dtype=np.float64, order="C")
    moments = np.empty((len(left), len(right)))
    constant = _in_blocks(
        lambda start, end: _pairwise(left, right, start, end, y is None, scaled, moments, FORM),
        len(left),
        4 * len(x) * moments.size,
    )
    return moments, any(constant)


def _columns(x: Array) -> Columns:
    """Describe a matrix of either order in one type, so that it needs no copy and no compiling."""
    values = np.asarray(x, dtype=np.float64)
    n, p = values.shape
    by_row = values.flags.c_contiguous
    cells = values.ravel("C" if by_row else "F")
    cells.flags.writeable = False  # of this view only
    return (cells, n, p, 1) if by_row else (cells, n, 1, n)


def _in_blocks(task: Callable[[int, int], Any], p: int, work: float) -> list[Any]:
    """Share out the columns, the last first: in a triangle, they have the most pairs."""
    return map_tasks(lambda block: task(*block), split_range(p, work)[::-1], work=work)


def _reduce(x: Columns, p: int, statistic: int, skip_na: bool) -> Floats:
    reduced = np.empty(p)
    if x[3] == 1 or len(x[0]) < 2**20:  # threads would each fetch all of a C-ordered matrix
        _reduce_columns(x, 0, p, statistic, bool(skip_na), reduced, FORM)
        return reduced
    _in_blocks(
        lambda start, end: _reduce_columns(x, start, end, statistic, bool(skip_na), reduced, FORM),
        p,
        len(x[0]),
    )
    return reduced


def _products(x: Array, y: Array | None, part: int) -> Floats:
    (n, p), q = x.shape, (x if y is None else y).shape[1]
    left = _columns(x if part == _DIAGONAL else np.asfortranarray(x))
    right = left if y is None else _columns(np.asfortranarray(y))
    left_means = _reduce(left, p, _REFINED_MEAN, False)
    right_means = left_means if y is None else _reduce(right, q, _REFINED_MEAN, False)
    found = np.empty((p, 1 if part == _DIAGONAL else q))
    _in_blocks(
        lambda start, end: _covariances(
            left, left_means, right, right_means, start, end, part, found, FORM
        ),
        p,
        (n + 10) * found.size,
    )
    return found


# The kernels. They keep NaN out of the wide arithmetic, where it is a hundred times slower.


@kernel
def _accumulate(values: Floats, form: Form) -> None:
    running = widen(0.0, form)
    for i in range(len(values)):
        running = wide_add(running, values[i])
        values[i] = narrow(running)


@kernel
def _reduce_columns(
    x: Columns, start: int, end: int, statistic: int, skip_na: bool, reduced: Floats, form: Form
) -> None:
    cells, n, down, across = x
    p, strip = end - start, _SHORT_STRIP if form is None and end - start > 1 else _STRIP
    scratch = np.zeros((3, p, 2))
    sums, rests, gaps = scratch[0], scratch[1], scratch[2]  # gaps: how many, and the first
    for top in range(0, n, strip):
        for j in range(p):
            running = load_wide(sums, j, form)
            for i in range(top, min(top + strip, n)):
                value = cells[np.uint64(i * down + (start + j) * across)]
                if value == value:
                    running = wide_add(running, value)
                else:
                    gaps[j, 1] = gaps[j, 1] if gaps[j, 0] else value
                    gaps[j, 0] += 1
            store_wide(sums, j, running)
    for j in range(p if statistic != _SUM else 0):
        store_wide(sums, j, wide_divide(load_wide(sums, j, form), n - gaps[j, 0]))
    for top in range(0, n if statistic == _REFINED_MEAN else 0, strip):
        for j in range(p):
            centre, running = load_wide(sums, j, form), load_wide(rests, j, form)
            for i in range(top, min(top + strip, n)):
                value = cells[np.uint64(i * down + (start + j) * across)]
                if value == value:
                    running = wide_add(running, wide_subtract(widen(value, form), centre))
            store_wide(rests, j, running)
    for j in range(p):
        found = load_wide(sums, j, form)
        if statistic == _REFINED_MEAN and abs(narrow(found)) < np.inf:
            found = wide_add(found, wide_divide(load_wide(rests, j, form), n - gaps[j, 0]))
        reduced[start + j] = gaps[j, 1] if gaps[j, 0] and not skip_na else narrow(found)


@kernel
def _covariances(
    x: Columns,
    x_means: Floats,
    y: Columns,
    y_means: Floats,
    start: int,
    end: int,
    part: int,
    found: Floats,
    form: Form,
) -> None:
    """Fill rows `start` to `end` of `found`: whole, to the diagonal and mirrored, or just that."""
    (left, n, down, across), (right, _, y_down, y_across) = x, y
    q, strip = found.shape[1], _SHORT_STRIP if form is None else _STRIP
    sums = np.zeros(((end - start) * q, 2))
    for top in range(0, n, strip):
        for i in range(start, end):
            for j in range(i + 1 if part == _LOWER else q):
                other = i if part == _DIAGONAL else j
                x_mean, y_mean = x_means[i], y_means[other]
                if x_mean != x_mean or y_mean != y_mean:
                    continue
                running = load_wide(sums, (i - start) * q + j, form)
                for row in range(top, min(top + strip, n)):
                    a = widen(left[np.uint64(row * down + i * across)], form)
                    b = widen(right[np.uint64(row * y_down + other * y_across)], form)
                    running = wide_add(
                        running, wide_multiply(wide_subtract(a, x_mean), wide_subtract(b, y_mean))
                    )
                store_wide(sums, (i - start) * q + j, running)
    for i in range(start, end):
        for j in range(i + 1 if part == _LOWER else q):
            x_mean, y_mean = x_means[i], y_means[i if part == _DIAGONAL else j]
            found[i, j] = narrow(wide_divide(load_wide(sums, (i - start) * q + j, form), n - 1.0))
            if x_mean != x_mean or y_mean != y_mean:
                found[i, j] = x_mean + y_mean
    for j in range(end if part == _LOWER else 0):
        for i in range(max(start, j), end):
            found[j, i] = found[i, j]


@kernel
def _pairwise(
    x: Floats,
    y: Floats,
    start: int,
    end: int,
    same: bool,
    scaled: bool,
    moments: Floats,
    form: Form,
) -> bool:
    q, n = y.shape
    constant = False
    for i in range(start, end):
        for j in range(i + 1 if same else q):
            x_mean = y_mean = xy = xx = yy = widen(0.0, form)
            count = 0
            for row in range(n):
                if x[i, row] == x[i, row] and y[j, row] == y[j, row]:
                    x_mean, y_mean = wide_add(x_mean, x[i, row]), wide_add(y_mean, y[j, row])
                    count += 1
            x_mean, y_mean = wide_divide(x_mean, count), wide_divide(y_mean, count)
            for row in range(n):
                if x[i, row] == x[i, row] and y[j, row] == y[j, row]:
                    a = wide_subtract(widen(x[i, row], form), x_mean)
                    b = wide_subtract(widen(y[j, row], form), y_mean)
                    xy = wide_add(xy, wide_multiply(a, b))
                    xx, yy = wide_add(xx, wide_multiply(a, a)), wide_add(yy, wide_multiply(b, b))
            xy = wide_divide(xy, count - 1)
            x_sd, y_sd = (
                wide_root(wide_divide(xx, count - 1)),
                wide_root(wide_divide(yy, count - 1)),
            )
            flat = scaled and count > 1 and (narrow(x_sd) == 0 or narrow(y_sd) == 0)
            moment = narrow(wide_divide(xy, wide_multiply(x_sd, y_sd)) if scaled else xy)
            if scaled and abs(moment) > 1:
                moment /= abs(moment)
            moments[i, j] = np.nan if flat or count < 2 else moment
            if same:
                moments[j, i] = moments[i, j]
            constant |= flat
    return constant
