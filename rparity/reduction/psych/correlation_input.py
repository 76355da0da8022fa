"""psych's functions take either data or their correlations, and tell them apart by shape."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.covariance import cor as correlate
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import as_count, refuse_argument
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import is_automatic, per_row, r_matrix

_COEFFICIENTS = {"cor": "pearson", "spearman": "spearman", "kendall": "kendall"}


@dataclass(frozen=True, slots=True)
class Correlations:
    """A matrix of correlations, and what is known of the data behind it."""

    values: Floats
    variables: pd.Index | None
    n_obs: float  # NaN if unknown
    rows: DataMatrix | None

    def labelled(self, square: Floats) -> pd.DataFrame:
        return r_matrix(square, self.variables, self.variables)

    def require_full_rank(self) -> None:
        sizes = np.linalg.eigvalsh(self.values)
        if sizes[0] <= 1e-12 * sizes[-1]:
            raise ValueError(
                "Matrix was not positive definite: a variable is a linear function of the others, "
                "there are too few rows, or the correlations come from different rows. Drop "
                "a variable, or the rows with missing values"
            )

    def pair_counts(self) -> Floats | None:
        """Return the number of rows behind each correlation."""
        if self.rows is None:
            return None
        missing = np.isnan(self.rows.values)
        if not missing.any():
            return np.full(self.values.shape, self.n_obs, dtype=np.float64)
        known = (~missing).astype(np.float64)
        return known.T @ known

    def scores(self, weights: Floats, names: pd.Index, impute: str | None) -> Any:
        """Return the standardised rows times the weights. Without `impute`, a gap gives NA."""
        assert self.rows is not None
        values = self.rows.values
        missing = np.isnan(values)
        if not missing.any():
            centred = values - values.mean(axis=0)
            spreads = np.sqrt(np.einsum("ij,ij->j", centred, centred) / (len(values) - 1))
        else:
            if impute:
                middle = np.nanmean if impute == "mean" else np.nanmedian
                values = np.where(missing, middle(values, axis=0), values)
            centred, spreads = values - np.nanmean(values, 0), np.nanstd(values, 0, ddof=1)
        return per_row(centred @ (weights / spreads[:, None]), self.rows.index, names)


def read_correlations(
    r: Data, n_obs: Any = None, use: str = "pairwise", cor: str = "cor"
) -> Correlations:
    """Correlate the columns of data. A symmetric matrix holds covariances or correlations."""
    if cor not in _COEFFICIENTS:
        refuse_argument("psych", f"cor={cor}", f"choose one of {', '.join(_COEFFICIENTS)}")
    given = as_data_matrix(r, name="r")
    n, p = given.shape
    if p < 2 or n < 2:
        raise ValueError(f"at least two rows and two variables are needed (got {n} by {p})")
    variables = None if is_automatic(given.columns) else given.columns
    is_square = n == p and np.allclose(given.values, given.values.T, equal_nan=True)
    if is_square:
        with np.errstate(all="ignore"):
            spreads = np.sqrt(given.values.diagonal())
            values = given.values / np.outer(spreads, spreads)
        count = np.nan if n_obs is None or pd.isna(n_obs) else as_count(n_obs, "n_obs", least=2)
    else:
        if np.isfinite(given.values).all():
            use = "everything"  # the same numbers, sooner
        values, count = np.array(correlate(given.values, None, use, _COEFFICIENTS[cor])), n
    if not np.isfinite(values).all():
        gaps = (~np.isfinite(values)).sum(axis=0)
        raise ValueError(
            "missing values (NAs) in the correlation matrix do not allow me to continue: look for "
            f"constant, missing or infinite values in {given.name_columns(gaps == gaps.max())}"
        )
    np.fill_diagonal(values, 1.0)
    return Correlations(values, variables, count, None if is_square else given)
