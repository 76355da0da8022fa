"""Joining columns and rows by position: ``data.frame``, ``cbind`` and ``rbind``."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import arguments, factor, joined, named
from rparity.base.tables import OneWayTable, Table
from rparity.values.conditions import warn
from rparity.values.labels import r_labels, r_names, row_numbers
from rparity.values.list_matrix import ListMatrix
from rparity.values.names import make_name, make_unique
from rparity.values.numbers import as_text
from rparity.values.vectors import (
    Names,
    RArray,
    is_frame,
    is_list,
    list_items,
    make_frame,
    read,
)


def data_frame(
    *columns: Any,
    row_names: Any = ...,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **keywords: Any,
) -> pd.DataFrame:
    """Return R's ``data.frame``: short columns are recycled, and nothing is aligned by label.

    The rows take the first names that a column has, unless `row_names` gives others or is None.
    """
    parts: list[RArray] = []
    names: list[str] = []
    found_rows: list[list[str]] = []
    heights: set[int] = set()  # of the tables, which have one even without columns
    for name, value, implied in arguments(columns, keywords):
        if value is None:
            continue
        own, own_names, rows = _columns_of(value)
        if own_names is None and len(own) == 1 and not name and (implied or np.ndim(value) < 2):
            raise ValueError("a vector needs a name to be a column: write name=vector")
        labels = [label or f"V{j + 1}" for j, label in enumerate(own_names)] if own_names else None
        if len(own) == 1:
            names.append(labels[0] if labels else name)
        else:
            prefix = f"{name}." if name and not implied else ""
            names += [f"{prefix}{label}" for label in labels or range(1, len(own) + 1)]
        parts += own
        found_rows += [rows] if rows and len(set(rows)) == len(rows) else []
        if not (is_list(value) or isinstance(value, Table)) and np.ndim(value) == 2:
            heights.add(np.shape(value)[0])
    sizes = {part.data.size for part in parts} | heights
    n = max(sizes, default=0)
    if any(n % size if size else n for size in sizes):
        raise ValueError(f"arguments imply differing number of rows: {sorted(sizes)}")
    parts = [part.take(np.arange(n) % max(part.data.size, 1)) for part in parts]
    if stringsAsFactors:
        parts = [read(factor(part)) if part.mode == "character" else part for part in parts]
    if check_names:
        names = make_unique([make_name(name) for name in names])
    found_rows = [] if row_names is None else found_rows
    row_names = None if row_names is ... else row_names
    if row_names is not None and np.size(row_names) == 1 and n != 1:  # it names a column
        place = names.index(row_names) if isinstance(row_names, str) else int(row_names) - 1
        row_names, _ = parts.pop(place).plain(), names.pop(place)
    if row_names is not None:
        if np.size(row_names) != n:
            raise ValueError("row names supplied are of the wrong length")
        found_rows = [read(row_names).as_mode("character").flat.tolist()]
    if found_rows and len(found_rows[0]) != n:
        warn("row names were found from a short variable and have been discarded")
        found_rows = []
    return make_frame(parts, names, found_rows[0] if found_rows else row_numbers(n))


def as_data_frame(
    x: Any, row_names: Any = None, *, stringsAsFactors: bool = False, responseName: str = "Freq"
) -> pd.DataFrame:
    """Return R's ``as.data.frame`` of a matrix, a list, a table, a frame or a `named` vector."""
    made = _as_data_frame(x)
    if responseName != "Freq":
        made = made.rename(columns={"Freq": responseName})
    if stringsAsFactors or row_names is not None:
        options = {"stringsAsFactors": stringsAsFactors}
        options |= {} if row_names is None else {"row_names": row_names}
        return data_frame(made, check_names=False, **options)
    return made


def _as_data_frame(x: Any) -> pd.DataFrame:
    if isinstance(x, named):
        is_vector = (
            not (is_list(x.value) or isinstance(x.value, OneWayTable)) and np.ndim(x.value) < 2
        )
        return data_frame(x, check_names=False) if is_vector else _as_data_frame(x.value)
    if is_frame(x):
        return x
    if is_list(x) or isinstance(x, Table | OneWayTable):
        return data_frame(x)
    if np.ndim(x) < 2:
        raise TypeError("as_data_frame takes a matrix or a list; for a vector, use data_frame")
    columns, names, rows = _columns_of(x)
    labels = [name or f"V{j + 1}" for j, name in enumerate(names or [""] * len(columns))]
    return make_frame(columns, labels, rows or row_numbers(len(x)))


def cbind(*columns: Any, **keywords: Any) -> Any:
    """Return R's ``cbind``: a data frame if any argument is one, and otherwise a matrix."""
    given = arguments(columns, keywords)
    if any(is_frame(part.value) for part in given):
        return data_frame(*given, check_names=False)
    return _bound(given, by_row=False)


def rbind(*rows: Any, **keywords: Any) -> Any:
    """Return R's ``rbind``. Data frames are matched by their columns' names."""
    given = [part for part in arguments(rows, keywords) if part.value is not None]
    if not any(is_frame(part.value) for part in given):
        return _bound(given, by_row=True)
    filled = [part for part in given if not is_frame(part.value) or part.value.size]
    if filled and not any(is_frame(part.value) for part in filled):
        return _first_rows(filled)
    first = next(part.value for part in filled or given if is_frame(part.value))
    parts = [(frame, part) for part in given if (frame := _as_rows(part, first)).size]
    frames = [frame for frame, _ in parts] or [first]
    names = r_names(frames[0].columns) or []
    if any(set(frame.columns) != set(names) for frame in frames):
        raise ValueError("names do not match previous names")
    stacked = [_stacked([read(frame[name]) for frame in frames]) for name in names]
    return make_frame(stacked, names, _row_names(parts))


def _first_rows(given: list[named]) -> pd.DataFrame:
    """Bind rows to an empty frame, whose columns R drops. Bare values are named by their code."""
    first, *rest = given
    if is_list(first.value) or np.ndim(first.value) < 2:
        cells, names = list_items(first.value)
        if not (is_list(first.value) and names):
            names = [_as_code(read(cell)) for cell in cells]
        frame = data_frame(*map(named, names, cells))
    else:
        frame = as_data_frame(first.value)
    return rbind(frame, *rest) if rest else frame


def _as_code(cell: RArray) -> str:
    (text,) = cell.as_mode("character").flat
    if text is None:
        return {"logical": "NA", "double": "NA_real_"}.get(cell.mode, f"NA_{cell.mode}_")
    return {"character": f'"{text}"', "integer": f"{text}L"}.get(cell.mode, text)


def _row_names(parts: list[tuple[pd.DataFrame, named]]) -> Names:
    """Return the names of the rows that ``rbind`` stacks, or None if they are 1, 2, 3, ..."""
    labels: list[str] = []
    is_counting = True  # whether the rows so far are 1, 2, 3, ...
    for frame, part in parts:
        own, start = r_labels(frame.index, len(frame)), len(labels)
        is_numbered = own == [str(i + 1) for i in range(len(frame))]
        counted_on = [str(start + i + 1) for i in range(len(frame))]
        is_atomic = not (is_list(part.value) or is_frame(part.value))
        is_vector = is_atomic and np.ndim(part.value) < 2
        is_named = is_atomic and not is_vector and read(part.value).names[0]
        goes_on = is_numbered and not is_named and (is_counting or is_vector)
        labels += counted_on if goes_on else own
        is_counting &= labels[start:] == counted_on and not is_named
    return None if is_counting else make_unique(labels, sep="")


def _as_rows(part: named, like: pd.DataFrame) -> pd.DataFrame:
    """Return an argument of ``rbind`` as a frame: a vector is a row with the columns of `like`."""
    name = "" if part.implied else part.name
    if is_frame(part.value) and not name:
        return part.value
    if is_list(part.value):
        items, names = list_items(part.value)
        return make_frame(items, names or r_names(like.columns) or [], [name] if name else None)
    if np.ndim(part.value) > 1:
        frame = as_data_frame(part.value)
        labels = [f"{name}.{label}" for label in r_labels(frame.index, len(frame))]
        return frame.set_axis(labels if len(frame) > 1 else [name]) if name else frame
    vector = read(part.value)
    cells = [vector.take(np.array([j % vector.data.size])) for j in range(like.shape[1])]
    return make_frame(cells, r_names(like.columns) or [], [name] if name else None)


def _columns_of(value: Any) -> tuple[list[RArray], Names, Names]:
    """Return a value's columns, their names and its row names."""
    if isinstance(value, Table | OneWayTable):
        return _unfolded(value)
    if isinstance(value, ListMatrix):
        raise TypeError("a DataFrame cannot hold lists as columns; unlist each column first")
    if is_frame(value) or is_list(value):
        items, names = list_items(value)
        if any(is_list(item) or np.ndim(item) > 1 for item in items):
            return _columns_of(data_frame(*map(named, names or [""] * len(items), items)))
        return list(map(read, items)), names, r_names(value.index) if is_frame(value) else None
    array = read(value)
    if not array.is_matrix:
        return [array], None, array.names[0]
    rows, names = array.names
    if rows and len(set(rows)) < len(rows):
        rows = make_unique([make_name(as_text(name)) for name in rows])
    return [RArray(array.mode, column) for column in array.data.T], names, rows


def _unfolded(counts: Table | OneWayTable) -> tuple[list[RArray], Names, Names]:
    """Return a column for each of a table's variables, and then its counts."""
    values, sides = counts.r_value()
    places = np.unravel_index(np.arange(values.size), values.shape, order="F")
    columns = [
        read(pd.Categorical.from_codes(codes, side))
        for codes, side in zip(places, sides, strict=True)
    ]
    titles = [counts.index.name, *(counts.columns.names if values.ndim > 1 else [])]
    names = [(title or "").strip() or f"Var{j}" for j, title in enumerate(titles, start=1)]
    return [*columns, read(values.ravel("F"))], [*names, "Freq"], None


def _stacked(parts: list[RArray]) -> RArray:
    if parts[0].levels is None:
        return joined(
            [part.as_mode("character") if part.levels is not None else part for part in parts]
        )
    return joined(
        [
            part if part.levels is not None else read(factor(part, pd.unique(part.flat)))
            for part in parts
        ]
    )


def _bound(given: list[named], by_row: bool) -> Any:
    """Bind vectors and matrices as columns; `by_row` does so on their transposes."""
    if any(is_list(part.value) for part in given):
        return _bound_lists(given, by_row)
    if all(part.value is None for part in given):
        return None
    arrays = [(part, read(part.value)) for part in given]
    if by_row:
        arrays = [(part, replace(a, data=a.data.T, names=a.names[::-1])) for part, a in arrays]
    if any(len(array.data) for _, array in arrays):  # only then is an empty vector left out
        arrays = [(part, array) for part, array in arrays if array.data.size or array.is_matrix]
    heights = {len(array.data) for _, array in arrays if array.is_matrix}
    if len(heights) > 1:
        raise ValueError(f"number of {'columns' if by_row else 'rows'} of matrices must match")
    n = max(heights or {len(array.data) for _, array in arrays})
    blocks, across = [], []
    for part, array in arrays:
        if array.is_matrix:
            across += array.names[1] or [""] * array.data.shape[1]
        else:
            if n and n % len(array.data):
                warn("number of rows of result is not a multiple of vector length")
            array = array.take(np.arange(n) % len(array.data))
            across.append(
                part.name if not part.implied or make_name(part.name) == part.name else ""
            )
        blocks.append(RArray("integer" if array.mode == "factor" else array.mode, array.flat))
    by_rank = sorted((array for _, array in arrays), key=lambda array: not array.is_matrix)
    down = next((a.names[0] for a in by_rank if a.names[0] and len(a.data) == n), None)
    whole = joined(blocks)
    data = whole.data.reshape((n, len(across)), order="F")
    names = down, across if any(across) else None
    return RArray(whole.mode, data.T if by_row else data, names[::-1] if by_row else names).write()


def _bound_lists(given: list[named], by_row: bool) -> ListMatrix:
    """Bind the positions of all the elements, and then put the elements in their places."""
    cells: list[Any] = []
    numbered = []
    for part in given:
        items, names = list_items(part.value)
        places = RArray("integer", len(cells) + np.arange(len(items), dtype=float), (names,))
        if isinstance(part.value, ListMatrix):
            places = RArray("integer", len(cells) + part.value.places() * 1.0, part.value.names)
        elif not is_list(part.value) and read(part.value).is_matrix:
            places = read(part.value).holding("integer", places.data)
        numbered.append(part._replace(value=places))
        cells += items
    whole = read(_bound(numbered, by_row))
    return ListMatrix([cells[int(place)] for place in whole.flat], whole.data.shape, whole.names)
