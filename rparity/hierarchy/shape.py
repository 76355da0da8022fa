"""The shape of a tree: R's ``merge`` matrix, checked, and where its branches lie in a drawing."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rparity.numerics.jit import kernel
from rparity.numerics.types import Floats, Ints


@dataclass(frozen=True, slots=True)
class Shape:
    """A valid tree. Step s joins the leaves ``order[start[s]:split[s]]`` and those up to `end`."""

    merge: Ints  # (n - 1, 2); -i is object i, +s the cluster of step s
    order: Ints  # the objects from left to right, numbered from 1
    start: Ints
    split: Ints
    end: Ints

    @classmethod
    def of(cls, merge: Any) -> "Shape":
        """Read a ``merge`` component, which may be hand-made. Refuse one that is not a tree."""
        refusal = "invalid 'tree' ('merge' component)"
        given = np.asarray(merge)
        if given.ndim != 2 or given.shape[1] != 2 or not len(given):
            raise ValueError(f"{refusal}: it must be a matrix of two columns, a row for each step")
        if given.dtype.kind not in "iu" and not _holds_whole_numbers(given):
            raise ValueError(f"{refusal}: it must hold whole numbers")
        steps = np.array(given, dtype=np.int64, order="C")
        order, spans = np.empty(len(steps) + 1, np.int64), np.empty((3, len(steps)), np.int64)
        if row := _lay_out(steps, order, spans):
            raise ValueError(
                f"{refusal}: row {row}, {steps[row - 1].tolist()}, must join two objects (-1 to "
                f"-{len(order)}) or earlier rows, each of which is used only once"
            )
        return cls(steps, order, spans[0], spans[1], spans[2])

    def heights(self, height: Any) -> Floats:
        """Return a fresh copy of a ``height`` component, which must have a number for each step."""
        given = np.asarray(height)
        if given.shape != self.start.shape or given.dtype.kind not in "iuf":
            raise ValueError(
                f"invalid 'tree' ('height' component): it must hold {len(self.merge)} numbers, "
                "one for each row of 'merge'"
            )
        if np.isnan(given).any():
            raise ValueError("invalid 'tree' ('height' component): it has missing values")
        return given.astype(np.float64)

    def banner(self, heights: Floats) -> Floats:
        """Return the height at which each pair of neighbouring leaves is joined."""
        gaps = np.empty(len(heights))
        gaps[self.split - 1] = heights
        return gaps

    def places(self) -> Ints:
        """Return each object's place in `order`, from 0."""
        places = np.empty(len(self.order), np.int64)
        places[self.order - 1] = np.arange(len(places))
        return places

    def branch_places(self) -> Floats:
        """Return where each entry of `merge` is drawn: leaves at 1 to n, clusters midway."""
        leaves, centres = (self.places() + 1.0).tolist(), [0.0]
        pairs = []
        for children in self.merge.tolist():
            pair = [leaves[-child - 1] if child < 0 else centres[child] for child in children]
            centres.append((pair[0] + pair[1]) / 2)
            pairs.append(pair)
        return np.array(pairs)

    def branch_heights(self, heights: Floats, leaf_heights: Floats) -> Floats:
        """Return the height of each entry of `merge`, given that of a leaf at each step."""
        return np.where(self.merge < 0, leaf_heights[:, None], heights[self.merge.clip(1) - 1])


def in_hclust_order(merge: Ints) -> Ints:
    """Arrange each row as ``hclust`` does: objects before clusters, then the lower number first."""
    return _arrange(np.array(merge, dtype=np.int64, order="C"))


def _holds_whole_numbers(values: Any) -> bool:
    return values.dtype.kind == "f" and bool(
        ((np.abs(values) < 2**53) & (values == np.rint(values))).all()
    )


@kernel
def _arrange(merge: Ints) -> Ints:
    for step in range(len(merge)):
        low, high = min(merge[step, 0], merge[step, 1]), max(merge[step, 0], merge[step, 1])
        merge[step, 0], merge[step, 1] = (high, low) if high < 0 else (low, high)
    return merge


@kernel
def _lay_out(merge: Ints, order: Ints, spans: Ints) -> int:
    """Fill `order` and the start, split and end of each step. Return the first bad row, or 0."""
    n = len(order)
    size = np.zeros(2 * n, np.int64)  # at n + a node's number; negated once the node is used
    size[:n] = 1
    for step in range(n - 1):
        for side in range(2):
            child = merge[step, side]
            if child < -n or child > step or size[n + child] <= 0:
                return step + 1
            size[n + step + 1] += size[n + child]
            size[n + child] *= -1
    spans[0, n - 2] = 0
    for step in range(n - 2, -1, -1):  # downwards, so that a step's start is already known
        for side in range(2):
            child, place = merge[step, side], spans[side, step]
            spans[side + 1, step] = place - size[n + child]
            if child < 0:
                order[place] = -child
            else:
                spans[0, child - 1] = place
    return 0
