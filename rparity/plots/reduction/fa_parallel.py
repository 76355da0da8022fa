"""psych's ``fa.parallel``: a scree plot with the eigenvalues that chance would give."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.types import Data, Floats
from rparity.plots.graphics.generic import plot as draw
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.overlays import abline, points
from rparity.reduction.psych.correlation_input import read_correlations
from rparity.reduction.psych.extraction import known_method
from rparity.reduction.psych.parallel import Parallel, factor_eigenvalues, parallel_analysis
from rparity.reduction.psych.result import echoing, refuse_unless_default
from rparity.values.arguments import as_count, as_flag, as_number, match_choice, r_function
from rparity.values.conditions import warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUBJECTS = {
    "both": "eigenvalues of principal components and factor analysis",
    "fa": "eigen values of principal factors",
    "pc": "eigen values of principal components",
}
_SYMBOLS = {"pc": 4, "fa": 2}
_RANDOM_LINES = {"sim": ("Simulated", "dotted"), "simr": ("Resampled", "dashed")}


@r_function
@echoing
@one_blas_thread()
def fa_parallel(
    x: Data,
    n_obs: int | None = None,
    fm: str = "minres",
    fa: str = "both",
    nfactors: int = 1,
    main: str = "Parallel Analysis Scree Plots",
    n_iter: int = 20,
    error_bars: bool = False,
    se_bars: bool = False,
    SMC: bool = False,
    ylabel: str | None = None,
    show_legend: bool = True,
    sim: bool = True,
    quant: float = 0.95,
    cor: str = "cor",
    use: str = "pairwise",
    plot: bool = True,
    *,
    ax: Axes | None = None,
) -> Parallel:
    """Suggest how many factors and components to keep, as R's ``psych::fa.parallel`` does.

    The method is that of Horn (1965), *Psychometrika* 30, 179-185. On Linux and macOS, R draws the
    random data in other processes, so a seed does not repeat them and the stream does not move.
    Here the stream does not move either, and a seed gives the numbers that R gives on Windows or
    after ``options(mc.cores = 1)``.

    Parameters
    ----------
    x : DataFrame or matrix
        Numeric data, or a symmetric matrix of their correlations.
    n_obs : int, optional
        The number of rows behind the correlations. Without it, 100 is used, with a warning.
    fm : {"minres", "pa", "ml"}
        How factors are extracted, as in `fa`.
    fa : {"both", "fa", "pc"}
        Whether to count factors, components or both.
    nfactors : int
        How many factors give the communalities.
    main, ylabel : str, optional
        The title, and the label of the vertical axis.
    n_iter : int
        How many random data sets to draw.
    error_bars, se_bars : bool
        Only False.
    SMC : bool
        Take squared multiple correlations for the communalities.
    show_legend : bool
        Whether to draw a legend.
    sim : bool
        Draw normal data as well as resampling `x`.
    quant : float
        An eigenvalue counts if it is above this quantile of those of normal data or, without
        `sim`, of resampled data.
    cor, use : str
        The kind of correlation and the treatment of missing values, as in `fa`.
    plot : bool
        Draw the scree plot.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    Parallel
        With the suggestions ``nfact`` and ``ncomp``, the eigenvalues ``fa_values`` and
        ``pc_values``, and the means of the random ones: ``fa_sim``, ``fa_simr``, ``pc_sim`` and
        ``pc_simr``.

    Examples
    --------
    >>> from rparity import data, set_seed
    >>> set_seed(1)
    >>> fit = fa_parallel(data("mtcars"), fa="pc")  # doctest: +ELLIPSIS
    Parallel analysis suggests that ... the number of components =  2...
    """
    refuse_unless_default("fa_parallel", error_bars=(error_bars, False), se_bars=(se_bars, False))
    fm = known_method("fa_parallel", fm)
    wanted, smc = match_choice(fa, list(_SUBJECTS), "fa"), as_flag(SMC, "SMC")
    data = read_correlations(x, n_obs, use, cor)
    data.require_full_rank()
    if math.isnan(data.n_obs):
        warn(
            "It seems as if you are using a correlation matrix, but have not specified the number "
            "of cases. The number of subjects is arbitrarily set to be 100"
        )
        data = replace(data, n_obs=100)
    count, p = as_count(nfactors, "nfactors", least=1), len(data.values)
    if count >= p or data.n_obs <= p:
        raise ValueError(f"{p} variables need more than {p} rows, and fewer than {p} factors")

    def correlate(values: Floats) -> Floats:
        return read_correlations(values, None, use, cor).values

    fit = parallel_analysis(
        data,
        correlate,
        partial(factor_eigenvalues, fm=fm, nfactors=count, smc=smc),
        wanted,
        as_count(n_iter, "n_iter", least=1),
        as_flag(sim, "sim"),
        as_number(quant, "quant"),
    )
    if as_flag(plot, "plot"):
        _draw(fit, wanted, main, ylabel, as_flag(show_legend, "show_legend"), ax)
    print(fit.verdict())
    return fit


def _draw(
    fit: Parallel, wanted: str, main: str, ylabel: str | None, has_legend: bool, ax: Axes | None
) -> None:
    kinds = ["pc", "fa"] if wanted == "both" else [wanted]
    numbers = np.arange(1, len(fit.pc_values) + 1)
    curves = []  # of a label, values, colour, symbol and line type
    for kind in kinds:
        curves.append((f"{kind.upper()}  Actual Data", f"{kind}_values", "blue", kind, "solid"))
        for source, (word, dashes) in _RANDOM_LINES.items():
            if np.ndim(fit[name := f"{kind}_{source}"]):
                curves.append((f"{kind.upper()}  {word} Data", name, "red", "", dashes))
    heights = np.concatenate([fit[name] for _, name, *_ in curves])
    subject = {"both": "Factor/Component", "fa": "Factor", "pc": "Component"}[wanted]
    titles = {"main": main, "xlab": f"{subject} Number", "ylab": ylabel or _SUBJECTS[wanted]}
    ax = draw(numbers[[0, -1]], [heights.min(), heights.max()], type="n", ax=ax, **titles)
    for _, name, colour, kind, dashes in curves:
        marks = {"type": "b", "pch": _SYMBOLS[kind]} if kind else {"type": "l"}
        points(numbers, fit[name], col=colour, lty=dashes, ax=ax, **marks)
    abline(h=1, ax=ax)
    if has_legend:
        labels, _, colours, marked, line_types = map(list, zip(*curves, strict=True))
        symbols = [_SYMBOLS.get(kind, math.nan) for kind in marked]
        legend("topright", legend=labels, col=colours, pch=symbols, lty=line_types, ax=ax)
