"""Loadings in psych's rotation, order and signs, and the weights that give scores."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.reduction.gradient_projection import oblimin_matrix, quartimax_matrix
from rparity.reduction.rotation import promax_matrix, varimax_matrix
from rparity.values.arguments import refuse_argument
from rparity.values.labels import numbered, r_matrix

ROTATIONS: dict[str, Callable[[Floats], Floats]] = {
    "varimax": varimax_matrix,
    "quartimax": quartimax_matrix,
    "promax": promax_matrix,
    "Promax": promax_matrix,
    "oblimin": oblimin_matrix,
}
_SHARES = ["Proportion Var", "Cumulative Var", "Proportion Explained", "Cumulative Proportion"]


@dataclass(frozen=True, slots=True)
class Pattern:
    """The largest factor comes first, but each keeps the name that it had before the rotation."""

    loadings: Floats
    names: pd.Index
    phi: Floats | None = None  # the correlations of oblique factors
    turn: Floats | None = None  # as the rotation gave it, before sorting and changes of sign

    @property
    def structure(self) -> Floats:
        """The correlations of the variables with the factors."""
        return self.loadings if self.phi is None else self.loadings @ self.phi

    def variance_table(self) -> pd.DataFrame:
        sizes = (self.loadings * self.structure).sum(axis=0)
        of_all, of_common = sizes / len(self.loadings), sizes / sizes.sum()
        rows = [sizes, of_all, of_all.cumsum(), of_common, of_common.cumsum()]
        count = 2 if len(sizes) == 1 else len(rows)
        return r_matrix(np.array(rows[:count]), ["SS loadings", *_SHARES][:count], self.names)


def check_rotation(function: str, rotate: str) -> None:
    if rotate != "none" and rotate not in ROTATIONS:
        refuse_argument(function, f"rotate={rotate}", f"choose none, {', '.join(ROTATIONS)}")


def rotated(loadings: Floats, rotate: str, prefix: str, *, are_factors: bool) -> Pattern:
    """Rotate the loadings of factors or of components.

    For factors, psych's promax gives each variable unit length first, and the correlations of
    oblique factors count towards their sizes.
    """
    unit_rows = are_factors and rotate == "promax"
    loadings = loadings * _signs(loadings)
    names = numbered(prefix, loadings.shape[1])
    if rotate == "none" or len(names) == 1:
        order = np.argsort(-(loadings * loadings).sum(axis=0), kind="stable")
        return Pattern(loadings[:, order], names[order])
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True) if unit_rows else 1.0
    turn = ROTATIONS[rotate](loadings / lengths)
    loadings = loadings @ turn
    phi: Any = np.linalg.inv(turn.T @ turn)
    sizes = (loadings * (loadings @ phi if are_factors else loadings)).sum(axis=0)
    order = np.argsort(-sizes, kind="stable")
    signs = _signs(loadings)
    phi = (phi * np.outer(signs, signs))[np.ix_(order, order)]
    oblique = None if rotate in ("varimax", "quartimax") else phi
    return Pattern((loadings * signs)[:, order], names[order], oblique, turn)


def score_weights(method: str, r: Floats, pattern: Pattern) -> Any:
    """Return the weights of regression, Bartlett's or ten Berge's scores (Grice 2001)."""
    loadings = pattern.loadings
    if method == "Bartlett":
        weighted = loadings / (1 - (loadings * pattern.structure).sum(axis=1, keepdims=True))
        return np.linalg.solve(loadings.T @ weighted, weighted.T).T
    if method == "tenBerge" and loadings.shape[1] > 1:
        root = np.eye(loadings.shape[1]) if pattern.phi is None else _power(pattern.phi, 0.5)
        weights = np.linalg.solve(r, loadings @ root)
        return weights @ _power(root @ loadings.T @ weights, -0.5) @ root
    return np.linalg.solve(r, pattern.structure)


def as_correlations(covariances: Any) -> Floats:
    spreads = np.sqrt(covariances.diagonal())
    return covariances / np.outer(spreads, spreads)


def _power(square: Floats, exponent: float) -> Floats:
    values, vectors = np.linalg.eigh(square)
    return (vectors * values**exponent) @ vectors.T


def _signs(loadings: Floats) -> Floats:
    return np.where(loadings.sum(axis=0) < 0, -1.0, 1.0)
