"""R's package pheatmap."""

from rparity.translate.record import plots

RECORDS = [*plots("pheatmap")]
