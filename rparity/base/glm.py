"""``glm``: a generalised linear model, by iteratively reweighted least squares."""

import copy
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.binding import as_data_frame
from rparity.base.families import EPSILON, Family, as_family
from rparity.base.least_squares import LeastSquares
from rparity.base.lm import RESIDUALS, Qr, decomposition, deleted, model_frame, residuals
from rparity.base.model_matrix import Design, WithTerms, design, new_design
from rparity.numerics.types import Floats
from rparity.values.arguments import as_count, as_number, match_choice, r_function, refuse_argument
from rparity.values.conditions import warn
from rparity.values.generics import coef, fitted, predict
from rparity.values.labels import per_row, r_matrix
from rparity.values.layout import lay_named_vector
from rparity.values.numbers import format_number, format_numbers, signif
from rparity.values.result import Result, component


class Glm(Result):
    """A fitted generalised linear model."""

    r_class = ("glm", "lm")
    coefficients: pd.Series
    residuals: pd.Series  # the working ones; `residuals` gives the usual kind
    fitted_values: pd.Series
    effects: pd.Series
    R: pd.DataFrame
    rank: int
    qr: Qr
    family: Family
    linear_predictors: pd.Series
    deviance: float
    aic: float
    null_deviance: float
    iter: int
    weights: pd.Series  # those of the last step
    prior_weights: pd.Series
    df_residual: int
    df_null: int
    y: pd.Series
    converged: bool
    boundary: bool
    model: Any
    na_action: pd.Series | None = component(optional=True, default=None)
    call: str = ""
    formula: str
    terms: str  # the formula, with each term written out
    data: Any
    offset: None = None
    control: dict[str, Any]
    method: str = "glm.fit"
    contrasts: dict[str, str] | None
    xlevels: dict[str, Any]
    _levels: dict[str, Any]

    def format(self, digits: int = 4) -> str:
        cells = format_numbers(self.coefficients.to_numpy(), digits)
        table = lay_named_vector(cells, self.coefficients.index.tolist(), gap=2)
        null, left, aic = map(
            format_number, signif([self.null_deviance, self.deviance, self.aic], digits)
        )
        return (
            f"\nCall:  {self.call}\n\nCoefficients:\n{table}\n\n"
            f"Degrees of Freedom: {self.df_null} Total (i.e. Null);  {self.df_residual} Residual\n"
            f"{deleted_line(self.na_action)}Null Deviance:\t    {null} \n"
            f"Residual Deviance: {left} \tAIC: {aic}"
        )


def deleted_line(na_action: pd.Series | None) -> str:
    """Return R's line on the rows that were left out, or nothing."""
    return "" if na_action is None else f"  ({deleted(na_action)})\n"


@r_function
def glm(
    formula: str,
    family: Any = "gaussian",
    data: Any = None,
    *,
    epsilon: float = 1e-8,
    maxit: int = 25,
) -> Glm:
    """Fit a logistic, Poisson or normal regression, as R's ``stats::glm`` does.

    Parameters
    ----------
    formula : str
        As in `lm`. A binomial response holds 0 and 1, or booleans, or is a factor whose first
        level counts as 0.
    family : {"gaussian", "binomial", "poisson"}
        For a probit model, pass ``r.binomial("probit")``.
    data : DataFrame or dict
        Rows with a missing value are left out.
    epsilon, maxit
        The fit stops when the deviance changes by less than this share, or after so many steps.

    Returns
    -------
    Glm
        It works with `summary`, `coef`, `fitted`, `residuals` and `predict`.

    References
    ----------
    McCullagh, P. and Nelder, J. A. (1989). Generalized Linear Models, 2nd edition.

    Examples
    --------
    >>> fit = glm("y ~ x", "binomial", {"x": [0, 0, 0, 1, 1, 1], "y": [0, 0, 1, 0, 1, 1]})
    >>> predict(fit, {"x": [0, 1]}, type="response").round(4).tolist()
    [0.3333, 0.6667]
    """
    family = as_family(family)
    if data is None:
        raise TypeError("glm needs 'data': a DataFrame with the formula's columns")
    epsilon, maxit = as_number(epsilon, "epsilon"), as_count(maxit, "maxit", least=1)
    if not epsilon > 0:
        raise ValueError(f"value of 'epsilon' must be > 0 (got {epsilon})")
    found = design(formula, data, drop_levels=True)
    y = _response(found, family)
    with np.errstate(all="ignore"):
        mu = {"binomial": (y + 0.5) / 2, "poisson": y + 0.1, "gaussian": y}[family.family]
        eta = family.linkfun(mu)
        deviance, steps, converged = family.deviances(y, mu).sum(), 0, False
        while steps < maxit and not converged:
            slopes = family.mu_eta(eta)
            roots = np.sqrt(slopes * slopes / family.variance(mu))
            working = (eta + (y - mu) / slopes) * roots
            fit = LeastSquares.of(found.values * roots[:, None], working, min(1e-7, epsilon / 1000))
            coefficients = fit.coefficients()[:, 0]
            eta = found.values @ np.where(np.isnan(coefficients), 0.0, coefficients)
            mu = family.linkinv(eta)
            before, deviance, steps = deviance, family.deviances(y, mu).sum(), steps + 1
            if not math.isfinite(deviance):
                raise ValueError("the fit diverges: rescale the columns, or use fewer of them")
            converged = abs(deviance - before) / (abs(deviance) + 0.1) < epsilon
        has_intercept, n = 0 in found.assign, len(y)
        null = np.full(n, y.mean()) if has_intercept else family.linkinv(np.zeros(n))
        null_deviance, working = family.deviances(y, null).sum(), (y - mu) / family.mu_eta(eta)
    _warn_of_trouble(family, mu, converged)
    names, ones = pd.Index(found.names), pd.Series(np.ones(n), found.rows, copy=False)
    effects, qr = decomposition(fit, names, found.rows, min(1e-7, epsilon / 1000))
    given = data.given if isinstance(data, WithTerms) else data
    triangle = np.eye(len(names))
    triangle[:n] = np.triu(fit.compact[: len(names)])
    return Glm(
        coefficients=pd.Series(coefficients, names, copy=False),
        residuals=per_row(working, found.rows),
        fitted_values=per_row(mu.copy(), found.rows),
        effects=effects,
        R=r_matrix(triangle, qr.qr.columns, qr.qr.columns),
        rank=fit.rank,
        qr=Qr.of_list({name: qr[name] for name in ("qr", "rank", "qraux", "pivot", "tol")}),
        family=family,
        linear_predictors=per_row(eta, found.rows),
        deviance=float(deviance),
        aic=_misfit(family, y, mu, deviance) + 2 * fit.rank,
        null_deviance=float(null_deviance),
        iter=steps,
        weights=per_row(roots * roots, found.rows),
        prior_weights=ones,
        df_residual=n - fit.rank,
        df_null=n - has_intercept,
        y=per_row(y, found.rows),
        converged=bool(converged),
        boundary=False,
        model=model_frame(found),
        na_action=found.dropped(data),
        formula=formula,
        terms=found.terms(),
        data=copy.deepcopy(given) if isinstance(given, Mapping) else as_data_frame(given).copy(),
        control={"epsilon": epsilon, "maxit": float(maxit), "trace": False},
        contrasts=found.contrasts(),
        xlevels=found.xlevels(),
        _levels=found.levels,
    )


def _response(found: Design, family: Family) -> Floats:
    name, array = next(iter(found.variables.items()))
    if found.responses != 1 or array.data.size != len(found.is_complete):
        refuse_argument("glm", "formula", "it needs exactly one column on the left of ~")
    if array.mode == "character" or (array.mode == "factor" and family.family != "binomial"):
        raise TypeError(
            f"'{name}' must hold numbers. A binomial response may also be a factor, but not text: "
            "use astype('category')"
        )
    y = array.data.ravel()[found.is_complete].astype(np.float64)
    if not len(y) or not (np.isfinite(y).all() and np.isfinite(found.values).all()):
        raise ValueError("NA/NaN/Inf in 'x': no complete rows are left, or a value is infinite")
    if array.mode == "factor":
        return (y > y.min()) * 1.0  # R drops the levels that have no rows
    if family.family == "binomial" and ((y < 0) | (y > 1)).any():
        raise ValueError(f"y values must be 0 <= y <= 1: '{name}' has {y.min():g} to {y.max():g}")
    if family.family == "poisson" and (y < 0).any():
        raise ValueError(f"negative values not allowed for the 'Poisson' family: in '{name}'")
    if family.family == "binomial" and (np.abs(y - np.rint(y)) > 0.001).any():
        warn("non-integer #successes in a binomial glm!")
    return y


def _warn_of_trouble(family: Family, mu: Floats, converged: bool) -> None:
    if not converged:
        warn("glm.fit: algorithm did not converge")
    if family.family == "binomial" and (mu.min() < 10 * EPSILON or mu.max() > 1 - 10 * EPSILON):
        warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
    if family.family == "poisson" and mu.min() < 10 * EPSILON:
        warn("glm.fit: fitted rates numerically 0 occurred")


def _misfit(family: Family, y: Floats, mu: Floats, deviance: float) -> float:
    """Return minus twice the log-likelihood, and 2 more if the dispersion is estimated."""
    if family.family == "gaussian":
        with np.errstate(divide="ignore"):
            return float(len(y) * (np.log(2 * math.pi * deviance / len(y)) + 1) + 2)
    if family.family == "binomial":
        return float(-2 * np.log(np.where(np.rint(y) == 1, mu, 1 - mu)).sum())
    if (is_fraction := np.abs(y - np.rint(y)) > 1e-9 * np.maximum(1, y)).any():
        warn(f"non-integer x = {y[is_fraction][0]:f}: a Poisson response should hold counts")
        return math.inf
    from scipy.special import gammaln

    return float(-2 * (y * np.log(mu) - mu - gammaln(y + 1)).sum())


@residuals.register
def residuals_glm(object: Glm, type: str | None = None) -> pd.Series:
    kind, mu = match_choice(type or "deviance", RESIDUALS, "type"), object.fitted_values.to_numpy()
    gaps = object.y - mu
    if kind == "deviance":
        squares = np.maximum(object.family.deviances(object.y.to_numpy(), mu), 0)
        return np.sign(gaps) * np.sqrt(squares) * (object.df_residual > 0)
    if kind == "pearson":
        return gaps / np.sqrt(object.family.variance(mu))
    return gaps if kind == "response" else object.residuals.copy()


@coef.register
def coef_glm(object: Glm) -> pd.Series:
    return object.coefficients.copy()


@fitted.register
def fitted_glm(object: Glm) -> pd.Series:
    return object.fitted_values.copy()


@predict.register(Glm)
@r_function
def predict_glm(object: Glm, newdata: Any = None, type: str = "link") -> Any:
    """Return linear predictors or, with ``type="response"``, means such as probabilities."""
    kind = match_choice(type, ("link", "response"), "type")
    if newdata is None:
        return (object.linear_predictors if kind == "link" else object.fitted_values).copy()
    values, rows = new_design(object.terms, newdata, object._levels)
    with np.errstate(all="ignore"):
        eta = values @ object.coefficients.fillna(0).to_numpy()
        return per_row(eta if kind == "link" else object.family.linkinv(eta), rows)
