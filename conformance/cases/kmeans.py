import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD

ALGORITHMS = ["Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"]
FIVE = np.array([[1, 1], [2, 3], [3, 2], [10, 9], [11, 9.5]])
FAR = {"x": FIVE, "start": np.array([[1.0, 1], [100, 100]])}
NOISE = np.random.default_rng(0).normal(size=(20_000, 10))


def refuses_trace(r, python):
    assert "KMNS" in r.output
    assert "does not support 'trace'" in python.error


CASES = [
    *each("kmeans({x}, {k}, algorithm = '{a}')", x=STANDARD, k=[2, 5], a=ALGORITHMS),
    *each("kmeans({x}, centers = 4, nstart = 25)", x=STANDARD),
    *each("kmeans({x}, 1)", x=["iris4", "cloud", "c(1, 2, 9)"]),
    *each("kmeans(iris4, 6, iter.max = {i}, nstart = 3, algorithm = '{a}')", i=[1, 2], a="HLM"),
    *each("kmeans({x}, 3)", x=["scale(iris4)", "iris4 * 1e150", "iris4 * 1e-150", "iris4 + 1e13"]),
    Case("kmeans(iris4, 2.7)"),
    *each("kmeans({d}, 2)", d=["dist(wide)", "eurodist"]),
    Case("kmeans(USArrests, centers = head(USArrests, 3), nstart = 9)"),
    Case("kmeans(x, 5, algorithm = 'Lloyd')", data=FAR),
    *each("kmeans(x, start, iter.max = {i}, algorithm = '{a}')", i=[1, 9], a="LM", data=FAR),
    *each("fitted(kmeans({x}, 3){m})", x=["USArrests", "cloud"], m=["", ", method = 'classes'"]),
    # Large enough for the skipped visits to matter, and for the step cap to be reached.
    Case("kmeans(x, 5, nstart = 6)", data={"x": NOISE}, printed=False),
    Case("kmeans(x, 40, iter.max = 30)", data={"x": NOISE[:3000, :2].round(1)}, printed=False),
    *refusals(
        *(f"kmeans(x, {k})" for k in ("0", "5", "6", "-1", "NA", "start", "c(1, 2)", "t")),
        "kmeans(x)",
        "kmeans(x, 6, nstart = 2)",
        "kmeans(x, 2, iter.max = 0)",
        "kmeans(x, 2, algorithm = 'Elkan')",
        "kmeans(x, start * NA)",
        "kmeans(c(1, 1, 1, 2), 3)",
        "kmeans(c(1, 2), c(1, 2, 3))",
        "kmeans(c(1, Inf, 3), 2)",
        "kmeans(holes, 2)",
        "kmeans(iris, 3)",
        "kmeans(head(iris4, 0), 1)",
        data=FAR | {"t": np.ones((2, 2))},
    ),
    Case(
        "kmeans(iris4, 3, trace = TRUE)",
        departure=Departure("`kmeans` refuses `trace`, a debugging aid.", refuses_trace),
    ),
]
