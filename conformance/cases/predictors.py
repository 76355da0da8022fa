"""caret's ways to prepare columns, qr and ftable."""

from dataclasses import replace

from conformance.cases.caret import LOADED
from conformance.cases.course_verbs import lines_of, translated
from conformance.cases.table_verbs import helper

MIXED = "d <- data.frame(f = gl(3, 1, 4), t = c('u', 'v', NA, 'u'), n = c(1, NA, 3, 3), b = TRUE); "
FLAT = "d <- data.frame(a = c(1, rep(0, 39)), b = 1:40, c = 2, e = NA, f = gl(2, 38, 40)); "
OF_CARET = [
    *(
        f"caret::findCorrelation(cor({x}), {more})"
        for x in ("mtcars", "swiss", "zoo16", "wide", "iris4")
        for more in ("0.5, verbose = TRUE", "0.3, exact = FALSE", "cutoff = 0.8")
    ),
    "caret::findCorrelation(cor(mtcars), 0.7, names = TRUE)",
    *(
        f"{FLAT}caret::nearZeroVar(d{more})"
        for more in ("", ", saveMetrics = TRUE", ", 10, names = TRUE", ", uniqueCut = 3")
    ),
    *(
        f"{MIXED}predict(caret::dummyVars({given}), newdata = d)"
        for given in ("~ ., d", "' ~ .', data = d, fullRank = TRUE", "n ~ f * t, d, sep = '_'")
    ),
    "caret::dummyVars(Species ~ ., iris)[c('vars', 'facVars', 'lvls', 'sep', 'fullRank')]",
]

FLAT_TABLES = lines_of("""
    ftable(table(am = mtcars$am, cylinders = mtcars$cyl, gear = mtcars$gear))
    ftable(table(iris$Sepal.Width > 3, kind = iris$Species))
    ftable(mtcars[c("cyl", "vs", "am", "carb")])
    ftable(mtcars$cyl > 4, mtcars$am + 1)
""")
TWICE = "cbind(a = 1:4, b = 2 * (1:4), c = c(1, 0, 5, 2))"


def of_caret(code):
    """caret finds its contrasts only if it is attached, or if they are among the global names."""
    lent = "assign('contr.ltfr', caret::contr.ltfr, globalenv())"
    r = f"{LOADED}{lent}; found <- {{{code}}}; rm(contr.ltfr, envir = globalenv()); found"
    return replace(translated(code), r=r)


CASES = [
    *map(of_caret, OF_CARET),
    helper(
        LOADED + "predict(caret::dummyVars(~ ., iris, fullRank = TRUE), iris)",
        "predict(r.dummyVars('~ .', iris, fullRank=True), iris)",
    ),
    helper(
        LOADED + "f <- ~ .; environment(f) <- globalenv(); print(caret::dummyVars(f, iris)); NULL",
        "print_r(r.dummyVars('~ .', iris))",
    ),
    *(translated(f"print({code}); NULL") for code in FLAT_TABLES),
    *(
        helper(
            f"x <- qr({x}); list(x$qr, x$rank, x$qraux, x$pivot, qr.Q(x), qr.R(x))",
            f"x = r.qr({x}); r.list(x.qr, x.rank, x.qraux, x.pivot, r.qr_Q(x), r.qr_R(x))",
        )
        for x in ("cloud", "wide", "USArrests")
    ),
    helper(
        f"qr({TWICE}, tol = 1e-9)[c('rank', 'pivot')]",
        "x = r.qr(np.c_[1:5, 2:9:2, [1, 0, 5, 2]], tol=1e-9); {'rank': x.rank, 'pivot': x.pivot}",
    ),
    helper("qr.R(qr(tenths))", "r.qr_R(r.qr(tenths))"),
    helper("qr.Q(qr(t(wide)), complete = TRUE)", "r.qr_Q(r.qr(wide.T), complete=True)"),
]
