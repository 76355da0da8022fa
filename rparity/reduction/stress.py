"""Kruskal's stress of any configuration, and how it falls as dimensions are added."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats, Ints
from rparity.reduction.cmdscale import classical_points
from rparity.reduction.distance_input import Distances
from rparity.reduction.isomds import PERFECT_STRESS, IsoMDS, isoMDS
from rparity.reduction.monotone import MonotoneFit
from rparity.reduction.shepard import flat_configuration
from rparity.values.arguments import as_count, r_function
from rparity.values.printing import format_frame
from rparity.values.result import Result

# The most stress, in percent, that earns each of Kruskal's (1964) verdicts. More is poor.
VERDICTS = {"perfect": PERFECT_STRESS, "excellent": 2.5, "good": 5.0, "fair": 10.0}


class Stress(Result):
    """A configuration's stress. ``float()`` gives the number."""

    stress: float  # in percent, as isoMDS reports it
    verdict: str

    def __float__(self) -> float:
        return self.stress

    def format(self, digits: int = 4) -> str:
        return f"Kruskal's stress: {round(self.stress, 10):.{digits}g}% ({self.verdict})"


class StressByDimension(Result):
    """The stress that `isoMDS` reaches with each number of axes. `plot` draws it."""

    k: Ints
    stress: Floats  # in percent
    verdict: list[str]
    fits: list[IsoMDS]

    def format(self, digits: int = 4) -> str:
        table = pd.DataFrame({"k": self.k, "stress": self.stress.round(6), "verdict": self.verdict})
        return f"Kruskal's stress (%) by dimension:\n{format_frame(table, digits, row_names=False)}"


@r_function
def stress(d: Data, x: Data, p: float = 2) -> Stress:
    """Rate any configuration by Kruskal's stress, the measure that R's ``MASS::isoMDS`` lowers.

    Stress is the root of the share of the squared distances that a monotone function of the
    dissimilarities cannot explain. Tied dissimilarities keep their order, and missing ones rank
    last, as in `isoMDS`.

    Parameters
    ----------
    d : Dist or square matrix
        The dissimilarities between the objects.
    x : matrix or fit
        A row of coordinates for each object, or a result that has ``points``.
    p : float
        The power of the Minkowski distance between the points.

    Returns
    -------
    Stress
        With ``stress`` in percent, and the ``verdict``: perfect at 0, excellent up to 2.5, good up
        to 5, fair up to 10, and poor above that.

    References
    ----------
    Kruskal, J. B. (1964). Multidimensional scaling by optimizing goodness of fit to a nonmetric
    hypothesis. Psychometrika, 29, 1-27.

    Examples
    --------
    >>> from rparity import cmdscale, data
    >>> stress(data("eurodist"), cmdscale(data("eurodist")))
    Kruskal's stress: 7.506% (fair)
    """
    distances = Distances.of(d, "stress", 4)
    value = MonotoneFit(distances.pairs(), distances.n, p).value(flat_configuration(x, distances.n))
    if not np.isfinite(value):
        raise ValueError(
            "stress is undefined: all points of 'x' coincide, or they are too far apart"
        )
    return Stress(stress=value, verdict=_verdict(value))


@r_function
def stress_by_dimension(d: Data, k_max: int = 5, **options: Any) -> StressByDimension:
    """Run R's ``MASS::isoMDS`` in 1 to `k_max` dimensions, to see where the stress levels off.

    Parameters
    ----------
    d : Dist or square matrix
        Positive and complete.
    k_max : int
        The most axes to try. No more than n - 1 are.
    **options
        `isoMDS`'s ``maxit``, ``trace``, ``tol`` and ``p``.

    Returns
    -------
    StressByDimension
        With ``k``, ``stress`` in percent, each one's ``verdict``, and the ``fits``.

    References
    ----------
    Kruskal, J. B. (1964). Multidimensional scaling by optimizing goodness of fit to a nonmetric
    hypothesis. Psychometrika, 29, 1-27.

    Examples
    --------
    >>> from rparity import data, dist
    >>> stress_by_dimension(dist(data("swiss")), 3).verdict
    ['poor', 'good', 'excellent']
    """
    distances = Distances.of(d, "stress_by_dimension", 4)
    most = min(as_count(k_max, "k_max", least=1), distances.n - 1)
    start = classical_points(distances, most, keep_empty=True)
    options = {"trace": False} | options
    fits = [isoMDS(d, start[:, :k], k, **options) for k in range(1, most + 1)]
    return StressByDimension(
        k=np.arange(1, most + 1),
        stress=np.array([fit.stress for fit in fits]),
        verdict=[_verdict(fit.stress) for fit in fits],
        fits=fits,
    )


def _verdict(percent: float) -> str:
    return next((word for word, most in VERDICTS.items() if percent <= most), "poor")
