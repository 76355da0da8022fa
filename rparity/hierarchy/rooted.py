"""ape's ``as.phylo``: a merge tree as a rooted tree with branch lengths."""

from typing import Any

import numpy as np

from rparity.hierarchy.hclust import as_hclust
from rparity.hierarchy.nj import Phylo
from rparity.values.labels import r_labels


class RootedPhylo(Phylo):
    """A `Phylo` whose first inner node is a root with two branches."""

    def format(self, digits: int = 7) -> str:
        return super().format(digits).replace("\nUnrooted;", "\nRooted;")


def as_phylo(x: Any) -> Phylo:
    """Return ape's ``as.phylo`` of a tree. The path between two tips is as long as their height."""
    shape, heights, index = as_hclust(x).checked()
    n, edges, lengths = len(shape.order), [], []
    inner = [n - 1, *(node for node in shape.merge[::-1].ravel().tolist() if node > 0)]
    numbers = {node: number for number, node in enumerate(inner, start=n + 1)}
    waiting = [(n - 1, child) for child in shape.merge[-1, ::-1].tolist()]
    while waiting:  # depth first
        parent, node = waiting.pop()
        edges.append((numbers[parent], numbers.get(node, -node)))
        lengths.append((heights[parent - 1] - (heights[node - 1] if node > 0 else 0)) / 2)
        if node > 0:
            waiting += [(node, child) for child in shape.merge[node - 1, ::-1].tolist()]
    return RootedPhylo(
        edge=np.array(edges),
        edge_length=np.array(lengths),
        tip_label=r_labels(index, n),
        Nnode=n - 1,
    )
