"""R's package mclust."""

from rparity.translate.record import ours, pure

RECORDS = [
    *ours("Mclust", refuses=("prior",)),
    *ours("mclustBIC", refuses=("prior", "Vinv")),
    *pure("adjustedRandIndex emControl hc hclass"),
]
