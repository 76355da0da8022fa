"""The series of colours of viridis, gplots and colorspace."""

from typing import Any

import numpy as np

from rparity.numerics.types import Data
from rparity.plots.gradients import from_lab, to_lab
from rparity.plots.graphics.colour_codes import channels_of, codes, hcl
from rparity.values.arguments import as_count, r_function

_VIRIDIS = {"A": "magma", "B": "inferno", "C": "plasma", "D": "viridis"}


@r_function
def viridis(
    n: int,
    alpha: float = 1,
    begin: float = 0,
    end: float = 1,
    direction: int = 1,
    option: str = "D",
) -> Any:
    """Return viridis's colours, or by `option` those of magma, inferno or plasma."""
    from matplotlib import colormaps
    from scipy.interpolate import CubicSpline

    if (name := _VIRIDIS.get(option, option)) not in _VIRIDIS.values():
        raise ValueError(f"'option' must be one of {', '.join(_VIRIDIS.values())} (got {option!r})")
    stops = to_lab(np.round(255 * colormaps[name](np.arange(256))[:, :3]) / 255)
    first, last = (end, begin) if direction < 0 else (begin, end)
    places = 255 * np.linspace(first, last, as_count(n, "n", least=0))
    # R's conversion keeps five digits, which decides a channel that lies halfway between two.
    return codes(*from_lab(CubicSpline(np.arange(256), stops)(places)).round(5).T, alpha)


@r_function
def colorpanel(n: int, low: Data, mid: Data = None, high: Data = None) -> Any:
    """Return gplots' ``colorpanel``: even steps between two or three colours."""
    count = as_count(n, "n", least=1)
    first, *others = (channels_of(ink)[0, :3] for ink in (low, mid, high) if ink is not None)
    if len(others) == 1:
        return codes(*np.linspace(first, others[0], count).T)
    half, (middle, last) = (count + 1) // 2, others
    sides = np.linspace(first, middle, half), np.linspace(middle, last, half)[count % 2 :]
    return codes(*np.vstack(sides).T)


@r_function
def rainbow_hcl(
    n: int,
    c: float = 50,
    l: float = 70,  # noqa: E741
    start: float = 0,
    end: float | None = None,
) -> Any:
    """Return colorspace's ``rainbow_hcl``: hues of one chroma and one lightness."""
    count = as_count(n, "n", least=1)
    return hcl(np.linspace(start, 360 * (count - 1) / count if end is None else end, count), c, l)
