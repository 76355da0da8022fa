"""Asking what a value is: ``is.numeric`` and its kin."""

from typing import Any

import numpy as np

from rparity.base.classes import attributes
from rparity.base.comparing import all_equal
from rparity.base.shapes import t
from rparity.values import vectors
from rparity.values.vectors import RArray, is_frame, read


def is_numeric(x: Any) -> bool:
    """Return R's ``is.numeric``, which is false of logicals, factors and data frames.

    >>> is_numeric([1, 2]), is_numeric([True])
    (True, False)
    """
    return _mode(x) in ("integer", "double")


def is_character(x: Any) -> bool:
    """Return R's ``is.character``."""
    return _mode(x) == "character"


def is_factor(x: Any) -> bool:
    """Return R's ``is.factor``."""
    return _mode(x) == "factor"


def is_logical(x: Any) -> bool:
    """Return R's ``is.logical``."""
    return _mode(x) == "logical"


def is_double(x: Any) -> bool:
    """Return R's ``is.double``."""
    return _mode(x) == "double"


def is_integer(x: Any) -> bool:
    """Return R's ``is.integer``."""
    return _mode(x) == "integer"


def is_data_frame(x: Any) -> bool:
    """Return R's ``is.data.frame``."""
    return is_frame(x)


def is_matrix(x: Any) -> bool:
    """Return R's ``is.matrix``."""
    return _mode(x) != "list" and read(x).is_matrix


def is_list(x: Any) -> bool:
    """Return R's ``is.list``, which is true of data frames too."""
    return _mode(x) == "list"


def is_nan(x: Any) -> Any:
    """Return R's ``is.nan``, which is false of NA."""
    values = read(x).numbers().ravel("F")
    return read(x).holding("logical", (np.isnan(values) & np.signbit(values)) * 1.0).write()


def is_finite(x: Any) -> Any:
    """Return R's ``is.finite``."""
    return read(x).holding("logical", np.isfinite(read(x).numbers()).ravel("F") * 1.0).write()


def is_null(x: Any) -> bool:
    """Return R's ``is.null``."""
    return x is None


def _mode(x: Any) -> str:
    return "list" if vectors.is_list(x) or is_frame(x) else read(x).mode


def is_vector(x: Any) -> bool:
    """Return R's ``is.vector``: true of a vector or a list with no attribute but its names."""
    return not (x is None or callable(x)) and set(attributes(x) or ()) <= {"names"}


def is_infinite(x: Any) -> Any:
    """Return R's ``is.infinite``."""
    return read(x).holding("logical", np.isinf(read(x).numbers()).ravel("F") * 1.0).write()


def isSymmetric(object: Any) -> bool:
    """Return R's ``isSymmetric`` of a matrix, whose names count too."""
    tolerance = 100 * float(np.finfo(np.float64).eps)
    matrix = read(object)
    plain = RArray(matrix.mode, matrix.data, matrix.names).write()
    return all_equal(plain, t(plain), tolerance=tolerance) is True
