"""R's package FactoMineR."""

from rparity.translate.record import pure

RECORDS = [*pure("PCA CA MCA HCPC", draws="plot"), *pure("dimdesc catdes")]
