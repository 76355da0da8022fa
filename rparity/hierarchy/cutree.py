"""``cutree``: groups from a tree."""

from typing import Any

import numpy as np

from rparity.hierarchy.groups import Cuts, RelabelledGroups
from rparity.hierarchy.hclust import as_hclust
from rparity.hierarchy.twins import Twins
from rparity.numerics.jit import kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data, Floats, Ints
from rparity.values.arguments import r_function
from rparity.values.conditions import warn
from rparity.values.labels import per_row, r_matrix


@r_function
def cutree(tree: Any, k: Data = None, h: Data = None) -> Any:
    """Cut a tree into groups, as R's ``stats::cutree`` does.

    Parameters
    ----------
    tree : Hclust, Agnes, Diana or Dendrogram
        The tree to cut.
    k : int or several, optional
        The number of groups. It overrides `h`.
    h : float or several, optional
        The height to cut at. As in R, cut ``as_hclust(tree)`` for an `agnes` or `diana` tree.

    Returns
    -------
    Series, or an array if the data had no index
        Each object's group, numbered from 1 in order of first appearance. Several cuts give a
        column each, named by its `k` or `h`.

    References
    ----------
    Becker, R. A., Chambers, J. M. and Wilks, A. R. (1988). The New S Language. Wadsworth &
    Brooks/Cole.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> cutree(hclust(dist([10, 1, 2])), k=2).tolist()
    [1, 2, 2]
    """
    merged = as_hclust(tree)
    shape, heights, index = merged.checked()
    n = len(shape.order)
    if k is not None:
        wanted = _read_cuts(k, "k")
        if not ((wanted >= 1) & (wanted < n + 1)).all():
            raise ValueError(f"elements of 'k' must be between 1 and {n} (got k={k})")
        names = wanted.astype(np.int64)
        steps = n - names
    elif h is not None:
        if (np.diff(tree.height if isinstance(tree, Twins) else heights) < 0).any():
            raise ValueError(
                "the 'height' component of 'tree' is not sorted (increasingly): cut by k, or, for "
                "a tree from agnes or diana, cut as_hclust(tree)"
            )
        cuts = _read_cuts(h, "h")
        if np.isposinf(cuts).any():
            warn("a cut at an infinite height gives one group; R gives a group for each object")
        steps = np.searchsorted(heights, cuts, side="right")
    else:
        raise ValueError("either 'k' or 'h' must be specified")
    require_memory(8 * n * len(steps), f"{len(steps):,} cuts", "Ask for fewer at a time.")
    groups = _cut(shape.merge, steps)
    aligned = merged._index if merged._index is not None and len(merged._index) == n else index
    if len(steps) > 1:
        by_height = h is not None and (k is None or np.size(h) == len(steps))  # even if k decides
        cut_at = np.ravel(h) if by_height else names
        return Cuts.of(groups.T, cut_at) if aligned is None else r_matrix(groups.T, aligned, cut_at)
    if index is None or index.equals(aligned):
        return per_row(groups[0], aligned)
    relabelled = RelabelledGroups(groups[0], aligned)
    relabelled._labels = index
    return relabelled


def _read_cuts(given: Data, name: str) -> Floats:
    values = np.asarray(given).ravel()
    if values.dtype.kind not in "biuf" or np.isnan(values).any():
        raise ValueError(
            f"missing value where TRUE/FALSE needed: '{name}' must hold numbers (got {given!r})"
        )
    return values.astype(np.float64)


@kernel
def _cut(merge: Ints, steps: Ints) -> Ints:
    """Return a row of groups for each number of `steps` to apply."""
    n = len(merge) + 1
    groups = np.empty((len(steps), n), np.int64)
    top, group = np.empty(2 * n, np.int64), np.empty(2 * n, np.int64)  # at n + a node's number
    for cut in range(len(steps)):
        for node in range(2 * n):
            top[node], group[node] = node, 0
        for step in range(steps[cut] - 1, -1, -1):  # downwards, so a parent's top is already final
            top[n + merge[step, 0]] = top[n + merge[step, 1]] = top[n + step + 1]
        count = 0
        for i in range(n):
            node = top[n - i - 1]
            if not group[node]:
                count += 1
                group[node] = count
            groups[cut, i] = group[node]
    return groups
