"""``lof``: the local outlier factor (Breunig, Kriegel, Ng and Sander 2000)."""

from typing import NamedTuple

import numpy as np

from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Data, Floats, Ints
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_count, r_function
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix

_EPSILON = np.finfo(np.float64).eps
_BLOCK = 2**15  # candidate neighbours at a time


class _Neighbours(NamedTuple):
    """Each point with each of its neighbours, who may stand for several equal rows."""

    points: Ints
    neighbours: Ints
    distances: Floats
    copies: Ints


@r_function
def lof(x: Data, minPts: int = 5, *, k: int | None = None) -> Floats:
    """Score how much sparser each point lies than its neighbours, as R's ``dbscan::lof`` does.

    All points that tie for the last place count as neighbours, where scikit-learn takes a fixed
    number. From coordinates, no n x n matrix is made.

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        The data, or the dissimilarities between the objects.
    minPts : int
        The size of a neighbourhood, counting the point itself.
    k : int, optional
        R's deprecated name for ``minPts - 1``.

    Returns
    -------
    array
        About 1 inside a cluster, and well above 1 for an outlier. A point beside at least
        `minPts` equal rows gets Inf, as in R.

    References
    ----------
    Breunig, M., Kriegel, H., Ng, R. and Sander, J. (2000). LOF: identifying density-based local
    outliers. ACM International Conference on Management of Data, 93-104.

    Examples
    --------
    >>> lof([[0], [1], [2], [3], [10]], minPts=3).round(2).tolist()
    [1.0, 1.0, 1.0, 1.0, 5.0]
    """
    if k is not None:
        minPts = as_count(k, "k") + 1
        warn(f"lof: k is now deprecated. use minPts = {minPts} instead .")
    if isinstance(x, Dist):
        others = _others(minPts, x.Size)
        if np.isnan(x.condensed()).any():
            raise ValueError("NAs not allowed in dist for LOF!")
        return _factors(_from_distances(x.full(), others), x.Size)
    if np.ndim(x) != 2:
        raise TypeError("x needs to be a matrix or a dist object! Pass one column as a table")
    data = as_data_matrix(
        x, refusal="Not compatible with requested type: [type=character; target=double]."
    )
    others = _others(minPts, data.shape[0])
    data.require_finite("NAs not allowed for LOF using kdtree!")
    if not data.shape[1] or np.abs(data.values).max() > 1e153:
        raise ValueError("'x' has no columns, or values too large to square")
    rows, copies, row_of = _distinct(data.by_row())
    return _factors(_from_coordinates(rows, copies, others), len(rows))[row_of]


def _others(minPts: int, n: int) -> int:
    if not 2 <= (size := as_count(minPts, "minPts")) <= n:
        raise ValueError(
            "minPts has to be at least 2 and not larger than the number of points "
            f"(got {minPts} for {n})"
        )
    return size - 1


def _factors(parts: list[_Neighbours], n: int) -> Floats:
    points, neighbours, distances, copies = map(np.concatenate, zip(*parts, strict=True))
    radii = np.zeros(n)
    np.maximum.at(radii, points, distances)
    sizes = np.bincount(points, copies, n)
    with np.errstate(all="ignore"):
        densities = sizes / np.bincount(
            points, copies * np.maximum(radii[neighbours], distances), n
        )
        factors = np.bincount(points, copies * densities[neighbours], n) / sizes / densities
    return np.where(np.isnan(factors), 1.0, factors)


def _from_distances(square: Floats, others: int) -> list[_Neighbours]:
    np.fill_diagonal(square, np.nan)  # sorts last, and is within no radius
    height = max(1, 8 * _BLOCK // len(square))

    def search(start: int) -> _Neighbours:
        block = square[start : start + height]
        radii = np.partition(block, others - 1, axis=1)[:, others - 1, None]
        points, neighbours = np.divmod(np.flatnonzero(block <= radii), len(square))
        return _Neighbours(
            points + start, neighbours, block[points, neighbours], np.ones_like(points)
        )

    return map_tasks(search, range(0, len(square), height), work=5 * square.size)


def _distinct(rows: Floats) -> tuple[Floats, Ints, Ints]:
    """Return the distinct rows, how often each occurs, and which of them each row is."""
    n, p = rows.shape
    if np.diff(np.sort(rows[:, 0])).all():
        return rows, np.ones(n, np.int64), np.arange(n)
    whole = (rows + 0.0).view(f"V{8 * p}").ravel()  # adding 0 unsigns -0
    _, first, row_of, copies = np.unique(whole, True, True, True)
    return rows[first], copies, row_of


def _from_coordinates(rows: Floats, copies: Ints, others: int) -> list[_Neighbours]:
    """Let a k-d tree name candidates, ever more of them for the points where ties run on."""
    from scipy.spatial import KDTree

    tree, columns = KDTree(rows, leafsize=24, balanced_tree=False), rows.T.copy()

    def search(points: Ints) -> tuple[_Neighbours, Ints]:
        candidates = tree.query(rows[points], np.arange(1, width + 1))[1]
        squares = np.zeros(candidates.shape)
        for column in columns:  # R's order of summing, which decides the ties
            squares += (column[points, None] - column[candidates]) ** 2
        counts = copies[candidates] - (candidates == points[:, None])
        order = np.argsort(squares, axis=1, kind="stable")
        last = (np.take_along_axis(counts, order, 1).cumsum(axis=1) >= others).argmax(axis=1)
        place = np.arange(len(points))
        radii = squares[place, order[place, last]]
        complete = (squares[:, -1] > radii * (1 + 1e-12)) | (width == len(rows))
        within = (squares <= (radii + radii * _EPSILON)[:, None]) & (counts > 0) & complete[:, None]
        owners = np.repeat(points, within.sum(axis=1))
        found = _Neighbours(owners, candidates[within], np.sqrt(squares[within]), counts[within])
        return found, points[~complete]

    parts: list[_Neighbours] = []
    pending, width = tree.indices, min(others + 2, len(rows))  # the tree's order keeps it in cache
    while len(pending):
        height = max(1, min(_BLOCK // width, 2**28 // rows.size + 1, len(pending) // 4 + 256))
        blocks = [pending[start : start + height] for start in range(0, len(pending), height)]
        found = map_tasks(
            search, blocks, work=len(pending) * width * 60 * len(columns), label="lof"
        )
        parts += [part for part, _ in found]
        pending, width = np.concatenate([rest for _, rest in found]), min(3 * width, len(rows))
    return parts
