"""R's package fpc."""

from rparity.translate.emit import stand_ins
from rparity.translate.plot_arguments import OF_POINTS
from rparity.translate.record import Record, ours, plots, pure, special

RECORDS = [
    Record("dbscan", "fpc_dbscan", random=False, refuses=("showplot", "countmode")),
    *pure("cluster.stats calinhara"),
    *ours("pamk kmeansruns", prints=True),
    *plots(
        "plotcluster",
        random=True,
        refuses=("method",),
        only_in_r=(*OF_POINTS, "clnum", "ignorepoints"),
    ),
    *special("plot.dbscan", draws="plot", rewrite=stand_ins.named("plot")),
]
