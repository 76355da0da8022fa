"""How far each object is from its own cluster and from the others: what silhouettes are made of.

The dissimilarities are read a block of rows at a time, so no square matrix is needed, and one
pass serves any number of labellings.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from rparity.numerics.jit import kernel, vectorised
from rparity.numerics.threads import map_tasks, stop_flag
from rparity.numerics.types import Floats, Ints
from rparity.proximity.dist import Points
from rparity.proximity.triangle import Dist

# Takes `start` and `end`, and returns those rows of the square matrix of dissimilarities.
Rows: TypeAlias = Callable[[int, int], Floats]

_LANES = 32  # objects whose sums advance together
_BLOCK_CELLS = 2**16


def rows_of_points(points: Points) -> Rows:
    """Measure rows on demand."""

    def rows(start: int, end: int) -> Floats:
        block = np.empty((end - start, points.columns.shape[1]))
        points.fill_rows(start, block)
        return block

    return rows


def rows_of_dist(dist: Dist) -> Rows:
    """Unfold rows on demand."""
    values = dist.condensed()

    def rows(start: int, end: int) -> Floats:
        block = np.empty((end - start, dist.Size))
        _unfold_rows(values, start, block)
        return block

    return rows


def row_blocks(n: int) -> list[tuple[int, int]]:
    """Cut the rows of an n by n matrix into (start, end) blocks that fit the processor's cache."""
    height = _LANES * max(1, _BLOCK_CELLS // (_LANES * max(n, 1)))
    return [(start, min(n, start + height)) for start in range(0, n, height)]


@dataclass(frozen=True, slots=True)
class Separation:
    """Each array has a row for each labelling and a column for each object."""

    own_size: Floats
    inside: Floats  # the sum of the dissimilarities to the object's own cluster
    outside: Floats  # the least mean dissimilarity to another cluster
    neighbour: Ints  # which cluster that is, the lowest on ties

    def widths(self, *, as_pam: bool = False) -> Floats:
        """Return the silhouette widths. ``pam`` rounds them otherwise than ``silhouette`` does."""
        with np.errstate(all="ignore"):
            a, b = self.inside / (self.own_size - 1), self.outside
            if as_pam:
                widths = np.where(a < b, 1 - a / b, b / a - 1)
                widths = np.where(b > 0, np.where(a > 0, widths, 1.0), np.where(a > 0, -1.0, 0.0))
            else:
                widths = (b - a) / np.maximum(a, b)
        return np.where((a == b) | (self.own_size == 1), 0.0, widths)


def measure_separation(rows: Rows, codes: Ints) -> Separation:
    """Sum the dissimilarities by cluster, in R's order.

    Each row of `codes` is a labelling that uses all the numbers from 0 to its largest.
    """
    count, n = codes.shape
    edges = np.zeros(count + 1, np.int64)
    np.cumsum(codes.max(axis=1) + 1, out=edges[1:])
    slots = np.array(codes.T + edges[:-1], dtype=np.int64, order="C")
    sizes = np.bincount(slots.ravel()).astype(np.float64)
    inside, outside = np.zeros((count, n)), np.zeros((count, n))
    neighbour = np.empty((count, n), np.int64)

    def measure(block: tuple[int, int]) -> None:
        if not stop_flag()[0]:  # inside another task, nothing else looks between the blocks
            _sum_by_cluster(rows(*block), block[0], slots, edges, sizes, inside, outside, neighbour)

    map_tasks(measure, row_blocks(n), work=n * n * (4 + count) / 4, label="distances")
    return Separation(sizes[slots.T], inside, outside, neighbour)


@kernel
def _sum_by_cluster(
    block: Floats,
    start: int,
    slots: Ints,
    edges: Ints,
    sizes: Floats,
    inside: Floats,
    outside: Floats,
    neighbour: Ints,
) -> None:
    """The clusters of all labellings are numbered in one run of `slots`, cut at `edges`."""
    count = slots.shape[1]
    sums = np.empty((len(sizes), _LANES))
    for first in range(0, len(block), _LANES):
        part = block[first : first + _LANES]
        _sum_by_slot(part, slots, sums)
        for t in range(len(part)):
            i = start + first + t
            for labelling in range(count):
                own = slots[i, labelling]
                nearest, least = own, np.inf
                for other in range(edges[labelling], edges[labelling + 1]):
                    mean = sums[other, t] / sizes[other]
                    if other != own and (mean < least or nearest == own or mean != mean):
                        nearest, least = other, mean
                inside[labelling, i], outside[labelling, i] = sums[own, t], least
                neighbour[labelling, i] = nearest - edges[labelling]


def _sum_by_slot_in_numpy(part: Floats, slots: Ints, sums: Floats) -> None:
    for t, row in enumerate(part):
        sums[:, t] = np.bincount(slots.ravel(), row.repeat(slots.shape[1]), len(sums))


@vectorised(_sum_by_slot_in_numpy)
def _sum_by_slot(part: Floats, slots: Ints, sums: Floats) -> None:
    """Set ``sums[slot, t]`` to the sum of the entries of ``part[t]`` whose object has that slot."""
    n, count = slots.shape
    lanes = np.empty((8, _LANES))
    sums[:] = 0.0
    for corner in range(0, n, 8):  # turn a tile, so that the additions run along a vector
        width = min(8, n - corner)
        for t in range(len(part)):
            for j in range(width):
                lanes[j, t] = part[t, np.uint64(corner + j)]
        for j in range(width):
            for labelling in range(count):
                slot = np.uint64(slots[corner + j, labelling])
                for t in range(len(part)):
                    sums[slot, t] += lanes[j, t]


@kernel
def _unfold_rows(values: Floats, start: int, block: Floats) -> None:
    m, n = block.shape
    for j in range(start + m):  # the pairs of an earlier object with these rows lie together
        first = max(0, j + 1 - start)
        pairs = values[j * (2 * n - j - 1) // 2 + start + first - j - 1 :]
        for t in range(m - first):
            block[np.uint64(first + t), j] = pairs[t]
    for t in range(m):
        i = start + t
        block[t, i] = 0.0
        later, pairs = block[t, i + 1 :], values[i * (2 * n - i - 1) // 2 :]
        for j in range(len(later)):
            later[j] = pairs[j]
