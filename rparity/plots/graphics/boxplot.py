"""``boxplot`` (Tukey 1977; McGill, Tukey and Larsen 1978)."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.bars import name_ticks
from rparity.plots.graphics.canvas import fit_margins, frozen_plot, set_titles
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.shapes import draw_areas, draw_segments
from rparity.plots.graphics.style import draw_symbols, recycled
from rparity.values.columns import as_factor, as_series, column_kind, column_numbers, from_foreign
from rparity.values.formula import formula_sides
from rparity.values.labels import r_labels, r_names
from rparity.values.numbers import as_text
from rparity.values.result import Result
from rparity.values.vectors import is_list

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NOTCH = 1.58  # times the box's length over the root of n: about a 95% interval for the median


class Boxes(Result):
    """What R's ``boxplot`` returns. Each column of `stats` runs from whisker to whisker."""

    stats: Floats
    n: Floats
    conf: Floats
    out: Any
    group: Floats
    names: Any


@graphical
def boxplot(
    x: Data,
    *more: Data,
    data: Data = None,
    range: float = 1.5,
    varwidth: bool = False,
    notch: bool = False,
    outline: bool = True,
    names: Data = None,
    plot: bool = True,
    border: Data = 1,
    col: Data = "lightgray",
    log: str = "",
    horizontal: bool = False,
    add: bool = False,
    at: Data = None,
    boxwex: float = 0.8,
    outcol: Data = None,
    outpch: Data = None,
    pch: Data = 1,
    cex: float = 1,
    lwd: float = 1,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    xlim: Data = None,
    ylim: Data = None,
    ax: Axes | None = None,
) -> Boxes:
    """Draw a box for each group of values, as R's ``graphics::boxplot`` does.

    Parameters
    ----------
    x, *more : vectors, a DataFrame, a matrix, a dict, or a formula such as ``"y ~ group"``
        The values, with a box for each vector, column or group.
    data : DataFrame
        For a formula.
    range : float
        How many lengths of its box a whisker may reach. 0 reaches all values.
    varwidth, notch, outline : bool
        Widths that grow with the groups' sizes; notches around the medians; the outliers.
    names : vector, optional
        The names under the boxes.
    plot, add, horizontal : bool
        Whether to draw at all, to draw on the current plot, and to lay the boxes on their side.
    border, col, outcol : colours
        Of the lines, the boxes and the outliers.
    at, boxwex : optional
        The boxes' places, and their width as a share of the room between them.
    outpch, pch, cex, lwd, log, main, xlab, ylab, xlim, ylim
        As in `plot`. `ylim` is for the values, even if the boxes are `horizontal`.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    Boxes
        With ``stats``, ``n``, ``conf``, the outliers ``out``, their ``group``, and ``names``.

    Examples
    --------
    >>> boxplot([1, 2, 3, 4, 5, 30]).out.tolist()
    [30.0]
    """
    titles = ["", ""]
    if isinstance(x, str):
        groups, titles = groups_of_formula(x, from_foreign(more[0] if more else data))
    elif more:
        groups = groups_of([x, *more], several=True)
    else:  # a dict's groups may differ in size, so it is no table
        groups = groups_of(x if isinstance(x, Mapping) else from_foreign(x))
    labels = [name for name, _ in groups] if names is None else as_series(names).tolist()
    boxes = _summarise([values for _, values in groups], labels, range)
    if not plot:
        return boxes

    count, turn = len(groups), slice(None, None, -1 if horizontal else 1)
    places = np.arange(1.0, count + 1) if at is None else np.ravel(at).astype(float)
    outliers = np.asarray(boxes.out, dtype=float) if outline else np.empty(0)
    if add:
        ax = frozen_plot(ax)
    else:
        shown = np.concatenate([boxes.stats.ravel(), outliers, boxes.conf.ravel() if notch else []])
        if np.isnan(shown).all():
            raise ValueError("need finite 'ylim' values: there are no values to draw")
        ends = [places.min() - 0.5, places.max() + 0.5], [np.nanmin(shown), np.nanmax(shown)]
        limits = dict(zip(("xlim", "ylim"), (xlim, ylim)[turn], strict=True))
        ax = plot_xy(*ends[turn], "n", log=log, xlab="", ylab="", ax=ax, **limits)
        ax.set(**{"yticks" if horizontal else "xticks": []})
        if count > 1:
            name_ticks(ax, "y" if horizontal else "x", places, boxes.names)
            fit_margins(ax)
        own_x, own_y = titles[turn]
        set_titles(ax, main, None, own_x if xlab is None else xlab, own_y if ylab is None else ylab)
    room = np.quantile(np.diff(np.sort(places)), 0.1) if count > 1 else 0.5
    halves = boxwex * room / 2 * (np.sqrt(boxes.n / boxes.n.max()) if varwidth else np.ones(count))
    _draw(ax, boxes, places, halves, notch=notch, turn=turn, col=col, border=border, lwd=lwd)
    if len(outliers):
        member = boxes.group.astype(np.int64) - 1
        inks = recycled(border if outcol is None else outcol, count)[member]
        symbols = recycled(pch if outpch is None else outpch, count)[member]
        across, up = (places[member], outliers)[turn]
        draw_symbols(ax, across, up, pch=symbols, col=inks, cex=cex)
    return boxes


def groups_of(x: Any, several: bool = False) -> list[tuple[str, pd.Series]]:
    if isinstance(x, Mapping):
        return [(as_text(name), as_series(values)) for name, values in x.items()]
    if several or is_list(x):
        return [(str(i), as_series(values)) for i, values in enumerate(x, start=1)]
    if np.ndim(x) < 2:
        return [("1", as_series(x))]
    frame = pd.DataFrame(x)
    frame = frame if not isinstance(x, pd.DataFrame) else frame.reset_index(drop=True)
    columns = [column for _, column in frame.items()]
    return list(zip(r_labels(frame.columns, len(columns)), columns, strict=True))


def groups_of_formula(formula: str, data: Any) -> tuple[list[tuple[str, pd.Series]], list[str]]:
    added = re.sub(r"(`[^`]*`)|[*:]", lambda found: found[1] or "+", formula)
    response, terms = formula_sides(added, data)
    if len(response) != 1 or not terms:
        raise ValueError(f"'formula' missing or incorrect: write 'y ~ group' (got {formula!r})")
    values = data[response[0]].reset_index(drop=True)
    factors = [as_factor(data[term]) for term in terms]
    groups = []
    for levels in product(*(factor.categories for factor in factors[::-1])):
        inside = np.all(
            [f == level for f, level in zip(factors, levels[::-1], strict=True)], axis=0
        )
        groups.append((".".join(map(as_text, levels[::-1])), values[inside].reset_index(drop=True)))
    return groups, [" : ".join(map(str, terms)), str(response[0])]


def _summarise(groups: list[pd.Series], labels: list[Any], reach: float) -> Boxes:
    stats, sizes = np.full((5, len(groups)), np.nan), np.zeros(len(groups))
    outliers, members = [], []
    for j, column in enumerate(groups):
        if column_kind(column) == "character":
            raise TypeError(f"non-numeric argument to binary operator: {labels[j]!r} is text")
        values = column_numbers(column)
        ordered = np.sort(values[~np.isnan(values)])
        if not len(ordered):
            continue
        half = (len(ordered) + 1) // 2
        low, high = np.median(ordered[:half]), np.median(ordered[-half:])  # Tukey's hinges
        fence = reach * (high - low) if reach else np.inf
        far = (values < low - fence) | (values > high + fence)
        near = values[~far]
        stats[:, j] = np.nanmin(near), low, np.median(ordered), high, np.nanmax(near)
        sizes[j] = len(ordered)
        names = r_names(column.index)
        outliers += [(names[i] if names else "", values[i]) for i in np.flatnonzero(far)]
        members += [j + 1.0] * int(far.sum())
    out: Any = np.array([value for _, value in outliers], dtype=float)
    if any(name for name, _ in outliers):
        out = pd.Series(out, [name for name, _ in outliers])
    with np.errstate(all="ignore"):
        conf = stats[2] + np.outer([-_NOTCH, _NOTCH], stats[3] - stats[1]) / np.sqrt(sizes)
    texts = np.array([as_text(label) for label in labels], dtype=object)
    return Boxes(stats=stats, n=sizes, conf=conf, out=out, group=np.array(members), names=texts)


def _draw(
    ax: Axes,
    boxes: Boxes,
    places: Floats,
    halves: Floats,
    *,
    notch: bool,
    turn: slice,
    col: Data,
    border: Data,
    lwd: float,
) -> None:
    def corners(shares: Any, heights: Any) -> Floats:
        """Return points at these shares of each box's half-width, as (boxes, points, 2)."""
        across = places[:, None] + np.outer(halves, shares)
        return np.dstack([across, np.transpose(heights)])[..., turn]

    bottom, low, middle, high, top = boxes.stats
    waist = 0.5 if notch else 1.0
    below, above = boxes.conf if notch else (middle, middle)
    side, heights = np.array([1, 1, waist, 1, 1]), [low, below, middle, above, high]
    draw_areas(ax, corners([*side, *-side], heights + heights[::-1]), col, border, lwd=lwd)
    draw_segments(ax, corners([-waist, waist], [middle, middle]), border, lwd=3 * lwd)
    for hinge, end in ((low, bottom), (high, top)):
        draw_segments(ax, corners([0, 0], [end, hinge]), border, "dashed", lwd)
        draw_segments(ax, corners([-0.5, 0.5], [end, end]), border, lwd=lwd)
