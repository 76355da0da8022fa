"""``prcomp``: principal components by the singular value decomposition."""

import math
from typing import Any, Literal

import numpy as np
import pandas as pd

from rparity.base.svd import require_extent
from rparity.numerics.types import Data, Floats
from rparity.reduction.components import IMPORTANCE, disregard, importance, new_scores
from rparity.reduction.model_frame import ModelFrame, formula_form, refuse_without_formula
from rparity.reduction.principal_axes import principal_axes
from rparity.values.arguments import as_count, as_flag, as_number, r_function
from rparity.values.attributes import attributes
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.generics import predict, summary
from rparity.values.labels import numbered, per_row, r_matrix
from rparity.values.numbers import round_r
from rparity.values.printing import format_matrix, format_vector
from rparity.values.result import Result, component


class Prcomp(Result):
    """R's ``prcomp`` object."""

    r_class = ("prcomp",)
    _synonyms = {"loadings": "rotation", "scores": "x"}  # noqa: RUF012

    sdev: Floats  # (min(n, p),), even where `rotation` is cut
    rotation: pd.DataFrame  # (p, k)
    center: pd.Series | Literal[False]
    scale: pd.Series | Literal[False]
    x: Any = component(optional=True, default=None)  # (n, k) scores
    call: str | None = component(optional=True, default=None)  # only with a formula
    na_action: pd.Series | None = component(optional=True, default=None)
    # Whether `scale` only repeats what `scale()` did to the input before it was centred anew.
    _scaled_before: bool = False

    def format(self, digits: int = 7, *, print_x: bool = False) -> str:
        p, k = np.shape(self.rotation)
        text = (
            f"Standard deviations (1, .., p={len(self.sdev)}):\n"
            f"{format_vector(self.sdev, digits)}\n\n"
            f"Rotation (n x k) = ({p} x {k}):\n{format_matrix(self.rotation, digits)}"
        )
        if print_x and self.x is not None:
            names = list(numbered("PC", k))
            text += f"\n\nRotated variables:\n{format_matrix(self.x, digits, column_names=names)}"
        return text


class PrcompSummary(Prcomp):
    """R's ``summary.prcomp``."""

    r_class = ("summary.prcomp",)

    importance: pd.DataFrame  # its proportions are rounded to 5 decimals, as in R

    def format(self, digits: int = 4, *, print_x: bool = False) -> str:
        k, count = np.shape(self.rotation)[1], len(self.sdev)
        which = f"first k={k} (out of {count}) " if k < count else ""
        table = format_matrix(self.importance.iloc[:, :k], digits)
        return f"Importance of {which}components:\n{table}"


@formula_form
@r_function
def prcomp(
    x: Data = None,
    retx: bool = True,
    center: bool | Data = True,
    scale_: bool | Data = False,
    tol: float | None = None,
    rank_: int | None = None,
    *,
    scale: bool | Data = None,
    formula: str | None = None,
    data: Data = None,
    subset: Data = None,
    na_action: Any = None,
    **disregarded: Any,
) -> Prcomp:
    """Find principal components, as R's ``stats::prcomp`` does, with R's signs.

    With at most 25 columns, or at most 25 rows, it has the very bits of CRAN's R, so that
    clustering the scores breaks ties as R does.

    Parameters
    ----------
    x : DataFrame, matrix or formula
        Numeric columns without missing values; or text such as ``"~ . - Species"``, followed by
        `data`.
    retx : bool
        Whether to keep the scores.
    center, scale_ : bool or vector
        As for `scale`. Variances have the divisor n - 1.
    tol : float, optional
        Drop the components whose standard deviation is at most `tol` times the first one's.
    rank_ : int, optional
        Keep at most this many components.
    scale : bool or vector, optional
        The everyday spelling of `scale_`.
    formula, data : str and DataFrame, optional
        The columns to use, and the frame that holds them.
    subset : booleans or positions from 0, optional
        With a formula, the rows to use.
    na_action : {"na_omit", "na_exclude", "na_fail"}, optional
        With a formula, incomplete rows are dropped, given NA scores, or refused.
    **disregarded
        Other arguments only get a warning, as in R.

    Returns
    -------
    Prcomp
        With ``sdev``, ``rotation`` (the loadings), ``center``, ``scale`` and ``x`` (the scores).

    References
    ----------
    Mardia, K. V., Kent, J. T. and Bibby, J. M. (1979). Multivariate Analysis. Academic Press.

    Examples
    --------
    >>> from rparity import data
    >>> summary(prcomp(data("USArrests"), scale=True))
    Importance of components:
                              PC1    PC2     PC3     PC4
    Standard deviation     1.5749 0.9949 0.59713 0.41645
    Proportion of Variance 0.6201 0.2474 0.08914 0.04336
    Cumulative Proportion  0.6201 0.8675 0.95664 1.00000
    """
    disregard("prcomp", disregarded)
    if scale is not None and scale_ is not False:
        raise TypeError('formal argument "scale." matched by multiple actual arguments')
    scaling = scale_ if scale is None else scale
    if formula is None:
        refuse_without_formula("prcomp", data=data, subset=subset, na_action=na_action)
        return _fit(x, as_flag(retx, "retx"), center, scaling, tol, rank_)
    model = ModelFrame.of(
        formula, data, subset, na_action, "PCA applies only to numerical variables"
    )
    fit = _fit(model.rows, as_flag(retx, "retx"), center, scaling, tol, rank_)
    fit.x, fit.call, fit.na_action = model.scores(fit.x), "", model.na_action
    return fit


@summary.register
def summarise_prcomp(object: Prcomp, **disregarded: Any) -> PrcompSummary:
    disregard("summary.prcomp", disregarded)
    rows = importance(object.sdev)
    rows[1:] = round_r(rows[1:], 5)
    kept = np.shape(object.rotation)[1]
    names = numbered("PC", kept)
    if unnamed := len(object.sdev) - kept:  # R gives the components that were cut no names
        names = names.append(pd.Index([""] * unnamed))
    table = r_matrix(rows, IMPORTANCE.view(), names)
    return PrcompSummary(**vars(object) | {"importance": table})


@predict.register
def predict_prcomp(object: Prcomp, newdata: Data = None) -> Any:
    if newdata is not None:
        if object._scaled_before:
            warn(
                "this fit was made from scale(x), so predict() takes 'newdata' as scaled in the "
                "same way. R divides it by the scales again, without their centres, and gives "
                "other numbers. To predict from raw rows, fit prcomp(x, scale=True)"
            )
        scale = False if object._scaled_before else object.scale
        return new_scores(newdata, object.rotation, object.center, scale)
    if object.x is None:
        raise ValueError("no scores are available: refit with 'retx=TRUE'")
    return object.x.copy()


def _fit(x: Data, retx: bool, center: Data, scale: Data, tol: Any, rank: Any) -> Prcomp:
    data = as_data_matrix(x, refusal="'x' must be numeric or complex")
    n, p = data.shape
    k = require_extent(n, p)
    if rank is not None:
        k = min(k, as_count(rank, "rank_"))
        if k < 1:
            raise ValueError(f"as.integer(rank.) > 0 is not TRUE (got rank_={rank})")
    axes = principal_axes(data, center, scale)
    sdev = axes.singular_values / math.sqrt(max(1, n - 1))
    if tol is not None:
        k = min(k, int((sdev > sdev[0] * as_number(tol, "tol")).sum()))
        if not k:
            raise ValueError(
                f"length of 'dimnames' [2] not equal to array extent: tol={tol} leaves no component"
            )
    rotation = axes.vectors[:, :k]
    scores = per_row(axes.scores(data.values, k), data.index, numbered("PC", k)) if retx else None
    earlier = attributes(x)  # R reports what `scale()` did, where it does nothing itself
    used_centres, used_spreads = (
        _as_used(axes.centres, center, data),
        _as_used(axes.spreads, scale, data),
    )
    return Prcomp(
        sdev=sdev,
        rotation=r_matrix(rotation, data.columns, numbered("PC", k)),
        center=earlier.get("scaled:center", False) if used_centres is False else used_centres,
        scale=earlier.get("scaled:scale", False) if used_spreads is False else used_spreads,
        _scaled_before=used_spreads is False
        and used_centres is not False
        and "scaled:scale" in earlier,
        x=scores,
    )


def _as_used(used: Floats | None, given: Data, data: DataMatrix) -> pd.Series | Literal[False]:
    if used is None:
        return False
    labels = data.columns if isinstance(given, bool | np.bool_) else getattr(given, "index", None)
    return pd.Series(used, labels if isinstance(labels, pd.Index) else None, copy=False)
