"""Gamma, beta and multinomial draws, and those made from them. Each also checks the stream."""

from conformance.cases.course_verbs import translated

SHAPES = (0.05, 0.7, 1, 1.5, 3.686, 4, 13.1, 40, 5000)
BETAS = (
    "2, 4",
    "4, 2",
    "3, 3",
    "1, 1",
    "0.5, 0.5",
    "0.2, 5",
    "5, 0.2",
    "1, 3",
    "3, 1",
    "0.01, 0.02",
)
CALLS = [
    *(f"rgamma(300, {shape})" for shape in SHAPES),
    *(f"rbeta(200, {shapes})" for shapes in BETAS),
    "rgamma(9, c(0.5, 2, 20), rate = 1:2)",
    "rgamma(5, shape = 2, scale = 3)",
    "rchisq(50, df = 1:5)",
    "rt(100, df = c(1, 2.5, 30))",
    "rlnorm(5)",
    "rlnorm(7, meanlog = 1:2, sdlog = 0.3)",
    "rmultinom(20, size = 500, prob = c(a = 2, b = 0, c = 5, d = 1))",
    "rmultinom(30, 1, c(0.1, 0.25, 0.65, 0))",
    "rmultinom(20, 9, rep(0.1, 10))",
    "rmultinom(20, 9, rep(1, 3))",
    "rmultinom(20, 9, c(0.2, 0.4, 0.4))",
    "rmultinom(20, 9, c(0.7, 0.15, 0.15))",
    "mean(rgamma(40000, c(1.2, 5, 20, 0.4)))",
]
CASES = [*map(translated, CALLS), translated("rgamma(2, 1, rate = 2, scale = 2)", refused=True)]
