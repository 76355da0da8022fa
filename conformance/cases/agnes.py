import numpy as np

from conformance.cases.hclust import LARGE
from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD
from rparity.hierarchy.agnes import METHODS
from rparity.verify.compare import BITS

APART = {"x": np.array([[1, np.nan], [np.nan, 2], [3, 4]])}
FIVE = {"x": np.array([[1, 3], [2, 1], [4, 4], [8, 1], [9.5, 5]])}
PLAIN = [method for method in METHODS if method != "flexible"]


def refuses_overflow(r, python):
    assert not np.isfinite(r.value.components["height"].array).all()
    assert "rescale the data" in python.error


CASES = [
    *each("agnes({x}, method = '{m}')", x=[*STANDARD, "holes"], m=PLAIN, rules=BITS),
    *each(
        "agnes({x}, method = '{m}', par.method = {par})",
        x=["blobs", "tenths"],
        m=["flexible", "gav"],
        par=["0.625", "c(0.5, 0.6, -0.1)", "c(0.5, 0.5, 0, -0.25)"],
        rules=BITS,
    ),
    *each(
        "summary({f}({x}, metric = '{m}', stand = TRUE))",
        f=["agnes", "diana"],
        x=["iris4", "holes", "tenths"],
        m=["manhattan", "euclidean"],
        rules=BITS,
    ),
    *each(
        "summary({f}({arguments}))",
        f=["agnes", "diana"],
        arguments=[
            "eurodist",
            "dist(grid)",
            "as.matrix(eurodist), diss = TRUE",
            "c(3, 1, 2), diss = TRUE",
            "c(1, 2)",
            "c(1, 1, 1)",
            "wide, keep.diss = FALSE, keep.data = FALSE",
            "iris4, keep.diss = TRUE",
            "eurodist, diss = FALSE",
            "wide, metric = 'man'",
        ],
    ),
    *each("{f}(blobs * {size})", f=["agnes", "diana"], size=["1e150", "1e-150"], rules=BITS),
    *each("agnes(x, method = '{m}')", m=PLAIN, data=LARGE, rules=BITS),
    Case("agnes(iris)", our_warnings=("Species",)),
    Case("agnes(-dist(x))", data=FIVE),
    Case("coef(agnes(USArrests))"),
    *refusals(
        "agnes(5)",
        "agnes(grid > 1)",
        "agnes(grid, method = 'w')",
        "agnes(grid, method = 'flexible')",
        "agnes(grid, method = 'flexible', par.method = c(1, 2))",
        "agnes(grid, method = 'flexible', par.method = NA)",
        "agnes(c(1, Inf, 3))",
        "agnes(dist(c(1, Inf, 3)))",
        "agnes(c(1, 2, 3, 4), diss = TRUE)",
    ),
    *refusals("agnes(x)", "agnes(dist(x))", data=APART),
    *refusals(
        "agnes(x, method = 'flexible', par.method = -5)",
        "agnes(x, method = 'gaverage', par.method = c(1, 1, -9))",
        data=FIVE,
    ),
    Case(
        "agnes(c(1, 1e200, 3))",
        departure=Departure(
            "Trees refuse distances that overflow, where R returns infinite heights or crashes.",
            refuses_overflow,
        ),
    ),
]
