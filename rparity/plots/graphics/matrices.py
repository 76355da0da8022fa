"""Plots of a whole matrix: ``matplot``, ``matlines`` and ``image``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import frozen_plot
from rparity.plots.graphics.coordinates import label_of, read_table
from rparity.plots.graphics.overlays import draw_series
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.style import colours, recycled

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SERIES_SYMBOLS = "1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
YELLOW_TO_RED = (  # R's default for an image
    *("#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100"),
    *("#F28400", "#ED6200", "#E13C00", "#C32200", "#A20706", "#7D0025"),
)
_MOST_CELLS_SEEN = 2000  # along a side; more are finer than the pixels, and drawn as one image


@graphical
def matplot(
    x: Data,
    y: Data = None,
    type: Data = "p",
    lty: Data = range(1, 6),
    lwd: Data = 1,
    *,
    pch: Data = None,
    col: Data = range(1, 7),
    cex: Data = 1,
    bg: Data = 0,
    add: bool = False,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw each column of a matrix as a series, as R's ``graphics::matplot`` does.

    Parameters
    ----------
    x, y : vectors or matrices
        With one alone, it is drawn against the rows' numbers.
    type, lty, lwd, pch, col, cex, bg
        As in `points`, with one value for each column. By default a column's symbol is its number.
    add : bool
        Draw on the current plot.
    ax : Axes, optional
        Where to draw. By default, the current axes.
    **options
        The titles, limits and ``log``, as in `plot`.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> len(matplot([[1, 4], [2, 3], [3, 5]], type="l").lines)
    2
    """
    titles = {"xlab": "" if y is None else label_of(x, "x")}
    titles["ylab"] = label_of(x if y is None else y, "y")
    up = _columns(x if y is None else y)
    across = np.arange(1.0, len(up) + 1)[:, None] if y is None else _columns(x)
    if len(across) != len(up):
        raise ValueError("'x' and 'y' must have same number of rows")
    if add:
        ax = frozen_plot(ax)
    else:
        ends = ([np.nanmin(values), np.nanmax(values)] for values in (across, up))
        ax = plot_xy(*ends, "n", ax=ax, **titles | options)
    count = max(across.shape[1], up.shape[1])
    pch = _SERIES_SYMBOLS if pch is None else pch
    given = {"type": type, "pch": pch, "lty": lty, "lwd": lwd, "col": col, "cex": cex, "bg": bg}
    for name in ("type", "pch"):  # one text holds a letter for each column
        given[name] = list(given[name]) if isinstance(given[name], str) else given[name]
    looks = {name: recycled(values, count) for name, values in given.items()}
    for j in range(count):
        look = {name: values[j] for name, values in looks.items()}
        draw_series(ax, across[:, j % across.shape[1]], up[:, j % up.shape[1]], **look)
    return ax


@graphical
def matlines(x: Data, y: Data = None, type: Data = "l", **options: Any) -> Axes:
    """Add each column of a matrix as a line, as R's ``graphics::matlines`` does.

    Parameters
    ----------
    x, y, type, **options
        As in `matplot`.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> ax = matplot([[1, 4], [2, 3]])
    >>> len(matlines([[1, 4], [2, 3]]).lines)
    2
    """
    return matplot(x, y, type, add=True, **options)


def _columns(values: Data) -> Floats:
    numbers = read_table(values).numbers()
    return numbers.reshape(len(numbers), -1)


@graphical
def image(
    x: Data = None,
    y: Data = None,
    z: Data = None,
    zlim: Data = None,
    xlim: Data = None,
    ylim: Data = None,
    col: Data = None,
    add: bool = False,
    *,
    breaks: Data = None,
    useRaster: bool = False,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """Draw a matrix as coloured cells, as R's ``graphics::image`` does.

    As in R, its rows run from left to right and its columns from the bottom up.

    Parameters
    ----------
    x, y : vectors, optional
        The middles or the edges of the cells; by default from 0 to 1.
    z : matrix
        It may also stand first.
    zlim : pair, optional
        The values that the colours span. Cells beyond them stay empty.
    xlim, ylim : pairs, optional
        The limits of the axes.
    col, breaks : vectors, optional
        The colours from low to high, and the edges of the values that each stands for.
    add : bool
        Draw on the current plot.
    useRaster : bool
        Store the cells as pixels in a PDF or SVG file.
    ax : Axes, optional
        Where to draw. By default, the current axes.
    **options
        The titles, ``axes`` and ``asp``, as in `plot`.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> image([[1, 2], [3, 4]]).get_xlim() == (-0.5, 1.5)
    True
    """
    from matplotlib.colors import ListedColormap, NoNorm

    if isinstance(x, Mapping):
        x, y, z = x["x"], x["y"], x["z"]
    if z is None:
        x, z = None, x
    if np.ndim(z) != 2 or read_table(z).mode == "character":
        raise TypeError("'z' must be a matrix of numbers")
    values = read_table(z).data
    across, up = _cell_edges(x, values.shape[0]), _cell_edges(y, values.shape[1])
    scheme = list(YELLOW_TO_RED) if col is None else col
    levels = colour_levels(values, np.size(scheme), zlim, breaks)
    if add:
        ax = frozen_plot(ax)
    else:
        titles = {"xlab": label_of(x, ""), "ylab": label_of(y, "")}
        limits = {"xlim": xlim, "ylim": ylim, "xaxs": "i", "yaxs": "i"}
        ax = plot_xy(across[[0, -1]], up[[0, -1]], "n", ax=ax, **titles | limits | options)
    inks = ListedColormap(colours(scheme, np.size(scheme)))
    cells = np.ma.masked_less(levels.T, 0)
    if max(values.shape) > _MOST_CELLS_SEEN and ax.get_xscale() == ax.get_yscale() == "linear":
        ax.pcolorfast(across, up, cells, cmap=inks, norm=NoNorm())
    else:
        ax.pcolormesh(across, up, cells, cmap=inks, norm=NoNorm(), rasterized=bool(useRaster))
    return ax


def _cell_edges(given: Data, n: int) -> Floats:
    places = np.linspace(0, 1, n) if given is None else np.ravel(given).astype(float)
    if (np.diff(places) <= 0).any():
        raise ValueError("increasing 'x' and 'y' values expected")
    if len(places) == n + 1:
        return places
    if len(places) != n:
        raise ValueError("dimensions of z are not length(x)(-1) times length(y)(-1)")
    halves = np.diff(places) / 2 if n > 1 else np.ones(1)
    return np.concatenate([places[:1] - halves[0], places + np.append(halves, halves[-1])[:n]])


def colour_levels(values: Floats, count: int, zlim: Data, breaks: Data) -> Any:
    """Return each value's colour, from 0, or -1 where it has none."""
    if breaks is not None:
        edges = np.sort(np.ravel(breaks))
        if len(edges) != count + 1:
            raise ValueError("must have one more break than colour")
        levels = np.where(values == edges[0], 0, np.searchsorted(edges, values) - 1)
    else:
        finite = values[np.isfinite(values)]
        low, high = (finite.min(), finite.max()) if zlim is None else np.ravel(zlim)
        if low == high:
            low, high = low - (0.4 * abs(low) or 1), high + (0.4 * abs(low) or 1)
        levels = np.floor((count - 1e-5) * (values - low) / (high - low) + 1e-7)
    return np.where((levels >= 0) & (levels < count), levels, -1).astype(np.int64)
