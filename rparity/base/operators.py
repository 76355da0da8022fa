"""R's operators: by position and not by label, recycling down the columns, and spreading NA."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.elementary import powers
from rparity.numerics.linalg.products import product
from rparity.numerics.types import Array
from rparity.values.collation import collation_key
from rparity.values.columns import NUMERIC_KINDS, column_kind, cycled
from rparity.values.conditions import warn
from rparity.values.labels import r_names
from rparity.values.numbers import UNDEFINED, as_text, with_undefined
from rparity.values.protocols import ClassedMatrix, CountTable, follows, is_ggplot
from rparity.values.vectors import (
    NUMBER_TYPES,
    RArray,
    common_mode,
    is_frame,
    is_list,
    list_items,
    make_frame,
    read,
    text_vector,
)


def _are_numbers(x: Any, y: Any) -> bool:
    """Tell whether both are single numbers and not NA, as most operands in a lab's loops are."""
    return type(x) in NUMBER_TYPES and type(y) in NUMBER_TYPES and x == x and y == y


def _is_mixed(x: Any) -> bool:
    """Tell a data frame that has a column of text or a factor."""
    return is_frame(x) and any(column_kind(column) not in NUMERIC_KINDS for _, column in x.items())


def _by_column(operate: Callable[..., Any], x: Any, y: Any) -> pd.DataFrame:
    """Apply an operator to each column of a data frame, so that each keeps its own type."""
    frame = x if is_frame(x) else y
    n, p = frame.shape

    def columns(side: Any) -> list[Any]:
        if not is_frame(side):
            values = read(side).as_vector()
            places = np.arange(n * p).reshape(p, n) % values.data.size
            return [values.take(column).plain() for column in places]
        if side.shape != frame.shape:
            raise ValueError("an operator is only defined for equally-sized data frames")
        return list_items(side)[0]

    results = list(map(operate, columns(x), columns(y)))
    return make_frame(results, r_names(frame.columns) or [], frame.index)


def _is_one_cell(x: RArray) -> bool:
    """Tell a matrix or a table that has one cell."""
    return x.data.size == 1 and (x.is_matrix or follows(x.source, CountTable))


def _paired(x: Any, y: Any) -> tuple[RArray, RArray, RArray]:
    """Return both operands recycled to one length, and the array whose form the result takes."""
    a, b = read(x), read(y)
    if a.is_matrix and b.is_matrix and a.data.shape != b.data.shape:
        raise ValueError(f"non-conformable arrays: {a.data.shape} and {b.data.shape}")
    sizes = a.data.size, b.data.size
    n = max(sizes) if min(sizes) else 0
    frames = [side.data.size for side in (a, b) if is_frame(side.source)]
    n = frames[0] if frames and n else n  # beside a data frame, a longer vector is cut short
    if n and n % min(sizes):
        warn("longer object length is not a multiple of shorter object length")
    full = [side for side in (a, b) if side.data.size == n] or [RArray("logical", np.empty(0))]
    full = [side for side in full if side.is_matrix] or full
    form = max(
        full,
        key=lambda side: (is_frame(side.source), any(side.names), not np.isscalar(side.source)),
    )
    if n > 1 and not form.is_matrix and (_is_one_cell(a) or _is_one_cell(b)):
        form = RArray(form.mode, form.data)  # R then drops the names of the longer side too
    a, b = (RArray(side.mode, cycled(side.flat, n), levels=side.levels) for side in (a, b))
    return a, b, form


def same_form(form: RArray, mode: str, values: Array) -> Any:
    """Return values in the form of an operand: a data frame if that was one."""
    made = form.holding(mode, values)
    if follows(form.source, ClassedMatrix) and mode == "double":
        return form.source.with_cells(made.data)
    if not is_frame(form.source):
        return made.write()
    columns = [RArray(mode, column) for column in made.data.T]
    return make_frame(columns, r_names(form.source.columns) or [], form.source.index)


def _not_for_factors(symbol: str, operand: RArray) -> Any:
    warn(f"‘{symbol}’ not meaningful for factors")
    return RArray("logical", np.full(operand.data.size, np.nan)).write()


def _arithmetic(symbol: str, compute: Callable[..., Array], whole: bool) -> Callable[..., Any]:
    def operate(x: Any, y: Any) -> Any:
        if _are_numbers(x, y) and not type(x) is type(y) is np.int64:
            with np.errstate(all="ignore"):
                if not math.isnan(found := compute(np.float64(x), np.float64(y))):
                    return np.float64(found)
        if is_ggplot(x):  # a layer, or another plot to set beside it
            return {"+": operator.add, "/": operator.truediv}[symbol](x, y)
        if _is_mixed(x) or _is_mixed(y):
            return _by_column(operate, x, y)
        a, b, form = _paired(x, y)
        if "factor" in (a.mode, b.mode):
            return _not_for_factors(symbol, a)
        mode = "integer" if whole and common_mode([a, b]) != "double" else "double"
        with np.errstate(all="ignore"):
            values = with_undefined(compute(a.numbers(), b.numbers()), a.data, b.data)
        if symbol == "%%":
            values = np.where(b.data == 0, UNDEFINED, values)  # even of NA
        if mode == "integer":  # which has no NaN or Inf for a division by 0
            values = np.where(np.isfinite(values), values, np.nan)
        if mode == "integer" and (np.abs(values) >= 2**31).any():
            warn("R's integers would overflow to NA here; this is the true number")
            mode = "double"
        frames = [side for side in (x, y) if is_frame(side)]
        return (
            frames[0].iloc[:0]
            if frames and frames[0].size > values.size
            else same_form(form, mode, values)
        )

    operate.__doc__ = f"Return R's ``x {symbol} y``."
    return operate


def _comparison(symbol: str, compare: Callable[..., Array]) -> Callable[..., Any]:
    def operate(x: Any, y: Any) -> Any:
        if _are_numbers(x, y):
            return compare(x, y)
        if _is_mixed(x) or _is_mixed(y):
            frame = _by_column(operate, x, y)
            cells = np.column_stack([read(column).data for column in list_items(frame)[0]])
            return RArray("logical", cells, read(frame).names).write()
        a, b, form = _paired(x, y)
        left, right = a.data, b.data
        if not {a.mode, b.mode}.issubset(NUMERIC_KINDS):
            levels: Any = a.levels or b.levels
            is_graded = levels is not None and symbol not in ("==", "!=")
            if is_graded and not levels.ordered:
                return _not_for_factors(symbol, a)
            texts = np.concatenate([a.as_mode("character").data, b.as_mode("character").data])
            rising = sorted(set(texts) - {None}, key=collation_key)
            order = pd.Index(map(as_text, levels.categories) if is_graded else rising, dtype=object)
            places = order.get_indexer(texts)
            left, right = np.split(np.where(places < 0, np.nan, places), 2)
        truths = np.where(np.isnan(left) | np.isnan(right), np.nan, compare(left, right))
        if "factor" in (a.mode, b.mode) and any(form.names):  # a factor loses its names here
            form = RArray("logical", form.data, (None,) * form.data.ndim)
        return form.holding("logical", truths).write()

    operate.__doc__ = f"Return R's ``x {symbol} y``, which is NA where either is."
    return operate


def _logic(symbol: str, decisive: float) -> Callable[..., Any]:
    def operate(x: Any, y: Any) -> Any:
        a, b, form = _paired(x, y)
        left, right = (np.abs(np.sign(side.numbers())) for side in (a, b))
        undecided = np.where(a.missing | b.missing, np.nan, 1 - decisive)
        truths = np.where((left == decisive) | (right == decisive), decisive, undecided)
        return form.holding("logical", truths).write()

    operate.__doc__ = f"Return R's ``x {symbol} y``, which is NA where the answer is open."
    return operate


def _power(a: Array, b: Array) -> Array:
    return np.where((a == -np.inf) & (b % 1 != 0), np.nan, powers(a + 0.0, b))  # R unsigns -0


def _floor_divide(a: Array, b: Array) -> Array:
    return np.where(np.isinf(a), a / b, np.floor_divide(a, b))


add = _arithmetic("+", np.add, whole=True)
subtract = _arithmetic("-", np.subtract, whole=True)
multiply = _arithmetic("*", np.multiply, whole=True)
divide = _arithmetic("/", np.divide, whole=False)
power = _arithmetic("^", _power, whole=False)
modulo = _arithmetic("%%", lambda a, b: np.mod(a, b) + 0.0, whole=True)
floor_divide = _arithmetic("%/%", _floor_divide, whole=True)
equal = _comparison("==", np.equal)
not_equal = _comparison("!=", np.not_equal)
less = _comparison("<", np.less)
less_equal = _comparison("<=", np.less_equal)
greater = _comparison(">", np.greater)
greater_equal = _comparison(">=", np.greater_equal)
logical_and = _logic("&", 0.0)
logical_or = _logic("|", 1.0)


def both(x: Any, y: Callable[[], Any]) -> Any:
    """Return R's ``x && y()``, which calls `y` only if the answer is still open."""
    return False if np.array_equal(read(x).numbers(), [0]) else logical_and(_one(x), _one(y()))


def either(x: Any, y: Callable[[], Any]) -> Any:
    """Return R's ``x || y()``."""
    return logical_not(both(logical_not(_one(x)), lambda: logical_not(y())))


def _one(x: Any) -> np.float64:
    values = read(x).numbers()
    if values.size != 1:
        raise ValueError(f"&& and || need one value on each side (got {values.size})")
    return np.float64(values.item())


def logical_not(x: Any) -> Any:
    """Return R's ``!x``."""
    array = read(x)
    return array.holding("logical", 1 - np.abs(np.sign(array.numbers()))).write()


def negative(x: Any) -> Any:
    """Return R's ``-x``."""
    return multiply(x, np.int64(-1))


def is_true(x: Any) -> bool:
    """Return the condition of an ``if`` or ``while``: one value, and not NA."""
    values = read(x).numbers()
    if values.size != 1:
        raise ValueError(
            "the condition has length > 1" if values.size else "argument is of length zero"
        )
    if np.isnan(values).any():
        raise ValueError("missing value where TRUE/FALSE needed")
    return bool(values.item())


def is_in(x: Any, table: Any) -> Any:
    """Return R's ``x %in% table``."""
    found = places_in(x, table) >= 0
    return found[0] if np.isscalar(x) else found


def places_in(x: Any, table: Any) -> Array:
    """Return each value's first position in `table`, from 0, or -1."""
    a, b = read(_matchable(x)), read(_matchable(table))
    if not {a.mode, b.mode}.issubset(NUMERIC_KINDS):
        a, b = a.as_mode("character"), b.as_mode("character")
    codes, _ = pd.factorize(
        np.concatenate([b.keys.ravel("F"), a.keys.ravel("F")]), use_na_sentinel=False
    )
    _, first = np.unique(codes, return_index=True)
    places = first[codes[b.data.size :]]
    return np.where(places < b.data.size, places, -1)


def _matchable(x: Any) -> Any:
    """Return a list as text, as R matches it: a longer element equals only its like."""
    if not is_list(x):
        return x
    texts = [read(element).as_mode("character").flat.tolist() for element in list_items(x)[0]]
    return text_vector([own[0] if len(own) == 1 else repr(own) for own in texts])


def matmul(x: Any, y: Any) -> Any:
    """Return R's ``x %*% y``: always a matrix, with the rows' names of x and the columns' of y."""
    a, b = read(x), read(y)
    if not a.is_matrix:
        a = _as_factor_of_product(a, len(b.data), may_cross=not b.is_matrix)
    if not b.is_matrix:
        row = _as_factor_of_product(b, a.data.shape[1])
        b = replace(row, data=row.data.T)
    if a.data.shape[1] != len(b.data):
        raise ValueError(f"non-conformable arguments: {a.data.shape} and {b.data.shape}")
    with np.errstate(all="ignore"):
        return RArray("double", product(a.numbers(), b.numbers()), (a.names[0], b.names[1])).write()


def _as_factor_of_product(vector: RArray, inner: int, may_cross: bool = False) -> RArray:
    """Return a vector as the row, or else the column, that can stand left of `inner` rows."""
    if vector.data.size == inner:
        data = vector.data[None, :]
    else:
        data = vector.data[:, None] if inner or may_cross else np.empty((0, 0))
    return replace(vector, data=data, names=(None, None))
