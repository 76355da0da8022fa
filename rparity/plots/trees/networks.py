"""``plot`` of a minimum spanning tree and of a neighbour-joining tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.hierarchy.mst import Mst
from rparity.hierarchy.nj import Phylo
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours, draw_symbols, recycled
from rparity.plots.trees.dendrograms import LETTER_WIDTH, SMALLEST_FONT, draw_lines, inner_points
from rparity.values.arguments import as_flag, match_choice
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_labels, r_names
from rparity.values.layout import text_width

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_NAMED = 200
_ARC_POINTS = 40


@plot.register(Mst)
@graphical
def plot_mst(
    x: Mst,
    graph: str = "circle",
    x1: Data = None,
    x2: Data = None,
    *,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    cex: float = 1,
    col: Data = 1,
    pch: Data = 21,
    ax: Axes | None = None,
) -> Axes:
    """Draw the tree on a circle, by correspondence analysis (``"nsca"``), or at `x1` and `x2`."""
    n = len(x.edges) + 1
    graph = match_choice(graph, ("circle", "nsca"), "graph")
    if (x1 is None) != (x2 is None):
        raise ValueError("give both 'x1' and 'x2', the objects' coordinates, or neither")
    if x1 is not None:
        sides = [as_data_matrix(side, name="x1").values.ravel() for side in (x1, x2)]
        if {len(side) for side in sides} != {n}:
            raise ValueError(f"'x1' and 'x2' must each have a value for all {n} objects")
        places = np.column_stack(sides)
    elif graph == "nsca":
        places = _correspondence(np.asarray(x))
        xlab, ylab = xlab or '"nsca" -- axis 1', ylab or '"nsca" -- axis 2'
    else:
        places = _around(2 * np.pi * np.arange(n) / n, np.ones(n))
    ax = new_plot(ax)
    draw_lines(ax, places[x.edges - 1])
    names, size = r_labels(x.labels, n), font_size(0.8 * cex * min(1, (40 / n) ** 0.3))
    inside = r_names(x.labels) is None and n <= _MOST_NAMED  # numbers go inside their circles
    diameter = size / font_size() * (2.2 + 0.8 * len(str(n)) if inside else 1.2)
    before = len(ax.collections)
    draw_symbols(ax, *places.T, pch=pch, col=col, cex=diameter, bg="white")
    for symbols in ax.collections[before:]:
        symbols.set_zorder(2.5)
    style: dict[str, Any] = {"ha": "center", "va": "center" if inside else "bottom"}
    for place, name in zip(places, names if n <= _MOST_NAMED else (), strict=False):
        offset = (0, 0 if inside else 4)
        ax.annotate(plain(name), place, offset, textcoords="offset points", size=size, **style)
    ax.margins(0.04 if inside else 0.1)
    if x1 is None and graph == "circle":
        ax.set(aspect="equal", frame_on=False, xticks=[], yticks=[])
    set_titles(ax, main, sub, xlab, ylab)
    return ax


@plot.register(Phylo)
@graphical
def plot_phylo(
    x: Phylo,
    type: str = "phylogram",
    use_edge_length: bool = True,
    *,
    show_tip_label: bool = True,
    edge_color: Any = 1,
    edge_width: float = 1,
    edge_lty: int | str = 1,
    tip_color: Data = 1,
    font: int = 3,
    cex: float = 1,
    main: str | None = None,
    sub: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the tree as a phylogram, or in the `type` cladogram, fan, radial or unrooted."""
    type = match_choice(type, ("phylogram", "cladogram", "fan", "radial", "unrooted"), "type")
    branches, n = x.branches(), len(x.tip_label)
    if not as_flag(use_edge_length, "use_edge_length"):
        branches = [(parent, child, 1.0) for parent, child, _ in branches]
    is_slanted = type in ("cladogram", "radial")
    type = {"cladogram": "phylogram", "radial": "fan"}.get(type, type)
    lines, tips, angles = _lay_out(branches, n, type)
    lines = lines[:, [0, -1]] if is_slanted else lines
    ax = new_plot(ax)
    inks = recycled(edge_color, len(lines))
    for ink in dict.fromkeys(inks.tolist()):
        draw_lines(ax, lines[inks == ink], ink, edge_width, edge_lty)
    width, height = inner_points(ax)
    size = min(font_size(0.9 * cex), (1.05 if type == "phylogram" else 1.6) * height / n)
    shown = as_flag(show_tip_label, "show_tip_label") and size >= SMALLEST_FONT
    names = [str(label) for label in x.tip_label] if shown else []
    lengths = np.array([LETTER_WIDTH * size * (text_width(name) + 1) for name in names])
    reach = _around(angles[: len(names)], lengths.clip(max=0.4 * min(width, height)))
    low, high = _extent(lines, tips[: len(names)], reach / (width, height), type != "phylogram")
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set_aspect("auto" if type == "phylogram" else "equal")
    ax.set(frame_on=False, xticks=[], yticks=[])
    style: dict[str, Any] = {"size": size, "va": "center", "rotation_mode": "anchor"}
    style |= {"style": "italic" if font > 2 else "normal", "weight": 400 if font % 2 else 700}
    for place, angle, name, shade in zip(tips, angles, names, colours(tip_color, n), strict=False):
        flipped = bool(np.cos(angle) < 0)  # so that no label is upside down
        style |= {
            "rotation": np.degrees(angle) + 180 * flipped,
            "ha": "right" if flipped else "left",
        }
        ax.text(place[0], place[1], f" {plain(name)} ", color=shade, in_layout=False, **style)
    set_titles(ax, main, sub)
    return ax


def _extent(lines: Floats, tips: Floats, reach: Floats, square: bool) -> tuple[Floats, Floats]:
    """Return the corners of a view that holds the labels, which `reach` a share of it."""
    corners = np.array([lines.min(axis=(0, 1)), lines.max(axis=(0, 1))])
    sides = np.zeros(2)
    for _ in range(12):  # the labels grow with the view
        held = np.vstack((corners, tips + reach * sides))
        sides = 1.06 * np.where(np.ptp(held, axis=0) > 0, np.ptp(held, axis=0), 1)
        sides = np.full(2, sides.max()) if square else sides
    middle = (held.min(axis=0) + held.max(axis=0)) / 2
    return middle - sides / 2, middle + sides / 2


def _around(angles: Floats, radii: Floats) -> Floats:
    return np.stack((radii * np.cos(angles), radii * np.sin(angles)), axis=-1)


def _correspondence(linked: Floats) -> Floats:
    """Return the two leading non-trivial axes of a graph, each object divided by its degree."""
    degrees = linked.sum(axis=1)
    vectors = np.linalg.eigh(linked / np.sqrt(np.outer(degrees, degrees)))[1]
    return vectors[:, [-2, max(-3, -len(linked))]] / degrees[:, None]


def _lay_out(
    branches: list[tuple[int, int, float]], n: int, type: str
) -> tuple[Floats, Floats, Floats]:
    """Return a line for each branch, the tips' places, and the angles of their labels."""
    count = len(branches) + 1
    parents, children = (np.array([branch[side] for branch in branches]) for side in (0, 1))
    ranks, weights = np.zeros(count), np.zeros(count)
    ranks[children[children < n]], weights[:n] = np.arange(n), 1
    for parent, child, _ in reversed(branches):  # amid its children or, if unrooted, its tips
        share = weights[child] if type == "unrooted" else 1.0
        weights[parent] += share
        ranks[parent] += (ranks[child] - ranks[parent]) * share / weights[parent]
    angles = 2 * np.pi * ranks / n
    depths, places = np.zeros(count), np.zeros((count, 2))
    directions = _around(angles, np.ones(count))
    for parent, child, length in branches:
        depths[child] = depths[parent] + length
        places[child] = places[parent] + length * directions[child]
    if type == "unrooted":
        return np.stack((places[parents], places[children]), axis=1), places[:n], angles[:n]
    pieces = _ARC_POINTS if type == "fan" else 2
    turn = np.linspace(ranks[parents], ranks[children], pieces, axis=1)
    across = np.column_stack((turn, ranks[children]))
    along = np.column_stack((*[depths[parents]] * pieces, depths[children]))
    if type == "fan":
        return _around(2 * np.pi * across / n, along), _around(angles, depths)[:n], angles[:n]
    return np.dstack((along, across)), np.column_stack((depths, ranks))[:n], np.zeros(n)
