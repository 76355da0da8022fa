"""R's rules for names: ``make.names`` and ``make.unique``."""

import re
import unicodedata
from collections.abc import Sequence

_RESERVED = frozenset(
    "if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA NA_integer_ "  # noqa: SIM905
    "NA_real_ NA_character_ NA_complex_".split()
)


def make_name(text: str) -> str:
    """Return the name that R makes of any text.

    >>> [make_name(text) for text in ("a b", "2020", "if", "")]
    ['a.b', 'X2020', 'if.', 'X']
    """
    if not re.match(r"[^\W\d_]|\.(?!\d)", text):
        text = f"X{text}"
    name = "".join(letter if _is_in_names(letter) else "." for letter in text)
    return f"{name}." if name in _RESERVED else name


def make_unique(names: Sequence[str], sep: str = ".") -> list[str]:
    """Number the repeats.

    >>> make_unique(["a", "a", "a.1", "a"])
    ['a', 'a.2', 'a.1', 'a.3']
    """
    taken = set(names)
    counts: dict[str, int] = {}
    unique = []
    for name in names:
        if name not in counts:
            counts[name] = 0
        else:
            stem = name
            while name in taken:
                counts[stem] += 1
                name = f"{stem}{sep}{counts[stem]}"
            taken.add(name)
        unique.append(name)
    return unique


def _is_in_names(letter: str) -> bool:
    kind = unicodedata.category(letter)[0]
    if kind != "M":
        return kind == "L" or letter in "._" or letter.isdecimal()
    # R keeps the marks that Unicode counts as letters: vowel signs, but no accent or tone.
    place = unicodedata.combining(letter)
    is_accent = place >= 200 or place in (1, 7, 8, 9, 107, 122)
    return not is_accent and letter not in "\u0e47\u0e4c\u0e4e"
