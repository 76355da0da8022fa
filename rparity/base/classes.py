"""What R calls a value: ``class``, ``inherits``, ``unclass``, ``attributes`` and their kin."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.shapes import dim, dimnames
from rparity.values.attributes import attributes as other_attributes
from rparity.values.labels import as_r_shows, holds_row_numbers, is_automatic, r_labels
from rparity.values.protocols import CountTable, HasAttributes, follows, is_ggplot
from rparity.values.result import Result
from rparity.values.vectors import (
    RArray,
    is_frame,
    is_list,
    list_items,
    make_list,
    read,
    text_vector,
)


def class_(x: Any) -> Any:
    """Return R's ``class``.

    >>> class_(np.eye(2)).tolist(), class_(1.5).tolist()
    (['matrix', 'array'], ['numeric'])
    """
    return text_vector(_own_classes(x) or _implied_classes(x))


def inherits(x: Any, what: Any) -> bool:
    """Return R's ``inherits``."""
    return bool(set(class_(x)) & set(read(what).flat))


def typeof(x: Any) -> str:
    """Return R's ``typeof``."""
    if x is None or callable(x):
        return "NULL" if x is None else "closure"
    mode = "list" if is_list(x) or is_frame(x) else read(x).mode
    return "integer" if mode == "factor" else mode


def mode(x: Any) -> str:
    """Return R's ``mode``."""
    return {"integer": "numeric", "double": "numeric", "closure": "function"}.get(
        typeof(x), typeof(x)
    )


def unclass(x: Any) -> Any:
    """Return R's ``unclass``: a result as a plain list, a factor's codes, a table's matrix."""
    if is_list(x) or is_frame(x):
        return make_list(*list_items(x))
    array = read(x)
    return RArray(
        "integer" if array.mode == "factor" else array.mode, array.data, array.names
    ).write()


def attributes(x: Any) -> Any:
    """Return R's ``attributes``."""
    found: dict[str, Any] = {}
    if follows(x, HasAttributes) and not isinstance(x, Result | pd.DataFrame | np.ndarray):
        pass  # such as a dendrogram, which is no vector
    elif is_list(x) or is_frame(x):
        found["names"] = (names := list_items(x)[1]) and text_vector(names)
    elif np.ndim(x) == 2:
        found |= {"dim": dim(x), "dimnames": dimnames(x)}
    elif isinstance(x, np.ndarray | pd.Series | pd.Categorical):
        array = read(x)
        found["names"] = array.names[0] and text_vector(array.names[0])
        found["levels"] = array.levels and text_vector(list(array.levels.categories))
    found |= other_attributes(x)
    found["class"] = text_vector(classes) if (classes := _own_classes(x)) else None
    if is_frame(x):
        index = x.index + 1 if is_automatic(x.index) else as_r_shows(x.index)
        is_numbers = is_automatic(x.index) or holds_row_numbers(x.index)
        found["row.names"] = (
            index.to_numpy() if is_numbers else text_vector(r_labels(index, len(x)))
        )
    return {name: value for name, value in found.items() if value is not None} or None


def _own_classes(x: Any) -> list[str]:
    if is_frame(x):
        return ["data.frame"]
    if follows(x, CountTable):
        return ["table"]
    if is_ggplot(x):
        return ["ggplot2::ggplot", "ggplot", "ggplot2::gg", "S7_object", "gg"]
    dtype = x.dtype if isinstance(x, pd.Series | pd.Categorical) else None
    if isinstance(dtype, pd.CategoricalDtype):
        return ["ordered", "factor"] if dtype.ordered else ["factor"]
    return list(x.r_class if isinstance(x, Result) else getattr(type(x), "r_class", ()))


def _implied_classes(x: Any) -> list[str]:
    if not (x is None or is_list(x) or callable(x)) and np.ndim(x) == 2:
        return ["matrix", "array"]
    return [{"double": "numeric", "closure": "function"}.get(typeof(x), typeof(x))]
