"""R's package MASS."""

from rparity.translate.record import pure

RECORDS = [*pure("isoMDS sammon Shepard")]
