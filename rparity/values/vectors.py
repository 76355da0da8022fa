"""R's view of a Python value, on which the verbs of `rparity.r` work.

An R vector is a scalar, a 1-D array, a Categorical or a Series; a matrix is a 2-D array or a marked
DataFrame; a list is a dict or a `List`. A logical or text vector with NA has dtype object.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rparity.numerics.types import Array, Floats
from rparity.values.as_matrix import as_matrix
from rparity.values.columns import (
    NUMERIC_KINDS,
    as_series,
    column_kind,
    column_numbers,
    from_foreign,
)
from rparity.values.conditions import warn
from rparity.values.labels import (
    ROW_NUMBERS,
    holds_row_numbers,
    is_automatic,
    is_r_matrix,
    matrix_names,
    r_labels,
    r_matrix,
    r_names,
    row_numbers,
)
from rparity.values.numbers import as_text
from rparity.values.printing import format_list
from rparity.values.protocols import (
    CountTable,
    HasOwnText,
    HasRowNames,
    HasRValue,
    Triangle,
    follows,
)
from rparity.values.result import Result

Names: TypeAlias = list[Any] | None  # text, with None for a name that is NA
MODES = ("logical", "integer", "double", "character")  # each can be turned into the next
NUMBER_TYPES = (int, float, np.float64, np.int64)
_MODES_OF_SCALARS: dict[type, str] = {
    **dict.fromkeys((int, float, np.float64), "double"),  # R's plain numbers are doubles
    **{np.int64: "integer", bool: "logical", np.bool_: "logical"},
}
AXES_OF_SCORES = {"x": "rotation", "scores": "loadings"}


class List(list[Any]):
    """R's list without names. A plain Python list of numbers counts as a vector."""

    __module__ = "rparity.r.arrays"  # what users' pickles name

    def format(self, digits: int = 7) -> str:
        return self.format_at("", digits)

    def format_at(self, tag: str, digits: int = 7) -> str:
        """Write the list where it lies inside another, whose path is `tag`."""
        return format_list(self, digits, tag)


class PartlyNamed(List):
    """R's list in which some names are empty or repeated, which a dict cannot hold."""

    def __init__(self, items: Sequence[Any] = (), names: Sequence[str] = ()) -> None:
        super().__init__(items)
        self.names = list(names)

    def format_at(self, tag: str, digits: int = 7) -> str:
        return format_list(self, digits, tag, self.names)


@dataclass(frozen=True)
class RArray:
    """A vector, factor or matrix."""

    mode: str  # one of `MODES`, or "factor"
    data: Array  # doubles with NaN for NA, which for a factor are codes from 1; or str and None
    names: tuple[Names, ...] = (None,)
    levels: pd.CategoricalDtype | None = None
    source: Any = None  # the value that was read, whose form the result keeps where it can

    @property
    def flat(self) -> Array:
        return self.data.ravel("F")

    @property
    def is_matrix(self) -> bool:
        return self.data.ndim == 2

    @property
    def missing(self) -> Array:
        return np.asarray(pd.isna(self.data))

    @property
    def keys(self) -> Array:
        """Return values that are equal where R's ``match`` finds them so: NaN is not NA."""
        if self.mode == "character":
            return self.data
        return np.where(self.missing, np.copysign(np.nan, self.data), self.data + 0.0).view(
            np.int64
        )

    def holding(self, mode: str, data: Array) -> "RArray":
        """Return other values in the same shape, with the same names."""
        return RArray(mode, data.reshape(self.data.shape, order="F"), self.names, None, self.source)

    def as_vector(self) -> "RArray":
        """Forget a matrix's dimensions."""
        return RArray(self.mode, self.flat) if self.is_matrix else self

    def take(self, positions: Array) -> "RArray":
        """Return the elements at 0-based positions. Beyond the ends they are NA."""
        vector = self.as_vector()
        data = np.append(vector.data, np.array([self.na], vector.data.dtype))
        inside = np.where((positions < 0) | (positions >= len(data)), -1, positions)
        (names,) = vector.names
        if names is not None:
            names = np.array([*names, None], dtype=object)[inside].tolist()
        return RArray(self.mode, data[inside], (names,), self.levels)

    @property
    def na(self) -> Any:
        return None if self.mode == "character" else np.nan

    def numbers(self) -> Floats:
        """Return the values for arithmetic, which refuses text and factors."""
        if self.mode not in NUMERIC_KINDS:
            raise TypeError(f"non-numeric argument: it is a {self.mode} vector")
        return self.data

    def as_mode(self, mode: str) -> "RArray":
        """Convert as R's ``as.character``, ``as.double`` and the others do, keeping the names."""
        data = self.data
        if mode == self.mode:
            return self
        if mode == "character":
            _, first, codes = np.unique(
                self.keys.ravel("F"), return_index=True, return_inverse=True
            )
            distinct, missing = np.ravel(self.plain(), "F")[first], self.missing.ravel("F")[first]
            cells = zip(distinct, missing, strict=True)
            texts = [None if _is_na(cell, absent) else as_text(cell) for cell, absent in cells]
            return self.holding(mode, np.array(texts, dtype=object)[codes])
        if self.mode == "character":
            data = pd.to_numeric(pd.Series(self.flat), errors="coerce").to_numpy(np.float64)
            if np.isnan(data).sum() > self.missing.sum():
                warn("NAs introduced by coercion")
        if mode == "logical":
            data = np.abs(np.sign(data))
        return self.holding(mode, np.trunc(data) if mode == "integer" else data)

    def plain(self) -> Any:
        """Return the values without names, in their natural dtype."""
        if self.levels is not None:
            codes = np.nan_to_num(self.data).astype(np.int64) - 1
            return pd.Categorical.from_codes(codes, dtype=self.levels)
        if self.mode == "character" and not self.data.size:
            return self.data.astype(str)  # no element is there to show that it is text
        if self.mode in ("double", "character"):
            return self.data.copy()
        if self.mode == "integer":
            return self.data.astype(np.int64) if np.isfinite(self.data).all() else self.data.copy()
        truths = self.data == 1
        return (
            np.where(self.missing, np.nan, truths.astype(object)) if self.missing.any() else truths
        )

    def write(self) -> Any:
        """Return the Python value. It is a scalar or a pandas object if the source was."""
        values, source = self.plain(), self.source
        if follows(source, Triangle) and self.mode == "double":
            return source.with_values(values)
        if follows(source, CountTable):
            return source.with_counts(values)
        labelled = isinstance(source, pd.Series | pd.DataFrame) or any(
            names is not None for names in self.names
        )
        if self.is_matrix:
            return r_matrix(values, *self.names) if labelled else values
        if labelled:
            return pd.Series(values, index=self.names[0], dtype=values.dtype)
        is_scalar = source is not None and np.isscalar(source) and len(values) == 1
        return values[0] if is_scalar and self.levels is None and values[0] is not None else values


def read(x: Any) -> RArray:
    """Return a vector, a factor or a matrix as R sees it. A data frame becomes a matrix."""
    if isinstance(x, RArray):
        return x
    if x is None:
        return RArray("logical", np.empty(0))
    if is_list(x):
        raise TypeError("this needs a vector or a matrix, and not a list")
    if type(x) in _MODES_OF_SCALARS:  # the commonest case in a loop
        return RArray(_MODES_OF_SCALARS[type(x)], np.array([float(x)]), source=x)
    if type(x) is np.ndarray and x.dtype == np.float64 and x.ndim in (1, 2):
        return RArray("double", x, (None,) * x.ndim, source=x)
    if isinstance(x, pd.Index) and holds_row_numbers(x):
        return RArray("character", np.array(r_labels(x, len(x)), dtype=object))
    if (
        isinstance(x, pd.Series | np.ndarray)
        and follows(x, HasRValue)
        and not follows(x, CountTable)
    ):
        return read(x.r_value())
    if is_frame(x) and x.shape[1]:
        return replace(read(as_matrix(x)), source=x)
    if np.ndim(x) > 2 or (follows(x, CountTable) and x.ndim == 2 and x.columns.nlevels > 1):
        raise TypeError("arrays of more than two dimensions are not supported")
    if np.ndim(x) == 2:
        flat = read(np.asarray(x).ravel("F"))
        is_labelled = isinstance(x, pd.DataFrame)
        names = tuple(map(_with_na, matrix_names(x), x.axes)) if is_labelled else (None, None)
        names = (x.row_names(), names[1]) if follows(x, HasRowNames) else names
        return RArray(flat.mode, flat.data.reshape(np.shape(x), order="F"), names, None, x)
    if type(x) is np.ndarray and x.dtype == object and x.size and all(item is None for item in x):
        return RArray("character", x, source=x)  # a logical NA would be NaN
    column = as_series(x)
    if holds_lists(column):
        raise TypeError("this needs a vector or a matrix, and not a column of lists")
    kind, own_names = column_kind(column), (axis_names(column.index),)
    if kind in ("factor", "ordered"):
        return RArray("factor", column_numbers(column), own_names, column.dtype, x)
    if kind == "character":
        texts = [None if pd.isna(item) else as_text(item) for item in column.tolist()]
        return RArray(kind, np.array(texts, dtype=object), own_names, None, x)
    return RArray(kind, column_numbers(column), own_names, None, x)


def elements(x: Any) -> RArray:
    """Return all the values of whatever users pass, nested lists too, column after column."""
    x = from_foreign(x)
    is_bare_table = not isinstance(x, pd.DataFrame) and np.ndim(x) > 1
    return read(np.ravel(x, order="F") if is_bare_table else x).as_vector()


def axis_names(index: pd.Index) -> Names:
    """Return R's names for a vector's index."""
    return _with_na(r_names(index), index)


def with_fixed_row_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """Turn automatic row numbers into names, as R does when it picks rows."""
    if not is_automatic(frame.index):
        return frame
    return frame.set_axis(pd.Index(np.arange(len(frame)), name=ROW_NUMBERS))


def text_vector(texts: Sequence[str | None]) -> Array:
    return RArray("character", np.array(texts, dtype=object)).plain()


def is_frame(x: Any) -> bool:
    """Tell a data frame from the DataFrames that stand for matrices, loadings and tables."""
    return isinstance(x, pd.DataFrame) and not follows(x, HasOwnText) and not is_r_matrix(x)


def is_list(x: Any) -> bool:
    if type(x) is list:
        return not all(map(pd.api.types.is_scalar, x))
    return isinstance(x, List | Mapping | Result)


def list_items(x: Any) -> tuple[list[Any], Names]:
    """Return a list's elements, a frame's columns or a vector's values, and their names."""
    if is_frame(x):
        return [column_of(x, j) for j in range(x.shape[1])], r_names(x.columns)
    if isinstance(x, Mapping | Result):
        return [_component(x, name) for name in x], [as_text(name) for name in x]
    if is_list(x):
        return list(x), list(x.names) if isinstance(x, PartlyNamed) else None
    vector = read(x).as_vector()
    values = vector.plain()
    if vector.levels is not None:
        return [values[i : i + 1] for i in range(len(values))], vector.names[0]
    return list(values), vector.names[0]


def make_list(items: Sequence[Any], names: Names) -> Any:
    if names is None or not any(names):
        return List(items)
    if len(set(names) - {""}) < len(names):
        return PartlyNamed(items, names)
    return dict(zip(names, items, strict=True))


def holds_lists(column: pd.Series) -> bool:
    """Tell a column whose cells are whole values, such as fits or frames."""
    if column.dtype != object or pd.api.types.infer_dtype(column) in ("string", "boolean"):
        return False
    return not all(map(pd.api.types.is_scalar, column))


def column_of(frame: pd.DataFrame, position: int) -> Any:
    """Return a column without the frame's row names, as R does."""
    column = frame.iloc[:, position]
    if holds_lists(column):
        return List(column.tolist())
    return column.reset_index(drop=True).rename(frame.columns[position])


def make_frame(columns: Sequence[Any], names: Sequence[str], rows: Any) -> pd.DataFrame:
    """Join columns by position. Without `rows`, they get R's automatic numbers."""
    arrays = list(map(read, columns))
    plain = [array.data if array.mode == "double" else array.plain() for array in arrays]
    if rows is None:
        rows = row_numbers(len(plain[0]) if plain else 0)
    if not plain:
        return pd.DataFrame(index=rows, columns=pd.Index(names))
    if all(values.dtype == np.float64 for values in plain):  # far quicker for a wide table
        return pd.DataFrame(np.array(plain).T, index=rows, columns=pd.Index(names), copy=False)
    kept = [pd.Series(v, dtype=object) if v.dtype == object else v for v in plain]  # not inferred
    frame = pd.DataFrame(dict(enumerate(kept)))
    frame.columns, frame.index = pd.Index(names), rows
    return frame


def common_mode(arrays: Sequence[RArray]) -> str:
    """Return the mode that holds them all. A factor counts as its codes."""
    modes = ["integer" if array.mode == "factor" else array.mode for array in arrays]
    return max(modes, key=MODES.index, default="logical")


def _component(x: Any, name: Any) -> Any:
    """Return a list's element. A PCA's scores get R's column names even if they are an array."""
    value = x[name]
    if isinstance(x, Result) and type(value) is int:
        return np.int64(value)
    if isinstance(x, Result) and isinstance(value, np.ndarray) and name in AXES_OF_SCORES:
        axes = getattr(x, AXES_OF_SCORES[name], None)
        if isinstance(axes, pd.DataFrame) and axes.shape[1:] == value.shape[1:]:
            return r_matrix(value.copy(), None, axes.columns)
    return value


def _with_na(names: Names, index: pd.Index) -> Names:
    if names is None or index.nlevels > 1:
        return names
    return [None if absent else name for name, absent in zip(names, index.isna(), strict=True)]


def _is_na(cell: Any, absent: bool) -> bool:
    return absent and not (isinstance(cell, float) and np.signbit(cell))  # NaN becomes "NaN"
