"""More of psych's fits and their helpers, GPArotation, and MASS's corresp."""

import numpy as np
import pandas as pd

import rparity
from conformance.cases.psych import GIVEN, X, calls, fitted, questionnaire
from conformance.cases.reliability import reliability
from conformance.harness.case import Case, Departure
from rparity.values.labels import r_matrix
from rparity.verify.compare import FACTANAL, ITERATION

NOISE = np.random.default_rng(4).normal(0, 0.003, len(X))
SQUARE = X.corr().to_numpy()
COUNTS = np.random.default_rng(5).poisson(np.outer([3, 9, 5, 7], [2, 6, 1, 4, 3])) + 1
LOADINGS = np.linalg.eigh(SQUARE)[1][:, :-4:-1] * [1.8, 1.2, 1.1]
DATA = GIVEN | {
    "nearly": X.assign(total=X.q1 + X.q2 + NOISE),
    "renamed": r_matrix(SQUARE, [f"Question {j}" for j in range(9)], X.columns),
    "headed": r_matrix(SQUARE, None, X.columns),
    "sided": r_matrix(SQUARE, X.columns, None),
    "wide": X.iloc[:7],
    "patchy": X.iloc[:40].mask(np.random.default_rng(4).random((40, 9)) < 0.3),
    "longley": rparity.data("longley"),
    "small": X / 3,
    "fresh": questionnaire(8, 6),
    "A": r_matrix(LOADINGS, X.columns, ["F1", "F2", "F3"]),
    "plain": LOADINGS,
    "counts": pd.DataFrame(COUNTS, list("abcd"), list("VWXYZ")),
    "tallies": COUNTS,
    "g": pd.Series(pd.Categorical(np.resize(list("uvv"), len(X)))),
    "h": pd.Series(pd.Categorical(np.resize(list("aabcbca"), len(X)))),
    "mixed": X.iloc[:, :2].assign(kind=np.resize(list("pqrs"), len(X))),
}
_OF_PSYCH = "fa principal factor.scores smc fa.sort factor.congruence describeBy"
_PAIRS = "cfT cfQ geominT geominQ bentlerT bentlerQ infomaxT infomaxQ"
_OF_GPAROTATION = f"GPForth GPFoblq Varimax quartimax quartimin oblimin Random.Start {_PAIRS}"


def _using(package, names, code):
    """Bind a package's functions without attaching it, which would mask others."""
    bound = "; ".join(f"{name} <- {package}::{name}" for name in names.split() if name in code)
    return f"local({{loadNamespace('GPArotation'); {bound}; {code}}})"


def with_psych(code, data=DATA, python=None, **options):
    options.setdefault("rules", ITERATION)
    return Case(_using("psych", _OF_PSYCH, code), python or Case(code).port, data, **options)


def rotation(code, data=DATA, python=None, **options):
    options.setdefault("rules", ITERATION)
    r = _using("GPArotation", _OF_GPAROTATION, code)
    return Case(r, python or Case(code).port, data, **options)


def summarised(call, more="", ending=""):
    """R prints the summary itself, and may stop within a line."""
    r = f"f <- {call}; f$Call <- quote(CALL); summary(f{more}); cat('{ending}'); 0"
    python = Case(f"f <- {call}; f$Call <- 'CALL'; print(summary(f{more})); 0.0").port
    return with_psych(r, python=python)


def has_unit_variance(r, python):
    assert "non-conformable" in r.error
    np.testing.assert_allclose(python.result.std(), 1)


ONE_FACTOR = Departure(
    "For one factor, psych's Anderson scores fail or lack their scale. Ours have variance 1.",
    has_unit_variance,
)
MORE_ROTATIONS = [
    *("Varimax", "quartimin", "equamax", "bentlerT", "bentlerQ", "geominT", "geominQ"),
    *("simplimax", "oblique"),
]
TUNED = [
    f"'{rotate}', normalize = {normalize}, eps = 1e-3"
    for rotate in ("varimax", "oblimin", "quartimax")
    for normalize in ("TRUE", "FALSE")
]
IMPROPER = ["collinear", "wide", "patchy"]
COMPONENTS = [
    *calls("principal({x}, 2)", x=IMPROPER),
    *calls("principal(x, 3, rotate = {how})", how=TUNED),
    *calls("principal(x, 3, rotate = '{how}')", how=MORE_ROTATIONS),
    *calls("principal({x}, rotate = '{how}')", x=["nearly, 3", "x, 9"], how=["none", "varimax"]),
    *calls("principal({x}, 2)", x=["renamed", "headed", "sided"]),
    *calls("principal({x}, covar = TRUE)", x=["x, 2", "cov(small), 2", "cov(x), 1, n.obs = 90"]),
    *calls("principal(small, 3, cor = 'cov', rotate = '{how}')", how=["varimax", "promax"]),
]
FACTORS = [
    *calls("fa(x, 3, rotate = {how})", how=TUNED),
    *calls("fa(x, {k}, fm = '{fm}')", k=[1, 3], fm=["uls", "wls", "gls", "pc"]),
    *calls("fa(x, 3, rotate = '{how}')", how=MORE_ROTATIONS),
    *calls("fa({x}, 2)", x=["renamed", "headed", "sided", "cov(x)"]),
    *calls("fa(small, {k}, covar = TRUE, fm = '{fm}')", k=[1, 3], fm=["minres", "pa", "ml"]),
    *calls("fa(x, 3, scores = '{how}')", how=["Anderson", "none"]),
    *calls(
        "fa(gaps, 3, missing = {m}, impute = '{how}')", m=["TRUE", "FALSE"], how=["mean", "median"]
    ),
    "fa(gaps, 3, missing = TRUE)",
    "fa(longley, 2)",  # a model without a likelihood
    *calls(
        "factor.pa({x})",
        x=["x", "gaps, 3", "x, 5, max.iter = 9", "cor(x), 2, TRUE, 'none', 90"],
    ),
    "factor.pa(x, 2, scores = FALSE, SMC = FALSE, missing = FALSE, impute = 'median', "
    "min.err = 1e-5, digits = 3, max.iter = 99, symmetric = TRUE, warnings = FALSE, fm = 'pa')",
    "fa(small, 3, cor = 'cov', fm = 'pa', rotate = 'varimax')",
]
HELPERS = [
    *calls(
        "factor.scores(x, fa(x, 3), method = '{how}')",
        how=["regression", "Thurstone", "tenBerge", "Anderson", "Bartlett"],
    ),
    *calls("factor.scores(x, fa(x){part}, method = 'Bartlett')", part=["", "$loadings"]),
    "factor.scores(gaps, principal(x, 2), missing = FALSE, impute = 'none', Grice = TRUE)",
    "factor.scores(cor(x), factanal(x, 2)$loadings)",
    "factor.scores(x, fa(x, 2)$loadings, Phi = fa(x, 2)$Phi, rho = cor(likert))",
    *calls("predict({fit}(x, 2), {rows})", fit=["fa", "principal"], rows=["fresh", "gaps, x"]),
    "predict(principal(x, 2), data = fresh, old.data = gaps)",
    *calls("smc({x})", x=["x", "cor(bare)", "x, covar = TRUE", "cov(x), TRUE"]),
    "fa.sort(fa(x, 3)$loadings)",
    *calls(
        "fa.sort({fit}(x, 3))${part}",
        fit=["fa", "principal"],
        part=["loadings", "order", "uniquenesses", "Structure"],
    ),
    "factor.congruence(fa(x, 3), principal(x, 2), digits = 3)",
    *calls(
        "describeBy({x})",
        x=["mixed, g", "mixed, 'kind'", "x$q1, group = h", "scale(fresh), 1:6 > 3"],
    ),
    "describeBy(mixed, g, mat = TRUE, digits = 2)",
]
ROTATED = [
    *calls(
        "{f}({x})",
        f=["GPForth", "GPFoblq", "Varimax", "quartimax", "quartimin", "oblimin"],
        x=["A", "plain, Random.Start(3), normalize = TRUE, eps = 1e-3, maxit = 500"],
    ),
    *calls(
        "{f}(A, method = '{how}')",
        f=["GPForth", "GPFoblq"],
        how=["bentler", "geomin", "oblimin", "cf"],
    ),
    *calls("oblimin(A, gam = {gam})", gam=[0.5, -1]),
    "GPForth(A, Tmat = Random.Start(k = 3))",
]
CASES = [
    *(fitted(call, data=DATA) for call in COMPONENTS),
    *(fitted(call, data=DATA, rules=ITERATION) for call in FACTORS),
    *(
        with_psych(f"fa(x, 9, rotate = '{how}')${part}")  # tutorials start with every factor
        for how in ("none", "varimax")
        for part in ("e.values", "communality")
    ),
    fitted("principal(cov(x), 3, covar = TRUE)", ", digits = 3, sort = TRUE"),
    *(fitted(f"KMO({x})", data=DATA) for x in ("renamed", "sided")),
    *(
        fitted(call, data=DATA, rules=FACTANAL, quiet_smc=True)  # smoothing magnifies rounding
        for call in calls("fa({x}, 2, fm = '{fm}')", x=IMPROPER, fm=["minres", "pa"])
    ),
    *map(with_psych, HELPERS),
    *map(
        summarised,
        ["fa(x, 3)", "fa(cor(x), 2)", "fa(cor(x))", "principal(x, 2, rotate = 'promax')"],
    ),
    summarised("fa(x, 2, rotate = 'varimax')", ", digits = 3", r"\n"),
    Case(
        "summary(suppressWarnings(psych::alpha(x, check.keys = TRUE)), digits = 3); 0",
        "print(summary(alpha(x, check_keys=True), digits=3)); 0.0",
        {"x": X.abs() + X.q1.abs().to_numpy()[:, None]},
    ),
    with_psych("unclass(residuals(fa(x, 2)))", python="residuals(fa(x, 2))"),
    *(
        Case(f"print({fit}, cut = 0.3); 0", Case(f"print_r({fit}, cut = 0.3); 0.0").port, DATA)
        for fit in ("loadings(factanal(x, 2))", "summary(princomp(x), TRUE, digits = 2)")
    ),
    with_psych("fa(x, scores = 'Anderson')$scores", departure=ONE_FACTOR),
    with_psych(
        "describeBy(q1 + q2 ~ kind, data = mixed)",
        python="describeBy('q1 + q2 ~ kind', data=mixed)",
    ),
    with_psych("describeBy(x, list(k = g))", python="describeBy(x, {'k': g})"),
    with_psych(
        "factor.congruence(list(fa(x, 2), principal(x, 2)))",
        python="factor_congruence([fa(x, 2), principal(x, 2)])",
    ),
    *map(rotation, ROTATED),
    *(
        rotation(
            call,
            python=f"from rparity import r; r.{call}".replace("TRUE", "True").replace(
                ".Start", "_Start"
            ),
        )
        for call in (
            *calls(
                "{f}(A, {how})",
                f=_PAIRS.split(),
                how=["eps = 1e-4", "Random.Start(3), normalize = TRUE, maxit = 900"],
            ),
            *calls("cfT(A, kappa = {k})", k=[0.3, 1, "1 / 9", "3 / 18", "2 / 10"]),
            *("geominT(A, delta = 0.5)", "geominQ(A, delta = 0.5)", "cfQ(A, kappa = 0.3)"),
        )
    ),
    rotation("Random.Start(k = 4)"),
    rotation(
        "suppressWarnings(GPForth(A, maxit = 2))",
        python="GPForth(A, maxit=2)",
        our_warnings=("Convergence not obtained in GPForth. 2 iterations used",),
    ),
    # Its numerical gradient magnifies rounding.
    *(fitted(f"fa(x, {k}, fm = 'ols')", rules=FACTANAL) for k in (1, 3)),
    fitted("fa(x, 3)", rules=ITERATION, in_r="psych::fa.sort({})", in_python="fa_sort({})"),
    *(
        rotation(
            f"{f}(A, method = 'geomin', methodArgs = list(delta = 0.1))",
            python=f"{f}(A, method='geomin', methodArgs={{'delta': 0.1}})",
        )
        for f in ("GPForth", "GPFoblq")
    ),
    reliability("ratings, na.rm = TRUE"),
    *(
        Case(call, data=DATA)
        for call in calls(
            "corresp({x})", x=["counts", "counts, nf = 3", "tallies, 2", "g, h", "counts / 7"]
        )
    ),
    Case("corresp(rbind(tallies, 0))", "corresp(np.r_[tallies, [[0] * 5]])", DATA, refused=True),
    Case(
        "FactoMineR::dimdesc(FactoMineR::CA(counts, graph = FALSE), 1:2)",
        "dimdesc(CA(counts, graph=False), [1, 2])",
        DATA,
    ),
]
