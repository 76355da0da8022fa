"""Plots that judge a scaling: the Shepard diagram, and stress against dimension."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import lines
from rparity.plots.graphics.settings import font_size
from rparity.reduction.shepard import ShepardDiagram
from rparity.reduction.stress import VERDICTS, StressByDimension

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@plot.register(ShepardDiagram)
def _plot_shepard(x: ShepardDiagram, **options: Any) -> Axes:
    """Draw each pair's distance against its dissimilarity, and the monotone steps through them."""
    look = {"xlab": "Dissimilarity", "ylab": "Distance", "pch": 20, "col": "grey45"}
    look |= {"cex": float(np.clip(20 / np.sqrt(len(x.x)), 0.3, 1))}
    ax = plot(x.x, x.y, **look | options)
    return lines(x.x, x.yf, type="S", col=2, lwd=2, ax=ax)


@plot.register(StressByDimension)
def _plot_stress(x: StressByDimension, **options: Any) -> Axes:
    """Draw the stress for each number of axes, over the limits of Kruskal's verdicts."""
    top = max(x.stress.max(), VERDICTS["fair"])
    look = {"xlab": "Dimensions", "ylab": "Stress (%)", "type": "b", "pch": 19, "ylim": (0, top)}
    ax = plot(x.k, x.stress, **look | options)
    ax.set_xticks(x.k)
    for level in VERDICTS.values():
        ax.axhline(level, color="#9E9E9E", linestyle="dotted", linewidth=0.75, zorder=0)
    verdicts = ax.secondary_yaxis("right")
    verdicts.set_yticks(list(VERDICTS.values()), list(VERDICTS), fontsize=font_size(0.8))
    return ax
