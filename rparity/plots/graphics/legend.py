"""``legend``: a key to the current plot's symbols, lines and fills."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import current_plot, fit_margins
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import (
    colour,
    colours,
    line_style,
    recycled,
    symbol_fill,
    symbol_parts,
    text_look,
)
from rparity.values.arguments import match_choice
from rparity.values.columns import as_series
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLACES = {
    "bottomright": "lower right",
    "bottom": "lower center",
    "bottomleft": "lower left",
    "left": "center left",
    "topleft": "upper left",
    "top": "upper center",
    "topright": "upper right",
    "right": "center right",
    "center": "center",
}


@graphical
def legend(
    x: Data,
    y: Data = None,
    legend: Data = None,
    fill: Data = None,
    col: Data = 1,
    *,
    lty: Data = None,
    lwd: Data = None,
    pch: Data = None,
    bty: str = "o",
    bg: Data = "white",
    border: Data = 1,
    box_lty: int | str = 1,
    box_lwd: float = 1,
    box_col: Data = 1,
    pt_bg: Data = 0,
    cex: float = 1,
    pt_cex: Data = None,
    pt_lwd: float = 1,
    xjust: float = 0,
    yjust: float = 1,
    x_intersp: float = 1,
    y_intersp: float = 1,
    seg_len: float = 2,
    text_col: Data = 1,
    text_font: int = 1,
    text_width: float | None = None,
    title_col: Data = None,
    title_adj: float = 0.5,
    title_cex: float | None = None,
    ncol: int = 1,
    horiz: bool = False,
    title: str | None = None,
    inset: Data = 0,
    ax: Axes | None = None,
) -> Axes:
    """Add a key to the current plot, as R's ``graphics::legend`` does.

    Parameters
    ----------
    x, y
        A place such as ``"topright"``, or the coordinates of the key's top left corner. They
        may also be two opposite corners, or a dict of ``x`` and ``y``.
    legend : vector
        The entries. After a named place, they may stand second.
    fill : colours, optional
        Draw a filled box for each entry.
    col, lty, lwd, pch, pt_bg, pt_cex, pt_lwd
        The entries' lines and symbols, as in `points`.
    bty : {"o", "n"}
        Whether the key has a box.
    bg, box_lty, box_lwd, box_col
        The box's fill and outline.
    xjust, yjust : float
        Which point of the key lies at `x` and `y`, from 0 (left, bottom) to 1.
    x_intersp, y_intersp, seg_len : float
        The room after a symbol and between rows, and the length of a line.
    border : colours
        The outlines of the `fill` boxes.
    cex, text_col, text_font, title_cex, title_col, title_adj
        The look of the entries and of the title.
    text_width : float, optional
        The least width of an entry, in the units of the x axis.
    ncol : int
        The number of columns of entries.
    horiz : bool
        Whether the entries stand in one row.
    title : str, optional
        The title.
    inset : float or pair
        The distance from the plot's edges, as a share of its size.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2], col=[1, 2])
    >>> key = legend("topleft", legend=["a", "b"], col=[1, 2], pch=1).get_legend()
    >>> [entry.get_text() for entry in key.get_texts()]
    ['a', 'b']
    """
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    ax, cex = current_plot(ax), np.ravel(cex)[0]
    if isinstance(x, Mapping):
        if not {"x", "y"} <= x.keys():
            raise ValueError("'x' is a list, but does not have components 'x' and 'y'")
        x, y, legend = x["x"], x["y"], y if legend is None else legend
    if isinstance(x, str):
        legend = y if legend is None else legend
        sideways, upright = np.resize(inset, 2)
        place: dict[str, Any] = {
            "loc": _PLACES[match_choice(x, list(_PLACES), "x")],
            "bbox_to_anchor": (sideways, upright, 1 - 2 * sideways, 1 - 2 * upright),
        }
    else:
        upright, sideways = ("lower", "center", "upper"), ("left", "center", "right")
        corner = f"{upright[round(2 * yjust)]} {sideways[round(2 * xjust)]}"
        place = {
            "loc": corner.replace("center center", "center"),
            "bbox_to_anchor": (np.min(x), np.max(y)),
            "bbox_transform": ax.transData,
        }
    if legend is None or not np.size(legend):
        raise ValueError("'legend' is of length 0: give the entries' texts")
    entries = [plain(as_text(entry)) for entry in as_series(legend)]
    n = len(entries)
    if text_width is not None and pd.notna(widest := np.ravel(text_width).max()):
        # A letter is about half as wide as high, and so is an en space.
        points = widest / np.ptp(ax.get_xlim()) * ax.bbox.width * 72 / ax.figure.dpi
        entries = [
            entry.ljust(round(2 * points / font_size(cex)), "\N{EN SPACE}") for entry in entries
        ]

    inks, backgrounds = colours(col, n), colours(pt_bg, n)
    sizes = 0.5 * font_size() * recycled(cex if pt_cex is None else pt_cex, n)
    handles: list[list[Any]] = [[Line2D([], [], ls="none")] for _ in entries]
    for i, handle in enumerate(handles):
        if fill is not None:
            handle.append(Patch(facecolor=colours(fill, n)[i], edgecolor=colours(border, n)[i]))
        if lty is not None or lwd is not None:
            style, width = (recycled(1 if given is None else given, n)[i] for given in (lty, lwd))
            if pd.notna(style) and pd.notna(width):  # NA leaves an entry without a line
                handle.append(Line2D([], [], color=inks[i], ls=line_style(style), lw=0.75 * width))
        if pch is not None:
            symbol = recycled(pch, n)[i]
            paint = {
                "mew": 0.75 * pt_lwd,
                "mec": inks[i],
                "mfc": symbol_fill(symbol, inks[i], backgrounds[i]),
            }
            handle += [
                Line2D([], [], ls="none", marker=marker, ms=sizes[i] * size, **paint)
                for marker, size in symbol_parts(symbol)
            ]
    if (earlier := ax.get_legend()) is not None:
        ax.add_artist(earlier)  # or matplotlib would replace it
    look = text_look(0.9 * cex, 1, text_font)
    key = ax.legend(
        [tuple(handle) for handle in handles],
        entries,
        ncols=n if horiz else ncol,
        frameon=bty != "n",
        fancybox=False,
        edgecolor=colour(box_col),
        prop={"size": look["fontsize"], "weight": look["fontweight"], "style": look["fontstyle"]},
        handletextpad=0.8 * x_intersp,
        labelspacing=1.2 * y_intersp - 0.8,
        handlelength=seg_len,
        alignment=("left", "center", "right")[round(2 * title_adj)],
        labelcolor=[tuple(ink) for ink in colours(text_col, n)],
        title=title and plain(title),
        **place,
    )
    key.get_frame().set(facecolor=colour(bg), ls=line_style(box_lty), lw=0.75 * box_lwd)
    key.get_title().set(
        **text_look(0.9 * (title_cex or cex), text_col if title_col is None else title_col)
    )
    if np.min(inset) < 0:
        fit_margins(ax)
    return ax
