"""Three ways to extract common factors: least residuals, principal axes and likelihood."""

from dataclasses import dataclass

import numpy as np

from rparity.numerics.optimisers.bounded_bfgs import minimise_in_box
from rparity.numerics.types import Floats
from rparity.reduction.factor_likelihood import UNIT, factor_loadings, fit_uniquenesses
from rparity.values.arguments import refuse_argument

PREFIXES = {"minres": "MR", "pa": "PA", "ml": "ML", "mle": "ML"}
_LEAST_UNIQUENESS = 0.005
_LEAST_ROOT = 100 * np.finfo(np.float64).eps


@dataclass(frozen=True, slots=True)
class Extraction:
    loadings: Floats
    values: Floats  # the eigenvalues of the correlations with communalities on their diagonal
    communalities: Floats  # where the search ended
    totals: Floats | None = None  # for principal axes, their sum after each round


def check_method(function: str, fm: str) -> None:
    if fm not in PREFIXES:
        refuse_argument(function, f"fm={fm}", "choose minres, pa or ml")


def squared_multiple_correlations(r: Floats) -> Floats:
    return 1 - 1 / np.linalg.inv(r).diagonal()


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
    """Extract `k` factors from correlations of full rank."""
    start = squared_multiple_correlations(r)
    if fm == "pa":
        return _principal_axes(r, k, start if smc else np.ones(len(r)), min_err, max_iter)
    if fm == "minres":
        unique = _least_residuals(r, k, 1 - start)
        loadings = _leading_axes(reduced(r, 1 - unique), k)[1]
    else:
        unique = fit_uniquenesses(r, k, 1 - start, _LEAST_UNIQUENESS, {}).x
        loadings = factor_loadings(r, unique, k)[1]
    values = eigenvalues(reduced(r, (loadings * loadings).sum(axis=1)))
    return Extraction(loadings, values, 1 - unique)


def _leading_axes(square: Floats, k: int, floor: float = 0.0) -> tuple[Floats, Floats]:
    """Return all eigenvalues, largest first, and the loadings of the first `k`."""
    values, vectors = np.linalg.eigh(square)
    values, vectors = values[::-1].copy(), vectors[:, ::-1]
    return values, vectors[:, :k] * np.sqrt(np.maximum(values[:k], floor))


def _least_residuals(r: Floats, k: int, start: Floats) -> Floats:
    """Return the uniquenesses that leave the least squares off the diagonal (Harman and Jones)."""

    def misfit(hundredths: Floats) -> tuple[float, Floats]:
        common = reduced(r, 1 - hundredths * UNIT)
        loadings = _leading_axes(common, k, _LEAST_ROOT)[1]
        residual = loadings @ loadings.T - common
        gradient = residual.diagonal() * UNIT
        np.fill_diagonal(residual, 0.0)
        return float(np.vdot(residual, residual)) / 2, gradient

    return minimise_in_box(misfit, start / UNIT, _LEAST_UNIQUENESS / UNIT, 1 / UNIT).x * UNIT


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
