"""Making text and writing it: ``paste``, ``sprintf``, ``format``, ``cat`` and their kin."""

import operator
import re
import sys
from collections.abc import Callable
from itertools import cycle
from typing import Any

import numpy as np

from rparity.base.combining import as_character
from rparity.values.arguments import as_count
from rparity.values.columns import cycled
from rparity.values.conditions import warn
from rparity.values.layout import pad, widest
from rparity.values.numbers import format_number, format_numbers
from rparity.values.options import OPTIONS
from rparity.values.vectors import (
    RArray,
    is_frame,
    is_list,
    list_items,
    make_frame,
    read,
    text_vector,
)

_CONVERSION = re.compile(r"%(?:(\d+)\$)?([-+ 0#]*)(\d*)(\.\d*)?(.?)")


def paste(*values: Any, sep: str = " ", collapse: str | None = None) -> Any:
    """Return R's ``paste``: recycled, with numbers written as R writes them.

    >>> paste("PC", [1.0, 2.0], sep="").tolist()
    ['PC1', 'PC2']
    """
    if any(is_frame(value) and len(value) != 1 for value in values):
        raise TypeError("R pastes each column of a data frame as code; paste its columns instead")
    texts = [read(as_character(v) if is_list(v) else v).as_mode("character").flat for v in values]
    n = max(map(len, texts), default=0)
    parts = [cycled(part if len(part) else np.array([""], object), n) for part in texts]
    pasted = [sep.join("NA" if t is None else t for t in row) for row in zip(*parts, strict=True)]
    if collapse is not None:
        return collapse.join(pasted)
    return pasted[0] if values and all(map(np.isscalar, values)) else text_vector(pasted)


def paste0(*values: Any, collapse: str | None = None) -> Any:
    """Return R's ``paste0``."""
    return paste(*values, sep="", collapse=collapse)


def cat(*values: Any, sep: Any = " ", fill: bool = False) -> None:
    """Write values as R's ``cat`` does: each number to 7 digits, and no newline at the end."""
    words: list[str] = []
    given = (value for i, value in enumerate(values) if value is not None or i == 0)
    for array in map(read, given):
        if not array.data.size:
            words.append("")  # R still writes the separator
        if array.mode in ("double", "factor"):
            words += (format_number(value, OPTIONS["digits"]) for value in array.flat)
        else:
            words += ["NA" if text is None else text for text in array.as_mode("character").flat]
    between = read(sep).flat.tolist()
    text = "".join(map(operator.add, words[:-1], cycle(between))) + "".join(words[-1:])
    sys.stdout.write(text + ("\n" if "\n" in "".join(between) or fill else ""))


def writeLines(text: Any, *, sep: str = "\n") -> None:
    """Print each text on a line, as R's ``writeLines`` does."""
    sys.stdout.write("".join(f"{line}{sep}" for line in paste(np.atleast_1d(text))))


def warning(*values: Any) -> None:
    """Give an `RWarning`, as R's ``warning`` does."""
    warn("".join(paste0(value, collapse="") for value in values))


def options(old: Any = None, *, digits: int | None = None, scipen: int | None = None) -> Any:
    """Set R's ``options`` for printing: significant digits, and the bias against ``1e+05``.

    It returns the settings that it replaces. Pass those as `old` to restore them.
    """
    given = {"digits": digits, "scipen": scipen} | dict(old or {})
    given = {name: value for name, value in given.items() if value is not None}
    before = {name: np.int64(OPTIONS[name]) for name in given}
    if "digits" in given:
        OPTIONS["digits"] = min(as_count(given["digits"], "digits", least=1), 22)
    if "scipen" in given:
        OPTIONS["scipen"] = as_count(given["scipen"], "scipen")
    return before


def message(*values: Any) -> None:
    """Write a line to the standard error, as R's ``message`` does."""
    print("".join(paste0(value, collapse="") for value in values), file=sys.stderr)


def sprintf(fmt: Any, *values: Any) -> Any:
    """Return R's ``sprintf``, which recycles its arguments.

    >>> sprintf("k = %d: %.1f%%", [1, 2], 12.34).tolist()
    ['k = 1: 12.3%', 'k = 2: 12.3%']
    """
    arrays = [read(value) for value in (fmt, *values)]
    sizes = [array.data.size for array in arrays]
    rows = [
        _filled(*(array.take(np.array([i % array.data.size])) for array in arrays))
        for i in range(max(sizes) if min(sizes) else 0)
    ]
    return rows[0] if all(map(np.isscalar, (fmt, *values))) else text_vector(rows)


def _filled(template: RArray, *values: RArray) -> str:
    unused = iter(values)

    def convert(found: re.Match[str]) -> str:
        position, flags, width, precision, letter = found.groups("")
        if letter == "%":
            return "%"
        value = values[int(position) - 1] if position else next(unused, None)
        if value is None:
            raise ValueError("too few arguments")
        return _converted(value, flags, width, precision, letter)

    return _CONVERSION.sub(convert, template.data[0])


def _converted(value: RArray, flags: str, width: str, precision: str, letter: str) -> str:
    text = paste(value, collapse="")
    if letter == "s":
        return f"%{flags}{width}{precision}s" % text
    number = np.nan if value.mode == "character" else value.data[0]
    is_fraction = np.isfinite(number) and number % 1 != 0
    if value.mode == "character" or letter not in [*"feEgG", *"dixX" * (not is_fraction)]:
        raise ValueError(f"invalid format '%{letter}' for {text}")
    if np.isfinite(number):
        return f"%{flags}{width}{precision}{letter}" % (int(number) if letter in "dixX" else number)
    return f"%{flags}{width}s" % (f"+{text}" if "+" in flags and number > 0 else text)


def format(
    x: Any,
    trim: bool = False,
    digits: int | None = None,
    nsmall: int = 0,
    *,
    width: int = 0,
    scientific: bool | None = None,
    big_mark: str = "",
) -> Any:
    """Return R's ``format`` of a vector, a matrix or each column: in one style and of one width.

    >>> format([1.0, 10.5], nsmall=2).tolist()
    [' 1.00', '10.50']
    """
    if is_frame(x):
        style: Any = {"width": width, "scientific": scientific, "big_mark": big_mark}
        columns, names = list_items(x)
        made = [format(column, trim, digits, nsmall, **style) for column in columns]
        return make_frame(made, names or [], x.index)
    array = read(x)
    if array.mode == "double":
        bias = OPTIONS["scipen"] if scientific is None else -100 if scientific else 100
        shown = as_count(digits or OPTIONS["digits"], "digits")
        texts = format_numbers(array.flat, shown, as_count(nsmall, "nsmall"), bias)
    else:
        texts = paste(array).tolist()
    is_text = array.mode in ("character", "factor")
    texts = pad(texts, max(widest(texts), int(width)), right=not is_text)
    if big_mark and not is_text:
        texts = pad([_with_marks(text, big_mark) for text in texts], right=True)
    if trim and not is_text:
        texts = [text.strip() for text in texts]
    return array.holding("character", np.array(texts, dtype=object)).write()


def _with_marks(text: str, mark: str) -> str:
    return re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}".replace(",", mark), text, count=1)


def formatC(
    x: Any, width: int = 0, digits: int | None = None, format: str | None = None, flag: str = ""
) -> Any:
    """Return R's ``formatC`` of numbers, which writes each on its own."""
    array = read(x)
    letter = format or ("d" if array.mode == "integer" else "g")
    digits = 4 if digits is None else digits
    places = "" if letter == "d" else f".{as_count(digits, 'digits')}"
    values = np.rint(array.numbers()) if letter == "d" else array.numbers()
    texts = sprintf(f"%{flag}{int(width) or ''}{places}{letter}", values.ravel("F"))
    return array.holding("character", texts).write()


def toupper(x: Any) -> Any:
    """Return R's ``toupper``."""
    return each_text(x, lambda text: "".join(_one_letter(c.upper(), c) for c in text))


def tolower(x: Any) -> Any:
    """Return R's ``tolower``."""
    return each_text(x, lambda text: "".join(c.lower()[0] for c in text))


def substr(x: Any, start: Any, stop: Any = 1_000_000) -> Any:
    """Return R's ``substr``, which counts from 1 and includes `stop`.

    >>> substr("setosa", 1, 3)
    'set'
    """
    firsts, lasts = (cycle(read(end).flat.astype(np.int64).tolist()) for end in (start, stop))
    texts = read(x).as_mode("character").flat
    cut = [
        text and text[max(first, 1) - 1 : max(last, 0)]
        for text, first, last in zip(texts, firsts, lasts, strict=False)
    ]
    return _in_place_of(x, cut)


def substring(text: Any, first: Any, last: Any = 1_000_000) -> Any:
    """Return R's ``substring``, which repeats the text for each pair of ends."""
    n = max(np.size(first), np.size(last))
    return substr(cycled(paste(text), n) if n > np.size(text) else text, first, last)


def _one_letter(changed: str, letter: str) -> str:
    return changed if len(changed) == 1 else letter  # R leaves ß as it is


def each_text(x: Any, change: Callable[[str], str]) -> Any:
    return _in_place_of(x, [text and change(text) for text in read(x).as_mode("character").flat])


def _in_place_of(x: Any, changed: list[Any]) -> Any:
    texts = read(x).as_mode("character")
    if read(x).mode != "character":  # R drops the names of what it has to convert
        texts = RArray("character", texts.flat, source=x if np.isscalar(x) else None)
    return texts.holding("character", np.array(changed, dtype=object)).write()
