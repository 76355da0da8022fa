import numpy as np

from conformance.case import Case
from conformance.draw import Draw
from rparity.validation.indices import INDICES

BOOLEANS = ["TRUE", "FALSE", "FALSE"]
RULES = ["firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax"]


def silhouette(draw: Draw) -> Case:
    x = draw.data(rows=(4, 90), missing=0.05)
    ids = draw.choice([[1, 2], [1, 2, 3, 4], [0, 1, 2], [-3, 5, 9, 40], list(range(1, 13))])
    labels = draw.rng.choice(ids, len(x))
    labels[:3] = ids[0], ids[1], ids[1]
    given = draw.choice(["dist(x)", "dist(x, 'manhattan')", "dmatrix = as.matrix(dist(x))"])
    code = f"silhouette(labels, {given})"
    return Case(draw.choice([code, f"summary({code})"]), data={"x": x, "labels": labels})


def _clusterer(draw: Draw) -> str:
    function = draw.choice(["kmeans", "kmeans", "pam"])
    if function == "kmeans":
        algorithms = ["Hartigan-Wong", "Lloyd", "MacQueen"]
        return function + draw.arguments(nstart=[2, 10], iter__max=[2, 30], algorithm=algorithms)
    return function + (draw.arguments(metric=["euclidean"]) if function == "pam" else "")


def _full_rank(draw: Draw) -> object:
    """The reference box of flat data has an axis of rounding noise, which may or may not draw."""
    while True:
        values = draw.matrix(rows=(12, 60), columns=(1, 5), missing=0)
        lengths = np.linalg.svd(values - values.mean(axis=0), compute_uv=False)
        spaced = (lengths[1:] < 0.999 * lengths[:-1]).all() and lengths[-1] > 1e-9 * lengths[0]
        if spaced and len(np.unique(values, axis=0)) > 8:
            return draw.labelled(values)


def clusGap(draw: Draw) -> Case:
    more = draw.arguments(d__power=[1, 2, 1.5], spaceH0=["original", "scaled"])
    more += f", verbose = {draw.choice(BOOLEANS)}"
    sizes = f"K.max = {draw.integer(2, 6)}, B = {draw.integer(2, 6)}"
    return Case(f"clusGap(x, {_clusterer(draw)}, {sizes}{more})", data={"x": _full_rank(draw)})


def maxSE(draw: Draw) -> Case:
    curve, errors = draw.matrix(rows=(1, 9), columns=(2, 2), shapes=["grid", "normal"], missing=0).T
    more = draw.arguments(method=RULES, SE__factor=[0, 0.5, 2])
    return Case(f"maxSE(f, s{more})", data={"f": curve, "s": np.abs(errors) / 2})


def fviz_nbclust(draw: Draw) -> Case:
    method = draw.choice(["wss", "silhouette", "gap_stat"])
    if method == "gap_stat":
        x, more = _full_rank(draw), f", nboot = {draw.integer(2, 5)}, verbose = FALSE"
    else:
        x = draw.data(rows=(9, 80), shapes=["normal", "blobs", "grid", "tenths", "scaled"])
        more = draw.choice(["", "", ", diss = dist(x, 'manhattan')"])
    code = f"fviz_nbclust(x, {_clusterer(draw)}, method = '{method}', k.max = {draw.integer(2, 8)}"
    return Case(f"{code}{more})", data={"x": x}, printed=False)


def NbClust(draw: Draw) -> Case:
    x = draw.data(rows=(25, 60), columns=(2, 5), shapes=["normal", "blobs", "tenths"], missing=0.05)
    method = draw.choice(["kmeans", "kmeans", "ward.D", "ward.D2", "complete", "average", "single"])
    first = draw.integer(2, 4)
    more = draw.arguments(
        distance=["euclidean", "manhattan", "maximum", "minkowski"],
        index=["all", *map(str.lower, INDICES)],
        alphaBeale=[0.01, 0.5],
    )
    sizes = f"min.nc = {first}, max.nc = {first + draw.integer(2, 4)}"
    return Case(f"NbClust(x, {sizes}, method = '{method}'{more})", data={"x": x})


GENERATORS = {
    "NbClust": NbClust,
    "silhouette": silhouette,
    "clusGap": clusGap,
    "maxSE": maxSE,
    "fviz_nbclust": fviz_nbclust,
}
