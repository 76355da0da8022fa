"""The statistics that labs compute beside a method, as they are translated."""

from conformance.cases.course_verbs import lines_of, translated
from conformance.cases.table_verbs import helper
from conformance.harness.case import Case

CALLS = lines_of("""
    as.matrix(anova(lm(mpg ~ wt + factor(cyl) + qsec, mtcars)))
    as.matrix(summary(aov(Sepal.Width ~ Species + Petal.Width, data = iris))[[1]])
    lm(wide[, 1] ~ wide[, -1])$qr[c("qraux", "pivot", "rank")]
    coef(lm(mpg ~ wt + I(2 * wt) + hp, mtcars))
    ape::as.phylo(hclust(eurodist))
    coef(aov(iris$Sepal.Width ~ iris$Species))
    shapiro.test(USArrests$Rape)
    sapply(c(3:7, 11, 12, 32), function(n) shapiro.test(mtcars$qsec[1:n])$p.value)
    kruskal.test(iris$Sepal.Width, iris$Species)[c("statistic", "parameter", "p.value")]
    t.test(mpg ~ am, data = mtcars)$estimate
    cor.test(v, v^2, method = "pearson")$p.value
    as.matrix(psych::describe(iris))
    as.matrix(psych::describe(holes, trim = 0.2))
    as.matrix(psych::describe(cloud))
    psych::corr.test(USArrests)[1:13]
    psych::corr.test(holes, use = "pairwise", adjust = "bonferroni", alpha = 0.1)[1:13]
    psych::corr.test(swiss, method = "spearman", adjust = "none")[1:13]
    ellipse::ellipse(cov(USArrests), centre = c(1, 2), level = 0.9, npoints = 7)
    car::ellipse(c(1, 2), cov(USArrests)[1:2, 1:2], 2, segments = 5, draw = FALSE)
    dplyr::recode(c(1, 3, 2, NA), `1` = "low", `2` = "high", .default = "other")
    dplyr::recode(words, a = "A")
    dplyr::recode(iris$Species[50:51], setosa = "s")
    reshape2::melt(holes[1:4, ], measure.vars = 2:3, na.rm = TRUE)
    reshape2::melt(cor(USArrests), varnames = c("a", "b"))
""")
WRITING = lines_of("""
    print(anova(lm(mpg ~ wt + qsec + drat, mtcars)))
    print(summary(aov(Sepal.Length ~ Species + Petal.Width, iris)))
    print(summary(aov(qsec ~ drat, mtcars)))
    print(shapiro.test(iris$Sepal.Width))
    print(kruskal.test(Sepal.Width ~ Species, data = iris))
    print(t.test(mpg ~ am, mtcars))
    print(psych::describe(USArrests))
""")
TIDY = lines_of("""
    (iris %>% dplyr::group_by(Species) %>% dplyr::do(m = colMeans(.[1:2])))$m
    dplyr::tibble(k = 2:3) %>% dplyr::mutate(top = purrr::map(k, ~ head(iris, .x)))
       %>% tidyr::unnest(top) %>% as.data.frame()
    mtcars %>% dplyr::summarise(dplyr::across(c(mpg, hp), list(m = mean, s = sd),
        .names = "{.fn}.{.col}"), .by = cyl)
    iris %>% dplyr::mutate(wide = Sepal.Width > 3, .after = Sepal.Width) %>% head(2)
    iris %>% dplyr::relocate(Species, .before = Sepal.Width) %>% dplyr::rename_with(toupper)
    iris %>% dplyr::group_by(Species) %>% dplyr::mutate(dplyr::across(1:2, mean))
       %>% dplyr::slice(1:2) %>% as.data.frame()
    iris %>% dplyr::count(Species, wide = Sepal.Width > 3)
    iris[1:4] %>% dplyr::top_n(3, Petal.Width) %>% dplyr::summarise_all("mean")
    c(dplyr::dense_rank(v), dplyr::percent_rank(v), dplyr::nth(v, -2), dplyr::row_number(v))
    as.data.frame(tibble::tribble(~a, ~b, 1, "x", 2, "y"))
    tibble::deframe(tibble::enframe(priced, name = "k", value = "w"))
    holes %>% tidyr::replace_na(list(V1 = 0, V2 = -1))
    c(stringr::str_c("k", 1:2), stringr::str_sub("abcdef", -3, -2), glue::glue("{1 + 1} of {v[1]}"))
    c(readr::parse_number(c("PC12", "1,200.5 kg", "-3")), purrr::reduce(v, max))
    c(levels(forcats::fct_infreq(words)), levels(forcats::as_factor(words)))
    names(purrr::keep(iris, is.numeric))
""")
CASES = [*map(translated, CALLS), *(translated(f"{code}; NULL") for code in WRITING)]


CASES += [
    helper("coef(lm(mpg ~ wt, mtcars))", "coef(lm('mpg ~ wt', mtcars))"),
    Case(
        "print(summary(aov(mpg ~ wt, mtcars))); NULL",
        "from rparity import r; shown = summary(r.aov('mpg ~ wt', mtcars)); print(shown); None",
    ),
    Case(  # janitor is not among the reference packages, so R lists the names that it gave
        "c('sepal_length', 'p_h_level', 'percent_of_gdp', 'x1st', 'sepal_length_2')",
        "from rparity import r\n"
        "names = ['Sepal.Length', 'pH Level', '% of GDP', '1st', 'sepal length']\n"
        "list(r.clean_names(iris.set_axis(names, axis=1)))",
    ),
    helper(
        "aov(mpg ~ factor(cyl), mtcars)$df.residual + 0",
        "r.aov('mpg ~ cyl', mtcars.astype({'cyl': 'category'})).df_residual * 1.0",
    ),
    helper(
        "unname(lapply(split(iris[1:2], iris$Species), colMeans))",
        "list(r.rows_by_group(iris, ['Species'], lambda d: {'m': d.iloc[:, :2].mean()}).m)",
    ),
    helper(
        "data.frame(k = c(1, 1, 2), v = c(5, 6, 7))",
        "r.unnested(pd.DataFrame({'k': [1.0, 2.0], 'v': [[5.0, 6.0], [7.0]]}), 'v')",
    ),
    *(translated(f"`%>%` <- magrittr::`%>%`; {code}") for code in TIDY),
]
