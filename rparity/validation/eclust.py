"""The fits of ``eclust``: those of the other methods, with a few more components."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from rparity.numerics.types import Data
from rparity.partition.clara import Clara, clara
from rparity.partition.fanny import Fanny, fanny
from rparity.partition.kmeans import Kmeans, kmeans
from rparity.partition.pam import Pam, pam
from rparity.proximity.dist import dist
from rparity.validation.gap import clusGap, maxSE
from rparity.validation.hcut import CutAgnes, CutDiana, CutHclust, copy_of, hcut, silhouette_table
from rparity.validation.labelling import labels_in
from rparity.validation.silhouette import Silhouette, in_order, silhouette
from rparity.values.result import Result

PARTITIONS: dict[str, Callable[..., Any]] = {
    "kmeans": kmeans,
    "pam": pam,
    "clara": clara,
    "fanny": fanny,
}
TREES = ("hclust", "agnes", "diana")


class EclustPartition(Result):
    """A partition whose ``silinfo`` is factoextra's, from the Euclidean distances of all rows."""

    _silhouette: Silhouette | None = None


class EclustKmeans(EclustPartition, Kmeans):
    r_class = ("kmeans", "eclust")  # type: ignore[assignment]


class EclustPam(EclustPartition, Pam):
    r_class = (*Pam.r_class, "eclust")


class EclustClara(EclustPartition, Clara):
    r_class = (*Clara.r_class, "eclust")


class EclustFanny(EclustPartition, Fanny):
    r_class = (*Fanny.r_class, "eclust")


class EclustHclust(CutHclust):
    r_class = (*CutHclust.r_class, "eclust")  # type: ignore[assignment]


class EclustAgnes(CutAgnes):
    r_class = (*CutAgnes.r_class, "eclust")  # type: ignore[assignment]


class EclustDiana(CutDiana):
    r_class = (*CutDiana.r_class, "eclust")  # type: ignore[assignment]


_CLASSES: dict[str, type[Result]] = {
    "kmeans": EclustKmeans,
    "pam": EclustPam,
    "clara": EclustClara,
    "fanny": EclustFanny,
    "hclust": EclustHclust,
    "agnes": EclustAgnes,
    "diana": EclustDiana,
}


def clustering_function(
    method: str, hc_metric: str, hc_method: str, options: Mapping[str, Any]
) -> Callable[..., Any]:
    """Return the function of ``x`` and ``k`` that a method's name stands for."""
    if method in TREES:
        tree = {"hc_func": method, "hc_method": hc_method, "hc_metric": hc_metric}
        return partial(hcut, **{"isdiss": False, **tree, **options})
    return partial(PARTITIONS[method], **options)


def choose_by_gap(
    x: Data, function: Any, k_max: int, nboot: int, rule: Mapping[str, Any]
) -> tuple[int, Result]:
    """Return the number of clusters that the gap statistic suggests, and that statistic."""
    gap = clusGap(x, function.func, k_max, nboot, **function.keywords)
    options = {name.replace(".", "_"): value for name, value in rule.items()}
    return maxSE(gap.Tab["gap"], gap.Tab["SE.sim"], **options), gap


def enhanced(fit: Any, method: str, x: Data, k: int, plot: Any, gap: Result | None) -> Any:
    """Add factoextra's components to a fit, in R's order."""
    made: Any = _CLASSES[method](**vars(fit))
    if method not in TREES:
        made["clust_plot"] = plot
        if np.ptp(labels := np.asarray(labels_in(fit))):
            made._silhouette = in_order(silhouette(labels, dist(x)))
            made["silinfo"] = silhouette_table(made._silhouette)
        made["nbclust"] = k
        made["data"] = copy_of(x)
    made["gap_stat"] = gap
    return made
