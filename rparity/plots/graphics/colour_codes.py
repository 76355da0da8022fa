"""Colours from their parts, and back: ``rgb``, ``hsv``, ``hcl``, ``gray`` and ``col2rgb``."""

import colorsys
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.style import colours
from rparity.values.arguments import as_flag, r_function
from rparity.values.columns import as_series
from rparity.values.labels import r_matrix, r_names

_TO_RGB = np.array(
    [
        [3.240479, -1.53715, -0.498535],
        [-0.969256, 1.875992, 0.041556],
        [0.055648, -0.204043, 1.057311],
    ]
)


def codes(*channels: Data) -> Any:
    """Return R's codes for red, green, blue and, unless it is None, opacity, each from 0 to 1."""
    parts = _recycled(*(channel for channel in channels if channel is not None))
    if len(wrong := parts[~((parts >= 0) & (parts <= 1))]):
        raise ValueError(f"color intensity {wrong[0]:g}, not in [0,1]")
    levels = (255 * parts + 0.5).astype(np.uint8)
    return np.array([f"#{bytes(row).hex().upper()}" for row in levels], dtype=object)


def channels_of(col: Data) -> Floats:
    """Return the red, green, blue and opacity of each colour. As in R, NA is clear white."""
    channels = colours(col, len(as_series(col)))
    channels[~channels.any(axis=1)] = (1, 1, 1, 0)
    return channels


def _recycled(*vectors: Data) -> Floats:
    flat = [np.ravel(vector, "F").astype(float) for vector in vectors]
    n = max(map(len, flat)) if all(map(len, flat)) else 0
    return np.column_stack([np.resize(vector, n) for vector in flat])


def _one_or_many(found: Any) -> Any:
    return found[0] if len(found) == 1 else found


@r_function
def rgb(
    red: Data,
    green: Data = None,
    blue: Data = None,
    alpha: Data = None,
    names: Data = None,
    maxColorValue: float = 1,
) -> Any:
    """Make colours from red, green and blue, as R's ``grDevices::rgb`` does.

    Parameters
    ----------
    red, green, blue : numbers or vectors, or one table of three columns
        The strength of each primary colour.
    alpha : number or vector, optional
        The opacity.
    names : vector, optional
        A name for each colour.
    maxColorValue : float
        The value of full intensity.

    Returns
    -------
    str, or an array of them, or a Series if they have names

    Examples
    --------
    >>> rgb(1, 0, 0, 0.5)
    '#FF000080'
    """
    if green is None and blue is None:
        if np.ndim(red) != 2 or np.shape(red)[1] < 3:
            raise ValueError("at least 3 columns needed")
        red, green, blue = np.asarray(red, dtype=float).T[:3]
    parts = _recycled(red, green, blue, *([] if alpha is None else [alpha]))
    parts = np.trunc(parts) if maxColorValue == 255 else parts
    made = codes(*parts.T / maxColorValue)
    return _one_or_many(made) if names is None else pd.Series(made, np.ravel(names))


@r_function
def hsv(h: Data = 1, s: Data = 1, v: Data = 1, alpha: Data = None) -> Any:
    """Make colours from hue, saturation and value, as R's ``grDevices::hsv`` does.

    Parameters
    ----------
    h, s, v, alpha : numbers or vectors, from 0 to 1
        The hue, the saturation, the brightness and the opacity.

    Returns
    -------
    str, or an array of them

    Examples
    --------
    >>> hsv(0.5, 1, 1)
    '#00FFFF'
    """
    return _one_or_many(hsv_codes(h, s, v, alpha))


def hsv_codes(h: Data, s: Data, v: Data, alpha: Data) -> Any:
    parts = _recycled(h, s, v)
    if not ((parts >= 0) & (parts <= 1)).all():
        raise ValueError("invalid hsv color: each part is from 0 to 1")
    mixed = np.reshape([colorsys.hsv_to_rgb(*row) for row in parts], (-1, 3))
    return codes(*mixed.T, alpha)


@r_function
def hcl(h: Data = 0, c: Data = 35, l: Data = 85, alpha: Data = None) -> Any:  # noqa: E741
    """Make colours from hue, chroma and lightness, as R's ``grDevices::hcl`` does.

    Parameters
    ----------
    h : number or vector
        In degrees.
    c, l, alpha : numbers or vectors
        The chroma, the luminance from 0 to 100, and the opacity from 0 to 1.

    Returns
    -------
    str, or an array of them

    Examples
    --------
    >>> hcl(15, 100, 65)
    '#F8766D'
    """
    hue, chroma, lightness = _recycled(h, c, l).T
    lightness = np.maximum(lightness, 1e-300)
    # From polar CIE LUV, by the chromaticity around the white of daylight, to XYZ and to sRGB.
    u = chroma * np.cos(np.radians(hue)) / (13 * lightness) + 0.1978398
    v = chroma * np.sin(np.radians(hue)) / (13 * lightness) + 0.4683363
    y = np.where(lightness > 8, ((lightness + 16) / 116) ** 3, lightness / 903.3)
    linear = np.clip(_TO_RGB @ (y * np.array([9 * u, 4 * v, 12 - 3 * u - 20 * v]) / (4 * v)), 0, 1)
    shades = np.where(linear > 0.00304, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    return _one_or_many(codes(*shades, alpha))


@r_function
def gray(level: Data, alpha: Data = None) -> Any:
    """Make shades of grey, as R's ``grDevices::gray`` does.

    Parameters
    ----------
    level : number or vector
        From 0 for black to 1 for white.
    alpha : number or vector, optional
        The opacity, from 0 to 1.

    Returns
    -------
    str, or an array of them

    Examples
    --------
    >>> gray(0.5)
    '#808080'
    """
    if not ((np.ravel(level) >= 0) & (np.ravel(level) <= 1)).all():
        raise ValueError("invalid gray level, must be in [0,1].")
    return _one_or_many(codes(level, level, level, alpha))


@r_function
def adjustcolor(
    col: Data, alpha_f: float = 1, red_f: float = 1, green_f: float = 1, blue_f: float = 1
) -> Any:
    """Scale the parts of colours, as R's ``grDevices::adjustcolor`` does.

    Parameters
    ----------
    col : colour or vector
        The colours, as names, codes or numbers of the palette.
    alpha_f, red_f, green_f, blue_f : float
        The factors for the opacity and for each part.

    Returns
    -------
    str, or an array of them

    Examples
    --------
    >>> adjustcolor("red", alpha_f=0.3)
    '#FF00004D'
    """
    scaled = channels_of(col) * [red_f, green_f, blue_f, alpha_f]
    return _one_or_many(codes(*np.clip(scaled, 0, 1).T))


@r_function
def col2rgb(col: Data, alpha: bool = False) -> pd.DataFrame:
    """Return the parts of colours from 0 to 255, as R's ``grDevices::col2rgb`` does.

    Parameters
    ----------
    col : colour or vector
        The colours, as names, codes or numbers of the palette.
    alpha : bool
        Whether to add a row for the opacity.

    Returns
    -------
    DataFrame
        A column for each colour.

    Examples
    --------
    >>> col2rgb("orange")[0].tolist()
    [255, 165, 0]
    """
    rows = ["red", "green", "blue", "alpha"][: 4 if as_flag(alpha, "alpha") else 3]
    levels = np.rint(255 * channels_of(col).T[: len(rows)]).astype(np.int64)
    return r_matrix(levels, rows, r_names(as_series(col).index))
