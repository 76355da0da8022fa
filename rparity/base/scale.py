"""``scale``: centre and scale the columns of a matrix."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_means, column_sums
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import r_function
from rparity.values.attributes import set_array_attributes, set_attribute
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_matrix
from rparity.values.numbers import with_undefined


@r_function
def scale(x: Data, center: bool | Data = True, scale: bool | Data = True) -> Any:
    """Centre and scale each column, as R's ``base::scale`` does (the divisor is n - 1).

    Parameters
    ----------
    x : DataFrame, matrix or vector
        Missing values are skipped. A constant column becomes NaN.
    center : bool or vector
        Subtract the column means, nothing, or these values.
    scale : bool or vector
        Divide by the root mean square after centring, by nothing, or by these values.

    Returns
    -------
    DataFrame, or an array if `x` is one
        ``attr(result, "scaled:center")`` and ``"scaled:scale"`` give what was used.

    Examples
    --------
    >>> scale([[1, 10], [2, 20], [3, 60]])[:, 0].tolist()
    [-1.0, 0.0, 1.0]
    """
    data = as_data_matrix(x, refusal="'x' must be numeric or complex")
    values = data.by_row()
    centres, spreads = standardise(values, center, scale)
    found = {}
    for name, given, used in (("center", center, centres), ("scale", scale, spreads)):
        if used is not None:
            named = isinstance(given, bool | np.bool_ | pd.Series)
            found[f"scaled:{name}"] = pd.Series(used, data.columns if named else None)
    if data.index is None:
        set_array_attributes(values, found)
        return values
    scaled = r_matrix(values, data.index, data.columns)
    for name, vector in found.items():
        set_attribute(scaled, name, vector)
    return scaled


def standardise(
    values: Floats, center: bool | Data = True, scale: bool | Data = True
) -> tuple[Floats | None, Floats | None]:
    """Centre and scale a fresh (n, p) array in place, to R's last bit; return what was used."""
    centres = spreads = None
    with np.errstate(all="ignore"):
        if not isinstance(center, bool | np.bool_):
            centres = _one_per_column(center, values, "center")
        elif center:
            centres = with_undefined(column_means(values, skip_na=True))
        if centres is not None:
            values -= centres
        if not isinstance(scale, bool | np.bool_):
            spreads = _one_per_column(scale, values, "scale")
        elif scale:
            squares = values * values
            missing = np.isnan(squares)
            known = len(values) - (missing.sum(axis=0) if missing.any() else 0)
            spreads = np.sqrt(column_sums(squares, skip_na=True) / np.maximum(1, known - 1))
        if spreads is not None:
            is_constant = spreads == 0
            constant = values[:, is_constant]
            values /= spreads
            values[:, is_constant] = with_undefined(values[:, is_constant], constant)
    return centres, spreads


def _one_per_column(given: Data, values: Floats, name: str) -> Floats:
    vector = as_data_matrix(given, name=name, refusal=f"'{name}' must be numeric").by_row().ravel()
    if len(vector) != values.shape[1]:
        raise ValueError(
            f"length of '{name}' must equal the number of columns of 'x' "
            f"(got {len(vector)} for {values.shape[1]} columns)"
        )
    return vector
