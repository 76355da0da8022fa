import numpy as np

from conformance.harness.case import Case, Departure, each, refusals


def refuses_the_exponent(r, python):
    assert r.error is None
    assert "must be a finite number > 1" in python.error


def has_one_for_each_crisp_cluster(r, python):
    assert len(python.result) < len(r.value.array)
    np.testing.assert_allclose(python.result, r.value.array[: len(python.result)])


OPTIONS = [
    *("memb.exp = 1.3", "metric = 'man', stand = TRUE", "metric = 'SqEuclidean'", "maxit = 3"),
    *("cluster.only = TRUE", "keep.diss = FALSE, keep.data = FALSE", "tol = 1e-4"),
]
CASES = [
    *each("summary(fanny({x}, 3))", x=["USArrests", "blobs", "tenths", "holes", "eurodist"]),
    *each("fanny(tenths, 2, {more})", more=OPTIONS),
    Case("fanny(tenths, 1)"),
    Case("fanny(grid, 2)"),
    Case("fanny(as.matrix(eurodist), 2, diss = TRUE)"),
    Case("fanny(cloud, 2, iniMem.p = p)", data={"p": np.tile([[0.75, 0.25], [0.5, 0.5]], (20, 1))}),
    Case("silhouette(fanny(tenths, 3, memb.exp = 1.2))"),
    *each("{f}(fanny(USArrests, 3))", f=["fviz_cluster", "fviz_silhouette"], printed=False),
    *refusals("fanny(wide, 3)", "fanny(wide, 2, maxit = -1)", "fanny(wide, 2, memb.exp = 0.5)"),
    Case(
        "suppressWarnings(fanny(cloud, 6))$silinfo$clus.avg.widths",
        "fanny(cloud, 6).silinfo.clus_avg_widths",
        departure=Departure(
            "Where `fanny` finds fewer than k crisp clusters, `clus_avg_widths` has one number for "
            "each of them, and a single one has no `silinfo`. R fills in stray numbers.",
            has_one_for_each_crisp_cluster,
        ),
    ),
    Case(
        "fanny(wide, 2, memb.exp = 1)",
        departure=Departure(
            "`fanny` refuses `memb_exp=1`, where R divides by zero and returns no memberships.",
            refuses_the_exponent,
        ),
    ),
]
