"""``summary`` of a linear model: standard errors, tests and the share of variance explained."""

import numpy as np
import pandas as pd

from rparity.base.lm import Lm, deleted
from rparity.numerics.types import Floats, Ints
from rparity.values.generics import coef, summary
from rparity.values.labels import r_labels, r_matrix
from rparity.values.layout import lay_matrix, lay_named_vector, pad
from rparity.values.numbers import format_number, format_numbers, round_r, signif
from rparity.values.quartiles import quantiles, zap_small
from rparity.values.result import Result, component

_EPSILON = float(np.finfo(np.float64).eps)
_STARS = {0.001: "***", 0.01: "**", 0.05: "*", 0.1: ".", np.inf: " "}
_KEY = "---\nSignif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


class LmSummary(Result):
    """R's ``summary.lm``."""

    r_class = ("summary.lm",)
    call: str
    terms: str
    residuals: pd.Series
    coefficients: pd.DataFrame
    aliased: pd.Series
    sigma: float
    df: Ints
    r_squared: float
    adj_r_squared: float
    fstatistic: pd.Series | None = component(optional=True, default=None)
    cov_unscaled: pd.DataFrame
    na_action: pd.Series | None = component(optional=True, default=None)

    def format(self, digits: int = 4) -> str:
        lines = ["", "Call:", self.call, "", "Residuals:", self._residuals(digits), ""]
        lines += [coefficient_table(self.coefficients, self.aliased, digits), ""]
        sigma = format_number(float(signif(self.sigma, digits)))
        lines.append(f"Residual standard error: {sigma} on {self.df[1]} degrees of freedom")
        if self.na_action is not None:
            lines.append(f"  ({deleted(self.na_action)})")
        if self.fstatistic is not None:
            from scipy.special import fdtrc

            value, above, below = self.fstatistic
            share, adjusted, f = (
                f"{v:{digits + 1}.{digits}g}" for v in (self.r_squared, self.adj_r_squared, value)
            )
            shares = f"{share},\tAdjusted R-squared:  {adjusted}"
            (p,) = format_p_values(np.array([fdtrc(above, below, value)]), digits)
            lines.append(f"Multiple R-squared:  {shares} ")
            lines.append(f"F-statistic: {f} on {above:g} and {below:g} DF,  p-value: {p}")
        return "\n".join([*lines, ""])

    def _residuals(self, digits: int) -> str:
        values = self.residuals.to_numpy()
        if self.df[1] <= 5:
            return lay_named_vector(
                format_numbers(values, digits), r_labels(self.residuals.index, len(values))
            )
        five = zap_small(quantiles(values, [0, 0.25, 0.5, 0.75, 1]), digits + 1)
        return lay_named_vector(format_numbers(five, digits), ["Min", "1Q", "Median", "3Q", "Max"])


@summary.register
def summarise_lm(object: Lm) -> LmSummary:
    from scipy.special import stdtr

    rank, freedom, has_intercept = object.rank, object.df_residual, int(0 in object.assign)
    kept = object.coefficients.iloc[object.qr.pivot[:rank] - 1]
    inverse = np.linalg.inv(np.triu(object.qr.qr.to_numpy()[:rank, :rank]))
    unscaled, predicted = inverse @ inverse.T, object.fitted_values.to_numpy()
    explained = ((predicted - has_intercept * predicted.mean()) ** 2).sum()
    left = (object.residuals.to_numpy() ** 2).sum()
    with np.errstate(all="ignore"):
        variance = left / freedom
        errors = np.sqrt(np.diag(unscaled) * variance)
        t = kept.to_numpy() / errors
        share = explained / (explained + left) if rank > has_intercept else 0.0
        adjusted = 1 - (1 - share) * np.divide(len(predicted) - has_intercept, freedom)
        f = [explained / max(rank - has_intercept, 1) / variance, rank - has_intercept, freedom]
    table = np.column_stack([kept, errors, t, 2 * stdtr(freedom, -np.abs(t))])
    return LmSummary(
        call=object.call,
        terms=object.terms,
        residuals=object.residuals,
        coefficients=r_matrix(table, kept.index, ["Estimate", "Std. Error", "t value", "Pr(>|t|)"]),
        aliased=object.coefficients.isna(),
        sigma=float(np.sqrt(variance)),
        df=np.array([rank, freedom, len(object.coefficients)]),
        r_squared=float(share),
        adj_r_squared=float(adjusted),
        fstatistic=pd.Series(f, ["value", "numdf", "dendf"]) if rank > has_intercept else None,
        cov_unscaled=r_matrix(unscaled, kept.index, kept.index),
        na_action=object.na_action,
    )


@coef.register
def coef_of_summary(object: LmSummary) -> pd.DataFrame:
    return object.coefficients.copy()


def coefficient_table(coefficients: pd.DataFrame, aliased: pd.Series, digits: int) -> str:
    """Write the estimates and their tests, with NA for the terms that follow from others."""
    note = f" ({aliased.sum()} not defined because of singularities)" if aliased.any() else ""
    return f"Coefficients:{note}\n{_table(coefficients.reindex(aliased.index), digits)}"


def _table(coefficients: pd.DataFrame, digits: int) -> str:
    estimates, t, p = (
        coefficients.iloc[:, :2].to_numpy(),
        coefficients.iloc[:, 2],
        coefficients.iloc[:, 3].to_numpy(),
    )
    sizes = np.abs(estimates[np.isfinite(estimates) & (estimates != 0)])
    places = max(
        1, digits - 1 - int(np.floor(np.log10(sizes.min(initial=np.inf) if sizes.size else 1)))
    )
    both = format_numbers(round_r(estimates.T, places), digits)
    shown = max(1, min(5, digits - 1))
    columns = [
        both[: len(p)],
        both[len(p) :],
        format_numbers(round_r(t, shown), digits),
        format_p_values(p, shown),
    ]
    return starred_table(columns, coefficients, p)


def starred_table(columns: list[list[str]], table: pd.DataFrame, p: Floats) -> str:
    """Lay out a table's written columns, with stars and their key if any `p` is small."""
    names, has_stars = table.columns.tolist(), bool((p < 0.1).any())
    if has_stars:
        marks = ["" if np.isnan(v) else next(m for end, m in _STARS.items() if v <= end) for v in p]
        columns, names = [*columns, pad(marks)], [*names, ""]
    text = lay_matrix(columns, table.index.tolist(), names)
    return f"{text}\n{_KEY}" if has_stars else text


def format_p_values(p: Floats, digits: int) -> list[str]:
    """Write moderate values in one format, small ones in another, and the rest as a bound."""
    texts = np.full(len(p), "NA", dtype=object)
    is_tiny = p < _EPSILON
    for group in (p >= 1e-4, (p < 1e-4) & ~is_tiny):
        texts[group] = format_numbers(p[group], digits)
    if is_tiny.any():
        bound_digits, others = max(1, digits - 2), [len(t) for t in texts[~is_tiny & ~np.isnan(p)]]
        if others and bound_digits > 1 and bound_digits + 6 > max(others):
            bound_digits = max(1, max(others) - 7)
        is_narrow = bound_digits == 1 and max(others, default=0) <= 6
        texts[is_tiny] = f"<{'' if is_narrow else ' '}{format_number(_EPSILON, bound_digits)}"
    return texts.tolist()
