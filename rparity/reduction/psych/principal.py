"""psych's ``principal``: principal components, scaled and rotated as factors are."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.linalg.singular import MOST_EXACT
from rparity.numerics.types import Data, Floats
from rparity.reduction.algebra import AS_IN_R, QUICK
from rparity.reduction.loadings import Loadings
from rparity.reduction.psych.correlation_input import is_singular, read_correlations
from rparity.reduction.psych.pattern import OBLIQUE, known_rotation, rotated
from rparity.reduction.psych.report import format_solution, probability, rounded
from rparity.reduction.psych.result import echoing, optional
from rparity.reduction.psych.scores import centred_scores, filled, standard_scores
from rparity.reduction.psych.statistics import Fit, FitStatistics, fit_statistics
from rparity.values.arguments import as_count, as_flag, match_choice, r_function
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import predict
from rparity.values.labels import r_matrix

_PREFIXES = {"none": "PC"} | dict.fromkeys(OBLIQUE, "TC")
_SINGULAR, _TINY_EIGENVALUE, _TINY_REST = 1e-10, 1e-3, 0.05  # beside an average eigenvalue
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

    def format(
        self, digits: int = 2, *, cut: float = 0, sort: bool = False, cutoff: Any = None
    ) -> str:
        """Return R's text. As in R, `cutoff` hides nothing: that is the work of `cut`."""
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
    *,
    normalize: bool | None = None,
    eps: float = 1e-5,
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
    rotate : str
        How to rotate the components. The choices are those of `fa`.
    n_obs : int, optional
        The number of rows behind a matrix of correlations, which the tests need.
    covar : bool
        Keep a matrix of covariances as it is. As in R, data are still correlated unless `cor` is
        ``"cov"``, but their scores are those of the unscaled columns.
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
    cor : {"cor", "spearman", "kendall", "cov"}
        The kind of correlation, or covariances.
    normalize, eps : optional
        For the rotation, as in `varimax` or `GPForth`.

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
    covar = as_flag(covar, "covar")
    data = read_correlations(r, n_obs, use, cor, covar=covar)
    data.require_full_rank_of_covariances()
    p = len(data.values)
    k = as_count(nfactors, "nfactors", least=0) or p
    if k > p:
        raise ValueError(f"subscript out of bounds: {p} variables have no {k} components")
    turn, algebra = known_rotation("principal", rotate, k), QUICK
    values, vectors = algebra.eigen(data.values)
    if _shows_rounding(data.values, values, k):
        data, algebra = read_correlations(r, n_obs, use, cor, covar=covar, to_the_bit=True), AS_IN_R
        values, vectors = algebra.eigen(data.values)
    if values[k - 1] <= 1e-12 * values[0]:
        raise ValueError(
            f"these correlations hold fewer than {k} components: a variable is a linear function "
            "of the others, or there are too few rows"
        )
    axes = vectors[:, :k] * np.sqrt(values[:k])
    pattern = rotated(
        axes,
        turn,
        _PREFIXES.get(turn, "RC"),
        are_factors=False,
        algebra=algebra,
        normalize=normalize,
        eps=eps,
    )
    names, variables = pattern.names, data.side
    stats = fit_statistics(data, pattern, variables, algebra=algebra)
    communality = algebra.row_sums(axes * axes)
    basis = pattern.structure if as_flag(oblique_scores, "oblique_scores") else pattern.loadings
    rows = data.rows if as_flag(scores, "scores") else None
    if rows is None:
        weights = stats["weights"].to_numpy(copy=True)
    elif values[-1] < _SINGULAR * values.mean() and is_singular(data.values):
        warn("The matrix is not positive semi-definite, scores found from Structure loadings")
        weights = basis.copy()
    else:
        weights = algebra.solve(data.values, basis)
    fit = Principal.of(
        {
            "values": values,
            "rotation": rotate,
            "n_obs": data.n_obs,
            "communality": pd.Series(communality, data.variables),
            "loadings": Loadings.of(pattern.loadings, variables, names),
            **({"residual": stats["residual"]} if as_flag(residuals, "residuals") else {}),
            "fit": stats["fit"],
            "fit_off": stats["fit_off"],
            "fn": "principal",
            "Phi": None if pattern.phi is None else r_matrix(pattern.phi, names, names),
            "Call": "",
            "uniquenesses": pd.Series(data.values.diagonal() - communality, data.diagonal_names),
            "complexity": stats["complexity"],
            "stats": FitStatistics.of(stats),
            **{name: stats.get(name) for name in _TESTS},
            "weights": r_matrix(weights, data.variables, names),
            "r_scores": stats["r_scores"],
            "rot_mat": pattern.turn,
            "Vaccounted": pattern.variance_table(data.values.trace()),
            "r": data.labelled(data.values),
            "Structure": Loadings.of(basis.copy(), variables, names),
        }
    )
    if rows is not None:
        if as_flag(missing, "missing"):
            rows = filled(rows, match_choice(impute, ("median", "mean"), "impute"))
        is_unscaled = covar or cor == "cov"
        fit.scores = (centred_scores if is_unscaled else standard_scores)(rows, weights, names)
    return fit


def _shows_rounding(r: Floats, eigenvalues: Floats, k: int) -> bool:
    """Tell whether R's last bits show in its result, and whether following them pays.

    The weights magnify them if an eigenvalue is tiny. The residuals and ``R2`` consist of them if
    the components leave next to nothing, and so does ``R2`` for covariances.
    """
    shares = eigenvalues / eigenvalues.mean()
    is_delicate = shares[-1] < _TINY_EIGENVALUE or shares[k:].sum() < _TINY_REST
    is_delicate |= not np.allclose(r.diagonal(), 1)
    return bool((is_delicate and len(shares) <= MOST_EXACT) or shares[-1] < _SINGULAR)


@predict.register
def predict_psych(object: Solution, data: Data, old_data: Data = None) -> Any:
    """Score new rows, which are standardised by `old_data` or, without it, by themselves."""
    weights, is_one_row = object.weights, np.ndim(data) == 1
    rows = as_data_matrix([list(data)] if is_one_row else data, name="data")
    old = None if old_data is None else as_data_matrix(old_data, name="old_data")
    for given in (rows, rows if old is None else old):
        if given.shape[1] != len(weights):
            raise ValueError(
                f"non-conformable arguments: the fit has {len(weights)} variables, "
                f"but the data have {given.shape[1]}"
            )
    return standard_scores(rows, np.asarray(weights), weights.columns, old)
