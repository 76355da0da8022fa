"""R's ``clusplot`` returns the distances between its ellipses and their shading."""

import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from rparity.plots.partitions.clusplot import project
from rparity.plots.partitions.ellipses import cluster_ellipses, ellipse_gaps, shading
from rparity.verify.compare import ITERATION

PORT = (
    "from conformance.cases.clusplot import geometry; x = {x}; fit = pam(x, 3); "
    "clusplot(fit, span={span}); geometry(x, fit.clustering, {span})"
)
LINE_AND_DOT = {
    "x": np.array([[0, 0], [1, 1], [2, 2], [8, 1], [5, 8], [6, 9], [7, 7], [6, 6.5]]),
    "labels": np.array([1, 1, 1, 2, 3, 3, 3, 3]),
}


def geometry(x, labels, span=True):
    codes = np.asarray(labels) - 1
    ellipses = cluster_ellipses(project(x, np.ndim(x) == 1)[0], codes, span)
    distances = np.where(np.eye(len(ellipses)), 0.0, np.nan)
    for (i, j), ends in ellipse_gaps(ellipses).items():
        distances[i, j] = distances[j, i] = np.linalg.norm(ends[1] - ends[0])
    return {"Distances": distances, "Shading": shading(ellipses, np.bincount(codes))}


def leaves_segments_unshaded(r, python):
    distances, density = (r.value.components[name].array for name in ("Distances", "Shading"))
    assert np.allclose(distances, python.result["Distances"], rtol=1e-5)
    assert density[0] > 39
    assert np.isnan(python.result["Shading"]).tolist() == [True, False, False]


CASES = [
    *each(
        "clusplot(pam({x}, 3), span = {span})",
        PORT,
        x=["iris4", "zoo16", "ruspini", "USArrests", "blobs", "eurodist", "dist(tenths, 'max')"],
        span=["TRUE", "FALSE"],
        rules=ITERATION,
        printed=False,
    ),
    *refusals(
        "clusplot(wide, 1:3)",
        "clusplot(1:3, 1:3)",
        "clusplot(head(cloud, 4), c(1, 1, 2, NA))",
        "plot(pam(cloud, 1))",
    ),
    Case(
        "clusplot(x, labels)",
        "from conformance.cases.clusplot import geometry; geometry(x, labels)",
        data=LINE_AND_DOT,
        departure=Departure(
            "`clusplot` leaves a cluster that lies on a line out of the shading, as R's help page "
            "says, where R gives it nearly all.",
            leaves_segments_unshaded,
        ),
    ),
]
