"""R's quantiles, and the six-number summary that many printouts contain."""

import math
from typing import Any

import numpy as np

from rparity.numerics.extended import mean
from rparity.numerics.types import Array, Floats
from rparity.values.layout import lay_named_vector
from rparity.values.numbers import format_numbers, round_r, with_undefined

SIX_NAMES = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")


def quantiles(values: Array, probabilities: Any) -> Floats:
    """Return R's default (type 7) quantiles of values without NA."""
    if not len(values):
        return np.full(len(probabilities), np.nan)
    places = 1 + (len(values) - 1) * np.asarray(probabilities, dtype=np.float64)
    ordered = np.sort(values)
    below, above = ordered[places.astype(int) - 1], ordered[np.ceil(places).astype(int) - 1]
    share = places - np.floor(places)
    with np.errstate(invalid="ignore"):
        return np.where(above != below, (1 - share) * below + share * above, below)


def six_numbers(values: Array) -> Floats:
    """Return the minimum, quartiles, mean and maximum in `SIX_NAMES` order, skipping NA."""
    known = np.asarray(values, dtype=np.float64)
    known = known[~np.isnan(known)]
    return np.insert(quantiles(known, [0, 0.25, 0.5, 0.75, 1]), 3, with_undefined(mean(known)))


def zap_small(values: Floats, digits: int = 7) -> Floats:
    """Round away what is negligible beside the largest finite value, as R's ``zapsmall``."""
    largest = np.abs(values[np.isfinite(values)]).max(initial=0.0)
    places = max(0.0, digits - math.log10(largest)) if largest else digits
    return round_r(values, math.floor(places + 0.5))


def six_number_cells(six: Floats, digits: int, n_missing: int) -> list[str]:
    """Write each of the six numbers, then the count of NA if there is any."""
    zapped = zap_small(np.append(six, n_missing), digits + 4)  # in R the count weighs in too
    return format_numbers(zapped[:6], digits) + ([str(n_missing)] if n_missing else [])


def format_six_numbers(six: Floats, digits: int = 4, n_missing: int = 0) -> str:
    """Write the six numbers as ``print(summary(x))`` does."""
    cells = six_number_cells(six, digits, n_missing)
    return lay_named_vector(cells, [*SIX_NAMES, "NA's"][: len(cells)])
