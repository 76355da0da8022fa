"""``princomp``: principal components by the eigenvectors of the covariance matrix."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.eigen import NOT_FINITE
from rparity.numerics.linalg.symmetric import symmetric_eigen
from rparity.numerics.types import Data, Floats
from rparity.reduction.components import (
    IMPORTANCE,
    disregard,
    importance,
    new_scores,
    standardised_product,
)
from rparity.reduction.covariance_input import FINITE_ONLY, Moments
from rparity.reduction.loadings import Loadings, format_blanked
from rparity.reduction.model_frame import (
    ModelFrame,
    formula_form,
    refuse_without_formula,
    subset_rows,
)
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.generics import predict, summary
from rparity.values.labels import numbered, per_row, r_matrix
from rparity.values.numbers import as_text
from rparity.values.printing import format_matrix, format_vector
from rparity.values.result import Result, component

_ROUNDING = 9 * np.finfo(np.float64).eps  # how far below zero R lets an eigenvalue fall


class Princomp(Result):
    """R's ``princomp`` object."""

    r_class = ("princomp",)
    _synonyms = {"rotation": "loadings", "x": "scores"}  # noqa: RUF012

    sdev: pd.Series
    loadings: Loadings  # (p, p)
    center: pd.Series  # NA if only a covariance matrix was given
    scale: pd.Series
    n_obs: int | float  # NA likewise
    scores: Any  # (n, p), or None
    call: str = ""
    na_action: pd.Series | None = component(optional=True, default=None)

    def format(self, digits: int = 7) -> str:
        return (
            f"Call:\n{self.call}\n\nStandard deviations:\n{format_vector(self.sdev, digits)}\n\n"
            f" {len(self.scale)}  variables and  {as_text(self.n_obs)} observations."
        )


class PrincompSummary(Princomp):
    """R's ``summary.princomp``."""

    r_class = ("summary.princomp",)

    cutoff: float
    print_loadings: bool

    @r_function
    def format(
        self, digits: int = 3, loadings: bool | None = None, cutoff: float | None = None
    ) -> str:
        """Return R's text. As in R, `digits` applies to the loadings alone."""
        table = r_matrix(importance(self.sdev), IMPORTANCE, numbered("Comp.", len(self.sdev)))
        text = f"Importance of components:\n{format_matrix(table)}"
        if self.print_loadings if loadings is None else loadings:
            cutoff = self.cutoff if cutoff is None else cutoff
            text += f"\n{format_blanked(self.loadings, digits, cutoff)}"
        return text


@formula_form
@r_function
def princomp(
    x: Data = None,
    cor: bool = False,
    scores: bool = True,
    covmat: Data = None,
    subset: Data = None,
    fix_sign: bool = True,
    *,
    formula: str | None = None,
    data: Data = None,
    na_action: Any = None,
    **disregarded: Any,
) -> Princomp:
    """Find principal components, as R's ``stats::princomp`` does (the divisor is n).

    Parameters
    ----------
    x : DataFrame, matrix or formula
        Numeric columns without missing values, and no more columns than rows; or text such as
        ``"~ . - Species"``, followed by `data`.
    cor : bool
        Use the correlations in place of the covariances.
    scores : bool
        Whether to keep the scores.
    covmat : matrix or dict, optional
        A covariance matrix to use in place of `x`'s, or a dict of ``cov``, ``n_obs`` and
        ``center``.
    subset : booleans or positions from 0, optional
        The rows to use.
    fix_sign : bool
        Make the first variable's loadings non-negative.
    formula, data : str and DataFrame, optional
        The columns to use, and the frame that holds them.
    na_action : {"na_omit", "na_exclude", "na_fail"}, optional
        With a formula, incomplete rows are dropped, given NA scores, or refused.
    **disregarded
        Other arguments only get a warning, as in R.

    Returns
    -------
    Princomp
        With ``sdev``, ``loadings``, ``center``, ``scale``, ``n_obs``, ``scores`` and ``call``.

    References
    ----------
    Mardia, K. V., Kent, J. T. and Bibby, J. M. (1979). Multivariate Analysis. Academic Press.

    Examples
    --------
    >>> from rparity import data
    >>> princomp(data("USArrests"), cor=True).sdev.round(4).tolist()
    [1.5749, 0.9949, 0.5971, 0.4164]
    """
    disregard("princomp", disregarded)
    options = as_flag(cor, "cor"), as_flag(scores, "scores"), as_flag(fix_sign, "fix_sign")
    if formula is None:
        refuse_without_formula("princomp", data=data, na_action=na_action)
        return _fit(_rows(x, subset), covmat, *options)
    model = ModelFrame.of(
        formula, data, subset, na_action, "PCA applies only to numerical variables"
    )
    fit = _fit(_rows(model.rows, None), covmat, *options)
    fit.scores, fit.na_action = model.scores(fit.scores), model.na_action
    return fit


@summary.register
@r_function
def summarise_princomp(
    object: Princomp, loadings: bool = False, cutoff: float = 0.1, *, digits: Any = None
) -> PrincompSummary:
    """As in R, `digits` has no effect here: give it to `print_r`."""
    fit = {name: getattr(object, name) for name in Princomp._field_names}
    return PrincompSummary(
        **fit, cutoff=as_number(cutoff, "cutoff"), print_loadings=as_flag(loadings, "loadings")
    )


@predict.register
def predict_princomp(object: Princomp, newdata: Data = None) -> Any:
    if newdata is not None:
        return new_scores(newdata, object.loadings, object.center, object.scale)
    return None if object.scores is None else object.scores.copy()


def _rows(x: Data, subset: Data) -> DataMatrix | None:
    if x is None:
        return None
    data = as_data_matrix(x, refusal=FINITE_ONLY)
    if subset is None:
        return data
    kept = subset_rows(subset, data.shape[0])
    index = None if data.index is None else data.index[kept]
    return DataMatrix(data.values[kept], index, data.columns)


def _fit(
    data: DataMatrix | None, covmat: Data, cor: bool, scores: bool, fix_sign: bool
) -> Princomp:
    moments = _moments(data, covmat)
    p = len(moments.covariance)
    matrix, spreads = moments.covariance, np.ones(p)
    if cor:
        matrix, spreads = moments.standardised("cannot use 'cor = TRUE' with a constant variable")
    variances, vectors = _principal_axes(matrix, is_given=covmat is not None)
    if fix_sign:
        vectors *= np.where(vectors[0] < 0, -1.0, 1.0)
    projected = None
    if scores and data is not None and moments.centres is not None:
        if data.shape[1] != p:
            raise ValueError(f"non-conformable arguments: 'x' needs the {p} columns of 'covmat'")
        values = standardised_product(data.values, moments.centres, spreads, vectors)
        projected = per_row(values, data.index, numbered("Comp.", p))
    unknown = pd.Series(np.full(p, np.nan)) if moments.centres is None else None
    return Princomp(
        sdev=pd.Series(np.sqrt(variances), numbered("Comp.", p), copy=False),
        loadings=Loadings.of(vectors, moments.variables, numbered("Comp.", p)),
        center=pd.Series(moments.centres, moments.variables) if unknown is None else unknown,
        scale=pd.Series(spreads, moments.variables, copy=False),
        n_obs=math.nan if moments.n_obs is None else moments.n_obs,
        scores=projected,
    )


def _moments(data: DataMatrix | None, covmat: Data) -> Moments:
    if covmat is not None:
        moments = Moments.given(covmat)
        if data is not None and not isinstance(covmat, Mapping | Result):
            warn("both 'x' and 'covmat' were supplied: 'x' will be ignored")
        return moments
    if data is None:
        raise TypeError("argument is of length zero: princomp() needs 'x' or 'covmat'")
    n, p = data.shape
    if n < p:
        raise ValueError(
            "'princomp' can only be used with more units than variables "
            f"(got {n} rows and {p} columns); use prcomp"
        )
    if not p:
        raise ValueError("0 x 0 matrix: 'x' has no columns")
    if n == 1:
        data.require_finite(FINITE_ONLY)
        raise ValueError(f"{NOT_FINITE}: a single row has no variance")
    moments = Moments.of_data(data)
    return replace(moments, covariance=moments.covariance * (1 - 1 / n))


def _principal_axes(matrix: Floats, is_given: bool) -> tuple[Floats, Floats]:
    if not np.isfinite(matrix).all():
        raise ValueError(f"{NOT_FINITE}: the covariances overflow; rescale the data")
    variances, vectors = symmetric_eigen(matrix)
    if is_given and variances[-1] < -_ROUNDING * variances[0]:
        raise ValueError(
            "covariance matrix is not non-negative definite: 'covmat' has the eigenvalue "
            f"{variances[-1]:.3g}"
        )
    return np.maximum(variances, 0.0), vectors
