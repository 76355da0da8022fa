"""``simil``: similarities between rows, and their conversion to dissimilarities."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats, Ints
from rparity.proximity.gower import gower
from rparity.proximity.measures import MEASURES
from rparity.proximity.pairing import Pairing
from rparity.proximity.triangle import Dist, as_dist
from rparity.values.arguments import as_flag, r_function, refuse_argument
from rparity.values.columns import column_kind, column_numbers, from_foreign
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import is_r_matrix, per_row
from rparity.values.numbers import with_undefined

METHODS = (*MEASURES, "Gower")
_NAMES = {name.lower(): name for name in METHODS} | {
    "binary": "Jaccard",
    "reyssac": "Jaccard",
    "roux": "Jaccard",
    "rogers": "Tanimoto",
    "rao": "Russel",
    "sokal/michener": "simple matching",
}
_GOWER_TYPES = {"logical": "A", "factor": "N", "character": "N"}
_NOT_NUMBERS = "requires numeric/complex matrix/vector arguments"


class Simil(Dist):
    """Similarities of all pairs, stored as a `Dist` is. `as_dist` converts them."""

    r_class: ClassVar[tuple[str, ...]] = ("simil", "dist")
    diagonal: ClassVar[float] = np.nan


@r_function
def simil(
    x: Data,
    y: Data = None,
    method: str | Callable[[Floats, Floats], float] | None = None,
    *,
    diag: bool = False,
    upper: bool = False,
    pairwise: bool = False,
    by_rows: bool = True,
    convert_distances: bool = True,
    auto_convert_data_frames: bool = True,
) -> Any:
    """Compute similarities between rows, as R's ``proxy::simil`` does.

    The names are proxy's, and two differ from the lecture's. **The slide's Tanimoto coefficient is
    ``"Jaccard"``, and its fraction of shared attributes is ``"Russel"``.** proxy's ``"Tanimoto"``
    is another measure, that of Rogers and Tanimoto.

    Parameters
    ----------
    x : DataFrame or matrix
        The data, with a row for each object.
    y : DataFrame or matrix, optional
        Compare the rows of `x` with these, and not with each other.
    method : str or function, optional
        With a attributes in both rows, d in neither, and u in just one (not 0 counts as present):
        ``"Jaccard"`` is a / (a + u), ``"Russel"`` a / p, ``"simple matching"`` (a + d) / p and
        ``"Tanimoto"`` (a + d) / (p + u). The others are ``"cosine"``, ``"correlation"``,
        ``"Gower"`` and, beyond proxy's, ``"spearman"``, ``"kendall"`` and ``"mutual information"``
        (in bits, each distinct value being a category). A function gets two rows. The default is
        Gower for a DataFrame, Jaccard for a boolean matrix, and otherwise correlation.
        Missing values are skipped pair by pair, except by the correlations, which become NA.
    diag, upper : bool
        Whether printing shows the diagonal and the upper triangle.
    pairwise : bool
        Compare each row of `x` only with the same row of `y`.
    by_rows : bool
        False compares columns.
    convert_distances, auto_convert_data_frames : bool
        Only True is supported. For proxy's distance measures, use ``1 / (1 + dist(x))``.

    Returns
    -------
    Simil, or with `y` a matrix or (if `pairwise`) a vector
        `as_dist` turns a `Simil` into 1 - s. As in proxy, ``"correlation"`` gives 1 - |s|;
        mutual information, which can exceed 1, gives 1 / (1 + s).

    References
    ----------
    Anderberg, M. R. (1973). Cluster Analysis for Applications. Academic Press.

    Examples
    --------
    >>> pair = [[1, 0, 1], [0, 0, 1]]
    >>> [round(float(simil(pair, method=m)[0]), 4) for m in ("cosine", "Jaccard", "Russel")]
    [0.7071, 0.5, 0.3333]
    """
    if method is None and (isinstance(y, str) or callable(y)):
        y, method = None, y
    if not (convert_distances and auto_convert_data_frames):
        name = "auto_convert_data_frames" if convert_distances else "convert_distances"
        refuse_argument("simil", f"{name} = False", "all its measures are similarities")
    tables = [from_foreign(table) for table in ([x] if y is None else [x, y])]
    if not as_flag(by_rows, "by_rows"):
        tables = [t.T if isinstance(t, pd.DataFrame) else np.transpose(t) for t in tables]
    name = _choose(method, tables[0])
    sides = [
        _outline(table) if name == "Gower" else as_data_matrix(table, refusal=_NOT_NUMBERS)
        for table in tables
    ]
    if sides[0].shape[1] != sides[-1].shape[1]:
        along = "columns" if by_rows else "rows"
        raise ValueError(f"x and y must be conform in {along}. Pass the same {along} in both.")
    n, m = sides[0].shape[0], sides[-1].shape[0]
    matched = y is not None and as_flag(pairwise, "pairwise")
    if matched and n != m:
        raise ValueError(f"invalid number of rows for pairwise mode: {n} in 'x', {m} in 'y'")
    pairing = Pairing.triangle(n) if y is None else Pairing.cross(n, m)
    pairing = Pairing.matched(n) if matched else pairing

    rows = np.vstack([side.values for side in sides])
    if callable(method):
        values = pairing.measure("simil", 0, _fill_by_function, method, rows)
    elif name == "Gower":
        values = _gower(tables, rows, pairing)
    else:
        values = MEASURES[name](rows, pairing)
    if y is None:
        diag, upper = as_flag(diag, "diag"), as_flag(upper, "upper")
        return Simil(values, n, sides[0].index, Diag=diag, Upper=upper, method=name)
    return per_row(values if matched else values.reshape(n, m), sides[0].index, sides[1].index)


@as_dist.register
@r_function
def _simil_as_dist(m: Simil, diag: bool = False, upper: bool = False) -> Dist:
    s = m.condensed()
    if m.method == "mutual information":
        values = 1 / (1 + s)
    else:
        values = 1 - (np.where(s < 0, -s, s) if m.method == "correlation" else s)
    diag, upper = as_flag(diag, "diag") or bool(m.Diag), as_flag(upper, "upper") or bool(m.Upper)
    return Dist(values, m.Size, m.Labels, Diag=diag, Upper=upper, method=m.method)


@r_function
def similarity_to_dist(s: Data) -> Dist:
    """Turn a similarity or confusion matrix into distances. R has no such function.

    The distance is d(i, j) = √(s(i, i) + s(j, j) - s(i, j) - s(j, i)), the standard transformation
    of Mardia, Kent and Bibby (1979, section 14.2.3). It averages the two directions of a confusion
    matrix, and is Euclidean if `s` is positive semi-definite.

    Parameters
    ----------
    s : square DataFrame or matrix, or Simil
        A missing entry is taken from across the diagonal. If the diagonal is missing or all zero,
        as in tables of ratings, it is taken to be 1, or the largest similarity if that is more;
        such a table may have zeros in place of one triangle.

    Returns
    -------
    Dist

    Examples
    --------
    >>> np.asarray(similarity_to_dist([[90, 30], [40, 80]])).tolist()
    [10.0]
    """
    data = as_data_matrix(s, name="s", refusal="'s' must be numeric")
    if data.shape[0] != data.shape[1]:
        raise ValueError(f"'s' must be a square matrix of similarities (got shape {data.shape})")
    square = np.where(np.isnan(data.values), data.values.T, data.values)
    own, top = square.diagonal(), np.fmax.reduce(square, axis=None, initial=1.0)
    if not np.nan_to_num(own).any():
        own = np.full(len(square), np.nan)
        if not (np.triu(square, 1).any() and np.tril(square, -1).any()):
            square = square + square.T
    own = np.where(np.isnan(own), top, own)
    gaps = (own[:, None] - square) + (own - square.T)
    d = as_dist(per_row(gaps, data.index, data.columns))
    if (negative := d.values < -1e-12 * np.abs(own).max(initial=0)).any():
        raise ValueError(
            f"{d.name_pair(negative)} are more similar to each other than to themselves, so they "
            "have no distance. If 's' holds dissimilarities, use as_dist"
        )
    return d.with_values(np.sqrt(d.values.clip(0)))


def _choose(method: object, x: Data) -> str:
    if callable(method):
        return getattr(method, "__name__", "function")
    if method is None:
        if isinstance(x, pd.DataFrame) and not is_r_matrix(x):
            return "Gower"
        return "Jaccard" if np.asarray(x).dtype.kind == "b" else "correlation"
    if (name := _NAMES.get(str(method).lower())) is None:
        raise ValueError(f"Entry “{method}” not in registry. Choose one of: {', '.join(METHODS)}")
    return name


def _outline(table: Data) -> DataMatrix:
    """Return a table's shape and labels. Its values may be text, which `_gower` reads."""
    if isinstance(table, pd.DataFrame):
        return DataMatrix(np.empty(table.shape), table.index, table.columns)
    return as_data_matrix(table, refusal=_NOT_NUMBERS)


def _gower(tables: list[Data], rows: Floats, pairing: Pairing) -> Floats:
    frames = [pd.DataFrame(table).set_axis(range(rows.shape[1]), axis=1) for table in tables]
    columns = [column for _, column in pd.concat(frames).items()]
    types = [_GOWER_TYPES.get(column_kind(column), "I") for column in columns]
    for j, column in enumerate(columns):
        rows[:, j] = column_numbers(column)
        if types[j] == "A" and not (rows[:, j] == 0).any():
            types[j] = "N"  # a trait that all have counts, unlike in daisy
        if column_kind(column) == "ordered" and (column.hasnans or (rows[:, j] == 1).all()):
            warn(
                f"column {j + 1} is an ordered factor with missing values, or with only its first "
                "level. It counts wherever it is known; proxy drops it, and gives other numbers"
            )
    values = gower(rows, types, np.ones(len(types)), pairing, "simil")
    return with_undefined(np.subtract(1, values, out=values))


def _fill_by_function(
    function: Callable[[Floats, Floats], float],
    rows: Floats,
    firsts: Ints,
    offsets: Ints,
    start: int,
    end: int,
    values: Floats,
) -> None:
    for i in range(start, end):
        for j, place in enumerate(range(offsets[i], offsets[i + 1]), start=firsts[i]):
            values[place] = function(rows[i], rows[j])
