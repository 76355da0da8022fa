"""``mahalanobis``: squared distances from a centre, in the metric of a covariance matrix."""

from typing import Any

import numpy as np

from rparity.numerics import extended
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import per_row

_EPSILON = float(np.finfo(np.float64).eps)
_BLOCK = 2**15  # values at a time, so that the temporaries stay in the cache


@r_function
def mahalanobis(
    x: Data, center: Data, cov: Data, inverted: bool = False, *, tol: float = _EPSILON
) -> Any:
    """Return each row's squared Mahalanobis distance, as R's ``stats::mahalanobis`` does.

    scipy's function of this name returns the root.

    Parameters
    ----------
    x : DataFrame or matrix, or a vector for a single row
        The rows to measure.
    center : vector or False
        Subtracted from each row, by position.
    cov : square matrix
        The covariances of the columns.
    inverted : bool
        Whether `cov` is already the inverse.
    tol : float
        The reciprocal condition number below which `cov` counts as singular.

    Returns
    -------
    Series, or an array if `x` has no index

    References
    ----------
    Mardia, K. V., Kent, J. T. and Bibby, J. M. (1979). Multivariate Analysis. Academic Press.

    Examples
    --------
    >>> mahalanobis([[3, 0], [1, 2]], [1, 0], [[4, 0], [0, 1]]).tolist()
    [1.0, 4.0]
    """
    data = as_data_matrix(x, refusal="non-numeric argument to binary operator")
    rows, index = (data.values.T, None) if np.ndim(x) < 2 else (data.values, data.index)
    n, p = rows.shape
    centre = as_data_matrix(center, name="center").values.ravel()
    if len(centre) not in (1, p):
        raise ValueError(f"non-conformable arguments: 'center' has {len(centre)} values, 'x' {p}")
    matrix = as_data_matrix(cov, name="cov", refusal="'cov' must be numeric").by_row()
    if matrix.shape != (p, p):
        raise ValueError(f"non-conformable arguments: 'cov' is {matrix.shape} for {p} columns")
    inverse = matrix if as_flag(inverted, "inverted") else _invert(matrix, as_number(tol, "tol"))
    distances, step = np.empty(n), max(256, _BLOCK // max(p, 1))
    with np.errstate(all="ignore"):
        for start in range(0, n, step):
            centred = rows[start : start + step].T - centre[:, None]
            distances[start : start + step] = extended.column_sums(inverse @ centred * centred)
    return per_row(distances, index)


def _invert(matrix: Floats, tol: float) -> Floats:
    """Return the inverse, refusing what R's ``solve`` refuses."""
    from scipy.linalg.lapack import dgecon, dgesv

    if not matrix.size:
        raise ValueError("'a' is 0-diml: there are no columns")
    if not np.isfinite(matrix).all():
        return np.full(matrix.shape, np.nan)
    advice = "drop constant or collinear columns, and use more rows than columns"
    factors, _, inverse, zero = dgesv(matrix, np.eye(len(matrix)))
    if zero:
        raise ValueError(
            f"Lapack routine dgesv: system is exactly singular: U[{zero},{zero}] = 0; {advice}"
        )
    reciprocal = dgecon(factors, np.abs(matrix).sum(axis=0).max())[0]
    if reciprocal < tol:
        raise ValueError(
            f"system is computationally singular: reciprocal condition number = {reciprocal:g}; "
            f"{advice}"
        )
    return inverse
