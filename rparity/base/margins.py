"""The sides of a table: ``margin.table``, ``addmargins`` and ``as.table``."""

import string
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.tables import UNTITLED, OneWayTable, Table
from rparity.base.tables import as_table as table_of
from rparity.values.numbers import as_text
from rparity.values.vectors import read


def as_table(x: Any) -> Any:
    """Return R's ``as.table`` of a vector or a matrix. A side without names gets letters."""
    if isinstance(x, Table | OneWayTable):
        return x
    array = read(x)
    letters = [list(string.ascii_uppercase[:n]) for n in array.data.shape]
    sides = [names or its for names, its in zip(array.names, letters, strict=True)]
    return table_of(
        array.plain(),
        [pd.Index(side, name=UNTITLED) for side in sides],
    )


def margin_table(x: Any, margin: int) -> Any:
    """Return R's ``margin.table``: the sums of a two-way table's rows (1) or columns (2)."""
    counts = as_table(x)
    return table_of(counts.to_numpy().sum(axis=2 - int(margin)), [counts.axes[int(margin) - 1]])


def addmargins(A: Any, margin: Any = None) -> Any:
    """Return R's ``addmargins``: a table with a last row (1) and a last column (2) of sums."""
    counts = as_table(A)
    values, sides = counts.to_numpy(), list(counts.axes)
    for axis in range(values.ndim) if margin is None else read(margin).flat.astype(int) - 1:
        values = np.concatenate([values, values.sum(axis=axis, keepdims=True)], axis=axis)
        sides[axis] = pd.Index([*map(as_text, sides[axis]), "Sum"], name=sides[axis].name)
    return table_of(values, sides)
