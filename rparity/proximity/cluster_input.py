"""The input that ``pam``, ``agnes`` and ``diana`` share: data to measure, or dissimilarities."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_means, refined_means
from rparity.numerics.types import Data, Floats
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.dist import Points
from rparity.proximity.triangle import Dist, as_dist, triangle_size
from rparity.values.arguments import as_flag
from rparity.values.attributes import copy_attributes, set_column_attribute
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import per_row


@dataclass(frozen=True, slots=True)
class ClusterInput:
    """Either `data` with its `points`, or the `given` dissimilarities."""

    n: int
    index: pd.Index | None
    metric: str
    data: DataMatrix | None = None  # as the user gave it
    points: Points | None = None  # standardised if that was asked for
    given: Dist | None = None
    scales: tuple[Floats, Floats] | None = None  # the centres and spreads of ``stand=True``
    original: Data = None  # for its attributes

    def distances(self, job: str, na_refusal: str, copies: float = 1) -> Floats:
        """Return all pairs, free of NA. If they were `given`, this is the user's own vector.

        `na_refusal` is R's message for an NA; `copies` is as for `Points.pairs`.
        """
        if self.points is not None:
            values = self.points.pairs(job, copies)
            if self.points.finite:
                return values
        else:
            assert self.given is not None
            values = self.given.condensed()
        if len(values) and np.isnan(values.max()):
            pair = self.kept_diss(values).name_pair(np.isnan(values))
            raise ValueError(f"{na_refusal} There is none between {pair}.")
        return values

    def kept_diss(self, values: Floats) -> Dissimilarity:
        """Return a result's ``diss`` component, which takes ownership of `values`."""
        kept = Dissimilarity.measured(values, self.n, self.index, self.metric)
        if self.given is not None:  # R keeps the attributes that it was given, in their order
            given = vars(self.given)
            kept.__dict__ = given | vars(kept) | given | {"values": values}
        return kept

    def kept_data(self, named_scales: bool = False) -> Any:
        """Return a result's ``data`` component, or None for dissimilarities.

        ``agnes`` and ``diana`` name the attributes of standardised data; ``pam`` does not.
        """
        if self.data is None or self.points is None:
            return None
        kept = per_row(self.points.columns.T.copy(), self.index, self.data.columns)
        if self.scales is not None and self.index is not None:
            for name, used in zip(("scaled:center", "scaled:scale"), self.scales, strict=True):
                set_column_attribute(kept, name, used, named_scales)
        elif self.index is not None:
            copy_attributes(self.original, kept)
        return kept


def read_cluster_input(x: Data, diss: bool | None, metric: str, stand: bool) -> ClusterInput:
    """Read `x` as dissimilarities if `diss` says so or, by default, if it is a `Dist`."""
    if isinstance(x, Dist) if diss is None else as_flag(diss, "diss"):
        given = x if isinstance(x, Dist) else _as_dissimilarities(x)
        return ClusterInput(given.Size, given.Labels, "unspecified", given=given)
    data = as_data_matrix(x, text="codes")
    if not data.shape[1]:
        raise ValueError("x is not a numeric dataframe or matrix. It has no columns.")
    if not isinstance(metric, str):
        raise TypeError(f'\'metric\' must be "euclidean" or "manhattan" (got {metric!r})')
    rows, scales = data.values, None
    if as_flag(stand, "stand"):
        rows, scales = standardise_by_deviation(rows), _deviation_scales(rows)
    measure = "manhattan" if metric == "manhattan" else "euclidean"
    points = Points.of(rows, measure, as_cluster=True)
    return ClusterInput(data.shape[0], data.index, metric, data, points, scales=scales, original=x)


def standardise_by_deviation(values: Floats) -> Floats:
    """Centre each column and divide it by its mean absolute deviation, as ``stand=True`` does."""
    centres, spreads = _deviation_scales(values)
    with np.errstate(all="ignore"):
        return (values - centres) / spreads


def _deviation_scales(values: Floats) -> tuple[Floats, Floats]:
    with np.errstate(all="ignore"):
        deviations = np.abs(values - refined_means(values, skip_na=True))
    return column_means(values, skip_na=True), refined_means(deviations, skip_na=True)


def _as_dissimilarities(x: Data) -> Dist:
    """Read a square matrix, or a vector of pairs in a `Dist`'s order."""
    refusal = "'x' is not and cannot be converted to class \"dissimilarity\""
    data = as_data_matrix(x, refusal=refusal)
    n, p = data.shape
    if n == p > 1:
        return as_dist(x)
    if p == 1 and (size := triangle_size(n)) is not None:
        return Dissimilarity(data.by_row().ravel(), size)
    raise ValueError(f"{refusal}: {n} by {p} values are neither a square nor all pairs of objects")
