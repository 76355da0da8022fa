"""What a plot of a PCA is asked to show: which components, and which parts."""

from collections.abc import Sequence

import numpy as np

from rparity.numerics.types import Data, Floats, Ints
from rparity.reduction.pca_tables import Axial, deviations
from rparity.values.arguments import match_choice


def component_positions(numbers: Data, count: int, name: str, length: int | None = 2) -> Ints:
    """Return the positions of components that are given by their numbers from 1."""
    chosen = np.ravel(numbers).astype(np.int64)
    if length is not None and len(chosen) != length:
        raise ValueError(f"length of {name} must be {length} (got {len(chosen)})")
    if not len(chosen) or chosen.min() < 1 or chosen.max() > count:
        raise ValueError(
            f"subscript out of bounds: '{name}' counts the components from 1 to {count} "
            f"(got {chosen.tolist()})"
        )
    return chosen - 1


def chosen_parts(given: Data, parts: Sequence[str], name: str) -> set[str]:
    """Complete one choice or several."""
    return {match_choice(part, parts, name) for part in np.ravel(given).tolist()}


def contributions(fit: Axial, table: Data, chosen: Ints) -> Floats:
    """Return the mean of the chosen columns of contributions, weighted by their variances."""
    variances = deviations(fit)[chosen] ** 2
    with np.errstate(all="ignore"):
        return np.asarray(table)[:, chosen] @ (variances / variances.sum())
