import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD

FROM_LABELS = "silhouette(kmeans({x}, 4)$cluster, dist({x}))"
SIX = ["c(5, 5, 9, 9, 9, -1)", "c(1, 2, 3, 4, 5, 5)", "c(TRUE, TRUE, FALSE, FALSE, TRUE, FALSE)"]
VIEWS = ["summary", "sortSilhouette"]


def measures_subset(r, python):
    assert "'full' must be" in r.error
    assert python.result["cluster"].tolist() == [1, 1, 2, 2, 1]


CASES = [
    *each(FROM_LABELS, x=STANDARD),
    *each(f"{{view}}({FROM_LABELS})", view=VIEWS, x=["iris4", "zoo16", "cloud"]),
    *each("silhouette({fit}({x}, 3))", fit=["pam", "clara"], x=["iris4", "zoo16", "cloud"]),
    *each("{view}(silhouette(pam({x}, 3)))", view=VIEWS, x=["iris4", "USArrests"]),
    *each("silhouette({labels}, dist(wide))", labels=SIX),
    *each("summary(silhouette({labels}, dist(wide)))", labels=SIX),
    *each("silhouette({labels}, dist(wide))", labels=["1:6", "c(1, 1, 1, 1, 1, 1)"]),
    *each("silhouette(c(1, 1, 2, 2, 2, 1), {a}as.matrix(dist(wide)))", a=["", "dmatrix = "]),
    *each("silhouette(c(1, 1, 2, 2, 2, 1), dist(wide * {size}))", size=["1e150", "1e-150"]),
    Case(
        "summary(silhouette(pam(iris4, 3)), FUN = median)",
        "summary(silhouette(pam(iris4, 3)), FUN=np.median)",
    ),
    *each(
        "silhouette(clara({x}, 3, sampsize = 10), full = {full})",
        x=["iris4", "USArrests"],
        full=["TRUE", 0, 0.05, 0.2, 0.21, 0.5, 1],
    ),
    *refusals(
        "silhouette(c(1, 1, 2, 2, 2, 1.5), dist(wide))",
        "silhouette(c(1, 1, 2, 2, 2, NA), dist(wide))",
        "silhouette(c(1, 1, 2), dist(wide))",
        "silhouette(c(1, 1, 2), dist(c(1, NA, 2)))",
        "silhouette(c(1, 1, 2), dmatrix = wide)",
        "silhouette(c(1, 1, 2))",
        "silhouette(c('a', 'a', 'b'), dist(1:3))",
        "silhouette(iris$Species, dist(iris4))",
        "silhouette(kmeans(iris4, 3), dist(iris4))",
        "silhouette(pam(iris4, 1))",
        "silhouette(clara(iris4, 3), full = 2)",
        "silhouette(clara(iris4, 3, keep.data = FALSE), full = TRUE)",
    ),
    Case(
        "silhouette(clara(ruspini, 3), subset = rows)",
        data={"rows": np.array([1, 3, 30, 31, 70])},
        departure=Departure(
            "`silhouette` of a `clara` fit takes `subset` as R's help page says, where R fails.",
            measures_subset,
        ),
    ),
]
