"""``varimax`` (Kaiser 1958) and ``promax`` (Hendrickson and White 1964)."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np

from rparity.base.eigen import NOT_FINITE
from rparity.base.svd import require_extent
from rparity.numerics.types import Data, Floats
from rparity.reduction.algebra import QUICK, Algebra
from rparity.reduction.loadings import Loadings
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.result import Result

_MOST_ROUNDS = 1000


class Rotation(Result):
    """The list that R's ``varimax`` and ``promax`` return."""

    loadings: Loadings  # the given ones times `rotmat`
    rotmat: Floats


@r_function
def varimax(x: Data, normalize: bool = True, eps: float = 1e-5) -> Any:
    """Rotate loadings so that each is large or small, as R's ``stats::varimax`` does.

    Parameters
    ----------
    x : DataFrame or matrix
        Loadings, with a row for each variable.
    normalize : bool
        Give each row unit length while rotating.
    eps : float
        Stop when the criterion grows by less than this share.

    Returns
    -------
    Rotation
        With the rotated ``loadings`` and the orthogonal ``rotmat``. As in R, a single column
        comes back as it is.

    References
    ----------
    Kaiser, H. F. (1958). The varimax criterion for analytic rotation in factor analysis.
    Psychometrika, 23, 187-200.

    Examples
    --------
    >>> varimax([[0.6, 0.5], [0.7, 0.6], [0.7, -0.6], [0.5, -0.2]]).rotmat.round(2).tolist()
    [[0.75, 0.66], [-0.66, 0.75]]
    """
    return _rotate(x, lambda values: varimax_matrix(values, normalize, eps))


@r_function
def promax(x: Data, m: float = 4) -> Any:
    """Rotate loadings obliquely, as R's ``stats::promax`` does.

    Parameters
    ----------
    x : DataFrame or matrix
        Loadings, with a row for each variable.
    m : float
        The power to which the varimax loadings are raised to make the target.

    Returns
    -------
    Rotation
        With the rotated ``loadings`` and ``rotmat``. As in R, a single column comes back as it is.

    References
    ----------
    Hendrickson, A. E. and White, P. O. (1964). Promax: a quick method for rotation to oblique
    simple structure. British Journal of Statistical Psychology, 17, 65-70.

    Examples
    --------
    >>> promax([[0.6, 0.5], [0.6, -0.6], [0.7, 0.6]]).rotmat.shape
    (2, 2)
    """
    return _rotate(x, lambda values: promax_matrix(values, m))


def varimax_matrix(
    values: Floats, normalize: bool = True, eps: float = 1e-5, algebra: Algebra = QUICK
) -> Floats:
    """Return the varimax rotation of finite loadings."""
    tolerance, times = as_number(eps, "eps"), algebra.product
    if as_flag(normalize, "normalize"):
        values = values / row_lengths(values, algebra)
    rotated, criterion, ones = values, 0.0, np.ones((1, len(values)))
    for _ in range(_MOST_ROUNDS):
        pull = np.float_power(rotated, 3) - rotated * times(ones, rotated * rotated) / len(values)
        left, sizes, right = algebra.svd(times(values.T, pull))
        turn = times(left, right)
        previous, criterion = criterion, sizes.sum()
        if criterion < previous * (1 + tolerance):
            break
        rotated = times(values, turn)
    return turn


def row_lengths(values: Floats, algebra: Algebra = QUICK) -> Floats:
    """Return the column by which Kaiser's normalisation divides the loadings."""
    lengths = np.sqrt(algebra.row_sums(values * values))
    if not lengths.all():
        raise ValueError(f"{NOT_FINITE}: a row of zeros cannot be normalised; drop it")
    return lengths[:, None]


def promax_matrix(values: Floats, m: float = 4) -> Floats:
    """Return the promax transformation of finite loadings."""
    turn = varimax_matrix(values)
    rotated = values @ turn
    target = rotated * np.abs(rotated) ** (as_number(m, "m") - 1)
    shear, _, rank, _ = np.linalg.lstsq(rotated, target, rcond=1e-7)
    if rank < len(shear):
        raise ValueError("system is computationally singular: a factor is empty; use fewer")
    return turn @ (shear * np.sqrt(np.linalg.inv(shear.T @ shear).diagonal()))


def _rotate(x: Data, find_matrix: Callable[[Floats], Floats]) -> Any:
    data = as_data_matrix(x)
    if data.shape[1] < 2:
        return (
            Loadings.of(data.by_row(), data.index, data.columns)
            if isinstance(x, Loadings)
            else copy(x)
        )
    require_extent(*data.shape)
    data.require_finite(NOT_FINITE)
    _, exponent = np.frexp(np.abs(data.values).max())
    turn = find_matrix(np.ldexp(data.values, -exponent))  # the same turn, and no power overflows
    return Rotation(loadings=Loadings.of(data.values @ turn, data.index, data.columns), rotmat=turn)
