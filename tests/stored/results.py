"""One result of each class, as users store them.

``python tests/stored/results.py FILE`` pickles them, each with its printed text. The file
``results_d6d75a4.pickle`` was written in this way by that commit, with pandas 3.1.
"""

import pickle
import sys
from pathlib import Path

import rparity
from rparity.values.printing import format_r

CALLS = """kmeans(x, 3) | pam(x, 3) | clara(x, 3) | agnes(x) | diana(x) | hclust(d) | hcut(x, 3)
    | mona(data("animals").dropna()) | as_dendrogram(hclust(d)) | d | daisy(x) | simil(x) | mst(d)
    | nj(d) | silhouette(pam(x, 3)) | summary(silhouette(pam(x, 3))) | summary(pam(x, 3))
    | summary(agnes(x)) | summary(daisy(x)) | clusGap(x, kmeans, 3, B=3, verbose=False)
    | prcomp(x) | summary(prcomp(x)) | princomp(x) | summary(princomp(x)) | loadings(princomp(x))
    | get_pca_var(prcomp(x)) | get_pca_ind(prcomp(x)) | factanal(x, 1) | eigen(cor(x)) | svd(x)
    | varimax(prcomp(x).rotation) | cmdscale(d, eig=True) | isoMDS(d, trace=False)
    | sammon(d, trace=False) | Shepard(d, cmdscale(d)) | stress(d, cmdscale(d))
    | som(as_matrix(x), somgrid(2, 2)) | roc(x.Murder > 8, x.Rape) | benford(x.Assault)
    | threshold_clusters(d, 30) | is_metric(d) | scale(x) | table(x.Murder > 8, x.Rape > 20)
    | table(x.Murder > 8) | summary(x) | summary(x.Rape) | summary(kmeans(x, 2))
    | r.lapply([2, 3], lambda k: kmeans(x, k)) | r.lapply(x, r.mean)"""


def results():
    names = vars(rparity) | {"x": rparity.data("USArrests").iloc[:12]}
    names["d"] = rparity.dist(names["x"])
    rparity.set_seed(1)
    return {call: eval(call, names) for call in map(str.strip, CALLS.split("|"))}


if __name__ == "__main__":
    stored = {call: (value, format_r(value)) for call, value in results().items()}
    Path(sys.argv[1]).write_bytes(pickle.dumps(stored))
