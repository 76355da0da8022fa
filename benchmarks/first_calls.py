"""What a student meets first: a short lab, and single calls, in a new process with no cache."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import rparity
from benchmarks.timing import Timing

_OUR_LAB = """
from rparity import *
x = scale(data("USArrests"))
set_seed(1)
groups = kmeans(x, 4, nstart=10).cluster
d = dist(x)
pam(x, 4), cutree(hclust(d), 4), silhouette(groups, d), prcomp(x), cmdscale(d), isoMDS(d)
"""
_PEER_LAB = """
import sys
import kmedoids
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.manifold import MDS, ClassicalMDS
from sklearn.metrics import silhouette_samples
from sklearn.preprocessing import scale
x = scale(pd.read_csv(sys.stdin, index_col=0))
groups = KMeans(4, n_init=10, random_state=1).fit(x).labels_
d = pdist(x)
kmedoids.fastpam1(squareform(d), 4, init="build"), fcluster(linkage(d, "complete"), 4, "maxclust")
silhouette_samples(x, groups), PCA().fit_transform(x), ClassicalMDS().fit_transform(x)
MDS(metric_mds=False, init="classical_mds").fit_transform(x)
"""
_R_LAB = """library(cluster); x <- scale(USArrests); set.seed(1)
groups <- kmeans(x, 4, nstart = 10)$cluster; d <- dist(x)
all <- list(pam(x, 4), cutree(hclust(d), 4), silhouette(groups, d), prcomp(x), cmdscale(d))
map <- MASS::isoMDS(d)"""

# A method that takes a fit is timed together with the making of that fit.
CALLS = [
    *("scale(x)", "cor(x)", "svd(x)", "eigen(cov(x))", "lm('Sepal.Length ~ .', iris)"),
    *("dist(x)", "daisy(iris)", "simil(x)", "get_dist(x, 'kendall')"),
    *("mahalanobis(x, x.mean(), cov(x))", "is_metric(d), is_ultrametric(d), is_additive(d)"),
    *("kmeans(x, 3)", "kmeans(x, 3, nstart=25)", "pam(x, 3)", "clara(x, 3)", "fanny(x, 3)"),
    *("Mclust(x)", "dbscan(x, 0.5)", "fpc_dbscan(x, 0.5)", "kNNdist(x, 4)"),
    *("threshold_clusters(x, 0.5)", "adclus(cor(x), 2)"),
    *("hclust(d)", "agnes(x)", "diana(x)", "mona(x > x.median())", "mst(d)", "nj(d)"),
    *("cophenetic(hclust(d))", "cutree(hclust(d), 3)", "entanglement(hclust(d), agnes(d))"),
    *("prcomp(x)", "princomp(x)", "dimdesc(PCA(x, graph=False))", "cmdscale(d)"),
    *("isoMDS(d_distinct)", "sammon(d_distinct)", "Shepard(d, plane), stress(d, plane)"),
    *("stress_by_dimension(d_distinct)", "som(x, somgrid(4, 4))", "factanal(x, 1)"),
    *("varimax(prcomp(x).rotation), promax(prcomp(x).rotation)", "principal(x, 2)", "fa(x, 1)"),
    *("factor_scores(x, principal(x, 2))", "oblimin(prcomp(x).rotation.iloc[:, :2])"),
    *("describeBy(x, groups)", "corresp(x.round())"),
    *("fa_parallel(x, plot=False)", "KMO(x), cortest_bartlett(x)"),
    *("silhouette(groups, d)", "cluster_stats(d, groups)", "wss(x, groups), bss(x, groups)"),
    *("adjustedRandIndex(groups, iris.Species)", "clusGap(x, kmeans, 5, 20)"),
    *("NbClust(x, method='ward.D2')", "hcut(x, 3)", "hkmeans(x, 3)"),
    *("eclust(x, 'kmeans', 3, graph=False)", "get_clust_tendency(x, 50, graph=False)"),
    *("lof(x)", "mahalanobis_scores(x)", "reconstruction_scores(x, 2)"),
    *("centre_distance_scores(x, kmeans(x, 3))", "auc(groups == 1, x.iloc[:, 0])"),
    "benford(x.iloc[:, 0])",
    *("alpha(x, warnings=False)",),
    *("HCPC(x, graph=False)",),
    *(
        "cmeans(x, 3)",
        "pamk(x)",
        "kmeansruns(x)",
    ),
    *(
        "CA(x, graph=False)",
        "MCA(x > x.median(), graph=False)",
    ),
    *(
        "glm('Species ~ Sepal.Width', 'binomial', iris)",
        "cancor(plane, x.iloc[:, 2:])",
    ),
    *(
        "predict(lda(x, groups))",
        "predict(qda(x, groups))",
        "knn(x, x, groups, 3)",
    ),
]
COMPILES = ", which says that it compiles"
_FIRST_CALL = """
import sys, time
import numpy as np
from rparity import *
from rparity import PCA
iris = data("iris")
x, plane, groups = iris.iloc[:, :4], iris.iloc[:, :2], iris.Species.cat.codes + 1
def distances(rows):  # with no kernel of ours
    square = np.linalg.norm(rows[:, None] - rows, axis=2)
    return Dist(square[np.triu_indices(len(rows), 1)], len(rows))
d, d_distinct = distances(x.to_numpy()), distances(x.drop_duplicates().to_numpy())
start = time.perf_counter()
{call}
print("", time.perf_counter() - start, "numba" in sys.modules)
"""


def _run(command: list[str], given: str = "") -> tuple[float, str]:
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty}
        start = time.perf_counter()
        done = subprocess.run(
            command, input=given, env=environment, capture_output=True, text=True, check=True
        )
        return time.perf_counter() - start, done.stdout


def _lab() -> Timing:
    compileall.compile_dir(Path(rparity.__file__).parent, quiet=1)  # as pip does on installing
    commands = [[sys.executable, "-c", _OUR_LAB], [sys.executable, "-c", _PEER_LAB]]
    commands.append(["Rscript", "-e", _R_LAB])
    table = rparity.data("USArrests").to_csv()
    rounds = [[_run(command, table)[0] for command in commands] for _ in range(5)]
    ours, peer, in_r = map(statistics.median, zip(*rounds, strict=True))
    return Timing("A short lab", ours, in_r, None, [("scikit-learn", peer, False)])


def _first_call(call: str) -> Timing:
    *_, seconds, compiled = _run([sys.executable, "-c", _FIRST_CALL.format(call=call)])[1].split()
    return Timing(f"`{call}`{COMPILES if compiled == 'True' else ''}", float(seconds))


FIRST_CALLS: dict[str, Callable[[], Timing]] = {
    f"first call of {call}": partial(_first_call, call) for call in CALLS
}
SHORT_LAB: dict[str, Callable[[], Timing]] = {"short lab": _lab}
