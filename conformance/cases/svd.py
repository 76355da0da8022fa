from conformance.case import Case, each, refusals
from conformance.cases.prcomp import FACTORED
from conformance.data import STANDARD

CASES = [
    *[
        Case("svd(x)", data={"x": shaped})
        for rows in (300, 60, 40, 30)
        for shaped in (FACTORED["factored"][:rows], FACTORED["factored"][:rows].T)
    ],
    *each("svd({x})", x=[*STANDARD, "wide", "c(3, 4)"]),
    Case("svd(scale(wide))", printed=False),  # the last vectors are noise
    *each("svd({x}, nu = {u}, nv = {v})", x=["cloud", "wide"], u=[0, 2, 8], v=[0, 1, 8]),
    *refusals("svd(holes)", "svd(iris)", "svd(cloud, LINPACK = TRUE)", "svd(head(cloud, 0))"),
]
