"""R's package fpc."""

from rparity.translate.record import Record, ours, plots, pure

RECORDS = [
    Record("dbscan", "fpc_dbscan", random=False, refuses=("showplot", "countmode")),
    *pure("cluster.stats calinhara"),
    *ours("pamk kmeansruns", prints=True),
    *plots("plotcluster", random=True),
]
