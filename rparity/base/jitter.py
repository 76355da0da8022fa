"""``jitter``: a little noise, so that equal values do not hide each other in a plot."""

from typing import Any

import numpy as np

from rparity.base.random import runif
from rparity.numerics.types import Data
from rparity.values.arguments import r_function
from rparity.values.numbers import round_r
from rparity.values.vectors import read


@r_function
def jitter(x: Data, factor: float = 1, amount: float | None = None) -> Any:
    """Add uniform noise from R's random stream, as R's ``base::jitter`` does.

    Parameters
    ----------
    x : vector or matrix
        The numbers to add noise to.
    factor : float
        Scales the usual amount.
    amount : float, optional
        The most that a value moves. By default a fifth of the least gap between two values, and
        for 0 a fiftieth of their range.

    Returns
    -------
    the same kind as `x`

    Examples
    --------
    >>> bool((abs(jitter([1, 2, 2]) - [1, 2, 2]) < 0.2).all())
    True
    """
    given = read(x)
    values = given.numbers().ravel("F")
    finite = values[np.isfinite(values)]
    if not len(finite):
        return given.write()
    span = np.ptp(finite) or abs(finite[0]) or 1.0
    if amount is None:
        distinct = np.unique(round_r(finite, 3 - int(np.floor(np.log10(span)))))
        gap = np.diff(distinct).min() if len(distinct) > 1 else (distinct[0] or span) / 10
        amount = factor / 5 * abs(gap)
    elif amount == 0:
        amount = factor * (span / 50)
    return given.holding("double", values + runif(len(values), -amount, amount)).write()
