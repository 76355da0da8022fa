from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.job import Job, Peer, blobs
from conformance.case import Case

TOTALS = ("c(result$withinss, result$size)", "np.append(result.withinss, result.size)")


def noise(n: int, p: int) -> Callable[[], dict[str, Any]]:
    """Return a maker of `x`, a bare matrix with no clusters."""
    return lambda: {"x": np.random.default_rng(1).normal(size=(n, p))}


def ratings(n: int, p: int) -> Callable[[], dict[str, Any]]:
    """Return a maker of `x`, a bare matrix of scores from 1 to 5, which has many ties."""
    return lambda: {"x": np.random.default_rng(2).integers(1, 6, (n, p)).astype(float)}


def same_labels(ours: Any, theirs: Any) -> bool:
    return np.array_equal(ours.cluster, theirs)


def kmeans_peers(k: int, nstart: int = 1) -> list[Peer]:
    def scikit_learn(x: Any) -> Any:
        from sklearn.cluster import KMeans

        return KMeans(k, n_init=nstart, random_state=1).fit(x).labels_ + 1

    return [Peer("scikit-learn", scikit_learn, same_labels)]


def kmeans_job(name: str, data: Any, k: int, nstart: int = 1, target: float = 2) -> Job:
    case = Case(f"kmeans(x, {k}, nstart = {nstart})")
    name = f"kmeans, {name}, k = {k}" + f", {nstart} starts" * (nstart > 1)
    return Job(name, case, data, target, kmeans_peers(k, nstart), TOTALS)


JOBS = [
    kmeans_job("120,000 × 12", blobs(120_000, 12), 9, target=4),
    kmeans_job("20,000 × 8", blobs(20_000, 8), 6, nstart=25, target=5),
    kmeans_job("170 × 5", blobs(170, 5), 4, target=1),
    kmeans_job("unclustered 50,000 × 10", noise(50_000, 10), 5),
    kmeans_job("tied 50,000 × 6", ratings(50_000, 6), 8, nstart=5),
    kmeans_job("5,000 × 200", blobs(5000, 200), 40),
    *(
        Job(
            f"kmeans, {algorithm}, 50,000 × 10, k = 9",
            Case(f"kmeans(x, 9, 30, algorithm = '{algorithm}')"),
            blobs(50_000, 10),
            part=TOTALS,
        )
        for algorithm in ("Lloyd", "MacQueen")
    ),
]
