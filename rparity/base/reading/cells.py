"""Give columns of text R's types, as ``type.convert`` does."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.reading.records import END, FIELD
from rparity.numerics.decimals import may_differ, reread
from rparity.numerics.types import Array
from rparity.values.columns import as_factor
from rparity.values.numbers import UNDEFINED

CLASSES = ("character", "factor", "numeric", "double", "integer", "logical", "NULL")
LOGICALS = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_DECLARED_LOGICALS = LOGICALS | {"true": True, "True": True, "false": False, "False": False}
_WHOLE = re.compile(r"[-+]?[0-9]{1,10}")
_LARGEST_INTEGER = 2**31 - 1

# Before 3.1, pandas' default converter can be off in the last bits; since then, it has no other.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


@cache
def number_pattern(dec: str) -> re.Pattern[str]:
    """Return the pattern of what R reads as a number."""
    point = re.escape(dec)
    decimal = rf"(?:\d+(?:{point}\d*)?|{point}\d+)(?:e[-+]?\d+)?"
    hexadecimal = r"0x[\da-f]{1,200}"
    return re.compile(rf"[-+]?(?:{decimal}|{hexadecimal}|inf(?:inity)?|nan)", re.I | re.A)


@dataclass(frozen=True)
class Spelling:
    """How a file writes its values."""

    dec: str
    na_strings: frozenset[str]
    try_logical: bool

    def is_number(self, cell: str) -> bool:
        return number_pattern(self.dec).fullmatch(cell.strip()) is not None

    def is_missing(self, cell: str) -> bool:
        """Tell whether a cell would be NA among numbers."""
        return cell in self.na_strings or not cell.strip() or cell.strip() in self.na_strings


class WrongClass(Exception):
    """A cell does not fit the class that was declared for its column."""

    def __init__(self, column: int, row: int, cell: str) -> None:
        self.column, self.row, self.cell = column, row, cell


def read_columns(
    records: list[str], classes: Sequence[str | None], spelling: Spelling
) -> list[Any]:
    """Return an array for each of `classes`. Where that is None, the cells decide the type."""
    width = len(classes)
    if not records:
        return [_convert(np.empty(0, object), classes[j], spelling, j) for j in range(width)]
    # The first record tells pandas the width; the last keeps it from dropping an empty end.
    body = END.join([FIELD.join(map(str, range(width))), *records, ""]).encode()
    first = [*records[0].split(FIELD), *[""] * width]
    # pandas would take -99.0 for the missing value "-99", and R does not.
    quick = not any(map(spelling.is_number, spelling.na_strings))
    hopeful = {
        j
        for j in range(width)
        if quick and classes[j] is None
        if spelling.is_number(first[j]) or spelling.is_missing(first[j])
    }
    columns = _parse(body, range(width), hopeful, spelling)
    if failed := [j for j in sorted(hopeful) if not _is_plain(columns[j])]:
        columns |= _parse(body, failed, set(), spelling)
    typed = {
        j: _narrowed(cells) if cells.dtype != object else _convert(cells, classes[j], spelling, j)
        for j, cells in columns.items()
    }
    if fine := {j: v for j, v in typed.items() if v.dtype == np.float64 and may_differ(v)}:
        rows = body.partition(END.encode())[2]
        typed |= reread(rows, spelling.dec + FIELD + END, fine, width)
    return list(typed.values())


def _parse(
    body: bytes, wanted: Sequence[int], numeric: set[int], spelling: Spelling
) -> dict[int, Array]:
    """Read the `numeric` columns as numbers if pandas can, and the rest as they are written."""
    missing = ["", *spelling.na_strings]
    frame = pd.read_csv(
        io.BytesIO(body),
        sep=FIELD,
        lineterminator=END,
        quoting=csv.QUOTE_NONE,
        decimal=spelling.dec,
        usecols=None if isinstance(wanted, range) else wanted,
        dtype={str(j): object for j in wanted if j not in numeric} or None,
        na_values=missing if len(numeric) == len(wanted) else {str(j): missing for j in numeric},
        keep_default_na=False,
        skip_blank_lines=False,
        low_memory=False,
        **_EXACT,
    )
    return {j: column.to_numpy() for j, (_, column) in zip(wanted, frame.items(), strict=True)}


def _is_plain(values: Array) -> bool:
    """Tell whether pandas read numbers, and met nothing that it may spell otherwise than R."""
    if values.dtype.kind == "f":
        return bool(np.isfinite(values).any() and not np.isinf(values).any())
    return values.dtype.kind == "i"


def _narrowed(values: Array) -> Array:
    if values.dtype.kind == "i" and max(-int(values.min()), values.max()) > _LARGEST_INTEGER:
        return values.astype(np.float64)
    return values


def _convert(cells: Array, declared: str | None, spelling: Spelling, column: int) -> Any:
    """Type a column of text. Each distinct cell is looked at once."""
    codes, distinct = pd.factorize(cells)
    words = distinct.tolist()
    for kind in (
        (declared,) if declared else ("logical", "integer", "numeric")[1 - spelling.try_logical :]
    ):
        if kind in ("character", "factor", "NULL"):
            break
        values = _values(words, kind, spelling, bool(declared))
        if len(values) == len(words):
            return _typed(np.array(values, dtype=np.float64)[codes], kind)
        if declared:
            raise WrongClass(column, int(np.argmax(codes == len(values))), words[len(values)])
    texts = np.array([np.nan if w in spelling.na_strings else w for w in words], object)[codes]
    return as_factor(texts) if declared == "factor" else texts


def _values(words: list[str], kind: str, spelling: Spelling, declared: bool) -> list[float]:
    """Return the words' values, up to the first that is not of this `kind`."""
    logicals = _DECLARED_LOGICALS if declared else LOGICALS
    values: list[float] = []
    for word in words:
        bare = word.strip()
        exact = bare if declared else word  # R strips blanks from NA, T and F only for colClasses
        if not bare or exact in spelling.na_strings:
            values.append(np.nan)
        elif kind == "logical" and exact in logicals:
            values.append(logicals[bare])
        elif kind == "integer" and _WHOLE.fullmatch(bare) and abs(int(bare)) <= _LARGEST_INTEGER:
            values.append(int(bare))
        elif kind in ("numeric", "double") and spelling.is_number(bare):
            number = (
                float.fromhex(bare)
                if "x" in bare.lower()
                else float(bare.replace(spelling.dec, "."))
            )
            values.append(number if number == number else UNDEFINED)
        else:
            break
    return values


def _typed(values: Array, kind: str) -> Any:
    missing = np.isnan(values)
    if kind == "logical":
        return pd.arrays.BooleanArray(values == 1, missing) if missing.any() else values == 1
    return values.astype(np.int64) if kind == "integer" and not missing.any() else values
