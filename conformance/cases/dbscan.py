from dataclasses import replace

import numpy as np

from conformance.harness.case import Case, each, refusals
from conformance.harness.drawing import drawn

RADII = ["iris4, 0.4", "blobs, 1.5", "grid, 1", "tenths, 0.3", "zoo16, 1", "USArrests, 20"]


def of_dbscan(*cases):
    return [replace(case, r=f"dbscan::{case.r}", python=case.port) for case in cases]


def of_fpc(*cases):
    return [replace(case, r=f"fpc::{case.r}", python=f"fpc_{case.port}") for case in cases]


CASES = [
    *of_dbscan(
        *each("dbscan({x}, {more})", x=RADII, more=["4", "borderPoints = FALSE"]),
        Case("dbscan(dist(tenths, 'manhattan'), 0.4, 3)"),
        Case("dbscan(daisy(USArrests), 20, 3)"),
        Case("dbscan(cloud, 0.8, weights = w)", data={"w": np.arange(40.0) % 4 - 0.5}),
        Case("dbscan(cloud, 0.8, MinPts = 3)"),
        *each("kNNdist({x}, 3{more})", x=["USArrests", "tenths"], more=["", ", TRUE"]),
        *each("kNNdist({x}, 2)", x=["grid", "dist(tenths)"]),
        drawn("kNNdistplot(iris4, 4)"),
        drawn("kNNdistplot(dist(cloud), minPts = 4)"),
        drawn("kNNdistplot(iris4, c(2, 5))"),
        *refusals(
            *("dbscan(iris, 1)", "dbscan(holes, 1)", "dbscan(cloud, -1)", "dbscan(1:5, 1)"),
            *("dbscan(cloud, 1, -1)", "dbscan(cloud, 1, weights = 1:2)"),
            *("kNNdist(cloud, 0)", "kNNdist(cloud, 40)", "kNNdist(holes, 2)"),
        ),
    ),
    *of_fpc(
        *each("dbscan({x}, 4)", x=[*RADII, "cloud, 0.01", "cloud, 9"]),
        Case("dbscan(USArrests, 1, scale = TRUE, seeds = FALSE, method = 'raw')"),
        Case("dbscan(dist(tenths), 0.3, 3, method = 'dist')"),
    ),
    Case(
        "fviz_cluster(fpc::dbscan(iris4, 0.4, 4), iris4)",
        "fviz_cluster(fpc_dbscan(iris4, 0.4, 4), iris4)",
        printed=False,
    ),
    drawn(
        "plot(fpc::dbscan(ruspini, 10, 4), ruspini)", "plot(fpc_dbscan(ruspini, 10, 4), ruspini)"
    ),
]
