"""The Series that `apply` hands to a user's function.

pandas takes longer to make one Series, or to find its maximum, than R takes for a whole row. So a
`Row` answers the commonest questions from the whole matrix, and turns into an ordinary Series as
soon as anything else is asked of it.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Array

_SUMMARIES = frozenset({"min", "max", "sum", "mean", "median", "var", "std"})
_FEWEST_ROWS = 20  # for fewer, summing up the whole matrix saves nothing
_own = object.__getattribute__


def each_as_series(rows: Array, names: pd.Index) -> Iterator[pd.Series]:
    """Yield each row of a matrix as a Series with these `names`. Changing one harms nothing."""
    table, done = _Table(rows, names), 0
    if rows.dtype.kind in "fi" and len(rows) >= _FEWEST_ROWS:
        for done in range(1, len(rows) + 1):
            row = object.__new__(Row)
            object.__setattr__(row, "_place", (table, done - 1))
            yield row
            if type(row) is not Row:  # the function needs more, and so it will of the other rows
                break
    if done < len(rows):
        yield from (series for _, series in table.frame.iloc[:, done:].items())


class _Table(dict[str, list[Any]]):
    """A copy of the rows, and each summary of them that has been asked for."""

    def __init__(self, rows: Array, names: pd.Index) -> None:
        self.rows, self.names = rows.copy("C"), names

    def __missing__(self, summary: str) -> list[Any]:
        self[summary] = list(getattr(self.frame, summary)().to_numpy())
        return self[summary]

    @cached_property
    def frame(self) -> pd.DataFrame:
        """The rows as nameless columns, which pandas hands out sooner than it makes new Series."""
        nameless = pd.Index(np.full(len(self.rows), None), dtype=object)
        return pd.DataFrame(self.rows.T, self.names, nameless, copy=False)

    @cached_property
    def positions(self) -> dict[Any, int]:
        return {name: j for j, name in enumerate(self.names)} if self.names.is_unique else {}


class Row(pd.Series):  # type: ignore[misc]
    """A Series whose contents pandas has not built yet."""

    def __getitem__(self, key: Any) -> Any:
        table, i = _own(self, "_place")
        if type(key) is str and key in table.positions:
            return table.rows[i, table.positions[key]]
        return as_plain_series(self)[key]

    def __getattribute__(self, name: str) -> Any:
        if name not in _SUMMARIES:
            return getattr(as_plain_series(self), name)

        def summary(*args: Any, **options: Any) -> Any:
            if args or options or type(self) is not Row:
                return getattr(as_plain_series(self), name)(*args, **options)
            table, i = _own(self, "_place")
            return table[name][i]

        return summary


def as_plain_series(row: Any) -> Any:
    """Turn a `Row` into an ordinary Series, in place. Return any other value as it is."""
    if type(row) is Row:
        table, i = _own(row, "__dict__").pop("_place")
        object.__setattr__(row, "__class__", pd.Series)
        pd.Series.__init__(row, table.rows[i], table.names)
    return row
