"""Wide tables from long ones, and a table's groups, where pandas' rules are not R's."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.bare_names import renumbered
from rparity.base.choosing import if_else
from rparity.base.combining import joined
from rparity.base.sorting import sortable
from rparity.base.stacking import stacked_by_name
from rparity.numerics.types import Array
from rparity.values.labels import row_numbers
from rparity.values.vectors import RArray, is_list, make_frame, read


def widened(
    data: pd.DataFrame,
    names_from: list[str],
    values_from: list[str],
    id_cols: list[str] | None = None,
    *,
    values_fill: Any = None,
    values_fn: Callable[..., Any] | None = None,
    names_prefix: str = "",
    names_sep: str = "_",
    name_of_na: str = "NA",
    sort: bool = False,
) -> pd.DataFrame:
    """Return tidyr's ``pivot_wider``. With `sort`, rows and columns are in R's sorted order.

    `values_fill` is for the cells that have no row: one value, or one for each of `values_from`.
    """
    if id_cols is None:
        id_cols = [name for name in data if name not in (*names_from, *values_from)]
    rows, first_of_row = _numbered(data[id_cols], sort)
    columns, first_of_column = _numbered(data[names_from], sort)
    n, cells = len(first_of_row), columns * len(first_of_row) + rows
    members = data.groupby(cells).indices
    if values_fn is None and len(members) < len(data):
        raise ValueError("several rows belong in one cell; give a function that sums them up")
    places = np.full(n * len(first_of_column), -1)
    places[list(members)] = np.arange(len(members))
    keys = [read(data[name]).take(first_of_column).as_mode("character").flat for name in names_from]
    labels = [
        names_prefix + names_sep.join(name_of_na if key is None else key for key in its)
        for its in zip(*keys, strict=True)
    ]
    made = [read(data[name]).take(first_of_row) for name in id_cols]
    for name in values_from:
        values = _in_cells(read(data[name]), list(members.values()), values_fn).take(places)
        fill = values_fill.get(name) if is_list(values_fill) else values_fill
        if fill is not None:
            filled = read(if_else(places < 0, fill, values))
            values = filled.as_mode("integer") if values.mode == "integer" and not sort else filled
        made += [values.take(np.arange(n) + j * n) for j in range(len(labels))]
    if len(values_from) > 1:
        labels = list(map(names_sep.join, product(values_from, labels)))
    return make_frame(made, [*id_cols, *labels], None)


def stacked_groups(
    data: pd.DataFrame, keys: list[str], compute: Callable[..., Any], as_plyr: bool = False
) -> pd.DataFrame:
    """Return the frames that `compute` makes of the groups, stacked, with the keys in front.

    dplyr sorts text by its code points, and plyr as R's ``sort`` does.
    """
    by = _numbered(data[keys], sort=True)[0] if as_plyr else keys
    parts = []
    for _, rows in data.groupby(by, observed=True, dropna=False):
        found = compute(renumbered(rows))
        if found is not None:
            part = stacked_by_name([_with_names(found)])
            front = rows[[key for key in keys if key not in part]].iloc[[0] * len(part)]
            parts.append(pd.concat([front.set_axis(part.index), part], axis=1))
    stacked = stacked_by_name(parts)
    return stacked.set_axis(row_numbers(len(stacked)))


def _with_names(value: Any) -> Any:
    """Name a bare vector's values V1, V2 and so on, as plyr does."""
    if is_list(value) or np.ndim(value) == 2 or read(value).names[0]:
        return value
    values = read(value).plain()
    return pd.Series(values, [f"V{j + 1}" for j in range(len(values))])


def _in_cells(values: RArray, members: list[Array], summary: Callable[..., Any] | None) -> RArray:
    if summary is None:
        return values.take(np.concatenate(members))
    return joined([read(summary(values.take(rows).plain())) for rows in members])


def _numbered(keys: pd.DataFrame, sort: bool) -> tuple[Array, Array]:
    """Return each row's group, counted from 0, and each group's first row."""
    numbers = pd.DataFrame({name: sortable(read(keys[name])) for name in keys})
    groups = np.zeros(len(keys), np.int64)
    if keys.shape[1]:
        groups = numbers.groupby(list(numbers), sort=sort, dropna=False).ngroup().to_numpy()
    return groups, np.unique(groups, return_index=True)[1]
