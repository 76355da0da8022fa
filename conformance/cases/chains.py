"""One function's result in another, as labs chain them."""

import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure, each
from rparity.verify.compare import compare


def scales_once(r, python):
    assert np.allclose(python.result, 0)
    assert "R divides it by the scales again" in python.warnings[0]
    assert np.abs(r.value.array).max() > 0.5


def gives_numbers(r, python):
    assert [int(label) for label in r.value.array] == np.ravel(python.result).tolist()


def counts_the_column(r, python):
    assert "proxy drops it" in " ".join(python.warnings)
    assert r.value.array.tolist() == [0.5, 0.0, 0.5]
    assert np.asarray(python.result).tolist() == [0.75, 0.5, 0.75]


def never_warns(r, python):
    assert not compare(r.value, python.value).differences
    assert not python.warnings


SCALED = "S <- scale(USArrests); "

CASES = [
    *each(SCALED + "prcomp(S{more})", more=["", ", center = FALSE", ", scale = TRUE"]),
    Case(SCALED + "predict(prcomp(S, center = FALSE), head(USArrests))"),
    *each(SCALED + "{f}(prcomp(S))", f=["get_pca_ind", "get_pca_var", "summary"]),
    Case(
        SCALED + "attr(S[, 4:1], 'scaled:center')",
        "attr(scale(USArrests).iloc[:, ::-1], 'scaled:center')",
    ),
    Case("p <- princomp(USArrests); p$loadings <- -p$loadings; loadings(p)"),
    *each(
        "summary({fit})", fit=["kmeans(iris4, 3)", "hclust(dist(USArrests))", "factanal(mtcars, 2)"]
    ),
    *each(
        "summary(table({by}))",
        by=[
            "mtcars$cyl",
            "mtcars$cyl, mtcars$am",
            "Zoo$hair, Zoo$milk",
            "Zoo$hair, Zoo$eggs, Zoo$fins",
        ],
    ),
    *each(
        "{draw}; NULL",
        draw=[
            "plot(table(mtcars$cyl), main = 'm', xlab = 'x', ylab = 'y', col = 2)",
            "plot(table(mtcars$cyl, mtcars$am))",
            "plot(dist(wide), cophenetic(hclust(dist(wide))))",
            "plot(1:3, xaxt = 'n', yaxt = 'n', cex.main = 2, cex.lab = 2, cex.axis = 2, bty = 'u')",
            "plot(1:3, type = 'l', lwd = c(1, 2), lty = c(2, 3)); text(9, 9, 'a', xpd = TRUE)",
            "plot(1:3); legend('top', 'a', fill = 2, bg = 'wheat', border = 4, box.lty = 2)",
            "plot(roc(mtcars$am, mtcars$wt, quiet = TRUE)); "
            "lines(roc(mtcars$am, mtcars$hp, quiet = TRUE))",
        ],
    ),
    Case("screeplot(prcomp(USArrests)); NULL", "screeplot(prcomp(USArrests), ylab='y'); None"),
    Case("fviz_cluster(kmeans(iris4, 3), iris4, star.plot = TRUE, shape = 1)", printed=False),
    Case("h <- hclust(dist(iris4)); h$labels <- iris$Species; cutree(h, 3)"),
    Case("prcomp(as.matrix(scale(USArrests)))"),
    Case("prcomp(scale(cloud))$scale"),
    Case("cutree(hclust(dist(c(0, 1, 3, 7, 15))), k = 2:3)"),
    Case(
        SCALED + "fit <- prcomp(S); predict(fit, S) - fit$x",
        departure=Departure(
            "After `prcomp(scale(x))`, `predict` takes rows that are scaled like the input. R "
            "divides them by the scales a second time, and a warning says so.",
            scales_once,
        ),
    ),
    Case(
        "hclust(dist(prcomp(iris4)$x))$height",
    ),
    *each(
        "hclust(dist(round(prcomp({x})$x, 8)))",
        "from rparity import r; hclust(dist(r.round(prcomp({x}).x, 8)))",
        x=["iris4", "zoo16"],
    ),
    Case(
        "cor(holes, method = 'kendall')",
        departure=Departure(
            "Kendall's `cor` of data with NA warns of a zero standard deviation only if there is "
            "one. R also does so at random, on some runs of the same call.",
            never_warns,
        ),
    ),
    Case(
        "simil(x)",
        data={"x": pd.DataFrame({"a": [0.0, 1, 2], "f": pd.Categorical(["v"] * 3, ordered=True)})},
        departure=Departure(
            "In Gower's `simil`, a constant ordered column always counts as agreement. proxy "
            "drops it if, and only if, its value is the first level.",
            counts_the_column,
        ),
    ),
    Case(
        "pam(as.matrix(dist(cloud)), 3, diss = TRUE)$medoids",
        departure=Departure(
            "From the square matrix of a `dist` without labels, `pam` names its medoids by their "
            "numbers, where R gives the same numbers as text.",
            gives_numbers,
        ),
    ),
]
