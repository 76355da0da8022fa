import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD, gaussian_blobs

FLAGS = ["cluster.only = TRUE", "do.swap = FALSE", "keep.data = FALSE", "keep.diss = FALSE"]
STARTS = ["medoids = c(9, 2, 5)", "nstart = 1", "nstart = 5", "medoids = 'random', nstart = 2"]


def refused_by_name(r, python):
    assert r.error is None
    assert "does not support" in python.error


def starts_once(r, python):
    assert "missing value" in r.error
    assert len(python.result.id_med) == 3


SHORTCUTS = Departure(
    "`pam` refuses `pamonce`, `variant` and `trace_lev`: the shortcuts can end at other medoids, "
    "and the original algorithm is fast here.",
    refused_by_name,
)

CASES = [
    *each("pam({x}, {k})", x=[*STANDARD, "holes", "eurodist"], k=[1, 4]),
    *each("summary(pam({x}, {k}))", x=[*STANDARD, "ruspini", "dist(cloud)", "eurodist"], k=[1, 4]),
    *each("pam({x}, 3, metric = 'man', stand = TRUE)", x=[*STANDARD, "holes"]),
    *each("pam({x}, 3, {more})", x=["tenths", "blobs"], more=FLAGS + STARTS),
    *each("pam({x}, 3, diss = TRUE, keep.diss = TRUE)", x=["dist(tenths)", "daisy(mtcars)"]),
    Case("pam(as.matrix(eurodist), 3, diss = TRUE)"),
    Case("pam(iris4, 3, keep.diss = TRUE, variant = 'original')"),
    Case("pam(iris4, 3.9, pamonce = FALSE)"),
    *each("pam({x}, 3)", x=["iris", "Zoo"], our_warnings=("enter as codes",)),
    *each("pam({x}, 3)", x=["iris4 * 1e150", "iris4 * 1e-150", "c(1, 1, 1, 1, 1)"]),
    Case("pam(c(1, 2, Inf, 4), 2, cluster.only = TRUE)"),
    Case("pam(dist(cloud) - 0.5, 3)$clusinfo"),
    Case("pam(-dist(cloud), 3, cluster.only = TRUE)"),
    Case("pam(x, 12)", data={"x": gaussian_blobs(700, 3).round(0)}),
    Case("pam(x, 3)", data={"x": np.append(np.arange(60.0) % 7, 1e12)}),
    *refusals(
        *(f"pam(wide, {k})" for k in (0, 6)),
        *(f"pam(wide, 2, medoids = {m})" for m in ("c(1, 1)", "c(0, 1)", "c(1, 7)", "1")),
        "pam(wide, 2, metric = 'cosine')",
        "pam(wide, 2, variant = 'faster', pamonce = 6)",
        "pam(dist(wide), 2, keep.data = TRUE)",
        "pam(c(1, NA, 3), 2)",
        "pam(dist(c(1, NA, 3)), 2)",
        "pam(wide * 1e160, 2)",
    ),
    *each(
        "pam(wide, 3, {a})",
        a=["pamonce = 5", "variant = 'faster'", "trace.lev = 1"],
        departure=SHORTCUTS,
    ),
    Case(
        "pam(iris4, 3, medoids = 'random')",
        departure=Departure(
            '`pam(medoids="random")` without `nstart` makes one start, where R fails.', starts_once
        ),
    ),
]
