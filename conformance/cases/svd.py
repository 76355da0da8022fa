from conformance.case import each, refusals
from conformance.data import STANDARD

CASES = [
    *each("svd({x})", x=[*STANDARD, "wide", "scale(wide)", "c(3, 4)"]),
    *each("svd({x}, nu = {u}, nv = {v})", x=["cloud", "wide"], u=[0, 2, 8], v=[0, 1, 8]),
    *refusals("svd(holes)", "svd(iris)", "svd(cloud, LINPACK = TRUE)", "svd(head(cloud, 0))"),
]
