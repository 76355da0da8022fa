"""Large inputs, for our time and memory alone: R would take minutes on most of them."""

from benchmarks.job import Job, blobs
from conformance.harness.case import Case


def large(name: str, code: str, n: int, p: int) -> Job:
    return Job(f"{name}, {n:,} × {p}", Case(code), blobs(n, p), in_r=False)


JOBS = [
    large("kmeans, k = 9", "kmeans(x, 9)", 1_200_000, 12),
    large("kmeans, k = 9", "kmeans(x, 9)", 5_000_000, 10),
    large("pam, k = 11", "pam(x, 11)", 26_000, 9),
    large("agnes", "agnes(x)", 17_000, 9),
    large("diana", "diana(x)", 13_000, 9),
    large("hclust(dist(x)), ward.D2", "hclust(dist(x), 'ward.D2')", 30_000, 14),
    large("prcomp", "prcomp(x)", 900_000, 80),
    large("cmdscale(dist(x))", "cmdscale(dist(x))", 19_000, 9),
    large("fviz_nbclust silhouette", "fviz_nbclust(x, kmeans)", 28_000, 5),
]
