"""Rarer charts: dots, parallel coordinates, contours, and points in three dimensions."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.base.merging import data_matrix
from rparity.base.pretty import pretty
from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import current_plot, fit_margins, new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.matrices import matplot
from rparity.plots.graphics.overlays import abline, lines, points, text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.shapes import polygon, segments
from rparity.plots.graphics.style import colours, recycled, symbol_fill, symbol_parts
from rparity.values.numbers import as_text
from rparity.values.vectors import read

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@graphical
def dotchart(
    x: Data, labels: Data = None, *, pch: Data = 21, color: Data = 1, cex: float = 1, **options: Any
) -> Axes:
    """Draw R's ``dotchart`` of a vector: a dot on a line for each value, from the bottom up."""
    vector = read(x)
    if vector.is_matrix and vector.data.shape[1] > 1:
        raise ValueError("dotchart takes one vector here; draw each column on its own")
    rows, values = np.arange(1, vector.data.size + 1), vector.numbers().ravel()
    frame = {"xlab": "", "ylab": "", "ylim": (0, len(rows) + 1), "yaxs": "i"}
    color = options.pop("col", color)
    ax = plot_xy(values, rows, "n", **frame | options)
    abline(h=rows, col="gray", lty="dotted", ax=ax)
    points(values, rows, pch=pch, col=color, cex=cex, ax=ax)
    names = vector.names[0] if labels is None else read(labels).as_mode("character").flat.tolist()
    ax.set_yticks(rows if names else [], list(map(plain, names or ())), size=font_size(0.9 * cex))
    ax.tick_params("y", length=0, labelrotation=0)
    fit_margins(ax)
    return ax


@graphical
def parcoord(x: Data, col: Data = 1, lty: Data = 1, **options: Any) -> Axes:
    """Draw MASS's ``parcoord``: a line for each row, across columns scaled from 0 to 1."""
    matrix = read(x)
    low, high = np.nanmin(matrix.numbers(), axis=0), np.nanmax(matrix.numbers(), axis=0)
    places, frame = np.arange(1, len(low) + 1), {"xlab": "", "ylab": "", "axes": False}
    shares = ((matrix.numbers() - low) / (high - low)).T
    ax = matplot(places, shares, type="l", col=col, lty=lty, **frame | options)
    for place in places:
        lines([place, place], [0, 1], col="grey70", ax=ax)
    ax.set_xticks(places, list(map(plain, matrix.names[1] or places)))
    return ax


def stars(
    x: Data,
    *,
    labels: Data = None,
    draw_segments: bool = False,
    col_stars: Data = None,
    ncol: int | None = None,
    main: str | None = None,
) -> Axes:
    """Draw R's ``stars``: a figure for each row, with a ray for each column scaled from 0 to 1."""
    matrix = read(data_matrix(x))
    values, (n, p) = matrix.numbers(), matrix.data.shape
    with np.errstate(invalid="ignore"):
        rays = np.nan_to_num(
            (values - np.nanmin(values, 0))
            / np.ptp(np.nan_to_num(values, nan=np.nanmin(values, 0)), 0)
        )
    across = math.ceil(n / math.ceil(math.sqrt(n))) if ncol is None else int(ncol)
    rows, columns = np.divmod(np.arange(n), across)
    centres = 2.3 * (columns + 1 + 1j * (rows.max() + 1 - rows))  # as complex numbers
    corners = (
        np.array([centres.real.min() - 1, centres.real.max() + 1]),
        [1, centres.imag.max() + 1],
    )
    ax = plot_xy(*corners, "n", main=main, xlab="", ylab="", axes=False, asp=1)
    turns = np.exp(2j * np.pi * np.arange(p) / p)
    arc, fills = (
        np.append(0, np.exp(2j * np.pi * np.linspace(0, 1 / p, 20))),
        recycled("transparent" if col_stars is None else col_stars, n),
    )
    for centre, lengths, fill in zip(centres, rays, fills, strict=True):
        tips = centre + lengths * turns
        if draw_segments:
            for j, wedge in enumerate(centre + np.outer(lengths * turns, arc), start=1):
                polygon(wedge.real, wedge.imag, col=j, lwd=0.25, ax=ax)
        else:
            polygon(tips.real, tips.imag, col=fill, lwd=0.25, ax=ax)
            segments(centre.real, centre.imag, tips.real, tips.imag, lwd=0.25, ax=ax)
    names = matrix.names[0] or np.arange(1, n + 1) if labels is None else labels
    text(centres.real, centres.imag - 1.15, names, cex=min(0.8, 4 / across), xpd=True, ax=ax)
    return ax


@graphical
def contour(
    x: Data = None,
    y: Data = None,
    z: Data = None,
    nlevels: int = 10,
    levels: Data = None,
    *,
    drawlabels: bool = True,
    col: Any = 1,
    add: bool = False,
    **options: Any,
) -> Axes:
    """Draw R's ``contour``: the lines along which a matrix keeps each of its `levels`."""
    if isinstance(x, dict):
        x, y, z = x["x"], x["y"], x["z"]
    elif z is None:
        x, z = None, x
    heights = read(z).numbers()
    across, up = (
        np.linspace(0, 1, count) if side is None else read(side).numbers()
        for side, count in zip((x, y), heights.shape, strict=True)
    )
    if levels is None:
        levels = pretty([np.nanmin(heights), np.nanmax(heights)], nlevels)
    width, frame = 0.75 * options.get("lwd", 1), {"xlab": "", "ylab": ""} | options
    ax = current_plot() if add else plot_xy(across[[0, -1]], up[[0, -1]], "n", **frame)
    ends = {"xlim": ax.get_xlim(), "ylim": ax.get_ylim()}
    pen = {"colors": colours(col, np.size(levels)), "linewidths": width, "linestyles": "solid"}
    drawn = ax.contour(across, up, heights.T, np.sort(np.ravel(levels)), **pen)
    if drawlabels:
        ax.clabel(drawn, fmt=as_text, fontsize=font_size(0.6))
    ax.set(**ends)
    return ax


def scatterplot3d(
    x: Data,
    y: Data = None,
    z: Data = None,
    color: Data = 1,
    pch: Data = 1,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    zlab: str | None = None,
) -> Axes:
    """Draw scatterplot3d's plot on matplotlib's 3-D axes, which can be turned with the mouse."""
    matrix = read(x if y is None else np.column_stack([read(side).flat for side in (x, y, z)]))
    if not matrix.is_matrix or matrix.data.shape[1] < 3:
        raise ValueError("at least 3 columns are needed")
    flat = new_plot(None)
    flat.set_axis_off()
    ax: Any = flat.inset_axes((0, 0, 1, 1), projection="3d")
    values = matrix.numbers()[:, :3]
    inks, symbols = colours(color, len(values)), pd.Series(recycled(pch, len(values)))
    for symbol, rows in symbols.groupby(symbols).indices.items():
        fill = symbol_fill(symbol, inks[rows], "none")
        look = {"marker": symbol_parts(symbol)[0][0], "edgecolors": inks[rows], "facecolors": fill}
        ax.scatter(*values[rows].T, depthshade=False, **look)
    names = (matrix.names[1] or "xyz")[:3]
    for axis, given, name in zip("xyz", (xlab, ylab, zlab), names, strict=True):
        ax.set(**{f"{axis}label": plain(name if given is None else given)})
    ax.set_box_aspect(None, zoom=0.9)
    set_titles(flat, main)
    return ax
