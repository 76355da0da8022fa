"""``get_dist``: ``dist`` with correlation distances too."""

from typing import Any

from rparity.base.covariance import correlations
from rparity.base.scale import scale
from rparity.numerics.types import Data
from rparity.proximity.dist import dist
from rparity.proximity.triangle import Dist, lower_triangle
from rparity.values.arguments import as_flag, r_function
from rparity.values.data_matrix import as_data_matrix


@r_function
def get_dist(x: Data, method: str = "euclidean", stand: bool = False, **options: Any) -> Dist:
    """Compute distances between rows, as R's ``factoextra::get_dist`` does.

    Parameters
    ----------
    x : DataFrame or matrix
        The data, with a row for each object.
    method : str
        One of `dist`'s, or ``"pearson"``, ``"spearman"`` or ``"kendall"`` for 1 minus that
        correlation between the rows.
    stand : bool
        Whether to `scale` the columns first.
    **options
        For `dist`. As in R, the correlation methods pay them no heed.

    Returns
    -------
    Dist

    References
    ----------
    Kassambara, A. (2017). Practical Guide to Cluster Analysis in R.

    Examples
    --------
    >>> get_dist([[1, 2, 3], [9, 5, 1]], "pearson").values.tolist()
    [2.0]
    """
    if as_flag(stand, "stand"):
        x = scale(x)
    if method not in ("pearson", "spearman", "kendall"):
        return dist(x, method, **options)
    data = as_data_matrix(x)
    between_rows = lower_triangle(correlations(data.by_column(), None, method))
    return Dist(1 - between_rows, data.shape[0], data.index)
