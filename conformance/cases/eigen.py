import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD

RNG = np.random.default_rng(3)
SKEW = {"m": np.triu(RNG.normal(size=(4, 4))) + np.diag([4.0, 3, 2], -1) * 1e-3}
TURN = {"m": np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 2]])}


def shows_python_notation(r, python):
    assert "0+1i" in r.printed
    assert np.allclose(python.result.values, [2, 1j, -1j])
    assert np.allclose(TURN["m"] @ python.result.vectors, python.result.vectors * [2, 1j, -1j])


CASES = [
    *each("eigen(cov({x}))", x=STANDARD),
    *each("eigen(m{more})", more=["", ", TRUE", ", FALSE", ", only.values = TRUE"], data=SKEW),
    Case("eigen(cor(iris4), only.values = TRUE, EISPACK = TRUE)"),
    Case("eigen(cov(wide))"),  # a null space of five dimensions
    *[Case("eigen(m)", data={"m": m}) for m in (np.eye(3), np.ones((4, 4)), np.zeros((2, 2)))],
    *each("eigen(cov(iris4) * {size})", size=["1e150", "1e-150"]),
    Case("eigen(3)"),
    Case(
        "eigen(m)",
        data=TURN,
        departure=Departure(
            "Complex eigenvalues and eigenvectors print in Python's notation.",
            shows_python_notation,
        ),
    ),
    *refusals("eigen(cloud)", "eigen(cov(holes))", "eigen(head(iris, 5))"),
]
