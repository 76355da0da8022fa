"""The arguments that diana shares with agnes have their cases in agnes.py."""

import numpy as np

from conformance.cases.agnes import APART
from conformance.cases.hclust import LARGE
from conformance.harness.case import Case, each, refusals
from conformance.harness.data import STANDARD
from rparity.verify.compare import BITS

HARD = [
    LARGE["x"],
    np.eye(40),
    np.eye(9)[[0, 1, 2, 2, 3, 4, 0, 5, 6, 7]] * 0.3,
    2.0 ** np.arange(60),
    np.append(np.arange(30) / 10, 1e100),
]

CASES = [
    *each("diana({x})", x=[*STANDARD, "holes"], rules=BITS),
    *(Case("diana(x)", data={"x": x}, rules=BITS) for x in HARD),
    *each("diana(wide, stop.at.k = {k})", k=[2, "TRUE"]),
    Case("coef(diana(USArrests))"),
    *refusals("diana(5)", "diana(c(1, Inf, 3))", "diana(dist(c(1, Inf, 3)))"),
    *refusals("diana(x)", "diana(dist(x))", data=APART),
]
