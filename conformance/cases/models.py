"""glm, manova, cancor and bartlett.test, and a model's subset."""

import numpy as np

from conformance.cases.course_verbs import translated
from conformance.cases.discriminants import case, refuses_by_name
from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import shared_data

CARS = shared_data()["mtcars"]
DATA = {
    "cars": CARS.assign(
        k=CARS.cyl.astype(int).astype(str).astype("category"),
        wt=CARS.wt.mask(np.arange(32) == 2),
        twice=2 * CARS.hp,
        fast=CARS.qsec < 18,
        heavy=CARS.wt > 3,
    ),
    "two": shared_data()["iris"].iloc[50:].reset_index(drop=True),
}
# R's other components are code. The frame `model` of a manova has a matrix as a column.
CODE = ("call", "formula", "terms", "family", "model")


def numbers_of(call, left_out=CODE, data=DATA, **options):
    """Compare the components of a fit or a summary that are not code."""
    plain, names = case(call), ", ".join(map(repr, left_out))
    imports, _, port = plain.port.partition("; ")
    r = f"fit <- {plain.r}; unclass(fit)[!names(fit) %in% c({names})]"
    python = (
        f"{imports}; fit = {port}; {{name: fit[name] for name in fit if name not in [{names}]}}"
    )
    return Case(r, python, data=data, printed=False, **options)


def text_of(call, data=DATA, **options):
    """Compare the printed text alone."""
    plain = case(call)
    imports, _, port = plain.port.partition("; ")
    r = f"fit <- {plain.r}; fit$call <- quote(f()); print(fit); NULL"
    return Case(r, f"{imports}; fit = {port}; fit.call = 'f()'; print_r(fit)", data=data, **options)


def warns_once(r, python):
    assert len(r.warnings) > 1
    assert [text[: len(r.warnings[0])] for text in python.warnings] == r.warnings[:1]
    assert python.result == r.value.array[0] == np.inf


GLMS = [
    "glm(<am ~ wt + k>, 'binomial', cars)",
    "glm(<Species ~ .>, 'binomial', two)",
    "glm(<fast ~ hp - 1>, family = 'binomial', data = cars, epsilon = 1e-4)",
    "glm(<carb ~ wt + k>, 'poisson', cars)",
    "glm(<mpg ~ wt + hp>, data = mtcars)",
    "glm(<vs ~ mpg>, 'binomial', mtcars, maxit = 2)",
]
MANOVAS = [
    "manova(<cbind(mpg, hp) ~ wt + k>, cars)",
    "manova(<cbind(Sepal.Length, Sepal.Width, Petal.Length, Petal.Width) ~ Species>, iris)",
]
LOGISTIC = "fit <- glm(am ~ wt + hp, family = binomial, data = mtcars); "
CASES = [
    *(
        check(form.format(call))
        for call in GLMS
        for form in ("{}", "summary({})")
        for check in (numbers_of, text_of)
    ),
    text_of("summary(glm(<am ~ hp + twice + qsec>, 'binomial', cars))"),
    *(case(f"{verb}({GLMS[0]})", data=DATA) for verb in ("coef", "fitted", "residuals", "predict")),
    case(f"coef(summary({GLMS[3]}))", data=DATA),
    case(f"predict({GLMS[0]}, cars, type = 'response')", data=DATA),
    case(f"predict({GLMS[3]}, newdata = cars)", data=DATA),
    *(case(f"residuals({GLMS[3]}, '{kind}')", data=DATA) for kind in ("pearson", "work", "resp")),
    case("glm(<heavy ~ wt>, 'binomial', cars)$iter", data=DATA),
    *(
        translated(code)
        for code in (
            LOGISTIC + "ifelse(predict(fit, type = 'response') > 0.5, 1, 0)",
            LOGISTIC + "summary(fit)$coef[, 4]",
            "coef(glm(am ~ wt, binomial(link = 'probit'), mtcars))",
            "coef(glm(mtcars$carb ~ log(mtcars$hp), family = poisson(link = 'log')))",
            "glm(mpg ~ wt, data = mtcars, family = gaussian('identity'), subset = cyl > 4)$aic",
            "bartlett.test(Sepal.Length ~ Species, iris)",
            "bartlett.test(mtcars$mpg, mtcars$cyl)",
            "bartlett.test(mpg ~ am, data = mtcars)$p.value",
            "prcomp(~ mpg + hp + wt, data = mtcars, subset = 2:20)$x",
            "princomp(~ mpg + hp + wt, mtcars, subset = cyl > 4)$sdev",
            *(
                f"print({family}()); {family}()$link"
                for family in ("binomial", "gaussian", "poisson")
            ),
            "y <- as.matrix(iris[, 1:3]); summary(manova(y ~ iris$Species), test = 'Wilks')",
            "y <- unname(as.matrix(iris[, 1:2])); summary.aov(manova(y ~ iris$Species))",
            "summary.aov(manova(cbind(mpg, log(hp)) ~ factor(cyl), data = mtcars))[[1]]",
        )
    ),
    *(
        case(f"glm({given}, data = cars)", data=DATA, refused=True)
        for given in ("<mpg ~ wt>, 'binomial'", "<am ~ wt>, 'binomial', epsilon = 0")
    ),
    case(
        "glm(<mpg ~ wt>, 'poisson', mtcars)$aic",
        departure=Departure(
            "For a Poisson response with fractions, `glm` warns once. R warns for each row.",
            warns_once,
        ),
    ),
    case(
        "glm(<cbind(gear, carb) ~ wt>, 'binomial', mtcars)$aic",
        departure=Departure(
            "`glm` refuses a response of two columns, and families and links other than the "
            "normal, the Poisson, and the binomial with a logit or a probit.",
            refuses_by_name,
        ),
    ),
    *(check(call) for call in MANOVAS for check in (numbers_of, text_of)),
    text_of("manova(<cbind(mpg, wt) ~ hp + twice>, cars)"),
    *(
        case(f"summary({call}{more})", data=DATA)
        for call in MANOVAS
        for more in ("", ", 'Wilks'", ", test = 'Hot', tol = 1e-6", ", 'Roy', intercept = TRUE")
    ),
    *(case(f"{verb}({MANOVAS[0]})", data=DATA) for verb in ("coef", "fitted", "residuals")),
    Case(
        "print(summary.aov(manova(cbind(mpg, hp) ~ wt + k, cars))); NULL",
        "from rparity import r; print_r(r.summary_aov(manova('cbind(mpg, hp) ~ wt + k', cars)))",
        data=DATA,
    ),
    case("manova(<mpg ~ wt>, mtcars)", refused=True),
    case("summary(manova(<cbind(hp, twice) ~ k>, cars))", data=DATA, refused=True),
    *each(
        "cancor({pair})",
        pair=["a, b", "b, a", "a, b, FALSE, c(1, 2, 3)", "grid, odd", "odd, grid, ycenter = 2"],
        data={
            "a": CARS[["mpg", "qsec"]],
            "b": CARS[["hp", "wt", "carb"]],
            "odd": (np.arange(45)[:, None] % [2, 2, 7]).astype(float),
        },
    ),
    *refusals("cancor(grid, cloud)", "cancor(grid * 0, grid)", "cancor(holes, holes)"),
]
