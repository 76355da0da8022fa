"""The page of a heat map: its cells, with trees and strips of colour at the left and above."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.hierarchy.dendrogram import Dendrogram
from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics.canvas import new_figure, new_plot
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.style import colours
from rparity.plots.trees.dendrograms import LETTER_WIDTH, draw_lines
from rparity.values.layout import widest

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SMALLEST_LABEL = 5.0  # in points; below it, only every second or third label is written
_MOST_VECTOR_CELLS = 10_000  # beyond, the cells are one picture
_PAD = 6.0


@dataclass
class Side:
    """The rows or the columns of a heat map, in the order in which they are drawn."""

    labels: list[str]  # empty to show none
    font_size: float
    tree: Dendrogram | None = None
    tree_room: float = 0.0  # in points, like `label_room`
    label_room: float = 0.0  # the least; longer labels get more
    strips: list[tuple[str, Floats]] = field(default_factory=list)  # a name, and RGBA rows
    strip_width: float = 14.0
    angle: float = 0.0
    gaps: list[int] = field(default_factory=list)  # white lines follow these places

    @property
    def before(self) -> float:
        return self.tree_room + len(self.strips) * (self.strip_width + 3) + _PAD

    def after(self, size: float, most: float) -> float:
        longest = widest([*self.labels, ""]) * LETTER_WIDTH * size
        return min(max(self.label_room, longest + 3 * _PAD), most)


class Page:
    """A new figure. Cell (i, j), from 1, lies at x = j and y = i; `downwards` puts row 1 on top."""

    def __init__(
        self,
        inks: Floats,
        rows: Side,
        columns: Side,
        *,
        downwards: bool,
        main: Any = None,
        legend_room: float = 0.0,
        inches: tuple[float, float] = (7, 7),
    ) -> None:
        self.figure = new_figure(*inches)
        self.size = width, height = self.figure.get_size_inches() * 72
        n, p = inks.shape[:2]
        left, top = rows.before, height - columns.before - (28 if main else 0)
        bottom = columns.after(spaced(p, 0.7 * width, columns.font_size)[1], 0.3 * height)
        right = width - legend_room
        right -= rows.after(spaced(n, top - bottom, rows.font_size)[1], 0.3 * width)
        if right <= left or top <= bottom:
            raise ValueError("figure margins too large: use fewer annotations or a larger page")
        self.box = left, bottom, right - left, top - bottom
        xlim, ylim = (0.5, p + 0.5), (n + 0.5, 0.5) if downwards else (0.5, n + 0.5)
        for i, (name, strip) in enumerate(rows.strips, 1):
            start = left - i * (rows.strip_width + 3)
            ax = self.panel(start, bottom, rows.strip_width, top - bottom)
            paint(ax, strip[:, None]).set(ylim=ylim)
            ax.set_xlabel(plain(name), rotation=-90, size=rows.font_size, weight="bold")
        for i, (name, strip) in enumerate(columns.strips):
            start = top + 3 + i * (columns.strip_width + 3)
            ax = self.panel(left, start, right - left, columns.strip_width)
            paint(ax, strip[None]).yaxis.set_label_position("right")
            look: Any = {"size": columns.font_size, "weight": "bold", "ha": "left", "va": "center"}
            ax.set_ylabel(plain(name), rotation=0, **look)
        self.cells = paint(self.panel(*self.box), inks)
        self.cells.set(xlim=xlim, ylim=ylim)
        self._label(rows, columns)
        if rows.tree is not None and rows.tree_room:
            ax = self.panel(_PAD, bottom, rows.tree_room - 2, top - bottom)
            draw_lines(ax, branch_lines(rows.tree)[0][..., ::-1])
            ax.set(xlim=(1.02 * (rows.tree.tree.heights.max() or 1), 0), ylim=ylim)
        if columns.tree is not None and columns.tree_room:
            start = top + columns.before - _PAD - columns.tree_room + 2
            ax = self.panel(left, start, right - left, columns.tree_room - 2)
            draw_lines(ax, branch_lines(columns.tree)[0])
            ax.set(xlim=xlim, ylim=(0, 1.02 * (columns.tree.tree.heights.max() or 1)))
        if main:
            middle = (left + right) / 2 / width
            self.figure.suptitle(plain(main), x=middle, y=1 - _PAD / height, weight="bold", size=14)
        new_plot(self.cells, fitted=False)
        self.cells.xaxis.labelpad = max(bottom - 3 * _PAD, _PAD)
        self.cells.yaxis.labelpad = max(width - legend_room - right - 3 * _PAD, _PAD)

    def panel(self, x: float, y: float, width: float, height: float) -> Axes:
        """Return bare axes in a box that is given in points."""
        place = np.array([x, y, width, height]) / np.tile(self.size, 2)
        return self.figure.add_axes(tuple(place), frameon=False, xticks=[], yticks=[])

    def key_panel(self, x: float, y: float, width: float, height: float) -> Axes:
        """Return such axes, and leave the cells as the current plot."""
        ax = self.panel(x, y, width, height)
        self.figure.sca(self.cells)
        return ax

    def _label(self, rows: Side, columns: Side) -> None:
        from rparity.plots.heat.margin_labels import MarginLabels

        ax = self.cells
        ax.yaxis.set_label_position("right")
        for side, room, edge in ((rows, self.box[3], "right"), (columns, self.box[2], "below")):
            shown, size = spaced(len(side.labels), room, side.font_size)
            texts = [" ".join(side.labels[i].splitlines()) for i in shown]
            ax.add_artist(MarginLabels(shown + 1, texts, size, side.angle, edge))
        for gap in rows.gaps:
            ax.axhline(gap + 0.5, color="white", linewidth=4, zorder=3)
        for gap in columns.gaps:
            ax.axvline(gap + 0.5, color="white", linewidth=4, zorder=3)

    def write_in_cells(self, texts: Any, col: Data, size: float) -> None:
        """Write a matrix of texts, each in its cell."""
        from rparity.plots.graphics.names import Names

        places: Any = np.indices(np.shape(texts)).reshape(2, -1).T[:, ::-1] + 1.0
        flat = np.ravel(texts).tolist()
        self.cells.add_artist(Names(places, flat, colours(col, len(flat)), size))


def paint(ax: Axes, inks: Floats) -> Axes:
    """Fill axes with a matrix of RGBA cells."""
    n, p = inks.shape[:2]
    if n * p > _MOST_VECTOR_CELLS:
        look: dict[str, Any] = {"aspect": "auto", "interpolation": "nearest", "origin": "lower"}
        ax.imshow(np.rint(inks * 255).astype(np.uint8), extent=(0.5, p + 0.5, 0.5, n + 0.5), **look)
    else:
        ax.pcolormesh(np.arange(p + 1) + 0.5, np.arange(n + 1) + 0.5, inks)
    return ax


def inks_of(levels: Ints, palette: Data, missing: Any) -> Floats:
    """Return the RGBA of each colour number, from 0. A level of -1 has the `missing` colour."""
    return np.vstack([colours(palette, np.size(palette)), colours(missing, 1)])[levels]


def spaced(count: int, room: float, size: float) -> tuple[Ints, float]:
    """Return which labels to write, and how large, so that none lies on another."""
    each = room / max(count, 1)
    size = min(size, max(each, _SMALLEST_LABEL))
    return np.arange(0, count, math.ceil(size / each - 1e-9) or 1), size


def branch_lines(tree: Dendrogram) -> tuple[Floats, list[int]]:
    """Return each branch's fork, corner and end, with the leaves at 1 to n; and where it leads."""
    steps, whole = tree.steps, tree.tree
    x, top = whole.x[steps], whole.heights[steps].repeat(2)
    x = x - x.min() + 1
    across = np.column_stack([x.mean(axis=1).repeat(2), x.ravel(), x.ravel()])
    up = np.column_stack([top, top, whole.y[steps].ravel()])
    return np.dstack([across, up]), whole.shape.merge[steps].ravel().tolist()


def few_ticks() -> Any:
    """Return matplotlib's locator of round numbers for a colour key."""
    from matplotlib.ticker import MaxNLocator

    return MaxNLocator(4, steps=[1, 2, 5, 10])
