"""R's package graphics."""

from rparity.translate.emit import session
from rparity.translate.record import plots, pure, special

RECORDS = [
    *plots("plot pairs", random=False),
    *plots("points lines abline text title legend", "overlay"),
    *pure("par", visible=False),
    *special("graphics.off", statement=session.not_needed),
]
