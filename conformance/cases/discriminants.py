"""MASS's lda and qda, and class's knn."""

import numpy as np
import pandas as pd

from conformance.cases.course_verbs import translated
from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import shared_data
from conformance.harness.drawing import drawn

IRIS = shared_data()["iris"]
DATA = {
    "g": IRIS.Species,
    "v": IRIS.iloc[:, 0],
    "three": np.arange(45) % 3 + 1,
    "six": np.array(list("fedcba") * 6, dtype=object),
    "mixed": IRIS.assign(site=pd.Categorical(list("xyz") * 50)).mask(
        np.eye(150, 6, dtype=bool) & np.array([True, True, False, False, False, False])
    ),
    "two": IRIS.iloc[:100],
    "flat": IRIS.iloc[:, :4].assign(same=1.0),
    "twice": IRIS.iloc[:, :4].assign(again=IRIS.iloc[:, 0] * 2),
    "turned": IRIS.iloc[:9, [3, 2, 1, 0]],
}
GROUPED = ["iris4, g", "grid, three", "tenths, six", "blobs, rep(1:4, 15)"]


def case(code, **options):
    """Make a case whose formula stands between ``<`` and ``>``."""
    port = Case(code.replace("<", "'").replace(">", "'")).port.replace("rep(", "r.rep(")
    return Case(code.replace("<", "").replace(">", ""), f"from rparity import r; {port}", **options)


def fitted(call, data=DATA, **options):
    """Compare a whole fit but for its `terms` and `call`, which in R are code."""
    plain = case(call)
    r = f"fit <- {plain.r}; fit$terms <- fit$call <- NULL; fit"
    imports, _, port = plain.port.partition("; ")
    return Case(
        r, f"{imports}; fit = {port}; fit.terms = fit.call = None; fit", data=data, **options
    )


def refuses_by_name(r, python):
    assert r.error is None
    assert "does not support" in python.error


def names_the_text(r, python):
    assert r.error is not None
    assert "text or a factor in column 'Species'" in python.error


def classified_with_a_hole(r, python):
    assert "no non-missing arguments to min" in r.warnings[0]
    assert not python.warnings
    np.testing.assert_allclose(python.result, r.value.array)


def refuses_singular_fits(r, python):
    assert r.error is None
    assert "each fit is singular" in python.error


def neighbours(arguments, data=DATA, **options):
    plain = case(f"knn({arguments})")
    return Case(f"class::{plain.r}", plain.port, data=data, **options)


ROBUST = Departure(
    "`lda` and `qda` refuse the robust methods, and `predict` takes only their plug-in estimates.",
    refuses_by_name,
)
FITS = [
    *GROUPED,
    "iris4, g, c(0.6, 0.3, 0.1), method = 'mle'",
    "<Species ~ .>, iris",
    "<Species ~ . - Petal.Width>, data = mixed, na.action = 'na.omit'",
    "<am ~ wt + hp>, mtcars",
]
LAB = "train <- seq(1, 150, 2); long <- iris$Sepal.Length > 5; "
CASES = [
    *(fitted(f"{f}({given})") for f in ("lda", "qda") for given in FITS),
    *(fitted(f"{f}({given}, CV = TRUE)", printed=False) for f in ("lda", "qda") for given in FITS),
    *(case(f"predict({f}({given}))", data=DATA) for f in ("lda", "qda") for given in FITS),
    fitted("lda(twice, g, tol = 0.001)"),
    fitted("lda(<Species ~ .>, two, prior = c(0.5, 0.5, 0))"),
    case("predict(lda(<Species ~ .>, two), iris)", data=DATA),
    case("predict(lda(iris4, g), iris4, c(0.1, 0.1, 0.8), 1, 'plug-in')", data=DATA),
    case("predict(qda(iris4, g), iris4, c(0.1, 0.1, 0.8), 'plug-in')", data=DATA),
    case("coef(lda(iris4, g))", data=DATA),
    *each(
        "predict({f}(iris4, g), {new})",
        f=["lda", "qda"],
        new=["turned", "c(6, 3, 5, 2)"],
        data=DATA,
    ),
    *each(
        "{f}(Species ~ ., iris, subset = iris$Sepal.Length > 4.5)$means",
        "{f}('Species ~ .', iris, subset=iris['Sepal.Length'] > 4.5).means",
        f=["lda", "qda"],
    ),
    *(
        translated(LAB + code)
        for code in (
            "lda(Species ~ ., iris, subset = train)$scaling",
            "qda(Species ~ ., data = iris, subset = -train)$ldet",
            "lda(Species ~ ., iris, subset = long & Petal.Width < 2.4)$counts",
            "fit <- lda(iris$Species ~ iris$Petal.Width + iris$Sepal.Width); predict(fit)$class",
            "predict(lda(Species ~ ., iris[train, ]), iris[-train, ])$x[1:3, 1]",
            "class::knn(iris[train, 1:4], iris[-train, 1:4], iris$Species[train], k = 4)",
        )
    ),
    translated("max.col(matrix(c(0, 1e-7, 1, 1, 1, 1, NA, 0, 1, 1, 1, 1), 4)[rep(1:4, 9), ])"),
    case(
        "predict(lda(<Species ~ .>, mixed), mixed)$posterior",
        data=DATA,
        departure=Departure(
            "`predict` of `lda` and `qda` gives NA for a row with a missing value, as R does, but "
            "without R's warning about `min`.",
            classified_with_a_hole,
        ),
    ),
    *each("{f}(iris4, g, method = 't', nu = 5)$N", f=["lda", "qda"], data=DATA, departure=ROBUST),
    case("predict(lda(iris4, g), method = 'debiased')", data=DATA, departure=ROBUST),
    case(
        "lda(iris, g)",
        data=DATA,
        departure=Departure(
            "Without a formula, `lda` and `qda` refuse a factor column. R takes its codes.",
            names_the_text,
        ),
    ),
    case(
        "lda(wide, c(1, 1, 1, 2, 2, 2), CV = TRUE)$posterior",
        departure=Departure(
            "`lda` refuses `CV` with no more rows than columns and groups together. R then divides "
            "by rounding error, and gives mostly NA.",
            refuses_singular_fits,
        ),
    ),
    *refusals(
        *(f"{f}({given})" for f in ("lda", "qda") for given in ("iris4, three", "holes, 1:30")),
        *(f"{f}(iris4, g, {p})" for f in ("lda", "qda") for p in ("c(1, 1, 1)", "c(0.5, 0.5)")),
        "lda(flat, g)",
        "qda(flat, g)",
        "qda(wide, c(1, 1, 1, 2, 2, 2))",
        "predict(lda(iris4, g), grid)",
        data=DATA,
    ),
    case("lda(<Species ~ .>, mixed, na.action = 'na.fail')", data=DATA, refused=True),
    drawn("plot(lda(iris4, g), cex = 0.5, xlab = 'a', ylab = 'b')", data=DATA),
    drawn("plot(lda(iris4, g), dimen = 1)", data=DATA),
    drawn("plot(lda(tenths, six))", data=DATA),
    drawn("ldahist(v, g, 10, type = 'hist')", data=DATA),
    drawn("ldahist(v, g, h = 0.5, x0 = 0, xlim = c(0, 9), ymax = 2)", data=DATA),
    drawn("ldahist(v, g, breaks = c(4, 5, 6, 8), col = 'red')", data=DATA),
    *(
        neighbours(f"{x}, {x}, {cl}, {more}")
        for x, cl in (given.split(", ", 1) for given in GROUPED)
        for more in ("1", "k = 4, prob = TRUE", "5, l = 4, prob = TRUE, use.all = TRUE")
    ),
    neighbours("grid, c(1, 2, 3), three, 50"),
    *(
        neighbours(given, refused=True)
        for given in (
            *("holes, holes, 1:30", "grid, grid, g", "grid, iris4, three", "grid, grid, three, 0"),
            "rep(1, 1200), 1, rep(1:2, 600)",
        )
    ),
    neighbours(
        "grid, grid, three, use.all = FALSE",
        departure=Departure("`knn` refuses `use_all=False`.", refuses_by_name),
    ),
]
