"""``predict`` for clusterings: the cluster of each new row. R has it for only some of them."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.stream import uniforms
from rparity.numerics.threads import split_range
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.clara import Clara
from rparity.partition.density.fpc_dbscan import FpcDbscan
from rparity.partition.kmeans import Kmeans
from rparity.partition.mixtures.em import e_step
from rparity.partition.mixtures.mclust import MclustFit
from rparity.partition.mixtures.models import read_parameters
from rparity.partition.pam import Pam
from rparity.reduction.components import matching_columns
from rparity.values.columns import from_foreign
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.generics import predict
from rparity.values.labels import numbered, per_row, r_matrix
from rparity.values.result import Result


class MclustPrediction(Result):
    """The list that R's ``predict`` gives for an `Mclust` fit."""

    classification: Ints
    z: pd.DataFrame


@predict.register
def _predict_kmeans(object: Kmeans, newdata: Data = None) -> Any:
    """Give the number of the nearest centre. Scale `newdata` as you scaled the fit's data."""
    if newdata is None:
        return object.cluster.copy()
    centres = as_data_matrix(object.centers)
    rows = _read(newdata, centres.columns, centres.shape[1])
    rows.require_finite("'newdata' must be complete and finite")
    return per_row(_nearest(rows, rows.values, centres.values, "euclidean"), rows.index)


@predict.register(Pam)
@predict.register(Clara)
def _predict_medoids(object: Pam | Clara, newdata: Data = None) -> Any:
    """Give the number of the nearest medoid, by the fit's own ``metric`` and ``stand``."""
    if newdata is None:
        return object.clustering.copy()
    if (ruler := object._ruler) is None:
        raise ValueError("this fit does not know how to measure rows: fit it again from the data")
    rows = _read(newdata, ruler.columns, ruler.medoids.shape[1])
    values = rows.values
    if ruler.scales is not None:
        with np.errstate(all="ignore"):
            values = (values - ruler.scales[0]) / ruler.scales[1]
    return per_row(_nearest(rows, values, ruler.medoids, ruler.metric), rows.index)


@predict.register
def _predict_mclust(object: MclustFit, newdata: Data = None) -> MclustPrediction:
    """Give each row's probabilities, and its most probable component."""
    newdata = object.data if newdata is None else newdata
    rows = _read(newdata, as_data_matrix(object.data).columns, object.d)
    rows.require_finite("'newdata' must be complete and finite")
    z = e_step(rows.by_column(), read_parameters(object.parameters))[0].T
    return MclustPrediction(
        classification=z.argmax(axis=1) + 1, z=r_matrix(z, columns=numbered("", object.G))
    )


def _read(newdata: Data, names: pd.Index | None, p: int) -> DataMatrix:
    """Take a frame's columns by name, and those of an array in their order."""
    if isinstance(newdata := from_foreign(newdata), pd.DataFrame):
        newdata = matching_columns(newdata, names)
    rows = as_data_matrix(newdata, refusal="'newdata' must be numeric", name="newdata")
    if rows.shape[1] != p:
        raise ValueError(
            f"'newdata' must be a table of the fit's {p} columns, even for a single row "
            f"(got {rows.shape[1]})"
        )
    return rows


def _nearest(rows: DataMatrix, values: Floats, centres: Floats, metric: str) -> Ints:
    """Return the first of the nearest centres, from 1, over the columns that both have."""
    distances = np.empty((len(centres), len(values)))
    with np.errstate(all="ignore"):
        for distance, centre in zip(distances, centres, strict=True):
            gaps = np.abs(values - centre) if metric == "manhattan" else np.square(values - centre)
            distance[:] = np.nansum(gaps, axis=1) / (~np.isnan(gaps)).sum(axis=1)
    distances[np.isnan(distances)] = np.inf
    if (lost := np.isinf(distances).all(axis=0)).any():
        raise ValueError(
            f"'newdata' has no finite distance to any cluster in {rows.name_rows(lost)}"
        )
    return distances.argmin(axis=0) + 1


@predict.register
def _predict_fpc_dbscan(object: FpcDbscan, data: Data = None, newdata: Data = None) -> Ints:
    """Give the cluster of the nearest core point of `data`, or 0 if none lies within ``eps``.

    As in R, core points that are equally near draw lots.
    """
    from scipy.spatial.distance import cdist

    if newdata is None:
        return np.array(object.cluster)
    if data is None or object.isseed is None:
        raise ValueError("to predict, pass the fit's own 'data' first, and fit with seeds=True")
    known = as_data_matrix(data, name="data")
    if known.shape[0] != len(object.cluster):
        raise ValueError(f"'data' must be the fit's own {len(object.cluster)} rows")
    rows = _read(np.asarray(from_foreign(newdata)), None, known.shape[1])
    rows.require_finite("'newdata' must be complete and finite")
    cores, clusters = known.values[object.isseed], object.cluster[object.isseed]
    nearest = np.empty(len(rows.values), np.int64)
    for start, end in split_range(len(nearest), 40.0 * cores.size * len(nearest)):
        squares = cdist(rows.values[start:end], cores, "sqeuclidean")
        nearest[start:end] = squares.argmin(axis=1)
        is_close = squares <= 1.01 * squares.min(axis=1, keepdims=True)
        for i in np.flatnonzero(is_close.sum(axis=1) > 1):
            nearest[start + i] = _nearest_by_lot(squares[i], np.flatnonzero(is_close[i]))
    gaps = np.sqrt(np.square(rows.values - cores[nearest]).sum(axis=1))
    return np.where(gaps <= object.eps, clusters[nearest], 0)


def _nearest_by_lot(squares: Floats, close: Ints) -> int:
    """Pick among the `close` rows as R's ``knn1`` does, to which a ten-thousandth is a tie."""
    tied: list[int] = []
    for row in close.tolist():
        if not tied or squares[row] < squares[tied[-1]] * (1 - 1e-4):
            tied = [row]
        elif squares[row] <= squares[tied[-1]] * (1 + 1e-4):
            tied.append(row)
    if len(tied) == 1:
        return tied[0]
    uniforms(max(tied[0] - 1, 0))  # the earlier rows, which have no vote, draw among themselves
    is_taken = uniforms(len(tied) - 1) * np.arange(2, len(tied) + 1) < 1
    return tied[np.flatnonzero(np.append(True, is_taken))[-1]]
