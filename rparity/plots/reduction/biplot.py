"""``biplot``: observations and variables in one picture (Gabriel 1971)."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import lay_over, new_plot, set_titles
from rparity.plots.graphics.margins import usual_ticks
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.shapes import arrows
from rparity.plots.graphics.style import colour, colours, recycled
from rparity.plots.reduction.choices import component_positions
from rparity.reduction.pca_tables import Pca, axes_of, deviations, scores_of
from rparity.values.arguments import as_flag, as_number
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import index_of, numbered, r_labels, r_names
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ARROW_REACH = 0.8  # of the way to a variable's label


@graphical
def biplot(
    x: Pca | Data,
    choices: Data = (1, 2),
    scale: float = 1,
    pc_biplot: bool = False,
    *,
    y: Data = None,
    var_axes: bool = True,
    col: Data = None,
    cex: Data = 1,
    xlabs: Data = None,
    ylabs: Data = None,
    expand: float = 1,
    xlim: Any = None,
    ylim: Any = None,
    arrow_len: float = 0.1,
    main: str | None = None,
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw observations as labels and variables as arrows, as R's ``stats::biplot`` does.

    The variables have their own pair of axes, at the top and on the right. As in R those stay
    current, so that a later `points` call is drawn in their units.

    Parameters
    ----------
    x : Prcomp, Princomp or matrix
        A fit with scores, or coordinates followed by `y`. Their first two columns are drawn.
    choices : two ints
        The components, counted from 1.
    scale : float
        From 0 to 1: the power of the singular values that goes to the variables.
    pc_biplot : bool
        Scale the observations up, and the variables down, by the root of n.
    y : matrix, optional
        The variables' coordinates, when `x` is a matrix.
    var_axes : bool
        Whether to draw the arrows.
    col, cex : one or two values
        The colour and size of the observations' and the variables' labels.
    xlabs, ylabs : vectors, optional
        Other labels for the observations and the variables.
    expand : float
        Enlarges the variables' picture.
    xlim, ylim : pairs, optional
        In the observations' units.
    arrow_len : float
        The length of the arrows' heads in inches.
    main, sub, xlab, ylab : str, optional
        The title, the subtitle and the titles of the axes.
    ax : matplotlib Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    matplotlib Axes
        The observations' axes. The variables' are ``plt.gca()``.

    References
    ----------
    Gabriel, K. R. (1971). The biplot graphic display of matrices with application to principal
    component analysis. Biometrika, 58, 453-467.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> biplot(prcomp(data("USArrests"), scale=True), cex=0.6).get_xlabel()
    'PC1'
    """
    if isinstance(x, Pca):
        x, y = _pca_coordinates(
            x, choices, as_number(scale, "scale"), as_flag(pc_biplot, "pc_biplot")
        )
    rows, variables = as_data_matrix(x), as_data_matrix(choices if y is None else y, name="y")
    if rows.shape[1] < 2 or variables.shape[1] < 2:
        raise ValueError("biplot() takes a prcomp or princomp fit, or two matrices of two columns")
    points, directions = rows.values[:, :2], variables.values[:, :2]
    limits, ratio = _limits(points, directions, xlim, ylim)
    inks = [colour(ink) for ink in recycled((1, 2) if col is None else col, 2)]
    sizes = recycled(cex, 2)

    ax = new_plot(ax, fitted=False)
    names = r_labels(rows.index, rows.shape[0]) if xlabs is None else xlabs
    _draw_labels(ax, points, names, inks[0], sizes[0], limits)
    axis_names = r_names(rows.columns) or ["", ""]
    set_titles(
        ax,
        None,
        sub,
        axis_names[0] if xlab is None else xlab,
        axis_names[1] if ylab is None else ylab,
    )

    over = _overlay(ax, inks[1])
    names = (
        r_names(variables.index) or numbered("Var ", variables.shape[0]) if ylabs is None else ylabs
    )
    _draw_labels(
        over,
        directions,
        names,
        inks[1],
        sizes[1],
        limits * ratio / as_number(expand, "expand"),
    )
    if as_flag(var_axes, "var_axes"):
        tips = directions * _ARROW_REACH
        arrows(0, 0, tips[:, 0], tips[:, 1], arrow_len, col=inks[1], ax=over)
    set_titles(over, main)
    return ax


def _pca_coordinates(
    fit: Pca, choices: Data, scale: float, pc_biplot: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    scores, axes = scores_of(fit), axes_of(fit)
    chosen = component_positions(choices, np.shape(axes)[1], "choices")
    if not 0 <= scale <= 1:
        warn("'scale' is outside [0, 1]")
    root_n = math.sqrt(getattr(fit, "n_obs", len(scores)))
    lengths = (deviations(fit)[chosen] * root_n) ** scale / (root_n if pc_biplot else 1)
    if not lengths.all():
        raise ValueError("need finite 'xlim' values: a chosen component has no variance")
    names = pd.DataFrame(axes).columns[chosen]
    return (
        pd.DataFrame(np.asarray(scores)[:, chosen] / lengths, index_of(scores), names),
        pd.DataFrame(np.asarray(axes)[:, chosen] * lengths, index_of(axes), names),
    )


def _limits(rows: Floats, variables: Floats, xlim: Any, ylim: Any) -> tuple[Floats, float]:
    """Return the observations' x and y limits, and the ratio of the variables' to them."""
    inner, outer = (
        np.abs([np.nanmin(values, axis=0), np.nanmax(values, axis=0)]).T * [-1, 1]
        for values in (rows, variables)
    )
    if xlim is None and ylim is None:
        inner[:] = inner.min(), inner.max()
    limits = np.array([inner[0] if xlim is None else xlim, inner[1] if ylim is None else ylim])
    with np.errstate(all="ignore"):
        ratios = outer / inner
    return limits, float(ratios[np.isfinite(ratios)].max(initial=0.0)) or 1.0


def _overlay(ax: Axes, ink: str) -> Axes:
    """Lay a second pair of axes over `ax`, ticked at the top and on the right; make it current."""
    over = lay_over(ax)
    over.xaxis.tick_top()
    over.yaxis.tick_right()
    over.tick_params(color=ink)
    return new_plot(over)


def _draw_labels(
    ax: Axes, places: Floats, labels: Data, ink: str, cex: float, limits: Floats
) -> None:
    from rparity.plots.graphics.names import Names

    if len(labels) != len(places):
        raise ValueError(f"there are {len(labels)} labels for {len(places)} points")
    texts = [as_text(label) for label in labels]
    ax.add_artist(Names(places, texts, colours(ink, 1), font_size(cex)))
    ax.update_datalim(places)
    padded = limits + 0.04 * np.diff(limits) * [-1, 1]
    ax.set(xlim=padded[0], ylim=padded[1], box_aspect=1)
    ax.xaxis.set_major_locator(usual_ticks())
    ax.yaxis.set_major_locator(usual_ticks())
