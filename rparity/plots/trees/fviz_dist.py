"""``fviz_dist``: a heat map of dissimilarities."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.hierarchy.hclust import hclust
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Array, Floats
from rparity.plots.gradients import blending_in_lab
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.parameters import font_families
from rparity.plots.graphics.style import colour
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_flag, r_function
from rparity.values.labels import r_labels

if TYPE_CHECKING:
    from plotnine import ggplot

_GRADIENT = {"low": "red", "mid": "white", "high": "blue"}
_MOST_TICKS = 30  # with more labels, one tick is repeated
_MOST_SHADES = 4096  # far more than a gradient has colours


@r_function
def fviz_dist(
    dist_obj: Dist,
    order: bool = True,
    show_labels: bool = True,
    lab_size: float | None = None,
    gradient: Mapping[str, Any] | None = None,
) -> ggplot:
    """Draw a heat map of dissimilarities, as R's ``factoextra::fviz_dist`` does.

    Parameters
    ----------
    dist_obj : Dist
        The dissimilarities to draw.
    order : bool
        Put similar objects together, in the order of Ward's tree.
    show_labels : bool
        Whether to write the names of the objects.
    lab_size : float, optional
        In points. By default the labels shrink to fit.
    gradient : dict, optional
        The colours ``low``, ``high`` and, if wanted, ``mid``: by default red, blue and white.

    Returns
    -------
    plotnine.ggplot
        Its ``data`` has ``Var1``, ``Var2`` and ``value``.

    Examples
    --------
    >>> from rparity import dist
    >>> fviz_dist(dist([0, 1, 5])).data["value"].tolist()[:3]
    [0.0, 5.0, 4.0]
    """
    import plotnine as p9

    from rparity.plots.geoms import geom_matrix
    from rparity.plots.repeated_tick import one_tick

    if not isinstance(dist_obj, Dist):
        raise TypeError("An object of class dist is required. Pass dist(x) or get_dist(x).")
    n = dist_obj.Size
    require_memory(64 * n * n, f"a heat map of {n:,} objects", "Draw a sample of the rows.")
    rows = hclust(dist_obj, "ward.D2").order - 1 if as_flag(order, "order") else np.arange(n)
    labels = np.array(r_labels(dist_obj.Labels, n), dtype=object)[rows]
    names, places = pd.array(labels + "-"), np.arange(n)
    square = dist_obj.full()[np.ix_(rows, rows)]
    values = square.ravel()
    across, up = np.tile(places, n), places.repeat(n)
    cells = pd.DataFrame({"Var1": names.take(across), "Var2": names.take(up), "value": values})

    ends = {name: colour(value) for name, value in (gradient or _GRADIENT).items()}
    if not {"low", "high"} <= ends.keys() <= _GRADIENT.keys():
        raise ValueError(f"'gradient' must have low, high and, if wanted, mid (got {list(ends)})")
    fill: Any = p9.scale_fill_gradient(ends["low"], ends["high"])
    if "mid" in ends:
        middle = float(np.nanmean(values))
        fill = p9.scale_fill_gradient2(ends["low"], ends["mid"], ends["high"], middle)
    fill = blending_in_lab(fill, [ends[name] for name in _GRADIENT if name in ends])
    levels, shades = _shades(square)
    shaded = pd.DataFrame({"value": levels})
    size = lab_size or min(9, 330 / n)
    shown = places.tolist() if as_flag(show_labels, "show_labels") and size >= 1.5 else []
    texts = [plain(labels[i]) for i in shown]
    repeated = texts if len(texts) > _MOST_TICKS else []
    axis: Any = one_tick(texts) if repeated else {"breaks": [i + 1 for i in shown], "labels": texts}
    axis |= {"limits": (0.5, n + 0.5), "expand": (0, 0), "minor_breaks": []}
    plot = p9.ggplot(cells)
    plot += geom_matrix(p9.aes(fill="value"), shaded, shades=shades, labels=repeated)
    plot += [fill, p9.scale_x_continuous(**axis), p9.scale_y_continuous(**axis)]
    plot += p9.theme(
        figure_size=(7.5, 6.5),
        axis_title=p9.element_blank(),
        axis_ticks=p9.element_blank(),
        axis_text=p9.element_text(size=size, family=font_families()),
        axis_text_x=p9.element_text(rotation=90),
    )
    return plot


def _shades(square: Floats) -> tuple[Floats, Array]:
    """Return the values that get a colour, and the number of each cell's, or -1 for none."""
    is_known = np.isfinite(square)
    known = np.where(is_known, square, 0.0)
    if square.size <= 2 * _MOST_SHADES:
        levels, shades = np.unique(known, return_inverse=True)
    else:
        levels, step = np.linspace(known.min(), known.max(), _MOST_SHADES, retstep=True)
        shades = np.rint((known - levels[0]) / (step or 1))
    return levels, np.where(is_known, shades.reshape(square.shape), -1).astype(np.int16)
