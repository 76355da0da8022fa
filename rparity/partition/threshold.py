"""``threshold_clusters``: link all objects that are closer than a threshold."""

import math

import numpy as np
import pandas as pd

from rparity.numerics.jit import helper, kernel
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Data, Floats, Ints
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_number, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import per_row
from rparity.values.numbers import format_number
from rparity.values.printing import format_components, format_vector
from rparity.values.result import Result

_LEAF = 16  # the most rows in a leaf of the k-d tree


class ThresholdClusters(Result):
    """The groups of objects that chains of short links join."""

    r_class = ("threshold_clusters",)

    cluster: pd.Series | Ints  # from 1, in order of first appearance
    size: Ints
    threshold: float
    call: str = ""
    data: pd.DataFrame | Floats | Dist

    def format(self, digits: int = 7) -> str:
        count, limit = len(self.size), format_number(self.threshold, digits)
        return (
            f"Distance-threshold clustering with {count} cluster{'s' * (count != 1)}, "
            f"linking objects closer than {limit}\n\nCluster sizes:\n{format_vector(self.size)}\n\n"
            f"Clustering vector:\n{format_vector(self.cluster)}\n{format_components(self)}"
        )


@r_function
def threshold_clusters(x: Data, threshold: float) -> ThresholdClusters:
    """Cluster objects by linking all that are closer than a threshold (Duda, Hart and Stork 2001).

    R has no such function. It gives the groups of ``stats::cutree`` on a single-linkage tree, cut
    just below `threshold`. From coordinates it stores no distances. `plot` draws the links.

    Parameters
    ----------
    x : DataFrame, matrix, vector or Dist
        Rows are measured by Euclidean distance. For another, pass a `Dist`.
    threshold : float
        Two objects are linked if their distance is strictly less.

    Returns
    -------
    ThresholdClusters
        With ``cluster`` (from 1), ``size``, ``threshold``, ``call`` and ``data``.

    Examples
    --------
    >>> threshold_clusters([1, 2, 3, 7, 9], threshold=2).cluster.tolist()
    [1, 1, 1, 2, 3]
    """
    if not (limit := as_number(threshold, "threshold")) >= 0:
        raise ValueError(f"'threshold' must be a distance of 0 or more (got {threshold})")
    if isinstance(x, Dist):
        values, index = x.condensed().copy(), x.Labels
        if (missing := np.isnan(values)).any():
            raise ValueError(f"'x' has no dissimilarity between {x.name_pair(missing)}")
        groups, data = np.arange(x.Size), x.with_values(values)
        run_task(lambda: _link_pairs(values, limit, groups, stop_flag()), work=len(values))
    else:
        table = as_data_matrix(x)
        if not all(table.shape):
            raise ValueError(f"'x' must have rows and columns (got shape {table.shape})")
        table.require_finite("'x' must be finite, or else a Dist")
        rows, index = table.by_row(), table.index
        groups, data = _link_rows(rows, limit), per_row(rows, index, table.columns)
    codes = pd.factorize(groups)[0]
    return ThresholdClusters(
        cluster=per_row(codes + 1, index), size=np.bincount(codes), threshold=limit, data=data
    )


def _link_rows(rows: Floats, limit: float) -> Ints:
    from scipy.spatial import KDTree

    order = KDTree(rows, _LEAF).indices  # each half of this order, and of its halves, is compact
    arranged, groups = rows[order], np.full(len(rows), -1)
    depth = max(0, math.ceil(math.log2(len(rows) / _LEAF)))
    run_task(
        lambda: _flood(arranged, depth, limit, groups, stop_flag()), work=rows.size * len(rows)
    )
    return groups[order.argsort()]


@kernel
def _link_pairs(values: Floats, limit: float, parents: Ints, stop: Bools) -> None:
    """Join the objects of each short pair, and leave each object pointing at its group's root."""
    n, position = len(parents), 0
    for i in range(n):
        if stop[0]:
            return
        for j in range(i + 1, n):
            if values[position] < limit and parents[i] != parents[j]:
                parents[_root(parents, j)] = _root(parents, i)
            position += 1
    for i in range(n):
        parents[i] = _root(parents, i)


@helper
def _root(parents: Ints, i: int) -> int:
    while parents[i] != i:
        parents[i] = parents[parents[i]]
        i = parents[i]
    return i


@kernel
def _flood(rows: Floats, depth: int, limit: float, groups: Ints, stop: Bools) -> None:
    """Spread each group from row to row, searching a tree of boxes for the rows not yet reached.

    Node 1 holds all rows, and node v has the children 2v and 2v + 1. An emptied box is never
    entered again, so the time does not grow with the number of links.
    """
    (n, p), leaves = rows.shape, 1 << depth
    low, high = np.empty((2 * leaves, p)), np.empty((2 * leaves, p))
    low[:], high[:] = np.inf, -np.inf
    first, left = np.zeros(2 * leaves, np.int64), np.zeros(2 * leaves, np.int64)
    left[1] = n
    for node in range(1, leaves):
        left[2 * node], left[2 * node + 1] = left[node] // 2, left[node] - left[node] // 2
        first[2 * node], first[2 * node + 1] = first[node], first[node] + left[node] // 2
    for node in range(1, 2 * leaves):
        for i in range(first[node], first[node] + left[node]):
            for c in range(p):
                low[node, c] = min(low[node, c], rows[i, c])
                high[node, c] = max(high[node, c], rows[i, c])

    reached, nodes = np.empty(n, np.int64), np.empty(depth + 2, np.int64)
    for seed in range(n):
        if groups[seed] >= 0:
            continue
        reached[0], waiting = seed, 1  # it finds itself, unless the limit is 0
        while waiting and not stop[0]:
            waiting -= 1
            i, nodes[0], open_nodes = reached[waiting], 1, 1
            while open_nodes:
                open_nodes -= 1
                node = nodes[open_nodes]
                if not left[node] or not _distance_to_box(rows, i, low, high, node) < limit:
                    continue
                if node < leaves:
                    nodes[open_nodes], nodes[open_nodes + 1] = 2 * node, 2 * node + 1
                    open_nodes += 2
                    continue
                for j in range(first[node], first[node + 1] if node + 1 < 2 * leaves else n):
                    if groups[j] < 0 and _distance_to_box(rows, i, rows, rows, j) < limit:
                        groups[j], reached[waiting] = seed, j
                        waiting += j != i
                        for level in range(depth + 1):
                            left[node >> level] -= 1
        groups[seed] = seed


@helper
def _distance_to_box(rows: Floats, i: int, low: Floats, high: Floats, box: int) -> float:
    """For a box that is one point, this has the very bits of `dist`."""
    total = 0.0
    for c in range(rows.shape[1]):
        gap = max(low[box, c] - rows[i, c], rows[i, c] - high[box, c], 0.0)
        total += gap * gap
    return math.sqrt(total)
