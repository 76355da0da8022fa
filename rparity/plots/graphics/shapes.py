"""Shapes that are added to a plot: ``segments``, ``arrows``, ``rect``, ``polygon`` and ``rug``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import frozen_plot
from rparity.plots.graphics.coordinates import coordinates
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.style import colours, line_style, recycled
from rparity.values.arguments import as_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_HEADS = ("-", "<-", "->", "<->")  # by R's `code`
_HATCHES = "-/|\\"  # at 0, 45, 90 and 135 degrees


@graphical
def segments(
    x0: Data,
    y0: Data,
    x1: Data = None,
    y1: Data = None,
    col: Data = 1,
    lty: Data = 1,
    lwd: Data = 1,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Add lines between pairs of points, as R's ``graphics::segments`` does.

    Parameters
    ----------
    x0, y0, x1, y1 : vectors
        The starts and the ends, which are recycled. `x1` or `y1` may be left out.
    col, lty, lwd
        As in `points`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> segments(1, 1, 3, 2).collections[-1].get_segments()[0].tolist()
    [[1.0, 1.0], [3.0, 2.0]]
    """
    ax = frozen_plot(ax)
    draw_segments(ax, _pairs(x0, y0, x1, y1), col, lty, lwd)
    return ax


@graphical
def arrows(
    x0: Data,
    y0: Data,
    x1: Data = None,
    y1: Data = None,
    length: float = 0.25,
    angle: float = 30,
    code: int = 2,
    col: Data = 1,
    lty: Data = 1,
    lwd: Data = 1,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Add arrows between pairs of points, as R's ``graphics::arrows`` does.

    Parameters
    ----------
    x0, y0, x1, y1 : vectors
        As in `segments`.
    length, angle : float
        The length of a head's edges in inches, and their angle to the shaft.
    code : 0, 1, 2 or 3
        No head, a head at the start, at the end, or at both.
    col, lty, lwd
        As in `points`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> len(arrows(1, 1, [2, 3], 3, length=0.1).patches)
    2
    """
    from matplotlib.patches import FancyArrowPatch

    if code not in range(4):
        raise ValueError(f"invalid arrow head specification: 'code' is 0 to 3 (got {code})")
    ax, ends = frozen_plot(ax), _pairs(x0, y0, x1, y1)
    edge, turn = 72 * as_number(length, "length"), np.radians(as_number(angle, "angle"))
    style = "-"
    if code and edge and turn:
        style = f"{_HEADS[int(code)]},head_length={edge * np.cos(turn):f}"
        style += f",head_width={edge * np.sin(turn):f}"
    looks = colours(col, len(ends)), recycled(lty, len(ends)), recycled(lwd, len(ends))
    for (start, end), ink, dashes, width in zip(ends, *looks, strict=True):
        if np.isfinite([start, end]).all() and (start != end).any():
            arrow = FancyArrowPatch(start, end, arrowstyle=style, shrinkA=0, shrinkB=0)
            ax.add_artist(arrow).set(color=ink, ls=line_style(dashes), lw=0.75 * width)
    return ax


@graphical
def rect(
    xleft: Data,
    ybottom: Data,
    xright: Data,
    ytop: Data,
    density: float | None = None,
    angle: float = 45,
    col: Data = None,
    border: Data = None,
    lty: Data = 1,
    lwd: Data = 1,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Add rectangles, as R's ``graphics::rect`` does.

    Parameters
    ----------
    xleft, ybottom, xright, ytop : vectors
        The coordinates of the four sides.
    density, angle : float, optional
        Shade with about so many lines to the inch, at the nearest multiple of 45 degrees.
    col, border : colours, optional
        The fill and the outline. NA or False leaves the outline out.
    lty, lwd
        As in `points`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> len(rect(1, 1, [2, 3], 2, border="red").collections[-1].get_paths())
    2
    """
    ax, boxes = frozen_plot(ax), _pairs(xleft, ybottom, xright, ytop)
    draw_areas(ax, corners_of(boxes), col, border, lty=lty, lwd=lwd, density=density, angle=angle)
    return ax


@graphical
def polygon(
    x: Data,
    y: Data = None,
    density: float | None = None,
    angle: float = 45,
    border: Data = None,
    col: Data = None,
    lty: Data = 1,
    *,
    lwd: Data = 1,
    ax: Axes | None = None,
) -> Axes:
    """Add polygons, as R's ``graphics::polygon`` does.

    Parameters
    ----------
    x, y : vectors, one table of two columns, or a `density`
        The corners. A missing value starts a new polygon.
    density, angle, border, col, lty, lwd
        As in `rect`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> polygon([1, 2, 3], [1, 3, 1], col="gold") is ax
    True
    """
    ax, corners = frozen_plot(ax), np.column_stack(coordinates(x, y)[:2])
    parts = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
    rings = [part[~np.isnan(part).any(axis=1)] for part in parts]
    rings = [ring for ring in rings if len(ring)]
    draw_areas(ax, rings, col, border, lty=lty, lwd=lwd, density=density, angle=angle)
    return ax


@graphical
def rug(
    x: Data,
    ticksize: float = 0.03,
    side: int = 1,
    lwd: float = 0.5,
    col: Data = 1,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Mark each value on a side of the plot, as R's ``graphics::rug`` does.

    Parameters
    ----------
    x : vector
        The positions of the marks.
    ticksize : float
        The marks' length, as a share of the plot.
    side : 1, 2, 3 or 4
        The bottom, left, top or right.
    lwd, col
        As in `points`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> len(rug([1.5, 2.5]).collections[-1].get_segments())
    2
    """
    ax, edge = frozen_plot(ax), 0.0 if side in (1, 2) else 1.0
    ends = _pairs(x, edge, x, abs(edge - ticksize))
    marks = draw_segments(ax, ends if side in (1, 3) else ends[..., ::-1], col, 1, lwd)
    along = ax.get_xaxis_transform() if side in (1, 3) else ax.get_yaxis_transform()
    marks.set(transform=along, gid="rug")
    return ax


def _pairs(x0: Data, y0: Data, x1: Data, y1: Data) -> Floats:
    """Return recycled coordinates as (pairs, 2 ends, x and y)."""
    if x1 is None and y1 is None:
        raise ValueError("one of 'x1' and 'y1' must be given")
    given = [np.ravel(v, "F") for v in (x0, y0, x0 if x1 is None else x1, y0 if y1 is None else y1)]
    n = max(map(len, given)) if all(map(len, given)) else 0
    return (
        np.column_stack([np.resize(values, n) for values in given]).astype(float).reshape(n, 2, 2)
    )


def corners_of(boxes: Floats) -> Floats:
    """Return all four corners of boxes that are given as (boxes, 2 opposite corners, x and y)."""
    return np.dstack([boxes[:, [0, 1, 1, 0], 0], boxes[:, [0, 0, 1, 1], 1]])


def _pens(n: int, lty: Data, lwd: Data) -> dict[str, Any]:
    types = recycled(lty, min(n, np.size(lty)) or 1)
    styles = [line_style(each) for each in types]
    widths = 0.75 * recycled(lwd, max(n, 1)) * np.resize([s != "none" for s in styles], max(n, 1))
    styles = ["solid" if style == "none" else style for style in styles]
    styles = styles if len(styles) == 1 else [styles[i % len(styles)] for i in range(n)]
    return {"linestyles": styles, "linewidths": widths if np.ptp(widths) else widths[:1]}


def draw_segments(ax: Axes, ends: Any, col: Data, lty: Data = 1, lwd: Data = 1) -> Any:
    from matplotlib.collections import LineCollection

    lines = LineCollection(ends, colors=colours(col, len(ends)), **_pens(len(ends), lty, lwd))
    return ax.add_collection(lines, autolim=False)


def draw_areas(
    ax: Axes,
    rings: Any,
    col: Data,
    border: Data,
    *,
    lty: Data = 1,
    lwd: Data = 1,
    density: Data = None,
    angle: Data = 45,
) -> None:
    """Fill or shade the polygons with these corners, and outline them."""
    from matplotlib.collections import PolyCollection

    n = len(rings)
    fills = colours(0 if col is None else col, n)
    edges = colours(1 if border is None else border, n)
    if density is None:
        areas = PolyCollection(rings, fc=fills, ec=edges, **_pens(n, lty, lwd))
        ax.add_collection(areas, autolim=False)
        return
    inks = colours(1 if col is None else col, n)
    for ring, ink, lines, turn in zip(
        rings, inks, recycled(density, n), recycled(angle, n), strict=True
    ):
        if lines > 0:
            strokes = _HATCHES[round(turn / 45) % 4].ljust(1) * int(np.ceil(lines / 6))
            shaded = PolyCollection([ring], fc="none", ec=ink, lw=0, hatch=strokes)
            ax.add_collection(shaded, autolim=False)
    draw_areas(ax, rings, None, border, lty=lty, lwd=lwd)
