"""dendextend's ways to style a dendrogram, and ggdendro's plot of one."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.numerics.types import Data
from rparity.plots.graphics.fonts import plain
from rparity.plots.trees.color_branches import color_branches
from rparity.plots.trees.dendrograms import corners_of
from rparity.values.arguments import match_choice, r_function
from rparity.values.numbers import as_text
from rparity.values.vectors import read

# Each setting of `set_look`: the attribute that holds it, and its name there.
_LOOKS = {
    **{f"branches_{look}": ("edgePar", look) for look in ("col", "lwd", "lty")},
    **{f"leaves_{look}": ("nodePar", look) for look in ("pch", "cex", "col", "bg")},
    **{f"nodes_{look}": ("nodePar", look) for look in ("pch", "cex", "col", "bg")},
    "labels_colors": ("nodePar", "lab.col"),
    "labels_cex": ("nodePar", "lab.cex"),
}


@r_function
def set_look(dend: Any, what: str, value: Any = None, *, k: int | None = None) -> Dendrogram:
    """Return dendextend's ``set``: a dendrogram with other labels, colours, sizes or symbols."""
    tree = as_dendrogram(dend)
    what = match_choice(what, ["labels", "branches_k_color", "hang_leaves", *_LOOKS], "what")
    if what == "labels":
        return with_labels(tree, value)
    if what == "branches_k_color":
        return color_branches(tree, k, col=value)
    if what == "hang_leaves":
        return hang_dendrogram(tree, 0.1 if value is None else value)
    if what == "labels_colors" and (k is not None or value is None):
        return color_labels(tree, k, col=value)
    nodes = -tree.leaves if what.startswith(("labels", "leaves")) else _from_the_top(tree)
    attribute, name = _LOOKS[what]
    values = np.resize(
        read(value).plain() if read(value).levels is None else read(value).flat, len(nodes)
    )
    return _noted(tree, attribute, name, dict(zip(nodes.tolist(), values.tolist(), strict=True)))


def _from_the_top(tree: Dendrogram) -> Any:
    nodes, waiting = [], [tree.node]
    while waiting:
        nodes.append(node := waiting.pop())
        waiting += tree.tree.shape.merge[node - 1, ::-1].tolist() if node > 0 else []
    return np.array(nodes)


def _noted(tree: Dendrogram, attribute: str, name: str, values: dict[int, Any]) -> Dendrogram:
    notes = dict(tree.notes.get(attribute, {}))
    for node, value in values.items():
        unmarked = {"pch": np.nan} if name.startswith("lab.") and node not in notes else {}
        notes[node] = {**notes.get(node, {}), name: value, **unmarked}
    return Dendrogram(tree.tree, tree.node, tree.height, {**tree.notes, attribute: notes})


@r_function
def color_labels(
    dend: Any, k: int | None = None, h: float | None = None, col: Data = None
) -> Dendrogram:
    """Return dendextend's ``color_labels``: each cluster's labels in a colour of its own."""
    tree = as_dendrogram(dend)
    painted = color_branches(tree, k, h, col).notes["edgePar"]
    inks = {leaf: painted[leaf]["col"] for leaf in (-tree.leaves).tolist()}
    return _noted(tree, "nodePar", "lab.col", inks)


def with_label_colors(x: Dendrogram, value: Data) -> Dendrogram:
    """Return a copy after dendextend's ``labels_colors(x) <- value``."""
    return set_look(x, "labels_colors", value)


def with_labels(x: Dendrogram, value: Data) -> Dendrogram:
    """Return a copy after dendextend's ``labels(x) <- value``, given from left to right."""
    if not isinstance(x, Dendrogram):
        raise TypeError("assignment to labels takes a dendrogram; call as.dendrogram first")
    given = read(value)
    new = np.resize(
        (given if given.levels is None else given.as_mode("character")).plain(), x.members
    )
    every = np.resize(new, len(x.tree.shape.order))
    every[x.leaves - 1] = new
    return Dendrogram(replace(x.tree, index=pd.Index(every)), x.node, x.height, x.notes)


@r_function
def hang_dendrogram(dend: Any, hang: float = 0.1) -> Dendrogram:
    """Return dendextend's ``hang.dendrogram``: leaves that end just below their branch."""
    tree = as_dendrogram(dend)
    whole = tree.tree
    ends = whole.heights - hang * tree.height if hang >= 0 else np.zeros(len(whole.heights))
    hung = replace(whole, y=whole.shape.branch_heights(whole.heights, ends))
    return Dendrogram(hung, tree.node, tree.height, tree.notes)


@r_function
def ggdendrogram(data: Any, *, labels: bool = True, rotate: bool = False) -> Any:
    """Return ggdendro's ``ggdendrogram``: a tree as a ggplot."""
    import plotnine as p9

    tree = as_dendrogram(data)
    corners = corners_of(tree)
    ends = np.concatenate([corners[:, :-1], corners[:, 1:]], axis=2).reshape(-1, 4)
    segments = pd.DataFrame(ends, columns=["x", "y", "xend", "yend"])
    names = [plain(as_text(label)) if labels else "" for label in tree.labels]
    places = corners[..., 0].min() + np.arange(len(names))
    leaves = p9.element_text(rotation=0 if rotate else 90)
    plot = (
        p9.ggplot()
        + p9.geom_segment(p9.aes("x", "y", xend="xend", yend="yend"), segments)
        + p9.scale_x_continuous(breaks=places.tolist(), labels=names)
        + p9.theme_minimal()
        + p9.theme(panel_grid=p9.element_blank(), axis_title=p9.element_blank())
        + p9.theme(**{"axis_text_y" if rotate else "axis_text_x": leaves})
    )
    return plot + p9.coord_flip() if rotate else plot
