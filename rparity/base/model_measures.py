"""What is asked of a fitted `lm` or `glm`: ``confint``, ``vcov``, ``AIC`` and car's ``vif``."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.glm import Glm
from rparity.base.hypothesis_tests import interval_ends
from rparity.base.indexing import ALL, at
from rparity.base.lm import Lm
from rparity.base.model_matrix import design, term_labels
from rparity.values.arguments import as_number, refuse_argument
from rparity.values.generics import no_method, summary
from rparity.values.labels import r_matrix
from rparity.values.numbers import format_number


class LogLik(float):
    """A log-likelihood: a number that also knows how many parameters and rows its model has."""

    r_class = ("logLik",)
    df: float
    nobs: int

    def format(self, digits: int = 7) -> str:
        return f"'log Lik.' {format_number(float(self), digits)} (df={self.df:g})"

    def __repr__(self) -> str:
        return self.format()


def _model(object: Any, function: str) -> Lm | Glm:
    if not isinstance(object, Lm | Glm):
        no_method(function, object)
    return object


def nobs(object: Lm | Glm) -> np.int64:
    """Return R's ``nobs``: how many rows a model was fitted to."""
    return np.int64(len(_model(object, "nobs").residuals))


def deviance(object: Lm | Glm) -> float:
    """Return R's ``deviance``, which for `lm` is the residual sum of squares."""
    fit = _model(object, "deviance")
    return fit.deviance if isinstance(fit, Glm) else float((fit.residuals**2).sum())


def sigma(object: Lm | Glm) -> float:
    """Return R's ``sigma``: the residual standard deviation."""
    return math.sqrt(deviance(object) / np.float64(object.df_residual))


def logLik(object: Any) -> LogLik:
    """Return R's ``logLik`` of an `lm`, a `glm` or an `Mclust`."""
    if "Mclust" in getattr(object, "r_class", ()):
        value, df, n = object.loglik, object.df, object.n
    elif isinstance(fit := _model(object, "logLik"), Glm):
        df, n = fit.rank + (fit.family.family == "gaussian"), len(fit.residuals)
        value = df - fit.aic / 2
    else:
        df, n = fit.rank + 1, len(fit.residuals)
        value = -n / 2 * (np.log(2 * math.pi * deviance(fit) / n) + 1)
    found = LogLik(value)
    found.df, found.nobs = float(df), int(n)
    return found


def AIC(object: Any, *others: Any, k: float = 2, names: Sequence[str] | None = None) -> Any:
    """Return R's ``AIC`` of one model, or a table of several, whose rows have these `names`."""
    return _criteria("AIC", [object, *others], as_number(k, "k"), names)


def BIC(object: Any, *others: Any, names: Sequence[str] | None = None) -> Any:
    """Return R's ``BIC`` of one model, or a table of several, whose rows have these `names`."""
    return _criteria("BIC", [object, *others], None, names)


def _criteria(name: str, fits: list[Any], k: float | None, rows: Sequence[str] | None) -> Any:
    found = [logLik(fit) for fit in fits]
    values = [-2 * own + own.df * (math.log(own.nobs) if k is None else k) for own in found]
    if len(fits) == 1:
        return values[0]
    return pd.DataFrame({"df": [own.df for own in found], name: values}, rows)


def vcov(object: Lm | Glm) -> pd.DataFrame:
    """Return R's ``vcov``: the covariances of a model's coefficients."""
    found, names = summary(_model(object, "vcov")), object.coefficients.index
    square = found.cov_scaled if isinstance(object, Glm) else found.cov_unscaled * found.sigma**2
    return r_matrix(square.reindex(index=names, columns=names).to_numpy(copy=True), names, names)


def confint(object: Lm, parm: Any = None, level: float = 0.95) -> pd.DataFrame:
    """Return R's ``confint`` of an `lm`. `parm` picks coefficients by name, or by place from 1."""
    from scipy.special import stdtrit

    if isinstance(_model(object, "confint"), Glm):
        refuse_argument("confint", "object", "the profile likelihood of a glm is not covered")
    ends, estimates = interval_ends(level, "two.sided"), object.coefficients
    reach = np.sqrt(np.diag(vcov(object)))[:, None] * stdtrit(object.df_residual, ends)
    places = len(
        np.format_float_positional(100 * ends[0], 3, fractional=False).split(".")[1].rstrip("0")
    )
    names = [f"{100 * end:.{places}f} %" for end in ends]
    table = r_matrix(estimates.to_numpy()[:, None] + reach, estimates.index, names)
    return table if parm is None else at(table, parm, ALL, drop=False)


def vif(mod: Lm | Glm) -> Any:
    """Return car's ``vif``: how far each term's variance grows as it correlates with the others.

    If a term has several columns, the result is the table of Fox and Monette (1992).
    """
    if _model(mod, "vif").coefficients.isna().any():
        raise ValueError("there are aliased coefficients in the model")
    if len(labels := term_labels(mod.terms)) < 2:
        raise ValueError("model contains fewer than 2 terms")
    owners = np.array(design(mod.terms, mod.model.head(1), mod._levels).assign)
    square, owners = vcov(mod).to_numpy()[np.ix_(owners > 0, owners > 0)], owners[owners > 0]
    square = square / np.sqrt(np.outer(square.diagonal(), square.diagonal()))

    def log_volume(kept: Any) -> float:
        return float(np.linalg.slogdet(square[np.ix_(kept, kept)])[1])

    parts = [log_volume(owners == term) + log_volume(owners != term) for term in np.unique(owners)]
    factors, df = np.exp(np.array(parts) - log_volume(owners > 0)), np.bincount(owners)[1:]
    if (df == 1).all():
        return pd.Series(factors, labels)
    table = np.column_stack([factors, df, factors ** (1 / (2 * df))])
    return r_matrix(table, labels, ["GVIF", "Df", "GVIF^(1/(2*Df))"])
