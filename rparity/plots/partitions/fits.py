"""``plot`` of a `pam`, `clara` or `fanny` fit: its clusplot and its silhouette."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data
from rparity.partition.partition import Partition
from rparity.plots.graphics.canvas import Plots
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.partitions.clusplot import clusplot
from rparity.proximity.triangle import Dist
from rparity.validation.silhouette import silhouette
from rparity.values.arguments import refuse_argument

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@plot.register(Partition)
@graphical
def _plot_partition(
    x: Partition,
    ask: bool = False,
    which_plots: Data = None,
    nmax_lab: int = 40,
    max_strlen: int = 5,
    data: Data = None,
    dist: Dist | None = None,
    *,
    main: str | None = None,
    ax: Axes | list[Axes] | None = None,
    **options: Any,
) -> Axes | list[Axes]:
    """Draw the clusplot (1), which takes the `options`, and the silhouette (2)."""
    if ask and which_plots is None:
        refuse_argument("plot", "ask", "choose with which_plots=1 or 2")
    if which_plots is None:
        has_plane = any(part is not None for part in (data, dist, x["data"]))
        has_plane |= x["diss"] is not None and x["diss"].Size == len(x["clustering"])
        which_plots = [1, 2] if has_plane else [2]
    chosen = np.ravel(which_plots).tolist()
    if not chosen or not set(chosen) <= {1, 2}:
        raise ValueError(f"'which_plots' takes 1 (clusplot) and 2 (silhouette) (got {which_plots})")
    targets = [None] * len(chosen) if ax is None else np.ravel(np.array(ax)).tolist()
    if len(targets) != len(chosen):
        raise ValueError(f"{len(chosen)} plots need as many axes in 'ax'; or set which_plots")
    widths = silhouette(x) if 2 in chosen else None
    bar_colour = {"col": options.pop("col")} if "col" in options and 2 in chosen else {}
    if 1 not in chosen:
        bar_colour |= options
    drawn = []
    for which, target in zip(chosen, targets, strict=True):
        if which == 2:
            drawn.append(plot(widths, nmax_lab, max_strlen, main, ax=target, **bar_colour))
        elif data is None:
            drawn.append(clusplot(x, dist=dist, main=main, ax=target, **options))
        else:
            title = f"clusplot({x['call']})" if main is None else main
            drawn.append(clusplot(data, x["clustering"], main=title, ax=target, **options))
    return drawn[0] if len(drawn) == 1 else Plots(drawn)
