"""oblimin and quartimax, by gradient projection (Jennrich 2001, 2002) in Barzilai-Borwein steps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rparity.numerics.types import Floats
from rparity.values.conditions import warn

_FLAT = 1e-5  # the length of the gradient at which GPArotation stops
_MOST_STEPS = 2000
_MOST_HALVINGS = 11
_WINDOW = 10  # a step must improve on the worst of so many earlier values
# Of loadings and axes: the value, its gradient among the allowed axes, and the rotating matrix.
Criterion = Callable[[Floats, Floats], tuple[float, Floats, Floats]]


def oblimin_matrix(loadings: Floats) -> Floats:
    """Return the matrix that takes loadings to their direct quartimin pattern."""
    return _descend(loadings, _quartimin, _of_unit_length, "GPFoblq")


def quartimax_matrix(loadings: Floats) -> Floats:
    """Return the rotation that makes the sum of the loadings' fourth powers largest."""
    return _descend(loadings, _quartimax, _at_right_angles, "GPForth")


def _descend(
    loadings: Floats, criterion: Criterion, allowed: Callable[[Floats], Floats], r_name: str
) -> Floats:
    axes = np.eye(loadings.shape[1])
    value, gradient, turn = criterion(loadings, axes)
    values, length = [value], 2.0
    for _ in range(_MOST_STEPS):
        steepness = np.vdot(gradient, gradient)
        if steepness < _FLAT * _FLAT:
            return turn
        for _ in range(_MOST_HALVINGS):
            moved = allowed(axes - length * gradient)
            value, new_gradient, turn = criterion(loadings, moved)
            if max(values[-_WINDOW:]) - value > 0.5 * steepness * length:
                break
            length /= 2
        step, change = moved - axes, new_gradient - gradient
        if curvature := abs(np.vdot(step, change)):
            length = min(max(float(np.vdot(step, step) / curvature), 1e-10), 20.0)
        axes, gradient = moved, new_gradient
        values.append(value)
    warn(f"convergence not obtained in {r_name}. {_MOST_STEPS} iterations used.")
    return turn


def _of_unit_length(axes: Floats) -> Floats:
    return axes / np.sqrt((axes * axes).sum(axis=0))


def _at_right_angles(axes: Floats) -> Floats:
    left, _, right = np.linalg.svd(axes)
    return left @ right


def _quartimin(loadings: Floats, axes: Floats) -> tuple[float, Floats, Floats]:
    inverse: Any = np.linalg.inv(axes)
    pattern = loadings @ inverse.T
    squares = pattern * pattern
    others = squares.sum(axis=1, keepdims=True) - squares
    gradient = -(pattern.T @ (pattern * others) @ inverse).T
    along = (axes * gradient).sum(axis=0)
    return float(np.vdot(squares, others)) / 4, gradient - axes * along, inverse.T


def _quartimax(loadings: Floats, axes: Floats) -> tuple[float, Floats, Floats]:
    pattern = loadings @ axes
    gradient = -loadings.T @ pattern**3
    along = axes.T @ gradient
    return -float((pattern**4).sum()) / 4, gradient - axes @ (along + along.T) / 2, axes
