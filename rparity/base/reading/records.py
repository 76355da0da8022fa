"""Cut text into records by R's rules for quotes, comments and white space.

pandas knows one quote character and does not tell how many fields a line had. So quotes and
comments are resolved here, in a few passes over the whole text, and pandas' reader gets records
whose fields and ends are marked by control codes that no text contains.
"""

import re
from dataclasses import dataclass
from itertools import chain

FIELD, END = "\x1f", "\x1e"
QUOTED = "\0"  # stands for a quoted passage
SAMPLE = 40  # the records that show a file's layout
BLANK = f" \t{FIELD}"


class Usual(str):
    """A reader's default for an argument, as opposed to the same text given by the caller."""


@dataclass(frozen=True)
class Dialect:
    """How a file is written: R's arguments of the same names."""

    sep: str
    quote: str
    dec: str
    comment_char: str
    strip_white: bool
    blank_lines_skip: bool

    def __post_init__(self) -> None:
        for name in ("sep", "quote", "dec", "comment_char"):
            value = getattr(self, name)
            if not isinstance(value, str):
                raise TypeError(f"invalid '{name}' value: it must be text (got {value!r})")
            if name != "quote" and len(value.encode()) not in (1, name == "dec"):
                raise ValueError(f"invalid '{name}' value: must be one byte (got {value!r})")


@dataclass(frozen=True)
class Records:
    """A file's records, each with its fields joined by `FIELD`."""

    texts: list[str]
    outlines: list[str]  # the same, with `QUOTED` for each quoted passage
    widths: list[int]  # the number of fields in each
    tabbed: bool  # whether the first lines all have the same number of tabs between their values
    stray_quote: int | None  # the first record with a quote that was taken for text
    _all: list[str]  # with the blank ones too
    _positions: list[int]  # of `texts` in `_all`
    _skipped: int

    def fields(self, record: int) -> list[str]:
        return self.texts[record].split(FIELD)

    def line(self, record: int) -> int:
        """Return the line of the file on which a record starts, from 1."""
        position = self._positions[record]
        return self._skipped + position + "".join(self._all[:position]).count("\n") + 1

    def first(self, count: int) -> "Records":
        kept = (self.texts[:count], self.outlines[:count], self.widths[:count])
        stray = self.stray_quote if (self.stray_quote or 0) < count else None
        return Records(*kept, self.tabbed, stray, self._all, self._positions[:count], self._skipped)

    def shown(self, record: int) -> str:
        """Quote the start of a record, for a message."""
        text = " ".join(self.texts[record].replace(FIELD, " ").split())
        return repr(text if len(text) <= 40 else f"{text[:37]}...")


def split_records(text: str, dialect: Dialect, skip: int) -> Records:
    """Return the records after the first `skip` lines."""
    if skip:
        text = "".join(text.split("\n", skip)[skip:])
    outline, passages = _lift_quoted(text.removesuffix("\n"), dialect)
    top = [line for line in outline.split("\n", SAMPLE)[:SAMPLE] if line.strip()]
    tabs = {line.count("\t") for line in top}
    tabbed = len(tabs) == 1 and "\t" in top[0].strip() and not top[0].startswith("\t")
    outline = _mark_fields(outline, dialect)
    outlines = texts = outline.split(END)
    if passages:
        pieces = zip(outline.split(QUOTED), [*passages, ""], strict=True)
        texts = "".join(chain.from_iterable(pieces)).split(END)
    kept = [i for i, record in enumerate(texts) if record or not dialect.blank_lines_skip]
    found = [texts[i] for i in kept]
    widths = [record.count(FIELD) + 1 for record in found]
    outlines = [outlines[i] for i in kept]
    return Records(found, outlines, widths, tabbed, _stray(outlines, dialect), texts, kept, skip)


def _stray(outlines: list[str], dialect: Dialect) -> int | None:
    """Find a quote that opens nothing here, and would make R join the lines that follow."""
    whole = END.join(outlines)
    marks = [mark for mark in dialect.quote if mark in whole]
    start = "" if dialect.sep else f"(?<![^{FIELD}{END}])"  # between blanks, O'Neil is text in R
    found = marks and re.search(f"{start}[{re.escape(''.join(marks))}]", whole)
    return whole.count(END, 0, found.start()) if found else None


def _lift_quoted(text: str, dialect: Dialect) -> tuple[str, list[str]]:
    """Return the text without comments and with `QUOTED` for each passage, and the passages."""
    quotes = [mark for mark in dialect.quote if mark in text]
    patterns = [_passage_pattern(mark, dialect) for mark in quotes]
    if dialect.comment_char and dialect.comment_char in text:
        patterns.append(f"{re.escape(dialect.comment_char)}[^\n]*")
    if not patterns:
        return text, []
    parts = re.split(f"({'|'.join(patterns)})", text)
    passages: list[str] = []
    for position in range(1, len(parts), 2):
        found = parts[position]
        mark = found[0]
        if mark == dialect.comment_char:
            parts[position] = ""
            continue
        passages.append(found[1:-1].replace((mark if dialect.sep else "\\") + mark, mark))
        parts[position] = QUOTED
    return "".join(parts), passages


def _passage_pattern(mark: str, dialect: Dialect) -> str:
    """Match a quoted passage. One that runs over several lines must end where a field does."""
    q, sep = re.escape(mark), re.escape(dialect.sep)

    def inside(barred: str) -> str:
        plain = f"[^{q}{barred}]"
        return f"{plain}*+(?:{q}{q}{plain}*+)*+" if sep else rf"(?:[^{q}{barred}\\]++|\\[\s\S])*+"

    in_line, field_end = inside("\n"), f"(?=[ \t]*+(?:[{sep}\n]|$))" if sep else r"(?!\S)"
    starting = f"(?<![^{sep} \t\n]{q})(?:{in_line}{q}|{inside('')}{q}{field_end})"
    within_word = f"|[^{q}{sep}\n]*+{q}" if sep else ""
    return f"{q}(?:{starting}{within_word})"


def _mark_fields(outline: str, dialect: Dialect) -> str:
    if not dialect.sep:
        outline = outline.replace("\t", " ")
        while "  " in outline:
            outline = outline.replace("  ", " ")
        outline = outline.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
    outline = outline.replace("\n", END).replace(dialect.sep or " ", FIELD)
    if dialect.strip_white:
        return re.sub(
            f"(?<![^{FIELD}{END}])[ \t]+|(?<![ \t])[ \t]++(?![^{FIELD}{END}])", "", outline
        )
    return outline
