"""dendextend's ``tanglegram``: two trees that face each other, with their leaves joined."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.hierarchy.dendrogram import Dendrogram
from rparity.hierarchy.entanglement import Dendlist, matching_places, pair_of_trees
from rparity.numerics.types import Data, Ints
from rparity.plots.graphics.canvas import new_figure, new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.settings import font_size, line_height
from rparity.plots.graphics.style import colours
from rparity.plots.heat.page import branch_lines, spaced
from rparity.plots.trees.color_branches import color_branches, rainbow_of_equal_lightness
from rparity.plots.trees.dendrograms import LETTER_WIDTH
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.layout import widest
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@r_function
def tanglegram(
    dend1: Any,
    dend2: Any = None,
    *,
    color_lines: Data = None,
    lwd: float = 3.5,
    edge_lwd: float | None = None,
    columns_width: Data = (5, 3, 5),
    margin_inner: float = 3,
    lab_cex: float | None = None,
    main: str = "",
    main_left: str = "",
    main_right: str = "",
    sub: str = "",
    k_branches: int | None = None,
    cex_main: float = 2,
    highlight_distinct_edges: bool = True,
    common_subtrees_color_lines: bool = True,
    common_subtrees_color_branches: bool = False,
    highlight_branches_lwd: bool = True,
) -> Dendlist:
    """Draw two trees face to face, as R's ``dendextend::tanglegram`` does.

    See Galili (2015), *Bioinformatics* 31, 3718-3720.

    Parameters
    ----------
    dend1, dend2 : Dendrogram, Hclust, Agnes or Diana
        Trees with the same labels; or one `dendlist`, whose first two trees are taken.
    color_lines : colour or several, optional
        Of the joining lines, from the bottom of the left tree.
    lwd, edge_lwd : float
        The widths of the joining lines and of the branches.
    columns_width : three numbers
        The relative widths of the left tree, the lines and the right tree.
    margin_inner : float
        The least room for the labels, in lines of text.
    lab_cex, cex_main : float
        The sizes of the labels and of the titles.
    main, main_left, main_right, sub : str
        The titles above the lines, above each tree, and below the lines.
    k_branches : int, optional
        Colour the branches of so many clusters.
    highlight_distinct_edges : bool
        Dash the branches that the other tree lacks.
    common_subtrees_color_lines, common_subtrees_color_branches : bool
        Give each subtree that both trees have its own colour, in the lines or in the branches.
    highlight_branches_lwd : bool
        Draw higher branches thicker.

    Returns
    -------
    Dendlist
        The two trees, without the marks that R adds to them for the drawing.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> len(tanglegram(hclust(dist([0, 1, 5])), hclust(dist([0, 4, 5]))))
    2
    """
    from matplotlib.collections import LineCollection

    trees = pair_of_trees(dend1, dend2)
    n, partners = trees[0].members, matching_places(*trees)
    places = np.arange(n), partners  # of each tree's leaves in the left one
    clusters = [_clusters(tree, at) for tree, at in zip(trees, places, strict=True)]
    shared = set(clusters[0].values()) & set(clusters[1].values())
    subtrees = _common_subtrees(trees[0], clusters[0], shared)
    is_alone = np.bincount(subtrees)[subtrees] == 1
    inks = colours(rainbow_of_equal_lightness(subtrees.max() + 1), n)[subtrees]
    inks[is_alone] = colours("black" if common_subtrees_color_branches else "grey", 1)
    figure = new_figure(9, min(max(6.5, n / 7), 14))
    left, middle, right = figure.subplots(1, 3, width_ratios=list(np.ravel(columns_width)))
    figure.subplots_adjust(left=0.03, right=0.97, bottom=0.08, top=0.92, wspace=0)
    for side, (ax, title) in enumerate(((left, main_left), (right, main_right))):
        tree = trees[side] if k_branches is None else color_branches(trees[side], k_branches)
        lines, nodes = branch_lines(tree)
        spans = [clusters[side][node] for node in nodes]
        painted = tree.notes.get("edgePar", {})
        shades = colours([painted.get(node, {}).get("col", "black") for node in nodes], len(nodes))
        if as_flag(common_subtrees_color_branches, "common_subtrees_color_branches"):
            is_inside = np.array([subtrees[a] == subtrees[b] for a, b, _ in spans])
            shades[is_inside] = inks[[first for first, _, _ in spans]][is_inside]
        widths = np.full(len(nodes), 1.0 if edge_lwd is None else as_number(edge_lwd, "edge_lwd"))
        if as_flag(highlight_branches_lwd, "highlight_branches_lwd") and edge_lwd is None:
            widths += np.rint(lines[:, -1, 1] / (tree.height or 1) * 999) / 111  # R's 1,000 steps
        dashes = as_flag(highlight_distinct_edges, "highlight_distinct_edges")
        styles = [":" if dashes and span not in shared else "-" for span in spans]
        pens = {"colors": shades, "linewidths": 0.75 * widths, "linestyles": styles}
        new_plot(ax, fitted=False).add_collection(LineCollection(list(lines[..., ::-1]), **pens))
        _label_leaves(ax, tree, side, as_number(margin_inner, "margin_inner"), lab_cex or 1)
        ax.set_title(plain(title), fontsize=font_size(0.66 * cex_main), fontweight="bold")
    if color_lines is not None or not as_flag(common_subtrees_color_lines, "common_subtrees"):
        inks = colours("darkgrey" if color_lines is None else color_lines, n)
    joins = [[(0, i + 1), (1, j + 1)] for i, j in enumerate(np.argsort(partners))]
    middle.add_collection(LineCollection(joins, colors=inks, linewidths=0.75 * lwd))
    middle.set(xlim=(-0.04, 1.04), ylim=(0.5, n + 0.5), xticks=[], yticks=[], frame_on=False)
    middle.set_title(plain(main), fontsize=font_size(0.66 * cex_main), fontweight="bold")
    set_titles(middle, xlab=sub)
    return Dendlist(trees)


def _clusters(tree: Dendrogram, places: Ints) -> dict[int, tuple[int, int, int]]:
    """Return each node's first and last place in the left tree, and its number of leaves.

    A cluster of the left tree fills its span, so only the same cluster has the same three numbers.
    """
    pairs = zip(tree.leaves.tolist(), places.tolist(), strict=True)
    found = {-leaf: (place, place, 1) for leaf, place in pairs}
    for step in tree.steps.tolist():
        firsts, lasts, sizes = zip(
            *map(found.__getitem__, tree.tree.shape.merge[step]), strict=True
        )
        found[step + 1] = min(firsts), max(lasts), sum(sizes)
    return found


def _common_subtrees(tree: Dendrogram, clusters: dict[int, Any], shared: set[Any]) -> Ints:
    """Number, for each leaf, the largest subtree that the other tree has whole, from 0."""
    whole, starts = set((-tree.leaves).tolist()), np.arange(tree.members)
    for step in tree.steps.tolist():
        first, last, _ = span = clusters[step + 1]
        if span in shared and whole.issuperset(tree.tree.shape.merge[step].tolist()):
            whole.add(step + 1)
            starts[first : last + 1] = first
    return np.unique(starts, return_inverse=True)[1]


def _label_leaves(ax: Axes, tree: Dendrogram, side: int, margin: float, cex: float) -> None:
    """Make room for the labels on the side that faces the other tree, and write them."""
    from rparity.plots.heat.margin_labels import MarginLabels

    names, box = [as_text(label) for label in tree.labels], ax.get_position()
    width, height = np.array(ax.figure.bbox.size) * 72 / ax.figure.dpi
    shown, size = spaced(len(names), box.height * height, font_size(0.8 * cex))
    points = max(margin * line_height(), LETTER_WIDTH * size * widest(names) + 6)
    room = min(points / width, 0.6 * box.width)
    ax.set_position((box.x0 + side * room, box.y0, box.width - room, box.height))
    reach = 0, 1.04 * (tree.height or 1)
    ax.set(xlim=reach if side else reach[::-1], ylim=(0.5, len(names) + 0.5), yticks=[])
    texts = [" ".join(names[i].splitlines()) for i in shown]
    ax.add_artist(MarginLabels(shown + 1, texts, size, 0, "left" if side else "right"))
    ax.spines[["left", "right", "top"]].set_visible(False)
