"""``na_omit`` and ``aggregate``."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.apply import simplified
from rparity.base.reducers import BY_COLUMN
from rparity.numerics.types import Data
from rparity.values.arguments import as_flag, r_function, require_function
from rparity.values.attributes import set_attribute
from rparity.values.columns import as_factor, as_series, from_foreign
from rparity.values.formula import formula_sides
from rparity.values.labels import ROW_NUMBERS, index_of, is_automatic, labels_at, r_labels
from rparity.values.numbers import as_text
from rparity.values.vectors import is_frame


@r_function
def na_omit(object: Data) -> Any:
    """Drop every row that has a missing value, as R's ``stats::na.omit`` does.

    Parameters
    ----------
    object : DataFrame, matrix or vector
        The data from which to drop what is incomplete.

    Returns
    -------
    The same kind of value
        A pandas object keeps the index of the rows that stay, so results align with the original.
        ``attr(result, "na.action")`` of a DataFrame has the numbers of the rows dropped, from 1.

    Examples
    --------
    >>> na_omit([1.0, np.nan, 3.0]).tolist()
    [1.0, 3.0]
    """
    x = from_foreign(object)
    x = x if isinstance(x, pd.DataFrame | pd.Series | pd.Categorical) else np.asarray(x)
    missing = np.asarray(pd.isna(x))
    dropped = missing.any(axis=1) if missing.ndim == 2 else missing
    kept = x[~dropped] if dropped.any() else x.copy()
    if is_frame(x) and is_automatic(index_of(x)):
        numbers = pd.Index(np.flatnonzero(~dropped), name=ROW_NUMBERS)
        kept = pd.DataFrame(kept).set_axis(numbers)
    if isinstance(kept, pd.DataFrame) and dropped.any():
        rows = np.flatnonzero(dropped)
        names = list(map(as_text, labels_at(index_of(x), rows)))
        set_attribute(kept, "na.action", pd.Series(rows + 1, index=names))
    return kept


def na_exclude(object: Data) -> Any:
    """Return R's ``na.exclude``. As a fit's ``na_action``, it keeps a row of NA in the scores."""
    return na_omit(object)


def na_fail(object: Data) -> Any:
    """Return R's ``na.fail``: the data, unless a value is missing."""
    if np.asarray(pd.isna(object)).any():
        raise ValueError("missing values in object")
    return object


@r_function
def aggregate(
    x: str | Data,
    by: Data = None,
    FUN: Callable[..., Any] | None = None,
    *args: Any,
    data: Data = None,
    simplify: bool = True,
    drop: bool = True,
    **options: Any,
) -> pd.DataFrame:
    """Summarise each column within groups, as R's ``stats::aggregate`` does.

    Parameters
    ----------
    x : DataFrame, matrix, vector or formula
        A formula is text such as ``". ~ Species"``, on the columns of `data`; as in R, it drops
        every row that has an NA.
    by : list or dict of vectors
        The groups, paired with `x` by position. The first varies fastest in the result.
    FUN : callable
        Gets each group's Series, then `args` and `options`. ``r.mean`` spreads an NA as R
        does, where ``np.mean`` would skip it.
    data : DataFrame
        For a formula. It may also stand second.
    simplify : bool
        If False, each cell holds what `FUN` returned.
    drop : bool
        Whether to leave out the combinations that have no rows.
    *args, **options
        Further arguments for `FUN`.

    Returns
    -------
    DataFrame
        The groups, then the summaries. Where `FUN` gives several values, each has its own column.

    Examples
    --------
    >>> from rparity import r
    >>> aggregate([1, 2, 6], by={"cluster": [1, 2, 1]}, FUN=r.mean).to_numpy().tolist()
    [[1.0, 3.5], [2.0, 2.0]]
    """
    if FUN is None and data is not None:  # as in aggregate("y ~ g", mean, data=d)
        by, FUN = None, by
    FUN = require_function(FUN, "FUN")
    if isinstance(x, str):
        source = from_foreign(by if data is None else data)
        response, terms = formula_sides(x, source)
        if not response:
            raise ValueError("argument 'x' has no left-hand side: write, say, '. ~ group'")
        complete = source[[*response, *terms]].dropna()
        x, by = complete[response], complete[terms]
    frame, groups = _as_frame(x), _groups(by)
    if not len(frame):
        raise ValueError("no rows to aggregate")
    if any(len(group) != len(frame) for group in groups.values()):
        raise ValueError(f"arguments must have same length: 'x' has {len(frame)} rows")

    factors = [as_factor(group) for group in groups.values()]
    shape = [len(factor.categories) for factor in factors]
    known = np.flatnonzero(np.all([factor.codes >= 0 for factor in factors], axis=0))
    cell = np.ravel_multi_index([factor.codes[known] for factor in factors], shape, order="F")
    order = np.argsort(cell.astype(np.min_scalar_type(cell.max(initial=0))), kind="stable")
    cells, starts = np.unique(cell[order], return_index=True)
    members = np.split(known[order], starts[1:])[: len(cells)]
    whole = BY_COLUMN.get(FUN) if simplify is True and not (args or options) else None
    summaries: list[tuple[str, Any]] = []  # not a dict, since names may repeat
    for name, column in frame.items():
        if whole is not None and column.dtype == np.float64:
            values = column.to_numpy()
            results = [whole(values[rows, None])[0] for rows in members]
        else:
            results = [FUN(column.take(rows), *args, **options) for rows in members]
        summaries += _columns(as_text(name), results, as_flag(simplify, "simplify")).items()
    found = pd.DataFrame(dict(enumerate(values for _, values in summaries)), index=cells)
    found.columns = [name for name, _ in summaries]
    if not as_flag(drop, "drop"):
        found = found.reindex(range(int(np.prod(shape))))
    places = np.unravel_index(found.index, shape, order="F")
    keys = {
        name: pd.Series(factor.categories[codes], dtype=group.dtype)
        for (name, group), factor, codes in zip(groups.items(), factors, places, strict=True)
    }
    return pd.concat([pd.DataFrame(keys), found.reset_index(drop=True)], axis=1)


def _as_frame(x: Data) -> pd.DataFrame:
    x = from_foreign(x)
    if np.ndim(x) < 2:
        return as_series(x).to_frame("x")
    frame = pd.DataFrame(x)
    if is_automatic(frame.columns):
        return frame.set_axis([f"V{j + 1}" for j in range(frame.shape[1])], axis=1)
    return frame


def _groups(by: Data) -> dict[str, pd.Series]:
    if isinstance(by, Mapping | pd.DataFrame):
        return {name: as_series(group) for name, group in by.items()}
    if not isinstance(by, list | tuple) or not by or not all(np.ndim(group) for group in by):
        raise TypeError("'by' must be a list of vectors: write by=[groups] or by={'name': groups}")
    return {f"Group.{i + 1}": as_series(group) for i, group in enumerate(by)}


def _columns(name: str, results: list[Any], simplify: bool) -> dict[str, Any]:
    joined = simplified(results, None) if simplify else results
    if isinstance(joined, list) or joined is None or not joined.size:
        return {name: pd.Series(results, dtype=object).to_numpy()}
    if joined.ndim == 1:
        return {name: joined}
    parts = r_labels(getattr(joined, "index", None), len(joined))
    return {f"{name}.{part}": row for part, row in zip(parts, np.asarray(joined), strict=True)}
