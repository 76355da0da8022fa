"""``as_matrix``: the square of a `Dist`, or a frame as one matrix."""

from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.values.attributes import attributes, copy_attributes, set_array_attributes
from rparity.values.columns import NUMERIC_KINDS, column_kind, from_foreign
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_matrix
from rparity.values.layout import pad
from rparity.values.printing import format_cells


@singledispatch
def as_matrix(x: Data) -> Any:
    """Convert to a matrix, as R's ``base::as.matrix`` does.

    Parameters
    ----------
    x : Dist, DataFrame, matrix or vector
        A `Dist` gives its square. A frame with any text or factor column becomes all text.

    Returns
    -------
    DataFrame, or an array if `x` is one

    Examples
    --------
    >>> from rparity import as_dist
    >>> as_matrix(as_dist([[0, 9], [4, 0]])).to_numpy().tolist()
    [[0.0, 4.0], [4.0, 0.0]]
    """
    x = from_foreign(x)
    if not isinstance(x, pd.DataFrame | pd.Series):
        values = np.array(x)
        if values.ndim == 2 and (kept := attributes(x)):
            set_array_attributes(values, kept)
        return values if values.ndim == 2 else values.reshape(-1, 1)
    frame = x.to_frame() if isinstance(x, pd.Series) else x
    columns = x.columns if isinstance(x, pd.DataFrame) else None
    if set(frame.dtypes) == {np.dtype(np.float64)}:
        matrix = r_matrix(frame.to_numpy(copy=True), x.index, columns)
        copy_attributes(x, matrix)
        return matrix
    series = [column for _, column in frame.items()]
    kinds = {column_kind(column) for column in series}
    if not kinds.issubset(NUMERIC_KINDS):
        cells = [_as_strings(column) for column in series]
        return r_matrix(np.array(cells, dtype=object).T, x.index, columns)
    values = as_data_matrix(frame).by_row()
    if "double" not in kinds and not np.isnan(values).any():
        values = values.astype(bool if kinds <= {"logical"} else np.int64)
    return r_matrix(values, x.index, columns)


def _as_strings(column: pd.Series) -> list[str | None]:
    texts = format_cells(column)
    if column_kind(column) == "integer":
        texts = pad(texts, right=True)
    return [None if absent else text for text, absent in zip(texts, column.isna(), strict=True)]
