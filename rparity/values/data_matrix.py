"""Turn what users pass as data into a matrix of doubles with its labels."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.values.columns import (
    NUMERIC_KINDS,
    as_series,
    column_kind,
    column_numbers,
    from_foreign,
)
from rparity.values.conditions import listing, warn
from rparity.values.labels import labels_at
from rparity.values.numbers import format_numbers
from rparity.values.protocols import Triangle, follows


@dataclass(frozen=True, slots=True)
class DataMatrix:
    """The user's data as doubles, with NaN for NA."""

    values: Floats  # (n, p), any order; may be the user's own memory, so never write or keep it
    index: pd.Index | None  # None for arrays and lists
    columns: pd.Index | None
    text_columns: tuple[int, ...] = ()  # positions of the columns that were text or factors

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape[0], self.values.shape[1]

    def by_row(self) -> Floats:
        """Return a fresh C-ordered (n, p) copy, the one array type that kernels compile for."""
        return np.array(self.values, order="C")

    def by_column(self) -> Floats:
        """Return a fresh C-ordered (p, n) copy, for kernels that vectorise across rows."""
        return np.array(self.values.T, order="C")

    def name_rows(self, flagged: Any) -> str:
        """Name the flagged rows for an error message."""
        return listing("row", labels_at(self.index, np.flatnonzero(flagged)[:6]))

    def name_columns(self, flagged: Any) -> str:
        """Name the flagged columns for an error message."""
        return listing("column", labels_at(self.columns, np.flatnonzero(flagged)[:6]))

    def name_text_columns(self) -> str:
        return self.name_columns(np.isin(np.arange(self.shape[1]), self.text_columns))

    def require_finite(self, r_words: str) -> None:
        """Refuse NA and Inf with R's words, and say where they are."""
        finite = np.isfinite(self.values)
        if finite.all():
            return
        if self.text_columns:
            raise ValueError(f"{r_words}: {_drop_text(self)}")
        kind = "missing" if np.isnan(self.values).any() else "infinite"
        bad = np.isnan(self.values) if kind == "missing" else ~finite
        raise ValueError(
            f"{r_words}: {kind} values in {self.name_columns(bad.any(axis=0))} "
            f"({self.name_rows(bad.any(axis=1))}); drop or fill them first"
        )


def as_data_matrix(
    x: Data,
    *,
    text: Literal["refuse", "codes", "coerce"] = "refuse",
    refusal: str = "'x' must be numeric",
    name: str = "x",
) -> DataMatrix:
    """Read a frame, matrix, vector (one column) or `dist` (its square matrix).

    `text` says what R does with text and factor columns: it refuses them with the words
    `refusal`; takes their codes (``data.matrix``); or makes the whole table text and reads it
    back as numbers (``as.matrix``). The last two warn.
    """
    x = _as_table(x, name)
    if isinstance(x, np.ndarray):
        return DataMatrix(x.astype(np.float64, copy=False), None, None)
    frame, index, columns = x
    if (block := _numeric_block(frame)) is not None:
        return DataMatrix(block, index, columns)

    values = np.empty(frame.shape, order="F")
    series = [column for _, column in frame.items()]
    texts = tuple(j for j, column in enumerate(series) if column_kind(column) not in NUMERIC_KINDS)
    data = DataMatrix(values, index, columns, texts)
    if texts and text == "refuse":
        raise TypeError(f"{refusal}: {_drop_text(data)}")
    through_text = bool(texts) and text == "coerce"
    for j, column in enumerate(series):
        values[:, j] = _through_text(column) if through_text else column_numbers(column)
    if through_text and np.isnan(values).sum() > frame.isna().to_numpy().sum():
        warn(f"NAs introduced by coercion: {_drop_text(data)}")
    elif texts and text == "codes":
        warn(f"{data.name_text_columns()}: text and factors enter as codes 1, 2, ..., as in R")
    return data


def _drop_text(data: DataMatrix) -> str:
    return f"there is text or a factor in {data.name_text_columns()}; pass only the numeric columns"


def _as_table(x: Data, name: str) -> Floats | tuple[pd.DataFrame, pd.Index | None, pd.Index | None]:
    """Return a plain numeric array, or a frame with the labels that are the user's own."""
    x = x.square() if follows(x, Triangle) else from_foreign(x)
    if isinstance(x, pd.DataFrame):
        return x, x.index, x.columns
    if isinstance(x, pd.Series):
        return x.to_frame(), x.index, None
    if isinstance(x, pd.Categorical):
        return as_series(x).to_frame(), None, None
    if isinstance(x, np.ma.MaskedArray):
        x = np.ma.filled(x.astype(np.float64), np.nan)
    try:
        array = np.asarray(x)
    except ValueError:
        raise ValueError(f"the rows of '{name}' must all have the same length") from None
    if array.ndim > 2 or (array.ndim == 0 and array.dtype.kind not in "biuf"):
        got = f"shape {array.shape}" if array.ndim else type(x).__name__
        raise TypeError(f"'{name}' must be a data frame, a matrix or a vector (got {got})")
    if array.dtype.names:
        return pd.DataFrame(array), None, pd.Index(array.dtype.names)
    if array.dtype.kind in "biuf":
        return array if array.ndim == 2 else array.reshape(-1, 1)
    return pd.DataFrame(x if isinstance(x, list) else array), None, None


def _numeric_block(frame: pd.DataFrame) -> Floats | None:
    """Return an all-numeric frame's values in one step, which is the usual and the fast case."""
    values = frame.to_numpy()
    if values.dtype.kind not in "biuf":
        return None
    # A categorical of numbers also comes out numeric. Beside other columns, it makes a fresh array.
    one_block = values.shape[1] > 1 and not values.flags.writeable
    if not one_block and _has_factor(frame):
        return None
    return values.astype(np.float64, copy=False)


def _has_factor(frame: pd.DataFrame) -> bool:
    return any(isinstance(dtype, pd.CategoricalDtype) for dtype in frame.dtypes.to_numpy())


def _through_text(column: pd.Series) -> Floats:
    """Read a column as R does beside a text column: numbers keep 7 digits, logicals are lost."""
    kind = column_kind(column)
    if kind == "integer":
        return column_numbers(column)
    if kind == "double":
        shown = format_numbers(column_numbers(column))
        return np.array([text.replace("NA", "nan") for text in shown], dtype=np.float64)
    words = column.astype(object).map(str, na_action="ignore")
    return pd.to_numeric(words, errors="coerce").to_numpy(dtype=np.float64, na_value=np.nan)
