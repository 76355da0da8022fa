"""Frames from frames: ``merge``, ``data.matrix`` and ``expand.grid``."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.binding import as_data_frame
from rparity.base.combining import arguments, factor, named
from rparity.base.sorting import order
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Array, Ints
from rparity.values.arguments import r_function
from rparity.values.columns import column_kind, column_numbers
from rparity.values.labels import r_labels, r_matrix, row_numbers
from rparity.values.vectors import RArray, is_frame, make_frame, read


@r_function
def merge(
    x: Any,
    y: Any,
    by: Any = None,
    by_x: Any = None,
    by_y: Any = None,
    all: bool = False,
    all_x: bool = False,
    all_y: bool = False,
    sort: bool = True,
    suffixes: Any = (".x", ".y"),
) -> pd.DataFrame:
    """Return R's ``merge``: the rows of two frames whose keys match, sorted by the keys.

    Rows with the same key keep the order of `x`, then of `y`.

    >>> merge(pd.DataFrame({"k": [2, 1], "a": [5, 6]}), pd.DataFrame({"k": [1]})).to_numpy()
    array([[1, 6]])
    """
    x, y = as_data_frame(named("x", x, implied=True)), as_data_frame(named("y", y, implied=True))
    by = [name for name in x.columns if name in y.columns] if by is None else by
    (x, x_keys), (y, y_keys) = (
        _keyed(x, by if by_x is None else by_x),
        _keyed(y, by if by_y is None else by_y),
    )
    if len(x_keys) != len(y_keys):
        raise ValueError("'by.x' and 'by.y' specify different numbers of columns")
    if not x_keys:  # every row with every row
        return y.merge(x, how="cross")[[*x, *y]].set_axis(row_numbers(len(x) * len(y)))
    of_x, of_y = ({name: read(column) for name, column in frame.items()} for frame in (x, y))
    x_ids, y_ids = _to_match([of_x[name] for name in x_keys], [of_y[name] for name in y_keys])
    in_x, in_y = _pairs(x_ids, y_ids, bool(all or all_x), bool(all or all_y))
    keys = [
        _key_column(of_x[a].take(in_x), of_y[b].take(in_y), in_x)
        for a, b in zip(x_keys, y_keys, strict=True)
    ]
    rest = [[n for n in frame.columns if n not in its] for frame, its in ((x, x_keys), (y, y_keys))]
    names = [*x_keys, *(n + suffixes[0] if n in rest[1] else n for n in rest[0])]
    names += [n + suffixes[1] if n in rest[0] else n for n in rest[1]]
    if sort:
        ids = np.append(x_ids, y_ids)[np.where(in_x < 0, len(x) + in_y, in_x)]
        rows = order(keys[0] if len(keys) == 1 else ids) - 1
        keys, in_x, in_y = [key.take(rows) for key in keys], in_x[rows], in_y[rows]
    columns = [*(of_x[n].take(in_x) for n in rest[0]), *(of_y[n].take(in_y) for n in rest[1])]
    return make_frame([*keys, *columns], names, None)


def _pairs(x_ids: Array, y_ids: Array, all_x: bool, all_y: bool) -> tuple[Ints, Ints]:
    """Return the rows of each side that match, and then any without a partner, beside -1."""
    codes, distinct = pd.factorize(np.append(x_ids, y_ids))
    x_codes, y_codes = codes[: len(x_ids)], codes[len(x_ids) :]
    sizes = np.bincount(y_codes, minlength=len(distinct))
    partners, firsts = sizes[x_codes], (sizes.cumsum() - sizes)[x_codes]
    require_memory(48 * int(partners.sum()), "this merge", "Choose keys that fewer rows share.")
    in_x = np.arange(len(x_ids)).repeat(partners)
    turns = np.arange(len(in_x)) - (partners.cumsum() - partners)[in_x]
    in_y = np.argsort(y_codes, kind="stable")[firsts[in_x] + turns]
    lone_x = np.flatnonzero(all_x & (partners == 0))
    lone_y = np.flatnonzero(all_y & (np.bincount(x_codes, minlength=len(distinct)) == 0)[y_codes])
    return (
        np.concatenate([in_x, lone_x, np.full(len(lone_y), -1)]),
        np.concatenate([in_y, np.full(len(lone_x), -1), lone_y]),
    )


def _keyed(frame: pd.DataFrame, by: Any) -> tuple[pd.DataFrame, list[str]]:
    """Return a frame with its row names as a column if they are a key, and the keys' names."""
    given = read(by)
    listed = (
        given.flat.tolist()
        if given.mode == "character"
        else [frame.columns[int(i) - 1] if i else "row.names" for i in given.flat]
    )
    if "row.names" in listed:
        frame = frame.assign(**{"Row.names": r_labels(frame.index, len(frame))})
    keys = ["Row.names" if name == "row.names" else name for name in listed]
    if missing := [name for name in keys if name not in frame.columns]:
        raise ValueError(f"'by' must specify a uniquely valid column (got {missing[0]!r})")
    return frame, keys


def _to_match(x_keys: list[RArray], y_keys: list[RArray]) -> tuple[Array, Array]:
    """Return one key for each row of each side. Only a single key of numbers is matched exactly."""
    if len(x_keys) == 1 and {x_keys[0].mode, y_keys[0].mode} <= {"integer", "double"}:
        return x_keys[0].keys, y_keys[0].keys
    return _key_texts(x_keys), _key_texts(y_keys)


def _key_texts(keys: list[RArray]) -> Array:
    rows = zip(*(key.as_mode("character").flat for key in keys), strict=True)
    joined = ["\r".join("NA" if text is None else text for text in row) for row in rows]
    return np.array(joined, dtype=object)


def _key_column(from_x: RArray, from_y: RArray, in_x: Any) -> RArray:
    if (in_x >= 0).all():
        return from_x
    if from_x.mode in ("factor", "character"):
        texts = np.where(in_x < 0, *(side.as_mode("character").flat for side in (from_y, from_x)))
        known = [] if from_x.levels is None else list(from_x.levels.categories)
        return read(texts if from_x.levels is None else factor(texts, [*known, *texts]))
    return RArray(
        from_x.mode if from_x.mode == from_y.mode else "double",
        np.where(in_x < 0, from_y.data, from_x.data),
    )


def data_matrix(frame: Any) -> Any:
    """Return R's ``data.matrix``: a frame as numbers, with codes for its factors and text."""
    if not is_frame(frame):
        return frame
    columns = [column for _, column in frame.items()]
    values = np.column_stack([column_numbers(column) for column in columns])
    is_whole = "double" not in map(column_kind, columns) and not np.isnan(values).any()
    return r_matrix(values.astype(np.int64) if is_whole else values, frame.index, frame.columns)


def expand_grid(*vectors: Any, stringsAsFactors: bool = True, **keywords: Any) -> pd.DataFrame:
    """Return R's ``expand.grid``: all combinations, with the first vector changing fastest."""
    given = arguments(vectors, keywords)
    arrays = [read(part.value) for part in given]
    if stringsAsFactors:
        arrays = [
            read(factor(a, pd.unique(a.flat))) if a.mode == "character" else a for a in arrays
        ]
    places = np.array(list(product(*(range(a.data.size) for a in arrays[::-1]))))[:, ::-1]
    names = [part.name or f"Var{j}" for j, part in enumerate(given, start=1)]
    return make_frame(
        [a.take(column) for a, column in zip(arrays, places.T, strict=True)], names, None
    )
