"""R's printed text for a triangle of pairs. Only the rows that R shows are ever written out."""

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.values.layout import MAX_PRINT, lay_matrix, pad
from rparity.values.numbers import format_numbers
from rparity.values.printing import _escape_all, _omitted

_BLOCK = 2**20


def format_triangle(
    values: Floats, labels: list[str], diagonal: float, digits: int, diag: bool, upper: bool
) -> str:
    """Write the pairs of the labelled objects, with one number format throughout."""
    n, cut = len(labels), int(not (diag or upper))
    size = n - cut  # without the diagonal, the first row and the last column would be blank
    rows, columns = np.arange(cut, cut + min(size, MAX_PRINT // size)), np.arange(size)[:, None]
    low, high = np.minimum(rows, columns), np.maximum(rows, columns)
    filled = (rows > columns) | (upper & (rows < columns))
    shown = values[(low * (2 * n - low - 3) // 2 + high - 1)[filled]]
    codes, distinct = pd.factorize(shown.view(np.int64))  # by bits, which keep NA and NaN apart
    others = _deciding_values(values, digits) if len(rows) < size else np.zeros(0)
    texts = format_numbers(np.concatenate((distinct.view(np.float64), others, [diagonal])), digits)
    cells = np.full(filled.shape, " " * len(texts[0]), dtype=object)
    cells[filled] = np.array(texts, dtype=object)[codes]
    if diag:
        cells[rows == columns] = texts[-1]
    names = _escape_all(labels)
    table = lay_matrix(cells.tolist(), pad(names[cut:])[: len(rows)], names[:size])
    return table + _omitted(size - len(rows), "rows")


def _deciding_values(values: Floats, digits: int) -> Floats:
    """Return a few of the values, which call for the same number format as all of them.

    Once a value needs all its digits, only smaller ones can ask for more decimals.
    """
    kept, enough = [], np.inf
    for start in range(0, len(values), _BLOCK):
        block = values[start : start + _BLOCK]
        finite = block[np.isfinite(block)]
        for value in np.abs(finite[:: max(1, len(finite) // 200)]).tolist():
            if value < enough and not f"{value:.{digits - 1}e}".partition("e")[0].endswith("0"):
                enough = value
        small = block[~(np.abs(block) > enough) | np.isinf(block)]
        kept += [pd.unique(small.view(np.int64)).view(np.float64)]
        kept += [np.array([finite.min(initial=0), finite.max(initial=0)])]
    return np.concatenate(kept)
