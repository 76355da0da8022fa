"""``TukeyHSD``: the differences between all pairs of groups, with intervals that hold together."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.anova import Aov
from rparity.base.hypothesis_tests import interval_ends
from rparity.base.model_matrix import design, term_labels
from rparity.numerics.types import Floats
from rparity.values.arguments import refuse_argument
from rparity.values.conditions import warn
from rparity.values.formula import written_terms
from rparity.values.generics import no_method
from rparity.values.labels import r_matrix
from rparity.values.numbers import format_number, round_r
from rparity.values.printing import format_list
from rparity.values.vectors import read


class PairedDifferences(dict[str, pd.DataFrame]):
    """R's ``TukeyHSD``: a table for each term."""

    r_class = ("TukeyHSD", "multicomp")
    call: str
    level: float

    def format(self, digits: int = 7) -> str:
        shown = {name: table.copy() for name, table in self.items()}
        for table in shown.values():
            table["p adj"] = round_r(table["p adj"].to_numpy(), digits)
        return (
            f"  Tukey multiple comparisons of means\n    {format_number(100 * self.level, 2)}% "
            f"family-wise confidence level\n\nFit: {self.call}\n\n{format_list(shown, digits)}"
        )

    def __repr__(self) -> str:
        return self.format()


def TukeyHSD(x: Aov, which: Any = None, *, conf_level: float = 0.95) -> PairedDifferences:
    """Return R's ``TukeyHSD`` for an `aov` of one factor, or of several in a balanced design."""
    from scipy.optimize import brentq

    if not isinstance(x, Aov):
        no_method("TukeyHSD", x)
    terms = dict(zip(term_labels(x.terms), written_terms(x.terms), strict=True))
    if not terms or any(name not in x.xlevels for term in terms.values() for name in term):
        raise ValueError(
            "no factors in the fitted model, or not only factors: use factor() on each"
        )
    wanted = list(terms) if which is None else read(which).flat.tolist()
    if not set(wanted) <= set(terms):
        raise ValueError(f"'which' specified no factors: the terms are {', '.join(terms)}")
    if len(terms) > 1 and np.ptp(_cells(x, tuple(x.xlevels))[0].sum(axis=0)):
        refuse_argument("TukeyHSD", "x", "with several factors, all cells must have one size")
    y, freedom = (x.fitted_values + x.residuals).to_numpy(), x.df_residual
    variance, alpha = (x.residuals**2).sum() / freedom, interval_ends(conf_level, "greater")[0]
    warn("R computes these intervals and p-values less exactly: they can differ from 6 decimals on")
    found = PairedDifferences()
    found.call, found.level = x.call, conf_level
    for label in wanted:
        members, names = _cells(x, terms[label])
        sizes, k = members.sum(axis=0), len(names)
        means, (first, second) = y @ members / sizes, np.triu_indices(k, 1)
        gaps = means[second] - means[first]
        errors = np.sqrt(variance / 2 * (1 / sizes[first] + 1 / sizes[second]))
        widest = brentq(lambda q, k=k: _range_above(q, k, freedom) - alpha, 0, 1e5, xtol=1e-13)
        p = [_range_above(q, k, freedom) for q in np.abs(gaps) / errors]
        found[label] = r_matrix(
            np.column_stack([gaps, gaps - widest * errors, gaps + widest * errors, p]),
            [f"{names[j]}-{names[i]}" for i, j in zip(first, second, strict=True)],
            ["diff", "lwr", "upr", "p adj"],
        )
    return found


def _cells(fit: Aov, factors: tuple[str, ...]) -> tuple[Floats, list[str]]:
    """Return a column of 0 and 1 for each combination of these factors' levels, and its name."""
    crossed = ":".join(f"`{name}`" for name in factors)
    names = list(fit.xlevels[factors[0]])
    for other in factors[1:]:
        names = [f"{name}:{level}" for level in fit.xlevels[other] for name in names]
    return design(f"~ {crossed} - 1", fit.model).values, names


def _range_above(q: float, k: int, freedom: int) -> float:
    """Return the chance that the range of `k` normal numbers exceeds `q` estimated deviations.

    Both integrals are of smooth bells, for which a plain sum on an even grid is exact to about
    twelve digits. scipy's ``studentized_range`` gives the same, but takes a second for a quantile.
    """
    from scipy.special import ndtr

    reach = 7 / np.sqrt(freedom)  # of the estimate's logarithm
    logs = np.linspace(-reach - 36 / freedom, min(reach, 3), 100 + 800 // freedom)
    weights = np.exp(freedom * (logs - np.expm1(2 * logs) / 2))
    top = np.linspace(-9, 12, 169)  # the largest of the numbers
    below, within = ndtr(top), ndtr(top) - ndtr(top - q * np.exp(logs)[:, None])
    heights = np.exp(-top * top / 2)
    beyond = (below ** (k - 1) - within ** (k - 1)) @ heights / (below ** (k - 1) @ heights)
    return float(weights @ beyond / weights.sum())
