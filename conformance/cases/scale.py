from conformance.harness.case import Case, each, refusals
from rparity.verify.compare import BITS

CASES = [
    *each("scale({x})", x=["iris4", "zoo16", "blobs", "tenths", "holes"], rules=BITS),
    *each("scale({x})", x=["grid", "c(1, 2, 4)", "c(3, 3, 3)"], rules=BITS, printed=False),
    *each(
        "scale(tenths, center = {center}, scale = {scale})",
        center=["TRUE", "FALSE", "c(1, 2, 3)"],
        scale=["TRUE", "FALSE", "c(2, 4, 8)"],
        rules=BITS,
    ),
    Case("attr(scale(USArrests), 'scaled:center')"),
    Case("head(scale(USArrests))"),
    *refusals("scale(iris)", "scale(iris4, c(1, 2))", "scale(iris4, scale = 1)"),
]
