"""Sorting and choosing. Positions count from 1."""

from dataclasses import replace
from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import NA, c, joined
from rparity.base.indexing import ALL, at
from rparity.base.shapes import length
from rparity.base.tables import OneWayTable
from rparity.numerics.stream import uniforms
from rparity.numerics.types import Array, Bools, Floats, Ints
from rparity.values.arguments import as_count, match_choice
from rparity.values.columns import as_factor, column_numbers, cycled
from rparity.values.labels import r_matrix, r_names
from rparity.values.vectors import RArray, is_frame, is_list, list_items, read


def order(*keys: Any, na_last: Any = True, decreasing: Any = False) -> Array:
    """Return R's ``order``, which is stable. NA comes last, first or, for ``na_last=NA``, never."""
    signs = cycled(np.where(decreasing, -1, 1), len(keys))
    ranks = [sortable(read(key)) * sign for key, sign in zip(keys, signs, strict=True)]
    if not read(na_last).flat[0]:
        ranks = [part for rank in ranks for part in (~np.isnan(rank), rank)]
    found = np.lexsort(ranks[::-1])
    if read(na_last).missing.any():
        found = found[~np.isnan(np.array(ranks)[:, found]).any(axis=0)]
    return found + 1


def sort(x: Any, decreasing: bool = False, na_last: Any = NA, index_return: bool = False) -> Any:
    """Return R's ``sort``, which drops NA unless `na_last` says where it goes."""
    if x is None:
        return None
    vector = read(x).as_vector()
    kept = order(vector, na_last=na_last, decreasing=decreasing) - 1
    values = x.iloc[kept] if isinstance(x, OneWayTable) else vector.take(kept).write()
    return {"x": values, "ix": np.cumsum(~vector.missing)[kept]} if index_return else values


@singledispatch
def rev(x: Any) -> Any:
    """Return R's ``rev``."""
    return at(x, np.arange(length(x), 0, -1))


def unique(x: Any) -> Any:
    """Return R's ``unique``: the distinct values or rows, in their order of appearance."""
    if x is None:
        return None
    if np.ndim(x) == 2:
        return at(x, ~duplicated(x), ALL, drop=False)
    return replace(read(x).take(np.flatnonzero(~duplicated(x))), names=(None,)).write()


def duplicated(x: Any, *, fromLast: bool = False) -> Array:
    """Return R's ``duplicated`` of values or rows."""
    if np.shape(x)[1:] == (0,):  # without columns, R finds one row in a frame, none in a matrix
        return np.arange(len(x)) >= is_frame(x)
    table = x if is_frame(x) else pd.DataFrame(read(x).keys)
    return (
        table.set_axis(range(table.shape[1]), axis=1)
        .duplicated(keep="last" if fromLast else "first")
        .to_numpy()
    )


def which(x: Any, arr_ind: bool = False) -> Any:
    """Return R's ``which``; with `arr_ind`, the rows and columns of a matrix's cells."""
    mask = read(x)
    if mask.mode != "logical" and mask.data.size:
        raise TypeError("argument to 'which' is not logical")
    if not (arr_ind and mask.is_matrix):
        return _places(mask.as_vector(), np.flatnonzero(mask.flat == 1))
    columns, rows = np.nonzero(mask.data.T == 1)
    labels = mask.names[0] and [mask.names[0][i] for i in rows]
    cells = np.column_stack([rows, columns]) + 1.0
    return RArray("integer", cells, (labels or None, ["row", "col"])).write()


def which_max(x: Any) -> Any:
    """Return R's ``which.max``: the first position of the largest value."""
    return _first_extreme(x, 1)


def which_min(x: Any) -> Any:
    """Return R's ``which.min``."""
    return _first_extreme(x, -1)


def tail(x: Any, n: int = 6) -> Any:
    """Return R's ``tail``."""
    has_rows = not is_list(x) and np.ndim(x) == 2
    size, count = len(x) if has_rows else int(length(x)), as_count(n, "n")
    kept = np.arange(max(size - count, 0) if count >= 0 else -count, size) + 1
    if not has_rows:
        return at(x, kept)
    if not is_frame(x) and read(x).names[0] is None:  # R labels the rows with their old places
        array = read(x)
        x = r_matrix(
            array.plain(),
            [f"[{i + 1},]".rjust(len(f"[{size},]")) for i in range(size)],
            array.names[1],
        )
    return at(x, kept, ALL, drop=False)


def is_na(x: Any) -> Any:
    """Return R's ``is.na``."""
    if is_frame(x):
        return r_matrix(x.isna().to_numpy(copy=True), r_names(x.index), x.columns)
    if is_list(x):
        items, names = list_items(x)
        truths = [not is_list(v) and np.size(v) == 1 and read(v).missing.all() for v in items]
        return RArray("logical", np.array(truths, dtype=np.float64), (names,)).write()
    array = read(x)
    return array.holding("logical", array.missing.astype(np.float64)).write()


def anyNA(x: Any) -> bool:
    """Return R's ``anyNA``."""
    return bool(np.asarray(is_na(x)).any())


def append(x: Any, values: Any, after: int | None = None) -> Any:
    """Return R's ``append``: at the end, or `after` so many elements."""
    if after is None:
        return c(x, values)
    is_before = np.arange(length(x)) < as_count(after, "after", least=0)
    return c(at(x, is_before), values, at(x, ~is_before))


def complete_cases(x: Any) -> Any:
    """Return R's ``complete.cases``."""
    missing = np.asarray(is_na(x), dtype=bool)
    return ~(missing.any(axis=1) if missing.ndim == 2 else missing)


def ifelse(test: Any, yes: Any, no: Any) -> Any:
    """Return R's ``ifelse``."""
    condition = read(test).as_mode("logical")
    truths = condition.flat
    places = [np.flatnonzero(truths == wanted) for wanted in (1, 0)]
    branches = [
        RArray(
            "integer" if branch.mode == "factor" else branch.mode,
            branch.take(at_ % max(branch.data.size, 1)).data,
        )
        for branch, at_ in zip(map(read, (yes, no)), places, strict=True)
        if len(at_)
    ]
    chosen = joined(branches or [read(None)])
    values = np.full(len(truths), chosen.na, dtype=chosen.data.dtype)
    values[np.concatenate(places)] = chosen.data
    return condition.holding(chosen.mode, values).write()


def sortable(array: RArray) -> Floats:
    if array.mode == "character":
        return column_numbers(pd.Series(as_factor(array.flat)))
    return array.flat


def _places(vector: RArray, positions: Array) -> Any:
    numbers = RArray("integer", np.arange(1.0, vector.data.size + 1), vector.names)
    return numbers.take(positions).write()


def _first_extreme(x: Any, sign: int) -> Any:
    vector = read(x).as_vector()
    vector = vector if vector.data.size else replace(vector, names=(None,))
    known = np.flatnonzero(~vector.missing)
    found = _places(
        vector, known[[np.argmax(sign * vector.numbers()[known])]] if known.size else known
    )
    return found[0] if isinstance(found, np.ndarray) and found.size else found


def max_col(m: Any, ties_method: str = "random") -> Any:
    """Return R's ``max.col``: the column of each row's largest value."""
    values = read(m).numbers()
    method = match_choice(ties_method, ("random", "first", "last"), "ties_method")
    if method == "random":
        found = largest_columns(values) + 1
    elif method == "last":
        found = values.shape[1] - values[:, ::-1].argmax(axis=1)
    else:
        found = values.argmax(axis=1) + 1
    return RArray("integer", np.where(np.isnan(values).any(axis=1), np.nan, found)).write()


def largest_columns(values: Floats) -> Ints:
    """Return each row's largest column, from 0, with near ties drawn by lot. NA gives -1."""
    columns = values.T
    slack = 1e-5 * np.where(np.isfinite(columns), np.abs(columns), 0.0).max(axis=0, initial=0.0)
    is_known = ~np.isnan(columns).any(axis=0)
    leads, ties = np.ones(columns.shape, bool), np.zeros(columns.shape, bool)
    best = columns[0]
    for j in range(1, len(columns)):
        leads[j] = columns[j] > best + slack
        ties[j] = ~leads[j] & (columns[j] >= best - slack) & is_known
        best = np.where(leads[j], columns[j], best)
    return np.where(is_known, winners_by_lot(leads, ties), -1)


def winners_by_lot(leads: Bools, ties: Bools) -> Ints:
    """Pick one of k candidates in each of n contests, or -1. Both arguments are (k, n).

    A candidate that leads all earlier ones takes the place. The m-th that only ties with the best
    so far takes it with a chance of 1 in m. The lots are drawn one contest after another.
    """
    lots = np.ones(ties.shape)
    lots.T[ties.T] = uniforms(int(ties.sum()))
    winners, tied = np.full(leads.shape[1], -1), np.ones(leads.shape[1])
    for j in range(len(leads)):
        tied = np.where(leads[j], 1, tied + ties[j])
        winners[leads[j] | (ties[j] & (tied * lots[j] < 1))] = j
    return winners
