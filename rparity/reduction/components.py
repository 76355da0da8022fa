"""What `prcomp` and `princomp` share: scores for new rows, and the table of importance."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import running_totals
from rparity.numerics.linalg.centred_products import Blocks, map_blocks
from rparity.numerics.linalg.products import product
from rparity.numerics.types import Data, Floats
from rparity.values.columns import from_foreign
from rparity.values.conditions import listing, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import index_of, is_automatic, per_row

IMPORTANCE = pd.Index(["Standard deviation", "Proportion of Variance", "Cumulative Proportion"])


def importance(sdev: Data) -> Floats:
    """Return each component's standard deviation, share of the variance and running share."""
    deviations = np.asarray(sdev, dtype=np.float64)
    with np.errstate(all="ignore"):
        shares = deviations**2 / (deviations**2).sum()
    return np.array([deviations, shares, running_totals(shares)])


def new_scores(newdata: Data, axes: Data, center: Data, scale: Data) -> Any:
    """Project rows on a fit's axes. `center` and `scale` are vectors, or False."""
    weights = np.asarray(axes, dtype=np.float64)
    data = as_data_matrix(matching_columns(newdata, index_of(axes)), name="newdata")
    if data.shape[1] != len(weights):
        raise ValueError(
            "'newdata' does not have the correct number of columns "
            f"(got {data.shape[1]}; the fit has {len(weights)})"
        )
    centres = np.zeros(len(weights)) if center is False else np.asarray(center, dtype=np.float64)
    spreads = np.ones(len(weights)) if scale is False else np.asarray(scale, dtype=np.float64)
    scores = standardised_product(data.values, centres, spreads, weights)
    return per_row(scores, data.index, getattr(axes, "columns", None))


def standardised_product(values: Floats, centres: Floats, spreads: Floats, axes: Floats) -> Floats:
    """Return R's ``scale(values, centres, spreads) %*% axes``, a block of rows at a time."""
    scores = np.empty((len(values), axes.shape[1]), order="F")

    def fill(blocks: Blocks) -> None:
        for rows, block in blocks:
            scores[rows] = product(block if (spreads == 1).all() else block / spreads, axes)

    map_blocks(fill, values, centres)
    return scores


def disregard(function: str, names: Iterable[str]) -> None:
    """Warn of the arguments that R's ``...`` swallows."""
    if quoted := [f"‘{name}’" for name in names]:
        plural = "s" * (len(quoted) > 1)
        warn(f"In {function}(): extra argument{plural} {', '.join(quoted)} will be disregarded")


def matching_columns(newdata: Data, wanted: pd.Index | None) -> Data:
    """Pick a fit's variables by name, if they have names."""
    newdata = from_foreign(newdata)
    if np.ndim(newdata) != 2:
        raise TypeError("'newdata' must be a matrix or data frame, even for a single row")
    if wanted is None or is_automatic(wanted):
        return newdata
    present = newdata.columns if isinstance(newdata, pd.DataFrame) else pd.Index([])
    if present.equals(wanted):
        return newdata
    if absent := [name for name in wanted if name not in present]:
        raise ValueError(
            "'newdata' does not have named columns matching one or more of the original columns: "
            f"it lacks {listing('column', absent)}"
        )
    return newdata.loc[:, ~present.duplicated()][wanted]
