"""``scan``: the numbers or words in a file or a text."""

from pathlib import Path
from typing import Any

import numpy as np

from rparity.files.text import read_text
from rparity.values.conditions import message
from rparity.values.vectors import RArray, read


def scan(
    file: str | Path = "",
    what: Any = 0.0,
    *,
    sep: str = "",
    skip: int = 0,
    quiet: bool = False,
    text: Any = None,
) -> Any:
    """Return R's ``scan``: all the fields as one vector, of the type of `what`.

    >>> scan(text="1 2.5\\n3", quiet=True).tolist()
    [1.0, 2.5, 3.0]
    """
    if text is None and not file:
        raise ValueError("scan cannot read from the keyboard; give a file or text")
    lines = read_text(Path(file)) if text is None else "\n".join(read(text).flat)
    rows = filter(str.strip, lines.splitlines()[int(skip) :])
    fields = [field for row in rows for field in row.split(sep or None)]
    mode = read(what).mode
    if mode == "character" and any(mark in lines for mark in "\"'"):
        raise ValueError("scan does not take quoted words; use read_table")
    words = RArray("character", np.array([None if f == "NA" else f for f in fields], dtype=object))
    try:
        numbers = [] if mode == "character" else [_number(field) for field in fields]
    except ValueError as error:
        raise ValueError(f"scan() expected 'a real' ({error})") from None
    if not quiet:
        message(f"Read {len(fields)} item{'' if len(fields) == 1 else 's'}")
    return (words if mode == "character" else RArray(mode, np.array(numbers))).write()


def _number(field: str) -> float:
    return np.nan if field.strip() in ("", "NA") else float(field)
