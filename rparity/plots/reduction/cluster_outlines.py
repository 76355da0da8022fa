"""Clusters drawn as closed curves on a scaling solution, after Shepard (1980)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.hierarchy.cutree import cutree
from rparity.numerics.types import Bools, Data, Floats
from rparity.plots.ggplots import group_colours
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.overlays import text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours, draw_symbols
from rparity.plots.reduction.enclosure import enclosure
from rparity.values.arguments import as_count
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import index_of, is_automatic, r_labels
from rparity.values.numbers import format_number
from rparity.values.result import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LABELLED = 60  # more objects than this are drawn as dots
_MOST_FULLY_NESTED, _USUAL_CUT = 25, 8
_INNERMOST, _WIDEST = 0.035, 0.13  # the curves' margins, as shares of the picture's size


@graphical
def plot_nested_clusters(
    tree: Any,
    points: Data,
    k: int | None = None,
    *,
    labels: Data = None,
    col: Data = None,
    cex: float = 1,
    main: str | None = "Nested clusters",
    ax: Axes | None = None,
) -> Axes:
    """Draw the clusters that ``stats::cutree`` finds as curves within curves, like a Venn diagram.

    Each curve holds its cluster's objects and no other, so it bends around any outsider.

    Parameters
    ----------
    tree : result of hclust, agnes or diana
        The tree.
    points : matrix or fit
        Two coordinates for each object, or a result of `cmdscale`, `isoMDS` or `sammon`.
    k : int, optional
        Draw the cuts into 2 to `k` groups. By default every cut of up to 25 objects, or else 8.
    labels : vector, optional
        By default the objects' names, or dots if there are more than 60.
    col : colours, optional
        One for each group of the last cut, or one for all the curves.
    cex, main
        The size of the labels, and the title.
    ax : matplotlib Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes
        Its ``patches`` are the curves, outermost first.

    Examples
    --------
    >>> from rparity import cmdscale, data, hclust
    >>> d = data("eurodist")
    >>> len(plot_nested_clusters(hclust(d), cmdscale(d), k=3).patches)
    4
    """
    halves = cutree(tree, k=1)
    n = len(halves)
    places = _places(points, n, index_of(halves))
    usual = n - 1 if n <= _MOST_FULLY_NESTED else _USUAL_CUT
    finest = max(2, usual if k is None else as_count(k, "k", least=2))
    cuts = np.reshape(np.asarray(cutree(tree, k=list(range(2, finest + 1)))), (n, -1))
    distinct = {
        members.tobytes(): members
        for cut in cuts.T
        for members in cut == np.unique(cut)[:, None]
        if members.sum() > 1
    }
    clusters = list(distinct.values())
    depths = np.zeros(n)  # how many curves surround each object so far, from the inside out
    levels = []
    for members in reversed(clusters):
        levels.append(depths[members].max())
        depths[members] = levels[-1] + 1
    inks = colours(group_colours(None, len(clusters) or 1) if col is None else col, len(clusters))
    ax = _draw(places, clusters, np.array(levels[::-1]), inks, labels, cex, ax)
    set_titles(ax, main)
    return ax


@graphical
def plot_overlapping_clusters(
    clusters: Data,
    points: Data,
    weights: Data = None,
    *,
    labels: Data = None,
    col: Data = None,
    cex: float = 1,
    main: str | None = "Overlapping clusters",
    ax: Axes | None = None,
) -> Axes:
    """Draw overlapping clusters as curves on a map such as ``MASS::isoMDS`` gives.

    Each curve holds its cluster's objects and no other. The legend ranks the clusters by weight,
    as Shepard and Arabie (1979) do.

    Parameters
    ----------
    clusters : result of adclus, or matrix
        A matrix has a row for each object and a column of 0 and 1 for each cluster.
    points : matrix or fit
        Two coordinates for each object, or a result of `cmdscale`, `isoMDS` or `sammon`.
    weights : vector, optional
        One for each cluster. By default those of the `adclus` result.
    labels : vector, optional
        By default the objects' names, or dots if there are more than 60.
    col : colours, optional
        In the order of the ranks.
    cex, main
        The size of the labels, and the title.
    ax : matplotlib Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes
        Its ``patches`` are the curves, in the order of the ranks.

    Examples
    --------
    >>> points = [[0, 0], [1, 0.2], [2, 0]]
    >>> ax = plot_overlapping_clusters([[1, 0], [1, 1], [0, 1]], points, weights=[0.2, 0.5])
    >>> [entry.get_text() for entry in ax.get_legend().get_texts()]
    ['1 (0.5)', '2 (0.2)']
    """
    if isinstance(clusters, Result):
        clusters, weights = (
            clusters["membership"],
            clusters["weights"] if weights is None else weights,
        )
    membership = as_data_matrix(clusters, name="clusters")
    n, count = membership.shape
    if not (np.isin(membership.values, (0, 1)).all() and membership.values.any(axis=0).all()):
        raise ValueError("'clusters' must hold only 0 and 1, with a member in each column")
    strengths = np.ones(count) if weights is None else np.ravel(weights).astype(np.float64)
    if len(strengths) != count:
        raise ValueError(f"there are {len(strengths)} weights for {count} clusters")
    ranked = np.argsort(-strengths, kind="stable")
    members = membership.values.T[ranked].astype(bool)
    levels = np.zeros(count)  # clusters that share an object get different margins
    done = np.zeros(count, dtype=bool)
    for cluster in np.argsort(members.sum(axis=1), kind="stable"):
        levels[cluster] = levels[done & (members @ members[cluster])].max(initial=-1) + 1
        done[cluster] = True
    inks = colours(group_colours(None, count) if col is None else col, count)
    ax = _draw(_places(points, n, membership.index), list(members), levels, inks, labels, cex, ax)
    names = [
        f"{rank}" if weights is None else f"{rank} ({format_number(weight, 3)})"
        for rank, weight in enumerate(strengths[ranked], start=1)
    ]
    title = "Cluster" if weights is None else "Rank (weight)"
    place: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1, 0.5), "frameon": False}
    ax.legend(ax.patches[-count:], names, title=title, fontsize=font_size(0.9), **place)
    set_titles(ax, main)
    return ax


def _places(points: Data, n: int, index: pd.Index | None) -> DataMatrix:
    data = as_data_matrix(points["points"] if isinstance(points, Result) else points, name="points")
    if data.shape[0] != n or data.shape[1] < 2:
        raise ValueError(f"'points' must have {n} rows and two columns (got shape {data.shape})")
    data.require_finite("'points' must be finite")
    if index is None or data.index is None or is_automatic(index) or is_automatic(data.index):
        return DataMatrix(
            data.values[:, :2], index if is_automatic(data.index) else data.index, None
        )
    if not data.index.equals(index):
        raise ValueError("'points' and the clusters must name the same objects in the same order")
    return DataMatrix(data.values[:, :2], index, None)


def _draw(
    places: DataMatrix,
    clusters: list[Bools],
    levels: Floats,
    inks: Floats,
    labels: Data,
    cex: float,
    ax: Axes | None,
) -> Axes:
    """Draw each cluster's curve with a margin that grows with its level, and then the objects."""
    from matplotlib.patches import PathPatch

    xy, (n, _) = places.values, places.shape
    size = np.ptp(xy, axis=0).max() or 1.0
    step = min(0.014, (_WIDEST - _INNERMOST) / max(levels.max(initial=0), 1))
    margins = size * (_INNERMOST + step * levels)
    ax = new_plot(ax)
    for members, margin, ink in zip(clusters, margins, inks, strict=True):
        berth = size * _INNERMOST / 2 + (margins.max() - margin) / 2
        curve = enclosure(xy[members], xy[~members], margin, berth)
        ax.add_patch(PathPatch(curve, edgecolor=ink, facecolor=(*ink[:3], 0.07), linewidth=1.3))
    ax.update_datalim(xy)
    ax.set_aspect("equal", adjustable="datalim")
    if labels is None and n > _MOST_LABELLED:
        draw_symbols(ax, xy[:, 0], xy[:, 1], pch=20, cex=cex)
    else:
        names = r_labels(places.index, n) if labels is None else labels
        text(xy[:, 0], xy[:, 1], names, cex=0.75 * cex, ax=ax)
    ax.margins(0.06)
    ax.autoscale()  # `text` fixes the limits, but the equal aspect needs to widen them
    set_titles(ax, None, None, "Dimension 1", "Dimension 2")
    return ax
