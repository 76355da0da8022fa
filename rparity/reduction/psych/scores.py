"""Factor scores (Grice 2001): the weights of each method, and psych's ``factor.scores``."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.types import Data, Floats
from rparity.reduction.algebra import QUICK, pseudo_inverse
from rparity.reduction.psych.correlation_input import is_singular, read_correlations
from rparity.reduction.psych.pattern import Pattern
from rparity.reduction.psych.result import optional, refuse_unless_default
from rparity.reduction.psych.statistics import determinacy, score_correlations
from rparity.values.arguments import as_flag, match_choice, r_function
from rparity.values.conditions import message
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import per_row, r_matrix
from rparity.values.result import Result

SCORINGS = ("regression", "Thurstone", "tenBerge", "Anderson", "Bartlett")


class FactorScores(Result):
    """The list that psych's ``factor.scores`` returns."""

    scores: Any  # (n, factors), or None for a matrix of correlations
    weights: pd.DataFrame
    r_scores: pd.DataFrame
    missing: bool | None = optional()
    R2: pd.Series


@r_function
@one_blas_thread()
def factor_scores(
    x: Data,
    f: Any,
    Phi: Data = None,
    method: str = "tenBerge",
    rho: Data = None,
    missing: bool = False,
    impute: str = "none",
    Grice: bool = False,
) -> FactorScores:
    """Estimate each row's factors, as R's ``psych::factor.scores`` does.

    The methods are those of Grice (2001), *Psychological Methods* 6, 430-450.

    Parameters
    ----------
    x : DataFrame or matrix
        Numeric data, or their correlations if only the weights are wanted.
    f : result or matrix
        A fit, such as that of `fa`, `principal` or `factanal`, or its loadings.
    Phi : matrix, optional
        The correlations of the factors, if `f` holds only loadings.
    method : {"tenBerge", "regression", "Thurstone", "Anderson", "Bartlett"}
        ten Berge's scores keep the correlations of the factors, and Anderson's are uncorrelated.
        Thurstone's are those of regression.
    rho : matrix, optional
        The correlations to use in place of those of `x`.
    missing, impute : optional
        Only their defaults: a row with a missing value gets missing scores.
    Grice : bool
        Find ``R2`` from the observed correlations, and not from the model's.

    Returns
    -------
    FactorScores
        With the ``scores``, the ``weights``, the correlations ``r_scores`` of the scores, and the
        share ``R2`` of each factor that scores can determine.

    Examples
    --------
    >>> from rparity import data, fa
    >>> x = data("attitude")
    >>> factor_scores(x, fa(x, 2)).scores.std().round(6).tolist()
    [1.0, 1.0]
    """
    refuse_unless_default("factor_scores", missing=(missing, False), impute=(impute, "none"))
    method = match_choice(method, SCORINGS, "method")
    if isinstance(f, Result):
        Phi, f = f["Phi"] if "Phi" in list(f) else Phi, f["loadings"]
        method = method if np.shape(f)[1] > 1 else "regression"  # as in R, for a fit of one factor
    loadings, data = as_data_matrix(f, name="f"), read_correlations(x, covar=True)
    basis = data if rho is None else read_correlations(rho, covar=True)
    basis.require_full_rank()
    if not len(basis.values) == len(data.values) == loadings.shape[0]:
        raise ValueError(
            f"non-conformable arguments: there are loadings of {loadings.shape[0]} variables, "
            f"but 'x' has {len(data.values)}"
        )
    phi = None if Phi is None else as_data_matrix(Phi, name="Phi").values
    pattern = Pattern(loadings.values, loadings.columns, phi)
    weights, names = score_weights(method, basis.values, pattern), pattern.names
    return FactorScores(
        scores=None if data.rows is None else standard_scores(data.rows, weights, names),
        weights=r_matrix(weights, loadings.index, names),
        r_scores=r_matrix(score_correlations(basis.values, weights), names, names),
        missing=None if data.rows is None else False,
        R2=pd.Series(determinacy(basis.values, pattern, as_flag(Grice, "Grice")), names),
    )


def score_weights(method: str, r: Floats, pattern: Pattern) -> Any:
    """Return the weights that one of the `SCORINGS` gives to the standardised variables."""
    loadings = pattern.loadings
    if method in ("Bartlett", "Anderson"):
        weighted = loadings / (1 - (loadings * pattern.structure).sum(axis=1, keepdims=True))
        if method == "Anderson":
            return weighted @ _power(weighted.T @ r @ weighted, -0.5)
        return np.linalg.solve(loadings.T @ weighted, weighted.T).T
    if method == "tenBerge" and loadings.shape[1] > 1:
        root = np.eye(loadings.shape[1]) if pattern.phi is None else _power(pattern.phi, 0.5)
        weights = np.linalg.solve(r, loadings @ root)
        return weights @ _power(root @ loadings.T @ weights, -0.5) @ root
    if is_singular(r):
        message("In factor.scores, the correlation matrix is singular, the pseudo inverse is  used")
        return pseudo_inverse(r, QUICK) @ pattern.structure
    return np.linalg.solve(r, pattern.structure)


def filled(rows: DataMatrix, impute: str) -> DataMatrix:
    """Put each column's median in its gaps, or its mean if `impute` says so."""
    middles = (np.nanmean if impute == "mean" else np.nanmedian)(rows.values, axis=0)
    return replace(rows, values=np.where(np.isnan(rows.values), middles, rows.values))


def standard_scores(
    rows: DataMatrix, weights: Floats, names: pd.Index, standard: DataMatrix | None = None
) -> Any:
    """Weight the rows, in the standard units of themselves or of others. A gap gives NA."""
    basis = (rows if standard is None else standard).values
    centres = _centres(basis)
    centred = basis - centres
    counts = np.full(basis.shape[1], len(basis))
    if (gaps := np.isnan(centred)).any():
        squared, counts = np.where(gaps, 0, centred), counts - gaps.sum(axis=0)
    else:
        squared = centred
    with np.errstate(all="ignore"):  # one row has no spread
        spreads = np.sqrt(np.einsum("ij,ij->j", squared, squared) / (counts - 1))
        centred = centred if standard is None else rows.values - centres
        return per_row(centred @ (weights / spreads[:, None]), rows.index, names)


def centred_scores(rows: DataMatrix, weights: Floats, names: pd.Index) -> Any:
    return per_row((rows.values - _centres(rows.values)) @ weights, rows.index, names)


def _centres(values: Floats) -> Floats:
    means = values.mean(axis=0)
    return np.nanmean(values, axis=0) if np.isnan(means).any() else means


def _power(square: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(square)
    return (vectors * values**exponent) @ vectors.T
