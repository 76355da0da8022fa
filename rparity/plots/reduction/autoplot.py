"""ggfortify's ``autoplot`` of a PCA, of factors, of a scaling, or of clusters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.partition.kmeans import Kmeans
from rparity.partition.partition import Partition
from rparity.plots.aesthetics import plotnine_value
from rparity.plots.ggplots import finish
from rparity.plots.ggscatter import outline_layers
from rparity.plots.reduction.choices import component_positions
from rparity.reduction.cmdscale import Cmdscale
from rparity.reduction.factanal import Factanal
from rparity.reduction.isomds import IsoMDS
from rparity.reduction.pca_tables import Pca, axes_of, deviations, scores_of
from rparity.reduction.prcomp import prcomp
from rparity.reduction.sammon import Sammon
from rparity.values.arguments import r_function
from rparity.values.columns import as_factor, from_foreign
from rparity.values.generics import no_method
from rparity.values.labels import numbered, r_labels
from rparity.values.numbers import as_text, round_r

if TYPE_CHECKING:
    from plotnine import ggplot

Scaling = Cmdscale | IsoMDS | Sammon

_POINTS_PER_MM = 72.27 / 25.4
_ARROW_ROOM = 0.8  # the share of the rows' reach that the longest arrow takes


@r_function
def autoplot(
    object: Pca | Factanal | Scaling | Kmeans | Partition,
    data: Data = None,
    scale: float = 1,
    x: int = 1,
    y: int = 2,
    variance_percentage: bool = True,
    colour: Data = None,
    size: Data = None,
    alpha: Data = None,
    shape: Data = None,
    label: bool = False,
    loadings: bool = False,
    frame: bool = False,
    *,
    color: Data = None,
    label_label: Data = None,
    label_colour: Data = None,
    label_size: float = 3.88,
    label_repel: bool = False,
    loadings_colour: str = "#FF0000",
    loadings_label: bool = False,
    loadings_label_colour: str = "#FF0000",
    loadings_label_size: float = 3.88,
    loadings_label_repel: bool = False,
    loadings_label_hjust: float | None = None,
    loadings_label_vjust: float | None = None,
    frame_type: str | None = None,
    frame_colour: str | None = None,
    frame_level: float = 0.95,
    frame_alpha: float = 0.2,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    xlim: Data = None,
    ylim: Data = None,
) -> ggplot:
    """Draw a PCA or a clustering in two components, as ``autoplot`` does in R with ggfortify.

    Parameters
    ----------
    object : a `prcomp`, `princomp`, `factanal`, `kmeans`, `pam`, `clara` or `fanny` fit
        The fit to draw. It may also be that of `isoMDS`, `sammon` or ``cmdscale(eig=True)``.
    data : DataFrame, optional
        The rows that were fitted, with any columns to draw by. A `kmeans` fit needs it.
    scale : float
        As in `biplot`. 0 draws the scores as they are.
    x, y : int
        The components, counted from 1.
    variance_percentage : bool
        Whether the axes' titles give the components' shares.
    colour, color, size, alpha, shape : one value, or the name of a column of `data`
        ``shape=False`` draws labels in place of points.
    label, label_label, label_colour, label_size, label_repel
        Whether to name the rows; their names, or a column of them; and the look of those.
    loadings, loadings_colour
        Whether to draw the variables as arrows, and their colour.
    loadings_label, loadings_label_colour, loadings_label_size, loadings_label_repel
        The same for the variables' names.
    loadings_label_hjust, loadings_label_vjust
        With either, the names stand beyond the arrows' tips.
    frame, frame_type, frame_colour, frame_level, frame_alpha
        Outline the groups of a column, as in `fviz_cluster`.
    main, xlab, ylab, xlim, ylim : optional
        The titles, and the limits of the axes.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has the columns of `data`, and all the components, the drawn ones scaled.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> iris = data("iris")
    >>> autoplot(prcomp(iris.iloc[:, :4], scale=True), iris, colour="Species").labels.x
    'PC1 (72.96%)'
    """
    import plotnine as p9

    from rparity.plots.geoms import geom_dots, geom_names

    fit, rows = _fit_and_rows(object, from_foreign(data))
    colour = color if colour is None else colour
    colour = "cluster" if colour is None and fit is not object else colour
    scores, axes, shares = _plane(fit)
    chosen = component_positions([x, y], axes.shape[1], "x and y")
    lengths = np.ones(2)
    if isinstance(fit, Pca):
        lengths = (deviations(fit)[chosen] * np.sqrt(len(scores))) ** scale
    if not lengths.all():
        raise ValueError("a chosen component has no variance")
    places, names = scores.to_numpy()[:, chosen] / lengths, list(map(str, axes.columns[chosen]))
    measured = _measured(object) if isinstance(object, Pca) else rows
    others = [table.set_axis(rows.index).rename(columns=str) for table in (measured, scores)]
    for table in others:
        rows = pd.concat([rows, table.loc[:, ~table.columns.isin(rows.columns)]], axis=1)
    rows[names] = places
    rows["rownames"] = r_labels(scores.index, len(rows))
    plot = p9.ggplot(rows, p9.aes(*names))

    def looks(**given: Data) -> tuple[dict[str, Any], dict[str, Any]]:
        """Sort values into columns to map and fixed looks. No other text may reach a mapping."""
        mapped, fixed = {}, {}
        for name, value in given.items():
            if np.size(value) > 1:
                rows[f"{name}_value"], value = pd.Series(value).array, f"{name}_value"
            if isinstance(value, str) and value in rows:
                is_code = "(" in value or ".." in value
                mapped[name] = f"{name}_value" if is_code else value
                rows[mapped[name]] = rows[value]
            elif value is not None:
                fixed[name] = plotnine_value(name, value) if name in ("color", "shape") else value
        return mapped, fixed

    if shape is not False:
        mapped, fixed = looks(color=colour, size=size, alpha=alpha, shape=shape)
        plot += geom_dots(p9.aes(**mapped), **fixed)
    if label or shape is False:
        mapped, fixed = looks(
            color=colour if label_colour is None else label_colour,
            label="rownames" if label_label is None else label_label,
        )
        fixed |= {"placing": "repelled above" if label_repel else "centred"}
        plot += geom_names(p9.aes(**mapped), size=_POINTS_PER_MM * label_size, **fixed)
    if loadings or loadings_label:
        tips = axes.to_numpy()[:, chosen]
        tips = tips * _ARROW_ROOM * (np.abs(places).max(axis=0) / np.abs(tips).max(axis=0)).min()
        arrows = pd.DataFrame(tips, columns=names).assign(name=r_labels(axes.index, len(axes)))
        pen = {"color": plotnine_value("color", loadings_colour), "arrow": p9.arrow(length=0.11)}
        plot += p9.geom_segment(p9.aes(x=0, y=0, xend=names[0], yend=names[1]), arrows, **pen)
        if loadings_label:
            is_moved = loadings_label_hjust is not None or loadings_label_vjust is not None
            placing = "outward" if is_moved else "centred"
            plot += geom_names(
                p9.aes(label="name"),
                arrows,
                color=plotnine_value("color", loadings_label_colour),
                size=_POINTS_PER_MM * loadings_label_size,
                placing="repelled outward" if loadings_label_repel else placing,
            )
    if frame or frame_type is not None:
        column = looks(color=colour if frame_colour is None else frame_colour)[0].get("color")
        members = pd.DataFrame(places, columns=["x", "y"])
        members[column or "all"] = as_factor(rows[column] if column else np.ones(len(rows)))
        kind = frame_type or "convex"
        plot += outline_layers(members, column or "all", kind, frame_level, frame_alpha)
    if variance_percentage and shares is not None:
        shares = round_r(shares[chosen], 2).tolist()
        names = [f"{name} ({as_text(share)}%)" for name, share in zip(names, shares, strict=True)]
    titles = {"title": main, "xlab": xlab or names[0], "ylab": ylab or names[1]}
    return finish(
        plot, "autoplot", ggtheme=p9.theme_get(), options={"xlim": xlim, "ylim": ylim}, **titles
    )


def _plane(fit: Any) -> tuple[pd.DataFrame, pd.DataFrame, Any]:
    """Return the rows' places, the variables' loadings, and each axis's percentage of variance."""
    if isinstance(fit, Scaling):
        places = pd.DataFrame(fit["points"])
        places = places.set_axis(numbered("V", places.shape[1]), axis=1)
        return places, places[:0], None
    if isinstance(fit, Factanal):
        if fit.scores is None:
            raise ValueError("the fit has no scores: pass scores='regression' to factanal")
        scores, axes = fit.scores, pd.DataFrame(fit.loadings)
        shares = 100 * np.square(axes.to_numpy()).mean(axis=0)
    else:
        scores, axes = scores_of(fit), pd.DataFrame(axes_of(fit))
        shares = 100 * deviations(fit) ** 2 / (np.sum(deviations(fit) ** 2) or 1)
    return pd.DataFrame(scores).set_axis(axes.columns, axis=1), axes, shares


def _measured(fit: Pca) -> pd.DataFrame:
    """Return the variables that were fitted, worked back from the scores."""
    axes = pd.DataFrame(axes_of(fit))
    values = np.asarray(scores_of(fit)) @ axes.to_numpy().T
    values *= 1 if fit["scale"] is False else np.asarray(fit["scale"])
    return pd.DataFrame(values + np.asarray(fit["center"]), columns=r_labels(axes.index, len(axes)))


def _fit_and_rows(fit: Any, data: Data) -> tuple[Any, pd.DataFrame]:
    """Return the fit to draw in, and a fresh frame of what is known of each row."""
    if isinstance(fit, Pca | Factanal | Scaling):
        n = len(_plane(fit)[0])
        rows = pd.DataFrame(index=range(n) if data is None else None, data=data)
        if len(rows) != n:
            raise ValueError(f"'data' has {len(rows)} rows, and the fit {n}")
        return fit, rows.reset_index(drop=True)
    if not isinstance(fit, Kmeans | Partition):
        no_method("autoplot", fit)
    data = fit["data"] if data is None and isinstance(fit, Partition) else data
    if data is None:
        raise ValueError("this fit does not hold what was clustered: pass data=")
    table = pd.DataFrame(data)
    is_kmeans = isinstance(fit, Kmeans)
    parts = [name for name in ("centers", "medoids", "data") if name in list(fit)]
    used = pd.DataFrame(fit[parts[0]]).columns
    groups = as_factor(fit["cluster" if is_kmeans else "clustering"])
    components = prcomp(table[used] if used.isin(table.columns).all() else table)
    return components, table.reset_index(drop=True).assign(cluster=groups)
