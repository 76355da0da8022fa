"""``fanny``: fuzzy clustering of dissimilarities."""

import math
from typing import ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.intrinsics import add_multiple
from rparity.numerics.jit import kernel, vectorised
from rparity.numerics.memory import require_memory
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Data, Floats, Ints
from rparity.partition.partition import Partition, SilhouetteInfo, silhouette_info
from rparity.partition.separation import measure_separation
from rparity.proximity.cluster_input import ClusterInput, read_cluster_input
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.triangle import FEWER_ROWS, Dist
from rparity.values.arguments import (
    as_count,
    as_flag,
    as_number,
    match_choice,
    r_function,
    refuse_argument,
)
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import summary
from rparity.values.labels import per_row, r_names
from rparity.values.numbers import round_r
from rparity.values.printing import format_components, format_matrix, format_vector
from rparity.values.result import component


class Fanny(Partition):
    """R's ``fanny`` object."""

    r_class: ClassVar[tuple[str, ...]] = ("fanny", "partition")
    _synonyms: ClassVar[dict[str, str]] = {}

    membership: pd.DataFrame | Floats  # (n, k); each row adds up to 1
    coeff: pd.Series
    memb_exp: float
    clustering: pd.Series | Ints
    k_crisp: int
    objective: pd.Series
    convergence: pd.Series
    diss: Dissimilarity | None
    call: str = ""
    silinfo: SilhouetteInfo | None = component(optional=True, default=None)
    data: pd.DataFrame | Floats | None = component(optional=True, default=None)
    _given: Dist | None = None  # the user's own, for `clusplot`

    def format(self, digits: int = 7) -> str:
        return f"{self._format_fit(digits)}\n{format_components(self)}"

    def _format_fit(self, digits: int) -> str:
        shares = np.asarray(self.membership)
        facts = {"m.ship.expon.": self.memb_exp, **self.objective, **self.convergence}
        facts["n"] = len(shares)
        values = [f"{value:{digits + 1}.{digits}g}" for value in facts.values()]
        width = max(map(len, values))
        names = (
            r_names(self.membership.index) if isinstance(self.membership, pd.DataFrame) else None
        )
        lines = [
            "Fuzzy Clustering object of class 'fanny' :" + " " * (14 + width),
            *(f"{name:13} {value:{width}}" for name, value in zip(facts, values, strict=True)),
            "Membership coefficients (in %, rounded):",
            format_matrix(round_r(100 * shares), digits, row_names=names),
            f"Fuzzyness coefficients:\n{format_vector(self.coeff, digits)}",
            f"Closest hard clustering:\n{format_vector(self.clustering, digits)}",
        ]
        if self.k_crisp < shares.shape[1]:
            lines.append(f"k_crisp (= {self.k_crisp}) < k !!")
        return "\n".join(lines)


class FannySummary(Fanny):
    """R's ``summary.fanny``: the same components, printed in full."""

    r_class = ("summary.fanny",)

    def format(self, digits: int = 7) -> str:
        lines = [self._format_fit(digits)]
        if self.silinfo is not None:
            lines.append(self.silinfo.in_summary(digits))
        if self.diss is not None:
            lines.append(f"\n{summary(self.diss).format(digits)}")
        return "\n".join([*lines, format_components(self)])


@summary.register
def _summarise_fanny(object: Fanny) -> FannySummary:
    return FannySummary(**vars(object))


@r_function
def fanny(
    x: Data,
    k: int,
    diss: bool | None = None,
    memb_exp: float = 2,
    metric: str = "euclidean",
    stand: bool = False,
    iniMem_p: Data = None,
    cluster_only: bool = False,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    maxit: int = 500,
    tol: float = 1e-15,
    trace_lev: int = 0,
) -> Fanny:
    """Share each object among k fuzzy clusters, as R's ``cluster::fanny`` does.

    The method is that of Kaufman and Rousseeuw (1990), *Finding Groups in Data*, chapter 4.

    Parameters
    ----------
    x : DataFrame, matrix or Dist
        Rows may have missing values; dissimilarities may not.
    k : int
        The number of clusters, from 1 to n / 2 - 1.
    diss : bool, optional
        Whether `x` holds dissimilarities; by default, whether it is a `Dist`.
    memb_exp : float
        The exponent of the memberships, above 1. Near 1 the clusters are crisp.
    metric : {"euclidean", "manhattan", "SqEuclidean"}
        The last gives fuzzy c-means.
    stand : bool
        Divide each centred column by its mean absolute deviation first.
    iniMem_p : matrix, optional
        The memberships to start from: n rows of k numbers that add up to 1.
    cluster_only : bool
        Leave out the silhouette and, by default, the data and the dissimilarities.
    keep_diss, keep_data : bool, optional
        By default the result keeps the data and, under 100 rows, their dissimilarities.
    maxit, tol : number
        The most iterations, and the relative change of the objective at which they end.
    trace_lev
        R's debugging trace, which is refused.

    Returns
    -------
    Fanny
        With ``membership``, ``coeff``, ``memb_exp``, ``clustering``, ``k_crisp``, ``objective``,
        ``convergence``, ``diss``, ``call``, ``silinfo`` and ``data``.

    Examples
    --------
    >>> fanny([1, 2, 3, 6, 9, 10, 11], k=2).membership[:, 0].round(1).tolist()
    [0.9, 1.0, 0.9, 0.5, 0.1, 0.0, 0.1]
    """
    if trace_lev:
        refuse_argument("fanny", "trace_lev", "it shows the inner state of R's C code")
    if not (isinstance(x, Dist) if diss is None else diss):
        metric = match_choice(metric, ("euclidean", "manhattan", "SqEuclidean"), "metric")
    source = read_cluster_input(x, diss, metric, stand)
    n, k, power = source.n, as_count(k, "k"), as_number(memb_exp, "memb_exp")
    if not 1 <= k <= n // 2 - 1:
        raise ValueError(
            f"'k' (number of clusters) must be in {{1,2, .., n/2 -1}} (got k={k} for n={n})"
        )
    if not 1 < power < np.inf:
        raise ValueError(f"'memb.exp' must be a finite number > 1 (got {memb_exp})")
    if (maxit := as_count(maxit, "maxit")) < 0:
        raise ValueError(f"'maxit' must be non-negative integer (got {maxit})")
    if keep_data and source.data is None:
        raise ValueError("Cannot keep data when 'x' is a dissimilarity!")
    shares, tol = _first_shares(iniMem_p, n, k), as_number(tol, "tol")
    require_memory(12 * n * n, f"fanny of {n:,} rows", FEWER_ROWS)
    pairs = _pairs(source)
    square = Dist(pairs, n).full()
    objective, steps = run_task(
        lambda: _iterate(square, shares, power, tol, maxit, stop_flag()), work=30 * n * k * (n + 60)
    )
    if steps < 0:
        warn(f"FANNY algorithm has not converged in 'maxit' = {maxit} iterations")
    codes, membership = _by_appearance(shares.T)
    dunn = float(np.square(membership).sum() / n)
    normalised = (k * dunn - 1) / (k - 1) if k > 1 else -np.inf
    if k > 1 and abs(normalised) < 1e-7:
        warn("the memberships are all very close to 1/k. Maybe decrease 'memb.exp' ?")
    in_full = not as_flag(cluster_only, "cluster_only")
    if keep_diss is None:
        keep_diss = in_full and source.data is not None and n < 100
    silinfo = None
    if in_full:
        separation = measure_separation(lambda start, end: square[start:end], codes[None])
        silinfo = silhouette_info(separation, codes, source.index)
    keep_data = in_full if keep_data is None else as_flag(keep_data, "keep_data")
    return Fanny(
        membership=per_row(membership, source.index),
        coeff=pd.Series({"dunn_coeff": dunn, "normalized": normalised}),
        memb_exp=power,
        clustering=per_row(codes + 1, source.index),
        k_crisp=int(codes.max()) + 1,
        objective=pd.Series({"objective": objective, "tolerance": tol}),
        convergence=pd.Series({"iterations": steps, "converged": int(steps > 0), "maxit": maxit}),
        diss=source.kept_diss(pairs.copy()) if as_flag(keep_diss, "keep_diss") else None,
        silinfo=silinfo,
        data=source.kept_data(named_scales=True) if keep_data else None,
        _given=source.given,
    )


def _pairs(source: ClusterInput) -> Floats:
    if source.points is None:
        return source.distances("fanny", "NA values in the dissimilarity matrix not allowed.")
    pairs = source.distances(
        "fanny", "No clustering performed, NA-values in the dissimilarity matrix."
    )
    if source.metric == "SqEuclidean":
        _fill_squares(source.points.columns, pairs)
    if not np.isfinite(pairs.max()):
        raise ValueError("some rows are infinitely far apart: drop infinite values")
    return pairs


def _first_shares(given: Data, n: int, k: int) -> Floats:
    """Return a (k, n) start. By default, each cluster has 0.9 of a run of objects."""
    if given is None:
        shares = np.full((k, n), 0.1 / max(k - 1, 1))
        shares[np.minimum(np.arange(n) // (n // k), k - 1), np.arange(n)] = 0.9
        return shares
    values = as_data_matrix(given, name="iniMem_p").values
    if values.shape != (n, k) or not (values.min() >= 0 and np.allclose(values.sum(axis=1), 1)):
        raise ValueError(
            f"'iniMem.p' must be a nonnegative n * k matrix with rowSums == 1 (n={n}, k={k})"
        )
    return np.array(values.T, order="C")


def _by_appearance(membership: Floats) -> tuple[Ints, Floats]:
    """Number the clusters by the first object that is nearest to each, and sort the columns so."""
    codes, used = pd.factorize(membership.argmax(axis=1))
    unused = np.setdiff1d(np.arange(membership.shape[1]), used)
    return codes.astype(np.int64), membership[:, np.append(used, unused)]


@kernel
def _fill_squares(columns: Floats, pairs: Floats) -> None:
    """The square of a rounded distance has other bits, which would change the iterations."""
    p, n = columns.shape
    at = 0
    for i in range(n):
        for other in range(i + 1, n):
            total, present = 0.0, 0
            for j in range(p):
                gap = columns[j, i] - columns[j, other]
                if gap == gap:
                    total, present = total + gap * gap, present + 1
            pairs[at] = total * (p / present)
            at += 1


def _add_products_in_numpy(total: float, a: float, x: Floats, b: float, y: Floats) -> float:
    terms = (a * x) * (b * y)
    terms[0] += total
    return np.add.accumulate(terms)[-1]


@vectorised(_add_products_in_numpy)
def _add_products(total: float, a: float, x: Floats, b: float, y: Floats) -> float:
    for i in range(len(x)):
        total += (a * x[i]) * (b * y[i])
    return total


@kernel
def _iterate(
    square: Floats, shares: Floats, power: float, tol: float, maxit: int, stop: Bools
) -> tuple[float, int]:
    """Improve `shares` an object at a time. Return the objective, and the steps or -1.

    While it runs, `shares` holds the memberships raised to the `power`. For each cluster, `sizes`
    is their sum, `pulls` their products with each object's dissimilarities, and `costs` the sum of
    those over the cluster.
    """
    k, n = shares.shape
    sizes, costs, pulls, new = np.zeros(k), np.zeros(k), np.zeros((k, n)), np.empty(k)
    for v in range(k):
        for i in range(n):
            shares[v, i] = math.pow(shares[v, i], power)
            sizes[v] += shares[v, i]
            add_multiple(pulls[v], shares[v, i], square[i])
    before = 0.0
    for v in range(k):
        for i in range(n):
            costs[v] = _add_products(costs[v], shares[v, i], shares[v], 1.0, square[i])
        before += costs[v] / (sizes[v] * 2.0)
    objective, steps, inverse = before, -1, 1.0 / (power - 1.0)
    for step in range(1, maxit + 1):
        for i in range(n):
            total = 0.0
            for v in range(k):
                new[v] = math.pow(sizes[v] / (pulls[v, i] - costs[v] / (2.0 * sizes[v])), inverse)
                total += new[v]
            negative = 0.0
            for v in range(k):
                new[v] /= total
                if new[v] < 0:
                    negative += new[v]
            for v in range(k):
                share = math.pow(new[v] / (1.0 - negative), power) if new[v] > 0 else 0.0
                change, shares[v, i] = share - shares[v, i], share
                sizes[v] += change
                costs[v] = _add_products(costs[v], 2.0, shares[v], change, square[i])
                add_multiple(pulls[v], change, square[i])
        objective = 0.0
        for v in range(k):
            objective += costs[v] / (sizes[v] * 2.0)
        if stop[0] or abs(objective - before) < tol * objective:
            steps = step
            break
        before = objective
    for v in range(k):
        for i in range(n):
            shares[v, i] = math.pow(shares[v, i], 1.0 / power)
    return objective, steps
