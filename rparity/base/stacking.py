"""Long tables from several frames or from a wide one, where pandas' rules are not R's."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.bare_names import renumbered
from rparity.base.binding import as_data_frame, data_frame
from rparity.base.combining import arguments, joined, named
from rparity.base.indexing import ALL, at
from rparity.base.tables import OneWayTable, Table
from rparity.values.labels import holds_row_numbers, is_automatic, r_labels, row_numbers
from rparity.values.vectors import RArray, is_frame, is_list, list_items, make_frame, read


def stacked_by_name(parts: Any, id: str | None = None) -> pd.DataFrame:
    """Return frames one below another, with NA for the columns that one lacks.

    With `id`, a first column of that name says which part each row comes from.
    """
    items, names = list_items(parts) if is_list(parts) else ([parts], None)
    if names and all(map(_is_bare_vector, items)):  # these are columns, and not rows
        items, names = [parts], None
    frames = [_as_rows(item) for item in items if item is not None]
    columns = list(dict.fromkeys(name for frame in frames for name in frame.columns))
    stacked = []
    for name in columns:
        like = next(read(frame[name]) for frame in frames if name in frame)
        pieces = [read(f[name]) if name in f else like.take(np.full(len(f), -1)) for f in frames]
        is_mixed = len({piece.mode == "factor" for piece in pieces}) > 1
        stacked.append(joined([p.as_mode("character") for p in pieces] if is_mixed else pieces))
    if id is not None:
        labels = np.array(names or [str(i + 1) for i in range(len(frames))], dtype=object)
        stacked, columns = (
            [read(labels.repeat([len(frame) for frame in frames])), *stacked],
            [id, *columns],
        )
    rows = [label for frame in frames for label in _row_names(frame)]
    return make_frame(stacked, columns, _repaired(rows) if any(rows) else None)


def _row_names(frame: pd.DataFrame) -> list[str]:
    is_numbered = is_automatic(frame.index) or holds_row_numbers(frame.index)
    return [""] * len(frame) if is_numbered else r_labels(frame.index, len(frame))


def _repaired(names: list[str]) -> list[str]:
    """Add its position to each name that is empty or repeated, as the tidyverse does."""
    stems = [re.sub(r"(\.\.\.\d+)+$", "", name) for name in names]
    counts = Counter(stems)
    return [
        stem if stem and counts[stem] == 1 else f"{stem}...{place}"
        for place, stem in enumerate(stems, start=1)
    ]


def _is_bare_vector(item: Any) -> bool:
    return not (item is None or is_list(item) or is_frame(item)) and read(item).names == (None,)


def _as_rows(item: Any) -> pd.DataFrame:
    if is_list(item):
        return as_tibble(item)
    if is_frame(item) or np.ndim(item) == 2:
        return as_data_frame(item)
    return data_frame(dict(zip(*list_items(item)[::-1], strict=True)), check_names=False)  # type: ignore[arg-type]


def tibble(*columns: Any, **keywords: Any) -> pd.DataFrame:
    """Return a frame in which a list is one column, and an unnamed frame gives its columns."""
    given = [part for part in arguments(columns, keywords) if part.value is not None]
    pieces = list(map(_as_columns, given))
    heights = {len(piece) for piece in pieces} - {1}
    if len(heights) > 1:
        raise ValueError(f"the columns must have one size, or size 1, and not {sorted(heights)}")
    rows = row_numbers(heights.pop() if heights else min(len(pieces), 1))
    recycled = [p.iloc[np.arange(len(rows)) % max(len(p), 1)].set_axis(rows) for p in pieces]
    return pd.concat(recycled, axis=1) if recycled else pd.DataFrame(index=rows)


def _as_columns(part: named) -> pd.DataFrame:
    if is_list(part.value):
        cells = list_items(part.value)[0]
        return pd.DataFrame({part.name: np.fromiter(cells, dtype=object, count=len(cells))})
    if is_frame(part.value) and (part.implied or not part.name):
        return part.value
    if np.ndim(part.value) == 2 and np.shape(part.value)[1] > 1:
        return data_frame(named(part.name, part.value), check_names=False)
    return make_frame([read(part.value).as_vector()], [part.name], None)


def as_tibble(x: Any) -> pd.DataFrame:
    """Return a frame, a matrix, a list, a table or a vector as a frame without row names."""
    if is_list(x):
        items, names = list_items(x)
        return tibble(*map(named, names or (), items))
    if isinstance(x, Table | OneWayTable):
        long = as_data_frame(x, responseName="n")
        return long.astype(dict.fromkeys(long.columns[:-1], object))
    made = as_data_frame(named("value", x))
    return made.set_axis(row_numbers(len(made)))


def bind_cols(*columns: Any, **keywords: Any) -> pd.DataFrame:
    """Return dplyr's ``bind_cols``. A name that is missing or repeated gets its column's number."""
    given: list[named] = []
    for part in arguments(columns, keywords):
        items, names = list_items(part.value) if is_list(part.value) else ([part.value], None)
        given += map(named, names or [part.name] * len(items), items)
    tables = [value for _, value, _ in given if np.ndim(value) == 2]
    made = tibble(*map(_unpacked, given))
    made.columns = _repaired(list(made.columns))
    labelled = (t.index for t in tables if isinstance(t, pd.DataFrame) and len(t) == len(made))
    return made.set_axis(next((rows for rows in labelled if rows.dtype.kind != "i"), made.index))


def _unpacked(part: named) -> named:
    if is_frame(part.value) or np.ndim(part.value) != 2:
        return part
    names = read(part.value).names[1] or [""] * np.shape(part.value)[1]
    return named(part.name, as_data_frame(part.value).set_axis(names, axis=1))


def with_unique_names(data: pd.DataFrame) -> pd.DataFrame:
    """Return a frame with the tidyverse's names for the columns whose own are empty or repeated."""
    return data.set_axis(_repaired(list(data.columns)), axis=1)


def stack(x: Any) -> pd.DataFrame:
    """Return R's ``stack``: the vectors of a list or a frame as ``values``, named in ``ind``."""
    items, names = list_items(x)
    parts = {n: read(v) for n, v in zip(names or (), items, strict=True) if read(v).levels is None}
    codes = np.arange(len(parts)).repeat([part.data.size for part in parts.values()])
    columns = [joined(list(parts.values())), pd.Categorical.from_codes(codes, list(parts))]
    return make_frame(columns, ["values", "ind"], None)


def unnested(data: pd.DataFrame, name: str) -> pd.DataFrame:
    """Return tidyr's ``unnest``: a column of frames or vectors, spread over rows and columns."""
    cells = data[name].tolist()
    parts = [cell if is_frame(cell) else data_frame(named(name, cell)) for cell in cells]
    outer = renumbered(data.iloc[np.arange(len(data)).repeat(list(map(len, parts)))])
    inner, place = stacked_by_name(parts).set_axis(outer.index), data.columns.get_loc(name)
    return pd.concat([outer.iloc[:, :place], inner, outer.iloc[:, place + 1 :]], axis=1)


def melted(
    data: Any,
    id_vars: Any = None,
    variable_name: str = "variable",
    value_name: str = "value",
    *,
    measure_vars: Any = None,
    varnames: Any = None,
    na_rm: bool = False,
) -> pd.DataFrame:
    """Return reshape2's ``melt`` of a data frame or a matrix."""
    if na_rm:
        long = melted(
            data, id_vars, variable_name, value_name, measure_vars=measure_vars, varnames=varnames
        )
        return at(long, long[value_name].notna().to_numpy(), ALL)
    if not is_frame(data):
        matrix = read(data)
        places = np.unravel_index(np.arange(matrix.data.size), matrix.data.shape, order="F")
        sides = [_side(codes, names) for codes, names in zip(places, matrix.names, strict=True)]
        if varnames is None and isinstance(data, Table | OneWayTable):
            varnames = as_data_frame(data).columns[:-1]
        titles = [*(("Var1", "Var2") if varnames is None else varnames), value_name]
        return make_frame([*sides, RArray(matrix.mode, matrix.flat)], titles, None)
    measured = None if measure_vars is None else list(at(data, measure_vars))
    if id_vars is not None:
        ids = list(at(data, id_vars))
    elif measured is not None:
        ids = [name for name in data if name not in measured]
    else:
        ids = [name for name in data if read(data[name]).mode in ("factor", "character")]
    measured = measured or [name for name in data if name not in ids]
    long = data.melt(ids, measured, variable_name, value_name)
    long[variable_name] = pd.Categorical(long[variable_name], measured)
    return renumbered(long)


def _side(codes: Any, names: list[str] | None) -> Any:
    """Return a matrix's labels for its cells. Those that read as numbers become numbers."""
    if names is None:
        return codes + 1
    numbers = pd.to_numeric(pd.Series(names), errors="coerce")
    return pd.Categorical.from_codes(codes, names) if numbers.hasnans else numbers.to_numpy()[codes]
