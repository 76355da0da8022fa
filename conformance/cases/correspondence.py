"""FactoMineR's CA and MCA, and factoextra's tables and maps of them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure
from conformance.harness.data import shared_data
from conformance.harness.drawing import Drawn

RNG, CARS = np.random.default_rng(4), shared_data()["mtcars"]
COUNTS = pd.DataFrame(RNG.poisson(20, (12, 7)), [f"row{i}" for i in range(12)], list("abcdefg"))
SURVEY = pd.DataFrame(
    {
        "cyl": pd.Categorical(CARS.cyl.astype(int).astype(str)),
        "gear": pd.Categorical(CARS.gear.astype(int).astype(str)),
        "am": np.where(CARS.am == 1, "manual", "auto"),
        "vs": CARS.vs.to_numpy() == 1,
        "said": pd.Categorical(RNG.choice(["y", "n", "maybe"], 32)),
        "mpg": CARS.mpg.to_numpy(),
        "size": pd.Categorical(
            RNG.choice(["small", "large", "huge"], 32), ["small", "large", "huge"]
        ),
    }
)
FACTORS = SURVEY.drop(columns="mpg")
GIVEN = {
    "x": COUNTS,
    "bare": COUNTS.to_numpy().T * 0.5,
    "zeros": COUNTS.assign(b=0, e=0).mul(np.arange(12) != 3, axis=0),
    "survey": SURVEY,
    "factors": FACTORS,
    "gaps": FACTORS.drop(columns="vs").mask(RNG.random((32, 5)) < 0.1),
    "w": RNG.integers(1, 4, 32).astype(float),
}
FULL_CA = "CA(x, 3, row.sup = 9:10, col.sup = 7"
FULL_MCA = "MCA(survey, 3, ind.sup = 31:32, quanti.sup = 6, quali.sup = 7"


def after(call, then="f", data=GIVEN, kind=Case, **options):
    """Finish the `call` that fits `f`, and compare what the code `then` gives."""
    code = f"f <- {call}, graph = FALSE); {then}"
    python = Case(code).port.replace("list(", "dict(")
    return kind(code.replace("f <- ", "f <- FactoMineR::"), python, data, **options)


def summarised(call, more="", data=GIVEN):
    case = after(call, f"f$call$call <- 'CALL'; print_r(summary(f{more})); 0")
    return Case(case.r.replace("'CALL'; print_r", "quote(CALL); invisible"), case.port, data)


def has_one_column(r, python):
    assert r.value.array.ndim == 1
    np.testing.assert_allclose(python.result, r.value.array[:, None])


def names_the_numbers(r, python):
    assert r.error is not None
    assert "'mpg' is not a factor" in python.error


PICTURES = {
    "CA(x": [
        "fviz_eig(f)",
        "fviz_contrib(f, 'row', 1:2)",
        "fviz_cos2(f, 'col')",
        "fviz_ca_biplot(f, c(1, 3), 'point', map = 'symbiplot')",
        "fviz_ca_biplot(f, map = 'rowprincipal', arrows = c(TRUE, TRUE))",
        "fviz_ca_biplot(f, map = 'colgreen', col.row = 'black', select.row = list(contrib = 5))",
        "fviz_ca_biplot(f, map = 'rowgab')",
        "fviz_ca_row(f, axes = 2:3, geom = 'point', col.row = 'cos2')",
    ],
    FULL_CA: [
        "fviz_ca_biplot(f)",
        "fviz_ca_col(f, axes = 2:3, geom = 'text', col.col.sup = 'green')",
        "plot(f, 2:3, col.row = 'grey', col.col = 'green', invisible = 'row.sup', label = 'none', "
        "title = 'Map', cex = 0.8)",
    ],
    FULL_MCA: [
        "fviz_contrib(f, 'var')",
        "fviz_mca_biplot(f, axes = 2:3, geom = 'point')",
        "fviz_mca_ind(f, axes = 2:3, geom = 'point', habillage = 'am', addEllipses = TRUE)",
        "fviz_mca_var(f, axes = 2:3, geom = 'point', col.var = 'contrib')",
        "fviz_mca_var(f, 'mca.cor')",
        "plot(f, 2:3, 'ind', col.ind = 'grey', col.var = 'green', invisible = 'ind.sup', "
        "label = 'none', title = 'Map', cex = 0.8)",
        "plot(f, choix = 'var', label = 'none')",
    ],
}
CASES = [
    after(FULL_CA, data={"x": COUNTS.assign(g=COUNTS.g.mask(COUNTS.index == "row8"))}),
    *(
        replace(case, r=case.r.replace("dimdesc", "FactoMineR::dimdesc"))
        for call in ("MCA(factors", "MCA(gaps", "MCA(survey, quanti.sup = 6", FULL_MCA)
        for case in [after(call, "dimdesc(f, 1:2)")]
    ),
    *map(after, ["CA(x", "CA(bare", "CA(zeros", "CA(USArrests, 2", "CA(grid + 1", FULL_CA]),
    after("CA(x, row.w = (1:12) / 2, col.sup = 2:3, axes = c(1, 3)"),
    Case(
        "FactoMineR::CA(table(mtcars$cyl, mtcars$gear), graph = FALSE)$col",
        "CA(table(mtcars.cyl, mtcars.gear), graph=False).col",
    ),
    Case(
        "FactoMineR::CA(x[1:2, ], graph = FALSE)$row$coord",
        "CA(x[:2], graph=False).row.coord",
        GIVEN,
        departure=Departure(
            "With a single axis, `CA` keeps each table as a matrix of one column. R makes vectors "
            "of some, and its `summary` then fails.",
            has_one_column,
        ),
    ),
    after("CA(iris", refused=True),
    *map(after, ["MCA(factors", "MCA(gaps", "MCA(zoo15", FULL_MCA]),
    after("MCA(survey, quanti.sup = 'mpg', quali.sup = 4:5, row.w = w, axes = c(1, 3)"),
    after(
        "MCA(survey",
        departure=Departure(
            "`MCA` names a column of numbers that is not in `quanti_sup`. R fails without a cause.",
            names_the_numbers,
        ),
    ),
    *(after(FULL_CA, f"{verb}(f)") for verb in ("get_eigenvalue", "get_ca_row", "get_ca_col")),
    *(after(FULL_MCA, f"{verb}(f)") for verb in ("get_eigenvalue", "get_mca_ind", "get_mca_var")),
    *map(summarised, ["CA(x", FULL_CA, "MCA(zoo15", FULL_MCA]),
    summarised(FULL_CA, ", nb.dec = 2, nbelements = 3, ncp = 2"),
    summarised(FULL_MCA, ", nb.dec = 2, nbelements = 3, nbind = 1, ncp = 2"),
    *(after(call, code, kind=Drawn) for call, codes in PICTURES.items() for code in codes),
]
