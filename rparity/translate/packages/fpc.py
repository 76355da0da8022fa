"""R's package fpc."""

from rparity.translate.record import Record, pure

RECORDS = [
    Record("dbscan", "fpc_dbscan", random=False, refuses=("showplot", "countmode")),
    *pure("cluster.stats"),
]
