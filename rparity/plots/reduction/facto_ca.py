"""FactoMineR's ``CA`` and ``MCA``, which draw their maps as they fit them."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import new_plot
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours, draw_symbols
from rparity.plots.reduction.choices import chosen_parts, component_positions
from rparity.plots.reduction.facto_pca import draw_label_seeds, frame_map
from rparity.reduction.factominer.ca import fit_ca, fit_mca
from rparity.reduction.factominer.correspondence import Ca, Mca
from rparity.values.arguments import as_count, as_flag, format_call, match_choice, r_function
from rparity.values.labels import r_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@r_function
@one_blas_thread()
def CA(
    X: Data,
    ncp: int = 5,
    row_sup: Data = None,
    col_sup: Data = None,
    *,
    graph: bool = True,
    axes: Data = (1, 2),
    row_w: Data = None,
) -> Ca:
    """Map the rows and the columns of a table of counts, as R's ``FactoMineR::CA`` does.

    Parameters
    ----------
    X : DataFrame, matrix or table
        The counts. A row or a column that sums to 0 is left out, with a warning.
    ncp : int
        How many axes to keep.
    row_sup, col_sup : numbers from 1 or names, optional
        Supplementary rows and columns. They do not shape the axes, but are placed on them.
    graph : bool
        Draw the map.
    axes : two ints
        The axes to draw, counted from 1.
    row_w : vector, optional
        Positive weights of the other rows.

    Returns
    -------
    Ca
        With the eigenvalues ``eig``; ``row``, ``col``, ``row_sup`` and ``col_sup``, each with
        ``coord``, ``cos2`` and more; ``svd`` and ``call``. It works with `summary`, `plot`,
        `get_eig`, `fviz_eig`, `fviz_contrib`, `fviz_cos2` and `fviz_ca_biplot`.

    References
    ----------
    Husson, F., Lê, S. and Pagès, J. (2010). Exploratory Multivariate Analysis by Example Using R.
    Chapman and Hall.

    Examples
    --------
    >>> CA([[30, 10], [10, 30]], graph=False).eig["eigenvalue"].round(6).tolist()
    [0.25]
    """
    call = _call("CA", X=X, row_sup=row_sup, col_sup=col_sup)
    fit = fit_ca(X, as_count(min(ncp, 2**31), "ncp", least=1), row_sup, col_sup, row_w, call)
    if as_flag(graph, "graph") and fit.call.ncp > 1:
        plot_ca(fit, axes)
    return fit


@r_function
@one_blas_thread()
def MCA(
    X: Data,
    ncp: int = 5,
    ind_sup: Data = None,
    quanti_sup: Data = None,
    quali_sup: Data = None,
    *,
    graph: bool = True,
    axes: Data = (1, 2),
    row_w: Data = None,
) -> Mca:
    """Map the rows and the categories of several factors, as R's ``FactoMineR::MCA`` does.

    Parameters
    ----------
    X : DataFrame
        Factors, text or booleans. A missing value counts as one more category.
    ncp : int
        How many axes to keep.
    ind_sup, quanti_sup, quali_sup : numbers from 1 or names, optional
        Supplementary rows, numeric columns and factors. They do not shape the axes, but are
        placed on them.
    graph : bool
        Draw the rows, the categories, and then the factors.
    axes : two ints
        The axes to draw, counted from 1.
    row_w : vector, optional
        Positive weights of the other rows.

    Returns
    -------
    Mca
        With the eigenvalues ``eig``; ``ind``, ``var``, ``ind_sup``, ``quali_sup`` and
        ``quanti_sup``, each with ``coord`` and more; ``svd`` and ``call``. It works with `summary`,
        `plot`, `get_eig`, `fviz_eig`, `fviz_contrib`, `fviz_cos2` and `fviz_mca_biplot`.

    References
    ----------
    Husson, F., Lê, S. and Pagès, J. (2010). Exploratory Multivariate Analysis by Example Using R.
    Chapman and Hall.

    Examples
    --------
    >>> MCA({"a": list("ppqq"), "b": list("uuvw")}, graph=False).var.eta2["Dim 1"].round(6).tolist()
    [1.0, 1.0]
    """
    call = _call("MCA", X=X, ind_sup=ind_sup, quanti_sup=quanti_sup, quali_sup=quali_sup)
    count = as_count(min(ncp, 2**31), "ncp", least=1)
    fit = fit_mca(X, count, (ind_sup, quanti_sup, quali_sup), row_w, call)
    if as_flag(graph, "graph") and fit.call.ncp > 1:
        plot_mca(fit, axes, invisible=["ind", "ind.sup"])
        plot_mca(fit, axes, invisible=["var", "quali.sup"])
        plot_mca(fit, axes, "var")
        for kind in {"ind.sup", "quanti.sup"}.intersection(fit):  # R gives each a map of its own
            draw_label_seeds([len(fit[kind].coord)])
    return fit


def _call(function: str, **given: Any) -> str:
    return format_call(function, {name: own for name, own in given.items() if own is not None})


@plot.register(Ca)
@graphical
def plot_ca(
    x: Ca,
    axes: Data = (1, 2),
    *,
    invisible: Data = "none",
    col_row: Data = "blue",
    col_col: Data = "red",
    label: Data = "all",
    title: str = "CA factor map",
    autoLab: str = "auto",
    cex: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw a `CA`. `label` and `invisible` take "row", "col", "row.sup" and "col.sup"."""
    looks = {"row": (20, col_row), "col": (17, col_col)}
    looks |= {"row.sup": (20, "darkblue"), "col.sup": (17, "darkred")}
    return _draw(x, axes, looks, "coord", (label, invisible, autoLab), title, cex, ax)


@plot.register(Mca)
@graphical
def plot_mca(
    x: Mca,
    axes: Data = (1, 2),
    choix: str = "ind",
    *,
    invisible: Data = "none",
    col_ind: Data = "black",
    col_var: Data = "red",
    label: Data = "all",
    title: str | None = None,
    autoLab: str = "auto",
    cex: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw the rows and categories of an `MCA`, or with ``choix="var"`` each variable's ``eta2``.

    `label` and `invisible` take "ind", "var", "ind.sup", "quali.sup" and "quanti.sup".
    """
    looks = {"var": (17, col_var), "quali.sup": (17, "darkgreen")}
    if match_choice(choix, ("ind", "var"), "choix") == "ind":
        looks = {"ind": (20, col_ind), "ind.sup": (20, "darkblue")} | looks
        return _draw(
            x, axes, looks, "coord", (label, invisible, autoLab), title or "MCA factor map", cex, ax
        )
    looks = {kind: (20, col) for kind, (_, col) in looks.items()} | {"quanti.sup": (20, "blue")}
    title = title or "Variables representation"
    return _draw(x, axes, looks, "eta2", (label, invisible, autoLab), title, cex, ax)


def _draw(
    fit: Ca | Mca,
    axes: Data,
    looks: dict[str, tuple[int, Data]],
    part: str,
    choices: tuple[Data, Data, str],
    title: str,
    cex: float,
    ax: Axes | None,
) -> Axes:
    from rparity.plots.graphics.names import Names

    kinds = ("row", "col", "ind", "var", "row.sup", "col.sup", "ind.sup", "quali.sup", "quanti.sup")
    named = chosen_parts(choices[0], (*kinds, "all", "none"), "label")
    hidden = chosen_parts(choices[1], (*kinds, "none"), "invisible")
    chosen, ax = component_positions(axes, fit.call.ncp, "axes"), new_plot(ax, fitted=False)
    labelled: Counter[str] = Counter()  # in each of R's layers
    for kind, (pch, col) in looks.items():
        if kind in hidden or kind not in list(fit):
            continue
        table = fit[kind].coord ** 2 if kind == "quanti.sup" else fit[kind][part]
        places = table.to_numpy()[:, chosen]
        draw_symbols(ax, *places.T, pch=pch, col=col, cex=cex)
        if named & {kind, "all"}:
            texts, shades = r_labels(table.index, len(table)), colours(col, len(table))
            ax.add_artist(Names(places, texts, shades, font_size(0.8 * cex), "above"))
            layer = "all" if isinstance(fit, Ca) or part == "eta2" else kind
            labelled[layer.replace("ind.sup", "ind")] += len(table)
    draw_label_seeds(list(labelled.values()), choices[2])
    if part == "eta2":
        ax.update_datalim(np.eye(2))
    return frame_map(ax, fit.eig, chosen, title)
