"""``clusGap`` and ``maxSE``: the gap statistic of Tibshirani, Walther and Hastie (2001)."""

import pickle
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_means
from rparity.numerics.linalg.products import product
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.stream import uniforms
from rparity.numerics.threads import map_tasks, progress, thread_count
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.separation import rows_of_points
from rparity.proximity.dist import Points
from rparity.validation.squares import pair_dispersions, squares_about_means
from rparity.validation.sweep import Sweep
from rparity.values.arguments import as_count, as_flag, as_number, match_choice, r_function
from rparity.values.columns import as_series, column_numbers, from_foreign
from rparity.values.data_matrix import DataMatrix
from rparity.values.labels import r_matrix
from rparity.values.numbers import format_number
from rparity.values.printing import format_matrix
from rparity.values.result import Result

_METHODS = ("firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax")
_BATCH_ROWS = 50_000  # of reference sets held at once


class ClusGap(Result):
    """R's ``clusGap`` object."""

    r_class = ("clusGap",)

    Tab: pd.DataFrame  # a row for each k from 1: logW, E.logW, gap and SE.sim
    call: str = ""
    spaceH0: str
    n: int
    B: int
    FUNcluster: Callable[..., Any]

    def __getstate__(self) -> dict[str, Any]:
        """Keep only the name of a function that cannot be pickled, such as a lambda."""
        try:
            pickle.dumps(self.FUNcluster)
        except (pickle.PicklingError, AttributeError, TypeError):
            return vars(self) | {"FUNcluster": repr(self.FUNcluster)}
        return vars(self)

    def format(self, digits: int = 7, *, method: str = "firstSEmax", SE_factor: float = 1) -> str:
        method = match_choice(method, _METHODS, "method")
        factor = f", SE.factor={format_number(SE_factor, 6)}" if "SE" in method else ""
        known = self.Tab[["gap", "SE.sim"]].notna().all(axis=None)
        best = maxSE(self.Tab["gap"], self.Tab["SE.sim"], method, SE_factor) if known else "NA"
        return (
            f'Clustering Gap statistic ["clusGap"] from call:\n{self.call}\n'
            f'B={self.B} simulated reference sets, k = 1..{len(self.Tab)}; spaceH0="{self.spaceH0}"'
            f"\n --> Number of clusters (method '{method}'{factor}): {best}\n"
            + format_matrix(self.Tab, digits)
        )


@r_function
def clusGap(
    x: Data,
    FUNcluster: Callable[..., Any],
    K_max: int,
    B: int = 100,
    d_power: float = 1,
    spaceH0: str = "scaledPCA",
    verbose: bool = False,
    **options: Any,
) -> ClusGap:
    """Compare the clusters' tightness with that of uniform noise, as R's ``cluster::clusGap``.

    Parameters
    ----------
    x : DataFrame or matrix
        The data, with a row for each object.
    FUNcluster : callable
        Takes data and k, and returns labels or a fit that holds them: `kmeans`, `pam`, `clara`,
        `hcut` or your own.
    K_max : int
        The largest number of clusters to try.
    B : int
        How many reference sets to simulate.
    d_power : float
        The power of the Euclidean distances that are added up. The paper has 2.
    spaceH0 : {"scaledPCA", "original"}
        Whether the reference box lies along the principal axes or along the columns.
    verbose : bool
        Print R's dots. In a terminal or a notebook, a slow run shows a progress bar anyway.
    **options
        Passed on to `FUNcluster`, such as ``nstart=25``.

    Returns
    -------
    ClusGap
        With ``Tab`` (``logW``, ``E.logW``, ``gap`` and ``SE.sim`` for k = 1, 2, ...), ``call``,
        ``spaceH0``, ``n``, ``B`` and ``FUNcluster``.

    References
    ----------
    Tibshirani, R., Walther, G. and Hastie, T. (2001). Estimating the number of clusters in a data
    set via the gap statistic. Journal of the Royal Statistical Society B, 63, 411-423.

    Examples
    --------
    >>> from rparity import data, pam, set_seed
    >>> set_seed(1)
    >>> table = clusGap(data("ruspini"), pam, K_max=6, B=10).Tab
    >>> maxSE(table["gap"], table["SE.sim"])
    4
    """
    if np.ndim(x := from_foreign(x)) != 2:
        raise ValueError("length(dim(x)) == 2 is not TRUE: 'x' must be a data frame or a matrix")
    if not as_number(K_max, "K_max") >= 2:
        raise ValueError(f"K.max >= 2 is not TRUE (got {K_max})")
    if not as_number(B, "B") >= 1 or B % 1:
        raise ValueError(f"'B' has to be a positive integer (got {B})")
    sweep = Sweep.over(x, FUNcluster, options, range(2, as_count(K_max, "K_max") + 1), "K_max")
    spaceH0 = match_choice(spaceH0, ("scaledPCA", "original"), "spaceH0")
    B, power, verbose = as_count(B, "B"), as_number(d_power, "d_power"), as_flag(verbose, "verbose")
    n, p = sweep.data.shape
    if not n or not p:
        raise ValueError(f"({'p <- ncol' if n else 'n <- nrow'}(x)) >= 1 is not TRUE")

    sets = chain([sweep.data.values], _reference_sets(sweep.data, spaceH0 == "scaledPCA", B))
    logs: list[Floats] = []
    with progress(B + 1, "clusGap") as report:
        while batch := sweep.label(islice(sets, max(thread_count(), _BATCH_ROWS // n))):
            work = len(batch) * n * (len(sweep.ks) * p if power == 2 else n)
            done = len(logs)
            logs += map_tasks(lambda labelled: _log_dispersions(*labelled, power), batch, work=work)
            report(len(logs))
            if verbose:
                _print_dots(range(done, len(logs)), B, sweep.ks[-1])
    observed, simulated = logs[0], np.array(logs[1:])
    with np.errstate(all="ignore"):
        expected = simulated.mean(axis=0)
        variance = simulated.var(axis=0, ddof=1) if B > 1 else np.full(len(observed), np.nan)
        table = np.array([observed, expected, expected - observed, np.sqrt((1 + 1 / B) * variance)])
    return ClusGap(
        Tab=r_matrix(table.T, columns=["logW", "E.logW", "gap", "SE.sim"]),
        spaceH0=spaceH0,
        n=n,
        B=B,
        FUNcluster=FUNcluster,
    )


@r_function
def maxSE(f: Data, SE_f: Data, method: str = "firstSEmax", SE_factor: float = 1) -> int:
    """Find where a noisy curve has its maximum, as R's ``cluster::maxSE`` does.

    Parameters
    ----------
    f, SE_f : vector
        The curve, and its standard errors.
    method : {"firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax"}
        The first local or the global maximum; with ``SE``, the first place within the error of it.
        ``"Tibs2001SEmax"`` is the first place within the error of the next.
    SE_factor : float
        How many standard errors count as within.

    Returns
    -------
    int
        The place, from 1.

    References
    ----------
    Tibshirani, R., Walther, G. and Hastie, T. (2001). Estimating the number of clusters in a data
    set via the gap statistic. Journal of the Royal Statistical Society B, 63, 411-423.

    Examples
    --------
    >>> maxSE([1, 2.9, 3, 2], [0.2, 0.2, 0.2, 0.2])
    2
    """
    method = match_choice(method, _METHODS, "method")
    curve, errors = column_numbers(as_series(f, "f")), column_numbers(as_series(SE_f, "SE_f"))
    if not len(curve):
        raise ValueError("(K <- length(f)) >= 1 is not TRUE: 'f' is empty")
    if len(curve) != len(errors):
        raise ValueError(f"K == length(SE.f) is not TRUE: {len(errors)} errors for {len(curve)}")
    if not (errors >= 0).all():
        raise ValueError("SE.f >= 0 are not all TRUE: a standard error is negative or missing")
    if not as_number(SE_factor, "SE_factor") >= 0:
        raise ValueError(f"SE.factor >= 0 is not TRUE (got {SE_factor})")
    with np.errstate(invalid="ignore"):
        lowered = curve - SE_factor * errors
    if method.startswith("global") and not np.isnan(curve).all():
        peak = int(np.nanargmax(curve))
    else:
        stops = curve[:-1] >= (lowered if method == "Tibs2001SEmax" else curve)[1:]
        if not stops.any() and np.isnan(curve).any():
            raise ValueError("missing value where TRUE/FALSE needed: 'f' has missing values")
        peak = int(np.append(stops, True).argmax())
    if method in ("firstSEmax", "globalSEmax"):
        peak = int(np.append(curve[:peak] >= lowered[peak], True).argmax())
    return peak + 1


def _reference_sets(data: DataMatrix, rotated: bool, count: int) -> Iterator[Floats]:
    """Draw sets that are uniform over the box around the data."""
    data.require_finite("infinite or missing values in 'x'")
    means = column_means(data.values)
    box = data.values - means
    if rotated:
        axes = signed_svd(box, with_left=False)[2]
        box = product(box, axes.T)
    low, high = box.min(axis=0), box.max(axis=0)
    n, varies = len(box), low < high  # R spends no random numbers on a constant column
    for _ in range(count):
        drawn = np.zeros(box.shape)
        drawn[:, varies] = uniforms(n * int(varies.sum())).reshape(-1, n).T
        drawn = low + (high - low) * drawn
        yield (product(drawn, axes) if rotated else drawn) + means


def _log_dispersions(values: Floats, codes: Ints, power: float) -> Floats:
    """Return log W for one cluster and then for each labelling."""
    codes = np.vstack([np.zeros_like(codes[0]), codes])
    if power == 2:
        dispersions = np.array([squares_about_means(values, labelling)[0] for labelling in codes])
    else:
        dispersions = pair_dispersions(rows_of_points(Points.of(values)), codes, power)
    with np.errstate(divide="ignore"):
        return np.log(dispersions / 2)


def _print_dots(finished: range, count: int, k_max: int) -> None:
    for b in finished:
        if b == 0:
            print(f"Clustering k = 1,2,..., K.max (= {k_max}): .. done")
            print(f'Bootstrapping, b = 1,2,..., B (= {count})  [one "." per sample]:')
        else:
            print(".", end=f" {b} \n" if b % 50 == 0 or b == count else "", flush=True)
