"""What the pandas objects that print as R's do have in common."""

from typing import Any

from rparity.values.notebook_display import abridged


class ShownAsInR:
    """Put before Series or DataFrame among the bases of a class that has a ``format`` method."""

    def __repr__(self: Any) -> str:
        return self.format()

    def _repr_html_(self) -> None:
        """Have notebooks show R's text too."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Leave out the middle of a long table in a notebook."""
        printer.text(abridged(repr(self)))

    def __copy__(self: Any, deep: bool = True) -> Any:
        """Keep the class, which pandas drops where what is computed from it is a plain object."""
        return type(self)(self.copy(deep=deep)).__finalize__(self)

    def __deepcopy__(self, memo: object = None) -> Any:
        return self.__copy__()
