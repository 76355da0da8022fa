"""R's package FactoMineR."""

from rparity.translate.record import pure

RECORDS = [*pure("PCA", draws="plot"), *pure("dimdesc")]
