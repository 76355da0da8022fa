from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.job import EVERY_997TH, Job, Peer, blobs, tied, unclustered
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs
from rparity import dist, hclust


def binary(n: int, p: int) -> Callable[[], dict[str, Any]]:
    return lambda: {"x": (gaussian_blobs(n, p) / 4 + unclustered(n, p)()["x"] > 0).astype(int)}


def same_heights(ours: Any, linkage: Any) -> bool:
    return np.allclose(np.sort(ours.height), linkage[:, 2], rtol=1e-10, atol=0)


def linkages(method: str, in_hea: str | None = None) -> list[Peer]:
    def with_fastcluster(x: Any) -> Any:
        import fastcluster

        return fastcluster.linkage(x, method)

    def with_scipy(x: Any) -> Any:
        from scipy.cluster.hierarchy import linkage

        return linkage(x, method)

    def with_hea(x: Any) -> Any:
        from hea import R

        return R.hclust(R.dist(np.asarray(x)), in_hea)

    peers = [
        Peer("fastcluster", with_fastcluster, same_heights),
        Peer("scipy", with_scipy, same_heights),
    ]
    hea = Peer("hea", with_hea, lambda ours, theirs: np.array_equal(ours.merge, theirs.merge))
    return [*peers, hea] if in_hea else peers


def with_tree(n: int) -> Callable[[], dict[str, Any]]:
    """Return a maker of the parts of a tree, which each side puts together in no time."""

    def make() -> dict[str, Any]:
        tree = hclust(dist(gaussian_blobs(n, 5)))
        return {"merge": tree.merge, "height": tree.height, "order": tree.order}

    return make


def on_tree(r: str) -> Case:
    in_r = "structure(list(merge = merge, height = height, order = order), class = 'hclust')"
    return Case(
        r.replace("TREE", in_r), Case(r).port.replace("TREE", "dict(merge=merge, height=height)")
    )


AGNES, DIANA, MONA = Case("agnes(x)"), Case("diana(x)"), Case("mona(x)")
WARD = Case("hclust(dist(x), 'ward.D2')")

JOBS = [
    Job("agnes, 1,700 × 9", AGNES, blobs(1700, 9), 200, linkages("average")),
    Job("agnes, 170 × 5", AGNES, blobs(170, 5)),
    Job("agnes, 9 distinct rows, 1,500 × 2", AGNES, tied(1500, 2)),
    Job(
        "agnes, ward, unclustered, 1,200 × 40",
        Case("agnes(x, method = 'ward')"),
        unclustered(1200, 40),
    ),
    Job("diana, 1,300 × 9", DIANA, blobs(1300, 9), 20),
    Job("diana, 170 × 5", DIANA, blobs(170, 5)),
    Job("diana, tied, 1,000 × 4", DIANA, tied(1000, 4)),
    Job("diana, unclustered, 1,000 × 40", DIANA, unclustered(1000, 40)),
    Job("mona, 6,000 × 45", MONA, binary(6000, 45), 20),
    Job("mona, 170 × 12", MONA, binary(170, 12)),
    Job(
        "hclust(dist(x)), ward.D2, 5,200 × 14",
        WARD,
        blobs(5200, 14),
        10,
        linkages("ward", "ward.D2"),
    ),
    Job(
        "hclust(dist(x)), ward.D2, 170 × 5", WARD, blobs(170, 5), peers=linkages("ward", "ward.D2")
    ),
    Job(
        "hclust(dist(x)), tied, 4,000 × 4",
        Case("hclust(dist(x))"),
        tied(4000, 4),
        peers=linkages("complete", "complete"),
    ),
    Job(
        "hclust(dist(x)), single, 4,000 × 3",
        Case("hclust(dist(x), 'single')"),
        blobs(4000, 3),
        peers=linkages("single", "single"),
    ),
    Job(
        "hclust(dist(x)), centroid, unclustered, 3,000 × 50",
        Case("hclust(dist(x)^2, 'centroid')"),
        unclustered(3000, 50),
    ),
    Job("cutree, 3,000 objects, k = 2 to 10", on_tree("cutree(TREE, 2:10)"), with_tree(3000)),
    Job(
        "cophenetic, 3,000 objects", on_tree("cophenetic(TREE)"), with_tree(3000), part=EVERY_997TH
    ),
    Job(
        "as_dendrogram, 3,000 objects",
        on_tree("attr(as.dendrogram(TREE), 'height')"),
        with_tree(3000),
    ),
    Job("mst, 200 × 5", Case("mst(dist(x))"), blobs(200, 5)),
    Job("mst from coordinates, 30,000 × 5", Case("mst(x)"), blobs(30_000, 5), in_r=False),
    Job("nj, 800 × 5", Case("nj(dist(x))"), blobs(800, 5)),
    Job("nj, 170 × 5", Case("nj(dist(x))"), blobs(170, 5)),
]
