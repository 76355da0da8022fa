"""Short ways to show correlations: ``symnum``, and psych's ``lowerMat`` and ``partial.r``."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.covariance import cor
from rparity.base.matrix_algebra import solve
from rparity.base.patterns import abbreviate
from rparity.base.statistics import cov2cor
from rparity.values.arguments import as_count, as_flag
from rparity.values.labels import matrix_names
from rparity.values.layout import WIDTH, lay_matrix, widest
from rparity.values.numbers import format_numbers, round_r
from rparity.values.pandas_display import ShownAsInR
from rparity.values.vectors import RArray, read

_STEPS = (0.3, 0.6, 0.8, 0.9, 0.95)
_SYMBOLS = " .,+*B"
_LEGEND = "0 ‘ ’ 0.3 ‘.’ 0.6 ‘,’ 0.8 ‘+’ 0.9 ‘*’ 0.95 ‘B’ 1"


class Symbols(ShownAsInR, pd.DataFrame):  # type: ignore[misc]
    """The result of `symnum`: a matrix of text that prints with its legend."""

    def r_attributes(self) -> dict[str, Any]:
        return {"legend": _LEGEND}

    def format(self, digits: int = 7) -> str:
        rows, columns = matrix_names(self)
        cells = self.to_numpy().T.tolist()
        table = lay_matrix(cells, rows, columns or [""] * len(cells), right=False)
        return f'{table}\nattr(,"legend")\n[1] {_LEGEND}'


def symnum(x: Any, *, abbr_colnames: bool = True, diag_lower_tri: bool = True) -> Symbols:
    """Return R's ``symnum`` of a correlation matrix: a symbol for the size of each value."""
    matrix = _square(x)
    sizes, (rows, columns) = np.abs(matrix.data), matrix.names
    if not (sizes <= 1 + 1e-5).all():
        raise ValueError("'x' must be between -1 and 1, and have no missing values")
    symbols = np.array([*_SYMBOLS], dtype=object)[np.searchsorted(_STEPS, sizes)]
    symbols[sizes >= 1 - 1e-5] = "1"
    symbols[np.triu_indices(len(sizes), int(as_flag(diag_lower_tri, "diag_lower_tri")))] = ""
    if columns and as_flag(abbr_colnames, "abbr_colnames"):
        columns = read(abbreviate(columns, 1)).flat.tolist()
    return Symbols(symbols, rows, columns, dtype=object)


def lowerMat(R: Any, digits: int = 2) -> Any:
    """Print a matrix's lower triangle, and return what lies below its diagonal, as psych does."""
    matrix, places = _square(R), as_count(digits, "digits", least=0)
    n, (rows, columns) = len(matrix.data), matrix.names
    rows = rows or [f"R{i + 1}" for i in range(n)]
    columns = read(abbreviate(columns or [f"C{j + 1}" for j in range(n)], 5)).flat.tolist()
    cells = np.full((n, n), "", dtype=object)
    lower = np.tril_indices(n)
    cells[lower] = format_numbers(round_r(matrix.data[lower], places), 7, places)
    step = max((WIDTH - widest(rows)) // (places + 4), 1)
    for first in range(0, n, step):
        block = cells[first:, first : first + step].T.tolist()
        print(lay_matrix(block, rows[first:], columns[first : first + step], right=False))
    return matrix.data.T[np.triu_indices(n, 1)]


def lowerCor(x: Any, digits: int = 2, use: str = "pairwise", method: str = "pearson") -> Any:
    """Print the columns' correlations with `lowerMat`, and return them, as psych does."""
    correlations = cor(x, use=use, method=method)
    lowerMat(correlations, digits)
    return correlations


def partial_r(data: Any) -> Any:
    """Return psych's ``partial.r``: each pair's correlation, given all the other variables."""
    is_square = np.shape(data)[0] == np.shape(data)[1]
    correlations = _square(data if is_square else cor(data, use="pairwise"))
    partial = -np.asarray(cov2cor(solve(correlations.data)))
    np.fill_diagonal(partial, 1)
    return RArray("double", partial, correlations.names).write()


def _square(x: Any) -> RArray:
    matrix = read(x)
    if not matrix.is_matrix or matrix.data.shape[0] != matrix.data.shape[1]:
        raise ValueError(f"a square matrix of correlations is needed (got shape {np.shape(x)})")
    return RArray("double", matrix.numbers(), matrix.names)
