import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD, gaussian_blobs
from rparity.verify.compare import AXES, compare

RNG = np.random.default_rng(5)
ANGLES = np.arange(260) * 2 * np.pi / 260
LARGE = {  # enough objects for only the leading eigenvectors to be found
    "low_rank": gaussian_blobs(300, 6),
    "high_rank": RNG.normal(size=(250, 90)),
    "circle": np.c_[np.cos(ANGLES), np.sin(ANGLES)],  # every eigenvalue comes twice
}
LOPSIDED = {"m": RNG.uniform(1, 2, (7, 7))}
FLAT = np.c_[np.arange(6.0), np.arange(6.0) * 0.7]


def agrees_on_the_real_axis(r, python):
    theirs, ours = r.value.with_array(r.value.array[:, :1]), python.value.array
    assert not compare(theirs, python.value.with_array(ours[:, :1]), AXES).differences
    assert np.abs(np.c_[r.value.array[:, 1:], ours[:, 1:]]).max(initial=0) < 1e-6


def both_add_next_to_nothing(r, python):
    assert all(abs(side.value.components["ac"].array[0]) < 1e-5 for side in (r, python))


CASES = [
    *each("cmdscale(dist({x}), k = {k})", x=STANDARD, k=[1, "3.0"], rules=AXES),
    *each("cmdscale(dist({x}, 'manhattan'), eig = TRUE)", x=STANDARD),
    *each("cmdscale({d})", d=["eurodist", "as.matrix(eurodist)"], rules=AXES),
    *each("cmdscale(eurodist, {more} = TRUE)", more=["eig", "add", "x.ret", "list."]),
    Case("cmdscale(dist(wide, 'maximum'), 3, TRUE, TRUE, TRUE)"),
    *each(
        "cmdscale(eurodist, {more} = TRUE, list. = FALSE)", more=["eig", "add", "x.ret"], rules=AXES
    ),
    *each(
        "cmdscale(m, eig = TRUE, x.ret = TRUE, add = {add})", add=["TRUE", "FALSE"], data=LOPSIDED
    ),
    Case("cmdscale(dist(c(1, 1, 1)))"),
    *each("cmdscale(dist(cloud) * {size})", size=["1e150", "1e-150"], rules=AXES),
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
        rules=AXES,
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
        departure=Departure(
            "When `cmdscale` is asked for more axes than the distances have, rounding noise "
            "decides, in R too, which of the empty axes are kept.",
            agrees_on_the_real_axis,
        ),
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
