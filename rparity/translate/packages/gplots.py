"""R's package gplots."""

from rparity.translate.record import plots, pure

RECORDS = [
    *plots("heatmap.2", refuses=("na_rm",), only_in_r=("add.expr", "extrafun")),
    *pure("bluered redgreen greenred colorpanel"),
    *plots("balloonplot", only_in_r=("y", "z")),
]
