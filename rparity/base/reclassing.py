"""Changing what a value is: ``structure``, and assignment to its class, mode or attributes."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.binding import as_data_frame
from rparity.base.classes import class_, unclass
from rparity.base.combining import as_vector, factor, seq_along
from rparity.base.margins import as_table
from rparity.base.shapes import setNames, with_dim, with_dimnames, with_levels, with_rownames
from rparity.values.attributes import attributes, set_array_attributes
from rparity.values.protocols import Triangle, follows
from rparity.values.result import Result
from rparity.values.vectors import MODES, RArray, is_list, list_items, read

# For each class that is no list, what makes one of a vector and its attributes.
MAKERS: dict[tuple[str, ...], Callable[[Any], Any]] = {}
# For each class that keeps attributes in its own way, what sets one.
ATTRIBUTE_SETTERS: dict[type, Callable[[Any, str, Any], Any]] = {}


def with_mode(x: Any, value: str) -> Any:
    """Return a copy after R's ``mode(x) <- value``, which keeps the names and the dimensions."""
    mode = value.replace("numeric", "double")
    if mode not in MODES:
        raise ValueError(f"a vector cannot be given the mode '{value}'")
    array = read(x)
    mode = "integer" if (value, array.mode) == ("numeric", "integer") else mode
    return RArray(mode, array.as_mode(mode).data, array.names).write()


def with_class(x: Any, value: Any) -> Any:
    """Return a copy after R's ``class(x) <- value``. A list can become one of our results."""
    classes = tuple(read(value).flat)
    if classes == tuple(class_(x)):
        return x
    if classes in ((), ("list",), ("matrix",)):
        return unclass(x)
    if classes[0] in (*MODES, "numeric"):
        return with_mode(x, classes[0])
    if classes in MAKERS:
        return MAKERS[classes](x)
    if classes[0] in ("data.frame", "table"):
        return as_table(x) if classes[0] == "table" else as_data_frame(x)
    kind = next((kind for kind in _kinds(Result) if kind.r_class == classes), None)
    items, names = list_items(x)
    if kind is None or not (is_list(x) and names):
        raise ValueError(f"rparity cannot give this value the class '{classes[0]}'")
    return kind.of_list(dict(zip(names, items, strict=True)))


def _kinds(kind: type[Result]) -> list[type[Result]]:
    return [kind, *(inner for own in kind.__subclasses__() for inner in _kinds(own))]


_SETTERS = {
    "class": with_class,
    "names": setNames,
    "dim": with_dim,
    "dimnames": with_dimnames,
    "levels": with_levels,
    "row_names": with_rownames,
}
_OLD_NAMES = {"_Names": "names", "_Dim": "dim", "_Dimnames": "dimnames", "_Label": "levels"}


def with_attr(x: Any, which: str, value: Any) -> Any:
    """Return a copy after R's ``attr(x, which) <- value``, on numbers or for R's own attributes."""
    if type(x) in ATTRIBUTE_SETTERS:
        return ATTRIBUTE_SETTERS[type(x)](x, which, value)
    if which == "Labels" and follows(x, Triangle):
        changed = copy.copy(x)
        changed.Labels = None if value is None else pd.Index(read(value).as_mode("character").flat)
        return changed
    name = which.replace(".", "_")
    setter = _SETTERS.get(_OLD_NAMES.get(name, name))
    if setter is None and type(x) is np.ndarray and x.dtype == np.float64:
        changed, others = (
            x.copy(),
            attributes(x) | {which: None if value is None else read(value).plain()},
        )
        set_array_attributes(changed, {k: v for k, v in others.items() if v is not None})
        return changed
    if setter is None:
        raise ValueError(f"a Python value cannot hold the attribute '{which}'; use a variable")
    return setter(x, value)


def with_attributes(x: Any, value: Any) -> Any:
    """Return a copy of a vector or a matrix after R's ``attributes(x) <- value``."""
    return structure(as_vector(x), **(value or {}))


def structure(data: Any, **given: Any) -> Any:
    """Return R's ``structure``, for the attributes of `with_attr`."""
    if "factor" in read(given.get("class")).flat:  # as ``dput`` writes it
        names = given.get("levels", given.get("_Label"))
        return factor(data, seq_along(names), names, "ordered" in read(given["class"]).flat)
    for name in sorted(given, key=lambda name: name in ("class", "row_names")):
        if name != "row_names" or not read(given[name]).missing.any():  # c(NA, -n) only counts
            data = with_attr(data, name, given[name])
    return data
