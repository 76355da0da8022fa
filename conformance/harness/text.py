"""Compare printed text."""

import difflib
import re

_NUMBER = re.compile(r"(?<![\w.\[,])-?(\d+)(?:\.(\d+))?(?:e([-+]\d+))?(?![\w,\]])")


def text_difference(r: str, python: str) -> str | None:
    """Return a diff, or None if the texts are equal."""
    if r == python:
        return None
    lines = [[f"{line}¶" for line in text.split("\n")] for text in (r, python)]
    return "\n".join(list(difflib.unified_diff(*lines, "R", "Python", lineterm="", n=1))[:30])


def same_but_for_noise(r: str, python: str, rtol: float) -> bool:
    """Tell whether two texts have the same words, and numbers of the same size as far as shown.

    This is for values that are known to agree apart from free signs or rounding noise. Those
    change the widths of columns, and so the order in which a wide table is wrapped.
    """
    words = [set(_NUMBER.sub(" ", text).split()) for text in (r, python)]
    labels = re.compile(r"\[\d+\]")
    if {word for word in words[0] ^ words[1] if not labels.fullmatch(word)}:
        return False
    theirs, ours = _numbers(r), _numbers(python)
    slack = max(rtol, 1e-7) * max((size for size, _ in theirs), default=0.0)

    def covered(some: list[tuple[float, float]], others: list[tuple[float, float]]) -> bool:
        return all(
            any(abs(size - other) <= slack + max(unit, other_unit) for other, other_unit in others)
            for size, unit in set(some) - set(others)
        )

    return covered(theirs, ours) and covered(ours, theirs)


def _numbers(text: str) -> list[tuple[float, float]]:
    """Return each number's magnitude, and the unit of its last digit if it has decimals."""
    return [
        (abs(float(found[0])), 10.0 ** (int(found[3] or 0) - len(found[2])) if found[2] else 0.0)
        for found in _NUMBER.finditer(text)
    ]
