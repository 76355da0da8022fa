"""Loadings in psych's rotation, order and signs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.reduction import rotation_criteria as criteria
from rparity.reduction.algebra import QUICK, Algebra
from rparity.reduction.gradient_projection import descend
from rparity.reduction.rotation import promax_matrix, row_lengths, varimax_matrix
from rparity.values.arguments import as_flag, as_number, refuse_argument
from rparity.values.conditions import message
from rparity.values.labels import numbered, r_matrix

_ORTHOGONAL: dict[str, criteria.Criterion] = {
    "Varimax": criteria.varimax,
    "quartimax": criteria.quartimax,
    "equamax": criteria.equamax,
    "bentlerT": criteria.bentler,
    "geominT": criteria.geomin,
}
OBLIQUE: dict[str, criteria.Criterion] = {
    "oblimin": criteria.oblimin,
    "quartimin": criteria.oblimin,
    "bentlerQ": criteria.bentler,
    "geominQ": criteria.geomin,
    "simplimax": criteria.simplimax,
}
_EPS = 1e-5
_ROTATIONS = ("none", "varimax", "promax", "Promax", *_ORTHOGONAL, *OBLIQUE)
_ONLY_IN_R = (
    *("varimin", "bifactor", "biquartimin", "cluster", "specialT", "specialQ"),
    *("targetT", "targetQ", "TargetT", "TargetQ"),
)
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

    def variance_table(self, total: float) -> pd.DataFrame:
        """Return the variance that each factor explains, and its shares of the `total`."""
        sizes = (self.loadings * self.structure).sum(axis=0)
        of_all, of_common = sizes / total, sizes / sizes.sum()
        rows = [sizes, of_all, of_all.cumsum(), of_common, of_common.cumsum()]
        count = 2 if len(sizes) == 1 else len(rows)
        return r_matrix(np.array(rows[:count]), ["SS loadings", *_SHARES][:count], self.names)


def known_rotation(function: str, rotate: str, n_factors: int) -> str:
    """Return the rotation that psych makes: none of one factor, or for a name that it lacks."""
    if n_factors == 1:
        return "none"
    if rotate in _ONLY_IN_R or not isinstance(rotate, str):
        refuse_argument(function, f"rotate={rotate}", f"choose one of {', '.join(_ROTATIONS)}")
    if rotate not in _ROTATIONS:
        message("Specified rotation not found, rotate='none' used")
        return "none"
    return rotate


def rotated(
    loadings: Floats,
    rotate: str,
    prefix: str,
    *,
    are_factors: bool,
    algebra: Algebra = QUICK,
    normalize: bool | None = None,
    eps: float = _EPS,
) -> Pattern:
    """Rotate the loadings of factors or of components. Without a `prefix` they have no names.

    For factors, psych's promax gives each variable unit length first, its varimax takes no
    options, and the correlations of oblique factors count towards their sizes.
    """
    loadings, k = loadings * _signs(loadings), loadings.shape[1]
    turn: Any = None
    if rotate in ("promax", "Promax") and (normalize is not None or eps != _EPS):
        raise TypeError(f"unused argument: {rotate} takes neither 'normalize' nor 'eps'")
    if are_factors and rotate in ("varimax", "promax"):
        normalize, eps = True, _EPS
    if rotate != "none":
        unit_rows = rotate == "varimax" if normalize is None else as_flag(normalize, "normalize")
        lengths = row_lengths(loadings, algebra) if unit_rows else 1.0
        turn = _turn(loadings / lengths, rotate, as_number(eps, "eps"), algebra)
        loadings = algebra.product(loadings / lengths, turn) * lengths
    is_oblique = rotate in (*OBLIQUE, "promax", "Promax")
    phi: Any = np.linalg.inv(turn.T @ turn) if is_oblique else None
    sizes = (loadings * (loadings @ phi if is_oblique and are_factors else loadings)).sum(axis=0)
    order, signs = np.argsort(-sizes, kind="stable"), _signs(loadings)
    if is_oblique:
        phi = (phi * np.outer(signs, signs))[np.ix_(order, order)]
    names = numbered(prefix, k)[order] if prefix else pd.RangeIndex(k)
    return Pattern((loadings * signs)[:, order], names, phi, turn)


def _turn(loadings: Floats, rotate: str, eps: float, algebra: Algebra) -> Floats:
    if rotate == "varimax":
        return varimax_matrix(loadings, False, eps, algebra)
    if rotate in ("promax", "Promax"):
        return promax_matrix(loadings)
    end, _ = descend(loadings, (_ORTHOGONAL | OBLIQUE)[rotate], rotate in OBLIQUE, eps=eps)[-1]
    return end.turn


def _signs(loadings: Floats) -> Floats:
    return np.where(loadings.sum(axis=0) < 0, -1.0, 1.0)
