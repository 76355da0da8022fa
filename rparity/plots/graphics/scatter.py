"""``plot`` of plain data, and ``pairs``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import font_size, new_figure, new_plot, plain, set_titles
from rparity.plots.graphics.coordinates import coordinates
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import draw_series
from rparity.plots.graphics.style import colours, draw_symbols
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_flag, match_choice, r_function, refuse_argument
from rparity.values.columns import as_series, column_kind, column_numbers, from_foreign
from rparity.values.formula import formula_columns, formula_sides
from rparity.values.labels import is_r_matrix, r_names
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_PAIRS = 30
_BOXES = {  # R's `bty`: the sides that each letter's shape has
    "o": ("left", "bottom", "top", "right"),
    "l": ("left", "bottom"),
    "7": ("top", "right"),
    "c": ("left", "bottom", "top"),
    "u": ("left", "bottom", "right"),
    "]": ("bottom", "top", "right"),
    "n": (),
}


@r_function
def plot_xy(
    x: Data,
    y: Data = None,
    type: str = "p",
    xlim: Data = None,
    ylim: Data = None,
    log: str = "",
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    axes: bool = True,
    frame_plot: bool | None = None,
    asp: float | None = None,
    *,
    pch: Data = 1,
    col: Data = 1,
    bg: Data = 0,
    cex: Data = 1,
    lty: int | str = 1,
    lwd: float = 1,
    las: int = 1,
    bty: str = "o",
    xaxt: str = "s",
    yaxt: str = "s",
    cex_main: float = 1.2,
    cex_lab: float = 1,
    cex_axis: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw R's default plot. The symbols and lines are as in `points`."""
    from matplotlib.ticker import LogFormatter, MaxNLocator

    if set(log) - set("xy"):
        raise ValueError(f'invalid "log={log}" specification: choose "x", "y" or "xy"')
    across, up, own_xlab, own_ylab = coordinates(x, y)
    limits = _limits(across, xlim, "x" in log, "xlim"), _limits(up, ylim, "y" in log, "ylim")
    ax = new_plot(ax)
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if name in log:
            ax.set(**{f"{name}scale": "log"})
            axis.set_major_formatter(LogFormatter())
            axis.set_minor_formatter(LogFormatter())
        else:
            axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    draw_series(ax, across, up, type, pch=pch, col=col, bg=bg, cex=cex, lty=lty, lwd=lwd)
    ax.update_datalim(np.transpose(limits))
    ax.set(xlim=limits[0], ylim=limits[1])
    if asp is not None and asp > 0:
        _widen_to_aspect(ax, asp)
    set_titles(
        ax, main, sub, own_xlab if xlab is None else xlab, own_ylab if ylab is None else ylab
    )
    ax.tick_params("x", labelrotation=90 * (las >= 2))
    ax.tick_params("y", labelrotation=90 * (las in (0, 3)))
    ax.tick_params(labelsize=font_size(0.9 * cex_axis))
    ax.title.set_fontsize(font_size(1.15 * cex_main / 1.2))
    for axis, ticks in ((ax.xaxis, xaxt), (ax.yaxis, yaxt)):
        axis.label.set_fontsize(font_size(cex_lab))
        if ticks == "n" or not as_flag(axes, "axes"):
            axis.set_ticks([])
    box = _BOXES[match_choice(bty.lower(), list(_BOXES), "bty")]
    boxed = axes if frame_plot is None else frame_plot
    for side, spine in ax.spines.items():
        spine.set_visible((boxed and side in box) or (axes and side in _BOXES["l"]))
    return ax


def plot_data(x: Data, y: Data = None, *args: Any, **options: Any) -> Any:
    """Choose R's plot for plain data: a scatter plot, `pairs`, bars of a factor, or boxes by it."""
    if isinstance(x, str):
        data = from_foreign(options.pop("data", y))
        response, terms = formula_sides(x, data)
        if len(response) != 1 or len(terms) != 1:
            refuse_argument("plot", "formula", "write one column on each side, or use pairs")
        x, y = data[terms[0]], data[response[0]]
    if isinstance(x, pd.DataFrame) and y is None and x.shape[1] > 2 and not is_r_matrix(x):
        return pairs(x, *args, **options)
    if isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        return _plot_factor(as_series(x), y, *args, **options)
    return plot_xy(x, y, *args, **options)


for _kind in (pd.DataFrame, pd.Series, pd.Categorical, pd.Index, np.ndarray, list, tuple, range):
    plot.register(_kind, plot_data)
for _kind in (dict, str, int, float, Dist):
    plot.register(_kind, plot_data)


@r_function
def pairs(
    x: Data,
    labels: Data = None,
    *,
    data: Data = None,
    main: str | None = None,
    pch: Data = 1,
    col: Data = 1,
    bg: Data = 0,
    cex: Data = 1,
) -> Any:
    """Draw a scatter plot of every pair of columns, as R's ``graphics::pairs`` does.

    Parameters
    ----------
    x : DataFrame, matrix or formula
        At most 30 columns. Factors are drawn by their codes.
    labels : vector, optional
        The names on the diagonal.
    data : DataFrame
        For a formula such as ``"~ a + b + c"``.
    main : str, optional
    pch, col, bg, cex
        As in `points`.

    Returns
    -------
    array of matplotlib Axes
        One for each panel, on a figure of their own.

    Examples
    --------
    >>> pairs([[1, 2, 3], [4, 6, 5]]).shape
    (3, 3)
    """
    frame = pd.DataFrame(data[formula_columns(x, data)] if isinstance(x, str) else from_foreign(x))
    p = frame.shape[1]
    if p < 2:
        raise ValueError("only one column in the argument to 'pairs'")
    if p > _MOST_PAIRS:
        raise ValueError(f"figure margins too large: pairs takes {_MOST_PAIRS} columns, not {p}")
    for name, column in frame.items():
        if column_kind(column) == "character":
            raise TypeError(f"non-numeric argument to 'pairs': column {name!r} is text")
    columns = [column_numbers(column) for _, column in frame.items()]
    limits = [_limits(column, None, False, "xlim") for column in columns]
    own = r_names(frame.columns) or [f"var {j + 1}" for j in range(p)]
    names = own if labels is None else [as_text(label) for label in np.resize(labels, p)]

    inches = max(7.0, 0.9 * p)
    figure = new_figure(inches, inches)
    figure.set_layout_engine("none")  # the margins are known, and solving for them is slow
    edge = 0.5 / inches
    space = {
        "left": edge,
        "right": 1 - edge,
        "bottom": edge,
        "top": 1 - edge * (1.8 if main else 1),
    }
    panels = figure.subplots(p, p, gridspec_kw=space | {"wspace": 0.12, "hspace": 0.12})
    name_size = min(font_size(1.3), 95 * inches / p / max(*map(len, names), 1) * 0.85)
    for (i, j), ax in np.ndenumerate(panels):
        if i == j:
            ax.annotate(
                plain(names[i]),
                (0.5, 0.5),
                xycoords=ax.transAxes,
                ha="center",
                va="center",
                size=name_size,
            )
        else:
            size = 0.7 * np.asarray(cex)
            draw_symbols(ax, columns[j], columns[i], pch=pch, col=col, bg=bg, cex=size)
        ax.set(xlim=limits[j], ylim=limits[i])
        ax.tick_params(labelsize=font_size(0.7))
        # Each variable's scale shows once on each side pair, alternating as in R.
        for axis, shown, far in (
            (ax.xaxis, i == (0 if j % 2 else p - 1), "top" if j % 2 else "bottom"),
            (ax.yaxis, j == (0 if i % 2 else p - 1), "left" if i % 2 else "right"),
        ):
            axis.set_ticks_position(far)
            if not shown:
                axis.set_ticks([])
    if main:
        figure.suptitle(plain(main), fontsize=font_size(1.15), weight="bold")
    return panels


@r_function
def _plot_factor(
    x: pd.Series,
    y: Data = None,
    *,
    col: Data = "lightgray",
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    levels = [plain(as_text(level)) for level in x.cat.categories]
    fills, codes = colours(col, len(levels)), x.cat.codes.to_numpy()
    places = range(1, len(levels) + 1)
    if y is None:
        ax = new_plot(ax)
        ax.bar(places, np.bincount(codes[codes >= 0], minlength=len(levels)), color=fills, ec="k")
        set_titles(ax, main, None, xlab, ylab)
    else:
        _, values, own_xlab, own_ylab = coordinates(x, y)
        ax = new_plot(ax)
        boxes = [_box(values[(codes == i) & ~np.isnan(values)]) for i in range(len(levels))]
        drawn = ax.bxp(boxes, patch_artist=True, medianprops={"color": "black", "lw": 2.5})
        for box, fill in zip(drawn["boxes"], fills, strict=True):
            box.set_facecolor(fill)
        set_titles(ax, main, None, xlab or own_xlab, ylab or own_ylab)
    ax.set_xticks(places, levels)
    return ax


def _box(values: Floats) -> dict[str, Any]:
    """Return a box as R draws it: on Tukey's hinges, where matplotlib would use quartiles."""
    if not len(values):
        return dict.fromkeys(("q1", "med", "q3", "whislo", "whishi"), np.nan) | {"fliers": []}
    ordered, half = np.sort(values), (len(values) + 1) // 2
    low, high = np.median(ordered[:half]), np.median(ordered[-half:])
    near = (ordered >= low - 1.5 * (high - low)) & (ordered <= high + 1.5 * (high - low))
    ends = {"whislo": ordered[near][0], "whishi": ordered[near][-1], "fliers": ordered[~near]}
    return {"q1": low, "med": np.median(ordered), "q3": high} | ends


def _limits(values: Floats, given: Data, log: bool, name: str) -> tuple[float, float]:
    """Return an axis' ends: the data's range or the `given` one, and 4% more on each side."""
    usable = values[np.isfinite(values) & (values > 0 if log else True)]
    ends = np.ravel(given) if given is not None else usable.size and [usable.min(), usable.max()]
    if np.size(ends) != 2 or not np.isfinite(ends).all():
        raise ValueError(f"need finite '{name}' values")
    low, high = np.log(ends) if log else np.asarray(ends, dtype=float)
    margin = 0.04 * (high - low) or 0.4 * abs(low) or 1.0
    widened = np.array([low - margin, high + margin])
    return tuple((np.exp(widened) if log else widened).tolist())


def _widen_to_aspect(ax: Axes, asp: float) -> None:
    """Widen the narrower axis, as R does, so that a fixed aspect leaves the panel its shape."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    shape = ax.bbox.height / ax.bbox.width
    stretch = shape * abs(right - left) / (asp * abs(top - bottom))
    for setter, (low, high), factor in (
        (ax.set_xlim, (left, right), 1 / stretch),
        (ax.set_ylim, (bottom, top), stretch),
    ):
        extra = (high - low) * max(0.0, factor - 1) / 2
        setter(low - extra, high + extra)
    ax.set_aspect(asp)
