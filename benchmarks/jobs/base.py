import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.job import EVERY_997TH, Job, Peer, blobs
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs

_FOLDER = tempfile.TemporaryDirectory(prefix="rparity-benchmark-")
Maker = Callable[[int, int], Callable[[], dict[str, Any]]]


def holed(n: int, p: int) -> Callable[[], dict[str, Any]]:
    return lambda: {"x": gaussian_blobs(n, p).mask(np.random.default_rng(0).random((n, p)) < 0.01)}


def grouped(n: int, p: int) -> Callable[[], dict[str, Any]]:
    def make() -> dict[str, Any]:
        rng = np.random.default_rng(0)
        kind = pd.Categorical(rng.choice(["setosa", "versicolor", "virginica"], n))
        x = gaussian_blobs(n, p - 2).round(4)
        return {"x": x.assign(cluster=rng.integers(1, 8, n), kind=kind)}

    return make


def saved(n: int, p: int) -> Callable[[], dict[str, Any]]:
    def make() -> dict[str, Any]:
        path = Path(_FOLDER.name) / f"{n}.csv"
        grouped(n, p)()["x"].to_csv(path, index=False)
        return {"x": str(path)}

    return make


def counted(n: int, p: int) -> Callable[[], dict[str, Any]]:
    return lambda: {"n": n * p, "p": p, "x": np.arange(n * p, dtype=float)}


def sizes(name: str, case: Case, data: Maker, n: int, p: int, **options: Any) -> list[Job]:
    """Return the job at a working size and at a class's size."""
    return [
        Job(f"{name}, {n:,} × {p}", case, data(n, p), **options),
        Job(f"{name}, 170 × 5", case, data(170, 5), **options),
    ]


HEAD = ("head(result, 500)",) * 2
PRINT = Case("print(x); NULL", "print_r(x)")
XTABS = Case("xtabs(~ cluster + kind, x)", "xtabs('~ cluster + kind', x)")
AGGREGATE = Case("aggregate(. ~ kind, x, mean)", "aggregate('. ~ kind', x, mean)")

JOBS = [
    *sizes("scale", Case("scale(x)"), blobs, 100_000, 20, part=EVERY_997TH),
    *sizes("cov", Case("cov(x)"), blobs, 100_000, 20),
    *sizes("cor, Pearson", Case("cor(x)"), blobs, 100_000, 20),
    Job("cor, Pearson, 500 × 400", Case("cor(x)"), blobs(500, 400)),
    *sizes("cor, pairwise", Case("cor(x, use = 'pairwise')"), holed, 50_000, 20),
    *sizes("cor, Spearman", Case("cor(x, method = 'spearman')"), blobs, 50_000, 20),
    *sizes("cor, Kendall", Case("cor(x, method = 'kendall')"), blobs, 1500, 8),
    *sizes("var", Case("var(x)"), counted, 200_000, 10),
    *sizes("sd", Case("sd(x)"), counted, 200_000, 10),
    *sizes("apply, sd of columns", Case("apply(x, 2, sd)"), blobs, 100_000, 20),
    *sizes("apply, mean of rows", Case("apply(x, 1, mean)"), blobs, 50_000, 20),
    *sizes(
        "apply, own function of rows",
        Case("apply(x, 1, function(o) max(o))", "apply(x, 1, lambda o: o.max())"),
        blobs,
        20_000,
        10,
        peers=[Peer("pandas", lambda x: x.apply(lambda o: o.max(), axis=1), np.array_equal)],
    ),
    *sizes(
        "apply, own arithmetic on rows",
        Case("apply(x, 1, function(o) sum(o^2))", "apply(x, 1, lambda o: (o**2).sum())"),
        blobs,
        5000,
        10,
    ),
    *sizes("table", Case("table(a = x$cluster, b = x$kind)"), grouped, 1_000_000, 3),
    *sizes("xtabs", XTABS, grouped, 1_000_000, 3),
    *sizes("aggregate", AGGREGATE, grouped, 100_000, 10),
    *sizes("summary", Case("summary(x)"), grouped, 200_000, 10),
    *sizes("matrix", Case("matrix(x, ncol = p)"), counted, 200_000, 10, part=EVERY_997TH),
    *sizes("na_omit", Case("dim(na.omit(x))", "list(na_omit(x).shape)"), holed, 100_000, 20),
    *sizes("sample", Case("sample(n)"), counted, 100_000, 10, part=EVERY_997TH),
    *sizes("runif", Case("runif(n)"), counted, 200_000, 10, part=EVERY_997TH),
    *sizes("rnorm", Case("rnorm(n)"), counted, 200_000, 10, part=EVERY_997TH),
    *sizes("print_r", PRINT, grouped, 5000, 10),
    *sizes("read_csv", Case("read.csv(x)"), saved, 100_000, 10, part=HEAD),
]
