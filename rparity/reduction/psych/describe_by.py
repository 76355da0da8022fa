"""psych's ``describeBy``: the statistics of ``describe`` for each group of rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.description import describe
from rparity.base.iteration import ByGroup
from rparity.numerics.types import Data
from rparity.values.arguments import as_count, as_flag, r_function, refuse_argument
from rparity.values.columns import as_factor, column_numbers
from rparity.values.labels import is_r_matrix, r_names
from rparity.values.numbers import as_text, round_r
from rparity.values.vectors import is_list, list_items


class DescribeBy(ByGroup):
    """A table for each group, by the group's name. An empty group has None."""

    r_class = ("psych", "describeBy")  # type: ignore[assignment]

    def format(self, digits: int = 2) -> str:
        return f"\n Descriptive statistics by group \n{super().format(digits)}"

    def __repr__(self) -> str:
        return self.format()


@r_function
def describeBy(
    x: Data, group: Data = None, mat: bool = False, *, digits: int = 15, data: Data = None
) -> Any:
    """Describe the columns in each group of rows, as R's ``psych::describeBy`` does.

    Parameters
    ----------
    x : DataFrame, matrix, vector or formula
        What to describe. Factors and text count by the codes of their levels. A formula such as
        ``"a + b ~ g"`` names the columns of `data` and their group.
    group : vector or str
        Each row's group, or the name of the column of `x` that holds it. Only one grouping.
    mat : bool
        Join the tables into one, with a row for each variable in each group.
    digits : int
        The decimals of that one table.
    data : DataFrame, optional
        The columns that a formula names.

    Returns
    -------
    DescribeBy, or a DataFrame with `mat`
        For each group: the count, mean, standard deviation, median, trimmed mean, median absolute
        deviation, range, skew, kurtosis and standard error of each column.

    Examples
    --------
    >>> describeBy([1, 2, 4, 8], ["a", "a", "b", "b"])["b"]["mean"].tolist()
    [6.0]
    """
    if isinstance(x, str):
        x, group = _formula_sides(x, data)
    title, groups = _read_group(x, group)
    numbers = _as_numbers(x)
    if len(groups) != len(numbers):
        raise ValueError(
            f"arguments must have same length: {len(numbers)} rows, but {len(groups)} groups"
        )
    tables = DescribeBy()
    tables.title = title
    for code, level in enumerate(groups.categories):
        rows = numbers[groups.codes == code]
        tables[as_text(level)] = describe(rows) if len(rows) else None
    return _joined(tables, as_count(digits, "digits", least=0)) if as_flag(mat, "mat") else tables


def _formula_sides(formula: str, data: Data) -> tuple[pd.DataFrame, pd.DataFrame]:
    frame = pd.DataFrame(data)
    left, _, right = formula.partition("~")
    sides = [[name.strip(" `") for name in side.split("+")] for side in (left, right)]
    if unknown := [name for side in sides for name in side if name not in frame]:
        raise ValueError(f"undefined columns selected: 'data' has no column {unknown[0]!r}")
    return frame[sides[0]], frame[sides[1]]


def _read_group(x: Data, group: Data) -> tuple[str, Any]:
    """Return the word that R prints before each group's name, and the groups as a factor."""
    if group is None:
        raise ValueError("no grouping variable requested: give each row's group in 'group'")
    if isinstance(group, str):
        if not isinstance(x, pd.DataFrame) or group not in x:
            raise ValueError(f"undefined columns selected: 'x' has no column {group!r}")
        return group, as_factor(column_numbers(x[group]))  # R names these groups by their codes
    if isinstance(group, pd.DataFrame | Mapping) or is_list(group):
        items, names = list_items(group)
        if len(items) != 1:
            refuse_argument("describeBy", "group", "join the groupings into one, as paste does")
        return names[0] if names else "", as_factor(items[0])
    is_matrix = np.ndim(x) == 2 and (not isinstance(x, pd.DataFrame) or is_r_matrix(x))
    return "INDICES" if is_matrix else "group", as_factor(group)


def _as_numbers(x: Data) -> pd.DataFrame:
    frame = pd.DataFrame(x) if np.ndim(x) == 2 else pd.DataFrame({"X1": pd.Series(x).array})
    if frame.empty:
        raise ValueError("'x' has no rows or no columns to describe")
    names = r_names(frame.columns) or [f"V{j + 1}" for j in range(frame.shape[1])]
    columns = np.array([column_numbers(column) for _, column in frame.items()])
    return pd.DataFrame(columns.T, columns=names)


def _joined(tables: DescribeBy, digits: int) -> pd.DataFrame:
    """Stack the tables, variable by variable."""
    if any(table is None for table in tables.values()):
        refuse_argument("describeBy", "mat", "drop the levels that have no rows first")
    values = np.stack([table.to_numpy(np.float64) for table in tables.values()], axis=1)
    first = next(iter(tables.values()))
    labels = [f"{name}{i + 1}" for name in first.index for i in range(len(tables))]
    joined = pd.DataFrame(round_r(np.concatenate(values), digits), labels, first.columns)
    joined.insert(0, "group1", list(tables) * len(first))
    joined.insert(0, "item", [str(i + 1) for i in range(len(labels))])
    return joined
