from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD

GAP = "method = 'gap', nboot = 4, k.max = 5, verbose = FALSE"
STATISTIC = "clusGap(ruspini, pam, K.max = 6, B = 4, verbose = FALSE)"
VOTE = "NbClust(scale(USArrests), max.nc = 6, method = 'kmeans'{index})"


def draws_the_elbow(r, python):
    assert "k must be a single integer >= 2" in r.error
    assert python.result.data["y"].round(1).tolist() == [681.4, 154.9, 79.3]


def blames_k_max(r, python):
    assert r.error is not None
    assert "k_max = 10 is too large for 10 rows" in python.error


CASES = [
    *each(
        "fviz_nbclust({x}, {f}, method = '{method}')",
        x=STANDARD,
        f=["kmeans", "pam"],
        method=["wss", "silhouette"],
        printed=False,
    ),
    *each(f"fviz_nbclust({{x}}, kmeans, nstart = 5, {GAP})", x=STANDARD, printed=False),
    *each(
        "fviz_nbclust({call})",
        call=[
            "iris4, hcut",
            "iris4, hcut, hc_func = 'agnes', hc_method = 'average', stand = TRUE, k.max = 4",
            "iris4, clara, 'wss', linecolor = 'red'",
            "holes, pam, 'wss'",
            "holes, pam, 'sil'",
            "zoo16, pam, 'wss', diss = dist(zoo16, 'manhattan')",
            "zoo16, FUN = pam, diss = dist(zoo16, 'binary'), metric = 'manhattan'",
            f"zoo16, pam, {GAP}, d.power = 2, spaceH0 = 'original'",
            f"iris4, hcut, {GAP}",
            VOTE.format(index=""),
            VOTE.format(index="") + ", print.summary = FALSE, barfill = 'red', barcolor = 'black'",
            VOTE.format(index=", index = 'ch'"),
        ],
        printed=False,
    ),
    Case(
        "fviz_nbclust(iris4, function(x, k) kmeans(x, k, nstart = 3), 'wss')",
        "fviz_nbclust(iris4, lambda x, k: kmeans(x, k, nstart=3), 'wss')",
        printed=False,
    ),
    Case(f"fviz_gap_stat({STATISTIC}, linecolor = 'red')", printed=False),
    *refusals(
        "fviz_nbclust(iris4)",
        "fviz_nbclust(iris4, kmeans, k.max = 1)",
        "fviz_nbclust(iris4, kmeans, method = 'elbow')",
        "fviz_nbclust(dist(iris4), pam)",
        "fviz_nbclust(iris, pam)",
        "fviz_nbclust(iris, kmeans)",
        "fviz_nbclust(wide, kmeans)",
        "fviz_nbclust(wide, pam)",
        "fviz_gap_stat(1)",
    ),
    Case(
        "fviz_nbclust(iris4, hcut, method = 'wss', k.max = 3)",
        printed=False,
        departure=Departure(
            '`fviz_nbclust(x, hcut, method="wss")` draws the elbow, where R fails at k = 1.',
            draws_the_elbow,
        ),
    ),
    Case(
        "fviz_nbclust(head(USArrests, 10), hcut)",
        departure=Departure(
            "A silhouette curve with as many clusters as rows says that `k_max` is too large, "
            "where R fails with an unrelated message.",
            blames_k_max,
        ),
    ),
]
