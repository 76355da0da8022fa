"""What ``with``, ``subset`` and their kin need, where R takes a bare name for a column."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import c, joined
from rparity.base.indexing import item
from rparity.values.labels import is_automatic, row_numbers
from rparity.values.vectors import column_of, holds_lists, is_list, list_items, read

_NOTHING: Any = object()


def column(data: Any, name: str, otherwise: Any = _NOTHING) -> Any:
    """Return what a bare name means inside ``with``: the column, or else the outer value.

    >>> column({"a": 1}, "a", 5), column({"a": 1}, "b", 5)
    (1, 5)
    """
    if isinstance(data, pd.DataFrame) and name in data:  # ggplot2 takes a matrix for a frame
        return column_of(data, data.columns.tolist().index(name))
    if is_list(data) and name in data:
        return item(data, name)
    if otherwise is _NOTHING:
        raise ValueError(f"object '{name}' not found")
    return otherwise


def column_positions(data: pd.DataFrame) -> dict[str, int]:
    """Return each column's position from 1, which is what its name means in ``select =``."""
    return {name: position for position, name in enumerate(data.columns, start=1)}


def in_order_of_within(changed: pd.DataFrame, original: pd.DataFrame) -> pd.DataFrame:
    """Return a frame with its new columns in reverse order, as R's ``within`` leaves them."""
    is_old = changed.columns.isin(original.columns)
    return changed.iloc[:, [*np.flatnonzero(is_old), *np.flatnonzero(~is_old)[::-1]]]


def renumbered(x: Any) -> Any:
    """Return a frame with its rows numbered afresh, unless they have names, as dplyr does."""
    is_numbered = isinstance(x, pd.DataFrame) and x.index.dtype.kind == "i"
    return x.set_axis(row_numbers(len(x))) if is_numbered else x


def unnumbered(x: Any) -> Any:
    """Return a vector that has no names as an array, and any other value as it is."""
    return read(x).plain() if type(x) is pd.Series and is_automatic(x.index) else x


def as_column(value: Any, data: pd.DataFrame) -> pd.Series:
    """Return a value as a column of `data`: paired by position, and repeated if it is single."""
    if is_list(value):
        return pd.Series(_as_cells(list_items(value)[0], len(data)), data.index)
    array = read(value)
    if array.data.size not in (1, len(data)):
        raise ValueError(f"a column must have size {len(data)} or 1, not {array.data.size}")
    values = array.take(np.arange(len(data)) % max(array.data.size, 1)).plain()
    return pd.Series(values, data.index, dtype=values.dtype)


def as_mask(test: Any, data: pd.DataFrame) -> Any:
    """Return a test as a mask of the rows of `data`, in which NA is false."""
    return read(as_column(test, data)).numbers() == 1


def per_group(data: pd.DataFrame, keys: list[str], compute: Callable[..., Any]) -> pd.Series:
    """Return a column whose values are computed from each group's rows apart."""
    groups = data.groupby(keys, observed=True, dropna=False).indices.values()
    parts = [as_column(compute(data.iloc[rows]), data.iloc[rows]) for rows in groups]
    order = np.argsort(np.concatenate(list(groups)))
    if any(map(holds_lists, parts)):
        return pd.concat(parts).iloc[order]
    return as_column(joined(list(map(read, parts))).take(order), data)


def per_row(data: pd.DataFrame, compute: Callable[..., Any]) -> pd.Series:
    """Return a column whose values are computed from each row apart, as a list of its cells."""
    columns = [list_items(column)[0] for column in list_items(data)[0]]
    found = [compute(dict(zip(data, row, strict=True))) for row in zip(*columns, strict=True)]
    return as_column(c(*found), data)


def rows_by_group(data: pd.DataFrame, keys: list[str], compute: Callable[..., Any]) -> pd.DataFrame:
    """Return a row for each group, with a column of lists for each value that `compute` names."""
    groups = [rows for _, rows in data.groupby(keys, observed=True, dropna=False)]
    found = [compute(renumbered(rows)) for rows in groups]
    made = renumbered(pd.concat(rows[keys].head(1) for rows in groups))
    return made.assign(**{n: _as_cells([its[n] for its in found], len(made)) for n in found[0]})


def nested(data: pd.DataFrame, choose: Callable[..., list[str]], name: str) -> pd.DataFrame:
    """Return tidyr's ``nest``: the chosen columns as one frame for each row of the others."""
    chosen = choose(data)
    keys = [key for key in data if key not in chosen]
    groups = data.groupby(keys, observed=True, dropna=False, sort=False) if keys else [(0, data)]
    made = renumbered(pd.concat(rows[keys].head(1) for _, rows in groups).reset_index(drop=True))
    cells = [renumbered(rows[chosen].reset_index(drop=True)) for _, rows in groups]
    return made.assign(**{name: _as_cells(cells, len(made))})


def _as_cells(items: list[Any], n: int) -> Any:
    """Return a column in which each cell holds any value."""
    if len(items) not in (1, n):
        raise ValueError(f"a column must have size {n} or 1, not {len(items)}")
    return np.fromiter((items[i % len(items)] for i in range(n)), dtype=object)
