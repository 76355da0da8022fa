"""FactoMineR's ``catdes``: the variables and categories that set each group apart."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_sums
from rparity.numerics.types import Data, Floats, Ints
from rparity.reduction.factominer.fitting import own_table, positions
from rparity.values.arguments import as_number, r_function
from rparity.values.columns import as_factor, column_kind
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_matrix
from rparity.values.numbers import as_text
from rparity.values.printing import format_r
from rparity.values.result import Result, component

_HEADINGS = {
    "test.chi2": (
        "Link between the cluster variable and the categorical variables (chi-square test)"
    ),
    "category": "Description of each cluster by the categories",
    "quanti.var": "Link between the cluster variable and the quantitative variables",
    "quanti": "Description of each cluster by quantitative variables",
}
_OF_NUMBERS = (
    "v.test",
    "Mean in category",
    "Overall mean",
    "sd in category",
    "Overall sd",
    "p.value",
)
_OF_LEVELS = ("Cla/Mod", "Mod/Cla", "Global", "p.value", "v.test")

Tables = dict[str, pd.DataFrame | None]  # one for each group


class Catdes(Result):
    """The significant links of a grouping. A part that has none is left out."""

    r_class = ("catdes", "list")
    test_chi2: pd.DataFrame | None = component(optional=True, default=None)
    category: Tables | None = component(optional=True, default=None)
    quanti_var: pd.DataFrame | None = component(optional=True, default=None)
    quanti: Tables | None = component(optional=True, default=None)
    call: dict[str, Any]

    def format(self, digits: int = 7) -> str:
        return "\n".join(
            f"\n{title}\n{'=' * len(title)}\n{format_r(self[name], digits)}"
            for name, title in _HEADINGS.items()
            if name in list(self)
        )


@r_function
def catdes(donnee: Data, num_var: int | str, proba: float = 0.05) -> Catdes:
    """Describe the groups of a factor by the other columns, as R's ``FactoMineR::catdes`` does.

    Parameters
    ----------
    donnee : DataFrame
        Numeric columns and factors, without missing values.
    num_var : int or str
        The number from 1, or the name, of the factor to describe.
    proba : float
        Keep the links whose p-value is at most this.

    Returns
    -------
    Catdes
        ``quanti_var`` and ``test_chi2`` test each numeric column and each factor. ``quanti`` and
        ``category`` have a table for each group, of what is unusually high or low in it.

    Examples
    --------
    >>> from rparity import data
    >>> catdes(data("iris"), 5).quanti_var.index[0]
    'Petal.Length'
    """
    table, level = own_table(donnee), as_number(proba, "proba")
    if np.size(num_var) != 1:
        raise ValueError(f"'num_var' must be one column (got {num_var!r})")
    (place,) = positions(num_var, table.columns, "num_var")
    if (has_gaps := table.isna().any().to_numpy()).any():
        raise ValueError(f"catdes takes no missing values: '{table.columns[has_gaps][0]}' has some")
    is_numeric = np.array([column_kind(own) in ("double", "integer") for _, own in table.items()])
    for j in np.flatnonzero(~is_numeric):
        factor = as_factor(table.iloc[:, j])
        table.isetitem(j, factor.rename_categories([*map(as_text, factor.categories.tolist())]))
    groups = as_factor(table.iloc[:, place]).remove_unused_categories()
    if is_numeric[place] or len(groups.categories) < 2:
        raise ValueError(f"'{table.columns[place]}' must be a factor with two levels or more")
    names, codes = (
        groups.categories.tolist(),
        groups.codes.astype(np.int64),
    )
    call = {"num.var": int(place) + 1, "proba": level, "row.w": np.ones(len(table)), "X": table}
    found = Catdes(call=call | {"na.method": "NA"})
    if len(factors := np.setdiff1d(np.flatnonzero(~is_numeric), place)):
        found.test_chi2, tables = _of_factors(table.iloc[:, factors], codes, level)
        found.category = _by_group(names, tables)
    if is_numeric.any():
        found.quanti_var, tables = _of_numbers(table.loc[:, is_numeric], codes, level)
        found.quanti = _by_group(names, tables)
    return found


def _by_group(names: list[str], tables: list[Any]) -> Tables | None:
    return dict(zip(names, tables, strict=True)) if any(t is not None for t in tables) else None


def _passing(cells: Any, rows: pd.Index, columns: tuple[str, ...], level: float) -> Any:
    """Return the rows whose p-value passes: by falling ``v.test``, or else the surest first."""
    table = np.column_stack(cells)
    chances = table[:, [name.lower()[:2] in ("p.", "p-") for name in columns].index(True)]
    if "v.test" in columns:
        order = np.argsort(table[:, columns.index("v.test")], kind="stable")[::-1]
    else:
        order = np.argsort(chances, kind="stable")
    order = order[chances[order] <= level]
    return r_matrix(table[order], rows[order], list(columns)) if len(order) else None


def _of_numbers(numbers: pd.DataFrame, codes: Ints, level: float) -> tuple[Any, list[Any]]:
    from scipy.special import fdtrc, ndtr

    data, sizes = as_data_matrix(numbers), np.bincount(codes)
    data.require_finite("catdes takes no infinite values")
    values, n, k = data.values, len(codes), len(sizes)
    mean, spread, tables = column_sums(values) / n, values.std(axis=0), []
    between, within = np.zeros((2, len(mean)))
    with np.errstate(all="ignore"):
        for code, size in enumerate(sizes):
            rows = values[codes == code]
            own, own_spread = column_sums(rows) / size, rows.std(axis=0)
            between, within = between + size * (own - mean) ** 2, within + size * own_spread**2
            v = (own - mean) / spread * np.sqrt(size * (n - 1) / (n - size))
            cells = v, own, mean, own_spread, spread, 2 * ndtr(-np.abs(v))
            tables.append(_passing(cells, numbers.columns, _OF_NUMBERS, level))
        chances = fdtrc(k - 1, n - k, between / (k - 1) / (within / (n - k)))
        shares = between / (between + within)
    return _passing((shares, chances), numbers.columns, ("Eta2", "P-value"), level), tables


def _of_factors(factors: pd.DataFrame, codes: Ints, level: float) -> tuple[Any, list[Any]]:
    from scipy.special import chdtrc, ndtri

    sizes, n = np.bincount(codes), len(codes)
    names, crossed, tests = [], [], []
    for name, column in factors.items():
        factor = as_factor(column).remove_unused_categories()
        names += [f"{name}={own}" for own in factor.categories.tolist()]
        counts = np.zeros((len(sizes), len(factor.categories)), np.int64)
        np.add.at(counts, (codes, factor.codes), 1)
        expected, freedom = np.outer(sizes, counts.sum(axis=0)) / n, (counts[1:, 1:]).size
        tests.append((chdtrc(freedom, ((counts - expected) ** 2 / expected).sum()), freedom))
        if (expected < 5).any():
            warn(f"Chi-squared approximation may be incorrect: '{name}' has rare levels")
        crossed.append(counts)
    every, tables = np.hstack(crossed), []
    totals = every.sum(axis=0)
    for counts, size in zip(every, sizes, strict=True):
        chances = np.array([_mid_p(*pair, size, n) for pair in zip(counts, totals, strict=True)])
        v = np.where(counts / size > totals / n, -1, 1) * ndtri(chances / 2)
        cells = 100 * counts / totals, 100 * counts / size, 100 * totals / n, chances, v
        tables.append(_passing(cells, pd.Index(names), _OF_LEVELS, level))
    return _passing(np.transpose(tests), factors.columns, ("p.value", "df"), level), tables


def _mid_p(count: int, total: int, size: int, n: int) -> float:
    """Test both ways whether `size` of n rows would hold `count` of a level's `total` by chance."""
    from scipy.special import gammaln

    held = np.arange(max(0, size + total - n), min(size, total) + 1)
    cells: Floats = np.array([held, total - held, size - held, n - total - size + held]) + 1.0
    logs = -gammaln(cells).sum(axis=0)
    chances = np.exp(logs - logs.max())
    tail = min(chances[held < count].sum(), chances[held > count].sum())
    return float((2 * tail + chances[held == count].sum()) / chances.sum())
