"""The order in which R sorts text: a, A, b, B, as ICU does, and not by code point."""

import re
import unicodedata

_BEFORE_DIGITS = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
_RANKS = {ord(mark): rank for rank, mark in enumerate(_BEFORE_DIGITS)}
_ACCENTS = re.compile("[\u0300-\u036f\u0e47-\u0e4c]")  # Latin accents and Thai tone marks
_THAI_VOWEL_FIRST = re.compile("([\u0e40-\u0e44])([\u0e01-\u0e2e])")  # sorts by the consonant


def collation_key(text: str) -> tuple[str, str, str]:
    """Compare letters first, then accents, then case.

    >>> sorted(["b", "A", "é", "a", "_x", "10", "f"], key=collation_key)
    ['_x', '10', 'a', 'A', 'b', 'é', 'f']
    """
    spelled = _THAI_VOWEL_FIRST.sub(r"\2\1", unicodedata.normalize("NFD", text))
    folded = spelled.casefold()
    return _ACCENTS.sub("", folded).translate(_RANKS), folded, spelled.swapcase()
