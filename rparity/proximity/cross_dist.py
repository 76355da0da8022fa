"""The distances between the rows of two tables, as proxy's ``dist(x, y)`` gives them."""

from typing import Any

import numpy as np

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data
from rparity.proximity.dist import Points
from rparity.values.arguments import match_choice
from rparity.values.vectors import RArray, read

MEASURES = ("euclidean", "manhattan", "maximum")


def cross_dist(x: Data, y: Data, method: str = "euclidean") -> Any:
    """Return a matrix with the distance from each row of `x` to each row of `y`.

    >>> cross_dist(np.array([[0, 0], [3, 0]]), np.array([[3, 4]])).tolist()
    [[5.0], [4.0]]
    """
    method, first, second = match_choice(method, MEASURES, "method"), read(x), read(y)
    if not (first.is_matrix and second.is_matrix and first.data.shape[1] == second.data.shape[1]):
        raise ValueError("x and y must be conform in columns: give two tables of the same width")
    n, m = len(first.data), len(second.data)
    require_memory(16 * m * (n + m), f"the distances of {n:,} rows to {m:,}", "Use fewer rows.")
    block = np.empty((m, n + m))
    Points.of(np.vstack([second.numbers(), first.numbers()]), method).fill_rows(0, block)
    return RArray("double", block[:, m:].T.copy(), (first.names[0], second.names[0])).write()
