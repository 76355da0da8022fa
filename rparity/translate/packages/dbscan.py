"""R's package dbscan."""

from rparity.translate.record import plots, pure

RECORDS = [*pure("lof dbscan kNNdist"), *plots("kNNdistplot")]
