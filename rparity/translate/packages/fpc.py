"""R's package fpc."""

from rparity.translate.record import Record, plots, pure

RECORDS = [
    Record("dbscan", "fpc_dbscan", random=False, refuses=("showplot", "countmode")),
    *pure("cluster.stats"),
    *plots("plotcluster"),
]
