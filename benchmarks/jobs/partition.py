from typing import Any

import numpy as np

from benchmarks.job import Job, Peer, blobs, tied, unclustered
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs
from rparity import dist

MEDOIDS = (
    "c(result$i.med, result$clusinfo)",
    "np.append(result.i_med, np.ravel(result.clusinfo, 'F'))",
)
TOTALS = ("c(result$withinss, result$size)", "np.append(result.withinss, result.size)")


def same_labels(ours: Any, theirs: Any) -> bool:
    return np.array_equal(ours.cluster, theirs)


def kmeans_peers(k: int, nstart: int = 1) -> list[Peer]:
    def scikit_learn(x: Any) -> Any:
        from sklearn.cluster import KMeans

        return KMeans(k, n_init=nstart, random_state=1).fit(x).labels_ + 1

    def hea(x: Any) -> Any:
        from hea import R

        R.set_seed(1)
        return np.asarray(R.kmeans(np.asarray(x), k, nstart=nstart).cluster)

    return [Peer("hea", hea, same_labels), Peer("scikit-learn", scikit_learn, same_labels)]


def pam_peers(k: int) -> list[Peer]:
    def fastpam1(x: Any) -> Any:
        import kmedoids
        from scipy.spatial.distance import cdist

        return kmedoids.fastpam1(cdist(x, x), k, init="build").medoids + 1

    return [Peer("kmedoids", fastpam1, lambda ours, theirs: set(ours.id_med) == set(theirs))]


def with_dist(n: int, p: int) -> Any:
    return lambda: {"d": dist(gaussian_blobs(n, p))}


def kmeans_job(name: str, data: Any, k: int, nstart: int = 1, target: float = 2) -> Job:
    case = Case(f"kmeans(x, {k}, nstart = {nstart})")
    name = f"kmeans, {name}, k = {k}" + (f", {nstart} starts" if nstart > 1 else "")
    return Job(name, case, data, target, kmeans_peers(k, nstart), TOTALS)


JOBS = [
    kmeans_job("120,000 × 12", blobs(120_000, 12), 9, target=4),
    kmeans_job("20,000 × 8", blobs(20_000, 8), 6, nstart=25, target=5),
    kmeans_job("100,000 × 10", blobs(100_000, 10), 8, nstart=25),
    kmeans_job("170 × 5", blobs(170, 5), 4, target=1),
    kmeans_job("unclustered 50,000 × 10", unclustered(50_000, 10), 5),
    kmeans_job("tied 50,000 × 6", tied(50_000, 6, 5), 8, nstart=5),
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
    Job("pam, 2,600 × 9, k = 11", Case("pam(x, 11)"), blobs(2600, 9), 20, pam_peers(11)),
    Job("pam, 170 × 5, k = 4", Case("pam(x, 4)"), blobs(170, 5), peers=pam_peers(4)),
    Job(
        "pam, unclustered 1,500 × 20, k = 3",
        Case("pam(x, 3)"),
        unclustered(1500, 20),
        peers=pam_peers(3),
    ),
    Job(
        "pam, 9 distinct rows, 1,500 × 2, k = 6",
        Case("pam(x, 6)"),
        tied(1500, 2),
        peers=pam_peers(6),
    ),
    Job("pam, 500 × 4, k = 60", Case("pam(x, 60)"), blobs(500, 4), peers=pam_peers(60)),
    Job("pam of a dist, 2,000 objects, k = 2", Case("pam(d, 2)"), with_dist(2000, 6)),
    Job("clara, 200,000 × 10, k = 7", Case("clara(x, 7)"), blobs(200_000, 10), part=MEDOIDS),
    Job(
        "clara, 5,000 × 6, 50 samples of 200",
        Case("clara(x, 5, samples = 50, sampsize = 200)"),
        blobs(5000, 6),
    ),
    Job("clara, 3,000 × 4, k = 4", Case("clara(x, 4)"), blobs(3000, 4)),
    Job(
        "threshold_clusters, 100,000 × 5",
        Case("threshold_clusters(x, 0.6)"),
        blobs(100_000, 5),
        in_r=False,
    ),
    Job(
        "adclus, 16 objects, k = 8",
        Case("adclus(s, 8)"),
        lambda: {"s": np.corrcoef(gaussian_blobs(16, 12))},
        in_r=False,
    ),
]
