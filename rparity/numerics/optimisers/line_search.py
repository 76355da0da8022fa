"""Moré and Thuente's (1994) search for a step that meets the strong Wolfe conditions."""

import math
from collections.abc import Callable
from typing import NamedTuple

_DECREASE, _CURVATURE, _WIDTH = 1e-3, 0.9, 0.1  # the tolerances that L-BFGS-B uses
_MOST_TRIALS = 20


class Trial(NamedTuple):
    step: float
    value: float
    slope: float

    def tilted(self, slope: float) -> "Trial":
        """Return this point of the function less a line through the origin."""
        return Trial(self.step, self.value - self.step * slope, self.slope - slope)


def wolfe_step(evaluate: Callable[[float], Trial], origin: Trial, longest: float) -> Trial | None:
    """Search from a step of 1; return the last trial, or None if there were too many."""
    needed = _DECREASE * origin.slope
    best = other = origin  # the ends of the interval of uncertainty
    step, low, high = 1.0, 0.0, 5.0
    width, earlier_width = longest, 2 * longest
    bracketed = found_decrease = False
    for _ in range(_MOST_TRIALS):
        trial = evaluate(step)
        decreased = trial.value <= origin.value + step * needed
        found_decrease |= decreased and trial.slope >= 0
        if (
            (decreased and abs(trial.slope) <= -_CURVATURE * origin.slope)
            or (decreased and step == longest and trial.slope <= needed)
            or (step == 0 and not (decreased and trial.slope < needed))
            or (bracketed and _is_spent(step, low, high))
        ):
            return trial
        tilt = needed if not (found_decrease or decreased) and trial.value <= best.value else 0.0
        near, far, new = best.tilted(tilt), other.tilted(tilt), trial.tilted(tilt)
        step = _next_step(near, far, new, bracketed, low, high)
        if new.value > near.value:
            other, bracketed = trial, True
        elif new.slope * near.slope < 0:
            best, other, bracketed = trial, best, True
        else:
            best = trial
        if bracketed:
            if abs(other.step - best.step) >= 0.66 * earlier_width:
                step = best.step + (other.step - best.step) / 2
            earlier_width, width = width, abs(other.step - best.step)
            low, high = sorted((best.step, other.step))
        else:
            low, high = step + 1.1 * (step - best.step), step + 4 * (step - best.step)
        step = min(max(step, 0.0), longest)
        if bracketed and _is_spent(step, low, high):
            step = best.step
    return None


def _is_spent(step: float, low: float, high: float) -> bool:
    return not low < step < high or high - low <= _WIDTH * high


def _next_step(
    best: Trial, other: Trial, new: Trial, bracketed: bool, low: float, high: float
) -> float:
    """Choose between the cubic, quadratic and secant minima, by the paper's four cases."""
    span = new.step - best.step
    limit = high if span > 0 else low
    if new.value > best.value:
        cubic = _cubic_minimum(best, new)
        chord = (best.value - new.value) / span
        quadratic = best.step + best.slope / (chord + best.slope) / 2 * span
        closer = abs(cubic - best.step) < abs(quadratic - best.step)
        return cubic if closer else (cubic + quadratic) / 2
    crossed = new.slope * best.slope < 0
    if not crossed and abs(new.slope) >= abs(best.slope):
        return _cubic_minimum(new, other) if bracketed else limit
    cubic = _cubic_minimum(new, best)
    secant = new.step - new.slope / (new.slope - best.slope) * span
    if not crossed and not (cubic - new.step) * span > 0:
        cubic = limit
    nearer, farther = sorted((secant, cubic), key=lambda step: abs(step - new.step))
    if crossed:
        return farther
    if not bracketed:
        return min(max(farther, low), high)
    reach = new.step + 0.66 * (other.step - new.step)
    return min(reach, nearer) if span > 0 else max(reach, nearer)


def _cubic_minimum(a: Trial, b: Trial) -> float:
    """Return where the cubic through two trials has its minimum, or NaN if it has none."""
    span = b.step - a.step
    bend = 3 * (a.value - b.value) / span + a.slope + b.slope
    if (square := bend * bend - a.slope * b.slope) <= 0:
        return math.nan
    root = math.copysign(math.sqrt(square), span)
    return a.step + (root - a.slope + bend) / (2 * root - a.slope + b.slope) * span
