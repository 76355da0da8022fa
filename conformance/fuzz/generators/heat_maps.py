from typing import Any

import numpy as np
import pandas as pd

from conformance.cases.branches import of_dendextend, tangled, with_rev
from conformance.cases.heat_maps import mapped
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case

BOTH = [True, False]
SCALES = ["none", "row", "column"]
LINKAGES = ["single", "average", "ward.D2"]


def table(draw: Draw) -> dict[str, Any]:
    """Return tied or untied data in which no row or column is constant."""
    while True:
        x = draw.matrix((4, 20), (3, 7), ("normal", "blobs", "grid", "tenths"), missing=0)
        if np.ptp(x, axis=0).all() and np.ptp(x, axis=1).all():
            return {"x": draw.labelled(x)}


def heatmap(draw: Draw) -> Case:
    more = draw.arguments(Rowv=BOTH, scale=SCALES, revC=BOTH, keep__dendro=[True])
    return mapped(f"heatmap(x{more})", data=table(draw))


def heatmap_2(draw: Draw) -> Case:
    more = draw.arguments(
        Rowv=BOTH, Colv=BOTH, scale=SCALES, revC=BOTH, col=["bluered"], trace=["none", "both"]
    )
    return mapped(f"heatmap.2(x{more})", data=table(draw))


def pheatmap(draw: Draw) -> Case:
    more = draw.arguments(
        scale=SCALES,
        cluster_cols=BOTH,
        clustering_distance_rows=["correlation", "manhattan"],
        clustering_method=LINKAGES,
        cutree_rows=[2, 3],
    )
    return mapped(f"pheatmap(x, silent = {str(draw.chance(0.8)).upper()}{more})", data=table(draw))


def corrplot(draw: Draw) -> Case:
    x = pd.DataFrame(draw.matrix((12, 30), (3, 8), ("normal", "blobs", "tenths"), missing=0))
    more = draw.arguments(
        method=["ellipse", "number", "color"],
        type=["lower", "upper"],
        diag=BOTH,
        order=["AOE", "FPC", "hclust", "alphabet"],
        hclust__method=LINKAGES,
    )
    x.columns = draw.rng.permutation(list("aBcDeFgH"))[: x.shape[1]]
    return mapped(f"corrplot(r{more})", data={"r": x.corr()})


def tree(draw: Draw) -> str:
    return f"as.dendrogram(hclust(dist(x), '{draw.choice(LINKAGES)}'))"


def branches(draw: Draw) -> Case:
    data = table(draw)
    data["w"] = draw.rng.integers(0, 5, len(data["x"])) / 10
    step = draw.choice(["rev({})", "reorder({}, w)", f"cut({{}}, {draw.integer(0, 8) / 2})"])
    view = "{}" if "cut" in step else draw.choice(["{}", "labels({})", "order.dendrogram({})"])
    return with_rev(Case(view.format(step.format(tree(draw))), data=data))


def color_branches(draw: Draw) -> Case:
    data = {"x": draw.data(rows=(5, 20), shapes=("normal", "blobs"), missing=0)}
    cut = draw.choice([f"k = {draw.integer(1, 4)}", f"h = {draw.integer(1, 6) / 2}"])
    return of_dendextend(f"color_branches({tree(draw)}, {cut})", data=data)


def entanglement(draw: Draw) -> Case:
    more = draw.arguments(L=[1, 2], leaves_matching_method=["order"])
    return of_dendextend(f"entanglement({tree(draw)}, {tree(draw)}{more})", data=table(draw))


def tanglegram(draw: Draw) -> Case:
    more = draw.arguments(
        highlight_distinct_edges=BOTH, highlight_branches_lwd=BOTH, common_subtrees_color_lines=BOTH
    )
    x = pd.DataFrame(table(draw)["x"]).rename(index=lambda i: f"leaf {i}")
    return tangled(f"tanglegram({tree(draw)}, {tree(draw)}{more})", data={"x": x})


GENERATORS = {
    "heatmap": heatmap,
    "heatmap_2": heatmap_2,
    "pheatmap": pheatmap,
    "corrplot": corrplot,
    "branches": branches,
    "color_branches": color_branches,
    "entanglement": entanglement,
    "tanglegram": tanglegram,
}
