"""FactoMineR's ``PCA``, which draws its rows and its variables as it fits them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.base.random import sample
from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.types import Data, Ints
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.colour_codes import codes
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colour, colours, draw_symbols
from rparity.plots.reduction.choices import chosen_parts, component_positions
from rparity.plots.reduction.highlights import measure_of, selected, shaded_by
from rparity.reduction.factominer.fitting import fit_pca
from rparity.reduction.factominer.result import FactoPca
from rparity.reduction.pca_tables import groups_in
from rparity.values.arguments import as_count, as_flag, format_call, match_choice, r_function
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CLOUDS = {
    "ind": "ind",
    "ind.sup": "ind.sup",
    "quali": "quali.sup",
    "var": "var",
    "quanti.sup": "quanti.sup",
}


@r_function
@one_blas_thread()
def PCA(
    X: Data,
    scale_unit: bool = True,
    ncp: int = 5,
    ind_sup: Data = None,
    quanti_sup: Data = None,
    quali_sup: Data = None,
    row_w: Data = None,
    col_w: Data = None,
    graph: bool = True,
    axes: Data = (1, 2),
) -> FactoPca:
    """Find principal components, as R's ``FactoMineR::PCA`` does.

    Variances have the divisor n. See Lê, Josse and Husson (2008), *Journal of Statistical
    Software* 25(1). ``from rparity import *`` leaves this name out, so that it cannot hide
    scikit-learn's; write ``from rparity import PCA``.

    Parameters
    ----------
    X : DataFrame or matrix
        A missing number is replaced by its column's mean, with a warning.
    scale_unit : bool
        Give each column variance 1.
    ncp : int
        How many axes to keep.
    ind_sup, quanti_sup, quali_sup : numbers from 1 or names, optional
        Supplementary rows, numeric columns and factors. They do not shape the axes, but are
        placed on them.
    row_w, col_w : vectors, optional
        Positive weights of the other rows and columns.
    graph : bool
        Draw the rows, and then the variables.
    axes : two ints
        The axes to draw, counted from 1.

    Returns
    -------
    FactoPca
        With the eigenvalues ``eig``; ``var``, ``ind``, ``ind_sup``, ``quanti_sup`` and
        ``quali_sup``, each with ``coord``, ``cos2`` and more; ``svd`` and ``call``. It works with
        `summary`, `plot`, `dimdesc` and the ``get_*`` and ``fviz_*`` functions.

    Examples
    --------
    >>> from rparity import data
    >>> PCA(data("iris"), quali_sup=5, graph=False).quali_sup.coord["Dim.1"].round(2).tolist()
    [-2.22, 0.5, 1.73]
    """
    extras = {"ind_sup": ind_sup, "quanti_sup": quanti_sup, "quali_sup": quali_sup}
    echoed = {"X": X} | {name: value for name, value in extras.items() if value is not None}
    count = as_count(min(ncp, 2**31), "ncp", least=1)
    options = (ind_sup, quanti_sup, quali_sup), (row_w, col_w), format_call("PCA", echoed)
    fit = fit_pca(X, as_flag(scale_unit, "scale_unit"), count, *options)
    if as_flag(graph, "graph") and fit.call.ncp > 1:
        plot_facto_pca(fit, axes, "ind")
        plot_facto_pca(fit, axes, "var")
    return fit


@plot.register(FactoPca)
@graphical
def plot_facto_pca(
    x: FactoPca,
    axes: Data = (1, 2),
    choix: str = "ind",
    *,
    habillage: Any = "none",
    col_ind: Data = "black",
    col_ind_sup: Data = "blue",
    col_quali: Data = "magenta",
    col_quanti_sup: Data = "blue",
    col_var: Data = "black",
    label: Data = "all",
    invisible: Data = "none",
    select: Data = None,
    title: str | None = None,
    autoLab: str = "auto",
    cex: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw the rows (``choix="ind"``) or the variables (``"var"``) of a `PCA` on two axes.

    `habillage` is the number or name of a column to colour the rows by, or ``"cos2"`` or
    ``"contrib"``. `label` and `invisible` take "ind", "ind.sup", "quali", "var" and "quanti.sup".
    `select` fades all but some points: their names or numbers, a least quality as in
    ``"cos2 0.7"``, or the best few as in ``"cos2 5"``, ``"contrib 5"`` and ``"coord 5"``.
    `autoLab` says whether R would place the labels at random, and so moves the random stream.
    """
    from matplotlib.patches import Circle

    from rparity.plots.graphics.names import Names

    of_rows = match_choice(choix, ("ind", "var", "varcor"), "choix") == "ind"
    chosen = component_positions(axes, x.call.ncp, "axes")
    named = chosen_parts(label, (*_CLOUDS, "all", "none"), "label")
    hidden = chosen_parts(invisible, (*_CLOUDS, "none"), "invisible")
    inks = {"ind": col_ind, "ind.sup": col_ind_sup, "quali": col_quali}
    inks = inks if of_rows else {"var": col_var, "quanti.sup": col_quanti_sup}
    ax = new_plot(ax, fitted=False)
    active = "ind" if of_rows else "var"
    measure = measure_of(x, active, habillage, chosen)
    is_grouped = of_rows and measure is None and habillage != "none"
    groups = groups_in(x, habillage) if is_grouped else None
    if groups is not None:
        inks["ind"] = groups
    elif measure is not None:
        inks[active] = shaded_by(ax, measure)
    labelled = []
    for kind, col in inks.items():
        if kind in hidden or _CLOUDS[kind] not in list(x):
            continue
        coord = x[_CLOUDS[kind]].coord
        places, shades = coord.to_numpy()[:, chosen], colours(col, len(coord))
        kept = selected(x, kind, select, chosen) if kind == active else np.ones(len(coord), bool)
        shades[~kept, 3] *= 0.3
        if of_rows:
            col = col if kept.all() else codes(*shades.T)
            draw_symbols(ax, *places.T, pch=0 if kind == "quali" else 20, col=col, cex=cex)
        else:
            ax.update_datalim([(0, 0), *(1.15 * places)])
            for tip, ink in zip(places, shades, strict=True):
                pen = {"arrowstyle": "->", "color": ink, "ls": "-" if kind == "var" else "--"}
                ax.annotate("", tip, (0, 0), arrowprops=pen | {"shrinkA": 0, "shrinkB": 0})
        if named & {kind, "all"}:
            texts = np.where(kept, r_labels(coord.index, len(coord)), "").tolist()
            ax.add_artist(Names(places, texts, shades, font_size(0.8 * cex), "above"))
            labelled.append(int(kept.sum()))
    draw_label_seeds(labelled, autoLab)
    if not of_rows and x.call.scale_unit:
        ax.add_patch(Circle((0, 0), 1, fill=False, edgecolor=colour("black")))
    usual = f"PCA graph of {'individuals' if of_rows else 'variables'}"
    frame_map(ax, x.eig, chosen, usual if title is None else title)
    if groups is not None:
        levels = [as_text(level) for level in groups.cat.categories]
        legend("topleft", legend=levels, col=np.arange(len(levels)) + 1, pch=20, ax=ax)
    return ax


def draw_label_seeds(layers: list[int], autoLab: str = "auto") -> None:
    """Move the random stream as R does for a map whose layers have so many labels.

    Below 50 labels, R lets ggrepel place them, which draws a seed for each layer.
    """
    choice = match_choice(autoLab, ("auto", "yes", "no"), "autoLab")
    if choice == "yes" or (choice == "auto" and sum(layers) < 50):
        sample(2**31 - 1, len(layers), replace=True)


def frame_map(ax: Axes, eig: pd.DataFrame, chosen: Ints, title: str) -> Axes:
    """Finish one of FactoMineR's maps: equal scales, dashed axes, and each axis's share."""
    for rule in (ax.axhline, ax.axvline):
        rule(0, color="black", linestyle="--", linewidth=0.75)
    ax.set_aspect(1, "datalim")
    ax.autoscale_view()
    shares = eig.iloc[:, 1].to_numpy()
    xlab, ylab = (f"Dim {i + 1} ({shares[i]:.2f}%)" for i in chosen)
    set_titles(ax, title, None, xlab, ylab)
    return ax
