"""R's package magrittr, whose pipes the tidyverse's packages hand on."""

from rparity.translate.emit import rewriting
from rparity.translate.record import special

RECORDS = [
    *special("%>%", rewrite=rewriting.pipe),
    *special("%<>%", rewrite=rewriting.assigning_pipe),
]
