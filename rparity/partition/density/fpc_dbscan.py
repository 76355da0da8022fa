"""``dbscan`` of R's package fpc, which has other arguments, components and text."""

import math

import numpy as np

from rparity.base.scale import standardise
from rparity.numerics.types import Bools, Data, Ints
from rparity.partition.density.dbscan import require_complete
from rparity.partition.density.neighbours import dense_regions, space_of
from rparity.partition.partition import format_sizes
from rparity.proximity.triangle import Dist, as_dist
from rparity.values.arguments import as_flag, as_number, match_choice, r_function, refuse_argument
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.numbers import as_text, format_number
from rparity.values.printing import format_matrix
from rparity.values.result import Result, component


class FpcDbscan(Result):
    """The ``dbscan`` object of R's package fpc."""

    r_class = ("dbscan",)

    cluster: Ints  # from 1, and 0 for noise
    eps: float
    MinPts: float
    isseed: Bools | None = component(optional=True, default=None)

    def format(self, digits: int = 7) -> str:
        labels = np.asarray(self.cluster)
        title = (
            f"dbscan Pts={len(labels)} MinPts={format_number(self.MinPts)} "
            f"eps={format_number(self.eps)}"
        )
        if self.isseed is None:
            return f"{title}\n{format_sizes(labels)}"
        numbers, codes = np.unique(labels, return_inverse=True)
        total = np.bincount(codes)
        seeds = np.bincount(codes[np.asarray(self.isseed)], minlength=len(total))
        rows = {"border": total - seeds, "seed": seeds, "total": total}
        rows = {name: counts for name, counts in rows.items() if counts.any()}
        table = format_matrix(
            np.array(list(rows.values())),
            row_names=list(rows),
            column_names=list(map(as_text, numbers.tolist())),
        )
        return f"{title}\n{table}"


@r_function
def fpc_dbscan(
    data: Data,
    eps: float,
    MinPts: int = 5,
    scale: bool = False,
    method: str = "hybrid",
    seeds: bool = True,
    showplot: bool = False,
    countmode: Data = None,
) -> FpcDbscan:
    """Find regions that are dense with points, as R's ``fpc::dbscan`` does.

    This is the method of `dbscan` (Ester, Kriegel, Sander and Xu 1996). In rare cases fpc finds
    fewer core points: a border point that stands in the data before its cluster's first core point,
    and is not a neighbour of that point, does not count in the neighbourhoods of later clusters.

    Parameters
    ----------
    data : DataFrame, matrix or Dist
        The data, or the dissimilarities between the objects.
    eps : float
        The radius of a point's neighbourhood.
    MinPts : int
        A core point has at least so many points in its neighbourhood, counting itself.
    scale : bool
        Scale the columns first.
    method : {"hybrid", "raw", "dist"}
        With ``"dist"``, `data` holds dissimilarities. The other two give the same answer.
    seeds : bool
        Keep ``isseed``, which marks the core points.
    showplot, countmode
        R's displays of progress, which are refused.

    Returns
    -------
    FpcDbscan
        With ``cluster`` (0 for noise), ``eps``, ``MinPts`` and ``isseed``.

    Examples
    --------
    >>> fpc_dbscan([[0], [1], [2], [10]], eps=1, MinPts=3).isseed.tolist()
    [False, True, False, False]
    """
    if showplot or countmode is not None:
        name = "showplot" if showplot else "countmode"
        refuse_argument("fpc_dbscan", name, "it shows the progress of R's loop; plot the result")
    eps, enough = as_number(eps, "eps"), as_number(MinPts, "MinPts")
    if not (eps >= 0 and enough >= 0):
        raise ValueError(f"'eps' and 'MinPts' must be 0 or more (got {eps} and {MinPts})")
    if match_choice(method, ("hybrid", "raw", "dist"), "method") == "dist":
        if as_flag(scale, "scale"):
            refuse_argument("fpc_dbscan", "scale", "dissimilarities have no columns to scale")
        d = data if isinstance(data, Dist) else as_dist(data)
        require_complete(d, "dbscan")
        space, reach = space_of(d), eps
    else:
        if isinstance(data, Dist):
            warn('as in R, the rows of the dist\'s square are taken as data; pass method="dist"')
        table = as_data_matrix(data, refusal="non-numeric argument to binary operator", name="data")
        table.require_finite("missing value where TRUE/FALSE needed")
        rows = table.by_row()
        if as_flag(scale, "scale"):
            standardise(rows)
        if not (rows.size and np.abs(rows).max() < 1e153):
            raise ValueError("'data' is empty, has huge values, or has a constant column to scale")
        space, reach = space_of(rows)._replace(sums_finely=True), _largest_square_within(eps)
    cluster, is_core = dense_regions(space, reach, np.ones(len(space.order)), enough, forgets=True)
    keeps_seeds = as_flag(seeds, "seeds") and is_core.any()
    return FpcDbscan(
        cluster=cluster,
        eps=eps,
        MinPts=enough,
        isseed=is_core if keeps_seeds else None,
    )


def _largest_square_within(eps: float) -> float:
    """fpc compares distances, and several squares have the same rounded root."""
    square = eps * eps
    while math.sqrt(square) > eps:
        square = math.nextafter(square, 0)
    while square < math.inf and math.sqrt(math.nextafter(square, math.inf)) <= eps:
        square = math.nextafter(square, math.inf)
    return square
