"""``eclust`` and ``get_clust_tendency``: factoextra's functions that compute and also draw."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.scale import scale
from rparity.numerics.stream import seed_stream, stream_restored
from rparity.numerics.types import Data
from rparity.plots.partitions.fviz_cluster import fviz_cluster
from rparity.plots.trees.fviz_dist import fviz_dist
from rparity.proximity.dist import dist
from rparity.proximity.triangle import Dist
from rparity.validation.eclust import (
    PARTITIONS,
    TREES,
    choose_by_gap,
    clustering_function,
    enhanced,
)
from rparity.validation.hopkins import hopkins
from rparity.values.arguments import as_count, as_flag, match_choice, r_function
from rparity.values.columns import from_foreign
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import numbered, r_names
from rparity.values.result import Result, component


class Tendency(Result):
    """The list that R's ``get_clust_tendency`` returns."""

    hopkins_stat: float = component(r_name="hopkins_stat")
    plot: Any


@r_function
def eclust(
    x: Data,
    FUNcluster: str = "kmeans",
    k: int | None = None,
    k_max: int = 10,
    stand: bool = False,
    graph: bool = True,
    hc_metric: str = "euclidean",
    hc_method: str = "ward.D2",
    gap_maxSE: Mapping[str, Any] | None = None,
    nboot: int = 100,
    verbose: bool = False,
    seed: int | None = 123,
    **options: Any,
) -> Any:
    """Cluster, choose k and add the silhouette in one call, as R's ``factoextra::eclust`` does.

    Without `k`, the gap statistic of Tibshirani, Walther and Hastie (2001) chooses it.

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        The data, with a row for each object. As in R, only `pam` and `fanny` use a `Dist` as
        dissimilarities; the others and the silhouette take the rows of its square as data.
    FUNcluster : {"kmeans", "pam", "clara", "fanny", "hclust", "agnes", "diana"}
        The clustering method.
    k : int, optional
        The number of clusters.
    k_max, nboot : int
        The largest k to try, and the number of reference sets, for `clusGap`.
    stand : bool
        Scale the columns first.
    graph : bool
        Show a partition with `fviz_cluster`, and keep the plot as ``clust_plot``.
    hc_metric, hc_method : str
        The dissimilarity and the linkage of a tree, as for `hcut`.
    gap_maxSE : dict, optional
        The ``method`` and ``SE_factor`` of `maxSE`.
    verbose : bool
        This has no effect: slow work always shows a bar in a terminal or notebook.
    seed : int
        The seed for this call alone. The random stream is put back afterwards.
    **options
        For the method, such as ``nstart``.

    Returns
    -------
    The method's own result, with ``nbclust``, ``silinfo``, ``data`` and any ``gap_stat``.

    Examples
    --------
    >>> from rparity import data
    >>> eclust(data("USArrests"), "hclust", k=4, stand=True).size.tolist()
    [7, 12, 19, 12]
    """
    if not isinstance(x, Dist) and np.ndim(x := from_foreign(x)) != 2:
        raise TypeError("The data must be of class matrix or data.frame")
    method = match_choice(FUNcluster, (*PARTITIONS, *TREES), "FUNcluster")
    x = scale(x) if as_flag(stand, "stand") else x
    function, gap, plot = clustering_function(method, hc_metric, hc_method, options), None, None
    with _own_seed(seed):
        if k is None:
            k, gap = choose_by_gap(x, function, k_max, nboot, gap_maxSE or {})
        fit = function(x, k)
        if as_flag(graph, "graph") and method in PARTITIONS:
            import plotnine as p9

            plot = fviz_cluster(fit, x)
            (plot + p9.labs(title=f"{method.upper()} Clustering")).show()
    return enhanced(fit, method, x, as_count(k, "k"), plot, gap)


@r_function
def get_clust_tendency(
    data: Data,
    n: int,
    graph: bool = True,
    gradient: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> Tendency:
    """Test whether data have clusters at all, as R's ``factoextra::get_clust_tendency`` does.

    The statistic is that of Hopkins and Skellam (1954), with distances raised to the number of
    columns (Wright 2022, "Will the real Hopkins statistic please stand up?", *The R Journal* 14).

    Parameters
    ----------
    data : DataFrame or matrix
        Rows with missing values are left out.
    n : int
        How many rows to sample; fewer than there are.
    graph : bool
        Also make the ordered heat map of the distances.
    gradient : dict, optional
        Its colours ``low``, ``mid`` and ``high``.
    seed : int, optional
        A seed for this call alone.

    Returns
    -------
    Tendency
        With ``hopkins_stat``, near 0.5 for uniform noise and near 1 for clusters, and ``plot``.

    Examples
    --------
    >>> from rparity import data
    >>> get_clust_tendency(data("ruspini"), 20, graph=False, seed=1).hopkins_stat > 0.8
    True
    """
    if np.ndim(data := from_foreign(data)) != 2:
        raise TypeError("data must be data.frame or matrix")
    table = as_data_matrix(data, refusal="data must contain numeric values only", name="data")
    complete = ~np.isnan(table.values).any(axis=1)
    rows = table.values[complete]
    if (n := as_count(n, "n", least=1)) >= len(rows):
        raise ValueError(f"n must be no larger than num of samples (got {n} for {len(rows)} rows)")
    if not (rows.size and np.abs(rows).max() < 1e150):
        raise ValueError("'data' has no columns, or has infinite or huge values")
    plot = None
    if as_flag(graph, "graph"):
        names = pd.Index(r_names(table.index) or numbered("r", table.shape[0]))[complete]
        plot = fviz_dist(dist(pd.DataFrame(rows, names)), show_labels=False, gradient=gradient)
    with _own_seed(seed):
        return Tendency(hopkins_stat=hopkins(rows, n), plot=plot)


def _own_seed(seed: int | None) -> AbstractContextManager[Any]:
    block = ExitStack()
    if seed is not None:
        number = as_count(seed, "seed")
        block.enter_context(stream_restored())
        seed_stream(number)
    return block
