from typing import Any

import numpy as np

from benchmarks.job import Job, Peer, blobs
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs
from rparity import dist
from rparity.verify.compare import ITERATION


def scikit_learn(eps: float) -> list[Peer]:
    def run(x: Any) -> Any:
        from sklearn.cluster import DBSCAN

        return DBSCAN(eps).fit(x).labels_ + 1

    return [Peer("scikit-learn", run, lambda ours, theirs: np.array_equal(ours.cluster, theirs))]


def labelled(n: int, with_dist: bool) -> Any:
    def make() -> dict[str, Any]:
        a, b = np.random.default_rng(0).integers(1, 7, (2, n))
        return {"a": a, "b": b} | ({"d": dist(gaussian_blobs(n, 5))} if with_dist else {})

    return make


def of(package: str, call: str, **options: Any) -> Case:
    return Case(f"{package}::{call}", Case(call).port, **options)


FANNY = Case("fanny(x, 4, memb.exp = 1.5)")  # so that all four clusters are crisp
MCLUST = Case("suppressMessages(library(mclust)); mclust::Mclust(x)", "Mclust(x)", rules=ITERATION)
CHOICE = ("c(result$G, result$bic)", "np.array([result.G, result.bic])")
CLUSTERS = ("result$cluster", "result.cluster")
FPC = Case("fpc::dbscan(x, 0.6)", "fpc_dbscan(x, 0.6)")
HOPKINS = Case(
    "options(factoextra.warn_hopkins = FALSE); get_clust_tendency(x, 100, FALSE)",
    "get_clust_tendency(x, 100, False)",
)

JOBS = [
    *(
        Job(
            f"dbscan, {n:,} × 3",
            of("dbscan", f"dbscan(x, {eps})"),
            blobs(n, 3),
            2,
            scikit_learn(eps),
        )
        for n, eps in ((200, 1.0), (100_000, 0.3))
    ),
    *(Job(f"fpc_dbscan, {n:,} × 3", FPC, blobs(n, 3)) for n in (200, 3_000)),
    *(
        Job(f"kNNdist, {n:,} × 3", of("dbscan", "kNNdist(x, 4)"), blobs(n, 3))
        for n in (200, 100_000)
    ),
    *(Job(f"fanny, {n:,} × 4, k = 4", FANNY, blobs(n, 4)) for n in (150, 600)),
    *(Job(f"Mclust, {n:,} × 4", MCLUST, blobs(n, 4), part=CHOICE) for n in (200, 1_500)),
    *(
        Job(
            f"adjustedRandIndex, {n:,}", of("mclust", "adjustedRandIndex(a, b)"), labelled(n, False)
        )
        for n in (200, 1_000_000)
    ),
    *(
        Job(f"cluster_stats, {n:,}", of("fpc", "cluster.stats(d, a, b)"), labelled(n, True))
        for n in (200, 3_000)
    ),
    *(
        Job(f"{name}, {n:,} × 5", Case(call), blobs(n, 5), part=CLUSTERS)
        for name, call in (
            ("hkmeans", "hkmeans(x, 5)"),
            ("eclust", "eclust(x, 'kmeans', 5, graph = FALSE)"),
        )
        for n in (200, 4_000)
    ),
    *(Job(f"get_clust_tendency, {n:,} × 5", HOPKINS, blobs(n, 5)) for n in (200, 50_000)),
]
