"""What ``agnes`` and ``diana`` share: R's ``twins`` class, whose heights follow the banner."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.hierarchy.hclust import ConvertedHclust, Hclust, as_hclust, object_index, own_labels
from rparity.hierarchy.shape import Shape
from rparity.numerics.types import Data, Floats, Ints
from rparity.proximity.cluster_input import ClusterInput, read_cluster_input
from rparity.proximity.dissimilarity import Dissimilarity, summarise_dissimilarity
from rparity.values.arguments import as_flag, as_number, refuse_argument
from rparity.values.labels import is_automatic, r_names
from rparity.values.numbers import UNDEFINED
from rparity.values.printing import format_vector
from rparity.values.result import Result


class Twins(Result):
    """The base of `Agnes` and `Diana`, which each declare their components in R's order."""

    if TYPE_CHECKING:
        order: Ints
        height: Floats
        merge: Ints
        diss: Dissimilarity | None
        call: str = ""
        order_lab: pd.Index | None = None

    _index: pd.Index | None = None

    def format_diss(self, digits: int) -> str:
        """Write the block that a summary gives to the dissimilarities, if they were kept."""
        if self.diss is None:
            return ""
        return f"\n{summarise_dissimilarity(self.diss).format(digits)}\n"


@as_hclust.register
def _twins_as_hclust(x: Twins) -> Hclust:
    shape = Shape.of(x.merge)
    index = x._index
    if (ordered := object_index(x.order_lab, len(shape.order))) is not None:
        index = ordered[shape.places()]
    return ConvertedHclust(
        merge=shape.merge,
        height=np.sort(shape.heights(x.height)),
        order=shape.order,
        labels=own_labels(index),
        method=vars(x).get("method", pd.NA),
        call=x.call,
        dist_method=None if x.diss is None else x.diss.Metric,
        _index=index,
    )


def read_input(x: Data, diss: bool | None, metric: str, stand: bool) -> ClusterInput:
    """Read data or dissimilarities. Unlike ``pam``, these two refuse a logical matrix."""
    if isinstance(x, np.ndarray) and x.dtype.kind == "b" and not diss:
        raise TypeError("x is not a numeric dataframe or matrix. It is logical: pass x * 1.")
    return read_cluster_input(x, diss, metric, stand)


def refuse_trace(function: str, trace_lev: int) -> None:
    if as_number(trace_lev, "trace_lev") > 0:
        refuse_argument(function, "trace_lev", "it traces R's compiled code")


def finite_distances(given: ClusterInput, job: str, na_refusals: tuple[str, str]) -> Floats:
    """Return all pairs. `na_refusals` are R's words for data and for dissimilarities."""
    if given.points is not None and not given.points.finite:
        assert given.data is not None
        if (infinite := np.isinf(given.points.columns)).any():
            raise ValueError(
                "NA/NaN/Inf in foreign function call (arg 3): infinite values in "
                f"{given.data.name_columns(infinite.any(axis=1))}; drop or replace them first"
            )
        if np.isnan(given.points.columns).all():
            raise ValueError(
                "NA/NaN/Inf in foreign function call (arg 3): every value is missing, or every "
                "column is constant and so cannot be standardised"
            )
    return given.distances(job, na_refusals[given.given is not None])


def infinite_distance(given: ClusterInput, values: Floats) -> ValueError:
    """Return the refusal for dissimilarities that are not all finite."""
    pair = given.kept_diss(values).name_pair(np.isinf(values))
    if given.given is None:
        return ValueError(f"the distance between {pair} overflows; rescale the data first")
    return ValueError(
        f"NA/NaN/Inf in foreign function call (arg 4): the dissimilarity of {pair} is infinite"
    )


def keeps_diss(given: ClusterInput, keep_diss: bool | None) -> bool:
    return given.n < 100 if keep_diss is None else as_flag(keep_diss, "keep_diss")


def shared_components(given: ClusterInput, order: Ints, keep_data: bool | None) -> dict[str, Any]:
    """Return ``order``, ``order_lab``, ``data`` and the index."""
    kept = keep_data is None or as_flag(keep_data, "keep_data")
    return {
        "order": order,
        "order_lab": labels_in_order(given.index, order),
        "data": given.kept_data(named_scales=True) if kept else None,
        "_index": given.index,
    }


def labels_in_order(index: pd.Index | None, order: Ints) -> pd.Index | None:
    return None if index is None or is_automatic(index) else index[order - 1]


def ordered_names(order: Ints, order_lab: Any) -> list[str] | None:
    """Return a banner's labels as R's text, or None if there are none."""
    return r_names(object_index(order_lab, len(order)))


def format_order(order: Ints, order_lab: Any) -> str:
    shown = ordered_names(order, order_lab) or order
    return f"Order of objects:\n{format_vector(shown, quote=False)}"


def banner_coefficient(banner: Floats) -> float:
    """Return the mean over objects of 1 - (the height of its own join) / (the greatest height)."""
    top = max(banner.max(), 0.0)
    if not banner.any():
        return UNDEFINED
    first_joins = np.concatenate((banner[:1], np.minimum(banner[:-1], banner[1:]), banner[-1:]))
    with np.errstate(all="ignore"):
        return float((1 - first_joins / top).cumsum()[-1] / len(first_joins))
