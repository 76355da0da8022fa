"""R's package corrplot."""

from rparity.translate.record import lacking, plots, pure

RECORDS = [
    *plots("corrplot"),
    *pure("COL1 COL2"),
    *lacking("corrplot.mixed", "call corrplot twice, with type= and add=True"),
]
