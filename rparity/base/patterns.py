"""Searching and changing text: ``grep``, ``gsub``, ``strsplit`` and their kin."""

import re
import unicodedata
from collections import Counter
from typing import Any

import numpy as np

from rparity.base.text import each_text
from rparity.values.arguments import match_choice
from rparity.values.names import make_name
from rparity.values.names import make_unique as numbered_repeats
from rparity.values.vectors import RArray, make_list, read, text_vector

_CLASSES = {
    **{"alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "upper": "A-Z", "lower": "a-z"},
    **{"space": r"\s", "blank": r" \t", "punct": r"!-/:-@\[-`{-~"},
}


def compiled_pattern(
    pattern: Any, ignore_case: bool = False, fixed: bool = False
) -> re.Pattern[str]:
    text = read(pattern).as_mode("character").flat[0]
    if not fixed:
        text = re.sub(r"\[:(\w+):\]", lambda found: _CLASSES.get(found[1], found[0]), text)
        text = text.replace(r"\<", r"\b").replace(r"\>", r"\b")
    try:
        return re.compile(re.escape(text) if fixed else text, re.IGNORECASE if ignore_case else 0)
    except re.error as error:
        raise ValueError(f"invalid regular expression {text!r}: {error}") from None


def grepl(pattern: Any, x: Any, ignore_case: bool = False, *, fixed: bool = False) -> Any:
    """Return R's ``grepl``.

    >>> grepl("^S", ["Sepal", "Petal"]).tolist()
    [True, False]
    """
    search = compiled_pattern(pattern, ignore_case, fixed).search
    return np.array(
        [bool(t is not None and search(t)) for t in read(x).as_mode("character").flat], bool
    )


def grep(
    pattern: Any,
    x: Any,
    ignore_case: bool = False,
    *,
    value: bool = False,
    fixed: bool = False,
    invert: bool = False,
) -> Any:
    """Return R's ``grep``: the positions of the texts that match, or with `value` the texts."""
    places = np.flatnonzero(grepl(pattern, x, ignore_case, fixed=fixed) != invert)
    return read(x).as_mode("character").take(places).write() if value else places + 1


def _replaced(pattern: re.Pattern[str], replacement: Any, x: Any, count: int, fixed: bool) -> Any:
    new = read(replacement).as_mode("character").flat[0]

    def filled(found: re.Match[str]) -> str:
        def group(mark: re.Match[str]) -> str:
            return (found[int(mark[1])] or "") if mark[1].isdigit() else mark[1]

        return new if fixed else re.sub(r"\\(.)", group, new)

    return each_text(x, lambda text: pattern.sub(filled, text, count))


def sub(
    pattern: Any, replacement: Any, x: Any, ignore_case: bool = False, *, fixed: bool = False
) -> Any:
    """Return R's ``sub``, which replaces the first match."""
    return _replaced(compiled_pattern(pattern, ignore_case, fixed), replacement, x, 1, fixed)


def gsub(
    pattern: Any, replacement: Any, x: Any, ignore_case: bool = False, *, fixed: bool = False
) -> Any:
    """Return R's ``gsub``, which replaces every match."""
    return _replaced(compiled_pattern(pattern, ignore_case, fixed), replacement, x, 0, fixed)


def strsplit(x: Any, split: str | None, fixed: bool = False) -> Any:
    """Return R's ``strsplit``: a list with the parts of each text."""
    pattern, texts = compiled_pattern(split or "", fixed=fixed), read(x)

    def parts(text: str | None) -> list[str | None]:
        if text is None or not split:
            return [None] if text is None else list(text)
        found = pattern.split(text)[:: pattern.groups + 1]
        return list(found if found[-1] else found[:-1])

    return make_list([text_vector(parts(text)) for text in texts.flat], texts.names[0])


def trimws(x: Any, which: str = "both") -> Any:
    """Return R's ``trimws``."""
    strips = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    strip = strips[match_choice(which, list(strips), "which")]
    return each_text(x, lambda text: strip(text, " \t\r\n"))


def abbreviate(names_arg: Any, minlength: int = 4) -> Any:
    """Return R's ``abbreviate``: texts shortened as far as they stay different."""
    texts = read(names_arg).as_mode("character").flat.tolist()
    short: dict[str, str] = {}
    clashing, size = set(texts), int(minlength)
    while clashing:
        short |= {text: _abbreviated(text, size) for text in clashing}
        counts = Counter(short.values())
        clashing = {text for text in short if counts[short[text]] > 1 and size < len(text)}
        size += 1
    return RArray("character", text_vector([short[text] for text in texts]), (texts,)).write()


def _abbreviated(text: str, size: int) -> str:
    """Drop letters from the right, never a word's first, in the order of R's help page."""
    text = text.strip()
    if len(text) < size:
        return text
    for letters in (r"[aeiou](?= |$)", "[aeiou]", r"[a-z](?= |$)", "[a-z]", r"\S"):
        for place in reversed(range(1, len(text))):
            is_long = len(text.replace(" ", "")) > size
            if is_long and text[place - 1] != " " and re.match(letters, text[place:]):
                text = text[:place] + text[place + 1 :]
    while len(text) > size and " " in text:
        text = "".join(text.rsplit(" ", 1))
    return text


def nchar(x: Any) -> Any:
    """Return R's ``nchar``."""
    texts = read(x).as_mode("character")
    counts = [np.nan if text is None else len(text) for text in texts.flat]
    return RArray(
        "integer", np.array(counts, np.float64), texts.as_vector().names, source=x
    ).write()


def make_unique(names: Any, sep: str = ".") -> Any:
    """Return R's ``make.unique``, which numbers the repeats."""
    return text_vector(numbered_repeats(read(names).flat.tolist(), sep))


def make_names(names: Any, unique: bool = False) -> Any:
    """Return R's ``make.names``."""
    made = [make_name("NA" if t is None else t) for t in read(names).as_mode("character").flat]
    return text_vector(numbered_repeats(made) if unique else made)


def clean_names(dat: Any) -> Any:
    """Return janitor's ``clean_names``: a frame with its names in lower case and underscores."""
    seen: Counter[str] = Counter()
    names = []
    for old in map(str, dat.columns):
        name = re.sub("[\"']", "", old).replace("%", "_percent_").replace("#", "_number_")
        name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name)
        name = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")
        name = name if name[:1].isalpha() else f"x{name}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return dat.set_axis(names, axis=1)
