"""The covariance matrix that `princomp` and `factanal` start from: computed, or given."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.eigen import NOT_FINITE
from rparity.numerics.extended import column_sums, total
from rparity.numerics.linalg.centred_products import Blocks, map_blocks
from rparity.numerics.linalg.products import cross_product
from rparity.numerics.types import Data, Floats
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import is_automatic
from rparity.values.result import Result

FINITE_ONLY = "'x' must contain finite values only"
_LAST_BITS = 2 * np.finfo(np.float64).eps  # a constant may lie this far from its computed mean


@dataclass(frozen=True, slots=True)
class Moments:
    """A covariance matrix, with what is known of the data behind it."""

    covariance: Floats
    variables: pd.Index | None
    centres: Floats | None = None
    n_obs: int | None = None

    @classmethod
    def of_data(cls, data: DataMatrix) -> "Moments":
        """Compute the moments of finite data as R's ``cov.wt`` does, with equal weights."""
        n = data.shape[0]
        weight = 1 / max(n, 1)
        with np.errstate(all="ignore"):
            terms = np.multiply(data.values, weight)
            centres = column_sums(terms)
            if not np.isfinite(centres).all():
                data.require_finite(FINITE_ONLY)
            terms = terms.ravel("K").reshape(data.shape)  # the same memory, now to be filled by row

            def fill(blocks: Blocks) -> None:
                for rows, deviations in blocks:
                    np.multiply(deviations, math.sqrt(weight), out=terms[rows])

            map_blocks(fill, data.values, centres)
            covariance = cross_product(terms) / (1 - total(np.full(n, weight * weight)))
        return cls(covariance, data.columns, centres, data.shape[0])

    @classmethod
    def given(cls, covmat: Data) -> "Moments":
        """Read a matrix, or a mapping such as R's ``cov.wt`` returns."""
        parts: dict[str, Any] = {"cov": covmat}
        if isinstance(covmat, Mapping | Result):
            parts = {name.replace(".", "_"): covmat[name] for name in covmat}
            if not {"cov", "n_obs"} <= parts.keys():
                raise ValueError("'covmat' is not a valid covariance list: it needs cov and n_obs")
        if np.ndim(parts["cov"]) != 2:
            raise TypeError("'covmat' is of unknown type: it must be a matrix")
        matrix = as_data_matrix(parts["cov"], name="covmat", refusal="'covmat' must be numeric")
        if matrix.shape[0] != matrix.shape[1]:
            raise ValueError(f"non-square matrix in 'eigen': 'covmat' has shape {matrix.shape}")
        matrix.require_finite(NOT_FINITE)
        centres = parts.get("center")
        return cls(
            matrix.by_row(),
            matrix.index if is_automatic(matrix.columns) else matrix.columns,
            None if centres is None else np.array(centres, dtype=np.float64),
            None if pd.isna(parts.get("n_obs")) else int(parts["n_obs"]),
        )

    def standardised(self, refusal: str) -> tuple[Floats, Floats]:
        """Return the correlations and standard deviations. `refusal` is for a constant variable."""
        spreads = np.sqrt(np.maximum(self.covariance.diagonal(), 0.0))
        constant = spreads <= (0 if self.centres is None else _LAST_BITS * np.abs(self.centres))
        if constant.any():
            named = DataMatrix(self.covariance, None, self.variables).name_columns(constant)
            raise ValueError(f"{refusal}: drop {named}")
        with np.errstate(all="ignore"):
            return self.covariance / np.outer(spreads, spreads), spreads
