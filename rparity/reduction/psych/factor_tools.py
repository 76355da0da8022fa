"""psych's small helpers around a fit: ``smc``, ``fa.sort`` and ``factor.congruence``."""

from copy import copy
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.reduction.loadings import Loadings
from rparity.reduction.psych.correlation_input import read_correlations
from rparity.reduction.psych.extraction import squared_multiple_correlations
from rparity.reduction.psych.principal import Solution
from rparity.reduction.psych.report import by_factor
from rparity.values.arguments import as_count, as_flag, r_function
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import numbered, r_labels, r_matrix
from rparity.values.numbers import round_r
from rparity.values.result import Result
from rparity.values.vectors import is_list, list_items


@r_function
def smc(R: Data, covar: bool = False) -> pd.Series:
    """Find how well the others predict each variable, as R's ``psych::smc`` does.

    Parameters
    ----------
    R : DataFrame or matrix
        Numeric data, or a symmetric matrix of their correlations or covariances.
    covar : bool
        Multiply by each variable's variance.

    Returns
    -------
    pandas.Series
        The squared multiple correlations, which are lower bounds of the communalities.

    Examples
    --------
    >>> smc([[1, 0.5], [0.5, 1]]).round(2).tolist()
    [0.25, 0.25]
    """
    covar = as_flag(covar, "covar")
    data = read_correlations(R, cor="cov" if covar else "cor", covar=covar)
    data.require_full_rank()
    names = numbered("V", len(data.values)) if data.variables is None else data.variables
    return pd.Series(squared_multiple_correlations(data.values), names)


@r_function
def fa_sort(fa_results: Any) -> Any:
    """Sort the variables by the factor on which they load most, as R's ``psych::fa.sort`` does.

    Parameters
    ----------
    fa_results : result or matrix
        A result of `fa` or `principal`, or loadings.

    Returns
    -------
    The same kind of value. A fit also gets the ``order`` of its variables, counted from 1.

    Examples
    --------
    >>> fa_sort([[0.1, 0.9], [0.8, 0.2]]).index.tolist()
    ['2', '1']
    """
    loadings = _loadings_of(fa_results)
    order = by_factor(loadings.values)
    names = pd.Index(r_labels(loadings.index, len(order)))[order]
    if not isinstance(fa_results, Result):
        wrap = Loadings.of if isinstance(fa_results, Loadings) else r_matrix
        return wrap(loadings.values[order], names, loadings.columns)
    if not isinstance(fa_results, Solution):
        raise TypeError("fa_sort takes a result of fa or principal, or a matrix of loadings")
    fit = copy(fa_results)
    fit.loadings = Loadings.of(loadings.values[order], names, loadings.columns)
    if fit.fn == "fa":  # R leaves that of components unsorted
        fit.Structure = Loadings.of(np.asarray(fit.Structure)[order], names, loadings.columns)
    for name in ("communality", "uniquenesses", "complexity"):
        fit[name] = fit[name].iloc[order]
    fit["order"] = order + 1
    return fit


@r_function
def factor_congruence(x: Any, y: Any = None, digits: int = 2) -> pd.DataFrame:
    """Compare the factors of two fits, as R's ``psych::factor.congruence`` does.

    Tucker's coefficient of congruence is the cosine of two columns of loadings.

    Parameters
    ----------
    x, y : results or matrices
        Fits of the same variables, or their loadings. Without `y`, `x` is a list of fits, and all
        their factors are compared.
    digits : int
        The decimals to keep.

    Returns
    -------
    DataFrame
        With a row for each factor of `x`, and a column for each factor of `y`.

    Examples
    --------
    >>> factor_congruence([[1.0], [0.0]], [[1.0], [1.0]]).to_numpy().tolist()
    [[0.71]]
    """
    if y is None:
        fits = map(_loadings_of, list_items(x)[0] if is_list(x) else [x])
        x = y = pd.concat([r_matrix(fit.values, None, fit.columns) for fit in fits], axis=1)
    first, second = _loadings_of(x), _loadings_of(y)
    if first.shape[0] != second.shape[0]:
        raise ValueError("non-conformable arguments: the fits must be of the same variables")
    a, b = (side.values / np.linalg.norm(side.values, axis=0) for side in (first, second))
    cosines = round_r(a.T @ b, as_count(digits, "digits", least=0))
    return r_matrix(cosines, first.columns, second.columns)


def _loadings_of(fit: Any) -> DataMatrix:
    return as_data_matrix(fit["loadings"] if isinstance(fit, Result) else fit)
