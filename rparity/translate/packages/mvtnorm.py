"""R's package mvtnorm."""

from rparity.translate.record import ours, special
from rparity.translate.tidyverse.vectors import meaning

_DENSITY = "exp(-stats::mahalanobis(x, mean, sigma) / 2) / sqrt(base::det(2 * acos(-1) * sigma))"

RECORDS = [
    *ours("rmvnorm"),
    *special("dmvnorm", rewrite=meaning("x mean sigma", _DENSITY)),
]
