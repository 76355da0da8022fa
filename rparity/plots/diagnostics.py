"""Plots that check assumptions: those of a linear model, and car's ``qqPlot``."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.lm import Lm
from rparity.base.lowess import lowess
from rparity.base.qr import qr_Q
from rparity.base.statistics import ppoints
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import Plots
from rparity.plots.graphics.coordinates import label_of
from rparity.plots.graphics.curves import qqline, qqnorm
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.margins import mtext
from rparity.plots.graphics.overlays import abline, lines, text
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.shapes import polygon
from rparity.values.arguments import match_choice
from rparity.values.labels import r_labels
from rparity.values.vectors import read

_STANDARDIZED = "Standardized residuals"
_TITLES = {  # the caption, and the titles of the two axes
    1: ("Residuals vs Fitted", "Fitted values", "Residuals"),
    2: ("Q-Q Residuals", "Theoretical Quantiles", _STANDARDIZED),
    3: ("Scale-Location", "Fitted values", f"√|{_STANDARDIZED}|"),
    4: ("Cook's distance", "Obs. number", "Cook's distance"),
    5: ("Residuals vs Leverage", "Leverage", _STANDARDIZED),
}


@plot.register(Lm)
@graphical
def plot_lm(x: Lm, which: Data = (1, 2, 3, 5), *, id_n: int = 3, **options: Any) -> Any:
    """Draw the checks of a linear model in `which`, from 1 to 5, and name `id_n` extreme rows."""
    if not set(chosen := sorted(np.ravel(which).tolist())) <= _TITLES.keys():
        raise ValueError(f"'which' must be in 1:5 (got {which})")
    fitted, residuals = np.asarray(x.fitted_values), np.asarray(x.residuals)
    leverage = np.square(np.asarray(qr_Q(x.qr))[:, : x.rank]).sum(axis=1)
    free = np.where(leverage < 1 - 1e-10, 1 - leverage, np.nan)  # the others fit exactly
    standardized = residuals / np.sqrt(free * (residuals @ residuals) / x.df_residual)
    cook = standardized**2 * leverage / (free * x.rank)
    places = {
        1: (fitted, residuals),
        2: (qqnorm(standardized, plot_it=False)["x"], standardized),
        3: (fitted, np.sqrt(np.abs(standardized))),
        4: (np.arange(1.0, len(cook) + 1), cook),
        5: (leverage, standardized),
    }
    names, drawn = np.array(r_labels(x.residuals.index, len(cook))), Plots()
    for number in chosen:
        (across, up), (caption, xlab, ylab) = places[number], _TITLES[number]
        frame = {"xlab": xlab, "ylab": ylab, "type": "h" if number == 4 else "p"}
        drawn.append(plot_xy(across, up, **frame | options))
        mtext(caption, line=0.25)
        if number == 2:
            qqline(up, lty=3, col="gray50")
        elif number != 4:
            lines(lowess(across[~np.isnan(up)], up[~np.isnan(up)]), col=2)
        if number in (1, 5):
            abline(h=0, lty=3, col="gray")
        if number == 5:
            _draw_cook_contours(leverage.max(), x.rank)
        _name_extremes(across, up, cook if number == 5 else np.abs(up), names, id_n)
    return drawn


def _draw_cook_contours(most_leverage: float, rank: int) -> None:
    """Add the curves on which Cook's distance is 0.5 or 1."""
    leverage = np.linspace(most_leverage / 100, min(1.04 * most_leverage, 1), 100)
    for distance in (0.5, 1):
        residual = np.sqrt(distance * rank * (1 - leverage) / leverage)
        for side in (residual, -residual):
            lines(leverage, side, lty=2, col=8)
    abline(v=0, lty=3, col="gray")
    legend("bottomleft", "Cook's distance", lty=2, col=8, text_col=8, bty="n")


@graphical
def qqPlot(x: Data, distribution: str = "norm", *, df: float | None = None, **options: Any) -> Any:
    """Draw car's ``qqPlot`` of a vector, and return the places of its two most extreme values."""
    from scipy import stats

    is_normal = match_choice(distribution, ("norm", "chisq"), "distribution") == "norm"
    if not is_normal and df is None:
        raise TypeError('argument "df" is missing, with no default')
    law, vector = stats.norm() if is_normal else stats.chi2(df), read(x)
    values = vector.numbers().ravel("F")
    order = np.argsort(values, kind="stable")[: (~np.isnan(values)).sum()]
    shares, up = np.ravel(ppoints(len(order))), values[order]
    across = law.ppf(shares)
    titles = {"xlab": f"{distribution} quantiles", "ylab": label_of(x, "x")}
    plot_xy(across, up, **titles | options)
    ends, quartiles = law.ppf([0.25, 0.75]), np.quantile(up, [0.25, 0.75])
    slope = np.ptp(quartiles) / np.ptp(ends)
    middle = quartiles[0] + slope * (across - ends[0])
    error = slope / law.pdf(across) * np.sqrt(shares * (1 - shares) / len(up))
    low, high = middle + np.outer([-1, 1], stats.norm.ppf(0.975) * error)
    polygon(
        np.append(across, across[::-1]), np.append(low, high[::-1]), col="#0000FF26", border="blue"
    )
    abline(middle[0] - slope * across[0], slope, col="blue", lwd=2)
    names = np.array(vector.names[0] or r_labels(None, len(values)))[order]
    extreme = _name_extremes(across, up, np.abs(up - up.mean()), names, 2)
    found = order[extreme] + 1
    return pd.Series(found, names[extreme]) if vector.names[0] else found


def _name_extremes(across: Floats, up: Floats, size: Floats, names: Any, count: int) -> Any:
    """Write the names of the points with the largest `size`, and return their positions."""
    extreme = np.argsort(-size, kind="stable")[:count]
    if count:
        is_right = across[extreme] > (np.nanmin(across) + np.nanmax(across)) / 2
        text(across[extreme], up[extreme], names[extreme], pos=np.where(is_right, 2, 4), cex=0.75)
    return extreme
