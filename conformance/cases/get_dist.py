from conformance.harness.case import Case, correlating, each, refusals
from conformance.harness.data import shared_data
from rparity.verify.compare import BITS

METHODS = ["euclidean", "man", "pearson", "spearman", "kendall"]

CASES = [
    *(
        correlating(case, shared_data()[x])
        for x in ("USArrests", "grid", "holes")
        for case in each(
            "get_dist({x}, '{m}', {s})", x=[x], m=METHODS, s=["TRUE", "FALSE"], rules=BITS
        )
    ),
    Case("get_dist(wide, 'minkowski', p = 3, upper = TRUE)"),
    *refusals("get_dist(wide, 'pear')", "get_dist(iris, 'pearson')"),
]
