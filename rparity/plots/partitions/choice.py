"""``fviz_nbclust`` and the plots of a gap statistic: how many clusters are there?"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.ggplots import finish
from rparity.plots.graphics.style import colour
from rparity.validation import gap
from rparity.validation.curves import silhouette_curve, wss_curve
from rparity.validation.nbclust import NbClustResult
from rparity.validation.sweep import Sweep
from rparity.values.arguments import as_count, as_flag, as_number, match_choice, r_function
from rparity.values.columns import from_foreign
from rparity.values.printing import format_r

if TYPE_CHECKING:
    from plotnine import ggplot

_TITLE = "Optimal number of clusters"
_X_LABEL = "Number of clusters k"


@r_function
def fviz_nbclust(
    x: Data,
    FUNcluster: Callable[..., Any] | None = None,
    method: str = "silhouette",
    diss: Data = None,
    k_max: int = 10,
    nboot: int = 100,
    verbose: bool = False,
    barfill: str = "steelblue",
    barcolor: str = "steelblue",
    linecolor: str = "steelblue",
    print_summary: bool = True,
    **options: Any,
) -> ggplot:
    """Plot a criterion against the number of clusters, as R's ``factoextra::fviz_nbclust`` does.

    Parameters
    ----------
    x : DataFrame or matrix, or the result of `NbClust`
        The data to cluster, or the votes to draw.
    FUNcluster : callable
        Takes data and k, and returns labels or a fit that holds them: `kmeans`, `pam`, `clara`,
        `hcut` or your own.
    method : {"silhouette", "wss", "gap_stat"}
        The average silhouette width, the within sum of squares (the elbow) or the gap statistic.
    diss : Dist, optional
        What the silhouette or the sum of squares is measured by; by default Euclidean distance.
    k_max : int
        The largest number of clusters to try.
    nboot, verbose
        The ``B`` and ``verbose`` of `clusGap`.
    barfill, barcolor, linecolor : colour
        The colours of the bars, of their outlines and of the line.
    print_summary : bool
        Whether the votes of an `NbClust` result are printed.
    **options
        Passed on to `FUNcluster`, such as ``nstart=25``. The gap statistic also takes the
        arguments of `clusGap`, and the ``maxSE`` of `fviz_gap_stat`.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has ``clusters`` and ``y``, or the columns of `fviz_gap_stat`; of an `NbClust`
        result, ``Number_clusters`` and ``freq``.

    References
    ----------
    Kassambara, A. (2017). Practical Guide to Cluster Analysis in R.

    Examples
    --------
    >>> from rparity import data, pam
    >>> curve = fviz_nbclust(data("ruspini"), pam, "silhouette", k_max=5).data
    >>> curve["y"].round(2).tolist()
    [0.0, 0.58, 0.63, 0.74, 0.71]
    """
    if not as_number(k_max, "k_max") >= 2:
        raise ValueError(f"k.max must bet > = 2 (got {k_max})")
    k_max = as_count(k_max, "k_max")
    method = match_choice(method, ("silhouette", "wss", "gap_stat"), "method")
    if isinstance(x, NbClustResult):
        return _votes_plot(x, barfill, barcolor, as_flag(print_summary, "print_summary"))
    if np.ndim(x := from_foreign(x)) != 2:
        raise TypeError(
            "x should be an object of class matrix/data.frame or an object created by the function "
            f"NbClust() [NbClust package]. It is a {type(x).__name__}."
        )
    if FUNcluster is None:
        raise TypeError(
            "The argument FUNcluster is required. Possible values are kmeans, pam, hcut, clara, ..."
        )
    title = f'{_TITLE} (method = "{method}")'
    if method == "gap_stat":
        rule = options.pop("maxSE", None)
        statistic = gap.clusGap(x, FUNcluster, k_max, nboot, verbose=verbose, **options)
        return _gap_plot(statistic, linecolor, rule, title)
    if method == "wss":
        heights = wss_curve(Sweep.over(x, FUNcluster, options, range(1, k_max + 1), "k_max"), diss)
        best, title, label = None, _TITLE, "Total Within Sum of Square"
    else:
        sweep = Sweep.over(x, FUNcluster, options, range(2, k_max + 1), "k_max")
        heights = np.append(0.0, silhouette_curve(sweep, diss))
        best, label = int(heights.argmax()) + 1, "Average silhouette width"
    curve = pd.DataFrame({"clusters": _numbers_as_factor(k_max), "y": heights})
    plot = _line_plot(curve, "y", linecolor, best)
    return finish(plot, "fviz_nbclust", title=title, xlab=_X_LABEL, ylab=label)


@r_function
def fviz_gap_stat(
    gap_stat: gap.ClusGap, linecolor: str = "steelblue", maxSE: Mapping[str, Any] | None = None
) -> ggplot:
    """Plot a gap statistic with its best k, as R's ``factoextra::fviz_gap_stat`` does.

    Parameters
    ----------
    gap_stat : ClusGap
        The result of `clusGap`.
    linecolor : colour
        The colour of the curve.
    maxSE : dict, optional
        The ``method`` and ``SE_factor`` by which `maxSE` places the dashed line. The default is
        ``"firstSEmax"``, but as in R a dict without a method means ``"firstmax"``.

    Returns
    -------
    plotnine ggplot
        Its ``data`` has the columns of ``gap_stat.Tab``, ``clusters``, ``ymin`` and ``ymax``.

    References
    ----------
    Tibshirani, R., Walther, G. and Hastie, T. (2001). Estimating the number of clusters in a data
    set via the gap statistic. Journal of the Royal Statistical Society B, 63, 411-423.

    Examples
    --------
    >>> from rparity import clusGap, data, pam
    >>> fviz_gap_stat(clusGap(data("ruspini"), pam, K_max=5, B=5)).data.shape
    (5, 7)
    """
    if not isinstance(gap_stat, gap.ClusGap):
        raise TypeError("Only an object of class clusGap is allowed. (cluster package)")
    return _gap_plot(gap_stat, linecolor, maxSE, f'{_TITLE} (method = "gap_stat")')


def _gap_plot(
    statistic: gap.ClusGap, linecolor: str, rule: Mapping[str, Any] | None, title: str
) -> ggplot:
    import plotnine as p9

    if rule is not None and not isinstance(rule, Mapping):
        raise TypeError(
            "The argument maxSE must be a list containing the parameters method and SE.factor, "
            'such as {"method": "Tibs2001SEmax", "SE_factor": 1}'
        )
    columns = {name: values.to_numpy() for name, values in statistic.Tab.items()}
    heights, errors = columns["gap"], columns["SE.sim"]
    best = gap.maxSE(heights, errors, **({} if rule is None else {"method": "firstmax", **rule}))
    columns["clusters"] = _numbers_as_factor(len(heights))
    curve = pd.DataFrame(columns | {"ymin": heights - errors, "ymax": heights + errors})
    plot = _line_plot(curve, "gap", linecolor, best)
    bars = p9.aes(ymin="ymin", ymax="ymax", group=1)  # plotnine takes its time over each group
    plot += p9.geom_errorbar(bars, width=0.2, color=colour(linecolor))
    return finish(plot, "fviz_gap_stat", title=title, xlab=_X_LABEL, ylab="Gap statistic (k)")


def _votes_plot(result: NbClustResult, fill: str, border: str, print_summary: bool) -> Any:
    """Count the first row of ``Best.nc`` as factoextra does: the graphical indices vote 0."""
    import plotnine as p9

    if not isinstance(result.Best_nc, pd.DataFrame):  # a single index is only printed
        print(format_r(result.Best_nc))
        return result.Best_nc
    ks, counts = np.unique(result.Best_nc.iloc[0].dropna().astype(np.int64), return_counts=True)
    best = ks[counts.argmax()]
    if print_summary:
        print("Among all indices: ", "=" * 19, sep="\n")
        for k, count in zip(ks, counts, strict=True):
            print(f"* {count} proposed  {k} as the best number of clusters")
        print("\nConclusion", "=" * 25, sep="\n")
        print(f"* According to the majority rule, the best number of clusters is  {best} .\n")
    votes = pd.DataFrame({"Number_clusters": pd.Categorical(ks), "freq": counts}, ks.astype(str))
    plot = p9.ggplot(votes, p9.aes("Number_clusters", "freq"))
    plot += p9.geom_col(fill=colour(fill), color=colour(border), width=0.7)
    title, label = f"{_TITLE} - k = {best}", "Frequency among all indices"
    return finish(plot, "fviz_nbclust", title=title, xlab=_X_LABEL, ylab=label)


def _line_plot(curve: pd.DataFrame, y: str, linecolor: str, best: int | None) -> ggplot:
    import plotnine as p9

    ink = colour(linecolor)
    plot = p9.ggplot(curve, p9.aes("clusters", y))
    plot += p9.geom_line(p9.aes(group=1), color=ink)
    plot += p9.geom_point(color=ink, size=2)
    if best is not None:
        plot += p9.geom_vline(xintercept=best, linetype="dashed", color=ink)
    return plot


def _numbers_as_factor(count: int) -> pd.Categorical:
    return pd.Categorical.from_codes(np.arange(count), pd.RangeIndex(1, count + 1))
