import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD
from rparity.verify.compare import BITS


def refuses(words):
    def check(r, python):
        assert r.error is None
        assert words in python.error

    return check


def spans(r, python):
    assert r.error
    assert np.asarray(python.result).sum() == 2 * 39


CASES = [
    *each("{f}(dist({x}))", f=["mst", "nj"], x=[*STANDARD, "holes", "1:3"], rules=BITS),
    *each("{f}({d})", f=["mst", "nj"], d=["eurodist", "as.matrix(eurodist)"]),
    Case("mst(-dist(cloud))"),
    *each("mst(dist({x}))", "mst({x})", x=[*STANDARD, "holes"]),
    *each("cophenetic(nj({d}))", d=["eurodist", "dist(cloud)"]),
    *refusals("mst(dist(1))", "nj(dist(1:2))", "nj(dist(c(1, NA, 2)))", "nj(dist(c(1, Inf, 2)))"),
    Case("mst(cloud)", departure=Departure("`mst` also takes coordinates.", spans)),
    Case(
        "mst(dist(c(1, NA, 3)))",
        departure=Departure(
            "`mst` refuses missing and infinite distances, where ape can return a non-tree.",
            refuses("missing or infinite"),
        ),
    ),
    Case(
        "nj(wide)",
        departure=Departure(
            "`nj` refuses a non-square matrix, which ape reads as distances with a warning.",
            refuses("pass dist(x)"),
        ),
    ),
]
