"""Row and column labels: how the input's index reaches results, and how it reads as R's names."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rparity.numerics.types import Array
from rparity.values.numbers import as_text

_MATRIX_MARK = "r_matrix"
_NUMBERED = "numbered"
_FIRST_COLUMNS = (
    "r_columns"  # their names as one text, because pandas copies ``attrs`` at each step
)
_JOINT = "\x1f"
# The name of an index that counts the rows of a frame of ours. pandas keeps an index's name when it
# picks or sorts rows, so those rows can still show R's numbers, which are one higher.
ROW_NUMBERS = "row_from_0"


class LabelledArray(NamedTuple):
    """An array of any number of dimensions with R's ``dimnames``, which pandas cannot hold."""

    values: Array
    names: list[list[str]]


def is_automatic(index: pd.Index | None) -> bool:
    """Tell whether an index is absent or the default one, which stands for no names in R."""
    return index is None or (
        isinstance(index, pd.RangeIndex) and index.start == 0 and index.step == 1
    )


def row_numbers(n: int) -> pd.Index:
    """Return the index that stands for R's automatic row names in a frame of ours."""
    return pd.RangeIndex(n, name=ROW_NUMBERS)


def holds_row_numbers(index: pd.Index | None) -> bool:
    """Tell whether an index is `row_numbers`, or what picking and sorting have left of it."""
    return index is not None and index.name == ROW_NUMBERS and index.dtype.kind == "i"


def with_row_numbers(index: pd.Index) -> pd.Index:
    """Return `row_numbers` for a default index, so that rows picked from it keep R's numbers."""
    return row_numbers(len(index)) if is_automatic(index) else index


def as_r_shows(index: pd.Index) -> pd.Index:
    """Return an index with R's row numbers, from 1, in place of ours."""
    return (index + 1).rename(None) if holds_row_numbers(index) else index


def r_names(index: pd.Index | None) -> list[str] | None:
    """Return the labels as R's names, or None where R would have none."""
    if index is None or is_automatic(index):
        return None
    return [as_text(label) for label in as_r_shows(index).tolist()]


def r_labels(index: pd.Index | None, n: int) -> list[str]:
    """Return the labels, or the numbers 1 to n where there are none."""
    return r_names(index) or [str(number) for number in range(1, n + 1)]


def labels_at(index: pd.Index | None, positions: Array) -> Any:
    """Return the labels at 0-based positions, or their numbers from 1 where there are none."""
    if index is None or is_automatic(index):
        return (np.asarray(positions) + 1).tolist()
    return as_r_shows(index[positions]).tolist()


def numbered(prefix: str, count: int) -> pd.Index:
    """Return labels such as PC1, PC2, and so on."""
    return _numbered(prefix, count).view()  # a view, because an index's name can be assigned


@lru_cache(maxsize=256)
def _numbered(prefix: str, count: int) -> pd.Index:
    return pd.Index([f"{prefix}{number}" for number in range(1, count + 1)])


def r_matrix(values: Array, index: Any = None, columns: Any = None) -> pd.DataFrame:
    """Wrap fresh values in a plain DataFrame, marked so that `print_r` shows an R matrix."""
    frame = pd.DataFrame(values, index=index, columns=columns, copy=False)
    frame.attrs[_MATRIX_MARK] = True
    frame.attrs[_FIRST_COLUMNS] = _JOINT.join(map(str, frame.columns.tolist()))
    return frame


def numbered_matrix(square: Array, labels: pd.Index | None) -> pd.DataFrame:
    """Wrap a square whose sides R names 1 to n, and not ``[1,]``, when there are no labels."""
    frame = r_matrix(square, labels, labels)
    frame.attrs[_MATRIX_MARK] = _NUMBERED
    return frame


def matrix_names(frame: pd.DataFrame) -> tuple[list[str] | None, list[str] | None]:
    """Return R's row and column names of a DataFrame that stands for a matrix."""
    if frame.attrs.get(_MATRIX_MARK) == _NUMBERED:
        return r_labels(frame.index, frame.shape[0]), r_labels(frame.columns, frame.shape[1])
    return r_names(frame.index), r_names(frame.columns)


def is_r_matrix(frame: pd.DataFrame) -> bool:
    """Tell whether a DataFrame stands for an R matrix and not for an R data frame."""
    unnamed = is_automatic(frame.columns) and frame.shape[1] > 0  # a data frame has column names
    marked = _MATRIX_MARK in frame.attrs and not _has_new_columns(frame)
    return (unnamed or marked) and len(set(frame.dtypes)) <= 1


def _has_new_columns(frame: pd.DataFrame) -> bool:
    """Tell whether named columns were added to a matrix's own, which makes it a data frame."""
    first = frame.attrs.get(_FIRST_COLUMNS, "").split(_JOINT)
    if frame.shape[1] == len(first):  # at most, some were renamed
        return False
    names, own = frame.columns.tolist(), set(first)
    is_mixed = any(str(name) in own for name in names)  # and so not transposed
    return is_mixed and any(isinstance(name, str) and name not in own for name in names)


def per_row(values: Array, index: pd.Index | None, columns: Any = None, name: Any = None) -> Any:
    """Label fresh per-row values with the input's index; without one they stay an array."""
    if index is None:
        return values
    if values.ndim == 1:
        return pd.Series(values, index=index, name=name, copy=False)
    return r_matrix(values, index, columns)


def index_of(values: object) -> pd.Index | None:
    """Return the index of a per-row component, or None for an array."""
    return values.index if isinstance(values, pd.Series | pd.DataFrame) else None
