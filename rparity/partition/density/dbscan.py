"""``dbscan`` and ``kNNdist`` of R's package dbscan."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.density.neighbours import dense_regions, nearest_distances, space_of
from rparity.partition.partition import format_sizes
from rparity.partition.separation import row_blocks, rows_of_dist
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_count, as_flag, as_number, r_function
from rparity.values.columns import from_foreign
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import per_row
from rparity.values.numbers import as_text
from rparity.values.result import Result


class Dbscan(Result):
    """R's ``dbscan_fast`` object."""

    r_class = ("dbscan_fast", "dbscan")

    cluster: Ints  # from 1, and 0 for noise
    eps: float
    minPts: float
    metric: str
    borderPoints: bool

    def format(self, digits: int = 7) -> str:
        labels = np.asarray(self.cluster)
        return (
            f"DBSCAN clustering for {len(labels)} objects.\n"
            f"Parameters: eps = {as_text(self.eps)}, minPts = {as_text(self.minPts)}\n"
            f"Using {self.metric} distances and borderpoints = {as_text(self.borderPoints)}\n"
            f"The clustering contains {len(np.unique(labels[labels != 0]))} cluster(s) and "
            f"{np.count_nonzero(labels == 0)} noise points.\n{format_sizes(labels)}\n\n"
            f"Available fields: {', '.join(self.keys())}"
        )


@r_function
def dbscan(
    x: Data,
    eps: float,
    minPts: int = 5,
    weights: Data = None,
    borderPoints: bool = True,
    *,
    MinPts: int | None = None,
) -> Dbscan:
    """Find regions that are dense with points, as R's ``dbscan::dbscan`` does.

    The method is that of Ester, Kriegel, Sander and Xu (1996), "A density-based algorithm for
    discovering clusters in large spatial databases with noise", KDD-96, 226-231. Memory grows only
    with the number of rows, however wide the neighbourhoods are.

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        The data, or the dissimilarities between the objects.
    eps : float
        The radius of a point's neighbourhood. `kNNdistplot` helps to choose it.
    minPts : int
        A core point has at least so many points in its neighbourhood, counting itself.
    weights : vector, optional
        How much each point counts.
    borderPoints : bool
        Whether the other neighbours of a core point join its cluster. One that several clusters
        reach joins the one with the lowest number.
    MinPts : int, optional
        The spelling of `minPts` in the package fpc, which R accepts with a warning.

    Returns
    -------
    Dbscan
        With ``cluster`` (0 for noise), ``eps``, ``minPts``, ``metric`` and ``borderPoints``.

    Examples
    --------
    >>> dbscan([[0], [1], [2], [10], [20], [21], [22]], eps=1, minPts=3).cluster.tolist()
    [1, 1, 1, 0, 2, 2, 2]
    """
    if MinPts is not None:
        warn("converting argument MinPts (fpc) to minPts (dbscan)!")
        minPts = MinPts
    eps, enough = as_number(eps, "eps"), as_number(minPts, "minPts")
    if not eps >= 0:
        raise ValueError(f"eps needs to be >=0. (got {eps})")
    if not 0 <= enough < np.inf:
        raise ValueError(f"minPts need to be a single integer >=0. (got {minPts})")
    if isinstance(x, Dist):
        require_complete(x, "frNN")
        space, reach = space_of(x), eps
        metric = x.r_attributes().get("method") or "unknown"
    else:
        data = _read_rows(x, "dbscan", "x needs to be a matrix or data.frame.")
        space, reach, metric = space_of(data.values), eps * eps, "euclidean"
    loads = _read_weights(weights, len(space.order))
    cluster, is_core = dense_regions(space, reach, loads, float(int(enough)))
    if not (borderPoints := as_flag(borderPoints, "borderPoints")):
        cluster[~is_core] = 0
    return Dbscan(
        cluster=cluster,
        eps=eps,
        minPts=enough,
        metric=metric,
        borderPoints=borderPoints,
    )


@r_function
def kNNdist(x: Data, k: int, all: bool = False) -> Any:
    """Measure how far each point's k-th nearest neighbour is, as R's ``dbscan::kNNdist`` does.

    See Hahsler, Piekenbrock and Doran (2019), "dbscan: fast density-based clustering with R",
    *Journal of Statistical Software* 91(1), 1-30.

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        The data, or the dissimilarities between the objects.
    k : int
        Which neighbour, from 1 to n - 1. A point is not its own neighbour.
    all : bool
        Give the distances to all the first k neighbours.

    Returns
    -------
    A distance for each point or, with `all`, a matrix of k columns.

    Examples
    --------
    >>> kNNdist([[0], [1], [3], [10]], k=2).tolist()
    [3.0, 2.0, 3.0, 9.0]
    """
    if isinstance(x, Dist):
        require_complete(x, "kNN")
        n, index = x.Size, x.Labels
    else:
        data = _read_rows(x, "kNN", "x needs to be a matrix to calculate distances")
        n, index = data.shape[0], data.index
    if (k := as_count(k, "k")) < 1:
        raise ValueError(f"Illegal k: needs to be k>=1! (got {k})")
    if k >= n:
        raise ValueError(f"Not enough neighbors in data set! (got k={k} for {n} points)")
    require_memory(24 * n * k, f"{k:,} neighbours of {n:,} points", "choose a smaller k")
    distances = _least_of_rows(x, k) if isinstance(x, Dist) else nearest_distances(data.values, k)
    if as_flag(all, "all"):
        return per_row(distances, index, pd.Index([str(j + 1) for j in range(k)]))
    return per_row(distances[:, -1].copy(), index)


def require_complete(d: Dist, job: str) -> None:
    """Refuse dissimilarities with NA, in the words that R has for a `job`."""
    if (missing := np.isnan(d.condensed())).any():
        raise ValueError(
            f"data/distances cannot contain NAs for {job} (with kd-tree)! "
            f"There is none between {d.name_pair(missing)}."
        )


def _read_rows(x: Data, job: str, not_a_table: str) -> DataMatrix:
    if np.ndim(x := from_foreign(x)) != 2:
        raise TypeError(f"{not_a_table} Pass one column as a table.")
    data = as_data_matrix(x, refusal="all data in x has to be numeric.")
    data.require_finite(f"data/distances cannot contain NAs for {job} (with kd-tree)!")
    if not data.values.size or np.abs(data.values).max() > 1e153:
        raise ValueError("'x' is empty, or has values too large to square")
    return data


def _read_weights(weights: Data, n: int) -> Floats:
    if weights is None:
        return np.ones(n)
    data = as_data_matrix(weights, refusal="'weights' must be numeric", name="weights")
    data.require_finite("'weights' must be finite")
    if data.values.size != n:
        raise ValueError(
            f"length of weights vector is incompatible with data. ({data.values.size} for {n} rows)"
        )
    return data.values.ravel()


def _least_of_rows(d: Dist, k: int) -> Floats:
    rows, least = rows_of_dist(d), np.empty((d.Size, k))
    for start, end in row_blocks(d.Size):
        block = rows(start, end)
        np.fill_diagonal(block[:, start:], np.inf)
        block.partition(k - 1, axis=1)
        least[start:end] = np.sort(block[:, :k], axis=1)
    return least
