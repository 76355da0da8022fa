"""``apply``: call a function on each row or column."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import joined
from rparity.base.reducers import BY_COLUMN
from rparity.numerics.types import Array, Data
from rparity.values.arguments import as_flag, r_function, require_function
from rparity.values.as_matrix import as_matrix
from rparity.values.columns import from_foreign
from rparity.values.labels import index_of, is_automatic, r_matrix
from rparity.values.protocols import Triangle, follows
from rparity.values.vectors import elements

_NUMBERS = (int, float, np.number, np.bool_)
_VECTORS = (np.ndarray, pd.Series, pd.DataFrame, pd.Index, pd.api.extensions.ExtensionArray)


@r_function
def apply(
    X: Data,
    MARGIN: int | Sequence[int],
    FUN: Callable[..., Any],
    *args: Any,
    simplify: bool = True,
    **options: Any,
) -> Any:
    """Call a function on each row or each column, as R's ``base::apply`` does.

    Parameters
    ----------
    X : DataFrame or matrix
        A frame becomes one matrix first, so a text column makes everything text.
    MARGIN : 1, 2 or (1, 2)
        Rows, columns, or each cell.
    FUN : callable
        Gets a Series if `X` is a DataFrame, and otherwise an array, then `args` and `options`.
    simplify : bool
        If False, return the list of results.
    *args, **options
        Further arguments for `FUN`.

    Returns
    -------
    Series, DataFrame or array
        Each result is a column, so as in R the results for rows come transposed.

    Examples
    --------
    >>> apply([[1, 2], [3, 4]], 2, lambda column: column - column.mean()).tolist()
    [[-1.0, -1.0], [1.0, 1.0]]
    """
    X = from_foreign(X)
    if np.ndim(X) != 2:
        raise ValueError("dim(X) must have a positive length: X must be a frame or a matrix")
    margins = np.ravel(MARGIN).tolist()
    if margins not in ([1], [2], [1, 2]):
        raise ValueError(f"'MARGIN' does not match dim(X): choose 1, 2 or (1, 2), not {MARGIN}")
    require_function(FUN, "FUN")
    matrix = as_matrix(X)
    values = np.asarray(matrix)
    rows, columns = (None, None) if index_of(matrix) is None else (matrix.index, matrix.columns)
    if margins == [1, 2]:
        cells = np.array([FUN(cell, *args, **options) for cell in values.ravel("F")])
        cells = cells.reshape(values.shape, order="F")
        return cells if rows is None else r_matrix(cells, rows, columns)
    slices, outer, inner = (values, rows, columns) if margins == [1] else (values.T, columns, rows)
    simplify = as_flag(simplify, "simplify")
    if FUN in BY_COLUMN and values.dtype.kind == "f" and simplify and not (args or options):
        reduced = BY_COLUMN[FUN](slices.T)
        return reduced if outer is None else pd.Series(reduced, index=outer)
    is_empty = simplify and not len(slices)
    if is_empty:  # R takes the type of its empty answer from a slice of zeros
        slices = np.zeros((1, slices.shape[1]), values.dtype)
    pieces = slices if inner is None else _as_series(slices, inner)
    results = [FUN(piece, *args, **options) for piece in pieces]
    if is_empty and results[0] is not None:
        return np.ravel(results[0])[:0] if _is_atomic(results[0]) else []
    return simplified(results, outer) if simplify else _as_list(results, outer)


def _as_series(rows: Array, names: pd.Index) -> Iterator[pd.Series]:
    """Make the rows a frame's nameless columns, which pandas hands out sooner than new Series."""
    frame = pd.DataFrame(rows.T.copy("F"), names, pd.Index([None] * len(rows)), copy=False)
    return (column for _, column in frame.items())


def simplified(results: list[Any], names: pd.Index | None) -> Any:
    """Join results as R does: scalars to a vector, equal vectors to columns, else a list."""
    if results and all(issubclass(kind, _NUMBERS) for kind in set(map(type, results))):
        return np.array(results) if names is None else pd.Series(np.array(results), index=names)
    if results and all(result is None for result in results):
        return None
    sizes = {np.size(result) if _is_atomic(result) else -1 for result in results}
    if len(sizes) != 1 or (size := sizes.pop()) < 0:
        return _as_list(results, names)
    values = _end_to_end(results)
    if size <= 1:
        return values if names is None or not size else pd.Series(values, index=names)
    matrix, own = values.reshape(size, -1, order="F"), _shared_names(results)
    return matrix if names is None and own is None else r_matrix(matrix, own, names)


def _end_to_end(results: list[Any]) -> Array:
    """Join vectors. If some are text or factors, R turns all of them into text."""
    flat = [np.ravel(result, order="F") for result in results]
    if not any(vector.dtype.kind in "OU" for vector in flat):
        return np.concatenate(flat)
    whole = joined([elements(result) for result in results])
    return (whole.as_mode("character") if whole.mode == "factor" else whole).plain()


def _shared_names(results: list[Any]) -> pd.Index | None:
    first = results[0]
    are_alike = all(isinstance(r, pd.Series) and r.index.equals(first.index) for r in results)
    return first.index if are_alike else None


def _is_atomic(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(pd.api.types.is_scalar, value))
    return np.isscalar(value) or isinstance(value, _VECTORS) or follows(value, Triangle)


def _as_list(results: list[Any], names: pd.Index | None) -> Any:
    if names is None or is_automatic(names) or not names.is_unique:
        return results
    return dict(zip(names, results, strict=True))
