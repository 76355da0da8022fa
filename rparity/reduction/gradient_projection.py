"""Rotation by gradient projection (Jennrich 2001, 2002), in Barzilai-Borwein steps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rparity.numerics.types import Floats
from rparity.reduction.rotation_criteria import Criterion
from rparity.values.conditions import warn
from rparity.values.numbers import format_number, signif

_MOST_HALVINGS = 11
_WINDOW = 10  # a step must improve on the worst of so many earlier values


@dataclass(frozen=True, slots=True)
class Position:
    """Rotated axes, and the criterion there."""

    axes: Floats
    turn: Floats  # the matrix that takes the loadings to their pattern on these axes
    value: float
    of_pattern: Floats  # the gradient with respect to the pattern
    gradient: Floats  # and among the allowed axes

    @property
    def steepness(self) -> float:
        return float(np.vdot(self.gradient, self.gradient))


def descend(
    loadings: Floats,
    criterion: Criterion,
    is_oblique: bool,
    start: Floats | None = None,
    eps: float = 1e-5,
    maxit: int = 2000,
) -> list[tuple[Position, float]]:
    """Return each position and the length of the step to it, until the gradient is below `eps`."""
    measure = _measure_oblique if is_oblique else _measure_orthogonal
    allowed = _of_unit_length if is_oblique else _at_right_angles
    here = measure(loadings, np.eye(loadings.shape[1]) if start is None else start, criterion)
    path, length = [(here, 1.0)], 2.0
    while (steepness := here.steepness) >= eps * eps:
        worst = max(position.value for position, _ in path[-_WINDOW:])
        for _ in range(_MOST_HALVINGS):
            there = measure(loadings, allowed(here.axes - length * here.gradient), criterion)
            if worst - there.value > 0.5 * steepness * length:
                break
            length /= 2
        path.append((there, length))
        step, change = there.axes - here.axes, there.gradient - here.gradient
        if curvature := abs(np.vdot(step, change)):
            length = min(max(float(np.vdot(step, step) / curvature), 1e-10), 20.0)
        if len(path) > maxit + 1:  # R takes one step more than it counts
            _warn_of_no_convergence("GPFoblq" if is_oblique else "GPForth", here, eps, maxit)
            break
        here = there
    return path


def _warn_of_no_convergence(r_name: str, last: Position, eps: float, maxit: int) -> None:
    warn(
        f"Convergence not obtained in {r_name}. {maxit} iterations used. Algorithm stopped at "
        f"s = {format_number(float(signif(last.steepness**0.5, 4)))} "
        f"(target eps = {format_number(eps)})."
    )


def _of_unit_length(axes: Floats) -> Floats:
    return axes / np.sqrt((axes * axes).sum(axis=0))


def _at_right_angles(axes: Floats) -> Floats:
    left, _, right = np.linalg.svd(axes)
    return left @ right


def _measure_oblique(loadings: Floats, axes: Floats, criterion: Criterion) -> Position:
    inverse: Any = np.linalg.inv(axes)
    pattern = loadings @ inverse.T
    value, of_pattern = criterion(pattern)
    gradient = -(pattern.T @ of_pattern @ inverse).T
    along = (axes * gradient).sum(axis=0)
    return Position(axes, inverse.T, value, of_pattern, gradient - axes * along)


def _measure_orthogonal(loadings: Floats, axes: Floats, criterion: Criterion) -> Position:
    value, of_pattern = criterion(loadings @ axes)
    gradient = loadings.T @ of_pattern
    along = axes.T @ gradient
    return Position(axes, axes, value, of_pattern, gradient - axes @ (along + along.T) / 2)
