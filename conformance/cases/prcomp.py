import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD, gaussian_blobs
from rparity.verify.compare import SIGNS, compare

RNG = np.random.default_rng(11)
NORMAL = RNG.normal(size=(5000, 30))
MIX = np.linalg.qr(RNG.normal(size=(30, 30)))[0]
# All but one have columns and rows enough to be reduced to 2p rows first, each in its own way.
TALL = {
    "blobs": gaussian_blobs(5000, 30),
    "graded": NORMAL * np.logspace(-6, 6, 30),
    "ill_conditioned": NORMAL * np.logspace(0, -9, 30) @ MIX,
    "far_from_zero": NORMAL * np.arange(1, 31) + 1e8,
    "whole_numbers": np.floor(NORMAL * np.arange(1, 31)),
    "first_at_the_mean": np.c_[np.resize([0.7, 0.3, 1.1, 0.1, 1.3], 5000), NORMAL[:, :9]],
    "huge": NORMAL * 1e150,
    "tiny": NORMAL * 1e-150,
}
SPOILT = {
    "collinear": np.c_[NORMAL, NORMAL[:, 0] - NORMAL[:, 1]],
    "constant": np.c_[NORMAL, np.full(5000, 0.1)],
}
# A few strong factors among many columns, where a LAPACK's threshold of deflation decides signs.
FACTORED = {"factored": NORMAL[:300, :5] @ RNG.normal(size=(5, 40)) + RNG.normal(size=(300, 40))}
CUBE = np.array([[a, b, 2 * c] for a in (0, 1) for b in (0, 1) for c in (0, 1)], dtype=float)
SLIM = "f <- prcomp({x}{more}); f$x <- head(f$x, 40); f"


def warns_of_the_argument(r, python):
    assert not compare(r.value, python.value).differences
    assert all(
        "extra argument ‘centering’ will be disregarded" in side.warnings[0] for side in (r, python)
    )


def agrees_up_to_signs(r, python):
    assert not compare(r.value, python.value, SIGNS).differences


def names_rotation(r, python):
    assert r.value.type == "NULL"
    assert "'rotation'" in python.error


def formula(call, *options, **rest):
    """Make a case whose formula is quoted for Python."""
    python = Case(call.replace("FORMULA", repr(options[0]))).port
    return Case(call.replace("FORMULA", options[0]), python, **rest)


CASES = [
    *each("prcomp({x}, scale = {s})", x=STANDARD, s=["TRUE", "FALSE"]),
    *each("prcomp({x})", x=["wide", "wide, scale = TRUE"]),
    Case("prcomp(dist(wide))", printed=False),  # R numbers the variables 1, 2, and we [1,], [2,]
    *each("summary(prcomp({x}, scale. = TRUE))", x=["iris4", "zoo16", "cloud", "wide"]),
    *each(
        "prcomp(USArrests, {more})",
        more=[
            "FALSE",
            "center = FALSE",
            "center = FALSE, scale = TRUE",
            "center = c(1, 2, 3, 4), scale = c(4, 3, 2, 1)",
            "scale = c(a = 4, b = 3, c = 2, d = 1)",
            "tol = 0.1",
            "rank. = 2",
            "rank = 3.0, tol = 0.01",
            "rank = 9",
        ],
    ),
    Case("summary(prcomp(iris4, rank. = 2))"),
    Case("print(summary(prcomp(iris4)), digits = 2); NULL", "print_r(summary(prcomp(iris4)), 2)"),
    Case("print(prcomp(cloud), print.x = TRUE); NULL", "print_r(prcomp(cloud), print_x=True)"),
    Case("f <- prcomp(USArrests); f$rotation <- -f$rotation; f"),
    *each("prcomp({x})", x=["c(1, 5, 2)", "head(cloud, 1)", "head(iris4, 2)"]),
    *each("prcomp(x{more})", more=["", ", rank = 2", ", scale = TRUE"], data={"x": CUBE}),
    *each("prcomp(iris4 * {size}, scale = {s})", size=["1e150", "1e-150"], s=["TRUE", "FALSE"]),
    *each("prcomp({x})", x=["factored", "head(factored, 50)"], data=FACTORED),
    *each(SLIM, x=list(TALL), more=["", ", scale = TRUE"], data=TALL),
    *each(
        SLIM,
        x=["blobs"],
        more=[", center = FALSE", ", center = (1:30) / 9, scale = (31:60) / 9"],
        data=TALL,
    ),
    *each(SLIM, x=["constant"], more=[""], data=SPOILT),
    Case(
        "prcomp(collinear, retx = FALSE)",
        data=SPOILT,
        departure=Departure(
            "With more than 25 rows and columns, `prcomp` and `svd` agree to ten digits and not to "
            "the last bit. With a null component (collinear or constant columns, or no more rows "
            "than columns), rounding noise can then decide signs, as it does between builds of R.",
            agrees_up_to_signs,
        ),
    ),
    *each("predict(prcomp(iris4, scale = TRUE, rank = 3){new})", new=["", ", iris"]),
    Case("predict(prcomp(cloud, center = FALSE), tenths)"),
    Case(
        "predict(prcomp(na.omit(x)), x)",
        "predict(prcomp(x.dropna()), x)",
        data={"x": pd.DataFrame({"a": [1, 2, np.nan, 7], "b": [0.5, 3, 1, 2]})},
    ),
    formula("prcomp(FORMULA, iris, scale = TRUE)$rotation", "~ . - Species"),
    formula("prcomp(FORMULA, data = USArrests)", "~ Rape + Murder"),
    formula("prcomp(formula = FORMULA, data = mtcars, subset = mtcars$am == 1)", "~ mpg + wt"),
    formula("summary(prcomp(FORMULA, holes))", "~ ."),
    Case(
        "prcomp(~ ., holes, na.action = na.exclude)", "prcomp('~ .', holes, na_action='na.exclude')"
    ),
    Case(
        "prcomp(~ ., holes, na.action = na.fail)",
        "prcomp('~ .', holes, na_action='na.fail')",
        refused=True,
    ),
    formula("prcomp(FORMULA, iris)", "~ .", refused=True),
    formula("prcomp(FORMULA, USArrests)", "Murder ~ .", refused=True),
    *each(
        "{function}(cloud, centering = TRUE)",
        function=["prcomp", "princomp"],
        departure=Departure(
            "`prcomp` and `princomp` do not echo the call when they warn of an unknown argument.",
            warns_of_the_argument,
        ),
    ),
    Case(
        "loadings(prcomp(cloud))",
        departure=Departure(
            "`loadings` of a `prcomp` fit is an error that names `rotation`, where R gives NULL.",
            names_rotation,
        ),
    ),
    *refusals(
        "prcomp(iris)",
        "prcomp(holes)",
        "prcomp(head(cloud, 0))",
        "prcomp(cloud, rank = 0)",
        "prcomp(cloud, center = c(1, 2))",
        "prcomp(head(iris4, 5), scale = TRUE)",
        "predict(prcomp(iris4), USArrests)",
        "predict(prcomp(cloud), wide)",
        "predict(prcomp(cloud), c(1, 2, 3))",
        "predict(prcomp(cloud, retx = FALSE))",
    ),
    *refusals("prcomp(x, scale = TRUE)", data={"x": np.array([[1, 2], [1, np.nan], [1, 3]])}),
    *refusals("prcomp(constant, scale = TRUE)", data=SPOILT),
    *refusals("prcomp(x)", data={"x": np.r_[NORMAL, np.full((1, 30), np.nan)]}),
]
