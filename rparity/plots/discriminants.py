"""``plot`` of an `lda` fit, and MASS's ``ldahist``."""

import math
from typing import Any

import numpy as np

from rparity.base.density import density
from rparity.base.pretty import pretty
from rparity.classification.lda import Lda
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import Plots, par
from rparity.plots.graphics.coordinates import label_of
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import lines, text
from rparity.plots.graphics.pairs import pairs
from rparity.plots.graphics.shapes import rect
from rparity.values.arguments import as_count, as_flag, as_number, match_choice, r_function
from rparity.values.columns import as_factor
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import numbered, r_matrix
from rparity.values.numbers import as_text

_MOST_BARS = 100_000


@plot.register(Lda)
@r_function
def _plot_lda(
    x: Lda,
    *,
    cex: float = 0.7,
    dimen: int | None = None,
    xlab: str = "LD1",
    ylab: str = "LD2",
    **options: Any,
) -> Any:
    """Write each row's group at its first `dimen` scores. One discriminant gives `ldahist`."""
    training = x._training
    scaling = np.asarray(x.scaling)[
        :, : None if dimen is None else as_count(dimen, "dimen", least=1)
    ]
    scores = (training.data.values - np.asarray(x.means).mean(axis=0)) @ scaling
    groups = np.asarray(training.groups, dtype=object)[training.codes]
    if scores.shape[1] == 1:
        return ldahist(scores, as_factor(groups).reorder_categories(training.groups), **options)
    look = {"cex": cex, "col": options.pop("col", 1)}
    if scores.shape[1] > 2:
        named = r_matrix(scores, None, numbered("LD", scores.shape[1]))
        return pairs(named, panel=lambda a, b, **_: text(a, b, groups, **look), **options)
    ax = plot(scores[:, 0], scores[:, 1], type="n", xlab=xlab, ylab=ylab, **{"asp": 1} | options)
    return text(scores[:, 0], scores[:, 1], groups, ax=ax, **look)


@r_function
def ldahist(
    data: Data,
    g: Data,
    nbins: int = 25,
    h: float | None = None,
    x0: float | None = None,
    breaks: Data = None,
    xlim: Data = None,
    ymax: float = 0,
    width: float | None = None,
    *,
    type: str = "histogram",
    sep: bool | None = None,
    col: Data = 5,
) -> Any:
    """Draw one histogram for each group, on common scales, as R's ``MASS::ldahist`` does.

    Parameters
    ----------
    data, g : vectors
        The values, such as the scores on one discriminant, and their groups.
    nbins : int
        About how many bars cover all the values.
    h, x0 : float, optional
        The width of a bar, and a place where one begins.
    breaks : vector, optional
        The edges of all bars.
    xlim, ymax : optional
        The range of the x axis, and the least height of the y axis.
    width : float, optional
        Four times the bandwidth of a density curve. The default follows Silverman's rule, as
        `density` does, while R's follows that of Sheather and Jones.
    type : {"histogram", "density", "both"}
        Whether to draw bars, a density curve, or both.
    sep : bool, optional
        Give each group a panel of its own. By default, only curves without bars share one.
    col : colour
        The fill of the bars.

    Returns
    -------
    list of matplotlib Axes

    Examples
    --------
    >>> [ax.get_xlabel() for ax in ldahist([1, 2, 5, 6], list("aabb"))]
    ['group a', 'group b']
    """
    type = match_choice(type, ("histogram", "density", "both"), "type")
    sep = type != "density" if sep is None else as_flag(sep, "sep")
    values = as_data_matrix(data, name="data", refusal="'data' must be numeric").values.ravel()
    groups = as_factor(g)
    if len(groups) != len(values):
        raise ValueError(f"'data' has {len(values)} values, but 'g' has {len(groups)}")
    is_known = np.isfinite(values) & (groups.codes >= 0)
    if not is_known.any():
        raise ValueError("'data' has no finite value with a group")
    values, groups = values[is_known], groups[is_known].remove_unused_categories()
    edges = _edges(values, nbins, h, x0) if breaks is None else np.ravel(breaks).astype(np.float64)
    if len(edges) < 2 or (np.diff(edges) <= 0).any():
        raise ValueError("'breaks' must be strictly increasing")
    if values.min() < edges[0] or values.max() > edges[-1]:
        raise ValueError("'breaks' do not cover the data")
    bars, names = np.maximum(np.searchsorted(edges, values) - 1, 0), groups.categories.tolist()
    bandwidth: Any = "nrd0" if width is None else as_number(width, "width") / 4
    heights, curves = [], []
    for code in range(len(names)):
        if type != "density":
            counts = np.bincount(bars[groups.codes == code], minlength=len(edges) - 1)
            heights.append(counts / (counts.sum() * np.diff(edges)))
        if type != "histogram":
            curves.append(density(values[groups.codes == code], bandwidth))
    top = max(as_number(ymax, "ymax"), *map(np.max, heights), *(curve.y.max() for curve in curves))
    span = edges[[0, -1]] if xlim is None else xlim
    before, drawn = par(mfrow=(len(names), 1)) if sep else {}, Plots()
    try:
        for code, name in enumerate(names):
            if sep or not drawn:
                xlab = f"group {as_text(name)}" if sep else label_of(data, "data")
                drawn.append(plot(span, [0, top], "n", xlab=xlab, ylab="", frame_plot=False))
            if heights:
                rect(edges[:-1], 0, edges[1:], heights[code], col=col, ax=drawn[-1])
            if curves:
                lines(curves[code].x, curves[code].y, ax=drawn[-1])
    finally:
        par(before)
    return drawn


def _edges(values: Floats, nbins: int, h: float | None, x0: float | None) -> Floats:
    if h is None:
        marks = pretty(values, as_count(nbins, "nbins", least=1))
        h = marks[1] - marks[0] if len(marks) > 1 else 1.0
    width = as_number(h, "h")
    if not width > np.ptp(values) / _MOST_BARS:
        raise ValueError(f"'h' must be positive, and give at most {_MOST_BARS:,} bars (got {h!r})")
    start = -width / 1000 if x0 is None else as_number(x0, "x0")
    first, last = (values.min() - start) / width, (values.max() - start) / width
    return start + width * np.arange(math.floor(first), math.ceil(last) + 1)
