"""The operations that the two tiers of a kernel do in different ways, with the same bits.

Four loops have a twin in numpy. The rest is all the LLVM that we write by hand, for the few things
that numba cannot say; each function there is the plain twin of the lowering above it.
"""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from rparity.numerics import pairs
from rparity.numerics.jit import compiled, intrinsic, plain, vectorised
from rparity.numerics.types import Floats

Wide: TypeAlias = Any  # the processor's 80-bit number, or a pair of doubles
Form: TypeAlias = bool | None  # True for the processor's own; kernels compile apart for each type

LANES = 8


def _dot_in_numpy(x: Floats, y: Floats) -> float:
    return 0.0 + np.add.accumulate(x * y[: len(x)])[-1] if len(x) else np.float64(0.0)


@vectorised(_dot_in_numpy)
def dot(x: Floats, y: Floats) -> float:
    """Sum the products of `x` and the start of `y`, from first to last."""
    total = 0.0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total


def _add_multiple_in_numpy(y: Floats, factor: float, x: Floats) -> None:
    y += factor * x[: len(y)]


@vectorised(_add_multiple_in_numpy)
def add_multiple(y: Floats, factor: float, x: Floats) -> None:
    """Add `factor` times the start of `x` to `y`."""
    for i in range(len(y)):
        y[i] += factor * x[i]


def _add_squared_gaps_in_numpy(sums: Floats, own: float, others: Floats) -> None:
    sums += np.square(own - others[: len(sums)])


@vectorised(_add_squared_gaps_in_numpy)
def add_squared_gaps(sums: Floats, own: float, others: Floats) -> None:
    """Add the squared differences between `own` and the start of `others` to `sums`."""
    for i in range(len(sums)):
        sums[i] += (own - others[i]) * (own - others[i])


def _take_roots_in_numpy(values: Floats) -> None:
    np.sqrt(values, out=values)  # unlike numpy's exp and log, this is correctly rounded


@vectorised(_take_roots_in_numpy)
def take_roots(values: Floats) -> None:
    """Replace each value by its square root."""
    for i in range(len(values)):
        values[i] = math.sqrt(values[i])


def _lower_prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    from numba import void
    from numba.core import cgutils

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(start, [arguments[1]]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # to read, into all levels, as data
        kind = cgutils.ir.FunctionType(
            cgutils.ir.VoidType(), [value.type for value in (address, *flags)]
        )
        hint = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(hint, [address, *flags])
        return context.get_dummy_value()

    return void(array, index), generate


@intrinsic(_lower_prefetch)
def prefetch(array: Floats, index: int) -> None:
    """Ask for the cache line of ``array[index]``. This only hints, so any index is safe."""


def _lower_measure(typing_context: Any, rows: Any, i: Any, centres: Any, squared: Any) -> Any:
    from numba import void
    from numba.core import cgutils

    ir = cgutils.ir

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        x, middle, out = (
            context.make_array(signature.args[place])(context, builder, arguments[place])
            for place in (0, 2, 3)
        )
        p, width = cgutils.unpack_tuple(builder, middle.shape)
        vector = ir.VectorType(ir.DoubleType(), LANES)
        lane = ir.IntType(32)

        def lanes_at(array: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(array.data, [offset]), vector.as_pointer())

        row = builder.gep(x.data, [builder.mul(arguments[1], p)])
        sums = cgutils.alloca_once(builder, vector)
        with cgutils.for_range_slice(builder, p.type(0), width, p.type(LANES)) as (first, _):
            builder.store(vector(None), sums)
            with cgutils.for_range(builder, p) as column:
                value = builder.load(builder.gep(row, [column.index]))
                single = builder.insert_element(vector(None), value, lane(0))
                spread = builder.shuffle_vector(single, single, ir.VectorType(lane, LANES)(None))
                offset = builder.add(builder.mul(column.index, width), first)
                gap = builder.fsub(spread, builder.load(lanes_at(middle, offset), align=8))
                builder.store(builder.fadd(builder.load(sums), builder.fmul(gap, gap)), sums)
            builder.store(builder.load(sums), lanes_at(out, first), align=8)

    return void(rows, i, centres, squared), generate


@intrinsic(_lower_measure)
def measure_centres(rows: Floats, i: int, centres: Floats, squared: Floats) -> None:
    """Set ``squared[j]`` to the squared distance from ``rows[i]`` to ``centres[:, j]``, for all j.

    Each vector lane sums one centre's terms in column order, so the number of centres must be a
    multiple of `LANES`. numba does not vectorise loops as short as a usual k.
    """
    gaps = rows[i][:, None] - centres
    squared[:] = np.add.accumulate(gaps * gaps)[-1] if len(gaps) else 0.0


# The wide number of R's sums. numba has no type for the processor's own.


@cache
def _wide_types() -> tuple[Any, Any, Any]:
    """Return LLVM's type for the processor's number, numba's for it, and numba's for a pair."""
    from numba import types
    from numba.core.cgutils import ir
    from numba.extending import models, register_model

    class Bits(ir.Type):  # type: ignore[misc]
        intrinsic_name = "f80"

        def _to_string(self) -> str:
            return "x86_fp80"

    class X87(types.Type):  # type: ignore[misc]
        pass

    bits = Bits()
    register_model(X87)(lambda manager, kind: models.PrimitiveModel(manager, kind, bits))
    return bits, X87("x87"), types.UniTuple(types.float64, 2)


def _kind(form: Any) -> Any:
    from numba import types

    _, own, pair = _wide_types()
    return pair if form == types.none else own


def _widened(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    bits, own, pair = _wide_types()
    if kind == own:
        return builder.fpext(value, bits)
    return context.make_tuple(builder, pair, (value, value.type(0.0)))


def _lower_widen(typing_context: Any, value: Any, form: Any) -> Any:
    from numba import float64

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _widened(context, builder, arguments[0], _kind(form))

    return _kind(form)(float64, form), generate


@intrinsic(_lower_widen)
def widen(value: float, form: Form) -> Wide:
    return np.longdouble(value) if form else (np.float64(value), 0.0)


def _lower_narrow(typing_context: Any, a: Any) -> Any:
    from numba import float64

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if a == _wide_types()[1]:
            return builder.fptrunc(arguments[0], context.get_value_type(float64))
        return builder.fadd(*(builder.extract_value(arguments[0], half) for half in (0, 1)))

    return float64(a), generate


@intrinsic(_lower_narrow)
def narrow(a: Wide) -> float:
    return a[0] + a[1] if isinstance(a, tuple) else np.float64(a)


def _arithmetic(
    instruction: str, on_own: Callable[[Wide, Wide], Wide], on_pairs: Callable[[Wide, Wide], Wide]
) -> Callable[[Wide, Wide], Wide]:
    """Make an operation on two wide numbers. The second may also be a double."""

    def lower(typing_context: Any, a: Any, b: Any) -> Any:
        from numba import float64

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            first, second = arguments
            second = second if b == a else _widened(context, builder, second, a)
            if a == _wide_types()[1]:
                return getattr(builder, instruction)(first, second)
            callee = compiled(on_pairs)
            return context.compile_internal(
                builder, lambda a, b: callee(a, b), a(a, a), (first, second)
            )

        return a(a, a if b == a else float64), generate

    @intrinsic(lower)
    def operation(a: Wide, b: Wide) -> Wide:
        if isinstance(a, tuple):
            return plain(on_pairs)(a, b if isinstance(b, tuple) else widen(b, None))
        return on_own(a, b)

    return operation


wide_add = _arithmetic("fadd", operator.add, pairs.pair_add)
wide_subtract = _arithmetic("fsub", operator.sub, pairs.pair_subtract)
wide_multiply = _arithmetic("fmul", operator.mul, pairs.pair_multiply)
wide_divide = _arithmetic("fdiv", operator.truediv, pairs.pair_divide)


def _lower_root(typing_context: Any, a: Any) -> Any:
    from numba.core.cgutils import ir

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits, own, _ = _wide_types()
        if a != own:
            callee = compiled(pairs.pair_root)
            return context.compile_internal(builder, lambda a: callee(a), signature, arguments)
        root = builder.module.declare_intrinsic("llvm.sqrt", [bits], ir.FunctionType(bits, [bits]))
        return builder.call(root, arguments)

    return a(a), generate


@intrinsic(_lower_root)
def wide_root(a: Wide) -> Wide:
    return plain(pairs.pair_root)(a) if isinstance(a, tuple) else np.sqrt(a)


def _slot(context: Any, builder: Any, slots_type: Any, arguments: Any, kind: Any) -> Any:
    slots, at = arguments[:2]
    data = context.make_array(slots_type)(context, builder, slots).data
    row = builder.gep(data, [builder.add(at, at)])
    return builder.bitcast(row, context.get_value_type(kind).as_pointer())


def _lower_load(typing_context: Any, slots: Any, at: Any, form: Any) -> Any:
    from numba import intp

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_slot(context, builder, slots, arguments, _kind(form)), align=8)

    return _kind(form)(slots, intp, form), generate


@intrinsic(_lower_load)
def load_wide(slots: Floats, at: int, form: Form) -> Wide:
    """Read a row of a C-ordered (m, 2) array of doubles, which has room for either form."""
    return slots[at].view(np.longdouble)[0] if form else tuple(slots[at])


def _lower_store(typing_context: Any, slots: Any, at: Any, a: Any) -> Any:
    from numba import intp, void

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _slot(context, builder, slots, arguments, a), align=8)

    return void(slots, intp, a), generate


@intrinsic(_lower_store)
def store_wide(slots: Floats, at: int, a: Wide) -> None:
    slots[at].view(np.float64 if isinstance(a, tuple) else np.longdouble)[:] = a
