"""Reading, turning and cutting a dendrogram's branches."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.factors import cut, reorder
from rparity.base.sorting import rev
from rparity.hierarchy.dendrogram import Dendrogram, Notes, Skeleton, as_dendrogram
from rparity.hierarchy.hclust import Hclust
from rparity.hierarchy.shape import Shape
from rparity.numerics.types import Data, Ints
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_number, r_function, require_function
from rparity.values.columns import as_series
from rparity.values.labels import r_labels
from rparity.values.printing import format_list
from rparity.values.result import Result
from rparity.values.vectors import List


class CutDendrogram(Result):
    """The list that R's ``cut`` of a dendrogram returns."""

    upper: Dendrogram  # the tree above the cut, with leaves "Branch 1", "Branch 2" and so on
    lower: List  # the branches below it, from left to right

    def format(self, digits: int = 7) -> str:
        lower = format_list(self.lower, digits, "$lower")
        return f"$upper\n{self.upper.format(digits)}\n\n$lower\n{lower}\n"


@r_function
def order_dendrogram(x: Dendrogram) -> Ints:
    """Return the numbers of the leaves from left to right, as R's ``order.dendrogram`` does.

    Parameters
    ----------
    x : Dendrogram
        The tree.

    Returns
    -------
    array
        The objects' numbers, from 1.

    Examples
    --------
    >>> from rparity import as_dendrogram, dist, hclust
    >>> order_dendrogram(as_dendrogram(hclust(dist([0, 1, 5])))).tolist()
    [3, 1, 2]
    """
    if not isinstance(x, Dendrogram):
        raise TypeError("'order.dendrogram' requires a dendrogram: call as_dendrogram() first")
    return x.leaves


@r_function
def labels(object: Any) -> Any:
    """Return the labels of a tree's leaves, or the names of other things, as R's ``labels`` does.

    Parameters
    ----------
    object : Dendrogram, Hclust, Dist, vector or table
        A tree gives its labels from left to right; for an `Hclust`, R needs dendextend for that.

    Returns
    -------
    array, or a list of two for a table's rows and columns

    Examples
    --------
    >>> from rparity import as_dendrogram, data, dist, hclust
    >>> labels(as_dendrogram(hclust(dist(data("USArrests").head(3))))).tolist()
    ['Arizona', 'Alabama', 'Alaska']
    """
    if isinstance(object, Dendrogram | Hclust):
        return pd.Series(as_dendrogram(object).r_labels()).to_numpy()
    if isinstance(object, Dist):
        return object.r_attributes().get("Labels")
    if isinstance(object, pd.DataFrame):
        return List(np.array(r_labels(side, len(side)), dtype="O") for side in object.axes)
    vector = as_series(object)
    return np.array(r_labels(vector.index, len(vector)), dtype="O")


@reorder.register(Dendrogram)
@r_function
def reorder_dendrogram(
    x: Dendrogram, wts: Data, agglo_FUN: Callable[[Any], Any] | None = None
) -> Dendrogram:
    """Put the lighter branch of each fork first. A fork weighs the sum, or `agglo_FUN`, of both."""
    given = as_series(wts, "wts")
    is_plain = given.dtype in (np.int64, np.object_)  # a leaf keeps its weight's type, as in R
    weights = (given if is_plain else given.astype(np.float64)).tolist()
    if len(weights) < x.leaves.max():
        raise ValueError(f"'wts' must hold a weight for each of {x.leaves.max()} objects")
    combine = None if agglo_FUN is None else require_function(agglo_FUN, "agglo_FUN")
    values = {-leaf: weights[leaf - 1] for leaf in x.leaves.tolist()}
    steps, turned = x.steps, []
    for step, (left, right) in zip(steps.tolist(), x.tree.shape.merge[steps].tolist(), strict=True):
        first, second = values[left], values[right]
        if second < first or (first != first and second == second):  # NA comes last
            turned.append(step)
            first, second = second, first
        pair = first + second if combine is None else combine(np.array([first, second]))
        values[step + 1] = float(pair)
    return with_forks_turned(x, np.array(turned, dtype=np.int64), {**x.notes, "value": values})


@rev.register(Dendrogram)
def rev_dendrogram(x: Dendrogram) -> Dendrogram:
    """Return the mirror image of a dendrogram."""
    return with_forks_turned(x, x.steps, x.notes)


@cut.register(Dendrogram)
@r_function
def cut_dendrogram(x: Dendrogram, h: float) -> CutDendrogram:
    """Cut a dendrogram at height `h` into its ``upper`` part and a list of ``lower`` branches."""
    if not len(x):
        raise ValueError("non-leaf subtree of length 0: a single leaf cannot be cut")
    level, lower, above, waiting = as_number(h, "h"), List(), [], [x]
    while waiting:
        branch = waiting.pop()
        if branch is x or (len(branch) and branch.height > level):
            above.append(branch)
            waiting += [branch[1], branch[0]]
        else:
            lower.append(branch)
    above.sort(key=lambda branch: branch.node)
    renamed = {branch.node: -i for i, branch in enumerate(lower, 1)}
    renamed |= {branch.node: i for i, branch in enumerate(above, 1)}
    tree, steps = x.tree, [branch.node - 1 for branch in above]
    merge = [[renamed[child] for child in pair] for pair in tree.shape.merge[steps].tolist()]
    names = pd.Index([f"Branch {i + 1}" for i in range(len(lower))])
    top = Skeleton(Shape.of(merge), tree.heights[steps], names, tree.x[steps], tree.y[steps])
    notes: dict[str, dict[int, Any]] = {"x.member": {}}
    for branch in (*above, *lower):
        notes["x.member"][renamed[branch.node]] = branch.members
        for name, value in branch.r_attributes().items():
            if name == "midpoint" or name in x.notes:
                notes.setdefault(name, {})[renamed[branch.node]] = value
    return CutDendrogram(upper=Dendrogram(top, len(steps), x.height, notes), lower=lower)


def with_forks_turned(x: Dendrogram, steps: Ints, notes: Notes) -> Dendrogram:
    """Return a copy in which the two branches of these steps have changed places."""
    merge, ends = x.tree.shape.merge.copy(), x.tree.y.copy()
    merge[steps], ends[steps] = merge[steps, ::-1], ends[steps, ::-1]
    shape = Shape.of(merge)
    tree = Skeleton(shape, x.tree.heights, x.tree.index, shape.branch_places(), ends)
    kept = {name: at for name, at in notes.items() if name != "midpoint"}
    return Dendrogram(tree, x.node, x.height, kept)
