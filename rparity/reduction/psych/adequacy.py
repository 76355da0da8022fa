"""Whether correlations are worth factoring: psych's ``KMO`` and ``cortest.bartlett``."""

import math

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.reduction.psych.correlation_input import as_correlations, read_correlations
from rparity.reduction.psych.report import rounded
from rparity.reduction.psych.result import PsychResult, echoing, optional, refuse_unless_default
from rparity.reduction.psych.statistics import upper_tail
from rparity.values.arguments import r_function
from rparity.values.conditions import message, warn
from rparity.values.labels import r_matrix
from rparity.values.numbers import round_r
from rparity.values.printing import format_vector
from rparity.values.result import Result


class Kmo(PsychResult):
    """The result of psych's ``KMO``."""

    r_class = ("psych", "KMO")

    MSA: float = optional()
    MSAi: pd.Series = optional()
    Image: pd.DataFrame = optional()  # the anti-image correlations
    ImCov: Floats = optional()

    def format(self, digits: int = 2) -> str:
        each = format_vector(pd.Series(round_r(self.MSAi, digits), self.MSAi.index))
        return (
            f"Kaiser-Meyer-Olkin factor adequacy\nCall: {self.Call}\n"
            f"Overall MSA =  {rounded(self.MSA, digits)}\nMSA for each item = \n{each}"
        )


class Sphericity(Result):
    """The list that psych's ``cortest.bartlett`` returns."""

    chisq: float
    p_value: float
    df: int


@r_function
@echoing
def KMO(r: Data) -> Kmo:
    """Measure how well variables suit a factor analysis, as R's ``psych::KMO`` does.

    The measure is that of Kaiser and Rice (1974), *Educational and Psychological Measurement* 34,
    111-117. It is near 1 if the partial correlations are small beside the correlations.

    Parameters
    ----------
    r : DataFrame or matrix
        Numeric data, or a symmetric matrix of their correlations.

    Returns
    -------
    Kmo
        With the overall ``MSA``, each variable's ``MSAi``, and the anti-image correlations as
        ``Image`` and ``ImCov``.

    Examples
    --------
    >>> from rparity import data
    >>> round(KMO(data("mtcars")).MSA, 2)
    0.83
    """
    data = read_correlations(r)
    data.require_full_rank()
    image = as_correlations(np.linalg.inv(data.values))
    whole, partial = (((m - np.eye(len(m))) ** 2).sum(axis=0) for m in (data.values, image))
    return Kmo.of(
        {
            "MSA": float(whole.sum() / (whole + partial).sum()),
            "MSAi": pd.Series(
                whole / (whole + partial), data.side if data.variables is None else data.variables
            ),
            "Image": r_matrix(image, data.variables, data.side),
            "ImCov": image.copy(),
            "Call": "",
        }
    )


@r_function
def cortest_bartlett(R: Data, n: int | None = None, diag: bool = True) -> Sphericity:
    """Test whether variables are uncorrelated, as R's ``psych::cortest.bartlett`` does.

    The test is that of Bartlett (1951), *Biometrika* 38, 337-344.

    Parameters
    ----------
    R : DataFrame or matrix
        Numeric data, or a symmetric matrix of their correlations.
    n : int, optional
        The number of rows behind the correlations. Without it, 100 is used, with a warning.
    diag : bool
        Only True: the diagonal counts as 1.

    Returns
    -------
    Sphericity
        With ``chisq``, ``p_value`` and ``df``.

    Examples
    --------
    >>> round(cortest_bartlett([[1, 0.5], [0.5, 1]], n=20).p_value, 3)
    0.025
    """
    refuse_unless_default("cortest_bartlett", diag=(diag, True))
    data = read_correlations(R, n)
    data.require_full_rank()
    rows, p = data.n_obs, len(data.values)
    if data.rows is not None:
        message("R was not square, finding R from data")
    elif math.isnan(rows):
        warn("n not specified, 100 used")
        rows = 100
    chisq = -float(np.linalg.slogdet(data.values)[1]) * (rows - 1 - (2 * p + 5) / 6)
    df = p * (p - 1) // 2
    return Sphericity(chisq=chisq, p_value=upper_tail(chisq, df), df=df)
