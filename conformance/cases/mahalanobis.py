import numpy as np

from conformance.harness.case import Case, Departure, each, refusals

DATA = {"s": np.eye(5) + 0.5, "m": np.arange(5.0), "flat": np.ones((5, 5))}


def refuses_centre(r, python):
    assert r.warnings
    assert "'center' has 2 values" in python.error


CASES = [
    *each(
        "mahalanobis({x}, apply({x}, 2, mean), cov({x}))",
        "mahalanobis({x}, np.mean({x}, axis=0), cov({x}))",
        x=["iris4", "USArrests", "cloud", "grid"],
    ),
    *each("mahalanobis(holes, {c}, s, {i})", c=["m", "FALSE", 2], i=["TRUE", "FALSE"], data=DATA),
    Case("mahalanobis(m, 1, s)", data=DATA),
    *refusals(
        "mahalanobis(holes, m, flat)",
        "mahalanobis(holes, m, s, tol = 0.5)",
        "mahalanobis(cloud, 0, s)",
        "mahalanobis(iris, m, s)",
        data=DATA,
    ),
    Case(
        "mahalanobis(holes, 1:2, s)",
        data=DATA,
        departure=Departure(
            "`mahalanobis` refuses a centre of the wrong length, which R recycles with a warning.",
            refuses_centre,
        ),
    ),
]
