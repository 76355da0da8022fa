"""Nash's variable-metric minimiser (Compact Numerical Methods, algorithm 21), as R runs it."""

import math
from collections.abc import Callable
from typing import Protocol

import numpy as np

from rparity.numerics.intrinsics import add_multiple, dot
from rparity.numerics.jit import kernel
from rparity.numerics.types import Floats

_SHRINK = 0.2
_SUFFICIENT_DECREASE = 1e-4
_REPORT_EVERY = 5


class Objective(Protocol):
    def value(self, x: Floats) -> float: ...

    def gradient(self, x: Floats) -> Floats:
        """Return the gradient at the point whose value was taken last."""


def minimise(
    objective: Objective,
    start: Floats,
    *,
    max_iterations: int,
    good_enough: float,
    tolerance: float,
    report: Callable[[str], object],
) -> tuple[Floats, float]:
    """Return the point that R's iteration ends at, and its value. `report` gets R's trace."""
    x, best = start, objective.value(start)
    if max_iterations == 0:
        return x, best
    if not math.isfinite(best):
        raise ValueError("initial value in 'vmmin' is not finite: the starting points coincide")
    report(f"initial  value {best:f} ")
    gradient = objective.gradient(x)
    inverse = np.empty(len(x) * (len(x) + 1) // 2)  # the inverse Hessian's lower triangle, by rows
    iteration, updates = 1, 0  # while `updates` is 0, `inverse` stands for the identity
    while True:
        direction = -(_multiply(inverse, gradient) if updates else gradient)
        slope = _dot(direction, gradient)
        productive, value = False, best
        if slope < 0:
            x, step, value = _search(objective, x, direction, best, slope)
            progressed = abs(value - best) > tolerance * (abs(best) + tolerance)
            productive = step > 0 and progressed and value > good_enough
            if step > 0 or not progressed or value <= good_enough:
                best = value
        finished = not productive and not updates
        if productive:
            iteration += 1
            previous, gradient = gradient, objective.gradient(x)
            curved = _update(inverse, step * direction, gradient - previous, not updates)
            updates = updates + 1 if curved and updates < 2 * len(x) else 0
        else:  # R keeps the step but not its gradient, and tries once more from the identity
            updates = 0
        if iteration % _REPORT_EVERY == 0:
            report(f"iter{iteration:4d} value {value:f}")
        if finished or iteration >= max_iterations:
            break
    report(f"final  value {best:f} ")
    report("converged" if iteration < max_iterations else f"stopped after {iteration} iterations")
    return x, best


def _search(
    objective: Objective, x: Floats, direction: Floats, best: float, slope: float
) -> tuple[Floats, float, float]:
    """Backtrack to an acceptable point; return it, the step (0 if none) and the last value."""
    step, value = 1.0, best
    while True:
        trial = x + step * direction
        if (10 + trial == 10 + x).all():
            return trial, 0.0, value
        value = objective.value(trial)
        if math.isfinite(value) and value <= best + slope * step * _SUFFICIENT_DECREASE:
            return trial, step, value
        step *= _SHRINK


@kernel
def _dot(a: Floats, b: Floats) -> float:
    return dot(a, b)


@kernel
def _multiply(lower: Floats, vector: Floats) -> Floats:
    """Multiply by a packed symmetric matrix, each sum in index order."""
    product = np.empty(len(vector))
    for i in range(len(vector)):
        row = lower[i * (i + 1) // 2 :]
        product[i] = dot(vector[: i + 1], row)
        add_multiple(product[:i], vector[i], row)
    return product


@kernel
def _update(lower: Floats, step: Floats, change: Floats, from_identity: bool) -> bool:
    """Apply the BFGS update, unless the curvature along the step is not positive."""
    curvature = dot(step, change)
    if not curvature > 0:
        return False
    if from_identity:
        lower[:] = 0.0
        for i in range(len(step)):
            lower[i * (i + 3) // 2] = 1.0
    pushed = _multiply(lower, change)
    weight = 1.0 + dot(pushed, change) / curvature
    for i in range(len(step)):
        row = lower[i * (i + 1) // 2 :]
        own_step, own_push = step[i], pushed[i]
        for j in range(i + 1):
            gain = weight * own_step * step[j] - own_push * step[j] - own_step * pushed[j]
            row[j] += gain / curvature
    return True
