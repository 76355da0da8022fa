"""``summary`` of a vector, a factor and a data frame."""

from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.values.arguments import as_count, r_function
from rparity.values.columns import as_series, column_kind, column_numbers
from rparity.values.generics import summary
from rparity.values.labels import r_names
from rparity.values.layout import lay_matrix, lay_named_vector, pad, text_width
from rparity.values.numbers import as_text, signif
from rparity.values.options import OPTIONS
from rparity.values.pandas_display import ShownAsInR
from rparity.values.quartiles import SIX_NAMES, format_six_numbers, six_number_cells, six_numbers


class VectorSummary(ShownAsInR, pd.Series):  # type: ignore[misc]
    """R's ``summaryDefault``: a Series that prints as R's."""

    def format(self, digits: int = 4) -> str:
        if self.dtype.kind != "f":
            return lay_named_vector([as_text(cell) for cell in self], self.index.tolist())
        return format_six_numbers(self.to_numpy()[:6], digits, int(self.get("NA's", 0)))


class FrameSummary(ShownAsInR, pd.DataFrame):  # type: ignore[misc]
    """The table of text that R's ``summary`` makes of a data frame."""

    def format(self, digits: int = 7) -> str:
        columns = [["" if pd.isna(cell) else cell for cell in c] for _, c in self.items()]
        return lay_matrix(columns, [""] * len(self), self.columns.tolist(), right=False)


@r_function
def summarise_data(object: Data, maxsum: int | None = None, digits: int | None = None) -> Any:
    """Summarise a vector, or each column. A factor shows at most `maxsum` counts."""
    if np.ndim(object) < 2:
        vector = as_series(object)
        labels, values = _summarise(vector, as_count(maxsum or 100, "maxsum", least=1))
        if column_kind(vector) in ("factor", "ordered"):
            return pd.Series(values, labels, dtype=np.int64)
        found = VectorSummary(values, labels)
        if digits is not None and found.dtype.kind == "f":
            found.iloc[:6] = signif(found.iloc[:6], as_count(digits, "digits"))
        return found
    frame = pd.DataFrame(object)
    most = as_count(maxsum or 7, "maxsum", least=1)
    names = r_names(frame.columns) or [f"V{j + 1}" for j in range(frame.shape[1])]
    headers, columns = [], []
    for name, (_, column) in zip(names, frame.items(), strict=True):
        labels, values = _summarise(column, most)
        labels = pad(labels)
        cells = _cells(
            values, column_kind(column), as_count(digits or max(3, OPTIONS["digits"] - 3), "digits")
        )
        columns.append([f"{label}:{cell}  " for label, cell in zip(labels, cells, strict=True)])
        indent = text_width(labels[0]) - text_width(name) / 2 if labels else 0
        headers.append(" " * max(0, int(indent)) + name)
    rows = list(zip_longest(*columns))
    return FrameSummary(rows, index=[""] * len(rows), columns=headers, dtype="object")


for _kind in (pd.DataFrame, pd.Series, pd.Categorical, np.ndarray, list, tuple, range):
    summary.register(_kind, summarise_data)


def _summarise(column: pd.Series, most: int) -> tuple[list[str], list[Any]]:
    """Return the labels and the values of a summary: numbers, a factor's counts, or text."""
    kind, n_missing = column_kind(column), int(column.array.isna().sum())
    missing = [("NA's", n_missing)] if n_missing else []
    entries: list[tuple[str, Any]]
    if kind in ("factor", "ordered"):
        factor = column.array
        counts = np.bincount(factor.codes[factor.codes >= 0], minlength=len(factor.categories))
        entries = list(zip(map(as_text, factor.categories.tolist()), counts.tolist(), strict=True))
        room = most - len(missing)
        if len(entries) > room:
            ranked = sorted(entries, key=lambda entry: -entry[1])
            others = sum(count for _, count in ranked[room - 1 :])
            entries = [*ranked[: room - 1], ("(Other)", others)]
        entries += missing
    elif kind == "character":
        entries = [("Length", str(len(column))), ("Class", kind), ("Mode", kind)]
    elif kind == "logical":
        values = column_numbers(column)
        tally = [("FALSE", (values == 0).sum()), ("TRUE", (values == 1).sum()), *missing]
        entries = [("Mode", kind), *((name, str(count)) for name, count in tally if count)]
    else:
        entries = [*zip(SIX_NAMES, six_numbers(column_numbers(column)), strict=True), *missing]
    return [label for label, _ in entries], [value for _, value in entries]


def _cells(values: list[Any], kind: str, digits: int) -> list[str]:
    if kind in ("double", "integer"):
        return six_number_cells(np.array(values[:6]), digits, sum(values[6:]))
    return pad([as_text(value) for value in values], right=kind in ("factor", "ordered"))
