"""factoextra's maps of a PCA: ``fviz_pca_ind``, ``fviz_pca_var`` and ``fviz_pca_biplot``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.ggplots import finish
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.style import colour, line_style
from rparity.plots.reduction.choices import chosen_parts, component_positions
from rparity.plots.reduction.pca_layers import Cloud, Look, scales
from rparity.reduction.factominer.correspondence import Correspondence
from rparity.reduction.factominer.result import FactoPca
from rparity.reduction.pca_tables import (
    Axial,
    Pca,
    axes_of,
    get_eigenvalue,
    get_pca_ind,
    get_pca_var,
    groups_in,
    is_scaled,
)
from rparity.values.arguments import as_flag, r_function, refuse_argument
from rparity.values.numbers import as_text, round_r

if TYPE_CHECKING:
    from plotnine import ggplot

_GEOMS = ("point", "arrow", "text")
_ARROW_ROOM = 0.7  # the share of the individuals' range that a biplot's variables take


@r_function
def fviz_pca_ind(
    X: Pca,
    axes: Data = (1, 2),
    geom: Data = ("point", "text"),
    geom_ind: Data = None,
    repel: bool = False,
    habillage: Data = "none",
    palette: Data = None,
    addEllipses: bool = False,
    col_ind: Data = "black",
    fill_ind: Data = "white",
    col_ind_sup: str = "blue",
    alpha_ind: Data = 1,
    select_ind: Mapping[str, Any] | None = None,
    **options: Any,
) -> ggplot:
    """Draw the rows in a plane of components, as R's ``factoextra::fviz_pca_ind`` does.

    Parameters
    ----------
    X : Prcomp, Princomp or the result of `PCA`
        The principal components.
    axes : two ints
        The components, counted from 1.
    geom, geom_ind : "point", "text", "arrow" or several
        How to draw each row.
    repel : bool
        Move the labels apart.
    habillage : vector, optional
        A group for each row; or, for a `PCA`, the number or name of a supplementary factor.
    palette : colours, or a name such as ``"jco"``, optional
        The colours of the groups.
    addEllipses : bool
        Outline each group.
    col_ind, fill_ind, alpha_ind : one value, a value for each row, or a measure
        The measures are ``"cos2"``, ``"contrib"``, ``"coord"``, ``"x"`` and ``"y"``. The fill
        shows with a ``pointshape`` from 21 to 25.
    col_ind_sup : colour
        Of the supplementary rows of a `PCA`.
    select_ind : dict, optional
        Show the rows with these ``name``s, a ``cos2`` of at least this much (or so many of the
        best), or so many of the highest ``contrib``.
    **options
        ``label``, ``invisible``, ``labelsize``, ``pointsize``, ``pointshape``, ``arrowsize``,
        ``ellipse_level``, ``ellipse_type``, ``ellipse_alpha``, ``mean_point``, ``gradient_cols``,
        ``axes_linetype``, ``ggtheme``, ``legend_title``, and the titles and limits.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has ``name``, ``x``, ``y``, ``coord``, ``cos2`` and ``contrib``.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> iris = data("iris")
    >>> fit = prcomp(iris.iloc[:, :4], scale=True)
    >>> fviz_pca_ind(fit, geom="point", habillage=iris.Species, addEllipses=True).labels.x
    'Dim1 (73%)'
    """
    look = Look.take(options, repel=as_flag(repel, "repel"), palette=palette)
    rows = _cloud(X, "ind", axes, look, col_ind, fill_ind, alpha_ind, select_ind, habillage)
    layers = rows.layers(_geoms(geom, geom_ind), look, as_flag(addEllipses, "addEllipses"))
    layers += _supplementary(X, "ind.sup", axes, _geoms(geom, geom_ind), look, col_ind_sup)
    return assemble("fviz_pca_ind", X, axes, [rows], layers, look, "Individuals - PCA", options)


@r_function
def fviz_pca_var(
    X: Pca,
    axes: Data = (1, 2),
    geom: Data = ("arrow", "text"),
    geom_var: Data = None,
    repel: bool = False,
    col_var: Data = "black",
    fill_var: Data = "white",
    alpha_var: Data = 1,
    col_quanti_sup: str = "blue",
    col_circle: str = "grey70",
    select_var: Mapping[str, Any] | None = None,
    **options: Any,
) -> ggplot:
    """Draw the variables in a plane of components, as R's ``factoextra::fviz_pca_var`` does.

    Parameters
    ----------
    X : Prcomp, Princomp or the result of `PCA`
        The principal components.
    axes : two ints
        The components, counted from 1.
    geom, geom_var : "arrow", "text", "point" or several
        How to draw each variable.
    repel : bool
        Move the labels apart.
    col_var, fill_var, alpha_var, select_var
        As for the rows in `fviz_pca_ind`.
    col_quanti_sup : colour
        Of the supplementary variables of a `PCA`.
    col_circle : colour
        Of the unit circle, which is drawn if the data were scaled.
    **options
        As for `fviz_pca_ind`, and ``palette`` and ``circlesize``.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has ``name``, ``x``, ``y``, ``coord``, ``cos2`` and ``contrib``.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> fviz_pca_var(prcomp(data("USArrests"), scale=True), col_var="contrib").data.name.tolist()
    ['Murder', 'Assault', 'UrbanPop', 'Rape']
    """
    import plotnine as p9

    look = Look.take(options, repel=as_flag(repel, "repel"))
    variables = _cloud(X, "var", axes, look, col_var, fill_var, alpha_var, select_var)
    layers = variables.layers(_geoms(geom, geom_var), look)
    layers += _supplementary(X, "quanti.sup", axes, _geoms(geom, geom_var), look, col_quanti_sup)
    if is_scaled(X):
        angles = np.linspace(0, 2 * np.pi, 200)
        circle = pd.DataFrame({"x": np.cos(angles), "y": np.sin(angles)})
        ring = p9.geom_path(
            p9.aes("x", "y"), circle, color=colour(col_circle), size=look.circlesize
        )
        layers = [ring, *layers, p9.coord_fixed()]
    return assemble("fviz_pca_var", X, axes, [variables], layers, look, "Variables - PCA", options)


@r_function
def fviz_pca_biplot(
    X: Pca,
    axes: Data = (1, 2),
    geom: Data = ("point", "text"),
    geom_ind: Data = None,
    geom_var: Data = ("arrow", "text"),
    col_ind: Data = "black",
    fill_ind: Data = "white",
    col_var: Data = "steelblue",
    fill_var: Data = "white",
    gradient_cols: Data = None,
    label: Data = "all",
    invisible: Data = "none",
    repel: bool = False,
    habillage: Data = "none",
    palette: Data = None,
    addEllipses: bool = False,
    title: str = "PCA - Biplot",
    biplot_type: str = "auto",
    *,
    alpha_ind: Data = 1,
    alpha_var: Data = 1,
    col_ind_sup: str = "blue",
    col_quanti_sup: str = "blue",
    select_ind: Mapping[str, Any] | None = None,
    select_var: Mapping[str, Any] | None = None,
    **options: Any,
) -> ggplot:
    """Draw rows and variables together, as R's ``factoextra::fviz_pca_biplot`` does.

    The variables are stretched to fit the rows, so only their directions can be compared.

    Parameters
    ----------
    X : Prcomp, Princomp or the result of `PCA`
        The principal components.
    axes, geom, geom_ind, col_ind, fill_ind, alpha_ind, select_ind, habillage, palette, addEllipses
        As for `fviz_pca_ind`.
    geom_var, col_var, fill_var, alpha_var, select_var
        As for `fviz_pca_var`.
    col_ind_sup, col_quanti_sup : colours
        Of the supplementary rows and variables of a `PCA`.
    gradient_cols : colours, optional
        For a colour that follows a measure.
    label, invisible : "ind", "var", "none", or for `label` "all"
        What gets labels, and what is left out.
    repel : bool
        Move the labels apart.
    title : str
        The title.
    biplot_type : {"auto"}
        For Gabriel's scalings use `biplot`.
    **options
        As for `fviz_pca_ind`.

    Returns
    -------
    plotnine ggplot
        Its ``data`` is that of `fviz_pca_ind`.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> len(fviz_pca_biplot(prcomp(data("USArrests"), scale=True), repel=True).data)
    50
    """
    if biplot_type != "auto":
        refuse_argument("fviz_pca_biplot", "biplot_type", "use biplot(X, scale=0) or scale=1")
    shared = {"gradient_cols": gradient_cols, "label": label, "invisible": invisible}
    look = Look.take(options, repel=as_flag(repel, "repel"), palette=palette, **shared)
    rows = _cloud(X, "ind", axes, look, col_ind, fill_ind, alpha_ind, select_ind, habillage)
    variables = _cloud(X, "var", axes, look, col_var, fill_var, alpha_var, select_var)
    if (
        len({c.is_grouping(c.mapped["color"]) for c in (rows, variables) if "color" in c.mapped})
        > 1
    ):
        raise ValueError(
            "a plot has one colour scale, which cannot show both groups and a measure: give the "
            "groups as fill_ind, with pointshape=21"
        )
    stretch = _stretch(X, axes)
    variables.frame[["x", "y"]] *= stretch
    layers = rows.layers(_geoms(geom, geom_ind), look, as_flag(addEllipses, "addEllipses"))
    layers += variables.layers(_geoms(geom_var, None), look)
    layers += _supplementary(X, "ind.sup", axes, _geoms(geom, geom_ind), look, col_ind_sup)
    arrows = _geoms(geom_var, None)
    layers += _supplementary(X, "quanti.sup", axes, arrows, look, col_quanti_sup, stretch)
    return assemble("fviz_pca_biplot", X, axes, [rows, variables], layers, look, title, options)


def _geoms(usual: Data, specific: Data) -> set[str]:
    return chosen_parts(usual if specific is None else specific, _GEOMS, "geom")


def _positions(fit: Axial, axes: Data) -> Any:
    count = fit.call.ncp if isinstance(fit, Correspondence) else np.shape(axes_of(fit))[1]
    return component_positions(axes, count, "axes")


def _cloud(
    fit: Pca,
    element: str,
    axes: Data,
    look: Look,
    color: Data,
    fill: Data,
    alpha: Data,
    selection: Mapping[str, Any] | None,
    habillage: Data = "none",
) -> Cloud:
    tables = get_pca_ind(fit) if element == "ind" else get_pca_var(fit)
    cloud = Cloud.of(fit, tables, _positions(fit, axes), element)
    cloud.paint(color=color, fill=fill, alpha=alpha)
    cloud.paint(size=look.pointsize if element == "ind" or np.size(look.pointsize) == 1 else 1.5)
    if isinstance(fit, FactoPca) and np.ndim(habillage) == 0 and habillage != "none":
        groups = groups_in(fit, habillage)
        cloud.group(groups, str(groups.name))
    else:
        cloud.group(habillage)
    cloud.select(selection)
    return cloud


def _supplementary(
    fit: Pca, element: str, axes: Data, geoms: set[str], look: Look, col: Data, stretch: float = 1
) -> list[Any]:
    if not isinstance(fit, FactoPca) or fit[element] is None:
        return []
    cloud = Cloud.supplementary(element, fit[element], _positions(fit, axes), col)
    cloud.frame[["x", "y"]] *= stretch
    cloud.paint(size=look.pointsize if np.size(look.pointsize) == 1 else 1.5)
    return cloud.layers(geoms, look)


def _stretch(fit: Pca, axes: Data) -> float:
    rows, variables = (
        np.ptp(tables.coord.dropna().to_numpy()[:, _positions(fit, axes)], axis=0)
        for tables in (get_pca_ind(fit), get_pca_var(fit))
    )
    with np.errstate(all="ignore"):
        return _ARROW_ROOM * float(np.fmin(*(rows / variables)))


def assemble(
    function: str,
    fit: Axial,
    axes: Data,
    clouds: list[Cloud],
    layers: list[Any],
    look: Look,
    title: str,
    options: dict[str, Any],
) -> ggplot:
    """Put the layers of some clouds on dashed axes, whose titles give their shares."""
    import plotnine as p9

    dashes = line_style(look.axes_linetype)
    plot = p9.ggplot(clouds[0].frame, p9.aes("x", "y"))
    plot += [
        p9.geom_hline(yintercept=0, linetype=dashes),
        p9.geom_vline(xintercept=0, linetype=dashes),
    ]
    plot += [*layers, *scales(clouds, look)]
    if isinstance(options.get("legend_title"), Mapping):  # one for each aesthetic
        plot += p9.labs(**{name: plain(text) for name, text in options.pop("legend_title").items()})
    shares = round_r(get_eigenvalue(fit)["variance.percent"], 1).tolist()
    xlab, ylab = (f"Dim{i + 1} ({as_text(shares[i])}%)" for i in _positions(fit, axes))
    return finish(
        plot, function, title=title, xlab=xlab, ylab=ylab, ggtheme="minimal", options=options
    )
