"""The ways to extract common factors: least squares, principal axes and likelihood."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rparity.numerics.optimisers.bounded_bfgs import minimise_in_box
from rparity.numerics.types import Floats
from rparity.reduction.algebra import QUICK, pseudo_inverse
from rparity.reduction.factor_likelihood import (
    UNIT,
    factor_loadings,
    fit_uniquenesses,
    likelihood_slopes,
)
from rparity.reduction.psych.correlation_input import is_definite
from rparity.values.arguments import refuse_argument
from rparity.values.conditions import message

PREFIXES = {
    "minres": "MR",
    "pa": "PA",
    "ml": "ML",
    "mle": "ML",
    "uls": "ULS",
    "wls": "WLS",
    "gls": "GLS",
    "ols": "",
}
NEED_INVERSE = ("ml", "mle", "wls", "gls")
_ONLY_IN_R = ("minchi", "minrank", "alpha", "old.min")
_NUDGE = 1e-3  # the step of R's numerical gradient, in hundredths
_LEAST_UNIQUENESS = 0.005
_LEAST_ROOT = 100 * np.finfo(np.float64).eps


@dataclass(frozen=True, slots=True)
class Extraction:
    loadings: Floats
    values: Floats  # the eigenvalues of the correlations with communalities on their diagonal
    communalities: Floats  # where the search ended
    totals: Floats | None = None  # for principal axes, their sum after each round


def known_method(function: str, fm: str) -> str:
    """Return the method that psych uses: minres, for a name that it lacks."""
    if fm in _ONLY_IN_R or not isinstance(fm, str):
        refuse_argument(function, f"fm={fm}", f"choose one of {', '.join(PREFIXES)}")
    if fm in PREFIXES:
        return fm
    message(
        "factor method not specified correctly, minimum residual (unweighted least squares  used"
    )
    return "minres"


def squared_multiple_correlations(r: Floats) -> Floats:
    """Return the variance of each variable that the others predict."""
    if is_definite(r):
        return r.diagonal() - 1 / np.linalg.inv(r).diagonal()
    return np.clip(1 - 1 / pseudo_inverse(r, QUICK).diagonal(), 0, 1)  # only of correlations


def eigenvalues(square: Floats) -> Floats:
    """Return the eigenvalues of a symmetric matrix, largest first."""
    return np.array(np.linalg.eigvalsh(square)[::-1], dtype=np.float64)


def reduced(r: Floats, communalities: Floats) -> Floats:
    """Return a copy of the correlations with communalities on the diagonal."""
    copy = r.copy()
    np.fill_diagonal(copy, communalities)
    return copy


def extract(
    r: Floats, k: int, fm: str, smc: bool = True, min_err: float = 0.001, max_iter: int = 50
) -> Extraction:
    """Extract `k` factors from correlations or covariances."""
    common, variances = squared_multiple_correlations(r), r.diagonal()
    if fm == "pa":
        return _principal_axes(r, k, common if smc else variances, min_err, max_iter)
    upper = max(common.max(), 1.0)
    if fm in ("ml", "mle"):
        unique = fit_uniquenesses(r, k, variances - common, _LEAST_UNIQUENESS, {}, upper).x
        loadings = factor_loadings(r, unique, k)[1]
    else:
        start = common if fm in ("wls", "gls") else variances - common
        unique = _least_squares(r, k, fm, start, upper)
        loadings = _leading_axes(reduced(r, variances - unique), k)[1]
    values = eigenvalues(reduced(r, (loadings * loadings).sum(axis=1)))
    return Extraction(loadings, values, 1 - unique)


def _leading_axes(square: Floats, k: int, floor: float = 0.0) -> tuple[Floats, Floats]:
    """Return all eigenvalues, largest first, and the loadings of the first `k`."""
    values, vectors = QUICK.eigen(square)
    return values, vectors[:, :k] * np.sqrt(np.maximum(values[:k], floor))


def _least_squares(r: Floats, k: int, fm: str, start: Floats, upper: float) -> Floats:
    """Return the uniquenesses at which R's search for the least squared residuals ends.

    Only for "ols" does R steer by the gradient of the sum that it minimises. For "wls" and "gls"
    it takes that of the likelihood, so these end far from their minimum. Its sum takes each
    variance for 1, even with covariances.
    """
    inverse: Any = np.linalg.inv(r) if fm in ("wls", "gls") else None
    box = _LEAST_UNIQUENESS / UNIT, upper / UNIT

    is_standard = (r.diagonal() == 1).all()

    def measure(hundredths: Floats, variances: Floats | float = 1) -> tuple[float, Floats]:
        common = reduced(r, variances - hundredths * UNIT)
        loadings = _leading_axes(common, k, _LEAST_ROOT)[1]
        residual = loadings @ loadings.T - common
        on_diagonal = residual.diagonal().copy()
        if fm == "wls":
            residual /= np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
        elif fm == "gls":
            residual = inverse @ residual
        elif fm != "uls":  # Harman and Jones count each pair of variables once
            residual = np.tril(residual, -1)
        return float(np.vdot(residual, residual)), on_diagonal

    def slope(hundredths: Floats, nudge: Floats) -> float:
        low, high = np.clip([hundredths - nudge, hundredths + nudge], *box)
        return (measure(high)[0] - measure(low)[0]) / (high - low).sum()

    def misfit(hundredths: Floats) -> tuple[float, Floats]:
        value, slopes = measure(hundredths)
        if fm == "ols":
            return value, np.array([slope(hundredths, row) for row in np.eye(len(r)) * _NUDGE])
        if inverse is not None:
            unique = hundredths * UNIT
            slopes = likelihood_slopes(r, unique, factor_loadings(r, unique, k)[1])
        elif not is_standard:
            slopes = measure(hundredths, r.diagonal())[1]
        return value, slopes * UNIT

    return minimise_in_box(misfit, start / UNIT, *box).x * UNIT


def _principal_axes(r: Floats, k: int, common: Floats, min_err: float, max_iter: int) -> Extraction:
    totals = [common.sum()]
    while True:
        values, loadings = _leading_axes(reduced(r, common), k)
        if values[k - 1] < 0:
            raise ValueError(
                f"imaginary eigen value condition encountered in fa: the data do not hold {k} "
                "factors. Use fewer, or try again with SMC=False"
            )
        common = (loadings * loadings).sum(axis=1)
        totals.append(common.sum())
        if len(totals) > max_iter or abs(totals[-1] - totals[-2]) <= min_err:
            return Extraction(loadings, values, common, np.array(totals[1:]))
