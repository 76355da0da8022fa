"""R's package MASS."""

from rparity.translate.record import lacking, ours, pure

RECORDS = [
    *pure("isoMDS sammon Shepard ginv"),
    *ours("mvrnorm"),
    *lacking("select", "MASS's select hides dplyr's here, so write dplyr::select"),
]
