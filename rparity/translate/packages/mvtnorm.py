"""R's package mvtnorm."""

from rparity.translate.record import ours

RECORDS = [*ours("rmvnorm")]
