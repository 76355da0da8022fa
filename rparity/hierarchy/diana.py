"""``diana``: divisive analysis (Kaufman and Rousseeuw 1990, chapter 6).

R forms every sum of distances afresh at every move, which takes cubic time. Here running sums, with
a bound on their rounding error, rule out all but the leading candidates. Only those are then summed
in R's order, so ties fall as they do in R.
"""

import math
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.hierarchy import twins
from rparity.numerics.jit import helper, kernel
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Data, Floats, Ints
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.values.arguments import as_number, r_function
from rparity.values.generics import coef, summary
from rparity.values.printing import format_components, format_matrix, format_vector
from rparity.values.result import component

_EPSILON = float(np.finfo(np.float64).eps)
_NA_REFUSALS = (
    "No clustering performed, NA's in dissimilarity matrix.",
    "NA values in the dissimilarity matrix not allowed.",
)
# What is known of each object: its sums of distances to the rest of its cluster and to the splinter
# group, the magnitude that their error is relative to, and a bound on its largest distance.
_REST, _SPLINTER, _MAGNITUDE, _REACH = range(4)
# The object at that distance, its twin (the first object whose sums have the very same terms), the
# last contest that a twin entered, and the start of its cluster in the order.
_FARTHEST, _TWIN, _ENTERED, _CLUSTER = range(4)


class Diana(twins.Twins):
    """A divisive tree: R's ``diana`` object."""

    r_class: ClassVar[tuple[str, ...]] = ("diana", "twins")

    order: Ints  # the objects from left to right
    height: Floats  # (n - 1,); the diameter of the cluster split between each pair of neighbours
    dc: float  # the divisive coefficient
    merge: Ints  # (n - 1, 2); -i is object i, +s the cluster of step s
    diss: Dissimilarity | None
    call: str = ""
    order_lab: pd.Index | None = component(optional=True, default=None)
    data: Any = component(optional=True, default=None)

    def format(self, digits: int = 7) -> str:
        return self._format_tree(digits) + format_components(self)

    def _format_tree(self, digits: int) -> str:
        return (
            f"Merge:\n{format_matrix(self.merge)}\n"
            f"{twins.format_order(self.order, self.order_lab)}\n"
            f"Height:\n{format_vector(self.height, digits)}\n"
            f"Divisive coefficient:\n{format_vector(self.dc, digits)}\n"
        )


class DianaSummary(Diana):
    """R's ``summary.diana``, which also summarises the dissimilarities."""

    r_class = ("summary.diana",)

    def format(self, digits: int = 7) -> str:
        return self._format_tree(digits) + self.format_diss(digits) + format_components(self)


@r_function
def diana(
    x: Data,
    diss: bool | None = None,
    metric: str = "euclidean",
    stand: bool = False,
    stop_at_k: int | bool = False,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    trace_lev: int = 0,
) -> Diana:
    """Cluster by repeated division, as R's ``cluster::diana`` does, ties included.

    Parameters
    ----------
    x, diss, metric, stand, keep_diss, keep_data, trace_lev
        As for `agnes`.
    stop_at_k : int or False
        Checked and then without effect, as in R.

    Returns
    -------
    Diana
        With ``order``, ``height`` (in the banner's order), ``dc``, ``merge``, ``diss``, ``call``,
        ``order_lab`` and ``data``.

    References
    ----------
    Kaufman, L. and Rousseeuw, P. J. (1990). Finding Groups in Data. Wiley.

    Examples
    --------
    >>> diana([0, 4, 5]).height.tolist()
    [5.0, 1.0]
    """
    twins.refuse_trace("diana", trace_lev)
    given = twins.read_input(x, diss, metric, stand)
    if (n := given.n) < 2:
        raise ValueError(f"'n' must be >= 2: there must be two objects to divide (got {n})")
    if not isinstance(stop_at_k, bool) and not 1 <= as_number(stop_at_k, "stop_at_k") <= n:
        raise ValueError(f"'stop_at_k' must be False or from 1 to {n} (got {stop_at_k})")
    values = twins.finite_distances(given, "diana", _NA_REFUSALS)
    order, banner = np.arange(n), np.zeros(n - 1)
    if not run_task(lambda: _divide(values, order, banner, stop_flag()), work=10 * len(values)):
        if np.isinf(values).any():
            raise twins.infinite_distance(given, values)
        raise ValueError("the sums of the dissimilarities overflow; rescale the data first")
    order += 1
    kept = None
    if twins.keeps_diss(given, keep_diss):
        kept = given.kept_diss(values if given.given is None else values.copy())
    rising = n - 2 - np.argsort(banner[::-1], kind="stable")  # the rightmost first on ties
    fit = Diana(
        height=banner,
        dc=twins.banner_coefficient(banner),
        merge=_close_gaps(order, rising),
        diss=kept,
        **twins.shared_components(given, order, keep_data),
    )
    if fit.data is not None and not stand and _holds_integers(x):  # which agnes makes doubles
        fit.data = fit.data.astype(np.int64)
    return fit


@summary.register
def _summarise(object: Diana) -> DianaSummary:
    return DianaSummary(**vars(object))


@coef.register
def _coefficient(object: Diana) -> float:
    return object.dc


def _holds_integers(x: Data) -> bool:
    dtypes = x.dtypes if isinstance(x, pd.DataFrame) else [np.asarray(x).dtype]
    return all(isinstance(dtype, np.dtype) and dtype.kind in "biu" for dtype in dtypes)


@kernel
def _close_gaps(order: Ints, gaps: Ints) -> Ints:
    """Return the ``merge`` that joins the groups on either side of each gap in turn."""
    n = len(order)
    merge = np.empty((n - 1, 2), np.int64)
    node, other_end = np.empty(n, np.int64), np.empty(n, np.int64)  # kept at both ends of a group
    for place in range(n):
        node[place], other_end[place] = -order[place], place
    for step in range(n - 1):
        gap = gaps[step]
        merge[step, 0], merge[step, 1] = node[gap], node[gap + 1]
        left, right = other_end[gap], other_end[gap + 1]
        other_end[left], other_end[right] = right, left
        node[left] = node[right] = step + 1
    return merge


@kernel
def _divide(d: Floats, order: Ints, banner: Floats, stop: Bools) -> bool:
    """Split `order` down to single objects, and fill `banner`. Tell whether all sums are finite."""
    n = len(order)
    sums, links = np.zeros((4, n)), np.zeros((4, n), np.int64)
    if not _survey(d, order, sums, links, stop):
        return False
    row, aside, splintered = np.empty(n), np.empty(n, np.int64), np.empty(n, np.bool_)
    ends = np.full(n, n)  # of the cluster that starts at each place
    start = contest = 0
    while start < n - 1 and not stop[0]:
        members = order[start : ends[start]]
        m = len(members)
        if m == 1:
            start += 1
            continue
        diameter = _diameter(d, members, sums, links, row)
        for k in range(m):
            splintered[k], sums[_SPLINTER, members[k]] = False, 0.0
        for moved in range(m - 1):
            contest += 1
            leaver = _next_leaver(d, members, splintered, moved, contest, sums, links, row, stop)
            if leaver < 0:
                break
            splintered[leaver] = True
            _gather(d, n, members[leaver], members, row)
            for k in range(m):
                sums[_REST, members[k]] -= row[k]
                sums[_SPLINTER, members[k]] += row[k]
        kept = 0
        for k in range(m):  # the part with the lowest object goes left
            i = members[k]
            if splintered[k]:
                sums[_REST, i] = sums[_SPLINTER, i]
            if splintered[k] == splintered[0]:
                members[kept], kept = i, kept + 1
            else:
                aside[k - kept] = i
        if kept == m:  # only after Ctrl-C
            break
        for k in range(kept, m):
            members[k] = aside[k - kept]
            links[_CLUSTER, members[k]] = start + kept
        banner[start + kept - 1] = diameter
        ends[start + kept], ends[start] = ends[start], start + kept
    return True


@helper
def _between(d: Floats, n: int, i: int, j: int) -> float:
    low, high = min(i, j), max(i, j)
    value = d[np.uint64(max((low * (2 * n - low - 3) >> 1) + high - 1, 0))]
    return value if low < high else 0.0


@helper
def _gather(d: Floats, n: int, i: int, members: Ints, row: Floats) -> None:
    """Fill `row` with the distances from object `i` to `members`."""
    for k in range(len(members)):
        row[k] = _between(d, n, i, members[k])


@helper
def _interchangeable(d: Floats, n: int, i: int) -> bool:
    """Tell whether objects `i` and i + 1 are equally far from each of the others."""
    k = 0
    while k < n and (i <= k <= i + 1 or _between(d, n, i, k) == _between(d, n, i + 1, k)):
        k += 1
    return k == n


@helper
def _survey(d: Floats, everyone: Ints, sums: Floats, links: Ints, stop: Bools) -> bool:
    """Find each object's sums and twin in the undivided data. Tell whether the sums are finite."""
    n = len(everyone)
    own, other = np.empty(n), np.empty(n)
    start = 0
    for i in range(n):
        sums[_REACH, i], links[_FARTHEST, i] = math.inf, i
        links[_TWIN, i] = i
    for i in range(n):
        row = d[start : start + n - i - 1]
        start += len(row)
        total = magnitude = 0.0
        zeros = 0
        for j in range(len(row)):
            total, magnitude = total + row[j], magnitude + abs(row[j])
            sums[_REST, i + 1 + j] += row[j]
            sums[_MAGNITUDE, i + 1 + j] += abs(row[j])
            zeros += row[j] == 0
        sums[_REST, i] += total
        sums[_MAGNITUDE, i] += magnitude
        if stop[0] or not sums[_MAGNITUDE, i] < 1e307:
            return False
        if i and _interchangeable(d, n, i - 1):
            links[_TWIN, i] = links[_TWIN, i - 1]
        if not zeros or links[_TWIN, i] != i:
            continue
        _gather(d, n, i, everyone, own)
        for j in range(i + 1, n):
            if own[j] == 0 and links[_TWIN, j] == j and not stop[0]:
                _gather(d, n, j, everyone, other)
                differences = 0
                for k in range(n):
                    differences += own[k] != other[k]
                if not differences:
                    links[_TWIN, j] = i
    return True


@helper
def _diameter(d: Floats, members: Ints, sums: Floats, links: Ints, row: Floats) -> float:
    """Return the largest distance in a cluster, measuring only members whose bound allows it."""
    diameter = -math.inf
    for i in members:  # bounds that still hold exactly
        far = links[_FARTHEST, i]
        if far != i and links[_CLUSTER, far] == links[_CLUSTER, i]:
            diameter = max(diameter, sums[_REACH, i])
    for place in range(len(members)):
        i = members[place]
        if sums[_REACH, i] > diameter:
            later = members[place + 1 :]  # each pair is left to its lower object
            _gather(d, sums.shape[1], i, later, row)
            reach, far = -math.inf, i
            for k in range(len(later)):
                if row[k] >= reach:
                    reach, far = row[k], later[k]
            sums[_REACH, i], links[_FARTHEST, i] = reach, far
            diameter = max(diameter, reach)
    return diameter


@helper
def _next_leaver(
    d: Floats,
    members: Ints,
    splintered: Bools,
    moved: int,
    contest: int,
    sums: Floats,
    links: Ints,
    row: Floats,
    stop: Bools,
) -> int:
    """Return the place of the member that joins the splinter group next, or -1 if none does."""
    n, m = sums.shape[1], len(members)
    of_rest, of_splinter = (1 / (m - moved - 1), 1 / moved) if moved else (1.0, 0.0)
    error = 4 * (n + 2) * _EPSILON * (of_rest + of_splinter)
    floor = -math.inf
    for k in range(m):
        i = np.uint64(members[k])
        estimate = sums[_REST, i] * of_rest - sums[_SPLINTER, i] * of_splinter
        if not splintered[k]:
            floor = max(floor, estimate - error * sums[_MAGNITUDE, i])
    best, leaver = 0.0 if moved else -math.inf, -1
    for k in range(m):
        i = np.uint64(members[k])
        estimate = sums[_REST, i] * of_rest - sums[_SPLINTER, i] * of_splinter
        if estimate + error * sums[_MAGNITUDE, i] < max(floor, best) or splintered[k]:
            continue
        if links[_ENTERED, links[_TWIN, i]] == contest or stop[0]:
            continue  # a twin with a lower number has the same score
        links[_ENTERED, links[_TWIN, i]] = contest
        _gather(d, n, members[k], members, row)
        rest = splinter = magnitude = 0.0
        for j in range(m):
            rest += 0.0 if splintered[j] else row[j]
            splinter += row[j] if splintered[j] else 0.0
            magnitude += abs(row[j])
        sums[_REST, i], sums[_SPLINTER, i], sums[_MAGNITUDE, i] = rest, splinter, magnitude
        score = rest / (m - moved - 1) - splinter / moved if moved else rest
        if score > best:
            best, leaver = score, k
    return leaver
