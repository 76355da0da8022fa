from typing import Any

import numpy as np

from benchmarks.job import Job, Peer, blobs, tied, unclustered
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs
from rparity import dist


def labelled_dist(n: int) -> Any:
    return lambda: {"d": dist(gaussian_blobs(n, 5)), "labels": np.arange(n) % 6 + 1}


def scikit_learn(d: Any, labels: Any) -> Any:
    from scipy.spatial.distance import squareform
    from sklearn.metrics import silhouette_samples

    return silhouette_samples(squareform(np.asarray(d)), labels, metric="precomputed")


WIDTHS = [Peer("scikit-learn", scikit_learn, lambda a, b: np.allclose(a["sil_width"], b))]
GAP = Case("fviz_nbclust(x, kmeans, 'gap_stat', nstart = 25, nboot = 20, verbose = FALSE)")
SILHOUETTE = Case("fviz_nbclust(x, kmeans, 'silhouette')")

JOBS = [
    Job("fviz_nbclust gap, 400 × 5, 25 starts, 20 samples", GAP, blobs(400, 5), 8),
    Job("fviz_nbclust gap, tied 150 × 4, 25 starts, 20 samples", GAP, tied(150, 4, 5)),
    Job("fviz_nbclust silhouette, 2,800 × 5", SILHOUETTE, blobs(2800, 5), 8),
    Job("fviz_nbclust silhouette, unclustered 1,000 × 30", SILHOUETTE, unclustered(1000, 30)),
    Job("fviz_nbclust wss, 2,000 × 5", Case("fviz_nbclust(x, kmeans, 'wss')"), blobs(2000, 5)),
    Job("fviz_nbclust silhouette, pam, 600 × 5", Case("fviz_nbclust(x, pam)"), blobs(600, 5)),
    Job("clusGap, pam, 200 × 4", Case("clusGap(x, pam, 8, 20, verbose = FALSE)"), blobs(200, 4)),
    Job("clusGap, hcut, 200 × 4", Case("clusGap(x, hcut, 8, 20, verbose = FALSE)"), blobs(200, 4)),
    Job(
        "silhouette, 4,000 objects",
        Case("silhouette(labels, d)"),
        labelled_dist(4000),
        peers=WIDTHS,
    ),
    Job("silhouette, 170 objects", Case("silhouette(labels, d)"), labelled_dist(170), 1, WIDTHS),
    Job("hcut, 2,000 × 6", Case("hcut(x, 5)"), blobs(2000, 6)),
    Job("NbClust, 300 × 5", Case("NbClust(x, max.nc = 10, method = 'kmeans')"), blobs(300, 5)),
    Job("fviz_cluster, 2,000 × 6", Case("fviz_cluster(kmeans(x, 5), x)"), blobs(2000, 6)),
    Job("fviz_silhouette, 500 × 6", Case("fviz_silhouette(pam(x, 5))"), blobs(500, 6)),
]
