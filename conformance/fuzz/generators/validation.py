import numpy as np
import pandas as pd

from conformance.fuzz.draw import Draw
from conformance.harness.case import Case
from rparity.validation.indices import INDICES

BOOLEANS = ["TRUE", "FALSE", "FALSE"]
LINKAGES = ["ward.D2", "ward.D", "single", "complete", "average"]
SMALL_AND_REGULAR = {
    "rows": (25, 60),
    "columns": (2, 5),
    "shapes": ["normal", "blobs", "tenths"],
    "missing": 0.05,
}
# R fails on a single index that finds no best k, so the others are drawn only within "all".
ALWAYS_VOTING = [
    name.lower() for name, (_, rule) in INDICES.items() if rule not in ("test", "before 1")
]
RULES = ["firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax"]


def silhouette(draw: Draw) -> Case:
    x = draw.data(rows=(4, 90), missing=0.05)
    ids = draw.choice([[1, 2], [1, 2, 3, 4], [0, 1, 2], [-3, 5, 9, 40], list(range(1, 13))])
    labels = draw.rng.choice(ids, len(x))
    labels[:3] = ids[0], ids[1], ids[1]
    given = draw.choice(["dist(x)", "dist(x, 'manhattan')", "dmatrix = as.matrix(dist(x))"])
    code = f"silhouette(labels, {given})"
    return Case(
        draw.choice([code, f"summary({code})", f"sortSilhouette({code})"]),
        data={"x": x, "labels": labels},
    )


def _clusterer(draw: Draw, avoid: tuple[str, ...] = ()) -> str:
    function = draw.choice(["kmeans", "kmeans", "kmeans", "pam", "pam", "clara", "hcut"])
    if function == "kmeans" or function in avoid:
        algorithms = ["Hartigan-Wong", "Lloyd", "MacQueen"]
        return "kmeans" + draw.arguments(nstart=[2, 10], iter__max=[2, 30], algorithm=algorithms)
    options = {"pam": {"nstart": [2]}, "clara": {"rngR": [True]}, "hcut": {"hc_method": LINKAGES}}
    return function + draw.arguments(**options[function])


def _full_rank(draw: Draw, fewest_columns: int = 1) -> object:
    """The reference box of flat data has an axis of rounding noise, which may or may not draw."""
    while True:
        values = draw.matrix(rows=(12, 60), columns=(fewest_columns, 5), missing=0)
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
    # R fails on the elbow of hcut, and its clara is unsafe on ties with NA.
    avoid = ("hcut",) * (method == "wss") + ("clara",) * bool(np.isnan(np.asarray(x)).any())
    code = f"fviz_nbclust(x, {_clusterer(draw, avoid)}, method = '{method}'"
    return Case(f"{code}, k.max = {draw.integer(2, 8)}{more})", data={"x": x}, printed=False)


def NbClust(draw: Draw) -> Case:
    # In tenths, an index often lies exactly half-way at the fifth decimal: a listed departure.
    x = draw.data(**SMALL_AND_REGULAR) * np.sqrt(np.pi)
    method = draw.choice(["kmeans", "kmeans", "ward.D", "ward.D2", "complete", "average", "single"])
    first = draw.integer(2, 4)
    more = draw.arguments(
        distance=["euclidean", "manhattan", "maximum", "minkowski"],
        index=["all", *ALWAYS_VOTING],
        alphaBeale=[0.01, 0.5],
    )
    sizes = f"min.nc = {first}, max.nc = {first + draw.integer(2, 4)}"
    return Case(f"NbClust(x, {sizes}, method = '{method}'{more})", data={"x": x})


def hcut(draw: Draw) -> Case:
    x = draw.data(rows=(5, 50), missing=0)
    more = draw.arguments(
        hc_func=["hclust", "agnes", "diana"],
        hc_method=LINKAGES,
        hc_metric=["euclidean", "manhattan", "maximum"],
    )
    given = draw.choice(["x", "x", "dist(x)"])
    return Case(f"hcut({given}, {draw.integer(2, 4)}{more})", data={"x": x})


def fviz_cluster(draw: Draw) -> Case:
    fit = draw.choice(["kmeans(x, 3), x", "pam(x, 2)", "clara(x, 3)", "hcut(x, 4)"])
    code = f"fviz_cluster({fit}{draw.arguments(stand=[True, False], geom=['point'])})"
    x = pd.DataFrame(_full_rank(draw, fewest_columns=2)).add_prefix("c")  # R needs column names
    return Case(code, data={"x": x}, printed=False)


def fviz_silhouette(draw: Draw) -> Case:
    fit = draw.choice(["pam(x, 3)", "clara(x, 2)", "hcut(x, 4)", "silhouette(labels, dist(x))"])
    x = draw.data(rows=(8, 60), shapes=["normal", "blobs", "tenths", "scaled"], missing=0)
    data = {"x": x, "labels": draw.rng.permutation(np.arange(len(x)) % 3) * 2}
    return Case(f"fviz_silhouette({fit})", data=data, printed=False)


def fviz_gap_stat(draw: Draw) -> Case:
    gap = f"clusGap(x, {_clusterer(draw)}, K.max = 4, B = 3, verbose = FALSE)"
    return Case(f"fviz_gap_stat({gap})", data={"x": _full_rank(draw)}, printed=False)


GENERATORS = {
    "hcut": hcut,
    "fviz_cluster": fviz_cluster,
    "fviz_silhouette": fviz_silhouette,
    "fviz_gap_stat": fviz_gap_stat,
    "NbClust": NbClust,
    "silhouette": silhouette,
    "clusGap": clusGap,
    "maxSE": maxSE,
    "fviz_nbclust": fviz_nbclust,
}
