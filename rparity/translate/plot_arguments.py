"""The arguments that plots take through R's ``...``, for the ``only_in_r`` of their records.

R's plots pass over a name that they do not know, and labs are full of such names. A draft leaves
out each name that is in neither our signature nor these lists, and says so.
"""

import inspect
from collections.abc import Callable
from typing import Any

from rparity.plots.ggplots import FINISHING
from rparity.plots.graphics.bars import barplot
from rparity.plots.graphics.boxplot import boxplot
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.histogram import plot_histogram
from rparity.plots.graphics.pairs import pairs
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.settings import DEFAULTS
from rparity.plots.partitions.clusplot import clusplot
from rparity.plots.reduction.pca_layers import Look
from rparity.plots.reduction.screeplot import screeplot
from rparity.plots.trees.banners import bannerplot
from rparity.plots.trees.dendrograms import plot_hclust


def _parameters(*functions: Callable[..., Any]) -> tuple[str, ...]:
    return tuple({name for each in functions for name in inspect.signature(each).parameters})


# These choose the data that are drawn, so they are refused where we lack them.
OF_DATA = ("subset", "na.action", "select", "log", "untf", "drop", "sep", "lex.order", "fuzz")
OF_FORMULAS = (*OF_DATA, "formula")
OF_PAR = (*DEFAULTS, "mai", "omi", "usr", "fig", "mfg")
OF_POINTS = (*_parameters(plot_xy), *OF_DATA)
OF_HISTOGRAMS = (*_parameters(plot_histogram), *OF_DATA)
OF_TREES = _parameters(plot_hclust)
OF_ANY_PLOT = (
    *_parameters(*vars(plot)["registry"].values()),
    *_parameters(barplot, boxplot, pairs, clusplot, screeplot, bannerplot),
    *OF_POINTS,
)
OF_GGPUBR = FINISHING
OF_GROUPS = (*FINISHING, "palette")
OF_MAPS = (*FINISHING, *Look.__annotations__)
OF_CORRESPONDENCE = (
    *(*OF_MAPS, "map", "arrows", "habillage", "addEllipses"),
    *(
        f"{look}.{element}"
        for look in ("geom", "shape", "col", "alpha", "select")
        for element in ("row", "col", "ind", "var")
    ),
    *(f"col.{element}.sup" for element in ("row", "col", "ind", "quali", "quanti")),
)
