"""``as_dendrogram``: a tree seen as nested branches."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.hierarchy.hclust import ConvertedHclust, Hclust, as_hclust, own_labels
from rparity.hierarchy.shape import Shape
from rparity.numerics.types import Floats, Ints
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.labels import is_automatic, labels_at
from rparity.values.numbers import as_text, format_number

# R's further attributes of nodes, such as "edgePar": by name, and then by entry of ``merge``.
Notes = Mapping[str, Mapping[int, Any]]
CLASSED = "classed"  # an empty note on a tree whose nodes all have R's class, as after dendrapply


@dataclass(frozen=True, slots=True)
class Skeleton:
    """A whole tree and where it is drawn. `x` and `y` have a place for each entry of ``merge``."""

    shape: Shape
    heights: Floats
    index: pd.Index | None
    x: Floats
    y: Floats


class Branch:
    """A part of a `Skeleton`. No branch holds another, so a chain of any depth can be pickled."""

    notes: Notes = MappingProxyType({})

    def __init__(
        self, tree: Skeleton, node: int, height: float, notes: Notes | None = None
    ) -> None:
        self.tree, self.node, self.height = tree, node, height  # `node` is an entry of ``merge``
        if notes:
            self.notes = notes

    @property
    def leaves(self) -> Ints:
        """The numbers of the branch's objects, from left to right."""
        shape, step = self.tree.shape, self.node - 1
        if self.node < 0:
            return np.array([-self.node])
        return shape.order[shape.start[step] : shape.end[step]].copy()

    @property
    def labels(self) -> list[Any]:
        """The labels of the branch's objects, from left to right."""
        return labels_at(self.tree.index, self.leaves - 1)

    def r_labels(self) -> list[Any]:
        """Return the labels as R has them: text, or the objects' numbers where there are none."""
        labels = self.labels
        return labels if is_automatic(self.tree.index) else [as_text(label) for label in labels]

    @property
    def members(self) -> int:
        return len(self.leaves)

    @property
    def steps(self) -> Ints:
        """The rows of ``merge`` that make up the branch."""
        shape, top = self.tree.shape, self.node - 1
        if self.node < 0:
            return np.zeros(0, np.int64)
        return np.flatnonzero((shape.start >= shape.start[top]) & (shape.end <= shape.end[top]))

    def r_attributes(self) -> dict[str, Any]:
        found = {"members": self.members, "height": self.height}
        if self.node < 0:
            found |= {"label": self.r_labels()[0], "leaf": True}
        else:
            step = self.node - 1
            found["midpoint"] = self.tree.x[step].mean() - self.tree.shape.start[step] - 1
        return found | {name: at[self.node] for name, at in self.notes.items() if self.node in at}

    def r_value(self) -> Any:
        if self.node < 0:
            return -self.node
        children = [Branch(*self._child(side)) for side in (0, 1)]
        if CLASSED in self.notes:
            return [Dendrogram(**vars(child)) for child in children]
        if "x.member" in self.notes:  # R's ``cut`` leaves the class on the inner nodes
            return [Dendrogram(**vars(child)) if child.node > 0 else child for child in children]
        return children

    def _child(self, side: int) -> tuple[Skeleton, int, float, Notes]:
        at = self.node - 1, side
        return self.tree, int(self.tree.shape.merge[at]), float(self.tree.y[at]), self.notes


class Dendrogram(Branch):
    """R's ``dendrogram``. ``d[0]`` and ``d[1]`` are its left and right branches.

    It has ``height``, ``members``, ``leaves`` and ``labels``.
    """

    r_class: ClassVar[tuple[str, ...]] = ("dendrogram",)

    def __len__(self) -> int:
        return 2 * (self.node > 0)

    def __getitem__(self, side: int) -> "Dendrogram":
        return Dendrogram(*self._child(range(len(self))[side]))

    def branch(self, side: int) -> "Dendrogram":
        """Return R's ``d[[side]]``, which counts from 1."""
        if not 1 <= side <= len(self):
            raise ValueError(f"subscript out of bounds: there are {len(self)} branches, not {side}")
        return self[side - 1]

    def format(self, digits: int = 7) -> str:
        height = format_number(self.height, digits)
        if self.node < 0:
            return f"'dendrogram' leaf '{as_text(self.labels[0])}', at height {height} "
        return f"'dendrogram' with 2 branches and {self.members} members total, at height {height} "

    def __repr__(self) -> str:
        return self.format()


@r_function
def as_dendrogram(object: Any, hang: float = -1, check: bool = True) -> Dendrogram:
    """Convert a tree to nested branches, as R's ``stats::as.dendrogram`` does.

    Parameters
    ----------
    object : Hclust, Agnes or Diana
        The tree to convert.
    hang : float
        How far leaves hang below their branch, as a share of the tree's height. If it is negative,
        they reach down to 0.
    check : bool
        R can skip its check of the tree. Here it is always made.

    Returns
    -------
    Dendrogram
        With ``height``, ``members``, ``leaves``, ``labels``, and its branches at 0 and 1.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> as_dendrogram(hclust(dist([0, 1, 5])))[1]
    'dendrogram' with 2 branches and 2 members total, at height 1
    """
    if isinstance(object, Dendrogram):
        return object
    as_flag(check, "check")
    shape, heights, index = as_hclust(object).checked()
    share = as_number(hang, "hang")
    leaves = np.maximum(heights - share * heights[-1], 0) if share >= 0 else np.zeros(len(heights))
    return draw_out(shape, heights, index, leaves)


def draw_out(
    shape: Shape, heights: Floats, index: pd.Index | None, leaf_heights: Floats
) -> Dendrogram:
    """Return a whole tree whose leaves end at the given height for each step."""
    x, y = shape.branch_places(), shape.branch_heights(heights, leaf_heights)
    return Dendrogram(Skeleton(shape, heights, index, x, y), len(heights), float(heights[-1]))


@as_hclust.register
def _dendrogram_as_hclust(x: Dendrogram) -> Hclust:
    shape, heights = x.tree.shape, x.tree.heights
    if x.node != len(heights):
        raise ValueError(
            f"dendrogram entries must be 1,2,..,{x.members} (in any order), to be coercible to "
            '"hclust": this is only a branch of a tree'
        )
    steps = np.arange(len(heights))
    if (x.tree.y <= heights[:, None]).all():  # without inversions; tied steps go right to left
        steps = np.lexsort((shape.end, -shape.start, heights))
    merge = shape.merge[steps]
    return ConvertedHclust(
        merge=np.where(merge < 0, merge, np.argsort(steps)[merge.clip(1) - 1] + 1),
        height=heights[steps],
        order=shape.order.copy(),
        labels=own_labels(x.tree.index),
        method=pd.NA,
        call="as_hclust(x = x)",
        dist_method=pd.NA,
        _index=x.tree.index,
    )
