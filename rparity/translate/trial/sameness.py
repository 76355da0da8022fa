"""How like a plain value is to the exact one, as R would see both."""

from collections.abc import ValuesView
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd

from rparity.values.attributes import attributes
from rparity.values.labels import holds_row_numbers, is_automatic, r_labels, r_names
from rparity.values.protocols import is_ggplot
from rparity.values.result import Result
from rparity.values.vectors import Names, RArray, is_frame, is_list, list_items, read
from rparity.verify.compare import compare
from rparity.verify.from_python import from_python
from rparity.verify.value import Value


class Likeness(IntEnum):
    SAME = 0
    CLOSE = 1  # `verify` accepts it: other last bits, whole numbers, or names that R lacks
    LOSSY = 2  # the numbers agree, but it has lost names or its class; so it may only pass through
    DIFFERENT = 3


SAME, CLOSE, LOSSY, DIFFERENT = Likeness
_DATA = (np.ndarray, pd.Series, pd.DataFrame, pd.Index, pd.Categorical, list, range, tuple)


def likeness(exact: Any, plain: Any) -> Likeness:
    if exact is plain:
        return SAME
    if exact is None or plain is None:
        return CLOSE if isinstance(plain, np.ndarray) and plain.shape == (0,) else DIFFERENT
    if is_ggplot(exact):
        return (
            likeness(vars(exact).get("data"), vars(plain).get("data"))
            if is_ggplot(plain)
            else DIFFERENT
        )
    if callable(exact):
        return SAME if callable(plain) else DIFFERENT
    if isinstance(exact, tuple) and isinstance(plain, tuple) and len(exact) == len(plain):
        return max(map(likeness, exact, plain), default=SAME)
    plain = list(plain) if isinstance(plain, ValuesView) else plain
    if is_list(exact) or is_list(plain):
        return _lists(exact, plain)
    if not (isinstance(exact, _DATA) or np.isscalar(exact)):
        return _objects(exact, plain)
    if not (isinstance(plain, _DATA) or np.isscalar(plain)):
        return DIFFERENT
    try:
        found = _frames(exact, plain) if is_frame(exact) else _arrays(read(exact), read(plain))
    except TypeError:  # such as an array of three dimensions, or dates
        return _objects(exact, plain)
    if is_frame(exact) != is_frame(plain) or _own_class(exact) != _own_class(plain):
        return max(found, LOSSY)
    return found if attributes(exact).keys() == attributes(plain).keys() else max(found, CLOSE)


def _own_class(x: Any) -> type | None:
    return type(x) if type(x).__module__.startswith("rparity.") else None


def _objects(exact: Any, plain: Any) -> Likeness:
    """Compare what is no vector, such as a `Dist`, a tree or what a plot drew on."""
    if type(exact) is not type(plain):
        return DIFFERENT
    if _own_class(exact) is None and not isinstance(exact, _DATA):
        return SAME
    if isinstance(getattr(exact, "values", None), np.ndarray) and _own_class(exact):
        labels = likeness(attributes(exact), attributes(plain))
        return max(likeness(exact.values, plain.values), CLOSE if labels == LOSSY else labels)
    return DIFFERENT if compare(from_python(exact), from_python(plain)).differences else CLOSE


def _lists(exact: Any, plain: Any) -> Likeness:
    if not is_list(exact) or not (is_list(plain) or plain == []):
        return DIFFERENT
    if (isinstance(exact, Result) or isinstance(plain, Result)) and type(exact) is not type(plain):
        return DIFFERENT
    (items, names), (others, other_names) = list_items(exact), list_items(plain)
    if len(items) != len(others):
        return DIFFERENT
    pairs = zip(names or [""] * len(items), items, others, strict=True)
    found = (likeness(item, other) for name, item, other in pairs if name not in ("call", "Call"))
    return max(_names(names, other_names), *found, SAME if is_list(plain) else CLOSE)


def _frames(exact: pd.DataFrame, plain: Any) -> Likeness:
    if not isinstance(plain, pd.DataFrame) or exact.shape != plain.shape:
        return DIFFERENT
    if r_names(exact.columns) != r_names(plain.columns):
        return DIFFERENT
    rows = _rows(exact.index, plain.index)
    if set(exact.dtypes) == set(plain.dtypes) == {np.dtype(np.float64)}:
        return max(rows, _numbers(exact.to_numpy(), plain.to_numpy()))
    pairs = zip(exact.items(), plain.items(), strict=True)
    columns = (_arrays(read(a.array), read(b.array)) for (_, a), (_, b) in pairs)
    return max(rows, *columns, SAME)


def _rows(exact: pd.Index, plain: pd.Index) -> Likeness:
    is_alike = exact.name == plain.name and is_automatic(exact) == is_automatic(plain)
    if is_alike and exact.equals(plain):
        return SAME
    if r_labels(exact, len(exact)) == r_labels(plain, len(plain)):
        counts_alike = holds_row_numbers(exact) == holds_row_numbers(plain)
        return SAME if counts_alike and is_automatic(exact) == is_automatic(plain) else CLOSE
    return LOSSY if is_automatic(exact) or plain.dtype.kind == "i" else DIFFERENT


def _arrays(exact: RArray, plain: RArray) -> Likeness:
    if exact.data.shape != plain.data.shape:
        return DIFFERENT
    names = max(map(_names, exact.names, plain.names))
    if exact.mode != plain.mode:
        is_numbers = {exact.mode, plain.mode} == {"integer", "double"}
        is_empty = exact.mode == "logical" and plain.mode == "double" and exact.missing.all()
        if not (is_numbers or is_empty):
            return DIFFERENT
        names = max(names, CLOSE)
    if exact.mode == "character":
        return names if exact.flat.tolist() == plain.flat.tolist() else DIFFERENT
    if exact.mode == plain.mode == "logical" and exact.missing.any() and not plain.missing.any():
        known = ~exact.missing  # pandas compares NA as false, which does for picking rows
        return LOSSY if np.array_equal(exact.data[known], plain.data[known]) else DIFFERENT
    if exact.levels is not None and plain.levels is not None:
        levels = [
            r_names(pd.Index(x.categories, dtype=object)) for x in (exact.levels, plain.levels)
        ]
        if levels[0] != levels[1] or exact.levels.ordered != plain.levels.ordered:
            return DIFFERENT
    return max(names, _numbers(exact.data, plain.data))


def _names(exact: Names, plain: Names) -> Likeness:
    if (exact or None) == (plain or None):
        return SAME
    return CLOSE if not exact else LOSSY


def _numbers(exact: Any, plain: Any) -> Likeness:
    if np.array_equal(exact, plain, equal_nan=True):
        return SAME if np.array_equal(np.signbit(exact), np.signbit(plain)) else CLOSE
    first, second = (
        Value("double", numbers, names=(None,) * numbers.ndim) for numbers in (exact, plain)
    )
    return DIFFERENT if compare(first, second).differences else CLOSE
