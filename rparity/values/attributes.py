"""R's attributes, such as ``scaled:center``, on the values that carry them."""

from typing import Any

import pandas as pd

from rparity.numerics.types import Floats
from rparity.values.labels import is_automatic, is_r_matrix
from rparity.values.protocols import HasAttributes, follows

_STORED = "r_attributes"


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
    if not isinstance(x, pd.DataFrame):
        return {}
    return {
        name: pd.Series(values, index=names and list(names))
        for name, outline, values, names in x.attrs.get(_STORED, ())
        if tuple(outline) == _outline(x)
    }


def _outline(frame: pd.DataFrame) -> tuple[Any, ...]:
    return len(frame), *map(str, frame.columns.tolist())
