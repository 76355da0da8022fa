"""Dates and times, which are compared as ISO text in UTC."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Array, Floats

_MICROSECONDS = {"Date": 86_400e6, "POSIXct": 1e6}  # in the unit of each of R's classes


def r_times(values: Floats, classes: tuple[str, ...]) -> Array | None:
    """Return the text of R's numbers, if their class makes dates or times of them."""
    unit = next((_MICROSECONDS[name] for name in classes if name in _MICROSECONDS), None)
    if unit is None or np.isinf(values).any():
        return None
    return _texts(np.rint(values * unit).astype("datetime64[us]"))


def python_times(column: Any) -> Array:
    """Return the text of Python's dates and times. Those without a zone count as UTC."""
    return _texts(pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy("datetime64[us]"))


def _texts(instants: Array) -> Array:
    return np.where(np.isnat(instants), None, np.datetime_as_string(instants, "auto"))  # type: ignore[call-overload]
