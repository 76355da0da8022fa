"""``hcut``: grow a tree, cut it, and keep the silhouette."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.scale import scale
from rparity.hierarchy.agnes import Agnes, agnes
from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.diana import Diana, diana
from rparity.hierarchy.hclust import Hclust, hclust
from rparity.numerics.types import Data, Ints
from rparity.partition.partition import SilhouetteInfo
from rparity.proximity.get_dist import get_dist
from rparity.proximity.triangle import Dist
from rparity.validation.silhouette import Silhouette, in_order, silhouette
from rparity.values.arguments import as_flag, as_number, match_choice, r_function
from rparity.values.columns import from_foreign
from rparity.values.labels import index_of, per_row
from rparity.values.result import Result


class Hcut(Result):
    """The components that ``hcut`` adds to a tree."""

    cluster: pd.Series | Ints
    nbclust: int
    silinfo: SilhouetteInfo
    size: Ints
    data: Any
    _silhouette: Silhouette

    def tree_and_k(self) -> tuple[Any, int]:
        return self, self.nbclust

    def keys(self) -> list[str]:
        return sorted(super().keys(), key=lambda name: (name in self._added(), name == "data"))


class CutHclust(Hcut, Hclust):
    r_class = ("hclust", "hcut")  # type: ignore[assignment]


class CutAgnes(Hcut, Agnes):
    r_class = ("agnes", "twins", "hcut")


class CutDiana(Hcut, Diana):
    r_class = ("diana", "twins", "hcut")


_CUT_CLASSES: dict[type, type[Hcut]] = {Hclust: CutHclust, Agnes: CutAgnes, Diana: CutDiana}


@r_function
def hcut(
    x: Data,
    k: int = 2,
    isdiss: bool | None = None,
    hc_func: str = "hclust",
    hc_method: str = "ward.D2",
    hc_metric: str = "euclidean",
    stand: bool = False,
    graph: bool = False,
    **unused: Any,
) -> Hcut:
    """Cluster hierarchically and cut into k groups, as R's ``factoextra::hcut`` does.

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        The data, or the dissimilarities between the objects.
    k : int
        The number of clusters, from 2 to n - 1.
    isdiss : bool, optional
        Whether `x` is a `Dist`.
    hc_func : {"hclust", "agnes", "diana"}
        The function that builds the tree.
    hc_method : str
        The linkage, for `hclust` or `agnes`.
    hc_metric : str
        A method of `get_dist`.
    stand : bool
        Scale the columns first.
    graph, **unused
        As in R, these have no effect. `fviz_dend` draws the result.

    Returns
    -------
    Hcut
        The tree, which `plot` and `cutree` take, with ``cluster``, ``nbclust``, ``silinfo``,
        ``size`` and ``data``.

    References
    ----------
    Kassambara, A. (2017). Practical Guide to Cluster Analysis in R.

    Examples
    --------
    >>> from rparity import data
    >>> hcut(data("USArrests"), k=4, stand=True).size.tolist()
    [7, 12, 19, 12]
    """
    if not as_number(k, "k") >= 2 or k % 1:
        raise ValueError(f"k must be a single integer >= 2 (got {k})")
    tree, d, data = _grow_tree(x, isdiss, hc_func, hc_method, hc_metric, stand)
    labels = np.asarray(cutree(tree, k=k))
    if k == d.Size:
        raise ValueError(f"incorrect number of dimensions: k must be less than the {k} objects")
    widths = in_order(silhouette(labels, d))
    added = {
        "cluster": per_row(labels, d.Labels),
        "nbclust": int(k),
        "silinfo": silhouette_table(widths),
        "size": np.bincount(labels)[1:],
        "data": copy_of(data),
        "_silhouette": widths,
    }
    return _CUT_CLASSES[type(tree)](**vars(tree) | added)


def silhouette_table(widths: Silhouette) -> SilhouetteInfo:
    """Return the ``silinfo`` that factoextra adds to a fit, from widths in their order."""
    cluster, _, width = widths.to_numpy().T
    codes = np.unique(cluster).searchsorted(cluster)
    return SilhouetteInfo(
        widths=widths.by_cluster(),
        clus_avg_widths=np.bincount(codes, width) / np.bincount(codes),
        avg_width=float(width.mean()),
    )


def _grow_tree(
    x: Data, isdiss: bool | None, hc_func: str, hc_method: str, hc_metric: str, stand: bool
) -> tuple[Result, Dist, Data]:
    """Return the tree that `hcut` cuts, its dissimilarities, and the data after any scaling."""
    if not isinstance(x, Dist) and np.ndim(x := from_foreign(x)) != 2:
        raise TypeError("The data must be of class matrix, data.frame, or dist")
    if isdiss and not isinstance(x, Dist):
        raise TypeError("When isdiss = TRUE, x must be an object of class dist")
    hc_func = match_choice(hc_func, ("hclust", "agnes", "diana"), "hc_func")
    if as_flag(stand, "stand") and not isinstance(x, Dist):
        x = scale(x)
    d = x if isinstance(x, Dist) and (isdiss is None or isdiss) else get_dist(x, hc_metric)
    if hc_func == "hclust":
        return hclust(d, hc_method), d, x
    if hc_func == "agnes":
        return agnes(d, method="ward" if hc_method in ("ward.D", "ward.D2") else hc_method), d, x
    return diana(d), d, x


def copy_of(data: Data) -> Data:
    """Return a copy of the user's data, for a fit to keep."""
    if isinstance(data, Dist):
        return data.with_values(data.condensed().copy())
    return np.array(data) if index_of(data) is None else data.copy()
