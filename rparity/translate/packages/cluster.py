"""R's package cluster."""

from rparity.translate.record import ours, plots, pure

RECORDS = [
    *ours("pam", refuses=("trace_lev",)),
    *ours("clara", refuses=("trace",)),
    *ours("clusGap"),
    *pure("agnes diana mona", refuses=("trace_lev",)),
    *pure("daisy silhouette sortSilhouette maxSE"),
    *plots("clusplot", refuses=("verbose",)),
    *plots("pltree bannerplot"),
]
