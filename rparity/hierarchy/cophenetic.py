"""``cophenetic``: the distances that a tree implies."""

from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from rparity.hierarchy.dendrogram import Dendrogram
from rparity.hierarchy.hclust import as_hclust
from rparity.hierarchy.shape import Shape
from rparity.numerics.jit import kernel
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Floats, Ints
from rparity.proximity.triangle import Dist, new_triangle


@singledispatch
def cophenetic(x: Any) -> Any:
    """Return the height at which each pair is first joined, as R's ``stats::cophenetic`` does.

    Parameters
    ----------
    x : Hclust, Agnes, Diana, Dendrogram or Phylo
        The tree.

    Returns
    -------
    Dist
        In the objects' order; for a `Dendrogram`, in the order of its leaves. A tree from `nj`
        gives the square DataFrame of its path lengths.

    References
    ----------
    Sneath, P. H. A. and Sokal, R. R. (1973). Numerical Taxonomy. Freeman.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> np.asarray(cophenetic(hclust(dist([0, 1, 5])))).tolist()
    [1.0, 5.0, 5.0]
    """
    shape, heights, index = as_hclust(x).checked()
    return Dist(_join_heights(shape, heights, shape.places()), len(shape.order), index)


@cophenetic.register
def _of_dendrogram(x: Dendrogram) -> Dist:
    shape = x.tree.shape
    values = _join_heights(shape, x.tree.heights, shape.places()[x.leaves - 1])
    return Dist(values, x.members, pd.Index(x.labels))


def _join_heights(shape: Shape, heights: Floats, places: Ints) -> Floats:
    """Return the pairs of the leaves at `places`."""
    values = new_triangle(len(places), "cophenetic")
    gap_steps = np.empty(len(heights), np.int64)
    gap_steps[shape.split - 1] = np.arange(len(heights))

    def fill(block: tuple[int, int]) -> None:
        _fill(gap_steps, heights, places, *block, values)

    map_tasks(fill, split_range(len(places), 2 * len(values)), work=2 * len(values))
    return values


@kernel
def _fill(
    gap_steps: Ints, heights: Floats, places: Ints, start: int, end: int, values: Floats
) -> None:
    """Two leaves are joined by the latest of the steps that close the gaps between them."""
    n = len(places)
    by_place = np.empty(len(gap_steps) + 1)
    for i in range(start, end):
        step = 0
        for gap in range(places[i], len(gap_steps)):
            step = max(step, gap_steps[np.uint64(gap)])
            by_place[np.uint64(gap + 1)] = heights[np.uint64(step)]
        step = 0
        for gap in range(places[i] - 1, -1, -1):
            step = max(step, gap_steps[np.uint64(gap)])
            by_place[np.uint64(gap)] = heights[np.uint64(step)]
        row, later = values[i * (2 * n - i - 1) // 2 :], places[i + 1 :]
        for j in range(len(later)):
            row[j] = by_place[np.uint64(later[j])]
