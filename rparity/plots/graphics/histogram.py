"""``hist``, and the plots of a histogram and of a `density`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.base.density import Density
from rparity.base.pretty import pretty
from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics.canvas import frozen_plot, set_titles
from rparity.plots.graphics.coordinates import label_of
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import abline, text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.settings import setting
from rparity.plots.graphics.shapes import corners_of, draw_areas
from rparity.values.arguments import as_count, match_choice
from rparity.values.numbers import format_number, round_r, signif
from rparity.values.result import Result
from rparity.values.vectors import is_frame, read

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FUZZ = 1e-7  # of a bin's width: a value so near a break counts as lying on it
_MOST_BINS = 1_000_000


class Histogram(Result):
    """The components of R's ``histogram`` object."""

    r_class = ("histogram",)

    breaks: Floats
    counts: Ints
    density: Floats
    mids: Floats
    xname: str
    equidist: bool

    def format(self, digits: int = 7) -> str:
        return f'{super().format(digits)}\nattr(,"class")\n[1] "histogram"'


@graphical
def hist(
    x: Data,
    breaks: Data = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    plot: bool = True,
    nclass: int | None = None,
    **options: Any,
) -> Histogram:
    """Count values in bins and draw them, as R's ``graphics::hist`` does.

    Parameters
    ----------
    x : vector or matrix
        The values to count.
    breaks : int, vector, or "Sturges", "Scott" or "FD"
        Roughly how many bins, their edges, or a rule.
    nclass : int, optional
        Another name for the number of bins.
    freq, probability : bool, optional
        Draw counts, or densities. By default counts, if the bins are equally wide.
    include_lowest, right : bool
        Whether the outermost break belongs to its bin, and whether each bin holds its right edge.
    plot : bool
        Whether to draw.
    **options
        ``col``, ``border``, ``density``, ``angle``, ``labels``, ``add``, ``ax``, and the titles
        and limits.

    Returns
    -------
    Histogram
        With ``breaks``, ``counts``, ``density`` and ``mids``.

    Examples
    --------
    >>> hist([1, 2, 4, 8], col="gold").counts.tolist()
    [2, 1, 0, 1]
    """
    if is_frame(x) or read(x).mode not in ("double", "integer"):
        raise TypeError("'x' must be numeric: pass one column of numbers")
    values = np.sort(read(x).flat)
    values = values[np.isfinite(values)]
    edges = _edges(values, breaks if nclass is None else nclass)
    widths = np.diff(edges)
    usual = np.median(widths) if len(edges) > 5 else widths[widths > 0].min()
    fuzz = np.full(len(edges), _FUZZ * (np.ptp(values) if len(edges) <= 3 else usual))
    fuzz *= 1 if right else -1
    if include_lowest:
        fuzz[0 if right else -1] *= -1
    below = np.searchsorted(values, edges + fuzz, side="right" if right else "left")
    if include_lowest:
        end, side = (0, "left") if right else (-1, "right")
        below[end] = np.searchsorted(values, (edges + fuzz)[end], side=side)  # type: ignore[call-overload]
    counts = np.diff(below)
    if counts.sum() < len(values):
        raise ValueError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    made = Histogram(
        breaks=edges,
        counts=counts,
        density=counts / (len(values) * widths),
        mids=0.5 * (edges[1:] + edges[:-1]),
        xname=label_of(x, "x"),
        equidist=bool(np.ptp(widths) < _FUZZ * np.ptp(edges)),
    )
    if plot:
        plot_histogram(made, freq if probability is None else not probability, **options)
    return made


def _edges(values: Floats, breaks: Data) -> Floats:
    if not len(values):
        raise ValueError("invalid number of 'breaks': 'x' has no finite values")
    if np.size(breaks) > 1:
        return np.sort(np.ravel(breaks).astype(float))
    if isinstance(breaks, str):
        rules = ("sturges", "scott", "fd", "freedman-diaconis")
        breaks = _number_of_bins(values, match_choice(breaks.lower(), rules, "breaks"))
    return pretty(values, min(as_count(breaks, "breaks", least=1), _MOST_BINS), min_n=1)


def _number_of_bins(values: Floats, rule: str) -> float:
    if rule == "sturges":
        return np.ceil(np.log2(len(values)) + 1)
    spread = 3.5 * values.std(ddof=1)
    if rule != "scott":
        spread = 2 * np.ptp(np.quantile(signif(values, 5), [0.25, 0.75])) or spread
    return max(1, np.ceil(np.ptp(values) / (spread * len(values) ** (-1 / 3)))) if spread else 1


@plot.register(Histogram)
@graphical
def plot_histogram(
    x: Histogram,
    freq: bool | None = None,
    density: Data = None,
    angle: Data = 45,
    col: Data = "lightgray",
    border: Data = None,
    lty: Data = 1,
    main: Any = True,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    xlim: Data = None,
    ylim: Data = None,
    axes: bool = True,
    labels: Data = False,
    add: bool = False,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw the bins of a histogram. As in R, ``main=None`` leaves the title out."""
    counted = x.equidist if freq is None else freq
    heights = x.counts.astype(float) if counted else x.density
    if add:
        ax = frozen_plot(ax)
    else:
        reach = {"xlim": xlim, "ylim": ylim, "axes": axes, "frame_plot": False, "ax": ax}
        ax = plot_xy(x.breaks[[0, -1]], [0, heights.max()], "n", xlab="", ylab="", **reach)
        set_titles(
            ax,
            f"Histogram of {x.xname}" if main is True else main,
            sub,
            x.xname if xlab is None else xlab,
            ("Frequency" if counted else "Density") if ylab is None else ylab,
        )
    bins: Floats = np.column_stack([x.breaks[:-1], 0 * heights, x.breaks[1:], heights]).reshape(
        -1, 2, 2
    )
    pen = {"lty": lty, "lwd": setting("lwd"), "density": density, "angle": angle}
    draw_areas(ax, corners_of(bins), col, border, **pen)
    if labels is not False:
        shown = round_r(heights, 3) if labels is True else labels
        text(x.mids, heights, shown, adj=(0.5, 0), xpd=True, ax=ax)
    return ax


@plot.register(Density)
@graphical
def plot_density(
    x: Density,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str = "Density",
    type: str = "l",
    zero_line: bool = True,
    **options: Any,
) -> Axes:
    """Draw an estimate of a density."""
    if xlab is None:
        xlab = f"N = {x.n}   Bandwidth = {format_number(x.bw, 4)}"
    main = x.call if main is None else main
    ax = plot_xy(x.x, x.y, type, main=main, xlab=xlab, ylab=ylab, **options)
    return abline(h=0, lwd=0.25, col="gray", ax=ax) if zero_line else ax
