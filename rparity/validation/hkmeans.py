"""``hkmeans``: k-means that starts from the clusters of a tree."""

from typing import Any

import numpy as np

from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.hclust import Hclust, hclust
from rparity.numerics.extended import refined_means
from rparity.numerics.types import Data
from rparity.partition.kmeans import Kmeans, kmeans
from rparity.proximity.dist import dist
from rparity.proximity.triangle import Dist
from rparity.validation.hcut import copy_of
from rparity.values.arguments import as_count, r_function
from rparity.values.columns import from_foreign
from rparity.values.data_matrix import as_data_matrix

_NOT_FINITE = "NA/NaN/Inf in foreign function call (arg 1)"


class Hkmeans(Kmeans):
    """R's ``hkmeans`` object."""

    r_class = ("hkmeans",)

    data: Any
    hclust: Hclust

    def tree_and_k(self) -> tuple[Any, int]:
        return self.hclust, len(self.size)

    def format(self, digits: int = 7) -> str:
        return f"Hierarchical {super().format(digits)}"


@r_function
def hkmeans(
    x: Data,
    k: int,
    hc_metric: str = "euclidean",
    hc_method: str = "ward.D2",
    iter_max: int = 10,
    km_algorithm: str = "Hartigan-Wong",
) -> Hkmeans:
    """Run k-means from the means of a cut tree, as R's ``factoextra::hkmeans`` does.

    No random numbers are drawn. See Kassambara (2017), *Practical Guide to Cluster Analysis in R*.

    Parameters
    ----------
    x : DataFrame or matrix
        The data, with a row for each object.
    k : int
        The number of clusters.
    hc_metric : str
        A method of `dist`.
    hc_method : str
        A linkage of `hclust`.
    iter_max : int
        The most iterations of `kmeans`.
    km_algorithm : str
        An algorithm of `kmeans`.

    Returns
    -------
    Hkmeans
        The components of `kmeans`, with ``data`` and the tree ``hclust``.

    Examples
    --------
    >>> from rparity import data, scale
    >>> hkmeans(scale(data("USArrests")), 4).size.tolist()
    [8, 13, 16, 13]
    """
    if isinstance(x, Dist):
        raise TypeError("x must be a matrix or data.frame: k-means needs the rows, not a dist")
    rows, k = as_data_matrix(x := from_foreign(x), refusal=_NOT_FINITE), as_count(k, "k")
    rows.require_finite(_NOT_FINITE)
    tree = hclust(dist(x, hc_metric), hc_method)
    groups = np.asarray(cutree(tree, k=k))
    centres = np.array([refined_means(rows.values[groups == group + 1]) for group in range(k)])
    fit = kmeans(x, centres if centres.size > 1 else 1, iter_max, algorithm=km_algorithm)
    return Hkmeans(**vars(fit), data=copy_of(x), hclust=tree)
