"""One result of each class, as users store them.

``python tests/stored/results.py COMMIT`` pickles the classes that are new in a release, each with
its printed text. Each file ``results_COMMIT.pickle`` was written by the rparity of that commit,
with pandas 3.1.
"""

import pickle
import sys
from pathlib import Path

import rparity
from rparity.values.printing import format_r

_FIRST = """kmeans(x, 3) | pam(x, 3) | clara(x, 3) | agnes(x) | diana(x) | hclust(d) | hcut(x, 3)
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
_SECOND = """lm("Murder ~ .", x) | summary(lm("Murder ~ .", x)) | r.aov("Murder ~ Rape", x)
    | summary(r.aov("Murder ~ Rape", x)) | r.anova(lm("Murder ~ .", x)) | density(x.Rape)
    | r.corr_test(x) | r.t_test(x.Rape) | r.by(x.Rape, x.Murder > 8, r.mean) | summary(svd(x))
    | summary(table(x.Murder > 8, x.Rape > 20)) | cut(as_dendrogram(hclust(d)), h=100)
    | dendlist(hclust(d), hclust(d, "single")) | color_branches(hclust(d), 3)
    | r.as_phylo(hclust(d)) | cutree(hclust(d), [2, 3]) | dbscan(x, 60, 2) | fpc_dbscan(x, 60, 2)
    | fanny(x, 2) | summary(fanny(x, 2)) | emControl() | mclustBIC(x, 2, "EII")
    | summary(mclustBIC(x, 2, "EII")) | Mclust(x, 2, "EEE") | Mclust(x, 2, "VEI")
    | summary(Mclust(x, 2, "EEE")) | predict(Mclust(x, 2, "EEE"), x) | hkmeans(x, 3)
    | boxplot(x.Rape, plot=False) | hist(x.Rape, plot=False) | corrplot(cor(x)) | heatmap(scale(x))
    | heatmap_2(scale(x)) | pheatmap(x) | get_clust_tendency(x, 5, graph=False)
    | PCA(x, graph=False) | PCA(data("iris").iloc[::10], quali_sup=5, graph=False)
    | summary(PCA(x, graph=False)) | dimdesc(PCA(x, graph=False)) | KMO(x) | cortest_bartlett(x)
    | fa(x, 1) | principal(x, 2) | fa_parallel(x, n_iter=2, plot=False)
    | cluster_stats(d, cutree(hclust(d), 3))
    | cluster_stats(d, cutree(hclust(d), 3), cutree(hclust(d), 2), compareonly=True)
    | eclust(x, "kmeans", 2, graph=False) | eclust(x, "pam", 2, graph=False)
    | eclust(x, "clara", 2, graph=False) | eclust(x, "fanny", 2, graph=False)
    | eclust(x, "hclust", 2, graph=False) | eclust(x, "agnes", 2, graph=False)
    | eclust(x, "diana", 2, graph=False) | r.sapply(x, lambda v: r.list(v.min(), "a"))
    | r.list(r.named("a", 1), 2) | NbClust(x, max_nc=4, method="ward.D2", index="ch")
    | adclus(cor(x), 2) | summary(clara(x, 3)) | summary(diana(x)) | as_hclust(agnes(x))
    | summary(mona(data("animals").dropna())) | summary(som(as_matrix(x), somgrid(2, 2)))
    | stress_by_dimension(d, 2) | cutree(hclust(dist(x.to_numpy())), [2, 3])
    | cutree(relabelled, 3)"""
CALLS = {
    commit: [call.strip() for call in calls.split("|")]
    for commit, calls in {"d6d75a4": _FIRST, "91a5736": _SECOND}.items()
}


def path_of(commit):
    return Path(__file__).with_name(f"results_{commit}.pickle")


def results(commit):
    names = vars(rparity) | {"x": rparity.data("USArrests").iloc[:12]}
    names["d"] = rparity.dist(names["x"])
    names["relabelled"] = rparity.hclust(names["d"])
    names["relabelled"].labels = list("abcdefghijkl")
    rparity.set_seed(1)
    return {call: eval(call, names) for call in CALLS[commit]}


if __name__ == "__main__":
    stored = {call: (value, format_r(value)) for call, value in results(sys.argv[1]).items()}
    path_of(sys.argv[1]).write_bytes(pickle.dumps(stored))
