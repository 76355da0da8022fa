from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.job import EVERY_997TH, Job, blobs
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs


def mixed(n: int) -> Callable[[], dict[str, Any]]:
    def make() -> dict[str, Any]:
        x = gaussian_blobs(n, 12)
        kinds = {name: pd.qcut(x[name], 4, labels=list("abcd")) for name in x.columns[:4]}
        kinds |= {name: kinds[name].cat.as_unordered() for name in x.columns[:2]}
        return {"x": x.assign(**kinds, V12=x["V12"] > 0)}

    return make


def with_moments(n: int, p: int) -> Callable[[], dict[str, Any]]:
    def make() -> dict[str, Any]:
        x = gaussian_blobs(n, p)
        return {"x": x, "m": x.mean().to_numpy(), "s": np.cov(x.T)}

    return make


def pairs(name: str, r: str, data: Callable[[], dict[str, Any]]) -> Job:
    return Job(name, Case(r), data, part=EVERY_997TH)


MAHALANOBIS = Case("mahalanobis(x, m, s)")

JOBS = [
    pairs("daisy, Gower, 3,000 × 12", "daisy(x)", mixed(3000)),
    pairs("daisy, Gower, 170 × 12", "daisy(x)", mixed(170)),
    pairs("daisy, Euclidean, 3,000 × 12", "daisy(x, stand = TRUE)", blobs(3000, 12)),
    pairs("get_dist, Pearson, 2,000 × 20", "get_dist(x, 'pearson')", blobs(2000, 20)),
    pairs("get_dist, Kendall, 500 × 20", "get_dist(x, 'kendall')", blobs(500, 20)),
    Job("mahalanobis, 200,000 × 10", MAHALANOBIS, with_moments(200_000, 10)),
    Job("mahalanobis, 170 × 5", MAHALANOBIS, with_moments(170, 5)),
    pairs("simil, cosine, 3,000 × 20", "simil(x, 'cosine')", blobs(3000, 20)),
    pairs("simil, Jaccard, 3,000 × 20", "simil(x > 0, 'Jaccard')", blobs(3000, 20)),
    pairs("simil, Gower, 100 × 12", "simil(x)", mixed(100)),
    Job("is_metric, 1,500 objects", Case("is_metric(dist(x))"), blobs(1500, 5), in_r=False),
]
