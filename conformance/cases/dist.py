import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD
from rparity.proximity.dist import METHODS
from rparity.verify.compare import compare

ODD = np.array([[0, 0, 1], [0, 0, 3], [0, 0, 0], [0, 0, 0], [np.inf, 1, 2], [np.inf, np.nan, -1]])
LONG = {"x": np.append(np.arange(330) ** 0.5, [1e4, 1e4 + 0.0123])}  # too long to print whole
SQUARE = {"m": np.arange(16.0).reshape(4, 4) / 3}


def warns_once(r, python):
    assert not compare(r.value, python.value).differences
    assert python.warnings == list(set(r.warnings))


CASES = [
    *each("dist({x}, '{method}')", x=[*STANDARD, "holes"], method=METHODS),
    *each("dist(x, '{method}')", method=[m for m in METHODS if m != "binary"], data={"x": ODD}),
    Case(
        "dist(x, 'binary')",
        data={"x": ODD},
        departure=Departure(
            "`dist` warns of non-finite values once, not once for each pair.", warns_once
        ),
    ),
    *each("dist({x}, 'mink', p = {p})", x=["tenths", "holes"], p=[0.5, 1, 3]),
    *each("dist(wide, diag = {d}, upper = {u})", d=["TRUE", "FALSE"], u=["TRUE", "FALSE"]),
    *each("dist({x})", x=["c(1, 5, 2)", "c(a = 1, b = 3)", "5", "iris", "Zoo", "dist(wide)"]),
    Case("dist(wide, method = 'euclidian')^2"),
    Case("round(dist(wide), 2)"),
    *each("as.dist(m{more})", more=["", ", diag = TRUE", ", upper = TRUE"], data=SQUARE),
    Case("as.dist(as.matrix(eurodist))"),
    Case("as.dist(dist(wide), upper = TRUE)"),
    *each("as.matrix({x})", x=["dist(wide)", "eurodist", "iris4", "zoo15", "zoo16", "iris", "Zoo"]),
    *each("dist(x{more})", more=["", ", upper = TRUE", ", diag = TRUE"], data=LONG),
    Case("dist(round(x))", "dist(np.round(x))", data=LONG),
    Case("print(dist(1:1000)); NULL", "print(dist(np.arange(1000)))"),
    Case("summary(dist(holes))"),
    *refusals("dist(wide, 'm')", "dist(wide, 'cosine')", "dist(wide, 'minkowski', p = 0)"),
]
