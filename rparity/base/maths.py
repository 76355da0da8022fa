"""R's mathematics and statistics of vectors, where an NA spreads unless ``na_rm`` is set."""

import builtins
import functools
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np

from rparity.base.combining import joined
from rparity.base.operators import same_form
from rparity.base.reducers import by_column
from rparity.numerics import extended
from rparity.numerics.elementary import of_each
from rparity.numerics.types import Array
from rparity.values.arguments import as_count, as_number
from rparity.values.collation import collation_key
from rparity.values.columns import cycled
from rparity.values.conditions import warn
from rparity.values.numbers import UNDEFINED, as_text, round_r, with_undefined
from rparity.values.numbers import signif as significant
from rparity.values.quartiles import quantiles, zap_small
from rparity.values.vectors import RArray, common_mode, is_frame, list_items, make_frame, read

_QUANTILES: dict[int, Any] = {
    **{1: "inverted_cdf", 2: "averaged_inverted_cdf", 3: "closest_observation"},
    **{4: "interpolated_inverted_cdf", 5: "hazen", 6: "weibull", 7: "linear"},
    **{8: "median_unbiased", 9: "normal_unbiased"},
}


def _each(x: Any, compute: Callable[[Array], Array], whole: bool = False) -> Any:
    array = read(x)
    with np.errstate(all="ignore"):
        values = compute(array.numbers())
    if (is_no_number := np.isnan(values)).any():
        if (is_new := is_no_number & ~array.missing).any():
            warn("NaNs produced")
        values = np.where(is_new, UNDEFINED, np.where(array.missing, array.data, values))
    mode = "integer" if whole and array.mode != "double" else "double"
    return same_form(array, mode, np.ravel(values, "F"))


def _elementwise(
    name: str, compute: Callable[[Array], Array], whole: bool = False
) -> Callable[[Any], Any]:
    def function(x: Any) -> Any:
        return _each(x, compute, whole)

    function.__doc__ = f"Return R's ``{name}``."
    return function


abs = _elementwise("abs", np.abs, whole=True)
ceiling = _elementwise("ceiling", np.ceil)
cos = _elementwise("cos", np.cos)
exp = _elementwise("exp", functools.partial(of_each, "exp"))
floor = _elementwise("floor", np.floor)
log10 = _elementwise("log10", functools.partial(of_each, "log10"))
log2 = _elementwise("log2", functools.partial(of_each, "log2"))
sign = _elementwise("sign", np.sign)
sin = _elementwise("sin", np.sin)
tan = _elementwise("tan", np.tan)
acos = _elementwise("acos", np.arccos)
asin = _elementwise("asin", np.arcsin)
atan = _elementwise("atan", np.arctan)
sinh = _elementwise("sinh", np.sinh)
cosh = _elementwise("cosh", np.cosh)
tanh = _elementwise("tanh", np.tanh)
expm1 = _elementwise("expm1", functools.partial(of_each, "expm1"))
log1p = _elementwise("log1p", functools.partial(of_each, "log1p"))
trunc = _elementwise("trunc", np.trunc)
sqrt = _elementwise("sqrt", np.sqrt)


def _special(name: str) -> Callable[[Array], Array]:
    return lambda values: getattr(import_module("scipy.special"), name)(values)


gamma = _elementwise("gamma", _special("gamma"))
lgamma = _elementwise("lgamma", _special("gammaln"))


def atan2(y: Any, x: Any) -> Any:
    """Return R's ``atan2``: the angle of each point."""
    return _each(y, lambda up: np.arctan2(up, read(x).numbers()))


def log(x: Any, base: float | None = None) -> Any:
    """Return R's ``log``."""
    if base is None:
        return _each(x, functools.partial(of_each, "log"))
    if own := {2.0: log2, 10.0: log10}.get(number := as_number(base, "base")):
        return own(x)
    return _each(x, lambda values: of_each("log", values) / of_each("log", np.array(number)))


def round(x: Any, digits: int = 0) -> Any:
    """Return R's ``round``, which differs from Python's and numpy's near a half.

    >>> float(round(0.15, 1)), float(round(0.45, 1))
    (0.1, 0.4)
    """
    return _each(x, lambda values: round_r(values, as_count(digits, "digits")), bool(np.size(x)))


def signif(x: Any, digits: int = 6) -> Any:
    """Return R's ``signif``."""
    return _each(
        x, lambda values: significant(values, as_count(digits, "digits")), bool(np.size(x))
    )


def _down_each_column(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Let a running total start afresh in each column of a data frame."""

    @functools.wraps(function)
    def running(x: Any) -> Any:
        if not is_frame(x):
            return function(x)
        columns, names = list_items(x)
        return make_frame([function(column) for column in columns], names or [], x.index)

    return running


@_down_each_column
def cumsum(x: Any) -> Any:
    """Return R's ``cumsum``: a vector, even of a matrix."""
    vector = read(x).as_vector()
    mode = "double" if vector.mode == "double" else "integer"
    return RArray(mode, extended.running_totals(vector.numbers()), vector.names).write()


@_down_each_column
def cumprod(x: Any) -> Any:
    """Return R's ``cumprod``."""
    vector = read(x).as_vector()
    return RArray("double", np.cumprod(vector.numbers()), vector.names).write()


@_down_each_column
def cummax(x: Any) -> Any:
    """Return R's ``cummax``."""
    vector = read(x).as_vector()
    return replace(vector, data=np.maximum.accumulate(vector.numbers()), source=None).write()


def zapsmall(x: Any, digits: int = 7) -> Any:
    """Return R's ``zapsmall``."""
    return _each(x, lambda values: zap_small(values, as_count(digits, "digits")))


def diff(x: Any, lag: int = 1, differences: int = 1) -> Any:
    """Return R's ``diff`` of a vector, or of a matrix's rows."""
    array, step = read(x), as_count(lag, "lag", least=1)
    values, (rows, *columns) = array.numbers(), array.names
    with np.errstate(invalid="ignore"):
        for _ in builtins.range(as_count(differences, "differences", least=1)):
            values, rows = values[step:] - values[:-step], rows and rows[step:]
    mode = "double" if array.mode == "double" else "integer"
    return RArray(mode, values, ((rows or None) if columns else rows, *columns)).write()


def _pooled(values: tuple[Any, ...], na_rm: bool) -> RArray:
    pooled = joined([read(value) for value in values] or [read(None)])
    numbers = pooled.numbers()
    mode = "double" if pooled.mode == "double" else "integer"
    return RArray(mode, numbers[~np.isnan(numbers)] if na_rm else numbers)


def _extreme(values: tuple[Any, ...], na_rm: bool, sign: int) -> Any:
    first = read(values[0]) if len(values) == 1 else None
    if first is not None and first.levels is not None and first.levels.ordered:
        code = _extreme((first.flat,), na_rm, sign)
        return RArray("factor", np.array([code]), levels=first.levels).write()
    if builtins.any(read(value).mode == "character" for value in values):
        texts = joined([read(value) for value in values]).flat.tolist()
        if None in texts and not na_rm:
            return RArray("character", np.array([None], dtype=object)).write()
        return sorted(set(texts) - {None}, key=collation_key)[-1 if sign > 0 else 0]
    pooled = _pooled(values, na_rm)
    if not pooled.data.size:
        name, limit = ("max", "-Inf") if sign > 0 else ("min", "Inf")
        warn(f"no non-missing arguments to {name}; returning {limit}")
    return replace(pooled, data=_column_extremes(pooled.data[:, None], sign)).plain()[0]


def _column_extremes(columns: Array, sign: int) -> Array:
    """Return each column's largest or smallest value. NA goes before NaN, and NaN before all."""
    pick = np.max if sign > 0 else np.min
    found = pick(columns, axis=0, initial=-sign * np.inf)
    if not np.isnan(found).any():
        return found
    has_na = (np.isnan(columns) & ~np.signbit(columns)).any(axis=0)
    return np.where(has_na, np.nan, np.where(np.isnan(found), UNDEFINED, found))


@by_column(functools.partial(_column_extremes, sign=1))
def max(*values: Any, na_rm: bool = False) -> Any:
    """Return R's ``max`` of all the arguments."""
    return _extreme(values, na_rm, 1)


@by_column(functools.partial(_column_extremes, sign=-1))
def min(*values: Any, na_rm: bool = False) -> Any:
    """Return R's ``min`` of all the arguments."""
    return _extreme(values, na_rm, -1)


def _parallel(values: tuple[Any, ...], pick: np.ufunc) -> Any:
    first, *_ = arrays = [read(value) for value in values]
    sizes = sorted(array.data.size for array in arrays)
    n = sizes[-1] if sizes[0] else 0
    picked = pick.reduce([cycled(array.numbers().ravel("F"), n) for array in arrays])
    mode = "double" if common_mode(arrays) == "double" else "integer"
    return same_form(first, mode, picked) if first.data.size == n else RArray(mode, picked).write()


def pmax(*values: Any, na_rm: bool = False) -> Any:
    """Return R's ``pmax``: the largest at each position.

    >>> pmax([-1.5, 2], 0).tolist()
    [0.0, 2.0]
    """
    return _parallel(values, np.fmax if na_rm else np.maximum)


def pmin(*values: Any, na_rm: bool = False) -> Any:
    """Return R's ``pmin``."""
    return _parallel(values, np.fmin if na_rm else np.minimum)


def range(*values: Any, na_rm: bool = False) -> Array:
    """Return R's ``range``."""
    return np.array([min(*values, na_rm=na_rm), max(*values, na_rm=na_rm)])


def prod(*values: Any, na_rm: bool = False) -> np.float64:
    """Return R's ``prod``."""
    with np.errstate(all="ignore"):
        return np.float64(np.prod(_pooled(values, na_rm).data))


def median(x: Any, na_rm: bool = False) -> np.float64:
    """Return R's ``median``."""
    values = _pooled((x,), na_rm).data
    with np.errstate(invalid="ignore"):
        is_known = values.size and not np.isnan(values).any()
        return np.median(values) if is_known else np.float64(np.nan)


def quantile(
    x: Any,
    probs: Any = (0, 0.25, 0.5, 0.75, 1),
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
) -> Any:
    """Return R's ``quantile``. The types are those of Hyndman and Fan (1996)."""
    values, shares = _pooled((x,), na_rm).data, read(probs).numbers()
    if np.isnan(values).any():
        raise ValueError("missing values and NaN's not allowed if 'na.rm' is FALSE")
    if not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError("'probs' outside [0,1]")
    labels = [f"{as_text(float(share))}%" for share in significant(100 * shares, 7)]
    if type not in _QUANTILES:
        raise ValueError("'type' must be an integer between 1 and 9")
    found = (
        quantiles(values, shares)
        if type == 7
        else np.quantile(values, shares, method=_QUANTILES[type])
    )
    return RArray("double", found, (labels if names else None,)).write()


def any(*values: Any, na_rm: bool = False) -> Any:
    """Return R's ``any``: NA if no value is true and some are missing."""
    truths = _pooled(values, na_rm).data
    return (
        np.True_ if np.nan_to_num(truths).any() else np.nan if np.isnan(truths).any() else np.False_
    )


def all(*values: Any, na_rm: bool = False) -> Any:
    """Return R's ``all``: NA if no value is false and some are missing."""
    truths = _pooled(values, na_rm).data
    return np.False_ if (truths == 0).any() else np.nan if np.isnan(truths).any() else np.True_


def _margin(name: str, axis: int, reduce: Callable[..., Array]) -> Callable[..., Any]:
    def function(x: Any, na_rm: bool = False) -> Any:
        matrix = read(x)
        if not matrix.is_matrix:
            raise ValueError("'x' must be an array of at least two dimensions")
        columns = matrix.numbers() if axis else matrix.numbers().T
        found = reduce(columns, skip_na=na_rm)
        found = with_undefined(found) if na_rm or not len(columns) else found  # a mean of nothing
        return RArray("double", found, (matrix.names[axis] or None,)).write()

    function.__doc__ = f"Return R's ``{name}``."
    return function


colMeans = _margin("colMeans", 1, extended.column_means)
colSums = _margin("colSums", 1, extended.column_sums)
rowMeans = _margin("rowMeans", 0, extended.column_means)
rowSums = _margin("rowSums", 0, extended.column_sums)


def prop_table(x: Any, margin: int | None = None) -> Any:
    """Return R's ``prop.table``: shares of the total, of each row (1) or of each column (2)."""
    axis = None if margin is None else 2 - as_count(margin, "margin")
    return _each(x, lambda counts: counts / counts.sum(axis=axis, keepdims=True))
