"""What R would take a pandas column for, and its values as R would hold them."""

from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from rparity.numerics.types import Array, Data, Floats
from rparity.values.collation import collation_key
from rparity.values.numbers import as_text
from rparity.values.protocols import ForeignTable, follows

Kind: TypeAlias = Literal["double", "integer", "logical", "factor", "ordered", "character", "other"]
NUMERIC_KINDS = ("double", "integer", "logical")

_KIND_OF_DTYPE: dict[str, Kind] = {"f": "double", "i": "integer", "u": "integer", "b": "logical"}
_KIND_OF_CONTENT: dict[str, Kind] = {
    "floating": "double",
    "mixed-integer-float": "double",
    "decimal": "double",
    "integer": "integer",
    "boolean": "logical",
    "empty": "logical",
    "string": "character",
    "mixed": "character",
    "mixed-integer": "character",
}


def from_foreign(x: Data) -> Data:
    """Turn a Polars or Arrow table or column, or a dict of columns, into pandas."""
    if isinstance(x, np.ndarray):  # pandas works only in the processor's own byte order
        return x if x.dtype.isnative else x.astype(x.dtype.newbyteorder("="))
    if isinstance(x, pd.DataFrame | pd.Series | list):
        return x
    if follows(x, ForeignTable):
        return x.to_pandas()
    return pd.DataFrame(x) if isinstance(x, dict) else x


def as_series(x: Data, name: str = "x") -> pd.Series:
    """Return a vector as a Series. A single row or column of a matrix counts as a vector."""
    x = from_foreign(x)
    if isinstance(x, pd.Series):
        return x
    if isinstance(x, pd.DataFrame) and x.shape[1] == 1:
        return x.iloc[:, 0]
    if isinstance(x, pd.MultiIndex):
        x = x.to_flat_index()
    if isinstance(x, pd.Categorical | pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(x, copy=False).reset_index(drop=True)
    if isinstance(x, np.ma.MaskedArray):
        return pd.Series(x.ravel())
    values = np.asarray(x)
    if values.dtype.kind in "US" and not isinstance(x, np.ndarray):
        values = np.asarray(x, dtype=object)  # or a NaN among strings would become "nan"
    if sum(extent != 1 for extent in values.shape) > 1:
        raise ValueError(f"'{name}' must be a vector (got shape {values.shape})")
    return pd.Series(values.ravel(), copy=False)


def column_kind(column: pd.Series) -> Kind:
    """Return R's type for a column, whatever its numpy, nullable or Arrow dtype."""
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return "ordered" if dtype.ordered else "factor"
    if isinstance(dtype, pd.StringDtype):
        return "character"
    if dtype.kind in _KIND_OF_DTYPE:
        return _KIND_OF_DTYPE[dtype.kind]
    if dtype.kind in "mMc":
        return "other"
    if column.empty:  # logicals are objects only beside NA, so this was text
        return "character"
    present = column.dropna().to_numpy(dtype=object)
    return _KIND_OF_CONTENT.get(infer_dtype(present), "other")


def column_numbers(column: pd.Series) -> Floats:
    """Return a column as doubles with NaN for NA. Factors and text give their codes, from 1."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in _KIND_OF_DTYPE:
        return column.to_numpy(dtype=np.float64)
    kind = column_kind(column)
    if kind in NUMERIC_KINDS:
        return column.to_numpy(dtype=np.float64, na_value=np.nan)
    if kind == "other":
        raise TypeError(
            f"column {column.name!r} holds {column.dtype} values, which are neither numbers nor "
            "text; convert or drop it"
        )
    codes = as_factor(column).codes
    return np.where(codes < 0, np.nan, codes + 1.0)


def cycled(values: Any, n: int) -> Array:
    """Repeat values to length `n`, as ``np.resize`` does, but quickly for a short vector too."""
    flat = np.ravel(values)
    return np.tile(flat, -(-n // flat.size))[:n] if flat.size else np.zeros(n, flat.dtype)


def as_factor(x: Data) -> Any:
    """Return a vector as a ``pd.Categorical`` with R's levels: its own, or the sorted values."""
    column = as_series(x)
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array
    if column_kind(column) != "character":
        codes, levels = pd.factorize(column, sort=True)
        return pd.Categorical.from_codes(codes, levels, validate=False)
    if column.dtype == object:
        column = column.map(as_text, na_action="ignore")
    codes, levels = pd.factorize(column)
    unsorted = pd.Categorical.from_codes(codes, levels, validate=False)
    return unsorted.reorder_categories(sorted(levels, key=collation_key))
