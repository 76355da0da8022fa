"""caret's ``findCorrelation``, ``nearZeroVar`` and ``dummyVars``, which prepare columns."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.binding import as_data_frame
from rparity.base.model_matrix import design
from rparity.numerics.types import Array, Floats
from rparity.values.arguments import as_number, r_function
from rparity.values.generics import predict
from rparity.values.labels import r_matrix
from rparity.values.numbers import format_number, round_r
from rparity.values.result import Result, component
from rparity.values.vectors import read, text_vector


def findCorrelation(
    x: Any,
    cutoff: float = 0.9,
    verbose: bool = False,
    names: bool = False,
    exact: bool | None = None,
) -> Array:
    """Return caret's ``findCorrelation``: columns, from 1, whose removal leaves none correlated.

    `x` is a correlation matrix. `exact`, the default below 100 columns, renews the mean
    correlations after each removal.
    """
    given, cutoff = read(x), as_number(cutoff, "cutoff")
    sizes = np.abs(given.numbers())
    if not given.is_matrix or sizes.shape != sizes.T.shape or not np.allclose(sizes, sizes.T):
        raise ValueError("correlation matrix is not symmetric, or it has missing values")
    if names and not given.names[1]:
        raise ValueError("'x' must have column names when `names = TRUE`")
    if len(sizes) < 100 if exact is None else exact:
        found = _one_by_one(sizes, cutoff, verbose)
    elif verbose:
        raise ValueError("findCorrelation() does not support 'verbose' unless it is exact")
    else:
        means, (columns, rows) = sizes.mean(axis=0), np.nonzero(np.triu(sizes > cutoff, 1).T)
        is_later = means[columns] > means[rows]
        found = pd.unique(np.append(columns[is_later], rows[~is_later]))
    return text_vector([(given.names[1] or [])[j] for j in found]) if names else found + 1


def _one_by_one(sizes: Floats, cutoff: float, verbose: bool) -> Array:
    """Go through the pairs, starting with the columns that correlate most with all others."""
    left = np.where(np.eye(len(sizes), dtype=bool), np.nan, sizes)
    order = np.argsort(-np.nanmean(left, axis=0), kind="stable")
    left, is_removed = left[np.ix_(order, order)], np.zeros(len(order), bool)
    last = -1
    for i, j in np.argwhere(np.triu(left > cutoff)):
        if is_removed[i] or is_removed[j]:
            continue
        # caret holds the first column's mean against that of all rows but the second.
        size, own, others = left[i, j], np.nanmean(left[i]), np.nanmean(np.delete(left, j, axis=0))
        removed, last = i if own > others else j, i
        is_removed[removed], left[removed], left[:, removed] = True, np.nan, np.nan
        if verbose:
            a, b, c = map(format_number, round_r([size, own, others], 3))
            print(f"Compare row {order[i] + 1}  and column  {order[j] + 1} with corr  {a} ")
            print(f"  Means:  {b} vs {c} so flagging column {order[removed] + 1} ")
    if verbose and last < len(order) - 2:
        print(f"All correlations <= {format_number(cutoff)} ")
    return order[is_removed]


def nearZeroVar(
    x: Any,
    freqCut: float = 19,
    uniqueCut: float = 10,
    saveMetrics: bool = False,
    names: bool = False,
) -> Any:
    """Return caret's ``nearZeroVar``: the columns, from 1, that hold almost only one value."""
    frame = as_data_frame(x)
    counts = [column.value_counts().to_numpy() for _, column in frame.items()]
    kinds = np.array([np.count_nonzero(own) for own in counts])
    ratios = np.array(
        [own[0] / own[1] if k > 1 else 0.0 for own, k in zip(counts, kinds, strict=True)]
    )
    shares = 100 * kinds / len(frame)
    is_flat = (kinds <= 1) | ((ratios > freqCut) & (shares <= uniqueCut))
    if saveMetrics:
        metrics = {"freqRatio": ratios, "percentUnique": shares, "zeroVar": kinds <= 1}
        return pd.DataFrame(metrics | {"nzv": is_flat}, frame.columns)
    return text_vector(frame.columns[is_flat].tolist()) if names else np.flatnonzero(is_flat) + 1


class DummyVars(Result):
    """How to turn factors into columns of 0 and 1. `predict` does it."""

    r_class = ("dummyVars",)
    call: str = ""
    form: str
    vars: Array
    facVars: Array | None
    lvls: dict[str, Any] | None
    sep: str | None
    terms: str
    levelsOnly: bool = component(default=False)
    fullRank: bool

    def format(self, digits: int = 7) -> str:
        lines = [
            "Dummy Variable Object",
            "",
            f"Formula: {self.form.replace('~ ', '~', self.form[0] == '~')}",
        ]
        lines.append(f"{len(self.vars)} variables, {len(self.lvls or {})} factors")
        if self.sep is not None:
            lines.append(f"Variables and levels will be separated by '{self.sep}'")
        lines.append(f"A {'' if self.fullRank else 'less than '}full rank encoding is used")
        return "\n".join(lines)


@r_function
def dummyVars(
    formula: str, data: Any, sep: str | None = ".", *, fullRank: bool = False
) -> DummyVars:
    """Return caret's ``dummyVars``. With `fullRank`, a factor's first level gets no column."""
    found = design(formula, data)
    factors = {
        name: text_vector(list(array.levels.categories.astype(str)))
        for name, array in found.variables.items()
        if array.levels is not None
    }
    return DummyVars(
        form=formula,
        vars=text_vector(list(found.variables)),
        facVars=text_vector(list(factors)) if factors else None,
        lvls=factors or None,
        sep=sep,
        terms=found.terms(),
        fullRank=fullRank,
    )


@predict.register
def predict_dummies(object: DummyVars, newdata: Any) -> pd.DataFrame:
    factors = object.lvls or {}
    found = design(object.terms, newdata, factors, all_levels=not object.fullRank, keep_rows=True)
    parted = {
        f"{name}{level}": f"{name}{object.sep or ''}{level}"
        for name, levels in factors.items()
        for level in levels
    }
    names = [parted.get(name, name) for name in found.names]
    first = int(0 in found.assign)
    return r_matrix(found.values[:, first:], found.rows, names[first:])
