"""R's package matrixStats, whose summaries of rows and columns are calls of ``apply``."""

from rparity.translate.record import Record
from rparity.translate.tidyverse.vectors import meaning

_SUMMARIES = {"Vars": "var", "Sds": "sd", "Medians": "median", "Maxs": "max", "Mins": "min"}

RECORDS = [
    Record(side + name, random=False, rewrite=meaning("x", f"base::apply(x, {margin}, {summary})"))
    for side, margin in (("row", 1), ("col", 2))
    for name, summary in _SUMMARIES.items()
]
