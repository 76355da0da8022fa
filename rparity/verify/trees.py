"""Show that a tree, or a cut of one, is what agglomeration can give where merges are tied.

The steps are replayed with the updates of Lance and Williams (1967), apart from ``hclust``'s code.
"""

from contextlib import suppress

import numpy as np

from rparity.numerics.types import Bools, Floats, Ints
from rparity.verify.value import Value

_TIED = 1e-12  # distances this close, as a share of their size, differ only by rounding
_HEIGHTS = 1e-10


class _Agglomeration:
    """The clusters so far, each known by its first object, and the distances between them."""

    def __init__(self, distances: Floats, method: str) -> None:
        self.method = method
        self.between = as_square(distances**2 if method == "ward.D2" else distances)
        np.fill_diagonal(self.between, np.inf)
        self.sizes = np.ones(len(self.between))

    def closest_pairs(self) -> Bools:
        least = self.between.min()
        return self.between <= least + _TIED * abs(least)

    def height(self, i: int, j: int) -> float:
        gap = float(self.between[i, j])
        return gap**0.5 if self.method == "ward.D2" else gap

    def merge(self, i: int, j: int) -> None:
        a, b, gap = self.between[i], self.between[j], self.between[i, j]
        m, n, others = self.sizes[i], self.sizes[j], self.sizes
        match self.method:
            case "single":
                merged = np.minimum(a, b)
            case "complete":
                merged = np.maximum(a, b)
            case "average":
                merged = (m * a + n * b) / (m + n)
            case "mcquitty":
                merged = (a + b) / 2
            case "median":
                merged = (a + b) / 2 - gap / 4
            case "centroid":
                merged = (m * a + n * b - m * n * gap / (m + n)) / (m + n)
            case _:
                merged = ((m + others) * a + (n + others) * b - others * gap) / (m + n + others)
        merged[[i, j]] = np.inf
        self.between[i] = self.between[:, i] = merged
        self.between[j] = self.between[:, j] = np.inf
        self.sizes[i] += n


def as_square(distances: Floats) -> Floats:
    n = round((1 + (1 + 8 * len(distances)) ** 0.5) / 2)
    square = np.zeros((n, n))
    square[np.triu_indices(n, 1)] = distances
    return square + square.T


def steps_of(tree: Value) -> tuple[Ints, Floats] | None:
    """Return a tree's merges and heights, if they are well formed."""
    with suppress(KeyError):
        merge, height = (tree.components[name].as_array() for name in ("merge", "height"))
        if not (merge.is_numeric and height.is_numeric and height.array.ndim == 1):
            return None
        n = len(height.array) + 1
        each_once = np.r_[-n:0, 1 : n - 1]
        if merge.array.shape == (n - 1, 2) and np.array_equal(
            np.sort(merge.array, None), each_once
        ):
            is_in_order = (merge.array.max(axis=1) < np.arange(1, n)).all()
            return (merge.array.astype(np.int64), height.array) if is_in_order else None
    return None


def leaf_order(merge: Ints) -> list[int]:
    """Return the objects from left to right, counted from 1."""
    order, pending = [], [len(merge)]
    while pending:
        if (node := pending.pop()) < 0:
            order.append(-node)
        else:
            pending += merge[node - 1, ::-1].tolist()
    return order


def same_branches(first: tuple[Ints, Floats], second: tuple[Ints, Floats]) -> bool:
    """Tell whether two trees join every pair of objects at the same height."""
    if len(first[1]) != len(second[1]):
        return False
    if not np.allclose(np.sort(first[1]), np.sort(second[1]), rtol=_HEIGHTS, atol=0):
        return False
    return bool(np.allclose(_cophenetic(*first), _cophenetic(*second), rtol=_HEIGHTS, atol=0))


def _cophenetic(merge: Ints, height: Floats) -> Floats:
    joined = np.zeros((len(merge) + 1, len(merge) + 1))
    members: list[list[int]] = []
    for pair, level in zip(merge.tolist(), height, strict=True):
        left, right = ([-node - 1] if node < 0 else members[node - 1] for node in pair)
        joined[np.ix_(left, right)] = joined[np.ix_(right, left)] = level
        members.append(left + right)
    return joined


def is_valid_tree(distances: Floats, method: str, merge: Ints, height: Floats) -> bool:
    """Tell whether each step joins a closest pair of clusters, at their distance."""
    clusters = _Agglomeration(distances, method)
    if len(clusters.sizes) != len(merge) + 1:
        return False
    firsts: list[int] = []
    for pair, level in zip(merge.tolist(), height, strict=True):
        i, j = sorted(-node - 1 if node < 0 else firsts[node - 1] for node in pair)
        least = clusters.between.min()
        is_closest = clusters.between[i, j] <= least + _TIED * abs(least)
        if not (is_closest and abs(clusters.height(i, j) - level) <= _HEIGHTS * abs(level)):
            return False
        clusters.merge(i, j)
        firsts.append(i)
    return True


def is_valid_cut(distances: Floats, method: str, labels: Floats) -> bool:
    """Tell whether joining closest pairs can lead to these groups. It may miss a way that does."""
    clusters = _Agglomeration(distances, method)
    if labels.shape != clusters.sizes.shape:
        return False
    together = labels[:, None] == labels
    for _ in range(len(labels) - len(np.unique(labels))):
        choices = clusters.closest_pairs() & together
        i, j = divmod(int(choices.argmax()), len(labels))
        if not choices[i, j]:
            return False
        clusters.merge(i, j)
    return True
