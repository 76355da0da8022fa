"""Richer panels for `pairs`: R's ``panel.smooth`` and psych's ``pairs.panels``."""

from typing import Any

import numpy as np

from rparity.base.covariance import cor
from rparity.base.density import density
from rparity.base.ellipses import ellipse
from rparity.base.lowess import lowess
from rparity.base.merging import data_matrix
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import current_plot
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.histogram import hist
from rparity.plots.graphics.overlays import lines, points
from rparity.plots.graphics.pairs import pairs
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.shapes import rect
from rparity.values.arguments import r_function


def panel_smooth(x: Data, y: Data, *, col_smooth: Any = 2, **options: Any) -> None:
    """Add R's ``panel.smooth``: the points, and their `lowess`."""
    points(x, y, **options)
    lines(lowess(*_complete(x, y).T), col=col_smooth)


def strwidth(s: Data, *, cex: float = 1) -> Floats:
    """Return R's ``strwidth``: how wide texts are in the current plot's units, in our own font."""
    from matplotlib.textpath import TextPath

    ax = current_plot()
    per_point = np.diff(ax.get_xlim()) * ax.figure.dpi / (72 * ax.bbox.width)
    shapes = (TextPath((0, 0), plain(f"{text}|"), font_size(cex)) for text in np.ravel(s).tolist())
    return per_point * np.array([shape.get_extents().x1 for shape in shapes])


@r_function
def pairs_panels(
    x: Data,
    smooth: bool = True,
    *,
    density: bool = True,
    ellipses: bool = True,
    digits: int = 2,
    method: str = "pearson",
    hist_col: Any = "cyan",
    **options: Any,
) -> Any:
    """Draw psych's ``pairs.panels``: points below, then histograms, and correlations above."""

    def below(across: Floats, up: Floats, **look: Any) -> None:
        points(across, up, **{"pch": 20} | look)
        both = _complete(across, up)
        if smooth:
            lines(lowess(*both.T), col="red")
        if ellipses and np.ptp(both, axis=0).all():  # at one standard deviation
            lines(ellipse(np.cov(both.T), centre=both.mean(axis=0), level=1 - np.exp(-0.5)))
            points(*both.mean(axis=0), pch=19, col="red")

    def above(across: Floats, up: Floats, **look: Any) -> None:
        ax, found = current_plot(), cor(across, up, "complete.obs", method)
        place: Any = {"transform": ax.transAxes, "ha": "center", "va": "center"}
        ax.text(0.5, 0.5, f"{found:.{int(digits)}f}", fontsize=font_size(2), **place)

    def diagonal(values: Floats, **look: Any) -> None:
        _histogram(values[~np.isnan(values)], hist_col, density)

    panels: Any = {"lower_panel": below, "upper_panel": above, "diag_panel": diagonal}
    return pairs(data_matrix(x), **panels, **options)


def _complete(x: Data, y: Data) -> Floats:
    both = np.column_stack([x, y]).astype(np.float64)
    return both[~np.isnan(both).any(axis=1)]


def _histogram(values: Floats, ink: Any, with_density: bool) -> None:
    """Fill the lower two thirds of the current panel."""
    low, high = current_plot().get_ylim()
    bins = hist(values, plot=False)
    unit = (high - low) / 1.5 / bins.density.max()
    rect(bins.breaks[:-1], low, bins.breaks[1:], low + unit * bins.density, col=ink)
    if with_density:
        curve = density(values)
        lines(curve.x, low + unit * curve.y)
