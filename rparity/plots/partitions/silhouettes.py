"""The silhouette plot, in base graphics and as ``fviz_silhouette``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.partition.partition import Partition
from rparity.plots.ggplots import finish, group_colours
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours
from rparity.validation.eclust import EclustPartition
from rparity.validation.hcut import Hcut
from rparity.validation.silhouette import Silhouette, silhouette, sortSilhouette
from rparity.values.arguments import as_count, as_flag, r_function
from rparity.values.numbers import as_text, format_number, round_r
from rparity.values.printing import format_frame

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from plotnine import ggplot


@plot.register(Silhouette)
@graphical
def _plot_silhouette(
    x: Silhouette,
    nmax_lab: int = 40,
    max_strlen: int = 5,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    col: Data = "gray",
    do_col_sort: bool | None = None,
    border: Data = 0,
    cex_names: float = 1,
    do_n_k: bool = True,
    do_clus_stat: bool = True,
    *,
    cex: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw a bar for each object. `col` has a colour for each cluster, or for each object."""
    from matplotlib.collections import PolyCollection

    ordered = sortSilhouette(x)
    widths, n = ordered["sil_width"].to_numpy(), len(ordered)
    ids, codes, sizes = np.unique(ordered["cluster"], return_inverse=True, return_counts=True)
    bottoms = np.arange(n)[::-1] + 0.5 * (len(ids) - 1 - codes)  # the first bar is on top
    fills = colours(col, n)
    if do_col_sort is not None and not as_flag(do_col_sort, "do_col_sort"):
        fills = fills[::-1]  # from the bottom up
    elif np.size(col) == len(ids):
        fills = fills[codes]
    else:
        fills = fills[ordered.r_attributes()["iOrd"] - 1]
    labelled = n < as_count(nmax_lab, "nmax_lab")
    bars = np.empty((n, 4, 2))
    bars[..., 0] = np.outer(widths, [0, 1, 1, 0])
    bars[..., 1] = bottoms[:, None] + np.array([0, 0, 1, 1])

    ax = new_plot(ax)
    ax.add_collection(
        PolyCollection(list(bars), fc=fills, ec=colours(border, n), lw=0.5, antialiased=labelled)
    )
    size = font_size(0.9 * cex)
    span = bottoms[0] + 1
    ax.set(
        xlim=(min(0.0, widths.min()), 1),
        ylim=(-0.02 * span, (1.11 if do_n_k or do_clus_stat else 1.02) * span),
    )
    ax.spines[["left", "top", "right"]].set_visible(False)
    names = [plain(name[:max_strlen]) for name in ordered.row_names() or ()] if labelled else []
    ax.set_yticks(bottoms[: len(names)] + 0.5, names, fontsize=size * cex_names)
    ax.tick_params(axis="y", length=0)
    corner: dict[str, Any] = {"transform": ax.transAxes, "va": "top", "fontsize": size}
    corner["gid"] = "margin"
    if as_flag(do_n_k, "do_n_k"):
        ax.text(0, 1, f"n = {n}", **corner)
        ax.text(1, 1, f"{len(ids)} clusters C$_j$", ha="right", **corner)
    if as_flag(do_clus_stat, "do_clus_stat"):
        ax.text(1, 0.955, "j :  n$_j$ | ave s$_i$", ha="right", **corner)
        middles, means = (np.bincount(codes, values) / sizes for values in (bottoms + 0.5, widths))
        for cluster, count, middle, mean in zip(ids, sizes, middles, means, strict=True):
            text = f"{cluster:.0f} :  {count}  |  {format_number(mean, 1, 2)}"
            ax.text(1, middle, text, ha="right", va="center", fontsize=size)
    call = x.r_attributes()["call"].removeprefix("silhouette")
    # A call shows a parameter's own name where the caller had no variable, which tells nothing.
    subject = "" if call.startswith("(x = x") else f" of {call}"
    average = f"Average silhouette width :  {as_text(float(round_r(widths.mean(), 2)))}"
    main, sub = (
        f"Silhouette plot{subject}" if main is None else main,
        average if sub is None else sub,
    )
    set_titles(ax, main, sub, xlab, left=True)
    if xlab is None:
        ax.set_xlabel("Silhouette width s$_i$", fontsize=font_size())
    return ax


@r_function
def fviz_silhouette(
    sil_obj: Any, label: bool = False, print_summary: bool = True, **options: Any
) -> ggplot:
    """Plot silhouette widths by cluster, as R's ``factoextra::fviz_silhouette`` does.

    Parameters
    ----------
    sil_obj : Silhouette, or a `pam`, `clara` or `hcut` fit
        The widths to draw.
    label : bool
        Whether to name the objects under their bars.
    print_summary : bool
        Whether to print each cluster's size and average width.
    **options
        ``palette``, ``ggtheme``, ``main``, ``legend`` and the other titles and limits.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has ``cluster``, ``neighbor``, ``sil_width`` and ``name``.

    References
    ----------
    Rousseeuw, P. J. (1987). Silhouettes: a graphical aid to the interpretation and validation of
    cluster analysis. Journal of Computational and Applied Mathematics, 20, 53-65.

    Examples
    --------
    >>> from rparity import data, pam
    >>> bars = fviz_silhouette(pam(data("ruspini"), 2))
      cluster size ave.sil.width
    1       1   35          0.58
    2       2   40          0.59
    """
    import plotnine as p9

    bars = _sorted_bars(sil_obj)
    by_cluster = bars.groupby("cluster", observed=True)["sil_width"]
    if as_flag(print_summary, "print_summary"):
        sizes, means = by_cluster.size(), round_r(by_cluster.mean(), 2)
        table = {"cluster": sizes.index, "size": sizes, "ave.sil.width": means}
        print(format_frame(pd.DataFrame(table)))
    mean = bars["sil_width"].mean()
    places = np.arange(1, len(bars) + 1)  # a discrete axis is slow with many bars
    edges = bars.assign(left=places - 0.45, right=places + 0.45)
    inks = group_colours(options.pop("palette", None), by_cluster.ngroups)
    figure = p9.ggplot(bars)
    figure += p9.geom_rect(
        p9.aes(
            xmin="left", xmax="right", ymin=0, ymax="sil_width", fill="cluster", color="cluster"
        ),
        edges,
        size=0.2,
    )
    figure += p9.geom_hline(yintercept=mean, linetype="dashed", color="red")
    figure += [p9.scale_fill_manual(values=inks), p9.scale_color_manual(values=inks)]
    names = list(map(plain, bars["name"])) if as_flag(label, "label") else []
    figure += p9.scale_x_continuous(
        breaks=places[: len(names)].tolist(), labels=names, expand=(0, 0.5)
    )
    figure += p9.expand_limits(y=1)
    title = (
        f"Clusters silhouette plot \n Average silhouette width: {as_text(float(round_r(mean, 2)))}"
    )
    figure = finish(
        figure,
        "fviz_silhouette",
        title=title,
        xlab="",
        ylab="Silhouette width Si",
        ggtheme="gray",
        options=options,
    )
    figure += p9.theme(axis_text_x=p9.element_text(angle=90, size=7))
    return figure


def _sorted_bars(source: Any) -> pd.DataFrame:
    if isinstance(source, Hcut | EclustPartition) and source._silhouette is not None:
        source = source._silhouette
    elif isinstance(source, Partition):
        source = silhouette(source)
    if not isinstance(source, Silhouette):
        kind = getattr(source, "r_class", None) or [type(source).__name__]
        raise TypeError(
            f"Don't support an oject of class {kind[0]}: pass silhouette(fit.cluster, dist(x))"
        )
    ordered = sortSilhouette(source)
    names = ordered.row_names() or []
    return (
        ordered.by_cluster()
        .set_axis(names)
        .assign(name=pd.Categorical(names, list(dict.fromkeys(names))))
    )
