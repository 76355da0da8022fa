"""``Shepard``: the distances of a configuration against the dissimilarities behind it."""

from rparity.numerics.types import Data, Floats
from rparity.reduction.distance_input import Distances
from rparity.reduction.monotone import MonotoneFit
from rparity.values.arguments import r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.result import Result


class ShepardDiagram(Result):
    """The list that R's ``Shepard`` returns. `plot` draws it."""

    x: Floats  # the dissimilarities, sorted
    y: Floats  # the same pairs' distances in the configuration
    yf: Floats  # the monotone regression of y


@r_function
def Shepard(d: Data, x: Data, p: float = 2) -> ShepardDiagram:
    """Pair dissimilarities with a configuration's distances, as R's ``MASS::Shepard`` does.

    Parameters
    ----------
    d : Dist or square matrix
        The dissimilarities between the objects.
    x : matrix
        The configuration, with a row for each object.
    p : float
        The power of the Minkowski distance between its points.

    Returns
    -------
    ShepardDiagram
        With the sorted dissimilarities ``x``, the distances ``y`` and their monotone fit ``yf``.

    References
    ----------
    Kruskal, J. B. (1964). Multidimensional scaling by optimizing goodness of fit to a nonmetric
    hypothesis. Psychometrika, 29, 1-27.

    Examples
    --------
    >>> from rparity import dist
    >>> Shepard(dist([0, 1, 3]), [0, 3, 4]).yf.tolist()
    [2.0, 2.0, 4.0]
    """
    distances = Distances.of(d, "Shepard", 4)
    pairs = distances.pairs()
    fit = MonotoneFit(pairs, distances.n, p)
    fit.value(flat_configuration(x, distances.n))
    return ShepardDiagram(x=pairs[fit.order], y=fit.distances, yf=fit.fitted)


def flat_configuration(x: Data, n: int) -> Floats:
    """Return the points of `n` objects, or of a fit that has ``points``, one axis after another."""
    points = as_data_matrix(x["points"] if isinstance(x, Result) else x)
    if n < 2 or points.shape[0] != n or not points.shape[1]:
        raise ValueError(
            f"'x' must have a row for each of the {n} objects of 'd', at least two "
            f"(got shape {points.shape})"
        )
    points.require_finite("NA/NaN/Inf in foreign function call (arg 1)")
    return points.by_column().ravel()
