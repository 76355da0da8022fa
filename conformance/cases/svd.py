import numpy as np

from conformance.cases.prcomp import FACTORED
from conformance.harness.case import Case, each, refusals
from conformance.harness.data import STANDARD

# LAPACK's test of convergence is here so close that a last bit adds a sweep, which flips signs.
COLUMNS = [
    "15412331241411422031024101",
    "40234555052401340003425142",
    "02143045421013012240242152",
    "13230034253450203044254015",
    "42215545505455234351550320",
    "12221402101235221342122501",
]
BORDERLINE = np.array([list(digits) for digits in COLUMNS], dtype=float).T

CASES = [
    Case(
        "svd(x)",
        data={"x": BORDERLINE},
    ),
    *[
        # Beyond 25 columns, one of thousands of printed numbers can round the other way.
        Case("svd(x)", data={"x": shaped}, printed=False)
        for rows in (300, 60, 40, 30)
        for shaped in (FACTORED["factored"][:rows], FACTORED["factored"][:rows].T)
    ],
    *each("svd({x})", x=[*STANDARD, "wide", "c(3, 4)"]),
    Case("svd(scale(wide))"),
    *each("svd({x}, nu = {u}, nv = {v})", x=["cloud", "wide"], u=[0, 2, 8], v=[0, 1, 8]),
    *refusals("svd(holes)", "svd(iris)", "svd(cloud, LINPACK = TRUE)", "svd(head(cloud, 0))"),
]
