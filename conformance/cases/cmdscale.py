import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD, gaussian_blobs
from rparity.verify.compare import AXES

RNG = np.random.default_rng(5)
ANGLES = np.arange(260) * 2 * np.pi / 260
LARGE = {  # enough objects for LAPACK to work in blocks
    "low_rank": gaussian_blobs(300, 6),
    "high_rank": RNG.normal(size=(250, 90)),
    # Every eigenvalue comes twice. The last bits of a sine differ between systems.
    "circle": np.c_[np.cos(ANGLES), np.sin(ANGLES)].round(12),
}
MANY = {"x": gaussian_blobs(1001, 6)}  # for which the signs are free
LOPSIDED = {"m": RNG.uniform(1, 2, (7, 7))}
FLAT = np.c_[np.arange(6.0), np.arange(6.0) * 0.7]


def both_add_next_to_nothing(r, python):
    assert all(abs(side.value.components["ac"].array[0]) < 1e-5 for side in (r, python))


CASES = [
    *each("cmdscale(dist({x}), k = {k})", x=STANDARD, k=[1, "3.0"]),
    *each("cmdscale(dist({x}, 'manhattan'), eig = TRUE)", x=STANDARD),
    *each("cmdscale({d})", d=["eurodist", "as.matrix(eurodist)"]),
    *each("cmdscale(eurodist, {more} = TRUE)", more=["eig", "add", "x.ret", "list."]),
    Case("cmdscale(dist(wide, 'maximum'), 3, TRUE, TRUE, TRUE)"),
    *each("cmdscale(eurodist, {more} = TRUE, list. = FALSE)", more=["eig", "add", "x.ret"]),
    *each(
        "cmdscale(m, eig = TRUE, x.ret = TRUE, add = {add})", add=["TRUE", "FALSE"], data=LOPSIDED
    ),
    Case("cmdscale(dist(c(1, 1, 1)))"),
    Case("cmdscale(eurodist, k = 20, eig = TRUE)$GOF"),
    *each("cmdscale(dist(x, '{m}'))", m=["euc", "man"], data=MANY, rules=AXES, printed=False),
    *each("cmdscale(dist(cloud) * {size})", size=["1e150", "1e-150"]),
    *each(
        "cmdscale(dist({x}, '{m}'), eig = TRUE)",
        x=["low_rank", "high_rank"],
        m=["euc", "man"],
        data=LARGE,
    ),
    *each(
        "cmdscale(dist(low_rank, 'can') * {size}, 4)",
        size=["1e150", "1e-150"],
        data=LARGE,
    ),
    *each(
        "cmdscale(dist(circle, {more}, eig = TRUE)",
        more=["'euc'), 1", "'euc'), 2", "'man'), 4"],
        data=LARGE,
        printed=False,
    ),
    Case(
        "cmdscale(dist(x), 4)",
        data={"x": FLAT},
    ),
    Case(
        "cmdscale(dist(USArrests), add = TRUE)",
        departure=Departure(
            "For distances that are already Euclidean, `cmdscale`'s additive constant is "
            "rounding noise, in R too, and the points differ by as much.",
            both_add_next_to_nothing,
        ),
    ),
    *refusals(
        "cmdscale(cloud)",
        "cmdscale(eurodist, 0)",
        "cmdscale(eurodist, 21)",
        "cmdscale(dist(c(1, NA, 3)))",
        "cmdscale(dist(c(1, Inf, 3)))",
    ),
]
