"""R's package kohonen."""

from rparity.translate.record import ours, plots, pure

RECORDS = [
    *ours("som"),
    *pure("somgrid getCodes"),
    *plots("add.cluster.boundaries", "overlay", only_in_r=()),
]
