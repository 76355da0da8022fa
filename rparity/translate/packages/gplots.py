"""R's package gplots."""

from rparity.translate.record import plots, pure

RECORDS = [*plots("heatmap.2", refuses=("na_rm",)), *pure("bluered redgreen greenred")]
