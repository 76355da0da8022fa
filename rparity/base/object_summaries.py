"""``summary`` of a table, and of a result that R has no summary method for."""

import math
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.tables import OneWayTable, Table
from rparity.values.columns import as_series, column_kind
from rparity.values.generics import summary
from rparity.values.labels import is_r_matrix
from rparity.values.layout import lay_matrix, pad
from rparity.values.numbers import format_number
from rparity.values.pandas_display import ShownAsInR
from rparity.values.result import Result, component

_MODES = {"character": "character", "logical": "logical"}


class ListSummary(ShownAsInR, pd.DataFrame):  # type: ignore[misc]
    """The length, class and mode of each of a result's components, as text."""

    def format(self, digits: int = 7) -> str:
        columns = [column.tolist() for _, column in self.items()]
        return lay_matrix(columns, self.index.tolist(), self.columns.tolist(), right=False)


class TableSummary(Result):
    """R's ``summary.table``: the count of cases, and the χ² test of independence."""

    r_class = ("summary.table",)

    n_vars: int
    n_cases: float
    statistic: float | None = component(optional=True, default=None)
    parameter: int | None = component(optional=True, default=None)
    approx_ok: bool | None = component(optional=True, default=None)
    p_value: float | None = component(optional=True, default=None)
    call: None = None

    def keys(self) -> list[str]:
        return super().keys()[: None if self.n_vars > 1 else 2]

    def format(self, digits: int = 4) -> str:
        text = f"Number of cases in table: {format_number(self.n_cases)} \n"
        text += f"Number of factors: {self.n_vars} "
        if self.statistic is None or self.p_value is None:
            return text
        places = max(0, 7 - math.log10(self.statistic)) if self.statistic > 0 else 7
        chisq = format_number(round(self.statistic, round(places)), digits)
        text += "\nTest for independence of all factors:\n"
        text += f"\tChisq = {chisq}, df = {self.parameter}, "
        text += f"p-value = {format_number(self.p_value, digits)}"
        return text if self.approx_ok else f"{text}\n\tChi-squared approximation may be incorrect"


@summary.register
def summarise_table(object: Table | OneWayTable) -> TableSummary:
    from scipy.special import chdtrc

    counts = object.r_value().values
    n, axes = counts.sum().item(), range(counts.ndim)
    if counts.ndim == 1:
        return TableSummary(n_vars=1, n_cases=n)
    with np.errstate(all="ignore"):
        shares = [counts.sum(axis=tuple(set(axes) - {axis})) / n for axis in axes]
        expected = n * reduce(np.multiply.outer, shares)
        statistic = float(((counts - expected) ** 2 / expected).sum())
    freedom = counts.size - 1 - sum(size - 1 for size in counts.shape)
    return TableSummary(
        n_vars=counts.ndim,
        n_cases=n,
        statistic=statistic,
        parameter=freedom,
        approx_ok=bool((expected >= 5).all()),
        p_value=float(chdtrc(freedom, statistic)),
    )


@summary.register
def summarise_list(object: Result) -> ListSummary:
    lengths, classes, modes = zip(*(_described(name, object[name]) for name in object), strict=True)
    columns = {"Length": pad(lengths, right=True), "Class": classes, "Mode": modes}
    return ListSummary(columns, index=object.keys())


def _described(name: str, value: Any) -> tuple[str, str, str]:
    r_class = next(iter(getattr(type(value), "r_class", ())), "-none-")
    if value is None:
        return "0", r_class, "NULL"
    if name == "call":
        return str(1 + value.count(" = ")), r_class, "call"
    if callable(value):
        return "1", r_class, "function"
    if isinstance(value, Result):
        return str(len(value.keys())), r_class, "list"
    if isinstance(value, pd.DataFrame) and not is_r_matrix(value):
        return str(value.shape[1]), "data.frame", "list"
    if isinstance(value, pd.Index):  # R holds labels as text
        return str(len(value)), r_class, "character"
    cells = as_series(np.ravel(value))
    return str(len(cells)), r_class, _MODES.get(column_kind(cells), "numeric")
