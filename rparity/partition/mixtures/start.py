"""The partitions from which EM starts.

Rows are merged by the likelihood of a Gaussian model (Fraley 1998), after a transformation by
their singular values (Scrucca and Raftery 2015). A single column is cut at its quantiles.
"""

import math

import numpy as np
import pandas as pd

from rparity.base.scale import standardise
from rparity.numerics.jit import helper, kernel
from rparity.numerics.linalg.products import product
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Floats, Ints
from rparity.values.quartiles import quantiles

_EPSILON = float(np.finfo(np.float64).eps)


def starting_partitions(rows: Floats, sizes: list[int]) -> dict[int, Ints]:
    """Return the codes, from 0, of a partition into each number of groups, up to the rows'."""
    if rows.shape[1] == 1:
        return {size: _by_quantiles(rows[:, 0], size) for size in sizes}
    if not sizes:
        return {}
    merges, group, found = merge_order(rows), np.arange(len(rows)), {}
    for done in range(len(rows) - min(sizes) + 1):
        if len(rows) - done in sizes:
            found[len(rows) - done] = pd.factorize(group)[0]
        if done < len(merges):
            group[group == merges[done, 1]] = merges[done, 0]
    return found


def merge_order(rows: Floats) -> Ints:
    """Return the n - 1 merges. A group goes by its first row."""
    n, is_spherical = len(rows), len(rows) <= rows.shape[1]
    scaled = np.array(rows[:, np.ptp(rows, axis=0) > 0], order="C")
    standardise(scaled)
    _, lengths, axes = signed_svd(scaled, with_left=False)
    with np.errstate(divide="ignore"):
        stretch = np.where(lengths > 0, 1 / np.sqrt(lengths), 0.0)
    points = np.ascontiguousarray(product(scaled, axes.T) * stretch)
    ridge = max(float(np.square(points - points.mean(axis=0)).sum() / points.size), _EPSILON)
    merges = np.zeros((n - 1, 2), np.int64)
    run_task(
        lambda: _agglomerate(points, ridge, is_spherical, merges, stop_flag()),
        work=20 * n * points.size,
    )
    return merges


def _by_quantiles(values: Floats, size: int) -> Ints:
    """Where ties make quantiles equal, take more of them, and drop the closest spare ones."""
    if len(distinct := np.unique(values)) < 2:
        return np.zeros(len(values), np.int64)
    edges, count = distinct[:1], size
    while len(edges) <= size:
        count += 1
        shares = np.append(np.arange(count - 1) * (1 / (count - 1)), 1.0)
        edges = pd.unique(quantiles(values, shares))
    edges = np.delete(edges, np.argsort(np.diff(edges), kind="stable")[: len(edges) - size - 1])
    return np.searchsorted(edges[1:-1], values, side="right")


@helper
def _determinant(square: Floats) -> float:
    """Eliminate in the lower triangle of a symmetric matrix. A singular one gives 0."""
    determinant = 1.0
    for j in range(len(square)):
        if square[j, j] <= 0:
            return 0.0
        determinant *= square[j, j]
        for i in range(j + 1, len(square)):
            factor = square[i, j] / square[j, j]
            for t in range(j + 1, i + 1):
                square[i, t] -= factor * square[t, j]
    return determinant


@helper
def _joint_term(
    groups: tuple[Floats, Floats, Floats, Floats],
    a: int,
    b: int,
    ridge: float,
    is_spherical: bool,
    spare: Floats,
) -> tuple[float, float]:
    """Return the criterion's term for groups `a` and `b` together, and their sum of squares."""
    counts, means, scatters, traces = groups
    p, count = means.shape[1], counts[a] + counts[b]
    weight, between = counts[a] * counts[b] / count, 0.0
    root = math.sqrt(weight)
    for j in range(p):
        gap = root * (means[a, j] - means[b, j])
        between += gap * gap
    trace = (traces[a] + traces[b]) + between
    if is_spherical:
        return trace, trace
    volume = 0.0
    if count > p:
        for i in range(p):
            gap = weight * (means[a, i] - means[b, i])
            for j in range(i + 1):
                joint = scatters[a, i, j] + scatters[b, i, j] + gap * (means[a, j] - means[b, j])
                spare[i, j] = joint / count
        volume = _determinant(spare)
    return count * math.log(volume + (trace + ridge) / count), trace


@helper
def _absorb(groups: tuple[Floats, Floats, Floats, Floats], a: int, b: int) -> None:
    counts, means, scatters, _ = groups
    count = counts[a] + counts[b]
    for i in range(means.shape[1]):
        gap = counts[a] * counts[b] / count * (means[a, i] - means[b, i])
        for j in range(i + 1):
            scatters[a, i, j] += scatters[b, i, j] + gap * (means[a, j] - means[b, j])
    for j in range(means.shape[1]):
        means[a, j] += (means[b, j] - means[a, j]) * (counts[b] / count)
    counts[a] = count


@helper
def _last_least(costs: Floats, slot: int) -> int:
    """Return the earlier slot whose merge with `slot` costs least; the last such on ties."""
    best = 0
    for other in range(slot):
        if costs[slot, other] <= costs[slot, best]:
            best = other
    return best


@kernel
def _agglomerate(
    means: Floats, ridge: float, is_spherical: bool, merges: Ints, stop: Bools
) -> None:
    """Groups sit in slots, and the last one moves into the slot that a merge frees.

    That order decides R's ties: of equal costs, the last pair of slots merges first.
    """
    n, p = means.shape
    groups = np.ones(n), means, np.zeros((n, p, p)), np.zeros(n)
    terms, spare = np.full(n, 0.0 if is_spherical else math.log(ridge)), np.empty((p, p))
    held, partner, costs = np.arange(n), np.zeros(n, np.int64), np.empty((n, n))
    for b in range(n):
        for a in range(b):
            joint = _joint_term(groups, a, b, ridge, is_spherical, spare)[0]
            costs[b, a] = joint - (terms[a] + terms[b])
        partner[b] = _last_least(costs, b)
    for last in range(n - 1, 0, -1):
        if stop[0]:
            return
        freed = 1
        for slot in range(1, last + 1):
            if costs[slot, partner[slot]] <= costs[freed, partner[freed]]:
                freed = slot
        kept = partner[freed]
        a, b = min(held[kept], held[freed]), max(held[kept], held[freed])
        merges[n - 1 - last, 0], merges[n - 1 - last, 1] = a, b
        terms[a], groups[3][a] = _joint_term(groups, a, b, ridge, is_spherical, spare)
        _absorb(groups, a, b)
        held[kept], held[freed] = a, held[last]
        for slot in range(last):
            if slot != freed:
                costs[max(slot, freed), min(slot, freed)] = costs[last, slot]
        for slot in range(last):
            if slot != kept:
                joint = _joint_term(groups, a, held[slot], ridge, is_spherical, spare)[0]
                costs[max(slot, kept), min(slot, kept)] = joint - (terms[a] + terms[held[slot]])
        for slot in range(max(kept, 1), last):
            best = partner[slot]
            if slot in (kept, freed) or best in (kept, freed):
                best = _last_least(costs, slot)
            for other in (kept, freed):
                if other < slot and (costs[slot, other], best) < (costs[slot, best], other):
                    best = other
            partner[slot] = best
