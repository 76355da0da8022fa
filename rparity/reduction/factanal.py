"""``factanal``: maximum-likelihood factor analysis."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.linalg.centred_products import project
from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.optimisers.bounded_bfgs import Minimum
from rparity.numerics.stream import uniforms
from rparity.numerics.types import Data, Floats
from rparity.reduction.covariance_input import Moments
from rparity.reduction.factor_likelihood import factor_loadings, fit_uniquenesses
from rparity.reduction.gpa_rotation import Varimax, oblimin, quartimax, quartimin
from rparity.reduction.loadings import Loadings, format_loadings
from rparity.reduction.model_frame import ModelFrame, refuse_without_formula
from rparity.reduction.rotation import promax_matrix, varimax_matrix
from rparity.values.arguments import as_count, as_number, match_choice, r_function, refuse_argument
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import numbered, per_row, r_matrix
from rparity.values.numbers import format_number, format_numbers, round_r, signif
from rparity.values.printing import format_matrix, format_vector
from rparity.values.result import Result, component

_NUMERIC_ONLY = "factor analysis applies only to numerical variables"
_ROTATIONS: dict[str, Callable[..., Floats]] = {"varimax": varimax_matrix, "promax": promax_matrix}
_OF_GPAROTATION: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (Varimax, quartimax, oblimin, quartimin)
}
_CONTROLS: dict[str, Any] = {
    "nstart": 1,
    "trace": False,
    "lower": 0.005,
    "opt": None,
    "rotate": None,
}
_CRITERIA = pd.Index(["objective", "counts.function", "counts.gradient"])


class Factanal(Result):
    """R's ``factanal`` object."""

    r_class = ("factanal",)

    converged: bool
    loadings: Loadings  # (p, factors)
    uniquenesses: pd.Series
    correlation: pd.DataFrame
    criteria: pd.Series  # the objective, and how often it was evaluated
    factors: int
    dof: int
    method: str = "mle"
    rotmat: Floats | None = component(optional=True, default=None)
    na_action: pd.Series | None = component(optional=True, default=None)
    scores: Any = component(optional=True, default=None)  # (n, factors)
    STATISTIC: float | None = component(optional=True, default=None)
    PVAL: float | None = component(optional=True, default=None)
    n_obs: int | float  # NA if unknown
    call: str = ""

    @r_function
    def format(self, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> str:
        rounded = pd.Series(round_r(self.uniquenesses, digits), self.uniquenesses.index)
        return (
            f"\nCall:\n{self.call}\n\nUniquenesses:\n{format_vector(rounded)}\n"
            f"{format_loadings(self.loadings, digits, cutoff, sort)}\n"
            f"{self._format_correlations(digits)}\n{self._format_test()}"
        )

    def _format_correlations(self, digits: int) -> str:
        if self.rotmat is None:
            return ""
        correlations = np.linalg.inv(self.rotmat.T @ self.rotmat)
        if np.allclose(correlations, np.eye(self.factors), rtol=0, atol=1.5e-8):
            return ""
        names = numbered("Factor", self.factors)
        table = format_matrix(r_matrix(correlations, names, names), digits)
        return f"\nFactor Correlations:\n{table}\n"

    def _format_test(self) -> str:
        if self.STATISTIC is None:
            fit = format_number(float(round_r(self.criteria.iloc[0], 4)))
            return f"The degrees of freedom for the model is {self.dof} and the fit was {fit} "
        subject = "1 factor is" if self.factors == 1 else f"{self.factors} factors are"
        return (
            f"Test of the hypothesis that {subject} sufficient.\n"
            f"The chi square statistic is {format_number(float(round_r(self.STATISTIC, 2)))} "
            f"on {self.dof} degree{'s' * (self.dof != 1)} of freedom.\n"
            f"The p-value is {format_number(float(signif(self.PVAL, 3)))} "
        )


@r_function
@one_blas_thread()
def factanal(
    x: Data = None,
    factors: int | None = None,
    data: Data = None,
    covmat: Data = None,
    n_obs: float = math.nan,
    subset: Data = None,
    na_action: Any = None,
    start: Data = None,
    scores: str = "none",
    rotation: str | Callable[..., Any] = "varimax",
    control: Mapping[str, Any] | None = None,
    **controls: Any,
) -> Factanal:
    """Fit common factors by maximum likelihood, as R's ``stats::factanal`` does.

    Parameters
    ----------
    x : DataFrame, matrix or formula
        At least three numeric columns without missing values; or text such as ``"~ a + b + c"``.
    factors : int
        How many factors to fit.
    data : DataFrame, optional
        Holds a formula's columns.
    covmat : matrix or dict, optional
        Covariances or correlations to use in place of `x`, or a dict of ``cov`` and ``n_obs``.
    n_obs : int, optional
        The number of rows behind `covmat`, which the test needs.
    subset, na_action : optional
        With a formula, as for `prcomp`.
    start : vector or matrix, optional
        Uniquenesses to start from, a column for each attempt.
    scores : {"none", "regression", "Bartlett"}
        How to estimate each row's values of the factors, if at all.
    rotation : str or function
        ``"varimax"``, ``"promax"``, ``"none"``, or one that R has once GPArotation is attached:
        ``"Varimax"``, ``"quartimax"``, ``"oblimin"`` or ``"quartimin"``.
        A function takes the loadings, and returns new ones or a result such as `varimax`'s.
    control : dict, optional
        ``nstart`` (the number of starts), ``lower`` (the least uniqueness, 0.005), ``trace``,
        ``rotate`` (a dict of the rotation's arguments) and ``opt`` (a dict of the optimiser's
        ``maxit``, ``factr`` and ``lmm``).
    **controls
        The same, as plain arguments.

    Returns
    -------
    Factanal
        With ``converged``, ``loadings``, ``uniquenesses``, ``correlation``, ``criteria``,
        ``factors``, ``dof``, ``method``, ``rotmat``, ``scores``, ``STATISTIC``, ``PVAL``,
        ``n_obs`` and ``call``.

    References
    ----------
    Lawley, D. N. and Maxwell, A. E. (1971). Factor Analysis as a Statistical Method. Butterworths.

    Examples
    --------
    >>> from rparity import data
    >>> round(factanal(data("mtcars").iloc[:, :6], 2).PVAL, 4)
    0.0707
    """
    scores = match_choice(scores, ("none", "regression", "Bartlett"), "scores")
    settings = _settings(dict(control or {}) | controls)
    model = None
    if isinstance(x, str):
        model = ModelFrame.of(x, data, subset, na_action, _NUMERIC_ONLY)
    else:
        refuse_without_formula("factanal", data=data, subset=subset, na_action=na_action)
    rows, moments = _read(model.rows if model else x, covmat, n_obs)
    if rows is None and scores != "none":
        raise ValueError("requested scores without an 'x' matrix")
    count, dof = _degrees_of_freedom(len(moments.covariance), factors)
    correlation, spreads = moments.standardised("non-finite value supplied by optim")
    best = _best_fit(correlation, count, start, settings)
    loadings, rotmat = _rotated(factor_loadings(correlation, best.x, count)[1], rotation, settings)
    names, variables = numbered("Factor", count), moments.variables
    fit = Factanal(
        converged=True,
        loadings=Loadings.of(loadings, variables, names),
        uniquenesses=pd.Series(best.x, variables, copy=False),
        correlation=r_matrix(correlation, variables, variables),
        criteria=pd.Series(np.array([best.value, *[best.evaluations] * 2]), _CRITERIA.view()),
        factors=count,
        dof=dof,
        rotmat=rotmat,
        n_obs=math.nan if moments.n_obs is None else moments.n_obs,
    )
    if rotation in _OF_GPAROTATION and rotmat is not None:  # R's promax notes none
        covariance = np.linalg.inv(rotmat.T @ rotmat)
        fit.loadings.with_covariance(covariance)
        loadings = loadings @ covariance if scores == "regression" else loadings
    if rows is not None and moments.centres is not None and scores != "none":
        weights = _score_weights(scores, correlation, loadings, best.x) / spreads[:, None]
        fit.scores = per_row(project(rows.values, moments.centres, weights), rows.index, names)
    if model:
        fit.scores, fit.na_action = model.scores(fit.scores), model.na_action
    if moments.n_obs is not None and dof:
        from scipy.special import chdtrc

        fit.STATISTIC = (moments.n_obs - 1 - (2 * len(best.x) + 5) / 6 - 2 * count / 3) * best.value
        fit.PVAL = float(chdtrc(dof, max(fit.STATISTIC, 0)))
    return fit


def _settings(given: dict[str, Any]) -> dict[str, Any]:
    for name in given.keys() - _CONTROLS.keys():
        refuse_argument("factanal", name, f"its controls are {', '.join(_CONTROLS)}")
    settings = _CONTROLS | given
    for name in dict(settings["opt"] or {}).keys() - {"maxit", "factr", "lmm"}:
        refuse_argument("factanal", f"opt${name}", "the optimiser takes maxit, factr and lmm")
    if not 0 < as_number(settings["lower"], "lower") < 1:
        raise ValueError(f"'lower' must lie between 0 and 1 (got {settings['lower']})")
    return settings


def _read(x: Data, covmat: Data, n_obs: Any) -> tuple[DataMatrix | None, Moments]:
    if covmat is not None:
        moments = Moments.given(covmat)
        if moments.n_obs is None and not pd.isna(n_obs):
            moments = replace(moments, n_obs=as_count(n_obs, "n_obs", least=1))
        return None, moments
    if x is None:
        raise TypeError("neither 'x' nor 'covmat' supplied")
    rows = as_data_matrix(x, refusal=_NUMERIC_ONLY)
    if rows.shape[0] < 2:
        raise ValueError(f"non-finite value supplied by optim: 'x' has {rows.shape[0]} rows")
    return rows, Moments.of_data(rows)


def _degrees_of_freedom(p: int, factors: Any) -> tuple[int, int]:
    if p < 3:
        raise ValueError(f"factor analysis requires at least three variables (got {p})")
    if factors is None:
        raise TypeError('argument "factors" is missing, with no default')
    count = as_count(factors, "factors", least=1)
    dof = ((p - count) ** 2 - p - count) // 2
    if dof < 0 or count >= p:
        subject = "1 factor is" if count == 1 else f"{count} factors are"
        raise ValueError(f"{subject} too many for {p} variables")
    return count, dof


def _best_fit(correlation: Floats, factors: int, start: Data, settings: dict[str, Any]) -> Minimum:
    p = len(correlation)
    if not np.isfinite(correlation).all():
        raise ValueError("non-finite value supplied by optim: the covariances overflow")
    sizes = np.linalg.eigvalsh(correlation)
    if sizes[0] <= 4 * np.finfo(np.float64).eps * sizes[-1]:
        raise ValueError(
            "system is computationally singular: a variable is a linear function of the others, "
            "or there are too few rows"
        )
    if start is None:
        drawn = uniforms(as_count(settings["nstart"], "nstart", least=1) - 1)
        usual = (1 - 0.5 * factors / p) / np.linalg.inv(correlation).diagonal()
        starts = [usual, *(np.full(p, level) for level in drawn)]
    else:
        given = as_data_matrix(start, name="start")
        if given.shape[0] != p:
            raise ValueError(f"'start' must have {p} rows (got {given.shape[0]})")
        given.require_finite("non-finite value supplied by optim")
        starts = list(given.by_column())
    fits = []
    for number, point in enumerate(starts, start=1):
        fit = fit_uniquenesses(
            correlation, factors, point, settings["lower"], settings["opt"] or {}
        )
        if settings["trace"]:
            shown = " ".join(format_numbers(round_r(fit.x, 4)))
            print(f"start {number} value: {format_number(fit.value)} uniqs: {shown} ")
        fits += [fit] * fit.converged
    if not fits:
        which = "this starting value" if len(starts) == 1 else "these starting values"
        raise ValueError(f"unable to optimize from {which}: try a larger 'lower' or 'nstart'")
    return min(fits, key=lambda fit: fit.value)


def _rotated(
    loadings: Floats, rotation: Any, settings: dict[str, Any]
) -> tuple[Floats, Floats | None]:
    """Return the rotated loadings, in R's order and signs, and the matrix that gives them."""
    loadings = loadings @ _ordering(loadings)
    options = dict(settings["rotate"] or {})
    if rotation == "none":
        return loadings, None
    if not callable(rotation) and rotation not in _ROTATIONS | _OF_GPAROTATION:
        choices = ", ".join(_ROTATIONS | _OF_GPAROTATION)
        raise ValueError(f'could not find function "{rotation}": choose {choices} or none')
    if loadings.shape[1] == 1:
        return loadings, None
    if callable(rotation):
        made = rotation(loadings, **options)
        parts = dict(made) if isinstance(made, Result | Mapping) else {"loadings": made}
        loadings, turn = np.asarray(parts["loadings"], dtype=np.float64), parts.get("rotmat")
    elif rotation in _OF_GPAROTATION:
        turn = np.linalg.inv(_OF_GPAROTATION[rotation](loadings, **options).Th).T
        loadings = loadings @ turn
    else:
        turn = _ROTATIONS[rotation](loadings, **options)
        loadings = loadings @ turn
    ordering = _ordering(loadings)
    return loadings @ ordering, None if turn is None else np.asarray(turn) @ ordering


def _ordering(loadings: Floats) -> Floats:
    """Return the matrix that sorts the columns by size, and makes each one's sum positive."""
    signs = np.diag(np.where(loadings.sum(axis=0) < 0, -1.0, 1.0))
    return signs[:, np.argsort(-(loadings * loadings).sum(axis=0), kind="stable")]


def _score_weights(kind: str, correlation: Floats, loadings: Floats, uniquenesses: Floats) -> Any:
    if kind == "regression":
        return np.linalg.solve(correlation, loadings)
    weighted = loadings / uniquenesses[:, None]
    return np.linalg.solve(loadings.T @ weighted, weighted.T).T
