"""Read the JSON that ``snapshot.R`` writes. It is plain data, and nothing in it is ever run."""

import base64
from importlib.resources import files
from typing import Any

import numpy as np

from rparity.values.numbers import as_text
from rparity.verify.times import r_times
from rparity.verify.value import NUMBER_TYPES, Names, RowNumbers, Value

_STRUCTURE = ("names", "dim", "dimnames", "class", "levels", "row.names")


def snapshot_source() -> str:
    """Return the R code whose value is the list of snapshot functions."""
    return files("rparity.verify").joinpath("snapshot.R").read_text(encoding="utf-8")


def from_r(node: dict[str, Any]) -> Value:
    """Turn one parsed snapshot into a `Value`.

    A malformed one raises KeyError, IndexError, TypeError, AttributeError or ValueError.
    """
    kind = node["type"]
    if kind not in (*NUMBER_TYPES, "character", "list"):
        return Value(str(kind))
    elements = node["values"]
    if isinstance(elements, dict) and kind in NUMBER_TYPES:
        elements = np.frombuffer(base64.b64decode(elements["base64"], validate=True), "<f8")
    elif not isinstance(elements, list | np.ndarray):
        raise TypeError("'values' is not a list")
    found = {name: from_r(inner) for name, inner in node.get("attributes", {}).items()}
    common: dict[str, Any] = {
        "classes": _names(found.get("class")) or (),
        "attributes": {name: inner for name, inner in found.items() if name not in _STRUCTURE},
    }
    if kind == "list":
        items = tuple(map(from_r, elements))
        names = _names(found.get("names"), len(items))
        if "dimnames" in found and len(found["dimnames"].items) == 1:  # as by and tapply give
            names = _names(found["dimnames"].items[0], len(items))
        if "data.frame" in common["classes"]:
            rows = _names(found.get("row.names"))
            if rows is not None and found["row.names"].type == "integer":
                rows = RowNumbers(rows)
            return Value("frame", items=items, names=(rows, names), **common)
        return Value("list", items=items, names=(names,), **common)

    array = np.array(elements, dtype=object if kind == "character" else np.float64)
    if isinstance(elements, np.ndarray):
        array[np.isnan(array)] = np.nan  # R's NA is a NaN that would make numpy warn
    if array.ndim != 1:
        raise ValueError("'values' is not a flat list")
    levels = _names(found.get("levels")) if "factor" in common["classes"] else None
    if levels is not None:
        codes = np.nan_to_num(array).astype(np.int64)
        if (codes < 0).any():
            raise ValueError("a factor's code is negative")
        kind, array = "factor", np.array([None, *levels], dtype=object)[codes]
    elif kind != "character" and (times := r_times(array, common["classes"])) is not None:
        kind, array = "character", times
    axes = [found.get("names")]
    if "dim" in found:
        array = array.reshape(found["dim"].array.astype(np.int64), order="F")
        axes = list(found["dimnames"].items) if "dimnames" in found else [None] * array.ndim
    labels = tuple(_names(axis, size) for axis, size in zip(axes, array.shape, strict=True))
    return Value(kind, array, names=labels, levels=levels, **common)


def _names(value: Value | None, count: int | None = None) -> Names:
    if value is None or not value.is_array:
        return None
    labels = value.array.ravel(order="F")  # R lets a matrix serve as names
    if count is not None and len(labels) != count:
        raise ValueError(f"{len(labels)} names for {count} values")
    labels = labels.astype(np.int64) if value.type == "integer" else labels
    return tuple(map(as_text, labels.tolist()))
