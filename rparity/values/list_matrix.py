"""R's matrix whose cells are a list's elements, as ``sapply`` and ``cbind`` make from lists."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rparity.values.layout import lay_matrix
from rparity.values.printing import format_cells
from rparity.values.vectors import List, Names, is_frame, is_list, list_items, read


class ListMatrix(List):
    """The cells, column after column, with the matrix's `shape` and the `names` of its sides."""

    def __init__(
        self,
        cells: Sequence[Any] = (),
        shape: tuple[int, int] = (0, 0),
        names: tuple[Names, ...] = (None, None),
    ) -> None:
        super().__init__(cells)
        self.shape, self.names = shape, names

    def places(self) -> Any:
        """Return a matrix of the same shape that holds each cell's position in the list."""
        return np.arange(len(self)).reshape(self.shape, order="F")

    def transposed(self) -> "ListMatrix":
        cells = [self[place] for place in self.places().ravel()]
        return ListMatrix(cells, self.shape[::-1], self.names[::-1])

    def format(self, digits: int = 7) -> str:
        columns = [[_cell(self[place], digits) for place in column] for column in self.places().T]
        return lay_matrix(columns, *self.names, right=False)


def _cell(value: Any, digits: int) -> str:
    """Write a single value, or else its kind and its length."""
    if value is None:
        return "NULL"
    if is_list(value) or is_frame(value):
        return f"{'data.frame' if is_frame(value) else 'list'},{len(list_items(value)[0])}"
    vector = read(value).as_vector()
    if vector.data.size == 1:
        return format_cells(vector.plain(), digits, quote=vector.mode == "character")[0]
    return f"{vector.mode.replace('double', 'numeric')},{vector.data.size}"
