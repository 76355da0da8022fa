"""The scales package's numbers as text: ``percent`` and ``comma``."""

import math
from typing import Any

import numpy as np

from rparity.numerics.types import Floats
from rparity.values.vectors import read


def percent(x: Any, accuracy: float | None = None) -> Any:
    """Return scales' ``percent``: each share as text, rounded to a multiple of `accuracy`.

    >>> percent([0.123, 0.5], accuracy=0.1).tolist()
    ['12.3%', '50.0%']
    """
    return _labels(x, accuracy, 100, " ", "%")


def comma(x: Any, accuracy: float | None = None) -> Any:
    """Return scales' ``comma``: each number as text, with commas between the thousands."""
    return _labels(x, accuracy, 1, ",", "")


def _labels(x: Any, accuracy: float | None, factor: float, mark: str, suffix: str) -> Any:
    array = read(x)
    values = array.numbers().ravel("F")
    step = _needed_step(values * factor) if accuracy is None else float(accuracy)
    digits = max(-math.floor(math.log10(step)), 0)
    if not math.isclose(round(step, digits), step):
        raise ValueError(f"an accuracy such as 1, 5 or 0.1 is covered, and not {step:g}")
    rounded = np.round(values / (step / factor)) * (step / factor) * factor + 0.0
    texts = [
        f"{value:,.{digits}f}".replace(",", mark) + suffix if np.isfinite(value) else None
        for value in rounded
    ]
    made = np.array(texts, dtype=object)
    made[rounded == np.inf], made[rounded == -np.inf] = "Inf", "-Inf"
    return array.holding("character", made).write()


def _needed_step(values: Floats) -> float:
    """Return a step that shows two digits of the smallest gap, unless the second is always 0."""
    distinct = np.unique(values[np.isfinite(values)])
    gap = np.diff(distinct).min() if len(distinct) > 1 else 0
    if gap < 2**-26:
        return 1
    step = 10.0 ** (math.floor(math.log10(gap)) - 1)
    return min(step if (np.round(distinct / step) % 10).any() else step * 10, 1)
