"""The BUILD and SWAP steps of Kaufman and Rousseeuw (1990), which ``pam`` and ``clara`` share.

R sums the change in cost afresh for every candidate. Here a table of estimates is kept up to date
instead: ``shared[h]`` is the change from adding h, and ``own[m, h]`` the further change from
dropping medoid m. Only the candidates within rounding of the best estimate get R's exact sum,
so R's choice is made, ties included, at a cost that does not grow with k.
"""

from dataclasses import dataclass

import numpy as np

from rparity.core.jit import helper, kernel
from rparity.core.threads import run_task, stop_flag
from rparity.core.types import Bools, Floats, Ints

_EPSILON = float(np.finfo(np.float64).eps)
_NEAREST, _SECOND, _SLOT = range(3)  # of each object: its two least distances, and which medoid


@dataclass(frozen=True, slots=True)
class Medoids:
    """Where the search ended, and the total distance to the medoids before and after SWAP."""

    positions: Ints  # rising
    build_cost: float
    cost: float


def find_medoids(
    square: Floats,
    k: int,
    extremes: tuple[float, float],
    start: Ints | None = None,
    *,
    swap: bool = True,
    tolerance: float = 16 * _EPSILON,
    as_clara: bool = False,
) -> Medoids:
    """Search from `start`, or from BUILD. `extremes` are the least and the largest of `square`.

    A swap must gain `tolerance` times the cost. `as_clara` prices a swap as ``clara`` does by
    default, as if the members of the dropped medoid could only move to the new one.
    """
    chosen = np.zeros(k, np.int64) if start is None else np.array(start, dtype=np.int64)
    given = 0 if start is None else k
    swap = swap and (k > 1 or given > 0)
    build_cost, cost = run_task(
        lambda: _search(square, *extremes, chosen, given, swap, tolerance, as_clara, stop_flag()),
        work=4 * square.size + len(square) * k**3,
    )
    chosen.sort()
    return Medoids(chosen, build_cost, cost)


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


@kernel
def _search(
    square: Floats,
    least: float,
    largest: float,
    medoids: Ints,
    given: int,
    swap: bool,
    tolerance: float,
    as_clara: bool,
    stop: Bools,
) -> tuple[float, float]:
    n, k = len(square), len(medoids)
    far = 1.1 * largest + 1  # R's distance to a medoid that does not exist yet
    state, before = np.empty((3, n)), np.empty((3, n))
    shared, own = np.empty(n), np.empty((k, n))
    is_medoid = np.zeros(n, np.bool_)
    for slot in range(given):
        is_medoid[medoids[slot]] = True
    count, terms, size, build_cost, cost, idle_swaps = given, 0, 0.0, 0.0, np.nan, 0
    while not stop[0] and idle_swaps <= n:  # with no tolerance, rounding could swap for ever
        state, before = before, state
        _find_nearest(square, medoids[:count], far, state)
        swapping = count == k
        if not swapping:  # BUILD drops nothing, so a new second choice need not count as a change
            for j in range(n):
                state[_SECOND, j] = state[_NEAREST, j]
        elif cost != cost:
            for j in range(n):
                build_cost += state[_NEAREST, j]
            cost, terms = build_cost, 0
        if swapping and not swap:
            break
        afresh = terms == 0 or count <= 2 or (swapping and as_clara) or terms > 16 * n
        if afresh:
            shared[:], own[:], terms, size = 0.0, 0.0, 0, 0.0
        bound = 0.0
        for j in range(n):
            if stop[0]:
                return build_cost, cost
            bound += abs(state[_NEAREST, j]) + abs(min(state[_SECOND, j], largest)) - 2 * least
            if swapping and as_clara:
                _add_clara_terms(square, j, state[_NEAREST, j], medoids, state, shared, own)
                bound, terms = bound + largest, terms + 1
            elif afresh or _differs(state, before, j):
                if not afresh:
                    _add_terms(square, j, before, -1.0, shared, own)
                _add_terms(square, j, state, 1.0, shared, own)
                terms += 2
        size = max(size, bound)
        noise = 4 * _EPSILON * (terms + n) * size
        change, h, slot = _best_move(
            square, medoids, is_medoid, state, shared, own, noise, swapping, as_clara, stop
        )
        if swapping:
            if not change < -tolerance * abs(cost):
                break
            idle_swaps = idle_swaps + 1 if change > -noise else 0
            is_medoid[medoids[slot]] = False
            cost += change
        else:
            slot, count = count, count + 1
        medoids[slot], is_medoid[h] = h, True
    return build_cost, cost


@helper
def _find_nearest(square: Floats, medoids: Ints, far: float, state: Floats) -> None:
    nearest, second, slots = state[_NEAREST], state[_SECOND], state[_SLOT]
    nearest[:], second[:], slots[:] = far, far, 0.0
    for slot in range(len(medoids)):
        distances = square[medoids[slot]]
        for j in range(len(nearest)):
            d, one, two = distances[j], nearest[j], second[j]
            second[j] = one if d < one else d if d < two else two
            nearest[j], slots[j] = (d, float(slot)) if d < one else (one, slots[j])


@helper
def _differs(state: Floats, before: Floats, j: int) -> bool:
    return (
        state[_NEAREST, j] != before[_NEAREST, j]
        or state[_SECOND, j] != before[_SECOND, j]
        or state[_SLOT, j] != before[_SLOT, j]
    )


@helper
def _add_terms(
    square: Floats, j: int, state: Floats, sign: float, shared: Floats, own: Floats
) -> None:
    """Add object j's part to all estimates, or with a negative `sign` take it back."""
    nearest, second, slot = state[_NEAREST, j], state[_SECOND, j], np.uint64(state[_SLOT, j])
    for h in range(len(shared)):
        term = (square[j, h] if square[j, h] < second else second) - nearest
        shared[h] += sign * (term if term < 0 else 0.0)
        own[slot, h] += sign * (term if term > 0 else 0.0)


@helper
def _add_clara_terms(
    square: Floats,
    j: int,
    nearest: float,
    medoids: Ints,
    state: Floats,
    shared: Floats,
    own: Floats,
) -> None:
    for h in range(len(shared)):
        shared[h] += min(square[j, h] - nearest, 0.0)
    for slot in range(len(medoids)):
        if square[j, medoids[slot]] == nearest:
            sign = 1.0 if state[_SECOND, j] > nearest else -1.0
            for h in range(len(shared)):
                own[slot, h] += max(sign * (square[j, h] - nearest), 0.0)


@helper
def _best_move(
    square: Floats,
    medoids: Ints,
    is_medoid: Bools,
    state: Floats,
    shared: Floats,
    own: Floats,
    noise: float,
    swapping: bool,
    as_clara: bool,
    stop: Bools,
) -> tuple[float, int, int]:
    """Return the least change, the object to add and, if `swapping`, the slot to drop.

    BUILD takes the last of equals. SWAP takes the first, and then the medoid of the lowest row.
    """
    n, slots = len(square), len(medoids) if swapping else 1
    limit = 0.0 if swapping else np.inf
    for slot in range(slots):
        for h in range(n):
            estimate = shared[h] + (own[slot, h] if swapping else 0.0)
            if estimate < limit and not is_medoid[h]:
                limit = estimate
    least, best, best_slot = np.inf, -1, 0
    for h in range(n):
        for slot in range(0 if is_medoid[h] else slots):
            if shared[h] + (own[slot, h] if swapping else 0.0) > limit + noise or stop[0]:
                continue
            change = _exact_change(square, h, medoids[slot] if swapping else -1, state, as_clara)
            wins_tie = not swapping or (h == best and medoids[slot] < medoids[best_slot])
            if change < least or (change == least and wins_tie):
                least, best, best_slot = change, h, slot
    return least, best, best_slot


@helper
def _exact_change(square: Floats, h: int, dropped: int, state: Floats, as_clara: bool) -> float:
    change = 0.0
    for j in range(len(square)):
        d, nearest, second = square[h, j], state[_NEAREST, j], state[_SECOND, j]
        if dropped >= 0 and square[dropped, j] == nearest:
            takes_new = second > nearest if as_clara else second > d
            change += (d if takes_new else second) - nearest
        else:
            change += d - nearest if d < nearest else 0.0
    return change
