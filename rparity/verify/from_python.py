"""Take a snapshot of a Python value."""

import dataclasses
import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.core.attributes import attributes
from rparity.core.columns import (
    NUMERIC_KINDS,
    as_series,
    column_kind,
    column_numbers,
    from_foreign,
)
from rparity.core.labels import LabelledArray, r_names
from rparity.core.numbers import as_text
from rparity.core.result import Result
from rparity.verify.value import Names, Value

_DEEPEST = 60


def from_python(x: Any, depth: int = 0) -> Value:
    """Return `x` as a `Value`, sharing no memory with it.

    A class of ours that is neither a `Result` nor array-like gives its data by ``r_value()``.
    """
    if depth > _DEEPEST:
        return Value("list nested too deeply")
    value = _plain(x.r_value() if hasattr(type(x), "r_value") else x, depth + 1)
    extra = {name: from_python(inner, depth + 1) for name, inner in attributes(x).items()}
    classes = getattr(type(x), "r_class", value.classes)
    return dataclasses.replace(value, attributes=extra, classes=classes)


def _plain(x: Any, depth: int) -> Value:
    if x is None:
        return Value("NULL")
    if inspect.isroutine(x) or inspect.isclass(x):
        return Value("function")
    if isinstance(x, Result | Mapping):
        return _list([x[key] for key in x], tuple(map(as_text, x)), depth)
    if isinstance(x, LabelledArray):
        names = tuple(map(tuple, x.names))
        return dataclasses.replace(_plain(x.values, depth), names=names, bare=False)
    if isinstance(x, tuple) and hasattr(x, "_asdict"):
        return _plain(x._asdict(), depth)
    if type(x).__name__ == "ggplot":
        return dataclasses.replace(_plain({"data": x.data}, depth), classes=("ggplot",))
    if hasattr(x, "get_params"):  # a scikit-learn estimator: what it learnt ends in an underscore
        return _plain({name: v for name, v in vars(x).items() if name.endswith("_")}, depth)
    if dataclasses.is_dataclass(x):
        return _plain({f.name: getattr(x, f.name) for f in dataclasses.fields(x)}, depth)
    if isinstance(x, list | tuple) and not all(map(pd.api.types.is_scalar, x)):
        return _list(x, None, depth)
    x = from_foreign(x)
    if isinstance(x, pd.DataFrame) and not x.shape[1]:  # no column is there to show its height
        return Value("logical", np.empty(x.shape), names=(_names(x.index), None))
    if isinstance(x, pd.DataFrame):
        columns = tuple(_vector(column) for _, column in x.items())
        return Value("frame", items=columns, names=(_names(x.index), _names(x.columns)))
    if isinstance(x, pd.Series):
        return dataclasses.replace(_vector(x), names=(_names(x.index),))
    if isinstance(x, pd.Categorical | pd.Index | pd.api.extensions.ExtensionArray):
        return dataclasses.replace(_vector(as_series(x)), bare=True)
    if isinstance(x, list | tuple | range) or pd.api.types.is_scalar(x):
        return dataclasses.replace(_vector(pd.Series([x] if np.ndim(x) == 0 else x)), bare=True)
    if hasattr(x, "__array__"):
        array = np.atleast_1d(np.asanyarray(x) if np.ma.isMaskedArray(x) else np.asarray(x))
        flat = _vector(as_series(array.ravel()))
        shaped = flat.array.reshape(array.shape) if flat.is_array else flat.array
        return Value(flat.type, shaped, names=(None,) * array.ndim, bare=True)
    return Value(type(x).__name__)


def _list(items: Any, names: Names, depth: int) -> Value:
    inner = tuple(from_python(item, depth) for item in items)
    return Value("list", items=inner, names=(names,), bare=names is None)


def _vector(column: pd.Series) -> Value:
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
