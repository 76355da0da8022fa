"""Searches for near rows through a k-d tree (Bentley 1975), which needs no matrix of all pairs.

The distance to a node's box is summed in the same order as the distance to a row. Rounding can
therefore never make a box seem farther than a row inside it.
"""

from typing import Any, NamedTuple

import numpy as np

from rparity.numerics.jit import helper, inlined, kernel, vectorised
from rparity.numerics.threads import map_tasks, run_task, split_range, stop_flag
from rparity.numerics.types import Bools, Floats, Ints
from rparity.proximity.triangle import Dist

_FEW_ROWS, _MANY_ROWS = 16, 64  # in a leaf: to find nearest neighbours, and those in a radius
_ROUNDING = 1e-12  # more than any order of summing can change a square, as a share of it
_START, _END, _CHILD, _PARENT = range(4)  # a leaf's child is 0; the second child follows the first

# A stack of nodes, and space for the places and the squared distances of one leaf's rows.
Room = tuple[Ints, Ints, Floats]


class Space(NamedTuple):
    """Objects in which to search: rows in a tree or, if there are no nodes, their `pairs`."""

    rows: Floats  # in the tree's order
    columns: Floats  # the same, transposed
    order: Ints  # which object each of those is
    nodes: Ints
    boxes: Floats  # (nodes, 2, p): the least and the greatest values
    pairs: Floats
    sums_finely: bool = False  # as R's own sums do, which keep more digits than its C code


def space_of(x: Floats | Dist, leaf: int = _MANY_ROWS) -> Space:
    """Prepare finite rows, or dissimilarities, for searching."""
    if isinstance(x, Dist):
        nothing, no_nodes, no_boxes = (
            np.empty((0, 0)),
            np.empty((0, 4), np.int64),
            np.empty((0, 2, 0)),
        )
        return Space(nothing, nothing, np.arange(x.Size), no_nodes, no_boxes, x.condensed())
    rows, order = np.array(x, order="C"), np.arange(len(x))
    nodes, boxes = np.empty((2 * len(x), 4), np.int64), np.empty((2 * len(x), 2, x.shape[1]))
    count = run_task(lambda: _grow(rows, order, nodes, boxes, leaf), work=20 * rows.size)
    return Space(
        rows, rows.T.copy(), order, nodes[:count].copy(), boxes[:count].copy(), np.empty(0)
    )


def dense_regions(
    space: Space, reach: float, weights: Floats, enough: float, *, forgets: bool = False
) -> tuple[Ints, Bools]:
    """Return each object's cluster, or 0, and whether it is a core point (Ester et al. 1996).

    `reach` is a squared distance for rows, and a dissimilarity for pairs. Clusters are numbered
    by their first core point, and a border point joins the first cluster that reaches it. If the
    scan `forgets`, a border point that comes before that core point, and is out of its reach,
    weighs nothing afterwards.
    """
    n, place = len(space.order), np.empty_like(space.order)
    place[space.order] = np.arange(n)
    cluster, is_core, loads = np.zeros(n, np.int64), np.zeros(n, np.bool_), weights[space.order]
    plenty = enough if weights.min() >= 0 else np.inf
    limits, work = (reach, enough, plenty), 2 * len(space.pairs) + 100 * space.rows.size
    parts: Any = tuple(space)  # which numba reads sooner than a named one

    def mark(block: tuple[int, int]) -> None:
        _mark_cores(parts, *block, limits, loads, is_core, stop_flag())

    def scan() -> None:
        _scan(parts, place, limits, loads, forgets, cluster, is_core, stop_flag())

    map_tasks(mark, split_range(n, work), work=work)
    run_task(scan, work=work)
    return cluster[place], is_core[place]


def nearest_distances(rows: Floats, k: int) -> Floats:
    """Return the distances from each row to its `k` nearest others, in rising order."""
    space = space_of(rows, _FEW_ROWS)
    squares = np.full((len(space.rows), k), np.inf)
    work = 30 * (k + 8) * space.rows.size

    def search(block: tuple[int, int]) -> None:
        _find_nearest(space.rows, space.nodes, space.boxes, *block, squares)

    map_tasks(search, split_range(len(squares), work), work=work, label="neighbours")
    distances = np.empty_like(squares)
    distances[space.order] = np.sqrt(squares)
    return distances


@kernel
def _grow(rows: Floats, order: Ints, nodes: Ints, boxes: Floats, leaf: int) -> int:
    """Halve each box along its longest side, moving the rows. Return the number of nodes."""
    n, p = rows.shape
    nodes[0, _START], nodes[0, _END], nodes[0, _PARENT] = 0, n, -1
    node, count = 0, 1
    while node < count:
        start, end, side, longest = nodes[node, _START], nodes[node, _END], 0, 0.0
        for j in range(p):
            low = high = rows[start, j]
            for i in range(start, end):
                low, high = min(low, rows[i, j]), max(high, rows[i, j])
            boxes[node, 0, j], boxes[node, 1, j] = low, high
            if high - low > longest:
                side, longest = j, high - low
        middle, cut = start, boxes[node, 0, side] + longest / 2
        for i in range(start, end if end - start > leaf else start):
            if rows[i, side] < cut:
                order[i], order[middle] = order[middle], order[i]
                for j in range(p):
                    rows[i, j], rows[middle, j] = rows[middle, j], rows[i, j]
                middle += 1
        nodes[node, _CHILD] = count if start < middle < end else 0
        if nodes[node, _CHILD]:
            nodes[count, _START], nodes[count, _END] = start, middle
            nodes[count + 1, _START], nodes[count + 1, _END] = middle, end
            nodes[count, _PARENT] = nodes[count + 1, _PARENT] = node
            count += 2
        node += 1
    return count


@inlined
def _to_box(rows: Floats, i: int, boxes: Floats, node: int) -> float:
    total = 0.0
    for j in range(rows.shape[1]):
        gap = max(boxes[node, 0, j] - rows[i, j], rows[i, j] - boxes[node, 1, j], 0.0)
        total += gap * gap
    return total


@inlined
def _to_row(rows: Floats, i: int, other: int) -> float:
    total = 0.0
    for j in range(rows.shape[1]):
        gap = rows[i, j] - rows[other, j]
        total += gap * gap
    return total


@inlined
def _is_finely_within(rows: Floats, i: int, other: int, reach: float) -> bool:
    total = lost = 0.0
    for j in range(rows.shape[1]):
        term = (rows[i, j] - rows[other, j]) * (rows[i, j] - rows[other, j])
        lost += min(total, term) - ((total + term) - max(total, term))
        total += term
    return total + lost <= reach


def _list_within_in_numpy(
    columns: Floats, i: int, start: int, end: int, reach: float, squares: Floats, near: Ints
) -> int:
    sums = np.square(columns[:, start:end] - columns[:, i, None]).cumsum(axis=0)[-1]
    places = start + np.flatnonzero(sums <= reach)
    near[: len(places)] = places
    return len(places)


@vectorised(_list_within_in_numpy)
def _list_within(
    columns: Floats, i: int, start: int, end: int, reach: float, squares: Floats, near: Ints
) -> int:
    """List in `near` the rows from `start` to `end` in reach of `i`, and return their number.

    All rows advance side by side, and no branch depends on a distance.
    """
    for t in range(end - start):
        squares[np.uint64(t)] = 0.0
    for j in range(len(columns)):
        own = columns[j, i]
        for t in range(end - start):
            gap = columns[j, np.uint64(start + t)] - own
            squares[np.uint64(t)] += gap * gap
    count = 0
    for t in range(end - start):
        near[np.uint64(count)] = start + t
        count += squares[np.uint64(t)] <= reach
    return count


@helper
def _room(space: Space) -> Room:
    n, count = len(space[2]), len(space[3])
    return np.empty(count + 2, np.int64), np.empty(n, np.int64), np.empty(n)


@inlined
def _between(pairs: Floats, n: int, i: int, other: int) -> float:
    first, last = min(i, other), max(i, other)
    return 0.0 if i == other else pairs[first * (2 * n - first - 1) // 2 + last - first - 1]


@inlined
def _push_children(nodes: Ints, node: int, i: int, stack: Ints, height: int) -> int:
    """Put both children on the stack, with the one on the side of row `i` on top."""
    child = nodes[node, _CHILD]
    near = 1 if i >= nodes[child, _END] else 0
    stack[height], stack[height + 1] = child + 1 - near, child + near
    return height + 2


@inlined
def _weight_near(
    space: Space, i: int, reach: float, loads: Floats, plenty: float, room: Room
) -> float:
    """Add up the weights within reach of `i`, but stop at `plenty`."""
    (rows, columns, order, nodes, boxes, pairs, sums_finely), (stack, near, squares) = space, room
    limit = reach * (1 + _ROUNDING) if sums_finely else reach
    total = 0.0
    if len(nodes) == 0:
        for other in range(len(order)):
            if _between(pairs, len(order), i, other) <= reach:
                total += loads[other]
                if total >= plenty:
                    break
        return total
    stack[0], height = 0, 1
    while height and total < plenty:
        height -= 1
        node = stack[height]
        if _to_box(rows, i, boxes, node) > limit:
            continue
        if nodes[node, _CHILD]:
            height = _push_children(nodes, node, i, stack, height)
            continue
        start, end = nodes[node, _START], nodes[node, _END]
        for t in range(_list_within(columns, i, start, end, limit, squares, near)):
            if not sums_finely or _is_finely_within(rows, i, near[t], reach):
                total += loads[near[t]]
    return total


@inlined
def _claim_near(
    space: Space, i: int, reach: float, cluster: Ints, free: Ints, room: Room, found: Ints
) -> int:
    """List in `found` the objects without a cluster in reach of `i`, and return their number.

    `free` counts such objects in each node, so that the search passes over finished parts.
    """
    (rows, columns, order, nodes, boxes, pairs, sums_finely), (stack, near, squares) = space, room
    limit = reach * (1 + _ROUNDING) if sums_finely else reach
    count = 0
    if len(nodes) == 0:
        for other in range(len(order)):
            if cluster[other] == 0 and _between(pairs, len(order), i, other) <= reach:
                found[count] = other
                count += 1
        return count
    stack[0], height = 0, 1
    while height:
        height -= 1
        node, before = stack[height], count
        if free[node] == 0 or _to_box(rows, i, boxes, node) > limit:
            continue
        if nodes[node, _CHILD]:
            height = _push_children(nodes, node, i, stack, height)
            continue
        start, end = nodes[node, _START], nodes[node, _END]
        for t in range(_list_within(columns, i, start, end, limit, squares, near)):
            other = near[t]
            if cluster[other] == 0 and (
                not sums_finely or _is_finely_within(rows, i, other, reach)
            ):
                found[count] = other
                count += 1
        while count > before and node >= 0:
            free[node] -= count - before
            node = nodes[node, _PARENT]
    return count


@kernel
def _mark_cores(
    space: Space,
    start: int,
    end: int,
    limits: tuple[float, float, float],
    loads: Floats,
    is_core: Bools,
    stop: Bools,
) -> None:
    """Go in the tree's order, in which one search is much like the one before."""
    (reach, enough, plenty), room = limits, _room(space)
    for i in range(start, end):
        is_core[i] = not stop[0] and _weight_near(space, i, reach, loads, plenty, room) >= enough


@kernel
def _scan(
    space: Space,
    place: Ints,
    limits: tuple[float, float, float],
    loads: Floats,
    forgets: bool,
    cluster: Ints,
    is_core: Bools,
    stop: Bools,
) -> None:
    reach, enough, plenty = limits
    order, nodes = space[2], space[3]
    members, room = np.empty(len(place), np.int64), _room(space)
    free = np.empty(len(nodes), np.int64)
    for node in range(len(nodes)):
        free[node] = nodes[node, _END] - nodes[node, _START]
    number, has_forgotten = 0, False
    for first in range(len(place)):
        i = place[first]
        if cluster[i] or not is_core[i]:
            continue
        done = size = beside_first = 0
        while not stop[0]:
            if has_forgotten and is_core[i]:
                is_core[i] = _weight_near(space, i, reach, loads, plenty, room) >= enough
            if is_core[i]:
                number += size == 0
                count = _claim_near(space, i, reach, cluster, free, room, members[size:])
                for t in range(size, size + count):
                    cluster[members[t]] = number
                size += count
                beside_first = beside_first or count
            if done == size:
                break
            i, done = members[done], done + 1
        for t in range(beside_first, size if forgets else 0):
            if order[members[t]] < first:
                loads[members[t]], has_forgotten = 0.0, True


@kernel
def _find_nearest(
    rows: Floats, nodes: Ints, boxes: Floats, start: int, end: int, squares: Floats
) -> None:
    stack, last = np.empty(len(nodes) + 2, np.int64), squares.shape[1] - 1
    for i in range(start, end):
        stack[0], height = 0, 1
        while height:
            height -= 1
            node = stack[height]
            if _to_box(rows, i, boxes, node) >= squares[i, last]:
                continue
            if nodes[node, _CHILD]:
                height = _push_children(nodes, node, i, stack, height)
                continue
            for other in range(nodes[node, _START], nodes[node, _END]):
                square, at = _to_row(rows, i, other), last
                if square < squares[i, last] and other != i:
                    while at and squares[i, at - 1] > square:
                        squares[i, at] = squares[i, at - 1]
                        at -= 1
                    squares[i, at] = square
