"""``for``, and calling a function on each element or each group."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rparity.base.combining import NA, as_factor, c, joined, levels, named
from rparity.base.indexing import ALL, at
from rparity.base.shapes import length, setNames
from rparity.values.vectors import Names, RArray, is_frame, is_list, list_items, make_list, read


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
        return _simplified_lists(results, names)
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


def _simplified_lists(results: list[Any], names: Names) -> Any:
    sizes = {int(length(result)) for result in results}
    if sizes == {1}:
        return c(*map(named, names or [""] * len(results), results))
    if len(sizes) == 1 and sizes != {0}:
        raise TypeError("R's sapply makes a matrix of lists here, which Python lacks: use lapply")
    return make_list(results, names)


def split(x: Any, f: Any) -> Any:
    """Return R's ``split``: a vector's values, or a frame's rows, for each level of `f`.

    >>> split([5, 6, 7], ["b", "a", "b"])
    {'a': array([6]), 'b': array([5, 7])}
    """
    groups = read(as_factor(f))
    codes = np.resize(groups.data, len(x) if is_frame(x) else read(x).data.size)
    rest = (ALL,) if is_frame(x) else ()
    return {
        level: at(x, codes == code, *rest, drop=False)
        for code, level in enumerate(levels(groups), start=1)
    }


def tapply(X: Any, INDEX: Any, FUN: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Return R's ``tapply`` for one grouping vector. An empty group gives NA."""
    results: dict[str, Any] = {
        level: FUN(group, *args, **options) if len(group) else None
        for level, group in split(X, INDEX).items()
    }
    if any(is_list(result) or np.size(result) != 1 for result in results.values()):
        return results
    return setNames(c(*(NA if v is None else v for v in results.values())), [*results])


def do_call(what: Callable[..., Any], args: Any) -> Any:
    """Return R's ``do.call``: call a function with a list's elements as its arguments."""
    items, names = list_items(args)
    return what(**dict(zip(names, items, strict=True))) if names else what(*items)
