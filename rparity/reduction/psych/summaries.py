"""``summary`` and ``residuals`` of psych's results."""

import math

import pandas as pd

from rparity.base.lm import residuals
from rparity.reduction.psych.alpha import Alpha
from rparity.reduction.psych.principal import Solution
from rparity.reduction.psych.report import (
    format_rmsea,
    hypothesis,
    probability,
    rounded,
    rounded_table,
)
from rparity.values.arguments import as_count, r_function
from rparity.values.generics import summary
from rparity.values.printing import format_frame
from rparity.values.result import Result


class PsychSummary(Result):
    """What R's ``summary`` of a result of psych prints. R returns nothing."""

    text: str

    def format(self, digits: int = 2) -> str:
        return self.text


@summary.register(Solution)
@r_function
def summarise_solution(object: Solution, digits: int = 2) -> PsychSummary:
    """Show the measures of fit, and the correlations of oblique factors."""
    digits, are_factors = as_count(digits, "digits", least=1), object.fn != "principal"
    lines = [
        f"\nFactor analysis with Call: {object.Call}\n",
        hypothesis(object.factors, "factor"),
        f"The degrees of freedom for the model is {object.dof}  and the objective function was  "
        f"{rounded(object.objective, digits)} ",
    ]
    if not math.isnan(object.n_obs):
        lines.append(
            f"The number of observations was  {object.n_obs}  with Chi Square =  "
            f"{rounded(object.STATISTIC, digits)}  with prob <  {probability(object.PVAL, digits)} "
        )
    lines.append(
        f"\nThe root mean square of the residuals (RMSA) is  {rounded(object.rms, digits)} "
    )
    if are_factors:
        corrected = rounded(object.crms, digits)
        lines.append(f"The df corrected root mean square of the residuals is  {corrected} ")
    if object.TLI is not None:
        lines.append(
            f"\nTucker Lewis Index of factoring reliability =  {rounded(object.TLI, digits + 1)}"
        )
    if object.RMSEA is not None:
        lines += format_rmsea(object, digits)
    if object.Phi is not None:
        gap, noun = "\n" * (object.TLI is None), "factor" if are_factors else "component"
        lines.append(f"{gap} With {noun} correlations of \n{rounded_table(object.Phi, digits)}")
    return PsychSummary(text="\n".join(lines))


@summary.register(Alpha)
@r_function
def summarise_alpha(object: Alpha, digits: int = 2) -> PsychSummary:
    """Show the reliability of the whole scale."""
    title = f" {object.title}" if object.title else ""
    table = format_frame(object.total, as_count(digits, "digits", least=1))
    return PsychSummary(text=f"\nReliability analysis {title}  \n{table}")


@residuals.register
def residuals_of_solution(object: Solution) -> pd.DataFrame:
    """Return the correlations less the model's. R prints only their lower triangle, rounded."""
    return object.residual.copy()
