"""``pam``: partitioning around medoids."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.core.arguments import as_count, as_flag, match_choice, r_function, refuse_argument
from rparity.core.generics import summary
from rparity.core.jit import kernel
from rparity.core.labels import per_row, r_matrix, r_names
from rparity.core.memory import require_memory
from rparity.core.numbers import as_text
from rparity.core.printing import format_components, format_matrix, format_r, format_vector
from rparity.core.result import component
from rparity.core.stream import distinct_indices
from rparity.core.threads import map_tasks, split_range
from rparity.core.types import Array, Data, Floats, Ints
from rparity.partition.medoids import Medoids, find_medoids, number_by_appearance
from rparity.partition.partition import (
    Partition,
    SilhouetteInfo,
    medoid_rows,
    object_labels,
    silhouette_info,
)
from rparity.partition.separation import row_blocks, rows_of_dist
from rparity.proximity.cluster_input import ClusterInput, read_cluster_input
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.triangle import FEWER_ROWS, Dist, lower_triangle

_VARIANTS = ("original", "o_1", "o_2", "f_3", "f_4", "f_5", "faster")
_ISOLATION = pd.CategoricalDtype(["no", "L", "L*"])
_STAGES = pd.Index(["build", "swap"])
_CLUSINFO = pd.Index(["size", "max_diss", "av_diss", "diameter", "separation"])


class Pam(Partition):
    """R's ``pam`` object."""

    r_class: ClassVar[tuple[str, ...]] = ("pam", "partition")

    medoids: pd.DataFrame | Array  # their rows or, of dissimilarities, their labels
    id_med: Ints  # from 1
    clustering: pd.Series | Ints
    objective: pd.Series
    isolation: pd.Series
    clusinfo: pd.DataFrame
    silinfo: SilhouetteInfo | None
    diss: Dissimilarity | None
    call: str = ""
    data: pd.DataFrame | Floats | None = component(optional=True, default=None)
    _given: Dist | None = None  # the user's own, which R's clusplot finds again through the call

    def format(self, digits: int = 7) -> str:
        return f"{self._format_fit(digits)}\n{format_components(self)}"

    def _format_fit(self, digits: int) -> str:
        values = np.asarray(self.medoids)
        rows = names = None
        if isinstance(self.medoids, pd.DataFrame):
            rows, names = r_names(self.medoids.index), r_names(self.medoids.columns)
        if values.dtype.kind in "biuf":
            table = np.column_stack([self.id_med, values])
        else:
            table = np.array([list(map(as_text, self.id_med)), list(map(as_text, values))]).T
        names = ["ID", *(names or [""] * (table.shape[1] - 1))]
        return (
            f"Medoids:\n{format_matrix(table, digits, row_names=rows, column_names=names)}\n"
            f"Clustering vector:\n{format_vector(self.clustering, digits)}\n"
            f"Objective function:\n{format_vector(self.objective, digits)}"
        )


class PamSummary(Pam):
    """R's ``summary.pam``: the same components, printed in full."""

    r_class = ("summary.pam",)

    def format(self, digits: int = 7) -> str:
        lines = [
            self._format_fit(digits),
            f"\nNumerical information per cluster:\n{format_matrix(self.clusinfo, digits)}",
            "\nIsolated clusters:",
        ]
        for kind in ("L", "L*"):
            numbers = self.isolation.index[self.isolation == kind].astype(str)
            shown = format_vector(numbers, quote=False) if len(numbers) else "character(0)"
            lines.append(f" {kind}-clusters: {shown}")
        if self.silinfo is not None:
            lines += [
                f"\nSilhouette plot information:\n{format_r(self.silinfo.widths, digits)}",
                "Average silhouette width per cluster:",
                format_vector(self.silinfo.clus_avg_widths, digits),
                "Average silhouette width of total data set:",
                format_vector([self.silinfo.avg_width], digits),
            ]
        if self.diss is not None:
            lines.append(f"\n{summary(self.diss).format(digits)}")
        return "\n".join([*lines, format_components(self)])


@summary.register
def _summarise_pam(object: Pam) -> PamSummary:
    return PamSummary(**vars(object))


@r_function
def pam(
    x: Data,
    k: int,
    diss: bool | None = None,
    metric: str = "euclidean",
    medoids: Data = None,
    nstart: int | None = None,
    stand: bool = False,
    cluster_only: bool = False,
    do_swap: bool = True,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    variant: str | None = None,
    pamonce: bool | int | None = None,
    trace_lev: int = 0,
) -> Any:
    """Partition objects around k of their number, as R's ``cluster::pam`` does.

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        Rows may have missing values; dissimilarities may not.
    k : int
        The number of clusters, from 1 to n - 1.
    diss : bool, optional
        Whether `x` holds dissimilarities; by default, whether it is a `Dist`.
    metric : {"euclidean", "manhattan"}
    medoids : vector or "random", optional
        The row numbers, from 1, to start from in place of the BUILD step.
    nstart : int, optional
        Try this many random starts in place of the BUILD step.
    stand : bool
        Divide each centred column by its mean absolute deviation first.
    cluster_only : bool
        Return only the clustering.
    do_swap : bool
        Whether to improve on the start.
    keep_diss, keep_data : bool, optional
        By default the result keeps the data and, under 100 rows, their dissimilarities.
    variant, pamonce, trace_lev
        R's shortcuts and debugging trace, which are refused. The original algorithm is fast here.

    Returns
    -------
    Pam
        With ``medoids``, ``id_med`` (from 1), ``clustering``, ``objective``, ``isolation``,
        ``clusinfo``, ``silinfo``, ``diss``, ``call`` and ``data``.

    Examples
    --------
    >>> from rparity import data
    >>> pam(data("iris").iloc[:, 0:4], k=3).id_med.tolist()
    [8, 79, 113]
    """
    _refuse_shortcuts(variant, pamonce, trace_lev)
    if not (isinstance(x, Dist) if diss is None else diss):
        metric = match_choice(metric, ("euclidean", "manhattan"), "metric")
    source = read_cluster_input(x, diss, metric, stand)
    n, k = source.n, as_count(k, "k")
    if keep_data and source.data is None:
        raise ValueError("Cannot keep data when 'x' is a dissimilarity!")
    if not 1 <= k < n:
        raise ValueError(
            "Number of clusters 'k' must be in {1,2, .., n-1}; hence n >= 2 "
            f"(got k={k} for n={n})"
        )
    if keep_diss is None:
        keep_diss = source.data is not None and n < 100
    keep_diss = as_flag(keep_diss, "keep_diss")
    require_memory(8 * n * (n + k) + 5 * n * n * keep_diss, f"pam of {n:,} rows", FEWER_ROWS)
    starts = _starts(medoids, nstart, n, k)
    square, extremes = _measure(source)
    best = _best_of(starts, square, k, extremes, as_flag(do_swap, "do_swap"))
    codes, centres = number_by_appearance(square[best.positions].argmin(axis=0), best.positions)
    clustering = per_row(codes + 1, source.index)
    if as_flag(cluster_only, "cluster_only"):
        return clustering

    clusinfo, isolation = _describe_clusters(square, codes, centres)
    kinds = pd.Categorical.from_codes(isolation, dtype=_ISOLATION, validate=False)
    return Pam(
        medoids=object_labels(source.index, centres)
        if source.data is None
        else medoid_rows(x, source.data, centres),
        id_med=centres + 1,
        clustering=clustering,
        objective=pd.Series(np.array([best.build_cost, best.cost]) / n, _STAGES.view(), copy=False),
        isolation=pd.Series(kinds, pd.RangeIndex(1, k + 1), copy=False),
        clusinfo=r_matrix(clusinfo, columns=_CLUSINFO.view()),
        silinfo=silhouette_info(square, codes, source.index),
        diss=source.kept_diss(lower_triangle(square)) if keep_diss else None,
        data=source.kept_data() if keep_data is None or as_flag(keep_data, "keep_data") else None,
        _given=source.given,
    )


def _refuse_shortcuts(variant: str | None, pamonce: bool | int | None, trace_lev: int) -> None:
    if variant is not None and pamonce is not None:
        raise ValueError("Set either 'variant' or 'pamonce', but not both")
    reason = "R's shortcuts can end at other medoids; leave it out, for the original is fast here"
    if variant is not None and match_choice(variant, _VARIANTS, "variant") != "original":
        refuse_argument("pam", "variant", reason)
    if pamonce:
        refuse_argument("pam", "pamonce", reason)
    if trace_lev:
        refuse_argument("pam", "trace_lev", "it shows the inner state of R's C code")


def _starts(medoids: Data, nstart: int | None, n: int, k: int) -> list[Ints | None]:
    """Return the positions of the medoids to start from. None stands for the BUILD step."""
    if medoids is None and nstart is None:
        return [None]
    if medoids is None or (isinstance(medoids, str) and medoids == "random"):
        times = 1 if nstart is None else max(1, as_count(nstart, "nstart"))
        return list(distinct_indices(n, k, times))
    given = np.ravel(medoids)
    if given.dtype.kind in "iuf" and ((given >= 1) & (given < n + 1)).all():
        positions = given.astype(np.int64) - 1
        if len(positions) == len(set(positions.tolist())) == k:
            return [positions]
    raise ValueError(
        f"'medoids' must be NULL or vector of {k} distinct indices in {{1,2, .., n}}, n={n} "
        f"(got {given[:10].tolist()}; rows count from 1)"
    )


def _measure(source: ClusterInput) -> tuple[Floats, tuple[float, float]]:
    """Return the square matrix of dissimilarities, with its least and its largest value."""
    n = source.n
    square = np.empty((n, n))
    unfold = None if source.given is None else rows_of_dist(source.given)

    def fill(block: tuple[int, int]) -> tuple[float, float]:
        start, end = block
        rows = square[start:end]
        if unfold is not None:
            rows[:] = unfold(start, end)
            return rows.min(), rows.max()
        assert source.points is not None
        source.points.fill_rows(start, rows)
        rows.ravel()[start :: n + 1] = 0.0
        return 0.0, rows.max()

    extremes = np.array(map_tasks(fill, row_blocks(n), work=2 * n * n))
    if np.isnan(extremes).any():
        del square
        source.distances(
            "pam",
            "No clustering performed, NAs in the computed dissimilarity matrix."
            if unfold is None
            else "NA values in the dissimilarity matrix not allowed.",
        )
    return square, (float(extremes.min()), float(extremes.max()))


def _best_of(
    starts: list[Ints | None], square: Floats, k: int, extremes: tuple[float, float], swap: bool
) -> Medoids:
    n = len(square)
    found = map_tasks(
        lambda start: find_medoids(square, k, extremes, start, swap=swap),
        starts,
        work=len(starts) * 4 * n * n,
        label="pam",
    )
    best = min(found, key=lambda medoids: medoids.cost / n)
    if not np.isfinite(square[best.positions].min(axis=0)).all():
        raise ValueError(
            "error from .C(cl_pam, *): invalid medID's: some objects are infinitely far from "
            "every medoid; drop infinite values, or scale down huge ones"
        )
    return best


def _describe_clusters(square: Floats, codes: Ints, medoids: Ints) -> tuple[Floats, Ints]:
    """Return ``clusinfo``, and the codes of ``isolation``."""
    n, k = len(square), len(medoids)
    inside, outside = np.zeros(n), np.full(n, np.inf)

    def scan(block: tuple[int, int]) -> None:
        part = slice(*block)
        _find_extremes(square, codes, block[0], inside[part], outside[part])

    map_tasks(scan, split_range(n, n * n / 4), work=n * n / 4)
    clusinfo, isolation = np.zeros((k, 5)), np.zeros(k, np.int64)
    _tabulate(square, codes, medoids, inside, outside, clusinfo, isolation)
    return clusinfo, isolation


@kernel
def _find_extremes(
    square: Floats, codes: Ints, start: int, inside: Floats, outside: Floats
) -> None:
    """For the objects from `start` on, find the farthest fellow and the nearest stranger."""
    own = codes[start:]
    for j in range(len(square)):
        code, distances = codes[j], square[j, start:]
        for i in range(len(inside)):
            d, farthest, nearest = distances[i], inside[i], outside[i]
            inside[i] = d if (own[i] == code) & (d > farthest) else farthest
            outside[i] = d if (own[i] != code) & (d < nearest) else nearest


@kernel
def _tabulate(
    square: Floats,
    codes: Ints,
    medoids: Ints,
    inside: Floats,
    outside: Floats,
    clusinfo: Floats,
    isolation: Ints,
) -> None:
    n, k = len(square), len(medoids)
    for cluster in range(k):
        size = total = farthest = diameter = 0.0
        separation, is_isolated = np.inf, k > 1
        for i in range(n):
            if codes[i] == cluster:
                distance = square[medoids[cluster], i]
                size, total, farthest = size + 1, total + distance, max(farthest, distance)
                diameter, separation = max(diameter, inside[i]), min(separation, outside[i])
                is_isolated &= inside[i] < outside[i]
        numbers = size, farthest, total / size, diameter, separation if k > 1 else 0.0
        for column in range(5):
            clusinfo[cluster, column] = numbers[column]
        if is_isolated and size > 1:
            isolation[cluster] = 2 if diameter < separation else 1
