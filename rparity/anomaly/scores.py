"""Model-based anomaly scores: how far each row lies from what a simple model expects."""

from typing import Any

import numpy as np

from rparity.numerics.linalg.centred_products import Blocks, map_blocks
from rparity.numerics.types import Data
from rparity.proximity.mahalanobis import mahalanobis
from rparity.reduction.components import matching_columns
from rparity.reduction.covariance_input import Moments
from rparity.reduction.prcomp import prcomp
from rparity.values.arguments import as_count, r_function
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import index_of, per_row
from rparity.values.result import Result


@r_function
def mahalanobis_scores(x: Data, newdata: Data = None) -> Any:
    """Score rows by ``stats::mahalanobis``'s squared distance from the mean of `x`.

    For normal data the scores follow roughly a χ² distribution on p degrees of freedom.

    Parameters
    ----------
    x : DataFrame or matrix
        The rows that give the mean and the covariance matrix.
    newdata : DataFrame or matrix, optional
        The rows to score, if not those of `x`.

    Returns
    -------
    Series, or an array if the rows have no index

    References
    ----------
    Mardia, K. V., Kent, J. T. and Bibby, J. M. (1979). Multivariate Analysis. Academic Press.

    Examples
    --------
    >>> from rparity import data
    >>> mahalanobis_scores(data("USArrests")).idxmax()
    'Alaska'
    """
    data = _finite(x, "x")
    n, p = data.shape
    if n <= p:
        raise ValueError(f"'x' needs more rows than columns (got {n} x {p})")
    moments = Moments.of_data(data)
    correlation, spreads = moments.standardised("a constant column has no Mahalanobis distance")
    rows = _scored(data, newdata)
    standardised = (
        rows.values - np.asarray(moments.centres)
    ) / spreads  # so that units cannot make it singular
    return per_row(mahalanobis(standardised, np.zeros(p), correlation), rows.index)


@r_function
def centre_distance_scores(x: Data, centers: Data) -> Any:
    """Score rows by their Euclidean distance to the nearest centre, such as ``stats::kmeans``'s.

    Parameters
    ----------
    x : DataFrame or matrix
        The rows to score, in the units of the centres.
    centers : result of kmeans, pam or clara, or matrix
        A matrix has a row for each centre.

    Returns
    -------
    Series, or an array if `x` has no index

    Examples
    --------
    >>> centre_distance_scores([[0, 0], [3, 4], [10, 1]], [[0, 0], [10, 0]]).tolist()
    [0.0, 5.0, 1.0]
    """
    if isinstance(centers, Result):
        centers = centers["medoids" if "medoids" in list(centers) else "centers"]
        if np.ndim(centers) != 2:
            raise ValueError("a fit to dissimilarities has no coordinates: pass its medoids' rows")
    centres = _finite(centers, "centers")
    rows = _scored(centres, x, "x")
    nearest = np.full(rows.shape[0], np.inf)

    def lower(blocks: Blocks) -> None:
        for run, block in blocks:
            np.minimum(nearest[run], np.einsum("ij,ij->i", block, block), out=nearest[run])

    for centre in centres.values:
        map_blocks(lower, rows.values, centre)
    return per_row(np.sqrt(nearest), rows.index)


@r_function
def reconstruction_scores(x: Data, k: int = 2, scale: bool = False, newdata: Data = None) -> Any:
    """Score rows by the squared error left when ``stats::prcomp`` rebuilds them from k components.

    Parameters
    ----------
    x : DataFrame or matrix
        The rows that give the components.
    k : int
        How many to keep: fewer than there are columns.
    scale : bool
        Standardise the columns first. The errors are then in those units.
    newdata : DataFrame or matrix, optional
        The rows to score, if not those of `x`.

    Returns
    -------
    Series, or an array if the rows have no index

    Examples
    --------
    >>> reconstruction_scores([[0, 0], [2, 0], [4, 0]], k=1, newdata=[[9, 3]]).tolist()
    [9.0]
    """
    data = _finite(x, "x")
    if not 1 <= as_count(k, "k") < min(data.shape):
        raise ValueError(
            f"'k' must be from 1 to {min(data.shape) - 1}, or no error is left (got {k})"
        )
    fit, rows = prcomp(x, retx=False, scale=scale, rank_=k), _scored(data, newdata)
    axes, errors = fit.rotation.to_numpy(), np.empty(rows.shape[0])
    spreads = np.asarray(fit.scale) if scale else 1.0  # a fit of scale(x) keeps that scale

    def fill(blocks: Blocks) -> None:
        for run, block in blocks:
            block /= spreads
            block -= block @ axes @ axes.T
            errors[run] = np.einsum("ij,ij->i", block, block)

    map_blocks(fill, rows.values, np.asarray(fit.center))
    return per_row(errors, rows.index)


def _finite(x: Data, name: str) -> DataMatrix:
    data = as_data_matrix(x, name=name, refusal=f"'{name}' must be numeric")
    if not data.values.size:
        raise ValueError(f"'{name}' has no values (got shape {data.shape})")
    data.require_finite(f"'{name}' must contain finite values only")
    return data


def _scored(model: DataMatrix, rows: Data, name: str = "newdata") -> DataMatrix:
    """Return the rows to score, with the model's columns: by name if both have names."""
    if rows is None:
        return model
    by_name = index_of(rows) is not None and np.ndim(rows) == 2
    data = _finite(matching_columns(rows, model.columns) if by_name else rows, name)
    if data.shape[1] != model.shape[1]:
        raise ValueError(f"'{name}' has {data.shape[1]} columns, but the model {model.shape[1]}")
    return data
