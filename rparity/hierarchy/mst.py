"""``mst``: the minimum spanning tree, by Prim's method."""

import math
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.jit import kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data, Floats, Ints
from rparity.proximity.dist import Points
from rparity.proximity.triangle import Dist, as_dist
from rparity.values.arguments import as_flag, r_function
from rparity.values.as_matrix import as_matrix
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import is_automatic, numbered_matrix, r_matrix
from rparity.values.layout import MAX_PRINT
from rparity.values.numbers import format_number
from rparity.values.printing import format_matrix

# Takes some objects; returns a function that gives the distances from the i-th to all of them.
Measurer = Callable[[Ints], Callable[[int], Floats]]

_LARGEST_PRINTED = math.isqrt(MAX_PRINT)
_NONE = -1


class Mst:
    """A minimum spanning tree. ``as_matrix`` and ``np.asarray`` give R's 0/1 matrix.

    It stores only ``edges``, (n - 1, 2) object numbers from 1 in the order in which they joined,
    their ``lengths``, and the objects' ``labels``.
    """

    r_class: ClassVar[tuple[str, ...]] = ("mst",)

    def __init__(self, edges: Ints, lengths: Floats, labels: pd.Index | None, numbered: bool):
        self.edges, self.lengths, self.labels = edges, lengths, labels
        self._numbered = numbered  # whether R names unlabelled objects 1 to n

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        n = len(self.edges) + 1
        require_memory(8 * n * n, f"the matrix of {n:,} objects", "Use the tree's edges instead.")
        linked = np.zeros((n, n), dtype)
        ends = self.edges - 1
        linked[ends[:, 0], ends[:, 1]] = linked[ends[:, 1], ends[:, 0]] = 1
        return linked

    def r_value(self) -> pd.DataFrame:
        if self._numbered:
            return numbered_matrix(np.asarray(self), self.labels)
        return r_matrix(np.asarray(self), self.labels, self.labels)

    def format(self, digits: int = 7) -> str:
        """Return R's text or, for a matrix too large for R to print whole, a summary."""
        if (n := len(self.edges) + 1) > _LARGEST_PRINTED:
            total = format_number(self.lengths.sum(), digits)
            return f"Minimum spanning tree of {n} objects, of length {total}; see .edges, .lengths"
        return f'{format_matrix(self.r_value(), digits)}\nattr(,"class")\n[1] "mst"'

    def __repr__(self) -> str:
        return self.format()


@r_function
def mst(X: Data, diss: bool | None = None) -> Mst:
    """Find the minimum spanning tree, as R's ``ape::mst`` does, ties included.

    Parameters
    ----------
    X : Dist, square matrix of distances, or coordinates
        ape takes no coordinates. Here they give the tree of ``dist(X)``, with no n x n matrix held.
    diss : bool, optional
        Whether a matrix holds distances. By default it does if it is square.

    Returns
    -------
    Mst
        With ``edges``, ``lengths`` and ``labels``. It prints as R's matrix, which ``as_matrix``
        returns.

    References
    ----------
    Prim, R. C. (1957). Shortest connection networks and some generalizations. Bell System Technical
    Journal, 36, 1389-1401.

    Examples
    --------
    >>> mst([[0, 0], [5, 0], [1, 0]]).edges.tolist()
    [[1, 3], [3, 2]]
    """
    if isinstance(X, Dist):
        return Mst(*_span(X.Size, _from_pairs(X)), X.Labels, numbered=True)
    data = as_data_matrix(X, name="X", refusal="'X' must be numeric")
    n, p = data.shape
    if not (n == p if diss is None else as_flag(diss, "diss")):
        if np.isinf(data.values).any():
            data.require_finite("the coordinates must be finite")
        return Mst(*_span(n, _from_coordinates(data.values)), data.index, numbered=True)
    if n != p or not np.allclose(data.values, data.values.T, rtol=1e-10, atol=0, equal_nan=True):
        raise ValueError(
            "'X' is not a symmetric matrix of distances; if it holds coordinates, pass diss=False"
        )
    d = as_dist(X)
    numbered = isinstance(X, pd.DataFrame) and is_automatic(d.Labels)
    return Mst(*_span(n, _from_pairs(d)), d.Labels, numbered)


@as_matrix.register
def _mst_as_matrix(x: Mst) -> pd.DataFrame:
    return x.r_value()


def _from_pairs(d: Dist) -> Measurer:
    values, n = d.condensed(), d.Size
    if len(values) and not np.isfinite([values.min(), values.max()]).all():
        pair = d.name_pair(~np.isfinite(values))
        raise ValueError(f"the distance between {pair} is missing or infinite")

    def among(objects: Ints) -> Callable[[int], Floats]:
        bases = objects * (2 * n - objects - 3) // 2 - 1
        return lambda i: values[np.concatenate((bases[:i] + objects[i], bases[i] + objects[i:]))]

    return among


def _from_coordinates(rows: Floats) -> Measurer:
    def among(objects: Ints) -> Callable[[int], Floats]:
        points, block = Points.of(rows[objects]), np.empty((1, len(objects)))

        def distances(i: int) -> Floats:
            points.fill_rows(i, block)
            return block[0]

        return distances

    return among


def _span(n: int, among: Measurer) -> tuple[Ints, Floats]:
    """Return the edges and their lengths. Objects in the tree are dropped from time to time."""
    if n < 2:
        raise ValueError(f"incorrect number of dimensions: a tree needs 2 objects (got {n})")
    joined, sources, lengths = np.zeros(n, np.int64), np.empty(n - 1, np.int64), np.empty(n - 1)
    objects, nearest, source = np.arange(n), np.full(n, np.inf), np.zeros(n, np.int64)
    newest, distances = 0, among(objects)
    for step in range(n - 1):
        if 8 * (n - step) < 7 * len(objects) and len(objects) > 256:
            kept = ~np.isnan(nearest)
            newest = int(kept[:newest].sum())
            objects, nearest, source = objects[kept], nearest[kept], source[kept]
            distances = among(objects)
        newest = _extend(distances(newest), newest, step, nearest, source)
        if newest == _NONE:
            raise ValueError("some rows have no distance to the others: they overflow or are NA")
        joined[step + 1], sources[step] = objects[newest], source[newest]
        lengths[step] = nearest[newest]
    return np.column_stack((joined[sources], joined[1:])) + 1, lengths


@kernel
def _extend(row: Floats, newest: int, step: int, nearest: Floats, source: Ints) -> int:
    """Take in the `newest` object, whose distances are `row`, and return the next to join.

    `nearest` has each object's distance to the tree, or NaN once it is in; `source` has the step at
    which its neighbour there joined. Ties go to the earliest neighbour, then the lowest object.
    """
    nearest[newest] = math.nan
    least = none = 2**63 - 1
    for j in range(len(row)):
        closer = row[j] < nearest[j]
        nearest[j], source[j] = row[j] if closer else nearest[j], step if closer else source[j]
        bits = int(np.float64(nearest[j] + 0.0).view(np.int64))  # minima of integers vectorise
        least = min(least, bits ^ ((bits >> 63) & none))
    choice, shortest = none, np.int64(least ^ ((least >> 63) & none)).view(np.float64)
    for j in range(len(row)):
        choice = min(choice, source[j] << 32 | j if nearest[j] == shortest else none)
    return choice & (2**32 - 1) if shortest < math.inf else _NONE
