"""The three k-means algorithms, with R's order of operations.

The data come both as (n, p) `rows` and as (p, n) `columns`. A fit's `centres` are (p, width):
one column for each cluster, padded to a whole number of vector lanes.

Every statement here lengthens a student's first wait, so the caller makes the arrays.
"""

import math
from typing import TypeAlias

import numpy as np

from rparity.numerics.intrinsics import measure_centres
from rparity.numerics.jit import entrywise, helper, kernel, vectorised
from rparity.numerics.types import Array, Bools, Floats, Ints

HARTIGAN_WONG, LLOYD, MACQUEEN = range(3)
CONVERGED, EMPTY_CLUSTER, OUT_OF_ITERATIONS, OUT_OF_STEPS = 0, 1, 2, 4  # R's `ifault`
QUICK_STEPS_PER_ROW = 50

# For each start: its centres, which the final ones overwrite; its rows' clusters (unsigned, from
# 0); its clusters' sizes and sums of squares; and its iterations and its fault.
Fits: TypeAlias = tuple[Floats, Array, Floats, Floats, Ints]

_STRIP = 256  # rows at a time, so that their distances stay in the first-level cache

# Rows of the table that Hartigan-Wong keeps about its clusters.
_LEAVING, _JOINING = 0, 1  # the factors n / (n - 1) and n / (n + 1)
_LIVE, _UPDATED = 2, 3  # the steps until which a cluster counts as changed, in either stage
_FLOOR, _SHRINK, _TRAVELLED, _AT_MOST, _AT_LEAST, _MOVES = range(4, 10)  # see `_stays_until`
_ANCHOR = 10  # and the p rows from here on
_MOVES_PER_LEG = 64


@kernel
def fit_hartigan_wong(
    rows: Floats,
    columns: Floats,
    iter_max: int,
    fits: Fits,
    second: Array,
    safe_until: Floats | None,
    stop: Bools,
) -> None:
    """Fit each start by algorithm AS 136 (Hartigan and Wong 1979).

    A row moves when that lowers the sum of squares: when its squared distance to another centre,
    times that cluster's `_JOINING` factor, is less than that to its own, times the `_LEAVING`
    factor. A pass that offers each row to all clusters alternates with passes that offer it only
    to its `second` choice.
    """
    all_centres, clusters, all_sizes, withinss, endings = fits
    (n, p), k = rows.shape, withinss.shape[1]
    table = np.empty((_ANCHOR + p, k))
    for start in range(len(clusters)):
        centres, sizes, cluster = all_centres[start], all_sizes[start], clusters[start]
        _find_two_nearest(columns, centres, k, cluster, second, stop)
        if stop[0]:
            return
        _average(rows, cluster, centres, sizes)
        iteration, fault = 0, OUT_OF_ITERATIONS
        for j in range(k):
            _resize(j, sizes[j], sizes, table)
            table[_LIVE, j] = n + 1
            if sizes[j] == 0:
                fault = EMPTY_CLUSTER
        settled_at = n  # the step of the next pass at which n rows in turn will have stayed
        while fault == OUT_OF_ITERATIONS:
            iteration += 1
            if iteration > iter_max:
                break
            settled_at = _optimal_transfers(
                rows, centres, sizes, table, cluster, second, settled_at, stop
            )
            if settled_at <= 0:
                fault = CONVERGED
                break
            last_step = _quick_transfers(
                rows, centres, sizes, table, cluster, second, safe_until, stop
            )
            if last_step >= QUICK_STEPS_PER_ROW * n:
                fault = OUT_OF_STEPS
            elif k == 2:
                fault = CONVERGED
            elif last_step > n:
                settled_at = n
        _average(rows, cluster, centres, sizes)
        for c in range(p):
            for i in range(n):
                gap = columns[c, i] - centres[c, cluster[i]]
                withinss[start, cluster[i]] += gap * gap
        endings[start, 0], endings[start, 1] = iteration, fault


@helper
def _optimal_transfers(
    rows: Floats,
    centres: Floats,
    sizes: Floats,
    table: Floats,
    cluster: Array,
    second: Array,
    settled_at: int,
    stop: Bools,
) -> int:
    """Offer each row to every live cluster. Return `settled_at` for the next pass, or 0."""
    n, k = len(rows), len(sizes)
    squared = np.empty(centres.shape[1])
    for j in range(k):
        table[_UPDATED, j] = 0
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
            if is_cheaper and (step < table[_LIVE, old] or step < table[_LIVE, j]):
                new, cost = np.uint32(j), squared[j] * table[_JOINING, j]
        if cost >= saving or new == old:
            second[i] = new
            continue
        _transfer(rows, i, old, new, centres, sizes, table)
        cluster[i], second[i] = new, old
        settled_at = table[_LIVE, old] = table[_LIVE, new] = n + step
        table[_UPDATED, old] = table[_UPDATED, new] = step
    for j in range(k):
        table[_LIVE, j] -= n
    return settled_at - n


@helper
@entrywise
def _quick_transfers(
    rows: Floats,
    centres: Floats,
    sizes: Floats,
    table: Floats,
    cluster: Array,
    second: Array,
    safe_until: Floats | None,
    stop: Bools,
) -> int:
    """Offer each row to its second choice until all stay. Return the step on which that ends.

    Given `safe_until`, it skips the rows that cannot move. Without it, that part is not compiled.
    """
    n, p = rows.shape
    if safe_until is not None:
        _start_odometers(centres, sizes, table, safe_until)
    last_step = n
    for lap in range(QUICK_STEPS_PER_ROW):
        if lap * n >= last_step or stop[0]:
            break
        for i in range(n):
            old, new = cluster[i], second[i]
            if safe_until is not None and _travel(old, new, table) < safe_until[i]:
                continue
            step = lap * n + i + 1
            if step > last_step or step == QUICK_STEPS_PER_ROW * n:
                break
            may_move = sizes[old] != 1 and step < max(table[_UPDATED, old], table[_UPDATED, new])
            if safe_until is None and not may_move:  # else its margin spares the next visits
                continue
            to_old = to_new = 0.0
            for c in range(p):
                from_old, from_new = rows[i, c] - centres[c, old], rows[i, c] - centres[c, new]
                to_old += from_old * from_old
                to_new += from_new * from_new
            if may_move and to_new < to_old * table[_LEAVING, old] / table[_JOINING, new]:
                _transfer(rows, i, old, new, centres, sizes, table)
                cluster[i], second[i] = new, old
                last_step = table[_UPDATED, old] = table[_UPDATED, new] = step + n
                table[_LIVE, old] = table[_LIVE, new] = n + 1
                if safe_until is not None:
                    safe_until[i] = 0.0
                    _log_travel(old, centres, sizes, table, safe_until)
                    _log_travel(new, centres, sizes, table, safe_until)
            elif safe_until is not None:
                safe_until[i] = _stays_until(old, new, to_old, to_new, table)
    return last_step


@helper
def _transfer(
    rows: Floats, i: int, old: int, new: int, centres: Floats, sizes: Floats, table: Floats
) -> None:
    left, joined = sizes[old], sizes[new]
    for c in range(len(centres)):
        centres[c, old] = (centres[c, old] * left - rows[i, c]) / (left - 1)
        centres[c, new] = (centres[c, new] * joined + rows[i, c]) / (joined + 1)
    _resize(old, left - 1, sizes, table)
    _resize(new, joined + 1, sizes, table)


@helper
def _resize(j: int, size: float, sizes: Floats, table: Floats) -> None:
    sizes[j] = size
    table[_LEAVING, j], table[_JOINING, j] = size / np.float64(size - 1), size / (size + 1)


@helper
def _travel(old: int, new: int, table: Floats) -> float:
    return table[_AT_MOST, old] + table[_AT_MOST, new]


@helper
def _stays_until(old: int, new: int, to_old: float, to_new: float, table: Floats) -> float:
    """Return the `_travel` of its two centres below which a row that stayed cannot move.

    There is a margin between its two distances, and by the triangle inequality the centres must
    together travel that far. The margin allows, by `_SHRINK`, for the size factors of any cluster
    that stays above its `_FLOOR`, which also covers all rounding.
    """
    margin = math.sqrt(to_new) * table[_SHRINK, old] * table[_SHRINK, new] - math.sqrt(to_old)
    return margin + (table[_AT_LEAST, old] + table[_AT_LEAST, new])


@helper
def _start_odometers(centres: Floats, sizes: Floats, table: Floats, safe_until: Floats) -> None:
    """Forget all margins, and count the centres' travel from where they are now."""
    for i in range(len(safe_until)):
        safe_until[i] = 0.0
    for j in range(len(sizes)):
        floor = sizes[j] / 2 if sizes[j] > 2 else 1.0
        table[_FLOOR, j], table[_SHRINK, j] = floor, math.sqrt((floor - 1) / floor) * (1 - 1e-9)
        table[_TRAVELLED, j] = table[_AT_LEAST, j] = table[_AT_MOST, j] = table[_MOVES, j] = 0.0
        for c in range(len(centres)):
            table[_ANCHOR + c, j] = centres[c, j]


@helper
def _log_travel(j: int, centres: Floats, sizes: Floats, table: Floats, safe_until: Floats) -> None:
    """Update a centre's odometer, which adds up straight legs of a few moves each.

    Between any two times, the centre gets no farther than `_AT_MOST` at the later less `_AT_LEAST`
    at the earlier.
    """
    if sizes[j] < table[_FLOOR, j]:
        _start_odometers(centres, sizes, table, safe_until)
    squared = 1e-300  # more than any square that underflows
    for c in range(len(centres)):
        gap = centres[c, j] - table[_ANCHOR + c, j]
        squared += gap * gap
    leg = math.sqrt(squared)
    table[_AT_MOST, j] = (table[_TRAVELLED, j] + leg) * (1 + 1e-12)
    table[_AT_LEAST, j] = table[_TRAVELLED, j] - leg
    table[_MOVES, j] += 1
    if table[_MOVES, j] == _MOVES_PER_LEG:
        table[_TRAVELLED, j] = table[_AT_LEAST, j] = table[_AT_MOST, j]
        table[_MOVES, j] = 0
        for c in range(len(centres)):
            table[_ANCHOR + c, j] = centres[c, j]


@kernel
def fit_nearest_means(
    rows: Floats,
    columns: Floats,
    iter_max: int,
    fits: Fits,
    spare: Array,
    by_lloyd: bool,
    stop: Bools,
) -> None:
    """Fit each start by Lloyd's algorithm, or by MacQueen's."""
    all_centres, clusters, all_sizes, withinss, endings = fits
    for start in range(len(clusters)):
        centres, sizes, cluster = all_centres[start], all_sizes[start], clusters[start]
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


def _find_two_nearest_in_numpy(
    columns: Floats, centres: Floats, k: int, first: Array, second: Array, stop: Bools
) -> None:
    least = next_least = np.full(len(first), np.inf)
    first[:], second[:] = 0, k > 1
    for j in range(k):
        gaps = columns - centres[:, j, None]
        new = np.add.accumulate(gaps * gaps)[-1] if len(gaps) else 0.0
        leads = new < least
        second[new < next_least] = j
        second[leads], first[leads] = first[leads], j
        least, next_least = np.fmin(new, least), np.where(leads, least, np.fmin(new, next_least))


@vectorised(_find_two_nearest_in_numpy)
def _find_two_nearest(
    columns: Floats, centres: Floats, k: int, first: Array, second: Array, stop: Bools
) -> None:
    """Find each row's nearest and second-nearest centre, the lowest-numbered on ties."""
    squared, least, next_least = np.empty(_STRIP), np.empty(_STRIP), np.empty(_STRIP)
    for start in range(0, len(first), _STRIP):
        if stop[0]:
            return
        best, next_best = first[start : start + _STRIP], second[start : start + _STRIP]
        for i in range(len(best)):
            least[i] = next_least[i] = np.inf
            best[i], next_best[i] = 0, k > 1
        for j in range(k):
            for i in range(len(best)):
                squared[i] = 0.0
            for c in range(len(columns)):
                centre, values = centres[c, j], columns[c, start:]
                for i in range(len(best)):
                    squared[i] += (values[i] - centre) * (values[i] - centre)
            for i in range(len(best)):
                new, one, two, leader = squared[i], least[i], next_least[i], best[i]
                runner_up = np.uint32(j) if new < two else next_best[i]
                two = new if new < two else two
                next_least[i], next_best[i] = (one, leader) if new < one else (two, runner_up)
                least[i], best[i] = (new, np.uint32(j)) if new < one else (one, leader)


def _average_in_numpy(rows: Floats, cluster: Array, centres: Floats, sizes: Floats) -> None:
    k = len(sizes)
    sizes[:] = np.bincount(cluster, minlength=k)
    for c, column in enumerate(rows.T):
        centres[c, :k] = np.bincount(cluster, column, k) / sizes


@vectorised(_average_in_numpy)
def _average(rows: Floats, cluster: Array, centres: Floats, sizes: Floats) -> None:
    n, p = rows.shape
    sums = np.empty((len(sizes), p))
    for j in range(len(sizes)):
        sizes[j] = 0.0
        for c in range(p):
            sums[j, c] = 0.0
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


def _hash_in_python(rows: Floats, i: int) -> np.uint64:
    return np.int64(hash((rows[i] + 0.0).tobytes())).view(np.uint64)


@vectorised(_hash_in_python)
def _hash(rows: Floats, i: int) -> np.uint64:
    """Return a number that equal rows share. No result depends on which number it is."""
    code = np.uint64(0)
    for c in range(rows.shape[1]):
        code ^= _bits(rows[i, c])
        code = (code ^ (code >> np.uint64(32))) * np.uint64(0x9E37_79B9_7F4A_7C15)
    return code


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
        slot = np.int64(_hash(rows, i) >> np.uint64(64 - bits))
        seen = False
        while slots[slot] and not seen:
            c = 0
            while c < p and _bits(rows[slots[slot] - 1, c]) == _bits(rows[i, c]):
                c += 1
            seen = c == p
            slot = (slot + 1) & (len(slots) - 1)
        first[i] = not seen
        if not seen:
            slots[slot] = i + 1
