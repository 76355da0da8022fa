"""``identical`` and ``all.equal``."""

import math
from typing import Any

import numpy as np

from rparity.base.classes import attributes, class_
from rparity.base.indexing import Branching
from rparity.values.columns import NUMERIC_KINDS
from rparity.values.numbers import format_number
from rparity.values.protocols import follows
from rparity.values.vectors import is_frame, is_list, list_items, read, text_vector

_TOLERANCE = math.sqrt(np.finfo(np.float64).eps)


def identical(x: Any, y: Any) -> bool:
    """Return R's ``identical``: the same type, values and attributes.

    >>> identical([1.0, 2.0], [1.0, 2.0]), identical([1.0, 2.0], [1, 2])
    (True, False)
    """
    if x is None or y is None or callable(x):
        return x is y
    if class_(x).tolist() != class_(y).tolist():
        return False
    if follows(x, Branching):
        is_alike = len(x) == len(y) and all(map(identical, x, y))
    elif _has_items(x):
        (items, names), (others, other_names) = list_items(x), list_items(y)
        is_alike = names == other_names and len(items) == len(others)
        is_alike = is_alike and all(map(identical, items, others))
    else:
        a, b = read(x), read(y)
        is_alike = (a.mode, a.names, a.data.shape) == (b.mode, b.names, b.data.shape)
        is_alike = is_alike and bool(((a.data == b.data) | (a.missing & b.missing)).all())
    mine, theirs = _extras(x), _extras(y)
    return (
        is_alike
        and mine.keys() == theirs.keys()
        and all(identical(mine[k], theirs[k]) for k in mine)
    )


def all_equal(
    target: Any,
    current: Any,
    tolerance: float = _TOLERANCE,
    *,
    check_attributes: bool = True,
    check_names: bool = True,
) -> Any:
    """Return R's ``all.equal``: True, or the differences in words.

    Numbers are reported in R's words. Other differences are named more briefly than R does.

    >>> all_equal(1.0, 1.1).tolist()
    ['Mean relative difference: 0.1']
    """
    found = _differences(target, current, tolerance, check_attributes, check_names)
    return text_vector(found) if found else True


def isTRUE(x: Any) -> bool:
    """Return R's ``isTRUE``."""
    return not _has_items(x) and read(x).mode == "logical" and read(x).flat.tolist() == [1]


def _differences(
    x: Any, y: Any, tolerance: float, attributes_too: bool, names_too: bool
) -> list[str]:
    if x is None or y is None or callable(x):
        return [] if x is y else ["target and current differ in kind"]
    if _has_items(x) != _has_items(y):
        return ["Modes differ"]
    found = []
    if attributes_too:
        mine, theirs = _extras(x), _extras(y)
        if _differences(list(map(str, mine)), list(map(str, theirs)), 0, False, False) or any(
            _differences(mine[name], theirs[name], tolerance, False, False) for name in mine
        ):
            found.append("Attributes differ")
    if _has_items(x):
        (items, names), (others, other_names) = list_items(x), list_items(y)
        if len(items) != len(others):
            return [*found, f"Lengths ({len(items)}, {len(others)}) differ"]
        found += ["Names differ"] if attributes_too and names_too and names != other_names else []
        labels = [f"“{name}”" for name in names] if names else range(1, len(items) + 1)
        for label, item, other in zip(labels, items, others, strict=True):
            inner = _differences(item, other, tolerance, attributes_too, names_too)
            found += [f"Component {label}: {text}" for text in inner]
        return found
    a, b = read(x), read(y)
    if attributes_too and (names_too or a.is_matrix) and a.names != b.names:
        found.append("Attributes differ" if a.is_matrix or b.is_matrix else "Names differ")
    if a.data.size != b.data.size:
        return [*found, f"Numeric: lengths ({a.data.size}, {b.data.size}) differ"]
    if {a.mode, b.mode} <= set(NUMERIC_KINDS) - {"logical"}:
        return found + _numeric_difference(a.flat, b.flat, tolerance)
    count = int((a.as_mode("character").flat != b.as_mode("character").flat).sum())
    noun = "element" if a.mode == "logical" else "string"
    return found + ([f"{count} {noun} mismatch{'es' if count > 1 else ''}"] if count else [])


def _numeric_difference(a: Any, b: Any, tolerance: float) -> list[str]:
    if (np.isnan(a) != np.isnan(b)).any():
        return [
            f"'is.NA' value mismatch: {np.isnan(b).sum()} in current {np.isnan(a).sum()} in target"
        ]
    unequal = (a != b) & ~np.isnan(a)
    if not unequal.any():
        return []
    gap, size = np.abs(a[unequal] - b[unequal]).mean(), np.abs(a[unequal]).mean()
    is_relative = np.isfinite(size) and size > tolerance
    gap = gap / size if is_relative else gap
    kind = "relative" if is_relative else "absolute"
    return [] if gap <= tolerance else [f"Mean {kind} difference: {format_number(gap)}"]


def _has_items(x: Any) -> bool:
    return is_list(x) or is_frame(x)


def _extras(x: Any) -> dict[str, Any]:
    found = attributes(x) or {}
    return {name: found[name] for name in sorted(found) if name not in ("names", "dim", "dimnames")}
