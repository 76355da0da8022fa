"""What is added around a plot: ``axis``, ``box``, ``grid``, ``mtext``, and an empty plot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import current_plot, fit_margins, frozen_plot, new_plot
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.parameters import BOXES, graphical, style_ticks, widened
from rparity.plots.graphics.settings import font_size, line_height, setting
from rparity.plots.graphics.style import colour, line_style, recycled, text_look
from rparity.values.arguments import as_flag, match_choice
from rparity.values.columns import as_series, column_numbers
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIDES: dict[int, Any] = {1: "bottom", 2: "left", 3: "top", 4: "right"}


def usual_ticks() -> Any:
    """Return a locator that picks round numbers much as R does."""
    from matplotlib.ticker import MaxNLocator

    return MaxNLocator(7, steps=[1, 2, 5, 10])


@graphical
def axis(
    side: int,
    at: Data = None,
    labels: Data = True,
    tick: bool = True,
    line: float | None = None,
    pos: float | None = None,
    *,
    font: int = 1,
    lty: Data = 1,
    lwd: float = 1,
    lwd_ticks: float | None = None,
    col: Data = 1,
    col_ticks: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Add an axis to the current plot, as R's ``graphics::axis`` does.

    Parameters
    ----------
    side : 1, 2, 3 or 4
        The bottom, left, top or right.
    at : vector, optional
        The places of the ticks.
    labels : vector or bool
        The texts at the ticks, or whether to write the numbers.
    tick : bool
        Whether to draw the line and its ticks.
    line, pos : float, optional
        Move the axis out by lines of text, or to a place on the other axis.
    font, lty, lwd, lwd_ticks, col, col_ticks
        The look of the labels, the line and the ticks. ``las`` and ``cex_axis`` work too.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2], xaxt="n")
    >>> [label.get_text() for label in axis(1, [1, 2], ["a", "b"]).get_xticklabels()]
    ['a', 'b']
    """
    ax, place = frozen_plot(ax), _side(side)
    name: Any = "x" if side in (1, 3) else "y"
    host: Any = ax
    if side > 2 or len(getattr(ax, f"{name}axis").get_ticklocs()):  # R keeps the one that is there
        host = getattr(ax, f"secondary_{name}axis")(place)
    scale, spine = getattr(host, f"{name}axis"), host.spines[place]
    if pos is not None and not np.isnan(pos):
        spine.set_position(("data", pos))
    elif line is not None and not np.isnan(line):
        spine.set_position(("outward", line * line_height()))
    if at is None:
        scale.set_major_locator(usual_ticks())
    else:
        places = column_numbers(as_series(at, "at"))
        texts = places if isinstance(labels, bool | None) else as_series(labels, "labels")
        if len(texts) != len(places):
            raise ValueError(f"'at' and 'labels' lengths differ, {len(places)} != {len(texts)}")
        low, high = sorted(getattr(ax, f"get_{name}lim")())
        inside = np.flatnonzero((low <= places) & (places <= high))
        shown = ["" if pd.isna(text) else plain(as_text(text)) for text in texts]
        scale.set_ticks(places[inside], [shown[i] for i in inside])
        fit_margins(ax)
    ink = colour(col if col_ticks is None else col_ticks)
    width = 0.75 * (lwd if lwd_ticks is None else lwd_ticks)
    host.tick_params(name, labelsize=font_size(0.9), color=ink, width=width)
    style_ticks(host, name)
    if font != 1:
        for label in scale.get_ticklabels():
            label.set(**text_look(0.9 * setting("cex_axis"), setting("col_axis"), font))
    if labels is False:
        host.tick_params(name, **{f"label{place}": False})
    if as_flag(tick, "tick"):
        spine.set(visible=True, color=colour(col), lw=0.75 * lwd, ls=line_style(lty))
    else:
        host.tick_params(name, length=0)
    return ax


@graphical
def box(
    which: str = "plot", lty: Data = 1, *, col: Data = 1, lwd: float = 1, ax: Axes | None = None
) -> Axes:
    """Draw a box around the current plot, as R's ``graphics::box`` does.

    Parameters
    ----------
    which : {"plot", "figure", "inner", "outer"}
        All but the first frame the whole page.
    lty, col, lwd
        As in `points`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2], axes=False)
    >>> box().spines["top"].get_visible()
    True
    """
    ax = current_plot(ax)
    pen = {"edgecolor": colour(col), "linewidth": 0.75 * lwd, "linestyle": line_style(lty)}
    if match_choice(which, ("plot", "figure", "inner", "outer"), "which") != "plot":
        ax.figure.patch.set(**pen)
        return ax
    for side in BOXES[setting("bty").lower()]:
        ax.spines[side].set(visible=True, **pen)
    return ax


@graphical
def grid(
    nx: float | None = None,
    ny: Any = "nx",
    col: Data = "lightgray",
    lty: Data = "dotted",
    lwd: float = 1,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Add a grid to the current plot, as R's ``graphics::grid`` does.

    Parameters
    ----------
    nx, ny : int, optional
        The numbers of cells; `ny` is `nx` unless given. None puts lines at the ticks, and NA
        leaves them out.
    col, lty, lwd
        As in `points`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> len(grid(4, 2).lines)
    4
    """
    ax = frozen_plot(ax)
    pen: Any = {"color": colour(col), "ls": line_style(lty), "lw": 0.75 * lwd}
    for cells, scale, draw in (
        (nx, ax.xaxis, ax.axvline),
        (nx if isinstance(ny, str) else ny, ax.yaxis, ax.axhline),
    ):
        low, high = sorted(scale.get_view_interval())
        if cells is None:
            ticks = scale.get_ticklocs()
            places = ticks if len(ticks) else usual_ticks().tick_values(low, high)
        else:
            places = [] if pd.isna(cells) else np.linspace(low, high, int(cells) + 1)[1:-1]
        for place in places:
            if low <= place <= high:
                draw(place, **pen)
    return ax


@graphical
def mtext(
    text: Data,
    side: Data = 3,
    line: Data = 0,
    outer: bool = False,
    at: Data = None,
    adj: Data = None,
    *,
    cex: Data = 1,
    col: Data = 1,
    font: Data = 1,
    ax: Axes | None = None,
) -> Axes:
    """Write in a margin of the current plot, as R's ``graphics::mtext`` does.

    Parameters
    ----------
    text : str or vector
        What to write.
    side : 1, 2, 3 or 4
        The bottom, left, top or right.
    line : float
        How many lines of text away from the plot.
    outer : bool
        Write in the margin of the whole page, which ``par(oma=)`` makes.
    at, adj : float, optional
        The place along the side: in the data's units, or from 0 at its start to 1 at its end.
    cex, col, font
        As in `text`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> from rparity import plot
    >>> ax = plot([1, 2, 3])
    >>> mtext("A note", side=4).texts[0].get_text()
    'A note'
    """
    ax, words = current_plot(ax), as_series(text, "text").tolist()
    n = max(len(words), np.size(at), np.size(side), np.size(line))
    each = [recycled(np.nan if v is None else v, n) for v in (side, line, at, adj, cex, col, font)]
    for i, (edge, lines, place, share, size, ink, face) in enumerate(zip(*each, strict=True)):
        is_level, is_far = _side(edge) in ("bottom", "top"), edge > 2
        is_across = setting("las") in ((2, 3) if is_level else (1, 2))
        share = 0.5 if np.isnan(share) else share
        distance = (lines + 0.2 - (setting("oma")[int(edge) - 1] if outer else 0)) * line_height()
        if outer:  # keep the text on the page, whatever its margin
            distance = min(distance, -1.2 * font_size(size))
        whole = "figure fraction" if outer else "axes fraction"
        along = whole if outer or np.isnan(place) else "data"
        spot, away = share if np.isnan(place) else place, distance if is_far else -distance
        alignment: dict[str, Any] = {
            "ha": ("left", "center", "right")[round(2 * np.clip(share, 0, 1))],
            "va": "bottom" if edge in (2, 3) else "top",
        }
        if is_across:
            alignment = {"ha": "left" if is_far else "right", "va": "center"}
        ax.annotate(
            plain(as_text(words[i % len(words)])),
            (spot, float(is_far)) if is_level else (float(is_far), spot),
            (0, away) if is_level else (away, 0),
            xycoords=(along, whole) if is_level else (whole, along),
            textcoords="offset points",
            rotation=90 if is_level == is_across else 0,
            rotation_mode="anchor",
            annotation_clip=False,
            in_layout=not outer,
            gid="margin",
            **alignment | text_look(size, ink, face),
        )
    return ax


@graphical
def plot_new(*, ax: Axes | None = None) -> Axes:
    """Start an empty plot from 0 to 1, as R's ``graphics::plot.new`` does.

    Parameters
    ----------
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> plot_new().get_xlim() == (-0.04, 1.04)
    True
    """
    ax = new_plot(ax, fitted=False)
    ax.set(xlim=widened((0, 1), "x"), ylim=widened((0, 1), "y"), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    return ax


def _side(side: Any) -> Any:
    if side not in _SIDES:
        raise ValueError(f"invalid axis number {side}: choose 1, 2, 3 or 4")
    return _SIDES[side]
