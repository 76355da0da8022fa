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
    return letter in "._" or unicodedata.category(letter)[0] in "LM" or letter.isdecimal()
