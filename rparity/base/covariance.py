"""``cov``, ``cor``, ``var`` and ``sd``, with R's divisor n - 1 and R's rules for NA."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.reducers import by_column
from rparity.numerics.extended import covariances, pairwise_moments, variances
from rparity.numerics.jit import kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Bools, Data, Floats, Ints
from rparity.values.arguments import as_flag, match_choice, r_function
from rparity.values.columns import as_series, from_foreign
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import is_r_matrix, r_matrix
from rparity.values.numbers import UNDEFINED
from rparity.values.protocols import Triangle, follows

_PAIRWISE = "pairwise.complete.obs"
_USES = ("all.obs", "complete.obs", _PAIRWISE, "everything", "na.or.complete")
_METHODS = ("pearson", "kendall", "spearman")


@r_function
def cov(x: Data, y: Data = None, use: str = "everything", method: str = "pearson") -> Any:
    """Compute covariances, as R's ``stats::cov`` does.

    Parameters
    ----------
    x, y : DataFrame, matrix or vector
        The columns of `x` are paired with those of `y`, or with each other.
    use : {"everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs"}
        What an NA does: spread, raise, drop its row, or drop its row for that pair only.
    method : {"pearson", "kendall", "spearman"}
        Pearson's measure uses the values. The other two use only their order.

    Returns
    -------
    DataFrame, or a float for two vectors

    Examples
    --------
    >>> cov([1, 2, 3], [2, 4, 9])
    3.5
    """
    refusals = [f"is.numeric({name}) || is.logical({name}) is not TRUE" for name in "xy"]
    return _associate(x, y, use, method, refusals, scaled=False)


@r_function
def cor(x: Data, y: Data = None, use: str = "everything", method: str = "pearson") -> Any:
    """Compute correlations, as R's ``stats::cor`` does.

    Parameters
    ----------
    x, y : DataFrame, matrix, vector or Dist
        The columns of `x` are paired with those of `y`, or with each other.
    use : {"everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs"}
        What an NA does: spread, raise, drop its row, or drop its row for that pair only.
        pandas' own ``corr`` always does the last.
    method : {"pearson", "kendall", "spearman"}
        Pearson's measure uses the values. The other two use only their order.

    Returns
    -------
    DataFrame, or a float for two vectors

    Examples
    --------
    >>> cor([1, 2, 3], [2, 4, 9], method="spearman")
    1.0
    """
    return _associate(
        x, y, use, method, ["'x' must be numeric", "'y' must be numeric"], scaled=True
    )


@by_column(variances)
@r_function
def var(x: Data, y: Data = None, na_rm: bool = False, use: str | None = None) -> Any:
    """Compute a variance, or the covariances of columns, as R's ``stats::var`` does.

    Parameters
    ----------
    x, y : vector, DataFrame or matrix
        The data. With `y`, the result holds the covariances between `x` and `y`.
    na_rm : bool
        Whether to drop the rows with an NA.
    use : str, optional
        As in `cov`; it overrides `na_rm`.

    Returns
    -------
    float, or a DataFrame if there are columns

    Examples
    --------
    >>> var([1, 2, 3, 4, 5])
    2.5
    """
    use = use or ("na.or.complete" if as_flag(na_rm, "na_rm") else "everything")
    for given in (x, y):
        if isinstance(getattr(given, "dtype", None), pd.CategoricalDtype):
            raise TypeError(
                "Calling var(x) on a factor x is defunct.\n  Use something like "
                "'all(duplicated(x)[-1L])' to test for a constant vector."
            )
    return _associate(x, y, use, "pearson", None, scaled=False)


@by_column(lambda columns: np.sqrt(variances(columns)))
@r_function
def sd(x: Data, na_rm: bool = False) -> float:
    """Compute a standard deviation, as R's ``stats::sd`` does (numpy's divides by n).

    Parameters
    ----------
    x : vector or matrix
        All its values count as one sample.
    na_rm : bool
        Whether to skip NA.

    Returns
    -------
    float

    Examples
    --------
    >>> sd([1, 3, 5])
    2.0
    """
    x = from_foreign(x)
    if isinstance(x, pd.DataFrame) and not is_r_matrix(x):
        raise TypeError(
            "'list' object cannot be coerced to type 'double': for each column's standard "
            "deviation, use apply(x, 2, sd)"
        )
    return math.sqrt(var(np.ravel(x, order="F") if np.ndim(x) > 1 else x, na_rm=na_rm))


def correlations(x: Floats, y: Floats | None, method: str, pairwise: bool = False) -> Floats:
    """Return R's ``cor`` of the columns of plain arrays, warning of a constant column."""
    return _matrix(x, y, method, pairwise, scaled=True)


def _associate(
    x: Data, y: Data, use: str, method: str, refusals: list[str] | None, scaled: bool
) -> Any:
    """`refusals` has R's words for a text column of `x` and of `y`; without them it is coerced."""
    use = match_choice(use, _USES, "use", "invalid 'use' argument")
    method = match_choice(method, _METHODS, "method")
    given = [x] if y is None else [x, y]
    are_vectors = all(np.ndim(side) < 2 for side in given)
    if refusals and y is None and are_vectors:
        raise ValueError("supply both 'x' and 'y' or a matrix-like 'x'")
    if use == _PAIRWISE and method != "pearson" and not scaled:
        raise ValueError(f"cannot handle '{_PAIRWISE}' with method='{method}'")
    sides = [_read(side, refusals and refusals[i], "xy"[i]) for i, side in enumerate(given)]
    if len({side.shape[0] for side in sides}) > 1:
        raise ValueError(
            f"incompatible dimensions: {sides[0].shape[0]} and {sides[1].shape[0]} rows"
        )
    left, *right = _usable_rows([side.values for side in sides], use)
    values = _matrix(left, right[0] if right else None, method, use == _PAIRWISE, scaled)
    if are_vectors:
        return float(values[0, 0])
    return r_matrix(values, sides[0].columns, sides[-1].columns)


def _read(x: Data, refusal: Any, name: str) -> DataMatrix:
    x = as_series(x) if follows(x, Triangle) else x  # a Dist counts as its vector of pairs
    if refusal:
        return as_data_matrix(x, refusal=refusal, name=name)
    return as_data_matrix(x, text="coerce", name=name)


def _usable_rows(sides: list[Floats], use: str) -> list[Floats]:
    if use in ("everything", _PAIRWISE):
        return sides
    complete: Any = ~np.any([np.isnan(side).any(axis=1) for side in sides], axis=0)
    if use == "all.obs" and not complete.all():
        raise ValueError('missing observations in cov/cor: drop them with use="complete.obs"')
    if use == "complete.obs" and not complete.any():
        raise ValueError("no complete element pairs: every row has a missing value")
    return [side[complete] for side in sides]


def _matrix(x: Floats, y: Floats | None, method: str, pairwise: bool, scaled: bool) -> Floats:
    p, q = x.shape[1], x.shape[1] if y is None else y.shape[1]
    require_memory(24 * p * q, f"a {p:,} by {q:,} matrix of pairs", "Use fewer columns.")
    if len(x) < 2:
        return np.full((p, q), np.nan)
    if not pairwise:
        values, constant = _all_rows(x, y, method, scaled)
    elif method == "pearson":
        values, constant = pairwise_moments(x, y, scaled)
    else:
        values, constant = _pairwise_ranks(x, x if y is None else y, method)
    if constant:
        warn("the standard deviation is zero")
    return values


def _all_rows(x: Floats, y: Floats | None, method: str, scaled: bool) -> tuple[Floats, bool]:
    """Return the matrix, and whether a constant column made a correlation undefined."""
    if method == "spearman":
        x, y = _ranks(x), None if y is None else _ranks(y)
    products = _concordances if method == "kendall" else covariances
    values = products(x, y)
    sides = [x] if y is None else [x, y]
    own = _untied_pairs if method == "kendall" else variances
    if not scaled:
        spreads = [np.ones(side.shape[1]) for side in sides]
    elif y is None:
        spreads = [np.sqrt(values.diagonal())]
    else:
        spreads = [np.sqrt(own(side)) for side in sides]
    # A product with an NA is NaN, so the data need a look only then. Counts of pairs never are.
    clean = method != "kendall" and not np.isnan(values.diagonal() if y is None else values).any()
    missing = [np.zeros(s.shape[1], bool) if clean else np.isnan(s).any(axis=0) for s in sides]
    constant = _finish(values, spreads[0], spreads[-1], missing[0], missing[-1], scaled, y is None)
    return values, constant


@kernel
def _finish(
    values: Floats,
    x_spreads: Floats,
    y_spreads: Floats,
    x_missing: Bools,
    y_missing: Bools,
    scaled: bool,
    same: bool,
) -> bool:
    """Scale the products and mark the unknown ones. Tell whether a column was constant."""
    constant = False
    for i in range(values.shape[0]):
        for j in range(values.shape[1]):
            value = values[i, j] / (x_spreads[i] * y_spreads[j])
            if scaled and abs(value) > 1:
                value = math.copysign(1.0, value)
            flat = (x_spreads[i] == 0) | (y_spreads[j] == 0)
            unknown = x_missing[i] | y_missing[j]
            constant |= flat & ((i != j) if same else not unknown)
            values[i, j] = np.nan if flat | unknown else value if value == value else UNDEFINED
        if scaled and same:
            values[i, i] = 1.0
    return constant


def _pairwise_ranks(x: Floats, y: Floats, method: str) -> tuple[Floats, bool]:
    """Rank afresh for each pair that loses rows; the complete columns share one pass."""
    known_x, known_y = ~np.isnan(x), ~np.isnan(y)
    values, constant = _all_rows(x, y, method, scaled=True)
    for i, j in np.argwhere(~np.outer(known_x.all(axis=0), known_y.all(axis=0))):
        rows = known_x[:, i] & known_y[:, j]
        if rows.sum() > 1:
            pair, flat = _all_rows(x[rows, i, None], y[rows, j, None], method, scaled=True)
            values[i, j], constant = pair[0, 0], constant or flat
    return values, constant


def _ranks(x: Floats) -> Floats:
    """Return each column's ranks. Ties share their mean rank, and NA stays NA."""
    ranks = np.array(x.T, order="C")

    def rank(block: tuple[int, int]) -> None:
        columns = ranks[block[0] : block[1]]
        _rank_in_place(columns, columns.argsort(axis=1))

    map_tasks(rank, split_range(len(ranks), 20 * ranks.size), work=20 * ranks.size)
    return ranks.T


@kernel
def _rank_in_place(columns: Floats, orders: Ints) -> None:
    n = columns.shape[1]
    for j in range(len(columns)):
        values, order, first = columns[j], orders[j], 0
        while first < n and values[order[first]] == values[order[first]]:
            end = first + 1
            while end < n and values[order[end]] == values[order[first]]:
                end += 1
            for place in range(first, end):
                values[order[place]] = (first + 1 + end) / 2
            first = end


def _untied_pairs(x: Floats) -> Floats:
    """Return, for each column, the number of ordered pairs of rows whose values differ."""
    counts = [np.unique(column, return_counts=True)[1] for column in x.T]
    return np.array([len(x) ** 2 - float(ties @ ties) for ties in counts])


def _concordances(x: Floats, y: Floats | None) -> Floats:
    """Return concordant minus discordant ordered pairs of rows, which is R's Kendall ``cov``."""
    left = np.array(x.T, order="C")
    right = left if y is None else np.array(y.T, order="C")
    work = len(left) * len(right) * len(x) ** 2 / 8
    parts = map_tasks(
        lambda rows: _count_concordant(left, right, *rows), split_range(len(x), work), work=work
    )
    return 2 * sum(parts[1:], parts[0])


@kernel
def _count_concordant(x: Floats, y: Floats, start: int, end: int) -> Floats:
    counts = np.zeros((len(x), len(y)))
    for i in range(len(x)):
        for j in range(len(y)):
            a, b, count = x[i], y[j], 0
            for row in range(start, end):
                for other in range(row):
                    rise = int(a[row] > a[other]) - int(a[row] < a[other])
                    count += rise * (int(b[row] > b[other]) - int(b[row] < b[other]))
            counts[i, j] = count
    return counts
