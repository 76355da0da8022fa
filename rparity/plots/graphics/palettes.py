"""R's series of colours, and the palette that colour numbers pick from."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.cielab import from_lab, to_lab
from rparity.plots.graphics.colour_codes import channels_of, codes, hcl, hsv_codes
from rparity.plots.graphics.settings import PALETTE, current_palette
from rparity.plots.graphics.style import named_colours
from rparity.values.arguments import as_count, as_flag, match_choice, r_function
from rparity.values.columns import as_series
from rparity.values.conditions import warn

_NAMED_PALETTES = {
    "default": PALETTE,
    "R4": PALETTE,
    "R3": ("black", "red", "green3", "blue", "cyan", "magenta", "yellow", "gray"),
}
# ColorBrewer's schemes (Brewer 2003): the kind of each, and the most colours that it has.
_SEQUENTIAL = "Blues BuGn BuPu GnBu Greens Greys Oranges OrRd PuBu PuBuGn PuRd Purples RdPu Reds"
BREWER = {
    **dict.fromkeys(f"{_SEQUENTIAL} YlGn YlGnBu YlOrBr YlOrRd".split(), ("seq", 9)),
    **dict.fromkeys(["BrBG", "PiYG", "PRGn", "PuOr", "RdBu", "RdGy"], ("div", 11)),
    **dict.fromkeys(["RdYlBu", "RdYlGn", "Spectral"], ("div", 11)),
    **dict.fromkeys(["Accent", "Dark2", "Pastel2", "Set2"], ("qual", 8)),
    **dict.fromkeys(["Pastel1", "Set1"], ("qual", 9)),
    **dict.fromkeys(["Paired", "Set3"], ("qual", 12)),
}


def _series(made: Any, rev: bool) -> Any:
    return made[::-1] if as_flag(rev, "rev") else made


def _steps(first: float, last: float, n: int) -> Floats:
    return np.linspace(first, last, max(n, 0))


@r_function
def palette(value: Data = None) -> Any:
    """Read or set the colours that numbers stand for, as R's ``grDevices::palette`` does.

    Parameters
    ----------
    value : colours, or ``"default"``, ``"R4"`` or ``"R3"``, optional
        The new palette. Without it, nothing changes.

    Returns
    -------
    array of str
        The palette from before the call.

    Examples
    --------
    >>> old = palette(["red", "blue"])
    >>> palette(old).tolist()
    ['red', 'blue']
    """
    before = np.array(current_palette, dtype=object)
    if value is not None and np.size(value) == 1:
        name = match_choice(np.ravel(value)[0], list(_NAMED_PALETTES), "value", "unknown palette")
        current_palette[:] = _NAMED_PALETTES[name]
    elif value is not None:
        # As in R, a colour that has a name is called by the first of them.
        names = {code: name for name, code in reversed(named_colours().items())}
        opaque = [code.removesuffix("FF") for code in codes(*channels_of(value).T)]
        current_palette[:] = [names.get(code, code) for code in opaque]
    return before


@r_function
def rainbow(
    n: int,
    s: float = 1,
    v: float = 1,
    start: float = 0,
    end: float | None = None,
    alpha: Data = None,
    rev: bool = False,
) -> Any:
    """Return colours around the wheel of hues, as R's ``grDevices::rainbow`` does.

    Parameters
    ----------
    n : int
        The number of colours.
    s, v : float
        The saturation and the value, from 0 to 1.
    start, end : float
        The first and the last hue, from 0 to 1.
    alpha : float, optional
        The opacity.
    rev : bool
        Reverse the order.

    Returns
    -------
    array of str

    Examples
    --------
    >>> rainbow(3).tolist()
    ['#FF0000', '#00FF00', '#0000FF']
    """
    n = as_count(np.ravel(n)[0], "n")
    end = max(1, n - 1) / max(1, n) if end is None else end
    return _series(hsv_codes(_steps(start, end + (start > end), n) % 1, s, v, alpha), rev)


@r_function
def heat_colors(n: int, alpha: Data = None, rev: bool = False) -> Any:
    """Return colours from red to pale yellow, as R's ``grDevices::heat.colors`` does.

    Parameters
    ----------
    n, alpha, rev
        As in `rainbow`.

    Returns
    -------
    array of str

    Examples
    --------
    >>> heat_colors(2).tolist()
    ['#FF0000', '#FFFF00']
    """
    n = as_count(n, "n")
    pale = n // 4
    hues = np.append(_steps(0, 1 / 6, n - pale), np.full(pale, 1 / 6))
    edge = 1 / (2 * max(pale, 1))
    saturations = np.append(np.ones(n - pale), _steps(1 - edge, edge, pale))
    return _series(hsv_codes(hues, saturations, 1, alpha), rev)


@r_function
def terrain_colors(n: int, alpha: Data = None, rev: bool = False) -> Any:
    """Return colours from green to brown to white, as R's ``grDevices::terrain.colors`` does.

    Parameters
    ----------
    n, alpha, rev
        As in `rainbow`.

    Returns
    -------
    array of str

    Examples
    --------
    >>> terrain_colors(2).tolist()
    ['#00A600', '#F2F2F2']
    """
    n = as_count(n, "n")
    low = n // 2
    parts = [
        np.append(_steps(first, middle, low), _steps(middle, last, n - low + 1)[1:])
        for first, middle, last in ((4 / 12, 2 / 12, 0), (1, 1, 0), (0.65, 0.9, 0.95))
    ]
    return _series(hsv_codes(parts[0], parts[1], parts[2], alpha), rev)


@r_function
def topo_colors(n: int, alpha: Data = None, rev: bool = False) -> Any:
    """Return colours from blue to green to yellow, as R's ``grDevices::topo.colors`` does.

    Parameters
    ----------
    n, alpha, rev
        As in `rainbow`.

    Returns
    -------
    array of str

    Examples
    --------
    >>> topo_colors(3).tolist()
    ['#4C00FF', '#00FF4D', '#FFFF00']
    """
    n = as_count(n, "n")
    third = n // 3
    bands = (43, 31, n - 2 * third), (23, 11, third), (10, 6, third)  # hues in sixtieths
    hues = np.concatenate([_steps(first / 60, last / 60, count) for first, last, count in bands])
    saturations = np.append(np.ones(n - third), _steps(1, 0.3, third))
    return _series(hsv_codes(hues, saturations, 1, alpha), rev)


@r_function
def cm_colors(n: int, alpha: Data = None, rev: bool = False) -> Any:
    """Return colours from cyan to white to magenta, as R's ``grDevices::cm.colors`` does.

    Parameters
    ----------
    n, alpha, rev
        As in `rainbow`.

    Returns
    -------
    array of str

    Examples
    --------
    >>> cm_colors(3).tolist()
    ['#80FFFF', '#FFFFFF', '#FF80FF']
    """
    n = as_count(n, "n")
    half = n // 2
    cyan = _steps(0.5, 0 if n % 2 else 0.5 / max(half, 1), n - half)
    saturations = np.append(cyan, _steps(0, 0.5, half + 1)[1:])
    hues = np.repeat([6 / 12, 10 / 12], [n - half, half])
    return _series(hsv_codes(hues, saturations, 1, alpha), rev)


@r_function
def gray_colors(
    n: int,
    start: float = 0.3,
    end: float = 0.9,
    gamma: float = 2.2,
    alpha: Data = None,
    rev: bool = False,
) -> Any:
    """Return evenly spaced greys, as R's ``grDevices::gray.colors`` does.

    Parameters
    ----------
    n, alpha, rev
        As in `rainbow`.
    start, end : float
        The first and the last grey, from 0 for black to 1 for white.
    gamma : float
        The power in which the steps are even.

    Returns
    -------
    array of str

    Examples
    --------
    >>> gray_colors(2).tolist()
    ['#4D4D4D', '#E6E6E6']
    """
    levels = _steps(start**gamma, end**gamma, as_count(n, "n")) ** (1 / gamma)
    return _series(codes(levels, levels, levels, alpha), rev)


@r_function
def hcl_colors(n: int, palette: str = "viridis", alpha: Data = None, rev: bool = False) -> Any:
    """Return colours from dark blue to yellow, as R's ``grDevices::hcl.colors`` does.

    Parameters
    ----------
    n, alpha, rev
        As in `rainbow`.
    palette : {"viridis"}
        For other schemes use `brewer_pal` and `colorRampPalette`.

    Returns
    -------
    array of str

    Examples
    --------
    >>> hcl_colors(2).tolist()
    ['#4B0055', '#FDE333']
    """
    match_choice(palette.lower(), ["viridis"], "palette", "this palette is not supported")
    dark = _steps(1, 0, as_count(n, "n"))
    made = hcl(75 + 225 * dark, 95 - 55 * dark, 90 - 75 * dark**1.1, alpha)
    return _series(np.array(made, dtype=object, ndmin=1), rev)


@r_function
def brewer_pal(n: int, name: str) -> Any:
    """Return one of ColorBrewer's schemes, as R's ``RColorBrewer::brewer.pal`` does.

    Parameters
    ----------
    n : int
        From 3 to the size of the scheme.
    name : str
        Such as ``"Set1"``, ``"Dark2"``, ``"Blues"`` or ``"RdBu"``.

    Returns
    -------
    array of str

    Examples
    --------
    >>> brewer_pal(3, "Set1").tolist()
    ['#E41A1C', '#377EB8', '#4DAF4A']
    """
    from mizani import palettes

    if name not in BREWER:
        raise ValueError(f"{name} is not a valid palette name for brewer.pal")
    (kind, most), n = BREWER[name], as_count(n, "n")
    if n < 3:
        warn("minimal value for n is 3, returning requested palette with 3 different levels")
    if n > most:
        warn(
            f"n too large, allowed maximum for palette {name} is {most}\nReturning the palette you "
            "asked for with that many colors"
        )
    return np.array(palettes.brewer_pal(kind, name)(min(max(n, 3), most)), dtype=object)


@r_function
def colorRampPalette(
    colors: Data, *, bias: float = 1, space: str = "rgb", alpha: bool = False
) -> Callable[[int], Any]:
    """Return a function that blends colours, as R's ``grDevices::colorRampPalette`` does.

    Parameters
    ----------
    colors : vector of colours
        The colours to blend between, in order.
    bias : float
        Above 1, the colours lie further apart at the high end.
    space : {"rgb", "Lab"}
        Blend red, green and blue, or the CIE's lightness and two axes of colour.
    alpha : bool
        Whether to blend the opacity too.

    Returns
    -------
    function
        It takes a number, and returns so many colours from the first to the last.

    Examples
    --------
    >>> colorRampPalette(["red", "blue"])(3).tolist()
    ['#FF0000', '#7F007F', '#0000FF']
    """
    stops = channels_of(as_series(colors))[:, : 4 if as_flag(alpha, "alpha") else 3]
    in_lab = match_choice(space, ("rgb", "Lab"), "space") == "Lab"
    if in_lab and alpha:
        raise ValueError("'alpha' must be false if 'space' is specified")
    return partial(_blend, stops, _steps(0, 1, len(stops)) ** bias, in_lab=in_lab)


def _blend(stops: Floats, places: Floats, n: int, in_lab: bool = False) -> Any:
    wanted = _steps(0, 1, as_count(n, "n"))
    if len(stops) == 1:
        return codes(*np.repeat(stops, len(wanted), axis=0).T)
    stops = to_lab(stops) if in_lab else stops
    left = np.clip(np.searchsorted(places, wanted, side="right") - 1, 0, len(stops) - 2)
    share = ((wanted - places[left]) / np.diff(places)[left])[:, None]
    blend = np.where(
        share == 1, stops[left + 1], stops[left] + np.diff(stops, axis=0)[left] * share
    )
    blend = from_lab(blend) if in_lab else blend
    return codes(*np.trunc(255 * np.clip(blend, 0, 1)).T / 255)
