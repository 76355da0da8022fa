import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD, gaussian_blobs

MANY = gaussian_blobs(400, 4)
HOLES = MANY.mask(np.random.default_rng(0).random(MANY.shape) < 0.05)
OPTIONS = [
    *("metric = 'man'", "stand = TRUE", "cluster.only = TRUE", "samples = 20", "sampsize = 9"),
    *("sampsize = 30", "medoids.x = FALSE", "keep.data = FALSE", "rngR = TRUE", "pamLike = TRUE"),
]


def refused_by_name(r, python):
    assert r.error is None
    assert "does not support" in python.error


CASES = [
    *each("clara({x}, {k})", x=[*STANDARD, "ruspini"], k=[1, 4]),
    *each("summary(clara({x}, {k}))", x=["iris4", "zoo16"], k=[1, 3]),
    *each("clara({x}, 5, {more})", x=["iris4", "zoo16", "blobs", "tenths"], more=OPTIONS),
    *each("clara(x, 6{more})", more=["", ", correct.d = TRUE"], data={"x": HOLES}),
    *each("clara({x}, 3)", x=["iris4 * 1e150", "iris4 * 1e-150", "c(1, 1, 1, 1, 2)"]),
    Case("clara(iris, 3)", our_warnings=("enter as codes",)),
    *refusals(
        "clara(wide, 6)",
        "clara(wide, 2, sampsize = 2)",
        "clara(wide, 2, sampsize = 7)",
        "clara(wide, 2, samples = 0)",
        "clara(wide, 2, medoids.x = FALSE, keep.data = TRUE)",
        "clara(dist(wide), 2)",
        "clara(c(1, Inf, 3), 2)",
        "clara(c(1, NA, 3, 4), 2)",
        "clara(c(1, NA, NA, 4), 2)",
        "clara(x, 2)",
        data={"x": np.array([[np.nan, 1], [2, np.nan], [3, 4]])},
    ),
    Case(
        "clara(zoo15, 3, metric = 'jaccard')",
        departure=Departure(
            '`clara` refuses `metric="jaccard"`, for which R picks medoids by one distance and '
            "assigns rows by another.",
            refused_by_name,
        ),
    ),
    Case(
        "clara(x, 3, correct.d = FALSE)",
        data={"x": HOLES},
        departure=Departure(
            "`clara` refuses `correct_d=False`, the formula that R's help page calls wrong.",
            refused_by_name,
        ),
    ),
]
