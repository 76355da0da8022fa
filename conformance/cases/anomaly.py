import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD

RNG = np.random.default_rng(9)
AMOUNTS = {"x": RNG.lognormal(3, 2, 400).round(2) * RNG.choice([-1, 1], 400)}


def names_the_row(r, python):
    assert np.isinf(r.value.array[-1])
    assert "infinite values in column 1 (row 5)" in python.error


CASES = [
    *each("lof({x}, minPts = {k})", x=STANDARD, k=[2, "3.0", 10]),
    *each("lof(dist({x}), {k})", x=STANDARD, k=[3, 10]),
    *each("lof({x})", x=["iris4", "head(cloud, 5)", "eurodist", "cloud * 1e150", "cloud * 1e-150"]),
    Case("lof(cloud, k = 3)"),
    Case(
        "lof(x, 2)",
        data={"x": np.array([[0.0], [1], [3], [4], [np.inf]])},
        departure=Departure("`lof` refuses infinite coordinates, which R scores.", names_the_row),
    ),
    *refusals(
        "lof(iris)",
        "lof(holes)",
        "lof(cloud, 1)",
        "lof(cloud, 41)",
        "lof(c(1, 2, 3), 2)",
        "lof(dist(c(1, NA, 3)), 2)",
    ),
    Case(
        "counts <- tabulate(as.integer(substr(sprintf('%e', abs(x)), 1, 1)), 9); "
        "test <- chisq.test(counts, p = log10(1 + 1 / 1:9)); "
        "unname(c(counts, test$statistic, test$p.value))",
        "b = benford(x); np.r_[b.counts, b.chisq, b.p_value]",
        data=AMOUNTS,
    ),
    *each(
        "mahalanobis({x}, colMeans({x}), cov({x}))",
        "mahalanobis_scores({x})",
        x=["USArrests", "cloud", "iris4"],
    ),
    Case(
        "f <- kmeans(USArrests, 3); sqrt(rowSums((USArrests - fitted(f))^2))",
        "centre_distance_scores(USArrests, kmeans(USArrests, 3))",
    ),
    Case(
        "rowSums(prcomp(USArrests, scale = TRUE)$x[, 3:4]^2)",
        "reconstruction_scores(USArrests, 2, scale=True)",
    ),
]
