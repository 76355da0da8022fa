"""R's package NbClust."""

from rparity.translate.record import ours

RECORDS = [*ours("NbClust")]
