"""caret's ``createDataPartition``: random rows for training, in proportion from each class."""

import math
from typing import Any

import numpy as np

from rparity.numerics.stream import distinct_indices
from rparity.numerics.types import Data, Ints
from rparity.values.arguments import as_count, as_flag, as_number, r_function
from rparity.values.columns import as_factor, as_series, column_kind, column_numbers
from rparity.values.conditions import warn
from rparity.values.labels import r_matrix
from rparity.values.numbers import as_text
from rparity.values.quartiles import quantiles


@r_function
def createDataPartition(
    y: Data, times: int = 1, p: float = 0.5, list: bool = True, groups: int | None = None
) -> Any:
    """Draw a share of the rows of each class, as R's ``caret::createDataPartition`` does.

    Parameters
    ----------
    y : vector
        The classes. Numbers are first cut at their quantiles.
    times : int
        How many samples to draw.
    p : float
        The share of each class to draw, which is rounded up to whole rows.
    list : bool
        Whether to return a dict of the samples, or a matrix with a column for each.
    groups : int, optional
        For numbers, how many quantiles to cut at, the least and the largest among them. By
        default 5.

    Returns
    -------
    dict or DataFrame
        Rising row numbers. As in R, they count from 1, so subtract 1 for ``iloc``.

    Examples
    --------
    >>> from rparity import data
    >>> iris = data("iris")
    >>> train = iris.iloc[createDataPartition(iris.Species, p=0.8)["Resample1"] - 1]
    >>> train.Species.value_counts().tolist()
    [40, 40, 40]
    """
    column, share, count = as_series(y, "y"), as_number(p, "p"), as_count(times, "times", least=1)
    if len(column) < 2:
        raise ValueError("y must have at least 2 data points")
    if not 0 <= share <= 1:
        raise ValueError(f"'p' must be a share from 0 to 1 (got {p})")
    is_numeric = column_kind(column) in ("double", "integer")
    codes = _bands(column, groups) if is_numeric else _classes(column)
    ends = np.cumsum(np.unique(codes, return_counts=True)[1])
    members = np.split(np.argsort(codes, kind="stable") + 1, ends[:-1])
    samples = {
        f"Resample{number:0{len(str(count))}}": np.sort(
            np.concatenate([_draw(rows, share) for rows in members])
        )
        for number in range(1, count + 1)
    }
    if as_flag(list, "list"):
        return samples
    return r_matrix(np.column_stack([*samples.values()]), columns=[*samples])


def _draw(rows: Ints, share: float) -> Ints:
    if len(rows) == 1:
        return rows
    return rows[distinct_indices(len(rows), math.ceil(len(rows) * share))[0]]


def _bands(column: Any, groups: int | None) -> Ints:
    values = column_numbers(column)
    if np.isnan(values).any():
        raise ValueError("missing values and NaN's not allowed if 'na.rm' is FALSE: 'y' has some")
    count = max(2, min(5, len(values)) if groups is None else as_count(groups, "groups"))
    edges = np.unique(quantiles(values, np.linspace(0, 1, count)))
    if len(edges) < 2:
        raise ValueError("invalid number of intervals: all values of 'y' are equal")
    return np.maximum(np.searchsorted(edges, values), 1)


def _classes(column: Any) -> Ints:
    """Return each row's class. The missing values make one more, which comes last."""
    factor = as_factor(column)
    codes = np.where(factor.codes < 0, len(factor.categories), factor.codes)
    counts = np.bincount(codes, minlength=len(factor.categories))[: len(factor.categories)]
    for size, has, fate in (
        (0, "no records", "ignored"),
        (1, "a single record", "selected for the sample"),
    ):
        if (counts == size).any():
            names = ", ".join(map(as_text, factor.categories[counts == size]))
            warn(f"Some classes have {has} ( {names} ) and these will be {fate}")
    return codes
