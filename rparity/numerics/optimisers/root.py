"""Brent's (1973) search for a root, which stops where R's ``uniroot`` does."""

import math
import sys
from collections.abc import Callable

_EPS = sys.float_info.epsilon
_TOLERANCE = _EPS**0.25


def find_root(function: Callable[[float], float], low: float, high: float) -> float | None:
    """Return a root between two ends, or None if the function has the same sign at both."""
    last, f_last, best, f_best = low, function(low), high, function(high)
    if f_last * f_best > 0:
        return None
    across, f_across = last, f_last  # the root lies between this point and the best one
    while True:
        previous_step = best - last
        if abs(f_across) < abs(f_best):
            last, best, across = best, across, best
            f_last, f_best, f_across = f_best, f_across, f_best
        least = 2 * _EPS * abs(best) + _TOLERANCE / 2
        step = (across - best) / 2
        if abs(step) <= least or f_best == 0:
            return best
        if abs(previous_step) >= least and abs(f_last) > abs(f_best):
            guess = -f_best * (best - last) / (f_best - f_last)  # the secant
            if last != across:  # and the bend of a parabola through all three points
                slopes = (best - last) / (f_best - f_last), (across - last) / (f_across - f_last)
                guess += f_best * f_last * (slopes[1] - slopes[0]) / (f_across - f_best)
            is_inside = guess * step > 0 and abs(guess) < 1.5 * abs(step) - least / 2
            if is_inside and abs(guess) < abs(previous_step) / 2:
                step = guess
        last, f_last = best, f_best
        best += step if abs(step) >= least else math.copysign(least, step)
        f_best = function(best)
        if f_best * f_across > 0:
            across, f_across = last, f_last
