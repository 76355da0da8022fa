"""Where base graphics draw: R's current plot, its ``mfrow`` grid, and its titles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.values.arguments import as_count, as_number, r_function

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

POINT_SIZE = 11.0  # of text at cex = 1
_PAGE_INCHES = 6.5


@dataclass
class _Page:
    rows: int = 1
    columns: int = 1
    by_column: bool = False
    cex: float = 1.0
    mar: tuple[float, ...] = ()  # empty while margins fit themselves to their labels
    figure: Figure | None = None  # the page being filled, and how many of its panels are used
    used: int = 0


_page = _Page()


@r_function
def par(
    settings: dict[str, Any] | None = None,
    *,
    mfrow: Any = None,
    mfcol: Any = None,
    cex: float | None = None,
    mar: Any = None,
) -> dict[str, Any]:
    """Set how the plots that follow share a figure, as R's ``graphics::par`` does.

    Parameters
    ----------
    settings : dict, optional
        What an earlier call returned, to put it back.
    mfrow, mfcol : (rows, columns), optional
        A grid of panels, filled by row or by column.
    cex : float, optional
        Scales all text and symbols.
    mar : four numbers, optional
        The bottom, left, top and right margins in lines of text. By default, and again after
        ``mar=()``, they grow to fit their labels.

    Returns
    -------
    dict
        The settings from before the call.

    Examples
    --------
    >>> old = par(mfrow=(1, 2))
    >>> par(old)["mfrow"]
    (1, 2)
    """
    before = {
        "mfcol" if _page.by_column else "mfrow": (_page.rows, _page.columns),
        "cex": _page.cex,
        "mar": _page.mar,
    }
    if settings:
        par(**settings)
    if mar is not None:
        if np.size(mar) not in (0, 4):
            raise ValueError('graphical parameter "mar" has the wrong length')
        _page.mar = tuple(as_number(lines, "mar") for lines in mar)
    for name, grid in (("mfrow", mfrow), ("mfcol", mfcol)):
        if grid is not None:
            if np.size(grid) != 2:
                raise ValueError(f'graphical parameter "{name}" has the wrong length')
            _page.rows, _page.columns = (as_count(size, name, least=1) for size in grid)
            _page.by_column, _page.figure = name == "mfcol", None
    if cex is not None:
        _page.cex = as_number(cex, "cex")
    return before


def font_size(cex: float = 1.0) -> float:
    """Return the size of text in points. As in R, it shrinks in a grid of panels."""
    panels = max(_page.rows, _page.columns), min(_page.rows, _page.columns)
    shrink = 0.66 if panels[0] > 2 else 0.83 if panels[1] == 2 else 1.0
    return POINT_SIZE * _page.cex * shrink * cex


def new_figure(width: float = _PAGE_INCHES, height: float = _PAGE_INCHES) -> Figure:
    """Open a figure whose margins grow to fit their labels, and make it the current one."""
    import matplotlib.pyplot as plt

    return plt.figure(figsize=(width, height), layout=None if _page.mar else "constrained")


def new_plot(ax: Axes | None = None, size: tuple[float, float] | None = None) -> Axes:
    """Return the axes for a new plot, and make them current.

    That is `ax`; else the next panel of the ``mfrow`` grid; else the current axes, if the user has
    just made them and they are empty; else a new figure, of `size` inches if given.
    """
    import matplotlib.pyplot as plt

    if ax is None and _page.rows * _page.columns > 1:
        ax = _next_panel()
    if ax is None and plt.get_fignums():
        figure = plt.gcf()
        if not figure.axes or not _is_used(figure.gca()):
            ax = figure.gca()
    if ax is None:
        ax = _add_panel(new_figure(*size or ()), 0, 0)
    if ax.figure.canvas.manager is not None:
        plt.sca(ax)
    ax.tick_params(labelsize=font_size(0.9))
    ax.margins(0.04)
    return ax


def current_plot(ax: Axes | None = None) -> Axes:
    """Return the axes to add to: `ax`, or the plot drawn last."""
    import matplotlib.pyplot as plt

    if ax is not None:
        return ax
    if not plt.get_fignums() or not plt.gcf().axes:
        raise ValueError("plot.new has not been called yet: draw a plot first, or pass ax=")
    return plt.gca()


def plain(text: object) -> str:
    """Return a user's label so that matplotlib shows it as typed, and not as mathematics."""
    return str(text).replace("$", r"\$")


def set_titles(
    ax: Axes,
    main: object = None,
    sub: object = None,
    xlab: object = None,
    ylab: object = None,
    *,
    left: bool = False,
) -> None:
    """Write R's four titles, as plain text. With `left`, `main` and `sub` start at the left."""
    if main:
        ax.set_title(
            plain(main), fontsize=font_size(1.15), weight="bold", loc="left" if left else "center"
        )
    if xlab or sub:
        ax.set_xlabel(plain(xlab or " "), fontsize=font_size())
    if ylab:
        ax.set_ylabel(plain(ylab), fontsize=font_size())
    if sub:
        ax.annotate(
            plain(sub),
            xy=(0 if left else 0.5, 0),
            xycoords=(ax.transAxes, ax.xaxis.label),
            xytext=(0, -4),
            textcoords="offset points",
            ha="left" if left else "center",
            va="top",
            fontsize=font_size(),
            gid="sub",
        )


def _is_used(ax: Axes) -> bool:
    return ax.has_data() or bool(ax.texts) or bool(np.isfinite(ax.dataLim.extents).all())


def _next_panel() -> Axes:
    import matplotlib.pyplot as plt

    rows, columns = _page.rows, _page.columns
    is_open = _page.figure is not None and plt.fignum_exists(_page.figure.number)
    if _page.figure is None or not is_open or _page.used == rows * columns:
        panel = max(2.6, min(5.0, 7.5 / np.sqrt(rows * columns)))
        _page.figure, _page.used = new_figure(panel * columns, panel * rows), 0
    _page.used += 1
    if _page.by_column:
        return _add_panel(_page.figure, *divmod(_page.used - 1, rows)[::-1])
    return _add_panel(_page.figure, *divmod(_page.used - 1, columns))


def _add_panel(figure: Figure, row: int, column: int) -> Axes:
    rows, columns = _page.rows, _page.columns
    ax = figure.add_subplot(rows, columns, row * columns + column + 1)
    if _page.mar:
        line = 1.3 * font_size() / 72 / figure.get_size_inches()[::-1]
        bottom, left, top, right = np.multiply(_page.mar, np.tile(line, 2))
        width, height = 1 / columns - left - right, 1 / rows - bottom - top
        if min(width, height) <= 0:
            raise ValueError("figure margins too large: lower par(mar=) or use fewer panels")
        ax.set_position((column / columns + left, 1 - (row + 1) / rows + bottom, width, height))
    return ax
