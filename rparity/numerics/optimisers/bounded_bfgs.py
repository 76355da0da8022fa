"""L-BFGS-B as Byrd, Lu, Nocedal and Zhu (1995) state it, which is the version that R runs.

scipy has the 2011 revision, whose steps differ. Since R stops well short of the minimum, only the
same steps give R's printed digits. The problems here are small, so the Hessian is kept dense.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rparity.numerics.intrinsics import dot
from rparity.numerics.jit import helper, kernel
from rparity.numerics.optimisers.line_search import Trial, wolfe_step
from rparity.numerics.types import Bools, Floats

_EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, slots=True)
class Minimum:
    x: Floats
    value: float
    evaluations: int
    converged: bool


def minimise_in_box(
    objective: Callable[[Floats], tuple[float, Floats]],
    start: Floats,
    lower: float,
    upper: float,
    *,
    maxit: int = 100,
    factr: float = 1e7,
    lmm: int = 5,
) -> Minimum:
    """Minimise an `objective` that returns its value and gradient. The options are R's."""
    x = new_x = np.clip(start, lower, upper)
    value, gradient = objective(x)
    new_gradient, evaluations, iterations = gradient, 1, 0
    memory = np.empty((0, 2, len(x)))  # the last steps, each with its change of gradient

    def evaluate(step: float) -> Trial:
        nonlocal new_x, new_gradient, evaluations
        new_x = target if step == 1 else x + step * direction
        new_value, new_gradient = objective(new_x)
        evaluations += 1
        return Trial(step, new_value, float(new_gradient @ direction))

    while True:
        target, longest = _model_minimum(x, gradient, memory, lower, upper)
        direction = target - x
        if not direction.any():
            return Minimum(x, value, evaluations, True)
        origin = Trial(0.0, value, float(gradient @ direction))
        found = None
        if origin.slope < 0:
            found = wolfe_step(evaluate, origin, max(longest, 1.0) if iterations else 1.0)
        if found is None:
            if not len(memory):
                return Minimum(x, value, evaluations, False)
            memory = memory[:0]
            continue
        iterations += 1
        settled = value - found.value <= _EPSILON * factr * max(abs(value), abs(found.value), 1)
        if settled or iterations > maxit:
            return Minimum(new_x, found.value, evaluations, iterations <= maxit)
        if found.slope - origin.slope > _EPSILON * -origin.slope:
            pair = [[found.step * direction, new_gradient - gradient]]
            memory = np.concatenate([memory, pair])[-lmm:]
        x, value, gradient = new_x, found.value, new_gradient


@kernel
def _model_minimum(
    x: Floats, gradient: Floats, memory: Floats, lower: float, upper: float
) -> tuple[Floats, float]:
    """Return the point that the next search aims at, and the longest step that stays in the box."""
    hessian = _hessian(memory)
    target, slopes = x.copy(), gradient.copy()
    free = _walk_to_cauchy_point(hessian, target, slopes, lower, upper)
    if len(memory):
        newton = _newton_step(hessian, slopes, free)
        length, blocker = _room(target, newton, lower, upper)
        _move(target, newton, min(length, 1.0), blocker if length < 1 else -1, lower, upper)
    for i in range(len(x)):
        slopes[i] = target[i] - x[i]
    return target, _room(x, slopes, lower, upper)[0]


@helper
def _hessian(memory: Floats) -> Floats:
    """Apply the remembered BFGS updates to a multiple of the identity."""
    count, _, n = memory.shape
    hessian = np.zeros((n, n))
    size = dot(memory[-1, 1], memory[-1, 1]) / dot(memory[-1, 0], memory[-1, 1]) if count else 1.0
    for i in range(n):
        hessian[i, i] = size
    for update in range(count):
        step, change = memory[update, 0], memory[update, 1]
        pushed = _times(hessian, step)
        gained, lost = 1 / dot(step, change), 1 / dot(step, pushed)
        for i in range(n):
            for j in range(n):
                hessian[i, j] += change[i] * change[j] * gained - pushed[i] * pushed[j] * lost
    return hessian


@helper
def _walk_to_cauchy_point(
    hessian: Floats, x: Floats, slopes: Floats, lower: float, upper: float
) -> Bools:
    """Follow the projected gradient to the model's first minimum; return which variables are free.

    `x` and the model's gradient `slopes` are moved along.
    """
    n = len(x)
    free, direction = np.empty(n, np.bool_), np.empty(n)
    for i in range(n):
        free[i] = not ((x[i] <= lower and slopes[i] >= 0) or (x[i] >= upper and slopes[i] <= 0))
        direction[i] = -slopes[i] if free[i] else 0.0
    while True:
        length, blocker = _room(x, direction, lower, upper)
        pushed = _times(hessian, direction)
        best = -dot(slopes, direction) / dot(direction, pushed)
        if not best > 0:
            return free
        if best < length:
            length, blocker = best, -1
        _move(x, direction, length, blocker, lower, upper)
        for i in range(n):
            slopes[i] += length * pushed[i]
        if blocker < 0:
            return free
        free[blocker], direction[blocker] = False, 0.0


@helper
def _newton_step(hessian: Floats, slopes: Floats, free: Bools) -> Floats:
    """Solve for the free variables by elimination, which spoils `hessian`."""
    n = len(slopes)
    step = np.empty(n)
    for i in range(n):
        step[i] = -slopes[i] if free[i] else 0.0
    for pivot in range(n):
        for i in range(n):
            if i != pivot and free[i] and free[pivot]:
                share = hessian[i, pivot] / hessian[pivot, pivot]
                step[i] -= share * step[pivot]
                for j in range(pivot, n):
                    hessian[i, j] -= share * hessian[pivot, j]
    for i in range(n):
        step[i] /= hessian[i, i]
    return step


@helper
def _room(x: Floats, direction: Floats, lower: float, upper: float) -> tuple[float, int]:
    """Return how far `x` can go in `direction`, and the variable that then meets its bound."""
    length, blocker = np.inf, -1
    for i in range(len(x)):
        if direction[i] != 0:
            room = max(((lower if direction[i] < 0 else upper) - x[i]) / direction[i], 0.0)
            if room < length:
                length, blocker = room, i
    return length, blocker


@helper
def _move(
    x: Floats, direction: Floats, length: float, blocker: int, lower: float, upper: float
) -> None:
    for i in range(len(x)):
        x[i] += length * direction[i]
    if blocker >= 0:
        x[blocker] = lower if direction[blocker] < 0 else upper


@helper
def _times(matrix: Floats, vector: Floats) -> Floats:
    product = np.empty(len(vector))
    for i in range(len(vector)):
        product[i] = dot(matrix[i], vector)
    return product
