"""Plots of partitions and of the choice of k."""

from rparity.plots.partitions.choice import fviz_gap_stat, fviz_nbclust

__all__: list[str] = ["fviz_gap_stat", "fviz_nbclust"]
