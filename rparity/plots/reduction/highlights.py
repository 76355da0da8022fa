"""How FactoMineR's map of a ``PCA`` picks out points: by ``select``, or by shading a number."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Ints
from rparity.plots.graphics.canvas import fit_margins
from rparity.plots.graphics.colour_codes import codes
from rparity.plots.graphics.fonts import plain
from rparity.reduction.factominer.result import FactoPca
from rparity.values.labels import r_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RULE = re.compile(r"(cos2|contrib|coord)\s*([\d.]+)")


def selected(fit: FactoPca, element: str, select: Data, chosen: Ints) -> Any:
    """Tell for each active row (``"ind"``) or variable (``"var"``) whether it is selected."""
    index = fit[element].coord.index
    if select is None:
        return np.ones(len(index), bool)
    wanted = np.ravel(select).tolist()
    if rule := _RULE.fullmatch(str(wanted[0])):
        values, limit = _in_the_plane(fit, element, rule[1], chosen), float(rule[2])
        is_least = rule[1] == "cos2" and limit < 1
        kept = values > limit if is_least else values.rank(ascending=False, method="first") <= limit
        return kept.to_numpy()
    is_named = isinstance(wanted[0], str)
    return np.isin(r_labels(index, len(index)) if is_named else np.arange(len(index)) + 1, wanted)


def measure_of(fit: FactoPca, element: str, habillage: Any, chosen: Ints) -> pd.Series | None:
    """Return the numbers that `habillage` names, unless it names a factor or nothing."""
    if habillage in ("cos2", "contrib"):
        return _in_the_plane(fit, element, habillage, chosen).rename(habillage)
    table = fit.call.X
    is_number = not isinstance(habillage, str) and 1 <= habillage <= table.shape[1]
    name = table.columns[int(habillage) - 1] if is_number else habillage
    if element != "ind" or name not in table or table[name].dtype.kind not in "iuf":
        return None
    if fit.call.quali_sup is not None and name in fit.call.quali_sup.quali_sup:
        return None
    return table[name].loc[fit.ind.coord.index]


def shaded_by(ax: Axes, measure: pd.Series) -> Any:
    """Return a colour for each number, from blue to red, and draw their key."""
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import LinearSegmentedColormap

    scale = ScalarMappable(cmap=LinearSegmentedColormap.from_list("", ["blue", "red"]))
    inks = scale.to_rgba(measure.to_numpy(np.float64))
    ax.figure.colorbar(scale, ax.inset_axes((1.03, 0.3, 0.03, 0.4)), label=plain(measure.name))
    fit_margins(ax)
    return codes(*inks.T)


def _in_the_plane(fit: FactoPca, element: str, measure: str, chosen: Ints) -> pd.Series:
    table = fit[element][measure].iloc[:, chosen]
    if measure == "contrib":
        variances = fit.eig.iloc[chosen, 0].to_numpy()
        return table @ (variances / variances.sum())
    return (table if measure == "cos2" else table**2).sum(axis=1)
