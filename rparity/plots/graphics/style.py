"""R's colours, symbols and line types, in matplotlib's terms."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files
from string import digits
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.settings import current_palette, font_size
from rparity.values.columns import as_series, column_kind, column_numbers, cycled

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE_TYPES = ("blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash")
_DASHES = {"dashed": "44", "dotted": "13", "dotdash": "1343", "longdash": "73", "twodash": "2262"}

# Each of R's symbols is one or two matplotlib markers, with a size relative to the circle's.
_SYMBOLS: dict[int, tuple[tuple[str, float], ...]] = {
    0: (("s", 1),), 1: (("o", 1),), 2: (("^", 1.25),), 3: (("+", 1.4),), 4: (("x", 1),),
    5: (("D", 1),), 6: (("v", 1.25),), 7: (("s", 1), ("x", 1)), 8: (("+", 1.4), ("x", 1)),
    9: (("D", 1), ("+", 1.4)), 10: (("o", 1), ("+", 1)), 11: (("^", 1.25), ("v", 1.25)),
    12: (("s", 1), ("+", 1)), 13: (("o", 1), ("x", 1)), 14: (("s", 1), ("^", 1)),
    15: (("s", 1),), 16: (("o", 1),), 17: (("^", 1.25),), 18: (("D", 0.7),), 19: (("o", 1),),
    20: (("o", 0.67),), 21: (("o", 1),), 22: (("s", 0.9),), 23: (("D", 0.9),), 24: (("^", 1.25),),
    25: (("v", 1.25),),
}  # fmt: skip


def colour(value: Any) -> str:
    """Return one of R's colours: a palette number, a name or a hex code. 0 and NA are "none"."""
    from matplotlib import colors

    if isinstance(value, str) and re.fullmatch("#[0-9A-Fa-f]{6}", value):
        return value
    if isinstance(value, tuple):
        return _hex(value)
    if not isinstance(value, str) and np.ndim(value):
        value = recycled(value, 1)[0]  # as in R, what takes one colour takes the first
    if not isinstance(value, str) or value.isdecimal():
        if pd.isna(value) or int(value) == 0:
            return "none"
        if int(value) < 0:
            raise ValueError(f"numerical color values must be >= 0, found {int(value)}")
        return colour(current_palette[(int(value) - 1) % len(current_palette)])
    name = value.lower().replace(" ", "").replace("grey", "gray")
    if name in named_colours():
        return named_colours()[name]
    if value == "NA":
        return "none"
    if not colors.is_color_like(value):
        raise ValueError(f"invalid color name '{value}'")
    return _hex(value)


@cache
def named_colours() -> dict[str, str]:
    _, *lines = files(__package__).joinpath("colours.txt").read_text(encoding="utf-8").splitlines()
    return dict(map(str.split, lines)) | {"transparent": "none"}


def colors() -> Any:
    """Return R's ``colors()``: the names of its 657 colours, in its order."""
    names = set(named_colours()) - {"white", "transparent"}
    names |= {n.replace("gray", "grey") for n in names if not re.search(r"slategray\d", n)}
    in_order = sorted(names, key=lambda name: (name.rstrip(digits), len(name), name))
    return np.array(["white", *in_order], dtype=object)


def _hex(value: Any) -> str:
    """Leave out a full opacity, which would override plotnine's ``alpha``."""
    from matplotlib.colors import to_hex, to_rgba

    return to_hex(value, keep_alpha=to_rgba(value)[3] < 1)


def colours(col: Data, n: int) -> Floats:
    """Return `n` RGBA rows from R's `col`, recycled. A factor picks from the palette by level."""
    from matplotlib.colors import to_rgba_array

    if isinstance(col, int | str):
        return to_rgba_array(colour(col) if colour(col) != "none" else (0, 0, 0, 0)).repeat(n, 0)
    codes, distinct = pd.factorize(recycled(col, n), use_na_sentinel=False)
    return to_rgba_array([colour(value) for value in distinct] or ["none"])[codes]


def recycled(values: Data, n: int) -> Any:
    """Repeat a graphical parameter to length `n`. A factor gives its codes."""
    if isinstance(values, int | float):
        return np.full(n, float(values))
    column = as_series(np.ravel(values, "F") if np.ndim(values) == 2 else values)
    is_text = column_kind(column) == "character"
    return cycled(column.to_numpy(dtype=object) if is_text else column_numbers(column), n)


def line_style(lty: int | str) -> Any:
    """Return matplotlib's ``linestyle`` for R's `lty`: a number, a name or hex dash lengths."""
    if not isinstance(lty, str) or lty in tuple("0123456"):
        number = 0 if pd.isna(lty) else int(lty)
        lty = _LINE_TYPES[(number - 1) % 6 + 1 if number else 0]
    if lty in ("blank", "solid"):
        return "solid" if lty == "solid" else "none"
    pattern = _DASHES.get(lty, lty)
    if not re.fullmatch(r"([1-9a-fA-F]{2}){1,4}", pattern):
        raise ValueError(f"invalid line type {lty!r}: choose 0 to 6 or {', '.join(_LINE_TYPES)}")
    return 0, tuple(int(length, 16) for length in pattern)


def text_look(cex: Any = 1, col: Any = 1, font: Any = 1) -> dict[str, Any]:
    """Return matplotlib's properties for text of R's size, colour and font."""
    return {
        "fontsize": font_size(cex),
        "color": colour(col),
        "fontweight": "bold" if font in (2, 4) else "normal",
        "fontstyle": "italic" if font in (3, 4) else "normal",
    }


def symbol_parts(pch: Any) -> tuple[tuple[Any, float], ...]:
    """Return the markers that make up one of R's symbols, with their relative sizes."""
    if isinstance(pch, str) or (not pd.isna(pch) and pch >= 32):
        from matplotlib.textpath import TextPath
        from matplotlib.transforms import Affine2D

        letter = pch[:1] if isinstance(pch, str) else chr(int(pch))
        if letter in ".":
            return (("s", 0.2),) if letter else ()
        path = TextPath((0, 0), plain(letter))
        middle = path.get_extents().get_points().mean(axis=0)
        return ((path.transformed(Affine2D().translate(*-middle)), 1.4),)
    return () if pd.isna(pch) else _SYMBOLS.get(int(pch), ())


def symbol_fill(pch: Any, edge: Any, bg: Any) -> Any:
    """Return a symbol's face colour: its own colour, `bg` for 21 to 25, or none."""
    if isinstance(pch, str) or 15 <= pch <= 20 or pch >= 32:
        return edge
    return bg if pch >= 21 else "none"


def draw_symbols(
    ax: Axes,
    x: Floats,
    y: Floats,
    *,
    pch: Data = 1,
    col: Data = 1,
    cex: Data = 1,
    bg: Data = 0,
    lwd: float = 1,
) -> None:
    """Draw R's plotting symbols. All of `pch`, `col`, `cex` and `bg` are recycled."""
    n = len(x)
    if not n:
        return
    edges, fills = colours(col, n), colours(bg, n)
    diameters = 0.5 * font_size() * recycled(cex, n)
    codes, symbols = pd.factorize(recycled(pch, n))
    for code, symbol in enumerate(symbols):
        at = codes == code
        edge, fill, size = (_one_if_alike(values[at]) for values in (edges, fills, diameters))
        for marker, relative in symbol_parts(symbol):
            is_stroke = isinstance(marker, str) and marker in "+x"
            face = symbol_fill(symbol, edge, fill)
            # A clear face, unlike none at all, lets matplotlib stamp the marker.
            paint = {
                "edgecolors": edge,
                "facecolors": "#FFFFFF00" if isinstance(face, str) else face,
            }
            ax.scatter(
                x[at],
                y[at],
                s=(size * relative) ** 2,
                marker=marker,
                linewidths=0.75 * lwd if isinstance(marker, str) else 0,
                **({"color": edge} if is_stroke else paint),
            )


def _one_if_alike(values: Floats) -> Floats:
    """matplotlib stamps one marker many times, much faster, when they do not vary."""
    return values[:1] if (values == values[0]).all() else values
