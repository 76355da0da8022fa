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

from rparity.core.jit import helper, kernel
from rparity.core.threads import map_tasks, run_task, split_range, stop_flag
from rparity.core.types import Bools, Floats, Ints

SINGLE, COMPLETE, MIDWAY, AVERAGE, WARD, MEDIAN, CENTROID, ROOT_WARD, FLEXIBLE, BY_SIZE = range(10)

_UNKNOWN = -1  # a partner that has yet to be sought
_ALL_BUT_SIGN = 2**63 - 1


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
def _rank(value: float) -> int:
    """Return an integer that sorts as `value` does. Minima of integers vectorise."""
    bits = np.float64(value).view(np.int64)
    return bits ^ ((bits >> 63) & _ALL_BUT_SIGN)  # type: ignore[return-value]


@helper
def _least(values: Floats, base: int, first: int, end: int, gone: Floats, highest: bool) -> int:
    """Return the live slot from `first` to `end` with the least ``values[base + slot]``."""
    row, skip = values[base + first : base + end], gone[first:end]
    least = _ALL_BUT_SIGN
    for j in range(len(row)):
        least = min(least, _rank(row[j] + skip[j]))
    flip, place = -int(highest), _ALL_BUT_SIGN
    for j in range(len(row)):
        place = min(place, j ^ flip if _rank(row[j] + skip[j]) == least else _ALL_BUT_SIGN)
    return first + (place ^ flip)


@helper
def _seek(
    d: Floats, n: int, i: int, gone: Floats, highest: bool, partner: Ints, nearest: Floats
) -> None:
    """Find the nearest partner of slot `i` afresh."""
    partner[i], nearest[i] = i, math.inf
    if i < n - 1:
        j = _least(d, _row_base(n, i), i + 1, n, gone, highest)
        partner[i], nearest[i] = j, d[_row_base(n, i) + j] + gone[j]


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
    gone, finite = np.zeros(n), True
    for i in range(start, end):
        base = _row_base(n, i)
        source, row = given[base + i + 1 : base + n], d[base + i + 1 : base + n]
        for j in range(len(source)):
            finite &= abs(source[j]) < math.inf
        if source.ctypes.data != row.ctypes.data:
            for j in range(len(row)):
                row[j] = source[j] * source[j] if squared else source[j]
        _seek(d, n, i, gone, highest, partner, nearest)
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
    m: int,
) -> None:
    """Turn `u` into the distances from the union of two clusters, `h` apart, to `m` others.

    The two have sizes `a` and `b` and distances `u` and `v`; the others have sizes `q`.
    """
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
    at: Any = np.uint64  # an unsigned index spares the test for a negative one
    n = m = len(sizes)  # slots, and live slots; `sizes` follows `live`
    live, node, lost = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n, np.int64)
    gone, u, v = np.zeros(n), np.zeros(n), np.zeros(n)
    for i in range(n):
        live[i], node[i] = i, -i - 1
    for step in range(len(merge)):
        a = _least(nearest, n - n, n - n, n, gone, as_agnes)
        while partner[a] == _UNKNOWN and gone[a] == 0:
            _seek(d, n, a, gone, as_agnes, partner, nearest)
            a = _least(nearest, n - n, n - n, n, gone, as_agnes)
        b = partner[a]
        heights[step] = h = nearest[a] + gone[a]
        if stop[0] or not math.isfinite(h):
            return step
        limit = 1.1 * d[live[1] - 1] + 1
        if as_agnes and h > limit:
            heights[step] = limit
            return step
        merge[step, 0], merge[step, 1], node[a] = node[a], node[b], step + 1

        place_a = place_b = 0
        for k in range(m):
            place_a, place_b = place_a + (live[k] < a), place_b + (live[k] < b)
        size_a, size_b = sizes[place_a], sizes[place_b]
        sizes[place_a], gone[b], m = size_a + size_b, math.inf, m - 1
        for k in range(at(place_b), at(m)):
            live[k], sizes[k] = live[k + at(1)], sizes[k + at(1)]

        base_a, base_b = _row_base(n, a), _row_base(n, b)
        for k in range(at(place_a)):
            base = _row_base(n, live[k])
            u[k], v[k] = d[at(base + a)], d[at(base + b)]
        for k in range(at(place_a + 1), at(place_b)):
            u[k], v[k] = d[at(base_a + live[k])], d[at(_row_base(n, live[k]) + b)]
        for k in range(at(place_b), at(m)):
            u[k], v[k] = d[at(base_a + live[k])], d[at(base_b + live[k])]
        _combine(formula, weights, size_a, size_b, h, u, v, sizes, m)
        for k in range(at(place_a + 1), at(m)):
            d[at(base_a + live[k])] = u[k]

        lost[0], n_lost = a, 1
        for k in range(at(place_a)):
            i = at(live[k])
            d[at(_row_base(n, live[k]) + a)] = u[k]
            if u[k] < nearest[i]:
                partner[i], nearest[i] = a, u[k]
            elif partner[i] == a or partner[i] == b:
                lost[n_lost], n_lost = i, n_lost + 1
            elif as_agnes and u[k] == nearest[i] and _UNKNOWN < partner[i] < a:
                partner[i] = a
        for k in range(at(place_a + 1), at(place_b)):
            if partner[at(live[k])] == b:
                lost[n_lost], n_lost = live[k], n_lost + 1
        for k in range(n_lost):
            if as_agnes and k:
                partner[lost[k]] = _UNKNOWN
            else:
                _seek(d, n, lost[k], gone, as_agnes, partner, nearest)

        if 2 * m <= n and m > 32:
            _pack(d, n, live, m, node, partner, nearest, lost)
            n = m
            gone[:] = 0.0
    return len(merge)


@helper
def _pack(
    d: Floats, n: int, live: Ints, m: int, node: Ints, partner: Ints, nearest: Floats, moved: Ints
) -> None:
    """Move the live slots to the front, so that rows get shorter and fit the processor's cache."""
    moved[:] = 0
    for k in range(m):
        moved[live[k]] = k
    for k in range(m):
        i = live[k]
        old, new = _row_base(n, i), _row_base(m, k)
        for j in range(k + 1, m):
            d[np.uint64(new + j)] = d[np.uint64(old + live[np.uint64(j)])]
        partner[k] = _UNKNOWN if partner[i] == _UNKNOWN else moved[partner[i]]
        node[k], nearest[k], live[k] = node[i], nearest[i], k
