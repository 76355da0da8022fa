"""``plot`` of a table: spikes for one variable, and a mosaic for two."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rparity.base.tables import OneWayTable, Table
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import draw_series
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import setting
from rparity.plots.graphics.style import colours

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GAP = 0.02  # between a mosaic's tiles, as a share of its side


@plot.register(OneWayTable)
@plot.register(Table)
@graphical
def plot_table(
    x: Table | OneWayTable,
    type: str = "h",
    *,
    lwd: float = 2,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    col: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a table's counts, as ``graphics::plot.table`` does."""
    counts, levels = x.r_value()
    if counts.ndim > 2 or not counts.size:
        raise ValueError("invalid table 'x': plot takes the counts of one variable or of two")
    labels = [list(map(plain, names)) for names in levels]
    ax = new_plot(ax)
    if counts.ndim == 1:
        places = x.index if x.index.dtype.kind in "iuf" else np.arange(1, len(x) + 1)
        look = {"pch": setting("pch"), "lty": setting("lty"), "col": 1 if col is None else col}
        draw_series(ax, np.asarray(places, dtype=float), counts, type, lwd=lwd, **look)
        ax.set_xticks(places, labels[0])
        set_titles(ax, main, None, xlab or x.index.name, ylab or "Count")
        return ax
    fills = colours("gray" if col is None else col, counts.shape[1])
    lefts, widths = _tiles(counts.sum(axis=1))
    for left, width, row in zip(lefts, widths, counts, strict=True):
        tops, heights = _tiles(row)
        ax.bar(left, heights, width, tops, align="edge", color=fills, edgecolor="black")
    tops, heights = _tiles(counts[0])
    ax.set_xticks(lefts + widths / 2, labels[0])
    ax.set_yticks(tops + heights / 2, labels[1])
    ax.invert_yaxis()
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    set_titles(ax, main, None, xlab or x.index.name, ylab or x.columns.name)
    return ax


def _tiles(counts: Floats) -> tuple[Floats, Floats]:
    """Return where each count's stretch of a unit side starts, and its length."""
    sizes = counts / (counts.sum() or 1) * max(0.5, 1 - _GAP * (len(counts) - 1))
    return np.cumsum(sizes + _GAP) - sizes - _GAP, sizes
