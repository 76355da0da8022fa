"""``fviz_cluster``: the clustered rows in the plane of two principal components."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.base.scale import standardise
from rparity.numerics.types import Data
from rparity.partition.density.dbscan import Dbscan
from rparity.partition.density.fpc_dbscan import FpcDbscan
from rparity.partition.kmeans import Kmeans
from rparity.partition.mixtures.mclust import MclustFit
from rparity.partition.partition import Partition
from rparity.plots.ggplots import finish
from rparity.plots.ggscatter import group_scale, label_layers, outline_layers
from rparity.plots.graphics.style import symbol_parts
from rparity.plots.reduction.choices import component_positions
from rparity.proximity.triangle import Dist
from rparity.reduction.prcomp import prcomp
from rparity.validation.hcpc import Hcpc
from rparity.validation.labelling import read_labelling
from rparity.values.arguments import as_flag, as_number, partial_match, r_function
from rparity.values.columns import from_foreign
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text, round_r
from rparity.values.result import Result

if TYPE_CHECKING:
    from plotnine import ggplot


@r_function
def fviz_cluster(
    object: Any,
    data: Data = None,
    choose_vars: Data = None,
    stand: bool = True,
    axes: Data = (1, 2),
    geom: Data = ("point", "text"),
    repel: bool = False,
    show_clust_cent: bool = True,
    ellipse: bool = True,
    ellipse_type: str = "convex",
    ellipse_level: float = 0.95,
    ellipse_alpha: float = 0.2,
    shape: int | None = None,
    pointsize: float = 1.5,
    labelsize: float = 12,
    main: str = "Cluster plot",
    xlab: str | bool | None = None,
    ylab: str | bool | None = None,
    outlier_color: str = "black",
    outlier_shape: int = 19,
    outlier_pointsize: float | None = None,
    outlier_labelsize: float | None = None,
    ggtheme: Any = "gray",
    **options: Any,
) -> ggplot:
    """Plot the clustered rows on two components, as R's ``factoextra::fviz_cluster`` does.

    Parameters
    ----------
    object : a fit, or a dict of ``data`` and ``cluster``
        Of `kmeans`, `pam`, `clara`, `fanny`, `hcut`, `hkmeans`, `eclust`, `dbscan` or `Mclust`.
    data : DataFrame or matrix
        What was clustered, if the fit does not hold it, as a `kmeans` fit does not.
    choose_vars : list, optional
        The columns to use, by name or by number from 1. Two are drawn as they are.
    stand : bool
        Scale the columns first.
    axes : two numbers
        The components to draw, from 1.
    geom : {"point", "text"}, or both
        Whether to draw each row as a point or as its name.
    repel : bool
        Move the labels apart.
    show_clust_cent : bool
        Mark each cluster's mean. As in R, a partition around medoids has no such marks.
    ellipse : bool
        Outline each cluster.
    ellipse_type : {"convex", "confidence", "t", "norm", "euclid"}
        The kind of outline around each cluster.
    ellipse_level, ellipse_alpha : float
        The outlines' coverage, and the opacity of their fill.
    shape, pointsize, labelsize : number
        One of R's symbols for all clusters, and the sizes of points and labels.
    main, xlab, ylab : str
        False hides an axis title.
    outlier_color, outlier_shape, outlier_pointsize, outlier_labelsize
        The look of the points that `dbscan` counts as noise. The sizes default to the others'.
    ggtheme : plotnine theme, or its name
        The look of the background, the axes and the text.
    **options
        ``palette``, ``star_plot``, ``legend`` and the other titles and limits.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has ``name``, ``x``, ``y``, ``cluster`` and, of components, ``coord``.

    Examples
    --------
    >>> from rparity import data, pam
    >>> fviz_cluster(pam(data("USArrests"), 3), repel=True).labels.x
    'Dim1 (62%)'
    """
    import plotnine as p9

    from rparity.plots.geoms import geom_dots

    if isinstance(object, Hcpc):
        (rows, titles), object = _own_plane(object, axes), object.call.X["clust"]
    else:
        rows, titles = _plane(_clustered(object, data), choose_vars, as_flag(stand, "stand"), axes)
    codes, levels = read_labelling(object, len(rows), "'object'")
    rows["cluster"] = pd.Categorical.from_codes(codes, levels)
    if isinstance(object, MclustFit):
        rows["uncertainty"] = np.asarray(object.uncertainty)
    noise = rows[:0]
    if isinstance(object, Dbscan | FpcDbscan):
        noise, rows = rows[rows["cluster"] == 0], rows[rows["cluster"] != 0]
        levels = levels[levels != 0]
    geoms = {partial_match(name, ("point", "text")) for name in np.ravel(geom).tolist()}
    if None in geoms:  # R passes over it in silence
        warn(f'\'geom\' takes "point" and "text", and any other word draws nothing (got {geom!r})')
    size = 1.3 * as_number(pointsize, "pointsize")

    plot = p9.ggplot(rows, p9.aes("x", "y"))
    if as_flag(ellipse, "ellipse") and len(rows):
        plot += outline_layers(rows, "cluster", ellipse_type, ellipse_level, ellipse_alpha)
    means = rows.groupby("cluster", observed=True, as_index=False)[["x", "y"]].mean()
    if as_flag(options.pop("star_plot", False), "star_plot"):
        rays = rows.merge(means, on="cluster", suffixes=("", "end"))
        plot += p9.geom_segment(p9.aes(xend="xend", yend="yend", color="cluster"), rays, size=0.3)
    if "point" in geoms:
        symbols, fixed = _symbols(shape)
        plot += geom_dots(symbols, size=size, **fixed)
        if as_flag(show_clust_cent, "show_clust_cent") and not isinstance(object, Partition):
            plot += p9.geom_point(symbols, means, size=2.5 * size, **fixed)
    if "text" in geoms:
        by_cluster = p9.aes(color="cluster")
        plot += label_layers(rows, 0.65 * labelsize, as_flag(repel, "repel"), mapping=by_cluster)
    if len(noise) and "point" in geoms:
        dot = pointsize if outlier_pointsize is None else outlier_pointsize
        look: dict[str, Any] = {"color": outlier_color, "fill": outlier_color}
        look |= _symbols(outlier_shape)[1]
        plot += p9.geom_point(data=noise, size=1.3 * dot, **look)
    if len(noise) and "text" in geoms:
        letters = labelsize if outlier_labelsize is None else outlier_labelsize
        plot += label_layers(noise, 0.65 * letters, bool(repel), color=outlier_color)
    palette = options.pop("palette", None)
    plot += [group_scale(name, pd.Index(levels), palette) for name in ("color", "fill", "shape")]
    xlab, ylab = titles[0] if xlab is None else xlab, titles[1] if ylab is None else ylab
    return finish(
        plot, "fviz_cluster", title=main, xlab=xlab, ylab=ylab, ggtheme=ggtheme, options=options
    )


def _symbols(shape: int | None) -> tuple[Any, dict[str, Any]]:
    """Return the points' mapping and their fixed looks: a symbol for each cluster, or R's one."""
    import plotnine as p9

    if shape is None:
        return p9.aes(color="cluster", fill="cluster", shape="cluster"), {"stroke": 0.2}
    if not (parts := symbol_parts(as_number(shape, "shape"))):
        raise ValueError(f"'shape' must be one of R's symbols, 0 to 25 (got {shape})")
    if shape < 15:
        return p9.aes(color="cluster"), {"shape": parts[0][0], "fill": "none"}
    return p9.aes(color="cluster", fill="cluster"), {"shape": parts[0][0], "stroke": 0.2}


def _clustered(fit: Any, data: Data) -> Data:
    held = fit["data"] if isinstance(fit, Result | Mapping) and "data" in list(fit) else None
    if held is not None and not isinstance(held, Dist):
        return held
    if data is not None:
        return from_foreign(data)
    if isinstance(fit, Kmeans | Dbscan | FpcDbscan):
        raise ValueError("data is required for plotting kmeans/dbscan clusters: pass data=")
    kind = getattr(fit, "r_class", None) or [type(fit).__name__]
    raise ValueError(f"The option 'data' is required for an object of class {kind[-1]}.")


def _own_plane(fit: Hcpc, axes: Data) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows on the axes that were clustered, and the titles of those axes."""
    table, shares = fit.call.X, round_r(fit.call.t.res.eig.iloc[:, 1], 1).tolist()
    chosen = component_positions(axes, table.shape[1] - 1, "axes")
    x, y = table.iloc[:, chosen].to_numpy().T
    rows = {"name": r_labels(table.index, len(x)), "x": x, "y": y, "clust": table["clust"].array}
    return pd.DataFrame(rows, table.index), [f"Dim{i + 1} ({as_text(shares[i])}%)" for i in chosen]


def _plane(
    data: Data, choose_vars: Data, stand: bool, axes: Data
) -> tuple[pd.DataFrame, list[str]]:
    """Return each row's name and place, and the titles of the two axes."""
    if choose_vars is not None:
        frame, wanted = pd.DataFrame(data), np.ravel(choose_vars)
        by_number = wanted.dtype.kind in "iu"
        known = np.arange(1, frame.shape[1] + 1) if by_number else frame.columns
        if unknown := [name for name in wanted.tolist() if name not in known]:
            raise ValueError(f"undefined columns selected: 'choose_vars' has {unknown}")
        data = frame.iloc[:, wanted - 1] if by_number else frame[wanted]
    table = as_data_matrix(data, refusal="'x' must be numeric or complex", name="data")
    (n, p), values = table.shape, table.by_row()
    if p < 2:
        raise ValueError("The dimension of the data < 2! No plot.")
    if stand:
        if len(constant := np.flatnonzero(np.ptp(values, axis=0) == 0)) and p > 2:
            names = ", ".join(r_labels(table.columns, p)[j] for j in constant)
            raise ValueError(
                f"infinite or missing values in 'x': scaling divides a constant column ({names}) "
                "by zero. Leave it out, or pass stand=False."
            )
        standardise(values)
    rows = {"name": r_labels(table.index, n), "x": values[:, 0], "y": values[:, 1]}
    if p == 2:
        return pd.DataFrame(rows, table.index), r_labels(table.columns, 2)
    components = prcomp(pd.DataFrame(values, columns=table.columns), center=False)
    variances, chosen = np.square(components.sdev), np.ravel(axes)
    if len(chosen) != 2 or not np.isin(chosen, np.arange(1, len(variances) + 1)).all():
        raise ValueError(f"'axes' must be two numbers from 1 to {len(variances)} (got {axes})")
    chosen = chosen.astype(np.int64)
    x, y = np.asarray(components.x)[:, chosen - 1].T
    shares = round_r(100 * variances[chosen - 1] / variances.sum(), 1).tolist()
    titles = [f"Dim{axis} ({as_text(share)}%)" for axis, share in zip(chosen, shares, strict=True)]
    return pd.DataFrame(rows | {"x": x, "y": y, "coord": x * x + y * y}, table.index), titles
