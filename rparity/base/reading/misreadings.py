"""Recognise the files that R would misread in silence, and say which argument reads them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.reading.cells import Spelling, number_pattern
from rparity.base.reading.records import FIELD, QUOTED, SAMPLE, Dialect, Records

_SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas", "|": "bars"}
_WORDS_FOR_MISSING = {"na", "n/a", "#n/a", "none", "null", "missing", "unknown", "?", "-", "."}
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum|summe|gesamt|รวม):?", re.I)
_ACCOUNTING = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")  # a negative number
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.'’ \xa0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def check_separator(records: Records, dialect: Dialect, header: bool) -> None:
    """Refuse a file whose every line is divided by another separator than the stated one."""
    if dialect.sep == "\n":
        return
    rows = [[cell.strip(" \t") for cell in row.split(FIELD)] for row in records.outlines[:SAMPLE]]
    # Beside another separator, a quote seemed to lie within a word.
    lines = [re.sub('"[^"]*"', QUOTED, FIELD.join(row)) for row in rows]
    ragged = len(set(map(len, rows))) > 1
    undivided = ragged or len(rows[0]) == 1
    if not dialect.sep and records.tabbed and ragged:
        raise ValueError(
            "the fields are separated by tabs, and some are empty or contain spaces: pass sep='\\t'"
        )
    is_number = number_pattern(dialect.dec).fullmatch
    for mark, name in _SEPARATORS.items():
        counts = [line.count(mark) for line in lines]
        lone_header = header and len(rows[0]) == 1 and mark != "," and sum(map(bool, counts)) > 1
        if not counts[0] or (len(set(counts)) > 1 and not lone_header):
            continue
        numbers = all(is_number(cell) for row in rows[header:] for cell in row if mark in cell)
        if mark == dialect.dec and numbers and (not header or ", " in lines[0]):
            continue
        outranks = dialect.sep == "," and mark in ";\t"
        if undivided or outranks or (not dialect.sep and mark + FIELD in lines[0]):
            hint = ", or use read_csv2" if mark == ";" else ""
            raise ValueError(f"the fields are separated by {name}: pass sep={mark!r}{hint}")
    words = [line.replace(FIELD, dialect.sep or " ").split() for line in lines]
    if len(rows[0]) == 1 and len(rows) > 1 and len(words[0]) > 1:
        aligned = {len(row) - len(words[0]) for row in words[1:]} in ({0}, {1})
        numeric = sum(sum(bool(is_number(w)) for w in row) > 1 for row in words[1:])
        if aligned and 2 * numeric >= len(rows) - 1:
            raise ValueError('the fields are separated by spaces: pass sep="", or use read_table')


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


def check_title(records: Records, spelling: Spelling, header: bool) -> None:
    """Refuse a title above the header, and a second row of names or units below it."""
    if len(records.texts) < 2:
        return
    width = Counter(records.widths[1:SAMPLE]).most_common(1)[0][0]
    top = records.fields(0)
    alone = _filled(top) == 1 and bool(top[0].strip()) and not spelling.is_number(top[0])
    if not header:  # among lists of all lengths, such as baskets, one item is no title
        alone = alone and len(top) == 1 and len(set(records.widths[1:SAMPLE])) == 1
    named = late_header(records, spelling)
    if alone and width > 2 and not named:
        later = range(1, min(SAMPLE, len(records.texts)))
        named = next((i for i in later if _filled(records.fields(i)) >= width - 1), None)
    if not named:
        if header:
            _check_units(records, spelling)
        return
    # One word above one column of numbers may be a value like any other.
    numbers = sum(map(spelling.is_number, records.fields(min(named + 1, len(records.texts) - 1))))
    if len(top) < width - 1 or (alone and width > 1) or (header and numbers > 1):
        line = records.line(named)
        words = "more columns than column names: " if len(top) < width - 1 else ""
        raise ValueError(
            f"{words}the table seems to start on line {line} ({_shown(records, named)}), below a "
            f"title or another header. Pass skip={line - 1}, or delete the extra line; to read it "
            'as data, pass colClasses="character"'
        )


def _check_units(records: Records, spelling: Spelling) -> None:
    """Refuse a first row that has words over numbers, and is blank over a column of text."""
    rows = [records.fields(i) for i in range(1, min(SAMPLE, len(records.texts)))]
    if len(rows) < 3 or any(map(spelling.is_number, rows[0])):
        return
    worded, blank = [], []
    for cell, *below in zip(*rows, strict=False):
        numeric = all(spelling.is_number(other) or spelling.is_missing(other) for other in below)
        if not cell.strip():
            blank.append(not numeric)
        elif not spelling.is_missing(cell):
            worded.append(numeric and cell.strip().lower() not in _WORDS_FOR_MISSING)
    if worded and all(worded) and any(blank):
        raise ValueError(
            f"line {records.line(1)} ({_shown(records, 1)}) looks like units below the header: "
            'delete it, or pass colClasses="character" to read it as data'
        )


def check_note(records: Records, spelling: Spelling, width: int) -> None:
    """Refuse a note below the table."""
    last = len(records.texts) - 1
    cells = records.fields(last)
    if last > 1 and width > 1 and _filled(cells) == 1 and not spelling.is_missing(cells[0]):
        above = records.fields(last - 1)[0]
        foreign = spelling.is_number(above) or (
            len(cells) == 1 and width > 2 and len(set(records.widths[1:last])) == 1
        )
        if foreign and not spelling.is_number(cells[0]):
            raise ValueError(
                f"line {records.line(last)} ({_shown(records, last)}) is a note and no row of the "
                "table: delete it, or give the number of rows in nrows"
            )


def check_total(records: Records, columns: Sequence[Any]) -> None:
    """Refuse a last row that is labelled as a total, and is one."""
    last = len(records.texts) - 1
    if last < 3 or not any(_TOTAL.fullmatch(cell.strip()) for cell in records.fields(last)):
        return
    numbers = (values for values in columns if values.dtype.kind in "if")
    if any(v[-1] and np.isclose(v[-1], np.nansum(v[:-1]), rtol=1e-3) for v in numbers):
        raise ValueError(
            f"line {records.line(last)} ({_shown(records, last)}) is the total of the rows above "
            f"it: pass nrows={len(columns[0]) - 1} to leave it out, or one more to keep it"
        )


def check_repeated_header(records: Records, spelling: Spelling) -> None:
    """Refuse a header that comes again, as in files that were joined."""
    top, names = records.texts[0], records.fields(0)
    if len(names) > 1 and records.texts.count(top) > 1 and not any(map(spelling.is_number, names)):
        line = records.line(records.texts.index(top, 1))
        raise ValueError(f"line {line} repeats the header: delete it, or stop there with nrows")


def check_names_are_no_data(
    records: Records, names: Sequence[str], columns: Sequence[Any], spelling: Spelling
) -> None:
    """Refuse to take the first row of a file without a header for its column names."""
    pairs = list(zip(names, columns, strict=True))
    heads = [name for name, values in pairs if values.dtype.kind in "if"]
    if not heads or not all(map(spelling.is_number, heads)):
        return
    written = records.outlines[0].split(FIELD)
    if all(QUOTED in cell for cell in written):
        return
    numbers = pd.to_numeric([head.replace(spelling.dec, ".") for head in heads], errors="coerce")
    rising, falling = (np.diff(numbers) > 0).all(), (np.diff(numbers) < 0).all()
    # Years, doses and wavelengths are names, and they come in order.
    series = rising or falling if numbers.dtype.kind == "i" else rising and len(heads) > 2
    if not series or any(values.dtype == object and name in values for name, values in pairs):
        raise ValueError(
            f"line {records.line(0)} ({_shown(records, 0)}) looks like data and not like column "
            "names: pass header=False, or check_names=False if these are the names"
        )


def check_numbers(
    records: Records, first: int, name: str, cells: Any, spelling: Spelling, dec_is_used: bool
) -> None:
    """Refuse a column of text that holds only numbers, in a spelling that R does not read."""
    other = "," if spelling.dec == "." else "."
    is_other = number_pattern(other).fullmatch
    odd = None
    for row, cell in enumerate(cells):
        if not isinstance(cell, str) or spelling.is_missing(cell) or spelling.is_number(cell):
            continue
        bare = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
        bare = _ACCOUNTING.sub(r"-\1\2", bare) if _ACCOUNTING.fullmatch(bare) else bare
        swapped = is_other(bare) and not dec_is_used
        if not (swapped or _GROUPED.fullmatch(bare) or spelling.is_number(bare)):
            return
        odd = odd or (row, cell.strip())
    if odd is None:
        return
    row, cell = odd
    fixes = [f'pass dec="{other}" if "{other}" is the decimal mark'] * bool(is_other(cell))
    fixes += ["save the numbers without thousands separators"] * bool(_GROUPED.fullmatch(cell))
    if not fixes and not any(spelling.is_number(str(plain)) for plain in cells[~pd.isna(cells)]):
        return  # labels such as (1) and (2)
    fixes = fixes or ["write them with plain digits and a leading -"]
    raise ValueError(
        f"column {name!r} holds numbers that would be read as text, such as {cell!r} on line "
        f"{records.line(first + row)}: {', or '.join(fixes)}. To keep the text, pass "
        f'colClasses={{{name!r}: "character"}}'
    )


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _shown(records: Records, record: int) -> str:
    text = " ".join(records.texts[record].replace(FIELD, " ").split())
    return repr(text if len(text) <= 40 else f"{text[:37]}...")
