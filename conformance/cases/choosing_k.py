"""e1071's cmeans, and fpc's pamk, kmeansruns, calinhara and predict of its dbscan."""

import numpy as np

from conformance.cases.discriminants import refuses_by_name
from conformance.harness.case import Case, Departure
from conformance.harness.data import STANDARD


def of(package, call, then="", **options):
    """Make a case of a function whose package is not attached."""
    return Case(
        f"{package}::{call}{then}", Case(call + then).port.replace("list(", "dict("), **options
    )


def best_pam(arguments, **options):
    """R echoes the call inside its own function."""
    code = f"fit <- pamk({arguments}); fit$pamobject$call <- 'pam'; fit"
    return Case(code.replace("pamk", "fpc::pamk"), Case(code).port, printed=False, **options)


def says_what_is_allowed(r, python):
    assert "'m' must be above 1" in python.error
    assert r.error is None


WEIGHTS = {"w": np.arange(45) % 4 / 2, "start": np.array([[0.0, 0, 0], [3, 3, 3], [0, 3, 1]])}
CASES = [
    *(of("e1071", f"cmeans({x}, 3)") for x in STANDARD if x != "zoo16"),
    of("e1071", "cmeans(iris4, 2, 5, TRUE, 'euc', 'cmeans', 1.5)"),
    of("e1071", "cmeans(grid, start, weights = w, control = list(reltol = 1e-4))", data=WEIGHTS),
    of("e1071", "cmeans(tenths, 4, verbose = TRUE, m = 3)"),
    *(
        of("e1071", f"cmeans({given})", refused=True, data=WEIGHTS)
        for given in (
            "grid, 2, 0",
            "grid * 0, 2",
            "iris4, start",
            "grid, start * 0",
            "grid, 2, weights = -1",
        )
    ),
    of(
        "e1071",
        "cmeans(iris4, 3, dist = 'manhattan')",
        departure=Departure("`cmeans` refuses the Manhattan distance and `ufcl`.", refuses_by_name),
    ),
    of(
        "e1071",
        "cmeans(iris4, 3, m = 1)",
        departure=Departure(
            "`cmeans` refuses an `m` of 1 or less, for which the method is not defined.",
            says_what_is_allowed,
        ),
    ),
    *(best_pam(x) for x in ("blobs", "USArrests", "iris4", "grid", "tenths", "dist(tenths)")),
    best_pam("cloud, 1:3, critout = TRUE"),
    best_pam("ruspini, c(4, 1, 2), 'ch', TRUE, TRUE, 0.01, FALSE, TRUE, metric = 'manhattan'"),
    best_pam("dist(blobs), 1:4, 'ch'"),
    best_pam("USArrests, 2:4, usepam = FALSE, scaling = c(1, 20, 3, 2)"),
    of(
        "fpc",
        "pamk(iris4, criterion = 'multiasw')",
        "$nc",
        departure=Departure("`pamk` refuses the criterion `multiasw`.", refuses_by_name),
    ),
    *(of("fpc", f"kmeansruns({x}, runs = 5)") for x in ("blobs", "USArrests", "iris4", "tenths")),
    of("fpc", "kmeansruns(ruspini, 1:5, 'asw', 20, 3, TRUE, 0.01, TRUE, nstart = 2)"),
    of("fpc", "kmeansruns(cloud, 1:3, runs = 2)"),
    *(of("fpc", f"calinhara({x}, cutree(hclust(dist({x})), 3))") for x in STANDARD if x != "zoo16"),
    of("fpc", "calinhara(grid, g, 2)", data={"g": np.arange(45) % 4}),
    *(
        Case(
            f"predict(fpc::dbscan({x}, {eps}, 4), {x}, {x} + {shift})",
            f"predict(fpc_dbscan({x}, {eps}, 4), {x}, {x} + {shift})",
        )
        for x, eps, shift in [("iris4", 0.5, 0.13), ("blobs", 1.3, 0.4)]
    ),
    Case(
        "predict(fpc::dbscan(grid, 1, 6), data = grid, newdata = grid + 1)",
        "predict(fpc_dbscan(grid, 1, 6), data=grid, newdata=grid + 1)",
    ),
]
