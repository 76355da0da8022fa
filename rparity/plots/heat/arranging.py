"""What heat maps do to a matrix before they draw it: order, scale and label it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rparity.hierarchy.branches import reorder_dendrogram
from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.numerics.extended import column_means
from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics.style import colours
from rparity.values.arguments import require_function
from rparity.values.columns import as_series
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import r_labels, r_matrix
from rparity.values.numbers import as_text

Function = Callable[..., Any]


def is_na(value: Any) -> bool:
    """Tell whether an argument is R's single NA, which is not its NULL."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    return value is not None and pd.isna(value) is True


def is_off(value: Any) -> bool:
    """Tell whether an argument is NULL, NA or FALSE."""
    return value is None or value is False or is_na(value)


def read_matrix(x: Data) -> DataMatrix:
    data = as_data_matrix(x, refusal="'x' must be a numeric matrix")
    if min(data.shape) < 2:
        raise ValueError(f"'x' must have at least 2 rows and 2 columns (got {data.shape})")
    return data


def transposed(data: DataMatrix) -> DataMatrix:
    return DataMatrix(data.values.T, data.columns, data.index)


def row_means(values: Floats) -> Floats:
    """Return R's means of the known values, whose last bits order tied branches."""
    return column_means(values.T, skip_na=True)


def tree_of_rows(
    data: DataMatrix,
    given: Any,
    weights: Data,
    functions: tuple[Function, Function, Function | None],
) -> Dendrogram:
    """Return the `given` dendrogram, or else cluster the rows and order them by any `weights`."""
    if isinstance(given, Dendrogram):
        if sorted(given.leaves.tolist()) != list(range(1, data.shape[0] + 1)):
            raise ValueError(
                f"dendrogram ordering gave index of wrong length: it has {given.members} leaves "
                f"for {data.shape[0]} rows or columns"
            )
        return given
    distfun, hclustfun, reorderfun = functions
    rows = r_matrix(data.by_row(), data.index, data.columns)
    distances = require_function(distfun, "distfun")(rows)
    tree = as_dendrogram(require_function(hclustfun, "hclustfun")(distances))
    return tree if weights is None else (reorderfun or reorder_dendrogram)(tree, weights)


def standardised_rows(values: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the rows with mean 0 and standard deviation 1, and the means and deviations."""
    means = row_means(values)
    centred = values - means[:, None]
    with np.errstate(all="ignore"):
        known = (~np.isnan(values)).sum(axis=1)
        spreads = np.sqrt(np.nansum(centred * centred, axis=1) / (known - 1))
        return centred / spreads[:, None], means, spreads


def scaled(values: Floats, scale: str) -> Floats:
    if scale == "column":
        return standardised_rows(values.T)[0].T
    return standardised_rows(values)[0] if scale == "row" else values


def labels_in_order(given: Data, index: pd.Index | None, order: Ints) -> list[str]:
    """Return the `given` labels, or else the names or numbers. NA and FALSE give none."""
    if given is None:
        names = r_labels(index, len(order))
    elif is_off(given):
        return []
    else:
        names = ["" if pd.isna(label) else as_text(label) for label in as_series(given).tolist()]
    return [names[i] if i < len(names) else "" for i in order.tolist()]


def side_colours(given: Data, order: Ints, name: str, size: str) -> list[tuple[str, Floats]]:
    if given is None:
        return []
    if np.size(given) != len(order):
        raise ValueError(f"'{name}' must be a character vector of length {size}(x), {len(order)}")
    return [("", colours(given, len(order))[order])]


def levels_between(values: Floats, breaks: Floats) -> Ints:
    """Return each value's interval, from 0, or -1 for NA. Values beyond count as the ends."""
    levels = np.clip(np.searchsorted(breaks, values) - 1, 0, len(breaks) - 2)
    return np.where(np.isnan(values), -1, levels)


def finite_range(values: Floats) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    if not len(finite):
        raise ValueError("there are no finite values to draw: constant rows cannot be scaled")
    return float(finite.min()), float(finite.max())
