import numpy as np

from conformance.cases.prcomp import FACTORED, agrees_up_to_signs
from conformance.harness.case import Case, Departure, each, refusals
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
        departure=Departure(
            "In about one data set in a thousand, the last bit of a sum decides the signs of a "
            "pair of vectors in `svd` or `prcomp`, in R too.",
            agrees_up_to_signs,
        ),
    ),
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
