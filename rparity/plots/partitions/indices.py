"""Base plots of the criteria for k: a gap statistic, and the two graphical indices of NbClust."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.plots.graphics.canvas import Plots, new_figure, new_plot
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colour
from rparity.validation.gap import ClusGap
from rparity.validation.nbclust import NbClustResult
from rparity.values.arguments import as_flag, refuse_argument
from rparity.values.generics import draw_in_passing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ARROWS = {"col": "red3", "length": 1 / 16, "lwd": 1, "angle": 90, "code": 3}
_GRAPHICAL = {"Hubert": "Hubert statistic", "Dindex": "Dindex"}


@plot.register(ClusGap)
@graphical
def _plot_gap(
    x: ClusGap,
    type: str = "b",
    xlab: str = "k",
    ylab: str | None = None,
    main: str | None = None,
    do_arrows: bool = True,
    arrowArgs: Mapping[str, Any] | None = None,
    **options: Any,
) -> Axes:
    """Draw the gap against k, with bars of one standard error."""
    style: dict[str, Any] = {**_ARROWS, **(arrowArgs or {})}
    if style.keys() != _ARROWS.keys() or (style["angle"], style["code"]) != (90, 3):
        refuse_argument("plot", "arrowArgs", "only its col, length and lwd can be changed")
    heights, errors = x.Tab["gap"].to_numpy(), x.Tab["SE.sim"].to_numpy()
    ks = np.arange(1, len(heights) + 1)
    title = x.call.replace(", K_max", ",\nK_max") if main is None else main
    ax = plot(ks, heights, type=type, xlab=xlab, ylab=ylab, main=title, **options)
    if ylab is None:
        ax.set_ylabel("Gap$_k$", fontsize=font_size())
    if as_flag(do_arrows, "do_arrows"):
        ink, cap = colour(style["col"]), 72 * style["length"]
        ax.errorbar(ks, heights, errors, fmt="none", ecolor=ink, capsize=cap, lw=style["lwd"])
        ax.autoscale(options.get("ylim") is None, axis="y")
    if options.get("axes", True):
        ax.locator_params(axis="x", integer=True)
    return ax


@plot.register(NbClustResult)
def _plot_graphical_indices(x: NbClustResult) -> list[Axes]:
    """Draw what R's ``NbClust`` draws as it runs: each index, and its second differences."""
    scores = x._unrounded
    if not (shown := [name for name in _GRAPHICAL if name in scores]):
        raise ValueError('only the Hubert and D indices are plotted: use index="all"')
    figure = new_figure(9, 3.8 * len(shown))
    figure.set_layout_engine("constrained")
    panels = figure.subplots(len(shown), 2, squeeze=False)
    ks = x.All_index.index.to_numpy()
    for name, (left, right) in zip(shown, panels, strict=True):
        values = scores[name]
        for ax, at, heights, ink, what in (
            (left, ks, values, "red", "values"),
            (right, ks[1:-1], np.diff(values, 2), "blue", "second differences"),
        ):
            label = f"{_GRAPHICAL[name]} {what}"
            plot(
                at,
                heights,
                type="b",
                col=ink,
                xlab="Number of clusters",
                ylab=label,
                ax=new_plot(ax),
            )
            ax.locator_params(axis="x", integer=True)
    return Plots(panels.ravel())


@draw_in_passing.register(NbClustResult)
def _draw_in_a_notebook(result: NbClustResult) -> None:
    """Draw under the cell. A script would pay for a figure that it never shows."""
    if {"ipykernel", "IPython"} <= sys.modules.keys() and sys.modules["IPython"].get_ipython():
        _plot_graphical_indices(result)
