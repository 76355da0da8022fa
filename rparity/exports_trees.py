"""New public names, which the flat namespace takes in."""

import rparity.plots.reduction.factor_plot  # noqa: F401
from rparity.hierarchy.branches import labels, order_dendrogram
from rparity.hierarchy.entanglement import dendlist, entanglement
from rparity.plots.heat.corrplot import corrplot
from rparity.plots.heat.heatmap import heatmap
from rparity.plots.heat.heatmap_2 import heatmap_2
from rparity.plots.heat.pheatmap import pheatmap
from rparity.plots.heat.schemes import COL1, COL2, bluered, greenred, redgreen
from rparity.plots.reduction.fa_parallel import fa_parallel
from rparity.plots.reduction.facto_pca import PCA
from rparity.plots.trees.color_branches import color_branches
from rparity.plots.trees.tanglegram import tanglegram
from rparity.reduction.factominer.dimdesc import dimdesc
from rparity.reduction.psych.adequacy import KMO, cortest_bartlett
from rparity.reduction.psych.fa import fa
from rparity.reduction.psych.principal import principal

__all__ = [
    "COL1",
    "COL2",
    "KMO",
    "PCA",
    "bluered",
    "color_branches",
    "corrplot",
    "cortest_bartlett",
    "dendlist",
    "dimdesc",
    "entanglement",
    "fa",
    "fa_parallel",
    "greenred",
    "heatmap",
    "heatmap_2",
    "labels",
    "order_dendrogram",
    "pheatmap",
    "principal",
    "redgreen",
    "tanglegram",
]
