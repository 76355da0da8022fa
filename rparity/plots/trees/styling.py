"""dendextend's ways to style a dendrogram, and ggdendro's plot of one."""

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.reclassing import ATTRIBUTE_SETTERS
from rparity.hierarchy.dendrogram import CLASSED, Dendrogram, as_dendrogram
from rparity.hierarchy.entanglement import Dendlist
from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import current_plot, fit_margins
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours
from rparity.plots.trees.color_branches import color_branches
from rparity.plots.trees.dendrograms import corners_of
from rparity.values.arguments import match_choice, r_function
from rparity.values.columns import as_series
from rparity.values.labels import r_names
from rparity.values.numbers import as_text
from rparity.values.vectors import read

_OTHER_SETTINGS = (
    "labels",
    "labels_to_character",
    "branches_k_color",
    "branches_k_lty",
    "hang_leaves",
)
# Each setting of `set_look`: the attribute that holds it, and its name there.
_LOOKS = {
    **{f"branches_{look}": ("edgePar", look) for look in ("col", "lwd", "lty")},
    **{f"leaves_{look}": ("nodePar", look) for look in ("pch", "cex", "col", "bg")},
    **{f"nodes_{look}": ("nodePar", look) for look in ("pch", "cex", "col", "bg")},
    "labels_colors": ("nodePar", "lab.col"),
    "labels_cex": ("nodePar", "lab.cex"),
}


@r_function
def set_look(
    dend: Any, what: str, value: Any = None, order_value: bool = False, *, k: int | None = None
) -> Any:
    """Return dendextend's ``set``: a dendrogram with other labels, colours, sizes or symbols."""
    if isinstance(dend, Dendlist):
        trees = copy.copy(dend)
        trees[:] = [set_look(tree, what, value, order_value, k=k) for tree in dend]
        return trees
    tree = as_dendrogram(dend)
    what = match_choice(what, [*_OTHER_SETTINGS, *_LOOKS], "what")
    if order_value:
        value = as_series(value).iloc[tree.leaves - 1]
    if what == "labels":
        return with_labels(tree, value)
    if what == "labels_to_character":
        return with_labels(tree, list(map(as_text, tree.labels)))
    if what == "branches_k_lty":
        groups = color_branches(
            _without(tree, "edgePar"),
            k,
            col=lambda n: np.arange(1, n + 1) if value is None else value,
        )
        styles = {node: look["col"] for node, look in groups.notes["edgePar"].items()}
        return _noted(tree, "edgePar", "lty", styles)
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


def _without(tree: Dendrogram, attribute: str) -> Dendrogram:
    kept = {name: at for name, at in tree.notes.items() if name != attribute}
    return Dendrogram(tree.tree, tree.node, tree.height, kept)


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
    dend: Any,
    k: int | None = None,
    h: float | None = None,
    col: Data = None,
    *,
    labels: Data = None,
) -> Dendrogram:
    """Return dendextend's ``color_labels``: each cluster's labels in a colour of its own."""
    tree = as_dendrogram(dend)
    if labels is not None:
        chosen = -tree.leaves[np.isin(list(map(as_text, tree.labels)), labels)]
        shades = np.resize(np.array(col, dtype=object), len(chosen))
        looks = tree.notes.get("nodePar", {})
        # As in R, a label that gets no colour, and had none, is not drawn.
        inks = {n: looks.get(n, {}).get("lab.col", np.nan) for n in (-tree.leaves).tolist()}
        inks |= zip(chosen.tolist(), shades, strict=True)
        return _noted(tree, "nodePar", "lab.col", inks)
    painted = color_branches(tree, k, h, col).notes["edgePar"]
    inks = {leaf: painted[leaf]["col"] for leaf in (-tree.leaves).tolist()}
    return _noted(tree, "nodePar", "lab.col", inks)


def labels_colors(dend: Dendrogram) -> pd.Series | None:
    """Return dendextend's ``labels_colors``: the colour of each label that has one."""
    looks = dend.notes.get("nodePar", {})
    inks = [looks.get(leaf, {}).get("lab.col") for leaf in (-dend.leaves).tolist()]
    found = pd.Series(inks, list(map(as_text, dend.labels)))[[ink is not None for ink in inks]]
    return found if len(found) else None


def dendrapply(X: Dendrogram, FUN: Callable[..., Dendrogram], *args: Any, **options: Any) -> Any:
    """Return R's ``dendrapply``, for a function that sets a node's label or its looks."""
    whole, notes = X.tree, {name: dict(at) for name, at in X.notes.items()}
    labels = dict(zip(X.leaves.tolist(), X.labels, strict=True))
    waiting = [X]
    while waiting:  # downwards, and from left to right
        node = waiting.pop()
        changed = FUN(node, *args, **options)
        if not isinstance(changed, Dendrogram):
            raise TypeError("the function of dendrapply must return the node that it is given")
        for name, at in changed.notes.items():
            if node.node in at:
                notes.setdefault(name, {})[node.node] = at[node.node]
        if len(node):
            waiting += [node[1], node[0]]
        else:
            (labels[-node.node],) = changed.labels
    made = Dendrogram(whole, X.node, X.height, notes | {CLASSED: {}})
    return made if [*labels.values()] == X.labels else with_labels(made, [*labels.values()])


def _with_attribute(node: Dendrogram, which: str, value: Any) -> Dendrogram:
    """Return a copy after R's ``attr(node, which) <- value``."""
    if which == "label" and not len(node):
        return with_labels(node, value)
    if which not in ("nodePar", "edgePar"):
        raise ValueError(f"of a node's attributes, label, nodePar and edgePar can be set: {which}")
    if isinstance(value, dict):
        value = {name: np.ravel(v).tolist()[-1] if np.ndim(v) else v for name, v in value.items()}
    elif not isinstance(value, pd.Series):
        raise TypeError(f"'{which}' must be a list or a vector with names")
    at = {**node.notes.get(which, {}), node.node: value}
    return Dendrogram(node.tree, node.node, node.height, {**node.notes, which: at})


ATTRIBUTE_SETTERS[Dendrogram] = _with_attribute


@r_function
def colored_bars(
    colors: Data,
    dend: Any = None,
    rowLabels: Data = None,
    *,
    sort_by_labels_order: bool = True,
    horiz: bool = False,
) -> Any:
    """Add dendextend's ``colored_bars``: under a drawn tree, a strip for each column of colours."""
    ax, table = current_plot(), pd.DataFrame(colors)
    if dend is not None and sort_by_labels_order:
        table = table.iloc[as_dendrogram(dend).leaves - 1]
    n, p = table.shape
    inks = np.array([colours(column, n) for _, column in table.items()])
    leaves, rows = np.arange(n + 1) + 0.5, np.arange(p + 1)
    if horiz:
        strips = ax.inset_axes((1.01, 0, 0.04 * p, 1), xlim=(p, 0), ylim=ax.get_ylim())
        strips.pcolormesh(rows, leaves, inks.transpose(1, 0, 2))
    else:
        strips = ax.inset_axes((0, -0.01 - 0.04 * p, 1, 0.04 * p), xlim=ax.get_xlim())
        strips.pcolormesh(leaves, rows, inks)
    strips.set(xticks=[], yticks=[], frame_on=False)
    names = r_names(table.columns) or [] if rowLabels is None else np.ravel(rowLabels).tolist()
    named = strips.xaxis if horiz else strips.yaxis
    named.set_ticks(np.arange(len(names)) + 0.5, list(map(plain, names)), size=font_size(0.9))
    strips.tick_params(length=0, labelrotation=90 if horiz else 0)
    fit_margins(ax)
    return strips


def with_label_colors(x: Dendrogram, value: Data) -> Dendrogram:
    """Return a copy after dendextend's ``labels_colors(x) <- value``."""
    return set_look(x, "labels_colors", value)


def with_label_sizes(x: Dendrogram, value: Data) -> Dendrogram:
    """Return a copy after dendextend's ``labels_cex(x) <- value``."""
    return set_look(x, "labels_cex", value)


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
def hang_dendrogram(dend: Any, hang: float = 0.1, hang_height: float | None = None) -> Dendrogram:
    """Return dendextend's ``hang.dendrogram``: leaves that end just below their branch."""
    tree = as_dendrogram(dend)
    whole, drop = tree.tree, hang * tree.height if hang_height is None else hang_height
    ends = whole.heights - drop if hang >= 0 else np.zeros(len(whole.heights))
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
