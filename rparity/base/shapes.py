"""Sizes, names and shapes: ``length``, ``dim``, ``colnames``, ``t`` and their kin."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import factor
from rparity.base.indexing import ALL, Branching, at, put
from rparity.base.tables import OneWayTable, Table
from rparity.values.arguments import as_count
from rparity.values.columns import cycled
from rparity.values.labels import r_labels, r_names, row_numbers
from rparity.values.list_matrix import ListMatrix
from rparity.values.protocols import ClassedMatrix, Triangle, follows
from rparity.values.vectors import (
    Names,
    RArray,
    is_frame,
    is_list,
    list_items,
    make_list,
    read,
    text_vector,
)


def length(x: Any) -> np.int64:
    """Return R's ``length``: all of a matrix's cells, but a data frame's columns."""
    if follows(x, Branching):
        return np.int64(len(x) or 1)
    return np.int64(len(list_items(x)[0]) if is_list(x) or is_frame(x) else read(x).data.size)


def dim(x: Any) -> Any:
    """Return R's ``dim``, which is None for a vector."""
    is_array = isinstance(x, np.ndarray) and x.ndim > 2
    return np.array(x.shape) if is_array or _has_rows(x) else None


def nrow(x: Any) -> Any:
    """Return R's ``nrow``."""
    return np.int64(np.shape(x)[0]) if _has_rows(x) else None


def ncol(x: Any) -> Any:
    """Return R's ``ncol``."""
    return np.int64(np.shape(x)[1]) if _has_rows(x) else None


def rownames(x: Any) -> Any:
    """Return R's ``rownames``. A data frame's default index reads 1, 2, and so on."""
    if is_frame(x):
        return _vector(r_labels(x.index, len(x)))
    return _vector(_sides(x)[0]) if _has_rows(x) else None


def colnames(x: Any) -> Any:
    """Return R's ``colnames``."""
    if is_frame(x):
        return _vector(r_names(x.columns))
    return _vector(_sides(x)[1]) if _has_rows(x) else None


def dimnames(x: Any) -> Any:
    """Return R's ``dimnames``."""
    sides = [rownames(x), colnames(x)]
    return None if all(side is None for side in sides) else make_list(sides, None)


def NROW(x: Any) -> np.int64:
    """Return R's ``NROW``, for which a vector is one column."""
    return nrow(x) if _has_rows(x) else length(x)


def NCOL(x: Any) -> np.int64:
    """Return R's ``NCOL``."""
    return ncol(x) if _has_rows(x) else np.int64(1)


def drop(x: Any) -> Any:
    """Return R's ``drop``: a matrix of one row or one column as a vector."""
    return at(x, ALL, ALL) if _has_rows(x) and not is_frame(x) else x


def with_dim(x: Any, value: Any) -> Any:
    """Return a copy after R's ``dim(x) <- value``."""
    vector = read(x)
    shape = (-1,) if value is None else read(value).numbers().astype(np.int64)
    return RArray(vector.mode, vector.flat.reshape(shape, order="F"), (None,) * len(shape)).write()


def setNames(object: Any, nm: Any) -> Any:
    """Return a copy after R's ``names(object) <- nm``."""
    if is_frame(object):
        return with_colnames(object, nm)
    if is_list(object):
        items = list_items(object)[0]
        return make_list(items, _labels(nm, len(items)))
    if follows(object, Triangle):
        return object  # R keeps names for the pairs, but prints and uses only the ``Labels``
    if _has_rows(object):
        raise TypeError("to name a matrix's sides, use rownames or colnames")
    return _renamed(object, 0, nm)


def with_rownames(x: Any, value: Any) -> Any:
    """Return a copy after R's ``rownames(x) <- value``."""
    if not is_frame(x):
        return _renamed(x, 0, value)
    labels = _labels(value, len(x))
    if labels and len(set(labels)) < len(labels):
        raise ValueError("duplicate 'row.names' are not allowed")
    return x.set_axis(labels) if labels else x.set_axis(row_numbers(len(x)))


def with_colnames(x: Any, value: Any) -> Any:
    """Return a copy after R's ``colnames(x) <- value``."""
    return x.set_axis(_labels(value, x.shape[1]), axis=1) if is_frame(x) else _renamed(x, 1, value)


def with_dimnames(x: Any, value: Any) -> Any:
    """Return a copy after R's ``dimnames(x) <- value``."""
    if np.ndim(x) != 2:
        if value is not None:
            raise ValueError("only an array of two dimensions can have dimnames here")
        return x
    rows, columns = (None, None) if value is None else list_items(value)[0]
    return with_colnames(with_rownames(x, rows), columns)


def with_diag(x: Any, value: Any) -> Any:
    """Return a copy after R's ``diag(x) <- value``."""
    return put(x, np.eye(*np.shape(x), dtype=bool), value=value)


def with_levels(x: Any, value: Any) -> Any:
    """Return a copy after R's ``levels(x) <- value``."""
    dtype = read(x).levels
    if dtype is None:
        raise TypeError("only a factor has levels")
    if is_list(value):  # each new level names the old ones that it stands for
        groups, names = list_items(value)
        old = [read(group).as_mode("character").flat for group in groups]
        return factor(x, np.concatenate(old), np.repeat(names or [], list(map(len, old))))
    return factor(x, dtype.categories.to_numpy(), value)


def unname(obj: Any) -> Any:
    """Return R's ``unname`` of a vector or a matrix."""
    array = read(obj)
    return replace(array, names=(None,) * array.data.ndim, source=None).write()


def t(x: Any) -> Any:
    """Return R's ``t``: always a matrix, so a vector becomes one row."""
    if isinstance(x, Table):
        return x.T
    if isinstance(x, ListMatrix):
        return x.transposed()
    array = read(x)
    if not array.is_matrix:
        return RArray(array.mode, array.data[None, :], (None, array.names[0])).write()
    return RArray(array.mode, array.data.T, array.names[::-1]).write()


def diag(x: Any = 1, nrow: int | None = None, ncol: int | None = None) -> Any:
    """Return R's ``diag``: a matrix's diagonal, an identity of that size, or a diagonal matrix."""
    array = read(x)
    if nrow is not None:
        n = as_count(nrow, "nrow", least=0)
        made = np.zeros((n, n if ncol is None else as_count(ncol, "ncol", least=0)))
        np.fill_diagonal(made, cycled(array.numbers(), min(made.shape)))
        return made
    if array.is_matrix:
        k = min(array.data.shape)
        rows, columns = (labels and labels[:k] for labels in array.names)
        return RArray(array.mode, np.diag(array.data), (rows if rows == columns else None,)).write()
    return np.eye(int(array.data[0])) if array.data.size == 1 else np.diag(array.numbers())


def row(x: Any) -> Any:
    """Return R's ``row``: each cell's row number."""
    return np.indices(np.shape(x))[0] + 1


def col(x: Any) -> Any:
    """Return R's ``col``: each cell's column number."""
    return np.indices(np.shape(x))[1] + 1


def _has_rows(x: Any) -> bool:
    return isinstance(x, np.ndarray | pd.DataFrame | ListMatrix) and len(x.shape) == 2


def _sides(x: Any) -> tuple[Names, ...]:
    return x.names if isinstance(x, ListMatrix) else read(x).names


def _vector(labels: Names) -> Any:
    return None if labels is None else text_vector(labels)


def _labels(value: Any, count: int) -> Names:
    if value is None:
        return None
    texts = read(value).as_mode("character").flat.tolist()
    if len(texts) > count:
        raise ValueError(f"there are {len(texts)} names for {count} values")
    return texts + [None] * (count - len(texts))


def _renamed(x: Any, axis: int, value: Any) -> Any:
    if isinstance(x, Table | OneWayTable) and value is not None:
        side = pd.Index(_labels(value, x.shape[axis]), name=x.axes[axis].name)
        return x.set_axis(side, axis=axis)
    array = read(x)
    every = list(array.names)
    every[axis] = _labels(value, array.data.shape[axis])
    made = replace(array, names=tuple(every), source=None).write()
    if not follows(x, ClassedMatrix) or not isinstance(made, pd.DataFrame):
        return made
    kept = x.with_cells(array.data.copy())
    kept.index, kept.columns = made.axes
    return kept
