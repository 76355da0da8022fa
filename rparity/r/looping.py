"""``for``, ``lapply`` and ``sapply``."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rparity.r.arrays import RArray, is_frame, is_list, list_items, make_list, read
from rparity.r.building import c, joined, named
from rparity.r.shapes import setNames


def each(x: Any) -> list[Any]:
    """Return what R's ``for`` goes through: a frame's columns, and a matrix's cells by column."""
    if not (is_list(x) or is_frame(x)) and read(x).mode == "factor":
        x = read(x).as_mode("character")
    return list_items(x)[0]


def lapply(X: Any, FUN: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Return R's ``lapply``."""
    items, names = list_items(X)
    return make_list([FUN(element, *args, **options) for element in items], names)


def sapply(X: Any, FUN: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Return R's ``sapply``: a vector of single results, or a matrix with one column for each."""
    items, names = list_items(X)
    if names is None and not (is_list(X) or is_frame(X)) and read(X).mode == "character":
        names = list(items)
    results = [FUN(element, *args, **options) for element in items]
    if any(result is None or is_list(result) or is_frame(result) for result in results):
        return make_list(results, names)
    arrays = [read(result).as_vector() for result in results]
    sizes = {array.data.size for array in arrays}
    if sizes == {1}:
        vector = c(*map(named, names or [""] * len(results), results))
        return setNames(vector, names) if names and read(vector).names[0] is None else vector
    if len(sizes) != 1 or sizes == {0}:
        return make_list(results, names)
    whole = joined(arrays)
    whole = whole.as_mode("character") if whole.mode == "factor" else whole
    data = np.reshape(whole.data, (-1, len(arrays)), order="F")
    return RArray(whole.mode, data, (arrays[0].names[0], names)).write()
