"""``plot`` of first digits against Benford's law."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rparity.anomaly.benford import Benford
from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import new_plot, set_titles
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colour, colours
from rparity.values.numbers import format_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@plot.register(Benford)
@graphical
def plot_benford(
    x: Benford,
    main: str | None = "Benford's law",
    *,
    col: Data = "grey",
    xlab: str = "First digit",
    ylab: str = "Share",
    ax: Axes | None = None,
) -> Axes:
    """Draw the observed shares as bars, and the expected ones as a line."""
    ax = new_plot(ax, (6.5, 5))
    fill = colours(col, len(x.digits))
    ax.bar(x.digits, x.observed, color=fill, edgecolor="black", linewidth=0.75, label="Observed")
    ax.plot(x.digits, x.expected, "o-", color=colour(2), label="Expected")
    ax.set_xticks(x.digits)
    ax.legend(fontsize=font_size(), frameon=False)
    fit = f"n = {x.n}, χ² = {format_number(x.chisq, 3)}, MAD = {format_number(x.mad, 2)}"
    set_titles(ax, main, f"{fit} (conformity: {x.conformity})", xlab, ylab)
    return ax
