"""The parts of psych's printed text that `principal` and `fa` share."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.values.labels import r_labels, r_matrix
from rparity.values.numbers import format_number, format_numbers, round_r, signif
from rparity.values.printing import format_frame, format_matrix


def rounded(value: float, digits: int) -> str:
    return format_number(float(round_r(value, digits)))


def probability(value: float, digits: int) -> str:
    return format_number(float(signif(value, digits)))


def rounded_table(table: pd.DataFrame, digits: int) -> str:
    return format_matrix(r_matrix(round_r(table.to_numpy(), digits), table.index, table.columns))


def format_solution(fit: Any, noun: str, digits: int, cut: float, sort: bool) -> str:
    """Write the loadings, the variance that they explain, and the heading of the tests."""
    k = fit.factors
    parts = [
        f"Call: {fit.Call}",
        "Standardized loadings (pattern matrix) based upon correlation matrix",
        _format_pattern(fit, digits, cut, sort),
        f"\n{rounded_table(fit.Vaccounted, digits)}",
    ]
    if fit.Phi is not None:
        parts.append(f"\n With {noun} correlations of \n{rounded_table(fit.Phi, digits)}")
    subject = f"1 {noun} is" if k == 1 else f"{k} {noun}s are"
    parts.append(f"\nMean item complexity =  {rounded(np.mean(fit.complexity), 1)}")
    return "\n".join([*parts, f"Test of the hypothesis that {subject} sufficient."])


def _format_pattern(fit: Any, digits: int, cut: float, sort: bool) -> str:
    values = np.asarray(fit.loadings, dtype=np.float64)
    cells = np.array([format_numbers(column) for column in round_r(values, digits).T], object).T
    cells[np.abs(values) < cut] = ""
    names = r_labels(fit.loadings.index, len(values))
    table = pd.DataFrame(cells, names, fit.loadings.columns)
    structure = values if fit.Phi is None else values @ np.asarray(fit.Phi)
    table["h2"] = (values * structure).sum(axis=1)
    table["u2"] = np.asarray(fit.uniquenesses)
    table["com"] = np.asarray(fit.complexity)
    if sort:
        table.insert(0, "item" if values.shape[1] > 1 else "V", np.arange(1, len(values) + 1))
        table = table.iloc[_by_factor(values)]
    return format_frame(table, digits)


def _by_factor(loadings: Floats) -> Any:
    """Order the variables by the factor on which they load most, and then by that loading."""
    sizes = np.abs(loadings)
    return np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))
