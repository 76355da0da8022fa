"""``matrix``: shape a vector, filling by column."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data
from rparity.values.arguments import as_count, as_flag, r_function
from rparity.values.columns import cycled
from rparity.values.conditions import warn
from rparity.values.labels import r_matrix
from rparity.values.list_matrix import ListMatrix
from rparity.values.vectors import List, elements, read


@r_function
def matrix(
    data: Data = np.nan,
    nrow: int | None = None,
    ncol: int | None = None,
    byrow: bool = False,
    dimnames: Sequence[Data] | None = None,
) -> Any:
    """Make a matrix, as R's ``base::matrix`` does: by column, where ``reshape`` fills by row.

    Parameters
    ----------
    data : vector
        It is recycled if it is too short.
    nrow, ncol : int, optional
        One that is left out follows from the other.
    byrow : bool
        Whether to fill row after row. By default, the columns are filled first.
    dimnames : (row names, column names), optional
        Either may be None.

    Returns
    -------
    array, or a DataFrame if there are names

    Examples
    --------
    >>> matrix([1, 2, 3, 4, 5, 6], nrow=2).tolist()
    [[1, 3, 5], [2, 4, 6]]
    """
    if isinstance(data, List):
        places = read(matrix(np.arange(len(data)), nrow, ncol, byrow, dimnames))
        cells = [data[int(place)] for place in places.flat]
        return ListMatrix(cells, places.data.shape, places.names)
    values = np.asarray(elements(data).plain())
    size = len(values)
    n = None if nrow is None else as_count(nrow, "nrow", least=0)
    p = (1 if n is None else None) if ncol is None else as_count(ncol, "ncol", least=0)
    if n is None:
        n = -(-size // p) if p else 0
    if p is None:
        p = -(-size // n) if n else 0
    require_memory(8 * n * p, f"a {n:,} by {p:,} matrix", "Make it smaller.")
    _warn_of_misfit(size, n, p)
    filled = values if size == n * p else cycled(values if size else np.nan, n * p)
    if not filled.size and elements(data).mode == "logical":
        filled = filled.astype(bool)  # an empty array of objects would be taken for text
    made = filled.reshape((n, p), order="C" if as_flag(byrow, "byrow") else "F")
    if dimnames is None:
        return made
    names = [*(dimnames.values() if isinstance(dimnames, dict) else dimnames), None][:2]
    for axis, (labels, extent) in enumerate(zip(names, (n, p), strict=True), start=1):
        if labels is not None and np.size(labels) != extent:
            raise ValueError(f"length of 'dimnames' [{axis}] not equal to array extent ({extent})")
    return r_matrix(made, *(None if labels is None else np.ravel(labels) for labels in names))


def _warn_of_misfit(size: int, n: int, p: int) -> None:
    if size <= 1:
        return
    if not n * p:
        warn("non-empty data for zero-extent matrix")
        return
    if n * p % size == 0:
        return
    for extent, side in ((n, "rows"), (p, "columns")):
        if max(size, extent) % min(size, extent):
            warn(
                f"data length [{size}] is not a sub-multiple or multiple of the number of "
                f"{side} [{extent}]"
            )
            return
    warn(f"data length differs from size of matrix: [{size} != {n} x {p}]")
