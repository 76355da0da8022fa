from conformance.harness.case import Case, each, refusals
from conformance.harness.data import STANDARD

OPTIONS = ["hc_method = 'average'", "hc_metric = 'pearson'", "stand = TRUE", "graph = TRUE"]

CASES = [
    *each("hcut({x}, 3, hc_func = '{f}')", x=STANDARD, f=["hclust", "agnes", "diana"]),
    *each("hcut({x}, k = 4, {more})", x=["USArrests", "iris4"], more=OPTIONS),
    Case("hcut(eurodist)"),
    Case("hcut(dist(zoo16), 7, isdiss = TRUE)"),
    *each("cutree(hcut(blobs, hc_func = '{f}'), 5)", f=["hclust", "agnes", "diana"]),
    *refusals(
        *(f"hcut(wide, {k})" for k in (1, 2.5, 6, 7)),
        "hcut(wide, 2, isdiss = TRUE)",
        "hcut(wide, 2, hc_func = 'mona')",
        "hcut(1:5)",
    ),
]
