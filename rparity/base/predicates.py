"""Asking what a value is: ``is.numeric`` and its kin."""

from typing import Any

from rparity.values.vectors import is_frame, is_list, read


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


def is_null(x: Any) -> bool:
    """Return R's ``is.null``."""
    return x is None


def _mode(x: Any) -> str:
    return "list" if is_list(x) or is_frame(x) else read(x).mode
