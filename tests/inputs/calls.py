"""A call of every public function, on a table `x`, a count `k` and the rows' `groups`."""

import contextlib
import io
import re
import sys

import numpy as np
import pandas as pd

import rparity
from rparity.verify.from_python import from_python

N = 17  # no component but a per-row one has this length
_rng = np.random.default_rng(5)
PLAIN = pd.DataFrame(
    np.rint(_rng.normal(50, 12, (N, 1)) + _rng.normal(0, 9, (N, 4))), columns=list("abcd")
)

COMPUTING = """
aggregate(x, [groups], sd)
apply(x, 1, sd)
apply(x, 2, lambda column: column.max())
attr(dist(x), "Size")
cor(x)
cor(x, method="spearman", use="complete")
cov(x, x)
var(x)
head(x, k)
matrix(x, ncol=k)
na_omit(x)
names(prcomp(x))
print_r(dist(x), k)
sample(first, k)
rnorm(k, first)
runif(k, 0, first)
scale(x)
sd(first)
summary(first)
len(summary(x))
table(first, groups)
xtabs(first, groups)
as_dist(cov(x))
as_matrix(x)
as_matrix(dist(x))
daisy(x, "gower")
summary(daisy(scale(x), stand=True))
dist(x)
get_dist(x, "pearson")
is_additive(dist(x))
is_metric(dist(x))
is_ultrametric(dist(x))
mahalanobis(x, [50] * np.shape(x)[1], cov(x))
simil(x, "cosine")
similarity_to_dist(simil(x, "correlation"))
adclus(simil(x, "cosine"), k)
clara(x, k)
summary(clara(x, k))
kmeans(x, k, nstart=k)
fitted(kmeans(x, k))
pam(x, k)
summary(pam(dist(x), k))
threshold_clusters(x, 25)
agnes(x)
summary(agnes(x))
coef(agnes(x))
as_dendrogram(hclust(dist(x)))
as_hclust(diana(x))
cophenetic(agnes(x))
cutree(hclust(dist(x)), k)
cutree(agnes(x), [2, k])
diana(x)
hclust(dist(x), "ward.D2")
from_linkage(to_linkage(agnes(x)))
mona(scale(x) > 0)
mst(x)
nj(dist(x))
Shepard(dist(x), cmdscale(dist(x), k))
cmdscale(dist(x), k, eig=True)
eigen(cov(x))
factanal(x, 1, scores="regression")
getCodes(som(x, somgrid(k, 2), rlen=k))
som(x, somgrid(k, 2), rlen=k)
summary(som(x, somgrid(k, 2), rlen=k))
get_eigenvalue(prcomp(x))
get_eig(prcomp(x))
get_pca_ind(prcomp(x))
get_pca_var(princomp(x))
isoMDS(dist(x), k=k, maxit=k)
sammon(dist(x), k=k, niter=k)
loadings(princomp(x, cor=True))
prcomp(x, scale=True, rank=k)
summary(prcomp(x))
predict(prcomp(x), x)
princomp(x)
summary(princomp(x))
promax(x, k)
varimax(x)
stress(dist(x), x)
stress_by_dimension(dist(x), k)
svd(x, k, k)
auc(groups > 1, first)
roc(groups > 1, first)
benford(first)
centre_distance_scores(x, kmeans(x, k).centers)
lof(x, k)
mahalanobis_scores(x)
reconstruction_scores(x, k)
NbClust(x, max_nc=k + 2, method="kmeans", index="ch")
bss(x, groups)
wss(x, groups)
clusGap(x, kmeans, k, B=k)
hcut(x, k)
maxSE(first, first)
silhouette(groups, dist(x))
summary(silhouette(pam(x, k)))
sortSilhouette(silhouette(groups, dist(x)))
augment(prcomp(x))[".fittedPC1"].to_numpy().sum()
cov2cor(cov(x))
write_csv(x)
cut(first, k).codes.sum()
density(first).y
glance(kmeans(x, k))
np.nansum(jitter(first))
coef(lm("y ~ x", {"y": groups, "x": x}))
residuals(lm("y ~ x", {"y": groups, "x": x})).sum()
model_matrix("~ x", {"x": x}).sum()
mvrnorm(k, [0, 0, 0, 0], cov(x))
pretty(first)
reorder(groups, first).codes.sum()
tidy(kmeans(x, k))["withinss"]
density(first)
hist(first, plot=False)
boxplot(first, plot=False)
lm("y ~ x", {"y": first, "x": groups})
summary(lm("y ~ x", {"y": first, "x": groups}))
dbscan(x, 20, k)
fpc_dbscan(x, 20, k)
kNNdist(x, k)
fanny(x, k)
Mclust(x, k, "EII")
mclustBIC(x, k, "EII")
hkmeans(x, k)
eclust(x, "pam", k, graph=False)
get_clust_tendency(x, k, False)
adjustedRandIndex(groups, groups)
cluster_stats(dist(x), groups)
predict(kmeans(x, k), x)
principal(x, 2)
fa(x, 1)
factor_scores(x, principal(x, 2))
predict(principal(x, 2), x)
smc(x)
summary(principal(x, 2))
factor_pa(x)
fa_sort(principal(x, 2).loadings).to_numpy()
factor_congruence(principal(x, 2), principal(x, 1))
GPForth(principal(x, 2).loadings, Random_Start(2))
GPFoblq(principal(x, 2).loadings)
Varimax(principal(x, 2).loadings)
quartimax(principal(x, 2).loadings)
quartimin(principal(x, 2).loadings)
oblimin(principal(x, 2).loadings)
corresp(x).cor
describeBy(x, groups)
KMO(x)
cortest_bartlett(x)
PCA(x, graph=False)
dimdesc(PCA(x, graph=False))
lda(x, groups)
predict(lda(x, groups), x)
qda(x, groups)
knn(x, x, groups, k).codes.sum()
glm("y ~ x", "poisson", {"y": first, "x": groups})
manova("cbind(a, b) ~ x", {"a": first, "b": np.arange(len(x)), "x": groups})
summary(manova("y ~ x", {"y": x, "x": groups}))
summary(glm("y ~ x", "poisson", {"y": first, "x": groups}))
cancor(x, groups)
CA(x, graph=False)
get_ca_row(CA(x, graph=False))
get_ca_col(CA(x, graph=False))
MCA(scale(x) > 0, graph=False)
get_mca_ind(MCA(scale(x) > 0, graph=False))
get_mca_var(MCA(scale(x) > 0, graph=False))
cmeans(x, k)
pamk(x, [2, k])
kmeansruns(x, [2, k], runs=2)
calinhara(x, groups)
createDataPartition(first, k)
preProcess({"a": first})
HCPC(scale(x), k, graph=False)
catdes({"a": first, "b": np.arange(len(first)) % 2 == 0}, 2, 1).quanti_var
confusionMatrix(cut(first, k), cut(first, k))
alpha(x)
order_dendrogram(as_dendrogram(hclust(dist(x))))
len(labels(hclust(dist(x))))
color_branches(hclust(dist(x)), k)
len(dendlist(hclust(dist(x))))
entanglement(hclust(dist(x)), hclust(dist(x), "single"), leaves_matching_method="order")
""".strip().splitlines()

DRAWING = """
plot(x)
pairs(x, main=label)
(plot(first, xlab=label), points(x), lines(x), abline(h=k), title(label))
(plot(first), text(x, labels=names(x)), legend("top", legend=[label], pch=k))
clusplot(x, groups, labels=2)
plot(pam(x, k))
plot(silhouette(pam(x, k)))
plot(agnes(x))
plot(mona(scale(x) > 0))
plot(mst(x))
plot(nj(dist(x)))
plot(as_dendrogram(hclust(dist(x))))
plot(som(x, somgrid(k, 2), rlen=k))
bannerplot(diana(x))
pltree(agnes(x))
(plot(hclust(dist(x))), rect_hclust(hclust(dist(x)), k))
biplot(prcomp(x))
screeplot(prcomp(x), k)
plot_nested_clusters(hclust(dist(x)), cmdscale(dist(x)), k)
plot_overlapping_clusters(adclus(simil(x, "cosine"), k), cmdscale(dist(x)))
fviz_cluster(kmeans(x, k), x)
fviz_gap_stat(clusGap(x, kmeans, k, B=k))
fviz_nbclust(x, kmeans, "wss", k_max=k)
fviz_silhouette(pam(x, k), label=True)
fviz_dend(hclust(dist(x)), k)
fviz_dist(dist(x))
fviz_contrib(prcomp(x), "var", axes=k)
fviz_contrib(prcomp(x), "ind", top=k)
fviz_eig(prcomp(x), ncp=k)
fviz_screeplot(prcomp(x), ncp=k)
fviz_pca_biplot(prcomp(x), axes=[1, k])
fviz_pca_ind(prcomp(x), habillage=groups)
fviz_pca_var(prcomp(x))
fviz_cos2(prcomp(x), "var", axes=k)
autoplot(prcomp(x), y=k)
hist(first, main=label)
kNNdistplot(x, k)
fviz_mclust(Mclust(x, k, "EII"))
plot(lda(x, groups))
ldahist(first, groups)
plot(CA(x, graph=False))
fviz_ca_biplot(CA(x, graph=False))
fviz_ca_row(CA(x, graph=False))
fviz_ca_col(CA(x, graph=False))
fviz_mca_biplot(MCA(scale(x) > 0, graph=False))
fviz_mca_ind(MCA(scale(x) > 0, graph=False))
fviz_mca_var(MCA(scale(x) > 0, graph=False))
plot(HCPC(scale(x), k, graph=False), choice="map")
fa_parallel(x, n_iter=2)
heatmap(x)
heatmap_2(x)
pheatmap(x)
corrplot(cor(x))
tanglegram(*(hclust(dist(np.asarray(as_matrix(x))), way) for way in ("complete", "single")))
boxplot(as_matrix(x))
barplot(first)
pie(abs(np.asarray(first, dtype=float)))
(matplot(x), matlines(x))
image(as_matrix(x))
(qqnorm(first), qqline(first), rug(first))
qqplot(first, groups)
(plot(first), segments(first, 1, first, k), arrows(first, 1, first, k), rect(first, 1, first, k))
(plot(first), polygon(first, groups), axis(3), box(), grid(), mtext(label))
""".strip().splitlines()

_TAKE_NO_TABLE = """
data load readRDS read_csv read_csv2 read_delim read_delim2 read_table set_seed set_threads
rbinom rexp rpois emControl bluered redgreen greenred COL1 COL2
par layout plot_new curve dev_new dev_off graphics_off jpeg pdf png svg tiff
adjustcolor brewer_pal cm_colors col2rgb colorRampPalette gray gray_colors hcl hcl_colors hsv
heat_colors palette rainbow rgb terrain_colors topo_colors
aes_columns aes_values arrange_plots geom_text_repel ggsave
"""
TAKE_NO_TABLE = set(_TAKE_NO_TABLE.split())


def called(calls):
    return set(re.findall(r"(\w+)\(", " ".join(calls)))


def first_column(x):
    if isinstance(x, pd.DataFrame):
        return x.iloc[:, 0] if x.shape[1] else pd.Series([], dtype=float)
    if isinstance(x, list):
        return [row[0] for row in x]
    return x[:, 0]


def run(call, x, k=3, **more):
    """Return the value of a call, after the same seed and on an empty page."""
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")
    given = {"x": x, "k": k, "first": first_column(x), "groups": np.arange(len(x)) % 3 + 1}
    rparity.set_seed(1)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return eval(call, vars(rparity) | given | more | {"np": np, "label": "$t^$ <i>"})


def figures(result):
    """Return the figures that the last call made."""
    import matplotlib.pyplot as plt

    if type(result).__name__ == "ggplot":
        return [result.draw()]
    return [plt.figure(number) for number in plt.get_fignums()]


def numbers(call, result):
    """Return every number of a result or of its drawing, without the labels."""
    if call in DRAWING and type(result).__name__ != "ggplot":
        axes = [ax for figure in figures(result) for ax in figure.axes]
        parts = [line.get_xydata() for ax in axes for line in ax.lines]
        parts += [patch.get_path().vertices for ax in axes for patch in ax.patches]
        for drawn in (drawn for ax in axes for drawn in ax.collections):
            parts += [drawn.get_offsets(), *(path.vertices for path in drawn.get_paths())]
        return np.concatenate([np.asarray(part).ravel() for part in parts] or [[]])
    return np.array(list(_numbers(from_python(result))))


def _numbers(value):
    value = value if any(value.names) else value.as_array()  # nested lists are a matrix
    if value.is_numeric:
        yield from value.array.ravel(order="F")
    labelled = value.type == "list" and value.names[-1]
    for name, item in zip(labelled or [""] * len(value.items), value.items, strict=True):
        if not re.search("[lL]abel|\\.lab$|^medoids$|^sample$|^objects$|^variable$", name):
            yield from _numbers(item)
