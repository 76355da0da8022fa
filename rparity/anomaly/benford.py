"""``benford``: first digits against Benford's (1938) law."""

from decimal import Decimal
from functools import cache
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.values.arguments import r_function
from rparity.values.columns import as_series, column_kind, cycled
from rparity.values.numbers import format_number
from rparity.values.printing import format_frame
from rparity.values.result import Result

_DIGITS = np.arange(1, 10)
# The largest mean absolute deviation for each of Nigrini's (2012) verdicts.
_CONFORMITY = {"close": 0.006, "acceptable": 0.012, "marginal": 0.015}


class Benford(Result):
    """First digits and their fit to Benford's law. The arrays run over the digits 1 to 9."""

    digits: Ints
    counts: Ints
    observed: Floats  # shares
    expected: Floats
    n: int
    n_skipped: int  # zeros and missing values, which have no first digit
    chisq: float  # Pearson's, on 8 degrees of freedom
    p_value: float
    mad: float  # the mean absolute deviation of the shares
    conformity: str

    def format(self, digits: int = 4) -> str:
        shares = {"observed": self.observed.round(digits), "expected": self.expected.round(digits)}
        table = pd.DataFrame({"digit": self.digits, "count": self.counts} | shares)
        skipped = f" ({self.n_skipped} zero or missing left out)" * bool(self.n_skipped)
        chisq, p, mad = (format_number(x, digits) for x in (self.chisq, self.p_value, self.mad))
        return (
            f"First digits of {self.n} numbers{skipped} against Benford's law\n\n"
            f"{format_frame(table, row_names=False)}\n\n"
            f"X-squared = {chisq}, df = 8, p-value = {p}\n"
            f"Mean absolute deviation = {mad} (conformity: {self.conformity})"
        )


@r_function
def benford(x: Data) -> Benford:
    """Test first digits against Benford's law, with the test of R's ``stats::chisq.test``.

    The digit d should lead a share log10(1 + 1/d) of numbers that span several powers of ten.

    Parameters
    ----------
    x : vector
        Signs are ignored, and zeros and missing values are left out. A float counts as it is
        written (0.3 starts with 3), and integers of any size are read exactly.

    Returns
    -------
    Benford
        With ``digits``, ``counts``, the ``observed`` and ``expected`` shares, ``n``,
        ``n_skipped``, ``chisq``, ``p_value``, the mean absolute deviation ``mad``, and Nigrini's
        verdict on it, ``conformity``: close, acceptable, marginal or none. `plot` draws it.

    References
    ----------
    Benford, F. (1938). The law of anomalous numbers. Proceedings of the American Philosophical
    Society, 78, 551-572.

    Examples
    --------
    >>> benford([0.3, 1000, -25, 10**30 - 1]).counts.tolist()
    [1, 1, 1, 0, 0, 0, 0, 0, 1]
    >>> benford([2**k for k in range(1000)]).conformity
    'close'
    """
    from scipy.special import chdtrc

    column = as_series(np.array(x, dtype=object) if isinstance(x, list | tuple) else x)
    counts = np.bincount(_first_digits(column.dropna()), minlength=10)[1:]
    if not (n := int(counts.sum())):
        raise ValueError("'x' has no first digits: all its values are zero or missing")
    observed, expected = counts / n, np.log10(1 + 1 / _DIGITS)
    chisq = float(n * ((observed - expected) ** 2 / expected).sum())
    mad = float(np.abs(observed - expected).mean())
    return Benford(
        digits=_DIGITS.copy(),
        counts=counts,
        observed=observed,
        expected=expected,
        n=n,
        n_skipped=len(column) - n,
        chisq=chisq,
        p_value=float(chdtrc(8, chisq)),
        mad=mad,
        conformity=next((word for word, most in _CONFORMITY.items() if mad <= most), "none"),
    )


def _first_digits(column: pd.Series) -> Ints:
    """Return each number's first digit, or 0 for zero."""
    if column.dtype == object:
        return np.array([_first_digit(value) for value in column], dtype=np.int64)
    if column_kind(column) not in ("double", "integer"):
        raise TypeError(f"'x' must be numeric (got {column.dtype} values)")
    sizes = np.abs(column.to_numpy())
    if sizes.dtype.kind != "f":
        sizes = sizes.astype(f"u{sizes.itemsize}").astype(
            np.uint64
        )  # abs leaves the least negative
    elif np.isinf(sizes).any():
        raise ValueError("'x' has infinite values, which have no first digit; drop them")
    starts, digits = _round_numbers(sizes.dtype)
    return digits[np.searchsorted(starts, sizes, side="right")]


def _first_digit(value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"'x' must be numeric (got {value!r})")
    if isinstance(value, Integral):
        written = Decimal(int(value))
    else:
        written = Decimal(str(value if isinstance(value, Decimal | np.floating) else float(value)))
    if not written.is_finite():
        raise ValueError("'x' has infinite values, which have no first digit; drop them")
    return written.as_tuple().digits[0]


@cache
def _round_numbers(dtype: np.dtype[Any]) -> tuple[Array, Ints]:
    """Return 1, 2, ..., 9, 10, 20, ... over a type's range, and the digit that leads below each."""
    if dtype.kind == "u":
        starts = np.array([d * 10**e for e in range(20) for d in range(1, 10)][:172], dtype=dtype)
    else:
        with np.errstate(over="ignore"):
            written = [float(f"{d}e{e}") for e in range(-324, 309) for d in range(1, 10)]
            starts = np.array(written).astype(dtype)
    digits = cycled(_DIGITS, len(starts))
    return starts[starts > 0], np.append(0, digits[starts > 0])
