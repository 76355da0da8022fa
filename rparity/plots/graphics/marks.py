"""Charts with one mark for each value: ``stripchart``, ``symbols`` and ``balloonplot``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.base.random import runif
from rparity.numerics.types import Data
from rparity.plots.graphics.boxplot import groups_of, groups_of_formula
from rparity.plots.graphics.canvas import fit_margins, frozen_plot, new_plot, set_titles
from rparity.plots.graphics.coordinates import coordinates
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.overlays import points, text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.style import colour, colours, recycled
from rparity.values.arguments import match_choice, r_function
from rparity.values.columns import column_numbers
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text, format_number
from rparity.values.vectors import read

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STACK_STEP = 0.02  # as a share of the axis of the groups


@graphical
def stripchart(
    x: Data,
    data: Data = None,
    *,
    method: str = "overplot",
    jitter: float = 0.1,
    vertical: bool = False,
    group_names: Data = None,
    add: bool = False,
    pch: Data = 0,
    col: Data = 1,
    **options: Any,
) -> Axes:
    """Draw R's ``stripchart``: the values of each group along a line of its own."""
    method = match_choice(method, ("overplot", "jitter", "stack"), "method")
    groups, titles = groups_of_formula(x, data) if isinstance(x, str) else (groups_of(x), ["", ""])
    strips = [column_numbers(values) for _, values in groups]
    n, turn = len(strips), slice(None, None, -1 if vertical else 1)
    below, above = {"overplot": (0, 0), "jitter": (2 * jitter, 2 * jitter), "stack": (0, 0.5)}[
        method
    ]
    every = np.concatenate(strips)
    corners = [np.nanmin(every), np.nanmax(every)], [1 - below, n + above]
    if add:
        ax = frozen_plot()
    else:
        frame = dict(zip(("xlab", "ylab"), (titles[1], "")[turn], strict=True)) | options
        ax = plot_xy(*corners[turn], "n", **frame)
        names = [name for name, _ in groups] if group_names is None else np.ravel(group_names)
        ticks = (range(1, n + 1), list(map(plain, names))) if any(names) else ([], [])
        (ax.xaxis if vertical else ax.yaxis).set_ticks(*ticks)
        fit_margins(ax)
    for i, values in enumerate(strips):
        places = np.full(len(values), i + 1.0)
        if method == "jitter":
            places += runif(len(values), -jitter, jitter)
        elif method == "stack":
            earlier = pd.Series(values).groupby(values).cumcount().to_numpy()
            places += _STACK_STEP * (n - 0.5) * earlier
        look = {"pch": recycled(pch, n)[i], "col": recycled(col, n)[i]}
        points(*(values, places)[turn], cex=options.get("cex", 1), ax=ax, **look)
    return ax


@graphical
def symbols(
    x: Data,
    y: Data = None,
    circles: Data = None,
    *,
    inches: bool | float = True,
    add: bool = False,
    fg: Data = 1,
    bg: Data = 0,
    **options: Any,
) -> Axes:
    """Draw R's ``symbols`` for circles. The largest radius is `inches`, or else x sets the unit."""
    from matplotlib.collections import EllipseCollection

    if circles is None:
        raise ValueError("exactly one symbol type must be specified: give the radii as circles")
    across, up, xlab, ylab = coordinates(x, y)
    radii = recycled(read(circles).numbers().ravel(), len(across))
    if add:
        ax = frozen_plot()
    else:
        reach = [0.1 * np.ptp(side) if inches else radii for side in (across, up)]
        ends = [np.append(s - r, s + r) for s, r in zip((across, up), reach, strict=True)]
        ax = plot_xy(*ends, "n", **{"xlab": xlab, "ylab": ylab} | options)
    widths = 2 * radii * (inches / np.nanmax(radii) if inches else 1)
    places: Any = {"offsets": np.column_stack([across, up]), "offset_transform": ax.transData}
    pen = {
        "ec": colours(fg, len(up)),
        "fc": colours(bg, len(up)),
        "lw": 0.75 * options.get("lwd", 1),
    }
    drawn = EllipseCollection(widths, widths, 0, units="inches" if inches else "x", **places | pen)
    ax.add_collection(drawn, autolim=False)
    return ax


@r_function
def balloonplot(
    x: Data,
    *,
    xlab: str | None = None,
    ylab: str | None = None,
    main: str = "Balloon Plot",
    dotcolor: Any = "skyblue",
    label: bool = True,
    show_margins: bool = True,
) -> Axes:
    """Draw gplots' ``balloonplot`` of a table: its rows across, and a disc for each count."""
    table = read(x)
    if not table.is_matrix:
        raise ValueError("balloonplot takes a table with two dimensions")
    counts, (n, p) = table.numbers(), table.data.shape
    across, down = np.indices((n, p)).reshape(2, -1) + 1
    ax = new_plot()
    widest = 0.75 * 72 / ax.figure.dpi * np.divide(ax.bbox.size, (n, p)).min()
    ax.scatter(across, down, widest**2 * counts.ravel() / np.nanmax(counts), colour(dotcolor))
    ax.set(xlim=(0.5, n + 0.5), ylim=(p + 0.5, 0.5))
    for axis, names, count in zip((ax.xaxis, ax.yaxis), table.names, (n, p), strict=True):
        shown = [plain(as_text(name)) for name in names or r_labels(None, count)]
        axis.set_ticks(np.arange(1, count + 1), shown)
        axis.set_ticks(np.arange(1.5, count), minor=True)
    ax.xaxis.tick_top()
    ax.tick_params(which="both", length=0)
    ax.grid(which="minor", color="black", linewidth=0.5)

    def write(x: Data, y: Data, numbers: Any, **look: Any) -> None:
        text(x, y, [format_number(value, 4) for value in numbers], cex=0.8, xpd=True, ax=ax, **look)

    if label:
        write(across, down, counts.ravel())
    if show_margins:
        write(np.arange(1, n + 1), np.full(n, p + 0.5), np.nansum(counts, axis=1), pos=1)
        write(np.full(p, n + 0.5), np.arange(1, p + 1), np.nansum(counts, axis=0), pos=4)
    set_titles(ax, main, None, xlab, ylab)
    return ax
