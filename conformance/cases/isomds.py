import numpy as np

from conformance.harness.case import Case, each, refusals
from conformance.harness.data import UNTIED, gaussian_blobs, shared_data
from rparity import dist
from rparity.verify.compare import ITERATION

RNG = np.random.default_rng(8)
DISTINCT = {
    f"distinct_{name}": shared_data()[name].drop_duplicates()
    for name in ("iris4", "zoo16", "tenths")
}
GAPPY = dist(RNG.normal(size=(20, 4)))
GAPPY[[3, 50, 51, 140]] = np.nan
STARTED = {"d": dist(RNG.integers(0, 9, (20, 5))), "y": RNG.normal(size=(20, 2)), "gappy": GAPPY}
LOPSIDED = {"m": RNG.uniform(1, 2, (20, 20)) * (1 - np.eye(20)), "y": STARTED["y"]}


CASES = [
    *each("isoMDS(dist({x}))", x=[*UNTIED, *DISTINCT, "swiss"], data=DISTINCT, rules=ITERATION),
    *each("isoMDS({d})", d=["eurodist", "as.matrix(eurodist)"], rules=ITERATION),
    *each("isoMDS(dist(swiss), k = {k})", k=[1, "3.0"], rules=ITERATION),
    *each(
        "isoMDS({d}, y, {more})",
        d=["d", "gappy"],
        more=[
            "trace = FALSE",
            "maxit = 0",
            "maxit = 1",
            "maxit = 7",
            "p = 1",
            "p = 3",
            "tol = 1e-9, maxit = 300",
        ],
        data=STARTED,
        rules=ITERATION,
    ),
    Case("isoMDS(m, y)", data=LOPSIDED, rules=ITERATION),
    Case("isoMDS(d, y)", data=STARTED | {"y": np.floor(STARTED["y"])}),  # points that coincide
    *each("isoMDS(dist(swiss) * {size})", size=["1e150", "1e-150"], rules=ITERATION),
    Case(
        "isoMDS(dist(x))",
        data={"x": gaussian_blobs(18, 5, 3, seed=1)},
    ),
    *refusals("isoMDS(dist(iris4))", "isoMDS(dist(zoo16))", "isoMDS(cloud)"),
    *refusals(
        "isoMDS(gappy)",
        "isoMDS(d, y, k = 3)",
        "isoMDS(d, 1:20, k = 1)",
        "isoMDS(d, y * NA)",
        "isoMDS(d, y * 0)",
        "isoMDS(d * NA, y)",
        data=STARTED,
    ),
]
