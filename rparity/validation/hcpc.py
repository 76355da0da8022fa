"""FactoMineR's ``HCPC``: Ward's tree of a map's rows, cut and then improved by k-means."""

import copy
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.iteration import ByGroup
from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.hclust import Hclust, hclust
from rparity.numerics.extended import column_means
from rparity.numerics.types import Floats, Ints
from rparity.partition.kmeans import kmeans
from rparity.proximity.dist import dist
from rparity.reduction.factominer.catdes import Catdes, catdes
from rparity.reduction.factominer.correspondence import Mca
from rparity.reduction.factominer.result import FactoPca
from rparity.values.labels import numbered, r_labels, r_matrix
from rparity.values.printing import format_matrix
from rparity.values.result import Result, component

_BY_VARIABLES = {
    "quanti": {
        "$desc.var$quanti.var": "description of the cluster var. by the continuous var.",
        "$desc.var$quanti": "description of the clusters by the continuous var.",
    },
    "category": {
        "$desc.var$test.chi2": "description of the cluster var. by the categorical var.",
        "$desc.axes$category": "description of the clusters by the categories.",
    },
}
_BY_AXES = {
    "$desc.axes": "description of the clusters by the dimensions",
    "$desc.axes$quanti.var": "description of the cluster var. by the axes",
    "$desc.axes$quanti": "description of the clusters by the axes",
}
_LAST = {
    "$desc.ind": "description of the clusters by the individuals",
    "$desc.ind$para": "parangons of each clusters",
    "$desc.ind$dist": "specific individuals",
    "$call": "summary statistics",
    "$call$t": "description of the tree",
}


class HcpcTree(Result):
    """The tree of an `HCPC`, whose rows are sorted along the first axis."""

    res: Any  # the map
    tree: Hclust
    nb_clust: int  # the suggested number of clusters
    within: Floats  # the inertia within 1, 2, ... clusters
    inert_gain: Floats
    quot: Floats


class HcpcCall(Result):
    """How an `HCPC` was found."""

    t: HcpcTree
    min: int
    max: int
    X: pd.DataFrame  # the sorted coordinates, and the clusters
    bw_before_consol: float
    bw_after_consol: float | None = component(optional=True, default=None)
    vec: bool = False
    call: str


class Hcpc(Result):
    """FactoMineR's ``HCPC`` object."""

    r_class = ("HCPC",)
    data_clust: pd.DataFrame  # the data, with the clusters in the column ``clust``
    desc_var: Catdes | None = component(optional=True, default=None)
    desc_axes: Catdes | None = component(optional=True, default=None)
    desc_ind: dict[str, ByGroup] | None = component(optional=True, default=None)
    call: HcpcCall

    def tree_and_k(self) -> tuple[Any, int]:
        return self.call.t.tree, len(self.call.X["clust"].cat.categories)

    def format(self, digits: int = 7) -> str:
        held = {"$data.clust": "dataset with the cluster of the individuals"}
        if self.desc_var is not None:
            held["$desc.var"] = "description of the clusters by the variables"
            for name, lines in _BY_VARIABLES.items():
                held |= lines if name in list(self.desc_var) else {}
            held |= _BY_AXES
        cells = np.array([*(held | _LAST).items()], dtype=object)
        numbers = list(numbered("", len(cells)))
        table = format_matrix(cells, row_names=numbers, column_names=["name", "description"])
        return f"**Results for the Hierarchical Clustering on Principal Components**\n{table}"


def cut_map(res: FactoPca | Mca, k: int, limits: tuple[int, int], iter_max: int, call: str) -> Hcpc:
    """Cut into k clusters, or the best number within `limits`. An `iter_max` of 0 keeps the cut."""
    coord, table = res.ind.coord, res.call.X.set_axis(res.call.X.columns.to_flat_index(), axis=1)
    n, (least, most) = len(coord), limits
    if res.call.ind_sup is not None:
        table = table.iloc[np.delete(np.arange(len(table)), res.call.ind_sup - 1)].set_axis(
            coord.index
        )
    order = np.argsort(coord.iloc[:, 0].to_numpy(), kind="stable")
    points = r_matrix(coord.to_numpy()[order], coord.index[order], coord.columns)
    tree = hclust(dist(points) ** 2 / (2 * n), "ward.D")  # its heights are the gains in inertia
    tree.method = "ward"
    gains, within = tree.height[::-1].copy(), np.cumsum(tree.height)[::-1].copy()
    with np.errstate(all="ignore"):
        ratios = within[least - 1 : most] / within[least - 2 : most - 1]
    suggested = least + int(np.nan_to_num(ratios, nan=np.inf).argmin())
    k, values, between = k if k > 0 else suggested, points.to_numpy(), None
    codes = np.asarray(cutree(tree, k)) - 1
    centres = _centres(values, codes)
    if iter_max:
        fit = kmeans(values, centres, iter_max)
        codes, centres, between = fit.cluster - 1, fit.centers.to_numpy(), fit.betweenss / n
    codes = np.argsort(np.argsort(centres[:, 0], kind="stable"))[codes]
    clusters = pd.Categorical.from_codes(codes, numbered("", k))
    res = copy.copy(res)
    res.ind, res.call = copy.copy(res.ind), copy.copy(res.call)
    res.ind.coord, res.call.X = points, table.iloc[order].set_axis(points.index)
    return Hcpc(
        data_clust=table.assign(clust=clusters[np.argsort(order)]),
        call=HcpcCall(
            t=HcpcTree(
                res=res, tree=tree, nb_clust=suggested, within=within, inert_gain=gains, quot=ratios
            ),
            min=least,
            max=most,
            X=pd.DataFrame(values.copy(), points.index, points.columns).assign(clust=clusters),
            bw_before_consol=float(gains[: k - 1].sum()),
            bw_after_consol=between,
            call=call,
        ),
    )


def _centres(values: Floats, codes: Ints) -> Floats:
    return np.array([column_means(values[codes == code]) for code in range(codes.max() + 1)])


def describe_clusters(fit: Hcpc, count: int, proba: float) -> None:
    """Add what sets each cluster apart, and its `count` most central and most distinct rows."""
    sorted_rows = fit.call.X
    fit.desc_var = catdes(fit.data_clust, fit.data_clust.columns.get_loc("clust") + 1, proba)
    fit.desc_axes = catdes(sorted_rows, sorted_rows.shape[1], proba)
    values, codes = sorted_rows.iloc[:, :-1].to_numpy(), sorted_rows["clust"].cat.codes.to_numpy()
    gaps = np.array([np.linalg.norm(values - centre, axis=1) for centre in _centres(values, codes)])
    names, central, distinct = (
        pd.Index(r_labels(sorted_rows.index, len(codes))),
        ByGroup(),
        ByGroup(),
    )
    central.title = distinct.title = "Cluster"
    for code in range(len(gaps)):
        rows, labels = codes == code, names[codes == code]
        own, to_others = gaps[code, rows], np.delete(gaps[:, rows], code, axis=0).min(axis=0)
        for found, distances, sign in ((central, own, 1), (distinct, to_others, -1)):
            first = np.argsort(sign * distances, kind="stable")[:count]
            found[str(code + 1)] = pd.Series(distances[first], labels[first])
        if len(own) == 1:  # R then has a matrix
            central[str(code + 1)] = r_matrix(own[None], [""], labels)
    fit.desc_ind = {"para": central, "dist": distinct}
