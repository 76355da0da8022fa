"""Banners: ``bannerplot``, and ``plot`` of an `agnes`, `diana` or `mona` result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.hierarchy.agnes import Agnes
from rparity.hierarchy.mona import Mona
from rparity.hierarchy.twins import Twins, ordered_names
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import Plots, new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colour, recycled
from rparity.plots.trees.dendrograms import SMALLEST_FONT, inner_points, pltree, titled
from rparity.values.arguments import as_count, as_flag, as_number, refuse_argument
from rparity.values.columns import as_series
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import coef
from rparity.values.numbers import as_text, format_number, round_r

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_OUTLINED = 120  # with more bars than this, their outlines would hide them


@graphical
def bannerplot(
    x: Any,
    w: Data = None,
    fromLeft: bool = True,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = "Height",
    adj: float = 0,
    col: Data = None,
    border: Any = 0,
    axes: bool = True,
    frame_plot: bool | None = None,
    rev_xax: bool | None = None,
    xax_pretty: bool | int = True,
    labels: Data = None,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    yax_do: bool | None = None,
    yaxRight: bool | None = None,
    y_mar: float | None = None,
    *,
    cex: float = 1,
    ax: Axes | None = None,
) -> Axes:
    """Draw a bar for each pair of neighbours in a tree, as R's ``cluster::bannerplot`` does.

    Parameters
    ----------
    x : Agnes, Diana or Mona
        The tree to draw.
    w : vector, optional
        The bars' heights from the bottom up; by default ``x.height`` reversed.
    fromLeft : bool
        Whether heights grow to the right, as for `agnes`, or fall, as for `diana`.
    main, sub, xlab : str, optional
        The title, the subtitle and the title of the axis.
    adj : float
        0 starts the titles at the left; anything else centres them.
    col : two colours
        For the part of a bar where its neighbours are together, and where they are apart.
    border : colour
        The colour of the bars' outlines.
    axes, frame_plot, yax_do, yaxRight : bool, optional
        Whether to draw the axes, the frame and the objects' labels, and those on the right.
    rev_xax : bool, optional
        Whether the axis counts down; by default it does unless `fromLeft`.
    xax_pretty : bool or int
        Round ticks, or about that many intervals. False gives eleven even ones.
    labels : vector, optional
        The objects' labels from the bottom up.
    nmax_lab, max_strlen : int
        The most objects to label, and the most letters of a label.
    y_mar : float, optional
        R's margin for the labels. Ours always grows to fit them.
    cex : float
        The size of the labels.
    ax : matplotlib Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes

    References
    ----------
    Kaufman, L. and Rousseeuw, P. J. (1990). Finding Groups in Data. Wiley.

    Examples
    --------
    >>> from rparity import agnes
    >>> bannerplot(agnes([0, 1, 5])).get_xlim() == (0, 4.5)
    True
    """
    from matplotlib.collections import PolyCollection

    given = x["height"][::-1] if w is None else w
    widths = as_data_matrix(given, name="w").by_row().ravel()
    n, top = len(widths) + 1, float(widths.max()) or 1.0
    from_left, axes = as_flag(fromLeft, "fromLeft"), as_flag(axes, "axes")
    counts_down = not from_left if rev_xax is None else as_flag(rev_xax, "rev_xax")
    ax = new_plot(ax)

    def on_axis(from_edge: Floats) -> Floats:
        return top - from_edge if counts_down else from_edge

    divide = widths if from_left else top - widths
    usual = (0, 2) if from_left else (2, 0)
    fills = [colour(value) for value in recycled(usual if col is None else col, 2)]
    parts = (np.zeros(n - 1), divide), (divide, np.full(n - 1, top))
    outline = "white" if colour(border) == "none" else colour(border)
    rows = np.arange(n - 1)[:, None] + np.array([0, 0, 1, 1])
    for (left, right), fill in zip(parts, fills, strict=True):
        bars = np.dstack((on_axis(np.column_stack((left, right, right, left))), rows))
        thickness = 0.75 * min(1, 35 / n) if n <= _MOST_OUTLINED else 0
        drawn = PolyCollection(list(bars), fc=fill, ec=outline, lw=thickness, aa=thickness > 0)
        ax.add_collection(drawn)
    ax.set(xlim=(top, 0) if counts_down else (0, top), ylim=(0, n - 1), xticks=[], yticks=[])
    ax.set_frame_on(axes if frame_plot is None else as_flag(frame_plot, "frame_plot"))
    if axes:
        ticks = _ticks(top, xax_pretty)
        ax.set_xticks(ticks, [format_number(tick, 3 if tick == top else 7) for tick in ticks])
    if axes and (n <= as_count(nmax_lab, "nmax_lab") if yax_do is None else yax_do):
        if labels is None:
            labels = (ordered_names(x["order"], getattr(x, "order_lab", None)) or x["order"])[::-1]
            labels = [as_text(label)[: as_count(max_strlen, "max_strlen")] for label in labels]
        names = [plain(as_text(label)) for label in as_series(labels, "labels").tolist()]
        if len(names) != n:
            raise ValueError(f"'at' and 'labels' lengths differ, {n} != {len(names)}")
        size = min(font_size(0.9 * cex), 1.05 * inner_points(ax)[1] / n)
        if from_left if yaxRight is None else yaxRight:
            ax.yaxis.tick_right()
        ax.set_yticks(range(n), names, fontsize=size)
    set_titles(ax, main, sub, xlab, left=as_number(adj, "adj") == 0)
    return ax


@plot.register(Twins)
@graphical
def plot_twins(
    x: Twins,
    ask: bool = False,
    which_plots: Data = None,
    main: str | None = None,
    sub: str | None = None,
    adj: float = 0,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    xax_pretty: bool | int = True,
    *,
    ax: Any = None,
    **options: Any,
) -> Any:
    """Draw the banner (1) and the dendrogram (2). `ax` has one axes for each."""
    if as_flag(ask, "ask"):
        refuse_argument("plot", "ask", "choose the plots with which_plots")
    wanted = [1, 2] if which_plots is None else np.ravel(which_plots).tolist()
    if not set(wanted) <= {1, 2}:
        raise ValueError(f"'which_plots' must be 1 (banner) or 2 (dendrogram) (got {which_plots})")
    targets = [None] * len(wanted) if ax is None else np.ravel(ax).tolist()
    if len(targets) != len(wanted):
        raise ValueError(f"'ax' must have one axes for each of the {len(wanted)} plots")
    merges = isinstance(x, Agnes)
    if sub is None:
        kind = "Agglomerative" if merges else "Divisive"
        sub = f"{kind} Coefficient =  {format_number(float(round_r(coef(x), 2)))}"
    drawn = []
    for number, target in zip(wanted, targets, strict=True):
        if number == 2:
            drawn.append(pltree(x, main, sub=sub, ax=target, **options))
            continue
        own = {name: value for name, value in options.items() if name not in ("hang", "labels")}
        own |= {"nmax_lab": nmax_lab, "max_strlen": max_strlen, "xax_pretty": xax_pretty}
        title = titled("Banner", x.call) if main is None else main
        drawn.append(bannerplot(x, None, merges, title, sub, adj=adj, ax=target, **own))
    return drawn[0] if len(drawn) == 1 else Plots(drawn)


@plot.register(Mona)
@graphical
def plot_mona(
    x: Mona,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = "Separation step",
    col: Data = (2, 0),
    axes: bool = True,
    adj: float = 0,
    nmax_lab: int = 35,
    max_strlen: int = 5,
    **options: Any,
) -> Axes:
    """Draw the banner, each bar ending at its step with the name of its variable."""
    steps = np.asarray(x.step)[::-1]
    last = int(steps.max()) + 1
    lengths = np.where(steps == 0, last, steps)
    together, apart = recycled(col, 2)
    main = titled("Banner", x.call) if main is None else main
    options |= {"axes": axes, "nmax_lab": nmax_lab, "max_strlen": max_strlen, "yaxRight": False}
    ax = bannerplot(x, lengths, True, main, sub, xlab, adj, [together, apart], **options)
    ax.set_xlim(0, last)
    if axes:
        ticks = range(0, last + 1, 1 + last // 25)
        ax.set_xticks(ticks, [str(tick) for tick in ticks])
    size = min(font_size(0.9 * options.get("cex", 1)), 1.3 * inner_points(ax)[1] / len(steps))
    style: dict[str, Any] = {"color": colour(together), "fontsize": size, "va": "center"}
    for row in np.flatnonzero(steps) if size >= SMALLEST_FONT else ():
        name = as_text(x.variable[-1 - row])
        ax.text(steps[row], row + 0.5, f" {plain(name)}", in_layout=False, **style)
    return ax


def _ticks(top: float, pretty: bool | int) -> list[float]:
    """Return ticks from 0 to `top`, which is always one of them."""
    from matplotlib.ticker import MaxNLocator

    if not pretty:
        return np.linspace(0, top, 11).tolist()
    intervals = 10 if pretty is True else as_count(pretty, "xax_pretty", least=1)
    ticks = MaxNLocator(round(1.3 * intervals), steps=[1, 2, 5, 10]).tick_values(0, top)
    return [tick for tick in np.asarray(ticks).tolist() if tick < 0.92 * top] + [top]
