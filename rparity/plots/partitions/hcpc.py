"""FactoMineR's ``HCPC``, which draws its tree and its map as it fits them."""

from __future__ import annotations

import builtins
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.hierarchy.cutree import cutree
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.bars import barplot
from rparity.plots.graphics.canvas import current_plot, new_figure, new_plot
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours, draw_symbols
from rparity.plots.reduction.choices import component_positions
from rparity.plots.reduction.facto_pca import PCA, frame_map
from rparity.plots.trees.dendrograms import rect_hclust
from rparity.reduction.factominer.correspondence import Ca, Mca
from rparity.reduction.factominer.result import FactoPca
from rparity.validation.hcpc import Hcpc, cut_map, describe_clusters
from rparity.values.arguments import (
    as_count,
    as_flag,
    format_call,
    match_choice,
    r_function,
    refuse_argument,
)
from rparity.values.labels import r_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 15


@r_function
def HCPC(
    res: Any,
    nb_clust: int = 0,
    consol: bool = True,
    iter_max: int = 10,
    min: int = 3,
    max: int | None = None,
    metric: str = "euclidean",
    method: str = "ward",
    *,
    nb_par: int = 5,
    graph: bool = True,
    proba: float = 0.05,
    description: bool = True,
) -> Hcpc:
    """Cluster the rows of a `PCA` or an `MCA`, as R's ``FactoMineR::HCPC`` does.

    Parameters
    ----------
    res : the result of `PCA` or `MCA`, or numeric data
        All the axes that it kept are used. Data are not scaled. The rows must have equal weights.
    nb_clust : int
        The number of clusters. With -1 or 0, it is the one whose last split removes the largest
        share of the inertia. For 0, R would ask for a click on the tree.
    consol, iter_max : bool and int
        Whether k-means improves the cut, and in how many iterations at most.
    min, max : int
        The limits of the suggested number. By default, `max` is 10 or half the rows.
    metric, method : "euclidean" and "ward"
        Others are refused.
    nb_par : int
        How many typical rows to list for each cluster.
    graph : bool
        Draw the tree, and then the map.
    proba : float
        Describe a cluster by the links whose p-value is at most this.
    description : bool
        Whether to describe the clusters at all.

    Returns
    -------
    Hcpc
        ``data_clust`` is the data with a column ``clust``. ``desc_var`` and ``desc_axes`` are
        results of `catdes`. ``desc_ind`` has each cluster's most central rows, ``para``, and those
        farthest from the others, ``dist``. It works with `plot`, `fviz_dend` and `fviz_cluster`.

    References
    ----------
    Husson, F., Lê, S. and Pagès, J. (2010). Exploratory Multivariate Analysis by Example Using R.
    Chapman and Hall.

    Examples
    --------
    >>> from rparity import PCA, data
    >>> fit = HCPC(PCA(data("USArrests"), ncp=3, graph=False), graph=False)
    >>> fit.data_clust.clust.value_counts(sort=False).tolist()
    [13, 16, 8, 13]
    """
    if (metric, method) != ("euclidean", "ward"):
        refuse_argument("HCPC", "metric' or 'method", "use hclust on the fit's ind.coord")
    if isinstance(res, Ca):
        refuse_argument("HCPC", "res", "it clusters the result of PCA or MCA, but not of CA")
    call = format_call("HCPC", {"res": res})
    if not isinstance(res, FactoPca | Mca):
        res = PCA(res, scale_unit=False, ncp=2**31, graph=False)
    if np.ptp(res.call.row_w):
        refuse_argument("HCPC", "row_w", "fit the map without row weights")
    n, k = len(res.ind.coord), as_count(nb_clust, "nb_clust", least=-1)
    most = builtins.min(10, round(n / 2)) if max is None else as_count(max, "max")
    limits = as_count(min, "min", least=2), builtins.min(most, n - 1)
    if limits[0] > limits[1] or k == 1 or k >= n:
        raise ValueError(
            f"'nb_clust' must lie from 2 to {n - 1} for {n} rows, and 'min' must not exceed 'max' "
            f"(got {k}, {limits[0]} and {limits[1]})"
        )
    steps = as_count(iter_max, "iter_max", least=1) if as_flag(consol, "consol") else 0
    fit = cut_map(res, k, limits, steps, call)
    if as_flag(description, "description"):
        describe_clusters(fit, as_count(nb_par, "nb_par", least=1), proba)
    if as_flag(graph, "graph"):
        plot_hcpc(fit, choice="tree")
        if res.call.ncp > 1:
            plot_hcpc(fit, choice="map")
    return fit


@plot.register(Hcpc)
@r_function
def plot_hcpc(
    x: Hcpc,
    axes: Data = (1, 2),
    choice: str = "3D.map",
    *,
    draw_tree: bool = True,
    ind_names: bool = True,
    title: str | None = None,
) -> Axes:
    """Draw the ``"tree"``, the ``"map"``, both as a ``"3D.map"``, or the gains as ``"bar"``."""
    from rparity.plots.graphics.names import Names

    choice = match_choice(choice, ("3D.map", "tree", "bar", "map"), "choice")
    (tree, k), rows = x.tree_and_k(), x.call.X
    codes = rows["clust"].cat.codes.to_numpy() + 1
    if choice == "tree":
        ax = plot(tree, hang=-1, main=title or "Hierarchical clustering", xlab="", sub="")
        boxes = np.asarray(cutree(tree, k))
        inks = [
            np.bincount(codes[boxes == box]).argmax() for box in pd.unique(boxes[tree.order - 1])
        ]
        rect_hclust(tree, k, border=inks)
        return ax
    if choice == "bar":
        gains = x.call.t.inert_gain[: max(_MOST_BARS, x.call.max)]
        levels = pd.Series(gains, [f"{i}-{i + 1}" for i in range(1, len(gains) + 1)])
        look: Any = {"xlab": "level of cutting", "main": title or "Inter-cluster inertia gains"}
        barplot(levels, col=np.where(np.arange(len(gains)) < k - 1, 1, 2), **look)
        return current_plot()
    chosen = component_positions(axes, rows.shape[1] - 1, "axes")
    places = rows.iloc[:, chosen].to_numpy()
    shades, names = colours(codes, len(codes)), r_labels(rows.index, len(rows))
    if choice == "3D.map":
        space: Any = new_figure().add_subplot(projection="3d")
        space.scatter(*places.T, 0, c=shades, depthshade=False)
        space.plot(*_branches(tree, places).T, color="black", linewidth=0.5)
        for place, name, ink in zip(places, names if ind_names else (), shades, strict=False):
            space.text(*place, 0, plain(name), color=ink, fontsize=font_size(0.6))
        space.set(xlabel=f"Dim {chosen[0] + 1}", ylabel=f"Dim {chosen[1] + 1}", zlabel="height")
        space.set_title(plain(title or "Hierarchical clustering on the factor map"))
        return space
    ax = new_plot(fitted=False)
    if as_flag(draw_tree, "draw_tree"):
        ax.plot(*_branches(tree, places).T[:2], color="black", linewidth=0.5)
    draw_symbols(ax, *places.T, pch=20, col=codes)
    if as_flag(ind_names, "ind_names"):
        ax.add_artist(Names(places, names, shades, font_size(0.8), "above"))
    numbers = np.arange(k) + 1
    legend("topleft", legend=[f"cluster {i}" for i in numbers], text_col=numbers, ax=ax)
    return frame_map(ax, x.call.t.res.eig, chosen, title or "Factor map")


def _branches(tree: Any, places: Floats) -> Floats:
    """Return one broken line, in x, y and height, that joins the centres of the merged groups."""
    nodes = {-i - 1: (np.append(place, 0.0), 1) for i, place in enumerate(places)}
    line = []
    for step, (pair, height) in enumerate(zip(tree.merge, tree.height, strict=True), start=1):
        (a, of_a), (b, of_b) = nodes[pair[0]], nodes[pair[1]]
        above_a, above_b = np.append(a[:2], height), np.append(b[:2], height)
        nodes[step] = (of_a * above_a + of_b * above_b) / (of_a + of_b), of_a + of_b
        line += [a, above_a, above_b, b, np.full(3, np.nan)]
    return np.array(line)
