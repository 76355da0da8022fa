"""The BUILD and SWAP steps of Kaufman and Rousseeuw (1990), which ``pam`` and ``clara`` share.

R sums the change in cost afresh for every candidate. Here a table of estimates is kept up to date
instead: ``shared[h]`` is the change from adding h, and ``own[m, h]`` the further change from
dropping medoid m. Only the candidates within rounding of the best estimate get R's exact sum,
so R's choice is made, ties included, at a cost that does not grow with k.

The estimates read a square matrix in single precision, which is no larger than R's triangle.
The few exact rows are measured again when they are needed.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from rparity.numerics.jit import helper, kernel, vectorised
from rparity.numerics.threads import map_tasks, run_task, split_range, stop_flag
from rparity.numerics.types import Array, Bools, Floats, Ints
from rparity.partition.separation import Rows, row_blocks, rows_of_dist, rows_of_points
from rparity.proximity.dist import METHODS, Points
from rparity.proximity.triangle import Dist

# The (p, n) columns, whether the metric is Euclidean and not Manhattan, and whether all is finite.
_Coordinates: TypeAlias = tuple[Floats, bool, bool]

_EPSILON = float(np.finfo(np.float64).eps)
_NEAREST, _SECOND, _SLOT = range(3)  # of each object: its two least distances, and which medoid
_STRIP = 512  # rows at a time, so that their sums stay in the first-level cache


@dataclass(frozen=True, slots=True)
class Medoids:
    """Where the search ended, and the total distance to the medoids before and after SWAP."""

    positions: Ints  # rising
    distances: Floats  # (k, n)
    build_cost: float
    cost: float


class Sketch(NamedTuple):
    """All dissimilarities roughly, and the means to get any row of them exactly."""

    rough: Array  # (n, n) float32, each row in units of its scale
    scales: Floats
    least: float  # exact, as is the largest; both are NaN if any is missing
    largest: float
    coordinates: _Coordinates  # with no columns, if there are `pairs`
    pairs: Floats

    @classmethod
    def of(cls, source: Points | Dist) -> "Sketch":
        if isinstance(source, Dist):
            n, exact = source.Size, ((np.empty((0, 0)), False, True), source.condensed())
        else:
            n, exact = source.columns.shape[1], (_coordinates(source), np.empty(0))
        rough, scales, rows = np.empty((n, n), np.float32), np.empty(n), exact_rows(source)

        def fill(block: tuple[int, int]) -> tuple[float, float]:
            values = rows(*block)
            least, largest = float(values.min()) if len(exact[1]) else 0.0, float(values.max())
            scale = scales[slice(*block)] = max(largest, -least, 1e-300)
            _compress(values, 1 / scale, rough[slice(*block)])
            return least, largest

        extremes = np.array(map_tasks(fill, row_blocks(n), work=2 * n * n))
        return cls(rough, scales, float(extremes.min()), float(extremes.max()), *exact)


def exact_rows(source: Points | Dist) -> Rows:
    """Return the rows of the dissimilarities, in which even an infinite row is at 0 from itself."""
    if isinstance(source, Dist):
        return rows_of_dist(source)
    measured = rows_of_points(source)

    def rows(start: int, end: int) -> Floats:
        block = measured(start, end)
        block.ravel()[start :: block.shape[1] + 1] = 0.0
        return block

    return rows


def find_medoids(
    sketch: Sketch,
    k: int,
    start: Ints | None = None,
    *,
    swap: bool = True,
    tolerance: float = 16 * _EPSILON,
    as_clara: bool = False,
) -> Medoids:
    """Search from `start`, or from BUILD.

    A swap must gain `tolerance` times the cost. `as_clara` prices a swap as ``clara`` does by
    default, as if the members of the dropped medoid could only move to the new one.
    """
    n = len(sketch.rough)
    chosen = np.zeros(k, np.int64) if start is None else np.array(start, dtype=np.int64)
    given, distances = 0 if start is None else k, np.empty((k, n))
    swap = swap and (k > 1 or given > 0)
    build_cost, cost = run_task(
        lambda: _search(*sketch, chosen, distances, given, swap, tolerance, as_clara, stop_flag()),
        work=4 * n * n + n * k**3,
    )
    order = chosen.argsort()
    return Medoids(chosen[order], distances[order], build_cost, cost)


def assign_rows(points: Points, medoids: Ints, rooted: bool) -> tuple[Ints, Floats]:
    """Return each row's nearest medoid and its distance, as ``clara`` finds them.

    R compares squared distances while it searches and `rooted` ones at the end, which tie more.
    """
    p, n = points.columns.shape
    nearest, distances, coordinates = np.zeros(n, np.int64), np.empty(n), _coordinates(points)
    work = n * (p + 2) * len(medoids) / 4
    map_tasks(
        lambda block: _assign(coordinates, medoids, *block, rooted, nearest, distances),
        split_range(n, work),
        work=work,
    )
    nearest[medoids], distances[medoids] = np.arange(len(medoids)), 0.0
    return nearest, distances


def number_by_appearance(nearest: Ints, medoids: Ints) -> tuple[Ints, Ints]:
    """Return each object's cluster from 0, and the medoids in that order.

    `nearest` indexes `medoids`. It is overwritten so that each medoid is in its own cluster.
    """
    k = len(medoids)
    nearest[medoids] = np.arange(k)
    first = np.full(k, len(nearest))
    np.minimum.at(first, nearest, np.arange(len(nearest)))
    order = first.argsort()
    return order.argsort()[nearest], medoids[order]


def _coordinates(points: Points) -> _Coordinates:
    return points.columns, METHODS[points.method] == "euclidean", points.finite


@kernel
def _compress(block: Floats, factor: float, rough: Array) -> None:
    for i in range(len(block)):
        for j in range(block.shape[1]):
            rough[i, j] = block[i, j] * factor


@kernel
def _search(
    rough: Array,
    scales: Floats,
    least: float,
    largest: float,
    coordinates: _Coordinates,
    pairs: Floats,
    medoids: Ints,
    distances: Floats,
    given: int,
    swap: bool,
    tolerance: float,
    as_clara: bool,
    stop: Bools,
) -> tuple[float, float]:
    k, n = distances.shape
    far = 1.1 * largest + 1  # R's distance to a medoid that does not exist yet
    state, before = np.empty((3, n)), np.empty((3, n))
    shared, own, row = np.empty(n), np.empty((k, n)), np.empty(n)
    is_medoid = np.zeros(n, np.bool_)
    for slot in range(given):
        is_medoid[medoids[slot]] = True
        _exact_row(coordinates, pairs, medoids[slot], distances[slot])
    count, terms, size, build_cost, cost, idle_swaps = given, 0, 0.0, 0.0, np.nan, 0
    while not stop[0] and idle_swaps <= n:  # with no tolerance, rounding could swap for ever
        state, before, swapping = before, state, count == k
        _find_nearest(distances[:count], far, swapping, state)
        if swapping and cost != cost:
            for j in range(n):
                build_cost += state[_NEAREST, j]
            cost, terms = build_cost, 0
        if swapping and not swap:
            break

        afresh = terms == 0 or count <= 2 or (swapping and as_clara) or terms > 16 * n
        if afresh:
            shared[:], own[:], terms, size = 0.0, 0.0, 0, 0.0
        bound = 1e-30 * n * max(largest, 1e-290)  # more than single precision loses by underflow
        for j in range(n):
            if stop[0]:
                return build_cost, cost
            bound += abs(state[_NEAREST, j]) + abs(min(state[_SECOND, j], largest)) - 2 * least
            if swapping and as_clara:
                _add_clara_terms(rough, scales[j], j, distances, state, shared, own)
                bound, terms = bound + largest, terms + 1
            elif afresh or _differs(state, before, j):
                if not afresh:
                    _add_terms(rough, scales[j], j, before, -1.0, shared, own)
                _add_terms(rough, scales[j], j, state, 1.0, shared, own)
                terms += 2
        size = max(size, bound)
        noise = 4 * _EPSILON * (terms + n) * size + 2.0**-22 * bound

        # BUILD takes the last of equals. SWAP takes the first, then the medoid of the lowest row.
        slots = k if swapping else 1
        limit = _least_estimate(shared, own[:slots], is_medoid, swapping) + noise
        change, best, best_slot, measured = np.inf, -1, 0, -1
        for h in range(n):
            for slot in range(0 if is_medoid[h] else slots):
                if shared[h] + own[slot, h] > limit or stop[0]:
                    continue
                if measured != h:
                    _exact_row(coordinates, pairs, h, row)
                    measured = h
                exact = _exact_change(row, distances[slot], state, swapping, as_clara)
                wins_tie = not swapping or (h == best and medoids[slot] < medoids[best_slot])
                if exact < change or (exact == change and wins_tie):
                    change, best, best_slot = exact, h, slot
        if best < 0 or (swapping and not change < -tolerance * abs(cost)):
            break
        if swapping:
            idle_swaps = idle_swaps + 1 if change > -_EPSILON * n * abs(cost) else 0
            is_medoid[medoids[best_slot]] = False
            cost += change
        else:
            best_slot, count = count, count + 1
        medoids[best_slot], is_medoid[best] = best, True
        _exact_row(coordinates, pairs, best, distances[best_slot])
    return build_cost, cost


@helper
def _find_nearest(distances: Floats, far: float, swapping: bool, state: Floats) -> None:
    nearest, second, slots = state[_NEAREST], state[_SECOND], state[_SLOT]
    nearest[:], second[:], slots[:] = far, far, 0.0
    for slot in range(len(distances)):
        for j in range(len(nearest)):
            d, one, two = distances[slot, j], nearest[j], second[j]
            second[j] = one if d < one else d if d < two else two
            nearest[j], slots[j] = (d, float(slot)) if d < one else (one, slots[j])
    for j in range(0 if swapping else len(nearest)):  # BUILD drops nothing, so `own` stays 0
        second[j] = nearest[j]


@helper
def _differs(state: Floats, before: Floats, j: int) -> bool:
    return (
        state[_NEAREST, j] != before[_NEAREST, j]
        or state[_SECOND, j] != before[_SECOND, j]
        or state[_SLOT, j] != before[_SLOT, j]
    )


def _add_terms_in_numpy(
    rough: Array, scale: float, j: int, state: Floats, sign: float, shared: Floats, own: Floats
) -> None:
    terms = np.minimum(rough[j] * np.float64(scale), state[_SECOND, j]) - state[_NEAREST, j]
    shared += sign * np.minimum(terms, 0.0)
    own[int(state[_SLOT, j])] += sign * np.maximum(terms, 0.0)


@vectorised(_add_terms_in_numpy)
def _add_terms(
    rough: Array, scale: float, j: int, state: Floats, sign: float, shared: Floats, own: Floats
) -> None:
    """Add object j's part to all estimates, or with a negative `sign` take it back."""
    nearest, second, slot = state[_NEAREST, j], state[_SECOND, j], np.uint64(state[_SLOT, j])
    for h in range(len(shared)):
        d = rough[j, h] * scale
        term = (d if d < second else second) - nearest
        shared[h] += sign * (term if term < 0 else 0.0)
        own[slot, h] += sign * (term if term > 0 else 0.0)


@helper
def _add_clara_terms(
    rough: Array,
    scale: float,
    j: int,
    distances: Floats,
    state: Floats,
    shared: Floats,
    own: Floats,
) -> None:
    nearest = state[_NEAREST, j]
    for h in range(len(shared)):
        shared[h] += min(rough[j, h] * scale - nearest, 0.0)
    for slot in range(len(distances)):
        if distances[slot, j] == nearest:
            sign = 1.0 if state[_SECOND, j] > nearest else -1.0
            for h in range(len(shared)):
                own[slot, h] += max(sign * (rough[j, h] * scale - nearest), 0.0)


@helper
def _least_estimate(shared: Floats, own: Floats, is_medoid: Bools, swapping: bool) -> float:
    least = 0.0 if swapping else np.inf  # a swap must gain something
    for slot in range(len(own)):
        for h in range(len(shared)):
            if shared[h] + own[slot, h] < least and not is_medoid[h]:
                least = shared[h] + own[slot, h]
    return least


@helper
def _exact_change(
    added: Floats, dropped: Floats, state: Floats, swapping: bool, as_clara: bool
) -> float:
    change = 0.0
    for j in range(len(added)):
        d, nearest, second = added[j], state[_NEAREST, j], state[_SECOND, j]
        if swapping and dropped[j] == nearest:
            takes_new = second > nearest if as_clara else second > d
            change += (d if takes_new else second) - nearest
        else:
            change += d - nearest if d < nearest else 0.0
    return change


@helper
def _exact_row(coordinates: _Coordinates, pairs: Floats, i: int, row: Floats) -> None:
    n = len(row)
    if len(pairs):
        for j in range(n):
            low, high = min(i, j), max(i, j)
            row[j] = pairs[low * (2 * n - low - 1) // 2 + high - low - 1] if i != j else 0.0
        return
    _measure(coordinates, i, i * 0, i < 0, row)  # literals would compile it again
    for j in range(n if coordinates[1] else 0):
        row[j] = math.sqrt(row[j])


@helper
def _measure(coordinates: _Coordinates, i: int, start: int, rooted: bool, sums: Floats) -> None:
    """Sum the terms from row i to the rows from `start` on, scaled up for missing values.

    If `rooted`, a Euclidean root is taken before that scaling, as only ``clara`` does.
    """
    columns, euclidean, finite = coordinates
    p = len(columns)
    sums[:] = 0.0
    for c in range(p):
        own, others = columns[c, i], columns[c, start:]
        for j in range(len(sums)):
            gap = abs(others[j] - own)
            sums[j] += 0.0 if gap != gap else gap * gap if euclidean else gap
    for j in range(len(sums) if euclidean and rooted else 0):
        sums[j] = math.sqrt(sums[j])
    for j in range(0 if finite else len(sums)):
        used = 0
        for c in range(p):
            used += not (math.isnan(columns[c, i]) or math.isnan(columns[c, start + j]))
        sums[j] *= p / np.float64(used)


@kernel
def _assign(
    coordinates: _Coordinates,
    medoids: Ints,
    first: int,
    end: int,
    rooted: bool,
    nearest: Ints,
    distances: Floats,
) -> None:
    strip = np.empty(_STRIP)
    for start in range(first, end, _STRIP):
        least, best = distances[start : min(end, start + _STRIP)], nearest[start:]
        least[:] = np.inf
        for slot in range(len(medoids)):
            _measure(coordinates, medoids[slot], start, rooted, strip[: len(least)])
            for i in range(len(least)):
                # At the end, R leaves in cluster 1 a row that shares no column with its medoid.
                wins = (strip[i] < least[i]) | (rooted & (slot == 0))
                least[i], best[i] = (strip[i], slot) if wins else (least[i], best[i])
        for i in range(len(least) if coordinates[1] and not rooted else 0):
            least[i] = math.sqrt(least[i])
