"""``pretty``: round numbers that cover a range."""

import math

import numpy as np

from rparity.numerics.types import Array, Data
from rparity.values.arguments import as_count, r_function

# How strongly a step of 2, 5 or 10 times a power of ten is preferred to the smaller one before it.
_BIASES = ((2, 1.5), (5, 2.75), (10, 1.5))
_SHRINK = 0.75  # of the step, for a range that is hardly more than one number


@r_function
def pretty(x: Data, n: int = 5, min_n: int | None = None) -> Array:
    """Return about n + 1 evenly spaced round numbers around `x`, as R's ``base::pretty`` does.

    Parameters
    ----------
    x : vector
        The values whose range the round numbers must cover.
    n, min_n : int
        The number of intervals that is wanted, and the least; by default a third of `n`.

    Returns
    -------
    array

    Examples
    --------
    >>> pretty([0, 97]).tolist()
    [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]
    """
    values, n = np.asarray(x, dtype=float).ravel(), as_count(n, "n", least=0)
    values = values[np.isfinite(values)]
    if not len(values):
        return values
    least = n // 3 if min_n is None else as_count(min_n, "min_n", least=0)
    low, high = float(values.min()), float(values.max())
    step = _round_step(_rough_step(low, high, n, least))
    first, last = math.floor(low / step + 1e-10), math.ceil(high / step - 1e-10)
    if (lacking := least - (last - first)) > 0:
        below = lacking // 2 + (lacking % 2 if first >= 0 else 0)
        below = lacking // 2 if low == high == 0 and least > 1 and not lacking % 2 else below
        first, last = first - below, last + lacking - below
    numbers = np.linspace(first * step, last * step, last - first + 1)
    numbers[np.abs(numbers) < 1e-14 * step] = 0.0
    is_whole = (numbers % 1 == 0).all() and np.abs(numbers).max() < 2**31
    is_integer = is_whole and (numbers.all() or len(numbers) == 1)  # R's zero is a double
    return numbers.astype(np.int64) if is_integer else numbers


def _rough_step(low: float, high: float, n: int, least: int) -> float:
    size = max(abs(low), abs(high)) or 1.0
    if high - low >= 4.2 * max(n, 1) * np.finfo(float).eps * size:
        return (high - low) / max(n, 1)
    return (9 + size / 10 if size > 10 else size) * _SHRINK / max(least, 1)


def _round_step(rough: float) -> float:
    step = power = 10.0 ** math.floor(math.log10(rough))
    for multiple, bias in _BIASES:
        if multiple * power - rough >= bias * (rough - step):
            break
        step = multiple * power
    return step
