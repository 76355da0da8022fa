"""What a rotation makes small, as Bernaards and Jennrich (2005) list it.

Each criterion takes rotated loadings, and returns its value and its gradient.
"""

from collections.abc import Callable

import numpy as np

from rparity.numerics.types import Floats

Criterion = Callable[[Floats], tuple[float, Floats]]


def varimax(pattern: Floats) -> tuple[float, Floats]:
    squares = pattern * pattern
    spread = squares - squares.mean(axis=0)
    return -float(np.vdot(spread, spread)) / 4, -pattern * spread


def quartimax(pattern: Floats) -> tuple[float, Floats]:
    return -float((pattern**4).sum()) / 4, -(pattern**3)


def oblimin(pattern: Floats, gam: float = 0) -> tuple[float, Floats]:
    """With a `gam` of 0, this is quartimin."""
    squares = pattern * pattern
    others = squares.sum(axis=1, keepdims=True) - squares
    if gam:
        others -= gam * others.mean(axis=0)
    return float(np.vdot(squares, others)) / 4, pattern * others


def crawford_ferguson(pattern: Floats, kappa: float = 0) -> tuple[float, Floats]:
    """A mixture of the complexities of rows and of columns."""
    squares = pattern * pattern
    others = (1 - kappa) * squares.sum(axis=1, keepdims=True) + kappa * squares.sum(0) - squares
    return float(np.vdot(squares, others)) / 4, pattern * others


def equamax(pattern: Floats) -> tuple[float, Floats]:
    return crawford_ferguson(pattern, pattern.shape[1] / (2 * len(pattern)))


def infomax(pattern: Floats) -> tuple[float, Floats]:
    """McKeon's information between variables and factors, subtracted from its largest value."""
    total = np.vdot(pattern, pattern)
    shares = pattern * pattern / total
    evenly = shares.sum(axis=1, keepdims=True) * shares.sum(axis=0)
    surprises = np.log(shares / evenly, out=np.zeros_like(shares), where=shares > 0)
    information = float(np.vdot(shares, surprises))
    return np.log(pattern.shape[1]) - information, 2 * pattern * (information - surprises) / total


def bentler(pattern: Floats) -> tuple[float, Floats]:
    squares = pattern * pattern
    overlaps = squares.T @ squares
    value = np.log(overlaps.diagonal()).sum() - np.linalg.slogdet(overlaps)[1]
    pull = squares / overlaps.diagonal() - squares @ np.linalg.inv(overlaps)
    return float(value) / 4, pattern * pull


def geomin(pattern: Floats, delta: float = 0.01) -> tuple[float, Floats]:
    squares = pattern * pattern + delta
    means = np.exp(np.log(squares).mean(axis=1, keepdims=True))
    return float(means.sum()), 2 / pattern.shape[1] * pattern / squares * means


def simplimax(pattern: Floats) -> tuple[float, Floats]:
    """The squares of the smallest loadings: as many as leave one for each variable."""
    squares = pattern * pattern
    small = pattern * (squares <= np.sort(squares, axis=None)[pattern.size - len(pattern) - 1])
    return float(np.vdot(small, small)), 2 * small
