"""``paste`` and ``cat``."""

import sys
from typing import Any

import numpy as np

from rparity.core.numbers import format_number
from rparity.r.arrays import read


def paste(*values: Any, sep: str = " ", collapse: str | None = None) -> Any:
    """Return R's ``paste``: recycled, with numbers written as R writes them.

    >>> paste("PC", [1.0, 2.0], sep="").tolist()
    ['PC1', 'PC2']
    """
    texts = [read(value).as_mode("character").flat for value in values]
    n = max(map(len, texts), default=0)
    parts = [np.resize(part if len(part) else np.array([""], object), n) for part in texts]
    pasted = [sep.join("NA" if t is None else t for t in row) for row in zip(*parts, strict=True)]
    if collapse is not None:
        return collapse.join(pasted)
    return pasted[0] if values and all(map(np.isscalar, values)) else np.array(pasted, dtype=object)


def paste0(*values: Any, collapse: str | None = None) -> Any:
    """Return R's ``paste0``."""
    return paste(*values, sep="", collapse=collapse)


def cat(*values: Any, sep: str = " ") -> None:
    """Write values as R's ``cat`` does: each number to 7 digits, and no newline at the end."""
    words: list[str] = []
    for array in map(read, values):
        if array.mode in ("double", "factor"):
            words += map(format_number, array.flat)
        else:
            words += ["NA" if text is None else text for text in array.as_mode("character").flat]
    sys.stdout.write(sep.join(words))
