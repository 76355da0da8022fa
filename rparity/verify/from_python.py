"""Take a snapshot of a Python value."""

import dataclasses
import inspect
from collections import deque
from collections.abc import Iterable, KeysView, Mapping, ValuesView
from dataclasses import replace
from itertools import chain
from types import SimpleNamespace
from typing import Any, Protocol, runtime_checkable

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_scalar

from rparity.numerics.types import Array
from rparity.values.attributes import attributes
from rparity.values.columns import (
    NUMERIC_KINDS,
    as_series,
    column_kind,
    column_numbers,
    from_foreign,
)
from rparity.values.labels import LabelledArray, holds_row_numbers, r_labels, r_names
from rparity.values.numbers import as_text
from rparity.values.protocols import HasRValue, follows, is_ggplot
from rparity.values.result import Result
from rparity.values.vectors import List
from rparity.verify.times import python_times
from rparity.verify.value import Names, Value

_DEEPEST = 60


@runtime_checkable
class Estimator(Protocol):
    """A model in the manner of scikit-learn."""

    def get_params(self) -> dict[str, Any]: ...


@runtime_checkable
class Pipeline(Estimator, Protocol):
    """Models that run one after another."""

    def __getitem__(self, place: int) -> Any: ...

    def named_steps(self) -> Any: ...


@runtime_checkable
class NamedTuple(Protocol):
    """A tuple whose items have names, such as the results of scipy's tests."""

    def _asdict(self) -> dict[str, Any]: ...


@runtime_checkable
class SparseMatrix(Protocol):
    """A matrix of ``scipy.sparse``."""

    def toarray(self) -> Array: ...


@runtime_checkable
class ArrayLike(Protocol):
    """A value that numpy can turn into an array."""

    def __array__(self) -> Array: ...


def from_port(x: Any) -> Value:
    """Return a user's value as a `Value`. One that fails as it is read cannot be compared."""
    try:
        return from_python(x)
    except Exception:
        return Value(type(x).__name__)


def from_python(x: Any, inside: tuple[int, ...] = ()) -> Value:
    """Return `x` as a `Value`, sharing no memory with it. It lies `inside` these containers.

    A class of ours that is neither a `Result` nor array-like gives its data by ``r_value()``.
    """
    if len(inside) > _DEEPEST or id(x) in inside:
        return Value("list nested too deeply")
    inside = (*inside, id(x))
    value = _plain(x.r_value() if follows(x, HasRValue) else x, inside)
    extra = {name: from_python(inner, inside) for name, inner in attributes(x).items()}
    classes = getattr(type(x), "r_class", value.classes)
    return replace(value, attributes=extra, classes=classes)


def _plain(x: Any, inside: tuple[int, ...]) -> Value:
    if x is None:
        return Value("NULL")
    if inspect.isroutine(x) or inspect.isclass(x):
        return Value("function")
    if inspect.ismodule(x):
        return Value("module")
    if isinstance(x, LabelledArray):
        return replace(_plain(x.values, inside), names=tuple(map(tuple, x.names)), bare=False)
    if (named := _components(x)) is not None:
        value = _list(named.values(), tuple(map(as_text, named)), inside)
        if follows(x, Estimator):
            return replace(value, partial=True)
        return replace(value, classes=("ggplot",)) if is_ggplot(x) else value
    x = _unwrapped(x)
    if isinstance(x, List):
        return _list(x, None, inside)
    if isinstance(x, list | tuple) and not all(map(is_scalar, x)):
        return _array(np.array(x)) if _is_matrix(x) else _list(x, None, inside)
    if isinstance(x, list | tuple | pd.Series) and _is_mixed(x):  # such as a frame's row
        return _list(x, _names(x.index) if isinstance(x, pd.Series) else None, inside)
    return _data(from_foreign(x))


def _components(x: Any) -> Mapping[Any, Any] | None:
    """Return the parts of a value that stands for a list with names."""
    if isinstance(x, Result | Mapping):
        return {key: x[key] for key in x}
    if follows(x, NamedTuple):
        return x._asdict()
    if is_ggplot(x):
        return {"data": getattr(x, "data", None)}  # several plots side by side have none
    if follows(x, Pipeline):  # its result is that of its last step
        return _components(x[-1])
    if follows(x, Estimator):  # what it learnt ends in an underscore
        return {name: value for name, value in vars(x).items() if name.endswith("_")}
    if dataclasses.is_dataclass(x):
        return {field.name: getattr(x, field.name) for field in dataclasses.fields(x)}
    return vars(x) if isinstance(x, SimpleNamespace) else None


def _unwrapped(x: Any) -> Any:
    """Turn Python's rarer containers into lists and arrays."""
    if isinstance(x, KeysView | ValuesView | deque):
        return list(x)
    if isinstance(x, set | frozenset):
        return sorted(x)
    if isinstance(x, np.ndarray) and x.dtype == object and x.ndim == 1:
        return x if all(map(is_scalar, x)) else list(x)
    return x.toarray() if follows(x, SparseMatrix) else x


def _is_mixed(values: Any) -> bool:
    column = pd.Series(values)
    return column.dtype == object and infer_dtype(column.dropna()) in ("mixed", "mixed-integer")


def _is_matrix(rows: Any) -> bool:
    """Tell whether plain lists spell out a matrix of numbers."""
    if not all(type(row) in (list, tuple) and len(row) == len(rows[0]) > 1 for row in rows):
        return False
    return set(map(type, chain.from_iterable(rows))) <= {int, float, np.int64, np.float64}


def _data(x: Any) -> Value:
    if isinstance(x, pd.DataFrame):
        return _frame(x)
    if isinstance(x, pd.Series):
        return replace(_vector(x), names=(_names(x.index),), keys=_keys(x.index))
    if isinstance(x, pd.Index) and holds_row_numbers(x):  # such as a tree's labels
        numbers = np.array(r_labels(x, len(x)), dtype=object)
        return Value("character", numbers, bare=True, role="row numbers")
    if isinstance(x, pd.Categorical | pd.Index | pd.api.extensions.ExtensionArray):
        return replace(_vector(as_series(x)), bare=True)
    if isinstance(x, list | tuple | range):
        return replace(_vector(pd.Series(x)), bare=True)
    if is_scalar(x):
        return replace(_vector(pd.Series([x])), bare=True)
    if follows(x, ArrayLike):
        return _array(np.atleast_1d(x if np.ma.isMaskedArray(x) else np.asarray(x)))
    return Value(type(x).__name__)


def _frame(x: pd.DataFrame) -> Value:
    if not x.shape[1]:  # no column is there to show its height
        return Value("logical", np.empty(x.shape), names=(_names(x.index), None))
    if set(x.dtypes) == {np.dtype(np.float64)}:  # in one piece, since there may be thousands
        columns = tuple(Value("double", column) for column in x.to_numpy().T.copy())
    else:
        columns = tuple(_column(column) for _, column in x.items())
    names = (_names(x.index), _names(x.columns))
    return Value("frame", items=columns, names=names, keys=_keys(x.index))


def _column(column: pd.Series) -> Value:
    holds_objects = column.dtype == object and not all(map(is_scalar, column))
    return _list(column, None, ()) if holds_objects else _vector(column)


def _keys(index: pd.Index) -> tuple[Value, ...]:
    """Return the levels of the index that grouping by several columns leaves."""
    if not isinstance(index, pd.MultiIndex):
        return ()
    return tuple(_vector(pd.Series(index.get_level_values(i))) for i in range(index.nlevels))


def _array(x: Array) -> Value:
    if x.dtype == object and x.ndim == 2 and infer_dtype(x).startswith("mixed"):
        return replace(_frame(pd.DataFrame(x)), bare=True)  # a frame's .values
    if x.dtype == np.float64 and not np.ma.isMaskedArray(x):
        return Value("double", x.copy(), names=(None,) * x.ndim, bare=True)
    flat = _vector(as_series(x.ravel()))
    shaped = flat.array.reshape(x.shape) if flat.is_array else flat.array
    return Value(flat.type, shaped, names=(None,) * x.ndim, bare=True)


def _list(items: Iterable[Any], names: Names, inside: tuple[int, ...]) -> Value:
    inner = tuple(from_python(item, inside) for item in items)
    return Value("list", items=inner, names=(names,), bare=names is None)


def _vector(column: pd.Series) -> Value:
    if column.dtype.kind == "c" and not np.imag(column).any():  # as scipy's eig returns them
        column = pd.Series(np.real(column))
    if infer_dtype(column).startswith("date"):
        return Value("character", python_times(column))
    kind = column_kind(column)
    if kind in NUMERIC_KINDS:
        return Value(kind, column_numbers(column).copy())
    if kind == "other":
        return Value(str(column.dtype))
    texts = [
        None if absent else as_text(item)
        for item, absent in zip(column.tolist(), column.isna().tolist(), strict=True)
    ]
    if kind == "character":
        return Value(kind, np.array(texts, dtype=object))
    levels = tuple(map(as_text, column.dtype.categories.tolist()))
    return Value("factor", np.array(texts, dtype=object), levels=levels)


def _names(index: pd.Index) -> Names:
    names = r_names(index)
    return None if names is None else tuple(names)
