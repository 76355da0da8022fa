"""dendextend's ``color_branches``."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.numerics.types import Data
from rparity.plots.graphics.colour_codes import hcl
from rparity.values.arguments import as_count, as_number, r_function
from rparity.values.columns import as_series
from rparity.values.conditions import warn
from rparity.values.labels import is_automatic, numbered


@r_function
def color_branches(
    dend: Any,
    k: int | None = None,
    h: float | None = None,
    col: Data | Callable[[int], Data] = None,
    *,
    clusters: Data = None,
) -> Dendrogram:
    """Colour the branches of each cluster, as R's ``dendextend::color_branches`` does.

    See Galili (2015), *Bioinformatics* 31, 3718-3720.

    Parameters
    ----------
    dend : Dendrogram, Hclust, Agnes or Diana
        The tree to colour.
    k, h : number, optional
        Where to cut, as for `cutree`. By default each leaf is a cluster.
    col : vector or function, optional
        The clusters' colours from left to right, or a function of their number.
    clusters : vector, optional
        In place of a cut, a cluster for each leaf from left to right. Those of 0 get no colour.

    Returns
    -------
    Dendrogram
        A copy, which `plot` draws in colour.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> color_branches(hclust(dist([0, 1, 5])), k=2)[0].r_attributes()["edgePar"]
    {'col': '#CC476B'}
    """
    tree = as_dendrogram(dend)
    if clusters is not None:
        return _by_clusters(tree, as_series(clusters, "clusters").tolist(), col)
    steps, merge = tree.steps, tree.tree.shape.merge
    heights = tree.tree.heights[steps]
    if k is None and h is not None:
        k = 1 + int((heights > as_number(h, "h")).sum())
    count = tree.members if k is None else as_count(k, "k", least=1)
    if count > tree.members:
        raise ValueError(f"elements of 'k' must be between 1 and {tree.members} (got k={k})")
    above = steps[np.argsort(heights, kind="stable")[len(steps) + 1 - count :]]
    palette, cut = iter(_palette(col, count)), set((above + 1).tolist())
    edges = dict(tree.notes.get("edgePar", {}))
    waiting: list[tuple[int, Any]] = [(tree.node, None)]
    while waiting:  # downwards, and from left to right
        node, look = waiting.pop()
        if look is None and node not in cut:
            look = {"col": next(palette)}
        if look is not None:
            edges[node] = edges.get(node, {}) | look
        if node > 0:
            waiting += [(child, look) for child in merge[node - 1, ::-1].tolist()]
    whole = tree.tree
    if is_automatic(whole.index):  # dendextend turns the leaves' numbers into text
        whole = replace(whole, index=numbered("", len(whole.shape.order)))
    return Dendrogram(whole, tree.node, tree.height, {**tree.notes, "edgePar": edges})


def _by_clusters(tree: Dendrogram, clusters: list[Any], col: Any) -> Dendrogram:
    """Colour each branch whose leaves are all in one cluster."""
    if len(clusters) != tree.members:
        raise ValueError(f"'clusters' must have a value for each of the {tree.members} leaves")
    named = [cluster for cluster in dict.fromkeys(clusters) if cluster != 0]
    inks = dict(zip(named, _palette(col, len(set(clusters))), strict=False))
    homes = dict(zip((-tree.leaves).tolist(), clusters, strict=True))
    for step in tree.steps.tolist():
        left, right = (homes[child] for child in tree.tree.shape.merge[step].tolist())
        homes[step + 1] = left if left == right else 0
    edges = dict(tree.notes.get("edgePar", {}))
    edges |= {n: edges.get(n, {}) | {"col": inks[home]} for n, home in homes.items() if home != 0}
    return Dendrogram(tree.tree, tree.node, tree.height, {**tree.notes, "edgePar": edges})


def rainbow_of_equal_lightness(n: int) -> Any:
    return np.ravel(hcl(360 * np.arange(n) / n, 90, 50))


def _palette(col: Any, count: int) -> list[Any]:
    col = rainbow_of_equal_lightness if col is None else col
    given = as_series(col(count) if callable(col) else col, "col").tolist()
    if len(given) != count:
        is_short = len(given) < count
        size = "shorter" if is_short else "longer"
        remedy = "color vector was recycled" if is_short else "first k elements are used"
        warn(f"Length of color vector was {size} than the number of clusters - {remedy}")
    return [given[i % len(given)] for i in range(count)]
