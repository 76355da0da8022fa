"""``plot`` of a ROC curve, as in pROC."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.anomaly.roc import Roc, auc, hit_rates
from rparity.numerics.types import Data
from rparity.plots.graphics.canvas import current_plot, new_plot, set_titles
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import points, text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.style import colour
from rparity.values.arguments import refuse_argument

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@plot.register(Roc)
@graphical
def plot_roc(
    x: Roc,
    add: bool = False,
    *,
    legacy_axes: bool = False,
    xlim: Any = None,
    ylim: Any = None,
    xlab: str | None = None,
    ylab: str | None = None,
    main: str | None = None,
    col: Data = 1,
    lty: int | str = 1,
    lwd: float = 2,
    type: str = "l",
    identity: bool | None = None,
    print_thres: Data = False,
    print_auc: bool = False,
    print_auc_x: float | None = None,
    print_auc_y: float | None = None,
    grid: bool = False,
    auc_polygon: bool = False,
    auc_polygon_col: str = "gainsboro",
    ax: Axes | None = None,
    **refused: Any,
) -> Axes:
    """Draw sensitivity against falling specificity, as ``pROC::plot.roc`` does.

    With `legacy_axes` the x axis reads 1 - specificity, the false positive rate. `print_thres`
    marks the ``"best"`` thresholds by Youden's index, ``"all"`` of them, or given ones.
    """
    for name in refused:
        refuse_argument("plot", name, "restyle the axes that it returns instead")
    whole = 100 if x.percent else 1
    if add:
        ax = current_plot(ax)
    else:
        ax = _frame(new_plot(ax), whole, xlim, ylim, legacy_axes)
        unit, flipped = " (%)" * x.percent, f"{whole} - " * legacy_axes
        set_titles(
            ax, main, None, xlab or f"{flipped}Specificity{unit}", ylab or f"Sensitivity{unit}"
        )
    if grid:
        ax.grid(color="#DDDDDD", linestyle="dotted")
    if auc_polygon:
        paint: dict[str, Any] = {
            "facecolor": colour(auc_polygon_col),
            "edgecolor": "black",
            "linewidth": 0.75,
        }
        ax.fill_between(x.specificities, x.sensitivities, zorder=0, **paint)
    if not add if identity is None else identity:
        ax.axline((whole, 0), (0, whole), color="darkgrey", linewidth=0.75)
    points(x.specificities, x.sensitivities, type, col=col, lty=lty, lwd=lwd, ax=ax)
    if print_thres is not False:
        _mark_thresholds(ax, x, print_thres, whole)
    if print_auc:
        area = auc(x) if x.auc is None else x.auc
        value = f"{area:.1f}%" if x.percent else f"{area:.3f}"
        place = [whole / 2 if at is None else at for at in (print_auc_x, print_auc_y)]
        label = f"{'Partial ' * bool(area.partial_auc)}AUC: {value}"
        text(place[0], place[1], label, adj=(0, 1), col=col, ax=ax)
    return ax


def _frame(ax: Axes, whole: float, xlim: Any, ylim: Any, legacy_axes: bool) -> Axes:
    limits = np.array([(whole, 0) if xlim is None else xlim, (0, whole) if ylim is None else ylim])
    padded = limits + 0.04 * np.diff(limits) * [-1, 1]
    ax.update_datalim(limits.T)
    ax.set(xlim=padded[0], ylim=padded[1], aspect="equal")
    if legacy_axes:
        ax.xaxis.set_major_formatter(lambda place, _: f"{round(whole - place, 10):g}")
    return ax


def _mark_thresholds(ax: Axes, curve: Roc, which: Data, whole: float) -> None:
    if which is True or isinstance(which, str):
        youden = curve.sensitivities + curve.specificities
        everything = which == "all"
        if not (everything or which is True or which == "best"):
            refuse_argument("plot", f"print_thres = {which}", "choose best, all or thresholds")
        which = curve.thresholds[everything | (youden >= youden.max() - 1e-12 * whole)]
    thresholds = np.ravel(which).astype(np.float64)
    rates = hit_rates(thresholds, curve.controls, curve.cases, curve.direction)
    across, up = rates["sp"] * whole, rates["se"] * whole
    pattern = "{:.1f} ({:.1f}%, {:.1f}%)" if curve.percent else "{:.3f} ({:.3f}, {:.3f})"
    points(across, up, pch=19, ax=ax)
    labels = list(map(pattern.format, thresholds, across, up))
    text(across - whole / 80, up - whole / 80, labels, adj=(0, 1), ax=ax)
