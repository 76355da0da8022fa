"""What a script shows about a value: enough to tell when plain Python gives R's answer."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Literal, TypeAlias

import pandas as pd

from rparity.datasets import data
from rparity.values.columns import column_kind
from rparity.values.labels import is_automatic

# "any" is some R value, which `rparity.r` handles when it runs, and "nullable" one that may well
# be NULL. "unknown" is a value that no translated line has made, so nothing may be assumed of it.
Shape: TypeAlias = Literal[
    "scalar",
    "vector",
    "matrix",
    "frame",
    "result",
    "function",
    "ggplot",
    "any",
    "nullable",
    "unknown",
]


@dataclass(frozen=True)
class Kind:
    """None, in any field, means that the script does not show it."""

    shape: Shape
    mode: str | None = None  # as Python holds it; a number is an integer or a double
    held: Literal["python", "numpy", "pandas"] | None = None
    dims: tuple[int | None, ...] | None = None
    finite: bool | None = None  # whether it is free of NA, NaN and Inf
    named: bool | None = None  # whether its elements or rows have names
    columns: tuple[tuple[str, "Kind"], ...] | None = None  # or some of a result's components
    bounds: tuple[int, int] | None = None  # the least and the most that an integer can be
    constant: Any = None  # a scalar's value, or a tuple of a vector's
    detail: Any = None  # a result's class, or a user function's signature

    @property
    def is_numeric(self) -> bool:
        return self.mode in ("integer", "double", "number")

    @property
    def constants(self) -> tuple[Any, ...]:
        return self.constant if isinstance(self.constant, tuple) else (self.constant,)

    def form(self) -> "Kind":
        """Forget the values."""
        return replace(self, constant=None, bounds=None)

    def extent(self, axis: int) -> int | None:
        return self.dims[axis] if self.dims else None


ANY = Kind("any")
NULLABLE = Kind("nullable")
UNKNOWN = Kind("unknown")
SOME_FRAME = Kind("frame", held="pandas")


def either(a: Kind, b: Kind) -> Kind:
    """Return what is known of a value that has one kind or the other."""
    if a.shape != b.shape or (a.detail is not b.detail and a.shape != "function"):
        return UNKNOWN if "unknown" in (a.shape, b.shape) else ANY
    differing = [f.name for f in fields(Kind) if getattr(a, f.name) != getattr(b, f.name)]
    forgotten: dict[str, Any] = dict.fromkeys(differing)
    if "mode" in differing and a.is_numeric and b.is_numeric:
        forgotten["mode"] = "number"
    if "mode" in differing:  # Python takes True, 1 and 1.0 for equal
        forgotten["constant"] = None
    return replace(a, **forgotten)


def column_names(kind: Kind) -> list[str]:
    """Return the names of a frame's columns, or none if they are not known."""
    return [name for name, _ in kind.columns or ()] if kind.shape == "frame" else []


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
