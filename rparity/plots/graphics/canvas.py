"""Where base graphics draw: R's current plot, its grid of panels, and its titles."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.settings import DEFAULTS, devices, font_size, line_height, setting
from rparity.plots.graphics.style import colour, text_look
from rparity.values.arguments import as_count, as_number, r_function
from rparity.values.columns import as_series
from rparity.values.conditions import warn
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PAGE_INCHES = 6.5
_USUAL_MARGINS = (4.6, 5.0, 3.6, 2.8)  # in lines: room for numbers and a title on each side
_LINES_PER_INCH = 5
_IN_INCHES = {"mai": "mar", "omi": "oma"}
_LENGTHS = {"mfrow": 2, "mfcol": 2, "mgp": 3, "mar": 4, "oma": 4, "usr": 4}

opened: list[list[Axes]] = []  # for each call that is under way, the plots that it has started


@r_function
def par(settings: Any = None, *, no_readonly: bool = False, **values: Any) -> Any:
    """Set how the plots that follow look, as R's ``graphics::par`` does.

    Parameters
    ----------
    settings : dict or str, optional
        What an earlier call returned, to put it back; or the name of a setting, to read it.
    no_readonly : bool
        Without effect, since every setting that is returned can be set.
    **values
        ``mfrow`` or ``mfcol`` for a grid of panels. ``mar`` and ``oma`` for the bottom, left, top
        and right margins in lines of text, or ``mai`` and ``omi`` in inches; by default, and
        again after ``mar=()``, margins fit their labels. Also ``new``, ``pty``, ``ps``, ``usr``
        and the graphical parameters that every plot takes, such as ``cex``, ``las`` and ``pch``.

    Returns
    -------
    dict
        The earlier values of the settings that were given, or all settings if none was.

    Examples
    --------
    >>> old = par(mfrow=(1, 2))
    >>> par(old)["mfrow"]
    (1, 2)
    """
    if isinstance(settings, str):
        return _read_setting(settings.replace(".", "_"))
    if isinstance(settings, np.ndarray):  # as in par(usr), which R's own examples used to have
        warn("argument 1 does not name a graphical parameter")
        settings = None
    earlier = {} if settings is None else dict(settings)
    values = {name.replace(".", "_"): value for name, value in (earlier | values).items()}
    before = {name.replace("_", "."): _read_setting(name) for name in values or DEFAULTS}
    for name, value in values.items():
        _write_setting(name, value)
    return before


def _read_setting(name: str) -> Any:
    if name == "usr":
        ax = devices[-1].last
        return np.array((0.0, 1.0, 0.0, 1.0) if ax is None else ax.axis())
    if name in _IN_INCHES:
        return np.divide(setting(_IN_INCHES[name]), _LINES_PER_INCH)
    if name in ("mfrow", "mfcol"):
        return devices[-1].panels.shape
    if name not in DEFAULTS:
        raise TypeError(f'"{name}" is not a graphical parameter that par() supports')
    return np.array(setting(name)) if name in _LENGTHS else setting(name)


def _write_setting(name: str, value: Any) -> None:
    device = devices[-1]
    if name in _IN_INCHES:
        name, value = _IN_INCHES[name], np.multiply(value, _LINES_PER_INCH)
    if name == "mar" and not np.size(value):
        value = DEFAULTS[name]
    if name in _LENGTHS:
        if np.size(value) != _LENGTHS[name]:
            raise ValueError(f'graphical parameter "{name}" has the wrong length')
        value = tuple(as_number(number, name) for number in np.ravel(value))
    elif name.startswith("cex"):
        value = as_number(value, name)
    if name == "usr":
        current_plot().axis(value)
    elif name in ("mfrow", "mfcol"):
        rows, columns = (as_count(size, name, least=1) for size in value)
        numbers = np.arange(1, rows * columns + 1)
        device.divide(numbers.reshape((rows, columns), order="C" if name == "mfrow" else "F"))
    elif np.array_equal(value, DEFAULTS[name]) or (name == "tck" and pd.isna(value)):
        device.given.pop(name, None)
    else:
        device.given[name] = value


@r_function
def layout(mat: Data, widths: Data = None, heights: Data = None) -> int:
    """Divide the page into panels of different sizes, as R's ``graphics::layout`` does.

    Parameters
    ----------
    mat : matrix
        For each cell of a grid, the number of the plot that covers it, or 0 for none.
    widths, heights : vectors, optional
        The relative sizes of the columns and of the rows.

    Returns
    -------
    int
        The number of plots on a page.

    Examples
    --------
    >>> layout([[1, 1], [2, 3]])
    3
    """
    panels = np.asarray(mat).astype(np.int64)
    panels = panels if panels.ndim == 2 else panels.reshape(-1, 1)
    count = int(panels.max(initial=0))
    if not count or len(np.unique(panels[panels > 0])) != count:
        raise ValueError(
            f"layout matrix must contain at least one reference\nto each of the values {{1 ... "
            f"{count}}}"
        )
    sizes = (
        None if given is None else np.append(given, np.ones(n))[:n]
        for given, n in zip((widths, heights), panels.shape[::-1], strict=True)
    )
    devices[-1].divide(panels, *sizes)
    return count


def new_figure(width: float = _PAGE_INCHES, height: float = _PAGE_INCHES) -> Figure:
    """Open a figure, of the size of the open file if there is one, and make it current."""
    import matplotlib.pyplot as plt

    device = devices[-1]
    figure = plt.figure(figsize=device.inches or (width, height))
    if (paper := colour(setting("bg"))) != "none":
        figure.set_facecolor(paper)
    if device.format:
        device.pages.append(figure)
    return figure


def new_plot(
    ax: Axes | None = None, size: tuple[float, float] | None = None, *, fitted: bool = True
) -> Axes:
    """Return the axes for a new plot, and make them current.

    That is `ax`; else the next panel of the grid; else the current axes, if the user has just made
    them and they are empty; else a new figure, of `size` inches if given. A plot whose axes show
    only numbers need not have its margins `fitted`, which is slow.
    """
    import matplotlib.pyplot as plt

    device, is_given = devices[-1], ax is not None
    if ax is None and device.given.pop("new", False) and device.last is not None:
        ax = lay_over(device.last)
    if ax is None and device.panels.size > 1:
        ax = _next_panel()
    if ax is None and plt.get_fignums() and not device.format:
        figure = plt.gcf()
        if not figure.axes or not _is_used(figure.gca()):
            ax, is_given = figure.gca(), True
    if ax is None:
        ax = _add_panel(new_figure(*size or ()), 1)
    if fitted and not is_given:
        fit_margins(ax)
    if ax.figure.canvas.manager is not None:
        plt.sca(ax)
    ax.tick_params(labelsize=font_size(0.9))
    ax.margins(0.04)
    vars(ax)["_ipython_display_"] = show_nothing
    device.last = ax
    for plots in opened:
        plots.append(ax)
    return ax


def show_nothing(*_: object) -> None:
    """Stand in for a notebook's echo of what a plot returns. The figure is shown anyway."""


class Plots(list[Any]):
    """The axes of several plots."""

    _ipython_display_ = show_nothing


def current_plot(ax: Axes | None = None) -> Axes:
    """Return the axes to add to: `ax`, or the plot drawn last."""
    import matplotlib.pyplot as plt

    if ax is not None:
        return ax
    if plt.get_fignums() and plt.gcf().axes:
        return plt.gca()
    last = devices[-1].last
    if last is None or "inline" not in plt.get_backend():
        raise ValueError("plot.new has not been called yet: draw a plot first, or pass ax=")
    plt.figure(last.figure)  # a notebook closes its figures after each cell; show this one again
    plt.sca(last)
    plt.draw_if_interactive()
    return last


def frozen_plot(ax: Axes | None = None) -> Axes:
    """Return the axes to add to, with limits that the addition will not change."""
    ax = current_plot(ax)
    if np.isfinite(ax.dataLim.extents).all():
        ax.set_xlim(ax.get_xlim())
        ax.set_ylim(ax.get_ylim())
    return ax


def fit_margins(ax: Axes) -> None:
    """Let the margins of a page of ours grow to fit their labels, unless ``mar`` has set them."""
    figure: Any = ax.figure
    if "mar" in devices[-1].given or figure.get_layout_engine() or ax.get_gid() != "panel":
        return
    for panel in figure.axes:
        panel.set_in_layout(True)
    figure.set_layout_engine("constrained", rect=_inner_page(figure))


def lay_over(ax: Axes) -> Axes:
    """Return new, clear axes in the place of `ax`."""
    spec, place = ax.get_subplotspec(), ax.get_position(original=True).bounds
    over = ax.figure.add_subplot(spec) if spec else ax.figure.add_axes(place)
    if not ax.get_in_layout():
        over.set_position(place)
    over.patch.set_visible(False)
    return over


def title_text(text: Any) -> str:
    """Return a title as it is drawn. As in R, a vector has a line for each element."""
    if text is None or text is False:
        return ""
    parts = [text] if isinstance(text, str) else as_series(text).dropna().tolist()
    return plain("\n".join(map(as_text, parts)))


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
    main, sub, xlab, ylab = map(title_text, (main, sub, xlab, ylab))
    if main:
        side = "left" if left else ("left", "center", "right")[round(2 * setting("adj"))]
        ax.set_title(main, loc=side, **_title_look("main"))  # type: ignore[arg-type]
    if xlab or (sub and not ax.get_xlabel()):
        ax.set_xlabel(xlab or " ", **_title_look("lab"))
    if ylab:
        ax.set_ylabel(ylab, **_title_look("lab"))
    if sub:
        ax.annotate(
            sub,
            xy=(0 if left else 0.5, 0),
            xycoords=(ax.transAxes, ax.xaxis.label),
            xytext=(0, -4),
            textcoords="offset points",
            ha="left" if left else "center",
            va="top",
            gid="sub",
            **_title_look("sub"),
        )


def _title_look(part: str) -> dict[str, Any]:
    return text_look(*(setting(f"{name}_{part}") for name in ("cex", "col", "font")))


def _is_used(ax: Axes) -> bool:
    is_ours = "_ipython_display_" in vars(ax)
    return is_ours or ax.has_data() or bool(ax.texts) or bool(np.isfinite(ax.dataLim.extents).all())


def _next_panel() -> Axes:
    import matplotlib.pyplot as plt

    device = devices[-1]
    rows, columns = device.panels.shape
    is_open = device.page is not None and device.page in map(plt.figure, plt.get_fignums())
    if device.page is None or not is_open or device.used == device.panels.max():
        inches = max(2.6, min(5.0, 7.5 / np.sqrt(rows * columns)))
        device.page, device.used = new_figure(inches * columns, inches * rows), 0
    device.used += 1
    return _add_panel(device.page, device.used)


def _inner_page(figure: Figure) -> tuple[float, float, float, float]:
    """Return the left, bottom, width and height of what the outer margins leave of a page."""
    bottom, left, top, right = _as_shares(setting("oma"), figure)
    return left, bottom, 1 - left - right, 1 - bottom - top


def _as_shares(lines: Any, figure: Figure) -> Any:
    return np.multiply(lines, np.tile(line_height() / 72 / figure.get_size_inches()[::-1], 2))


def _add_panel(figure: Figure, number: int) -> Axes:
    device = devices[-1]
    rows, columns = np.nonzero(device.panels == number)
    grid: Any = figure.axes[0].get_gridspec() if figure.axes else None
    if grid is None:
        x, y, width, height = _inner_page(figure)
        edges: dict[str, Any] = {"left": x, "bottom": y, "right": x + width, "top": y + height}
        edges |= {"width_ratios": device.widths, "height_ratios": device.heights}
        grid = figure.add_gridspec(
            len(device.panels), len(device.panels.T), wspace=0, hspace=0, **edges
        )
    cell = grid[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    ax = figure.add_subplot(cell, gid="panel", facecolor=figure.get_facecolor())
    if figure.get_layout_engine() is None:
        bottom, left, top, right = _as_shares(device.given.get("mar", _USUAL_MARGINS), figure)
        x, y, width, height = cell.get_position(figure).bounds
        width, height = width - left - right, height - bottom - top
        if min(width, height) > 0:
            ax.set_position((x + left, y + bottom, width, height))
        elif "mar" in device.given:
            raise ValueError("figure margins too large: lower par(mar=) or use fewer panels")
        else:
            fit_margins(ax)
    return ax
