"""R's rounding, and the text that R gives to numbers.

Python has one NaN where R has both NA and NaN. The ordinary ``np.nan`` reads as NA. `UNDEFINED`,
which has the other sign, reads as NaN. On x86-64, 0/0 gives `UNDEFINED`. On ARM it gives
``np.nan``, so arithmetic whose result may be printed goes through `with_undefined`.
"""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Array, Floats, Ints
from rparity.values.options import OPTIONS

UNDEFINED = math.copysign(math.nan, -1.0)


def with_undefined(result: Any, *operands: Any) -> Any:
    """Return `result` with R's NaN wherever it is no number although all `operands` are.

    >>> format_numbers(with_undefined(np.array([np.nan, np.nan]), np.array([0.0, np.nan])))
    ['NaN', ' NA']
    """
    is_new = np.isnan(result)
    if not is_new.any():
        return result
    for operand in operands:
        is_new = is_new & ~np.isnan(operand)
    return np.where(is_new, UNDEFINED, result)


def round_r(x: Any, digits: int = 0) -> Floats:
    """Round as R's ``round`` does, which is neither Python's way nor numpy's.

    >>> round_r([0.15, 0.25, 0.35, 0.45, 0.65], 1).tolist()
    [0.1, 0.2, 0.3, 0.4, 0.7]
    """
    values = np.asarray(x, dtype=np.float64)
    if digits == 0:
        return np.rint(values)
    size, power = np.abs(values), 10.0 ** min(max(digits, -308), 308)
    with np.errstate(all="ignore"):
        floor = np.floor(size * power)
        down, up = floor / power, np.ceil(size * power) / power
        to_down, to_up = size - down, up - size
        nearer = np.where((to_down < to_up) | ((to_down == to_up) & (floor % 2 == 0)), down, up)
        fits = digits + (np.frexp(size)[1] - 0.5) * math.log10(2) <= 15
    return np.where(fits & np.isfinite(values), np.copysign(nearer, values), values)


def signif(x: Any, digits: int = 6) -> Floats:
    """Round to significant digits, as R's ``signif`` does."""
    values = np.asarray(x, dtype=np.float64)
    with np.errstate(all="ignore"):
        places = max(digits, 1) - 1 - np.floor(np.log10(np.abs(values)))
        power, square = np.ones(values.shape), np.float64(10)
        for bit in range(9):  # by repeated squaring, which rounds as R does beyond 1e22
            power = np.where(np.abs(places) // 2**bit % 2 == 1, power * square, power)
            square *= square
        rounded = np.where(
            places > 0, np.rint(values * power) / power, np.rint(values / power) * power
        )
    return np.where(np.isfinite(rounded), rounded, values)


def format_numbers(
    x: Any, digits: int = 7, nsmall: int = 0, scipen: int | None = None
) -> list[str]:
    """Write doubles in one common format and width, as R's ``format`` does.

    >>> format_numbers([1.5, 100, np.nan])
    ['  1.5', '100.0', '   NA']
    """
    values = np.asarray(x, dtype=np.float64).ravel()
    finite = np.isfinite(values)
    width, style = _common_format(
        values[finite], digits, nsmall, OPTIONS["scipen"] if scipen is None else scipen
    )
    special = {
        position: _special(values[position]) for position in np.flatnonzero(~finite).tolist()
    }
    width = max([width, *map(len, special.values())])
    template = f"%{width}{style}"
    texts = [template % value for value in (values + 0.0).tolist()]  # adding 0 unsigns -0
    for position, text in special.items():
        texts[position] = text.rjust(width)
    return texts


def format_number(x: float, digits: int = 7, nsmall: int = 0) -> str:
    """Write one double as R's ``format`` and ``cat`` do. Without numpy, it is far quicker."""
    x = float(x) + 0.0
    if nsmall or not (abs(x) < 1e15 and 1 <= digits <= 17):
        return format_numbers([x], digits, nsmall)[0]
    mantissa, exponent = f"{abs(x):.{digits - 1}e}".split("e")
    after_point = len(mantissa[2:].rstrip("0"))
    decimals, scientific = max(0, after_point - int(exponent)), f"{x:.{after_point}e}"
    fixed = f"{x:.{decimals}f}"
    return scientific if len(fixed) > len(scientific) + OPTIONS["scipen"] else fixed


def as_text(value: object) -> str:
    """Write one value as R's ``as.character`` does. The levels of a tuple are joined by dots."""
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating):
        return format_number(float(value), 15)
    if isinstance(value, tuple):
        return ".".join(map(as_text, value))
    return "NA" if value is None or value is pd.NA else str(value)


def _special(value: float) -> str:
    if math.isnan(value):
        return "NaN" if math.copysign(1.0, value) < 0 else "NA"
    return "Inf" if value > 0 else "-Inf"


def _common_format(values: Floats, digits: int, nsmall: int, scipen: int) -> tuple[int, str]:
    """Choose fixed or scientific notation for finite values; return its width and ``%`` style."""
    if not values.size:
        return 0, "f"
    size, negative = np.abs(values), values < 0
    exponents, significant = _decimal_shape(size, digits)
    decimals = max(0, int((significant - exponents).max()) - 1)
    # Rounding may carry a value up to a power of ten that fixed notation would not reach.
    with np.errstate(over="ignore"):
        carried = size < 10.0**exponents - 0.5 / 10.0 ** np.clip(digits - exponents, 0, 22)
    left = int((np.maximum(exponents + 1 - (carried & (exponents <= 22)), 1) + negative).max())
    most = int(significant.max())
    scientific = most + 4 + (most > 1) + bool(negative.any())
    scientific += bool(np.abs(exponents).max() >= 100)
    if left + decimals + (decimals > 0) > scientific + scipen:
        return scientific, f".{most - 1}e"
    decimals = max(decimals, nsmall)
    return left + decimals + (decimals > 0), f".{decimals}f"


def _decimal_shape(size: Floats, digits: int) -> tuple[Ints, Ints]:
    """Return each value's decimal exponent and the digits it needs once rounded to `digits`."""
    size = np.where(size == 0, 1.0, size)
    exponents = np.floor(np.log10(size)).astype(np.int64)
    with np.errstate(all="ignore"):
        scaled = size * 10.0 ** (digits - 1 - exponents)
        mantissas = np.rint(scaled)
        sure = (np.abs(scaled - mantissas) < 0.499) & (mantissas < 10.0**digits) & (digits <= 11)
    whole: Array = np.where(sure, mantissas, 1).astype(np.int64)
    for position in np.flatnonzero(~sure).tolist():  # near a half or a carry: ask the C library
        mantissa, exponent = f"{size[position]:.{min(digits, 18) - 1}e}".split("e")
        whole[position], exponents[position] = int(mantissa.replace(".", "")), int(exponent)
    powers = 10 ** np.arange(1, min(digits, 18))
    return exponents, digits - (whole[:, None] % powers == 0).sum(axis=1)
