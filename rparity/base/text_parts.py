"""Taking text apart and changing its letters: ``str_split``, ``chartr`` and their kin."""

import re
from typing import Any

import numpy as np

from rparity.base.patterns import compiled_pattern
from rparity.base.text import each_text, paste
from rparity.values.arguments import as_count, match_choice
from rparity.values.vectors import RArray, make_list, read, text_vector


def str_split(string: Any, pattern: Any, n: float = np.inf, simplify: bool = False) -> Any:
    """Return stringr's ``str_split``: each text in at most `n` parts, as a list or a matrix.

    >>> str_split("a b ", " ")[0].tolist()
    ['a', 'b', '']
    """
    rows = [_parts(text, pattern, n) for text in _texts(string)]
    if not simplify:
        return make_list([text_vector(row) for row in rows], None)
    width = max(map(len, rows), default=0) if np.isinf(n) else int(n)
    return np.array([row + [""] * (width - len(row)) for row in rows], dtype=object)


def str_split_i(string: Any, pattern: Any, i: int) -> Any:
    """Return stringr's ``str_split_i``: each text's part `i`, from 1 or from the end, or NA."""
    place = as_count(i, "i")
    rows = (_parts(text, pattern, np.inf) for text in _texts(string))
    index = place - 1 if place > 0 else place
    return text_vector([row[index] if abs(place) <= len(row) else None for row in rows])


def str_extract(string: Any, pattern: Any) -> Any:
    """Return stringr's ``str_extract``: each text's first match, or NA."""
    search = compiled_pattern(pattern).search
    found = (None if text is None else search(text) for text in _texts(string))
    return text_vector([match[0] if match else None for match in found])


def str_extract_all(string: Any, pattern: Any) -> Any:
    """Return stringr's ``str_extract_all``: a list of each text's matches."""
    find = compiled_pattern(pattern).finditer
    rows = ([None] if text is None else [m[0] for m in find(text)] for text in _texts(string))
    return make_list(list(map(text_vector, rows)), None)


def str_detect(string: Any, pattern: Any, negate: bool = False) -> Any:
    """Return stringr's ``str_detect``, which is NA for a text that is NA."""
    search = compiled_pattern(pattern).search
    found = [np.nan if text is None else bool(search(text)) != negate for text in _texts(string)]
    return RArray("logical", np.array(found, np.float64)).write()


def str_c(*values: Any, sep: str = "", collapse: str | None = None) -> Any:
    """Return stringr's ``str_c``: ``paste``, except that NA spreads."""
    given = [value for value in values if value is not None]
    texts = read(paste(*given, sep=sep)).flat.copy()
    for value in given:
        texts[np.resize(read(value).missing, len(texts))] = None
    if collapse is None:
        return text_vector(texts.tolist())
    return text_vector([None]) if None in texts else collapse.join(texts)


def str_count(string: Any, pattern: Any) -> Any:
    """Return stringr's ``str_count``: the number of matches in each text."""
    find = compiled_pattern(pattern).findall
    counts = [np.nan if text is None else len(find(text)) for text in _texts(string)]
    return RArray("integer", np.array(counts, np.float64)).write()


def str_pad(string: Any, width: int, side: str = "left", pad: str = " ") -> Any:
    """Return stringr's ``str_pad``."""
    marks = {"left": ">", "right": "<", "both": "^"}
    style = f"{pad}{marks[match_choice(side, list(marks), 'side')]}{as_count(width, 'width')}"
    return text_vector([None if text is None else format(text, style) for text in _texts(string)])


def str_to_title(string: Any) -> Any:
    """Return stringr's ``str_to_title``: each word with a capital letter."""
    word = re.compile(r"\w+(?:['.]\w+)*")
    return each_text(string, lambda text: word.sub(lambda found: found[0].capitalize(), text))


def chartr(old: str, new: str, x: Any) -> Any:
    """Return R's ``chartr``, which puts each letter of `new` in place of that of `old`."""
    old, new = (re.sub("(.)-(.)", _letters_between, letters) for letters in (old, new))
    if len(old) > len(new):
        raise ValueError("'old' is longer than 'new'")
    return each_text(x, lambda text: text.translate(str.maketrans(old, new[: len(old)])))


def strtoi(x: Any, base: int = 0) -> Any:
    """Return R's ``strtoi``: each text as a whole number, or NA.

    Without a `base`, a leading ``0x`` means 16 and a leading ``0`` means 8.
    """

    def number(text: str | None) -> float:
        digits = (text or "").replace("_", "?")
        implied = 16 if "x" in digits.lower() else 8 if digits.lstrip(" +-")[:1] == "0" else 10
        try:
            found = int(digits, as_count(base, "base") or implied)
        except ValueError:
            return np.nan
        return found if abs(found) < 2**31 else np.nan

    return RArray("integer", np.array([number(text) for text in _texts(x)], np.float64)).write()


def _texts(x: Any) -> list[str | None]:
    return read(x).as_mode("character").flat.tolist()


def _parts(text: str | None, pattern: Any, most: float) -> list[str | None]:
    splitter = compiled_pattern(pattern)
    if text is None or most == 1:
        return [text]
    if not splitter.pattern:
        return list(text)
    return splitter.split(text, 0 if np.isinf(most) else int(most) - 1)[:: splitter.groups + 1]


def _letters_between(ends: re.Match[str]) -> str:
    return "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))
