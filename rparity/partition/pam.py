"""``pam``: partitioning around medoids."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.jit import helper, kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.stream import distinct_indices
from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.partition.medoids import (
    Medoids,
    Sketch,
    exact_rows,
    find_medoids,
    number_by_appearance,
)
from rparity.partition.partition import (
    Partition,
    Ruler,
    SilhouetteInfo,
    medoid_rows,
    object_labels,
    silhouette_info,
)
from rparity.partition.separation import Rows, Separation, measure_separation
from rparity.proximity.cluster_input import read_cluster_input
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.triangle import FEWER_ROWS, Dist
from rparity.values.arguments import as_count, as_flag, match_choice, r_function, refuse_argument
from rparity.values.generics import summary
from rparity.values.labels import per_row, r_matrix, r_names
from rparity.values.numbers import as_text
from rparity.values.printing import format_components, format_matrix, format_vector
from rparity.values.result import component

_VARIANTS = ("original", "o_1", "o_2", "f_3", "f_4", "f_5", "faster")
_ISOLATION = pd.CategoricalDtype(["no", "L", "L*"])
_NA_IN_DATA = "No clustering performed, NAs in the computed dissimilarity matrix."
_NA_IN_DIST = "NA values in the dissimilarity matrix not allowed."
_INFINITY_BITS = 0x7FF0_0000_0000_0000
_STARTS_AT_ONCE = 16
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
    _ruler: Ruler | None = None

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
            lines.append(self.silinfo.in_summary(digits))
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
        The distance between two rows. It is not used if `x` holds dissimilarities.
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

    References
    ----------
    Kaufman, L. and Rousseeuw, P. J. (1990). Finding Groups in Data. Wiley.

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
    require_memory(4 * n * (n + 6 * k), f"pam of {n:,} rows", FEWER_ROWS)
    objects = source.given if source.points is None else source.points
    assert objects is not None
    na_refusal = _NA_IN_DIST if source.points is None else _NA_IN_DATA
    starts = _starts(medoids, nstart, n, k)
    if np.isnan((sketch := Sketch.of(objects)).largest):
        del sketch
        source.distances("pam", na_refusal)  # which names the pair
    best = _best_of(starts, sketch, k, as_flag(do_swap, "do_swap"))
    del sketch
    codes, centres = number_by_appearance(best.distances.argmin(axis=0), best.positions)
    clustering = per_row(codes + 1, source.index)
    if as_flag(cluster_only, "cluster_only"):
        return clustering

    separation, clusinfo, isolation = _describe(exact_rows(objects), codes, best.distances.min(0))
    pairs = source.distances("pam", na_refusal) if keep_diss else np.empty(0)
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
        silinfo=silhouette_info(separation, codes, source.index),
        diss=source.kept_diss(pairs if source.given is None else pairs.copy())
        if keep_diss
        else None,
        data=source.kept_data() if keep_data is None or as_flag(keep_data, "keep_data") else None,
        _given=source.given,
        _ruler=Ruler.of(source, centres),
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


def _best_of(starts: list[Ints | None], sketch: Sketch, k: int, swap: bool) -> Medoids:
    n = len(sketch.rough)

    def search(start: Ints | None) -> Medoids:
        return find_medoids(sketch, k, start, swap=swap)

    leaders: list[Medoids] = []  # of each wave, since every outcome holds k rows of distances
    for first in range(0, len(starts), _STARTS_AT_ONCE):
        wave = starts[first : first + _STARTS_AT_ONCE]
        found = leaders + map_tasks(search, wave, work=len(wave) * 4 * n * n, label="pam")
        leaders = [min(found, key=lambda medoids: medoids.cost / n)]
    if not np.isfinite(leaders[0].distances.min(axis=0)).all():
        raise ValueError(
            "error from .C(cl_pam, *): invalid medID's: some objects are infinitely far from "
            "every medoid; drop infinite values, or scale down huge ones"
        )
    return leaders[0]


def _describe(rows: Rows, codes: Ints, to_medoid: Floats) -> tuple[Separation, Floats, Ints]:
    """Return the separation, ``clusinfo`` and the codes of ``isolation``, from a single pass."""
    k, extremes = codes.max() + 1, np.empty((len(codes), 2))

    def noting_extremes(start: int, end: int) -> Floats:
        block = rows(start, end)
        _find_extremes(block.view(np.int64), start, codes, extremes.view(np.int64))
        return block

    separation = measure_separation(noting_extremes, codes[None])
    clusinfo, isolation = np.zeros((k, 5)), np.zeros(k, np.int64)
    _tabulate(codes, to_medoid, extremes, clusinfo, isolation)
    return separation, clusinfo, isolation


@kernel
def _find_extremes(block: Ints, start: int, codes: Ints, extremes: Ints) -> None:
    """For the objects from `start` on, find the farthest fellow and the nearest stranger.

    Both arrays are doubles viewed as integers, whose extremes the compiler will vectorise.
    """
    for t in range(len(block)):
        own, farthest, nearest = codes[start + t], 0, _INFINITY_BITS
        for j in range(len(codes)):
            d = _rank(block[t, j])
            farthest = max(farthest, d if codes[j] == own else 0)
            nearest = min(nearest, _INFINITY_BITS if codes[j] == own else d)
        extremes[start + t, 0], extremes[start + t, 1] = farthest, _rank(nearest)


@helper
def _rank(bits: int) -> int:
    """Turn a double's bits into an integer of the same order, or back: negative ones reverse."""
    return bits ^ ((bits >> 63) & 0x7FFF_FFFF_FFFF_FFFF)


@kernel
def _tabulate(
    codes: Ints, to_medoid: Floats, extremes: Floats, clusinfo: Floats, isolation: Ints
) -> None:
    k = len(clusinfo)
    for cluster in range(k):
        size = total = farthest = diameter = 0.0
        separation, is_isolated = np.inf, k > 1
        for i in range(len(codes)):
            if codes[i] == cluster:
                size, total = size + 1, total + to_medoid[i]
                farthest, diameter = max(farthest, to_medoid[i]), max(diameter, extremes[i, 0])
                separation = min(separation, extremes[i, 1])
                is_isolated &= extremes[i, 0] < extremes[i, 1]
        numbers = size, farthest, total / size, diameter, separation if k > 1 else 0.0
        for column in range(5):
            clusinfo[cluster, column] = numbers[column]
        if is_isolated and size > 1:
            isolation[cluster] = 2 if diameter < separation else 1
