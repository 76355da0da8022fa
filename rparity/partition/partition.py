"""What the results of ``pam``, ``clara`` and ``fanny`` have in common: R's class ``partition``."""

import copy
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.partition.separation import Separation
from rparity.proximity.cluster_input import ClusterInput
from rparity.values.columns import column_kind
from rparity.values.data_matrix import DataMatrix
from rparity.values.labels import (
    as_r_shows,
    holds_row_numbers,
    is_automatic,
    labels_at,
    r_matrix,
    row_numbers,
    with_row_numbers,
)
from rparity.values.numbers import as_text
from rparity.values.printing import format_matrix, format_r, format_vector
from rparity.values.result import Result

WIDTH_COLUMNS = pd.Index(["cluster", "neighbor", "sil_width"])


class Partition(Result):
    """A partition by a method of R's package cluster."""

    _synonyms: ClassVar[dict[str, str]] = {"centers": "medoids", "size": "clusinfo"}


class Ruler(NamedTuple):
    """How a fit measured its rows, so that `predict` can measure new ones alike."""

    metric: str
    medoids: Floats  # after any standardising
    scales: tuple[Floats, Floats] | None  # the centres and spreads of ``stand=True``
    columns: pd.Index | None

    @classmethod
    def of(cls, source: ClusterInput, medoids: Ints) -> "Ruler | None":
        if source.points is None or source.data is None:
            return None
        rows = source.points.columns.T[medoids]
        return cls(source.metric, rows, source.scales, source.data.columns)


class Widths(pd.DataFrame):  # type: ignore[misc]
    """Silhouette widths: a DataFrame of ``cluster``, ``neighbor`` and ``sil_width``.

    Its index is the data's own, so a column aligns with the data even when the rows are sorted.
    It prints as R's matrix does, with rows that had no names numbered from 1.
    """

    _metadata: ClassVar[list[str]] = ["_by_position"]
    _by_position = False  # whether the index counts rows from 0

    def row_names(self) -> list[str] | None:
        """Return R's names for the rows."""
        shown = self.index + 1 if self._by_position else as_r_shows(self.index)
        return [as_text(label) for label in shown]

    def format(self, digits: int = 7) -> str:
        return format_matrix(
            self.to_numpy(), digits, row_names=self.row_names(), column_names=list(self.columns)
        )

    def __repr__(self) -> str:
        return self.format()

    def __copy__(self, deep: bool = True) -> Self:  # pandas would return a plain DataFrame
        made = type(self)(self.copy())
        for name in self._metadata:
            setattr(made, name, copy.deepcopy(getattr(self, name)))
        return made

    def __deepcopy__(self, memo: object = None) -> Self:
        return self.__copy__()

    def _repr_html_(self) -> None:
        """Have notebooks show R's text too."""


class SilhouetteInfo(Result):
    """The ``silinfo`` of a partition."""

    widths: pd.DataFrame  # by cluster, then by falling width
    clus_avg_widths: Floats
    avg_width: float

    def in_summary(self, digits: int) -> str:
        """Return the text that the summary of a `pam` or `fanny` fit gives for it."""
        return (
            f"\nSilhouette plot information:\n{format_r(self.widths, digits)}\n"
            "Average silhouette width per cluster:\n"
            f"{format_vector(self.clus_avg_widths, digits)}\n"
            "Average silhouette width of total data set:\n"
            f"{format_vector([self.avg_width], digits)}"
        )


def silhouette_info(
    separation: Separation, codes: Ints, index: pd.Index | None, positions: Ints | None = None
) -> SilhouetteInfo | None:
    """Return the silhouette of the objects at `positions` (by default all), if there is one."""
    if not codes.any():
        return None
    widths = separation.widths(as_pam=True)[0]
    order = np.lexsort((-widths, codes))
    table = np.array([codes + 1, separation.neighbour[0] + 1, widths]).T[order]
    rows = order if positions is None else positions[order]
    labels = (row_numbers(rows.max() + 1) if index is None else with_row_numbers(index)).take(rows)
    frame = Widths(table, index=labels, columns=WIDTH_COLUMNS.view(), copy=False)
    frame._by_position = is_automatic(index)
    return SilhouetteInfo(
        widths=frame,
        clus_avg_widths=np.bincount(codes, widths) / np.bincount(codes),
        avg_width=float(widths.sum() / len(widths)),
    )


def format_sizes(labels: Ints, numbers: Ints | None = None) -> str:
    """Write the size of each cluster, by default of each that occurs, as R prints a table."""
    numbers = np.unique(labels) if numbers is None else numbers
    sizes = np.bincount(np.searchsorted(numbers, labels), minlength=len(numbers))
    return "\n" + format_vector(sizes, names=list(map(as_text, numbers.tolist())))


def object_labels(index: pd.Index | None, positions: Ints) -> Array:
    """Return the labels at `positions` or, where there are none, the row numbers from 1."""
    if is_automatic(index):
        return positions + 1
    labels = labels_at(index, positions)
    return np.fromiter(map(str, labels) if holds_row_numbers(index) else labels, object)


def labels_taken(index: pd.Index | None, positions: Ints) -> pd.Index | None:
    """Return the index of some rows, or None if R would have no names for them."""
    return None if index is None or is_automatic(index) else index.take(positions)


def medoid_rows(x: Data, data: DataMatrix, positions: Ints) -> pd.DataFrame:
    """Return rows of the data as they were given."""
    rows = data.values[positions]
    if (kind := whole_type(x, rows)) is not None:
        rows = rows.astype(kind)
    return r_matrix(rows, labels_taken(data.index, positions), data.columns)


def whole_type(x: Data, values: Floats) -> Any:
    """Return the type in which R's ``data.matrix`` holds `values` of `x`, unless that is double."""
    if (values[0] != np.floor(values[0])).any() or np.isnan(values).any():  # quick, for most data
        return None
    if isinstance(x, np.ndarray) and x.dtype.kind in "biu":
        return x.dtype
    if isinstance(x, pd.DataFrame) and all(column_kind(c) != "double" for _, c in x.items()):
        return np.int64
    return None
