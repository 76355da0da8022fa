from conformance.case import Case, each, refusals
from conformance.data import STANDARD

CASES = [
    *each("svd({x})", x=[*STANDARD, "wide", "c(3, 4)"]),
    Case("svd(scale(wide))", printed=False),  # the last vectors are noise
    *each("svd({x}, nu = {u}, nv = {v})", x=["cloud", "wide"], u=[0, 2, 8], v=[0, 1, 8]),
    *refusals("svd(holes)", "svd(iris)", "svd(cloud, LINPACK = TRUE)", "svd(head(cloud, 0))"),
]
