"""R's warnings and messages, and the wording that our errors share."""

import sys
import warnings
from collections.abc import Iterable
from itertools import islice
from types import FrameType


class RWarning(UserWarning):
    """Raised where R warns, with R's words."""


def warn(text: str) -> None:
    """Give an `RWarning` that points at the user's own line."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith(("rparity.", "functools")):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, RWarning, stacklevel=level)


def message(text: str) -> None:
    """Write a line to standard error, as R's ``message`` does."""
    print(text, file=sys.stderr)


def listing(noun: str, items: Iterable[object], most: int = 5) -> str:
    """Name the first few offenders for an error message.

    >>> listing("column", ["Species"])
    "column 'Species'"
    >>> listing("row", range(1, 9), most=3)
    'rows 1, 2, 3, ...'
    """
    first = list(islice(items, most + 1))
    shown = [repr(str(item)) if isinstance(item, str) else str(item) for item in first[:most]]
    if len(first) > most:
        shown.append("...")
    return f"{noun}{'s' if len(first) > 1 else ''} {', '.join(shown)}"
