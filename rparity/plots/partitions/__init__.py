"""Plots of partitions and of the choice of k."""

from rparity.plots.partitions import indices, links  # noqa: F401  (they register `plot` methods)
from rparity.plots.partitions.choice import fviz_gap_stat, fviz_nbclust
from rparity.plots.partitions.clusplot import clusplot
from rparity.plots.partitions.fviz_cluster import fviz_cluster
from rparity.plots.partitions.silhouettes import fviz_silhouette

__all__: list[str] = [
    "clusplot",
    "fviz_cluster",
    "fviz_gap_stat",
    "fviz_nbclust",
    "fviz_silhouette",
]
