"""Conversion to and from scipy's linkage matrix."""

from typing import Any

import numpy as np

from rparity.hierarchy.hclust import Hclust, as_hclust
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import r_function
from rparity.values.data_matrix import as_data_matrix


@r_function
def to_linkage(tree: Any) -> Floats:
    """Convert a tree to the matrix of ``scipy.cluster.hierarchy``. R has no such function.

    Parameters
    ----------
    tree : Hclust, Agnes, Diana or Dendrogram
        The tree to convert.

    Returns
    -------
    array of shape (n - 1, 4)
        Each step's two clusters, its height and its size. scipy draws the leaves in R's order.

    Examples
    --------
    >>> from rparity import dist, hclust
    >>> to_linkage(hclust(dist([0, 1, 5]))).tolist()
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 5.0, 3.0]]
    """
    shape, heights, _ = as_hclust(tree).checked()
    clusters = np.where(shape.merge < 0, -shape.merge - 1, shape.merge + len(heights))
    return np.column_stack((clusters, heights, shape.end - shape.start))


@r_function
def from_linkage(Z: Data, labels: Data = None, method: str | None = None) -> Hclust:
    """Convert scipy's linkage matrix to the class that `hclust` returns. R has no such function.

    Parameters
    ----------
    Z : array of shape (n - 1, 4)
        A tree from scipy's ``linkage``.
    labels : vector, optional
        The objects' labels, such as the data's index.
    method : str, optional
        The linkage's name, for printing.

    Returns
    -------
    Hclust
        With ``merge``, ``height``, ``order`` and ``labels``. Its leaves are in scipy's order.

    Examples
    --------
    >>> from_linkage([[0, 1, 1.0, 2], [2, 3, 5.0, 3]]).merge.tolist()
    [[-1, -2], [-3, 1]]
    """
    matrix = as_data_matrix(Z, name="Z", refusal="'Z' must be numeric").values
    if matrix.shape[1] != 4 or (matrix[:, :2] < 0).any():
        raise ValueError(
            "'Z' must be a linkage matrix: four columns, with clusters numbered from 0"
        )
    clusters, n = matrix[:, :2], len(matrix) + 1
    merge = np.where(clusters < n, -clusters - 1, clusters - n + 1)
    return as_hclust({"merge": merge, "height": matrix[:, 2], "labels": labels, "method": method})
