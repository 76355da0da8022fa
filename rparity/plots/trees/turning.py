"""dendextend's ways to turn a tree's forks for a clearer drawing."""

from typing import Any

import numpy as np

from rparity.base.random import sample
from rparity.hierarchy.agreement import rotate
from rparity.hierarchy.branches import with_forks_turned
from rparity.hierarchy.dendrogram import as_dendrogram
from rparity.hierarchy.entanglement import Dendlist, entanglement, pair_of_trees
from rparity.values.arguments import as_count, as_flag, r_function


@r_function
def ladderize(x: Any, right: bool = True) -> Any:
    """Return dendextend's ``ladderize``: a tree in which each fork has its larger branch first."""
    if isinstance(x, Dendlist):
        return Dendlist([ladderize(tree, right) for tree in x])
    tree = as_dendrogram(x)
    shape, steps = tree.tree.shape, tree.steps
    is_smaller_first = (shape.split - shape.start < shape.end - shape.split)[steps]
    return with_forks_turned(tree, steps[is_smaller_first == as_flag(right, "right")], tree.notes)


@r_function
def untangle_random_search(dend1: Any, dend2: Any = None, R: int = 100) -> Dendlist:
    """Return the least entangled of two trees and of `R` random rotations of both."""
    trees = best = list(pair_of_trees(dend1, dend2))
    least = entanglement(Dendlist(best), L=1)
    for _ in range(as_count(R, "R", least=1)):
        turned = [rotate(tree, np.ravel(sample(tree.members))) for tree in trees]
        if (found := entanglement(Dendlist(turned), L=1)) < least:
            best, least = turned, found
    return Dendlist(best)
