import numpy as np

from conformance.cases.prcomp import formula
from conformance.harness.case import Case, Departure, each, refusals
from rparity.verify.compare import FACTANAL

RNG = np.random.default_rng(4)
ANSWERS = RNG.normal(size=(120, 2)) @ RNG.normal(size=(2, 7)) + RNG.normal(size=(120, 7))
GIVEN = {
    "x": ANSWERS,
    "ratings": ANSWERS.round(),
    "starts": RNG.uniform(0.1, 0.9, (7, 3)),
    "m": {"cov": np.cov(ANSWERS.T), "n.obs": 120},
    "l": RNG.normal(size=(7, 3)) / 2,
    "collinear": np.c_[ANSWERS, ANSWERS[:, 0]],
}
FITS = {"data": GIVEN, "rules": FACTANAL}


def overfactored():
    rng = np.random.default_rng(47)
    return rng.normal(size=(150, 1)) @ rng.normal(size=(1, 9)) + rng.normal(size=(150, 9))


def agrees_in_the_uniquenesses(r, python):
    assert np.allclose(python.result, r.value.array, rtol=0, atol=1e-3)


def both_refuse(r, python):
    assert "singular" in r.error
    assert "a variable is a linear function of the others" in python.error


CASES = [
    *(
        Case(f"suppressMessages(library(GPArotation)); {call}", Case(call).port, **FITS)
        for how in ("oblimin", "quartimax")
        for given in ("x, 2", "ratings, 3", "mtcars, 3", "mtcars, 4", "mtcars, 2")
        for call in [
            f"factanal({given}, scores = '{kind}', rotation = '{how}')"
            for kind in ("regression", "Bartlett")
        ]
    ),
    *each("factanal({x}, {q})", x=["x", "ratings", "mtcars", "zoo16"], q=[1, 2, "3.0"], **FITS),
    *each("factanal({x}, 1)", x=["iris4", "USArrests", "tenths"], **FITS),
    *each(
        "factanal(mtcars, 3, rotation = '{rotation}', scores = '{scores}')",
        rotation=["none", "varimax", "promax"],
        scores=["reg", "Bartlett"],
        **FITS,
    ),
    *each(
        "factanal(covmat = {m}, factors = 2)", m=["cor(swiss)", "cov(x), n.obs = 99", "m"], **FITS
    ),
    *each("factanal(x, 2, {more})", more=["start = starts", "lower = 0.3", "nstart = 4"], **FITS),
    Case("factanal(x, 2, rotation = promax, start = starts, trace = TRUE)", **FITS),
    Case(
        "factanal(x, 2, rotation = 'promax', control = list(rotate = list(m = 2), "
        "opt = list(factr = 1e12, lmm = 3)))",
        "factanal(x, 2, rotation='promax', control={'rotate': {'m': 2}, "
        "'opt': {'factr': 1e12, 'lmm': 3}})",
        **FITS,
    ),
    Case(
        "print(factanal(mtcars, 3), digits = 2, cutoff = 0.3, sort = TRUE); NULL",
        "print_r(factanal(mtcars, 3), digits=2, cutoff=0.3, sort=True)",
    ),
    formula("factanal(FORMULA, 1, holes, scores = 'regression')", "~ . - V5", rules=FACTANAL),
    formula("factanal(FORMULA, 2, mtcars, subset = mtcars$hp > 70)", "~ .", rules=FACTANAL),
    *each("varimax(l{more})", more=["", ", normalize = FALSE", ", eps = 0.1"], data=GIVEN),
    *each("varimax(l * {size})$rotmat", size=["1e150", "1e-150"], data=GIVEN),
    *each("promax(l{more})", more=["", ", m = 2"], data=GIVEN),
    *each("{f}(loadings(factanal(swiss, {q})))", f=["varimax", "promax"], q=[1, 2], **FITS),
    Case(
        "factanal(x, 4, lower = 0.001)$uniquenesses",
        data={"x": overfactored()},
        departure=Departure(
            "With more factors than the data hold, `factanal`'s long search magnifies rounding, "
            "in R too, so a third decimal may differ.",
            agrees_in_the_uniquenesses,
        ),
    ),
    Case(
        "factanal(collinear, 1)",
        data=GIVEN,
        departure=Departure(
            "`factanal` refuses collinear variables in its own words, without LAPACK's figures.",
            both_refuse,
        ),
    ),
    Case(
        "factanal(x, 2, opt = list(maxit = 2))",
        "factanal(x, 2, opt={'maxit': 2})",
        data=GIVEN,
        refused=True,
    ),
    *refusals(
        "factanal(iris, 1)",
        "factanal(holes, 1)",
        "factanal(iris4, 2)",
        "factanal(mtcars)",
        "factanal(factors = 1)",
        "factanal(c(1, 2, 4), 1)",
        "factanal(mtcars, 2, start = 1:3)",
        "factanal(mtcars, 2, rotation = 'unknown')",
        "factanal(covmat = cor(mtcars), factors = 1, scores = 'regression')",
    ),
]
