"""The three k-means algorithms, with R's order of operations.

The data come both as (n, p) `rows` and as (p, n) `columns`. A fit's `centres` are (p, width):
one column for each cluster, padded to a whole number of vector lanes.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from rparity.numerics.intrinsics import LANES, measure_centres
from rparity.numerics.jit import helper, kernel
from rparity.numerics.types import Array, Bools, Floats, Ints

HARTIGAN_WONG, LLOYD, MACQUEEN = range(3)
CONVERGED, EMPTY_CLUSTER, OUT_OF_ITERATIONS, OUT_OF_STEPS = 0, 1, 2, 4  # R's `ifault`
QUICK_STEPS_PER_ROW = 50

# For each start: its (k, p) centres, which the final ones overwrite; its rows' clusters (unsigned,
# from 0); its sums of squares; and its iterations, its fault, and whether a cluster is empty.
Fits: TypeAlias = tuple[Floats, Array, Floats, Ints]

_STRIP = 256  # rows at a time, so that their distances stay in the first-level cache


@kernel
def fit_hartigan_wong(
    rows: Floats, columns: Floats, iter_max: int, fits: Fits, stop: Bools
) -> None:
    """Fit each start by Hartigan and Wong's algorithm."""
    starts, clusters, withinss, endings = fits
    second = np.empty(len(rows), np.uint32)
    for start in range(len(starts)):
        centres, sizes, cluster = (
            _by_lanes(starts[start]),
            np.empty(starts.shape[1]),
            clusters[start],
        )
        _find_two_nearest(columns, centres, len(sizes), cluster, second, stop)
        if stop[0]:
            return
        _average(rows, cluster, centres, sizes)
        iterations, fault = _hartigan_wong(rows, centres, sizes, cluster, second, iter_max, stop)
        _average(rows, cluster, centres, sizes)
        for c in range(len(columns)):
            for i in range(len(rows)):
                gap = columns[c, i] - centres[c, cluster[i]]
                withinss[start, cluster[i]] += gap * gap
        endings[start, 0], endings[start, 1] = iterations, fault
        endings[start, 2] = _keep_centres(centres, sizes, starts[start])


@kernel
def fit_nearest_means(
    rows: Floats, columns: Floats, iter_max: int, fits: Fits, by_lloyd: bool, stop: Bools
) -> None:
    """Fit each start by Lloyd's algorithm, or by MacQueen's."""
    starts, clusters, withinss, endings = fits
    spare = np.empty(len(rows), np.uint32)
    for start in range(len(starts)):
        centres, sizes, cluster = (
            _by_lanes(starts[start]),
            np.empty(starts.shape[1]),
            clusters[start],
        )
        _find_two_nearest(columns, centres, len(sizes), cluster, spare, stop)
        if stop[0]:
            return
        _average(rows, cluster, centres, sizes)
        if by_lloyd:
            iterations = _lloyd(rows, columns, centres, sizes, cluster, spare, iter_max, stop)
        else:
            iterations = _macqueen(rows, centres, sizes, cluster, iter_max, stop)
        for i in range(len(rows)):
            total = withinss[start, cluster[i]]
            for c in range(len(columns)):
                gap = rows[i, c] - centres[c, cluster[i]]
                total += gap * gap
            withinss[start, cluster[i]] = total
        endings[start, 0] = iterations
        endings[start, 1] = OUT_OF_ITERATIONS if iterations > iter_max else CONVERGED
        endings[start, 2] = _keep_centres(centres, sizes, starts[start])


@helper
def _by_lanes(start: Floats) -> Floats:
    k, p = start.shape
    centres = np.zeros((p, (k + LANES - 1) // LANES * LANES))
    for j in range(k):
        for c in range(p):
            centres[c, j] = start[j, c]
    return centres


@helper
def _keep_centres(centres: Floats, sizes: Floats, start: Floats) -> bool:
    """Write the centres over their start. Tell whether a cluster is empty."""
    has_empty = False
    for j in range(len(sizes)):
        has_empty |= sizes[j] == 0
        for c in range(len(centres)):
            start[j, c] = centres[c, j]
    return has_empty


@helper
def _find_two_nearest(
    columns: Floats, centres: Floats, k: int, first: Array, second: Array, stop: Bools
) -> None:
    """Find each row's nearest and second-nearest centre, the lowest-numbered on ties."""
    p, n = columns.shape
    squared, least, next_least = np.empty(_STRIP), np.empty(_STRIP), np.empty(_STRIP)
    for start in range(0, n, _STRIP):
        if stop[0]:
            return
        best, next_best = first[start : start + _STRIP], second[start : start + _STRIP]
        for i in range(len(best)):
            least[i] = next_least[i] = np.inf
            best[i], next_best[i] = 0, k > 1
        for j in range(k):
            squared[:] = 0.0
            for c in range(p):
                centre, values = centres[c, j], columns[c, start:]
                for i in range(len(best)):
                    squared[i] += (values[i] - centre) * (values[i] - centre)
            for i in range(len(best)):
                new, one, two, leader = squared[i], least[i], next_least[i], best[i]
                runner_up = np.uint32(j) if new < two else next_best[i]
                two = new if new < two else two
                next_least[i], next_best[i] = (one, leader) if new < one else (two, runner_up)
                least[i], best[i] = (new, np.uint32(j)) if new < one else (one, leader)


@helper
def _average(rows: Floats, cluster: Array, centres: Floats, sizes: Floats) -> None:
    n, p = rows.shape
    sums = np.zeros((len(sizes), p))
    sizes[:] = 0.0
    for i in range(n):
        j = cluster[i]
        sizes[j] += 1
        for c in range(p):
            sums[j, c] += rows[i, c]
    for j in range(len(sizes)):
        for c in range(p):
            centres[c, j] = sums[j, c] / sizes[j]


@helper
def _lloyd(
    rows: Floats,
    columns: Floats,
    centres: Floats,
    sizes: Floats,
    cluster: Array,
    spare: Array,
    iter_max: int,
    stop: Bools,
) -> int:
    """Go on from the first iteration, which the caller has made. Return their number."""
    nearest = np.empty(len(rows), np.uint32)
    for iteration in range(2, iter_max + 1):
        _find_two_nearest(columns, centres, len(sizes), nearest, spare, stop)
        if stop[0]:
            break
        changed = False
        for i in range(len(rows)):
            changed |= nearest[i] != cluster[i]
            cluster[i] = nearest[i]
        if not changed:
            return iteration
        _average(rows, cluster, centres, sizes)
    return iter_max + 1


@helper
def _macqueen(
    rows: Floats, centres: Floats, sizes: Floats, cluster: Array, iter_max: int, stop: Bools
) -> int:
    n, p = rows.shape
    squared = np.empty(centres.shape[1])
    for iteration in range(1, iter_max + 1):
        changed = False
        for i in range(n):
            if stop[0]:
                return iteration
            measure_centres(rows, i, centres, squared)
            old = cluster[i]
            new, least = old, np.inf
            for j in range(len(sizes)):
                new, least = (np.uint32(j), squared[j]) if squared[j] < least else (new, least)
            if new != old:
                changed, cluster[i] = True, new
                sizes[old] -= 1
                sizes[new] += 1
                for c in range(p):
                    centres[c, old] += (centres[c, old] - rows[i, c]) / sizes[old]
                    centres[c, new] += (rows[i, c] - centres[c, new]) / sizes[new]
        if not changed:
            return iteration
    return iter_max + 1


# Rows of the table that Hartigan-Wong keeps about its clusters.
_LEAVING, _JOINING = 0, 1  # the factors n / (n - 1) and n / (n + 1)
_FLOOR, _SHRINK, _TRAVELLED, _AT_MOST, _AT_LEAST, _MOVES = range(2, 8)  # see `_quick_transfers`
_BATCH, _MOVES_PER_LEG = 32, 16  # of the quick-transfer stage
_LIVE, _UPDATED = 0, 1  # the steps until which a cluster counts as changed, in either stage


@helper
def _hartigan_wong(
    rows: Floats,
    centres: Floats,
    sizes: Floats,
    cluster: Array,
    second: Array,
    iter_max: int,
    stop: Bools,
) -> tuple[int, int]:
    """Run algorithm AS 136 (Hartigan and Wong 1979). Return the iterations and the fault.

    A row moves when that lowers the sum of squares: when its squared distance to another centre,
    times that cluster's `_JOINING` factor, is less than that to its own, times the `_LEAVING`
    factor. A pass that offers each row to all clusters alternates with passes that offer it only
    to its second choice.
    """
    n, k = len(rows), len(sizes)
    table, steps = np.empty((8, k)), np.zeros((2, k), np.int64)
    for j in range(k):
        if sizes[j] == 0:
            return 0, EMPTY_CLUSTER
        table[_LEAVING, j] = sizes[j] / (sizes[j] - 1)
        table[_JOINING, j] = sizes[j] / (sizes[j] + 1)
        steps[_LIVE, j] = n + 1
    safe_until = np.empty(n)
    settled_at = n  # the step of the next pass at which n rows in turn will have stayed
    for iteration in range(1, iter_max + 1):
        settled_at = _optimal_transfers(
            rows, centres, sizes, table, steps, cluster, second, settled_at, stop
        )
        if settled_at <= 0 or stop[0]:
            return iteration, CONVERGED
        last_step = _quick_transfers(
            rows, centres, sizes, table, steps, cluster, second, safe_until, stop
        )
        if last_step >= QUICK_STEPS_PER_ROW * n:
            return iteration, OUT_OF_STEPS
        if k == 2:
            return iteration, CONVERGED
        if last_step > n:
            settled_at = n
    return iter_max + 1, OUT_OF_ITERATIONS


@helper
def _transfer(
    rows: Floats, i: int, old: int, new: int, centres: Floats, sizes: Floats, table: Floats
) -> None:
    left, joined = sizes[old], sizes[new]
    for c in range(len(centres)):
        centres[c, old] = (centres[c, old] * left - rows[i, c]) / (left - 1)
        centres[c, new] = (centres[c, new] * joined + rows[i, c]) / (joined + 1)
    sizes[old], sizes[new] = left - 1, joined + 1
    table[_LEAVING, old], table[_JOINING, old] = (left - 1) / (left - 2), (left - 1) / left
    table[_LEAVING, new], table[_JOINING, new] = (joined + 1) / joined, (joined + 1) / (joined + 2)


@helper
def _optimal_transfers(
    rows: Floats,
    centres: Floats,
    sizes: Floats,
    table: Floats,
    steps: Ints,
    cluster: Array,
    second: Array,
    settled_at: int,
    stop: Bools,
) -> int:
    """Offer each row to every live cluster. Return `settled_at` for the next pass, or 0."""
    n, k = len(rows), len(sizes)
    squared = np.empty(centres.shape[1])
    for j in range(k):
        steps[_UPDATED, j] = 0
    for i in range(n):
        step = i + 1
        if step > settled_at or stop[0]:
            return 0
        old, new = cluster[i], second[i]
        if sizes[old] == 1:
            continue
        measure_centres(rows, i, centres, squared)
        saving, cost = squared[old] * table[_LEAVING, old], squared[new] * table[_JOINING, new]
        squared[old] = squared[new] = np.inf
        for j in range(k):
            is_cheaper = squared[j] < cost / table[_JOINING, j]
            if is_cheaper and (step < steps[_LIVE, old] or step < steps[_LIVE, j]):
                new, cost = np.uint32(j), squared[j] * table[_JOINING, j]
        if cost >= saving or new == old:
            second[i] = new
            continue
        _transfer(rows, i, old, new, centres, sizes, table)
        cluster[i], second[i] = new, old
        settled_at = steps[_LIVE, old] = steps[_LIVE, new] = n + step
        steps[_UPDATED, old] = steps[_UPDATED, new] = step
    for j in range(k):
        steps[_LIVE, j] -= n
    return settled_at - n


@helper
def _quick_transfers(
    rows: Floats,
    centres: Floats,
    sizes: Floats,
    table: Floats,
    steps: Ints,
    cluster: Array,
    second: Array,
    safe_until: Floats,
    stop: Bools,
) -> int:
    """Offer each row to its second choice until all stay. Return the step on which that ends.

    Most visits are skipped, by the triangle inequality. A row that stays has a margin between its
    two distances, and cannot move until its two centres have together travelled that far (see
    `_log_travel`). The margin allows, by `_SHRINK`, for the size factors of any cluster that stays
    above its `_FLOOR`, which also covers all rounding.
    """
    (n, p), k = rows.shape, len(sizes)
    anchors, suspects = np.empty((k, p)), np.empty(_BATCH, np.uint32)
    safe_until[:] = 0.0
    for j in range(k):
        table[_TRAVELLED, j] = table[_AT_LEAST, j] = table[_AT_MOST, j] = table[_MOVES, j] = 0.0
        table[_FLOOR, j], table[_SHRINK, j] = _floor_and_shrink(sizes[j])
        for c in range(p):
            anchors[j, c] = centres[c, j]
    last_allowed = QUICK_STEPS_PER_ROW * n - 1
    done, last_step, end = 0, n, n
    while done < min(last_step, last_allowed) and not stop[0]:
        first, remaining = 0 if end == n else end, min(last_step, last_allowed) - done
        end, count = min(n, first + _BATCH, first + remaining), 0
        for row in range(np.uint64(first), np.uint64(end)):  # a list, so as to take no branches
            suspects[np.uint64(count)] = row
            travel = table[_AT_MOST, cluster[row]] + table[_AT_MOST, second[row]]
            count += not travel < safe_until[row]
        for place in range(count):
            i: Any = np.int64(suspects[place])
            old, new, step = cluster[i], second[i], done + i - first + 1
            if sizes[old] == 1 or step >= max(steps[_UPDATED, old], steps[_UPDATED, new]):
                continue
            to_old = to_new = 0.0
            for c in range(p):
                to_old += (rows[i, c] - centres[c, old]) * (rows[i, c] - centres[c, old])
                to_new += (rows[i, c] - centres[c, new]) * (rows[i, c] - centres[c, new])
            if not to_new < to_old * table[_LEAVING, old] / table[_JOINING, new]:
                margin = math.sqrt(to_new) * table[_SHRINK, old] * table[_SHRINK, new]
                margin -= math.sqrt(to_old)
                safe_until[i] = margin + (table[_AT_LEAST, old] + table[_AT_LEAST, new])
                continue
            _transfer(rows, i, old, new, centres, sizes, table)
            cluster[i], second[i], safe_until[i] = new, old, 0.0
            last_step = steps[_UPDATED, old] = steps[_UPDATED, new] = step + n
            steps[_LIVE, old] = steps[_LIVE, new] = n + 1
            stride = math.sqrt(to_old) / sizes[old] / 2
            outdated = _log_travel(centres, old, stride, anchors, table)
            outdated |= _log_travel(centres, new, stride, anchors, table)
            if sizes[old] < table[_FLOOR, old]:
                table[_FLOOR, old], table[_SHRINK, old] = _floor_and_shrink(sizes[old])
                outdated, safe_until[:] = True, 0.0
            if outdated:  # the rest of the list must be drawn up again
                end = i + 1
                break
        done += end - first
    return last_step


@helper
def _log_travel(centres: Floats, j: int, stride: float, anchors: Floats, table: Floats) -> bool:
    """Update a centre's odometer, which adds up straight legs of a few moves each.

    Between any two times, the centre gets no farther than `_AT_MOST` at the later less `_AT_LEAST`
    at the earlier. Return whether `_AT_MOST` rose; if so, by a `stride` to spare.
    """
    squared = 1e-300  # more than any square that underflows
    for c in range(len(centres)):
        squared += (centres[c, j] - anchors[j, c]) * (centres[c, j] - anchors[j, c])
    leg = math.sqrt(squared)
    reading = (table[_TRAVELLED, j] + leg) * (1 + 1e-12)
    rose = not reading <= table[_AT_MOST, j]
    if rose:
        table[_AT_MOST, j] = reading + stride
    table[_AT_LEAST, j] = table[_TRAVELLED, j] - leg
    table[_MOVES, j] += 1
    if table[_MOVES, j] == _MOVES_PER_LEG:
        table[_TRAVELLED, j] = table[_AT_LEAST, j] = reading
        table[_MOVES, j] = 0
        for c in range(len(centres)):
            anchors[j, c] = centres[c, j]
    return rose


@helper
def _floor_and_shrink(size: float) -> tuple[float, float]:
    floor = max(1.0, size / 2)
    return floor, math.sqrt((floor - 1) / floor) * (1 - 1e-9)


@helper
def _bits(value: float) -> np.uint64:
    return np.float64(value + 0.0).view(np.uint64)  # adding 0 unsigns -0


@kernel
def mark_first_occurrences(rows: Floats, first: Bools) -> None:
    """Flag each row that equals no earlier one, by open addressing in a hash table."""
    n, p = rows.shape
    bits = math.frexp(2.0 * n)[1]
    slots = np.zeros(1 << bits, np.int64)  # a row's number from 1, or 0 while free
    for i in range(n):
        code = np.uint64(0)
        for c in range(p):
            code ^= _bits(rows[i, c])
            code = (code ^ (code >> np.uint64(32))) * np.uint64(0x9E37_79B9_7F4A_7C15)
        slot = np.int64(code >> np.uint64(64 - bits))
        seen = False
        while slots[slot] and not seen:
            seen = True
            for c in range(p):
                seen &= _bits(rows[slots[slot] - 1, c]) == _bits(rows[i, c])
            slot = (slot + 1) & (len(slots) - 1)
        first[i] = not seen
        if not seen:
            slots[slot] = i + 1


@kernel
def total_squares(rows: Floats) -> float:
    """Return the sum of squares about the column means, by the corrected two-pass formula."""
    n, p = rows.shape
    means, residuals, squares = np.zeros(p), np.zeros(p), np.zeros(p)
    for i in range(n):
        for c in range(p):
            means[c] += rows[i, c] * (1 / n)
    for i in range(n):
        for c in range(p):
            residuals[c] += rows[i, c] - means[c]
            squares[c] += (rows[i, c] - means[c]) * (rows[i, c] - means[c])
    total = 0.0
    for c in range(p):
        total += squares[c] - residuals[c] / n * residuals[c]
    return total
