import numpy as np

from conformance.harness.case import Case, Departure, each, refusals

FITS = ["kmeans({x}, 3), data = {x}", "pam({x}, 3)", "clara({x}, 3)", "hcut({x}, 3)"]
SETS = ["iris4", "zoo16", "USArrests", "ruspini"]
OPTIONS = [
    *("stand = FALSE", "axes = c(3, 1)", "choose.vars = c('Rape', 'Murder')", "choose.vars = 2:4"),
    "geom = 'text', repel = TRUE, labelsize = 8, show.clust.cent = FALSE, ellipse = FALSE",
    "ellipse.type = 'norm', ellipse.level = 0.8, ellipse.alpha = 0, shape = 16, pointsize = 2",
    "main = 'Arrests', xlab = FALSE, ylab = 'y', palette = 'jco'",
]


def numbers_the_axes(r, python):
    assert "argument is of length zero" in r.error
    assert (python.result.labels.x, python.result.labels.y) == ("1", "2")


CASES = [
    *(case for fit in FITS for case in each(f"fviz_cluster({fit})", x=SETS, printed=False)),
    *each("fviz_cluster(pam(USArrests, 3), {more})", more=OPTIONS, printed=False),
    Case("fviz_cluster(hcut(dist(cloud), 3), data = cloud)", printed=False),
    Case(
        "fviz_cluster(list(data = iris4, cluster = iris$Species))",
        "fviz_cluster({'data': iris4, 'cluster': iris.Species})",
        printed=False,
    ),
    *each("fviz_silhouette({f}({x}, 3))", f=["pam", "clara", "hcut"], x=SETS, printed=False),
    *each(
        "fviz_silhouette(silhouette(kmeans({x}, 3)$cluster, dist({x})), TRUE, FALSE)",
        x=SETS,
        printed=False,
    ),
    *refusals(
        "fviz_cluster(kmeans(iris4, 3))",
        "fviz_cluster(hcut(eurodist))",
        "fviz_cluster(pam(1:9, 2))",
        "fviz_cluster(kmeans(iris4, 3), iris)",
        "fviz_silhouette(kmeans(iris4, 3))",
    ),
    Case(
        "fviz_cluster(pam(x, 2))",
        data={"x": np.arange(12.0).reshape(6, 2) ** 2},
        printed=False,
        departure=Departure(
            "`fviz_cluster` draws a two-column matrix without column names, where R fails.",
            numbers_the_axes,
        ),
    ),
]
