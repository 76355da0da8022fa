"""``cancor``: canonical correlations, from the QR decompositions of two sets of columns."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.least_squares import LeastSquares
from rparity.numerics.extended import column_means
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import r_function
from rparity.values.columns import cycled
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import is_automatic, r_matrix
from rparity.values.result import Result


class Cancor(Result):
    """Canonical correlations, and the combinations of columns that have them."""

    cor: Floats
    xcoef: pd.DataFrame | Floats  # a column of coefficients for each combination
    ycoef: pd.DataFrame | Floats
    xcenter: pd.Series | Floats
    ycenter: pd.Series | Floats


@r_function
def cancor(x: Data, y: Data, xcenter: bool | Data = True, ycenter: bool | Data = True) -> Cancor:
    """Find the combinations of two sets of columns that correlate most, as R's ``cancor`` does.

    Parameters
    ----------
    x, y : DataFrame or matrix
        Numeric columns of the same rows. A column that follows from earlier ones is left out.
    xcenter, ycenter : bool or vector
        Whether to subtract the columns' means, or what to subtract.

    Returns
    -------
    Cancor

    References
    ----------
    Hotelling, H. (1936). Relations between two sets of variables. Biometrika, 28, 321-327.

    Examples
    --------
    >>> cancor([1, 2, 3, 4], [1, 3, 2, 4]).cor.round(6).tolist()
    [0.8]
    """
    first = as_data_matrix(x)
    second = as_data_matrix(y, name="y", refusal="'y' must be numeric")
    (n, _), (m, _) = first.shape, second.shape
    if n != m:
        raise ValueError(f"unequal number of rows in 'cancor': {n} in 'x' and {m} in 'y'")
    if not (first.values.size and second.values.size):
        raise ValueError("dimension 0 in 'x' or 'y'")
    y_centres, of_y = _decomposed(second, ycenter, "y", None)
    basis = of_y.reflected_back(np.eye(n, of_y.rank, order="F"))
    x_centres, of_x = _decomposed(first, xcenter, "x", basis)
    left, correlations, right = signed_svd(of_x.effects[: of_x.rank], full=True)
    return Cancor(
        cor=correlations,
        xcoef=_coefficients(of_x, left, first.columns),
        ycoef=_coefficients(of_y, right.T, second.columns),
        xcenter=x_centres,
        ycenter=y_centres,
    )


def _decomposed(
    data: DataMatrix, center: bool | Data, name: str, other: Floats | None
) -> tuple[Any, LeastSquares]:
    data.require_finite("NA/NaN/Inf in foreign function call (arg 1)")
    is_mean = isinstance(center, bool | np.bool_) and center
    if is_mean:
        centres = column_means(data.values)
    else:
        given = as_data_matrix(center, name=f"{name}center")
        given.require_finite(f"invalid '{name}center'")
        centres = cycled(given.values, data.shape[1])
    fit = LeastSquares.of(data.values - centres, other)
    if not fit.rank:
        raise ValueError(f"'{name}' has rank 0: all its columns are constant")
    is_named = is_mean and not is_automatic(data.columns)
    return pd.Series(centres, data.columns) if is_named else centres, fit


def _coefficients(fit: LeastSquares, axes: Floats, columns: pd.Index | None) -> Any:
    found = fit.solved(axes)
    if columns is None or is_automatic(columns):
        return found
    return r_matrix(found, columns.take(fit.pivot[: fit.rank]))
