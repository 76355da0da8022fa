"""Warn where R's frame looks unintended, with the cause and the fix. The frame stays R's."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.reading.cells import LOGICALS, Spelling, number_pattern
from rparity.base.reading.records import BLANK, FIELD, QUOTED, SAMPLE, Records
from rparity.values.conditions import listing, warn

_WORDS_FOR_MISSING = {
    "na",
    "n/a",
    "n.a.",
    "none",
    "null",
    "missing",
    "unknown",
    "?",
    "-",
    "--",
    ".",
}
_WORDS_FOR_MISSING |= {"–", "—", "#n/a", "#div/0!", "#value!", "#num!", "#ref!"}
_STRIP = "pass strip_white=True"
_UNITS = "%$€£¥฿ '"
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|summe|gesamt|รวม):?", re.I)
_ACCOUNTING = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")  # a negative number
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.'’ \xa0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def late_header(records: Records, spelling: Spelling) -> int | None:
    """Return the record that reads as column names: distinct words, over columns of numbers."""
    rows = [records.fields(i) for i in range(min(SAMPLE, len(records.texts)))]
    for i, (names, below) in enumerate(pairwise(rows[:12])):
        numeric = [j for j, cell in enumerate(below) if spelling.is_number(cell)]
        if not numeric:
            continue
        shift = max(0, len(below) - len(names))  # over row names, a header is one field short
        words = {names[j - shift].strip() for j in numeric if j >= shift}
        if len(words) < max(1, len(numeric) - shift) or shift > 1:
            continue
        if any(spelling.is_number(w) or w.lower() in _WORDS_FOR_MISSING for w in words):
            if i:
                return None
            continue
        cells = (row[j] for row in rows[i + 1 :] for j in numeric if j < len(row))
        if not any(map(spelling.is_missing, words)) and all(
            spelling.is_number(cell) or spelling.is_missing(cell) for cell in cells
        ):
            return i
    return None


def check_units(records: Records, spelling: Spelling) -> None:
    """Warn of a first row that has words over numbers, such as units."""
    rows = [records.fields(i) for i in range(1, min(SAMPLE, len(records.texts)))]
    if len(rows) < 2 or any(map(spelling.is_number, rows[0])):
        return
    over_numbers, blank_over_text = 0, False
    for cell, *below in zip(*rows, strict=False):
        known = [other for other in below if not spelling.is_missing(other)]
        numeric = bool(known) and all(map(spelling.is_number, known))
        blank_over_text |= bool(known) and not numeric and not cell.strip()
        over_numbers += numeric and not (spelling.is_missing(cell) or _means_missing(cell))
    if over_numbers + blank_over_text > 1:
        warn(
            f"line {records.line(1)} ({records.shown(1)}) looks like units or a second header. As "
            "in R, it is a row of the frame and makes its columns text: delete that line"
        )


def check_blanks(records: Records, first: int, empty_columns: list[str]) -> None:
    """Warn of the rows and the unnamed columns that hold nothing, as spreadsheets save them."""
    if empty_columns:
        warn(
            f"there is no name and no value in {listing('column', empty_columns)}, kept as in R: "
            "delete the spare separators, or use df.dropna(axis=1, how='all')"
        )
    rows = enumerate(records.texts[first:], first)
    if empty := list(islice((i for i, row in rows if not row.strip(BLANK)), 6)):
        warn(
            f"there is no value on {listing('line', [records.line(i) for i in empty])}, kept as "
            "in R as a row of NA: delete such lines, or use na_omit"
        )


def check_note(records: Records, spelling: Spelling, width: int) -> None:
    """Warn of a note below the table."""
    last = len(records.texts) - 1
    cells = records.fields(last)
    if last > 1 and width > 1 and filled(cells) == 1 and not spelling.is_missing(cells[0]):
        above = records.fields(last - 1)[0]
        foreign = spelling.is_number(above) or (
            len(cells) == 1 and width > 2 and len(set(records.widths[1:last])) == 1
        )
        if foreign and not spelling.is_number(cells[0]):
            warn(
                f"line {records.line(last)} ({records.shown(last)}) looks like a note, but is a "
                "row as in R: delete it, or give the number of rows in nrows"
            )


def check_total(records: Records, columns: Sequence[Any]) -> None:
    """Warn of a last row that is labelled as a total, and is one."""
    last = len(records.texts) - 1
    if last < 3 or not any(_TOTAL.fullmatch(cell.strip()) for cell in records.fields(last)):
        return
    numbers = (values for values in columns if values.dtype.kind in "if")
    if any(v[-1] and np.isclose(v[-1], np.nansum(v[:-1]), rtol=1e-3) for v in numbers):
        warn(
            f"line {records.line(last)} ({records.shown(last)}) is the total of the rows "
            f"above it, but is a row as in R: pass nrows={len(columns[0]) - 1}"
        )


def check_repeated_header(records: Records, spelling: Spelling) -> None:
    """Warn of a header that comes again, as in files that were joined."""
    top, names = records.texts[0], records.fields(0)
    if len(names) > 1 and records.texts.count(top) > 1 and not any(map(spelling.is_number, names)):
        line = records.line(records.texts.index(top, 1))
        warn(f"line {line} repeats the header: delete it, or stop there with nrows")


def check_names_are_no_data(
    records: Records, names: Sequence[str], columns: Sequence[Any], spelling: Spelling
) -> None:
    """Warn when the first row of a file without a header becomes its column names."""
    pairs = list(zip(names, columns, strict=True))
    heads = [name for name, values in pairs if values.dtype.kind in "if"]
    if not heads or not all(map(spelling.is_number, heads)):
        return
    written = records.outlines[0].split(FIELD)
    if all(QUOTED in cell for cell in written):
        return
    numbers = pd.to_numeric([head.replace(spelling.dec, ".") for head in heads], errors="coerce")
    rising, falling = (np.diff(numbers) > 0).all(), (np.diff(numbers) < 0).all()
    # Years are names, and so are doses and wavelengths, which come in order.
    series = rising or falling if numbers.dtype.kind == "i" else rising and len(heads) > 2
    series |= numbers.dtype.kind == "i" and numbers.min() >= 1900 and numbers.max() <= 2100
    if not series or any(values.dtype == object and name in values for name, values in pairs):
        warn(
            f"line {records.line(0)} ({records.shown(0)}) looks like data and not like column "
            "names: pass header=False, or check_names=False if these are the names"
        )


def check_text(
    records: Records, first: int, name: str, cells: Any, spelling: Spelling, dec_is_used: bool
) -> None:
    """Warn of text that holds numbers or logicals in a spelling that R does not read."""
    words = [cell for cell in pd.unique(cells) if isinstance(cell, str) and cell.strip()]
    odd = (word for word in words if not spelling.is_number(word))
    example = next(odd, None)
    if example is None:
        return
    if all(word.strip() in LOGICALS or spelling.is_missing(word) for word in words):
        example, fix = next((word for word in words if word != word.strip()), None), _STRIP
    else:
        has_numbers = any(map(spelling.is_number, words))
        fix = _fix_for(example, spelling, has_numbers, dec_is_used)
        if not all(_fix_for(word, spelling, has_numbers, dec_is_used) for word in odd):
            return
        is_alone = sum(map(spelling.is_number, words)) == len(words) - 1 > 2
        if not fix and is_alone and (first or cells[0] != example):  # and so not a header
            fix = "correct that one cell, or list it in na_strings"
    if fix and example:
        line = records.line(first + int(np.argmax(cells == example)))
        warn(
            f"column {name!r} is text, as in R, because of {example!r} on line {line}: {fix}. If "
            f'it is meant as text, pass colClasses={{{name!r}: "character"}}'
        )


def _fix_for(word: str, spelling: Spelling, among_numbers: bool, dec_is_used: bool) -> str:
    """Say how to get a number or NA from a word, if it stands for one."""
    if spelling.is_missing(word):
        return _STRIP
    if among_numbers and _means_missing(word):
        return f"pass na_strings={word!r} if it marks a missing value"
    bare = unicodedata.normalize("NFKC", word).strip().replace("−", "-")
    bare = _ACCOUNTING.sub(r"-\1\2", bare) if _ACCOUNTING.fullmatch(bare) else bare
    other, fixes = "," if spelling.dec == "." else ".", []
    if other in bare and not dec_is_used and number_pattern(other).fullmatch(bare):
        fixes.append(f'pass dec="{other}" if "{other}" is the decimal mark')
    if GROUPED.fullmatch(bare):
        fixes.append("save the numbers without thousands separators")
    if not fixes and among_numbers and spelling.is_number(bare.strip(_UNITS)):
        fixes.append("write the numbers with plain digits and a leading -")
    return ", or ".join(fixes)


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _means_missing(cell: str) -> bool:
    return cell.strip().lower() in _WORDS_FOR_MISSING
