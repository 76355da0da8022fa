"""Making and changing factors: ``cut``, ``droplevels``, ``relevel`` and ``reorder``."""

from collections.abc import Callable
from functools import singledispatch
from itertools import pairwise, product
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import NA, as_factor, c, factor, levels
from rparity.base.iteration import tapply
from rparity.base.reducers import mean
from rparity.base.text import paste
from rparity.values.arguments import as_count, r_function
from rparity.values.vectors import RArray, is_frame, list_items, make_frame, read


@singledispatch
def cut(x: Any, *args: Any, **options: Any) -> Any:
    """Divide numbers into intervals, as R's ``base::cut`` does.

    Parameters
    ----------
    x : vector
        The numbers.
    *args, **options
        ``breaks`` gives the ends of the intervals, or their number. ``labels`` names them, or is
        False for their numbers. ``include_lowest``, ``right``, ``dig_lab`` and ``ordered_result``
        are R's too.

    Returns
    -------
    pandas.Categorical

    Examples
    --------
    >>> cut([1, 5, 9], [0, 4, 10]).tolist()
    ['(0,4]', '(4,10]', '(4,10]']
    """
    return cut_numbers(x, *args, **options)


@r_function
def cut_numbers(
    x: Any,
    breaks: Any,
    labels: Any = None,
    include_lowest: bool = False,
    right: bool = True,
    dig_lab: int = 3,
    ordered_result: bool = False,
) -> Any:
    values, ends = read(x).numbers().ravel("F"), np.sort(read(breaks).numbers())
    if len(ends) == 1:
        if np.isinf(values).any() or np.isnan(values).all():
            raise ValueError("'x' needs a finite range to be cut into equal intervals")
        low, high, count = np.nanmin(values), np.nanmax(values), as_count(breaks, "breaks", least=2)
        margin = (high - low or abs(low) or 1.0) / 1000
        ends = (
            np.linspace(low, high, count + 1)
            if high > low
            else np.linspace(low - margin, high + margin, count + 1)
        )
        ends[0], ends[-1] = low - margin, high + margin
    if len(set(ends)) < len(ends):
        raise ValueError("'breaks' are not unique")
    codes = np.searchsorted(ends, values, side="left" if right else "right") - 1
    if include_lowest:
        codes[values == ends[0 if right else -1]] = 0 if right else len(ends) - 2
    codes[(codes >= len(ends) - 1) | np.isnan(values)] = -1
    if labels is False:
        return np.where(codes < 0, np.nan, codes + 1) if (codes < 0).any() else codes + 1
    names = (
        _intervals(ends, dig_lab, right, include_lowest)
        if labels is None
        else read(labels).as_mode("character").flat
    )
    if len(names) != len(ends) - 1:
        raise ValueError("number of intervals and length of 'labels' differ")
    return pd.Categorical.from_codes(codes, list(names), ordered_result)


def _intervals(ends: Any, digits: int, right: bool, include_lowest: bool) -> list[str]:
    for shown in range(int(digits), 13):
        texts = [f"{end + 0.0:.{shown}g}".replace("inf", "Inf") for end in ends]
        if len(set(texts)) == len(texts):
            break
    texts = [f" {text}" if text == "Inf" else text for text in texts]
    form = "({},{}]" if right else "[{},{})"
    names = [form.format(*pair) for pair in pairwise(texts)]
    if include_lowest:
        names[0 if right else -1] = f"[{names[0 if right else -1][1:-1]}]"
    return names


def droplevels(x: Any) -> Any:
    """Return R's ``droplevels`` of a factor or a data frame."""
    if not is_frame(x):
        return factor(x)
    columns, names = list_items(x)
    kept = [factor(column) if read(column).levels is not None else column for column in columns]
    return make_frame(kept, names or [], x.index)


def relevel(x: Any, ref: Any) -> Any:
    """Return R's ``relevel``, which puts one level first."""
    every = levels(x).tolist()
    first = ref if isinstance(ref, str) else every[as_count(ref, "ref", least=1) - 1]
    if first not in every:
        raise ValueError(f"'{first}' must be an existing level")
    return factor(x, [first, *every])


@singledispatch
def reorder(x: Any, *args: Any, **options: Any) -> Any:
    """Sort a factor's levels by a summary of another vector, as R's ``stats::reorder`` does.

    Parameters
    ----------
    x : vector
        The groups.
    *args, **options
        ``X`` holds the numbers, ``FUN`` summarises them (by default, the mean), and
        ``decreasing`` puts the largest first.

    Returns
    -------
    pandas.Categorical

    Examples
    --------
    >>> reorder(["a", "b", "b"], [5, 1, 2]).categories.tolist()
    ['b', 'a']
    """
    return _reordered_levels(x, *args, **options)


def _reordered_levels(
    x: Any, X: Any, FUN: Callable[..., Any] = mean, decreasing: bool = False, **options: Any
) -> Any:
    groups = as_factor(x)
    scores = read(tapply(X, groups, FUN, **options)).data
    return factor(
        groups, levels(groups)[np.argsort(-scores if decreasing else scores, kind="stable")]
    )


def recode(x: Any, new: dict[str, Any], default: Any = None) -> Any:
    """Return dplyr's ``recode``. A value that is not listed stays if its type allows, or is NA."""
    array, mode = read(x), read(c(*new.values())).mode
    if array.levels is not None and mode == "character":
        return factor(x, levels(x), recode(levels(x), new, default))
    texts = array.as_mode("character").flat
    if default is None and (array.mode == mode or {array.mode, mode} == {"integer", "double"}):
        others = array.plain()
    else:
        others = [NA if default is None or text is None else default for text in texts]
    return c(*(new.get(text, other) for text, other in zip(texts, others, strict=True)))


def interaction(*factors: Any, drop: bool = False, sep: str = ".") -> Any:
    """Return R's ``interaction``: a level for each combination, the first changing fastest."""
    every = product(*(levels(as_factor(each)) for each in reversed(factors)))
    made = factor(paste(*factors, sep=sep), [sep.join(reversed(parts)) for parts in every])
    return factor(made) if drop else made


def ntile(x: Any, n: int) -> Any:
    """Return dplyr's ``ntile``: `n` groups by rank, of which the first may be larger by one."""
    ranks = pd.Series(read(x).flat).rank(method="first").to_numpy()
    size, larger = divmod(int((~np.isnan(ranks)).sum()), as_count(n, "n", least=1))
    ends = np.cumsum(size + (np.arange(int(n)) < larger))
    return RArray(
        "integer", np.where(np.isnan(ranks), np.nan, np.searchsorted(ends, ranks) + 1)
    ).write()
