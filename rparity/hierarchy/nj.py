"""``nj``: the neighbour-joining tree (Saitou and Nei 1987)."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.core.arguments import r_function
from rparity.core.jit import helper, kernel
from rparity.core.labels import r_labels, r_matrix
from rparity.core.memory import require_memory
from rparity.core.result import Result
from rparity.core.threads import run_task, stop_flag
from rparity.core.types import Bools, Data, Floats, Ints
from rparity.hierarchy.cophenetic import cophenetic
from rparity.proximity.triangle import FEWER_ROWS, as_dist, new_triangle

_TIPS_SHOWN = 6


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

    Returns
    -------
    Phylo
        With ``edge``, ``edge_length``, ``tip_label`` and ``Nnode``. `cophenetic` gives its path
        lengths, which equal `X` if `is_additive` holds.

    Examples
    --------
    >>> from rparity import dist
    >>> nj(dist([0, 1, 3])).edge_length.tolist()
    [2.0, 0.0, 1.0]
    """
    if np.ndim(X) == 2 and np.shape(X)[0] != np.shape(X)[1]:
        raise ValueError(f"non-square matrix of shape {np.shape(X)}: for data, pass dist(x)")
    d = as_dist(X)  # a copy, which the kernel overwrites
    values, n = d.condensed(), d.Size
    for refusal, flagged in (
        ("missing values are not allowed in the distance matrix\nConsider using njs()", np.isnan),
        ("infinite values are not allowed in the distance matrix", np.isinf),
    ):
        if flagged(values).any():
            raise ValueError(f"{refusal}: see {d.name_pair(flagged(values))}")
    if n < 3:
        raise ValueError(f"cannot build an NJ tree with less than 3 observations (got {n})")
    spare = new_triangle(n, "nj")
    children, lengths = np.zeros((n - 2, 3), np.int64), np.zeros((n - 2, 3))
    if not run_task(lambda: _join(values, spare, children, lengths, stop_flag()), work=n**3 / 4):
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


@helper
def _row(d: Floats, m: int, i: int) -> Floats:
    """Return the distances from member `i` of `m` to the later ones."""
    start = i * (2 * m - i - 1) // 2
    return d[start : start + m - i - 1]


@helper
def _between(d: Floats, m: int, i: int, j: int) -> float:
    return _row(d, m, min(i, j))[abs(i - j) - 1]


@kernel
def _join(d: Floats, spare: Floats, children: Ints, lengths: Floats, stop: Bools) -> bool:
    """Fill the children and branch lengths of node n + 1 and those after it. Tell if all is finite.

    The members wait in a list, and each new node goes to its front.
    """
    n = len(children) + 2
    nodes, sums = np.arange(1, n + 1), np.empty(n + 3)
    for m in range(n, 3, -1):
        _sum_rows(d, m, sums)
        least, a, b = math.inf, 0, 0
        for i in range(m - 1):
            row, later, better = _row(d, m, i), sums[i + 1 :], False
            for j in range(len(row)):
                better |= (m - 2) * row[j] - sums[i] - later[j] < least
            for j in range(len(row) if better else 0):
                if (m - 2) * row[j] - sums[i] - later[j] < least:
                    least, a, b = (m - 2) * row[j] - sums[i] - later[j], i, i + 1 + j
        if stop[0] or not math.isfinite(least):
            return False
        gap, lean = _between(d, m, a, b), (sums[a] - sums[b]) / (m - 2)
        children[m - 3, 0], children[m - 3, 1] = nodes[a], nodes[b]
        lengths[m - 3, 0], lengths[m - 3, 1] = (gap + lean) / 2, (gap - lean) / 2
        _shorten(d, m, a, b, spare)
        d, spare = spare, d
        for i in range(b - 1, -1, -1):
            nodes[i + (i < a)] = nodes[i]
        for i in range(b + 1, m):
            nodes[i - 1] = nodes[i]
        nodes[0] = n + m - 2
    for i in range(3):
        children[0, i] = nodes[i]
    lengths[0, 0], lengths[0, 1] = (d[0] + d[1] - d[2]) / 2, (d[0] + d[2] - d[1]) / 2
    lengths[0, 2] = (d[2] + d[1] - d[0]) / 2
    return True


@helper
def _sum_rows(d: Floats, m: int, sums: Floats) -> None:
    """Sum each member's distances in ape's order: to the later members, then to the earlier."""
    for i in range(0, m, 4):  # four rows at once, so that their additions overlap
        r0, r1 = _row(d, m, i), _row(d, m, min(i + 1, m - 1))
        r2, r3 = _row(d, m, min(i + 2, m - 1)), _row(d, m, min(i + 3, m - 1))
        s0 = s1 = s2 = s3 = 0.0
        for j in range(len(r3)):
            s0, s1, s2, s3 = s0 + r0[j], s1 + r1[j], s2 + r2[j], s3 + r3[j]
        sums[i], sums[i + 1], sums[i + 2], sums[i + 3] = s0, s1, s2, s3
        for k in range(i, min(i + 3, m)):
            for value in _row(d, m, k)[len(r3) :]:
                sums[k] += value
    for i in range(m):
        row, later = _row(d, m, i), sums[i + 1 :]
        for j in range(len(row)):
            later[j] += row[j]


@helper
def _shorten(d: Floats, m: int, a: int, b: int, new: Floats) -> None:
    """Write the distances of the list in which a new first member replaces `a` and `b`."""
    gap, first, place = _between(d, m, a, b), 0, m - 2
    for i in range(m):
        if i in (a, b):
            continue
        new[first] = (_between(d, m, a, i) + _between(d, m, b, i) - gap) / 2
        first += 1
        row = _row(d, m, i)
        for low, high in ((0, a - i - 1), (a - i, b - i - 1), (b - i, len(row))):
            part, target = row[max(low, 0) : max(high, 0)], new[place:]
            for j in range(len(part)):
                target[j] = part[j]
            place += len(part)
