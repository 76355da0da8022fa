"""MASS's ``corresp``: the scores of rows and columns that correlate most (Hirschfeld 1935)."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_integer_dtype

from rparity.base.tables import Table, table
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import as_count, r_function
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import is_r_matrix, r_matrix, r_names
from rparity.values.numbers import format_numbers
from rparity.values.printing import format_r
from rparity.values.result import Result


class Correspondence(Result):
    """The result of ``corresp``. With one axis, the scores are vectors."""

    r_class = ("correspondence",)

    cor: Any  # the canonical correlations
    rscore: Any  # (rows, nf)
    cscore: Any  # (columns, nf)
    Freq: pd.DataFrame

    def format(self, digits: int = 7) -> str:
        sizes = " ".join(format_numbers(np.atleast_1d(self.cor), digits))
        return (
            f"First canonical correlation(s): {sizes} \n"
            f"\n {self.Freq.index.name} scores:\n{format_r(self.rscore, digits)}\n"
            f"\n {self.Freq.columns.name} scores:\n{format_r(self.cscore, digits)}"
        )


@r_function
def corresp(x: Data, y: Data = None, *, nf: int = 1) -> Correspondence:
    """Find the simple correspondence analysis of a table, as R's ``MASS::corresp`` does.

    Parameters
    ----------
    x : DataFrame, matrix or vector
        A table of counts, or the first of two factors.
    y : vector, optional
        The second factor.
    nf : int
        How many axes to keep.

    Returns
    -------
    Correspondence
        With the canonical correlations ``cor``, and the standard scores ``rscore`` and ``cscore``.

    References
    ----------
    Venables, W. N. and Ripley, B. D. (2002). Modern Applied Statistics with S. Springer.

    Examples
    --------
    >>> round(corresp([[30, 10], [10, 30]]).cor, 3)
    0.5
    """
    if y is not None and np.ndim(x) == 2:  # R's second argument for a table
        y, nf = None, y
    counts = (
        _read_counts(x)
        if y is None
        else _read_counts(table(x, y)).rename_axis(index="x", columns="y")
    )
    k = as_count(nf, "nf", least=1)
    if k > min(counts.shape):
        raise ValueError(f"subscript out of bounds: this table has {min(counts.shape)} axes")
    values = counts.to_numpy()
    if (values < 0).any() or (values % 1).any():
        warn("negative or non-integer entries in table")
    rows, columns = values.sum(axis=1) / values.sum(), values.sum(axis=0) / values.sum()
    if not ((rows > 0).all() and (columns > 0).all()):
        raise ValueError("empty row or column in table: drop it")
    expected = np.outer(rows, columns)
    left, sizes, right = signed_svd((values / values.sum() - expected) / np.sqrt(expected))

    def scores(vectors: Floats, shares: Floats, names: pd.Index) -> Any:
        found, names = vectors[:, :k] / np.sqrt(shares)[:, None], names.rename(None)
        return r_matrix(found, names) if k > 1 else pd.Series(found[:, 0], names)

    return Correspondence(
        cor=sizes[:k].copy() if k > 1 else float(sizes[0]),
        rscore=scores(left, rows, counts.index),
        cscore=scores(right.T, columns, counts.columns),
        Freq=counts,
    )


def _read_counts(x: Data) -> pd.DataFrame:
    """Return the counts with R's names for their rows, their columns and their two sides."""
    data = as_data_matrix(x)
    data.require_finite("infinite or missing values in 'x'")
    (n, p), given = data.shape, x if isinstance(x, pd.DataFrame) else pd.DataFrame(x)
    rows, columns = r_names(data.index), r_names(data.columns)
    titles = [axis.name for axis in given.axes]
    if not all(titles):
        titles = ["Row", "Column" if columns else "Col"]
    prefix = "R " if is_r_matrix(given) else ""
    return Table(
        data.by_row().astype(np.int64 if all(map(is_integer_dtype, given.dtypes)) else np.float64),
        pd.Index(rows or [f"{prefix}{i + 1}" for i in range(n)], name=titles[0]),
        pd.Index(columns or [f"C {j + 1}" for j in range(p)], name=titles[1]),
    )
