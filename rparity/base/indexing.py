"""R's ``[``, ``[[`` and ``$``, and assignment to them, which always makes a copy."""

import copy
import functools
import itertools
from dataclasses import replace
from typing import Any, Final, Protocol, runtime_checkable

import numpy as np
import pandas as pd

from rparity.numerics.types import Ints
from rparity.values.arguments import partial_match
from rparity.values.columns import cycled
from rparity.values.conditions import warn
from rparity.values.labels import is_automatic, is_r_matrix, r_labels, r_names
from rparity.values.list_matrix import ListMatrix
from rparity.values.names import make_unique
from rparity.values.protocols import ClassedMatrix, CountTable, follows, is_ggplot
from rparity.values.result import Result
from rparity.values.vectors import (
    NUMBER_TYPES,
    Names,
    RArray,
    column_of,
    common_mode,
    is_frame,
    is_list,
    list_items,
    make_frame,
    make_list,
    read,
    with_fixed_row_numbers,
)

ALL: Final = slice(None)  # an index left empty, as in x[, 1]
_NA = -1


def at(x: Any, *index: Any, drop: bool = True) -> Any:
    """Return R's ``x[index]``: from 1, dropping negative positions, by name, or by mask.

    >>> at([10, 20, 30], -1).tolist()
    [20, 30]
    """
    if drop and (number := _number_at(x, index)) is not None:
        return number
    if len(index) == 2 and isinstance(x, ListMatrix):
        return _list_matrix_at(x, *index, drop)
    if follows(x, CountTable) and (part := _table_at(x, index, drop)) is not None:
        return part
    if len(index) > 2:
        return _array_at(x, index, drop)
    if len(index) == 2:
        return _frame_at(x, *index, drop) if is_frame(x) else _matrix_at(read(x), *index, drop)
    (chosen,) = index or (ALL,)
    if x is None or chosen is ALL:
        return read(x).write() if follows(x, ClassedMatrix) else x
    if is_frame(x) and np.ndim(chosen) < 2:
        return _frame_at(x, ALL, chosen, drop=False)
    if is_list(x):
        items, names = list_items(x)
        positions = _inside(chosen, len(items), names)
        return make_list([items[i] for i in positions], names and [names[i] for i in positions])
    array = read(x)
    taken = array.take(_cells(array, chosen))
    return replace(taken, source=chosen if np.isscalar(chosen) else None).write()


def put(x: Any, *index: Any, value: Any) -> Any:
    """Return a copy of `x` after R's ``x[index] <- value``, grown or converted if need be."""
    if type(value) in NUMBER_TYPES and (changed := _number_put(x, index, value)) is not None:
        return changed
    if len(index) > 2:
        return _array_put(x, index, value)
    if is_frame(x):
        return _frame_put(x, index, value)
    if len(index) == 2 and isinstance(x, ListMatrix):
        places = at(RArray("integer", x.places() + 1.0, x.names), *index)
        return ListMatrix(_list_put(x, np.ravel(places, "F"), value), x.shape, x.names)
    if is_list(x):
        (chosen,) = index
        return _list_put(x, chosen, value)
    array, new = read(x), read(value)
    if len(index) == 2:
        rows, columns = _both(array, *index)
        cells = (rows[:, None] + len(array.data) * columns).ravel("F")
    else:
        (chosen,) = index or (ALL,)
        array = _grown(array, chosen)
        cells = _cells(array, chosen)
    changed = _stored(array, cells, new)
    if follows(x, ClassedMatrix) and changed.mode == "double":
        return x.with_cells(changed.data)
    return replace(changed, source=None if np.isscalar(x) else x).write()


@runtime_checkable
class Branching(Protocol):
    """A dendrogram, whose elements are its branches."""

    def branch(self, side: int) -> Any: ...


def item(x: Any, key: Any, exact: bool = True) -> Any:
    """Return R's ``x[[key]]``; or ``x$key``, which takes a unique prefix, unless `exact`."""
    if x is None:
        return None
    if follows(x, Branching):
        return functools.reduce(lambda node, side: node.branch(int(side)), np.ravel(key), x)
    if is_frame(x) and isinstance(key, str) and key in x.columns:
        return column_of(x, list(x.columns).index(key))
    if np.ndim(key) == 1 and len(key) == 1 and read(key).mode == "character":
        key = read(key).data[0]
    items, names = list_items(x)
    if not isinstance(key, str):
        (position,) = _inside(key, len(items), names)
        return items[position]
    name = key if exact else partial_match(key, names or ())
    if names and name in names:
        return items[names.index(name)]
    if is_list(x) or is_frame(x):
        return None
    raise ValueError(f"subscript out of bounds: there is no element named {key!r}")


def dollar(x: Any, name: str) -> Any:
    """Return R's ``x$name``."""
    if is_ggplot(x) and name == "data":
        return x.data
    if not (x is None or is_list(x) or is_frame(x)):
        raise TypeError("$ operator is invalid for atomic vectors")
    return item(x, name, exact=False)


def put_item(x: Any, key: Any, value: Any) -> Any:
    """Return a copy of `x` after R's ``x[[key]] <- value``."""
    if is_frame(x):
        return _frame_put(x, (key,), value)
    if isinstance(x, Result) and isinstance(key, str):
        changed = copy.copy(x)
        changed[key] = value
        return changed
    if not (x is None or is_list(x)):
        return put(x, key, value=value)
    items, names = list_items(x) if x is not None else ([], None)
    if isinstance(key, str):
        names = names or [""] * len(items)
        names += [] if key in names else [key]
    (position,) = _positions(key, len(items), names)
    items += [None] * (position + 1 - len(items))
    names = names and names + [""] * (len(items) - len(names))
    items[position] = value
    if value is None:
        del items[position], (names or [""] * (position + 1))[position]
    return make_list(items, names)


def put_dollar(x: Any, name: str, value: Any) -> Any:
    """Return a copy of `x` after R's ``x$name <- value``, which leaves repeated names alone."""
    changed = put_item(x, name, value)
    if is_frame(x) and changed.shape[1] > x.shape[1] and x.columns.has_duplicates:
        changed.columns = [*x.columns, name]
    return changed


def _positions(index: Any, size: int, names: Names) -> Ints:
    """Return 0-based positions, which may lie past the end; `_NA` for NA or an unknown name."""
    if index is ALL:
        return np.arange(size)
    chosen = read(index)
    values = chosen.flat
    if chosen.mode == "character":
        first = {name: i for i, name in reversed(list(enumerate(names or ()))) if name}
        return np.array([first.get(name, _NA) for name in values], dtype=np.int64)
    if chosen.mode == "logical" or (isinstance(index, float) and index != index):
        mask = cycled(values, max(size, len(values)) if len(values) else 0)
        kept = np.flatnonzero(mask != 0)
        return np.where(np.isnan(mask[kept]), _NA, kept)
    values = np.trunc(np.where(np.isinf(values), np.nan, values))
    if (values < 0).any():
        if not (values <= 0).all():
            raise ValueError("can't mix positive and negative subscripts")
        return np.flatnonzero(~np.isin(np.arange(1, size + 1), -values))
    return np.nan_to_num(np.minimum(values[values != 0], 2**53)).astype(np.int64) - 1


def _inside(index: Any, size: int, names: Names, error: str = "subscript out of bounds") -> Ints:
    positions = _positions(index, size, names)
    if ((positions < 0) | (positions >= size)).any():
        raise ValueError(error)
    return positions


def _both(matrix: RArray, rows: Any, columns: Any) -> tuple[Ints, Ints]:
    if not matrix.is_matrix:
        raise ValueError("incorrect number of dimensions")
    n, p = matrix.data.shape
    return _inside(rows, n, matrix.names[0]), _inside(columns, p, matrix.names[1])


def _cells(array: RArray, index: Any) -> Ints:
    """Return the places, counted down the columns, that a single index picks."""
    if array.is_matrix and np.ndim(index) == 2 and np.shape(index)[1] == 2:
        pairs = read(index)
        if pairs.mode != "logical":  # each row names one cell
            rows, columns = _both(array, *pairs.data.T)
            return rows + len(array.data) * columns
    return _positions(index, array.data.size, None if array.is_matrix else array.names[0])


def _matrix_at(matrix: RArray, rows: Any, columns: Any, drop: bool) -> Any:
    picked = _both(matrix, rows, columns)
    data = matrix.data[np.ix_(*picked)]
    names = [
        labels and ([labels[i] for i in positions] or None)
        for labels, positions in zip(matrix.names, picked, strict=True)
    ]
    if not drop or 1 not in data.shape:
        return RArray(matrix.mode, data, tuple(names)).write()
    if data.size == 1:
        only = None if all(names) else names[0] or names[1]
        return RArray(matrix.mode, data.ravel(), (only,), source=0).write()
    return RArray(matrix.mode, data.ravel(), (names[data.shape[0] == 1],)).write()


def _table_at(counts: Any, index: tuple[Any, ...], drop: bool) -> Any:
    """Return the part of a table that is still a table, or else None."""
    if len(index) != counts.ndim:
        return None
    sides = list(zip(index, counts.shape, read(counts).names, strict=True))
    picked = [_positions(*side) for side in sides]
    for positions, size in zip(picked, counts.shape, strict=True):
        if (drop and len(positions) < 2) or ((positions < 0) | (positions >= size)).any():
            return None
    return counts.iloc[tuple(picked)]


def _frame_at(frame: pd.DataFrame, rows: Any, columns: Any, drop: bool) -> Any:
    n, p = frame.shape
    names = r_names(frame.columns) or []
    if drop and rows is not ALL and np.isscalar(columns):
        found = _positions(columns, p, names)
        if len(found) == 1 and not 0 <= found[0] < p:
            return None  # R refuses an undefined column only when it takes all the rows
    kept = _inside(columns, p, names, "undefined columns selected")
    if rows is ALL:
        if drop and len(kept) == 1:
            return column_of(frame, kept[0])
        return frame.iloc[:, kept].set_axis(make_unique([names[j] for j in kept]), axis=1)
    by_name = read(rows).mode == "character"
    own = r_labels(frame.index, n) if by_name else None
    if own is not None:
        rows = [partial_match(name, own) or name for name in read(rows).flat]
        rows = rows[0] if len(rows) == 1 else rows
    positions = _positions(rows, n, own)
    if drop and len(kept) == 1:
        taken = read(column_of(frame, kept[0])).take(positions)
        return replace(taken, source=rows if np.isscalar(rows) else None).write()
    if columns is not ALL:  # repeated names stay only where no column is chosen
        names = make_unique([names[j] for j in kept])
    inside = (positions >= 0) & (positions < n)
    if inside.all() and len(set(positions.tolist())) == len(positions):
        return with_fixed_row_numbers(frame).iloc[positions, kept].set_axis(names, axis=1)
    own = r_labels(frame.index, n)
    labels = make_unique([own[i] if 0 <= i < n else "NA" for i in positions])
    return make_frame([read(column_of(frame, j)).take(positions) for j in kept], names, labels)


def _grown(array: RArray, index: Any) -> RArray:
    """Add the places, holding NA, that an assignment to new positions or names needs."""
    size, names = array.data.size, array.names[0]
    if array.is_matrix or index is ALL:
        return array
    if read(index).mode == "character":
        added = [name for name in dict.fromkeys(read(index).flat) if name not in (names or ())]
        names = (names or [""] * size) + added
    else:
        end = max(size, _positions(index, size, None).max(initial=-1) + 1)
        added = [""] * (max(end, read(index).data.size * (read(index).mode == "logical")) - size)
        names = None if names is None else names + added
    return replace(array.take(np.arange(size + len(added))), names=(names,))


def _stored(array: RArray, cells: Ints, new: RArray) -> RArray:
    if (cells == _NA).any() and new.data.size > 1:
        raise ValueError("NAs are not allowed in subscripted assignments")
    if cells.size and not new.data.size:
        raise ValueError("replacement has length zero")
    if cells.size and cells.size % new.data.size:
        warn("number of items to replace is not a multiple of replacement length")
    if array.levels is not None:
        levels = r_names(pd.Index(array.levels.categories, dtype=object)) or []
        texts = new.as_mode("character").flat
        values = np.array([levels.index(t) + 1 if t in levels else np.nan for t in texts])
        if np.isnan(values).sum() > new.missing.sum():
            warn("invalid factor level, NA generated")
    else:
        mode = common_mode([array, new])
        array, values = (
            array.as_mode(mode),
            replace(new, mode=common_mode([new]), levels=None).as_mode(mode).flat,
        )
    flat = array.flat.copy()
    known = cells[cells != _NA]
    flat[known] = cycled(values, len(known))
    return replace(array, data=flat.reshape(array.data.shape, order="F"))


def _list_put(x: Any, index: Any, value: Any) -> Any:
    items, names = list_items(x)
    by_name = index is not ALL and read(index).mode == "character"
    keys = read(index).flat if by_name else _positions(index, len(items), names) + 1
    if value is None:
        kept = np.setdiff1d(range(len(items)), _positions(index, len(items), names))
        return at(x, kept + 1)
    for key, element in zip(keys, itertools.cycle(list_items(value)[0])):
        x = put_item(x, key, element)
    return x


def _frame_put(frame: pd.DataFrame, index: tuple[Any, ...], value: Any) -> pd.DataFrame:
    if len(index) == 1 and np.ndim(index[0]) == 2:
        return _put_in_cells(frame, read(index[0]), value)
    rows, chosen = index if len(index) == 2 else (ALL, *index)
    frame = _lengthened(frame, rows)
    n = len(frame)
    columns, names, targets = _widened(frame, chosen, value)
    if value is None or (is_list(value) and all(item is None for item in list_items(value)[0])):
        kept = np.setdiff1d(range(len(names)), targets)
        return make_frame([columns[j] for j in kept], [names[j] for j in kept], frame.index)
    if rows is ALL and len(index) == 2 and not (is_list(value) or np.size(value)):
        value = read(value).take(np.array([_NA]))
    places = _inside(rows, n, r_labels(frame.index, n), "missing values are not allowed as rows")
    for j, part in zip(targets, _by_column(value, len(places), len(targets)), strict=True):
        if rows is not ALL and part.mode == "factor":
            part = part.as_mode("character") if read(columns[j]).mode == "factor" else part
        columns[j] = part if rows is ALL else _stored(read(columns[j]), places, part)
    return make_frame(columns, names, frame.index)


def _put_in_cells(frame: pd.DataFrame, mask: RArray, value: Any) -> pd.DataFrame:
    """Assign through a mask of cells, as in ``x[is.na(x)] <- 0``, or a matrix of positions."""
    if mask.mode == "logical" and mask.data.shape == frame.shape:
        cells = np.flatnonzero(mask.flat == 1)
    elif mask.mode != "logical" and mask.data.shape[1] == 2:
        cells = _cells(RArray("logical", np.zeros(frame.shape), (None, None)), mask.data)
    else:
        raise ValueError("unsupported matrix index in replacement")
    new = read(value)
    if cells.size and (not new.data.size or cells.size % new.data.size):
        raise ValueError("'value' is the wrong length")
    columns, names = list_items(frame)
    targets, rows = np.divmod(cells, len(frame))
    for j in np.unique(targets):
        mine = np.flatnonzero(targets == j)
        columns[j] = _stored(read(columns[j]), rows[mine], new.take(mine % new.data.size))
    return make_frame(columns, names or [], frame.index)


def _lengthened(frame: pd.DataFrame, rows: Any) -> pd.DataFrame:
    """Add the rows, holding NA, that an assignment to new positions or names needs."""
    n = len(frame)
    numbers = RArray("integer", np.zeros(n), (r_labels(frame.index, n),))
    (labels,) = _grown(numbers, rows).names
    if not labels or len(labels) == n:
        return frame
    columns, names = list_items(frame)
    added = [label or str(i) for i, label in enumerate(labels[n:], start=n + 1)]
    index = make_unique(labels[:n] + added)
    longer = [read(column).take(np.arange(len(index))) for column in columns]
    return make_frame(longer, names or [], index)


def _widened(frame: pd.DataFrame, chosen: Any, value: Any) -> tuple[list[Any], list[str], Ints]:
    """Return the columns and their names, new ones included, and the positions of the chosen."""
    columns, own = list_items(frame)
    names = own or []
    if chosen is not ALL and read(chosen).mode == "character":
        names += [name for name in dict.fromkeys(read(chosen).flat) if name not in names]
    targets = _positions(chosen, len(names), names)
    offered = list_items(value)[1] if is_list(value) or is_frame(value) else None
    given = dict(zip(targets.tolist(), itertools.cycle(offered or [""])))
    names += [given.get(j) or f"V{j + 1}" for j in range(len(names), targets.max(initial=-1) + 1)]
    names = make_unique(names) if len(names) > len(columns) else names
    columns += [RArray("logical", np.full(len(frame), np.nan))] * (len(names) - len(columns))
    return columns, names, targets


def _by_column(value: Any, n: int, p: int) -> list[RArray]:
    """Cut a replacement into `p` columns of `n` values."""
    if is_frame(value) or is_list(value):
        parts = list_items(value)[0]
        return [_by_column(parts[j % len(parts)], n, 1)[0] for j in range(p)]
    new = read(value)
    if n * p and (not new.data.size or n * p % new.data.size):
        raise ValueError(f"replacement has {new.data.size} items, need {n * p}")
    places = np.arange(n * p).reshape(p, n) % max(new.data.size, 1)
    return [new.take(column) for column in places]


def _one_place(x: Any, index: tuple[Any, ...]) -> tuple[int, ...] | None:
    """Return the place, from 0, that a loop names in an array or a DataFrame, or else None."""
    if type(x) not in (np.ndarray, pd.DataFrame) or len(index) != x.ndim:
        return None
    if isinstance(x, pd.DataFrame) and isinstance(index[1], str):
        names = x.columns.tolist()
        index = index[0], names.index(index[1]) + 1 if index[1] in names else 0
    for i, extent in zip(index, x.shape, strict=True):
        if type(i) not in NUMBER_TYPES or not 1 <= i <= extent:
            return None
    return tuple(int(i) - 1 for i in index)


def _number_at(x: Any, index: tuple[Any, ...]) -> Any:
    """Return one number quickly, or else None."""
    if (place := _one_place(x, index)) is None:
        return None
    if isinstance(x, np.ndarray):
        cell = x[place]
    else:  # the cell of a matrix that has names on one side alone keeps its name
        is_named = is_automatic(x.index) != is_automatic(x.columns) and is_r_matrix(x)
        cell = None if is_named else x.iat[place]
    return cell if type(cell) in (np.float64, np.int64) else None


def _number_put(x: Any, index: tuple[Any, ...], value: Any) -> Any:
    """Return a copy with one number changed quickly, or else None."""
    place = _one_place(x, index)
    if place is None or type(_number_at(x, index)) not in (np.float64, type(value)):
        return None
    changed = x.copy() if isinstance(x, pd.DataFrame) else x.copy("K")
    (changed.iat if isinstance(x, pd.DataFrame) else changed)[place] = value
    return changed


def _list_matrix_at(x: ListMatrix, rows: Any, columns: Any, drop: bool) -> Any:
    picked = read(_matrix_at(RArray("integer", x.places() * 1.0, x.names), rows, columns, drop))
    cells = [x[int(place)] for place in picked.flat]
    if picked.is_matrix:
        return ListMatrix(cells, picked.data.shape, picked.names)
    return make_list(cells, picked.names[0])


def _array_block(x: Any, index: tuple[Any, ...]) -> tuple[Ints, ...]:
    """Return numpy's index for a block of an array that has three dimensions or more."""
    if not isinstance(x, np.ndarray) or x.ndim != len(index):
        raise ValueError("incorrect number of dimensions")
    return np.ix_(*(_inside(i, extent, None) for i, extent in zip(index, x.shape, strict=True)))


def _array_at(x: Any, index: tuple[Any, ...], drop: bool) -> Any:
    block = x[_array_block(x, index)]
    return block.squeeze()[()] if drop else block


def _array_put(x: Any, index: tuple[Any, ...], value: Any) -> Any:
    block = _array_block(x, index)
    cells = np.ravel_multi_index(block, x.shape, order="F").ravel("F") + 1
    return np.reshape(put(x.ravel("F"), cells, value=value), x.shape, order="F")
