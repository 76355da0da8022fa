"""FactoMineR's HCPC and catdes."""

import numpy as np

from conformance.cases.correspondence import GIVEN
from conformance.cases.discriminants import refuses_by_name
from conformance.harness.case import Case, Departure
from conformance.harness.data import gaussian_blobs
from conformance.harness.drawing import Drawn

ARRESTS = "PCA(USArrests, ncp = 3, graph = FALSE)"
SURVEY = "MCA(survey, 3, quanti.sup = 6, graph = FALSE)"


def facto(code, data=GIVEN, kind=Case, **options):
    r = code
    for name in ("HCPC(", "PCA(", "MCA(", "catdes("):
        r = r.replace(name, f"FactoMineR::{name}")
    return kind(r, Case(code).port, data, **options)


def clustered(arguments, then="f", **options):
    return facto(f"f <- HCPC({arguments}, graph = FALSE); {then}", **options)


def swaps_only_pairs(r, python):
    for cluster, theirs in r.value.components["para"].components.items():
        ours = python.result["para"][cluster]
        np.testing.assert_allclose(ours, theirs.array, atol=1e-10)
        if ours.ndim == 1:
            arrange = sorted if len(ours) == 2 else list
            assert arrange(ours.index) == arrange(theirs.names[0])


CASES = [
    clustered(
        "x, 6",
        "f$desc.ind",
        data={"x": gaussian_blobs(16, 5, 5, 2)},
        departure=Departure(
            "The two rows of a cluster of two are equally near its centre. `HCPC` can list them in "
            "the other order than R does.",
            swaps_only_pairs,
        ),
    ),
    *map(clustered, [ARRESTS, "USArrests, -1", "PCA(blobs, graph = FALSE), 4, FALSE"]),
    clustered(f"{ARRESTS}, 0, TRUE, 1, 2, 5, 'euclidean', 'ward', nb.par = 2, proba = 0.2"),
    clustered("PCA(swiss, ind.sup = 2:3, quanti.sup = 1, graph = FALSE), description = FALSE"),
    *(clustered(ARRESTS, f"f$desc.{part}") for part in ("var", "axes", "ind")),
    *(
        clustered(given, part)
        for given in (SURVEY, "PCA(iris, quali.sup = 5, graph = FALSE), 3")
        for part in ("f$data.clust", "f$desc.var", "f$call$t$within")
    ),
    clustered(
        f"{ARRESTS}, method = 'average'",
        "0",
        departure=Departure(
            "`HCPC` refuses other metrics and methods than its defaults, row weights, and a `CA`.",
            refuses_by_name,
        ),
    ),
    facto("catdes(iris, 5)"),
    facto("catdes(survey, num.var = 3, proba = 0.3)"),
    facto("catdes(Zoo, 17)$quanti"),
    clustered(ARRESTS, "fviz_cluster(f, axes = 2:3)", kind=Drawn),
    clustered(ARRESTS, "fviz_dend(f)", kind=Drawn),
    clustered(
        ARRESTS,
        "plot(f, 2:3, 'map', draw.tree = FALSE, ind.names = FALSE, title = 'Map')",
        kind=Drawn,
        apart={"point": "R first draws every point in white"},
    ),
]
