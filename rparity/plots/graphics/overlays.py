"""What is added to an existing plot: ``points``, ``lines``, ``abline``, ``text`` and ``title``.

As in R, none of them changes the plot's limits.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.anomaly.roc import Roc
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import current_plot, frozen_plot, set_titles
from rparity.plots.graphics.coordinates import coordinates
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.margins import mtext
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size, setting
from rparity.plots.graphics.style import colours, draw_symbols, line_style, recycled, text_look
from rparity.values.arguments import as_number
from rparity.values.columns import as_series
from rparity.values.numbers import as_text
from rparity.values.result import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE_STEPS = {"l": "default", "o": "default", "s": "steps-post", "S": "steps-pre"}
# R's `pos`: below, left, above and right of the point.
_SIDES: dict[int, tuple[tuple[int, int], str, str]] = {
    1: ((0, -1), "center", "top"),
    2: ((-1, 0), "right", "center"),
    3: ((0, 1), "center", "bottom"),
    4: ((1, 0), "left", "center"),
}


@graphical
def points(
    x: Data,
    y: Data = None,
    type: str = "p",
    *,
    pch: Data = 1,
    col: Data = 1,
    bg: Data = 0,
    cex: Data = 1,
    lty: int | str = 1,
    lwd: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Add points to the current plot, as R's ``graphics::points`` does.

    Parameters
    ----------
    x, y : vectors, or one table of two columns
        The coordinates.
    type : {"p", "l", "b", "c", "o", "h", "s", "S", "n"}
        Points, lines, both, the lines of "both", both overlaid, spikes, steps, or nothing.
    pch : int, str or vector
        R's symbols 0 to 25, or a letter.
    col, bg : colour or vector
        Palette numbers, names or hex codes. A factor picks from the palette by level. `bg` fills
        the symbols 21 to 25.
    cex : float or vector
        The symbols' size.
    lty, lwd
        The lines' type and width.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> points([2], [1.5], pch=16, col=2) is ax
    True
    """
    ax = frozen_plot(ax)
    across, up, *_ = coordinates(x, y)
    draw_series(ax, across, up, type, pch=pch, col=col, bg=bg, cex=cex, lty=lty, lwd=lwd)
    return ax


@graphical
def lines(x: Data, y: Data = None, type: str = "l", **options: Any) -> Axes:
    """Add lines to the current plot, as R's ``graphics::lines`` does.

    Parameters
    ----------
    x, y : vectors, one table of two columns, a histogram, or a `roc` curve
        The coordinates.
    type : str
        What to draw, as in `plot`: ``"l"`` for lines, ``"p"`` for points or ``"b"`` for both.
    **options
        As in `points`.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> lines([1, 3], [1, 3], lty=2).lines[0].get_xdata().tolist()
    [1.0, 3.0]
    """
    if isinstance(x, Result) and x.r_class == ("histogram",):
        return plot(x, add=True, **options)
    if isinstance(x, Roc):
        return plot(x, add=True, type=type, **options)
    return points(x, y, type, **options)


@graphical
def abline(
    a: float | Data = None,
    b: float | None = None,
    h: Data = None,
    v: Data = None,
    *,
    reg: Result | None = None,
    coef: Data = None,
    col: Data = 1,
    lty: Data = 1,
    lwd: Data = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw straight lines across the current plot, as R's ``graphics::abline`` does.

    Parameters
    ----------
    a, b : float
        An intercept and a slope. `a` alone may hold both, or be a fitted regression.
    reg, coef : optional
        A fitted regression, or a vector of an intercept and a slope.
    h, v : float or vector
        The heights of horizontal lines, and the positions of vertical ones.
    col, lty, lwd
        As in `points`; they are recycled.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> len(abline(h=[1.5, 2.5], col="red").lines)
    2
    """
    ax = frozen_plot(ax)

    def styles(n: int) -> list[dict[str, Any]]:
        each = zip(colours(col, n), recycled(lty, n), recycled(lwd, n), strict=True)
        return [{"color": c, "ls": line_style(t), "lw": 0.75 * w} for c, t, w in each]

    if isinstance(fit := a if reg is None else reg, Result | Mapping):
        coef = np.ravel(fit["coefficients"])
        coef = np.append(0, coef) if len(coef) == 1 else coef[:2]
    if coef is not None or a is not None:
        line = np.ravel(coef if coef is not None else a if b is None else np.append(a, b))
        if len(line) != 2 or not np.isfinite(line).all():
            raise ValueError("'a' and 'b' must be finite: give both an intercept and a slope")
        ax.axline((0, line[0]), slope=line[1], **styles(1)[0])
    for places, draw in ((h, ax.axhline), (v, ax.axvline)):
        if places is not None:
            for place, style in zip(np.ravel(places), styles(np.size(places)), strict=True):
                draw(place, **style)
    return ax


@graphical
def text(
    x: Data,
    y: Data = None,
    labels: Data = None,
    adj: Data = None,
    pos: Data = None,
    offset: float = 0.5,
    *,
    cex: Data = 1,
    col: Data = 1,
    font: Data = 1,
    srt: float = 0,
    xpd: bool | None = False,
    ax: Axes | None = None,
) -> Axes:
    """Write labels at points of the current plot, as R's ``graphics::text`` does.

    Parameters
    ----------
    x, y : vectors, or one table of two columns
        The coordinates.
    labels : vector, optional
        By default, the numbers from 1. After a table, they may stand second.
    adj : float or pair
        Where the point lies in its label: 0 at the left or bottom, 0.5 in the middle, 1 opposite.
    pos : 1, 2, 3 or 4
        Write below, left of, above or right of the point.
    offset : float
        With `pos`, the distance from the point, in letters.
    cex, col
        As in `points`.
    font : 1, 2, 3 or 4
        Plain, bold, italic or both.
    srt : float
        Rotation in degrees.
    xpd : bool
        Whether to write the labels whose points lie outside the plot.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2], type="n")
    >>> [label.get_text() for label in text([1, 2], [1, 2], ["a", "b"]).texts]
    ['a', 'b']
    """
    ax = frozen_plot(ax)
    if labels is None and y is not None and np.ndim(x) == 2 and np.shape(x)[1] > 1:
        y, labels = None, y
    if y is not None and np.size(x) != np.size(y):
        x, y = (recycled(values, max(np.size(x), np.size(y))) for values in (x, y))
    across, up, *_ = coordinates(x, y)
    labels = range(1, len(across) + 1) if labels is None else labels
    words = as_series(np.ravel(labels, "F") if np.ndim(labels) == 2 else labels)
    if words.empty:
        raise ValueError("zero-length 'labels' specified")
    n = max(len(across), len(words))
    sideways, upright = np.append(0.5 if adj is None else adj, 0.5)[:2]
    anchored = (
        (0, 0),
        ("left", "center", "right")[round(2 * np.clip(sideways, 0, 1))],
        ("bottom", "center", "top")[round(2 * np.clip(upright, 0, 1))],
    )
    sides = recycled(0 if pos is None else pos, n)
    if pos is not None and not np.isin(sides, list(_SIDES)).all():
        raise ValueError("invalid 'pos' value: choose 1, 2, 3 or 4")
    sizes, inks, fonts = recycled(cex, n), recycled(col, n), recycled(font, n)
    texts = words.tolist()
    for i in range(n):
        place, word = (across[i % len(across)], up[i % len(up)]), texts[i % len(texts)]
        if pd.isna(word) or not np.isfinite(place).all():
            continue
        direction, ha, va = _SIDES.get(int(sides[i]), anchored)
        ax.annotate(
            plain(as_text(word)),
            place,
            tuple(np.multiply(direction, as_number(offset, "offset") * font_size())),
            textcoords="offset points",
            ha=ha,
            va=va,
            rotation=srt,
            annotation_clip=xpd is False,
            in_layout=xpd is not False,
            **text_look(sizes[i], inks[i], fonts[i]),
        )
    return ax


@graphical
def title(
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    line: float | None = None,
    outer: bool = False,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Add titles to the current plot, as R's ``graphics::title`` does.

    Parameters
    ----------
    main, sub, xlab, ylab : str, optional
        The title, the subtitle and the titles of the axes.
    line : float, optional
        How many lines of text away from the plot.
    outer : bool
        Write them around the whole page.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> title("Three points").get_title()
    'Three points'
    """
    ax = current_plot(ax)
    if line is None and not outer:
        set_titles(ax, main, sub, xlab, ylab)
        return ax
    for words, part, side in (
        (main, "main", 3),
        (sub, "sub", 1),
        (xlab, "lab", 1),
        (ylab, "lab", 2),
    ):
        if words is not None:
            look = {name: setting(f"{name}_{part}") for name in ("cex", "col", "font")}
            mtext(words, side, line or 0, outer, adj=setting("adj"), ax=ax, **look)
    return ax


def draw_series(
    ax: Axes, x: Floats, y: Floats, type: str, *, lty: int | str, **symbols: Any
) -> None:
    """Draw points or lines of one of R's plot types. `symbols` go to `draw_symbols`."""
    type = type[:1]  # as in R, "line" and "both" will do
    if type not in ("p", "l", "b", "c", "o", "h", "s", "S", "n"):
        raise ValueError(f"invalid plot type '{type}': choose p, l, b, c, o, h, s, S or n")
    symbols["lwd"] = recycled(symbols["lwd"], 1)[0]
    inks: Any = colours(symbols["col"], max(1, len(x)))
    pen: dict[str, Any] = {
        "linestyle": line_style(recycled(lty, 1)[0]),
        "linewidth": 0.75 * symbols["lwd"],
    }
    if type in _LINE_STEPS:
        ax.plot(x, y, drawstyle=_LINE_STEPS[type], color=inks[0], **pen)
    elif type == "h":
        ax.vlines(x, 0, y, colors=inks, **pen)
    elif type in "bc":  # lines that stop short of the points
        gap: dict[str, Any] = {
            "marker": "o",
            "ms": font_size(),
            "mfc": ax.get_facecolor(),
            "mew": 0,
        }
        ax.plot(x, y, color=inks[0], zorder=0.9, **pen | gap)
    if type in "pbo":
        draw_symbols(ax, x, y, **symbols)
