"""``clara``: medoids for many rows, found on samples of them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.stream import uniforms
from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.partition.medoids import Sketch, assign_rows, find_medoids, number_by_appearance
from rparity.partition.partition import (
    Partition,
    Ruler,
    SilhouetteInfo,
    labels_taken,
    medoid_rows,
    object_labels,
    silhouette_info,
    whole_type,
)
from rparity.partition.separation import measure_separation, rows_of_points
from rparity.proximity.cluster_input import ClusterInput, read_cluster_input
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.dist import Points
from rparity.proximity.triangle import Dist, lower_triangle
from rparity.values.arguments import as_count, as_flag, match_choice, r_function, refuse_argument
from rparity.values.conditions import warn
from rparity.values.generics import summary
from rparity.values.labels import index_of, per_row, r_matrix, r_names
from rparity.values.numbers import format_number
from rparity.values.printing import (
    format_cells,
    format_components,
    format_matrix,
    format_r,
    format_vector,
)
from rparity.values.result import component

_CLUSINFO = pd.Index(["size", "max_diss", "av_diss", "isolation"])


class Clara(Partition):
    """R's ``clara`` object."""

    r_class: ClassVar[tuple[str, ...]] = ("clara", "partition")

    sample: Array  # the labels of the best sample, or its row numbers from 1
    medoids: pd.DataFrame | None
    i_med: Ints  # from 1
    clustering: pd.Series | Ints
    objective: float
    clusinfo: pd.DataFrame
    diss: Dissimilarity  # of the best sample, as is `silinfo`
    call: str = ""
    silinfo: SilhouetteInfo | None = component(optional=True, default=None)
    data: pd.DataFrame | Floats | None = component(optional=True, default=None)
    _ruler: Ruler | None = None

    def format(self, digits: int = 7) -> str:
        sizes = " ".join(format_number(size) for size in self.clusinfo["size"])
        return (
            f"Call:\t {self.call} \nMedoids:\n{format_r(self.medoids, digits)}\n"
            f"Objective function:\t {format_number(self.objective, digits)}\n"
            f"Clustering vector: \t{_glimpse(self.clustering)}\n"
            f"Cluster sizes:\t    \t {sizes} \n"
            f"Best sample:\n{format_vector(self.sample, quote=False)}\n{format_components(self)}"
        )


class ClaraSummary(Clara):
    """R's ``summary.clara``: the same components, printed in full."""

    r_class = ("summary.clara",)

    def format(self, digits: int = 7) -> str:
        lines = [
            f"Object of class 'clara' from call:\n {self.call} ",
            f"Medoids:\n{format_r(self.medoids, digits)}",
            f"Objective function:\t  {format_number(self.objective, digits)} ",
            f"Numerical information per cluster:\n{format_matrix(self.clusinfo, digits)}",
        ]
        if self.silinfo is not None:
            average = format_number(self.silinfo.avg_width, digits)
            lines += [
                "Average silhouette width per cluster:",
                format_vector(self.silinfo.clus_avg_widths, digits),
                f"Average silhouette width of best sample: {average} ",
            ]
        lines += [
            f"\nBest sample:\n{format_vector(self.sample, quote=False)}",
            f"Clustering vector:\n{format_vector(self.clustering)}",
        ]
        if self.silinfo is not None:
            widths = format_r(self.silinfo.widths, digits)
            lines.append(f"\nSilhouette plot information for best sample:\n{widths}")
        lines += [f"\n{summary(self.diss).format(digits)}", format_components(self)]
        return "\n".join(lines)


@summary.register
def _summarise_clara(object: Clara) -> ClaraSummary:
    return ClaraSummary(**vars(object))


@r_function
def clara(
    x: Data,
    k: int,
    metric: str = "euclidean",
    stand: bool = False,
    cluster_only: bool = False,
    samples: int = 5,
    sampsize: int | None = None,
    trace: int = 0,
    medoids_x: bool = True,
    keep_data: bool | None = None,
    rngR: bool = False,
    pamLike: bool = False,
    correct_d: bool | None = None,
) -> Any:
    """Partition many rows around the medoids of the best of some samples, as ``cluster::clara``.

    Parameters
    ----------
    x : DataFrame or matrix
        May have missing values.
    k : int
        The number of clusters, from 1 to n - 1.
    metric : {"euclidean", "manhattan"}
        R's ``"jaccard"`` is refused; use `pam` on ``dist(x, "binary")``.
    stand : bool
        Divide each centred column by its mean absolute deviation first.
    cluster_only : bool
        Return only the clustering.
    samples, sampsize : int
        How many samples to try, and their size; by default ``min(n, 40 + 2 * k)``.
    trace : int
        R's debugging trace, which is refused.
    medoids_x, keep_data : bool
        Whether the result holds the medoids' rows, and the data.
    rngR : bool
        Draw from the stream of `set_seed`, and not from a generator that starts afresh each call.
    pamLike : bool
        Swap exactly as `pam` does.
    correct_d : bool, optional
        True silences R's warning about missing values. False, R's formula before 2016, is refused.

    Returns
    -------
    Clara
        With ``sample``, ``medoids``, ``i_med`` (from 1), ``clustering``, ``objective``,
        ``clusinfo``, ``diss``, ``call``, ``silinfo`` and ``data``.

    References
    ----------
    Kaufman, L. and Rousseeuw, P. J. (1990). Finding Groups in Data. Wiley.

    Examples
    --------
    >>> from rparity import data
    >>> clara(data("ruspini"), k=3).i_med.tolist()
    [17, 35, 54]
    """
    if isinstance(x, Dist):
        raise TypeError("'x' is a \"dist\" object, but should be a data matrix or frame. Use pam.")
    metric = match_choice(metric, ("euclidean", "manhattan", "jaccard"), "metric")
    if metric == "jaccard":
        reason = 'R picks medoids by it but assigns rows by another; use pam(dist(x, "binary"), k)'
        refuse_argument("clara", 'metric="jaccard"', reason)
    if trace:
        refuse_argument("clara", "trace", "it shows the inner state of R's C code")
    source = read_cluster_input(x, False, metric, stand)
    assert source.data is not None
    assert source.points is not None
    n, k, samples = source.n, as_count(k, "k"), as_count(samples, "samples")
    size = min(n, 40 + 2 * k) if sampsize is None else as_count(sampsize, "sampsize")
    _check_sizes(n, k, samples, size)
    medoids_x = as_flag(medoids_x, "medoids_x")
    keep_data = medoids_x if keep_data is None else as_flag(keep_data, "keep_data")
    if keep_data and not medoids_x:
        raise ValueError("when 'medoids.x' is FALSE, 'keep.data' must be too")
    if not source.points.finite:
        _check_holes(source, correct_d)

    draw = uniforms if as_flag(rngR, "rngR") else _own_generator()
    best = _best_trial(source.points, metric, k, samples, size, draw, as_flag(pamLike, "pamLike"))
    codes, medoids = number_by_appearance(best.nearest, best.medoids)
    final, _ = assign_rows(source.points, medoids, rooted=True)
    clustering = per_row(final + 1, source.index)
    if as_flag(cluster_only, "cluster_only"):
        return clustering

    clusinfo = np.zeros((k, 4))
    clusinfo[:, 0] = np.bincount(final, minlength=k)
    np.maximum.at(clusinfo[:, 1], codes, best.distances)
    clusinfo[:, 2] = np.bincount(codes, best.distances) / np.bincount(codes)
    square, at = rows_of_points(best.sampled)(0, size), best.sample.searchsorted(medoids)
    apart = np.where(np.eye(k), np.inf, square[at][:, at]).min(axis=0)
    clusinfo[:, 3] = -1.0  # R's isolation of a medoid that coincides with another
    np.divide(clusinfo[:, 1], apart, out=clusinfo[:, 3], where=apart > 0)
    sample_codes = final[best.sample]
    separation = measure_separation(lambda start, end: square[start:end], sample_codes[None])
    labels = labels_taken(source.index, best.sample)
    kept = source.kept_data(named_scales=True) if keep_data else None
    if kept is not None and not stand and (kind := whole_type(x, source.data.values)) is not None:
        kept = kept.astype(kind)
    return Clara(
        sample=object_labels(source.index, best.sample),
        medoids=medoid_rows(x, source.data, medoids) if medoids_x else None,
        i_med=medoids + 1,
        clustering=clustering,
        objective=best.total / n,
        clusinfo=r_matrix(clusinfo, columns=_CLUSINFO.view()),
        diss=Dissimilarity.measured(lower_triangle(square), size, labels, metric),
        silinfo=silhouette_info(separation, sample_codes, source.index, best.sample),
        data=kept,
        _ruler=Ruler.of(source, medoids),
    )


@dataclass(frozen=True, slots=True)
class _Trial:
    """A sample's medoids, and how they serve all rows."""

    sample: Ints
    sampled: Points
    medoids: Ints  # rising positions among all rows
    nearest: Ints
    distances: Floats
    total: float


def _best_trial(
    points: Points,
    metric: str,
    k: int,
    samples: int,
    size: int,
    draw: Callable[[int], Floats],
    pam_like: bool,
) -> _Trial:
    n = points.columns.shape[1]
    best = None
    for _ in range(1 if size == n else samples):
        sample = _draw_sample(n, size, [] if best is None else best.medoids.tolist(), draw)
        sampled = Points.of(points.columns.T[sample], metric, as_cluster=True)
        if not math.isfinite((sketch := Sketch.of(sampled)).largest):
            continue
        found = find_medoids(sketch, k, tolerance=0.0, as_clara=not pam_like)
        medoids = sample[found.positions]
        if best is not None and (medoids == best.medoids).all():
            continue
        nearest, distances = assign_rows(points, medoids, rooted=False)
        total = float(distances.cumsum()[-1])  # one by one, as R adds them
        if total < (math.inf if best is None else best.total):
            best = _Trial(sample, sampled, medoids, nearest, distances, total)
    if best is None:
        raise ValueError(
            "Each of the random samples contains objects between which no distance can be "
            "computed. Drop or fill the rows with most missing values, or scale down huge ones."
        )
    return best


def _draw_sample(n: int, size: int, kept: list[int], draw: Callable[[int], Floats]) -> Ints:
    """Return `size` rising positions that include `kept`. Past half, R draws those to leave out."""
    leaving_out = n < 2 * size
    chosen = set(kept)
    wanted = n - size + len(kept) if leaving_out else size
    while len(chosen) < wanted:
        chosen.update((n * draw(wanted - len(chosen))).astype(np.int64).tolist())
    if leaving_out:
        return np.delete(np.arange(n), list(chosen.difference(kept)))
    return np.array(sorted(chosen))


def _own_generator() -> Callable[[int], Floats]:
    """Return clara's own generator, whose period is 65536."""
    state = 0

    def draw(count: int) -> Floats:
        nonlocal state
        return np.array([state := (5761 * state + 999) % 65536 for _ in range(count)]) / 65536

    return draw


def _check_sizes(n: int, k: int, samples: int, size: int) -> None:
    if not 1 <= k < n:
        raise ValueError(
            f"The number of cluster should be at least 1 and at most n-1. Here k={k} and n={n}."
        )
    if size <= k:
        raise ValueError(f"'sampsize' should be at least {k + 1} = max(2, 1+ number of clusters)")
    if size > n:
        raise ValueError(
            f"'sampsize' = {size} should not be larger than the number of objects, {n}"
        )
    if samples < 1:
        raise ValueError(f"'samples' should be at least 1 (got {samples})")
    require_memory(21 * size * size, f"clara on samples of {size:,} rows", "Lower sampsize.")


def _check_holes(source: ClusterInput, correct_d: bool | None) -> None:
    assert source.data is not None
    assert source.points is not None
    missing = np.isnan(source.points.columns)
    if missing.any() and correct_d is None:
        warn(
            "Distance computations with NAs: using correct instead of pre-2016 wrong formula.\n"
            "Use  'correct.d=FALSE'  to get previous results or set 'correct.d=TRUE' explicitly\n"
            "to suppress this warning."
        )
    elif missing.any() and not as_flag(correct_d, "correct_d"):
        refuse_argument("clara", "correct_d=False", "R's help page calls that formula wrong")
    if (infinite := np.isinf(source.points.columns).any(axis=1)).any():
        raise ValueError(
            "NA/NaN/Inf in foreign function call (arg 4): infinite values in "
            + source.data.name_columns(infinite)
        )
    empty = np.flatnonzero(missing.all(axis=0)) + 1
    if len(empty) == 1:
        raise ValueError(f"Observation {empty[0]} has *only* NAs --> omit it for clustering")
    if len(empty):
        numbers = ",".join(map(str, empty[:12]))
        rows = f"Observations {numbers}"
        if len(empty) > 12:
            rows = f"{len(empty)} observations ({numbers} ...)"
        raise ValueError(f"{rows} have *only* NAs --> omit them for clustering!")


def _glimpse(clustering: pd.Series | Ints) -> str:
    """Write the start of the clustering as R's ``str`` does."""
    n, names = len(clustering), r_names(index_of(clustering))
    numbers = " ".join(map(str, np.asarray(clustering)[:18])) + " ..." * (n > 18)
    if names is None:
        return f" int [1:{n}] {numbers}"
    quoted = " ".join(format_cells(names[:7], quote=True)) + " ..." * (n > 7)
    return f' Named int [1:{n}] {numbers}\n - attr(*, "names")= chr [1:{n}] {quoted}'
