"""``qr``, ``qr.Q`` and ``qr.R``, with R's signs and R's pivoting."""

from typing import Any

import numpy as np

from rparity.base.least_squares import TOLERANCE, LeastSquares
from rparity.base.lm import Qr
from rparity.values.arguments import as_number
from rparity.values.vectors import RArray, read


def qr(x: Any, tol: float = TOLERANCE) -> Qr:
    """Return R's ``qr``. Its ``rank`` counts the columns that do not follow from earlier ones."""
    given = read(x)
    values = given.numbers().reshape(len(given.data), -1)
    if not np.isfinite(values).all():
        raise ValueError("NA/NaN/Inf in foreign function call (arg 1): 'x' must be finite")
    found = LeastSquares.of(values, tolerance=as_number(tol, "tol"))
    rows, columns = (*given.names, None)[:2]
    compact = RArray("double", found.compact, (rows, columns and [columns[j] for j in found.pivot]))
    parts = {"qr": compact.write(), "rank": found.rank, "qraux": found.first_entries}
    return Qr.of_list(parts | {"pivot": found.pivot + 1})


def qr_Q(qr: Qr, complete: bool = False) -> Any:
    """Return R's ``qr.Q``: the orthonormal columns. If `complete`, they form a square."""
    compact = read(qr.qr).numbers()
    n, p = compact.shape
    found = LeastSquares(compact, qr.qraux, qr.pivot - 1, qr.rank, np.empty((n, 0)))
    return found.reflected_back(np.eye(n, n if complete else min(n, p), order="F"))


def qr_R(qr: Qr) -> Any:
    """Return R's ``qr.R``: the upper triangle."""
    compact = read(qr.qr)
    size, (rows, columns) = min(compact.data.shape), compact.names
    return RArray("double", np.triu(compact.data[:size]), (rows and rows[:size], columns)).write()
