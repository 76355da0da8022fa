"""``wss`` and ``bss``: cohesion and separation as sums of squares, for any labelling."""

import numpy as np

from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.separation import Rows, measure_separation, rows_of_dist
from rparity.proximity.triangle import Dist
from rparity.validation.labelling import read_labelling
from rparity.values.arguments import r_function
from rparity.values.data_matrix import as_data_matrix


@r_function
def wss(x: Data, cluster: Data) -> float:
    """Measure cohesion: the squared distances from each row to its cluster's mean, added up.

    R has no such function. For a k-means fit it is ``tot.withinss`` of ``stats::kmeans``.

    Parameters
    ----------
    x : DataFrame, matrix, vector or Dist
        Of a `Dist`, it is each cluster's sum of squared dissimilarities over its size.
    cluster : vector, or a fit that holds one
        Any labels: numbers, text or a factor.

    Returns
    -------
    float

    Examples
    --------
    >>> wss([1, 2, 4, 5], ["a", "a", "b", "b"])
    1.0
    """
    return _sums_of_squares(x, cluster)[0]


@r_function
def bss(x: Data, cluster: Data) -> float:
    """Measure separation: the squared distances from each row's cluster mean to the grand mean.

    R has no such function. For a k-means fit it is ``betweenss`` of ``stats::kmeans``.

    Parameters
    ----------
    x : DataFrame, matrix, vector or Dist
        The data that were clustered.
    cluster : vector, or a fit that holds one
        Any labels: numbers, text or a factor.

    Returns
    -------
    float
        With `wss` it adds up to the total sum of squares, whatever the labels.

    Examples
    --------
    >>> bss([1, 2, 4, 5], [1, 1, 1, 1]), bss([1, 2, 4, 5], [1, 1, 2, 2])
    (0.0, 9.0)
    """
    return _sums_of_squares(x, cluster)[1]


def squares_about_means(values: Floats, codes: Ints) -> tuple[float, float]:
    """Return the within and between sums of squares of an (n, p) array. `codes` count from 0."""
    sizes = np.bincount(codes)
    within = between = 0.0
    with np.errstate(over="ignore"):
        for column in values.T:
            centred = column - column.mean()
            means = np.bincount(codes, centred) / sizes
            centred -= means[codes]
            means -= means @ (sizes / len(codes))
            within += np.square(centred, out=centred).sum()
            between += float(sizes @ np.square(means))
    return float(within), float(between)


def pair_dispersions(rows: Rows, codes: Ints, power: float) -> Floats:
    """For each labelling, add each pair's dissimilarity ** `power` over the size of its cluster."""

    def powers(start: int, end: int) -> Floats:
        with np.errstate(all="ignore"):
            return rows(start, end) ** power

    separation = measure_separation(rows if power == 1 else powers, codes)
    return (separation.inside / separation.own_size).sum(axis=1) / 2


def _sums_of_squares(x: Data, cluster: Data) -> tuple[float, float]:
    if isinstance(x, Dist):
        if not np.isfinite(x.condensed()).all():
            raise ValueError("'x' must be finite: some dissimilarities are missing or infinite")
        codes = _codes(cluster, x.Size)
        within, total = pair_dispersions(rows_of_dist(x), np.array([codes, 0 * codes]), 2)
        return float(within), float(total - within)
    data = as_data_matrix(x)
    data.require_finite("'x' must be finite")
    return squares_about_means(data.values, _codes(cluster, data.shape[0]))


def _codes(cluster: Data, n: int) -> Ints:
    if not n:
        raise ValueError("'x' has no rows")
    return read_labelling(cluster, n, "'cluster'")[0]
