"""``plot`` of a self-organising map, in kohonen's seven types."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.base.random import rnorm
from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics.canvas import current_plot, new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.shapes import draw_segments
from rparity.plots.graphics.style import colour, colours, draw_symbols
from rparity.reduction.som import Kohonen
from rparity.reduction.som_training import code_distances
from rparity.values.arguments import as_flag, match_choice
from rparity.values.columns import as_series, column_numbers
from rparity.values.labels import numbered, r_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TITLES = {
    "codes": "Codes plot",
    "changes": "Training progress",
    "counts": "Counts plot",
    "dist.neighbours": "Neighbour distance plot",
    "mapping": "Mapping plot",
    "property": "Property plot",
    "quality": "Quality plot",
}
_HEAT = ("#FF0000", "#FF5500", "#FFAA00", "#FFFF00", "#FFFFD5")
_TERRAIN = ("#00A600", "#E6E600", "#EAB64E", "#EEB99F", "#F2F2F2")
_MOST_SEGMENTS = 14  # more variables than this are drawn as lines
_JITTER = 0.12


@plot.register(Kohonen)
@graphical
def plot_kohonen(
    x: Kohonen,
    type: str = "codes",
    *,
    classif: Data = None,
    labels: Data = None,
    pchs: Data = 1,
    main: str | None = None,
    palette_name: str | Data | Callable[[int], Data] = None,
    ncolors: int = 20,
    bgcol: Data = None,
    zlim: Any = None,
    heatkey: bool = True,
    property: Data = None,
    codeRendering: str | None = None,
    shape: str = "round",
    border: Data = "black",
    na_color: str = "gray",
    col: Data = 1,
    cex: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw a map as ``kohonen:::plot.kohonen`` does, with its arguments.

    `palette_name` is a function of the number of colours, colours, or a matplotlib colormap's name.
    """
    type = match_choice(type, tuple(_TITLES), "type")
    straight = match_choice(shape, ("round", "straight"), "shape") == "straight"
    values = None if type in ("codes", "changes", "mapping") else unit_values(x, type, property)
    main = _TITLES[type] if main is None else main
    if type == "changes":
        titles = {"xlab": "Iteration", "ylab": "Mean distance to closest unit", "main": main}
        return plot(x.changes[:, 0], type="l", col=col, ax=ax, **titles)
    centres = np.asarray(x.grid.pts, dtype=np.float64)
    height = 6.5 * float(
        np.clip((np.ptp(centres[:, 1]) + 2) / (np.ptp(centres[:, 0]) + 2), 0.4, 1.2)
    )
    ax = new_plot(ax, (6.5, height))
    units = _draw_units(ax, centres, _outline(x.grid.topo, straight), border)
    if values is not None:
        heat = _colormap(palette_name, _HEAT, ncolors).with_extremes(bad=colour(na_color))
        units.set(
            array=np.ma.masked_invalid(values),
            cmap=heat,
            clim=(None, None) if zlim is None else zlim,
        )
        if as_flag(heatkey, "heatkey"):
            key = ax.figure.colorbar(units, ax=ax, location="left", shrink=0.7, pad=0.02)
            key.ax.tick_params(labelsize=font_size(0.9))
    else:
        units.set_facecolor(colours(0 if bgcol is None else bgcol, len(centres)))
    if type == "codes":
        _draw_codes(ax, centres, x.codes[0], codeRendering, palette_name)
    elif type == "mapping":
        winners = _winners(x) if classif is None else np.asarray(classif, dtype=np.int64) - 1
        across, up = (centres[winners, axis] + rnorm(len(winners), 0, _JITTER) for axis in (0, 1))
        if labels is None:
            draw_symbols(ax, across, up, pch=pchs, col=col, cex=cex)
        else:
            text(across, up, labels, col=col, cex=cex, ax=ax)
    ax.autoscale()  # `text` fixes the limits, but the equal aspect needs to widen them
    set_titles(ax, main)
    return ax


def add_cluster_boundaries(x: Kohonen, clustering: Data, lwd: float = 5, *, col: Data = 1) -> Axes:
    """Add kohonen's ``add.cluster.boundaries``: a line between neighbours in different clusters."""
    centres = np.asarray(x.grid.pts, dtype=np.float64) @ np.array([1, 1j])  # as complex numbers
    groups = as_series(clustering, "clustering").to_numpy()
    if len(groups) != len(centres):
        raise ValueError(f"'clustering' must have a value for each of the {len(centres)} units")
    are_neighbours = np.abs(np.abs(centres[:, None] - centres) - 1) < 1e-3
    one, other = np.nonzero(np.triu(are_neighbours & (groups[:, None] != groups)))
    side = 3**-0.5 if x.grid.topo == "hexagonal" else 1
    middles = (centres[one] + centres[other]) / 2
    ends = middles[:, None] + side * np.outer(centres[one] - centres[other], [-0.5j, 0.5j])
    ax = current_plot()
    draw_segments(ax, np.dstack([ends.real, ends.imag]), col, lwd=lwd).set_capstyle("round")
    return ax


def unit_values(fit: Kohonen, type: str, property: Data = None) -> Floats:
    """Return the number that colours each unit, with NaN where there is none."""
    count = len(fit.codes[0])
    if type == "property":
        if property is None or np.size(property) != count:
            raise ValueError(f"'property' must have a value for each of the {count} units")
        return column_numbers(as_series(property))
    with np.errstate(invalid="ignore"):
        if type == "dist.neighbours":
            adjacent = np.abs(fit.grid.unit_distances() - 1) < 1e-3
            apart = code_distances(np.array(fit.codes[0], order="C"), fit.dist_fcts)
            return (apart * adjacent).sum(axis=1) / adjacent.sum(axis=1)
        counts = np.bincount(_winners(fit), minlength=count)
        if type == "counts":
            return np.where(counts > 0, counts, np.nan)
        return np.bincount(_winners(fit), fit.distances, count) / counts


def _winners(fit: Kohonen) -> Ints:
    if fit.unit_classif is None:
        raise ValueError("No mapping available: train the map with keep_data=True")
    return np.asarray(fit.unit_classif, dtype=np.int64) - 1


def _outline(topo: str, straight: bool) -> Floats:
    corners = 60 if not straight else 6 if topo == "hexagonal" else 4
    angles = np.pi * (2 * np.arange(corners) + 1) / corners
    return _on_circle(angles) * 0.5 / np.cos(np.pi / corners)


def _on_circle(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def _draw_units(ax: Axes, centres: Floats, outline: Floats, border: Data) -> Any:
    from matplotlib.collections import PolyCollection

    edges = colours(border, len(centres))
    units = PolyCollection(list(centres[:, None] + outline), edgecolors=edges, linewidths=0.75)
    ax.add_collection(units)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set_axis_off()
    return units


def _draw_codes(ax: Axes, centres: Floats, codes: Any, rendering: str | None, palette: Any) -> None:
    from matplotlib.collections import LineCollection, PolyCollection

    values = np.asarray(codes)
    p = values.shape[1]
    usual = "segments" if p <= _MOST_SEGMENTS else "lines"
    rendering = match_choice(rendering or usual, ("segments", "stars", "lines"), "codeRendering")
    axis = None if rendering == "lines" else 0  # lines share one scale
    shares = (values - values.min(axis)) / np.maximum(np.ptp(values, axis), 1e-300)
    if rendering == "lines":
        curves = np.stack(np.broadcast_arrays(np.linspace(0, 1, p), shares), axis=-1)
        ax.add_collection(
            LineCollection(list(centres[:, None] + 0.7 * (curves - 0.5)), colors="red")
        )
        return
    starts, radii = 2 * np.pi * np.arange(p) / p, 0.4 * shares
    pen: dict[str, Any] = {"edgecolors": "black", "linewidths": 0.5}
    if rendering == "stars":
        stars = centres[:, None] + radii[:, :, None] * _on_circle(starts)
        ax.add_collection(PolyCollection(list(stars), facecolors="none", **pen))
        return
    names = r_names(codes.columns) or numbered("V", p)
    inks = _colormap(palette, _TERRAIN, p)(np.arange(p))
    fans = []
    for j in range(p):
        arc = np.vstack([[0, 0], _on_circle(starts[j] + np.linspace(0, 2 * np.pi / p, 24))])
        wedges = centres[:, None] + radii[:, j, None, None] * arc
        fans.append(ax.add_collection(PolyCollection(list(wedges), facecolors=inks[j], **pen)))
    place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": min(p, 4)}
    ax.legend(fans, list(map(plain, names)), fontsize=font_size(0.85), **place)


def _colormap(palette: Any, usual: tuple[str, ...], count: int) -> Any:
    from matplotlib import colormaps
    from matplotlib.colors import LinearSegmentedColormap

    if isinstance(palette, str):
        return colormaps[palette].resampled(count)
    stops = usual if palette is None else palette(count) if callable(palette) else palette
    return LinearSegmentedColormap.from_list(
        "som", colours(stops, max(len(stops), 2)), max(count, 2)
    )
