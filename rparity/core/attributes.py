"""R's attributes, such as ``scaled:center``, on the values that carry them."""

from typing import Any

import pandas as pd

from rparity.core.types import Floats

_COLUMN_ATTRIBUTES = "r_column_attributes"


def set_column_attribute(frame: pd.DataFrame, name: str, values: Floats, named: bool) -> None:
    """Attach a value for each column, `named` by the columns or not. It lapses if the frame is cut.

    It is stored as plain tuples, because pandas compares and serialises ``attrs``.
    """
    stored = (name, frame.shape, tuple(values.tolist()), named)
    frame.attrs[_COLUMN_ATTRIBUTES] = (*frame.attrs.get(_COLUMN_ATTRIBUTES, ()), stored)


def attributes(x: object) -> dict[str, Any]:
    """Return R's attributes of a value, apart from its names, dimensions, levels and class.

    A class of ours that has attributes lists them in an ``r_attributes`` method.
    """
    if hasattr(type(x), "r_attributes"):
        return x.r_attributes()  # type: ignore[attr-defined]
    if not isinstance(x, pd.DataFrame):
        return {}
    return {
        name: pd.Series(values, index=x.columns if named else None)
        for name, shape, values, named in x.attrs.get(_COLUMN_ATTRIBUTES, ())
        if tuple(shape) == x.shape
    }
