"""R's package mclust."""

from rparity.translate.emit import stand_ins
from rparity.translate.record import ours, pure, special

RECORDS = [
    *ours("Mclust", refuses=("prior",)),
    *ours("mclustBIC", refuses=("prior", "Vinv")),
    *pure("adjustedRandIndex emControl hc hclass"),
    *special("plot.Mclust plot.mclustBIC", draws="plot", rewrite=stand_ins.named("plot")),
]
