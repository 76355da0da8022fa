"""Rarer charts: dots, parallel coordinates, stars and contours."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.base.merging import data_matrix
from rparity.base.pretty import pretty
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import current_plot, fit_margins
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.matrices import YELLOW_TO_RED, matplot
from rparity.plots.graphics.overlays import abline, lines, points, text
from rparity.plots.graphics.palettes import colorRampPalette
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.shapes import polygon, segments
from rparity.plots.graphics.style import colours, recycled
from rparity.values.arguments import r_function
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


@r_function
def stars(
    x: Data,
    *,
    scale: bool = True,
    radius: bool = True,
    labels: Data = None,
    locations: Data = None,
    len: float = 1,
    draw_segments: bool = False,
    col_segments: Data = None,
    col_stars: Data = None,
    col_lines: Data = 1,
    add: bool = False,
    nrow: int | None = None,
    ncol: int | None = None,
    key_loc: Data = None,
    main: str | None = None,
) -> Axes:
    """Draw R's ``stars``: a figure for each row, with a ray for each column scaled from 0 to 1."""
    matrix = read(data_matrix(x))
    rays, (n, p) = matrix.numbers(), matrix.data.shape
    if scale:
        low, high = np.nanmin(rays, 0), np.nanmax(rays, 0)
        rays = (rays - low) / np.where(high > low, high - low, 1)
    rays = np.nan_to_num(rays)
    if locations is None:
        across = int(ncol or math.ceil(n / (nrow or math.ceil(math.sqrt(n)))))
        rows, columns = np.divmod(np.arange(n), across)
        centres = 2.3 * (columns + 1 + 1j * (rows.max() + 1 - rows))  # as complex numbers
    else:
        centres = np.broadcast_to(
            read(data_matrix(locations)).numbers().reshape(-1, 2) @ [1, 1j], n
        )
    if key_loc is not None:  # one more figure, whose rays are all whole
        centres = np.append(centres, complex(*np.ravel(key_loc)))
        rays = np.vstack([rays, np.ones(p)])
    reach = len * rays.max()
    corners = [
        (side.min() - 1.3 * reach, side.max() + reach) for side in (centres.real, centres.imag)
    ]
    bare = {"xlab": "", "ylab": "", "axes": False, "asp": 1}
    ax = current_plot() if add else plot_xy(*corners, "n", main=main, **bare)
    turns = len * np.exp(2j * np.pi * np.arange(p) / p)
    arc = np.append(0, np.exp(2j * np.pi * np.linspace(0, 1 / p, 20)))
    fills = recycled("transparent" if col_stars is None else col_stars, centres.size)
    wedge_fills = recycled(np.arange(1, p + 1) if col_segments is None else col_segments, p)
    outlines = [*recycled(col_lines, n), 1]
    for centre, lengths, fill, outline in zip(centres, rays, fills, outlines, strict=False):
        tips = centre + lengths * turns
        if draw_segments:
            for wedge, ink in zip(
                centre + np.outer(lengths * turns, arc), wedge_fills, strict=True
            ):
                polygon(wedge.real, wedge.imag, col=ink, lwd=0.25, ax=ax)
        else:
            polygon(tips.real, tips.imag, col=fill, border=outline, lwd=0.25, ax=ax)
            if radius:
                segments(centre.real, centre.imag, tips.real, tips.imag, lwd=0.25, ax=ax)
    names = matrix.names[0] or np.arange(1, n + 1) if labels is None else labels
    look = {"cex": min(0.8, 7 / np.ptp(corners[0])), "xpd": True, "ax": ax}
    if np.size(locations) != 2:  # stars on one centre have no names
        text(centres.real[:n], centres.imag[:n] - reach, names, (0.5, 1), **look)
    if key_loc is not None:
        around = centres[-1] + 1.35 * turns * np.exp(1j * np.pi / p * bool(draw_segments))
        text(around.real, around.imag, matrix.names[1] or np.arange(1, p + 1), **look)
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
    across, up, heights = grid_of(x, y, z)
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


@graphical
def filled_contour(
    x: Data = None,
    y: Data = None,
    z: Data = None,
    *,
    levels: Data = None,
    nlevels: int = 20,
    color_palette: Callable[[int], Data] | None = None,
    col: Data = None,
    **options: Any,
) -> Axes:
    """Draw R's ``filled.contour``: a colour for each band between two `levels`, and their key."""
    across, up, heights = grid_of(x, y, z)
    if levels is None:
        levels = pretty([np.nanmin(heights), np.nanmax(heights)], nlevels)
    count = np.size(levels) - 1
    if col is None:
        col = (color_palette or colorRampPalette(YELLOW_TO_RED))(count)
    frame = {"xlab": "", "ylab": "", "xaxs": "i", "yaxs": "i"} | options
    ax = plot_xy(across[[0, -1]], up[[0, -1]], "n", **frame)
    bands = ax.contourf(across, up, heights.T, np.ravel(levels), colors=colours(col, count))
    ax.figure.colorbar(bands, ax.inset_axes((1.03, 0, 0.05, 1)))
    fit_margins(ax)
    return ax


def grid_of(x: Data, y: Data, z: Data) -> tuple[Floats, Floats, Floats]:
    """Read a matrix of heights, and the places of its rows and of its columns."""
    if isinstance(x, dict):
        x, y, z = x["x"], x["y"], x["z"]
    elif z is None:
        x, z = None, x
    heights = read(z).numbers()
    across, up = (
        np.linspace(0, 1, count) if side is None else read(side).numbers()
        for side, count in zip((x, y), heights.shape, strict=True)
    )
    return across, up, heights
