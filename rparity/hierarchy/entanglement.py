"""Two trees over the same objects: dendextend's ``dendlist`` and ``entanglement``."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.numerics.types import Ints
from rparity.values.arguments import as_number, match_choice, r_function
from rparity.values.numbers import as_text
from rparity.values.vectors import List, PartlyNamed


class Dendlist(List):
    """dendextend's list of dendrograms."""

    r_class: ClassVar[tuple[str, ...]] = ("dendlist",)

    def format(self, digits: int = 7) -> str:
        return self.format_at("", digits) + '\nattr(,"class")\n[1] "dendlist"'


class NamedDendlist(PartlyNamed, Dendlist):
    """Such a list, in which the trees have names."""

    def r_value(self) -> dict[str, Dendrogram]:
        return dict(zip(self.names, self, strict=True))


def dendlist(*trees: Any, **named: Any) -> Dendlist:
    """Gather trees to compare, as R's ``dendextend::dendlist`` does.

    Parameters
    ----------
    *trees : Dendrogram, Hclust, Agnes, Diana or Dendlist
        The trees to compare.
    **named : such trees
        More of them, with names.

    Returns
    -------
    Dendlist
        A list of dendrograms, for `tanglegram` and `entanglement`.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> len(dendlist(hclust(dist([0, 1, 5])), hclust(dist([0, 4, 5]))))
    2
    """
    groups = (tree if isinstance(tree, Dendlist) else [tree] for tree in trees)
    found = [as_dendrogram(tree) for group in (*groups, named.values()) for tree in group]
    names = [""] * (len(found) - len(named)) + list(named)
    return NamedDendlist(found, names) if named else Dendlist(found)


@r_function
def entanglement(
    dend1: Any, dend2: Any = None, L: float = 1.5, leaves_matching_method: str = "labels"
) -> float:
    """Measure how far two trees' leaves are out of step, as ``dendextend::entanglement`` does.

    See Galili (2015), *Bioinformatics* 31, 3718-3720.

    Parameters
    ----------
    dend1, dend2 : Dendrogram, Hclust, Agnes or Diana
        Or one `dendlist`, whose first two trees are taken.
    L : float
        The power of the distance between a leaf's two places.
    leaves_matching_method : {"labels", "order"}
        Match leaves by their labels, or by their objects' numbers.

    Returns
    -------
    float
        0 if the leaves stand in the same order, and 1 if in the opposite order.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> round(entanglement(hclust(dist([0, 1, 5])), hclust(dist([0, 4, 5]))), 3)
    0.854
    """
    how = match_choice(leaves_matching_method, ("labels", "order"), "leaves_matching_method")
    first, second = pair_of_trees(dend1, dend2)
    places, power = np.arange(first.members), as_number(L, "L") or 1e-50
    partners = matching_places(first, second, by_number=how == "order")
    worst = np.abs(places - places[::-1]) ** power
    return float((np.abs(places - partners) ** power).sum() / worst.sum())


def pair_of_trees(dend1: Any, dend2: Any) -> tuple[Dendrogram, Dendrogram]:
    trees = dendlist(*(tree for tree in (dend1, dend2) if tree is not None))
    if len(trees) < 2:
        raise ValueError("two trees are needed: pass both, or a dendlist of them")
    return trees[0], trees[1]


def matching_places(first: Dendrogram, second: Dendrogram, by_number: bool = False) -> Ints:
    """Return the place in `first`, from 0, of each leaf of `second`."""
    names = (tree.leaves.tolist() if by_number else tree.labels for tree in (first, second))
    own, other = (pd.Index([as_text(name) for name in each]) for each in names)
    if not own.is_unique or sorted(own) != sorted(other):
        raise ValueError("labels do not match in both trees: each must have every label just once")
    return own.get_indexer(other)
