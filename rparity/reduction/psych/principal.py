"""psych's ``principal``: principal components, scaled and rotated as factors are."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.types import Data, Floats
from rparity.reduction.loadings import Loadings
from rparity.reduction.psych.correlation_input import read_correlations
from rparity.reduction.psych.pattern import check_rotation, rotated
from rparity.reduction.psych.report import format_solution, probability, rounded
from rparity.reduction.psych.result import echoing, optional, refuse_unless_default
from rparity.reduction.psych.statistics import Fit, FitStatistics, fit_statistics
from rparity.values.arguments import as_count, as_flag, match_choice, r_function
from rparity.values.labels import r_matrix

_PREFIXES = {"none": "PC", "oblimin": "TC"}
_TESTS = (
    *("valid", "chi", "EPVAL", "R2", "objective", "residual", "rms", "factors", "dof"),
    *("null_dof", "null_model", "criteria", "STATISTIC", "PVAL"),
)


class Solution(Fit):
    """What the results of `principal` and `fa` share."""

    values: Floats = optional()
    rotation: str = optional()
    communality: pd.Series = optional()
    uniquenesses: pd.Series = optional()
    loadings: Loadings = optional()  # (p, factors)
    Structure: Loadings = optional()
    Phi: pd.DataFrame | None = optional()  # the correlations of oblique factors
    rot_mat: Floats | None = optional()
    Vaccounted: pd.DataFrame = optional()
    stats: FitStatistics = optional()
    scores: Any = optional()  # (n, factors)
    r: pd.DataFrame = optional()
    fn: str = optional()


class Principal(Solution):
    """The result of psych's ``principal``."""

    r_class = ("psych", "principal")

    def format(self, digits: int = 2, *, cut: float = 0, sort: bool = False) -> str:
        lines = [
            "Principal Components Analysis",
            format_solution(self, "component", digits, cut, sort),
            f"\nThe root mean square of the residuals (RMSR) is  {rounded(self.rms, digits)} ",
        ]
        if not math.isnan(self.chi):
            lines.append(
                f" with the empirical chi square  {rounded(self.chi, digits)}  "
                f"with prob <  {probability(self.EPVAL, digits)} "
            )
        lines.append(f"\nFit based upon off diagonal values = {rounded(self.fit_off, digits)}")
        return "\n".join(lines)


@r_function
@echoing
@one_blas_thread()
def principal(
    r: Data,
    nfactors: int = 1,
    residuals: bool = False,
    rotate: str = "varimax",
    n_obs: float = math.nan,
    covar: bool = False,
    scores: bool = True,
    missing: bool = False,
    impute: str = "median",
    oblique_scores: bool = True,
    method: str = "regression",
    use: str = "pairwise",
    cor: str = "cor",
) -> Principal:
    """Find principal components and rotate them, as R's ``psych::principal`` does.

    The components are those of Hotelling (1933), *Journal of Educational Psychology* 24, 417-441.
    The loadings are their correlations with the variables, and the scores have variance 1.

    Parameters
    ----------
    r : DataFrame or matrix
        Numeric data, or a symmetric matrix of their correlations or covariances.
    nfactors : int
        How many components to keep; 0 keeps all.
    residuals : bool
        As in R, this only moves ``residual``, which the result always holds, further up.
    rotate : {"varimax", "none", "quartimax", "promax", "Promax", "oblimin"}
        How to rotate the components.
    n_obs : int, optional
        The number of rows behind a matrix of correlations, which the tests need.
    covar : bool
        Only False. For the components of covariances, use `prcomp`.
    scores : bool
        Work out the scores, if `r` holds data.
    missing : bool
        Fill missing values before scoring. Otherwise such a row has missing scores.
    impute : {"median", "mean"}
        What to fill them with.
    oblique_scores : bool
        Weight by the structure of oblique components, and not by their pattern.
    method : str
        Without effect, as in R: components have only one kind of scores.
    use : str
        How `cor` treats missing values.
    cor : {"cor", "spearman", "kendall"}
        The kind of correlation.

    Returns
    -------
    Principal
        With the eigenvalues ``values``, ``loadings``, ``communality``, ``uniquenesses``,
        ``Vaccounted``, ``weights``, ``scores``, ``Phi`` after an oblique rotation, and R's
        measures of fit. ``print_r(fit, cut=0.3, sort=True)`` hides small loadings and sorts them.

    Examples
    --------
    >>> from rparity import data
    >>> principal(data("USArrests"), 2).loadings.loc["Murder"].round(2).tolist()
    [0.94, -0.06]
    """
    refuse_unless_default("principal", covar=(covar, False))
    check_rotation("principal", rotate)
    data = read_correlations(r, n_obs, use, cor)
    data.require_full_rank()
    p = len(data.values)
    k = as_count(nfactors, "nfactors", least=0) or p
    if k > p:
        raise ValueError(f"subscript out of bounds: {p} variables have no {k} components")
    values, vectors = np.linalg.eigh(data.values)
    values = values[::-1].copy()
    axes = vectors[:, ::-1][:, :k] * np.sqrt(values[:k])
    pattern = rotated(
        axes, rotate, "PC" if k == 1 else _PREFIXES.get(rotate, "RC"), are_factors=False
    )
    names, variables = pattern.names, data.variables
    stats, communality = fit_statistics(data, pattern), (axes * axes).sum(axis=1)
    basis = pattern.structure if as_flag(oblique_scores, "oblique_scores") else pattern.loadings
    is_scored = data.rows is not None and as_flag(scores, "scores")
    weights: Any = np.linalg.solve(data.values, basis if is_scored else pattern.structure)
    fit = Principal.of(
        {
            "values": values,
            "rotation": rotate,
            "n_obs": data.n_obs,
            "communality": pd.Series(communality, variables),
            "loadings": Loadings.of(pattern.loadings, variables, names),
            **({"residual": stats["residual"]} if as_flag(residuals, "residuals") else {}),
            "fit": stats["fit"],
            "fit_off": stats["fit_off"],
            "fn": "principal",
            "Phi": None if pattern.phi is None else r_matrix(pattern.phi, names, names),
            "Call": "",
            "uniquenesses": pd.Series(1 - communality, variables),
            "complexity": stats["complexity"],
            "stats": FitStatistics.of(stats),
            **{name: stats.get(name) for name in _TESTS},
            "weights": r_matrix(weights, variables, names),
            "r_scores": stats["r_scores"],
            "rot_mat": pattern.turn,
            "Vaccounted": pattern.variance_table(),
            "r": data.labelled(data.values),
            "Structure": Loadings.of(basis.copy(), variables, names),
        }
    )
    if is_scored:
        filling = match_choice(impute, ("median", "mean"), "impute")
        fit.scores = data.scores(weights, names, filling if as_flag(missing, "missing") else None)
    return fit
