import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD
from rparity.hierarchy.hclust import METHODS
from rparity.verify.compare import BITS

TRIANGLE = {"x": np.array([[0, 0], [2, 0], [1, 1.8]])}
LARGE = {"x": np.random.default_rng(0).integers(0, 30, (700, 2)) / 10}  # packed, and in strips
SIZES = {"sizes": np.arange(36) % 5 + 1.5}


def asks_for_dist(r, python):
    assert r.error
    assert "Pass dist(x)" in python.error


CASES = [
    *each("hclust(dist({x}), '{method}')", x=[*STANDARD, "holes"], method=METHODS, rules=BITS),
    *each("hclust(dist(tenths), '{m}', members = sizes)", m=METHODS, data=SIZES, rules=BITS),
    *each("hclust(dist(c(0, 1, 3, 7)), '{m}')", m=["ward", "ward.D", "ward.D2", "av", "cen"]),
    *each("hclust(dist(blobs * {size}), '{m}')", size=["1e-150", "1e140"], m=METHODS, rules=BITS),
    *each("hclust({d})", d=["eurodist", "dist(c(1, 2))", "-dist(grid)", "dist(grid) * 0"]),
    *each("hclust(dist(x), '{m}')", m=METHODS, data=LARGE, rules=BITS),
    Case("hclust(dist(x)^2, 'centroid')", data=TRIANGLE),
    Case("cutree(hclust(dist(x)^2, 'centroid'), k = 2)", data=TRIANGLE),
    *each("coef(hclust(dist({x}), 'average'))", x=STANDARD),
    *each("as.hclust({f}({x}))", f=["agnes", "diana"], x=["iris4", "tenths", "dist(cloud)"]),
    Case("as.hclust(hclust(eurodist))"),
    *refusals(
        "hclust(dist(grid), 'm')",
        "hclust(dist(5))",
        "hclust(dist(c(1, NA, 3)))",
        "hclust(dist(c(1, Inf, 3)))",
        "hclust(dist(1:3), members = 1:2)",
        "hclust(dist(1:3), members = c(1, NA, 1))",
    ),
    *refusals("coef(hclust(dist(x)^2, 'centroid'))", data=TRIANGLE),
    Case(
        "hclust(iris4)",
        departure=Departure(
            "`hclust` of data, and not of a `dist`, is refused in words that name the cause.",
            asks_for_dist,
        ),
    ),
]
