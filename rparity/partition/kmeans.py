"""``kmeans``: R's starts, its choice among them, and its result."""

import math
import threading
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_means, column_sums, total
from rparity.numerics.intrinsics import LANES
from rparity.numerics.jit import aside
from rparity.numerics.memory import require_memory
from rparity.numerics.stream import distinct_indices
from rparity.numerics.threads import map_tasks, split_range, stop_flag
from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.partition import kmeans_kernels as kernels
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_count, as_number, match_choice, r_function, refuse_argument
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.generics import fitted
from rparity.values.labels import index_of, per_row, r_labels, r_matrix
from rparity.values.numbers import as_text, with_undefined
from rparity.values.printing import format_matrix, format_vector
from rparity.values.result import Result

_ALGORITHMS = {
    "Hartigan-Wong": kernels.HARTIGAN_WONG,
    "Lloyd": kernels.LLOYD,
    "Forgy": kernels.LLOYD,
    "MacQueen": kernels.MACQUEEN,
}
_NOT_FINITE = "NA/NaN/Inf in foreign function call (arg {})"
_EMPTY_CLUSTER = "empty cluster: try a better set of initial centers"
_WORK_PER_BATCH = 2_000_000
_ROWS_WORTH_SKIPPING = 1000  # with fewer, the records for skipping cost more than they save


class Kmeans(Result):
    """R's ``kmeans`` object."""

    r_class = ("kmeans",)
    _synonyms = {"clustering": "cluster", "labels_": "cluster", "centres": "centers"}  # noqa: RUF012

    cluster: pd.Series | Ints  # (n,), from 1
    centers: pd.DataFrame  # (k, p), indexed by cluster
    totss: float
    withinss: Floats
    tot_withinss: float
    betweenss: float
    size: Ints
    iter: int
    ifault: int | None
    _of_dist: bool = False  # R numbers the rows and columns of a Dist's square if it has no labels

    def format(self, digits: int = 7) -> str:
        share = f"{100 * self.betweenss / self.totss:5.1f}" if self.totss else "  NaN"
        numbers = r_labels(index_of(self.cluster), len(self.cluster)) if self._of_dist else None
        means = format_matrix(self.centers, digits, column_names=numbers)
        lines = [
            f"K-means clustering with {len(self.size)} clusters of sizes "
            + ", ".join(map(as_text, self.size)),
            f"\nCluster means:\n{means}",
            f"\nClustering vector:\n{format_vector(self.cluster, digits, names=numbers)}",
            f"\nWithin cluster sum of squares by cluster:\n{format_vector(self.withinss, digits)}",
            f" (between_SS / total_SS = {share} %)",
            f"\nAvailable components:\n\n{format_vector(self.keys())}",
        ]
        if self.ifault == kernels.OUT_OF_ITERATIONS:
            lines.append("Warning: did *not* converge in specified number of iterations")
        return "\n".join(lines)


@r_function
def kmeans(
    x: Data,
    centers: int | Data = None,
    iter_max: int = 10,
    nstart: int = 1,
    algorithm: str = "Hartigan-Wong",
    trace: bool = False,
) -> Kmeans:
    """Partition rows around k means, as R's ``stats::kmeans`` does.

    Parameters
    ----------
    x : DataFrame, matrix or vector
        Numbers, none of them missing.
    centers : int or matrix
        The number of clusters, whose first centres are then drawn from the rows; or those centres.
    iter_max : int
        The most iterations for each start.
    nstart : int
        How many random starts to try. The one with the smallest ``tot_withinss`` is returned.
    algorithm : {"Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"}
        The rule that moves rows between clusters. ``"Forgy"`` is another name for ``"Lloyd"``.
    trace : bool
        R's debugging trace, which is refused.

    Returns
    -------
    Kmeans
        With ``cluster`` (from 1), ``centers``, ``totss``, ``withinss``, ``tot_withinss``,
        ``betweenss``, ``size``, ``iter`` and ``ifault``.

    References
    ----------
    Hartigan, J. A. and Wong, M. A. (1979). Algorithm AS 136: A K-means clustering algorithm.
    Applied Statistics, 28, 100-108.

    Examples
    --------
    >>> from rparity import data, set_seed
    >>> set_seed(1)
    >>> kmeans(data("iris").iloc[:, 0:4], centers=3).size.tolist()
    [62, 38, 50]
    """
    if centers is None:
        raise TypeError("'centers' must be a number or a matrix: say how many clusters you want")
    data = as_data_matrix(x, text="coerce")
    observations = Observations(data)
    search = plan_search(observations, centers, iter_max, nstart, algorithm, trace)
    best = search.run()
    search.report()
    k = len(best.centres)
    cluster = np.add(best.cluster, 1, dtype=np.int64)
    totss = observations.total_squares(best.total)
    has_fault = search.algorithm == kernels.HARTIGAN_WONG or best.fault != kernels.CONVERGED
    return Kmeans(
        cluster=per_row(cluster, data.index),
        centers=r_matrix(with_undefined(best.centres), pd.RangeIndex(1, k + 1), data.columns),
        totss=totss,
        withinss=best.withinss,
        tot_withinss=best.total,
        betweenss=totss - best.total,
        size=np.bincount(cluster, minlength=k + 1)[1:],
        iter=best.iterations,
        ifault=best.fault if has_fault else None,
        _of_dist=isinstance(x, Dist),
    )


@fitted.register
@r_function
def _fitted_kmeans(object: Kmeans, method: str = "centers") -> Any:
    if match_choice(method, ("centers", "classes"), "method") == "classes":
        return object.cluster.copy()
    return object.centers.iloc[np.asarray(object.cluster) - 1]


class Observations:
    """The data in the forms that the kernels take, shared by all starts and all k."""

    def __init__(self, data: DataMatrix) -> None:
        self.given = data
        self.rows, self.columns = _read_only(data.values), _read_only(data.values.T)
        self.finite = bool(np.isfinite(data.values).all())

    @cached_property
    def distinct(self) -> Ints:
        """The position of each distinct row's first occurrence."""
        return _distinct_rows(self.rows)

    def total_squares(self, within: float) -> float:
        """Return the total sum of squares, in R's slower arithmetic only where that would show.

        It does if `within` nearly cancels it, or if the rows differ only in their last digits.
        """
        n, p = self.rows.shape
        offset, squares = np.abs(self.rows[0]).max(initial=0.0), 0.0
        with np.errstate(all="ignore"):
            for start, end in split_range(p, n * p):  # in blocks, to save memory
                block = self.columns[start:end]
                gaps = block - block.sum(axis=1, keepdims=True) / n
                squares += float(np.square(gaps, out=gaps).sum())
            if squares - within > 1e-2 * squares and math.sqrt(squares / (n * p)) > 1e-8 * offset:
                return squares
            return total(np.square(self.columns - column_means(self.rows)[:, None]))


@dataclass(frozen=True, slots=True)
class Fit:
    """The outcome of one start."""

    total: float
    start: int
    cluster: Array  # from 0
    centres: Floats
    withinss: Floats
    iterations: int
    fault: int


class Search:
    """Starts that have been drawn. Fitting them takes no random numbers, so any thread may."""

    def __init__(self, data: Observations, starts: Floats, algorithm: int, iter_max: int) -> None:
        self.data, self.starts, self.algorithm, self.iter_max = data, starts, algorithm, iter_max
        self.endings = np.zeros((len(starts), 2), np.int64)
        self.sizes = np.ones(starts.shape[:2])
        self.work = 2 * starts.size * len(data.rows) + 100 * len(starts) * len(data.rows)

    def run(self) -> Fit:
        """Fit all starts, and return the first of those with the smallest sum of squares."""
        count = len(self.starts)
        batches = min(count, 1 + self.work // _WORK_PER_BATCH)
        best: list[Fit] = []  # just the one, since each holds a label for every row
        lock = threading.Lock()

        def fit_and_keep(batch: tuple[int, int]) -> None:
            fit = self._fit(*batch)
            with lock:
                best[:] = [min([fit, *best], key=lambda kept: (kept.total, kept.start))]

        edges = (count * batch // batches for batch in range(batches + 1))
        map_tasks(fit_and_keep, pairwise(edges), work=self.work, label="kmeans")
        return best[0]

    def report(self) -> None:
        """Give R's error or warnings for every start that has run, the losing ones too."""
        empties = (self.sizes == 0).any(axis=1).tolist()
        for fault, has_empty in zip(self.endings[:, 1].tolist(), empties, strict=True):
            if fault == kernels.EMPTY_CLUSTER:
                raise ValueError(f"{_EMPTY_CLUSTER}: one of them is the nearest to no row")
            if has_empty:
                warn(_EMPTY_CLUSTER)
            if fault == kernels.OUT_OF_ITERATIONS:
                warn(f"did not converge in {self.iter_max} iteration{'s' * (self.iter_max > 1)}")
            elif fault == kernels.OUT_OF_STEPS:
                cap = kernels.QUICK_STEPS_PER_ROW * len(self.data.rows)
                warn(f"Quick-TRANSfer stage steps exceeded maximum (= {cap})")
            if has_empty:  # R says so twice
                warn(_EMPTY_CLUSTER)

    def _fit(self, first: int, end: int) -> Fit:
        rows, columns = self.data.rows, self.data.columns
        (count, k, p), n = self.starts[first:end].shape, len(rows)
        centres = np.zeros((count, p, math.ceil(k / LANES) * LANES))
        centres[:, :, :k] = self.starts[first:end].transpose(0, 2, 1)
        clusters, second = np.empty((count, n), np.uint32), np.empty(n, np.uint32)
        withinss, endings = np.zeros((count, k)), self.endings[first:end]
        job = (
            rows,
            columns,
            self.iter_max,
            (centres, clusters, self.sizes[first:end], withinss, endings),
        )
        if self.algorithm == kernels.HARTIGAN_WONG:
            safe_until = np.empty(n) if n >= _ROWS_WORTH_SKIPPING else None
            kernels.fit_hartigan_wong(*job, second, safe_until, stop_flag())
        else:
            kernels.fit_nearest_means(*job, second, self.algorithm == kernels.LLOYD, stop_flag())
        with aside():
            totals = column_sums(withinss.T)  # the last bit picks among starts with one partition
        at = int(totals.argmin())
        iterations, fault = endings[at].tolist()
        return Fit(
            float(totals[at]),
            first + at,
            clusters[at],
            centres[at, :, :k].T.copy(),
            withinss[at],
            iterations,
            fault,
        )


@r_function
def plan_search(
    x: Observations,
    centers: int | Data,
    iter_max: int = 10,
    nstart: int = 1,
    algorithm: str = "Hartigan-Wong",
    trace: bool = False,
) -> Search:
    """Check the arguments of `kmeans` and draw its starts."""
    method = _ALGORITHMS[match_choice(algorithm, tuple(_ALGORITHMS), "algorithm")]
    if trace:
        refuse_argument("kmeans", "trace", "it shows the inner state of R's Fortran code")
    if isinstance(centers, int) or np.size(centers) == 1:
        starts = _draw_starts(x, as_number(centers, "centers"), as_count(nstart, "nstart", least=1))
    else:
        starts = _given_start(x, centers)
    if not as_number(iter_max, "iter_max") >= 1:
        raise ValueError(f"'iter.max' must be positive (got {iter_max})")
    n, k = len(x.rows), starts.shape[1]
    if k == 1:
        method = kernels.MACQUEEN
    if not x.finite:
        x.given.require_finite(_NOT_FINITE.format(1))
    if not np.isfinite(starts).all():
        raise ValueError(f"{_NOT_FINITE.format(4)}: 'centers' has missing or infinite values")
    if k == 0 or (k == n and method == kernels.HARTIGAN_WONG):
        raise ValueError(
            f"number of cluster centres must lie between 1 and nrow(x): choose from 1 to {n - 1} "
            f"for {n} rows (got {k})"
        )
    return Search(x, starts, method, min(as_count(iter_max, "iter_max"), 2**31))


def _draw_starts(data: Observations, wanted: float, nstart: int) -> Floats:
    """Return (nstart, k, p) centres. A single start looks for the distinct rows only if it must."""
    if not 0 <= wanted < 2**31:
        raise ValueError(f"invalid 'size' argument: 'centers' cannot be {wanted:g}")
    k, (n, p) = int(wanted), data.rows.shape
    if nstart == 1:
        if not n:
            raise ValueError("invalid first argument: 'x' has no rows")
        starts = data.rows[distinct_indices(n, k)]
        if len(_distinct_rows(starts[0])) == k:
            return starts
    if len(data.distinct) < k:
        raise ValueError(
            f"more cluster centers than distinct data points. 'x' has {len(data.distinct)} "
            f"distinct rows (got {k} centers)"
        )
    require_memory(8 * nstart * (k * (p + 2) + 3), f"{nstart:,} starts", "Lower nstart.")
    return data.rows[data.distinct[distinct_indices(len(data.distinct), k, nstart)]]


def _given_start(data: Observations, centers: Data) -> Floats:
    given = as_data_matrix(centers, name="centers", refusal="'centers' must be numeric")
    (k, width), (n, p) = given.shape, data.rows.shape
    if len(_distinct_rows(given.values)) < k:
        raise ValueError("initial centers are not distinct: two rows of 'centers' are equal")
    if k > n:
        raise ValueError(f"more cluster centers than data points ({k} for {n} rows)")
    if width != p:
        raise ValueError(
            f"must have same number of columns in 'x' and 'centers' (got {p} and {width})"
        )
    return given.by_row()[None]


def _distinct_rows(rows: Floats) -> Ints:
    first = np.empty(len(rows), np.bool_)
    kernels.mark_first_occurrences(_read_only(rows), first)
    return first.nonzero()[0]


def _read_only(values: Floats) -> Floats:
    """Return a C-ordered view that cannot be written, so that the user's data need no copy."""
    view = np.require(values, np.float64, ["C", "A", "E"]).view()
    view.flags.writeable = False
    return view
