"""``mean`` and ``sum`` with R's bits, and their quick forms for whole matrices."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from rparity.numerics import extended
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.columns import (
    NUMERIC_KINDS,
)
from rparity.values.conditions import warn
from rparity.values.numbers import UNDEFINED
from rparity.values.vectors import elements, is_frame

Function = TypeVar("Function", bound=Callable[..., Any])

# For a function of a vector, the function that gives the same for every column of a matrix.
BY_COLUMN: dict[Callable[..., Any], Callable[[Floats], Floats]] = {}


def by_column(whole: Callable[[Floats], Floats]) -> Callable[[Function], Function]:
    """Tell `apply` how to get the decorated function's value for all columns at once."""

    def register(function: Function) -> Function:
        BY_COLUMN[function] = whole
        return function

    return register


@by_column(extended.refined_means)
@r_function
def mean(x: Data, trim: float = 0, na_rm: bool = False) -> float:
    """Return R's ``mean``: an NA spreads, unless `na_rm`; pandas would skip it."""
    if is_frame(x) or (vector := elements(x)).mode not in NUMERIC_KINDS:
        warn("argument is not numeric or logical: returning NA")
        return np.nan
    values = vector.flat
    if as_flag(na_rm, "na_rm"):
        values = values[~np.isnan(values)]
    if as_number(trim, "trim") > 0 and not np.isnan(values).any():
        cut = min(int(len(values) * trim), (len(values) - 1) // 2)
        values = np.sort(values)[cut : len(values) - cut]
    return np.float64(extended.mean(values) if values.size else UNDEFINED)


@by_column(extended.column_sums)
def total(*values: Data, na_rm: bool = False) -> Any:
    """Return R's ``sum`` of all the arguments: an NA spreads, unless `na_rm`."""
    vectors = [elements(part) for part in values]
    kinds = {vector.mode for vector in vectors}
    if not kinds.issubset(NUMERIC_KINDS):
        raise TypeError("invalid 'type' (character) of argument: sum needs numbers")
    parts = [vector.flat[:, None] for vector in vectors]
    found = np.float64(sum(extended.column_sums(part, skip_na=na_rm)[0] for part in parts))
    return found if "double" in kinds or np.isnan(found) else np.int64(found)
