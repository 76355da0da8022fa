"""The tests of counts: ``chisq.test`` and ``fisher.test``."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rparity.base.hypothesis_tests import Htest, as_side, htest, interval_ends
from rparity.base.tables import table
from rparity.numerics.optimisers.root import find_root
from rparity.numerics.types import Floats
from rparity.values.arguments import refuse_argument
from rparity.values.conditions import warn
from rparity.values.vectors import RArray, read

_EPSILON = float(np.finfo(np.float64).eps)


def chisq_test(
    x: Any,
    y: Any = None,
    correct: bool = True,
    p: Any = None,
    rescale_p: bool = False,
    *,
    data_name: str = "x",
) -> Htest:
    """Return R's ``chisq.test``: of a two-way table, two vectors, or counts with chances `p`."""
    from scipy.special import chdtrc

    given = _counts(x, y)
    if given.is_matrix and min(given.data.shape) == 1:
        if y is not None:
            raise ValueError("'x' and 'y' must have at least 2 levels")
        given = given.as_vector()
    counts, yates = given.numbers(), 0.0
    if given.is_matrix:
        n, rows, columns = counts.sum(), counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
        expected, rest = rows * columns / n, (1 - rows / n) * (1 - columns / n)
        freedom, method = (len(rows) - 1) * (len(columns) - 1), "Pearson's Chi-squared test"
        if correct and freedom == 1 and (yates := min(0.5, np.abs(counts - expected).min())):
            method += " with Yates' continuity correction"
    else:
        chances = _chances(p, len(counts), rescale_p)
        expected, rest = counts.sum() * chances, 1 - chances
        freedom, method = len(counts) - 1, "Chi-squared test for given probabilities"
    if (expected < 5).any():
        warn("Chi-squared approximation may be incorrect")
    gaps = counts - expected
    with np.errstate(all="ignore"):
        statistic = ((np.abs(gaps) - yates) ** 2 / expected).sum()
        residuals, standardised = gaps / np.sqrt(expected), gaps / np.sqrt(expected * rest)
    return htest(
        statistic={"X-squared": statistic},
        parameter={"df": freedom},
        p_value=float(chdtrc(freedom, statistic)),
        method=method,
        data_name=data_name,
        observed=given.write(),
        expected=RArray("double", expected, given.names).write(),
        residuals=given.holding("double", residuals.ravel("F")).write(),
        stdres=given.holding("double", standardised.ravel("F")).write(),
    )


def _counts(x: Any, y: Any) -> RArray:
    if y is not None:
        crossed = table(x, y)
        x = crossed.loc[crossed.to_numpy().any(axis=1), crossed.to_numpy().any(axis=0)]
    given = read(x)
    if not (np.isfinite(given.numbers()) & (given.numbers() >= 0)).all():
        raise ValueError("all entries of 'x' must be nonnegative and finite")
    if not given.numbers().any():
        raise ValueError("at least one entry of 'x' must be positive")
    return given


def _chances(p: Any, size: int, rescale: bool) -> Floats:
    if size < 2:
        raise ValueError("'x' must at least have 2 elements")
    chances = np.full(size, 1 / size) if p is None else read(p).numbers().ravel("F")
    if len(chances) != size:
        raise ValueError("'x' and 'p' must have the same number of elements")
    if not (chances >= 0).all():
        raise ValueError("probabilities must be non-negative.")
    if not rescale and abs(chances.sum() - 1) > _EPSILON**0.5:
        raise ValueError("probabilities must sum to 1.")
    return chances / chances.sum() if rescale else chances


def fisher_test(
    x: Any,
    y: Any = None,
    *,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    data_name: str = "x",
) -> Htest:
    """Return R's ``fisher.test`` of a table with two rows and two columns, or of two vectors."""
    from scipy.special import gammaln, softmax

    counts, side = np.rint(_counts(x, y).numbers()), as_side(alternative)
    if counts.shape != (2, 2):
        refuse_argument("fisher_test", "x", "the table must be 2 by 2; else use chisq_test")
    (a, b), (c, d) = counts
    shifts = np.arange(-min(a, d), min(b, c) + 1)  # of the first cell, with the same margins
    ways = -gammaln(1 + np.array([a + shifts, b - shifts, c - shifts, d + shifts])).sum(axis=0)

    def chances(odds: float) -> Any:
        return softmax(ways + shifts * np.log(odds)) if odds else shifts == shifts[0]

    even, (low, high) = chances(1), interval_ends(conf_level, side)
    as_extreme = {"less": shifts <= 0, "greater": shifts >= 0}
    as_extreme["two.sided"] = even <= even[shifts == 0] * (1 + 1e-7)
    is_least, is_most = shifts[0] == 0, shifts[-1] == 0
    lower, estimate, upper = 0.0, 0.0 if is_least else np.inf, np.inf
    if not (is_least or is_most):
        estimate = _odds_at_zero(lambda odds: chances(odds) @ shifts)
    if low > 0 and not is_least:
        lower = _odds_at_zero(lambda odds: chances(odds)[shifts >= 0].sum() - low)
    if high < 1 and not is_most:
        upper = _odds_at_zero(lambda odds: 1 - high - chances(odds)[shifts <= 0].sum())
    return htest(
        conf_level,
        p_value=float(even[as_extreme[side]].sum()),
        conf_int=np.array([lower, upper]),
        estimate={"odds ratio": estimate},
        null_value={"odds ratio": 1.0},
        alternative=side,
        method="Fisher's Exact Test for Count Data",
        data_name=data_name,
    )


def _odds_at_zero(rising: Callable[[float], float]) -> float:
    """Solve for odds below 1, or else for their inverse. R's last digits come from this search."""
    if (odds := find_root(rising, 0, 1)) is not None:
        return odds
    return 1 / (find_root(lambda inverse: rising(1 / inverse), _EPSILON, 1) or _EPSILON)
