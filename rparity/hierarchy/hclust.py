"""``hclust``: agglomerative clustering of a `Dist`, and the class that other trees convert to."""

from collections.abc import Mapping
from functools import singledispatch
from typing import Any

import numpy as np
import pandas as pd

from rparity.hierarchy import agglomerate as engine
from rparity.hierarchy.agglomerate import Linkage, NotFiniteError, agglomerate
from rparity.hierarchy.shape import Shape, in_hclust_order
from rparity.numerics.types import Data, Floats, Ints
from rparity.proximity.triangle import Dist, new_triangle, require_dist
from rparity.values.arguments import match_choice, r_function
from rparity.values.conditions import message, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import coef
from rparity.values.labels import is_automatic
from rparity.values.numbers import as_text
from rparity.values.result import Result

LINKAGES = {
    "ward.D": Linkage(engine.WARD),
    "single": Linkage(engine.SINGLE),
    "complete": Linkage(engine.COMPLETE),
    "average": Linkage(engine.AVERAGE),
    "mcquitty": Linkage(engine.MIDWAY),
    "median": Linkage(engine.MEDIAN),
    "centroid": Linkage(engine.CENTROID),
    "ward.D2": Linkage(engine.WARD, squared=True),
}
METHODS = tuple(LINKAGES)
_R_WARD_LIMIT = 1e150


class Hclust(Result):
    """A merge tree: R's ``hclust`` object."""

    r_class = ("hclust",)

    merge: Ints  # (n - 1, 2); -i is object i, +s the cluster of step s
    height: Floats  # (n - 1,); the dissimilarity at each step
    order: Ints  # the objects from left to right in the dendrogram
    labels: pd.Index | None
    method: Any  # a name, or pd.NA for a tree that no linkage made
    call: str = ""
    dist_method: Any = None
    _index: pd.Index | None = None  # the input's index, even the default one that R has no name for

    def format(self, digits: int = 7) -> str:
        facts = {
            "Cluster method   ": self.method,
            "Distance         ": self.dist_method,
            "Number of objects": len(self.height) + 1,
        }
        lines = [f"{name}: {as_text(fact)} \n" for name, fact in facts.items() if fact is not None]
        return (f"\nCall:\n{self.call}\n\n" if self.call else "") + "".join(lines)

    def checked(self) -> tuple[Shape, Floats, pd.Index | None]:
        """Return the shape, the heights and the objects' index, which a user may have set."""
        shape = Shape.of(self.merge)
        index = self._index if self.labels is None else self.labels
        return shape, shape.heights(self.height), object_index(index, len(shape.order))


class ConvertedHclust(Hclust):
    """An `Hclust` made from another kind of tree, for which R lists the call before the method."""

    def keys(self) -> list[str]:
        return ["merge", "height", "order", "labels", "call", "method", "dist.method"]


@r_function
def hclust(d: Dist, method: str = "complete", members: Data = None) -> Hclust:
    """Cluster hierarchically from dissimilarities, as R's ``stats::hclust`` does, ties included.

    Parameters
    ----------
    d : Dist
        From `dist`, `daisy` or `as_dist`.
    method : str
        ``"ward.D"``, ``"ward.D2"``, ``"single"``, ``"complete"``, ``"average"``, ``"mcquitty"``,
        ``"median"`` or ``"centroid"``. scipy's ``ward`` is ``"ward.D2"``. ``"median"`` and
        ``"centroid"`` expect squared Euclidean distances, ``dist(x) ** 2``.
    members : vector, optional
        The size of each object, when the objects are themselves clusters.

    Returns
    -------
    Hclust
        With ``merge``, ``height``, ``order``, ``labels``, ``method``, ``call`` and ``dist_method``.

    References
    ----------
    Murtagh, F. (1985). Multidimensional Clustering Algorithms. Physica-Verlag.

    Examples
    --------
    >>> from rparity import dist
    >>> hclust(dist([0, 1, 3, 7]), "ward.D").height.tolist()
    [1.0, 3.0, 7.5]
    """
    if np.array_equal(method, "ward"):
        message('The "ward" method has been renamed to "ward.D"; note new "ward.D2"')
        method = "ward.D"
    method = match_choice(method, METHODS, "method", f"invalid clustering method {method}")
    given, n = require_dist(d, "d").condensed(), d.Size
    if n < 2:
        raise ValueError(f"must have n >= 2 objects to cluster (got {n})")
    sizes = np.ones(n) if members is None else _read_members(members, n)
    try:
        merge, height = agglomerate(given, new_triangle(n, "hclust"), sizes, LINKAGES[method])
    except NotFiniteError:
        raise ValueError(
            "NA/NaN/Inf in foreign function call (arg 10): the dissimilarity of "
            f"{d.name_pair(~np.isfinite(given))} is missing or infinite"
        ) from None
    if method == "ward.D2" and height[-1] > _R_WARD_LIMIT:
        warn("R's ward.D2 fails on distances this large, and gives another tree. This one is right")
    shape = Shape.of(in_hclust_order(merge))
    return Hclust(
        merge=shape.merge,
        height=height,
        order=shape.order,
        labels=own_labels(d.Labels),
        method=method,
        dist_method=d.method,
        _index=d.Labels,
    )


@singledispatch
def as_hclust(x: Any) -> Hclust:
    """Convert a tree to the class that `hclust` returns, as R's ``stats::as.hclust`` does.

    Parameters
    ----------
    x : Agnes, Diana, Dendrogram, Hclust or dict
        A dict stands for a tree made by hand: ``merge``, ``height`` and, if wanted, ``labels``.

    Returns
    -------
    Hclust
        The heights of an `agnes` or `diana` tree are sorted, so that `cutree` can cut at one.

    Examples
    --------
    >>> from rparity import agnes
    >>> as_hclust(agnes([0, 4, 5])).height.tolist()
    [1.0, 4.5]
    """
    if isinstance(x, Hclust):
        return x
    if not isinstance(x, Mapping):
        raise TypeError(
            f"argument 'x' cannot be coerced to class “hclust”: a {type(x).__name__} is not a tree "
            "from hclust, agnes or diana. For scipy's linkage matrix, use from_linkage"
        )
    shape = Shape.of(x.get("merge"))
    return Hclust(
        merge=shape.merge,
        height=shape.heights(x.get("height")),
        order=shape.order,
        labels=object_index(x.get("labels"), len(shape.order)),
        method=x.get("method"),
    )


@coef.register
def _coefficient(object: Hclust) -> float:
    shape, height, _ = object.checked()
    if (np.diff(height) < 0).any():
        raise ValueError("!is.unsorted(ht) is not TRUE: the tree has inversions, so no coefficient")
    with np.errstate(all="ignore"):
        return float(1 - (shape.merge < 0).sum(axis=1) @ height / height[-1] / len(shape.order))


def own_labels(index: pd.Index | None) -> pd.Index | None:
    """Return an index as a ``labels`` component, which is None where R has no row names."""
    return None if is_automatic(index) else index


def object_index(labels: Any, n: int) -> pd.Index | None:
    """Return a tree's labels, which a user may have replaced, as an index of its `n` objects."""
    if labels is None:
        return None
    if np.ndim(labels) != 1 or len(labels) != n:
        raise ValueError(f"invalid 'tree' ('labels' component): it must name all {n} objects")
    return labels if isinstance(labels, pd.Index) else pd.Index(labels)


def _read_members(members: Data, n: int) -> Floats:
    data = as_data_matrix(members, name="members", refusal="'members' must be numeric")
    if data.values.size != n:
        raise ValueError(f"invalid length of members: {data.values.size} sizes for {n} objects")
    data.require_finite("NA/NaN/Inf in foreign function call (arg 7)")
    return data.by_row().ravel()
