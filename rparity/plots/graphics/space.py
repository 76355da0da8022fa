"""Points and surfaces in three dimensions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.base.pretty import pretty
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import current_plot, new_plot, par, set_titles
from rparity.plots.graphics.charts import grid_of
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.overlays import points, text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.shapes import segments
from rparity.plots.graphics.style import colour, colours, recycled, text_look
from rparity.values.arguments import r_function
from rparity.values.columns import as_series, column_numbers
from rparity.values.labels import r_names
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@graphical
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
    *,
    xlim: Data = None,
    ylim: Data = None,
    zlim: Data = None,
    scale_y: float = 1,
    angle: float = 40,
    grid: bool = True,
    box: bool = True,
    type: str = "p",
    bg: Data = 0,
    cex_symbols: Data = 1,
) -> dict[str, Any]:
    """Draw ``scatterplot3d``, and return its functions ``xyz.convert`` and ``points3d``."""
    if not 0 <= angle <= 180:
        raise ValueError(f"'angle' must be between 0 and 180 (got {angle})")
    values, names = _triples(x, y, z)
    ticks = [
        np.asarray(pretty(column[np.isfinite(column)] if ends is None else ends), np.float64)
        for column, ends in zip(values.T, (xlim, ylim, zlim), strict=True)
    ]
    low, high = np.array([(at[0], at[-1]) for at in ticks]).T
    steps = np.array([at[1] - at[0] for at in ticks])
    slant = scale_y * np.array([1 - angle / 90, 1 - abs(1 - angle / 90)])

    def flat(across: Any, depth: Any, up: Any) -> tuple[Floats, Floats]:
        """Project onto the page, on which the step between two ticks is the unit."""
        back = (depth - low[1]) / steps[1]
        page = across / steps[0] + back * slant[0], up / steps[2] + back * slant[1]
        return tuple(np.broadcast_arrays(*page))  # type: ignore[return-value]

    def xyz_convert(x: Data, y: Data = None, z: Data = None) -> dict[str, Floats]:
        return dict(zip("xy", flat(*_triples(x, y, z)[0].T), strict=True))

    def points3d(x: Data, y: Data = None, z: Data = None, type: str = "p", **look: Any) -> None:
        across, depth, up = _triples(x, y, z)[0].T
        if type == "h":
            feet = flat(across, depth, low[2])
            segments(*flat(across, depth, up), *feet, col=look.get("col", 1), ax=ax)
        points(*flat(across, depth, up), type.replace("h", "p"), ax=ax, **look)

    corners = np.array(np.meshgrid(*zip(low, high, strict=True), indexing="ij")).reshape(3, -1)
    ax = plot_xy(*flat(*corners), "n", main=main, xlab="", ylab="", axes=False)
    if grid:
        segments(*flat(ticks[0], low[1], low[2]), *flat(ticks[0], high[1], low[2]), col=8, ax=ax)
        segments(*flat(low[0], ticks[1], low[2]), *flat(high[0], ticks[1], low[2]), col=8, ax=ax)
    # Corner 4i + 2j + k is at the high end of x if i, of y if j, and of z if k.
    edges = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
    leans_right = angle <= 90
    axes = [(0, 4), (4, 6), (0, 1)] if leans_right else [(0, 4), (0, 2), (4, 5)]
    starts, ends = np.transpose(edges if box else axes)
    segments(*flat(*corners[:, starts]), *flat(*corners[:, ends]), ax=ax)
    sides = (1, 4, 2) if leans_right else (1, 2, 4)  # R's `pos` of each axis's numbers
    for axis, given in enumerate((xlab, ylab, zlab)):
        places = corners[:, [axes[axis][0]] * len(ticks[axis])]
        places[axis] = ticks[axis]
        page = flat(*places)
        text(*page, list(map(as_text, ticks[axis])), pos=sides[axis], cex=0.8, xpd=True, ax=ax)
        title = plain(names[axis] if given is None else given)
        _name_axis(ax, np.mean(page, axis=1), title, sides[axis], 62 if axis == 1 else 40)
    points3d(values, type=type, col=color, pch=pch, bg=bg, cex=cex_symbols)
    return {"xyz.convert": xyz_convert, "points3d": points3d, "par.mar": {"mar": par("mar")}}


def _name_axis(ax: Axes, middle: Floats, title: str, side: int, gap: float) -> None:
    offset = {1: (0, -0.7 * gap), 2: (-gap, 0), 4: (gap, 0)}[side]
    place: Any = {"ha": "center", "va": "center", "rotation": 0 if side == 1 else 90}
    ax.annotate(title, tuple(middle), offset, textcoords="offset points", **place, **text_look())


@r_function
def plot3d(
    x: Data,
    y: Data = None,
    z: Data = None,
    xlab: str | None = None,
    ylab: str | None = None,
    zlab: str | None = None,
    type: str = "p",
    col: Data = 1,
    *,
    main: str | None = None,
    add: bool = False,
) -> Axes:
    """Draw rgl's ``plot3d`` on matplotlib's 3-D axes, which can be turned with the mouse."""
    values, names = _triples(x, y, z)
    ax = _current_space() if add else _new_space(main, (xlab, ylab, zlab), names)
    if type == "l":
        ax.plot(*values.T, color=colour(col))
    else:
        ax.scatter(*values.T, c=colours(0 if type == "n" else col, len(values)), depthshade=False)
    return ax


@r_function
def text3d(x: Data, y: Data = None, z: Data = None, texts: Data = "", *, col: Data = 1) -> Axes:
    """Add rgl's ``text3d`` to a `plot3d`."""
    values, ax = _triples(x, y, z)[0], _current_space()
    labels = recycled(as_series(texts).to_numpy(object), len(values))
    for place, label, ink in zip(values, labels, colours(col, len(values)), strict=True):
        ax.text(*place, plain(as_text(label)), ha="center", **text_look(0.8) | {"color": ink})
    return ax


@r_function
def persp(
    x: Data = None,
    y: Data = None,
    z: Data = None,
    *,
    xlab: str | None = None,
    ylab: str | None = None,
    zlab: str | None = None,
    main: str | None = None,
    theta: float = 0,
    phi: float = 15,
    expand: float = 1,
    col: Any = "white",
) -> Axes:
    """Draw R's ``persp``: the surface whose heights are a matrix, on matplotlib's 3-D axes."""
    across, up, heights = grid_of(x, y, z)
    ax = _new_space(main, (xlab, ylab, zlab), ["x", "y", "z"])
    mesh = {"color": colour(col), "edgecolor": "black", "linewidth": 0.3, "shade": False}
    ax.plot_surface(*np.meshgrid(across, up, indexing="ij"), heights, **mesh)
    ax.view_init(phi, theta - 90)
    ax.set_box_aspect((1, 1, expand), zoom=0.9)
    return ax


def _triples(x: Data, y: Data, z: Data) -> tuple[Floats, list[str]]:
    """Read three vectors or a table's first three columns, and their names."""
    if y is not None:
        sides = [as_series(np.ravel(s) if np.ndim(s) > 1 else s) for s in (x, y, z)]
        names = [
            s.name if isinstance(s.name, str) else n for s, n in zip(sides, "xyz", strict=True)
        ]
        return np.column_stack(np.broadcast_arrays(*map(column_numbers, sides))), names
    frame = pd.DataFrame(x).iloc[:, :3]
    if frame.shape[1] < 3:
        raise ValueError("at least 3 columns are needed")
    columns = [column_numbers(column) for _, column in frame.items()]
    return np.column_stack(columns), list(r_names(frame.columns) or "xyz")


def _new_space(main: str | None, titles: tuple[str | None, ...], names: list[str]) -> Any:
    page = new_plot(None)
    page.set_axis_off()
    set_titles(page, main)
    ax: Any = page.inset_axes((0, 0, 1, 1), projection="3d")
    for axis, given, name in zip("xyz", titles, names, strict=True):
        ax.set(**{f"{axis}label": plain(name if given is None else given)})
    ax.set_box_aspect(None, zoom=0.9)
    return ax


def _current_space() -> Any:
    spaces = [ax for ax in current_plot().child_axes if ax.name == "3d"]
    if not spaces:
        raise ValueError("there is no plot in three dimensions to add to: call plot3d first")
    return spaces[-1]
