"""``summary`` of a generalised linear model: standard errors and Wald's tests."""

import numpy as np
import pandas as pd

from rparity.base.families import Family
from rparity.base.glm import Glm, deleted_line, residuals_glm
from rparity.base.lm_summary import coefficient_table
from rparity.numerics.types import Ints
from rparity.values.generics import coef, summary
from rparity.values.labels import r_matrix
from rparity.values.numbers import UNDEFINED, format_number, format_numbers
from rparity.values.result import Result, component


class GlmSummary(Result):
    """R's ``summary.glm``."""

    r_class = ("summary.glm",)
    call: str
    terms: str
    family: Family
    deviance: float
    aic: float
    contrasts: dict[str, str] | None
    df_residual: int
    null_deviance: float
    df_null: int
    iter: int
    na_action: pd.Series | None = component(optional=True, default=None)
    deviance_resid: pd.Series
    coefficients: pd.DataFrame
    aliased: pd.Series
    dispersion: float
    df: Ints
    cov_unscaled: pd.DataFrame
    cov_scaled: pd.DataFrame

    def format(self, digits: int = 4) -> str:
        null, left = format_numbers([self.null_deviance, self.deviance], max(5, digits + 1))
        total, rest = format_numbers([self.df_null, self.df_residual], 15)
        return (
            f"\nCall:\n{self.call}\n\n{coefficient_table(self.coefficients, self.aliased, digits)}"
            f"\n\n(Dispersion parameter for {self.family.family} family taken to be "
            f"{format_number(self.dispersion)})\n\n"
            f"    Null deviance: {null}  on {total}  degrees of freedom\n"
            f"Residual deviance: {left}  on {rest}  degrees of freedom\n"
            f"{deleted_line(self.na_action)}AIC: {format_number(self.aic, max(4, digits + 1))}\n\n"
            f"Number of Fisher Scoring iterations: {self.iter}\n"
        )


@summary.register
def summarise_glm(object: Glm) -> GlmSummary:
    from scipy.special import ndtr, stdtr

    rank, freedom, is_normal = object.rank, object.df_residual, object.family.family == "gaussian"
    kept = object.coefficients.iloc[object.qr.pivot[:rank] - 1]
    inverse = np.linalg.inv(object.R.to_numpy()[:rank, :rank])
    unscaled, dispersion = inverse @ inverse.T, 1.0
    if is_normal:
        dispersion = float((object.residuals**2).sum() / freedom) if freedom else UNDEFINED
    with np.errstate(all="ignore"):
        errors = np.sqrt(np.diag(unscaled) * dispersion)
        ratios = kept.to_numpy() / errors
    p = 2 * (stdtr(freedom, -np.abs(ratios)) if is_normal else ndtr(-np.abs(ratios)))
    letter = "t" if is_normal else "z"
    columns = ["Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)"]
    same = "call terms family deviance aic contrasts df_residual null_deviance df_null iter"
    return GlmSummary(
        **{name: object[name] for name in same.split()},
        na_action=object.na_action,
        deviance_resid=residuals_glm(object),
        coefficients=r_matrix(np.column_stack([kept, errors, ratios, p]), kept.index, columns),
        aliased=object.coefficients.isna(),
        dispersion=dispersion,
        df=np.array([rank, freedom, len(object.coefficients)]),
        cov_unscaled=r_matrix(unscaled, kept.index, kept.index),
        cov_scaled=r_matrix(unscaled * dispersion, kept.index, kept.index),
    )


@coef.register
def coef_of_glm_summary(object: GlmSummary) -> pd.DataFrame:
    return object.coefficients.copy()
