"""``mona``: monothetic analysis of binary data (Kaufman and Rousseeuw 1990, chapter 7)."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.hierarchy.twins import format_order, labels_in_order, refuse_trace
from rparity.numerics.jit import helper, kernel
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Array, Bools, Data, Floats, Ints
from rparity.values.arguments import r_function
from rparity.values.columns import column_numbers, from_foreign
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.generics import summary
from rparity.values.labels import per_row, r_labels, r_names
from rparity.values.printing import format_components, format_matrix, format_vector
from rparity.values.result import Result


class Mona(Result):
    """A hierarchy that splits on one variable at a time: R's ``mona`` object."""

    r_class: ClassVar[tuple[str, ...]] = ("mona",)

    data: Any  # (n, p) of 0 and 1, with missing values filled in
    hasNA: bool
    order: Ints  # the objects from the top of the banner down
    variable: Array  # (n - 1,); what separates each pair of neighbours: "NULL" or 0 for nothing
    step: Ints  # (n - 1,); the depth of that split, or 0
    order_lab: pd.Index | None
    call: str = ""

    def format(self, digits: int = 7) -> str:
        n, p = self.data.shape
        revised = ""
        if self.hasNA:
            rows = r_labels(self.data.index, n) if isinstance(self.data, pd.DataFrame) else None
            revised = (
                f"Because of NA's, revised data:\n{format_matrix(self.data, row_names=rows)}\n"
            )
        return (
            f"mona(x, ..) fit;  x of dimension {n}x{p}\n{revised}"
            f"{format_order(self.order, self.order_lab)}\n"
            f"Variable used:\n{format_vector(self.variable, quote=False)}\n"
            f"Separation step:\n{format_vector(self.step)}\n{format_components(self)}"
        )


class MonaSummary(Mona):
    """R's ``summary.mona``, which prints as the fit does."""

    r_class = ("summary.mona",)


@r_function
def mona(x: Data, trace_lev: int = 0) -> Mona:
    """Divide binary data by one variable at a time, as R's ``cluster::mona`` does.

    Parameters
    ----------
    x : DataFrame or matrix
        Each column has exactly two distinct values, of any type. A missing value is filled in from
        the most closely associated complete column.
    trace_lev : int
        Only 0 is supported.

    Returns
    -------
    Mona
        With ``data``, ``hasNA``, ``order``, ``variable``, ``step``, ``order_lab`` and ``call``.

    References
    ----------
    Kaufman, L. and Rousseeuw, P. J. (1990). Finding Groups in Data. Wiley.

    Examples
    --------
    >>> fit = mona([[1, 0], [0, 0], [1, 1]])
    >>> fit.order.tolist(), fit.variable.tolist(), fit.step.tolist()
    ([1, 3, 2], [2, 1], [2, 1])
    """
    refuse_trace("mona", trace_lev)
    data = _read_codes(x)
    n, p = data.shape
    low = np.fmin.reduce(data.values, axis=0, initial=np.inf)
    high = np.fmax.reduce(data.values, axis=0, initial=-np.inf)
    ones, missing = data.values == high, np.isnan(data.values)
    binary = (low < high) & (ones | missing | (data.values == low)).all(axis=0)
    if not binary.all():
        raise ValueError(
            "All variables must be binary (e.g., a factor with 2 levels, both present). "
            f"Drop or recode {data.name_columns(~binary)}."
        )
    if p < 2:
        raise ValueError(f"mona() needs at least p >= 2 variables (in current implementation): {p}")
    bits = ones.astype(np.int64, order="C")
    if has_na := bool(missing.any()):
        _impute(bits, missing, data)
    order, variable, step = np.arange(n), np.zeros(n - 1, np.int64), np.zeros(n - 1, np.int64)
    run_task(lambda: _divide(bits, order, variable, step, stop_flag()), work=n * p * p)
    names = r_names(data.columns)
    order_lab = labels_in_order(data.index, order + 1)
    if order_lab is None and data.index is not None:  # R takes even automatic row names
        order_lab = pd.Index(list(map(str, (order + 1).tolist())))
    return Mona(
        data=per_row(bits, data.index, data.columns),
        hasNA=has_na,
        order=order + 1,
        variable=variable if names is None else np.array(["NULL", *names], dtype=object)[variable],
        step=step,
        order_lab=order_lab,
    )


@summary.register
def _summarise(object: Mona) -> MonaSummary:
    return MonaSummary(**vars(object))


def _read_codes(x: Data) -> DataMatrix:
    """Read a table, with the codes of its text and factor columns."""
    x = from_foreign(x)
    if np.ndim(x) != 2:
        raise TypeError(f"x must be a matrix or data frame. It has {np.ndim(x)} dimension(s).")
    if isinstance(x, np.ndarray) and x.dtype.kind in "biuf":
        return as_data_matrix(x)
    frame = pd.DataFrame(x)
    if all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in frame.dtypes):
        values = frame.to_numpy(np.float64)
    else:
        values = np.column_stack([_codes(column) for _, column in frame.items()])
    if isinstance(x, pd.DataFrame):
        return DataMatrix(values, x.index, x.columns)
    return DataMatrix(values, None, None)


def _codes(column: pd.Series) -> Floats:
    """Return a column's numbers. A factor needs exactly two levels, even if only two occur."""
    if isinstance(column.dtype, pd.CategoricalDtype) and len(column.dtype.categories) != 2:
        return np.zeros(len(column))
    return column_numbers(column)


def _impute(bits: Ints, missing: Bools, data: DataMatrix) -> None:
    """Fill each column's gaps from the complete column that is most associated with it."""
    n, gaps = len(bits), missing.sum(axis=0)
    refusal = "No clustering performed,"
    if missing[missing.any(axis=1).argmax()].all():  # R looks only at the first incomplete row
        raise ValueError(
            f"{refusal} an object was found with all values missing. "
            f"Drop {data.name_rows(missing.all(axis=1))}."
        )
    if (sparse := 2 * gaps >= n).any():
        raise ValueError(
            f"{refusal} found variable with more than half values missing. "
            f"Drop {data.name_columns(sparse)}."
        )
    if gaps.all():
        raise ValueError(f"{refusal} all variables have at least one missing value.")
    complete = bits[:, gaps == 0].astype(np.float64)
    totals = complete.sum(axis=0)
    for j in np.flatnonzero(gaps):
        association = n * (bits[:, j] @ complete) - bits[:, j].sum() * totals
        strength = np.abs(association)
        leaders = np.flatnonzero(strength == np.maximum.accumulate(strength))
        donor = complete[missing[:, j], leaders[-1]]
        # R inverts the copy if any column that led along the way was negatively associated.
        bits[missing[:, j], j] = 1 - donor if (association[leaders] < 0).any() else donor


@helper
def _count_bits(word: int) -> int:
    """Clear the lowest set bit until none is left, which the compiler makes one instruction."""
    count, rest = 0, np.uint64(word)
    while rest:
        rest &= rest - np.uint64(1)
        count += 1
    return count


@kernel
def _divide(bits: Ints, order: Ints, variable: Ints, step: Ints, stop: Bools) -> None:
    """Split `order` until only equal rows are together, and describe each gap that is made."""
    n, p = bits.shape
    words, tallies = np.empty(((n + 63) // 64, p), np.int64), np.empty((3, p), np.int64)
    aside = np.empty(n, np.int64)
    pending, count = np.empty((n, 3), np.int64), 1  # the start, end and depth of clusters to split
    pending[0, 0], pending[0, 1], pending[0, 2] = 0, n, 1
    while count and not stop[0]:
        count -= 1
        start, end, depth = pending[count, 0], pending[count, 1], pending[count, 2]
        chosen = _most_associated(bits, order[start:end], words, tallies)
        if chosen < 0:
            continue
        split, moved, first = start, 0, bits[order[start], chosen]
        for place in range(start, end):
            stays = bits[order[place], chosen] == first
            order[split] = aside[moved] = order[place]
            split, moved = split + stays, moved + 1 - stays
        for place in range(moved):
            order[split + place] = aside[place]
        variable[split - 1], step[split - 1] = chosen + 1, depth
        for low, high in ((start, split), (split, end)):
            if high - low > 1:
                pending[count, 0], pending[count, 1], pending[count, 2] = low, high, depth + 1
                count += 1


@helper
def _most_associated(bits: Ints, rows: Ints, words: Ints, tallies: Ints) -> int:
    """Return the varying column with the largest total of |ad - bc| in `rows`, or else -1."""
    m, p = len(rows), bits.shape[1]
    n_words = (m + 63) // 64
    ones, both, varying = tallies[0], tallies[1], tallies[2]
    words[:n_words] = 0
    for place in range(m):  # 64 rows to a word
        row, word, shift = rows[place], place >> 6, place & 63
        for j in range(p):
            words[word, j] |= bits[row, j] << shift
    q = 0
    for j in range(p):  # a constant column is associated with none, so leave it out
        total = 0
        for word in range(n_words):
            total += _count_bits(words[word, j])
            words[word, q] = words[word, j]
        ones[q], varying[q] = total, j
        q += 0 < total < m
    best, chosen = -1, -1
    for i in range(min(q, 1) if m == 2 else q):  # between two rows, all columns are alike
        both[:q] = 0
        for word in range(n_words):
            own = words[word, i]
            for j in range(q):
                both[j] += _count_bits(own & words[word, j])
        total = -ones[i] * (m - ones[i])  # its association with itself
        for j in range(q):
            total += abs(m * both[j] - ones[i] * ones[j])
        if total > best:
            best, chosen = total, varying[i]
    return chosen
