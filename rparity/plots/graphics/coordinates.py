"""The many ways in which R's base graphics take the positions of points."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.values.arguments import variable_name
from rparity.values.columns import as_series, column_numbers, from_foreign
from rparity.values.labels import r_names
from rparity.values.result import Result
from rparity.values.vectors import RArray, read


class Coordinates(NamedTuple):
    x: Floats
    y: Floats
    xlab: str
    ylab: str


def coordinates(x: Data, y: Data = None) -> Coordinates:
    """Read two vectors, a table's first two columns, a list with x and y, or one vector."""
    if y is None and isinstance(x, Mapping | Result):
        if not {"x", "y"}.issubset(x.keys()):
            raise ValueError("'x' is a list, but does not have components 'x' and 'y'")
        x, y = x["x"], x["y"]
    x = from_foreign(x)
    if y is None and np.ndim(x) == 2 and np.shape(x)[1] > 1:
        frame = pd.DataFrame(x)
        xlab, ylab, *_ = r_names(frame.columns) or [f"{label_of(x, '')}[,{j}]" for j in (1, 2)]
        x, y = frame.iloc[:, 0].rename(xlab), frame.iloc[:, 1].rename(ylab)
    if y is None:
        values, label = _vector(x, "x")
        return Coordinates(np.arange(1.0, len(values) + 1), values, "Index", label)
    (across, xlab), (up, ylab) = _vector(x, "x"), _vector(y, "y")
    if len(across) != len(up):
        raise ValueError(f"'x' and 'y' lengths differ: {len(across)} and {len(up)}")
    return Coordinates(across, up, xlab, ylab)


def _vector(values: Data, name: str) -> tuple[Floats, str]:
    column = as_series(np.ravel(values, "F") if np.ndim(values) == 2 else values, name)
    return column_numbers(column), label_of(values, name)


def label_of(values: Data, otherwise: str) -> str:
    """Return what an axis calls some values: a column's name, or else the caller's for them."""
    if isinstance(values, pd.Series) and isinstance(values.name, str):
        return values.name
    return otherwise if values is None else variable_name(values) or otherwise


def read_table(values: Data) -> RArray:
    """Read a vector or a matrix, which may be a list of rows."""
    is_nested = type(values) is list and np.ndim(values) == 2
    table = read(np.array(values) if is_nested else from_foreign(values))
    if not table.data.size:
        raise ValueError("there are no values to draw")
    return table
