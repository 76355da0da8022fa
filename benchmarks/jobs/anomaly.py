from typing import Any

import numpy as np

from benchmarks.job import Job, Peer, blobs
from conformance.harness.case import Case


def sklearn_lof(x: Any) -> Any:
    from sklearn.neighbors import LocalOutlierFactor

    return -LocalOutlierFactor(4).fit(x).negative_outlier_factor_


def sklearn_auc(y: Any, x: Any) -> Any:
    from sklearn.metrics import roc_auc_score

    return roc_auc_score(y, x)


def scored() -> dict[str, Any]:
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, 200_000)
    return {"y": y, "x": y + rng.normal(size=len(y))}


JOBS = [
    Job(
        "lof, 100,000 × 5",
        Case("lof(x)"),
        blobs(100_000, 5),
        peers=[Peer("scikit-learn", sklearn_lof, np.allclose)],
    ),
    Job("lof(dist(x)), 2,000 × 9", Case("lof(dist(x), 10)"), blobs(2000, 9)),
    Job(
        "auc, 200,000 scores",
        Case("auc(y, x)"),
        scored,
        peers=[Peer("scikit-learn", sklearn_auc, np.isclose)],
    ),
    Job(
        "mahalanobis_scores, 100,000 × 12",
        Case("mahalanobis(x, colMeans(x), cov(x))", "mahalanobis_scores(x)"),
        blobs(100_000, 12),
    ),
    Job(
        "benford, 200,000 numbers",
        Case(
            "tabulate(as.integer(substr(sprintf('%.15e', abs(x)), 1, 1)), 9)", "benford(x).counts"
        ),
        scored,
    ),
]
