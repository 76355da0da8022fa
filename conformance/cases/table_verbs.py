"""broom's tables, `lm`'s methods, and the helpers that drafts of dplyr and its kin call."""

from conformance.harness.case import Case

FIT = "lm(mpg ~ wt + hp, mtcars)"
PORT = "lm('mpg ~ wt + hp', mtcars)"


def broom(call):
    return Case(f"as.data.frame(broom::{call})", Case(call).port)


def helper(r, python, **options):
    return Case(r, f"from rparity import r; {python}", **options)


CASES = [
    broom("glance(kmeans(iris4, 3))"),
    broom("tidy(kmeans(iris4, 3))"),
    broom("tidy(prcomp(USArrests), matrix = 'eigenvalues')"),
    broom("augment(kmeans(iris4, 3), iris)"),
    Case(f"fit <- {FIT}; fit$effects", f"fit = {PORT}; fit.effects"),
    Case(f"summary({FIT})$coefficients", f"summary({PORT}).coefficients"),
    Case(f"predict({FIT}, head(mtcars))", f"predict({PORT}, head(mtcars))"),
    helper("cov2cor(cov(mtcars))", "r.cov2cor(cov(mtcars))"),
    helper("droplevels(iris$Species[1:60])", "r.droplevels(iris.Species[:60])"),
    helper("trimws(c(' a ', 'b  '))", "r.trimws([' a ', 'b  '])"),
    helper("cut(mtcars$hp, 3)", "r.cut(mtcars.hp, 3)"),
    helper(
        "structure(reorder(iris$Species, iris$Sepal.Width), scores = NULL)",
        "r.reorder(iris.Species, iris['Sepal.Width'])",
    ),
    helper(
        "write.csv(head(mtcars), '', quote = FALSE, na = '', row.names = FALSE)",
        "r.write_csv(head(mtcars), '', quote=False, na='', row_names=False)",
    ),
    helper("dplyr::mutate(iris, k = 2)$k", "r.as_column(2.0, iris)"),
    helper("c(TRUE, NA, FALSE) %in% TRUE", "r.as_mask(r.c(True, r.NA, False), head(iris, 3))"),
    helper("with(iris, Species)", "r.column(iris, 'Species', 0)"),
    helper("lapply(c(speed = 1L, dist = 2L), c)", "r.column_positions(data('cars'))"),
    helper(
        "within(head(mtcars), { a <- 1; b <- 2 })",
        "r.in_order_of_within(head(mtcars).assign(a=1.0, b=2.0), mtcars)",
    ),
    helper("purrr::map_dbl(USArrests, mean)", "r.mapped(USArrests, r.mean)"),
    helper(
        "reshape2::melt(head(iris), 'Species', variable.name = 'part', value.name = 'cm')",
        "r.melted(head(iris), 'Species', 'part', 'cm')",
    ),
    helper(
        "ave(iris$Sepal.Width, iris$Species)",
        "r.per_group(iris, ['Species'], lambda rows: r.mean(rows['Sepal.Width']))",
    ),
    helper("iris$Sepal.Width", "r.unnumbered(iris['Sepal.Width'])"),
    helper("dplyr::slice(iris, 5:7)", "r.renumbered(iris.iloc[4:7])"),
    helper(
        "dplyr::bind_rows(list(a = iris[1:2, 1:2], b = iris[1:2, 2:3]), .id = 'from')",
        "r.stacked_by_name({'a': iris.iloc[:2, :2], 'b': iris.iloc[:2, 1:3]}, 'from')",
    ),
]
