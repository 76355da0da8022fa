"""Read decimal numbers to R's last bit.

R gathers the digits in 80 bits, divides by a power of ten, and rounds a second time to a double.
For about 2 numbers in 10,000 that is not the nearest double, and the bit can break a tie later.
"""

import numpy as np

from rparity.numerics.extended import FORM
from rparity.numerics.intrinsics import Form, narrow, wide_add, wide_divide, wide_multiply, widen
from rparity.numerics.jit import helper, kernel
from rparity.numerics.types import Array, Floats, Ints

_ZERO, _NINE, _PLUS, _MINUS, _SMALL_E, _CAPITAL_E, _SPACE = b"09+-eE "
_LARGEST_POWER = 250  # so that a pair of doubles neither overflows nor loses bits


def may_differ(values: Floats) -> bool:
    """Tell whether R may read any of these otherwise. Up to four decimals, it never does."""
    known = values[np.isfinite(values)]
    return bool((np.abs(known) > 1e11).any() or (known.round(4) != known).any())


def reread(text: bytes, marks: str, columns: dict[int, Floats], width: int) -> dict[int, Floats]:
    """Return the numbered `columns` of a table with R's last bits, from the `text` of its rows.

    `marks` holds the decimal mark, and the characters that end a field and a row.
    """
    slots, values = np.full(width, -1), np.array(list(columns.values()))
    slots[list(columns)] = range(len(columns))
    point, field_end, row_end = marks.encode()
    _reread(np.frombuffer(text, np.uint8), point, field_end, row_end, slots, values, FORM)
    return dict(zip(columns, values, strict=True))


@kernel
def _reread(
    text: Array, point: int, field_end: int, row_end: int, slots: Ints, values: Floats, form: Form
) -> None:
    row = column = start = 0
    for end in range(len(text)):
        if text[end] != field_end and text[end] != row_end:
            continue
        if slots[column] >= 0 and abs(values[slots[column], row]) < np.inf:
            nearest = values[slots[column], row]
            values[slots[column], row] = _as_r_reads(text[start:end], point, nearest, form)
        row, column = (row + 1, 0) if text[end] == row_end else (row, column + 1)
        start = end + 1


@helper
def _as_r_reads(text: Array, point: int, nearest: float, form: Form) -> float:
    digits = widen(0.0, form)
    decimals, exponent, exponent_sign, after_point = 0, 0, 0, False
    for place in range(len(text)):
        code = int(text[place])
        if _ZERO <= code <= _NINE and exponent_sign:
            exponent = min(10 * exponent + code - _ZERO, 10_000)
        elif _ZERO <= code <= _NINE:
            digits = wide_add(wide_multiply(digits, 10.0), float(code - _ZERO))
            decimals += after_point
        elif code == point:
            after_point = True
        elif code in (_SMALL_E, _CAPITAL_E):
            exponent_sign = 1
        elif code == _MINUS:
            exponent_sign = -exponent_sign
        elif code != _PLUS and code > _SPACE:
            return nearest  # hexadecimal
    exponent = exponent_sign * exponent - decimals
    if abs(exponent) + len(text) > _LARGEST_POWER:
        return nearest
    power, square, rest = widen(1.0, form), widen(10.0, form), abs(exponent)
    while rest:
        power = wide_multiply(power, square) if rest & 1 else power
        square, rest = wide_multiply(square, square), rest >> 1
    size = narrow(wide_divide(digits, power) if exponent < 0 else wide_multiply(digits, power))
    return -size if nearest < 0 else size
