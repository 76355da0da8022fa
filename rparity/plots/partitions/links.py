"""``plot`` of a distance-threshold clustering: the points, with a line for each link."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.separation import Rows, row_blocks, rows_of_dist, rows_of_points
from rparity.partition.threshold import ThresholdClusters
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.style import colours, draw_symbols
from rparity.plots.partitions.clusplot import as_plane
from rparity.proximity.dist import Points
from rparity.proximity.triangle import Dist
from rparity.reduction.cmdscale import cmdscale
from rparity.reduction.prcomp import prcomp
from rparity.values.labels import r_labels
from rparity.values.numbers import format_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LINKS = 100_000  # more would only be solid ink


@plot.register(ThresholdClusters)
@graphical
def _plot_links(
    x: ThresholdClusters,
    col: Data = None,
    pch: Data = 16,
    cex: Data = 0.8,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw two columns as they are, more on their principal components, and a Dist by `cmdscale`.

    By default lone objects are black, and the clusters take the palette's other colours in turn.
    """
    from matplotlib.collections import LineCollection

    points, titles = _plane(x.data)
    n, codes = len(points), np.asarray(x.cluster) - 1
    if col is None:
        col = np.where(x.size > 1, (np.cumsum(x.size > 1) - 1) % 6 + 2, 1)[codes]
    rows = (
        rows_of_dist(x.data)
        if isinstance(x.data, Dist)
        else rows_of_points(Points.of(np.asarray(x.data)))
    )
    links = _links(rows, n, x.threshold)
    ax = new_plot(ax)
    inks = colours(col, n)[links[:, 0]]
    ax.add_collection(LineCollection(list(points[links]), colors=inks, linewidths=0.6, zorder=0))
    draw_symbols(ax, *points.T, pch=pch, col=col, cex=cex)
    ax.set_aspect("equal", adjustable="datalim")
    count = f"{len(x.size)} cluster{'s' * (len(x.size) != 1)}"
    heading = f"Closer than {format_number(x.threshold, 4)}: {count}" if main is None else main
    xlab, ylab = titles[0] if xlab is None else xlab, titles[1] if ylab is None else ylab
    set_titles(ax, heading, None, xlab, ylab)
    return ax


def _plane(data: Data) -> tuple[Floats, list[str]]:
    if isinstance(data, Dist):
        places = cmdscale(data, min(2, data.Size - 1)) if data.Size > 1 else [[0.0]]
        return as_plane(places), ["Coordinate 1", "Coordinate 2"]
    if data.shape[1] > 2:
        return as_plane(prcomp(data, rank_=2).x), ["PC1", "PC2"]
    return as_plane(data), [*r_labels(getattr(data, "columns", None), data.shape[1]), ""]


def _links(rows: Rows, n: int, threshold: float) -> Ints:
    """Return the linked pairs, thinned evenly where a block has more than its share."""
    found = []
    for start, end in row_blocks(n):
        pairs = np.argwhere(rows(start, end) < threshold) + np.array([start, 0])
        pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        found.append(pairs[:: 1 + len(pairs) * n // (2 * _MOST_LINKS * (end - start))])
    return np.concatenate(found)
