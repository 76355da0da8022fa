"""Plots of trees and of dissimilarities."""

from rparity.plots.trees import networks  # noqa: F401  (registers its methods of plot)
from rparity.plots.trees.banners import bannerplot
from rparity.plots.trees.dendrograms import pltree, rect_hclust
from rparity.plots.trees.fviz_dend import fviz_dend
from rparity.plots.trees.fviz_dist import fviz_dist

__all__: list[str] = [
    "bannerplot",
    "fviz_dend",
    "fviz_dist",
    "pltree",
    "rect_hclust",
]
