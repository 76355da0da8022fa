"""Find the table in a file that R would ruin: one with another separator, or a title above it."""

import re
from collections import Counter
from dataclasses import replace

from rparity.base.reading.cells import Spelling, number_pattern
from rparity.base.reading.records import (
    FIELD,
    QUOTED,
    SAMPLE,
    Dialect,
    Records,
    Usual,
    split_records,
)
from rparity.base.reading.suspicions import GROUPED, filled, late_header
from rparity.values.conditions import warn

_SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas", "|": "bars"}
_SEP_LINE = re.compile(r'"?sep=([ -~\t])"?[,;]*\n', re.I)  # a hint that Excel understands
_TITLE_LINES = 5  # a title can hide another separator for so many lines


def find_table(
    text: str, dialect: Dialect, spelling: Spelling, skip: int, header: bool | None, fill: bool
) -> tuple[Records, Dialect]:
    """Return the table's records and their dialect, with a warning for each thing put right.

    Only what the caller left alone is changed: a `Usual` separator or decimal mark, or no `skip`.
    """
    given = dialect
    if not skip and (hint := _SEP_LINE.match(text)):
        skip = 1
        warn(f"line 1 ({hint[0].strip()!r}) is no part of the table: it was read with skip=1")
        if isinstance(dialect.sep, Usual) and hint[1] != dialect.sep:
            dialect = replace(dialect, sep=hint[1])
    records = split_records(text, dialect, skip)
    if records.texts and (sep := _other_separator(records, dialect, bool(header))) is not None:
        divided = f"the fields are separated by {_SEPARATORS.get(sep, 'spaces')}"
        if isinstance(dialect.sep, Usual):
            dialect = replace(dialect, sep=sep)
            records = split_records(text, dialect, skip)
            warn(f"{divided}, so the file was read with sep={sep!r}. R would not divide them so")
        else:
            warn(f"{divided}, but were read as in R with sep={dialect.sep!r}: pass sep={sep!r}")
    if dialect.sep != given.sep and isinstance(dialect.dec, Usual):
        dialect = _with_its_decimal_mark(records, dialect)
    if not skip and (header or not fill):
        spelling = replace(spelling, dec=dialect.dec)
        if start := _start_of_table(records, spelling, bool(header)):
            skip = records.line(start) - 1
            warn(
                f"the table starts on line {skip + 1} ({records.shown(start)}), below a title: it "
                f"was read with skip={skip}. R would take the title for a part of the table"
            )
            records = split_records(text, dialect, skip)
    return records, dialect


def _other_separator(records: Records, dialect: Dialect, header: bool) -> str | None:
    """Return another separator that divides every line, or every line below a title."""
    if dialect.sep == "\n":
        return None
    rows = [[cell.strip(" \t") for cell in row.split(FIELD)] for row in records.outlines[:SAMPLE]]
    if not dialect.sep and records.tabbed and len(set(map(len, rows))) > 1:
        return "\t"
    rows = [row for row in rows if any(row)] or rows
    for top in range(min(_TITLE_LINES, max(1, len(rows) - 2))):
        mark = _dividing_mark(rows[top:], dialect, header, below_title=top > 0)
        if mark is not None:
            return mark
    is_number = number_pattern(dialect.dec).fullmatch
    words = [(dialect.sep or " ").join(row).split() for row in rows]
    if len(rows[0]) == 1 and len(rows) > 1 and len(words[0]) > 1:
        aligned = {len(row) - len(words[0]) for row in words[1:]} in ({0}, {1})
        numeric = sum(sum(bool(is_number(word)) for word in row) > 1 for row in words[1:])
        if aligned and 2 * numeric >= len(rows) - 1:
            return ""
    return None


def _dividing_mark(
    rows: list[list[str]], dialect: Dialect, header: bool, below_title: bool
) -> str | None:
    # Beside another separator, a quote seemed to lie within a word.
    lines = [re.sub('"[^"]*"', QUOTED, FIELD.join(row)) for row in rows]
    undivided = len(set(map(len, rows))) > 1 or len(rows[0]) == 1
    is_number = number_pattern(dialect.dec).fullmatch
    for mark in _SEPARATORS:
        counts = [line.count(mark) for line in lines]
        lone_header = header and len(rows[0]) == 1 and mark != "," and sum(map(bool, counts)) > 1
        if not counts[0] or (len(set(counts)) > 1 and (below_title or not lone_header)):
            continue
        if below_title and (len(rows[0]) > 1 or not _names_numbers(lines, mark)):
            continue  # a column of answers such as "tea;milk", below its own name
        numbers = all(is_number(cell) for row in rows[header:] for cell in row if mark in cell)
        if mark == dialect.dec and numbers and (not header or ", " in lines[0]):
            continue
        outranks = dialect.sep == "," and mark in ";\t"
        if undivided or outranks or (not dialect.sep and mark + FIELD in lines[0]):
            return mark
    return None


def _names_numbers(lines: list[str], mark: str) -> bool:
    """Tell whether the first line's last field is a word, and the second line has a number."""
    names, below = (line.replace(FIELD, ".").split(mark) for line in lines[:2])
    is_number = number_pattern(".").fullmatch
    return not is_number(names[-1].strip()) and any(is_number(cell.strip()) for cell in below)


def _with_its_decimal_mark(records: Records, dialect: Dialect) -> Dialect:
    """Take the other decimal mark, if numbers have that and never the usual one."""
    other = "," if dialect.dec == "." else "."
    cells = {cell.strip() for row in records.texts[: 25 * SAMPLE] for cell in row.split(FIELD)}

    def has_decimals(mark: str) -> bool:
        numbers = filter(number_pattern(mark).fullmatch, cells)
        return any(mark in cell and not GROUPED.fullmatch(cell) for cell in numbers)

    if has_decimals(dialect.dec) or not has_decimals(other):
        return dialect
    warn(f'the decimal mark is "{other}", so the file was read with dec="{other}"')
    return replace(dialect, dec=other)


def _start_of_table(records: Records, spelling: Spelling, header: bool) -> int:
    """Return the record of the header, if those above it are a title or empty, and else 0."""
    rows = [records.fields(i) for i in range(min(SAMPLE, len(records.texts)))]
    if len(rows) < 2:
        return 0
    top, width = rows[0], Counter(map(len, rows[1:])).most_common(1)[0][0]
    is_short = len(top) < width - 1  # R refuses this
    alone = filled(top[1:]) == 0 and not spelling.is_number(top[0])
    if not header:  # among lists of all lengths, such as baskets, one item is no title
        alone = alone and len(top) == 1 and len(set(map(len, rows[1:]))) == 1
    start = late_header(records, spelling)
    if alone and not start and (width > 2 or not filled(top)):
        start = next((i for i in range(1, len(rows)) if filled(rows[i]) >= max(1, width - 1)), 0)
        if not is_short and filled(top) and any(map(spelling.is_number, rows[start])):
            return 0  # a first row of data, below a header with one name
    if not start:
        return 0
    is_whole = len(top) == width and filled(top[1:]) == width - 1  # and so a header above units
    is_sparser = header and not is_whole and filled(top) < filled(rows[start])
    return start if is_short or (alone and width > 1) or is_sparser else 0
