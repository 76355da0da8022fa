"""``cluster_stats``: many measures of one clustering, from its dissimilarities."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.hierarchy.hclust import hclust
from rparity.numerics.memory import require_memory
from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.separation import measure_separation, row_blocks, rows_of_dist
from rparity.proximity.triangle import FEWER_ROWS, Dist, as_dist, lower_triangle
from rparity.validation.agreement import Overlap, entropy
from rparity.validation.labelling import read_labelling
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.conditions import warn
from rparity.values.labels import numbered
from rparity.values.numbers import with_undefined
from rparity.values.result import Result, component


class Agreement(Result):
    """What `cluster_stats` gives with ``compareonly``."""

    corrected_rand: float | None
    vi: float | None


class ClusterStats(Result):
    """The list that R's ``cluster.stats`` returns. Some parts are None unless asked for."""

    n: int
    cluster_number: int
    cluster_size: Ints | None = component(optional=True)
    min_cluster_size: int
    noisen: int
    diameter: Floats | None = component(optional=True)
    average_distance: Floats | None = component(optional=True)
    median_distance: Floats | None = component(optional=True)
    separation: Floats | None = component(optional=True)
    average_toother: Floats | None = component(optional=True)
    separation_matrix: Floats | None = component(optional=True)
    ave_between_matrix: Floats | None = component(optional=True)
    average_between: float
    average_within: float
    n_between: int | None = component(optional=True)
    n_within: int | None = component(optional=True)
    max_diameter: float
    min_separation: float
    within_cluster_ss: float | None = component(optional=True)
    ave_within_cluster_ss: float | None = component(optional=True, default=None)
    clus_avg_silwidths: pd.Series | None
    avg_silwidth: float | None
    g2: float | None
    g3: float | None
    pearsongamma: float
    dunn: float
    dunn2: float
    entropy: float
    wb_ratio: float
    ch: float
    cwidegap: Floats | None
    widestgap: float | None
    sindex: float | None
    corrected_rand: float | None
    vi: float | None

    def keys(self) -> list[str]:
        left_out = ("clus.avg.silwidths", "cwidegap") if self.cluster_size is None else ()
        return [name for name in super().keys() if name not in left_out]  # noqa: SIM118


@dataclass(frozen=True)
class _Blocks:
    """The dissimilarities, gathered by cluster."""

    sums: Floats  # (k, k)
    squares: Floats
    least: Floats  # (n, k): from each object to each cluster
    own: list[Floats]  # the square of each cluster

    @classmethod
    def of(cls, d: Dist, codes: Ints, sizes: Ints) -> "_Blocks":
        n, k, rows = len(codes), len(sizes), rows_of_dist(d)
        order, edges = np.argsort(codes, kind="stable"), np.cumsum(sizes) - sizes
        sums, squares, least = np.empty((3, n, k))
        own, place = [np.empty((size, size)) for size in sizes], np.argsort(order) - edges[codes]

        def gather(span: tuple[int, int]) -> None:
            block, part = rows(*span).take(order, axis=1), slice(*span)
            for code in np.unique(codes[part]):
                members = codes[part] == code
                within = block[members, edges[code] : edges[code] + sizes[code]]
                own[code][place[part][members]] = within
            least[part] = np.minimum.reduceat(block, edges, axis=1)
            sums[part] = np.add.reduceat(block, edges, axis=1)
            squares[part] = np.add.reduceat(np.square(block, out=block), edges, axis=1)

        map_tasks(gather, row_blocks(n), work=n * n)
        sums, squares = (np.add.reduceat(part[order], edges) for part in (sums, squares))
        return cls(sums, squares, least, own)


@r_function
def cluster_stats(
    d: Data = None,
    clustering: Data = None,
    alt_clustering: Data = None,
    noisecluster: bool = False,
    silhouette: bool = True,
    G2: bool = False,
    G3: bool = False,
    wgap: bool = True,
    sepindex: bool = True,
    sepprob: float = 0.1,
    sepwithnoise: bool = True,
    compareonly: bool = False,
    aggregateonly: bool = False,
) -> Any:
    """Measure a clustering in many ways, as R's ``fpc::cluster.stats`` does.

    The measures are described by Halkidi, Batistakis and Vazirgiannis (2001), "On clustering
    validation techniques", *Journal of Intelligent Information Systems* 17, 107-145, and by Gordon
    (1999), *Classification*, second edition.

    Parameters
    ----------
    d : Dist or square matrix
        The dissimilarities between the objects.
    clustering : vector of cluster numbers from 1, or a fit that holds them
        The partition to describe.
    alt_clustering : vector, optional
        A second clustering, for ``corrected_rand`` and ``vi``.
    noisecluster : bool
        Take the cluster with the highest number as noise, which most overall measures leave out.
    silhouette : bool
        Give the average silhouette widths.
    G2, G3 : bool
        Give Goodman and Kruskal's gamma, and the C index. Both sort all the dissimilarities.
    wgap : bool
        Give the widest gap inside each cluster.
    sepindex : bool
        Give ``sindex``: the mean distance to another cluster of the objects nearest to one.
    sepprob : float
        The share of the objects that ``sindex`` takes.
    sepwithnoise : bool
        Whether ``sindex`` counts the noise as a cluster.
    compareonly : bool
        Give only ``corrected_rand`` and ``vi``, which need no `d`.
    aggregateonly : bool
        Give only the measures that are single numbers.

    Returns
    -------
    ClusterStats
        With ``dunn``, ``ch``, ``avg_silwidth``, ``within_cluster_ss`` and the rest of R's list.

    Examples
    --------
    >>> from rparity import dist
    >>> cluster_stats(dist([1, 2, 3, 9, 10]), [1, 1, 1, 2, 2]).dunn
    3.0
    """
    if clustering is None or (d is None and not compareonly):
        raise TypeError("cluster_stats needs the dissimilarities 'd' and a 'clustering'")
    if d is not None and not isinstance(d, Dist):
        d = as_dist(d)
    codes = _read_numbers(clustering, len(clustering) if d is None else d.Size, "clustering")
    agreement = Agreement(corrected_rand=None, vi=None)
    if alt_clustering is not None:
        overlap = Overlap.of(codes, _read_numbers(alt_clustering, len(codes), "alt.clustering"))
        agreement.corrected_rand = overlap.adjusted_rand()
        agreement.vi = overlap.variation_of_information()
    if as_flag(compareonly, "compareonly"):
        return agreement

    n, sizes = len(codes), np.bincount(codes)
    real = len(sizes) - as_flag(noisecluster, "noisecluster")
    if real < 2 or sizes[:real].max() < 2:
        raise ValueError("'clustering' must have at least 2 clusters, one of them with 2 objects")
    if not np.isfinite(d.condensed().max()):
        raise ValueError(f"'d' has no finite value for {d.name_pair(~np.isfinite(d.condensed()))}")
    needed = 12 * np.square(sizes, dtype=float).sum() + 48 * n * len(sizes)
    require_memory(needed + (16 * n * n if G2 or G3 else 0), "cluster_stats", FEWER_ROWS)
    blocks = _Blocks.of(d, codes, sizes)
    inside = [lower_triangle(square) for square in blocks.own]
    with np.errstate(all="ignore"):
        found = _measure(blocks, inside, codes, real)
    found |= dict.fromkeys(("clus_avg_silwidths", "avg_silwidth", "cwidegap", "widestgap"))
    if as_flag(silhouette, "silhouette"):
        found |= _silhouettes(d, codes, real)
    if as_flag(wgap, "wgap"):
        gaps = np.array([_widest_gap(inside[code], sizes[code]) for code in range(real)])
        found |= {"cwidegap": gaps, "widestgap": float(gaps.max())}
    found["sindex"] = None
    if as_flag(sepindex, "sepindex"):
        counted = len(sizes) if as_flag(sepwithnoise, "sepwithnoise") else real
        found["sindex"] = _separation_index(blocks.least, codes, counted, sepprob)
    found |= _rank_indices(d, codes, real, as_flag(G2, "G2"), as_flag(G3, "G3"))
    if as_flag(aggregateonly, "aggregateonly"):
        mean_square = found["within_cluster_ss"] / int(sizes[:real].sum())
        found |= dict.fromkeys(ClusterStats._optional) | {"ave_within_cluster_ss": mean_square}
    return ClusterStats(**found, **vars(agreement))


def _read_numbers(clustering: Data, n: int, name: str) -> Ints:
    codes, labels = read_labelling(clustering, n, f"'{name}'")
    if not len(labels):
        raise ValueError(f"'{name}' is empty")
    if labels[-1] != len(labels):
        warn(f"{name} renumbered because maximum != number of clusters")
    return codes


def _measure(blocks: _Blocks, inside: list[Floats], codes: Ints, real: int) -> dict[str, Any]:
    """Return the measures that are always given. Only the first `real` clusters are not noise."""
    n, sizes = len(codes), np.bincount(codes)
    apart = ~np.eye(len(sizes), dtype=bool)
    least = np.array([blocks.least[codes == code].min(axis=0) for code in range(len(sizes))])
    means = blocks.sums / np.outer(sizes, sizes)
    diameters = np.array([pairs.max() if len(pairs) else np.nan for pairs in inside])
    averages = np.diag(blocks.sums) / (sizes * (sizes - 1))
    within_mean = float(np.nansum(averages * sizes) / sizes[sizes > 1].sum())

    kept = np.s_[:real, :real]
    n_real, n_within = int(sizes[:real].sum()), sum(map(len, inside[:real]))
    n_pairs = n_real * (n_real - 1) // 2
    n_between = n_pairs - n_within
    between_mean = float(blocks.sums[kept][apart[kept]].sum() / 2 / n_between)
    mean_inside = np.trace(blocks.sums[kept]) / 2 / n_within
    spread = blocks.squares[kept].sum() / 2 - (blocks.sums[kept].sum() / 2) ** 2 / n_pairs
    within_ss = (np.diag(blocks.squares) / (2 * sizes))[:real].sum()
    between_ss = blocks.squares[kept].sum() / (2 * n_real) - within_ss
    separations = np.where(apart, least, np.inf).min(axis=1)
    widest, nearest = np.nanmax(diameters[:real]), separations[:real].min()
    return {
        "n": n,
        "cluster_number": len(sizes),
        "cluster_size": sizes,
        "min_cluster_size": int(sizes[:real].min()),
        "noisen": n - n_real,
        "diameter": diameters,
        "average_distance": with_undefined(averages),
        "median_distance": np.array([np.median(p) if len(p) else np.nan for p in inside]),
        "separation": separations,
        "average_toother": (blocks.sums * apart).sum(axis=1) / (sizes * (n - sizes)),
        "separation_matrix": least * apart,
        "ave_between_matrix": means * apart,
        "average_between": between_mean,
        "average_within": within_mean,
        "n_between": n_between,
        "n_within": n_within,
        "max_diameter": float(widest),
        "min_separation": float(nearest),
        "within_cluster_ss": float(within_ss),
        "pearsongamma": float(
            (between_mean - mean_inside) * np.sqrt(n_within * n_between / n_pairs / spread)
        ),
        "dunn": float(nearest / widest),
        "dunn2": float(means[kept][apart[kept]].min() / np.nanmax(averages[:real])),
        "entropy": entropy(sizes),
        "wb_ratio": float(within_mean / np.float64(between_mean)),
        "ch": float(between_ss * (n_real - real) / (within_ss * (real - 1))),
    }


def _silhouettes(d: Dist, codes: Ints, real: int) -> dict[str, Any]:
    widths = measure_separation(rows_of_dist(d), codes[None]).widths()[0]
    by_cluster = np.bincount(codes, widths) / np.bincount(codes)
    return {
        "clus_avg_silwidths": pd.Series(by_cluster, numbered("", len(by_cluster))),
        "avg_silwidth": float(widths[codes < real].mean()),
    }


def _widest_gap(pairs: Floats, size: int) -> float:
    return float(hclust(Dist(pairs, int(size)), "single").height.max()) if size > 1 else 0.0


def _separation_index(least: Floats, codes: Ints, counted: int, sepprob: float) -> float:
    if not 0 <= (share := as_number(sepprob, "sepprob")) <= 1:
        raise ValueError(f"'sepprob' must lie between 0 and 1 (got {sepprob})")
    to_others = np.where(codes[:, None] == np.arange(counted), np.inf, least[:, :counted])
    gaps = to_others.min(axis=1)[codes < counted]
    return float(np.sort(gaps)[: max(1, int(len(gaps) * share))].mean())


def _rank_indices(d: Dist, codes: Ints, real: int, G2: bool, G3: bool) -> dict[str, float | None]:
    found: dict[str, float | None] = {"g2": None, "g3": None}
    if not (G2 or G3):
        return found
    first, second = (codes[side] for side in np.triu_indices(len(codes), 1))
    counted = (first < real) & (second < real)
    within = np.sort(d.condensed()[counted & (first == second)])
    between = np.sort(d.condensed()[counted & (first != second)])
    with np.errstate(all="ignore"):
        if G2:
            agreeing = np.searchsorted(within, between).sum()
            opposed = np.searchsorted(between, within).sum()
            found["g2"] = float((agreeing - opposed) / (agreeing + opposed))
        if G3:
            ordered = np.sort(np.append(within, between))
            least, most = ordered[: len(within)].sum(), ordered[-len(within) :].sum()
            found["g3"] = float((within.sum() - least) / (most - least))
    return found
