import numpy as np
import pandas as pd

from benchmarks.job import Job
from conformance.cases.discriminants import case, neighbours
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs


def grouped(n, p):
    """Return a maker of blobs `x`, with three groups `g` that follow the first column."""

    def make():
        x = gaussian_blobs(n, p)
        return {"x": x, "g": np.digitize(x.V1, np.quantile(x.V1, [0.3, 0.6])) + 1}

    return make


def classes(n):
    rng = np.random.default_rng(0)
    return lambda: {name: pd.Series(rng.choice(list("pqr"), n), dtype="category") for name in "ab"}


JOBS = [
    *(
        Job(
            f"{call}, {n:,} × {p}",
            Case(f"caret::{call}", Case(call).port, printed=False),
            grouped(n, p),
        )
        for call in ("preProcess(x, 'pca')$rotation", "createDataPartition(g, p = 0.8)")
        for n, p in [(170, 5), (100_000, 12)]
    ),
    *(
        Job(f"{call}, {n:,} × {p}", case(f"{call}$means", printed=False), grouped(n, p))
        for call in ("lda(x, g)", "qda(x, g)")
        for n, p in [(170, 5), (100_000, 12)]
    ),
    *(
        Job(
            f"predict({call}), {n:,} × {p}",
            case(f"predict({call}, x)", printed=False),
            grouped(n, p),
            part=("table(result$class)[[1]]", "(result['class'].codes == 0).sum()"),
        )
        for call in ("lda(x, g)", "qda(x, g)")
        for n, p in [(170, 5), (100_000, 12)]
    ),
    *(
        Job(f"knn, {n:,} × {p}", neighbours("x, x, g, 5", {}, printed=False), grouped(n, p))
        for n, p in [(170, 5), (10_000, 12)]
    ),
]
JOBS += [
    Job(
        f"confusionMatrix, {n:,}",
        Case("caret::confusionMatrix(a, b)", "confusionMatrix(a, b)", printed=False),
        classes(n),
    )
    for n in (170, 100_000)
]
