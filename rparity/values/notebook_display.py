"""Shorten R's printed text for a notebook, where a value is shown without being asked for."""

_MOST_LINES = 60  # a text up to this length is shown whole
_ENDS_OF_A_PART = 8
_ENDS_OF_THE_TEXT = 50


def abridged(text: str) -> str:
    """Leave out the middle of each long part of a long text. Empty lines separate its parts."""
    if text.count("\n") < _MOST_LINES:
        return text
    parts = [_ends(part, _ENDS_OF_A_PART) for part in text.split("\n\n")]
    short = _ends("\n\n".join(parts), _ENDS_OF_THE_TEXT)
    return text if short == text else f"{short}\n... Some lines are left out. print shows all."


def _ends(text: str, count: int) -> str:
    lines = text.split("\n")
    if len(lines) <= 2 * count + 1:
        return text
    return "\n".join([*lines[:count], "...", *lines[-count:]])
