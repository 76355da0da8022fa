"""factoextra's maps of a `CA` or an `MCA`, such as ``fviz_ca_biplot``."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics.style import colour
from rparity.plots.reduction.choices import chosen_parts, component_positions
from rparity.plots.reduction.fviz_pca import assemble
from rparity.plots.reduction.pca_layers import Cloud, Look
from rparity.reduction.ca_tables import require_kind
from rparity.reduction.factominer.correspondence import Ca, Mca
from rparity.reduction.factominer.fitting import positions
from rparity.values.arguments import as_flag, match_choice, r_function
from rparity.values.labels import r_labels

if TYPE_CHECKING:
    from plotnine import ggplot

# Each kind of point: its symbol and colour, and its supplementary kind with that one's colour.
_LOOKS = {
    "row": (19, "blue", "row.sup", "darkblue"),
    "col": (17, "red", "col.sup", "darkred"),
    "ind": (19, "blue", "ind.sup", "darkblue"),
    "var": (17, "red", "quali.sup", "darkgreen"),
}
# For the rows and then the columns: the powers of the singular value and of the mass by which the
# principal coordinates are multiplied.
_MAPS = {
    "symmetric": ((0, 0), (0, 0)),
    "rowprincipal": ((0, 0), (-1, 0)),
    "colprincipal": ((-1, 0), (0, 0)),
    "symbiplot": ((-0.5, 0), (-0.5, 0)),
    "rowgab": ((0, 0), (-1, 1)),
    "colgab": ((-1, 1), (0, 0)),
    "rowgreen": ((0, 0), (-1, 0.5)),
    "colgreen": ((-1, 0.5), (0, 0)),
}


@r_function
def fviz_ca_biplot(
    X: Ca, axes: Data = (1, 2), geom: Data = ("point", "text"), **options: Any
) -> ggplot:
    """Draw the rows and the columns of a `CA`, as R's ``factoextra::fviz_ca_biplot`` does.

    Parameters
    ----------
    X : Ca
        The fit.
    axes : two ints
        The axes, counted from 1.
    geom : "point", "text", "arrow" or several
        How to draw each point.
    **options
        ``geom_row``, ``shape_row``, ``col_row``, ``alpha_row``, ``select_row`` and ``col_row_sup``,
        which are like ``col_ind`` and its kin in `fviz_pca_ind`, and the same for ``col``.
        ``arrows``: for the rows and for the columns, whether to draw arrows. ``map``: one of
        ``"symmetric"``, ``"rowprincipal"``, ``"colprincipal"``, ``"symbiplot"``, ``"rowgab"``,
        ``"colgab"``, ``"rowgreen"`` and ``"colgreen"``. Also ``repel``, ``palette`` and the options
        of `fviz_pca_ind`.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has the rows' ``name``, ``x``, ``y``, ``coord``, ``cos2`` and ``contrib``.

    Examples
    --------
    >>> from rparity import CA, data
    >>> fviz_ca_biplot(CA(data("USArrests"), graph=False), repel=True).labels.title
    'CA - Biplot'
    """
    fit = require_kind(X, Ca)
    return _map("fviz_ca_biplot", fit, ("row", "col"), axes, geom, "CA - Biplot", options)


@r_function
def fviz_ca_row(
    X: Ca, axes: Data = (1, 2), geom: Data = ("point", "text"), **options: Any
) -> ggplot:
    """Draw the rows of a `CA`, as R's ``factoextra::fviz_ca_row`` does.

    Parameters
    ----------
    X, axes, geom, **options
        As in `fviz_ca_biplot`.

    Returns
    -------
    plotnine ggplot
    """
    fit = require_kind(X, Ca)
    return _map("fviz_ca_row", fit, ("row",), axes, geom, "Row points - CA", options)


@r_function
def fviz_ca_col(
    X: Ca, axes: Data = (1, 2), geom: Data = ("point", "text"), **options: Any
) -> ggplot:
    """Draw the columns of a `CA`, as R's ``factoextra::fviz_ca_col`` does.

    Parameters
    ----------
    X, axes, geom, **options
        As in `fviz_ca_biplot`.

    Returns
    -------
    plotnine ggplot
    """
    fit = require_kind(X, Ca)
    return _map("fviz_ca_col", fit, ("col",), axes, geom, "Column points - CA", options)


@r_function
def fviz_mca_biplot(
    X: Mca, axes: Data = (1, 2), geom: Data = ("point", "text"), **options: Any
) -> ggplot:
    """Draw the rows and categories of an `MCA`, as R's ``factoextra::fviz_mca_biplot`` does.

    Parameters
    ----------
    X, axes, geom, **options
        As in `fviz_ca_biplot`, with ``ind`` for ``row`` and ``var`` for ``col``. ``habillage``
        gives the rows' groups, or a column's name or number, and ``addEllipses`` outlines them.

    Returns
    -------
    plotnine ggplot
    """
    fit = require_kind(X, Mca)
    return _map("fviz_mca_biplot", fit, ("ind", "var"), axes, geom, "MCA - Biplot", options)


@r_function
def fviz_mca_ind(
    X: Mca, axes: Data = (1, 2), geom: Data = ("point", "text"), **options: Any
) -> ggplot:
    """Draw the rows of an `MCA`, as R's ``factoextra::fviz_mca_ind`` does.

    Parameters
    ----------
    X, axes, geom, **options
        As in `fviz_mca_biplot`.

    Returns
    -------
    plotnine ggplot
    """
    fit = require_kind(X, Mca)
    return _map("fviz_mca_ind", fit, ("ind",), axes, geom, "Individuals - MCA", options)


@r_function
def fviz_mca_var(
    X: Mca,
    choice: str = "var.cat",
    axes: Data = (1, 2),
    geom: Data = ("point", "text"),
    **options: Any,
) -> ggplot:
    """Draw the categories of an `MCA`, as R's ``factoextra::fviz_mca_var`` does.

    Parameters
    ----------
    X, axes, geom, **options
        As in `fviz_mca_biplot`.
    choice : {"var.cat", "mca.cor", "var"}
        The last two draw each variable at its ``eta2``, in place of its categories.

    Returns
    -------
    plotnine ggplot
    """
    fit = require_kind(X, Mca)
    if match_choice(choice, ("var.cat", "mca.cor", "var"), "choice") != "var.cat":
        return _variables(fit, axes, geom, options)
    return _map("fviz_mca_var", fit, ("var",), axes, geom, "Variable categories - MCA", options)


def _map(
    function: str,
    fit: Ca | Mca,
    elements: tuple[str, ...],
    axes: Data,
    geom: Data,
    title: str,
    options: dict[str, Any],
) -> ggplot:
    arrows = np.resize(options.pop("arrows", False), 2)  # or it would pass for ``arrowsize``
    look, chosen = Look.take(options), component_positions(axes, fit.call.ncp, "axes")
    powers = _MAPS[match_choice(options.pop("map", "symmetric"), tuple(_MAPS), "map")]
    clouds, layers = [], []
    for element in elements:
        symbol, ink, extra, extra_ink = _LOOKS[element]
        side, is_ind = int(element in ("col", "var")), element == "ind"
        geoms = chosen_parts(
            options.pop(f"geom_{element}", geom), ("point", "arrow", "text"), "geom"
        )
        geoms = (geoms - {"point"}) | {"arrow"} if arrows[side] else geoms
        own = replace(look, pointshape=options.pop(f"shape_{element}", look.pointshape or symbol))
        stretch = fit["svd"].vs[chosen] ** powers[side][0]
        masses = (fit.call.marge_row, fit.call.marge_col)[side].to_numpy()[:, None]
        cloud = Cloud.of(fit, fit[element], chosen, element)
        _stretch(cloud, stretch * masses ** powers[side][1])
        cloud.paint(color=options.pop(f"col_{element}", ink), size=look.pointsize)
        cloud.paint(alpha=options.pop(f"alpha_{element}", 1))
        if is_ind:
            cloud.group(*_groups(fit, options.pop("habillage", "none")))
        cloud.select(options.pop(f"select_{element}", None))
        ellipses = is_ind and as_flag(options.pop("addEllipses", False), "addEllipses")
        clouds.append(cloud)
        layers += cloud.layers(geoms, own, ellipses)
        extra_ink = options.pop(f"col_{extra.replace('.', '_')}", extra_ink)
        if fit[extra] is not None:
            others = Cloud.supplementary(extra, fit[extra], chosen, extra_ink)
            _stretch(others, stretch)
            layers += others.layers(geoms, own)
    return assemble(function, fit, axes, clouds, layers, look, title, options)


def _stretch(cloud: Cloud, factors: Floats) -> None:
    cloud.frame[["x", "y"]] *= factors
    cloud.frame["coord"] = cloud.frame.x**2 + cloud.frame.y**2


def _groups(fit: Ca | Mca, habillage: Data) -> tuple[Data, str]:
    """Return the active rows' groups and their title. A column is given by name or from 1."""
    table = fit.call.X
    if np.ndim(habillage) or habillage == "none":
        return habillage, "Groups"
    (place,) = positions(habillage, table.columns, "habillage")
    extra = [] if fit.call.ind_sup is None else fit.call.ind_sup - 1
    return table.iloc[np.delete(np.arange(len(table)), extra), place], str(table.columns[place])


def _variables(fit: Mca, axes: Data, geom: Data, options: dict[str, Any]) -> ggplot:
    """Draw how much of each axis each variable explains."""
    look, chosen = Look.take(options), component_positions(axes, fit.call.ncp, "axes")
    look.pointshape = options.pop("shape_var", 17)
    geoms = chosen_parts(options.pop("geom_var", geom), ("point", "arrow", "text"), "geom")
    clouds = [
        _shares(kind, fit[kind], chosen, options.pop(f"col_{kind.replace('.', '_')}", ink))
        for kind, ink in {"var": "red", "quali.sup": "blue", "quanti.sup": "blue"}.items()
        if fit[kind] is not None
    ]
    layers = [layer for cloud in clouds for layer in cloud.layers(geoms, look)]
    return assemble("fviz_mca_var", fit, axes, clouds, layers, look, "Variables - MCA", options)


def _shares(kind: str, points: Any, chosen: Ints, ink: Data) -> Cloud:
    table = points.coord**2 if kind == "quanti.sup" else points.eta2
    x, y = table.to_numpy()[:, chosen].T
    frame = pd.DataFrame({"name": r_labels(table.index, len(x)), "x": x, "y": y}, table.index)
    return Cloud(kind, frame, fixed={"color": colour(ink)})
