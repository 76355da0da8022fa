import numpy as np
import pandas as pd

from conformance.harness.case import Case, each, refusals

MIXED = pd.DataFrame(
    {
        "a": [1.5, np.nan, 300],
        "f": pd.Categorical(["x", None, "yy"]),
        "s": ["a", "b", "c"],
        "l": [True, None, False],
    },
    index=["p", "q", "r"],
)

CASES = [
    *each("apply({x}, {m}, {f})", x=["iris4", "tenths", "grid"], m=[1, 2], f=["sd", "mean", "sum"]),
    Case("apply(holes, 2, mean, na.rm = TRUE)"),
    Case("apply(zoo16, MARGIN = 2, FUN = sum)"),
    *each(
        "apply({x}, {m}, function(o) o - mean(o))",
        "apply({x}, {m}, lambda o: o - mean(o))",
        x=["iris4", "tenths", "wide"],
        m=[1, 2, "c(1, 2)"],
    ),
    Case("apply(mtcars, 2, unique)", "apply(mtcars, 2, lambda o: o.unique())"),
    Case("apply(iris4, 2, sd, simplify = FALSE)"),
    Case("apply(head(iris), 2, mean)"),
    *each(
        "matrix(1:6{shape})", shape=["", ", 2", ", ncol = 2", ", 4", ", 4, 4", ", 2, 2", ", 2, 6"]
    ),
    Case("matrix(1:4, 2, 3, byrow = TRUE)"),
    Case("matrix(0.5, nrow = 2, ncol = 2)"),
    Case(
        "matrix(1:4, 2, dimnames = list(NULL, c('a', 'b')))",
        "matrix(range(1, 5), 2, dimnames=[None, ['a', 'b']])",
    ),
    *each("na.omit({x})", x=["animals", "iris", "x"], data={"x": MIXED}),
    Case("na.omit(holes)", printed=False),
    Case("na.omit(c(1, NA, 3))", printed=False),
    *each(
        "summary({x})",
        x=["iris", "Zoo", "USArrests", "holes", "animals", "cloud", "x"],
        data={"x": MIXED},
    ),
    *each("summary(x${c})", c=list(MIXED), data={"x": MIXED}),
    *each("summary({x})", x=["dist(wide)", "c(1e-9, 1, 2)", "c(1e-7, 1, 2)", "c(12345678, 2)"]),
    Case("summary(c(-1.6468134, 0.66852496, 1.71425646, NA, NA, NA, NA))"),
    Case("summary(Zoo, maxsum = 3, digits = 2)"),
    Case("summary(swiss$Catholic, digits = 2)"),
    *each(
        "aggregate({x}, list(iris$Species, iris$Petal.Width > 1), mean, drop = {drop})",
        "aggregate({x}, [iris.Species, iris['Petal.Width'] > 1], mean, drop={drop})",
        x=["iris4", "iris", "scale(iris4)"],
        drop=["TRUE", "FALSE"],
    ),
    Case(
        "aggregate(Zoo$legs, by = list(kind = Zoo$type), FUN = sd)",
        "aggregate(Zoo.legs, by={'kind': Zoo.type}, FUN=sd)",
    ),
    Case("aggregate(. ~ Species, iris, mean)", "aggregate('. ~ Species', iris, mean)"),
    Case(
        "aggregate(cbind(mpg, hp) ~ cyl + am, data = mtcars, FUN = mean, trim = 0.2)",
        "aggregate('cbind(mpg, hp) ~ cyl + am', data=mtcars, FUN=mean, trim=0.2)",
    ),
    Case(
        "do.call(data.frame, aggregate(end ~ war, animals, function(o) c(mean(o), sd(o))))",
        "aggregate('end ~ war', animals, lambda o: [mean(o), sd(o)])",
    ),
    *refusals("apply(1:3, 1, sum)", "aggregate(iris4, iris$Species, mean)"),
]
