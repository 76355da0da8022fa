"""The singular values and vectors of a small bidiagonal matrix (Demmel and Kahan 1990).

Its tests of convergence and its rounding are LAPACK's: one sweep more would flip two signs.
"""

import math

import numpy as np

from rparity.numerics.jit import helper, kernel
from rparity.numerics.types import Floats

_UNIT, _TINY = 2.0**-53, 2.0**-1022
_TOLERANCE = _UNIT**-0.125 * _UNIT
_SAFE_LOW, _SAFE_HIGH = math.sqrt(_TINY), math.sqrt(0.5 / _TINY)


@kernel
def bidiagonal_svd(d: Floats, e: Floats, lower: bool) -> tuple[Floats, Floats]:
    """Turn the diagonal `d` into the falling singular values. `e` lies above it, or below.

    Return the left and the right vectors, in rows.
    """
    n = len(d)
    left, right, turns = np.zeros((n, n)), np.zeros((n, n)), np.empty((n, 2))
    for i in range(n):
        left[i, i] = right[i, i] = 1.0
    if n == 1:
        left[0, 0], d[0] = math.copysign(1.0, d[0]), abs(d[0])
    for i in range(n - 1 if lower else 0):
        turns[i, 0], turns[i, 1], d[i] = _rotation(d[i], e[i])
        e[i], d[i + 1] = turns[i, 1] * d[i + 1], turns[i, 0] * d[i + 1]
    _diagonalise(d, e, left, right)
    for i in range(n):
        for j in range(n if d[i] < 0 else 0):
            right[i, j] = -right[i, j]
        d[i] = abs(d[i])
    _sort(d, left, right)
    for i in range(n - 2 if lower else -1, -1, -1):
        cosine, sine = turns[i, 0], turns[i, 1]
        for j in range(n):
            x, y = left[j, i], left[j, i + 1]
            left[j, i], left[j, i + 1] = cosine * x - sine * y, cosine * y + sine * x
    return left, right


@helper
def _diagonalise(d: Floats, e: Floats, left: Floats, right: Floats) -> None:
    n = len(d)
    least = estimate = abs(d[0])
    for i in range(1, n):
        if least:
            estimate = abs(d[i]) * (estimate / (estimate + abs(e[i - 1])))
            least = min(least, estimate)
    negligible = max(_TOLERANCE * (least / math.sqrt(n)), 6 * (n * (n * _TINY)))
    last, old_first, old_last, step = n - 1, -2, -2, 1
    while last > 0:
        first, largest = last, abs(d[last])
        while first > 0 and abs(e[first - 1]) > negligible:
            first -= 1
            largest = max(largest, abs(d[first]), abs(e[first]))
        if first > 0:
            e[first - 1] = 0.0
        if first == last:
            last -= 1
        elif first == last - 1:
            _solve_pair(d, e, first, left, right)
            last -= 2
        else:
            if first > old_last or last < old_first:  # a new run: chase from its larger end
                step = 1 if abs(d[first]) >= abs(d[last]) else -1
            run_d, run_e = d[first : last + 1][::step], e[first:last][::step]
            least = _least_unless_split(run_d, run_e)
            if least < 0:
                continue
            old_first, old_last = first, last
            shift = 0.0
            if n * _TOLERANCE * (least / largest) > _UNIT:
                shift = _smaller_value(run_d[-2], run_e[-1], run_d[-1])
            if run_d[0] and (shift / run_d[0]) * (shift / run_d[0]) < _UNIT:
                shift = 0.0
            one, other, top = (right, left, first) if step > 0 else (left, right, last)
            if shift:
                _sweep(run_d, run_e, shift, one, other, top, step)
            else:
                _sweep_without_shift(run_d, run_e, one, other, top, step)
            if abs(run_e[-1]) <= negligible:
                run_e[-1] = 0.0


@helper
def _least_unless_split(d: Floats, e: Floats) -> float:
    """Estimate the least singular value; or clear an entry that is negligible, and return -1."""
    if abs(e[-1]) <= _TOLERANCE * abs(d[-1]):
        e[-1] = 0.0
        return -1.0
    least = estimate = abs(d[0])
    for i in range(len(e)):
        if abs(e[i]) <= _TOLERANCE * estimate:
            e[i] = 0.0
            return -1.0
        estimate = abs(d[i + 1]) * (estimate / (estimate + abs(e[i])))
        least = min(least, estimate)
    return least


@helper
def _sweep(
    d: Floats, e: Floats, shift: float, one: Floats, other: Floats, top: int, step: int
) -> None:
    """Chase the bulge along a run, whose vectors are the rows from `top` on, by `step`."""
    f, g = (abs(d[0]) - shift) * (math.copysign(1.0, d[0]) + shift / d[0]), e[0]
    for i in range(len(e)):
        row = top + i * step
        cosine, sine, length = _rotation(f, g)
        if i:
            e[i - 1] = length
        f, e[i] = cosine * d[i] + sine * e[i], cosine * e[i] - sine * d[i]
        g, d[i + 1] = sine * d[i + 1], cosine * d[i + 1]
        _turn(one, row, row + step, cosine, sine)
        cosine, sine, d[i] = _rotation(f, g)
        f, d[i + 1] = cosine * e[i] + sine * d[i + 1], cosine * d[i + 1] - sine * e[i]
        if i < len(e) - 1:
            g, e[i + 1] = sine * e[i + 1], cosine * e[i + 1]
        _turn(other, row, row + step, cosine, sine)
    e[-1] = f


@helper
def _sweep_without_shift(
    d: Floats, e: Floats, one: Floats, other: Floats, top: int, step: int
) -> None:
    """Make the same chase with no subtraction, which keeps tiny values accurate."""
    cosine, other_cosine, other_sine = 1.0, 1.0, 0.0
    for i in range(len(e)):
        row = top + i * step
        cosine, sine, length = _rotation(d[i] * cosine, e[i])
        if i:
            e[i - 1] = other_sine * length
        other_cosine, other_sine, d[i] = _rotation(other_cosine * length, d[i + 1] * sine)
        _turn(one, row, row + step, cosine, sine)
        _turn(other, row, row + step, other_cosine, other_sine)
    d[-1], e[-1] = d[-1] * cosine * other_cosine, d[-1] * cosine * other_sine


@helper
def _rotation(f: float, g: float) -> tuple[float, float, float]:
    """Return the cosine and sine that turn (f, g) into (r, 0), and r."""
    if g == 0:
        return 1.0, 0.0, f
    if f == 0:
        return 0.0, math.copysign(1.0, g), abs(g)
    is_safe = _SAFE_LOW < abs(f) < _SAFE_HIGH and _SAFE_LOW < abs(g) < _SAFE_HIGH
    unit = 1.0 if is_safe else max(_TINY, abs(f), abs(g))
    f, g = f / unit, g / unit
    length = math.copysign(math.sqrt(f * f + g * g), f)
    return abs(f / length), g / length, length * unit


@helper
def _turn(vectors: Floats, i: int, j: int, cosine: float, sine: float) -> None:
    for c in range(vectors.shape[1]):
        x, y = vectors[i, c], vectors[j, c]
        vectors[i, c], vectors[j, c] = cosine * x + sine * y, cosine * y - sine * x


@helper
def _smaller_value(f: float, g: float, h: float) -> float:
    """Return the smaller singular value of the triangle [[f, g], [0, h]]."""
    low, high, g = min(abs(f), abs(h)), max(abs(f), abs(h)), abs(g)
    if low == 0:
        return 0.0
    plus, minus = 1 + low / high, (high - low) / high
    if g < high:
        ratio = (g / high) * (g / high)
        return low * (2 / (math.sqrt(plus * plus + ratio) + math.sqrt(minus * minus + ratio)))
    ratio = high / g
    plus, minus = plus * ratio, minus * ratio
    return 2 * (low * (1 / (math.sqrt(1 + plus * plus) + math.sqrt(1 + minus * minus))) * ratio)


@helper
def _solve_pair(d: Floats, e: Floats, i: int, left: Floats, right: Floats) -> None:
    """Diagonalise the triangle of rows i and i + 1 in closed form."""
    swapped = abs(d[i + 1]) > abs(d[i])
    f, h = (d[i + 1], d[i]) if swapped else (d[i], d[i + 1])
    g = e[i]
    if abs(f) / abs(g) < _UNIT:
        larger = abs(g)
        smaller = abs(f) / (larger / abs(h)) if abs(h) > 1 else abs(f) / larger * abs(h)
        cos_left, sin_left, cos_right, sin_right = 1.0, h / g, f / g, 1.0
    else:
        gap, slope = (abs(f) - abs(h)) / abs(f), g / f
        rest, squared = 2 - gap, slope * slope
        outer = math.sqrt(rest * rest + squared)
        inner = math.sqrt(gap * gap + squared) if gap else abs(slope)
        stretch = 0.5 * (outer + inner)
        larger, smaller = abs(f) * stretch, abs(h) / stretch
        if squared:
            tangent = (slope / (outer + rest) + slope / (inner + gap)) * (1 + stretch)
        elif gap:
            tangent = g / math.copysign(abs(f) - abs(h), f) + slope / rest
        else:
            tangent = math.copysign(2.0, f) * math.copysign(1.0, g)
        length = math.sqrt(tangent * tangent + 4)
        cos_right, sin_right = 2 / length, tangent / length
        cos_left = (cos_right + sin_right * slope) / stretch
        sin_left = h / f * sin_right / stretch
    cosine, entry = (sin_right, g) if abs(g) > abs(f) else (cos_right, f)
    sign = math.copysign(1.0, cosine) * math.copysign(1.0, cos_left) * math.copysign(1.0, entry)
    d[i], e[i] = sign * larger, 0.0
    d[i + 1] = sign * math.copysign(1.0, f) * math.copysign(1.0, h) * smaller
    if swapped:
        cos_left, sin_left, cos_right, sin_right = sin_right, cos_right, sin_left, cos_left
    _turn(left, i, i + 1, cos_left, sin_left)
    _turn(right, i, i + 1, cos_right, sin_right)


@helper
def _sort(d: Floats, left: Floats, right: Floats) -> None:
    """Sort by selection: down, up and down again, as LAPACK's layers do. Equal values show it."""
    n = len(d)
    for place in range(n - 1, 0, -1):
        chosen = 0
        for j in range(1, place + 1):
            chosen = j if d[j] <= d[chosen] else chosen
        _swap(d, left, right, place, chosen)
    for direction in (1.0, -1.0):
        for place in range(n):
            chosen = place
            for j in range(place + 1, n):
                chosen = j if direction * d[j] < direction * d[chosen] else chosen
            _swap(d, left, right, place, chosen)


@helper
def _swap(d: Floats, left: Floats, right: Floats, i: int, j: int) -> None:
    d[i], d[j] = d[j], d[i]
    for c in range(len(d)):
        left[i, c], left[j, c] = left[j, c], left[i, c]
        right[i, c], right[j, c] = right[j, c], right[i, c]
