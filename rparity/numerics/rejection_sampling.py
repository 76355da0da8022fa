"""Draws from several distributions that spend R's uniform numbers as R does.

Each method uses as many uniforms as it happens to need. So a kernel gets a surplus of them, and
says how many it used. The methods are Ahrens and Dieter's SA (1972), GS (1974), GD and PD (1982),
Cheng's BB and BC (1978), and Kachitvichyanukul and Schmeiser's BTPE (1988).
"""

import math
from collections.abc import Callable

import numpy as np

from rparity.numerics.jit import helper, inlined, kernel
from rparity.numerics.stream import stream_restored, uniforms
from rparity.numerics.types import Floats

_SPARE = 400  # uniforms; one draw needs more with a chance far below 1e-30
_BATCH = 50_000
_LOG_2 = math.log(2)
# The partial sums of the series of exp(log 2) - 1.
_SERIES = np.cumsum([_LOG_2**k / math.factorial(k) for k in range(1, 17)])
_SERIES[-1] = 1.0


def exponentials(n: int) -> Floats:
    return _drawn(n, 2, lambda u, start, out: _fill_exponentials(u, start, out, _SERIES))


def poissons(means: Floats, normals: Callable[[int], Floats]) -> Floats:
    """`normals` draws standard normal numbers, each of which takes two uniforms."""
    needs_normals = means.max(initial=0) >= 10

    def fill(u: Floats, start: int, out: Floats) -> tuple[int, int]:
        z = _normal_at_each_place(len(u), normals) if needs_normals else np.zeros(len(u))
        return _fill_poissons(u, start, out, means, z, _SERIES)

    return _drawn(len(means), 3, fill)


def gammas(shapes: Floats, normals: Callable[[int], Floats], for_t: bool = False) -> Floats:
    """With `for_t`, return Student's t, for twice as many degrees of freedom as each shape."""

    def fill(u: Floats, start: int, out: Floats) -> tuple[int, int]:
        z = _normal_at_each_place(len(u), normals)
        return _fill_gammas(u, start, out, shapes, z, _SERIES, for_t)

    return _drawn(len(shapes), 5 if for_t else 3, fill)


def betas(first: Floats, second: Floats) -> Floats:
    return _drawn(len(first), 3, lambda u, start, out: _fill_betas(u, start, out, first, second))


def _normal_at_each_place(count: int, normals: Callable[[int], Floats]) -> Floats:
    """Return the normal number that would be drawn at each of the stream's next places."""
    z = np.empty(count)
    for offset in (0, 1):
        with stream_restored():
            uniforms(offset)
            z[offset::2] = normals(len(z[offset::2]))
    return z


def binomials(sizes: Floats, chances: Floats) -> Floats:
    return _drawn(
        len(sizes), 3, lambda u, start, out: _fill_binomials(u, start, out, sizes, chances)
    )


def _drawn(n: int, each: int, fill: Callable[[Floats, int, Floats], tuple[int, int]]) -> Floats:
    out, done = np.empty(n), 0
    while done < n:
        with stream_restored():
            surplus = uniforms(min(each * (n - done), _BATCH) + _SPARE)
        done, used = fill(surplus, done, out)
        uniforms(used)
    return out


@inlined
def _exponential(u: Floats, at: int, series: Floats) -> tuple[float, int]:
    whole, fraction = 0.0, u[at] * 2
    while fraction <= 1:
        whole, fraction = whole + series[0], fraction * 2
    fraction -= 1
    if fraction <= series[0]:
        return whole + fraction, at + 1
    count, least = 1, min(u[at + 1], u[at + 2])
    while fraction > series[count]:
        count += 1
        least = min(least, u[at + count + 1])
    return whole + least * series[0], at + count + 2


@kernel
def _fill_exponentials(u: Floats, done: int, out: Floats, series: Floats) -> tuple[int, int]:
    at = 0
    while done < len(out) and at < len(u) - _SPARE:
        out[done], at = _exponential(u, at, series)
        done += 1
    return done, at


@helper
def _poisson_terms(k: float, mean: float) -> tuple[float, float, float, float]:
    """Return the Poisson chance of `k` and its normal likeness, each as ``y * exp(x)``."""
    if k < 10:
        px, py = -mean, math.pow(mean, k) / math.gamma(k + 1)
    else:
        delta = 1 / (12 * k)
        px = k * math.log1p((mean - k) / k) - (mean - k) - (delta - 4.8 * delta * delta * delta)
        py = 1 / math.sqrt(2 * math.pi * k)
    b1 = 1 / (24 * mean)
    b2 = 0.3 * b1 * b1
    c3 = b1 * b2 / 7
    c2, c1, c0 = b2 - 15 * c3, b1 - 6 * b2 + 45 * c3, 1 - b1 + 3 * b2 - 15 * c3
    x = (k - mean + 0.5) * (k - mean + 0.5) / mean
    return px, py, -0.5 * x, (((c3 * x + c2) * x + c1) * x + c0) / math.sqrt(2 * math.pi * mean)


@inlined
def _large_poisson(u: Floats, at: int, mean: float, z: Floats, series: Floats) -> tuple[float, int]:
    spread = math.sqrt(mean)
    k, at = np.floor(mean + spread * z[at]), at + 2
    if k >= np.floor(mean - 1.1484):
        return k, at
    if k >= 0:
        chance, at = u[at], at + 1
        if 6 * mean * mean * chance >= (mean - k) * (mean - k) * (mean - k):
            return k, at
        px, py, fx, fy = _poisson_terms(k, mean)
        if fy - chance * fy <= py * math.exp(px - fx):
            return k, at
    while True:  # from a double exponential hat
        e, at = _exponential(u, at, series)
        side, at = 2 * u[at] - 1, at + 1
        t = 1.8 + math.copysign(e, side)
        if t > -0.6744:
            k = np.floor(mean + spread * t)
            px, py, fx, fy = _poisson_terms(k, mean)
            if 0.1069 / mean * abs(side) <= py * math.exp(px + e) - fy * math.exp(fx + e):
                return k, at


@kernel
def _fill_poissons(
    u: Floats, done: int, out: Floats, means: Floats, z: Floats, series: Floats
) -> tuple[int, int]:
    at = 0
    while done < len(out) and at < len(u) - _SPARE:
        mean = means[done]
        if mean >= 10:
            out[done], at = _large_poisson(u, at, mean, z, series)
        elif mean == 0:
            out[done] = 0
        else:
            k, term = 0, math.exp(-mean)
            total = term
            while u[at] > total and k <= 35:
                k += 1
                term *= mean / k
                total += term
            at += 1
            if k > 35:
                continue
            out[done] = k
        done += 1
    return done, at


@inlined
def _small_gamma(u: Floats, at: int, shape: float, series: Floats) -> tuple[float, int]:
    area = 1 + shape / math.e
    while True:
        place = area * u[at]
        e, at = _exponential(u, at + 1, series)
        x = math.exp(math.log(place) / shape) if place < 1 else -math.log((area - place) / shape)
        if e >= (x if place < 1 else (1 - shape) * math.log(x)):
            return x, at


@helper
def _gamma_over_normal(t: float, shape: float) -> float:
    """Return the log of the density of ``t = 2 * (sqrt(x) - s)`` over the standard normal's."""
    square = shape - 0.5
    s = math.sqrt(square)
    at_zero = 1 / (24 * square)  # Stirling's series, where the exact form would lose its digits
    if shape < 1000:
        at_zero = math.log(2 * math.pi) / 2 - math.lgamma(shape) + square * (math.log(square) - 1)
    return at_zero - s * t + t * t / 4 + 2 * square * math.log1p(t / (2 * s))


@inlined
def _large_gamma(u: Floats, at: int, shape: float, z: Floats, series: Floats) -> tuple[float, int]:
    s, t, at = math.sqrt(shape - 0.5), z[at], at + 2
    is_kept = t >= 0
    if not is_kept:
        is_kept = s + t / 2 > 0 and math.log1p(-u[at]) <= _gamma_over_normal(t, shape)
        at += 1
    centre, width, height = 1.77, 0.75, 0.1515 / s  # of a double exponential hat
    if shape <= 3.686:
        centre, width, height = (
            0.463 + s + 0.178 * (shape - 0.5),
            1.235,
            0.195 / s - 0.079 + 0.16 * s,
        )
    elif shape <= 13.022:
        centre, width, height = 1.654 + 0.0076 * (shape - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024
    while not is_kept:
        e, at = _exponential(u, at, series)
        side, at = 2 * u[at] - 1, at + 1
        t = centre + math.copysign(width * e, side)
        if t > -0.7187449:
            excess = math.expm1(min(_gamma_over_normal(t, shape), 700.0))
            is_kept = height * abs(side) <= excess * math.exp(e - t * t / 2)
    return (s + t / 2) * (s + t / 2), at


@kernel
def _fill_gammas(
    u: Floats, done: int, out: Floats, shapes: Floats, z: Floats, series: Floats, for_t: bool
) -> tuple[int, int]:
    at = 0
    while done < len(out) and at < len(u) - _SPARE:
        shape, normal = shapes[done], z[at]
        at += 2 if for_t else 0
        if shape < 1:
            x, at = _small_gamma(u, at, shape, series)
        else:
            x, at = _large_gamma(u, at, shape, z, series)
        out[done] = normal / math.sqrt(x / shape) if for_t else x
        done += 1
    return done, at


@kernel
def _fill_betas(
    u: Floats, done: int, out: Floats, first: Floats, second: Floats
) -> tuple[int, int]:
    at = 0
    while done < len(out) and at < len(u) - _SPARE:
        small, large = min(first[done], second[done]), max(first[done], second[done])
        total = small + large
        a, b, width = large, small, 1 / small  # of a log-logistic hat
        if small > 1:
            a, b, width = small, large, math.sqrt((total - 2) / (2 * small * large - total))
        v = width * math.log(u[at] / (1 - u[at]))
        w = a * math.exp(min(v, 690.0))
        logged = math.log(b + w) + max(v - 690.0, 0.0)  # of b + w, had it not been capped
        bound = total * (math.log(total) - logged) + (a + 1 / width) * v - math.log(4)
        if bound >= math.log(u[at] * u[at] * u[at + 1]):
            is_first = first[done] == a if small > 1 else first[done] != b
            out[done] = (w if is_first else b) / (b + w)
            done += 1
        at += 2
    return done, at


@helper
def _stirling(x: float) -> float:
    square = x * x
    return (13860 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320


@helper
def _is_accepted(k: float, v: float, n: float, p: float, mode: float) -> bool:
    """Tell whether `v` lies under the chance of `k`, as a share of that of the mode."""
    q, gap = 1 - p, abs(k - mode)
    variance = n * p * q
    if gap <= 20 or gap >= variance / 2 - 1:
        ratio = 1.0
        for i in range(int(min(k, mode)) + 1, int(max(k, mode)) + 1):
            step = p / q * (n + 1) / i - p / q
            ratio = ratio * step if k > mode else ratio / step
        return v <= ratio
    margin = gap / variance * ((gap * (gap / 3 + 0.625) + 1 / 6) / variance + 0.5)
    normal, logged = -gap * gap / (2 * variance), math.log(v)
    if abs(logged - normal) > margin:
        return logged < normal
    x1, f1, z, w = k + 1, mode + 1, n + 1 - mode, n - k + 1
    bound = (mode + 0.5) * math.log(f1 / x1) + (n - mode + 0.5) * math.log(z / w)
    bound += (k - mode) * math.log(w * p / (x1 * q))
    return logged <= bound + _stirling(f1) + _stirling(z) + _stirling(x1) + _stirling(w)


@helper
def _binomial_hat(n: float, p: float) -> tuple[float, ...]:
    """Lay out a hat of a triangle, two parallelograms and two exponential tails."""
    peak = n * p + p
    mode = np.floor(peak)
    p1 = np.floor(2.195 * math.sqrt(n * p * (1 - p)) - 4.6 * (1 - p)) + 0.5
    left, right, c = mode + 0.5 - p1, mode + 0.5 + p1, 0.134 + 20.5 / (15.3 + mode)
    a, b = (peak - left) / (peak - left * p), (right - peak) / (right * (1 - p))
    left_rate, right_rate = a * (1 + 0.5 * a), b * (1 + 0.5 * b)
    p2 = p1 * (1 + c + c)
    p3 = p2 + c / left_rate
    return n, p, mode, c, left_rate, right_rate, p1, p2, p3, p3 + c / right_rate


@inlined
def _large_binomial(u: Floats, at: int, hat: tuple[float, ...]) -> tuple[float, int]:
    n, p, mode, c, left_rate, right_rate, p1, p2, p3, p4 = hat
    middle = mode + 0.5
    left, right = middle - p1, middle + p1
    while True:
        place, v, at = u[at] * p4, u[at + 1], at + 2
        if place <= p1:
            return np.floor(middle - p1 * v + place), at
        if place <= p2:
            x = left + (place - p1) / c
            k, v = np.floor(x), v * c + 1 - abs(middle - x) / p1
        elif place <= p3:
            k, v = np.trunc(left + math.log(v) / left_rate), v * (place - p2) * left_rate
        else:
            k, v = np.trunc(right - math.log(v) / right_rate), v * (place - p3) * right_rate
        is_inside = 0 <= k <= n and (0 < v <= 1 or place > p2)
        if is_inside and _is_accepted(k, v, n, p, mode):
            return k, at


@kernel
def _fill_binomials(
    u: Floats, done: int, out: Floats, sizes: Floats, chances: Floats
) -> tuple[int, int]:
    at, hat = 0, _binomial_hat(sizes[done], chances[done])
    while done < len(out) and at < len(u) - _SPARE:
        n, p, k = sizes[done], min(chances[done], 1 - chances[done]), 0.0
        if n * p >= 30:
            if (n, p) != (hat[0], hat[1]):
                hat = _binomial_hat(n, p)
            k, at = _large_binomial(u, at, hat)
        elif n * p > 0:
            rest, term, odds, at = u[at], math.pow(1 - p, n), p / (1 - p), at + 1
            while rest >= term and k <= 110:
                rest, k = rest - term, k + 1
                term *= odds * (n + 1) / k - odds
            if rest >= term:
                continue
        out[done] = n - k if chances[done] > 0.5 else k
        done += 1
    return done, at
