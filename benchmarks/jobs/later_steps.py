"""What follows a fit: its plots, new rows, turned trees, and the estimators for scikit-learn."""

from benchmarks.job import Job, blobs
from benchmarks.jobs.plots import drawn
from conformance.cases.branches import with_rev
from conformance.cases.mclust import attached
from conformance.cases.psych import of_psych, questionnaire
from conformance.harness.case import Case
from rparity.verify.compare import FACTANAL, ITERATION

TREE = "as.dendrogram(hclust(dist(x)))"
MIXTURE = "Mclust(x, 2:4, c('EII', 'VVV'))"
MIXTURES = {
    "mclustBIC": attached(
        "c(mclustBIC(x, 2:4))",
        "mclustBIC(x, [2, 3, 4]).to_numpy().ravel(order='F')",
        rules=ITERATION,
    ),
    "Mclust and predict": attached(f"predict({MIXTURE}, x)$classification"),
}
BRANCHES = {
    "rev of a dendrogram": Case(f"order.dendrogram(rev({TREE}))"),
    "branch of a dendrogram": Case(
        f"order.dendrogram({TREE}[[2]])", f"order_dendrogram({Case(TREE).port}[1])"
    ),
}
# Each plot's R code, and its larger number of rows.
PICTURES = {
    "kNNdistplot": ("dbscan::kNNdistplot(x, 4)", 20_000),
    "Mclust's BIC": (f"{{library(mclust); plot({MIXTURE}, 'BIC')}}", 1_500),
    "Mclust's classes": (f"{{library(mclust); plot({MIXTURE}, 'classification')}}", 1_500),
    "fviz_cos2": ("fviz_cos2(prcomp(x), 'var')", 20_000),
}
# R has no counterpart of these, so only our time is reported.
OURS = {
    "kmeans and predict": "predict(kmeans(x, 5), x)",
    "clara and predict": "predict(clara(x, 5), x)",
    "pam and predict": "predict(pam(x[:300], 5), x)",
    "sklearn.KMeans": "import rparity.sklearn as s; s.KMeans(5).fit_predict(x)",
    "sklearn.PCA": "import rparity.sklearn as s; s.PCA(2).fit_transform(x)",
}
QUADRATIC = {
    "sklearn.PAM": "import rparity.sklearn as s; s.PAM(5).fit_predict(x)",
    "sklearn.HierarchicalClustering": (
        "import rparity.sklearn as s; s.HierarchicalClustering(5).fit_predict(x)"
    ),
}


def without_package(code: str) -> str:
    bare = code.removeprefix("dbscan::").removeprefix("{library(mclust); ").removesuffix("}")
    return Case(bare).port


JOBS = [
    *(
        Job(f"{name}, {n:,} × 4", case, blobs(n, 4))
        for name, case in MIXTURES.items()
        for n in (150, 1_500)
    ),
    *(
        Job(f"{name}, {n:,} objects", with_rev(case), blobs(n, 5))
        for name, case in BRANCHES.items()
        for n in (50, 1000)
    ),
    *(
        drawn(name, code, n, without_package(code))
        for name, (code, most) in PICTURES.items()
        for n in (150, most)
    ),
    *(
        Job(
            f"fa by principal axes, {n:,} × {p}",
            of_psych("fa(x, 3, fm = 'pa', rotate = 'promax')$loadings", {}, rules=FACTANAL),
            lambda n=n, p=p: {"x": questionnaire(0, n, p)},
        )
        for n, p in ((300, 12), (5_000, 40))
    ),
    *(
        Job(f"{name}, {n:,} × 5", Case("NULL", code), blobs(n, 5), in_r=False)
        for calls, most in ((OURS, 50_000), (QUADRATIC, 2_000))
        for name, code in calls.items()
        for n in (150, most)
    ),
]
