"""Sums, means and covariances with the very bits of R's 80-bit arithmetic, on any processor.

The last bit of a mean decides which distances tie, and so which tree or start wins. The kernels
here are written once, on a wide number. Where C's ``long double`` has 80 bits, that is the
processor's own. Elsewhere it is a pair of doubles, ``high + low``, rounded to 64 significant bits
after every operation: the same bits within a double's range, more slowly.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import float64, types
from numba.extending import intrinsic, models, register_model

from rparity.numerics.jit import helper, kernel
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Array, Floats

Wide: TypeAlias = Any
Form: TypeAlias = bool | None  # True for the processor's own; kernels compile apart for each type
Columns: TypeAlias = tuple[Floats, int, int, int]  # cells, rows, and the row and column steps

_FORM: Form = True if np.finfo(np.longdouble).nmant == 63 else None
_EXPONENT_BITS = 0x7FF0_0000_0000_0000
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
    _accumulate(totals, _FORM)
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
        lambda start, end: _pairwise(left, right, start, end, y is None, scaled, moments, _FORM),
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
        _reduce_columns(x, 0, p, statistic, bool(skip_na), reduced, _FORM)
        return reduced
    _in_blocks(
        lambda start, end: _reduce_columns(x, start, end, statistic, bool(skip_na), reduced, _FORM),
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
            left, left_means, right, right_means, start, end, part, found, _FORM
        ),
        p,
        (n + 10) * found.size,
    )
    return found


# The wide number as a pair of doubles.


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
def _rounded(rough: float, rest: float) -> Wide:
    """Round ``rough + rest`` to 64 significant bits, ties to even."""
    high, low = _two_sum(rough, rest)
    below = (low != 0.0) & ((low < 0.0) != (high < 0.0))  # under a power of two the grid is finer
    exponent = np.int64((np.float64(high).view(np.int64) - below) & _EXPONENT_BITS)
    shifter = exponent.view(np.float64) * (1.5 / 2048)  # its last place is the 64th bit of `high`
    low = float((low + shifter) - shifter)
    return (high, low) if low == low else (rough, 0.0)  # Inf and NaN have no low part


@helper
def _pair_add(a: Wide, b: Wide) -> Wide:
    high, error = _two_sum(a[0], b[0])
    return _rounded(high, error + (a[1] + b[1]))


@helper
def _pair_subtract(a: Wide, b: Wide) -> Wide:
    return _pair_add(a, (-b[0], -b[1]))


@helper
def _pair_multiply(a: Wide, b: Wide) -> Wide:
    high = a[0] * b[0]
    return _rounded(high, _fused(a[0], b[0], -high) + (a[0] * b[1] + a[1] * b[0]))


@helper
def _pair_divide(a: Wide, b: Wide) -> Wide:
    high = a[0] / b[0]
    return _rounded(high, (_fused(-high, b[0], a[0]) + (a[1] - high * b[1])) / b[0])


@helper
def _pair_root(a: Wide) -> Wide:
    high = np.sqrt(a[0])
    return _rounded(high, (_fused(-high, high, a[0]) + a[1]) / (2 * high))


# The processor's wide number, which numba has no type for, and the operations on either form.


class _X87Bits(ir.Type):  # type: ignore[misc]
    intrinsic_name = "f80"

    def _to_string(self) -> str:
        return "x86_fp80"


class _X87(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("x87")


_BITS, _OWN, _PAIR = _X87Bits(), _X87(), types.UniTuple(float64, 2)
register_model(_X87)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BITS))


def _arithmetic(instruction: str, on_pairs: Callable[[Wide, Wide], Wide]) -> Any:
    """Make an operation on two wide numbers. The second may also be a double."""

    def operation(typing_context: Any, a: Any, b: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            first, second = arguments
            second = second if b == a else _widened(context, builder, second, a)
            if a == _OWN:
                return getattr(builder, instruction)(first, second)
            both = _PAIR(_PAIR, _PAIR)
            return context.compile_internal(
                builder, lambda a, b: on_pairs(a, b), both, (first, second)
            )

        return a(a, a if b == a else float64), generate

    return intrinsic(operation)


def _widened(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _OWN:
        return builder.fpext(value, _BITS)
    return context.make_tuple(builder, _PAIR, (value, value.type(0.0)))


def _slot(context: Any, builder: Any, slots_type: Any, arguments: Any, kind: Any) -> Any:
    """Point at a row of a C-ordered (m, 2) array of doubles, which has room for either form."""
    slots, at = arguments[:2]
    data = context.make_array(slots_type)(context, builder, slots).data
    row = builder.gep(data, [builder.add(at, at)])
    return builder.bitcast(row, context.get_value_type(kind).as_pointer())


_add, _subtract = _arithmetic("fadd", _pair_add), _arithmetic("fsub", _pair_subtract)
_multiply, _divide = _arithmetic("fmul", _pair_multiply), _arithmetic("fdiv", _pair_divide)


@intrinsic  # type: ignore[untyped-decorator]
def _wide(typing_context: Any, value: Any, form: Any) -> Any:
    kind = _PAIR if form == types.none else _OWN

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _widened(context, builder, arguments[0], kind)

    return kind(float64, form), generate


@intrinsic  # type: ignore[untyped-decorator]
def _narrow(typing_context: Any, a: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if a == _OWN:
            return builder.fptrunc(arguments[0], ir.DoubleType())
        return builder.fadd(*(builder.extract_value(arguments[0], half) for half in (0, 1)))

    return float64(a), generate


@intrinsic  # type: ignore[untyped-decorator]
def _root(typing_context: Any, a: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if a != _OWN:
            return context.compile_internal(builder, lambda a: _pair_root(a), signature, arguments)
        shape = ir.FunctionType(_BITS, [_BITS])
        return builder.call(
            builder.module.declare_intrinsic("llvm.sqrt", [_BITS], shape), arguments
        )

    return a(a), generate


@intrinsic  # type: ignore[untyped-decorator]
def _load(typing_context: Any, slots: Any, at: Any, form: Any) -> Any:
    kind = _PAIR if form == types.none else _OWN

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_slot(context, builder, slots, arguments, kind), align=8)

    return kind(slots, types.intp, form), generate


@intrinsic  # type: ignore[untyped-decorator]
def _store(typing_context: Any, slots: Any, at: Any, a: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _slot(context, builder, slots, arguments, a), align=8)

    return types.none(slots, types.intp, a), generate


# The kernels. They keep NaN out of the wide arithmetic, where it is a hundred times slower.


@kernel
def _accumulate(values: Floats, form: Form) -> None:
    running = _wide(0.0, form)
    for i in range(len(values)):
        running = _add(running, values[i])
        values[i] = _narrow(running)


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
            running = _load(sums, j, form)
            for i in range(top, min(top + strip, n)):
                value = cells[np.uint64(i * down + (start + j) * across)]
                if value == value:
                    running = _add(running, value)
                else:
                    gaps[j, 1] = gaps[j, 1] if gaps[j, 0] else value
                    gaps[j, 0] += 1
            _store(sums, j, running)
    for j in range(p if statistic != _SUM else 0):
        _store(sums, j, _divide(_load(sums, j, form), n - gaps[j, 0]))
    for top in range(0, n if statistic == _REFINED_MEAN else 0, strip):
        for j in range(p):
            centre, running = _load(sums, j, form), _load(rests, j, form)
            for i in range(top, min(top + strip, n)):
                value = cells[np.uint64(i * down + (start + j) * across)]
                if value == value:
                    running = _add(running, _subtract(_wide(value, form), centre))
            _store(rests, j, running)
    for j in range(p):
        found = _load(sums, j, form)
        if statistic == _REFINED_MEAN and abs(_narrow(found)) < np.inf:
            found = _add(found, _divide(_load(rests, j, form), n - gaps[j, 0]))
        reduced[start + j] = gaps[j, 1] if gaps[j, 0] and not skip_na else _narrow(found)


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
                running = _load(sums, (i - start) * q + j, form)
                for row in range(top, min(top + strip, n)):
                    a = _wide(left[np.uint64(row * down + i * across)], form)
                    b = _wide(right[np.uint64(row * y_down + other * y_across)], form)
                    running = _add(running, _multiply(_subtract(a, x_mean), _subtract(b, y_mean)))
                _store(sums, (i - start) * q + j, running)
    for i in range(start, end):
        for j in range(i + 1 if part == _LOWER else q):
            x_mean, y_mean = x_means[i], y_means[i if part == _DIAGONAL else j]
            found[i, j] = _narrow(_divide(_load(sums, (i - start) * q + j, form), n - 1.0))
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
            x_mean = y_mean = xy = xx = yy = _wide(0.0, form)
            count = 0
            for row in range(n):
                if x[i, row] == x[i, row] and y[j, row] == y[j, row]:
                    x_mean, y_mean = _add(x_mean, x[i, row]), _add(y_mean, y[j, row])
                    count += 1
            x_mean, y_mean = _divide(x_mean, count), _divide(y_mean, count)
            for row in range(n):
                if x[i, row] == x[i, row] and y[j, row] == y[j, row]:
                    a = _subtract(_wide(x[i, row], form), x_mean)
                    b = _subtract(_wide(y[j, row], form), y_mean)
                    xy = _add(xy, _multiply(a, b))
                    xx, yy = _add(xx, _multiply(a, a)), _add(yy, _multiply(b, b))
            xy = _divide(xy, count - 1)
            x_sd, y_sd = _root(_divide(xx, count - 1)), _root(_divide(yy, count - 1))
            flat = scaled and count > 1 and (_narrow(x_sd) == 0 or _narrow(y_sd) == 0)
            moment = _narrow(_divide(xy, _multiply(x_sd, y_sd)) if scaled else xy)
            if scaled and abs(moment) > 1:
                moment /= abs(moment)
            moments[i, j] = np.nan if flat or count < 2 else moment
            if same:
                moments[j, i] = moments[i, j]
            constant |= flat
    return constant
