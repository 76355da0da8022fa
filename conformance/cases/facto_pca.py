import numpy as np
import pandas as pd

from conformance.cases.psych import calls, questionnaire
from conformance.harness.case import Case, Departure
from conformance.harness.drawing import Drawn

RNG = np.random.default_rng(8)
X = questionnaire(5, 30, 6)
GIVEN = {
    "x": X,
    "mixed": X.round().assign(
        kind=pd.Categorical(list("abc") * 10), half=pd.Categorical(np.where(X.q1 > 0, "up", "down"))
    ),
    "twice": X.assign(a=pd.Categorical(list("uv") * 15), b=pd.Categorical(list("uvw") * 10)),
    "coded": X.assign(a=pd.Categorical(list("12") * 15), b=list("nyy") * 10),
    "gaps": X.mask(RNG.random(X.shape) < 0.05),
    "bare": X.to_numpy(),
    "flat": questionnaire(6, 5, 9),
    "w": RNG.integers(1, 4, 30).astype(float),
}
FULL = "mixed, ind.sup = c(2, 7), quanti.sup = 5:6, quali.sup = 7:8"
LEFT_OUT = dict.fromkeys(
    ("line", "text", "word"),
    "factoextra 2.0.0 leaves out a PCA's supplementary variables, though its help promises them",
)
PICTURES = {
    "pca_ind(f, col.ind.sup = 'red')": {},
    "pca_var(f, col.quanti.sup = 'red')": LEFT_OUT,
    "pca_biplot(f, col.ind.sup = 'red', col.quanti.sup = 'green')": LEFT_OUT,
    "pca_ind(f, label = 'none')": dict.fromkeys(
        ("text", "word"), "R labels supplementary rows even with label = 'none'"
    ),
    "pca_ind(f, geom = 'point', habillage = 7, invisible = 'ind.sup')": {},
    "eig(f)": {},
    "contrib(f, 'var', axes = 1:2)": {},
    "cos2(f, 'ind')": {},
}


def after_pca(arguments, then="f", data=GIVEN, kind=Case, **options):
    """Fit `f`, and compare what the code `then` gives."""
    code = f"f <- PCA({arguments}, graph = FALSE); {then}"
    r = code.replace("PCA(", "FactoMineR::PCA(").replace("dimdesc(", "FactoMineR::dimdesc(")
    return kind(r, f"from rparity import PCA; {Case(code).port}", data, **options)


def summarised(arguments, more=""):
    case = after_pca(arguments, f"f$call$call <- 'CALL'; print_r(summary(f{more})); 0")
    r = case.r.replace("'CALL'; print_r", "quote(CALL); invisible")
    return Case(r, case.port, GIVEN)


def gives_the_share_of_the_variance(r, python):
    theirs, ours = r.value.components, python.result
    assert np.allclose(theirs["coord"].array, ours.coord)
    assert list(theirs["coord"].names[0]) == list(ours.coord.index)
    assert theirs["eta2"].array[0, 0] < 0.5 < ours.eta2.iloc[0, 0] < 1
    assert "eta2 is wrong" in python.warnings[0]


def has_no_row_of_na(r, python):
    theirs = r.value.array
    assert np.isnan(theirs[0]).all()
    np.testing.assert_allclose(python.result, theirs[1:])


CASES = [
    after_pca("USArrests, ncp = 2", "predict(f, head(USArrests))"),
    after_pca("iris, quali.sup = 5, col.w = 1:4, scale.unit = FALSE", "predict(f, head(iris))"),
    summarised("USArrests", ", nbelements = 1"),
    after_pca(
        "x",
        "dimdesc(f)$Dim.1$quanti",
        {"x": X.assign(same=1.0)},
        departure=Departure(
            "`dimdesc` leaves out a constant column. R lists it as a row of NA with no name.",
            has_no_row_of_na,
        ),
    ),
    after_pca(
        FULL,
        "plot(f, c(1, 3), 'ind', col.ind = 'red', col.ind.sup = 'green', "
        "col.quali = 'grey', label = 'none', title = 'Rows', cex = 0.8)",
        kind=Drawn,
    ),
    after_pca(
        FULL,
        "plot(f, habillage = 'kind', label = 'none', invisible = 'ind.sup')",
        kind=Drawn,
        apart=dict.fromkeys(
            ("point", "key"), "R colours the groups and their centres from its own palette"
        ),
    ),
    after_pca(
        FULL,
        "plot(f, choix = 'var', col.var = 'red', col.quanti.sup = 'green')",
        kind=Drawn,
        apart=dict.fromkeys(
            ("line", "rule"), "R builds its circle, axes and arrows from other pieces"
        ),
    ),
    *map(after_pca, calls("{x}", x=["x", "gaps", "bare", "flat", "USArrests", "x, ncp = 1", FULL])),
    after_pca(f"{FULL}, scale.unit = FALSE, ncp = 3"),
    after_pca("mixed, quanti.sup = 'q2', quali.sup = c('kind', 'half'), axes = c(1, 3)"),
    after_pca("mixed, quali.sup = 7:8, row.w = w, col.w = (1:6) / 2"),
    after_pca("twice, quali.sup = 7:8"),
    after_pca("coded, quali.sup = 7:8"),
    after_pca(
        "mtcars, quali.sup = 2",
        "f$quali.sup",
        departure=Departure(
            "For a quali.sup column that holds numbers, FactoMineR's eta2 is not the factor's "
            "share of the variance. We give that share, and warn.",
            gives_the_share_of_the_variance,
        ),
    ),
    after_pca("iris", refused=True),
    *(after_pca(FULL, f"{f}(f)") for f in ("get_eigenvalue", "get_pca_var", "get_pca_ind")),
    after_pca("x", "dimdesc(f)"),
    after_pca(FULL, "dimdesc(f, axes = 1:2, proba = 0.3)"),
    after_pca("iris, quali.sup = 5", "dimdesc(f, 1:4)"),
    *(after_pca(FULL, f"fviz_{call}", kind=Drawn, apart=why) for call, why in PICTURES.items()),
    *(
        after_pca(x, f"fviz_pca_{what}(f)", kind=Drawn)
        for x in ("x", "x, FALSE")
        for what in ("var", "biplot")
    ),
    after_pca("mtcars", "fviz_pca_ind(f, geom = 'point', habillage = 2)", kind=Drawn),
    summarised("USArrests"),
    summarised(FULL),
    summarised(FULL, ", nb.dec = 2, nbelements = 3, nbind = 4, ncp = 2"),
]
