"""``lm``: a linear model that adds up columns, fitted by Householder's QR decomposition."""

from dataclasses import replace
from functools import singledispatch
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.base.indexing import ALL, at
from rparity.base.least_squares import TOLERANCE, LeastSquares
from rparity.base.model_matrix import Design, design, new_design
from rparity.numerics.types import Floats, Ints
from rparity.values.arguments import as_number, match_choice, r_function
from rparity.values.conditions import warn
from rparity.values.generics import coef, fitted, predict
from rparity.values.labels import per_row, r_matrix
from rparity.values.layout import lay_named_vector
from rparity.values.numbers import format_numbers
from rparity.values.result import Result, component
from rparity.values.vectors import make_frame, read

RESIDUALS = ("deviance", "pearson", "working", "response")


class Qr(Result):
    """The decomposition of the design, in LINPACK's compact form."""

    r_class = ("qr",)
    qr: pd.DataFrame
    qraux: Floats
    pivot: Ints
    tol: float
    rank: int


class Lm(Result):
    """A fitted linear model."""

    r_class: ClassVar[tuple[str, ...]] = ("lm",)
    coefficients: pd.Series
    residuals: pd.Series
    effects: pd.Series
    rank: int
    fitted_values: pd.Series
    assign: Ints
    qr: Qr
    df_residual: int
    na_action: pd.Series | None = component(optional=True, default=None)
    contrasts: dict[str, str] | None = component(optional=True, default=None)
    xlevels: dict[str, Any]
    call: str = ""
    terms: str  # the formula, with each term written out
    model: Any
    _levels: dict[str, Any]
    _formula: str = ""  # as it was typed

    def format(self, digits: int = 4) -> str:
        cells = format_numbers(self.coefficients.to_numpy(), digits)
        table = lay_named_vector(cells, self.coefficients.index.tolist(), gap=2)
        return f"\nCall:\n{self.call}\n\nCoefficients:\n{table}\n"


@r_function
def lm(formula: str, data: Any) -> Lm:
    """Fit a linear model by least squares, as R's ``stats::lm`` does.

    Parameters
    ----------
    formula : str
        One column, a ``~``, and columns joined by ``+`` and ``-``. A dot stands for all the other
        columns, and ``- 1`` removes the intercept. ``a:b`` is an interaction, and ``a * b``
        stands for ``a + b + a:b``.
    data : DataFrame or dict
        Rows with a missing value are left out. In a dict, a term may be a matrix.

    Returns
    -------
    Lm
        It works with `summary`, `coef`, `fitted`, `residuals` and `predict`.

    Examples
    --------
    >>> coef(lm("y ~ x", {"x": [0, 1, 2], "y": [1, 3, 5]})).round(6).tolist()
    [1.0, 2.0]
    """
    found = design(formula, data, drop_levels=True)
    response = next(iter(found.variables))
    if found.responses != 1 or found.variables[response].data.size != len(found.is_complete):
        raise ValueError("the formula needs one numeric column on the left of ~")
    y = found.variables[response].numbers().ravel()[found.is_complete]
    if not len(y) or not (np.isfinite(y).all() and np.isfinite(found.values).all()):
        raise ValueError("NA/NaN/Inf in 'x': no complete rows are left, or a value is infinite")
    fit = LeastSquares.of(found.values, y)
    residuals = fit.residuals()[:, 0]
    names = pd.Index(found.names)
    effects, qr = decomposition(fit, names, found.rows)
    return Lm(
        coefficients=pd.Series(fit.coefficients()[:, 0], names, copy=False),
        residuals=pd.Series(residuals, found.rows, copy=False),
        effects=effects,
        rank=fit.rank,
        fitted_values=pd.Series(y - residuals, found.rows, copy=False),
        assign=np.array(found.assign),
        qr=qr,
        df_residual=len(y) - fit.rank,
        na_action=found.dropped(data),
        contrasts=found.contrasts(),
        xlevels=found.xlevels(),
        terms=found.terms(),
        model=model_frame(found),
        _levels=found.levels,
        _formula=formula,
    )


def decomposition(
    fit: LeastSquares, names: pd.Index, rows: pd.Index, tol: float = TOLERANCE
) -> tuple[pd.Series, Qr]:
    """Return the components ``effects`` and ``qr`` of a fit to one response."""
    of_effects = np.append(fit.pivot[: fit.rank], np.full(len(rows) - fit.rank, len(names)))
    labels = pd.Index([*names.tolist(), ""]).take(of_effects)
    square = r_matrix(fit.compact, rows, names.take(fit.pivot))
    qr = Qr(qr=square, qraux=fit.first_entries, pivot=fit.pivot + 1, tol=tol, rank=fit.rank)
    return pd.Series(fit.effects[:, 0], labels, copy=False), qr


def model_frame(found: Design) -> Any:
    """Return the variables on the complete rows: a frame or, if one is a matrix, a dict."""
    kept = found.variables
    if not found.is_complete.all():
        rows = np.flatnonzero(found.is_complete)
        kept = {
            name: read(at(its, rows + 1, ALL, drop=False)) if its.is_matrix else its.take(rows)
            for name, its in kept.items()
        }
    if any(array.data.size > len(found.rows) for array in kept.values()):
        return {name: replace(array, source=None).write() for name, array in kept.items()}
    return make_frame([array.as_vector() for array in kept.values()], list(kept), found.rows)


def deleted(na_action: pd.Series) -> str:
    """Return R's words for the rows that a model has left out."""
    count = len(na_action)
    return f"{count} observation{'s' if count > 1 else ''} deleted due to missingness"


@singledispatch
def residuals(object: Any, type: str | None = None) -> Any:
    """Return what a linear model leaves unexplained, as R's ``stats::residuals`` does.

    Parameters
    ----------
    object : result
        The result of `lm`, `glm` or `manova`.
    type : {"deviance", "pearson", "working", "response"}, optional
        The kinds differ only for `glm`, where the first is the default.

    Returns
    -------
    Series

    Examples
    --------
    >>> residuals(lm("y ~ 1", {"y": [1, 3]})).round(6).tolist()
    [-1.0, 1.0]
    """
    match_choice(type or "working", RESIDUALS, "type")
    return object["residuals"]


@coef.register
def coef_lm(object: Lm) -> pd.Series:
    return object.coefficients.copy()


@fitted.register
def fitted_lm(object: Lm) -> pd.Series:
    return object.fitted_values.copy()


@predict.register(Lm)
@r_function
def predict_lm(
    object: Lm, newdata: Any = None, *, interval: str = "none", level: float = 0.95
) -> Any:
    """Return predictions, alone or with a ``"confidence"`` or a ``"prediction"`` interval."""
    from scipy.special import stdtrit

    interval = match_choice(interval, ("none", "confidence", "prediction"), "interval")
    if newdata is None and interval == "none":
        return object.fitted_values.copy()
    values, rows = new_design(
        object.terms, object.model if newdata is None else newdata, object._levels
    )
    means = values @ object.coefficients.fillna(0).to_numpy()
    if interval == "none":
        return per_row(means, rows)
    if newdata is None and interval == "prediction":
        warn("predictions on current data refer to _future_ responses")
    triangle = np.triu(object.qr.qr.to_numpy()[: object.rank, : object.rank])
    sphered = values[:, object.qr.pivot[: object.rank] - 1] @ np.linalg.inv(triangle)
    variance = (object.residuals**2).sum() / object.df_residual
    errors = np.sqrt(variance * ((sphered**2).sum(axis=1) + (interval == "prediction")))
    reach = stdtrit(object.df_residual, (1 + as_number(level, "level")) / 2) * errors
    return r_matrix(
        np.column_stack([means, means - reach, means + reach]), rows, ["fit", "lwr", "upr"]
    )
