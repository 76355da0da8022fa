"""``agnes``: agglomerative nesting (Kaufman and Rousseeuw 1990, chapter 5)."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.hierarchy import agglomerate as engine
from rparity.hierarchy import twins
from rparity.hierarchy.agglomerate import InvalidMergeError, Linkage, NotFiniteError, agglomerate
from rparity.hierarchy.shape import Shape
from rparity.numerics.types import Data, Floats, Ints
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.triangle import new_triangle
from rparity.values.arguments import match_choice, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import coef, summary
from rparity.values.numbers import format_number
from rparity.values.printing import format_components, format_matrix, format_vector
from rparity.values.quartiles import format_six_numbers, six_numbers
from rparity.values.result import component

_FORMULAS = {
    "average": engine.BY_SIZE,
    "single": engine.SINGLE,
    "complete": engine.COMPLETE,
    "ward": engine.ROOT_WARD,
    "weighted": engine.MIDWAY,
    "flexible": engine.FLEXIBLE,
    "gaverage": engine.BY_SIZE,
}
METHODS = tuple(_FORMULAS)
_NA_REFUSALS = (
    "No clustering performed, NA-values in the dissimilarity matrix.",
    "NA-values in the dissimilarity matrix not allowed.",
)


class Agnes(twins.Twins):
    """An agglomerative tree: R's ``agnes`` object."""

    r_class: ClassVar[tuple[str, ...]] = ("agnes", "twins")

    order: Ints  # the objects from left to right
    height: Floats  # (n - 1,); the level at which each pair of neighbours in `order` is joined
    ac: float  # the agglomerative coefficient
    merge: Ints  # (n - 1, 2); -i is object i, +s the cluster of step s
    diss: Dissimilarity | None
    call: str = ""
    method: str
    order_lab: pd.Index | None = component(optional=True, default=None)
    data: Any = component(optional=True, default=None)

    def format(self, digits: int = 7) -> str:
        heights = format_six_numbers(six_numbers(self.height), max(3, digits - 3))
        return (
            f"Call:\t {self.call} \n{self._format_head(digits)}\n"
            f"Height (summary):\n{heights}\n{format_components(self)}"
        )

    def _format_head(self, digits: int) -> str:
        order = twins.format_order(self.order, self.order_lab)
        return f"Agglomerative coefficient:  {format_number(self.ac, digits)} \n{order}"


class AgnesSummary(Agnes):
    """R's ``summary.agnes``: the same components, printed in full."""

    r_class = ("summary.agnes",)

    def format(self, digits: int = 7) -> str:
        return (
            f"Object of class 'agnes' from call:\n {self.call} \n{self._format_head(digits)}\n"
            f"Merge:\n{format_matrix(self.merge)}\nHeight:\n{format_vector(self.height, digits)}\n"
            f"{self.format_diss(digits)}{format_components(self)}"
        )


@r_function
def agnes(
    x: Data,
    diss: bool | None = None,
    metric: str = "euclidean",
    stand: bool = False,
    method: str = "average",
    par_method: Data = None,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
    trace_lev: int = 0,
) -> Agnes:
    """Cluster by agglomerative nesting, as R's ``cluster::agnes`` does, ties included.

    Parameters
    ----------
    x : DataFrame, matrix, vector or Dist
        Data may have missing values; dissimilarities may not.
    diss : bool, optional
        Whether `x` holds dissimilarities. By default it does if it is a `Dist`.
    metric : {"euclidean", "manhattan"}
        As in R, any other word means Euclidean.
    stand : bool
        Centre each column and divide it by its mean absolute deviation.
    method : {"average", "single", "complete", "ward", "weighted", "flexible", "gaverage"}
        How to measure the distance between two clusters.
    par_method : 1, 3 or 4 numbers, optional
        The Lance-Williams coefficients α₁, α₂, β and γ. One number is α for ``"flexible"``, which
        requires it, and β for ``"gaverage"``, where the default is -0.1.
    keep_diss, keep_data : bool, optional
        Whether the result holds the dissimilarities (by default, below 100 objects) and the data.
    trace_lev : int
        Only 0 is supported.

    Returns
    -------
    Agnes
        With ``order``, ``height`` (in the banner's order), ``ac``, ``merge``, ``diss``, ``call``,
        ``method``, ``order_lab`` and ``data``.

    References
    ----------
    Kaufman, L. and Rousseeuw, P. J. (1990). Finding Groups in Data. Wiley.

    Examples
    --------
    >>> agnes([0, 4, 5]).height.tolist()
    [4.5, 1.0]
    """
    method = match_choice(method, METHODS, "method", "invalid clustering method")
    linkage = Linkage(_FORMULAS[method], _weights(method, par_method), as_agnes=True)
    twins.refuse_trace("agnes", trace_lev)
    given = twins.read_input(x, diss, metric, stand)
    if given.n < 2:
        raise ValueError(f"need at least 2 objects to cluster (got {given.n})")
    values = twins.finite_distances(given, "agnes", _NA_REFUSALS)
    keep = twins.keeps_diss(given, keep_diss)
    scratch = new_triangle(given.n, "agnes") if keep or given.given is not None else values
    try:
        merge, heights = agglomerate(values, scratch, np.ones(given.n), linkage)
    except NotFiniteError:
        raise twins.infinite_distance(given, values) from None
    except InvalidMergeError as failure:
        raise ValueError(
            f"agnes(method={METHODS.index(method) + 1}, par.method=*) lead to invalid merge; step "
            f"{failure.step}, D(.,.)={failure.limit:g}: the distances between clusters are negative"
        ) from None
    if keep and given.given is not None:
        scratch[:] = values  # the result must not share the user's memory
        values = scratch
    shape = Shape.of(merge)
    banner = shape.banner(heights)
    return Agnes(
        height=banner,
        ac=twins.banner_coefficient(banner),
        merge=shape.merge,
        diss=given.kept_diss(values) if keep else None,
        method=method,
        **twins.shared_components(given, shape.order, keep_data),
    )


@summary.register
def _summarise(object: Agnes) -> AgnesSummary:
    return AgnesSummary(**vars(object))


@coef.register
def _coefficient(object: Agnes) -> float:
    return object.ac


def _weights(method: str, par_method: Data) -> tuple[float, float, float, float]:
    """Return the Lance-Williams coefficients α₁, α₂, β and γ."""
    if method not in ("flexible", "gaverage"):
        return 1.0, 1.0, 0.0, 0.0
    if par_method is None and method == "flexible":
        raise TypeError(
            'argument "par.method" is missing, with no default: the flexible method needs its α, '
            "such as par_method=0.625"
        )
    data = as_data_matrix(-0.1 if par_method is None else par_method, name="par_method")
    given = data.values.ravel().tolist()
    if len(given) not in (1, 3, 4):
        raise ValueError(f"'par.method' must be of length 1, 3, or 4 (got {len(given)} numbers)")
    if not np.isfinite(given).all():
        raise ValueError("NA/NaN/Inf in foreign function call (arg 16): 'par_method' is not finite")
    if len(given) > 1:
        return given[0], given[1], given[2], given[3] if len(given) == 4 else 0.0
    (one,) = given
    return (one, one, 1 - 2 * one, 0.0) if method == "flexible" else (1 - one, 1 - one, one, 0.0)
