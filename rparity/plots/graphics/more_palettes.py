"""The series of colours of viridis, gplots and colorspace."""

from typing import Any

import numpy as np

from rparity.numerics.types import Data
from rparity.plots.graphics.colour_codes import channels_of, codes, hcl
from rparity.values.arguments import as_count, r_function

_VIRIDIS = {"A": "magma", "B": "inferno", "C": "plasma", "D": "viridis", "E": "cividis"}


@r_function
def viridis(
    n: int,
    alpha: float = 1,
    begin: float = 0,
    end: float = 1,
    direction: int = 1,
    option: str = "D",
) -> Any:
    """Return viridis's colours. A channel can differ from R's by one step in 255."""
    from matplotlib import colormaps
    from scipy.interpolate import CubicSpline

    if (name := _VIRIDIS.get(option, option)) not in _VIRIDIS.values():
        raise ValueError(f"'option' must be one of {', '.join(_VIRIDIS.values())} (got {option!r})")
    stops = np.round(255 * colormaps[name](np.arange(256))[:, :3])
    places = 255 * np.linspace(*(begin, end)[:: int(direction)], as_count(n, "n", least=0))
    return codes(*(CubicSpline(np.arange(256), stops)(places).T / 255).clip(0, 1), alpha)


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
