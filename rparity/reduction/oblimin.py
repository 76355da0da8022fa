"""The oblimin rotation, by gradient projection (Jennrich 2002) with Barzilai-Borwein steps."""

from typing import Any

import numpy as np

from rparity.numerics.types import Floats
from rparity.values.conditions import warn

_FLAT = 1e-5  # the length of the gradient at which GPArotation stops
_MOST_STEPS = 2000
_MOST_HALVINGS = 11
_WINDOW = 10  # a step must improve on the worst of so many earlier values


def oblimin_matrix(loadings: Floats) -> Floats:
    """Return the matrix that takes loadings to their direct quartimin pattern."""
    axes = np.eye(loadings.shape[1])
    value, gradient, turn = _quartimin(loadings, axes)
    values, length = [value], 2.0
    for _ in range(_MOST_STEPS):
        steepness = np.vdot(gradient, gradient)
        if steepness < _FLAT * _FLAT:
            return turn
        for _ in range(_MOST_HALVINGS):
            moved = axes - length * gradient
            moved /= np.sqrt((moved * moved).sum(axis=0))
            value, new_gradient, turn = _quartimin(loadings, moved)
            if max(values[-_WINDOW:]) - value > 0.5 * steepness * length:
                break
            length /= 2
        step, change = moved - axes, new_gradient - gradient
        if curvature := abs(np.vdot(step, change)):
            length = min(max(float(np.vdot(step, step) / curvature), 1e-10), 20.0)
        axes, gradient = moved, new_gradient
        values.append(value)
    warn(f"convergence not obtained in GPFoblq. {_MOST_STEPS} iterations used.")
    return turn


def _quartimin(loadings: Floats, axes: Floats) -> tuple[float, Floats, Floats]:
    """Return the criterion, its gradient among axes of unit length, and the rotating matrix."""
    inverse: Any = np.linalg.inv(axes)
    pattern = loadings @ inverse.T
    squares = pattern * pattern
    others = squares.sum(axis=1, keepdims=True) - squares
    gradient = -(pattern.T @ (pattern * others) @ inverse).T
    along = (axes * gradient).sum(axis=0)
    return float(np.vdot(squares, others)) / 4, gradient - axes * along, inverse.T
