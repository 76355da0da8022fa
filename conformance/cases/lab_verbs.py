"""The verbs of ``rparity.r`` for matrices, sets, groups and text, with each of their arguments."""

from conformance.cases.verbs import DATA, through_r
from conformance.harness.case import Case

CALLS = [
    *("sign(v)", "pmax(priced, 3)", "pmax(gap, 2, na.rm = TRUE)", "pmin(m, 2, na.rm = TRUE)"),
    *("is.numeric(v)", "is.character(words)", "is.factor(iris$Species)", "is.null(NULL)"),
    *("match(words, c('a', 'b'))", "match(gap, c(NA, 3))", "union(v, gap)"),
    *("intersect(v, c(8, 2.5))", "setdiff(words, 'a')"),
    *("crossprod(m)", "crossprod(m, c(1, 2))", "tcrossprod(m, m)", "solve(cor(USArrests))"),
    *("solve(cor(USArrests), c(1, 2, 3, 4))", "lower.tri(m, diag = TRUE)"),
    *("upper.tri(m, diag = FALSE)", "which(is.na(as.matrix(holes)), arr.ind = TRUE)"),
    *("vector('list', 2)", "vector('character', 2)", "gl(2, 2, 5, labels = c('x', 'y'))"),
    *("split(priced, c(1, 2, 1))", "split(head(USArrests, 4), words)"),
    *("toupper(words)", "tolower(words)", "substr(iris$Species, 2, 4)"),
    *("format(priced, digits = 3, nsmall = 2)", "format(words)", "message('k = ', v)"),
    *("sprintf('%6.2f|%-3s|%+d|%e%%', gap, words, 2, 1e5)", "cat(v, sep = '\\n')"),
]
OTHERS = {
    "sweep(USArrests, 2, 1:4, '/')": "r.sweep(USArrests, 2, [1, 2, 3, 4], r.divide)",
    "sweep(m, 1, c(1, 2))": "r.sweep(m, 1, [1.0, 2.0])",
    "outer(priced, v, '>')": "r.outer(priced, v, r.greater)",
    "c(tapply(gap, words, max))": "r.tapply(gap, words, r.max)",
    "do.call(rbind, list(a = v, b = v))": "r.do_call(r.rbind, {'a': v, 'b': v})",
    "diag(m) <- 0; m": "r.with_diag(m, 0)",
    "dimnames(m) <- list(NULL, words[1:3]); m": "r.with_dimnames(m, r.list(None, words[:3]))",
}

CASES = [
    Case(code, f"from rparity import r; {python}", data=DATA)
    for code, python in ({call: through_r(call) for call in CALLS} | OTHERS).items()
]
