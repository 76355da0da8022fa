"""R's package GPArotation."""

from rparity.translate.record import ours, pure

RECORDS = [
    *pure("GPForth GPFoblq Varimax quartimax quartimin oblimin"),
    *pure("cfT cfQ geominT geominQ bentlerT bentlerQ infomaxT infomaxQ"),
    *ours("Random.Start"),
]
