"""The tests that compare groups, and what is asked of a linear model, as they are translated."""

import numpy as np

from conformance.cases.course_verbs import lines_of, translated
from conformance.cases.discriminants import refuses_by_name
from conformance.cases.table_verbs import helper
from conformance.harness.case import Departure

PAIR = "a <- c(1.1, 3.5, 2.2, 9, 4.4, NA); b <- c(2, 7.1, 8, 8.5, 12.5, 0.3); "
SIDES = ("two.sided", "less", "g")
SIDED = lines_of("""
    t.test(a, b, alternative = SIDE, conf.level = 0.9)
    t.test(a, b, SIDE, mu = -1, paired = TRUE)
    t.test(b, mu = 4, alt = SIDE)
    var.test(a, b, ratio = 2, alternative = SIDE, conf.level = 0.8)
    wilcox.test(a, b, alternative = SIDE)
    wilcox.test(a, b, SIDE, paired = TRUE)
    wilcox.test(a, mu = 3.5, alternative = SIDE)
    wilcox.test(mpg ~ am, mtcars, alternative = SIDE)
    wilcox.test(a, b, SIDE, exact = FALSE, correct = FALSE)
    cor.test(a, b, alternative = SIDE, conf.level = 0.9)
    cor.test(a, b, SIDE, "kendall")
    cor.test(a, b, SIDE, "spearman")
    cor.test(blobs$V1, blobs$V3, SIDE, "spearman")
    cor.test(blobs[1:40, 1], blobs[1:40, 2], SIDE, "spearman")
    cor.test(blobs[1:10, 1], blobs[1:10, 3], SIDE, "spearman")
    cor.test(mtcars$gear, mtcars$carb, SIDE, "kendall")
    cor.test(mtcars$mpg, mtcars$qsec, SIDE, "spearman", exact = FALSE)
    fisher.test(mtcars$am, mtcars$vs, alternative = SIDE)
    fisher.test(matrix(c(3, 40, 25, 11), 2), alternative = SIDE, conf.level = 0.99)
    fisher.test(matrix(c(5, 0, 2, 7), 2), alternative = SIDE)
    fisher.test(table(mtcars$am, mtcars$gear < 4), alternative = SIDE)
""")
TESTS = lines_of("""
    var.test(mpg ~ am, mtcars)
    t.test(mpg ~ am, data = mtcars, var.equal = TRUE, subset = cyl < 8)
    wilcox.test(iris$Sepal.Width[1:60], iris$Sepal.Width[61:150])
    wilcox.test(blobs[1:40, 1], blobs[1:40, 2], mu = 0.2)
    wilcox.test(mtcars$drat, mtcars$wt, paired = TRUE)
    cor.test(~ mpg + wt, data = mtcars)
    cor.test(1:3, c(2, 1, 7))
    cor.test(blobs[1:40, 1], blobs[1:40, 2], method = "k")
    cor.test(blobs$V1, blobs$V3, method = "k")
    pairwise.t.test(iris$Sepal.Width, iris$Species)
    pairwise.t.test(mtcars$qsec, mtcars$carb %% 4, p.adjust.method = "bonf")
    pairwise.t.test(mtcars$mpg, mtcars$cyl, p.adj = "none")
    kruskal.test(list(mtcars$wt, mtcars$drat))
    bartlett.test(holes)
    oneway.test(mpg ~ cyl, mtcars)
    oneway.test(iris$Sepal.Width ~ iris$Species, var.equal = TRUE)
    chisq.test(c(a = 10, b = 20, c = 5))
    chisq.test(table(mtcars$cyl), p = c(2, 3, 5), rescale.p = TRUE)
    chisq.test(c(3, 9), p = c(0.3, 0.7))
    chisq.test(table(mtcars$am, mtcars$vs), correct = FALSE)
    chisq.test(iris$Species[1:100], iris$Sepal.Width[1:100] > 3)$p.value
""")
CARS = "d <- transform(mtcars, k = factor(cyl), g = factor(gear), m = factor(am)); "
FORMULAS = (
    *("wt * hp", "k * wt", "wt:k", "k:m", "m:k + k", "k * m - k", "k * m - 1", "wt + wt:k - 1"),
    *("wt:k + m - 1", "(wt + hp + m)^2", "(wt + hp + m)^3 - wt:hp", "k * (wt + hp)", "k * m * wt"),
    *("hp:wt + wt:m", "log(wt) * factor(am)", "wt + I(wt^2)", "k * (wt > 3)", "wt^2"),
)
TWO = CARS + "small <- lm(mpg ~ wt, d); large <- lm(mpg ~ wt * k, d); "
GLMS = "one <- glm(am ~ wt, binomial, mtcars); two <- glm(am ~ wt + hp, binomial, mtcars); "
OF_TWO = lines_of("""
    list(AIC(large), BIC(large), AIC(small, k = 3), nobs(small), deviance(small))
    AIC(small, large)
    nobs(large)
    deviance(large)
    BIC(small, large)
    print(logLik(large)); as.numeric(logLik(large))
    vcov(large)
    confint(large)
    confint(large, "wt", level = 0.9)
    confint(large, parm = 2:3, level = 0.999)
    predict(large, d[1:4, ], interval = "confidence")
    predict(large, data.frame(wt = c(3, NA), k = "6"), interval = "pred", level = 0.9)
    predict(small, interval = "prediction")
    car::vif(lm(mpg ~ wt + hp + m, d))
    car::vif(lm(mpg ~ wt + k, d))
""")
FITS = lines_of("""
    coef(lm(mpg ~ .^2, mtcars[c(1, 4:6)]))
    coef(lm(mpg ~ wt, mtcars, subset = cyl > 4))
    coef(lm(Sepal.Width ~ Species, iris, subset = 51:150))
    coef(lm(log(mpg) ~ ., mtcars))
    coef(lm(V1 ~ V2, holes, na.action = na.omit))
    coef(lm(reformulate(c("wt", "hp"), response = "mpg"), mtcars))
    coef(lm(mtcars$mpg ~ . + log(wt), data = mtcars))
    glm(am ~ log(wt), binomial, mtcars)$data
    coef(lm(mpg / wt ~ . - hp, mtcars))
    coef(lm(mpg + qsec ~ wt, mtcars))
    coef(glm(factor(am) ~ ., binomial, mtcars[c("am", "wt", "hp")]))
    y <- mtcars$mpg; coef(lm(y ~ ., data = as.data.frame(prcomp(mtcars[-1])$x[, 1:3])))
    wt <- 1:3; pcs <- prcomp(mtcars[2:5])$x[, 1:2]; coef(lm(mpg ~ wt + pcs, mtcars))
    cl <- rep(1:3, 50); aggregate(Sepal.Width ~ cl * Species, iris, mean)
    fit <- lm(mpg ~ log(wt) + factor(cyl), mtcars); predict(fit, data.frame(wt = 3, cyl = 6))
    fit <- glm(am ~ wt + I(hp^2), binomial, mtcars); predict(fit, newdata = mtcars[1:3, ])
    confint(lm(mpg ~ wt + I(2 * wt), mtcars))
    summary.manova(manova(cbind(mpg, hp) ~ factor(am) * wt, mtcars), "Wilks", intercept = TRUE)
    summary(manova(as.matrix(iris[1:4]) ~ Species, data = iris))
""")
REFUSED = lines_of("""
    t.test(mpg ~ am, mtcars, paired = TRUE)
    var.test(1, 1:3)
    lm(Sepal.Width ~ Species, iris[1:50, ])
    lm(mpg ~ wt * weight, mtcars)
    var.test(mpg ~ cyl, mtcars)
    chisq.test(1:3, p = c(0.5, 0.4, 0.3))
    chisq.test(c(-1, 2))
    cor.test(1:4, 1:5)
    anova(lm(mpg ~ wt, mtcars), lm(mpg ~ hp, mtcars[-1, ]))
    car::vif(lm(mpg ~ wt, mtcars))
""")
MODELS = [
    *(f"{CARS}coef(lm(mpg ~ {right}, d))" for right in FORMULAS),
    *(TWO + code for code in OF_TWO),
    GLMS + "print(logLik(two)); list(AIC(one, two), BIC(two), vcov(two), car::vif(two))",
    *FITS,
]
TABLES = [
    *(TWO + f"x <- {code}" for code in ("anova(large)", "anova(small, large)")),
    TWO + "x <- anova(large, small, small, lm(mpg ~ ., mtcars), test = 'Chisq')",
    *(GLMS + f"x <- {code}" for code in ("anova(two, test = 'Chisq')", "anova(one, two)")),
    CARS + "x <- anova(glm(mpg ~ wt * k, data = d))",
    CARS + "x <- anova(glm(carb ~ k + hp - 1, poisson, d), test = 'LRT')",
]
PRINTED = lines_of("""
    print(summary(aov(mpg ~ factor(am) * factor(vs), mtcars)))
    print(summary(aov(V1 ~ V2, holes)))
""")
TUKEYS = lines_of("""
    TukeyHSD(aov(Sepal.Width ~ Species, iris))$Species
    TukeyHSD(aov(mpg ~ factor(carb), mtcars), conf.level = 0.9)[[1]]
    d <- transform(iris, m = gl(2, 1, 150)); TukeyHSD(aov(Sepal.Width ~ Species * m, d), "m")$m
    d <- transform(iris, m = gl(2, 1, 150)); TukeyHSD(aov(Sepal.Width ~ Species * m, d))[[3]]
""")


def agrees_to_five_decimals(r, python):
    np.testing.assert_allclose(python.result, r.value.array, rtol=0, atol=1e-5)
    assert r.printed.split()[:6] == python.printed.split()[:6]
    assert "less exactly" in python.warnings[0]


ROUGH_IN_R = Departure(
    "`TukeyHSD` computes the studentised range to about twelve digits, and R promises four "
    "decimals. So intervals and p-values can differ from the sixth decimal on, and a "
    "warning says so.",
    agrees_to_five_decimals,
)
NOT_COVERED = Departure(
    "`fisher.test` takes only a table of 2 by 2, `confint` only an `lm`, and `TukeyHSD` several "
    "factors only if all cells have one size.",
    refuses_by_name,
)
CASES = [
    *(translated(code, departure=ROUGH_IN_R) for code in TUKEYS),
    *(
        translated(code, departure=NOT_COVERED)
        for code in (
            "fisher.test(mtcars$cyl, mtcars$am)",
            GLMS + "confint(two)",
            CARS + "TukeyHSD(aov(mpg ~ k + m, d))",
        )
    ),
    *(translated(PAIR + code.replace("SIDE", repr(side))) for code in SIDED for side in SIDES),
    helper(
        "x <- TukeyHSD(aov(Sepal.Width ~ Species, iris)); attr(x, 'orig.call') <- quote(f()); "
        "print(x); NULL",
        "x = r.TukeyHSD(r.aov('Sepal.Width ~ Species', iris)); x.call = 'f()'; print_r(x)",
        our_warnings=("less exactly",),
    ),
    helper(
        "mclustBIC <- mclust::mclustBIC; "
        "print(logLik(mclust::Mclust(iris4, 2, 'VVV', verbose = FALSE))); NULL",
        "print_r(r.logLik(Mclust(iris4, 2, 'VVV', verbose=False)))",
    ),
    helper(
        "predict(lm(mpg ~ wt, mtcars), mtcars, interval = 'confidence', level = 0.8)",
        "predict(lm('mpg ~ wt', mtcars), mtcars, interval='confidence', level=0.8)",
    ),
    helper(
        "cbind(mtcars[-1], twice = 2 * mtcars$mpg)",
        "r.with_terms(mtcars, {'twice': 2 * mtcars.mpg, 'wt': 0}, without=['mpg'])",
    ),
    *map(translated, [*TESTS, *MODELS]),
    *(translated(f"{code}; print(x); as.matrix(x)") for code in TABLES),
    *(translated(f"{code}; NULL") for code in PRINTED),
    *(translated(code, refused=True) for code in REFUSED),
]
