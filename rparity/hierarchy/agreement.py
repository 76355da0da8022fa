"""How alike trees over the same objects are, by dendextend's correlations, and how to turn them."""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.covariance import cor
from rparity.hierarchy.branches import reorder_dendrogram, with_forks_turned
from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.hierarchy.entanglement import (
    Dendlist,
    NamedDendlist,
    entanglement,
    matching_places,
    pair_of_trees,
)
from rparity.hierarchy.hclust import as_hclust
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import match_choice, r_function
from rparity.values.columns import as_series
from rparity.values.labels import r_matrix
from rparity.values.numbers import as_text


@r_function
def cor_cophenetic(dend1: Any, dend2: Any = None, *, method_coef: str = "pearson") -> float:
    """Return the correlation of the heights at which two trees first join each pair of objects."""
    return _correlation(*pair_of_trees(dend1, dend2), method_coef)


def cor_bakers_gamma(dend1: Any, dend2: Any = None) -> float:
    """Return Baker's (1974) rank correlation of the steps at which two trees join each pair."""
    return _correlation(*pair_of_trees(dend1, dend2), "spearman")


@r_function
def cor_dendlist(dend: Dendlist, method: str = "cophenetic") -> Any:
    """Return one of those two correlations for every pair of trees in a `dendlist`."""
    method = match_choice(method, ("cophenetic", "baker"), "method")
    measure = cor_cophenetic if method == "cophenetic" else cor_bakers_gamma
    found = np.eye(len(dend))
    for i, j in itertools.combinations(range(len(dend)), 2):
        found[i, j] = found[j, i] = measure(dend[i], dend[j])
    names = pd.Index(dend.names) if isinstance(dend, NamedDendlist) else None
    return r_matrix(found, names, names)


def _correlation(first: Dendrogram, second: Dendrogram, method: str) -> float:
    places, pairs = matching_places(first, second), np.tril_indices(first.members, -1)
    other = np.empty((len(places), len(places)))
    other[np.ix_(places, places)] = _joining_heights(second)
    return float(cor(_joining_heights(first)[pairs], other[pairs], method=method))


def _joining_heights(tree: Dendrogram) -> Floats:
    """Return the height that joins each pair of leaves, which count from the left."""
    shape, steps = tree.tree.shape, tree.steps
    edges = np.column_stack([shape.start, shape.split, shape.end])[steps] - shape.start[steps].min()
    found = np.zeros((tree.members, tree.members))
    for (start, split, end), height in zip(edges, tree.tree.heights[steps], strict=True):
        found[start:split, split:end] = found[split:end, start:split] = height
    return found


def rotate(x: Any, order: Data) -> Any:
    """Return dendextend's ``rotate``: a tree whose leaves come as near as they can to an order."""
    tree, wanted = as_dendrogram(x), as_series(order, "order").tolist()
    if isinstance(wanted[0], str):
        places = {as_text(label): place for place, label in enumerate(tree.labels, start=1)}
        wanted = [places.get(label, 0) for label in wanted]
    if sorted(wanted) != list(range(1, tree.members + 1)):
        raise ValueError("'order' must hold each leaf's place or label just once")
    weights = np.zeros(tree.leaves.max())
    weights[tree.leaves - 1] = np.argsort(wanted) + 1
    turned = reorder_dendrogram(tree, weights, np.mean)
    return turned if isinstance(x, Dendrogram) else as_hclust(turned)


@r_function
def untangle(dend1: Any, dend2: Any = None, method: str = "labels") -> Dendlist:
    """Return dendextend's ``untangle``: two trees, turned so that their leaves match better."""
    method = match_choice(method, ("labels", "step1side", "step2side"), "method")
    first, second = pair_of_trees(dend1, dend2)
    if method == "labels":
        return Dendlist([first, rotate(second, list(map(as_text, first.labels)))])
    first = _turned_towards(first, second)
    while method == "step2side":
        before = entanglement(first, second)
        second = _turned_towards(second, first)
        first = _turned_towards(first, second)
        if entanglement(first, second) >= before:
            break
    if method == "step1side" and dend2 is not None:
        return NamedDendlist([first, second], ["best_dend", "dend2_fixed"])
    return Dendlist([first, second])


def _turned_towards(tree: Dendrogram, fixed: Dendrogram) -> Dendrogram:
    """From the top down, turn each fork if that lowers the `entanglement`."""
    heights = tree.tree.heights[tree.steps]
    if len(np.unique(heights)) < len(heights):
        raise ValueError("untangle goes by the order of the forks, so their heights must differ")
    least = entanglement(tree, fixed)
    for step in tree.steps[np.argsort(-heights)]:
        other = with_forks_turned(tree, np.array([step]), tree.notes)
        if (found := entanglement(other, fixed)) < least:
            tree, least = other, found
    return tree
