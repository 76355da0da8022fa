"""The merging that ``hclust`` and ``agnes`` share: Lance-Williams updates, nearest partners cached.

A cluster lives in the slot of its lowest object, and remembers its nearest partner among the higher
slots. The two R functions round their updates differently and break ties in opposite ways:

- ``hclust`` takes the lowest slots, and keeps a remembered partner that is merely tied. Its answer
  depends on when partners were sought, so they are sought at once.
- ``agnes`` takes the highest slots whatever came before. A lost partner's distance therefore stays
  as a lower bound until it is the least of all, which keeps heavily tied data quadratic.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from rparity.numerics.intrinsics import prefetch
from rparity.numerics.jit import helper, inlined, kernel, vectorised
from rparity.numerics.threads import map_tasks, run_task, split_range, stop_flag
from rparity.numerics.types import Bools, Floats, Ints

SINGLE, COMPLETE, MIDWAY, AVERAGE, WARD, MEDIAN, CENTROID, ROOT_WARD, FLEXIBLE, BY_SIZE = range(10)

_UNKNOWN = -1  # a partner that has yet to be sought
_LIVE, _LAST = -(2**63), 2**63 - 1  # the floors under the ranks of live and of merged slots
_STRIP = 256
_AHEAD = 96  # rows between asking for a cache line and reading it


@dataclass(frozen=True, slots=True)
class Linkage:
    """How the distance to a merged cluster is found, and how ties are broken."""

    formula: int
    weights: tuple[float, float, float, float] = (1.0, 1.0, 0.0, 0.0)  # α₁, α₂, β, γ
    squared: bool = False  # work on the squares of the dissimilarities
    as_agnes: bool = False


class NotFiniteError(ValueError):
    """A dissimilarity is NA or infinite from the start."""


class InvalidMergeError(ValueError):
    """``agnes`` finds no pair below the limit that it derives from the first two clusters."""

    def __init__(self, step: int, limit: float) -> None:
        super().__init__(step, limit)
        self.step, self.limit = step, limit


def agglomerate(
    given: Floats, scratch: Floats, sizes: Floats, linkage: Linkage
) -> tuple[Ints, Floats]:
    """Return R's ``merge``, the lower-numbered cluster first, and the height of each step.

    `scratch` has the length of `given`, and may be `given` itself. It and `sizes` are overwritten.
    """
    n = len(sizes)
    partner, nearest = np.empty(n, np.int64), np.empty(n)
    merge, heights = np.zeros((n - 1, 2), np.int64), np.empty(n - 1)

    def start(block: tuple[int, int]) -> bool:
        return _start(given, scratch, *block, linkage.squared, linkage.as_agnes, partner, nearest)

    def finish() -> int:
        rule = linkage.formula, linkage.weights, linkage.as_agnes
        return _merge_all(scratch, sizes, rule, partner, nearest, merge, heights, stop_flag())

    if not all(map_tasks(start, split_range(n, len(given) / 2), work=len(given) / 2)):
        raise NotFiniteError
    done = run_task(finish, work=3 * len(given))
    if done < n - 1 and math.isfinite(heights[done]):
        raise InvalidMergeError(done + 1, heights[done])
    if done < n - 1:
        raise ValueError(
            f"the distances between clusters overflow or are undefined at step {done + 1}; "
            "rescale the data first"
        )
    return merge, np.sqrt(heights) if linkage.squared else heights


@helper
def _row_base(n: int, i: int) -> int:
    """Return where the pair (i, j) lies among those of `n` slots, less j."""
    return (i * (2 * n - i - 3) >> 1) - 1


@helper
def _position(live: Ints, m: int, slot: int) -> int:
    """Return the place of a slot among the first `m` of `live`, which are sorted."""
    place = 0
    while m > 1:
        half = m >> 1
        place, m = place + half * (live[np.uint64(place + half)] <= slot), m - half
    return place


@helper
def _rank(value: float, floor: int) -> int:
    """Return an integer that sorts as `value` does, or `floor` if that is more.

    Minima of integers vectorise, where those of doubles do not.
    """
    bits = int(np.float64(value + 0.0).view(np.int64))
    return max(bits ^ ((bits >> 63) & _LAST), floor)


def _least_in_numpy(
    values: Floats, base: int, first: int, end: int, floors: Ints, highest: bool
) -> int:
    bits = (values[base + first : base + end] + 0.0).view(np.int64)
    ranks = np.maximum(bits ^ ((bits >> 63) & _LAST), floors[first:end])
    return end - 1 - int(ranks[::-1].argmin()) if highest else first + int(ranks.argmin())


@vectorised(_least_in_numpy)
def _least(values: Floats, base: int, first: int, end: int, floors: Ints, highest: bool) -> int:
    """Return the live slot from `first` to `end` with the least ``values[base + slot]``."""
    at: Any = np.uint64  # an unsigned index spares the test for a negative one
    least, best = _LAST, first
    for start in range(first, end, _STRIP):
        own = _LAST
        for j in range(start, min(start + _STRIP, end)):
            own = min(own, _rank(values[at(base + j)], floors[at(j)]))
        if own < least + (highest and least < _LAST):
            least, best = own, start
    flip, place = -int(highest), _LAST
    for j in range(best, min(best + _STRIP, end)):
        tied = _rank(values[at(base + j)], floors[at(j)]) == least
        place = min(place, j ^ flip if tied else _LAST)
    return place ^ flip


@inlined
def _seek(
    d: Floats, n: int, i: int, floors: Ints, highest: bool, partner: Ints, nearest: Floats
) -> None:
    """Find the nearest partner of slot `i` afresh."""
    base = _row_base(n, i)
    j = _least(d, base, i + 1, n, floors, highest) if i < n - 1 else i
    partner[i], nearest[i] = j, d[base + j] if j > i and floors[j] == _LIVE else math.inf


@kernel
def _start(
    given: Floats,
    d: Floats,
    start: int,
    end: int,
    squared: bool,
    highest: bool,
    partner: Ints,
    nearest: Floats,
) -> bool:
    """Copy some rows and find their partners. Tell whether all their values are finite."""
    n = len(partner)
    floors, finite = np.full(n, _LIVE), True
    for i in range(start, end):
        base = _row_base(n, i)
        source, row = given[base + i + 1 : base + n], d[base + i + 1 : base + n]
        for j in range(len(source)):
            finite &= abs(source[j]) < math.inf
        if source.ctypes.data != row.ctypes.data:
            for j in range(len(row)):
                row[j] = source[j] * source[j] if squared else source[j]
        _seek(d, n, i, floors, highest, partner, nearest)
    return finite


@helper
def _combine(
    formula: int,
    weights: tuple[float, float, float, float],
    a: float,
    b: float,
    h: float,
    u: Floats,
    v: Floats,
    q: Floats,
) -> None:
    """Turn `u` into the distances from the union of two clusters, `h` apart, to some others.

    The two have sizes `a` and `b` and distances `u` and `v`; the others have sizes `q`.
    """
    m = len(u)
    if formula == SINGLE:
        for k in range(m):
            u[k] = min(u[k], v[k])
    elif formula == COMPLETE:
        for k in range(m):
            u[k] = max(u[k], v[k])
    elif formula == MIDWAY or formula == MEDIAN:  # noqa: SIM109
        shift = h / 2 if formula == MEDIAN else 0.0
        for k in range(m):
            u[k] = ((u[k] + v[k]) - shift) / 2
    elif formula == AVERAGE or formula == CENTROID:  # noqa: SIM109
        shift = a * b * h / (a + b) if formula == CENTROID else 0.0
        for k in range(m):
            u[k] = (a * u[k] + b * v[k] - shift) / (a + b)
    elif formula == WARD:
        for k in range(m):
            u[k] = ((a + q[k]) * u[k] + (b + q[k]) * v[k] - q[k] * h) / (a + b + q[k])
    elif formula == ROOT_WARD:
        for k in range(m):
            total = a + b + q[k]
            sides = (a + q[k]) / total * u[k] * u[k] + (b + q[k]) / total * v[k] * v[k]
            u[k] = math.sqrt(sides - q[k] / total * h * h)
    else:
        of_u, of_v, of_h, of_gap = weights
        if formula == BY_SIZE:
            of_u, of_v = of_u * a / (a + b), of_v * b / (a + b)
        for k in range(m):
            u[k] = of_u * u[k] + of_v * v[k] + of_h * h + of_gap * abs(u[k] - v[k])


@kernel
def _merge_all(
    d: Floats,
    sizes: Floats,
    rule: tuple[int, tuple[float, float, float, float], bool],
    partner: Ints,
    nearest: Floats,
    merge: Ints,
    heights: Floats,
    stop: Bools,
) -> int:
    """Return the number of steps made. If that is too few, the next height tells why."""
    formula, weights, as_agnes = rule
    at: Any = np.uint64
    n = m = len(sizes)  # the slots, and how many of them are live
    live, node, lost = np.zeros(n + _AHEAD, np.int64), np.empty(n, np.int64), np.empty(n, np.int64)
    floors, u, v = np.full(n, _LIVE), np.zeros(n), np.zeros(n)
    for i in range(n):
        live[i], node[i] = i, -i - 1
    zero = n - m  # a literal would compile the callees again
    for step in range(len(merge)):
        a = _least(nearest, zero, zero, n, floors, as_agnes)
        while partner[a] == _UNKNOWN and floors[a] == _LIVE:
            _seek(d, n, a, floors, as_agnes, partner, nearest)
            a = _least(nearest, zero, zero, n, floors, as_agnes)
        b, h = partner[a], nearest[a] if floors[a] == _LIVE else math.nan
        heights[step], limit = h, 1.1 * d[live[1] - 1] + 1
        if stop[0] or not math.isfinite(h):
            return step
        if as_agnes and h > limit:
            heights[step] = limit
            return step
        merge[step, 0], merge[step, 1], node[a] = node[a], node[b], step + 1

        # Below slot b, the distances to the two lie down columns, a cache line each.
        below, place = _position(live, m, a), _position(live, m, b)
        for k in range(at(below)):
            i, ahead = live[k], _row_base(n, live[k + at(_AHEAD)])
            prefetch(d, ahead + a)
            prefetch(d, ahead + b)
            u[at(i)], v[at(i)] = d[at(_row_base(n, i) + a)], d[at(_row_base(n, i) + b)]
        lost[0], n_lost = a, 1
        for k in range(at(below + 1), at(place)):
            i = live[k]
            prefetch(d, _row_base(n, live[k + at(_AHEAD)]) + b)
            v[at(i)] = d[at(_row_base(n, i) + b)]
            if partner[at(i)] == b:
                lost[n_lost], n_lost = i, n_lost + 1
        floors[b], m = _LAST, m - 1
        for k in range(at(place), at(m)):
            live[k] = live[k + at(1)]

        base_a, base_b = _row_base(n, a), _row_base(n, b)
        pair = formula, weights, sizes[a], sizes[b], h
        _combine(*pair, u[:a], v[:a], sizes[:a])
        _combine(*pair, d[base_a + a + 1 : base_a + b], v[a + 1 : b], sizes[a + 1 : b])
        tail = sizes[b + 1 : n]
        _combine(*pair, d[base_a + b + 1 : base_a + n], d[base_b + b + 1 : base_b + n], tail)
        sizes[a] += sizes[b]

        for k in range(at(below)):
            slot = at(live[k])
            d[at(_row_base(n, live[k]) + a)] = new = u[slot]
            if new < nearest[slot]:
                partner[slot], nearest[slot] = a, new
            elif partner[slot] == a or partner[slot] == b:
                lost[n_lost], n_lost = slot, n_lost + 1
            elif as_agnes and new == nearest[slot] and _UNKNOWN < partner[slot] < a:
                partner[slot] = a
        for k in range(n_lost):
            if as_agnes and k:
                partner[lost[k]] = _UNKNOWN
            else:
                _seek(d, n, lost[k], floors, as_agnes, partner, nearest)

        if 3 * m <= 2 * n and m > 64:
            _pack(d, n, live[:m], node, partner, nearest, sizes)
            n = m
            floors[:] = _LIVE
    return len(merge)


@helper
def _pack(
    d: Floats, n: int, live: Ints, node: Ints, partner: Ints, nearest: Floats, sizes: Floats
) -> None:
    """Move the live slots to the front, so that rows get shorter and fit the processor's cache."""
    m, moved = len(live), np.zeros(n, np.int64)
    for k in range(m):
        moved[live[k]] = k
    for k in range(m):
        i = live[k]
        old, new = _row_base(n, i), _row_base(m, k)
        for j in range(k + 1, m):
            d[np.uint64(new + j)] = d[np.uint64(old + live[np.uint64(j)])]
        partner[k] = _UNKNOWN if partner[i] == _UNKNOWN else moved[partner[i]]
        node[k], nearest[k], sizes[k], live[k] = node[i], nearest[i], sizes[i], k
