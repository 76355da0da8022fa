"""ggplot2's continuous colours, which blend in CIE Lab where plotnine's blend in RGB."""

from functools import partial
from typing import Any

import numpy as np

from rparity.numerics.types import Floats
from rparity.plots.graphics.colour_codes import channels_of, codes

# From linear sRGB to XYZ (IEC 61966-2-1), with each row as a share of the white point's.
_TO_XYZ = np.array(
    [
        [0.4124564, 0.3575761, 0.1804375],
        [0.2126729, 0.7151522, 0.0721750],
        [0.0193339, 0.1191920, 0.9503041],
    ]
) / np.array([[0.95047], [1.0], [1.08883]])
_KNEE = 6 / 29


def blending_in_lab(scale: Any, inks: Any) -> Any:
    """Return a continuous colour scale of plotnine's, made to run through `inks` as R's does."""
    scale.palette = partial(_blend, to_lab(channels_of(inks)[:, :3]))
    return scale


def to_lab(shades: Floats) -> Floats:
    """Return three numbers for each colour, in which L, a and b are linear. They blend alike."""
    linear = np.where(shades > 0.04045, ((shades + 0.055) / 1.055) ** 2.4, shades / 12.92)
    xyz = linear @ _TO_XYZ.T
    return np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)


def from_lab(mixed: Floats) -> Floats:
    xyz = np.where(mixed > _KNEE, mixed**3, 3 * _KNEE**2 * (mixed - 4 / 29))
    linear = np.clip(xyz @ np.linalg.inv(_TO_XYZ).T, 0, 1)
    shades = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    return np.clip(shades, 0, 1)


def _blend(stops: Floats, shares: Any) -> Any:
    shares = np.atleast_1d(np.asarray(shares, dtype=float))
    places = np.linspace(0, 1, len(stops))
    mixed = np.column_stack([np.interp(np.nan_to_num(shares), places, part) for part in stops.T])
    made = codes(*from_lab(mixed).T)
    made[np.isnan(shares)] = None
    return made.tolist()
