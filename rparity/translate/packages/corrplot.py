"""R's package corrplot."""

from rparity.translate.emit import stand_ins
from rparity.translate.record import plots, pure, special

RECORDS = [
    *plots("corrplot", only_in_r=("plotCI", "lowCI.mat", "uppCI.mat")),
    *pure("COL1 COL2 cor.mtest corrMatOrder"),
    *special("corrplot.mixed", rewrite=stand_ins.mixed_correlations),
]
