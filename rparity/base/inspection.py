"""Looking at a value: ``print_r``, ``head``, ``names`` and ``attr``."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.classes import attributes
from rparity.numerics.types import Data
from rparity.values.arguments import as_count, partial_match, r_function
from rparity.values.columns import from_foreign
from rparity.values.labels import is_r_matrix, r_matrix, r_names
from rparity.values.printing import format_r
from rparity.values.protocols import HasRowNames, follows, is_ggplot
from rparity.values.result import Result
from rparity.values.vectors import (
    axis_names,
    is_frame,
    is_list,
    list_items,
    make_list,
    with_fixed_row_numbers,
)


@r_function
def print_r(x: Any, digits: int | None = None, **options: Any) -> None:
    """Print any value as R's ``base::print`` does.

    Parameters
    ----------
    x : anything
        A Series prints as a vector, an array as a vector or matrix, a DataFrame as a data frame
        (or as a matrix, where it stands for one), a dict as a list, and a result as itself.
        A ggplot is shown.
    digits : int, optional
        Significant digits.
    **options
        The arguments of R's print method, such as ``quote=False`` or ``cutoff=0.3``.

    Examples
    --------
    >>> print_r([1.5, 100000, None])
    [1] 1.5e+00 1.0e+05      NA
    """
    if digits is not None and not 1 <= as_count(digits, "digits") <= 22:
        raise ValueError(f"invalid digits argument: it must be from 1 to 22 (got {digits})")
    if is_ggplot(x):
        x.show()
        return
    print(format_r(x, None if digits is None else int(digits), **options))


@r_function
def head(x: Data, n: int | Data = 6) -> Any:
    """Return the first rows, as R's ``utils::head`` does.

    Parameters
    ----------
    x : DataFrame, matrix, vector or list
        The value whose first rows or elements you want.
    n : int, or one for each dimension
        How many to keep or, if negative, to drop from the end.

    Returns
    -------
    The same kind of value as `x`.

    Examples
    --------
    >>> head([5, 6, 7, 8], -1)
    [5, 6, 7]
    """
    x = from_foreign(x)
    counts = [as_count(count, "n") for count in np.ravel(n)]
    if x is None:
        return None
    if type(x) in (list, tuple, range) and len(counts) == 1:
        return x[: counts[0]]
    if is_list(x):
        items, labels = list_items(x)
        return make_list(items[: counts[0]], labels and labels[: counts[0]])
    if len(counts) > max(np.ndim(x), 1):
        raise ValueError(
            f"invalid 'n' - length(n) must be <= length(dim(x)), got {len(counts)} > {np.ndim(x)}"
        )
    cut = tuple(slice(count) for count in counts)
    if follows(x, HasRowNames):
        return r_matrix(x.to_numpy(copy=True), x.row_names(), x.columns).iloc[cut]
    if is_frame(x):
        return with_fixed_row_numbers(x.iloc[cut].copy())
    if isinstance(x, pd.DataFrame | pd.Series):
        return x.iloc[cut].copy()
    return x[cut[0]] if isinstance(x, pd.Categorical) else np.array(np.atleast_1d(x)[cut])


def names(x: Any) -> list[str] | None:
    """Return the names of a value, as R's ``base::names`` does.

    Parameters
    ----------
    x : result, DataFrame, Series or dict
        The value whose names you want.

    Returns
    -------
    list of str, or None
        R's names of a result's components, in R's order; a frame's columns; a Series' labels.

    Examples
    --------
    >>> names(pd.Series([1, 2], index=["a", "b"]))
    ['a', 'b']
    """
    if isinstance(x, Result | Mapping):
        return list(x.keys())
    if is_list(x):
        return list_items(x)[1]
    x = from_foreign(x)
    if isinstance(x, pd.DataFrame):
        return None if is_r_matrix(x) else r_names(x.columns)
    return axis_names(x.index) if isinstance(x, pd.Series) else None


@r_function
def attr(x: Any, which: str) -> Any:
    """Return one of R's attributes of a value, as R's ``base::attr`` does.

    Parameters
    ----------
    x : anything
        Such as a `dist`, or a DataFrame that `scale` returned.
    which : str
        R's name for the attribute, or a unique prefix.

    Returns
    -------
    The attribute, or None.

    Examples
    --------
    >>> from rparity import scale
    >>> attr(scale(pd.DataFrame({"a": [1, 3]})), "scaled:center").to_dict()
    {'a': 2.0}
    """
    found = attributes(x) or {}
    name = partial_match(which, found)
    return None if name is None else found[name]
