"""psych's ``factor.pa``: the forerunner of ``fa(fm="pa")``, which older labs call."""

import math

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.reduction.loadings import Loadings
from rparity.reduction.psych.correlation_input import read_correlations
from rparity.reduction.psych.extraction import extract
from rparity.reduction.psych.fa import Fa
from rparity.reduction.psych.pattern import Pattern, rotated
from rparity.reduction.psych.result import echoing, optional, refuse_unless_default
from rparity.reduction.psych.statistics import fit_statistics
from rparity.reduction.rotation import varimax_matrix
from rparity.values.arguments import as_count, as_flag, as_number, r_function, refuse_argument
from rparity.values.conditions import message, warn
from rparity.values.numbers import round_r


class FactorPa(Fa):
    """The result of psych's ``factor.pa``."""

    rotate: str = optional()


@r_function
@echoing
def factor_pa(
    r: Data,
    nfactors: int = 1,
    residuals: bool = False,
    rotate: str = "varimax",
    n_obs: float = math.nan,
    scores: bool = False,
    SMC: bool = True,
    missing: bool = False,
    impute: str = "median",
    min_err: float = 0.001,
    digits: int = 2,
    max_iter: int = 50,
    symmetric: bool = True,
    warnings: bool = True,
    fm: str = "pa",
) -> FactorPa:
    """Fit iterated principal axes, as R's outdated ``psych::factor.pa`` does. Prefer `fa`.

    Parameters
    ----------
    r, nfactors, residuals, n_obs, SMC, min_err, max_iter, warnings
        As for `fa`.
    rotate : {"varimax", "none"}
        How to rotate the factors.
    scores, missing, impute, symmetric, fm : optional
        Only their defaults. For scores, use `fa`.
    digits : int
        The decimals of the communalities and uniquenesses.

    Returns
    -------
    FactorPa
        With the ``loadings`` and the measures of fit that `fa` gives for a matrix of correlations.

    Examples
    --------
    >>> from rparity import data
    >>> factor_pa(data("attitude"), 2).dof  # doctest: +SKIP
    8
    """
    refuse_unless_default(
        "factor_pa",
        scores=(scores, False),
        missing=(missing, False),
        impute=(impute, "median"),
        symmetric=(symmetric, True),
        fm=(fm, "pa"),
    )
    if rotate not in ("varimax", "none"):
        refuse_argument("factor_pa", f"rotate={rotate}", "use fa with fm='pa'")
    warn("factor.pa is deprecated.  Please use the fa function with fm=pa")
    data, digits = read_correlations(r, n_obs), as_count(digits, "digits", least=0)
    data.require_full_rank()
    k = data.count_factors(nfactors)
    limits = as_number(min_err, "min_err"), as_count(max_iter, "max_iter", least=1)
    smc = as_flag(SMC, "SMC")
    if smc and 2 * k >= len(data.values):
        message(
            "too many factors requested for this number of variables to use SMC, 1s used instead"
        )
        smc = False
    found = extract(data.values, k, "pa", smc, *limits)
    totals = np.array(found.totals)
    if len(totals) == limits[1] and warnings:
        message("maximum iteration exceeded")
    pattern = rotated(found.loadings, "none", "PA", are_factors=True)
    if rotate == "varimax" and k > 1:  # sorted afterwards, but with the signs that it gives
        turned = pattern.loadings @ varimax_matrix(pattern.loadings)
        order = np.argsort(-(turned * turned).sum(axis=0), kind="stable")
        pattern = Pattern(turned[:, order], pattern.names[order])
    common = found.communalities
    return FactorPa.of(
        {
            **fit_statistics(data, pattern, data.variables),
            "rotate": rotate,
            "loadings": Loadings.of(pattern.loadings, data.variables, pattern.names),
            "values": np.maximum(found.values, np.finfo(np.float64).eps),
            "communality": pd.Series(round_r(common, digits), data.variables),
            "uniquenesses": pd.Series(round_r(1 - common, digits), data.variables),
            "communality_iterations": round_r(totals, digits),
            "fn": "factor.pa",
            "fm": "pa",
        }
    )
