"""psych's functions take either data or their correlations, and tell them apart by shape."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.covariance import cor as correlate
from rparity.base.covariance import cov
from rparity.base.statistics import cov2cor
from rparity.numerics.extended import total
from rparity.numerics.types import Data, Floats
from rparity.reduction.algebra import AS_IN_R
from rparity.values.arguments import as_count, refuse_argument
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import is_automatic, r_matrix

_COEFFICIENTS = {"cor": "pearson", "spearman": "spearman", "kendall": "kendall", "cov": "pearson"}
_EPSILON, _NEGLIGIBLE = np.finfo(np.float64).eps, 1e-12
_CAUSES = (
    "a variable is a linear function of the others, there are too few rows, or the correlations "
    "come from different rows"
)


@dataclass(frozen=True, slots=True)
class Correlations:
    """A matrix of correlations or covariances, and what is known of the data behind it."""

    values: Floats
    variables: pd.Index | None
    n_obs: float  # NaN if unknown
    rows: DataMatrix | None
    side: pd.Index | None = None  # the names of the rows of `values`, which may be other names

    @property
    def diagonal_names(self) -> pd.Index | None:
        """R names a diagonal only if both sides have the same names."""
        is_same = self.side is not None and self.side.equals(self.variables)
        return self.side if is_same else None

    def labelled(self, square: Floats) -> pd.DataFrame:
        return r_matrix(square, self.side, self.variables)

    def count_factors(self, nfactors: Any, *, may_be_all: bool = False) -> int:
        k = as_count(nfactors, "nfactors", least=1)
        if k > len(self.values) - (0 if may_be_all else 1):
            raise ValueError(f"{k} factors are too many for {len(self.values)} variables")
        return k

    def require_full_rank_of_covariances(self) -> None:
        if not np.allclose(self.values.diagonal(), 1):
            self.require_full_rank()

    def require_full_rank(self) -> None:
        if not is_definite(self.values):
            raise ValueError(
                f"Matrix was not positive definite: {_CAUSES}. Drop a variable, or the rows with "
                "missing values"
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


def is_definite(r: Floats) -> bool:
    """Tell whether all eigenvalues of the correlations are clearly above 0."""
    sizes = np.linalg.eigvalsh(as_correlations(r))
    return bool(sizes[0] > _NEGLIGIBLE * sizes[-1])


def is_singular(r: Floats) -> bool:
    """Tell whether R's ``solve`` refuses the matrix."""
    return bool(np.linalg.cond(r, 1) > 1 / _EPSILON)


def smoothed(r: Floats) -> Floats:
    """Raise the eigenvalues that are not positive (Bock, Gibbons and Muraki 1988)."""
    values, vectors = AS_IN_R.eigen(r)
    if values[-1] >= _EPSILON:
        return r
    warn(f"Matrix was not positive definite, smoothing was done: {_CAUSES}")
    values = np.where(values < _NEGLIGIBLE, 100 * _NEGLIGIBLE, values)
    values = values * len(values) / total(values)
    return np.array(cov2cor(AS_IN_R.product(vectors * values, vectors.T)))


def as_correlations(covariances: Any) -> Floats:
    spreads = np.sqrt(covariances.diagonal())
    return covariances / np.outer(spreads, spreads)


def read_correlations(
    r: Data,
    n_obs: Any = None,
    use: str = "pairwise",
    cor: str = "cor",
    *,
    covar: bool = False,
    to_the_bit: bool = False,
) -> Correlations:
    """Correlate the columns of data. A symmetric matrix is made correlations, unless `covar`."""
    if cor not in _COEFFICIENTS:
        refuse_argument("psych", f"cor={cor}", f"choose one of {', '.join(_COEFFICIENTS)}")
    given = as_data_matrix(r, name="r")
    n, p = given.shape
    if p < 2 or n < 2:
        raise ValueError(f"at least two rows and two variables are needed (got {n} by {p})")
    variables = side = None if is_automatic(given.columns) else given.columns
    is_square = n == p and np.allclose(given.values, given.values.T, equal_nan=True)
    if is_square:
        with np.errstate(all="ignore"):
            values = np.array(given.values) if covar else as_correlations(given.values)
        count = np.nan if n_obs is None or pd.isna(n_obs) else as_count(n_obs, "n_obs", least=2)
        side = None if given.index is None or is_automatic(given.index) else given.index
    else:
        if not to_the_bit and np.isfinite(given.values).all():
            use = "everything"  # the same numbers but for rounding, and sooner
        measure = cov if cor == "cov" else correlate
        values, count = np.array(measure(given.values, None, use, _COEFFICIENTS[cor])), n
    is_flat = ~(values.diagonal() > 0)
    if (gaps := (~np.isfinite(values) | is_flat | is_flat[:, None]).sum(axis=0)).any():
        raise ValueError(
            "missing values (NAs) in the correlation matrix do not allow me to continue: look for "
            f"constant, missing or infinite values in {given.name_columns(gaps == gaps.max())}"
        )
    return Correlations(values, variables, count, None if is_square else given, side)
