"""Text, tables and tidyverse verbs that labs use to prepare their data."""

from pathlib import Path

import numpy as np
import pandas as pd

from conformance.cases.course_verbs import lines_of, translated
from conformance.harness.case import Case, Departure

TABLE = 'd <- data.frame(u = c(3, 1, 2, 5), g = c("p q", "q_r", "p q", "z"), w = c(1.5, NA, 3, 4))'
TEXT = lines_of("""
    strtoi(c("10", "7", "x", "1.5", NA, "010", "0x1f"))
    strtoi("101", base = 2)
    chartr("a-b", "XY", words)
    strsplit("abc", NULL)
    stringr::str_split(c("a b c ", "d"), " ")
    stringr::str_split(c("a b c", "d"), " ", n = 2, simplify = TRUE)
    stringr::str_split_i(c("a b c", "d"), " ", 2)
    stringr::str_to_title(c("ab cD", "it's a_b x-y a.b 1a"))
    stringr::str_pad(c(1, 22, 333), 2, side = "right", pad = "0")
    stringr::str_extract(words, "[a-b]")
    stringr::str_count(c("abab", NA), "b")
    stringr::str_squish("  a  b ")
    stringr::str_subset(words, "a")
    stringr::str_starts(words, "a|b")
""")
EMPTY_AND_UNDEFINED = lines_of("""
    priced[priced > 100]
    diff(priced[1])
    which.max(priced[0])
    c(max(1, 0 / 0), max(0 / 0, NA), min(NA, 0 / 0), max(priced %% c(1, 0, 2)))
    apply(cbind(c(1, 0 / 0), c(0 / 0, NA), 2), 2, max)
    unique(c(0 / 0, NA, 0, -0, NA))
    match(c(0 / 0, NA), c(NA, 0 / 0))
""")
TABLES = lines_of("""
    table(a = mtcars$cyl, b = mtcars$gear)[c(2, 1, 3), -1]
    table(a = mtcars$cyl, b = mtcars$gear)[1, , drop = FALSE]
    rev(table(a = mtcars$cyl))
    table(a = mtcars$cyl)[table(mtcars$cyl) > 7]
    loadings(princomp(USArrests))[]
    as.data.frame(matrix(1:6, 3, dimnames = list(c("1", "1", "a b"), NULL)))
    data.frame(u = 1:2, matrix(1:4, 2, dimnames = list(c("a", "a"), NULL)))
    as.data.frame(m, header = TRUE)
    mean(v, rm.na = TRUE)
    predict(princomp(USArrests), new_data = USArrests[1:2, ])
""")
FUNCTIONS = lines_of("""
    mapply(function(a, b, k) a + b + k, priced, 3:5, MoreArgs = list(k = 1), USE.NAMES = FALSE)
    outer(1:2, 1:2, Vectorize(function(i, j) max(i, j)))
    f <- function(x) { on.exit(cat("last\\n")); cat("first\\n"); x }; f(1)
    `%+%` <- function(a, b) a + b; 1 %+% 2
    `%notin%` <- Negate(`%in%`); 1:3 %notin% 2
    start <- Sys.time(); y <- 1; spent <- Sys.time() - start; y
    p <- "MASS"; new <- setdiff(p, rownames(installed.packages())); if (length(new)) stop(new); p
    if (require(stats)) y <- 2; y
    sort(c(3, 1, 2), index = TRUE)
    f <- iris; f[2, "Petal.Width"] <- 9; f[3, 1] <- f[2, 4]; f[1:3, ]
    f <- data.frame(k = 1:2); f[2, 1] <- 0.5; f[1, "k"] + f
    as.matrix(iris[1:4])[2, 3]
""")
FORMULAS_AND_FILES = lines_of("""
    k <- list(group = rep(1:2, 75)); aggregate(. ~ k$group, data = iris[1:4], FUN = mean)
    f <- iris[1:4]; aggregate(. ~ f$Petal.Width > 1, data = f, mean)
    f <- Sepal.Length ~ Species; aggregate(f, data = iris, mean)
    prcomp(as.formula(paste("~", paste(names(iris)[1:3], collapse = "+"))), data = iris)$sdev
    write.csv2(head(airquality), "", quote = FALSE, na = "-", row.names = FALSE)
    write.table(head(iris, 2), "", append = FALSE, dec = ",", eol = ";")
    cells <- matrix(c(iris[1, 1:2], iris[2, 1:2]), ncol = 2); cells[, 2] <- c(7, 8); cells
    dirname(c("a/b/c.R", "x"))
    matrixStats::colVars(as.matrix(iris[1:4]))
    matrixStats::colSds(as.matrix(airquality), na.rm = TRUE, useNames = FALSE)
    f <- head(iris[1:2]); f[, 3] <- list(k = 1:6); f[4:5] <- f[c(3, 1)]; f[, 6] <- list(1); f
    f <- head(iris[1:2]); f[[3]] <- 1:6; f[1, 4] <- list(z = 2); f
    MASS::lda(formula = Species ~ ., data = iris)$means
    rep("red", 3, sep = "")
    mvtnorm::dmvnorm(as.matrix(iris[1:3, 1:2]), c(5, 3), cov(iris[1:2]))
    mvtnorm::dmvnorm(c(5, 3), mean = c(5, 4), sigma = diag(2))
    y <- 2; show(head(iris)); y
    c(paste("k", 2)[2:3], 4)
    is.character(c("a", "b")[3])
    c(NA, 1, NaN) %% 0
    round(integer(0), 1)
    signif(integer(0), 1)
    matrixStats::rowMaxs(as.matrix(USArrests))
    levels(forcats::fct_reorder(iris$Species, iris$Sepal.Width, mean, .desc = TRUE))
    gsub("(?<=a)b", "X", "abab", perl = TRUE)
    y <- tryCatch(stop("bad"), error = function(e) paste(e$message, conditionMessage(e))); y
    dplyr::case_when(1:3 > 1 ~ 1, 1:3 < 2 ~ 5, )
""")
SHORT_TABLES = lines_of("""
    rle(c(1, 1, 2, NA, NA))
    rle(c(a = "x", b = "x", c = "y"))
    rle(iris$Petal.Width > 1)
    symnum(cor(attitude))
    symnum(cor(mtcars), abbr.colnames = FALSE, diag.lower.tri = FALSE)
    below <- psych::lowerMat(cor(iris[1:4]), digits = 3); below
    below <- psych::lowerMat(unname(cor(iris[1:3]))); below
    y <- psych::lowerCor(attitude); y
    y <- psych::lowerCor(cbind(mtcars, copy = mtcars[1:7]), 2, "complete", "spearman"); y
    y <- psych::lowerCor(cbind(mtcars, state.x77[1:32, ], attitude[c(1:30, 1:2), ])); y
    psych::partial.r(iris[1:4])
    psych::partial.r(cor(mtcars))
    z <- scale(USArrests); mahalanobis(z, 0, diag(4)) == rowSums(z * z)
""")
AS_STUDENTS_WRITE = lines_of("""
    hclust(dist(USArrests), method = c("average"))$height
    ways <- c(a = "single", b = "average"); hclust(dist(USArrests), ways[2])$height
    cor(USArrests, method = c("pearson", "kendall", "spearman"))
    princomp(USArrests, cor = "TRUE")$sdev
    summary(hclust(dist(iris[3:9, 1:4])))[4, ]
    rows <- data.frame(); for (k in 2:3) rows <- rbind(rows, c(k, k / 4, NA)); rows
    rbind(data.frame(k = integer(), w = double()), list(1L, "a b"))
    rbind(data.frame(), list(k = 1, w = "a"), list(k = 2, w = "b"))
    rbind(data.frame(), matrix(1:4, 2))
    rbind(iris[1:3, 1:2], matrix(1:4, 2, dimnames = list(1:2, names(iris)[1:2])))
    y <- cor(USArrests); y[upper.tri(y)] <- NA; print(y, na.print = ""); 1
    g <- factor(c("a", "b", "c", "a")); levels(g) <- list(B = "b", A = c("a", "c")); g
    structure(list(b = structure(2:1, levels = c("x", "y"), class = "factor")),
      class = "data.frame", row.names = c(NA, -2L))
    merge(USArrests[1:3, 1:2], cutree(hclust(dist(USArrests)), 3), by = 0)[-1]
    read.table(textConnection("1 2\\n3 4"))
    scan(text = c("skipped", "1,NA,", "3"), sep = ",", skip = 1, quiet = TRUE)
    scan(what = character(), text = "a b NA", quiet = TRUE)
    y <- 1; local({ y <- 2; y }) + y
    sapply(iris, dplyr::n_distinct)
    apply(matrix(1:4, 2), 1, toString)
    psych::factor.residuals(cor(mtcars), prcomp(mtcars)$rotation[, 1:2])
    psych::factor.model(princomp(USArrests)$loadings[, 1:2])
    c(file.exists("no such file"), dir.exists(paths = "."))
    made <- dir.create(".", showWarnings = FALSE, recursive = FALSE); made
    write.csv(data.frame(a = 1), "", fileEncoding = "UTF-8")
    write.csv2(data.frame(a = 1.5), "", fileEncoding = "UTF-8")
    write.table(data.frame(a = 1), "", fileEncoding = "UTF-8")
    RNGkind(sample.kind = "Rounding"); y <- sample(9); RNGkind(sample.kind = "default"); y
    RNGversion("3.5.3"); y <- sample(9); RNGkind("default", "default", "Rejection"); c(y, sample(9))
""")
VERBS = lines_of("""
    dplyr::filter(d, dplyr::if_any(c(u, w), ~ .x > 3))
    dplyr::filter_all(d, dplyr::all_vars(!is.na(.)))
    dplyr::add_count(d, g)
    dplyr::slice(dplyr::group_by(d, g), which.max(u))
    dplyr::count(d, g, wt = w, sort = TRUE)
    dplyr::relocate(d, u, .after = c(w, g))
    dplyr::rename_with(d, toupper, c(u, g))
    dplyr::tally(dplyr::group_by_at(d, "g"))
    k <- "u"; dplyr::mutate(d, x = .data[[k]], y = get(k), z = !!dplyr::sym(k) + 1)
    k <- "w"; dplyr::select(d, !!k)
    tidyr::separate(d[c(1, 3), ], g, c("a", "b"), sep = " ", remove = FALSE)[1, ]
    tidyr::unite(d, "k", w, g)
    tidyr::unnest(tidyr::nest(d, data = -g), data)
    tidyr::pivot_longer(d, c(u, w), names_prefix = "u")
    tidyr::crossing(a = c(2, 1, 2), b = c("y", "x"))
    dplyr::mutate(d, a = forcats::fct_recode(g, A = "z"), b = forcats::fct_relevel(g, "z"))
""")


def is_missing_on_both_sides(theirs, ours):
    assert np.isnan(theirs.value.array).all()
    assert np.isnan(ours.result).all()
    assert theirs.printed != ours.printed


def alone(r, python, **data):
    """Make a case of a step that drafts take only inside a longer chain."""
    return Case(r, f"from rparity import r; {python}", data)


SMALL = pd.DataFrame({"g": ["p", "q", "p"], "k": ["a", "a", "b"], "u": [3.0, 1.0, 2.0]})
STEPS = [
    alone("as.data.frame(tibble::as_tibble(head(mtcars)))", "r.as_tibble(head(mtcars))"),
    alone("dplyr::bind_cols(d, z = d$u)", "r.bind_cols(d, z=d.u)", d=SMALL),
    alone("dplyr::coalesce(c(1, NA), 5)", "r.coalesce([1, None], 5)"),
    alone("dplyr::if_else(c(TRUE, FALSE, NA), 1, 2, 3)", "r.if_else([True, False, None], 1, 2, 3)"),
    alone("dplyr::lag(c(5, 6, 7), 2, 0)", "r.lag([5.0, 6, 7], 2, 0)"),
    alone("dplyr::lead(c(5, 6, 7), 2, 0)", "r.lead([5.0, 6, 7], 2, 0)"),
    alone(
        "sapply(tidyr::nest(d, data = c(k, u))$data, nrow)",
        "[len(part) for part in r.nested(d, lambda d: ['k', 'u'], 'data')['data']]",
        d=SMALL,
    ),
    alone(
        "dplyr::mutate(dplyr::rowwise(d), z = max(u, 2))$z",
        "r.per_row(d, lambda row: r.max(row['u'], 2))",
        d=SMALL,
    ),
    alone(
        "as.data.frame(tidyr::pivot_wider(d, names_from = k, values_from = u))",
        "r.widened(d, ['k'], ['u'])",
        d=SMALL,
    ),
    alone(
        "as.data.frame(readr::read_csv(I('a,b\\n1,007\\n2,x'), show_col_types = FALSE))",
        "r.with_readr_types(r.data_frame(a=['1', '2'], b=['007', 'x']))",
    ),
    alone(
        "setNames(d, vctrs::vec_as_names(c('a', 'a', ''), repair = 'unique_quiet'))",
        "r.with_unique_names(d.set_axis(['a', 'a', ''], axis=1))",
        d=SMALL,
    ),
    *(
        alone(f"{family}('{link}')$linkinv(0.5)", f"r.{family}('{link}').linkinv(0.5)")
        for family, link in (("binomial", "probit"), ("gaussian", "identity"), ("poisson", "log"))
    ),
    alone(
        "scan(file, '', sep = ',', quiet = TRUE)",
        "r.scan(file, '', sep=',', quiet=True)",
        file=str(Path(__file__).parents[1] / "course" / "towns.csv"),
    ),
    alone(
        "write.csv(d, '', fileEncoding = 'UTF-8')",
        "r.write_csv(d, '', fileEncoding='UTF-8')",
        d=SMALL,
    ),
    alone("RNGversion('4.0.0'); NULL", "r.RNGversion('4.0.0')"),
]

CASES = [
    *STEPS,
    translated(
        "c(NaN, NaN) * rep(NA_real_, 4)",
        departure=Departure(
            "The sum or product of `NaN` and `NA` may be the other of the two. R leaves the choice "
            "to its compiler, and gives either according to the lengths.",
            is_missing_on_both_sides,
        ),
    ),
    *map(translated, TEXT + EMPTY_AND_UNDEFINED + TABLES + FUNCTIONS + FORMULAS_AND_FILES),
    *map(translated, SHORT_TABLES + AS_STUDENTS_WRITE),
    *(
        translated(f"{TABLE}; {first}{';' if first else ''} as.data.frame({last})")
        for first, _, last in (verb.rpartition(";") for verb in VERBS)
    ),
]
