"""The parts of psych's printed text that `principal` and `fa` share."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.reduction.psych.pattern import Pattern
from rparity.values.labels import r_labels, r_matrix, r_names
from rparity.values.numbers import as_text, format_number, format_numbers, round_r, signif
from rparity.values.printing import format_frame, format_matrix

_ROUNDING = 1e-7  # of the total variance of standardised variables


def rounded(value: float, digits: int) -> str:
    return format_number(float(round_r(value, digits)))


def probability(value: float, digits: int) -> str:
    return format_number(float(signif(value, digits)))


def rounded_table(table: pd.DataFrame, digits: int) -> str:
    return format_matrix(r_matrix(round_r(table.to_numpy(), digits), table.index, table.columns))


def format_solution(fit: Any, noun: str, digits: int, cut: float, sort: bool) -> str:
    """Write the loadings, the variance that they explain, and the heading of the tests."""
    k, phi = fit.factors, None if fit.Phi is None else np.asarray(fit.Phi)
    pattern = Pattern(np.asarray(fit.loadings, dtype=np.float64), fit.loadings.columns, phi)
    common, unique = (pattern.loadings * pattern.structure).sum(1), np.asarray(fit.uniquenesses)
    variances = common + unique
    is_standard = abs(variances.sum() - len(variances)) < _ROUNDING
    table = _blanked(pattern, fit.loadings.index, digits, cut).assign(h2=common, u2=unique)
    if is_standard:
        heading = "Standardized loadings (pattern matrix) based upon correlation matrix"
        table["com"] = np.asarray(fit.complexity)
    else:
        heading = "Unstandardized loadings (pattern matrix) based upon covariance matrix"
        table["H2"], table["U2"] = common / variances, unique / variances
    order = by_factor(pattern.loadings) if sort else np.arange(len(table))
    shown = _numbered(table, k).iloc[order] if sort else table
    parts = [f"Call: {fit.Call}", heading, format_frame(shown, digits)]
    parts.append(f"\n{rounded_table(pattern.variance_table(variances.sum()), digits)}")
    if not is_standard:
        parts.append(_format_standardised(pattern, table, order, digits, cut))
    if fit.Phi is not None:
        parts.append(f"\n With {noun} correlations of \n{rounded_table(fit.Phi, digits)}")
    parts.append(f"\nMean item complexity =  {rounded(np.mean(fit.complexity), 1)}")
    return "\n".join([*parts, hypothesis(k, noun)])


def hypothesis(k: int, noun: str) -> str:
    subject = f"1 {noun} is" if k == 1 else f"{k} {noun}s are"
    return f"Test of the hypothesis that {subject} sufficient."


def format_rmsea(fit: Any, digits: int) -> list[str]:
    estimate, low, high = (rounded(value, digits + 1) for value in fit.RMSEA.iloc[:3])
    return [
        f"RMSEA index =  {estimate}  and the {rounded(100 * fit.RMSEA.iloc[3], 5)} % "
        f"confidence intervals are  {low} {high}",
        f"BIC =  {rounded(fit.BIC, digits)}",
    ]


def _blanked(pattern: Pattern, variables: pd.Index, digits: int, cut: float) -> pd.DataFrame:
    values, labels = pattern.loadings, r_labels(variables, len(pattern.loadings))
    columns = round_r(values, digits).T
    cells = np.array([format_numbers(column, digits) for column in columns], object).T
    cells[np.abs(values) < cut] = ""
    return pd.DataFrame(cells, labels, _headings(pattern))


def _headings(pattern: Pattern) -> list[str]:
    k = len(pattern.names)
    return r_names(pattern.names) or (r_labels(None, k) if k > 1 else ["fx"])


def _numbered(table: pd.DataFrame, k: int) -> pd.DataFrame:
    numbers = pd.Series(np.arange(1, len(table) + 1), table.index, name="item" if k > 1 else "V")
    return pd.concat([numbers, table], axis=1)


def _format_standardised(
    unscaled: Pattern, raw: pd.DataFrame, order: Any, digits: int, cut: float
) -> str:
    """Write the loadings of covariances again, for variables of unit variance."""
    variances = (raw["h2"] + raw["u2"]).to_numpy()
    pattern = replace(unscaled, loadings=unscaled.loadings / np.sqrt(variances)[:, None])
    values, (p, k) = round_r(pattern.loadings, digits), pattern.loadings.shape
    table = pd.DataFrame(values, raw.index, _headings(pattern))
    for name, is_small in zip(_headings(pattern), np.abs(pattern.loadings.T) < cut, strict=True):
        if k == 1 or is_small.any():  # R makes text of such a column, number by number
            table[name] = np.where(is_small, "", [as_text(value) for value in table[name]])
    table["h2"], table["u2"] = raw["H2"].to_numpy(), raw["U2"].to_numpy()
    shares = pattern.variance_table(p)
    if k == 1 or pattern.phi is not None:  # R then keeps the shares of the covariances
        shares = unscaled.variance_table(variances.sum())
        shares.iloc[0] = p * shares.iloc[1]
    shares = shares.drop(index="Proportion Explained", errors="ignore")
    shares = shares.rename(index={"Cumulative Proportion": "Cum. factor Var"})
    parts = format_frame(_numbered(table, k).iloc[order], digits), rounded_table(shares, digits)
    return "\n Standardized loadings (pattern matrix)\n" + "\n\n".join(parts)


def by_factor(loadings: Floats) -> Any:
    """Order the variables by the factor on which they load most, and then by that loading."""
    sizes = np.abs(loadings)
    return np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))
