"""What a script shows about a value: enough to tell when plain Python gives R's answer."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Literal, TypeAlias

import pandas as pd

from rparity.core.columns import column_kind
from rparity.core.labels import is_automatic
from rparity.datasets import data

# "any" is some R value, which `rparity.r` handles when it runs. "unknown" is a value that no
# translated line has made, so that nothing may be assumed about it.
Shape: TypeAlias = Literal[
    "scalar", "vector", "matrix", "frame", "result", "function", "ggplot", "any", "unknown"
]


@dataclass(frozen=True)
class Kind:
    """None, in any field, means that the script does not show it."""

    shape: Shape
    mode: str | None = None  # as Python holds it: logical, integer, double, character or factor
    held: Literal["python", "numpy", "pandas"] | None = None
    dims: tuple[int | None, ...] | None = None
    finite: bool | None = None  # whether it is free of NA, NaN and Inf
    named: bool | None = None  # whether its elements or rows have names
    columns: tuple[tuple[str, "Kind"], ...] | None = None
    constant: Any = None  # a scalar's value, or a tuple of a vector's
    detail: Any = None  # a result's class, or a user function's signature

    @property
    def is_numeric(self) -> bool:
        return self.mode in ("integer", "double")

    def extent(self, axis: int) -> int | None:
        return self.dims[axis] if self.dims else None


ANY = Kind("any")
UNKNOWN = Kind("unknown")
NUMBER = Kind("scalar", "double", "numpy")


def either(a: Kind, b: Kind) -> Kind:
    """Return what is known of a value that has one kind or the other."""
    if a.shape != b.shape or (a.detail is not b.detail and a.shape != "function"):
        return UNKNOWN if "unknown" in (a.shape, b.shape) else ANY
    differing = [f.name for f in fields(Kind) if getattr(a, f.name) != getattr(b, f.name)]
    forgotten: dict[str, Any] = dict.fromkeys(differing)
    return replace(a, **forgotten)


def frame_of(columns: tuple[tuple[str, Kind], ...], rows: int | None, named: bool | None) -> Kind:
    """Return the kind of a data frame whose columns are known."""
    modes = {kind.mode for _, kind in columns}
    mode = "double" if modes == {"double"} else None
    finite = all(kind.finite for _, kind in columns) or None
    return Kind("frame", mode, "pandas", (rows, len(columns)), finite, named, columns)


@cache
def dataset_kind(name: str) -> Kind:
    frame = data(name)
    if not isinstance(frame, pd.DataFrame):
        return ANY
    columns = tuple(
        (label, Kind("vector", column_kind(column), finite=bool(column.notna().all()) or None))
        for label, column in frame.items()
    )
    return frame_of(columns, len(frame), not is_automatic(frame.index))
