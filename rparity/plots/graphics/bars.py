"""``barplot`` and ``pie``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import frozen_plot, new_plot, set_titles
from rparity.plots.graphics.coordinates import read_table
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.margins import usual_ticks
from rparity.plots.graphics.overlays import text
from rparity.plots.graphics.palettes import gray_colors
from rparity.plots.graphics.parameters import graphical, widened
from rparity.plots.graphics.settings import font_size, setting
from rparity.plots.graphics.shapes import corners_of, draw_areas, draw_segments
from rparity.plots.graphics.style import recycled
from rparity.values.columns import as_series
from rparity.values.numbers import as_text
from rparity.values.vectors import is_frame, read

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PIE_COLOURS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


@graphical
def barplot(
    height: Data,
    width: Data = 1,
    space: Data = None,
    names_arg: Data = None,
    legend_text: Data = None,
    beside: bool = False,
    horiz: bool = False,
    density: Data = None,
    angle: Data = 45,
    col: Data = None,
    border: Data = 1,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    xlim: Data = None,
    ylim: Data = None,
    *,
    log: str = "",
    axes: bool = True,
    axisnames: bool = True,
    cex_names: float = 1,
    plot: bool = True,
    offset: float = 0,
    add: bool = False,
    args_legend: Mapping[str, Any] | None = None,
    ax: Axes | None = None,
) -> Floats:
    """Draw bars, as R's ``graphics::barplot`` does.

    Parameters
    ----------
    height : vector, table or matrix
        Each column of a matrix is a stack of bars or, with `beside`, a group.
    width, space : number or vector
        The bars' widths, and the gap before each as a share of their mean. With `beside`, two
        spaces are those within and between the groups.
    names_arg : vector, optional
        The names under the bars.
    axisnames, cex_names
        Whether to write those names, and their size.
    legend_text : vector or True, optional
        A key to the rows.
    args_legend : dict, optional
        More arguments for `legend`.
    beside, horiz : bool
        Whether a column's bars stand side by side, and whether the bars are horizontal.
    density, angle, col, border
        As in `rect`.
    main, sub, xlab, ylab, xlim, ylim, log, axes
        As in `plot`.
    plot, add : bool
        Whether to draw at all, and whether to draw on the current plot.
    offset : float
        Where the bars start.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    array
        The bars' middles, for adding `text` or `lines`. As in R, only those of stacks are a
        vector: the others have a column for each group.

    Examples
    --------
    >>> barplot([3, 1, 2], names_arg=["a", "b", "c"]).ravel().round(1).tolist()
    [0.7, 1.9, 3.1]
    """
    given = read_table(height)
    if is_frame(height) or given.mode in ("character", "factor"):
        raise TypeError("'height' must be a vector or a matrix of numbers")
    values = given.data if given.is_matrix else given.data[None, :]
    rows, columns = values.shape
    is_grouped = bool(beside) and given.is_matrix
    widths = recycled(width, values.size if is_grouped else columns)
    gaps = np.ravel(((0, 1) if is_grouped else 0.2) if space is None else space)
    if is_grouped and len(gaps) == 2:
        gaps = np.append(gaps[1], np.full(rows - 1, gaps[0]))
    rights = np.cumsum(np.resize(gaps, len(widths)) * widths.mean() + widths)
    middles = rights - widths / 2
    is_stacked = given.is_matrix and not is_grouped
    returned = (
        middles
        if is_stacked
        else middles.reshape(columns, -1).T
        if is_grouped
        else middles[:, None]
    )
    if not plot:
        return returned

    if np.isinf(values).any():
        raise ValueError("need finite 'ylim' values: 'height' has an infinite value")
    tops = (values if is_grouped else values.cumsum(axis=0)).ravel("F")
    bottoms = np.zeros(values.size) if is_grouped else tops - values.ravel("F")
    is_log = ("x" if horiz else "y") in log
    if is_log:
        bottoms = np.maximum(bottoms, 0.9 * np.nanmin(tops))
    sides = np.repeat([rights - widths, rights], 1 if is_grouped else rows, axis=1)
    bars = np.stack([sides.T, np.column_stack([bottoms, tops]) + offset], axis=2)
    if col is None:
        col = gray_colors(rows) if given.is_matrix else "grey"
    fills = col if is_grouped or not given.is_matrix else recycled(col, rows)
    ax = frozen_plot(ax) if add else new_plot(ax)
    shapes = corners_of(bars[..., ::-1] if horiz else bars)
    pen = {"lty": setting("lty"), "lwd": setting("lwd"), "density": density, "angle": angle}
    draw_areas(ax, shapes, fills, border, **pen)
    if not add:
        along, across = (xlim, ylim)[:: -1 if horiz else 1]
        _set_scales(ax, bars, along, across, horiz=horiz, log=is_log, axes=axes)
        names = given.names[-1] if names_arg is None else as_series(names_arg).tolist()
        places = middles
        if is_grouped and names is not None and len(names) != len(middles):
            places = returned.mean(axis=0)
        if names is not None and len(names) != len(places):
            raise ValueError(f"incorrect number of names: {len(names)} for {len(places)} bars")
        if names is not None and axisnames:
            name_ticks(ax, "y" if horiz else "x", places, names, cex_names)
        set_titles(ax, main, sub, xlab, ylab)
    entries = given.names[0] if legend_text is True else legend_text
    if entries is not None and entries is not False:
        order = slice(None, None, -1 if bool(horiz) == (is_grouped or rows == 1) else 1)
        key = {
            "x": "topright",
            "legend": as_series(entries).tolist()[order],
            "fill": recycled(col, np.size(entries))[order],
        }
        legend(**key | dict(args_legend or {}), ax=ax)
    return returned


def _set_scales(
    ax: Axes, bars: Floats, along: Data, across: Data, *, horiz: bool, log: bool, axes: bool
) -> None:
    base, value = "yx" if horiz else "xy"
    if along is None:
        along = bars[..., 0].min(), bars[..., 0].max()
    if across is None:
        low, high = np.nanmin(bars[..., 1]), np.nanmax(bars[..., 1])
        across = (low, high) if log else (min(low, -0.01 * high), max(high, -0.01 * low))
    across = tuple(np.ravel(across))
    scale = ax.xaxis if horiz else ax.yaxis
    if log:
        ax.set(**{f"{value}scale": "log"})
        scale.set_major_formatter("{x:g}")
    else:
        scale.set_major_locator(usual_ticks())
    ax.set(**{f"{base}lim": widened(along, base), f"{base}ticks": []})
    ax.set(**{f"{value}lim": across if across[0] != across[1] else widened(across, value)})
    ax.spines[:].set_visible(False)
    ax.spines["bottom" if horiz else "left"].set_visible(bool(axes))
    ax.tick_params(base, length=0)  # type: ignore[arg-type]
    if not axes:
        scale.set_ticks([])


def name_ticks(ax: Axes, name: str, places: Any, names: Any, cex: float = 1) -> None:
    """Write names along the axis ``"x"`` or ``"y"``. As in R, those with no room are left out."""
    texts = [plain(as_text(each)) for each in names]
    size = font_size(0.9 * cex)
    is_across = name == "y" or setting("las") in (2, 3)
    needed = 0.8 * size if is_across else 0.55 * size * np.mean([len(each) + 1 for each in texts])
    room = ax.bbox.size[int(name == "y")] * 72 / ax.figure.dpi / len(texts)
    every = int(np.ceil(needed * setting("cex_axis") / room))
    axis = ax.xaxis if name == "x" else ax.yaxis
    axis.set_ticks(places[::every], texts[::every])
    axis.set_tick_params(labelsize=size)


@graphical
def pie(
    x: Data,
    labels: Data = None,
    *,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    col: Data = _PIE_COLOURS,
    border: Data = 1,
    main: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a pie chart, as R's ``graphics::pie`` does.

    Parameters
    ----------
    x : vector or table
        The sizes of the slices.
    labels : vector, optional
        By default the names of `x`.
    radius : float
        The size of the pie, in a plot that runs from -1 to 1.
    clockwise : bool
        Whether the slices follow each other clockwise.
    init_angle : float, optional
        Where the first slice starts, in degrees.
    col, border : colours
        The colours of the slices and of their outlines.
    main : str, optional
        The title.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> [label.get_text() for label in pie([1, 3], ["a", "b"]).texts]
    ['a', 'b']
    """
    given = read(x)
    values = given.numbers().ravel("F")
    if not (values >= 0).all() or not 0 < values.sum() < np.inf:
        raise ValueError("'x' values must be positive and finite.")
    start = np.radians((90 if clockwise else 0) if init_angle is None else init_angle)
    turns = np.append(0, values.cumsum()) / values.sum()
    edges = start + 2 * np.pi * (-turns if clockwise else turns)

    def rim(angles: Floats) -> Floats:
        return radius * np.column_stack([np.cos(angles), np.sin(angles)])

    ax = new_plot(ax, fitted=False)
    ax.set(xlim=(-1.08, 1.08), ylim=(-1.08, 1.08), aspect=1, xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    arcs = np.linspace(edges[:-1], edges[1:], 100).T
    fills = list(col) if isinstance(col, tuple) else col
    draw_areas(ax, [np.vstack([rim(arc), (0, 0)]) for arc in arcs], fills, border)
    middles = rim(arcs.mean(axis=1))
    draw_segments(ax, np.stack([middles, 1.05 * middles], axis=1), 1)
    names = given.names[0] if labels is None else labels
    sides = np.where(middles[:, 0] < 0, 2, 4)
    text(1.1 * middles, labels=names, pos=sides, offset=0, xpd=True, ax=ax)
    set_titles(ax, main)
    return ax
