"""Kruskal's stress: how far a configuration's distances are from rising with the given ones."""

import math
from typing import Any

import numpy as np

from rparity.numerics.intrinsics import add_squared_gaps, take_roots
from rparity.numerics.jit import entrywise, kernel
from rparity.numerics.types import Floats, Ints
from rparity.values.arguments import as_number


class MonotoneFit:
    """The stress, in percent, of configurations given as flat arrays, one axis after another.

    After `value`, `distances` and `fitted` hold that configuration's distances and their
    monotone regression, both in the order of the dissimilarities.
    """

    def __init__(self, dissimilarities: Floats, n: int, p: Any) -> None:
        self.n, self.power = n, as_number(p, "p")
        if not 0 < self.power < math.inf:
            raise ValueError(f"invalid 'p' argument: it must be positive and finite (got {p})")
        self.order = _stable_order(dissimilarities)
        count = len(self.order)
        self.distances, self.fitted = np.empty(count), np.empty(count)
        self._unsorted, self._scratch = np.empty(count), np.empty(count + 1)
        self._ends = np.empty(count + 1, np.int64)
        self._misfit = self._size = self._stress = math.nan

    def value(self, x: Floats) -> float:
        _measure(x.reshape(-1, self.n), self.power, self._unsorted)
        np.take(self._unsorted, self.order, out=self.distances, mode="clip")
        self._misfit, self._size = _regress(self.distances, self._scratch, self._ends, self.fitted)
        self._stress = 100 * math.sqrt(self._misfit / self._size) if self._size else math.nan
        return self._stress

    def gradient(self, x: Floats) -> Floats:
        self._scratch[self.order] = self.fitted
        axes, sums = x.reshape(-1, self.n), (self._misfit, self._size)
        slopes = _slopes(axes, self.power, self._unsorted, self._scratch, *sums)
        with np.errstate(invalid="ignore"):
            return slopes.ravel() * self._stress


def _stable_order(values: Floats) -> Ints:
    """Rank as R's ``order`` does, NA last. Without ties the much quicker unstable sort will do."""
    order = np.argsort(values)
    ranked = values[order]
    rises = ranked[1:] > ranked[:-1]
    if rises.all():
        return order
    rises |= np.isnan(ranked[1:]) & ~np.isnan(ranked[:-1])
    offsets = np.append(0, np.cumsum(rises)) * len(order)  # keep each run of ties apart
    return np.sort(offsets + order) - offsets


@kernel
def _measure(axes: Floats, power: float, distances: Floats) -> None:
    """Fill in the Minkowski distances between the columns of `axes`, in a `Dist`'s order."""
    k, n = axes.shape
    for i in range(n):
        sums = distances[i * (2 * n - i - 1) // 2 :][: n - i - 1]
        sums[:] = 0.0
        for c in range(k):
            own, others = axes[c, i], axes[c, i + 1 :]
            if power == 2:
                add_squared_gaps(sums, own, others)
            else:
                for j in range(len(sums)):
                    sums[j] += math.pow(abs(own - others[j]), power)
        if power == 2:
            take_roots(sums)
        else:
            for j in range(len(sums)):
                sums[j] = math.pow(sums[j], 1 / power)


@kernel
@entrywise
def _regress(y: Floats, totals: Floats, ends: Ints, fitted: Floats) -> tuple[float, float]:
    """Fit the slopes of the greatest convex minorant of the running totals of `y`.

    Return the sums of squares of the residuals and of `y`.
    """
    count = len(y)
    totals[0] = size = 0.0
    for i in range(count):
        totals[i + 1] = totals[i] + y[i]
        size += y[i] * y[i]
    top = ends[0] = 0
    for end in range(1, count + 1):
        while top:
            corner, before = ends[top], ends[top - 1]
            slope = (totals[corner] - totals[before]) / (corner - before)
            if not (totals[end] - totals[before]) / (end - before) < slope:
                break
            top -= 1
        top += 1
        ends[top] = end
    misfit = 0.0
    for block in range(top):
        start, end = ends[block], ends[block + 1]
        level = (totals[end] - totals[start]) / (end - start)
        for i in range(start, end):
            fitted[i] = level
            misfit += (y[i] - level) * (y[i] - level)
    return misfit, size


@kernel
def _slopes(
    axes: Floats, power: float, distances: Floats, fitted: Floats, misfit: float, size: float
) -> Floats:
    """Return the gradient of the logarithm of the stress. Pairs are in a `Dist`'s order."""
    k, n = axes.shape
    slopes, pulls, terms = np.zeros((k, n)), np.empty(n), np.empty(n)
    for i in range(n):
        start, count = i * (2 * n - i - 1) // 2, n - i - 1
        y, y_hat = distances[start:], fitted[start:]
        for j in range(count):
            pulls[j] = (y[j] - y_hat[j]) / misfit - y[j] / size
        for c in range(k):
            own, others, theirs = axes[c, i], axes[c, i + 1 :], slopes[c, i + 1 :]
            if power == 2:
                for j in range(count):
                    terms[j] = pulls[j] * ((own - others[j]) / y[j])
                    theirs[j] -= terms[j]
            else:
                for j in range(count):
                    pull = pulls[j] * math.pow(abs(own - others[j]) / y[j], power - 1)
                    terms[j] = pull if own >= others[j] else -pull
                    theirs[j] += pull if others[j] >= own else -pull
            total = slopes[c, i]
            for j in range(count):
                total += terms[j]
            slopes[c, i] = total
    return slopes
