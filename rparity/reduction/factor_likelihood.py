"""The maximum-likelihood fit of common factors to correlations (Lawley and Maxwell 1971)."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from rparity.numerics.optimisers.bounded_bfgs import Minimum, minimise_in_box
from rparity.numerics.types import Floats

UNIT = 0.01  # R measures the uniquenesses in hundredths, which sets the optimiser's first step


def fit_uniquenesses(
    correlation: Floats,
    factors: int,
    start: Floats,
    lower: float,
    options: dict[str, Any],
    upper: float = 1,
) -> Minimum:
    """Minimise the discrepancy from one start."""

    def discrepancy(hundredths: Floats) -> tuple[float, Floats]:
        uniquenesses = hundredths * UNIT
        rest, loadings = factor_loadings(correlation, uniquenesses, factors)
        if not rest[0] > 0:
            raise ValueError("L-BFGS-B needs finite values of 'fn': the correlations are singular")
        value = sum(root - math.log(root) - 1 for root in rest.tolist())
        return value, likelihood_slopes(correlation, uniquenesses, loadings) * UNIT

    found = minimise_in_box(discrepancy, start / UNIT, lower / UNIT, upper / UNIT, **options)
    return replace(found, x=found.x * UNIT)


def likelihood_slopes(correlation: Floats, uniquenesses: Floats, loadings: Floats) -> Floats:
    """Return the gradient of the discrepancy with respect to the uniquenesses."""
    misfit = (loadings * loadings).sum(axis=1) + uniquenesses - correlation.diagonal()
    return misfit / (uniquenesses * uniquenesses)


def factor_loadings(
    correlation: Floats, uniquenesses: Floats, factors: int
) -> tuple[Floats, Floats]:
    """Return the eigenvalues that the factors leave, smallest first, and the best loadings."""
    roots = np.sqrt(uniquenesses)[:, None]
    values, vectors = np.linalg.eigh(correlation / (roots * roots.T))
    first = slice(None, -factors - 1, -1)
    return values[:-factors], roots * vectors[:, first] * np.sqrt(np.maximum(values[first] - 1, 0))
