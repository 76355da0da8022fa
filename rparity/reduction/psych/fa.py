"""psych's ``fa``: exploratory factor analysis."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.scale import scale
from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.types import Data, Floats
from rparity.reduction.loadings import Loadings
from rparity.reduction.psych.correlation_input import read_correlations
from rparity.reduction.psych.extraction import (
    NEED_INVERSE,
    PREFIXES,
    eigenvalues,
    extract,
    known_method,
)
from rparity.reduction.psych.pattern import Pattern, known_rotation, rotated
from rparity.reduction.psych.principal import Solution
from rparity.reduction.psych.report import (
    format_rmsea,
    format_solution,
    probability,
    rounded,
    rounded_table,
)
from rparity.reduction.psych.result import echoing, optional, refuse_unless_default
from rparity.reduction.psych.scores import SCORINGS, filled, score_weights, standard_scores
from rparity.reduction.psych.statistics import FitStatistics, determinacy, fit_statistics
from rparity.values.arguments import (
    as_count,
    as_flag,
    as_number,
    match_choice,
    r_function,
    refuse_argument,
)
from rparity.values.conditions import message, warn
from rparity.values.data_matrix import DataMatrix
from rparity.values.labels import numbered, r_matrix

_FILLINGS = ("none", "median", "mean")
_ADEQUACY = [
    "Correlation of (regression) scores with factors  ",
    "Multiple R square of scores with factors ",
    "Minimum correlation of possible factor scores ",
]


class Fa(Solution):
    """The result of psych's ``fa``."""

    r_class = ("psych", "fa")

    hyperplane: Any = optional()  # for each factor, how many loadings are near 0
    communalities: Any = optional()  # where the search ended; for principal axes, only their sum
    e_values: Floats = optional()  # the eigenvalues of the correlations
    model: pd.DataFrame = optional()
    fm: str = optional()
    communality_iterations: Floats | None = optional()
    method: str | bool = optional()
    R2_scores: pd.Series = optional()
    np_obs: pd.DataFrame | None = optional()
    ECV: Any = optional()

    def format(
        self, digits: int = 2, *, cut: float = 0, sort: bool = False, cutoff: Any = None
    ) -> str:
        """Return R's text. As in R, `cutoff` hides nothing: that is the work of `cut`."""
        determined = np.asarray(self.R2)
        quality = np.array([np.sqrt(determined), determined, 2 * determined - 1])
        return "\n".join(
            [
                f"Factor Analysis using method =  {self.fm}",
                format_solution(self, "factor", digits, cut, sort),
                *self._format_tests(digits),
                f"Fit based upon off diagonal values = {rounded(self.fit_off, digits)}",
                "Measures of factor score adequacy             ",
                rounded_table(r_matrix(quality, _ADEQUACY, self.loadings.columns), digits),
            ]
        )

    def _format_tests(self, digits: int) -> list[str]:
        def shown(name: str, more: int = 0) -> str:
            value = getattr(self, name)
            return "NA" if value is None else rounded(value, digits + more)

        has_rows = not math.isnan(self.n_obs)
        null = f" with Chi Square =  {shown('null_chisq')}" if has_rows else ""
        lines = [
            f"\ndf null model =  {self.null_dof}  with the objective function =  "
            f"{shown('null_model')}{null}",
            f"df of  the model are {self.dof}  and the objective function was  "
            f"{shown('objective')} ",
            f"\nThe root mean square of the residuals (RMSR) is  {shown('rms')} ",
            f"The df corrected root mean square of the residuals is  {shown('crms')} \n",
        ]
        if has_rows:
            lines += [
                f"The harmonic n.obs is  {rounded(self.nh, 0)} with the empirical chi square  "
                f"{shown('chi')}  with prob <  {probability(self.EPVAL, digits)} ",
                f"The total n.obs was  {self.n_obs}  with Likelihood Chi Square =  "
                f"{shown('STATISTIC')}  with prob <  {probability(self.PVAL, digits)} ",
                f"\nTucker Lewis Index of factoring reliability =  {shown('TLI', 1)}",
            ]
        return lines if self.RMSEA is None else lines + format_rmsea(self, digits)


@r_function
@echoing
@one_blas_thread()
def fa(
    r: Data,
    nfactors: int = 1,
    n_obs: float = math.nan,
    n_iter: int = 1,
    rotate: str = "oblimin",
    scores: str | bool = "regression",
    residuals: bool = False,
    SMC: bool = True,
    covar: bool = False,
    missing: bool = False,
    impute: str = "none",
    min_err: float = 0.001,
    max_iter: int = 50,
    symmetric: bool = True,
    warnings: bool = True,
    fm: str = "minres",
    alpha: float = 0.1,
    p: float = 0.05,
    oblique_scores: bool = False,
    np_obs: Data = None,
    use: str = "pairwise",
    cor: str = "cor",
    *,
    hyper: float = 0.15,
    Grice: bool = False,
    normalize: bool | None = None,
    eps: float = 1e-5,
) -> Fa:
    """Fit common factors and rotate them, as R's ``psych::fa`` does.

    The default method is that of Harman and Jones (1966), *Psychometrika* 31, 351-368, and the
    default rotation that of Jennrich and Sampson (1966), *Psychometrika* 31, 313-323.

    Parameters
    ----------
    r : DataFrame or matrix
        Numeric data, or a symmetric matrix of their correlations or covariances.
    nfactors : int
        How many factors to fit.
    n_obs : int, optional
        The number of rows behind a matrix of correlations, which the tests need.
    n_iter, symmetric, p, np_obs : optional
        Only their defaults: there are no bootstrapped limits.
    rotate : str
        ``"none"``; the orthogonal ``"varimax"``, ``"Varimax"``, ``"quartimax"``, ``"equamax"``,
        ``"bentlerT"`` and ``"geominT"``; or the oblique ``"oblimin"``, ``"quartimin"``,
        ``"promax"``, ``"Promax"``, ``"simplimax"``, ``"bentlerQ"`` and ``"geominQ"``. Only
        ``"varimax"`` and ``"promax"`` give each variable unit length first.
    scores : str
        How to estimate the scores: a `method` of `factor_scores`. ``"none"`` gives none.
        True and False both stand for regression, as in R.
    covar : bool
        Factor the covariances, and not the correlations.
    missing : bool
        Fill missing values before scoring: with medians, unless `impute` is ``"mean"``.
    impute : {"none", "median", "mean"}
        Unless it is ``"none"``, every row gets scores, and these are scaled to variance 1.
    residuals : bool
        Without effect, as in R: the result always holds ``residual``.
    SMC : bool
        Start principal axes from the squared multiple correlations, and not from 1.
    min_err, max_iter : numbers
        Principal axes stop when the total communality changes by less, or after so many rounds.
    warnings : bool
        Say when principal axes reach `max_iter`. A communality above 1 always gives a warning.
    fm : {"minres", "pa", "ml", "uls", "ols", "wls", "gls"}
        Least residuals, iterated principal axes, maximum likelihood, or unweighted, ordinary,
        weighted or generalised least squares.
    alpha : float
        One minus the confidence of the limits of the RMSEA.
    oblique_scores : bool
        Score from the pattern alone, as if the factors were uncorrelated.
    use : str
        How `cor` treats missing values. A row that has one gets missing scores.
    cor : {"cor", "spearman", "kendall", "cov"}
        The kind of correlation, or covariances.
    hyper : float
        Loadings below this size count in ``hyperplane``.
    Grice : bool
        Find ``R2`` from the observed correlations, and not from the model's.
    normalize, eps : optional
        For a rotation of GPArotation, as in `GPForth`. As in R, ``"varimax"`` passes over them.

    Returns
    -------
    Fa
        With ``loadings``, ``communality``, ``uniquenesses``, ``Vaccounted``, ``scores``, ``Phi``
        after an oblique rotation, and R's measures of fit, such as ``TLI``, ``RMSEA`` and ``BIC``.
        ``print_r(fit, cut=0.3, sort=True)`` hides small loadings and sorts them.

    Examples
    --------
    >>> from rparity import data
    >>> round(fa(data("mtcars").iloc[:, :7], 2).TLI, 2)
    0.94
    """
    refuse_unless_default(
        "fa",
        n_iter=(n_iter, 1),
        symmetric=(symmetric, True),
        p=(p, 0.05),
        np_obs=(np_obs, None),
    )
    fm = known_method("fa", fm)
    method = "regression" if scores in (True, False, "none") else scores
    if method not in SCORINGS:
        refuse_argument("fa", f"scores={scores}", f"choose one of {', '.join(SCORINGS)}")
    covar, impute = as_flag(covar, "covar"), match_choice(impute, _FILLINGS, "impute")
    data = read_correlations(r, n_obs, use, "cov" if covar else cor, covar=covar)
    data.require_full_rank_of_covariances()
    if fm in NEED_INVERSE or method in ("tenBerge", "Anderson"):
        data.require_full_rank()
    k, variables = data.count_factors(nfactors, may_be_all=fm in ("minres", "uls")), data.variables
    limits = as_number(min_err, "min_err"), as_count(max_iter, "max_iter", least=1)
    found = extract(data.values, k, fm, as_flag(SMC, "SMC"), *limits)
    if found.totals is not None and len(found.totals) == limits[1] and warnings:
        message("maximum iteration exceeded")
    loadings = np.where(found.loadings == 0, 1e-15, found.loadings)  # an empty factor can turn
    model = loadings @ loadings.T
    communality = model.diagonal().copy()
    pattern = rotated(
        loadings,
        known_rotation("fa", rotate, k),
        PREFIXES[fm],
        are_factors=True,
        normalize=normalize,
        eps=eps,
    )
    names, counts = pattern.names, data.pair_counts()
    stats = fit_statistics(data, pattern, variables, counts, as_number(alpha, "alpha"), bool(Grice))
    if communality.max() > 1 and not (covar or cor == "cov"):
        warn("An ultra-Heywood case was detected.  Examine the results carefully")
    stats["r_scores"] = stats["r_scores"].to_numpy()
    is_plain = as_flag(oblique_scores, "oblique_scores")
    scored = Pattern(pattern.loadings, names) if is_plain else pattern
    # R scores from the input itself: a matrix as it was given, or the usual correlations of data.
    rows = data.rows
    if rows is not None and as_flag(missing, "missing"):
        rows = filled(rows, impute)
    is_same = (
        rows is data.rows and rows is not None and (cor, use, covar) == ("cor", "pairwise", False)
    )
    basis = data if is_same else read_correlations(r if rows is None else rows.values, covar=True)
    weights = score_weights(method, basis.values, scored)
    ended_at: Any = pd.Series(
        found.communalities, numbered("V", len(model)) if variables is None else variables
    )
    if found.totals is not None:
        ended_at = float(found.totals[-1])
    variances = pattern.variance_table(data.values.trace())
    near_zero = (np.abs(pattern.loadings) < as_number(hyper, "hyper")).sum(axis=0)
    fit = Fa.of(
        {
            **stats,
            "weights": r_matrix(weights, variables, names),
            "stats": FitStatistics.of(stats | {"weights": stats["weights"].to_numpy()}),
            "rotation": rotate,
            "hyperplane": pd.Series(near_zero, names) if k > 1 else int(near_zero[0]),
            "communality": pd.Series(communality, data.side),
            "communalities": ended_at,
            "uniquenesses": pd.Series(data.values.diagonal() - communality, data.diagonal_names),
            "values": found.values,
            "e_values": eigenvalues(data.values),
            "loadings": Loadings.of(pattern.loadings, variables, names),
            "model": r_matrix(model, data.side, data.side),
            "fm": fm,
            "rot_mat": pattern.turn,
            "Phi": None if pattern.phi is None else r_matrix(pattern.phi, names, names),
            "Structure": Loadings.of(pattern.structure.copy(), variables, names),
            "communality_iterations": found.totals,
            "method": scores,
            "scores": None if rows is None else _scores(rows, weights, names, impute != "none"),
            "R2_scores": pd.Series(determinacy(data.values, scored, bool(Grice)), names),
            "r": data.labelled(data.values),
            "np_obs": None if counts is None else data.labelled(counts),
            "fn": "fa",
            "Vaccounted": variances,
            "ECV": variances.iloc[-1].rename(None) if k > 1 else float(variances.iloc[-1, 0]),
        }
    )
    if scores == "none":
        fit["weights"], fit["scores"], fit["R2.scores"] = None, None, math.nan
    return fit


def _scores(rows: DataMatrix, weights: Floats, names: pd.Index, for_all: bool) -> Any:
    """Return the scores. Those `for_all` rows are scaled means of each row's known terms."""
    if not for_all:
        return standard_scores(rows, weights, names)
    sums = standard_scores(filled(rows, "mean"), weights, names, rows)
    with np.errstate(invalid="ignore"):
        return scale(sums / (~np.isnan(rows.values)).sum(axis=1, keepdims=True))
