"""What a class can offer, so that this folder handles it without knowing the class itself."""

import sys
from collections.abc import Iterator
from typing import Any, Protocol, TypeGuard, runtime_checkable


@runtime_checkable
class ForeignTable(Protocol):
    """A table or a column of Polars or Arrow."""

    def to_pandas(self) -> Any: ...


@runtime_checkable
class Triangle(Protocol):
    """One value for each pair of objects, as in a `Dist`."""

    def square(self) -> Any: ...

    def with_values(self, values: Any) -> Any: ...


@runtime_checkable
class CountTable(Protocol):
    """The result of ``table`` or ``xtabs``."""

    def with_counts(self, counts: Any) -> Any: ...


@runtime_checkable
class ClassedMatrix(Protocol):
    """A matrix that keeps its class in arithmetic, as loadings do."""

    def with_cells(self, values: Any) -> Any: ...


@runtime_checkable
class HasOwnText(Protocol):
    """A value that R prints in a way of its own."""

    def format(self, digits: int) -> str: ...


@runtime_checkable
class HasAttributes(Protocol):
    """A value with R attributes besides its names, dimensions, levels and class."""

    def r_attributes(self) -> dict[str, Any]: ...


@runtime_checkable
class HasRValue(Protocol):
    """A value that R holds in another form than Python does."""

    def r_value(self) -> Any: ...


@runtime_checkable
class HoldsCutTree(Protocol):
    """A clustering that was made by cutting a tree."""

    def tree_and_k(self) -> tuple[Any, int]: ...


@runtime_checkable
class HasRowNames(Protocol):
    """A matrix whose row names in R are not its index."""

    def row_names(self) -> list[str] | None: ...


@runtime_checkable
class Components(Protocol):
    """An R list with a class, as every `Result` is."""

    def prints_as_list(self) -> bool: ...

    def __iter__(self) -> Iterator[str]: ...

    def __getitem__(self, name: str) -> Any: ...


def follows(x: object, protocol: type) -> TypeGuard[Any]:
    """Tell whether the class of `x` has a protocol's methods.

    ``isinstance`` would ask the value itself, and so take a frame's column for a method.
    """
    return issubclass(type(x), protocol)


def is_ggplot(x: object) -> TypeGuard[Any]:
    """Tell whether a value is one or several plots of plotnine, without importing it."""
    plotnine = sys.modules.get("plotnine")
    composition = sys.modules.get("plotnine.composition")
    if composition is not None and isinstance(x, composition.Compose):
        return True
    return plotnine is not None and isinstance(x, plotnine.ggplot)
