"""An 80-bit number as a pair of doubles, for processors that have none of their own.

The number is ``high + low``, rounded to 64 significant bits after every operation.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from rparity.numerics.jit import helper

Pair: TypeAlias = tuple[Any, Any]

_EXPONENT_BITS = 0x7FF0_0000_0000_0000
_SPLITTER = 2.0**27 + 1


@helper
def _two_sum(a: float, b: float) -> tuple[float, float]:
    """Return the rounded sum and its exact error (Knuth)."""
    high = a + b
    from_b = high - a
    return high, (a - (high - from_b)) + (b - from_b)


@helper
def _halves(a: float) -> tuple[float, float]:
    """Split a double into two of 26 bits each (Veltkamp)."""
    scaled = a * _SPLITTER
    high = scaled - (scaled - a)
    return high, a - high


@helper
def _product_error(a: float, b: float) -> float:
    """Return what rounding takes from ``a * b`` (Dekker)."""
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    return a2 * b2 - (((a * b - a1 * b1) - a2 * b1) - a1 * b2)


@helper
def _rounded(rough: float, rest: float) -> Pair:
    """Round ``rough + rest`` to 64 significant bits, ties to even."""
    high, low = _two_sum(rough, rest)
    below = (low != 0.0) & ((low < 0.0) != (high < 0.0))  # under a power of two the grid is finer
    exponent = np.int64((np.float64(high).view(np.int64) - below) & _EXPONENT_BITS)
    shifter = exponent.view(np.float64) * (1.5 / 2048)  # its last place is the 64th bit of `high`
    low = (low + shifter) - shifter
    return (high, low) if low == low else (rough, 0.0)  # Inf and NaN have no low part


@helper
def pair_add(a: Pair, b: Pair) -> Pair:
    high, error = _two_sum(a[0], b[0])
    return _rounded(high, error + (a[1] + b[1]))


@helper
def pair_subtract(a: Pair, b: Pair) -> Pair:
    return pair_add(a, (-b[0], -b[1]))


@helper
def pair_multiply(a: Pair, b: Pair) -> Pair:
    high = a[0] * b[0]
    return _rounded(high, _product_error(a[0], b[0]) + (a[0] * b[1] + a[1] * b[0]))


@helper
def pair_divide(a: Pair, b: Pair) -> Pair:
    high = a[0] / b[0]
    rest = (a[0] - high * b[0]) - _product_error(high, b[0])
    return _rounded(high, (rest + (a[1] - high * b[1])) / b[0])


@helper
def pair_root(a: Pair) -> Pair:
    high = math.sqrt(a[0])
    rest = (a[0] - high * high) - _product_error(high, high)
    return _rounded(high, (rest + a[1]) / (2 * high))
