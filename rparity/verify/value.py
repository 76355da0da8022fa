"""The one form in which R's values and Python's are compared."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

import numpy as np

from rparity.numerics.types import Array

Names: TypeAlias = tuple[str, ...] | None
NUMBER_TYPES = ("logical", "integer", "double")
ARRAY_TYPES = (*NUMBER_TYPES, "character", "factor")
_WITHOUT_DATA = {
    "NULL": "NULL",
    "graphics": "a by-product of drawing",
    "description": "the text of str or glimpse",
    "unfitted model": "a model that was never fitted",
}
# What an array's elements stand for, where the recorder could tell.
Role: TypeAlias = Literal["row numbers", "positions"] | None


class RowNumbers(tuple[str, ...]):
    """Names that are a data frame's row numbers, which pandas counts from 0."""

    __slots__ = ()


@dataclass(frozen=True, eq=False)
class Value:
    """An array, a list, a data frame, or something that holds no data.

    `type` is one of `ARRAY_TYPES`, ``"list"``, ``"frame"``, ``"NULL"``, ``"function"`` or
    ``"language"``. Any other type names a value that cannot be compared.
    """

    type: str
    # Arrays: doubles with NaN for NA or, for text and factors, objects with None for NA.
    array: Array = field(default_factory=lambda: np.empty(0))
    items: tuple["Value", ...] = ()  # a list's components, or a frame's columns
    names: tuple[Names, ...] = (None,)  # for each axis; a frame has rows, then columns
    levels: Names = None
    classes: tuple[str, ...] = ()
    attributes: dict[str, "Value"] = field(default_factory=dict)
    bare: bool = False  # a Python array or list, which has no way to carry names
    partial: bool = False  # another library's result, which need not have all of R's components
    role: Role = None
    keys: tuple["Value", ...] = ()  # the levels of a pandas MultiIndex

    @property
    def is_array(self) -> bool:
        return self.type in ARRAY_TYPES

    @property
    def is_numeric(self) -> bool:
        return self.type in NUMBER_TYPES

    @property
    def components(self) -> dict[str, "Value"]:
        """Return a list's named components."""
        return dict(zip(self.names[-1] or (), self.items, strict=False))

    def arrays(self) -> Iterator["Value"]:
        """Yield this value if it is an array, or else the arrays in it at any depth."""
        if self.is_array:
            yield self
        for item in self.items:
            yield from item.arrays()

    def holds_data(self) -> bool:
        """Tell data from a handle, such as a function, an environment or a drawing."""
        if self.items:
            return any(item.holds_data() for item in self.items)
        return self.is_array or self.type in ("list", "frame")

    def largest(self) -> float:
        """Return the largest finite magnitude among all its numbers."""
        numbers = (value.array for value in self.arrays() if value.is_numeric)
        return max((largest_of(array) for array in numbers), default=0.0)

    def with_components(self, **changed: "Value") -> "Value":
        items = [
            changed.get(name, item)
            for name, item in zip(self.names[-1] or (), self.items, strict=True)
        ]
        return replace(self, items=tuple(items))

    @property
    def height(self) -> int:
        """Return how many rows this has as a column of a frame."""
        return len(self.items) if self.type == "list" else len(self.array)

    def with_array(self, array: Any) -> "Value":
        return replace(self, array=array)

    def as_array(self) -> "Value":
        """Stack a frame's columns, or a list's equal rows, if they are alike; else return self."""
        parts = [item.as_array() for item in self.items]
        if not parts or not all(part.is_array for part in parts):
            return self
        if len({(part.array.shape, part.is_numeric) for part in parts}) > 1:
            return self
        numbers = [kind for kind in NUMBER_TYPES if any(part.type == kind for part in parts)]
        kind = numbers[-1] if numbers else "character"
        stacked = np.stack([part.array for part in parts])
        if self.type == "frame":
            return replace(self, type=kind, array=np.moveaxis(stacked, 0, 1), items=())
        if stacked.shape[1:] == (1,):
            return replace(self, type=kind, array=stacked[:, 0], items=())
        return replace(self, type=kind, array=stacked, items=(), names=self.names + parts[0].names)

    def as_frame(self) -> "Value":
        """Split a matrix, or take a vector or a list of vectors, as a frame; else return self."""
        if self.type == "list":  # in R, a column may be a matrix
            parts = tuple(item.as_array() if item.type == "frame" else item for item in self.items)
            return replace(self, type="frame", items=parts, names=(None, self.names[0]))
        if not self.is_array or self.array.ndim > 2:
            return self
        columns = self.array.T if self.array.ndim == 2 else [self.array]
        items = tuple(
            Value(self.type, column, levels=self.levels, role=self.role) for column in columns
        )
        names = (*self.names, None)[:2]
        return Value("frame", items=items, names=names, attributes=self.attributes, bare=self.bare)

    def as_list(self) -> "Value":
        """Split a vector into its elements, or take a frame's columns; else return self."""
        if self.type == "frame":
            return replace(self, type="list", names=self.names[1:])
        if not self.is_array or self.array.ndim > 1:
            return self
        items = tuple(Value(self.type, element) for element in self.array[:, None])
        return Value("list", items=items, names=self.names, bare=self.bare)

    def describe(self) -> str:
        """Say what this is, for a report."""
        if self.type == "frame":
            rows = self.items[0].height if self.items else 0
            return f"a {rows} x {len(self.items)} data frame"
        if self.type == "list":
            return f"a list of {len(self.items)}"
        if not self.is_array:
            return _WITHOUT_DATA.get(self.type, f"a value of type {self.type}")
        kind = "numeric" if self.type in ("integer", "double") else self.type
        if self.array.ndim == 1:
            return f"a {kind} vector of length {len(self.array)}"
        shape = " x ".join(map(str, self.array.shape))
        return f"a {shape} {kind} {'matrix' if self.array.ndim == 2 else 'array'}"


def largest_of(numbers: Array) -> float:
    """Return the largest finite magnitude."""
    sizes = np.abs(numbers)
    largest = float(sizes.max(initial=0.0))
    return largest if np.isfinite(largest) else float(sizes[np.isfinite(sizes)].max(initial=0.0))


def is_whole(numbers: Array) -> bool:
    """Tell whether all numbers are whole, apart from those that are missing."""
    return bool(((numbers == np.rint(numbers)) | np.isnan(numbers)).all())
