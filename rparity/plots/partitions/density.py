"""The plots of DBSCAN: the curve that suggests a radius, and the clusters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data
from rparity.partition.density.dbscan import Dbscan, kNNdist
from rparity.partition.density.fpc_dbscan import FpcDbscan
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.matrices import matplot
from rparity.plots.graphics.pairs import pairs
from rparity.values.arguments import as_count, r_function
from rparity.values.data_matrix import as_data_matrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@r_function
def kNNdistplot(x: Data, k: Data = None, minPts: int | None = None, **options: Any) -> Axes:
    """Plot the sorted distances to the k-th neighbour, as R's ``dbscan::kNNdistplot`` does.

    The height of the curve's knee is a good ``eps`` for `dbscan` (Ester and others 1996).

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        The data, or the dissimilarities between the objects.
    k : int or list of ints
        Which neighbour. Several give a curve each.
    minPts : int, optional
        In place of `k`, which is then one less.
    **options
        As in `plot`.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> kNNdistplot([[0], [1], [3], [10]], k=2).get_ylabel()
    '2-NN distance'
    """
    if k is None and minPts is None:
        raise TypeError("k or minPts need to be specified.")
    wanted = np.ravel(k).tolist() if k is not None else [as_count(minPts, "minPts") - 1]
    ks = np.array([as_count(number, "k", least=1) for number in wanted])
    curves = np.sort(np.asarray(kNNdist(x, int(ks.max()), all=True))[:, ks - 1], axis=0)
    look = {"type": "l", "xlab": "Points sorted by distance"}
    if len(ks) == 1:
        return plot(curves[:, 0], **look | {"ylab": f"{ks[0]}-NN distance"} | options)
    return matplot(curves, **look | {"lty": 1, "ylab": "k-NN distance"} | options)


@plot.register(Dbscan)
@plot.register(FpcDbscan)
def _plot_dbscan(x: Dbscan | FpcDbscan, data: Data, **options: Any) -> Any:
    """Draw the `data` in their clusters' colours: noise black, and core points as triangles."""
    rows = as_data_matrix(data, name="data")
    if rows.shape[0] != len(x.cluster):
        raise ValueError(f"'data' must have the fit's {len(x.cluster)} rows (got {rows.shape[0]})")
    is_seed = x.isseed if isinstance(x, FpcDbscan) else None
    look = {"col": x.cluster + 1, "pch": 1 if is_seed is None else is_seed + 1} | options
    return pairs(data, **look) if rows.shape[1] > 2 else plot(data, **look)
