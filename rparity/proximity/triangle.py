"""R's ``dist`` object, which stores the lower triangle of a square, and its conversions."""

import copy
import math
from collections.abc import Iterator
from functools import singledispatch
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.lib.mixins import NDArrayOperatorsMixin

from rparity.base.summaries import summarise_data
from rparity.numerics.jit import kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Bools, Data, Floats
from rparity.proximity.triangle_text import format_triangle
from rparity.values.arguments import as_flag, r_function
from rparity.values.as_matrix import as_matrix
from rparity.values.conditions import listing, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import summary
from rparity.values.labels import is_automatic, labels_at, numbered_matrix, per_row, r_labels
from rparity.values.numbers import round_r

_SHOWN_IN_NOTEBOOKS = 12
FEWER_ROWS = "Use clara or kmeans, which store no distances, or work on a sample of the rows."


class Dist(NDArrayOperatorsMixin):
    """Dissimilarities of all pairs, in R's order: (1, 2), (1, 3), ..., (2, 3), ....

    ``np.asarray(d)`` is that vector, which scipy takes, and ``as_matrix(d)`` the square.
    Arithmetic such as ``d**2`` gives another `Dist`. The attributes have R's names.
    """

    r_class: ClassVar[tuple[str, ...]] = ("dist",)
    diagonal: ClassVar[float] = 0.0

    def __init__(
        self,
        values: Floats,
        Size: int,
        Labels: pd.Index | None = None,
        *,
        Diag: bool | None = False,
        Upper: bool | None = False,
        method: str | None = None,
        p: float | None = None,
    ) -> None:
        self.values, self.Size, self.Labels = values, Size, Labels
        self.Diag, self.Upper, self.method, self.p = Diag, Upper, method, p

    def condensed(self) -> Floats:
        """Return the vector itself, checked and in the form that kernels take. Do not write it."""
        values = np.require(self.values, np.float64, ["C", "W", "E"])
        n = self.Size
        if n < 0 or values.shape != (n * (n - 1) // 2,):
            raise ValueError(f"invalid dissimilarities: {values.size} values do not fit Size = {n}")
        if self.Labels is not None and len(self.Labels) != n:
            raise ValueError(f"invalid dissimilarities: {len(self.Labels)} labels for Size = {n}")
        return values

    def full(self) -> Floats:
        """Return a fresh symmetric array with `diagonal` on the diagonal."""
        n = self.Size
        values = self.condensed()
        require_memory(8 * n * n, f"the square matrix of {n:,} objects", FEWER_ROWS)
        square = np.empty((n, n))
        _unfold(values, square)
        np.fill_diagonal(square, self.diagonal)
        return square

    def square(self) -> Any:
        """Return `full` with the labels on both sides."""
        return per_row(self.full(), self.Labels, self.Labels)

    def name_pair(self, flagged: Bools) -> str:
        """Name the two rows of the first flagged pair, for an error message."""
        position = int(flagged.argmax())
        ends = np.cumsum(np.arange(self.Size - 1, 0, -1))
        i = int(np.searchsorted(ends, position, side="right"))
        return listing("row", labels_at(self.Labels, np.array([i, self.Size + position - ends[i]])))

    def r_attributes(self) -> dict[str, Any]:
        found = {name: value for name, value in vars(self).items() if value is not None}
        del found["values"]
        found["Size"] = np.int64(self.Size)
        if is_automatic(self.Labels):
            found.pop("Labels", None)
        return found

    def format(
        self, digits: int = 7, *, diag: bool | None = None, upper: bool | None = None
    ) -> str:
        """Return R's printed text: the triangle, with one number format throughout."""
        if not len(self):
            return f"{self.r_class[0]}(0)"
        diag = bool(self.Diag) if diag is None else diag
        upper = bool(self.Upper) if upper is None else upper
        labels = r_labels(self.Labels, self.Size)
        return format_triangle(self.condensed(), labels, self.diagonal, digits, diag, upper)

    def __repr__(self) -> str:
        return self.format()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Show only the first objects in a notebook."""
        if self.Size <= _SHOWN_IN_NOTEBOOKS:
            printer.text(self.format())
            return
        n, count = self.Size, _SHOWN_IN_NOTEBOOKS
        starts = np.cumsum([0, *range(n - 1, n - count, -1)])
        first = np.concatenate(
            [self.values[at : at + count - 1 - i] for i, at in enumerate(starts)]
        )
        text = format_triangle(
            first, r_labels(self.Labels, n)[:count], self.diagonal, 7, False, False
        )
        printer.text(f"{text}\n... These are the first {count} of {n:,} objects. print shows all.")

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[float]:
        return iter(self.values)

    def __getitem__(self, key: Any) -> Any:
        return self.r_attributes()[key] if isinstance(key, str) else self.values[_bare(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.values[_bare(key)] = value

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if "out" in options:
            options["out"] = tuple(map(_bare, options["out"]))
        outcome = getattr(ufunc, method)(*map(_bare, inputs), **options)
        same_form = isinstance(outcome, np.ndarray) and outcome.shape == self.values.shape
        return self.with_values(outcome) if same_form and outcome.dtype == np.float64 else outcome

    def __round__(self, digits: int = 0) -> Self:
        return self.with_values(round_r(self.values, digits))

    def with_values(self, values: Floats) -> Self:
        """Return a `Dist` with the same attributes and other values."""
        changed = copy.copy(self)
        changed.values = values
        return changed


@as_matrix.register
def _dist_as_matrix(x: Dist) -> pd.DataFrame:
    return numbered_matrix(x.full(), x.Labels)


summary.register(Dist, summarise_data)


def _bare(value: Any) -> Any:
    return value.values if isinstance(value, Dist) else value


def require_dist(d: object, name: str) -> Dist:
    """Refuse anything but a `Dist`, and say how to get one."""
    if not isinstance(d, Dist):
        raise TypeError(
            f"invalid dissimilarities: '{name}' is a {type(d).__name__}, not a Dist. Pass "
            "dist(x) for data, or as_dist(m) for a square matrix of dissimilarities"
        )
    return d


def new_triangle(n: int, job: str, copies: float = 1) -> Floats:
    """Allocate the pairs of `n` objects, or refuse if `copies` such vectors cannot fit."""
    count = n * (n - 1) // 2
    require_memory(8 * count * copies, f"{job} of {n:,} rows", FEWER_ROWS)
    return np.empty(count)


def triangle_size(count: int) -> int | None:
    """Return the number of objects that have `count` pairs, if there is one."""
    n = (1 + math.isqrt(1 + 8 * count)) // 2
    return n if n * (n - 1) // 2 == count else None


def lower_triangle(square: Floats) -> Floats:
    """Return what lies below the diagonal of a square array, in a `Dist`'s order."""
    n = len(square)
    return square.T[~np.tri(n, dtype=bool)]


@singledispatch
@r_function
def as_dist(m: Data, diag: bool = False, upper: bool = False) -> Dist:
    """Take the lower triangle of a square matrix as dissimilarities, as R's ``stats::as.dist``.

    Parameters
    ----------
    m : square DataFrame or matrix
        The labels are its row names, or else its column names.
    diag, upper : bool
        Whether printing shows the diagonal and the upper triangle.

    Returns
    -------
    Dist

    Examples
    --------
    >>> as_dist([[0, 9, 9], [1, 0, 9], [2, 3, 0]])
      1 2
    2 1
    3 2 3
    """
    diag, upper = as_flag(diag, "diag"), as_flag(upper, "upper")
    if isinstance(m, Dist):
        made = m.with_values(m.condensed().copy())
        made.Diag, made.Upper = diag or bool(m.Diag), upper or bool(m.Upper)
        return made
    data = as_data_matrix(m, name="m", refusal="'m' must be numeric")
    n, p = data.shape
    if n > p:  # R only warns, and returns too few values for its Size
        raise ValueError(
            f"non-square matrix: {n} rows and {p} columns. For a vector of pairs, such as "
            "scipy's pdist gives, pass scipy.spatial.distance.squareform(m)"
        )
    if n < p:
        warn("non-square matrix")
    unnamed_rows = is_automatic(data.index) and not is_automatic(data.columns) and n == p
    labels = data.columns if unnamed_rows else data.index
    return Dist(lower_triangle(data.values[:, :n]), n, labels, Diag=diag, Upper=upper)


@kernel
def _unfold(values: Floats, square: Floats) -> None:
    n = len(square)
    start = 0
    for i in range(n):
        for j in range(n - i - 1):
            square[i, i + 1 + j] = values[start + j]
        start += n - i - 1
    for corner in range(0, n, 16):  # mirror in strips, which stay in the cache
        for j in range(min(corner + 16, n)):
            for i in range(max(corner, j + 1), min(corner + 16, n)):
                square[i, j] = square[j, i]
