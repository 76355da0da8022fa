from dataclasses import replace

import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure, each
from conformance.harness.drawing import Drawn
from rparity.verify.compare import EXACT, FACTANAL, ITERATION


def questionnaire(seed, n=150, p=9, factors=3):
    rng = np.random.default_rng(seed)
    pattern = rng.normal(0, 0.15, (factors, p))
    pattern[np.arange(p) % factors, np.arange(p)] += rng.uniform(0.7, 1.3, p)
    common = rng.normal(size=(n, factors)) + 0.5 * rng.normal(size=(n, 1))
    values = common @ pattern * rng.choice([1, 1, 1, -1], p) + rng.normal(size=(n, p))
    return pd.DataFrame(values, columns=[f"q{j + 1}" for j in range(p)])


X = questionnaire(1)
GIVEN = {
    "x": X,
    "likert": X.round().clip(-2, 2),
    "gaps": X.mask(np.random.default_rng(2).random(X.shape) < 0.03),
    "bare": X.to_numpy(),
    "collinear": X.assign(total=X.q1 + X.q2),
}
# Of correlations that are not positive definite, R says several times that it has cut the SMCs.
WITHOUT_SMC = (
    "withCallingHandlers({}, message = function(m) "
    "if (grepl('In smc', conditionMessage(m))) invokeRestart('muffleMessage'))"
)


def fitted(call, shown="", data=GIVEN, rules=EXACT, in_r="{}", in_python="{}", quiet_smc=False):
    """Compare a fit and its printed text, apart from the code that it echoes."""
    in_r = in_r.replace("{}", WITHOUT_SMC) if quiet_smc else in_r
    calls = ["f$Call", "f$stats$Call"] if call.startswith(("fa(", "principal(")) else ["f$Call"]
    dropped = "; ".join(f"{name} <- NULL" for name in calls)
    ending = "cat('\\n'); " if call.startswith("principal") else ""  # R ends within a line
    r = f"f <- {in_r.replace('{}', f'psych::{call}')}; f$Call <- quote(CALL); print(f{shown})"
    call = in_python.format(call)
    python = Case(f"f <- {call}; f$Call <- 'CALL'; print_r(f{shown}); {dropped}; f").port
    r = f"{r}; {ending}{dropped}; f"
    return Case(f"loadNamespace('GPArotation'); {r}", python, data, rules=rules, printed=False)


def parallel(arguments, data=GIVEN):
    """R repeats its draws only in one process. There it moves the stream, which is put back."""
    in_r = (
        "local({o <- options(mc.cores = 1); s <- .Random.seed; "
        "on.exit({options(o); .Random.seed <<- s}); suppressWarnings({})})"
    )
    return fitted(f"fa.parallel({arguments}, plot = FALSE)", "", data, FACTANAL, in_r)


def of_psych(call, data=GIVEN, **options):
    return Case(
        f"{{loadNamespace('GPArotation'); psych::{call}}}", Case(call).port, data, **options
    )


def calls(template, **blanks):
    return [case.r for case in each(template, **blanks)]


def names_the_constant_column(r, python):
    assert np.isnan(r.value.array).all()
    assert "constant" in python.error
    assert "same" in python.error


CONSTANT = Departure(
    "`KMO` and `cortest_bartlett` refuse a constant column, and name it. R answers with NA.",
    names_the_constant_column,
)


def refuses_a_singular_matrix(r, python):
    assert r.error is None
    assert "a variable is a linear function of the others" in python.error


def is_one_where_r_has_rounded(r, python):
    assert r.value.array.tolist() == [0.999]
    np.testing.assert_allclose(python.result, 1)


SINGULAR = Departure(
    "Of correlations that are not of full rank, R's `KMO`, `cortest.bartlett`, `alpha`, `smc`, "
    "`fa.parallel` and `factor.scores` give rounding noise or stand-in values. We refuse them, and "
    "name the cause. `principal` and `fa` smooth them, as R does.",
    refuses_a_singular_matrix,
)
ROTATIONS = ["none", "varimax", "quartimax", "promax", "Promax", "oblimin"]
COMPONENTS = [
    *calls("principal({x}, 3, rotate = '{how}')", x=["x", "likert"], how=ROTATIONS),
    *calls("principal({x})", x=["x", "cor(x)", "cov(x), 2, n.obs = 90", "gaps, 2", "bare, 2"]),
    *calls("principal(gaps, 2, missing = TRUE, impute = '{how}')", how=["mean", "median"]),
    "principal(USArrests, 2, rot = 'none')",
    "principal(mtcars, 5, residuals = TRUE, rotate = 'none', covar = FALSE, scores = FALSE)",
    "principal(x, 2, rotate = 'oblimin', oblique.scores = FALSE, method = 'Bartlett')",
    "principal(gaps, 2, use = 'complete')",
    "principal(likert, 2, cor = 'spearman')",
]
FACTORS = [
    *calls("fa(x, 3, fm = '{fm}', rotate = '{how}')", fm=["minres", "pa", "ml"], how=ROTATIONS),
    *calls("fa({x})", x=["x", "cor(x), 2", "cor(x), 2, 90", "gaps, 3", "bare, 2", "likert, 3"]),
    *calls("fa(x, 3, scores = {how})", how=["'tenBerge'", "'Bartlett'", "'Thurstone'", "TRUE"]),
    "fa(mtcars, 1, Grice = TRUE)",
    "fa(x, 1, scores = 'tenBerge')",
    "fa(x, 2, n.iter = 1, covar = FALSE, missing = FALSE, impute = 'none', symmetric = TRUE, "
    "p = 0.05, np.obs = NULL)",
    "fa(iris4, 2, rotate = 'none')",
    "fa(x, 3, fm = 'pa', SMC = FALSE, min.err = 1e-6, max.iter = 7, residuals = TRUE)",
    "fa(x, 3, alpha = 0.05, oblique.scores = TRUE, hyper = 0.05, Grice = TRUE, warnings = FALSE)",
    "fa(gaps, 2, use = 'complete', cor = 'spearman')",
]
CASES = [
    *(fitted(call) for call in COMPONENTS),
    *(fitted(call, rules=ITERATION) for call in FACTORS),
    *(fitted(f"principal(x, {k})", ", digits = 3, cut = 0.3, sort = TRUE") for k in (1, 3)),
    fitted("fa(x, 3)", ", cut = 0.3, sort = TRUE", rules=ITERATION),
    *(fitted(f"KMO({x})") for x in ("x", "likert", "gaps", "bare", "cor(mtcars)")),
    *(of_psych(f"cortest.bartlett({x})") for x in ("x", "gaps", "cor(x)")),
    of_psych("cortest.bartlett(cor(likert), n = 150, diag = TRUE)"),
    parallel("x, n.iter = 4"),
    parallel("likert, fm = 'pa', fa = 'fa', nfactors = 2, n.iter = 3, quant = 0.5"),
    parallel("likert, fm = 'pa', n.iter = 3"),
    parallel("x, nfactors = 2, n.iter = 3"),
    parallel("cor(x), 80, fm = 'ml', n.iter = 3"),
    parallel("gaps, fa = 'pc', n.iter = 3, use = 'pairwise', cor = 'cor'"),
    parallel("x, main = 'A', ylabel = 'B', show.legend = FALSE, n.iter = 2"),
    parallel("x, error.bars = FALSE, se.bars = FALSE, n.iter = 2"),
    replace(
        parallel("noise, n.iter = 3, quant = 0.5", {"noise": questionnaire(0, 60, 8, 8)}), seed=2
    ),
    parallel("x, SMC = TRUE, sim = FALSE, n.iter = 3"),
    *(
        Drawn(f"plot(psych::{fit}{more})", Case(f"plot({fit}{more})").port, GIVEN)
        for fit in ("principal(x, 2)", "fa(x, 2, rotate = 'varimax')", "principal(x)")
        for more in ("", ", labels = rainbow(9), title = 'A'")
    ),
    of_psych(
        "fa(iris4, 1)$R2",
        printed=False,
        departure=Departure(
            "Where rounding takes an `R2` of `fa` just past 1, as it can in a Heywood case, R "
            "gives 0.999. We give 1.",
            is_one_where_r_has_rounded,
        ),
    ),
    *(
        of_psych(call, {"x": X.assign(same=1.0)}, departure=CONSTANT)
        for call in ("KMO(x)$MSA", "cortest.bartlett(x)$chisq")
    ),
    of_psych("KMO(collinear)", printed=False, departure=SINGULAR),
]
