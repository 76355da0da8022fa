from conformance.harness.case import Case, each, refusals


def stats(arguments):
    call = f"cluster.stats({arguments})"
    return Case(f"fpc::{call}", Case(call).port)


def tendency(arguments, part="", **options):
    call = f"get_clust_tendency({arguments}){part}"
    return Case(f"options(factoextra.warn_hopkins = FALSE); {call}", Case(call).port, **options)


CUT = "dist(tenths), cutree(hclust(dist(tenths)), 4)"
OPTIONS = [
    *("cutree(hclust(dist(tenths), 'single'), 3)", "G2 = TRUE, G3 = TRUE, sepprob = 0.4"),
    *("noisecluster = TRUE", "noisecluster = TRUE, sepwithnoise = FALSE", "aggregateonly = TRUE"),
    *("silhouette = FALSE, wgap = FALSE, sepindex = FALSE", "(1:36 > 9) + 1, compareonly = TRUE"),
]
METHODS = ["kmeans", "pam", "clara", "fanny", "hclust", "agnes", "diana"]
CASES = [
    *(stats(f"dist({x}), kmeans({x}, 3)$cluster") for x in ("iris4", "USArrests", "grid")),
    *(stats(f"{CUT}, {more}") for more in OPTIONS),
    stats("dist(cloud), cutree(hclust(dist(cloud), 'single'), 3)"),
    *each("hkmeans({x}, 3)", x=["iris4", "scale(USArrests)", "cloud", "tenths"]),
    Case("hkmeans(blobs, 4, 'manhattan', 'average', 20, 'Lloyd')"),
    Case("fviz_cluster(hkmeans(USArrests, 3))", printed=False),
    *each("eclust(tenths, '{f}', 3, graph = FALSE)", f=METHODS, printed=False),
    Case("eclust(USArrests, k = 3, stand = TRUE, graph = FALSE, seed = 4, nstart = 3)"),
    Case("eclust(blobs, k = 3, verbose = FALSE)$clust_plot", printed=False),
    Case("eclust(tenths, 'hclust', 3, hc_metric = 'manhattan', hc_method = 'average')$silinfo"),
    *each(
        "eclust(blobs, '{f}', k.max = 4, nboot = 3, graph = FALSE)",
        f=["kmeans", "hclust"],
        printed=False,
    ),
    Case(
        "eclust(blobs, k.max = 4, nboot = 3, graph = FALSE, "
        "gap_maxSE = list(method = 'globalmax', SE.factor = 1))$cluster",
        "eclust(blobs, k_max=4, nboot=3, graph=False, gap_maxSE={'method': 'globalmax'}).cluster",
    ),
    Case("fviz_silhouette(eclust(USArrests, 'kmeans', 3, graph = FALSE))", printed=False),
    *(tendency(f"{x}, 20, FALSE") for x in ("scale(USArrests)", "iris4", "grid", "cloud")),
    tendency("blobs, 9, graph = FALSE, seed = 123"),
    tendency("wide, 3", "$plot", printed=False),
    Case(
        "options(factoextra.warn_hopkins = FALSE); p <- get_clust_tendency(wide, 3, "
        "gradient = list(low = 'red', high = 'white'))$plot; p",
        "get_clust_tendency(wide, 3, gradient={'low': 'red', 'high': 'white'}).plot",
        printed=False,
    ),
    tendency("wide, 6", refused=True),
    *each("eclust(eurodist, '{f}', 2, graph = FALSE)$silinfo", f=["kmeans", "pam", "hclust"]),
    *refusals("get_clust_tendency(iris, 5)"),
    *refusals("eclust(blobs, 'hclust', 1)", "hkmeans(eurodist, 2)", "hkmeans(iris, 2)"),
]
