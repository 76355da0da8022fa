"""R's package cluster."""

from rparity.translate.plot_arguments import OF_TREES
from rparity.translate.record import ours, plots, pure, special
from rparity.translate.tidyverse.vectors import meaning

RECORDS = [
    *ours("pam", refuses=("trace_lev",), ignores=("trace.lev",)),
    *ours("clara", refuses=("trace",)),
    *ours("clusGap"),
    *pure("agnes diana mona", refuses=("trace_lev",)),
    *pure("daisy silhouette sortSilhouette maxSE"),
    *special("coefHier", rewrite=meaning("object", "stats::coef(stats::as.hclust(object))")),
    *plots("clusplot", refuses=("verbose",), only_in_r=()),
    *plots("pltree", only_in_r=OF_TREES),
    *plots("bannerplot", only_in_r=()),
]
