"""R's default plot: points or lines against two axes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.coordinates import coordinates
from rparity.plots.graphics.margins import usual_ticks
from rparity.plots.graphics.overlays import draw_series
from rparity.plots.graphics.parameters import graphical, show_box, widened
from rparity.values.arguments import as_flag

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@graphical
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
    panel_first: Callable[[], object] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw R's default plot. The symbols and lines are as in `points`."""
    from matplotlib.ticker import LogFormatter

    if set(log) - set("xy"):
        raise ValueError(f'invalid "log={log}" specification: choose "x", "y" or "xy"')
    across, up, own_xlab, own_ylab = coordinates(x, y)
    limits = axis_limits(across, "x", xlim, "x" in log), axis_limits(up, "y", ylim, "y" in log)
    ax = new_plot(ax, fitted=False)
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if name in log:
            ax.set(**{f"{name}scale": "log"})
            axis.set_major_formatter(LogFormatter())
            axis.set_minor_formatter(LogFormatter())
        else:
            axis.set_major_locator(usual_ticks())
    ax.update_datalim(np.transpose(limits))
    ax.set(xlim=limits[0], ylim=limits[1])
    if panel_first is not None:
        panel_first()
    draw_series(ax, across, up, type, pch=pch, col=col, bg=bg, cex=cex, lty=lty, lwd=lwd)
    if asp is not None and asp > 0:
        _widen_to_aspect(ax, asp)
    set_titles(
        ax, main, sub, own_xlab if xlab is None else xlab, own_ylab if ylab is None else ylab
    )
    if not as_flag(axes, "axes"):
        ax.set(xticks=[], yticks=[])
    show_box(ax, axes if frame_plot is None else frame_plot, axes)
    return ax


def axis_limits(values: Floats, name: str, given: Data = None, log: bool = False) -> Any:
    """Return the ends of the axis ``"x"`` or ``"y"``, from the data's range or the `given` one."""
    usable = values[np.isfinite(values) & (values > 0 if log else True)]
    if given is None and usable.size:
        given = usable.min(), usable.max()
    return widened(given, name, log)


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
