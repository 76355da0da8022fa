"""factoextra's bar charts of a PCA: ``fviz_eig`` and ``fviz_contrib``."""

from __future__ import annotations

import math
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.base.random import rnorm, set_seed
from rparity.numerics.stream import stream_restored
from rparity.numerics.types import Data, Floats
from rparity.plots.ggplots import finish
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.style import colour, line_style
from rparity.plots.reduction.choices import chosen_parts, component_positions, contributions
from rparity.reduction.factominer.correspondence import Ca, Correspondence
from rparity.reduction.pca_tables import (
    Axial,
    axes_of,
    get_eigenvalue,
    get_pca_ind,
    get_pca_var,
    scores_of,
)
from rparity.reduction.prcomp import prcomp
from rparity.values.arguments import as_count, as_flag, as_number, match_choice, r_function
from rparity.values.conditions import warn
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text, round_r
from rparity.values.quartiles import quantiles

if TYPE_CHECKING:
    from plotnine import ggplot


@r_function
def fviz_eig(
    X: Axial,
    choice: str = "variance",
    geom: Data = ("bar", "line"),
    barfill: str = "steelblue",
    barcolor: str = "steelblue",
    linecolor: str = "black",
    ncp: int = 10,
    addlabels: bool = False,
    hjust: float = 0,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    ggtheme: Any = "minimal",
    parallel: bool = False,
    parallel_color: str = "red",
    parallel_lty: int | str = "dashed",
    parallel_iter: int = 100,
    parallel_seed: int | None = None,
    **options: Any,
) -> ggplot:
    """Draw a scree plot, as R's ``factoextra::fviz_eig`` does.

    Parameters
    ----------
    X : Prcomp, Princomp, or the result of `PCA`, `CA` or `MCA`
        The fit.
    choice : {"variance", "eigenvalue"}
        Show percentages, or the variances themselves.
    geom : "bar", "line" or both
        How to draw the values.
    barfill, barcolor, linecolor : colours
        The colours of the bars, of their outlines and of the line.
    ncp : int
        The most components to show.
    addlabels, hjust : bool and float
        Write the values; 0 starts them at the point, and 0.5 centres them.
    main, xlab, ylab : str, optional
        The title, and the titles of the axes.
    ggtheme : plotnine theme, or its name
        The look of the background, the axes and the text.
    parallel : bool
        With eigenvalues, add Horn's threshold: the 95th percentile for scaled random data.
    parallel_color, parallel_lty, parallel_iter, parallel_seed
        That line's look, its number of simulations, and a seed for them.
    **options
        The other titles and limits, such as ``ylim``.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has ``dim`` and ``eig``.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> fviz_eig(prcomp(data("USArrests"), scale=True), addlabels=True).data.eig.round().tolist()
    [62.0, 25.0, 9.0, 4.0]
    """
    import plotnine as p9

    in_percent = match_choice(choice, ("variance", "eigenvalue"), "choice") == "variance"
    geoms = chosen_parts(geom, ("bar", "line"), "geom")
    values = get_eigenvalue(X).to_numpy()[: as_count(ncp, "ncp", least=1), int(in_percent)]
    numbers = r_labels(None, len(values))
    frame = pd.DataFrame({"dim": pd.Categorical(numbers, numbers), "eig": values})
    plot = p9.ggplot(frame, p9.aes("dim", "eig", group=1))
    if "bar" in geoms:
        width = options.pop("bar_width", None)
        plot += p9.geom_col(fill=colour(barfill), color=colour(barcolor), width=width)
    if "line" in geoms:
        plot += [p9.geom_line(color=colour(linecolor))] if len(values) > 1 else []
        plot += p9.geom_point(color=colour(linecolor))
    if as_flag(addlabels, "addlabels"):
        unit = "%" if in_percent else ""
        texts = [as_text(value) + unit for value in round_r(values, 1).tolist()]
        side = ("left", "center", "right")[round(2 * np.clip(as_number(hjust, "hjust"), 0, 1))]
        placing: dict[str, Any] = {"ha": side, "va": "bottom"}
        plot += p9.geom_text(p9.aes(label="text"), frame.assign(text=texts), size=10, **placing)
    if as_flag(parallel, "parallel") and in_percent:
        warn("Parallel analysis only works with choice = 'eigenvalue'. Skipping.")
    elif parallel:
        thresholds = frame.assign(eig=_horn(X, parallel_iter, parallel_seed)[: len(values)])
        pen: dict[str, Any] = {
            "color": colour(parallel_color),
            "linetype": line_style(parallel_lty),
        }
        plot += p9.geom_line(data=thresholds, **pen)
    quantity = "Percentage of explained variances" if in_percent else "Eigenvalue"
    return finish(
        plot,
        "fviz_eig",
        title="Scree plot" if main is None else main,
        xlab="Dimensions" if xlab is None else xlab,
        ylab=quantity if ylab is None else ylab,
        ggtheme=ggtheme,
        options=options,
    )


@r_function
def fviz_contrib(
    X: Axial,
    choice: str = "row",
    axes: Data = 1,
    fill: str = "steelblue",
    color: str = "steelblue",
    sort_val: str = "desc",
    top: float = math.inf,
    xtickslab_rt: float = 45,
    ggtheme: Any = "minimal",
    **options: Any,
) -> ggplot:
    """Draw what each variable or row adds to components, as R's ``factoextra::fviz_contrib``.

    The dashed line marks equal contributions.

    Parameters
    ----------
    X : Prcomp, Princomp, or the result of `PCA`, `CA` or `MCA`
        The fit.
    choice : {"var", "ind", "row", "col"}
        The last two are for a `CA`, and the first two for all other fits.
    axes : int or ints
        The components, counted from 1. Several are weighted by their variances.
    fill, color : colours
        The colours of the bars and of their outlines.
    sort_val : {"desc", "asc", "none"}
        The order of the bars: falling, rising or as in the data.
    top : int
        Show only this many of the largest.
    xtickslab_rt : float
        The angle of the names.
    ggtheme : plotnine theme, or its name
        The look of the background, the axes and the text.
    **options
        Titles and limits.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has every ``name`` and ``contrib``, whatever `top` is.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> fviz_contrib(prcomp(data("USArrests"), scale=True), "var", axes=[1, 2]).labels.title
    'Contribution of variables to Dim-1-2'
    """
    import plotnine as p9

    noun, tables = _tables(X, choice)
    table = tables.contrib
    chosen = component_positions(axes, table.shape[1], "axes", length=None)
    shares = pd.Series(contributions(X, table, chosen), table.index, name="contrib")
    plot = _ranked_bars(shares, sort_val, top, fill=colour(fill), color=colour(color))
    plot += p9.geom_hline(yintercept=100 / len(shares), linetype="dashed", color="red")
    titles = {"title": _title("Contribution", noun, chosen), "ylab": "Contributions (%)"}
    options |= {"xtickslab_rt": as_number(xtickslab_rt, "xtickslab_rt")}
    return finish(plot, "fviz_contrib", xlab="", ggtheme=ggtheme, options=options, **titles)


@r_function
def fviz_cos2(
    X: Axial,
    choice: str = "row",
    axes: Data = 1,
    fill: str = "steelblue",
    color: str = "steelblue",
    sort_val: str = "desc",
    top: float = math.inf,
    xtickslab_rt: float = 45,
    ggtheme: Any = "minimal",
    **options: Any,
) -> ggplot:
    """Draw how well components show each variable or row, as R's ``factoextra::fviz_cos2`` does.

    Parameters
    ----------
    X, choice, axes, fill, color, sort_val, top, xtickslab_rt, ggtheme, **options
        As in `fviz_contrib`.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has ``name`` and ``cos2``.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> fviz_cos2(prcomp(data("USArrests"), scale=True), "var", axes=[1, 2]).labels.title
    'Cos2 of variables to Dim-1-2'
    """
    noun, tables = _tables(X, choice)
    table = tables.cos2
    chosen = component_positions(axes, table.shape[1], "axes", length=None)
    shares = table.iloc[:, chosen].sum(axis=1).rename("cos2")
    plot = _ranked_bars(shares, sort_val, top, fill=colour(fill), color=colour(color))
    titles = {"title": _title("Cos2", noun, chosen), "xlab": ""}
    titles["ylab"] = "Cos2 - Quality of representation"
    options |= {"xtickslab_rt": as_number(xtickslab_rt, "xtickslab_rt")}
    return finish(plot, "fviz_cos2", ggtheme=ggtheme, options=options, **titles)


def _tables(fit: Axial, choice: str) -> tuple[str, Any]:
    """Return what the chosen points are called, and their tables."""
    nouns = {"var": "variables", "ind": "individuals"}
    nouns = {"row": "rows", "col": "columns"} if isinstance(fit, Ca) else nouns
    element = match_choice(choice, tuple(nouns), "choice")
    if isinstance(fit, Correspondence):
        return nouns[element], fit[element]
    return nouns[element], get_pca_var(fit) if element == "var" else get_pca_ind(fit)


def _title(measure: str, noun: str, chosen: Any) -> str:
    dimensions = "-".join(str(position + 1) for position in chosen)
    return f"{measure} of {noun} to Dim-{dimensions}"


def _ranked_bars(shares: pd.Series, sort_val: str, top: float, **paint: Any) -> ggplot:
    import plotnine as p9

    order = match_choice(sort_val, ("desc", "asc", "none"), "sort_val")
    names, values = r_labels(shares.index, len(shares)), shares.to_numpy()
    named = pd.Categorical(names, list(dict.fromkeys(names)))
    frame = pd.DataFrame({"name": named, shares.name: values}, shares.index)
    largest = np.argsort(-values, kind="stable")[: as_count(min(top, len(names)), "top", least=1)]
    shown = {"desc": largest, "asc": largest[::-1], "none": np.sort(largest)}[order]
    bars = frame.iloc[shown].assign(place=pd.Categorical(range(len(shown))))
    return (
        p9.ggplot(frame)
        + p9.geom_col(p9.aes("place", shares.name), bars, width=0.7, **paint)
        + p9.scale_x_discrete(labels=[plain(names[position]) for position in shown])
    )


def _horn(fit: Any, iterations: int, seed: int | None) -> Floats:
    n, p = len(scores_of(fit)), len(axes_of(fit))
    with nullcontext() if seed is None else stream_restored():
        if seed is not None:
            set_seed(seed)
        variances = [
            prcomp(rnorm(n * p).reshape(p, n).T, retx=False, scale=True).sdev ** 2
            for _ in range(as_count(iterations, "parallel_iter", least=1))
        ]
    return np.array([quantiles(column, [0.95])[0] for column in np.transpose(variances)])
