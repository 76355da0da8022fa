"""``nj``: the neighbour-joining tree (Saitou and Nei 1987)."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.hierarchy.cophenetic import cophenetic
from rparity.numerics.jit import helper, kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Data, Floats, Ints
from rparity.proximity.triangle import FEWER_ROWS, Dist, as_dist
from rparity.values.arguments import r_function
from rparity.values.labels import r_labels, r_matrix
from rparity.values.result import Result

_TIPS_SHOWN = 6
_EPSILON = float(np.finfo(np.float64).eps)


class Phylo(Result):
    """An unrooted tree with branch lengths: ape's ``phylo`` object."""

    r_class = ("phylo",)

    edge: Ints  # (2n - 3, 2); parent and child, depth first; tips are 1 to n and the root n + 1
    edge_length: Floats
    tip_label: list[str]
    Nnode: int

    def r_attributes(self) -> dict[str, Any]:
        return {"order": "cladewise"} if self.Nnode > 1 else {}

    def format(self, digits: int = 7) -> str:
        n, plural = len(self.tip_label), "s" * (self.Nnode > 1)
        tips = ", ".join(map(str, self.tip_label[:_TIPS_SHOWN])) + ", ..." * (n > _TIPS_SHOWN)
        return (
            f"\nPhylogenetic tree with {n} tips and {self.Nnode} internal node{plural}.\n\n"
            f"Tip labels:\n  {tips}\n\nUnrooted; includes branch length(s)."
        )

    def branches(self) -> list[tuple[int, int, float]]:
        """Return each edge's parent and child, from 0, and its length. Refuse a corrupt tree."""
        n, edge = len(self.tip_label), np.asarray(self.edge)
        count = n + self.Nnode
        valid = edge.shape == (count - 1, 2) and np.shape(self.edge_length) == (count - 1,)
        reached = {n + 1}
        for parent, child in edge.tolist() if valid else ():
            valid = valid and parent > n and parent in reached
            reached.add(child)
        if not valid or edge.dtype.kind not in "iu" or reached != set(range(1, count + 1)):
            raise ValueError(
                "tree badly conformed: 'edge' must reach each node once, from the root"
            )
        return list(zip(*(edge - 1).T.tolist(), np.ravel(self.edge_length).tolist(), strict=True))


@r_function
def nj(X: Data) -> Phylo:
    """Fit an additive tree by neighbour joining, as R's ``ape::nj`` does, ties included.

    Parameters
    ----------
    X : Dist or square matrix of distances
        The distances between the objects.

    Returns
    -------
    Phylo
        With ``edge``, ``edge_length``, ``tip_label`` and ``Nnode``. `cophenetic` gives its path
        lengths, which equal `X` if `is_additive` holds.

    References
    ----------
    Saitou, N. and Nei, M. (1987). The neighbor-joining method: a new method for reconstructing
    phylogenetic trees. Molecular Biology and Evolution, 4, 406-425.

    Examples
    --------
    >>> from rparity import dist
    >>> nj(dist([0, 1, 3])).edge_length.tolist()
    [2.0, 0.0, 1.0]
    """
    if np.ndim(X) == 2 and np.shape(X)[0] != np.shape(X)[1]:
        raise ValueError(f"non-square matrix of shape {np.shape(X)}: for data, pass dist(x)")
    d = X if type(X) is Dist else as_dist(X)
    values, n = d.condensed(), d.Size
    for refusal, flagged in (
        ("missing values are not allowed in the distance matrix\nConsider using njs()", np.isnan),
        ("infinite values are not allowed in the distance matrix", np.isinf),
    ):
        if flagged(values).any():
            raise ValueError(f"{refusal}: see {d.name_pair(flagged(values))}")
    if n < 3:
        raise ValueError(f"cannot build an NJ tree with less than 3 observations (got {n})")
    square = d.full()
    children, lengths = np.zeros((n - 2, 3), np.int64), np.zeros((n - 2, 3))
    if not run_task(lambda: _join(square, children, lengths, stop_flag()), work=n**3 / 20):
        raise ValueError("the sums of the distances overflow; rescale them first")

    below = [
        list(zip(*pair, strict=True))
        for pair in zip(children.tolist(), lengths.tolist(), strict=True)
    ]
    edges, pending = [], [(n + 1, *branch) for branch in below[0]]
    while pending:
        edges.append(pending.pop())
        if (child := edges[-1][1]) > n:
            pending += [(child, *branch) for branch in below[child - n - 1][1::-1]]
    return Phylo(
        edge=np.array([edge[:2] for edge in edges]),
        edge_length=np.array([edge[2] for edge in edges]),
        tip_label=r_labels(d.Labels, n),
        Nnode=n - 2,
    )


@cophenetic.register
def _path_lengths(x: Phylo) -> pd.DataFrame:
    branches, n = x.branches(), len(x.tip_label)
    count = len(branches) + 1
    require_memory(8 * (count**2 + n**2), f"the path lengths of {n:,} tips", FEWER_ROWS)
    paths, places = np.zeros((count, count)), np.zeros(count, np.int64)  # in order of visit
    for place, (parent, child, length) in enumerate(branches, start=1):
        places[child] = place
        paths[place, :place] = paths[:place, place] = paths[places[parent], :place] + length
    return r_matrix(paths[np.ix_(places[:n], places[:n])], x.tip_label, x.tip_label)


@kernel
def _join(d: Floats, children: Ints, lengths: Floats, stop: Bools) -> bool:
    """Fill the children and branch lengths of node n + 1 and those after it. Tell if all is finite.

    The m members hold the first m slots of `d`. `queue` lists those slots in ape's order, with each
    new node in front, and `nodes` has their numbers.
    """
    n = len(d)
    queue, nodes, rough, largest = np.empty(n, np.int64), np.empty(n, np.int64), np.zeros(n), 0.0
    for i in range(n):
        queue[i], nodes[i] = i, i + 1
        for j in range(n):
            rough[i], largest = rough[i] + d[i, j], max(largest, abs(d[i, j]))
    for m in range(n, 3, -1):
        if stop[0] or not 8 * n * largest < math.inf:
            return False
        first, second, lean = _best_pair(d, queue[:m], rough, 32 * _EPSILON * n * n * largest)
        a, b = queue[first], queue[second]
        gap = d[a, b]
        children[m - 3, 0], children[m - 3, 1] = nodes[a], nodes[b]
        lengths[m - 3, 0], lengths[m - 3, 1] = (gap + lean) / 2, (gap - lean) / 2

        kept, freed, last, total = min(a, b), max(a, b), m - 1, 0.0
        for k in range(m):
            if k not in (a, b):
                new = (d[a, k] + d[b, k] - gap) / 2
                rough[k] += new - d[a, k] - d[b, k]
                d[kept, k] = d[k, kept] = new
                total, largest = total + new, max(largest, abs(new))
        rough[kept], nodes[kept] = total, n + m - 2
        for k in range(last):
            d[freed, k] = d[k, freed] = d[last, k] if k != freed else 0.0
        rough[freed], nodes[freed] = rough[last], nodes[last]
        for place in range(first, 0, -1):
            queue[place] = queue[place - 1]
        for place in range(second, last):
            queue[place] = queue[place + 1]
        queue[0] = kept
        for place in range(last):
            queue[place] = freed if queue[place] == last else queue[place]
    for i in range(3):
        own, one, other = queue[i], queue[(i + 1) % 3], queue[(i + 2) % 3]
        children[0, i], lengths[0, i] = (
            nodes[own],
            (d[own, one] + d[own, other] - d[one, other]) / 2,
        )
    return True


@helper
def _best_pair(d: Floats, queue: Ints, rough: Floats, error: float) -> tuple[int, int, float]:
    """Return the places of the first pair with the least criterion, and their branches' difference.

    The `rough` running sums rule out all but the pairs within `error` of the best. Those are
    settled with sums in ape's order.
    """
    m = len(queue)
    places, sums = np.empty(m, np.int64), np.full(m, math.nan)
    for place in range(m):
        places[queue[place]] = place
    bar, least, best = math.inf, math.inf, 1
    for i in range(1, m):
        close = False
        for j in range(i):
            close |= (m - 2) * d[i, j] - rough[j] <= bar + rough[i]
        for j in range(i if close else 0):
            estimate = (m - 2) * d[i, j] - rough[j] - rough[i]
            if estimate > bar:
                continue
            bar = min(bar, estimate + error)
            first, second = min(places[i], places[j]), max(places[i], places[j])
            for place in (first, second):
                if math.isnan(sums[place]):
                    sums[place] = _sum_row(d, queue, place)
            criterion = (m - 2) * d[i, j] - sums[first] - sums[second]
            if criterion < least or (criterion == least and first * m + second < best):
                least, best = criterion, first * m + second
    first, second = best // m, best % m
    return first, second, (sums[first] - sums[second]) / (m - 2)


@helper
def _sum_row(d: Floats, queue: Ints, place: int) -> float:
    """Sum a member's distances to those after it in the queue, then to those before."""
    total, slot = 0.0, queue[place]
    for other in range(place + 1, len(queue)):
        total += d[slot, queue[other]]
    for other in range(place):
        total += d[slot, queue[other]]
    return total
