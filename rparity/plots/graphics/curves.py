"""Plots of a function or against one: ``curve``, ``qqnorm``, ``qqplot`` and ``qqline``."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.canvas import current_plot
from rparity.plots.graphics.coordinates import label_of
from rparity.plots.graphics.overlays import abline, lines
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.values.arguments import as_count, require_function
from rparity.values.vectors import read

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@graphical
def curve(
    expr: Callable[[Floats], Data],
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool = False,
    type: str = "l",
    **options: Any,
) -> dict[str, Floats]:
    """Draw a function, as R's ``graphics::curve`` does.

    Parameters
    ----------
    expr : function
        It takes an array, and returns a value for each element.
    from_, to : float, optional
        By default ``xlim``, the range of the current plot with `add`, or 0 and 1.
    n : int
        The number of points.
    add : bool
        Draw on the current plot.
    type, **options
        As in `plot`.

    Returns
    -------
    dict
        The points' ``x`` and ``y``.

    Examples
    --------
    >>> curve(lambda x: x**2, 0, 2, n=3)["y"].tolist()
    [0.0, 1.0, 4.0]
    """
    ends = np.ravel(options.get("xlim", (0, 1)))
    if add and "xlim" not in options:
        ends = np.array(current_plot(options.get("ax")).get_xlim())
        ends += np.diff(ends) / 27 * [1, -1]  # less the 4% that were added on each side
    first, last = ends[0] if from_ is None else from_, ends[1] if to is None else to
    x = np.linspace(first, last, as_count(n, "n", least=1))
    y = np.asarray(require_function(expr, "expr")(x), dtype=float)
    if y.shape != x.shape:
        raise ValueError("'expr' did not evaluate to an object of length 'n'")
    if add:
        lines(x, y, type, **options)
    else:
        plot_xy(x, y, type, **{"xlab": "x", "ylab": "f(x)"} | options)
    return {"x": x, "y": y}


@graphical
def qqnorm(y: Data, *, plot_it: bool = True, **options: Any) -> dict[str, Any]:
    """Draw values against the quantiles of a normal distribution, as R's ``stats::qqnorm`` does.

    Parameters
    ----------
    y : vector
        The sample.
    plot_it : bool
        Whether to draw.
    **options
        As in `plot`.

    Returns
    -------
    dict
        The points' ``x`` and ``y``, in the order of the data.

    Examples
    --------
    >>> qqnorm([3, 1, 2])["x"].round(2).tolist()
    [0.87, -0.87, 0.0]
    """
    from scipy.special import ndtri

    values = read(y).numbers().ravel("F")
    n = int((~np.isnan(values)).sum())
    if not n:
        raise ValueError("y is empty or has only NAs")
    shift = 3 / 8 if n <= 10 else 1 / 2
    quantiles = np.full(len(values), np.nan)
    shares = (np.arange(1, n + 1) - shift) / (n + 1 - 2 * shift)
    quantiles[np.argsort(values, kind="stable")[:n]] = ndtri(shares)
    if plot_it:
        titles = {"xlab": "Theoretical Quantiles", "ylab": "Sample Quantiles"}
        plot_xy(quantiles, values, **{"main": "Normal Q-Q Plot"} | titles | options)
    return {"x": quantiles, "y": y}


@graphical
def qqplot(x: Data, y: Data, plot_it: bool = True, **options: Any) -> dict[str, Floats]:
    """Draw the quantiles of two samples against each other, as R's ``stats::qqplot`` does.

    Parameters
    ----------
    x, y : vectors
        The two samples.
    plot_it : bool
        Whether to draw.
    **options
        As in `plot`.

    Returns
    -------
    dict
        The points' ``x`` and ``y``.

    Examples
    --------
    >>> qqplot([3, 1], [1, 5, 2])["y"].tolist()
    [1.0, 5.0]
    """
    samples = [read(sample).numbers().ravel() for sample in (x, y)]
    samples = [np.sort(sample[~np.isnan(sample)]) for sample in samples]
    n = min(map(len, samples))
    if not n:
        raise ValueError("'x' and 'y' each need a value that is not missing")
    across, up = (np.interp(np.linspace(0, len(s) - 1, n), range(len(s)), s) for s in samples)
    if plot_it:
        plot_xy(across, up, **{"xlab": label_of(x, "x"), "ylab": label_of(y, "y")} | options)
    return {"x": across, "y": up}


@graphical
def qqline(y: Data, *, distribution: Callable[[Any], Data] | None = None, **options: Any) -> Axes:
    """Add the line through the quartiles to a `qqnorm` plot, as R's ``stats::qqline`` does.

    Parameters
    ----------
    y : vector
        The sample.
    distribution : function, optional
        The quantile function of another distribution than the normal one.
    **options
        As in `abline`.

    Returns
    -------
    matplotlib Axes

    Examples
    --------
    >>> points = qqnorm([3, 1, 2])
    >>> len(qqline([3, 1, 2], col="red").lines)
    1
    """
    from scipy.special import ndtri

    low, high = np.nanquantile(read(y).numbers(), [0.25, 0.75])
    left, right = np.ravel((distribution or ndtri)(np.array([0.25, 0.75])))
    slope = (high - low) / (right - left)
    return abline(low - slope * left, slope, **options)
