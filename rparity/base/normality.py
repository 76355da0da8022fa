"""``shapiro.test``, by the approximations of Royston (1992), *Statistics and Computing* 2, 117-119.

scipy's ``shapiro`` takes its normal scores from a shorter formula, and agrees to 8 digits only.
"""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.polynomial.polynomial import polyval

from rparity.base.hypothesis_tests import Htest
from rparity.numerics.types import Floats
from rparity.values.vectors import read

# What is added to the weights of the largest value and of the next, in powers of 1 / sqrt(n).
_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


def shapiro_test(x: Any, *, data_name: str = "x") -> Htest:
    """Return R's ``shapiro.test`` of normality."""
    values = np.sort(read(x).numbers()[~read(x).missing])
    if not 3 <= len(values) <= 5000:
        raise ValueError("sample size must be between 3 and 5000")
    if not np.ptp(values):
        raise ValueError("all 'x' values are identical")
    w = min(float(np.corrcoef(_weights(len(values)), values)[0, 1] ** 2), 1.0)
    return Htest(
        statistic=pd.Series({"W": w}),
        p_value=_p_value(w, len(values)),
        method="Shapiro-Wilk normality test",
        data_name=data_name,
    )


def _weights(n: int) -> Floats:
    from scipy.special import ndtri

    scores = ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    if n == 3:
        return scores
    k = 2 if n > 5 else 1
    ends = scores[: -k - 1 : -1] / np.linalg.norm(scores)
    ends += [polyval(1 / math.sqrt(n), terms) for terms in _CORRECTIONS[:k]]
    middle = scores[k:-k] * math.sqrt(1 - 2 * ends @ ends) / np.linalg.norm(scores[k:-k])
    return np.concatenate([-ends, middle, ends[::-1]])


def _p_value(w: float, n: int) -> float:
    from scipy.special import ndtr

    if n == 3:
        return max(0.0, 6 / math.pi * (math.asin(math.sqrt(w)) - math.pi / 3))
    if w == 1:
        return 1.0
    y = math.log1p(-w)
    if n <= 11:
        y = -math.log(0.459 * n - 2.273 - y)
        mean = polyval(n, (0.544, -0.39978, 0.025054, -6.714e-4))
        spread = polyval(n, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        mean = polyval(math.log(n), (-1.5861, -0.31082, -0.083751, 0.0038915))
        spread = polyval(math.log(n), (-0.4803, -0.082676, 0.0030302))
    return float(ndtr((mean - y) / math.exp(spread)))
