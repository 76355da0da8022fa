"""``silhouette``: how well each object lies within its cluster (Rousseeuw 1987)."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.extended import mean
from rparity.numerics.stream import distinct_indices
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.clara import Clara
from rparity.partition.partition import WIDTH_COLUMNS, Partition, Widths
from rparity.partition.separation import Rows, measure_separation, rows_of_dist, rows_of_points
from rparity.proximity.dist import Points
from rparity.proximity.triangle import Dist, as_dist
from rparity.values.arguments import as_number, format_call, r_function
from rparity.values.columns import NUMERIC_KINDS, as_series, column_kind, column_numbers
from rparity.values.conditions import listing
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import summary
from rparity.values.labels import index_of, is_automatic
from rparity.values.printing import format_r, format_vector
from rparity.values.quartiles import SIX_NAMES, format_six_numbers, six_numbers
from rparity.values.result import Result, component


class Silhouette(Widths):
    """R's ``silhouette`` matrix: a DataFrame of ``cluster``, ``neighbor`` and ``sil_width``.

    ``attr(x, name)`` gives its attributes ``Ordered``, ``call``, ``codes`` and ``iOrd``.
    """

    r_class: ClassVar[tuple[str, ...]] = ("silhouette",)
    _metadata: ClassVar[list[str]] = [*Widths._metadata, "_attributes", "_by_former_place"]
    _attributes: dict[str, Any]
    _by_former_place = False  # whether R names the rows by ``iOrd``, whatever the data's names

    @classmethod
    def of(
        cls, table: Data, index: pd.Index | None, by_position: bool, attributes: dict[str, Any]
    ) -> "Silhouette":
        made = cls(np.array(table, np.float64), index, WIDTH_COLUMNS.view(), copy=False)
        made._by_position, made._attributes = by_position, attributes
        return made

    def row_names(self) -> list[str] | None:
        if self._by_former_place:
            return [str(number) for number in self._attributes["iOrd"]]
        return super().row_names() if self._attributes["Ordered"] else None

    def r_value(self) -> pd.DataFrame:
        """Return the table with R's row names in place of the data's index."""
        return pd.DataFrame(self.to_numpy(), self.row_names(), self.columns)

    def by_cluster(self) -> pd.DataFrame:
        """Return a plain DataFrame in which ``cluster`` is a factor, as factoextra keeps it."""
        cluster, neighbor, width = self.to_numpy().T
        ids, codes = np.unique(cluster.astype(np.int64), return_inverse=True)
        factor = pd.Categorical.from_codes(codes, ids, validate=False)
        table = pd.DataFrame(dict(enumerate((factor, neighbor, width))), self.index)
        table.columns = WIDTH_COLUMNS.view()  # pandas is slow to make an index of text
        return table

    def r_attributes(self) -> dict[str, Any]:
        return {name: value for name, value in self._attributes.items() if name != "class"}

    def format(self, digits: int = 7) -> str:
        shown = (
            f'attr(,"{name}")\n{value if name == "call" else format_r(value)}'
            for name, value in self._attributes.items()
        )
        return "\n".join([super().format(digits), *shown])


class SilhouetteSummary(Result):
    """R's ``summary.silhouette``."""

    r_class = ("summary.silhouette",)

    si_summary: pd.Series
    clus_avg_widths: pd.Series
    clus_sizes: pd.Series
    avg_width: float
    call: str
    codes: Ints | None
    Ordered: bool = component(r_name="Ordered")

    def format(self, digits: int = 7) -> str:
        ids = "" if self.codes is None else f", ids = ({', '.join(map(str, self.codes))}),"
        sizes = [str(size) for size in self.clus_sizes]
        return (
            f"Silhouette of {self.clus_sizes.sum()} units in {len(sizes)} clusters "
            f"from {self.call} :\n Cluster sizes{ids} and average silhouette widths:\n"
            f"{format_vector(self.clus_avg_widths, digits, names=sizes)}\n"
            "Individual silhouette widths:\n"
            + format_six_numbers(self.si_summary.to_numpy(), max(3, digits - 3))
        )


@r_function
def silhouette(
    x: Data,
    dist: Data = None,
    dmatrix: Data = None,
    *,
    full: bool | float = False,
    subset: Data = None,
) -> Any:
    """Compute each object's silhouette width, as R's ``cluster::silhouette`` does.

    Parameters
    ----------
    x : vector of whole numbers, or a `pam` or `clara` fit
        The clustering. A fit gives the widths that it holds, sorted.
    dist : Dist, optional
        The dissimilarities, which a vector of labels needs.
    dmatrix : square matrix, optional
        The dissimilarities, in place of `dist`.
    full : bool or float
        Of a `clara` fit: measure all rows, or this share of them at random, and not its sample.
    subset : vector, optional
        Of a `clara` fit: measure the rows with these numbers, from 1.

    Returns
    -------
    Silhouette
        A DataFrame of ``cluster``, ``neighbor`` and ``sil_width``, which `summary` and `plot` take.
        With one cluster, or as many as objects, there is no silhouette and the result is NaN.

    References
    ----------
    Rousseeuw, P. J. (1987). Silhouettes: a graphical aid to the interpretation and validation of
    cluster analysis. Journal of Computational and Applied Mathematics, 20, 53-65.

    Examples
    --------
    >>> from rparity import dist
    >>> silhouette([1, 1, 2, 2], dist([0, 1, 5, 6])).sil_width.round(3).tolist()
    [0.818, 0.778, 0.778, 0.818]
    """
    if isinstance(x, Clara) and (rows := _rows_to_measure(x, full, subset)) is not None:
        return _clara_silhouette(x, rows, format_call("silhouette", {"x": x, "full": full}))
    if isinstance(x, Partition):
        return _stored_silhouette(x)
    labels = _whole_numbers(x)
    given = {"x": x} | ({"dmatrix": dmatrix} if dist is None else {"dist": dist})
    if not _has_silhouette(labels):
        return np.nan
    d = _read_dissimilarities(dist, dmatrix, len(labels))
    index = index_of(x) if d.Labels is None else d.Labels
    call = format_call("silhouette", given)
    return _measure(labels, rows_of_dist(d), index, call)


def _measure(labels: Floats, rows: Rows, index: pd.Index | None, call: str) -> Silhouette:
    """Return the silhouette of whole-number labels, in the objects' own order."""
    ids, codes = np.unique(labels, return_inverse=True)

    def finite_rows(start: int, end: int) -> Floats:
        block = rows(start, end)
        if not np.isfinite(block).all():
            pair = np.argwhere(~np.isfinite(block))[0] + [start + 1, 1]
            raise ValueError(
                "NA/NaN/Inf in foreign function call (arg 1): the dissimilarity of "
                f"{listing('row', pair)} is missing or infinite"
            )
        return block

    separation = measure_separation(finite_rows, codes[None])
    table = np.array([labels, ids[separation.neighbour[0]], separation.widths()[0]]).T
    renumbered = {} if ids[0] == 1 and ids[-1] == len(ids) else {"codes": ids.astype(np.int64)}
    attributes = renumbered | {"Ordered": False, "call": call, "class": "silhouette"}
    return Silhouette.of(table, index, is_automatic(index), attributes)


@r_function
def sortSilhouette(object: Silhouette) -> Silhouette:
    """Sort by cluster and then by falling width, as R's ``cluster::sortSilhouette`` does.

    Parameters
    ----------
    object : Silhouette
        The widths to sort.

    Returns
    -------
    Silhouette
        Its attribute ``iOrd`` holds the rows' former numbers, from 1.

    Examples
    --------
    >>> from rparity import dist
    >>> sortSilhouette(silhouette([1, 1, 2, 2], dist([0, 1, 5, 6]))).row_names()
    ['1', '2', '4', '3']
    """
    if not isinstance(object, Silhouette):
        raise TypeError(f"'object' must be a result of silhouette() (got {type(object).__name__})")
    was_sorted = object._attributes["Ordered"]
    ordered = in_order(object)
    ordered._by_former_place = object._by_former_place or not was_sorted
    return ordered


def in_order(widths: Silhouette) -> Silhouette:
    """Sort as `sortSilhouette` does, but keep the rows' names."""
    attributes = dict(widths._attributes)
    if attributes["Ordered"]:
        attributes.setdefault("iOrd", np.arange(1, len(widths) + 1))
        return Silhouette.of(widths, widths.index, widths._by_position, attributes)
    cluster, _, width = (table := widths.to_numpy()).T
    order = np.lexsort((-width, cluster))
    del attributes["Ordered"]
    attributes |= {"iOrd": order + 1, "Ordered": True}
    return Silhouette.of(table[order], widths.index.take(order), widths._by_position, attributes)


@summary.register
@r_function
def _summarise_silhouette(
    object: Silhouette, FUN: Callable[[Floats], float] = mean
) -> SilhouetteSummary:
    widths = object["sil_width"].to_numpy()
    ids, codes, sizes = np.unique(object["cluster"], return_inverse=True, return_counts=True)
    clusters = pd.Index(ids.astype(np.int64))
    by_cluster = np.split(widths[codes.argsort(kind="stable")], sizes.cumsum()[:-1])
    return SilhouetteSummary(
        si_summary=pd.Series(six_numbers(widths), SIX_NAMES),
        clus_avg_widths=pd.Series([FUN(own) for own in by_cluster], clusters),
        clus_sizes=pd.Series(sizes, clusters.rename("cl")),
        avg_width=float(FUN(widths)),
        call=object._attributes["call"],
        codes=object._attributes.get("codes"),
        Ordered=object._attributes["Ordered"],
    )


def _stored_silhouette(fit: Partition) -> Silhouette:
    if fit["silinfo"] is None:
        raise ValueError("invalid partition object: a single cluster has no silhouette")
    widths = fit["silinfo"].widths
    attributes = {"Ordered": True, "call": fit["call"], "class": "silhouette"}
    return Silhouette.of(widths, widths.index, getattr(widths, "_by_position", False), attributes)


def _rows_to_measure(fit: Clara, full: bool | float, subset: Data) -> Ints | None:
    """Return the positions that `full` or `subset` asks for, or None for the best sample."""
    n = len(fit.clustering)
    if isinstance(full, bool | np.bool_) and (full or subset is None):
        return np.arange(n) if full else None
    if subset is not None:
        numbers = column_numbers(as_series(subset, "subset"))
        if not np.isin(numbers, np.arange(1, n + 1)).all():
            raise ValueError(f"'subset' must hold row numbers from 1 to {n}")
        return numbers.astype(np.int64) - 1
    if not 0 <= as_number(full, "full") <= 1:
        raise ValueError(f"'full' must be FALSE, TRUE, or a number in [0, 1] (got {full})")
    return distinct_indices(n, int(full * n))[0] if full * n >= len(fit.sample) else None


def _clara_silhouette(fit: Clara, rows: Ints, call: str) -> Silhouette | float:
    if fit.data is None:
        raise ValueError(
            "full silhouette is only available for results of 'clara(*, keep.data = TRUE)'"
        )
    labels = np.asarray(fit.clustering, dtype=np.float64)[rows]
    if not _has_silhouette(labels):
        return np.nan
    points = Points.of(np.asarray(fit.data)[rows], fit.diss.Metric, as_cluster=True)
    index = index_of(fit.clustering)
    whole = np.array_equal(rows, np.arange(len(fit.clustering)))
    own = index if whole else pd.Index(rows) if index is None else index.take(rows)
    return _measure(labels, rows_of_points(points), own, call)


def _has_silhouette(labels: Floats) -> bool:
    return 1 < len(set(labels.tolist())) < len(labels)


def _whole_numbers(x: Data) -> Floats:
    if isinstance(x, Result | Mapping):
        if "clustering" not in list(x):
            raise TypeError(
                "non-numeric argument to mathematical function: pass the labels and not the whole "
                "fit, as in silhouette(fit.cluster, dist(x))"
            )
        x = x["clustering"]
    if isinstance(x, np.ndarray) and x.ndim == 1 and x.dtype.kind in "iu":
        return x.astype(np.float64)
    labels = as_series(x)
    kind = column_kind(labels)
    if kind not in NUMERIC_KINDS:
        words = "‘round’ not meaningful for factors"
        if kind != "factor":
            words = "non-numeric argument to mathematical function"
        raise TypeError(f"{words}: number the clusters first, as with pd.factorize(x)[0] + 1")
    numbers = column_numbers(labels)
    if (missing := np.isnan(numbers)).any():
        raise ValueError(
            "missing value where TRUE/FALSE needed: 'x' has no label for "
            + listing("row", np.flatnonzero(missing) + 1)
        )
    if (odd := (numbers != np.rint(numbers)) | (np.abs(numbers) >= 2**53)).any():
        raise ValueError(f"'x' must only have integer codes (got {numbers[odd][0]})")
    return numbers


def _read_dissimilarities(dist: Data, dmatrix: Data, n: int) -> Dist:
    if dist is not None:
        d = dist if isinstance(dist, Dist) else as_dist(dist)
        if d.Size != n:
            raise ValueError(
                "clustering 'x' and dissimilarity 'dist' are incompatible: "
                f"{n} labels for {d.Size} objects"
            )
        return d
    if dmatrix is None:
        raise TypeError("Need either a dissimilarity 'dist' or diss.matrix 'dmatrix'")
    if (shape := as_data_matrix(dmatrix, name="dmatrix").shape) != (n, n):
        raise ValueError(
            "'dmatrix' is not a dissimilarity matrix compatible to 'x': "
            f"{n} labels for shape {shape}"
        )
    return as_dist(dmatrix)
