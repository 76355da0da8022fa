"""R's package GPArotation."""

from rparity.translate.record import ours, pure

RECORDS = [*pure("GPForth GPFoblq Varimax quartimax quartimin oblimin"), *ours("Random.Start")]
