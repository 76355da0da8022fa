"""The types that readr gives to a file's columns, which are not those of ``read.table``."""

import re
from typing import Any

import numpy as np
import pandas as pd

from rparity.values.vectors import RArray, make_frame, read

_TRUE, _FALSE = {"T", "t", "TRUE", "True", "true"}, {"F", "f", "FALSE", "False", "false"}
_NUMBER = re.compile(r"[+-]?((\d[\d,]*\.?\d*|\.\d+)([eE][+-]?\d+)?|Inf|NaN)")
_LEADING_ZERO = re.compile(r"0[\d,]")  # as in a postal code, which stays text


def with_readr_types(data: pd.DataFrame, dec: str = ".") -> pd.DataFrame:
    """Return a frame of text with readr's types: numbers are doubles, and may have thousands."""
    columns = [_typed(read(data.iloc[:, j]), dec) for j in range(data.shape[1])]
    return make_frame(columns, list(data.columns), data.index)


def _typed(column: RArray, dec: str) -> Any:
    codes, distinct = pd.factorize(column.as_mode("character").flat)
    if set(distinct) <= _TRUE | _FALSE:
        return RArray("logical", np.array([text in _TRUE for text in distinct], float)).take(codes)
    swapped = str.maketrans(",.", ".,") if dec == "," else {}
    texts = [text.translate(swapped) for text in distinct]
    if not all(_NUMBER.fullmatch(text) and not _LEADING_ZERO.match(text) for text in texts):
        return column
    numbers = [-np.nan if text == "NaN" else float(text.replace(",", "")) for text in texts]
    return RArray("double", np.array(numbers)).take(codes)
