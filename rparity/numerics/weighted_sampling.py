"""Sampling with weights: the three methods behind R's ``sample(prob=)``."""

import numpy as np

from rparity.numerics.jit import helper, kernel
from rparity.numerics.stream import index_uniform_pairs, uniforms
from rparity.numerics.types import Data, Floats, Ints

_ALIAS_ABOVE = 200


def weighted_indices(n: int, size: int, replace: bool, prob: Data) -> Ints:
    """Draw `size` positions in ``range(n)``, each with its weight's share of the chance."""
    weights = np.array(prob, dtype=np.float64).ravel()
    if len(weights) != n:
        raise ValueError(f"incorrect number of probabilities: {len(weights)} for {n} items")
    if not np.isfinite(weights).all():
        raise ValueError("NA in probability vector")
    if (weights < 0).any():
        raise ValueError("negative probability")
    if not replace and size > n:
        raise ValueError("cannot take a sample larger than the population when 'replace = FALSE'")
    if (positive := np.count_nonzero(weights)) < (1 if replace else max(size, 1)):
        raise ValueError(f"too few positive probabilities: {positive} for a sample of {size}")
    weights /= np.cumsum(weights)[-1]  # a plain left-to-right sum

    if replace and np.count_nonzero(n * weights > 0.1) > _ALIAS_ABOVE:
        shares, alias = n * weights, np.arange(n)
        queue = np.concatenate([np.flatnonzero(shares < 1), np.flatnonzero(shares >= 1)[::-1]])
        _pair_aliases(shares, queue, int((shares < 1).sum()), alias)
        drawn, chance = index_uniform_pairs(n, size)
        return np.where(drawn + chance < shares[drawn] + drawn, drawn, alias[drawn])

    items = np.arange(n)
    _heapsort_falling(weights, items)
    if replace:
        return items[np.searchsorted(np.cumsum(weights)[:-1], uniforms(size))]
    drawn = np.empty(size, np.int64)
    _draw_without_replacement(weights, items, uniforms(size), drawn)
    return drawn


@kernel
def _pair_aliases(shares: Floats, queue: Ints, donor: int, alias: Ints) -> None:
    """Walker's method: top up each light item from the current heavy one."""
    for position in range(len(queue) - 1 if 0 < donor < len(queue) else 0):
        light, heavy = queue[position], queue[donor]
        alias[light] = heavy
        shares[heavy] += shares[light] - 1
        donor += shares[heavy] < 1
        if donor == len(queue):
            return


@helper
def _sink(weights: Floats, items: Ints, node: int, end: int) -> None:
    while 2 * node + 1 < end:
        child = 2 * node + 1
        if child + 1 < end and weights[child + 1] < weights[child]:
            child += 1
        if not weights[child] < weights[node]:
            return
        weights[node], weights[child] = weights[child], weights[node]
        items[node], items[child] = items[child], items[node]
        node = child


@kernel
def _heapsort_falling(weights: Floats, items: Ints) -> None:
    """Sort by heapsort, whose unstable order of equal weights is part of R's stream."""
    n = len(weights)
    for node in range(n // 2 - 1, -1, -1):
        _sink(weights, items, node, n)
    for end in range(n - 1, 0, -1):
        weights[0], weights[end] = weights[end], weights[0]
        items[0], items[end] = items[end], items[0]
        _sink(weights, items, 0, end)


@kernel
def _draw_without_replacement(weights: Floats, items: Ints, chances: Floats, drawn: Ints) -> None:
    mass = 1.0
    for i in range(len(drawn)):
        last = len(weights) - 1 - i
        target, running, chosen = mass * chances[i], weights[0], 0
        while chosen < last and running < target:
            chosen += 1
            running += weights[chosen]
        drawn[i] = items[chosen]
        mass -= weights[chosen]
        for j in range(chosen, last):
            weights[j], items[j] = weights[j + 1], items[j + 1]
