"""R's package kohonen."""

from rparity.translate.record import ours, pure

RECORDS = [*ours("som"), *pure("somgrid getCodes")]
