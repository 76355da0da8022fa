"""``pairs``: a panel for every pair of columns."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import lay_over, new_figure, show_nothing
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.overlays import points
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import axis_limits
from rparity.plots.graphics.settings import devices, font_size, line_height, scaled_by, setting
from rparity.plots.graphics.style import text_look
from rparity.values.columns import column_kind, column_numbers, from_foreign
from rparity.values.formula import formula_columns
from rparity.values.labels import r_names
from rparity.values.numbers import as_text

if TYPE_CHECKING:
    pass


_MOST_PAIRS = 30
Panel = Callable[..., object]


class Panels(np.ndarray[Any, Any]):
    """The axes of a grid of plots."""

    _ipython_display_ = show_nothing


@graphical
def pairs(
    x: Data,
    labels: Data = None,
    panel: Panel = points,
    *,
    lower_panel: Panel | bool | None = True,
    upper_panel: Panel | bool | None = True,
    diag_panel: Panel | None = None,
    cex_labels: float | None = None,
    font_labels: int = 1,
    row1attop: bool = True,
    gap: float = 1,
    oma: Data = None,
    data: Data = None,
    main: str | None = None,
    **options: Any,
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
        The title.
    panel, lower_panel, upper_panel : functions, optional
        What draws each panel, or those below and above the diagonal, from two columns and the
        `options`. None leaves those panels out.
    diag_panel : function, optional
        What draws on the diagonal, from one column.
    cex_labels, font_labels : optional
        The size and the font of the names.
    row1attop : bool
        Whether the first row of panels is at the top.
    gap : float
        The room between the panels.
    oma : four numbers, optional
        The bottom, left, top and right margins in lines of text.
    **options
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
    limits = [axis_limits(column, "x") for column in columns]
    own = r_names(frame.columns) or [f"var {j + 1}" for j in range(p)]
    names = own if labels is None else [as_text(label) for label in np.resize(labels, p)]

    inches = max(7.0, 0.9 * p)
    figure = new_figure(inches, inches)
    edge = 0.5 / inches
    space = {
        "left": edge,
        "right": 1 - edge,
        "bottom": edge,
        "top": 1 - edge * (1.8 if main else 1),
    }
    if oma is not None:
        bottom, left, top, right = np.ravel(oma) * 0.7 * line_height() / 72 / inches
        space = {"left": left, "right": 1 - right, "bottom": bottom, "top": 1 - top}
    grid = figure.add_gridspec(p, p, wspace=0.12 * gap, hspace=0.12 * gap, **space)
    panels = np.array([[figure.add_subplot(grid[i, j]) for i in range(p)] for j in range(p)]).T
    panels = panels if row1attop else panels[::-1]
    name_size = min(font_size(1.3), 95 * inches / p / max(*map(len, names), 1) * 0.85)
    look = text_look(1, 1, font_labels)
    look["fontsize"] = name_size if cex_labels is None else font_size(0.7 * cex_labels)
    for (i, j), ax in np.ndenumerate(panels):
        draw: Any = lower_panel if i > j else upper_panel
        draw = diag_panel if i == j else panel if draw is True else draw
        if draw is None and i != j:
            ax.set_axis_off()
            continue
        ax.set(xlim=limits[j], ylim=limits[i])
        figure.sca(ax)
        devices[-1].last = ax
        with scaled_by(0.7):
            if draw is not None:
                draw(*[columns[j], columns[i]][: 1 if i == j else 2], **options)
        if i == j:
            place = (0.5, 0.5 if draw is None else 0.85)
            centred = {"xycoords": ax.transAxes, "ha": "center", "va": "center"}
            ax.annotate(plain(names[i]), place, **centred | look)
        if ax.axis() != (*limits[j], *limits[i]):  # the panel has set its own scale, by par(usr=)
            ax.set(xticks=[], yticks=[])
            ax = lay_over(ax)
            ax.set(xlim=limits[j], ylim=limits[i])
        ax.tick_params(labelsize=font_size(0.7))
        # Each variable's scale shows once on each side pair, alternating as in R.
        for axis, shown, far in (
            (ax.xaxis, i == (0 if j % 2 else p - 1), "top" if j % 2 else "bottom"),
            (ax.yaxis, j == (0 if i % 2 else p - 1), "left" if i % 2 else "right"),
        ):
            axis.set_ticks_position(far)
            if not shown or setting(f"{axis.axis_name}axt") == "n":
                axis.set_ticks([])
    if main:
        figure.suptitle(plain(main), fontsize=font_size(1.15), weight="bold")
    return panels.view(Panels)
