"""How well factors or components reproduce the correlations."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.optimisers.root import find_root
from rparity.numerics.types import Floats
from rparity.reduction.algebra import AS_IN_R, QUICK, Algebra, pseudo_inverse
from rparity.reduction.psych.correlation_input import (
    Correlations,
    as_correlations,
    is_definite,
    smoothed,
)
from rparity.reduction.psych.pattern import Pattern
from rparity.reduction.psych.result import PsychResult, optional
from rparity.values.conditions import message, warn
from rparity.values.labels import r_matrix
from rparity.values.numbers import UNDEFINED

_CRITERIA = pd.Index(["objective", "", ""])
_RMSEA = pd.Index(["RMSEA", "lower", "upper", "confidence"])


class Fit(PsychResult):
    """The measures of fit. Those that need the number of rows are NA or absent without it."""

    residual: pd.DataFrame = optional()
    dof: int = optional()
    ENull: float = optional()
    chi: float = optional()  # the empirical chi square, from the residuals
    rms: float = optional()
    nh: float = optional()  # the harmonic mean of the rows behind each correlation
    EPVAL: float = optional()
    crms: float = optional()
    EBIC: float = optional()
    ESABIC: float = optional()
    fit: float = optional()
    fit_off: float = optional()
    sd: float = optional()
    factors: int = optional()
    complexity: pd.Series = optional()  # Hofmann's (1978) index
    n_obs: float = optional()
    objective: float = optional()
    criteria: pd.Series = optional()
    STATISTIC: float = optional()  # the likelihood chi square
    PVAL: float = optional()
    null_model: float = optional()
    null_dof: int = optional()
    null_chisq: float = optional()
    TLI: float = optional()
    F0: float = optional()
    CFI: float = optional()
    RMSEA: pd.Series = optional()
    BIC: float = optional()
    SABIC: float = optional()
    r_scores: Any = optional()
    R2: pd.Series = optional()
    valid: Any = optional()
    score_cor: Floats = optional()
    weights: pd.DataFrame = optional()


class FitStatistics(Fit):
    """The ``stats`` component of a `principal` or `fa` result."""

    r_class = ("psych", "stats")


def upper_tail(statistic: float, dof: float) -> float:
    """Return the p-value of a chi square, or NA where there is no test."""
    from scipy.special import chdtrc

    if dof <= 0:
        return math.nan
    return statistic if math.isnan(statistic) else float(chdtrc(dof, max(statistic, 0)))


def fit_statistics(
    data: Correlations,
    pattern: Pattern,
    variables: pd.Index | None,
    pair_counts: Floats | None = None,
    alpha: float = 0.1,
    grice: bool = False,
    algebra: Algebra = QUICK,
) -> dict[str, Any]:
    """Return the components of a `Fit`, in R's order."""
    r, (p, k) = data.values, pattern.loadings.shape
    model = algebra.product(pattern.structure, pattern.loadings.T)
    residual = r - model
    between = residual - np.diag(residual.diagonal())
    dof = p * (p - 1) // 2 - p * k + k * (k - 1) // 2
    squares = pattern.loadings * pattern.loadings
    np.fill_diagonal(model, r.diagonal())
    proper, determined = r, determinacy(r, pattern, grice, algebra)
    if not is_definite(r):
        proper, algebra = smoothed(r), AS_IN_R
    objective = _discrepancy(algebra.solve(model, proper), algebra)
    null = _discrepancy(proper, algebra)
    empirical, fit_off = _empirical_test(r, between, dof, data.n_obs, pair_counts)
    return {
        "residual": data.labelled(residual),
        "dof": dof,
        **empirical,
        "fit": float(1 - np.vdot(residual, residual) / np.vdot(r, r)),
        "fit_off": fit_off,
        "sd": float(between.std(ddof=1)),
        "factors": k,
        "complexity": pd.Series(squares.sum(1) ** 2 / (squares * squares).sum(1), variables),
        "n_obs": data.n_obs,
        **_likelihood_test(data, objective, null, k, dof, alpha),
        **_score_quality(proper, pattern, determined, algebra),
    }


def _discrepancy(ratio: Floats, algebra: Algebra) -> float:
    """Return the likelihood's measure of misfit, from the correlations divided by the model."""
    modulus, sign = algebra.log_determinant(ratio)
    if sign < 0:
        warn("NaNs produced: the model is not positive definite, so it has no likelihood")
        return UNDEFINED
    return float(ratio.trace() - modulus - len(ratio))


def _empirical_test(
    r: Floats, between: Floats, dof: int, n: float, pair_counts: Floats | None
) -> tuple[dict[str, float], float]:
    """Return the test of the residuals, and the share of the correlations that is fitted."""
    p, squares, whole = len(r), between * between, r * r - np.diag(r.diagonal() ** 2)
    if pair_counts is None:  # psych then counts each residual once, but each correlation twice
        whole += np.diag(r.diagonal() ** 2 - r.diagonal())  # and takes off variances unsquared
        misfit = float(squares.sum()) / 2
        chi, left = misfit * n, misfit / whole.sum()
        rms = math.sqrt(misfit / (p * (p - 1)))
        found = {"ENull": float(whole.sum()) * n / 2, "chi": chi, "rms": rms, "nh": n}
    else:
        chi, n = float(np.vdot(squares, pair_counts)) / 2, 1 / float(np.mean(1 / pair_counts))
        misfit, left = 2 * chi / n, 2 * chi / np.vdot(whole, pair_counts)
        found = {"chi": chi, "nh": n, "rms": math.sqrt(misfit / (p * (p - 1)))}
    spare = dof if dof > 0 else math.nan
    found["EPVAL"] = upper_tail(chi, dof)
    found["crms"] = math.sqrt(misfit / (2 * spare))
    found["EBIC"] = chi - spare * math.log(n)
    found["ESABIC"] = chi - spare * math.log((n + 2) / 24)
    return found, float(1 - left)


def _likelihood_test(
    data: Correlations, objective: float, null: float, k: int, dof: int, alpha: float
) -> dict[str, Any]:
    n, p = data.n_obs, len(data.values)
    null_dof = p * (p - 1) // 2
    criteria = pd.Series([objective, math.nan, math.nan], _CRITERIA.view())
    value = {"objective": objective, "criteria": criteria}
    baseline = {"Call": "fit_statistics()", "null_model": null, "null_dof": null_dof}
    if math.isnan(n):
        return {"PVAL": math.nan} | value | baseline
    null_rows = n - 1 - (2 * p + 5) / 6  # Bartlett's (1951) corrections
    rows = null_rows - 2 * k / 3
    chi, null_chi = max(objective * rows, 0.0), null * null_rows
    with np.errstate(all="ignore"):
        gain = null / null_dof - np.float64(objective) / dof
    found: dict[str, Any] = value | {"STATISTIC": chi, "PVAL": upper_tail(chi, dof)} | baseline
    found["null_chisq"] = null_chi
    found["TLI"] = float(gain / (null / null_dof - 1 / rows))
    if found["TLI"] > 1:
        found["F0"] = 1.0
    found["CFI"] = 1 - max(chi - dof, 0) / (null_chi - null_dof)
    if dof > 0 and not math.isnan(chi):
        found["RMSEA"] = _rmsea(chi, dof, n, alpha)
        found["BIC"] = chi - dof * math.log(n)
        found["SABIC"] = chi - dof * math.log((n + 2) / 24)
    return found


def _rmsea(chi: float, dof: int, n: float, alpha: float) -> pd.Series:
    """Return the root mean square error of approximation, with its confidence limits."""
    from scipy.special import chndtr

    def limit(level: float) -> float:
        shift = find_root(lambda at: float(chndtr(chi, dof, at)) - level, 0, reach)
        return math.sqrt((shift or 0) / ((n - 1) * dof))

    reach = max(n, chi) + 2 * n
    if chndtr(chi, dof, reach) > alpha / 2:
        message("In factor.stats, I could not find the RMSEA upper bound . Sorry about that")
        upper = math.nan
    else:
        upper = limit(alpha / 2)
    estimate = math.sqrt(max(chi / (dof * n) - 1 / (n - 1), 0))
    return pd.Series([estimate, limit(1 - alpha / 2), upper, 1 - alpha], _RMSEA.view())


def determinacy(r: Floats, pattern: Pattern, grice: bool, algebra: Algebra = QUICK) -> Floats:
    """Return the R2 of factors and scores: Grice's (2001), or Nicewander's (2020) as in psych."""
    structure = pattern.structure
    if grice:
        return np.minimum((np.linalg.solve(r, structure) * structure).sum(axis=0), 1.0)
    unique = np.maximum(1 - algebra.row_sums(pattern.loadings * pattern.loadings), 0)
    inverse = pseudo_inverse(np.c_[structure, np.diag(np.sqrt(unique))], algebra)
    shares = algebra.product(inverse[: structure.shape[1]], structure).diagonal()
    # R puts 0.999 where rounding takes a share past 1. Only R's bits tell where that is.
    return np.where(shares > 1, 0.999 if algebra is AS_IN_R else 1.0, shares)


def score_correlations(r: Floats, weights: Floats, algebra: Algebra = QUICK) -> Floats:
    return as_correlations(algebra.product(algebra.product(weights.T, r), weights))


def _score_quality(
    r: Floats, pattern: Pattern, determined: Floats, algebra: Algebra
) -> dict[str, Any]:
    """Say how well regression scores, and plain sums of variables, stand for the factors."""
    structure, names = pattern.structure, pattern.names
    weights = algebra.pseudo_solve(r, structure)
    found = {
        "r_scores": r_matrix(score_correlations(r, weights, algebra), names, names),
        "R2": pd.Series(determined, names),
    }
    homes = np.abs(structure).argmax(axis=1)
    used = np.unique(homes)
    keys = np.sign(structure[:, used]) * (homes[:, None] == used)
    sums = keys.T @ r @ keys
    valid = structure.T @ keys / np.sqrt(sums.diagonal())
    if len(used) == 1:
        found["valid"] = r_matrix(valid, names, names[used]) if pattern.phi is None else valid
    else:
        among_sums = np.full((len(names), len(names)), np.nan)
        among_sums[: len(used), : len(used)] = as_correlations(sums)
        found |= {"valid": valid.diagonal().copy(), "score_cor": among_sums}
    return found | {"weights": r_matrix(weights, None, names)}
