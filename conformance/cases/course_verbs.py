"""The base functions that course labs call. Each case's Python is its exact translation."""

import ast
from fractions import Fraction

from conformance.cases.verbs import DATA
from conformance.harness.case import Case, Departure
from conformance.harness.data import shared_data
from rparity.translate.draft import translate_code


def translated(code, **options):
    """Make a case of a snippet, whose last value the draft would print."""
    draft = translate_code(code, is_snippet=True, seconds=0)
    assert not draft.gaps, (code, draft.gaps)
    *before, last = ast.parse(draft.text).body
    is_printed = isinstance(last.value, ast.Call) and ast.unparse(last.value.func) == "print_r"
    given = {f"{name} = data({name!r})" for name in shared_data()}
    lines = [line for line in map(ast.unparse, before) if line not in given]
    python = "\n".join([*lines, ast.unparse(last.value.args[0] if is_printed else last)])
    return Case(code, python, data=DATA, **options)


def lines_of(text):
    return [line.strip() for line in text.strip().replace("\n      ", "").split("\n")]


VALUES = (
    "v gap priced m words flags iris iris$Species USArrests$Assault table(words) list(a=v,b=NULL)"
)
ONE_ARGUMENT = (
    "class typeof mode is.logical is.double is.integer is.data.frame is.matrix is.list NROW NCOL"
)
OF_NUMBERS = "tan acos asin atan log1p trunc cumprod as.list rank"
CALLS = [
    *(f"c({', '.join(f'{verb}({x})' for x in VALUES.split())})" for verb in ONE_ARGUMENT.split()),
    *(f"{verb}(v / 10)" for verb in OF_NUMBERS.split()),
    *lines_of("""
    c(inherits(iris, "data.frame"), inherits(dist(v), c("a", "dist")), inherits(v, "matrix"))
    unclass(iris$Species[49:52] == "setosa")
    unclass(loadings(princomp(USArrests)))[1:2, 1:2]
    attributes(head(iris, 2))[c("names", "class", "row.names")]
    attributes(prcomp(USArrests))
    attributes(m)
    c(identical(v, v + 0), identical(1L, 1), identical(priced, unname(priced)),
        identical(iris, iris))
    c(identical(dist(v), dist(v)), identical(list(1, "a"), list(1, "b")), identical(NULL, NULL))
    all.equal(v, v + 1e-9)
    all.equal(v, v * 1.01)
    all.equal(0, 1e-3)
    all.equal(priced, unname(priced) + 0.01, tolerance = 0.1, check.names = FALSE)
    all.equal(USArrests, USArrests, check.attributes = FALSE)
    c(isTRUE(TRUE), isTRUE(c(TRUE, TRUE)), isTRUE(all.equal(m, t(m))),
        isTRUE(all.equal(words, "b")))
    cut(v, c(-Inf, 0, 2.5, Inf))
    cut(USArrests$Murder, 4)
    cut(v, c(-1.25, 1, 8), include.lowest = TRUE, right = FALSE, dig.lab = 2)
    cut(v, c(0, 3, 9), labels = c("low", "high"), ordered_result = TRUE)
    cut(v, c(-2, 3, 9), labels = FALSE)
    droplevels(iris[1:2, ])$Species
    relevel(iris$Species[50:51], "versicolor")
    levels(reorder(iris$Species, iris$Sepal.Width, median))
    merge(data.frame(k = words, a = 1:4), data.frame(k = c("a", "z", "b"), a = 3:1 / 2), "k")
    merge(data.frame(k = 3:1, a = 1:3), data.frame(j = c(9, 1), a = 5:6),
        by.x = "k", by.y = "j", all = TRUE, suffixes = c("1", "2"))
    merge(data.frame(k = 3:1, a = 1:3), data.frame(k = c(9, 1)),
        all.x = TRUE, all.y = FALSE, sort = TRUE)
    merge(data.frame(k = c(0.1 + 0.2, 1e5, NA, NaN)), data.frame(k = c(NA, 0.3, 1e5), a = 1:3))
    merge(USArrests[4:1, 1:2], as.matrix(USArrests[2:6, 3:4]), by = "row.names")
    data.matrix(iris[50:51, ])
    expand.grid(k = 2:3, how = c("b", "a"), stringsAsFactors = TRUE)
    grep("^[[:upper:]]|b", words, ignore.case = FALSE, fixed = FALSE, invert = TRUE)
    grep("l.w", names(iris), TRUE, value = TRUE)
    grepl(".W", names(iris), FALSE, fixed = TRUE)
    sub("(.)e", "\\\\1\\\\1", names(iris), FALSE, fixed = FALSE)
    gsub(".", " ", names(iris), FALSE, fixed = TRUE)
    strsplit(c(a = "x, y,", b = ""), ", ?", fixed = FALSE)
    nchar(trimws(c(a = " ab ", b = "")))
    make.names(c("a b", "1", "a b"), unique = TRUE)
    rank(gap, na.last = "keep", ties.method = "min")
    rank(gap)
    xtfrm(words)
    c(IQR(gap, na.rm = TRUE), mad(gap, constant = 2, na.rm = TRUE), weighted.mean(v, 1:5))
    cov2cor(cov(USArrests))
    tabulate(c(2, 5, 2), nbins = 4)
    c(anyNA(gap), anyNA(iris))
    append(priced, 4)
    dimnames(USArrests[1:2, ])
    drop(m[, 1, drop = FALSE])
    dim(v) <- c(1, 5); v
    is.finite(c(gap, Inf))
    as.logical(c("T", "no", "false"))
    zapsmall(c(1, 1e-12), digits = 7)
    c(det(cov(USArrests)), norm(m), norm(m, type = "F"), norm(m, "2"))
    chol(cov(USArrests))
    diag(2, nrow = 3)
    diff(m)
    unlist(list(a = v, b = 1), use.names = FALSE)
    vapply(USArrests, range, numeric(2))
    mapply(function(a, b) a * b, priced, 1:3, SIMPLIFY = TRUE)
    Reduce(function(a, b) a + b, list(m, m, 1))
    ave(v, c(1, 2, 1, 2, 2), FUN = max)
    as.data.frame(table(a = words, c(1, 1, 2, 2)))
    as.data.frame(list(w = words), stringsAsFactors = TRUE)
    rbind(data.frame(a = 1, b = "x"), list(2, "y"))
    rbind(iris[c(3, 1), 1:2], iris[1:2, 1:2])
    rbind(iris[1:2, 1:2], iris[1:2, 1:2], iris[7, 1:2])
    rbind(USArrests[1:2, 1:2], data.frame(Murder = 1, Assault = 2))
    rbind(USArrests[1:2, 1:2], c(1, 2), list(3, 4))
    rbind(data.frame(V1 = 1:2, row.names = c("p", "q")), matrix(1:2, dimnames = list(NULL, "V1")))
    sort(table(w = words), decreasing = TRUE)
    max(words)
    tapply(v, list(c(1, 2, 1, 2, 2), c("a", "a", "b", "a", "a")), sum)
    c(formatC(v, width = 6, digits = 1, format = "f", flag = "0"), formatC(1:2), formatC(pi))
    t.test(v, gap, var.equal = TRUE, conf.level = 0.9)[c("statistic", "p.value", "stderr")]
    chisq.test(iris$Species, iris$Sepal.Width > 3, correct = FALSE)$statistic
    c(p.adjust(gap / 40), p.adjust(priced / 50, "BH"), p.adjust(0.2 * 1:3, method = "bonf"))
    addmargins(table(a = words, b = 4:1 > 2))
    addmargins(as.table(m), margin = 2)
    as.table(priced)
    margin.table(table(a = words, b = 4:1 > 2), 2)
    cov.wt(USArrests, wt = 1:50, cor = TRUE, center = TRUE, method = "ML")
    c(choose(5, 0:2), cummax(v), is.nan(c(NA, 0 / 0)), quantile(v, 0.3, names = FALSE))
    c(0 / 0, NA / 0, Inf - Inf, 0 * Inf, 5 %% 0, log(-1), sqrt(c(-1, NA)))
    c(mean(numeric(0)), mean(gap), colMeans(cbind(c(NA, NA), 1:2), na.rm = TRUE))
    scale(cbind(a = c(2, 2, NA), b = 1:3))[, ]
    as.matrix(USArrests)[0, ]
    scale(USArrests[0, ])[, ]
    sapply(setNames(1:2, c("a", NA)), function(e) c(k = e))
    apply(m[, 0], 1, function(row) row - 1)
    apply(matrix(1:4, 2), 1, function(row) NULL)
    apply(matrix(1:4, 2), 1, function(row) if (row[1] == 1) "a" else 1)
    apply(matrix(1:4, 2), 1, function(row) if (row[1] == 1) c(k = 1, j = 2) else c(u = 1, v = 2))
    apply(matrix(1:4, 2), 1, function(row) factor(c("u", "v")))
    abs(c(0 / 0, NA, -1))
    c(sign(0 / 0), round(0 / 0, 1), floor(NA), exp(0 / 0))
    cat(NULL, NULL, "a", NULL, "b")
    table(as.matrix(USArrests) > 20)
    table(big = matrix(1:6, 2) > 2, matrix(1:6, 2) %% 2)
    p <- prcomp(USArrests); p$rotation <- p$rotation * 1:4; factoextra::get_pca_ind(p)$cos2
    p <- princomp(USArrests); p$loadings <- p$loadings * 1:4; factoextra::get_pca_ind(p)$cos2
    data.frame(s = c(a = 1, b = 2), mtcars[1:4, 1:2])
    data.frame(mtcars[1:4, 1:2], s = c(a = 1, b = 2))
    c(0:2 %% 0L, 0:2 %/% 0L, 0:2 %/% 0)
    suppressWarnings(crossprod(1:3) * c(a = 1, b = 2))
    shares <- c(a = 1, b = 2); suppressWarnings(shares / table(c("x", "x")))
    twice <- cbind(data.frame(z = 1:3), z = 2); c(names(twice[-1, ]), names(twice[-1, 1:2]))
    twice <- cbind(data.frame(a = 1:3, z = 1), z = 2); names(subset(twice, a > 1))
    mnormt::rmnorm(3, mean = 1:4, var = cov(USArrests))
    mnormt::rmnorm(1, varcov = cov(USArrests))
    f <- function() { g <- function() pi; before <- g(); pi <- 3; c(before, g()) }; f()
    x <- 1:300 / 7; sprintf("%.17g", c(log(x), log10(x), log1p(x), exp(x), x^2, x^2.5, log(x, 3)))
    sort.int(c(3, 1, 2, 1), index.return = TRUE)
    c(lapply(list(diag(2), cars[1:2, ]), "[", , 2), lapply(list(diag(2)), `[`, 1, ))
    twice <- function(x, y) { y <- 2 * x; y }; twice(3)
    k <- 0; repeat { k <- k + 1; if (k < 3) next(); break() }; k
    sigma(lm(dist ~ speed, cars))
    proxy::dist(USArrests[1:3, ], y = USArrests[4:5, ], method = "Manhattan")[, 2]
    apply(proxy::dist(iris[49:52, 1:4], as.matrix(iris[c(1, 51), 1:4])), 1, which.min)
    c(matrix(NA, 0, 0), 1) + 1
    twice <- cbind(data.frame(z = 1:3), z = 2); twice$a <- 1; names(twice)
    cbind(a = numeric(0), NULL, matrix(0, 0, 2))
    rbind(a = numeric(0), b = integer(0))
    backsolve(chol(cov(USArrests)), t(USArrests[1:3, ]), upper.tri = TRUE, transpose = TRUE)
    c(backsolve(cov(USArrests), 1:4), forwardsolve(cov(USArrests), 1:4))
    tibble::add_row(data.frame(k = 1, fit = "a"), fit = "b", k = 2)
    factoextra::eclust(USArrests, "pam", k = 2, graph = FALSE)$medoids
    d <- data.frame(`a b` = 1:2, check.names = FALSE); names(with(d, cbind(d, factor(`a b`))))
    round(factanal(mtcars, 2, method = "mle", fm = "pa")$uniquenesses, 2)
    (-c(0, 0, 1))^c(-1, -2, -1)
    combn(words, 2)
    MASS::ginv(m)
    sample.int(9, 3, replace = TRUE, prob = 1:9)
    rexp(300, c(1, 2.5))
    rpois(3000, c(0, 0.3, 4, 9.9, 10, 14.5, 300))
    rbinom(3000, c(0, 1, 12, 70, 2000), c(0.5, 0.03, 0.9, 1))
    MASS::mvrnorm(4, c(a = 1, b = 5), matrix(c(2, 1, 1, 3), 2), tol = 1e-6)
    MASS::mvrnorm(1, 1:4, cov(USArrests))
    mvtnorm::rmvnorm(3, mean = 1:4, sigma = cov(USArrests))
    model.matrix(~ . - 1, data = iris[c(1, 51, 101), ])[, ]
    model.matrix(Sepal.Length ~ Species + Petal.Width, iris[c(1, 51, 101), ])[, ]
    coef(lm(Sepal.Length ~ ., iris))
    residuals(lm(mpg ~ wt - 1, mtcars))
    fitted(lm(mpg ~ log(wt), data = mtcars))
    predict(lm(Sepal.Length ~ Species, iris), newdata = iris[c(3, 140), ])
    coef(summary(lm(mpg ~ wt + hp, mtcars)))
    """),
    *(
        call
        for family, parameters in {
            **{"norm": "1, 2", "unif": "-1, 3", "exp": "2", "chisq": "3", "t": "4", "f": "3, 7"},
            **{"binom": "9, 0.3", "pois": "2.5"},
        }.items()
        for call in (
            f"d{family}(0:2, {parameters}, log = FALSE)",
            f"p{family}(priced / 4, {parameters}, lower.tail = FALSE)",
            f"q{family}(c(0.05, 0.975), {parameters}, lower.tail = TRUE)",
        )
    ),
]
WRITING = lines_of("""
    str(iris)
    str(USArrests)
    str(list(a = v, m = m, w = words, f = flags, p = priced), max.level = 1)
    str(kmeans(USArrests, 2))
    write.csv(data.frame(a = gap, w = c(words[1:3], 'q"'), b = 1e5), "",
        quote = TRUE, na = "", row.names = TRUE)
    write.table(m, "", quote = FALSE, sep = ";", na = "NA", row.names = TRUE, col.names = TRUE)
    writeLines(words, sep = "|")
    print(t.test(v, gap))
    print(t.test(iris$Sepal.Width, mu = 1))
    print(cor.test(iris$Sepal.Width, iris$Petal.Width, conf.level = 0.95))
    print(chisq.test(table(mtcars$am, mtcars$vs)))
    cat(v, fill = TRUE)
    cat(1, NULL, words[0], 2)
    warning("too ", 2, " few")
    print(lm(Sepal.Length ~ Species, iris)$coefficients)
    options(digits = 3, scipen = 9); print(c(pi, 1e-7)); options(digits = 7, scipen = 0)
    print(by(USArrests[1:4, 1:2], c(1, 2, 1, 2), colMeans))
""")


def names_the_difference(theirs, ours):
    assert "names for target but not for current" in theirs.printed
    assert "Names differ" in ours.printed


def is_the_true_remainder(theirs, ours):
    assert ours.result == float(Fraction(1e20) % Fraction(13.26))
    assert ours.printed != theirs.printed


CASES = [
    translated(
        "1e20 %% 13.26",
        departure=Departure(
            "`%%` gives the exact remainder. R's has a rounding error, which shows when the number "
            "is over a million times the divisor.",
            is_the_true_remainder,
        ),
    ),
    *map(translated, CALLS),
    *(translated(f"{code}; NULL") for code in WRITING),
    translated(
        "all.equal(priced, unname(priced))",
        departure=Departure(
            "`r.all_equal` reports differences of names and attributes in fewer words than R.",
            names_the_difference,
        ),
    ),
]
