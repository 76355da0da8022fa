"""Long tables from several frames or from a wide one, where pandas' rules are not R's."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.bare_names import renumbered
from rparity.base.binding import as_data_frame, data_frame
from rparity.base.combining import joined, named
from rparity.base.indexing import ALL, at
from rparity.values.labels import holds_row_numbers, is_automatic
from rparity.values.vectors import RArray, is_frame, is_list, list_items, make_frame, read


def stacked_by_name(parts: Any, id: str | None = None) -> pd.DataFrame:
    """Return frames one below another, with NA for the columns that one lacks.

    With `id`, a first column of that name says which part each row comes from.
    """
    items, names = ([parts], None) if is_frame(parts) else list_items(parts)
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
    rows = frames[0].index.append([frame.index for frame in frames[1:]])
    has_names = rows.is_unique and not any(
        is_automatic(f.index) or holds_row_numbers(f.index) for f in frames
    )
    return make_frame(stacked, columns, rows if has_names else None)


def _as_rows(item: Any) -> pd.DataFrame:
    if is_frame(item) or is_list(item) or np.ndim(item) == 2:
        return as_data_frame(item)
    return data_frame(dict(zip(*list_items(item)[::-1], strict=True)), check_names=False)  # type: ignore[arg-type]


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
        return make_frame(
            [*sides, RArray(matrix.mode, matrix.flat)],
            [*(("Var1", "Var2") if varnames is None else varnames), value_name],
            None,
        )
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
