"""R's package dbscan."""

from rparity.translate.record import pure

RECORDS = [*pure("lof")]
