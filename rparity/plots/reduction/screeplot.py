"""``screeplot``: the variances of the first principal components."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.coordinates import label_of
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.style import colours, draw_symbols
from rparity.reduction.pca_tables import deviations
from rparity.reduction.prcomp import Prcomp
from rparity.reduction.princomp import Princomp
from rparity.values.arguments import as_count, match_choice
from rparity.values.labels import index_of, r_labels, r_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@graphical
def screeplot(
    x: Prcomp | Princomp,
    npcs: int | None = None,
    type: str = "barplot",
    main: str | None = None,
    *,
    col: Data = None,
    pch: Data = 1,
    cex: float = 1,
    xlab: str | None = None,
    ylab: str = "Variances",
    ylim: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the components' variances, as R's ``stats::screeplot`` and ``plot`` of a PCA do.

    Parameters
    ----------
    x : Prcomp, Princomp or dict
        The principal components, or a dict that holds their ``sdev``.
    npcs : int, optional
        How many components to show. By default all, up to 10.
    type : {"barplot", "lines"}
        How to draw the variances.
    main : str, optional
        The title; by default the name of the variable that holds the fit.
    col, pch, cex, xlab, ylab, ylim : optional
        R's graphical parameters.
    ax : matplotlib Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    References
    ----------
    Mardia, K. V., Kent, J. T. and Bibby, J. M. (1979). Multivariate Analysis. Academic Press.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> len(screeplot(prcomp(data("USArrests"), scale=True)).patches)
    4
    """
    type = match_choice(type, ("barplot", "lines"), "type")
    count = 10 if npcs is None else as_count(npcs, "npcs", least=1)
    is_list = isinstance(x, dict) and "sdev" in x
    variances = (np.asarray(x["sdev"], np.float64) if is_list else deviations(x))[:count] ** 2
    places = np.arange(1.0, len(variances) + 1)
    ax = new_plot(ax, fitted=False)
    if type == "barplot":
        places = 1.2 * places - 0.5  # where R's barplot puts them
        fill = colours("grey" if col is None else col, len(places))
        ax.bar(places, variances, width=1, color=fill, edgecolor="black", linewidth=0.75)
        ax.spines[["top", "right", "bottom"]].set_visible(False)
        ax.tick_params(axis="x", length=0)
    else:
        ink = 1 if col is None else col
        ax.plot(places, variances, color=colours(ink, 1)[0], linewidth=0.75)
        draw_symbols(ax, places, variances, pch=pch, col=ink, cex=cex)
        ax.spines[["top", "right"]].set_visible(False)
    labels = r_labels(index_of(x["sdev"]), len(places))[: len(places)]
    crowded = r_names(index_of(x["sdev"])) is not None and len(places) > 6
    if type == "barplot" and r_names(index_of(x["sdev"])) is None:
        ax.set_xticks([])
    else:
        ax.set_xticks(places, map(plain, labels), rotation=90 if crowded else 0)
    if ylim is not None:
        ax.set_ylim(*ylim)
    title = label_of(x, x.r_class[0].removeprefix("summary.")) if main is None else main
    set_titles(ax, title, None, xlab, ylab)
    return ax


@plot.register(Prcomp)
@plot.register(Princomp)
def _plot_pca(x: Prcomp | Princomp, main: str | None = None, **options: Any) -> Axes:
    return screeplot(x, main=main, **options)
