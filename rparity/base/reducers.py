"""``mean`` and ``sum`` with R's bits, and their quick forms for whole matrices."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from rparity.numerics import extended
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.columns import (
    NUMERIC_KINDS,
    as_series,
    column_kind,
    column_numbers,
    from_foreign,
)
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import is_r_matrix

Function = TypeVar("Function", bound=Callable[..., Any])

# For a function of a vector, the function that gives the same for every column of a matrix.
BY_COLUMN: dict[Callable[..., Any], Callable[[Floats], Floats]] = {}


def by_column(whole: Callable[[Floats], Floats]) -> Callable[[Function], Function]:
    """Tell `apply` how to get the decorated function's value for all columns at once."""

    def register(function: Function) -> Function:
        BY_COLUMN[function] = whole
        return function

    return register


def elements(x: Data) -> pd.Series:
    """Return all the values of a vector, a matrix or a frame, column after column."""
    x = from_foreign(x)
    if isinstance(x, pd.DataFrame) and x.to_numpy().dtype == object:
        with suppress(TypeError):  # numbers of several types are numbers, unless there is text
            x = as_data_matrix(x).values
    return as_series(np.ravel(x, order="F") if np.ndim(x) > 1 else x)


@by_column(extended.refined_means)
@r_function
def mean(x: Data, trim: float = 0, na_rm: bool = False) -> float:
    """Return R's ``mean``: an NA spreads, unless `na_rm`; pandas would skip it."""
    column = elements(x)
    is_frame = isinstance(x, pd.DataFrame) and not is_r_matrix(x)
    if is_frame or column_kind(column) not in NUMERIC_KINDS:
        warn("argument is not numeric or logical: returning NA")
        return np.nan
    values = column_numbers(column)
    if as_flag(na_rm, "na_rm"):
        values = values[~np.isnan(values)]
    if as_number(trim, "trim") > 0 and not np.isnan(values).any():
        cut = min(int(len(values) * trim), (len(values) - 1) // 2)
        values = np.sort(values)[cut : len(values) - cut]
    return np.float64(extended.mean(values))


@by_column(extended.column_sums)
def total(*values: Data, na_rm: bool = False) -> Any:
    """Return R's ``sum`` of all the arguments: an NA spreads, unless `na_rm`."""
    columns = [elements(part) for part in values]
    kinds = {column_kind(column) for column in columns}
    if not kinds.issubset(NUMERIC_KINDS):
        raise TypeError("invalid 'type' (character) of argument: sum needs numbers")
    parts = [column_numbers(column)[:, None] for column in columns]
    found = np.float64(sum(extended.column_sums(part, skip_na=na_rm)[0] for part in parts))
    return found if "double" in kinds or np.isnan(found) else np.int64(found)
