"""``for``, and calling a function on each element or each group."""

from collections.abc import Callable
from functools import reduce
from itertools import accumulate as running
from typing import Any

import numpy as np

from rparity.base.binding import as_data_frame, cbind, data_frame, rbind
from rparity.base.combining import NA, as_factor, c, factor, joined, levels, named, seq_along
from rparity.base.indexing import ALL, at, put
from rparity.base.reducers import mean
from rparity.base.shapes import length, setNames
from rparity.base.text import paste
from rparity.values.columns import cycled
from rparity.values.layout import WIDTH
from rparity.values.list_matrix import ListMatrix
from rparity.values.printing import format_r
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


def sapply(
    X: Any,
    FUN: Callable[..., Any],
    *args: Any,
    simplify: bool = True,
    USE_NAMES: bool = True,
    **options: Any,
) -> Any:
    """Return R's ``sapply``: a vector of single results, or a matrix with one column for each."""
    items, names = list_items(X)
    names = _names_for_results(X) if USE_NAMES else names
    results = [FUN(element, *args, **options) for element in items]
    if not simplify:
        return make_list(results, names)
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
        cells = [cell for result in results for cell in list_items(result)[0]]
        return ListMatrix(cells, (sizes.pop(), len(results)), (list_items(results[0])[1], names))
    return make_list(results, names)


def mapped(X: Any, FUN: Callable[..., Any]) -> Any:
    """Return one value for each element, with the names of `X` alone, as ``map_dbl`` does."""
    items, names = list_items(X)
    return setNames(read(c(*map(FUN, items))).plain(), names)


def vapply(X: Any, FUN: Callable[..., Any], FUN_VALUE: Any, *args: Any, **options: Any) -> Any:
    """Return R's ``vapply``: `sapply`, where each result must be as long as `FUN_VALUE`."""
    found = sapply(X, FUN, *args, **options)
    if is_list(found) or length(found) != length(X) * length(FUN_VALUE):
        raise ValueError(f"values must be length {length(FUN_VALUE)}")
    return found


def mapply(
    FUN: Callable[..., Any],
    *values: Any,
    MoreArgs: Any = None,
    SIMPLIFY: bool = True,
    USE_NAMES: bool = True,
    **keywords: Any,
) -> Any:
    """Return R's ``mapply``: call a function on the first of each vector, then the second."""
    lists = [list_items(value)[0] for value in (*values, *keywords.values())]

    def called(place: int) -> Any:
        given = [items[place % len(items)] for items in lists]
        by_name = dict(zip(keywords, given[len(values) :], strict=True))
        return FUN(*given[: len(values)], **by_name, **(MoreArgs or {}))

    first = (*values, *keywords.values())[0]
    names = _names_for_results(first) if USE_NAMES else None
    places = make_list(
        range(max(map(len, lists))), names if names and len(names) == max(map(len, lists)) else None
    )
    return (sapply if SIMPLIFY else lapply)(places, called)


def Reduce(f: Callable[..., Any], x: Any, init: Any = None, *, accumulate: bool = False) -> Any:
    """Return R's ``Reduce``."""
    items = [*([] if init is None else [init]), *list_items(x)[0]]
    if not accumulate:
        return reduce(f, items)
    steps = list(running(items, f))
    return c(*steps) if all(length(step) == 1 for step in steps) else make_list(steps, None)


def _names_for_results(x: Any) -> Names:
    items, names = list_items(x)
    is_text = not (is_list(x) or is_frame(x)) and read(x).mode == "character"
    return list(items) if names is None and is_text else names


def split(x: Any, f: Any, drop: bool = False) -> Any:
    """Return R's ``split``: a vector's values, or a frame's rows, for each level of `f`.

    >>> split([5, 6, 7], ["b", "a", "b"])
    {'a': array([6]), 'b': array([5, 7])}
    """
    groups = read(factor(f) if drop else as_factor(f))
    codes = cycled(groups.data, len(x) if is_frame(x) else read(x).data.size)
    rest = (ALL,) if is_frame(x) else ()
    return {
        level: at(x, codes == code, *rest, drop=False)
        for code, level in enumerate(levels(groups), start=1)
    }


def tapply(X: Any, INDEX: Any, FUN: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Return R's ``tapply`` for one grouping vector, or a list of two. An empty group gives NA."""
    if is_list(INDEX) or is_frame(INDEX):
        first, *others = map(as_factor, list_items(INDEX)[0])
        if len(others) > 1:
            raise TypeError("tapply takes at most two grouping vectors")
        if not others:
            return tapply(X, first, FUN, *args, **options)
        parts = split(seq_along(X), others[0])
        return sapply(
            parts, lambda rows: tapply(at(X, rows), at(first, rows), FUN, *args, **options)
        )
    results: dict[str, Any] = {
        level: FUN(group, *args, **options) if len(group) else None
        for level, group in split(X, INDEX).items()
    }
    if any(is_list(result) or np.size(result) != 1 for result in results.values()):
        return results
    return setNames(c(*(NA if v is None else v for v in results.values())), [*results])


class ByGroup(dict[str, Any]):
    """The result of ``by``: a value for each group, which prints as in R."""

    r_class = ("by",)
    title = "INDICES"

    def format(self, digits: int = 7) -> str:
        parts = (f"{self.title}: {level}\n{format_r(v, digits)}" for level, v in self.items())
        return f"\n{'-' * (WIDTH * 3 // 4)} \n".join(parts)


def by(
    data: Any,
    INDICES: Any,
    FUN: Callable[..., Any],
    *args: Any,
    title: str = "INDICES",
    **options: Any,
) -> ByGroup:
    """Return R's ``by`` for one grouping vector. `title` is R's text of that argument."""
    frame = as_data_frame(data) if np.ndim(data) == 2 else data
    made = ByGroup(lapply(split(frame, INDICES), FUN, *args, **options))
    made.title = title
    return made


def ave(x: Any, *groups: Any, FUN: Callable[..., Any] = mean) -> Any:
    """Return R's ``ave``: each value replaced by its group's summary."""
    keys = paste(*groups, sep="\r") if groups else np.zeros(length(x))
    for places in split(np.arange(1, length(x) + 1), keys).values():
        x = put(x, places, value=FUN(at(x, places)))
    return x


def do_call(what: Callable[..., Any], args: Any) -> Any:
    """Return R's ``do.call``: call a function with a list's elements as its arguments."""
    items, names = list_items(args)
    given = list(zip(names or [""] * len(items), items, strict=True))
    if what in (c, cbind, rbind, data_frame):  # the names become names in the result
        return what(*(named(name, value) for name, value in given))
    keywords = {name.replace(".", "_"): value for name, value in given if name}
    return what(*(value for name, value in given if not name), **keywords)
