"""``ftable``: a table of several variables on one page."""

import itertools
from typing import Any

from rparity.base.tables import Table, table
from rparity.numerics.types import Array
from rparity.values.layout import pad
from rparity.values.printing import format_cells


class FlatTable:
    """The counts of a table, with its last variable across and all others down."""

    r_class = ("ftable",)

    def __init__(self, counts: Table) -> None:
        self.counts = counts

    def r_value(self) -> Array:
        values = self.counts.r_value().values
        return values.reshape(-1, values.shape[-1])

    def format(self, digits: int = 7) -> str:
        *down, across = self.counts.r_value().names
        *titles, last = (
            str(name or "").strip() for name in (self.counts.index.name, *self.counts.columns.names)
        )
        places = list(itertools.product(*(range(len(levels)) for levels in down)))
        columns = [  # a level is written only on the first of its rows
            pad(["", title, *("" if any(at[k + 1 :]) else levels[at[k]] for at in places)])
            for k, (title, levels) in enumerate(zip(titles, down, strict=True))
        ]
        columns.append(pad([last, *[""] * (len(places) + 1)]))
        cells = format_cells(self.r_value().ravel(), digits)
        for j, level in enumerate(across):
            columns.append(pad([level, "", *cells[j :: len(across)]], right=True))
        return "\n".join(map(" ".join, zip(*columns, strict=True)))

    def __repr__(self) -> str:
        return self.format()


def ftable(x: Any, *others: Any) -> FlatTable:
    """Return R's ``ftable`` of a table, of a frame's columns, or of several vectors."""
    if isinstance(x, str):
        raise TypeError("ftable takes no formula: use ftable(xtabs(formula, data))")
    counts = x if isinstance(x, Table) and not others else table(x, *others)
    if not isinstance(counts, Table):
        raise ValueError("ftable needs at least two variables")
    return FlatTable(counts)
