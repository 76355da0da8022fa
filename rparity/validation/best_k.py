"""fpc's ``pamk`` and ``kmeansruns``, which choose k, and the index and the test that they use."""

import math
import warnings
from typing import Any

import numpy as np

from rparity.base.scale import scale
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.clara import clara
from rparity.partition.kmeans import Kmeans, Observations, Search, kmeans, plan_search
from rparity.partition.pam import pam
from rparity.proximity.dist import dist
from rparity.proximity.triangle import Dist, as_dist
from rparity.validation.silhouette import silhouette
from rparity.validation.squares import bss, squares_about_means, wss
from rparity.values.arguments import (
    as_count,
    as_flag,
    as_number,
    match_choice,
    r_function,
    refuse_argument,
)
from rparity.values.conditions import RWarning
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_names
from rparity.values.numbers import UNDEFINED, format_number
from rparity.values.result import Result
from rparity.values.vectors import text_vector


class Pamk(Result):
    """The list that fpc's ``pamk`` returns."""

    pamobject: Any
    nc: int
    crit: Floats  # for each k from 1; 0 where it was not tried


class KmeansRuns(Kmeans):
    """The best fit of `kmeansruns`."""

    crit: Floats  # for each k from 1; 0 where it was not tried
    bestk: int


@r_function
def calinhara(x: Data, clustering: Data, cn: int | None = None) -> float:
    """Compare the spread between clusters with that within them, as R's ``fpc::calinhara`` does.

    Parameters
    ----------
    x : DataFrame or matrix
        The data.
    clustering : vector
        Each row's cluster, from 1. As in R, a row of cluster 0 adds only to the spread between.
    cn : int, optional
        The number of clusters. By default, the largest in `clustering`.

    Returns
    -------
    float
        The larger, the better.

    References
    ----------
    Calinski, T. and Harabasz, J. (1974). A dendrite method for cluster analysis. Communications
    in Statistics, 3, 1-27.

    Examples
    --------
    >>> calinhara([1, 2, 4, 5], [1, 1, 2, 2])
    18.0
    """
    data = as_data_matrix(x)
    data.require_finite("'x' must be finite")
    given = as_data_matrix(clustering, name="clustering", refusal="'clustering' must be numbers")
    given.require_finite("'clustering' must be complete")
    labels, n = given.values.ravel().astype(np.int64), data.shape[0]
    if len(labels) != n or not n:
        raise ValueError(f"'x' has {n} rows, and 'clustering' has {len(labels)} labels")
    count = int(labels.max()) if cn is None else as_count(cn, "cn")
    is_alone = (labels < 1) | (labels > count)
    codes = np.unique(np.where(is_alone, -np.arange(n), labels), return_inverse=True)[1]
    within, between = squares_about_means(data.values, codes)
    return _variance_ratio(within, between, n, count)


def _variance_ratio(within: float, between: float, n: int, k: int) -> float:
    if k == 1 or not (within or (n - k) * between):
        return UNDEFINED
    return (n - k) * between / ((k - 1) * within) if within else math.inf


def _duda_hart(x: Data, halves: Data) -> float:
    """Return the p-value of one cluster against these two (Duda and Hart 1973)."""
    (n, p), within = as_data_matrix(x).shape, wss(x, halves)
    if not (whole := within + bss(x, halves)):
        return 1.0
    error = math.sqrt(2 * (1 - 8 / (math.pi**2 * p)) / (n * p))
    z = (1 - 2 / (math.pi * p) - within / whole) / error
    return 1 - math.erfc(-z / math.sqrt(2)) / 2


@r_function
def pamk(
    data: Data,
    krange: Data = range(2, 11),
    criterion: str = "asw",
    usepam: bool = True,
    scaling: bool | Data = False,
    alpha: float = 0.001,
    diss: bool | None = None,
    critout: bool = False,
    **options: Any,
) -> Pamk:
    """Run `pam` for several k and keep the best, as R's ``fpc::pamk`` does.

    Parameters
    ----------
    data : DataFrame, matrix or Dist
        The data, or the dissimilarities between the objects.
    krange : vector
        The numbers of clusters to try. With 1 among them, Duda and Hart's test of two clusters
        decides whether there is only one. Dissimilarities cannot be tested.
    criterion : {"asw", "ch"}
        The average silhouette width, or the index of `calinhara`.
    usepam : bool
        With False, use `clara`.
    scaling : bool or vector
        Whether to scale the columns first, or their divisors.
    alpha : float
        The level of the test.
    diss : bool, optional
        Whether `data` holds dissimilarities. By default, whether it is a `Dist`.
    critout : bool
        Print the criterion for each k.
    **options
        For `pam` or `clara`.

    Returns
    -------
    Pamk
        With the best fit ``pamobject``, its number of clusters ``nc``, and ``crit`` for each k.
        The entry for k = 1 is the test's p-value.

    Examples
    --------
    >>> from rparity import data
    >>> pamk(data("ruspini")).nc
    4
    """
    if (criterion := match_choice(criterion, ("asw", "ch", "multiasw"), "criterion")) == "multiasw":
        refuse_argument("pamk", "criterion=multiasw", 'use "asw" with usepam=False')
    ks, is_diss = _read_range(krange), isinstance(data, Dist) if diss is None else diss
    if is_diss:
        if scaling is not False or not usepam:
            raise ValueError("dissimilarities can be neither scaled nor given to clara")
        data = data if isinstance(data, Dist) else as_dist(data)
    elif not isinstance(scaling, bool | np.bool_) or scaling:
        data = scale(data, scale=scaling)
    method = pam if as_flag(usepam, "usepam") else clara
    fits, crit = {k: method(data, k, **options) for k in ks if k > 1}, np.zeros(ks.max())
    for k, fit in fits.items():
        if criterion == "asw":
            crit[k - 1] = fit.silinfo.avg_width
        else:
            squares = wss(data, fit.clustering), bss(data, fit.clustering)
            crit[k - 1] = _variance_ratio(*squares, len(fit.clustering), k)
    if as_flag(critout, "critout"):
        _show(crit, ks)
    best = _best(crit, ks)
    if 1 in ks and not is_diss:
        crit[0] = _duda_hart(data, (fits.get(2) or method(data, 2, **options)).clustering)
        if crit[0] >= as_number(alpha, "alpha"):
            best, fits[1] = 1, method(data, 1, **options)
    if is_diss and r_names(data.Labels) is None:  # R has then labelled the objects by number
        fits[best].medoids = text_vector([*map(str, fits[best].id_med)])
    return Pamk(pamobject=fits[best], nc=best, crit=crit)


@r_function
def kmeansruns(
    data: Data,
    krange: Data = range(2, 11),
    criterion: str = "ch",
    iter_max: int = 100,
    runs: int = 100,
    scaledata: bool = False,
    alpha: float = 0.001,
    critout: bool = False,
    **options: Any,
) -> Any:
    """Run `kmeans` many times for several k and keep the best, as R's ``fpc::kmeansruns`` does.

    Parameters
    ----------
    data : DataFrame or matrix
        Numbers, none of them missing.
    krange, criterion, alpha, critout
        As in `pamk`.
    iter_max : int
        The most iterations of each run.
    runs : int
        How many random starts to try for each k.
    scaledata : bool
        Whether to scale the columns first.
    **options
        For `kmeans`.

    Returns
    -------
    KmeansRuns
        The components of `kmeans`, with ``crit`` for each k, and ``bestk``. As in R, where the test
        finds one cluster, the result is a dict of only these two.

    Examples
    --------
    >>> from rparity import data
    >>> kmeansruns(data("ruspini"), [2, 3, 4], runs=30).bestk
    4
    """
    by_width, ks = match_choice(criterion, ("asw", "ch"), "criterion") == "asw", _read_range(krange)
    data = scale(data) if as_flag(scaledata, "scaledata") else data
    rows, count = Observations(as_data_matrix(data)), as_count(runs, "runs", least=1)
    distances, crit, fits = dist(data) if by_width else None, np.zeros(ks.max()), {}
    for k in ks[ks > 1].tolist():
        plans = [plan_search(rows, k, iter_max, **options) for _ in range(count)]
        starts = np.concatenate([plan.starts for plan in plans])
        search = Search(rows, starts, plans[0].algorithm, plans[0].iter_max)
        best = search.run()
        search.report()
        with warnings.catch_warnings(action="ignore", category=RWarning):  # those were just given
            fits[k] = fit = kmeans(data, starts[best.start], iter_max, **options)
        if distances is None:
            crit[k - 1] = calinhara(rows.rows, fit.cluster)
        else:
            crit[k - 1] = np.asarray(silhouette(fit.cluster, distances))[:, 2].mean()
    if as_flag(critout, "critout"):
        _show(crit, ks[ks > 1])
    if 1 in ks:
        if 2 not in ks:
            raise ValueError("to test for one cluster, 'krange' must hold 2 as well as 1")
        if _duda_hart(rows.rows, fits[2].cluster) >= as_number(alpha, "alpha"):
            return {"crit": crit, "bestk": 1}
    return KmeansRuns(**vars(fits[chosen := _best(crit, ks)]), crit=crit, bestk=chosen)


def _read_range(krange: Data) -> Ints:
    ks = np.array([as_count(k, "krange", least=1) for k in np.ravel(krange).tolist()], np.int64)
    if not 1 < ks.max(initial=0) < 2**20:
        raise ValueError(f"'krange' must hold a number of clusters above 1 (got {krange!r})")
    return ks


def _best(crit: Floats, ks: Ints) -> int:
    """Return the smallest of the tried k above 1 that has the largest criterion."""
    tried = np.unique(ks[ks > 1])
    return int(tried[np.nan_to_num(crit[tried - 1], nan=-np.inf).argmax()])


def _show(crit: Floats, ks: Ints) -> None:
    for k in ks:
        print(f"{k}  clusters  {format_number(crit[k - 1])} ")
