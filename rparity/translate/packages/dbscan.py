"""R's package dbscan."""

from rparity.translate.plot_arguments import OF_POINTS
from rparity.translate.record import plots, pure

RECORDS = [*pure("lof dbscan kNNdist"), *plots("kNNdistplot", only_in_r=OF_POINTS)]
