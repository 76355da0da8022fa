"""``fviz_dend``: a dendrogram with coloured clusters, as a ggplot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.hierarchy.hclust import as_hclust
from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.plots.ggplots import finish, group_colours
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.style import line_style
from rparity.plots.trees.dendrograms import LETTER_WIDTH, SMALLEST_FONT, cut_height
from rparity.values.arguments import as_count, as_flag, match_choice, r_function, refuse_argument
from rparity.values.layout import widest
from rparity.values.numbers import as_text
from rparity.values.protocols import HoldsCutTree, follows

if TYPE_CHECKING:
    from plotnine import ggplot

_ARC_PIECES = 24


@r_function
def fviz_dend(
    x: Any,
    k: int | None = None,
    h: float | None = None,
    k_colors: Data = None,
    palette: Data = None,
    show_labels: bool = True,
    color_labels_by_k: bool = True,
    label_cols: Data = None,
    labels_track_height: float | None = None,
    repel: bool = False,
    lwd: float = 0.7,
    type: str = "rectangle",
    phylo_layout: str = "layout.auto",
    rect: bool = False,
    rect_border: Data = "gray",
    rect_lty: int | str = 2,
    rect_fill: bool = False,
    lower_rect: float | None = None,
    horiz: bool = False,
    cex: float = 0.8,
    main: str = "Cluster Dendrogram",
    xlab: str = "",
    ylab: str = "Height",
    sub: str | None = None,
    ggtheme: Any = None,
    **options: Any,
) -> ggplot:
    """Draw a dendrogram with its clusters in colour, as R's ``factoextra::fviz_dend`` does.

    Parameters
    ----------
    x : Hclust, Agnes, Diana, Dendrogram, or the result of `hcut` or `hkmeans`
        The tree to draw.
    k, h : number, optional
        Where to cut. The result of `hcut` or `hkmeans` brings its own `k`.
    k_colors, palette : colours or a palette's name, optional
        For the clusters from left to right.
    show_labels, color_labels_by_k : bool
        Whether to name the leaves, and whether the names have their groups' colours.
    label_cols : colours, optional
        For the leaves from left to right.
    labels_track_height : float, optional
        The room for the labels, in units of height. By default it fits them.
    repel, phylo_layout
        These serve R's ``type = "phylogenic"``, which is refused: plot ``nj(d)`` instead.
    lwd, cex : float
        The width of lines and the size of labels, which shrink further if they must.
    type : {"rectangle", "circular"}
        The shape of the tree.
    rect, rect_border, rect_lty, rect_fill, lower_rect
        Whether to box the clusters; the boxes' colours, line type, filling and lower end.
    horiz : bool
        Whether the tree lies on its side.
    main, xlab, ylab, sub : str
        The title, the titles of the axes and the subtitle.
    ggtheme : plotnine theme, optional
        The look of the background, the axes and the text.
    **options
        ``xlim``, ``ylim``, ``caption`` and the like.

    Returns
    -------
    plotnine.ggplot
        Its ``data`` holds the branches: ``x``, ``y``, ``xend``, ``yend`` and ``col``.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> fviz_dend(hclust(dist([0, 1, 5])), k=2).data["col"].unique().tolist()
    ['#F8766D', '#00BFC4']
    """
    import plotnine as p9

    type = match_choice(type, ("rectangle", "circular", "phylogenic"), "type")
    if type == "phylogenic":
        refuse_argument("fviz_dend", "type = 'phylogenic'", "use plot(nj(d), 'unrooted') instead")
    if as_flag(repel, "repel") or phylo_layout != "layout.auto":
        refuse_argument("fviz_dend", "repel' or 'phylo_layout", "they serve type = 'phylogenic'")
    if follows(x, HoldsCutTree):
        x, k = x.tree_and_k()
    tree = as_dendrogram(x)
    if k is None and h is not None:
        k = int(np.max(cutree(as_hclust(x), h=h)))
    n, circular, horiz = tree.members, type == "circular", as_flag(horiz, "horiz")
    groups, shades = np.zeros(n, np.int64), ["#000000"]
    if k is not None:
        cut = np.asarray(cutree(x, as_count(k, "k")))
        groups = pd.factorize(cut[tree.leaves - 1])[0]
        shades = group_colours(k_colors if palette is None else palette, int(k))
    branches = _branches(tree, groups, shades)

    inches = (7.5, 7.5) if circular else (min(max(7, n / 7), 14), 6)
    names = [as_text(label) for label in tree.labels]
    size = min(cex * 12, (1000 if circular else 62 * inches[0]) / n)
    labelled = as_flag(show_labels, "show_labels") and size >= SMALLEST_FONT
    top = float(branches["y"].max()) or 1.0
    share = min(0.6, (LETTER_WIDTH * size * widest(names) + 8) / (240 if circular else 350))
    if labels_track_height is None:
        labels_track_height = top * share / (1 - share) if labelled else 0.0
    floor = min(0.0, branches["yend"].min()) - labels_track_height
    leaves = branches[branches["leaf"]]
    texts = pd.DataFrame({"x": leaves["xend"], "y": leaves["yend"] - 0.015 * top})
    texts["label"] = [plain(name) for name in names]
    texts["col"] = leaves["col"] if as_flag(color_labels_by_k, "color_labels_by_k") else "#000000"
    if label_cols is not None:
        texts["col"] = group_colours(label_cols, n)

    branches = branches.drop(columns="leaf")
    line: Any = {"size": 0.75 * lwd * min(1, 120 / n) ** 0.5, "lineend": "projecting"}
    segments = p9.aes("x", "y", xend="xend", yend="yend", color="col")
    drawn = _bend(branches, n, top) if circular else None
    plot = p9.ggplot(branches) + p9.geom_segment(segments, drawn, **line)
    plot += p9.scale_color_identity()
    texts["angle"], texts["ha"] = (0, "left") if horiz else (90, "center")
    if circular:
        # plotnine aligns the box round turned text, so each label is placed by its middle.
        texts["y"] -= 0.5 * LETTER_WIDTH * size * texts["label"].str.len() * (top - floor) / 240
        texts = _round_labels(texts, n, top)
    if labelled:
        written = p9.aes("x", "y", label="label", color="col", angle="angle", ha="ha")
        plot += p9.geom_text(written, texts, size=size, va="center" if circular or horiz else "top")
    if as_flag(rect, "rect") and k is not None and not circular:
        low = floor if lower_rect is None else lower_rect
        gaps = np.diff(np.unique(tree.tree.heights))
        high = cut_height(tree.tree.heights, int(k)) - (gaps.min() / 2 if len(gaps) else 0)
        boxes = _boxes(groups, low, high, rect_border)
        sides = p9.aes(xmin="xmin", xmax="xmax", ymin="ymin", ymax="ymax", color="col", fill="fill")
        boxes["fill"] = [f"{shade[:7]}{'33' if rect_fill else '00'}" for shade in boxes["col"]]
        plot += p9.geom_rect(sides, boxes, linetype=line_style(rect_lty))
        plot += p9.scale_fill_identity()

    blank = p9.element_blank()
    if circular:
        reach = (floor - top, top - floor)
        plot += p9.coord_fixed(xlim=reach, ylim=reach)
        hidden = {"axis_text": blank, "axis_ticks": blank, "axis_title": blank}
    else:
        scale = p9.scale_y_reverse if horiz else p9.scale_y_continuous
        plot += [p9.expand_limits(y=floor), scale(breaks=_breaks(top), expand=(0.02, 0))]
        plot += [p9.coord_flip()] if horiz else []
        side = "y" if horiz else "x"
        hidden = {f"axis_text_{side}": blank, f"axis_ticks_major_{side}": blank}
    options = {"subtitle": sub} | options
    plot = finish(
        plot, "fviz_dend", title=main, xlab=xlab, ylab=ylab, ggtheme=ggtheme, options=options
    )
    shape: Any = {"figure_size": inches[:: -1 if horiz else 1], **hidden}
    return plot + p9.theme(axis_line=blank, **shape)


def _branches(branch: Dendrogram, groups: Ints, shades: list[str]) -> pd.DataFrame:
    """Return a level and an upright segment for each branch, depth first from the left."""
    steps, tree = branch.steps, branch.tree
    shape = tree.shape
    offset = shape.start[steps].min()
    first = np.column_stack((shape.start[steps], shape.split[steps])).ravel() - offset
    end = np.column_stack((shape.split[steps], shape.end[steps])).ravel() - offset
    visit = np.lexsort((-end, first))
    first, end = first[visit], end[visit]
    x, y = tree.x[steps].ravel()[visit] - offset, tree.y[steps].ravel()[visit]
    fork = tree.x[steps].mean(axis=1).repeat(2)[visit] - offset
    top = tree.heights[steps].repeat(2)[visit]
    shade = np.where(groups[first] == groups[end - 1], np.array(shades)[groups[first]], "#000000")

    def alternate(level: Array, upright: Array) -> Array:
        return np.column_stack((level, upright)).ravel()

    return pd.DataFrame(
        {
            "x": alternate(fork, x),
            "y": top.repeat(2),
            "xend": x.repeat(2),
            "yend": alternate(top, y),
            "col": shade.repeat(2),
            "leaf": alternate(np.zeros(len(x), bool), end - first == 1),
        }
    )


def _boxes(groups: Ints, low: float, high: float, border: Data) -> pd.DataFrame:
    edges = np.append(0, np.bincount(groups).cumsum())
    boxes = pd.DataFrame({"xmin": edges[:-1] + 0.66, "xmax": edges[1:] + 0.33})
    return boxes.assign(ymin=low, ymax=high, col=group_colours(border, len(boxes)))


def _breaks(top: float) -> list[float]:
    from matplotlib.ticker import MaxNLocator

    return np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, top)).tolist()


def _polar(x: Any, y: Any, n: int, top: float) -> tuple[Floats, Floats]:
    """Wrap the leaves clockwise round a circle, with the root at its centre."""
    angle = 2 * np.pi * np.asarray(x) / (n + 1)
    return (top - np.asarray(y)) * np.sin(angle), (top - np.asarray(y)) * np.cos(angle)


def _bend(branches: pd.DataFrame, n: int, top: float) -> pd.DataFrame:
    """Return the segments on the circle, the level ones as arcs of short pieces."""
    spans = np.abs(branches["xend"] - branches["x"]).to_numpy()
    counts = 1 + (4 * _ARC_PIECES * spans / n).astype(np.int64)
    pieces = branches.loc[branches.index.repeat(counts)]
    piece, count = pieces.groupby(level=0).cumcount().to_numpy(), counts.repeat(counts)
    bent = {"col": pieces["col"].to_numpy()}
    for suffix, share in (("", piece / count), ("end", (piece + 1) / count)):
        x, y = (pieces[a] + share * (pieces[f"{a}end"] - pieces[a]) for a in "xy")
        bent[f"x{suffix}"], bent[f"y{suffix}"] = _polar(x, y, n, top)
    return pd.DataFrame(bent)


def _round_labels(texts: pd.DataFrame, n: int, top: float) -> pd.DataFrame:
    """Return the labels pointing outwards, and none upside down."""
    degrees = 360 * texts["x"] / (n + 1)
    x, y = _polar(texts["x"], texts["y"], n, top)
    return texts.assign(x=x, y=y, angle=np.where(degrees < 180, 90, 270) - degrees, ha="center")
