"""``clusplot``: a partition in the plane of its first two components."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.base.scale import scale
from rparity.numerics.types import Data, Floats
from rparity.partition.pam import pam
from rparity.partition.partition import Partition
from rparity.plots.graphics.canvas import current_plot, new_plot, set_titles
from rparity.plots.graphics.coordinates import label_of
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours, draw_symbols
from rparity.plots.partitions.ellipses import Ellipse, cluster_ellipses, ellipse_gaps, shading
from rparity.proximity.cluster_input import read_cluster_input
from rparity.proximity.triangle import Dist
from rparity.reduction.cmdscale import cmdscale
from rparity.reduction.princomp import princomp
from rparity.validation.labelling import read_labelling
from rparity.values.arguments import as_count, as_flag, refuse_argument
from rparity.values.columns import as_series
from rparity.values.conditions import message
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text, round_r
from rparity.values.vectors import elements

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE_COLOUR = 6


@graphical
def clusplot(
    x: Data,
    clus: Data = None,
    diss: bool = False,
    s_x_2d: Mapping[str, Any] | None = None,
    stand: bool = False,
    lines: int = 2,
    shade: bool = False,
    color: bool = False,
    labels: int = 0,
    plotchar: bool = True,
    col_p: Data = "dark green",
    col_txt: Data = None,
    col_clus: Data = None,
    cex: float = 1,
    cex_txt: float | None = None,
    span: bool = True,
    add: bool = False,
    xlim: Data = None,
    ylim: Data = None,
    main: str | None = None,
    sub: str | None = None,
    xlab: str = "Component 1",
    ylab: str = "Component 2",
    verbose: bool = False,
    *,
    col: Data = None,
    pch: Data = None,
    dist: Dist | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw clusters as ellipses on two components, as R's ``cluster::clusplot`` does.

    Parameters
    ----------
    x : a `pam` or `clara` fit, or the data or dissimilarities that were clustered
        What to draw.
    clus : vector
        The labels, unless `x` is a fit.
    diss : bool
        Whether `x` holds dissimilarities, which are placed by `cmdscale` and not by `princomp`.
    s_x_2d : dict, optional
        Your own plane: the n by 2 points ``x``, their ``labs``, and the share ``var_dec``.
    stand : bool
        Scale the two components.
    lines : {0, 1, 2}
        Join ellipses that lie apart: not at all, at their centres or at their edges.
    shade, color : bool
        Hatch or colour the ellipses by their density.
    labels : {0, 1, 2, 3, 4, 5}
        2 labels everything, 3 the points, and 4 the ellipses. In R, 1 and 5 also label the points
        that you click on. Here, as in a script of R, they are the same as 0 and 4.
    plotchar, pch
        Whether each cluster has its own symbol; or the symbols to use.
    col_p, col, col_txt, col_clus : colours
        Of the points (by either name), their labels and the ellipses.
    cex, cex_txt : float
        The size of the points and of their labels.
    span : bool
        Draw the least ellipse around each cluster, and not one of its covariance's shape.
    add : bool
        Add the ellipses to the current plot.
    xlim, ylim, main, sub, xlab, ylab
        As in `plot`.
    verbose : bool
        R's debugging output, which is refused.
    dist : Dist, optional
        The dissimilarities of a fit that did not keep its data.
    ax : matplotlib Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    References
    ----------
    Pison, G., Struyf, A. and Rousseeuw, P. J. (1999). Displaying a clustering with CLUSPLOT.
    Computational Statistics and Data Analysis, 30, 381-392.

    Examples
    --------
    >>> from rparity import data, pam
    >>> len(clusplot(pam(data("ruspini"), 4), color=True, shade=True).patches)
    4
    """
    from matplotlib.collections import LineCollection

    if verbose:
        refuse_argument("clusplot", "verbose", "it shows the inner state of R's code")
    labels = as_count(labels, "labels")
    title = f"CLUSPLOT( {label_of(x, 'x')} )"
    if isinstance(x, Partition):
        title, clus, x = f"clusplot({x['call']})", x["clustering"], _clustered(x, dist)
    elif clus is None:
        raise TypeError('argument "clus" is missing, with no default: pass the labels, or a fit')
    points, names, share = _own_plane(s_x_2d) if s_x_2d else project(x, diss or isinstance(x, Dist))
    if len(given := as_series(clus, "clus")) != len(points):
        raise ValueError(
            f"The clustering vector is of incorrect length: {len(given)} for {len(points)} objects"
        )
    if given.isna().any():
        raise ValueError("NA-values are not allowed in clustering vector")
    codes, levels = read_labelling(given, len(points), "'clus'")
    if as_flag(stand, "stand"):
        points = np.nan_to_num(scale(points))
    ellipses = cluster_ellipses(points, codes, as_flag(span, "span"))
    col_p = col_p if col is None else col

    if as_flag(add, "add"):
        ax = current_plot(ax)
    else:
        ax = new_plot(ax)
        symbols = codes % 19 + 1 if as_flag(plotchar, "plotchar") else 1
        draw_symbols(ax, *points.T, pch=symbols if pch is None else pch, col=col_p, cex=cex)
        percent = as_text(float(round_r(100 * share, 2)))
        explained = f"These two components explain {percent} % of the point variability."
        set_titles(ax, title if main is None else main, None, xlab, ylab)
        set_titles(ax, None, explained if sub is None else sub, xlab, left=True)
    density = shading(ellipses, np.bincount(codes))
    inks = _ellipse_colours(density, col_clus, as_flag(color, "color"))
    _draw_ellipses(ax, ellipses, inks, density if as_flag(shade, "shade") else None)
    if lines in (1, 2):
        joins = [
            gap if lines == 2 else np.array([ellipses[i].centre, ellipses[j].centre])
            for (i, j), gap in ellipse_gaps(ellipses).items()
        ]
        ax.add_collection(LineCollection(joins, colors=colours(_LINE_COLOUR, 1), linewidths=0.75))
    if labels in (2, 3):
        point_inks = colours(col_p if col_txt is None else col_txt, len(points))
        _write_above(ax, points, names, point_inks, size=font_size(0.8 * (cex_txt or cex)))
    if labels in (2, 4, 5):
        tops = np.array([max(each.outline(), key=lambda point: point[1]) for each in ellipses])
        style = {"size": font_size(), "weight": "bold", "style": "italic"}
        _write_above(ax, tops, list(map(as_text, levels)), inks, **style)
    if not add:
        ax.margins(0.07 if labels > 1 else 0.04)
        ax.autoscale_view()
        ax.set(**{name: tuple(v) for name, v in (("xlim", xlim), ("ylim", ylim)) if v is not None})
    return ax


def project(x: Data, diss: bool) -> tuple[Floats, list[str], float]:
    """Return the objects' places in the plane, their names, and the share of variability shown."""
    if diss:
        given = read_cluster_input(x, True, "euclidean", False).given
        assert given is not None
        scaling = cmdscale(given, 2, add=True)
        if scaling.ac < 0:
            scaling = cmdscale(given, 2, eig=True)
        return as_plane(scaling.points), r_labels(given.Labels, given.Size), scaling.GOF[1]
    if np.ndim(x) != 2:
        raise TypeError("x is not a data matrix: pass a data frame or a matrix")
    data = as_data_matrix(x, text="codes")
    values, (n, p) = data.values, data.shape
    if (missing := np.isnan(values)).any():
        for axis, noun in ((1, "objects"), (0, "variables")):
            if missing.all(axis=axis).any():
                raise ValueError(f"one or more {noun} contain only missing values")
        message("Missing values were displaced by the median of the corresponding variable(s)")
        values = np.where(missing, np.nanmedian(values, axis=0), values)
    if p == 1:
        return as_plane(values), r_labels(data.index, n), 1.0
    components = princomp(pd.DataFrame(values, columns=data.columns), cor=p > 2)
    variances = np.square(np.asarray(components.sdev))
    share = variances[:2].sum() / variances.sum()
    return as_plane(components.scores), r_labels(data.index, n), share


def as_plane(coordinates: Data) -> Floats:
    """Return the first two columns, with zeros for any that is absent."""
    leading = np.asarray(coordinates, dtype=np.float64)[:, :2]
    return np.pad(leading, ((0, 0), (0, 2 - leading.shape[1])))


def _own_plane(given: Mapping[str, Any]) -> tuple[Floats, list[str], float]:
    parts = {name.replace(".", "_"): part for name, part in given.items()}
    if not {"x", "labs", "var_dec"} <= parts.keys():
        raise ValueError("'s_x_2d' must have the components x, labs and var_dec")
    share = float(elements(parts["var_dec"]).numbers().item())  # it may be NA
    return as_plane(parts["x"]), list(map(as_text, parts["labs"])), share


def _clustered(fit: Partition, dist: Dist | None) -> Data:
    """Return what a fit was made from. Of `pam`'s data with NA, R takes the dissimilarities."""
    data, kept = fit["data"], fit["diss"]
    if kept is not None and kept.Size != len(fit["clustering"]):  # of clara's sample only
        kept = None
    if data is not None and (kept is None or not np.isnan(np.asarray(data)).any()):
        return data
    for candidate in (dist, kept, vars(fit).get("_given")):
        if candidate is not None:
            return candidate
    raise ValueError(
        f"no diss nor data found, nor the original argument of {fit['call']}: "
        "fit again with keep_data=True, or pass dist="
    )


def _ellipse_colours(density: Floats, col_clus: Data, by_density: bool) -> Floats:
    """Rising density picks among four colours; more than four clusters are grouped by `pam`."""
    k = len(density)
    if not by_density:
        return colours(5 if col_clus is None else col_clus, k)
    ranked = np.nan_to_num(density, nan=41.0)
    order = ranked.argsort(kind="stable")
    grades = np.arange(k) if k <= 4 else pam(ranked[order], 4, cluster_only=True) - 1
    return colours([2, 4, 6, 3] if col_clus is None else col_clus, 4)[grades[order.argsort()]]


def _draw_ellipses(ax: Axes, ellipses: list[Ellipse], inks: Floats, density: Floats | None) -> None:
    from matplotlib.patches import Polygon

    for i, ellipse in enumerate(ellipses):
        # Each slash stands for about six lines to the inch.
        slashes = 0 if density is None or ellipse.is_segment else max(1, round(density[i] / 6))
        ink = tuple(inks[i])
        ax.add_patch(Polygon(ellipse.outline(), fill=False, ec=ink, lw=1, hatch="/" * slashes))


def _write_above(ax: Axes, places: Floats, texts: list[str], inks: Floats, **style: Any) -> None:
    from matplotlib.transforms import ScaledTranslation

    lifted = ax.transData + ScaledTranslation(0, 3 / 72, ax.figure.dpi_scale_trans)
    for (x, y), text, ink in zip(places, texts, inks, strict=True):
        ax.text(x, y, plain(text), color=ink, ha="center", va="bottom", transform=lifted, **style)
