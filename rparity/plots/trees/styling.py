"""dendextend's ways to style a dendrogram, and ggdendro's plot of one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.reclassing import ATTRIBUTE_SETTERS
from rparity.hierarchy.dendrogram import CLASSED, Dendrogram, as_dendrogram
from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import current_plot, fit_margins
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colours
from rparity.plots.trees.color_branches import color_branches
from rparity.plots.trees.dendrograms import corners_of
from rparity.values.arguments import match_choice, r_function
from rparity.values.labels import r_names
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


def labels_colors(dend: Dendrogram) -> pd.Series | None:
    """Return dendextend's ``labels_colors``: the colour of each label that has one."""
    looks = dend.notes.get("nodePar", {})
    inks = [looks.get(leaf, {}).get("lab.col") for leaf in (-dend.leaves).tolist()]
    found = pd.Series(inks, list(map(as_text, dend.labels))).dropna()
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
def colored_bars(colors: Data, dend: Any = None, rowLabels: Data = None) -> Any:
    """Add dendextend's ``colored_bars``: under a drawn tree, a strip for each column of colours."""
    ax, table = current_plot(), pd.DataFrame(colors)
    if dend is not None:
        table = table.iloc[as_dendrogram(dend).leaves - 1]
    n, p = table.shape
    strips = ax.inset_axes((0, -0.01 - 0.04 * p, 1, 0.04 * p), xlim=ax.get_xlim(), frame_on=False)
    inks = np.array([colours(column, n) for _, column in table.items()])
    strips.pcolormesh(np.arange(n + 1) + 0.5, np.arange(p + 1), inks)
    names = r_names(table.columns) or [] if rowLabels is None else np.ravel(rowLabels).tolist()
    strips.set_yticks(np.arange(len(names)) + 0.5, list(map(plain, names)), size=font_size(0.9))
    strips.tick_params(length=0, labelbottom=False)
    fit_margins(ax)
    return strips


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
