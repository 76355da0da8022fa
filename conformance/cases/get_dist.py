from conformance.case import Case, each, refusals
from rparity.verify.compare import BITS

METHODS = ["euclidean", "man", "pearson", "spearman", "kendall"]

CASES = [
    *each(
        "get_dist({x}, '{m}', {s})",
        x=["USArrests", "grid", "holes"],
        m=METHODS,
        s=["TRUE", "FALSE"],
        rules=BITS,
    ),
    Case("get_dist(wide, 'minkowski', p = 3, upper = TRUE)"),
    *refusals("get_dist(wide, 'pear')", "get_dist(iris, 'pearson')"),
]
