"""R's package FactoMineR."""

from rparity.translate.record import pure, special
from rparity.translate.syntax.tree import Call, Name

RECORDS = [
    *pure("PCA CA MCA HCPC", draws="plot"),
    *pure("dimdesc catdes"),
    *special(
        "summary.PCA summary.CA summary.MCA",
        rewrite=lambda node, scope: Call(Name("summary"), node.arguments),
    ),
]
