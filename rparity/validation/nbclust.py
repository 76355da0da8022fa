"""``NbClust``: 26 indices vote on the number of clusters."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.random import set_seed
from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.hclust import hclust
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.kmeans import kmeans
from rparity.partition.separation import rows_of_dist, rows_of_points
from rparity.proximity.dist import METHODS as DISTANCES
from rparity.proximity.dist import Points, dist
from rparity.proximity.triangle import require_dist
from rparity.validation.indices import INDICES, OF_SCATTER, Study, critical_values, require_regular
from rparity.values.arguments import as_count, as_number, match_choice, r_function, refuse_argument
from rparity.values.columns import from_foreign
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.generics import draw_in_passing
from rparity.values.labels import index_of, is_automatic, per_row, r_matrix
from rparity.values.numbers import round_r
from rparity.values.printing import format_list
from rparity.values.result import Result, component

_METHODS = (
    *("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid"),
    "kmeans",
)
_HEADINGS = {heading.lower(): heading for heading in INDICES}
_SLOW_INDICES = ("gap", "gamma", "gplus", "tau", "alllong")
_WITHOUT_DATA = ("frey", "mcclain", "cindex", "silhouette", "dunn")
_OF_PAIRS = (*_WITHOUT_DATA, "ptbiserial", "hubert", "all")  # they visit every pair of rows
_MOST_ROWS_FOR_PAIRS = 100_000
_ONLY = "Only frey, mcclain, cindex, sihouette and dunn can be computed."
_TESTS = {"Duda": "CritValue_Duda", "Pseudot2": "CritValue_PseudoT2", "Beale": "Fvalue_Beale"}
_RESPELLED = {"Pseudot2": "PseudoT2", "Ptbiserial": "PtBiserial"}  # in Best.nc
_BEST_ROWS = ("Number_clusters", "Value_Index")
_STARS = "*" * 67 + " "
_HOW_TO_READ = {
    "Hubert": (
        "*** : The Hubert index is a graphical method of determining the number of clusters.",
        "In the plot of Hubert index, we seek a significant knee that corresponds to a ",
        "significant increase of the value of the measure i.e the significant peak in Hubert",
        "index second differences plot. \n ",
    ),
    "Dindex": (
        "*** : The D index is a graphical method of determining the number of clusters. ",
        "In the plot of D index, we seek a significant knee (the significant peak in Dindex",
        "second differences plot) that corresponds to a significant increase of the value of",
        "the measure. \n ",
    ),
}


class NbClustResult(Result):
    """The list that R's ``NbClust`` returns. For a single index, its tables are Series."""

    All_index: pd.DataFrame | pd.Series
    All_CriticalValues: pd.DataFrame | pd.Series | None = component(optional=True, default=None)
    Best_nc: pd.DataFrame | pd.Series | None = component(optional=True, default=None)
    Best_partition: pd.Series | Ints | None = component(optional=True, default=None)
    _unrounded: dict[str, Floats]  # for the plots: Hubert's index is often 0 to four decimals
    _named_rows: bool = True  # False for a default index, which has gaps where rows were dropped

    def format(self, digits: int = 7) -> str:
        shown = dict(self)
        if self.Best_partition is not None and not self._named_rows:
            shown["Best.partition"] = np.asarray(self.Best_partition)
        return format_list(shown, digits)


@r_function
def NbClust(
    data: Data = None,
    diss: Data = None,
    distance: str | None = "euclidean",
    min_nc: int = 2,
    max_nc: int = 15,
    method: str | None = None,
    index: str = "all",
    alphaBeale: float = 0.1,
) -> NbClustResult:
    """Let many indices vote on the number of clusters, as R's ``NbClust::NbClust`` does.

    It prints the vote. In a notebook, it also draws the Hubert and D indices that its text
    describes. In a script, ``plot(result)`` draws them.
    As in R, ``method="kmeans"`` calls ``set_seed(1)``, whatever the seed was before.

    Parameters
    ----------
    data : DataFrame or matrix
        Rows with missing values are dropped.
    diss : Dist, optional
        Dissimilarities to use; `distance` must then be None.
    distance : str or None
        A method of `dist`.
    min_nc, max_nc : int
        The fewest and the most clusters.
    method : str
        ``"kmeans"``, or a method of `hclust`.
    index : str
        ``"all"``, or one of the 26 in lower case, such as ``"ch"``. R's four others (``"gap"``,
        ``"gamma"``, ``"gplus"``, ``"tau"``) and ``"alllong"`` are refused. ``"all"`` and the
        seven indices that visit every pair of rows take at most 100,000 rows.
    alphaBeale : float
        The significance level of Beale's test.

    Returns
    -------
    NbClustResult
        With ``All_index``, ``All_CriticalValues``, ``Best_nc`` and ``Best_partition``.

    References
    ----------
    Charrad, M., Ghazzali, N., Boiteau, V. and Niknafs, A. (2014). NbClust: an R package for
    determining the relevant number of clusters in a data set. Journal of Statistical Software,
    61(6), 1-36.

    Examples
    --------
    >>> from rparity import data
    >>> NbClust(data("ruspini"), max_nc=6, method="ward.D2", index="ch").Best_nc.tolist()
    [4.0, 425.3273]
    """
    if method is None:
        raise TypeError(f"method is NULL: choose one of {', '.join(_METHODS)}")
    method = match_choice(method, _METHODS, "method", "invalid clustering method")
    choices = (*_HEADINGS, *_SLOW_INDICES, "all")
    index = match_choice(index, choices, "index", "invalid clustering index")
    if index in _SLOW_INDICES:
        reason = 'only the 26 indices of index="all" are implemented; clusGap gives the gap'
        refuse_argument("NbClust", f'index="{index}"', reason)
    table = _complete_rows(data, diss, method, index)
    n, ks = table.shape[0], _read_range(min_nc, max_nc, index)
    if index in _OF_PAIRS and n > _MOST_ROWS_FOR_PAIRS:
        raise ValueError(
            f'index="{index}" visits every pair of rows, so it takes at most '
            f"{_MOST_ROWS_FOR_PAIRS:,} (got {n:,}). Work on a sample of the rows, or choose an "
            'index that needs no pairs, such as "ch", with method="kmeans"'
        )
    if distance is not None:
        distance = match_choice(distance, DISTANCES, "distance", "invalid distance")
    if (diss is None) == (distance is None):
        both = "NULL" if diss is None else "not null: with diss, pass distance=None"
        raise ValueError(f"dissimilarity matrix and distance are both {both}")
    if distance is None and require_dist(diss, "diss").Size != n:
        raise ValueError(f"'diss' has {diss.Size} objects, but 'data' has {n} complete rows")

    if table.shape[1] == 1:
        warn("R miscomputes some indices of a single column, so its numbers and its vote differ")
    tried = range(max(1, min(ks[0] - 1, n)), min(ks[-1], n) + 2)  # past n, the fits refuse
    if distance is not None and method != "kmeans":
        diss = dist(table.values, distance)
    rows = (
        rows_of_points(Points.of(table.values, distance or ""))
        if diss is None
        else rows_of_dist(diss)
    )
    codes = _partitions(table.values, diss, method, tried)
    study = Study(table.values, rows, codes, tried[0], ks[-1])
    headings = list(INDICES) if index == "all" else [_HEADINGS[index]]
    scores, limits = _evaluate(study, headings, ks)
    alpha = as_number(alphaBeale, "alphaBeale")
    votes = {name: _vote(name, scores[name], limits, alpha, ks[0]) for name in headings}

    for name in headings:
        if name == "Frey" and np.isnan(votes[name][0]):
            print('[1] "Frey index : No clustering structure in this data set"')
        if name in _HOW_TO_READ:
            print(*_HOW_TO_READ[name], sep="\n" + " " * 16)
    best = (
        _majority([k for k, _ in votes.values()], ks) if index == "all" else votes[headings[0]][0]
    )
    result = NbClustResult(All_index=_tabulate(scores, pd.Index(ks), index), _unrounded=scores)
    if tests := {_TESTS[name]: limits[name] for name in headings if name in _TESTS}:
        result.All_CriticalValues = _tabulate(tests, pd.Index(ks), index)
    if best != 0:
        respelled = {_RESPELLED.get(name, name): vote for name, vote in votes.items()}
        result.Best_nc = _tabulate(respelled, pd.Index(_BEST_ROWS), index)
    if method == "kmeans":  # R's last fit decides where the stream stands
        _seeded_kmeans(table.values, int(best) if best in tried else ks[-1] - 1)
    if best in tried:
        result.Best_partition = per_row(codes[tried.index(int(best))] + 1, table.index)
        result._named_rows = data is None or not is_automatic(index_of(from_foreign(data)))
    if _HOW_TO_READ.keys() & headings:
        draw_in_passing(result)
    return result


def _complete_rows(data: Data, diss: Data, method: str, index: str) -> DataMatrix:
    if data is None:
        if method == "kmeans":
            raise ValueError("method = kmeans, data matrix is needed")
        if index not in _WITHOUT_DATA or diss is None:
            raise ValueError(f"Data matrix is needed. {_ONLY}")
        print(f"\n {_ONLY} To compute the other indices, data matrix is needed ")
        return DataMatrix(np.empty((require_dist(diss, "diss").Size, 0)), diss.Labels, None)
    refusal = "requires numeric/complex matrix/vector arguments"
    table = as_data_matrix(data, refusal=refusal, name="data")
    if not (complete := ~np.isnan(table.values).any(axis=1)).all():
        kept = None if table.index is None else table.index[complete]
        table = DataMatrix(table.values[complete], kept, table.columns)
    table.require_finite("infinite or missing values in 'x'")
    return table


def _read_range(min_nc: int, max_nc: int, index: str) -> range:
    ks = range(as_count(min_nc, "min_nc", least=1), as_count(max_nc, "max_nc") + 1)
    if len(ks) < 3:
        raise ValueError(
            "The difference between the minimum and the maximum number of clusters must be at "
            f"least equal to 2 (got {min_nc} and {max_nc})"
        )
    if ks[0] == 1 and index in ("all", "frey"):
        raise ValueError(
            "missing value where TRUE/FALSE needed: Frey's index needs min_nc of at least 2"
        )
    return ks


def _partitions(values: Floats, diss: Data, method: str, ks: range) -> Ints:
    try:
        if method == "kmeans":
            labels = np.array([_seeded_kmeans(values, k) for k in ks])
        else:
            labels = np.asarray(cutree(hclust(diss, method), k=ks)).T
    except ValueError as refusal:
        if ks[-1] < len(np.unique(values, axis=0)):
            raise
        raise ValueError(
            f"{refusal}. max_nc is too large: NbClust also fits one cluster more"
        ) from None
    return np.array(labels - 1, dtype=np.int64, order="C")


def _seeded_kmeans(values: Floats, k: int) -> Any:
    set_seed(1)
    return kmeans(values, k).cluster


def _evaluate(
    study: Study, headings: list[str], ks: range
) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """Return the values of these indices for each k and, if one is a test, the tests' limits."""
    scores = {}
    with np.errstate(all="ignore"):
        levels = [study.levels[k] for k in ks]
        if OF_SCATTER.intersection(headings):
            require_regular(levels)
        for name in headings:
            fewest = 1 if name in (*OF_SCATTER, *_TESTS, "Ball") else 2
            index = INDICES[name][0]
            scores[name] = np.array([index(at) if at.k >= fewest else np.nan for at in levels])
        if not _TESTS.keys() & headings:
            return scores, {}
        limits = np.array([critical_values(level) for level in levels]).T
    for level in levels:
        if (
            "Beale" in headings
            and level.split[2] <= 2
            and not np.isnan(scores["Beale"][level.k - ks[0]])
        ):
            warn("NaNs produced: Beale's test has no degrees of freedom in a cluster of 1 or 2")
    return scores, dict(zip(_TESTS, limits, strict=True))


def _vote(
    name: str, scores: Floats, limits: dict[str, Floats], alpha: float, min_nc: int
) -> tuple[float, float]:
    """Return an index's best k, and the value that chose it."""
    rule = INDICES[name][1]
    if rule == "by eye":
        return 0, 0
    if rule in ("test", "before 1"):
        if name == "Frey":
            passed, scores, min_nc = scores < 1, np.append(np.nan, scores), min_nc - 1
        elif name == "Beale":
            passed = limits[name] >= alpha
        else:
            passed = scores >= limits[name] if name == "Duda" else scores <= limits[name]
        at = int(passed.argmax())
        return (min_nc + at, scores[at]) if passed.any() else (np.nan, np.nan)
    with np.errstate(invalid="ignore"):
        if rule == "jump":
            scores, min_nc = np.abs(np.diff(scores)), min_nc + 1
        elif rule.endswith("bend"):
            scores, min_nc = np.diff(scores, 2), min_nc + 1
    if np.isnan(scores).all():
        return np.nan, np.nan
    at = int(np.nanargmin(scores) if rule.startswith("min") else np.nanargmax(scores))
    return min_nc + at, scores[at]


def _majority(votes: list[float], ks: range) -> int:
    """Print the count of the votes, and return the lowest k with most."""
    best = max(ks, key=votes.count)
    print(_STARS, f"{'* Among all indices:':68}", sep="\n")
    for k in filter(votes.count, ks):
        print(f"* {votes.count(k)} proposed {k} as the best number of clusters ")
    print(f"\n{'':19}{'***** Conclusion *****':50}\n ")
    print(f"* According to the majority rule, the best number of clusters is  {best} \n \n ")
    print(_STARS)
    return best


def _tabulate(columns: dict[str, Any], rows: pd.Index, index: str) -> pd.DataFrame | pd.Series:
    rounded = round_r(list(columns.values()), 4).T
    if index == "all":
        return r_matrix(rounded, rows, list(columns))
    return pd.Series(rounded[:, 0], rows, name=next(iter(columns)))
