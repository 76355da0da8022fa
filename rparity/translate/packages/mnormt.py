"""R's package mnormt."""

from rparity.translate.record import ours

RECORDS = [*ours("rmnorm")]
