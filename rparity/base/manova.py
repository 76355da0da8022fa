"""``manova``: the analysis of variance of several responses at once."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.anova import Aov, AovSummary, notes_on_effects, summarise_aov
from rparity.base.least_squares import TOLERANCE, LeastSquares
from rparity.base.lm import Qr, decomposition, deleted, model_frame
from rparity.base.model_matrix import Design, design, term_labels
from rparity.numerics.types import Array, Floats, Ints
from rparity.values.arguments import as_flag, as_number, match_choice, r_function
from rparity.values.attributes import set_attribute
from rparity.values.generics import coef, fitted, summary
from rparity.values.labels import r_matrix, r_names
from rparity.values.layout import lay_matrix
from rparity.values.numbers import format_number, format_numbers
from rparity.values.printing import STYLE, format_r
from rparity.values.quartiles import zap_small
from rparity.values.result import Result, component
from rparity.values.vectors import text_vector

_TESTS = ("Pillai", "Wilks", "Hotelling-Lawley", "Roy")


class Manova(Result):
    """A linear model with a column for each response."""

    r_class = ("manova", "maov", "aov", "mlm", "lm")
    coefficients: pd.DataFrame
    residuals: pd.DataFrame
    effects: pd.DataFrame
    rank: int
    fitted_values: pd.DataFrame
    assign: Ints
    qr: Qr
    df_residual: int
    na_action: pd.Series | None = component(optional=True, default=None)
    contrasts: dict[str, str] | None = component(optional=True, default=None)
    xlevels: dict[str, Any]
    call: str = ""
    terms: str  # the formula, with each term written out
    model: Any

    def format(self, digits: int = 7) -> str:
        parts = self.parts(intercept=False)
        squares = np.array([(rows**2).sum(axis=0) for rows, _ in parts.values()])
        cells = np.transpose([format_numbers(own, digits) for own in zap_small(squares).T]).tolist()
        columns = [[*own, str(df)] for own, (_, df) in zip(cells, parts.values(), strict=True)]
        names = r_names(self.residuals.columns) or [f"resp {j + 1}" for j in range(len(cells[0]))]
        errors = (format_number(e, digits) for e in np.sqrt(squares[-1] / self.df_residual))
        lines = [
            f"Call:\n   {self.call}\n\nTerms:",
            lay_matrix(columns, [*names, "Deg. of Freedom"], list(parts)),
            f"\nResidual standard errors: {' '.join(errors)}",
        ]
        return "\n".join([*lines, *notes_on_effects(self)])

    def parts(self, intercept: bool) -> dict[str, tuple[Floats, int]]:
        """Return the effects of each term and then the residuals, with their degrees of freedom."""
        names = ["(Intercept)", *term_labels(self.terms)]
        owners, effects = self.assign[self.qr.pivot[: self.rank] - 1], self.effects.to_numpy()
        found = {
            names[term]: (effects[: self.rank][owners == term], int((owners == term).sum()))
            for term in np.unique(owners)
            if term or intercept
        }
        return found | {"Residuals": (effects[self.rank :], self.df_residual)}


class ManovaSummary(Result):
    """A multivariate test of each term."""

    r_class = ("summary.manova",)
    row_names: Array
    SS: dict[str, Any]  # each term's sums of squares and products
    Eigenvalues: pd.DataFrame
    stats: pd.DataFrame

    def format(self, digits: int = 5) -> str:
        table = self.stats.copy()
        table.attrs = {STYLE: "anova"}
        return format_r(table, digits)


class ResponseTables(dict[str, pd.DataFrame]):
    """R's ``summary.aov`` of several responses: a table for each."""

    r_class = ("summary.aov", "listof")
    note = ""

    def format(self, digits: int = 5) -> str:
        tables = "".join(f"{name} :\n{format_r(table, digits)}\n\n" for name, table in self.items())
        return (tables + self.note).removesuffix("\n")

    def __repr__(self) -> str:
        return self.format()


@r_function
def manova(formula: str, data: Any) -> Manova:
    """Fit several responses to the same terms, as R's ``stats::manova`` does.

    Parameters
    ----------
    formula : str
        As in `lm`, with ``cbind(a, b)`` or the name of a matrix on the left.
    data : DataFrame or dict
        Rows with a missing value are left out.

    Returns
    -------
    Manova
        `summary` tests each term, and ``r.summary_aov`` gives a table for each response.

    References
    ----------
    Krzanowski, W. J. (1988). Principles of Multivariate Analysis: A User's Perspective.

    Examples
    --------
    >>> from rparity import data
    >>> fit = manova("cbind(Sepal.Length, Sepal.Width) ~ Species", data("iris"))
    >>> float(summary(fit, test="Wilks").stats.loc["Species", "Wilks"].round(5))
    0.16654
    """
    found = design(formula, data, drop_levels=True)
    responses = dict(list(found.variables.items())[: found.responses])
    for name, array in responses.items():
        if array.mode in ("factor", "character"):
            raise TypeError(f"the response '{name}' must hold numbers")
    blocks = [array.numbers().reshape(len(found.is_complete), -1) for array in responses.values()]
    if sum(block.shape[1] for block in blocks) < 2:
        raise ValueError("need multiple responses: write cbind(a, b) on the left of ~")
    y = np.hstack(blocks)[found.is_complete]
    if not (np.isfinite(y).all() and np.isfinite(found.values).all()):
        raise ValueError("NA/NaN/Inf in 'x': a value is infinite")
    if len(y) <= len(found.names):
        raise ValueError(f"manova needs more complete rows than its {len(found.names)} effects")
    own = next(iter(responses.values())).names[-1] if len(blocks) == 1 else list(responses)
    columns = pd.Index(own) if own and len(own) == y.shape[1] else None
    fit, names = LeastSquares.of(found.values, y), pd.Index(found.names)
    left, (effects, qr) = fit.residuals(), decomposition(fit, names, found.rows)
    set_attribute(qr.qr, "assign", pd.Series(found.assign))
    return Manova(
        coefficients=r_matrix(fit.coefficients(), names, columns),
        residuals=r_matrix(left, found.rows, columns),
        effects=r_matrix(fit.effects, effects.index, columns),
        rank=fit.rank,
        fitted_values=r_matrix(y - left, found.rows, columns),
        assign=np.array(found.assign),
        qr=qr,
        df_residual=len(y) - fit.rank,
        na_action=found.dropped(data),
        contrasts=found.contrasts(),
        xlevels=found.xlevels(),
        terms=found.terms(),
        model=_model(found, formula, r_matrix(y, found.rows, columns)),
    )


def _model(found: Design, formula: str, y: pd.DataFrame) -> dict[str, Any]:
    """Return the variables on the complete rows, with all responses as one matrix."""
    terms = list(dict(model_frame(found)).items())[found.responses :]
    return {formula.partition("~")[0].strip().strip("`"): y, **dict(terms)}


@summary.register(Manova)
@r_function
def summarise_manova(
    object: Manova, test: str = "Pillai", intercept: bool = False, tol: float = TOLERANCE
) -> ManovaSummary:
    """Test each term by ``"Pillai"``, ``"Wilks"``, ``"Hotelling-Lawley"`` or ``"Roy"``."""
    from scipy.special import fdtrc

    test, parts = match_choice(test, _TESTS, "test"), object.parts(as_flag(intercept, "intercept"))
    products = {name: rows.T @ rows for name, (rows, _) in parts.items()}
    error, p = products["Residuals"], object.residuals.shape[1]
    sizes, whole = np.sqrt(error.diagonal()), np.linalg.norm(object.effects.to_numpy(), axis=0)
    units = np.where(sizes > 1e-12 * whole, sizes, np.inf)  # an exact fit leaves only rounding
    scaled = error / units / units[:, None]
    if (rank := LeastSquares.of(scaled, tolerance=as_number(tol, "tol")).rank) < p:
        raise ValueError(
            f"residuals have rank {rank} < {p}: a response follows from the terms and the other "
            "responses, or there are too few rows"
        )
    sphering = np.linalg.inv(np.linalg.cholesky(scaled)) / units
    roots, stats = np.zeros((len(parts) - 1, p)), np.full((len(parts), 6), np.nan)
    stats[:, 0] = [df for _, df in parts.values()]
    for i, (rows, df) in enumerate(list(parts.values())[:-1]):
        roots[i, : min(df, p)] = np.linalg.svdvals(rows @ sphering.T) ** 2
        statistic, f, above, below = _approximate_f(test, roots[i], df, object.df_residual)
        stats[i, 1:] = statistic, f, above, below, fdtrc(above, below, f)
    names, responses = list(parts), object.residuals.columns
    return ManovaSummary(
        row_names=text_vector(names),
        SS={name: r_matrix(square, responses, responses) for name, square in products.items()},
        Eigenvalues=r_matrix(roots, names[:-1]),
        stats=r_matrix(stats, names, ["Df", test, "approx F", "num Df", "den Df", "Pr(>F)"]),
    )


def _approximate_f(test: str, roots: Floats, q: int, left: int) -> tuple[float, ...]:
    """Return a statistic, its F and F's degrees of freedom, for a term with `q` of its own."""
    p = len(roots)
    below: float
    s, larger = min(p, q), max(p, q)
    if test == "Pillai":
        statistic, above, below = (roots / (1 + roots)).sum(), p * q, s * (left - p + s)
        odds = statistic / (s - statistic)
    elif test == "Wilks":  # Rao's approximation
        power = math.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) if p * q > 2 else 1
        statistic, above = (1 / (1 + roots)).prod(), p * q
        odds, below = (
            statistic ** (-1 / power) - 1,
            (left - (p - q + 1) / 2) * power - above / 2 + 1,
        )
    elif test == "Roy":
        statistic, odds, above, below = roots[0], roots[0], larger, left - larger + q
    else:
        statistic, above, below = roots.sum(), p * q, s * (left - p - 1) + 2
        odds = statistic / s
    return statistic, odds * below / above, above, below


def summary_manova(object: Manova, test: str = "Pillai", intercept: bool = False) -> ManovaSummary:
    """Return R's ``summary.manova``, which is `summary` of a `manova`."""
    if not isinstance(object, Manova):
        raise TypeError("object must be of class “manova” or “maov”")
    return summarise_manova(object, test, intercept)


def summary_aov(object: Any) -> AovSummary | ResponseTables:
    """Return R's ``summary.aov``: the table of a linear model, or one for each response."""
    if not isinstance(object, Manova):
        return summarise_aov(object)
    tables, terms = ResponseTables(), "`y` ~ " + object.terms.partition("` ~ ")[2]
    names = r_names(object.residuals.columns)
    for j in range(object.residuals.shape[1]):
        own = {name: object[name].iloc[:, j] for name in ("effects", "residuals")}
        alone = Aov.of_list(dict(object) | own | {"terms": terms})
        tables[f" Response {names[j] if names else j + 1}"] = summarise_aov(alone)[0]
    if object.na_action is not None:
        tables.note = deleted(object.na_action)
    return tables


@coef.register
def coef_manova(object: Manova) -> pd.DataFrame:
    return object.coefficients.copy()


@fitted.register
def fitted_manova(object: Manova) -> pd.DataFrame:
    return object.fitted_values.copy()
