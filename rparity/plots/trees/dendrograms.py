"""Dendrograms in base graphics: ``plot`` of a tree, ``pltree`` and ``rect_hclust``."""

from __future__ import annotations

import itertools
import re
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.dendrogram import Dendrogram, draw_out
from rparity.hierarchy.hclust import Hclust, as_hclust, own_labels
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import current_plot, new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import (
    colour,
    colours,
    draw_symbols,
    line_style,
    recycled,
    text_look,
)
from rparity.values.arguments import as_flag, as_number, match_choice
from rparity.values.columns import as_series
from rparity.values.labels import r_labels
from rparity.values.layout import widest
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LETTER_WIDTH = 0.62  # of an average letter, as a share of the font size
SMALLEST_FONT = 2.0  # labels that would have to be smaller are left out


@plot.register(Hclust)
@graphical
def plot_hclust(
    x: Hclust,
    labels: Data = None,
    hang: float = 0.1,
    check: bool = True,
    axes: bool = True,
    frame_plot: bool = False,
    ann: bool = True,
    main: str | None = "Cluster Dendrogram",
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = "Height",
    *,
    cex: float = 1,
    col: Any = 1,
    lwd: float = 1,
    lty: int | str = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw a dendrogram, as R's ``plot`` of an ``hclust`` does. The tree is always checked."""
    as_flag(check, "check")
    shape, heights, index = x.checked()
    share = as_number(hang, "hang")
    ends = heights - share * np.ptp(heights) if share >= 0 else np.zeros(len(heights))
    n = len(shape.order)
    names = None if labels is False else r_labels(index, n)
    if labels is not None and labels is not False:
        names = [as_text(label) for label in as_series(labels, "labels").tolist()]
        if len(names) != n:
            raise ValueError(f"invalid dendrogram input: {len(names)} labels for {n} objects")
    tree = draw_out(shape, heights, index, ends)
    ax = new_plot(ax, _size(n), fitted=False)
    draw_lines(ax, corners_of(tree), col, lwd, lty)
    _frame(ax, "left" if as_flag(axes, "axes") else None, as_flag(frame_plot, "frame_plot"))
    shown = names and [names[i - 1] for i in shape.order]
    _draw_leaves(ax, tree, shown, cex, col=col)
    if sub is None and x.call and isinstance(x.method, str):
        sub = f'{x.call.partition("(")[0]} (*, "{x.method}")'
    if xlab is None and x.call:
        xlab = _first_argument(x.call)
    if as_flag(ann, "ann"):
        set_titles(ax, main, sub, xlab, ylab)
    return ax


@plot.register(Dendrogram)
@graphical
def plot_dendrogram(
    x: Dendrogram,
    type: str = "rectangle",
    *,
    center: bool = False,
    edge_root: bool = False,
    nodePar: dict[str, Any] | None = None,
    edgePar: dict[str, Any] | None = None,
    leaflab: str = "perpendicular",
    dLeaf: float | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    horiz: bool = False,
    frame_plot: bool = False,
    xlim: Sequence[float] | None = None,
    ylim: Sequence[float] | None = None,
    main: str | None = None,
    sub: str | None = None,
    cex: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw a dendrogram or one of its branches.

    `edgePar` may hold ``col``, ``lwd`` and ``lty``, and `nodePar` ``pch``, ``col``, ``bg``,
    ``cex``, ``lab.cex``, ``lab.col`` and ``lab.font``. Of two values, the second is for leaves.
    """
    if not len(x):
        raise ValueError("this dendrogram is a single leaf, so it has no branches to draw")
    corners, is_leaf = corners_of(x), x.tree.shape.merge[x.steps] < 0
    forks = corners[:, 1:3].mean(axis=1)
    if as_flag(center, "center"):
        corners, forks = _centred(x, corners)
    # Each branch runs from its fork, by a corner unless it is slanted, to its child.
    branches = np.stack(
        [forks.repeat(2, axis=0), *(corners[:, k].reshape(-1, 2) for k in ([1, 2], [0, 3]))], axis=1
    )
    if match_choice(type, ("rectangle", "triangle"), "type") == "triangle":
        branches = branches[:, [0, 2]]
    labelled = match_choice(leaflab, ("perpendicular", "textlike", "none"), "leaflab") != "none"
    horiz = as_flag(horiz, "horiz")
    ax = new_plot(ax, _size(x.members, horiz), fitted=False)
    turn, root = slice(None, None, -1 if horiz else 1), forks[forks[:, 1].argmax()]
    painted, ends = x.notes.get("edgePar", {}), x.tree.shape.merge[x.steps].ravel().tolist()
    pens = [tuple(sorted(painted.get(end, {}).items())) for end in ends]
    for kind, chosen in enumerate((~is_leaf.ravel(), is_leaf.ravel())):
        for own in dict.fromkeys([(), *itertools.compress(pens, chosen)]):
            has_pen = np.array([pen == own for pen in pens])
            draw_lines(
                ax, branches[chosen & has_pen][..., turn], **_of_kind(edgePar, kind) | dict(own)
            )
        if nodePar is not None:
            nodes = (branches[chosen, -1] if kind else forks)[:, turn]
            look = _of_kind({"pch": [1, 2]} | nodePar, kind)
            draw_symbols(ax, *nodes.T, **{k: v for k, v in look.items() if k[:3] != "lab"})
    _frame(ax, "bottom" if horiz else "left", as_flag(frame_plot, "frame_plot"))
    look = {"lab_cex": 1, "lab_col": 1, "lab_font": 1} | _of_kind(nodePar, 1)
    names = [as_text(label) for label in x.labels] if labelled else None
    _draw_leaves(ax, x, names, cex * look["lab_cex"], horiz, look["lab_col"], look["lab_font"])
    _draw_own_looks(
        ax, x, dict(zip(ends, branches[:, -1, turn], strict=True)) | {x.node: root[turn]}
    )
    for label in ax.texts if leaflab.startswith("t") and not horiz else ():
        label.set(rotation=0, ha="center", va="top")
    if dLeaf is not None:  # the labels' distance from the leaves, in heights
        for label, leaf in zip(ax.texts, _leaf_ends(branches, is_leaf), strict=False):
            label.set_position(tuple((leaf + np.array([0, dLeaf if horiz else -dLeaf]))[turn]))
    if as_flag(edge_root, "edge_root"):
        stem = np.array([[root, root * [1, 1.0625]]])
        draw_lines(ax, stem[..., turn], **_of_kind(edgePar, 0))
        ax.lines[-1].set_clip_on(False)
    ax.set(xlim=xlim, ylim=ylim)
    set_titles(ax, main, sub, xlab, ylab)
    return ax


@graphical
def pltree(
    x: Any, main: str | None = None, labels: Data = None, ylab: str = "Height", **options: Any
) -> Axes:
    """Draw the dendrogram of an `agnes` or `diana` tree, as R's ``cluster::pltree`` does.

    Parameters
    ----------
    x : Agnes or Diana
        The tree to draw.
    main, ylab : str, optional
        The title, and the title of the vertical axis.
    labels : vector or False, optional
        In the objects' order. Labels shrink to fit, and are left out once too small to read.
    **options
        As for `plot` of an `hclust` tree: ``hang``, ``cex``, ``col``, ``sub``, ``ax`` and more.

    Returns
    -------
    matplotlib Axes

    References
    ----------
    Kaufman, L. and Rousseeuw, P. J. (1990). Finding Groups in Data. Wiley.

    Examples
    --------
    >>> from rparity import agnes
    >>> pltree(agnes([0, 1, 5]), hang=-1).get_title()
    'Dendrogram of  agnes(x = x)'
    """
    tree = as_hclust(x)
    main = titled("Dendrogram", tree.call) if main is None else main
    return plot_hclust(tree, labels, main=main, ylab=ylab, **options)


@graphical
def rect_hclust(
    tree: Any,
    k: Data = None,
    which: Data = None,
    x: Data = None,
    h: Data = None,
    border: Data = 2,
    cluster: Data = None,
    *,
    horiz: bool = False,
    ax: Axes | None = None,
) -> list[Any]:
    """Draw boxes round the clusters of a plotted tree, as R's ``stats::rect.hclust`` does.

    Parameters
    ----------
    tree : Hclust, Agnes or Diana
        The tree that has been drawn.
    k, h : number
        Where to cut, as for `cutree`. Give one of them.
    which, x : vector, optional
        Box only the clusters with these numbers, counted from the left, or at these positions.
    border : colour or several
        The colours of the rectangles.
    cluster : vector, optional
        The groups, if `cutree` has already found them.
    horiz : bool
        Whether the tree was drawn on its side, as in dendextend's ``rect.dendrogram``.
    ax : matplotlib Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    list
        For each box, the numbers (from 1) of its objects: a Series if they have labels.

    Examples
    --------
    >>> from rparity import dist, hclust, plot
    >>> tree = hclust(dist([0, 1, 5]))
    >>> ax = plot(tree)
    >>> [box.tolist() for box in rect_hclust(tree, k=2)]
    [[3], [1, 2]]
    """
    from matplotlib.patches import Rectangle

    shape, heights, index = as_hclust(tree).checked()
    if np.size(k) > 1 or np.size(h) > 1:
        raise ValueError("'k' and 'h' must be a scalar")
    if (k is None) == (h is None):
        raise ValueError("specify exactly one of 'k' and 'h'")
    if x is not None and which is not None:
        raise ValueError("specify exactly one of 'which' and 'x'")
    count = as_number(k, "k") if h is None else max(2, 1 + (heights >= as_number(h, "h")).sum())
    if not 2 <= count <= len(heights):
        raise ValueError(f"k must be between 2 and {len(heights)} (the cut gives {count:g} groups)")
    k = int(count)
    groups = np.asarray(cutree(tree, k) if cluster is None else cluster)
    if groups.shape != shape.order.shape:
        raise ValueError(f"'cluster' must give a group for each of the {len(shape.order)} objects")
    from_left, names = pd.factorize(groups[shape.order - 1])
    edges = np.append(0, np.bincount(from_left).cumsum())
    if x is not None:
        which = np.searchsorted(edges, np.ravel(x))
    chosen = np.arange(len(names)) if which is None else np.ravel(which).astype(np.int64) - 1
    if ((chosen < 0) | (chosen >= len(names))).any():
        raise ValueError(f"all elements of 'which' must be between 1 and {len(names)}")

    ax = current_plot(ax)
    bottom, top = ax.get_xlim()[1] if horiz else ax.get_ylim()[0], cut_height(heights, k)
    boxed, labels = [], own_labels(index)
    for box, edge in zip(chosen, colours(border, len(chosen)), strict=True):
        corner, width = (edges[box] + 0.66, bottom), edges[box + 1] - edges[box] - 0.33
        size = width, top - bottom
        if horiz:
            corner, size = corner[::-1], size[::-1]
        ax.add_patch(Rectangle(corner, *size, fill=False, ec=edge, clip_on=False))
        rows = np.flatnonzero(groups == names[box])
        boxed.append(rows + 1 if labels is None else pd.Series(rows + 1, labels[rows]))
    return boxed


def _draw_own_looks(ax: Axes, tree: Dendrogram, places: dict[int, Floats]) -> None:
    """Apply the symbols and the labels' looks that single nodes carry."""
    looks = tree.notes.get("nodePar", {})
    for label, leaf in zip(ax.texts, (-tree.leaves).tolist(), strict=False):
        look = looks.get(leaf, {})
        if "lab.col" in look:
            label.set_color(colour(look["lab.col"]))
        if "lab.cex" in look:
            label.set_fontsize(min(label.get_fontsize(), font_size(0.9 * look["lab.cex"])))
    marked = [node for node in places if not pd.isna(looks.get(node, {}).get("pch"))]
    if marked:
        usual = {"pch": 1, "col": 1, "cex": 1, "bg": 0}
        look = {
            name: [looks[node].get(name, its) for node in marked] for name, its in usual.items()
        }
        draw_symbols(ax, *np.array([places[node] for node in marked]).T, **look)


def _leaf_ends(branches: Floats, is_leaf: Any) -> Floats:
    ends = branches[is_leaf.ravel(), -1]
    return ends[np.argsort(ends[:, 0])]


def _of_kind(look: dict[str, Any] | None, kind: int) -> dict[str, Any]:
    """Return the settings for inner nodes (0) or for leaves (1)."""
    return {name.replace(".", "_"): recycled(v, 2)[kind] for name, v in (look or {}).items()}


def _centred(branch: Dendrogram, corners: Floats) -> tuple[Floats, Floats]:
    """Return the corners and the forks with each node above the middle of its leaves."""
    shape, steps = branch.tree.shape, branch.steps
    edges = np.column_stack([shape.start[steps], shape.split[steps], shape.end[steps]])
    edges = edges - edges.min() + corners[..., 0].min() - 0.5
    corners[..., 0] = ((edges[:, :2] + edges[:, 1:]) / 2).repeat(2, axis=1)
    return corners, np.column_stack([edges[:, [0, 2]].mean(axis=1), corners[:, 1, 1]])


def cut_height(heights: Floats, k: int) -> float:
    """Return the height midway between the steps that leave `k` and k - 1 clusters."""
    below = np.append(0.0, heights)[-k]
    return float(below + heights[min(1 - k, -1)]) / 2


def _first_argument(call: str) -> str | None:
    """Return the variable that a call shows first, unless it shows only the parameter's name."""
    found = re.match(r"\w+\((\w+) = (\w+)[,)]", call)
    return found[2] if found and found[1] != found[2] else None


def titled(kind: str, call: str) -> str:
    return textwrap.fill(f"{kind} of  {call}", 60)


def inner_points(ax: Axes) -> Floats:
    """Return roughly the width and height of the axes in points, before the layout is final."""
    return np.array(ax.bbox.size) * 72 / ax.figure.dpi


def _size(n: int, horiz: bool = False) -> tuple[float, float]:
    across = min(max(6.5, n / 7), 14)
    return (6.5, across) if horiz else (across, 6.5)


def corners_of(branch: Dendrogram) -> Floats:
    """Return the four corners of each step's bracket, as (steps, 4, 2)."""
    steps, tree = branch.steps, branch.tree
    x, y, top = tree.x[steps], tree.y[steps], tree.heights[steps]
    return np.dstack((x[:, [0, 0, 1, 1]], np.column_stack((y[:, 0], top, top, y[:, 1]))))


def draw_lines(ax: Axes, corners: Floats, col: Any = 1, lwd: float = 1, lty: int | str = 1) -> None:
    """Draw a line through each row of (lines, points, 2) `corners`."""
    breaks = np.full((len(corners), 1, 2), np.nan)  # one broken line draws far faster than many
    x, y = np.concatenate((corners, breaks), axis=1).reshape(-1, 2).T
    ax.plot(x, y, color=colour(col), linewidth=0.75 * lwd, linestyle=line_style(lty))


def _frame(ax: Axes, axis: str | None, boxed: bool) -> None:
    for side, spine in ax.spines.items():
        spine.set_visible(boxed or side == axis)
    if axis != "bottom":
        ax.set_xticks([])
    if axis != "left":
        ax.set_yticks([])


def _draw_leaves(
    ax: Axes,
    branch: Dendrogram,
    names: list[str] | None,
    cex: float,
    horiz: bool = False,
    col: Any = 1,
    font: int = 1,
) -> None:
    """Set the limits, with room for the `names` of the leaves from left to right; write those."""
    from matplotlib.ticker import MaxNLocator

    steps, tree = branch.steps, branch.tree
    is_leaf = tree.shape.merge[steps] < 0
    places, ends = tree.x[steps][is_leaf], tree.y[steps][is_leaf]
    places, ends = np.sort(places), ends[np.argsort(places)]
    across, along = inner_points(ax)[:: -1 if horiz else 1]
    size = min(font_size(0.9 * cex), 1.05 * across / len(places))
    names = names if size >= SMALLEST_FONT else None
    low, high = min(ends.min(), tree.heights[steps].min()), tree.heights[steps].max()
    span = (high - low) or 1.0
    room = min(0.6, (LETTER_WIDTH * size * widest(names) + 6) / along) if names else 0.02
    limits = low - span * 1.03 * room / (1 - room), high + 0.03 * span
    margin = 0.5 + 0.01 * len(places)
    sides = places[0] - margin, places[-1] + margin
    ax.set(xlim=limits[::-1] if horiz else sides, ylim=sides if horiz else limits)

    axis, spine = (ax.xaxis, "bottom") if horiz else (ax.yaxis, "left")
    if ax.spines[spine].get_visible() and len(axis.get_ticklocs()):
        first = max(low, min(0.0, tree.heights[steps].min()))
        ticks = np.asarray(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(first, first + span))
        axis.set_ticks(ticks[(ticks >= first) & (ticks <= limits[1])].tolist())
        if not ax.spines["top"].get_visible():
            ax.spines[spine].set_bounds(first, high)
    turned: dict[str, Any] = {"ha": "left"} if horiz else {"ha": "right", "rotation": 90}
    gap = 3 * (limits[1] - limits[0]) / along
    for place, end, name in zip(places, ends - gap, names or (), strict=False):
        x, y = (end, place) if horiz else (place, end)
        style: dict[str, Any] = text_look(1, col, font) | {
            "fontsize": size,
            "va": "center",
            "rotation_mode": "anchor",
            **turned,
        }
        ax.text(x, y, plain(name), in_layout=False, **style)
