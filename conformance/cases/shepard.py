import numpy as np

from conformance.cases.isomds import STARTED
from conformance.harness.case import Case, Departure, each
from conformance.harness.data import STANDARD
from rparity import Shepard


def takes_the_lower_triangle(r, python):
    assert r.error
    assert np.array_equal(python.result.yf, Shepard(STARTED["d"], STARTED["y"]).yf)


CASES = [
    *each("Shepard(dist({x}, 'manhattan'), as.matrix({x}))", x=STANDARD),
    *each("Shepard({d}, y, p = {p})", d=["d", "gappy"], p=[1, 2, 3], data=STARTED),
    Case(
        "Shepard(as.matrix(d), y)",
        data=STARTED,
        departure=Departure(
            "`Shepard` takes a square matrix, as R's help page says, though R fails on one.",
            takes_the_lower_triangle,
        ),
    ),
]
