"""``isoMDS``: Kruskal's (1964) non-metric multidimensional scaling."""

from typing import Any

import numpy as np

from rparity.numerics.jit import expecting
from rparity.numerics.optimisers.variable_metric import minimise
from rparity.numerics.types import Data
from rparity.reduction.configuration import starting_axes, tracer
from rparity.reduction.distance_input import Distances
from rparity.reduction.monotone import MonotoneFit
from rparity.values.arguments import as_count, as_number, r_function
from rparity.values.labels import per_row
from rparity.values.result import Result

PERFECT_STRESS = 0.01  # in percent

_USUAL_STEPS = 200  # of a whole search, for each object and coordinate


class IsoMDS(Result):
    """The list that R's ``isoMDS`` returns."""

    points: Any  # (n, k)
    stress: float  # in percent


@r_function
def isoMDS(
    d: Data,
    y: Data = None,
    k: int = 2,
    maxit: int = 50,
    trace: bool = True,
    tol: float = 1e-3,
    p: float = 2,
) -> IsoMDS:
    """Place objects so that their distances rise with `d`, as R's ``MASS::isoMDS`` does.

    Parameters
    ----------
    d : Dist or square matrix
        All must be positive, so drop duplicate rows first. Missing ones rank last, and need `y`.
    y : matrix, optional
        The n x k points to start from. By default ``cmdscale(d, k)``, whose signs are arbitrary.
    k : int
        The number of axes.
    maxit : int
        The most iterations.
    trace : bool
        Print the progress.
    tol : float
        Stop when the stress falls by less than this share.
    p : float
        The power of the Minkowski distance between the points.

    Returns
    -------
    IsoMDS
        With ``points`` and their ``stress`` in percent.

    References
    ----------
    Kruskal, J. B. (1964). Multidimensional scaling by optimizing goodness of fit to a nonmetric
    hypothesis. Psychometrika, 29, 1-27.

    Examples
    --------
    >>> from rparity import data, dist
    >>> fit = isoMDS(dist(data("iris").iloc[:, :4].drop_duplicates()), trace=False)
    >>> round(fit.stress, 4)
    2.58
    """
    distances = Distances.of(d, "isoMDS", 4 + as_count(k, "k") ** 2 / 2)
    if y is None and not np.isfinite(distances.values).all():
        where = distances.name_objects(~np.isfinite(distances.square()))
        raise ValueError(
            f"an initial configuration must be supplied with NA/Infs in 'd' ({where}): pass y="
        )
    start = starting_axes(distances, y, k)
    with expecting(_USUAL_STEPS * start.size * distances.n):
        flat, stress = minimise(
            MonotoneFit(distances.pairs(), distances.n, p),
            start.ravel(),
            max_iterations=as_count(maxit, "maxit"),
            good_enough=PERFECT_STRESS,
            tolerance=as_number(tol, "tol"),
            report=tracer(trace),
        )
    return IsoMDS(points=per_row(flat.reshape(start.shape).T, distances.labels), stress=stress)
