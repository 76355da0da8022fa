import numpy as np

from conformance.harness.case import Case, each, refusals

WEIGHTS = {"w": np.random.default_rng(1).integers(1, 5, 300).astype(float)}

CASES = [
    *each("set.seed({s}); runif(700)", s=[0, -1, 42, 2147483647, -2147483647, 3.7]),
    *each("runif({n}, {limits})", n=[0, 5], limits=["2, 5", "3, 3", "3, 1", "c(0, 1, 2), 1"]),
    *each("rnorm({n}, {shape})", n=[5, 3000], shape=["0, 1", "c(1, 50), c(2, 0, 1)", "0, -1"]),
    Case("rnorm(c(4, 4, 4), mean = Inf)"),
    *each("sample({n}, 4, replace = {r})", n=[4, 100, 32769, 7e4, 10000001], r=["TRUE", "FALSE"]),
    *each("sample({x})", x=[1, 10, 0.5, 5.5, "c(2.5, 7)", "c('a', 'b', 'c')", "c(a = 1, b = 2)"]),
    Case("names(sample(mtcars, 3))"),
    Case("sample(iris$Species, 8)"),
    *each("sample(5, {n}, {r}, prob = {p})", n=[1, 4], r=["TRUE", "FALSE"], p=[
        "c(1, 1, 1, 1, 1)", "c(0.1, 0.5, 0, 0.2, 0.2)",
    ]),
    *each("sample(300, {n}, {r}, w)", n=[1, 50], r=["TRUE", "FALSE"], data=WEIGHTS),
    *each(
        "set.seed(3, kind = 'Mersenne', normal.kind = 'Inversion', sample.kind = 'Round'); {draw}",
        draw=["sample(20)", "sample(9, 30, TRUE)", "sample(300, 20, TRUE, w)"],
        data=WEIGHTS,
    ),
    *refusals(
        "set.seed(2147483648)",
        "set.seed(1, sample.kind = 'x')",
        "runif(-1)",
        "sample(3, 4)",
        "sample(3, -1)",
        "sample(3, 2, prob = c(1, 2))",
        "sample(3, 2, prob = c(1, NA, 1))",
        "sample(3, 2, prob = c(1, -1, 1))",
        "sample(3, 2, prob = c(1, 0, 0))",
    ),
]  # fmt: skip
