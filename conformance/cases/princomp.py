import numpy as np

from conformance.cases.prcomp import CUBE, SPOILT, TALL, formula
from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD

LISTED = {"m": {"cov": np.diag([3.0, 2, 1]) + 0.5, "center": np.ones(3), "n.obs": 12}}


def refuses_the_constant(r, python):
    assert r.value.components["scale"].array[3] < 1e-15
    assert "constant variable: drop column 'Petal.Width'" in python.error


CASES = [
    *each("princomp({x}, cor = {cor})", x=STANDARD, cor=["TRUE", "FALSE"]),
    *each("{view}(princomp({x}))", view=["summary", "loadings"], x=["iris4", "zoo15", "cloud"]),
    *each("summary(princomp(USArrests, TRUE), loadings = TRUE{more})", more=["", ", cutoff = 0.4"]),
    *[
        Case(f"print({value}, {options}); NULL", Case(f"print_r({value}, {options})").port)
        for value, options in [
            ("princomp(mtcars, TRUE)$loadings", "digits = 2, cutoff = 0.3, sort = TRUE"),
            ("princomp(cloud)$loadings", "sort = TRUE"),
            ("summary(princomp(swiss))", "digits = 2, loadings = TRUE, cutoff = 0"),
        ]
    ],
    Case("princomp(iris4, scores = FALSE)"),
    Case("princomp(iris4, fix_sign = FALSE)"),
    Case("princomp(USArrests, subset = USArrests$Murder > 8)"),
    Case("loadings(princomp(c(1, 5, 2)))"),
    Case("princomp(x)", data={"x": CUBE}),
    *each("princomp(covmat = cov({x}), cor = {cor})", x=["iris4", "cloud"], cor=["TRUE", "FALSE"]),
    Case("princomp(iris4, covmat = cov(iris4))"),
    *each("princomp({x}covmat = m)", x=["", "cloud, "], data=LISTED),
    *each("princomp(iris4 * {size}, {cor})", size=["1e150", "1e-150"], cor=["TRUE", "FALSE"]),
    *each(
        "f <- princomp({x}); f$scores <- head(f$scores, 40); f",
        x=["blobs", "blobs, TRUE", "graded, TRUE", "far_from_zero", "collinear"],
        data=TALL | SPOILT,
    ),
    *each("predict(princomp(iris4, TRUE){new})", new=["", ", iris"]),
    formula("princomp(FORMULA, USArrests, cor = TRUE)", "~ . - Rape"),
    formula("princomp(FORMULA, data = holes)", "~ V1 + V2 + V3"),
    formula("princomp(FORMULA, Zoo)", "~ hair + legs", refused=True),
    Case(
        "princomp(zoo16)$loadings",
    ),
    Case(
        "princomp(head(iris4, 5), cor = TRUE)",
        departure=Departure(
            "`princomp` with `cor=True` always refuses a constant column; R sometimes analyses "
            "its rounding noise.",
            refuses_the_constant,
        ),
    ),
    *refusals(
        "princomp()",
        "princomp(iris)",
        "princomp(holes)",
        "princomp(wide)",
        "princomp(3)",
        "princomp(iris4 * 0, cor = TRUE)",
        "princomp(covmat = 'a')",
        "princomp(covmat = cor(iris4) - 2)",
        "predict(princomp(iris4), USArrests)",
    ),
]
