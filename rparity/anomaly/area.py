"""The area under a ROC curve, whole or in part (McClish 1989)."""

import math
from typing import ClassVar, Self

import numpy as np

from rparity.numerics.extended import total
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import as_flag, match_choice
from rparity.values.conditions import warn
from rparity.values.numbers import format_number, signif


class Auc(float):
    """pROC's ``auc``: a number that prints with its description."""

    r_class: ClassVar[tuple[str, ...]] = ("auc", "numeric")

    percent: bool = False
    partial_auc: tuple[float, float] | None = None  # the higher bound first
    partial_auc_focus: str = "specificity"
    partial_auc_correct: bool = False

    @classmethod
    def of(
        cls,
        specificities: Floats,
        sensitivities: Floats,
        percent: bool,
        partial_auc: Data = False,
        partial_auc_focus: str = "specificity",
        partial_auc_correct: bool = False,
        allow_invalid_partial_auc_correct: bool = False,
    ) -> Self:
        """Measure a curve that runs from specificity 0 to 1, or to 100 `percent`."""
        whole = 100 if percent else 1
        focus = match_choice(partial_auc_focus, ("specificity", "sensitivity"), "partial_auc_focus")
        if partial_auc is False or partial_auc is None:
            heights = (sensitivities[1:] + sensitivities[:-1]) / 2  # R's bits settle a printed half
            made = cls(total(heights * np.diff(specificities)) / whole)
        else:
            x, y = specificities / whole, sensitivities / whole
            if focus == "sensitivity":
                x, y = y[::-1], x[::-1]
            low, high = _bounds(partial_auc, whole)
            area = _area_between(x, y, low / whole, high / whole)
            if correct := as_flag(partial_auc_correct, "partial_auc_correct"):
                area = _corrected(
                    area, low / whole, high / whole, allow_invalid_partial_auc_correct
                )
            made = cls(whole * area)
            made.partial_auc, made.partial_auc_correct = (high, low), correct
        made.percent, made.partial_auc_focus = percent, focus
        return made

    def format(self, digits: int = 4) -> str:
        unit = "%" * self.percent
        value = format_number(float(signif(float(self), digits))) + unit
        if self.partial_auc is None:
            return f"Area under the curve: {value}"
        kind = "Corrected partial" if self.partial_auc_correct else "Partial"
        bounds = "-".join(format_number(bound) + unit for bound in self.partial_auc)
        return f"{kind} area under the curve ({self.partial_auc_focus} {bounds}): {value}"

    def __repr__(self) -> str:
        return self.format()


def _bounds(given: Data, whole: float) -> tuple[float, float]:
    bounds = np.sort(np.ravel(given))
    if len(bounds) != 2 or not 0 <= bounds[0] < bounds[1] <= whole:
        raise ValueError(
            f"partial.auc must be either FALSE or a numeric vector of length 2, from 0 to {whole}"
        )
    return float(bounds[0]), float(bounds[1])


def _area_between(x: Floats, y: Floats, low: float, high: float) -> float:
    """Add up the part of each trapezoid that lies between the bounds."""
    wide = np.flatnonzero(np.diff(x) > 0)
    left, right = np.clip(x[wide], low, high), np.clip(x[wide + 1], low, high)
    heights = y[wide] + ((left + right) / 2 - x[wide]) * np.diff(y)[wide] / np.diff(x)[wide]
    return float((right - left) @ heights)


def _corrected(area: float, low: float, high: float, allow_invalid: bool) -> float:
    """Rescale a partial area so that guessing gives 0.5, and a perfect curve 1."""
    guessing = (high - low) * (1 - (high + low) / 2)
    if area < guessing * (1 - 1e-12) and not allow_invalid:
        warn("Partial AUC correction not defined for ROC curves below the diagonal.")
        return math.nan
    return (1 + (area - guessing) / (high - low - guessing)) / 2
