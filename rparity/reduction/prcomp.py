"""``prcomp``: principal components by the singular value decomposition."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from rparity.base.eigen import NOT_FINITE
from rparity.base.scale import standardise
from rparity.base.signed_svd import signed_svd
from rparity.base.svd import require_extent
from rparity.core.arguments import as_count, as_flag, as_number, r_function
from rparity.core.data import DataMatrix, as_data_matrix
from rparity.core.extended import column_means
from rparity.core.generics import predict, summary
from rparity.core.labels import numbered, per_row, r_matrix
from rparity.core.numbers import round_r
from rparity.core.printing import format_matrix, format_vector
from rparity.core.result import Result, component
from rparity.core.types import Data, Floats
from rparity.reduction.centred import is_small, project, qr_factor, quick_means, scatter
from rparity.reduction.components import IMPORTANCE, disregard, importance, new_scores
from rparity.reduction.model_frame import ModelFrame, formula_form, refuse_without_formula

_TALL = 3  # rows per column, from which LAPACK itself starts with a QR factorisation
_MOST_CANCELLATION = 1e3  # sums of products then still give each variance to 13 digits
_COLLINEAR = 1e22  # with more cancellation, rounding noise has a say in the signs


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
def summarise_prcomp(object: Prcomp) -> PrcompSummary:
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
        return new_scores(newdata, object.rotation, object.center, object.scale)
    if object.x is None:
        raise ValueError("no scores are available: refit with 'retx=TRUE'")
    return object.x.copy()


@dataclass(frozen=True, slots=True)
class _Axes:
    """The singular values and right vectors of standardised data."""

    centres: Floats | None
    spreads: Floats | None
    singular_values: Floats
    vectors: Floats  # (p, min(n, p))


def _fit(x: Data, retx: bool, center: Data, scale: Data, tol: Any, rank: Any) -> Prcomp:
    data = as_data_matrix(x, refusal="'x' must be numeric or complex")
    n, p = data.shape
    k = require_extent(n, p)
    if rank is not None:
        k = min(k, as_count(rank, "rank_"))
        if k < 1:
            raise ValueError(f"as.integer(rank.) > 0 is not TRUE (got rank_={rank})")
    is_tall = n >= _TALL * p and not is_small(data.values)
    axes = (_tall_axes if is_tall else _direct_axes)(data, center, scale)
    sdev = axes.singular_values / math.sqrt(max(1, n - 1))
    if tol is not None:
        k = min(k, int((sdev > sdev[0] * as_number(tol, "tol")).sum()))
        if not k:
            raise ValueError(
                f"length of 'dimnames' [2] not equal to array extent: tol={tol} leaves no component"
            )
    rotation = axes.vectors[:, :k]
    scores = None
    if retx:
        centres = np.zeros(p) if axes.centres is None else axes.centres
        weights = rotation if axes.spreads is None else rotation / axes.spreads[:, None]
        scores = per_row(project(data.values, centres, weights), data.index, numbered("PC", k))
    return Prcomp(
        sdev=sdev,
        rotation=r_matrix(rotation, data.columns, numbered("PC", k)),
        center=_as_used(axes.centres, center, data),
        scale=_as_used(axes.spreads, scale, data),
        x=scores,
    )


def _as_used(used: Floats | None, given: Data, data: DataMatrix) -> pd.Series | Literal[False]:
    if used is None:
        return False
    labels = data.columns if isinstance(given, bool | np.bool_) else getattr(given, "index", None)
    return pd.Series(used, labels if isinstance(labels, pd.Index) else None, copy=False)


def _direct_axes(data: DataMatrix, center: Data, scale: Data) -> _Axes:
    """Decompose the standardised data themselves, by the very steps that R takes."""
    data.require_finite(NOT_FINITE)
    values = data.by_row()
    centres, spreads = standardise(values, center, scale)
    _check_spreads(data, spreads)
    return _decompose(values, centres, spreads)


def _tall_axes(data: DataMatrix, center: Data, scale: Data) -> _Axes:
    """Decompose 2p rows that stand for all of them.

    LAPACK's signs follow from the first p rows and the sums of products alone. So the other rows
    give way to a triangle with the same sums: their Cholesky factor where that is accurate, and
    else their QR factor.
    """
    values, (n, p) = data.values, data.shape
    own_means, own_spreads = (isinstance(v, bool | np.bool_) and bool(v) for v in (center, scale))
    centres, spreads = standardise(np.zeros((1, p)), center, scale)  # reads any given vectors
    if own_means:
        centres = quick_means(values, column_means)
    origin = np.zeros(p) if centres is None else centres
    products = scatter(values[p:], origin)
    with np.errstate(all="ignore"):
        head = values[:p] - origin
        squares = products.diagonal() + (head * head).sum(axis=0)
    if not np.isfinite(squares).all():
        return _direct_axes(data, center, scale)
    if own_spreads:
        spreads = np.sqrt(squares / (n - 1))
    _check_spreads(data, spreads)
    divisors = np.ones(p) if spreads is None else spreads

    def attempt(triangle: Floats, most_cancellation: float) -> _Axes | None:
        axes = _decompose(np.vstack([head, triangle]) / divisors, centres, spreads)
        uncancelled = (squares / divisors**2) @ axes.vectors**2
        return axes if (uncancelled / most_cancellation <= axes.singular_values**2).all() else None

    cholesky = _cholesky_factor(products)
    return (
        (None if cholesky is None else attempt(cholesky, _MOST_CANCELLATION))
        or attempt(qr_factor(values[p:], origin), _COLLINEAR)
        or _direct_axes(data, center, scale)
    )


def _cholesky_factor(products: Floats) -> Floats | None:
    if products.diagonal().min() < 1e-280:  # some products have underflowed
        return None
    try:
        return np.linalg.cholesky(products, upper=True).astype(np.float64)
    except np.linalg.LinAlgError:
        return None


def _decompose(rows: Floats, centres: Floats | None, spreads: Floats | None) -> _Axes:
    if not np.isfinite(rows).all():
        raise ValueError(f"{NOT_FINITE}: the data overflow, or 'center' or 'scale' is not finite")
    _, singular_values, right = signed_svd(rows, with_left=False)
    return _Axes(centres, spreads, singular_values, right.T)


def _check_spreads(data: DataMatrix, spreads: Floats | None) -> None:
    if spreads is not None and not spreads.all():
        raise ValueError(
            "cannot rescale a constant/zero column to unit variance: "
            f"drop {data.name_columns(spreads == 0)}, or do not scale"
        )
