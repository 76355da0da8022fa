"""The partitions from which EM starts.

Rows are merged by the likelihood of a Gaussian model (Fraley 1998), after a transformation by
their singular values (Scrucca and Raftery 2015). A single column is cut at its quantiles.
On tied data the last bit picks the merge, so the formulas are those whose bits are R's.
"""

import math

import numpy as np
import pandas as pd

from rparity.base.scale import standardise
from rparity.numerics.intrinsics import add_multiple
from rparity.numerics.jit import helper, inlined, kernel
from rparity.numerics.linalg.products import product
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Floats, Ints
from rparity.values.quartiles import quantiles

_EPSILON = float(np.finfo(np.float64).eps)

# For each group: its count, its column sums over the root of the count, its scatter (the lower
# triangle of its cross-products about the means) and the sum of its squares about the means.
Groups = tuple[Floats, Floats, Floats, Floats]


def starting_partitions(rows: Floats, sizes: list[int]) -> dict[int, Ints]:
    """Return the codes, from 0, of a partition into each number of groups, up to the rows'."""
    if rows.shape[1] == 1:
        return {size: _by_quantiles(rows[:, 0], size) for size in sizes}
    if not sizes:
        return {}
    return cut_merges(merge_order(sphered(rows), len(rows) <= rows.shape[1]), sizes)


def cut_merges(merges: Ints, sizes: list[int]) -> dict[int, Ints]:
    """Return the codes, from 0, of the partition into each number of groups."""
    n = len(merges) + 1
    group, found = np.arange(n), {}
    for done in range(n - min(sizes) + 1):
        if n - done in sizes:
            found[n - done] = pd.factorize(group)[0]
        if done < len(merges):
            group[group == merges[done, 1]] = merges[done, 0]
    return found


def sphered(rows: Floats) -> Floats:
    """Return the scaled rows on their principal axes, each divided by the root of its length."""
    scaled = np.array(rows[:, np.ptp(rows, axis=0) > 0], order="C")
    standardise(scaled)
    _, lengths, axes = signed_svd(scaled, with_left=False)
    with np.errstate(divide="ignore"):
        stretch = np.where(lengths > 0, 1 / np.sqrt(lengths), 0.0)
    return np.ascontiguousarray(product(scaled, axes.T) * stretch)


def merge_order(points: Floats, is_spherical: bool) -> Ints:
    """Return the n - 1 merges. A group goes by its first row."""
    n = len(points)
    ridge = max(_sum_of_squares(points / math.sqrt(points.size)), _EPSILON)
    merges = np.zeros((n - 1, 2), np.int64)
    run_task(
        lambda: _agglomerate(points, ridge, is_spherical, merges, stop_flag()),
        work=20 * n * points.size,
    )
    return merges


def _sum_of_squares(points: Floats) -> float:
    """Add up the squares about the means in R's order, since the last bit can settle a tie."""
    share = 1 / math.sqrt(len(points))
    means = (points * share).cumsum(axis=0)[-1] * share
    return float(np.square(points - means).cumsum(axis=0)[-1].cumsum()[-1])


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


@inlined
def _determinant(square: Floats, column: Floats) -> float:
    """Eliminate in the lower triangle of a symmetric matrix. A singular one gives 0."""
    determinant = 1.0
    for j in range(len(square)):
        if square[j, j] <= 0:
            return 0.0
        determinant *= square[j, j]
        for i in range(j + 1, len(square)):
            column[i] = square[i, j]
            add_multiple(square[i, j + 1 : i + 1], -column[i] / square[j, j], column[j + 1 :])
    return determinant


@inlined
def _contrast(groups: Groups, a: int, b: int, gaps: Floats) -> float:
    """Set the row that a merge adds to the two groups' scatters, and return its sum of squares."""
    counts, sums, _, _ = groups
    count, squares = counts[a] + counts[b], 0.0
    of_a, of_b = math.sqrt(counts[a] * (1 / count)), math.sqrt(counts[b] * (1 / count))
    for j in range(len(gaps)):
        if count == 2:
            gaps[j] = of_a * (sums[a, j] - sums[b, j])
        else:
            gaps[j] = of_b * sums[a, j] - of_a * sums[b, j]
        squares += gaps[j] * gaps[j]
    return squares


@inlined
def _joint_term(groups: Groups, a: int, b: int, ridge: float, gaps: Floats, spare: Floats) -> float:
    """Return the criterion's term for groups `a` and `b` together."""
    counts, _, scatters, traces = groups
    count = counts[a] + counts[b]
    trace = (traces[a] + traces[b]) + _contrast(groups, a, b, gaps)
    volume = 0.0
    if count > len(gaps):
        for i in range(len(gaps)):
            for j in range(i + 1):
                spare[i, j] = (scatters[a, i, j] + scatters[b, i, j] + gaps[i] * gaps[j]) / count
        volume = _determinant(spare, gaps)
    return count * math.log(volume + (trace + ridge) / count)


@helper
def _absorb(groups: Groups, a: int, b: int, gaps: Floats) -> None:
    counts, sums, scatters, traces = groups
    count = counts[a] + counts[b]
    traces[a] = (traces[a] + traces[b]) + _contrast(groups, a, b, gaps)
    of_a, of_b = math.sqrt(counts[a] * (1 / count)), math.sqrt(counts[b] * (1 / count))
    for i in range(len(gaps)):
        sums[a, i] = of_a * sums[a, i] + of_b * sums[b, i]
        for j in range(i + 1):
            scatters[a, i, j] += scatters[b, i, j] + gaps[i] * gaps[j]
    counts[a] = count


@helper
def _set_aside(scatter: Floats, count: float) -> None:
    """Give a group the scatter that R sees once another group has been formed.

    A scatter is the cross-product of a triangle of ``count - 1`` rows. Experiments show that R then
    reads the end of the triangle's first row in place of each later row. That is not Fraley's
    criterion, but it decides some merges, and so which fit EM reaches.
    """
    for i in range(1, len(scatter) if count > 2 else 0):
        for j in range(1, i + 1):
            share = scatter[j, 0] / scatter[0, 0] if scatter[0, 0] > 0 else 0.0
            scatter[i, j] = min(j + 1.0, count - 1) * share * scatter[i, 0]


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
    points: Floats, ridge: float, is_spherical: bool, merges: Ints, stop: Bools
) -> None:
    """Groups sit in slots, and the last one moves into the slot that a merge frees.

    That order decides R's ties: of equal costs, the last pair of slots merges first.
    """
    n, p = points.shape
    groups = np.ones(n), points, np.zeros((n, p, p)), np.zeros(n)
    terms, gaps, spare = np.full(n, math.log(ridge)), np.empty(p), np.empty((p, p))
    held, partner, costs = np.arange(n), np.zeros(n, np.int64), np.empty((n, n))
    for b in range(n):
        for a in range(b):
            if is_spherical:
                costs[b, a] = _contrast(groups, a, b, gaps)
            else:
                costs[b, a] = _joint_term(groups, a, b, ridge, gaps, spare) - (terms[a] + terms[b])
        partner[b] = _last_least(costs, b)
    counts, newest = groups[0], 0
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
        if newest != a and newest != b:
            _set_aside(groups[2][newest], counts[newest])
        least, in_kept, in_freed = costs[freed, kept], counts[held[kept]], counts[held[freed]]
        terms[a] = least + (terms[a] + terms[b])
        _absorb(groups, a, b, gaps)
        for slot in range(last + 1):
            if slot in (kept, freed):
                continue
            other, cell = held[slot], (max(slot, kept), min(slot, kept))
            if is_spherical:  # Ward's criterion, by the update of Lance and Williams
                count, to_freed = counts[other], costs[max(slot, freed), min(slot, freed)]
                both = (in_kept + count) * costs[cell] + (in_freed + count) * to_freed
                costs[cell] = (both - count * least) / (counts[a] + count)
            else:
                joint = _joint_term(groups, a, other, ridge, gaps, spare)
                costs[cell] = joint - (terms[a] + terms[other])
        held[kept], held[freed], newest = a, held[last], a
        for slot in range(last):
            if slot != freed:
                costs[max(slot, freed), min(slot, freed)] = costs[last, slot]
        for slot in range(max(kept, 1), last):
            best = partner[slot]
            if slot in (kept, freed) or best in (kept, freed):
                best = _last_least(costs, slot)
            for other in (kept, freed):
                if other < slot and (costs[slot, other], best) < (costs[slot, best], other):
                    best = other
            partner[slot] = best
