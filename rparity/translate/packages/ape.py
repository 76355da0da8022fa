"""R's package ape."""

from rparity.translate.emit import stand_ins
from rparity.translate.record import pure, special

RECORDS = [
    *pure("mst nj as.phylo"),
    *special("plot.phylo", draws="plot", rewrite=stand_ins.named("plot")),
]
