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
        found = _summarise(as_series(object), as_count(maxsum or 100, "maxsum", least=1))
        if digits is not None and found.dtype.kind == "f":
            found.iloc[:6] = signif(found.iloc[:6], as_count(digits, "digits"))
        return found
    frame = pd.DataFrame(object)
    most = as_count(maxsum or 7, "maxsum", least=1)
    names = r_names(frame.columns) or [f"V{j + 1}" for j in range(frame.shape[1])]
    headers, columns = [], []
    for name, (_, column) in zip(names, frame.items(), strict=True):
        found = _summarise(column, most)
        labels = pad(found.index.tolist())
        cells = _cells(found, as_count(digits or 4, "digits"))
        columns.append([f"{label}:{cell}  " for label, cell in zip(labels, cells, strict=True)])
        indent = text_width(labels[0]) - text_width(name) / 2 if labels else 0
        headers.append(" " * max(0, int(indent)) + name)
    rows = list(zip_longest(*columns))
    return FrameSummary(rows, index=[""] * len(rows), columns=headers, dtype="object")


for _kind in (pd.DataFrame, pd.Series, pd.Categorical, np.ndarray, list, tuple, range):
    summary.register(_kind, summarise_data)


def _summarise(column: pd.Series, most: int) -> pd.Series:
    kind, n_missing = column_kind(column), int(column.isna().sum())
    missing = {"NA's": n_missing} if n_missing else {}
    if kind in ("factor", "ordered"):
        counts = column.value_counts(sort=False).rename(index=as_text)
        counts = counts.set_axis(counts.index.tolist())
        room = most - len(missing)
        if len(counts) > room:
            ranked = counts.sort_values(ascending=False, kind="stable")
            missing = {"(Other)": int(ranked.iloc[room - 1 :].sum())} | missing
            counts = ranked.iloc[: room - 1]
        return pd.Series([*counts, *missing.values()], [*counts.index, *missing], dtype=np.int64)
    if kind == "character":
        return VectorSummary({"Length": str(len(column)), "Class": kind, "Mode": kind})
    values = column_numbers(column)
    if kind == "logical":
        tally = {"FALSE": int((values == 0).sum()), "TRUE": int((values == 1).sum())} | missing
        return VectorSummary({"Mode": kind} | {name: str(n) for name, n in tally.items() if n})
    return VectorSummary(dict(zip(SIX_NAMES, six_numbers(values), strict=True)) | missing)


def _cells(found: pd.Series, digits: int) -> list[str]:
    if found.dtype.kind != "f":
        return pad([as_text(cell) for cell in found], right=found.dtype.kind == "i")
    return six_number_cells(found.to_numpy()[:6], digits, int(found.get("NA's", 0)))
