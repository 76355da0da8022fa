"""Calls that R accepts although their authors meant something else, and rarer forms of others."""

from conformance.cases.course_verbs import lines_of, translated
from conformance.cases.tidy_verbs import case as with_tables

CALLS = lines_of("""
    mean(array(v))
    f <- function(d, k) nrow(d) + k; sapply(2:4, f, d = iris)
    f <- function(d, k, by) d + k * by; lapply(c(a = 2), FUN = f, by = 3, d = 1)
    as.matrix(dist(v), 8, 8)
    as.numeric(c("1", "2"), c(0, 1))
    c(paste("a", xlab = "b", sep = "-"), paste0("a", sep = "b"))
    c(sum(fit = v), max(a = 1, b = gap, na.rm = TRUE), range(x = v))
    Map(function(i) i * 2, 1:2)
    Map(function(a, b, k) a + b + k, 1:2, 3:4, k = 5:6)
    c(sequence(c(2, 3)), lfactorial(4))
    c(storage.mode(1L), casefold("Ab"), casefold("Ab", upper = TRUE))
    fit <- prcomp(USArrests); ls(fit)
    head(v, 2, digits = 1)
    rep(list(1, words), 2)
    x <- data.frame(a = c("?", NA, "b"), b = c(10, 1.5, 2), f = factor(1:3)); x[x == "?"] <- NA; x
    x <- data.frame(a = c("?", NA), b = c(10, 1.5)); colSums(x != "1.5" & c(2, 1) < x)
    iris[50:51, ] == iris[c(50, 1), ]
    head(iris, 2) / 1:2
    head(iris, 2) > 3
    lapply(2:3, kmeans, x = USArrests)[[2]]
    getElement(priced, 2)
    x <- head(iris, 2); x[, 2:3] <- list(NULL); x
    c(sinh(v), cosh(v), quantile(v, q = 0.98), qr(m)$rank)
    fit <- prcomp(USArrests); is.null(loadings(fit))
    g <- rep(1:2, 25); aggregate(. ~ g, USArrests, median)
    psych::describe(airquality, skew = FALSE, IQR = TRUE)$IQR
    names(psych::describe(cars, skew = FALSE, ranges = FALSE))
    print(psych::describe(cars, ranges = FALSE)); NULL
    x <- loadings(princomp(cars)); colnames(x) <- c("a", "b"); x
    x <- loadings(princomp(USArrests)); x[abs(x) < 0.3] <- 0; x
    gl(2, 2, ordered = TRUE)
    match(c("a", "z"), words, nomatch = 0)
    c(mad(v, center = 0), weighted.mean(gap, 1:4, na.rm = TRUE))
    combn(words, 2, paste, simplify = FALSE)
    combn(4, 2, sum)
    combn(v, 3, range)
    split(1:2, iris$Species[c(1, 150)], drop = TRUE)
    apply(m[0, ], 1, function(o) o - mean(o))
    apply(m[0, ], 1, function(o) paste(o, collapse = ""))
    apply(m[, 0], 2, function(o) NULL)
    old <- options(digits = 3); s <- summary(iris[1:2]); options(old); s
    proxy::dist(m, method = "Euclidean", diag = TRUE, upper = TRUE)[1]
""")
TIDY = lines_of("""
    select(d, dplyr::any_of("u"))
    select(d, -u:-w)
    u <- c("w", "u"); mutate_at(d, u, list(l = log))
    u <- "w"; summarise_at(d, c(u), max)
    u <- "g"; dplyr::select_at(d, u)
    dplyr::select_if(d, purrr::negate(is.numeric))
    dplyr::arrange(d, u, decreasing = TRUE)
    spread(d[c("u", "w", "g")][1:4, ], w, g)
    gather(d[c("w", "u")], k, x, factor_key = TRUE)
    add_column(head(USArrests, 2), z = 1)
    tibble::add_row(head(USArrests, 2), Rape = 1)
    x <- list(list(a = list(b = 1))); purrr::map_dbl(x, c("a", "b")) + purrr::pluck(x, 1, "a", 1)
    as.data.frame(broom::tidy(cluster::pam(USArrests, 3)))
    as.data.frame(broom::glance(cluster::pam(USArrests, 3)))
    as.data.frame(broom::augment(cluster::pam(USArrests[1:6, ], 2)))
    as.data.frame(broom::augment(cluster::pam(d$u, 2), d))
    c(tibble::has_rownames(d), tibble::has_rownames(USArrests))
""")
CASES = [*map(translated, CALLS), *map(with_tables, TIDY)]
