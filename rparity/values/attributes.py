"""R's attributes, such as ``scaled:center``, on the values that carry them."""

import weakref
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.values.labels import is_automatic, is_r_matrix
from rparity.values.protocols import HasAttributes, follows

_STORED = "r_attributes"
# An array has no room for attributes. They are kept here, under its id, for as long as it lives.
_of_arrays: dict[int, dict[str, pd.Series]] = {}


def set_attribute(frame: pd.DataFrame, name: str, vector: pd.Series) -> None:
    """Attach a vector to a frame. It lapses if the frame's rows are cut or its columns change.

    It is stored as plain tuples, because pandas compares and serialises ``attrs``.
    """
    names = None if is_automatic(vector.index) else tuple(vector.index.tolist())
    stored = (name, _outline(frame), tuple(vector.tolist()), names)
    frame.attrs[_STORED] = (*frame.attrs.get(_STORED, ()), stored)


def set_column_attribute(frame: pd.DataFrame, name: str, values: Floats, named: bool) -> None:
    """Attach a value for each column, `named` by the columns or not."""
    set_attribute(frame, name, pd.Series(values, index=frame.columns if named else None))


def set_array_attributes(array: Floats, vectors: dict[str, pd.Series]) -> None:
    """Attach vectors to this very array. Its copies and views do not have them."""
    _of_arrays[id(array)] = vectors
    weakref.finalize(array, _of_arrays.pop, id(array), None)


def copy_attributes(source: object, frame: pd.DataFrame) -> None:
    """Give a frame the attributes of the matrix that it was copied from."""
    if isinstance(source, pd.DataFrame) and is_r_matrix(source) and _STORED in source.attrs:
        frame.attrs[_STORED] = source.attrs[_STORED]


def attributes(x: object) -> dict[str, Any]:
    """Return R's attributes of a value, apart from its names, dimensions, levels and class.

    A class of ours that has attributes lists them in an ``r_attributes`` method.
    """
    if follows(x, HasAttributes):
        return x.r_attributes()
    if isinstance(x, np.ndarray):
        return {name: vector.copy() for name, vector in _of_arrays.get(id(x), {}).items()}
    if not isinstance(x, pd.DataFrame):
        return {}
    return {
        name: pd.Series(values, index=names and list(names))
        for name, outline, values, names in x.attrs.get(_STORED, ())
        if tuple(outline) == _outline(x)
    }


def _outline(frame: pd.DataFrame) -> tuple[Any, ...]:
    return len(frame), *map(str, frame.columns.tolist())
