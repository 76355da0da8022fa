"""R's package ape."""

from rparity.translate.record import pure

RECORDS = [*pure("mst nj as.phylo")]
