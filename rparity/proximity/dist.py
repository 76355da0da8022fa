"""``dist``: distances between rows, whole or in blocks, with R's order of operations."""

import math
from dataclasses import dataclass

import numpy as np

from rparity.numerics.jit import inlined, kernel, vectorised
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Data, Floats
from rparity.proximity.triangle import Dist, new_triangle
from rparity.values.arguments import as_flag, as_number, match_choice, r_function
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix

METHODS = ("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
_EUCLIDEAN, _MAXIMUM, _MANHATTAN, _CANBERRA, _BINARY, _MINKOWSKI = range(6)
_STRIP = 512  # targets at a time, so that their sums stay in the first-level cache
_TINY = np.finfo(np.float64).tiny


@r_function
def dist(
    x: Data, method: str = "euclidean", diag: bool = False, upper: bool = False, p: float = 2
) -> Dist:
    """Compute the distances between rows, as R's ``stats::dist`` does.

    Parameters
    ----------
    x : DataFrame, matrix or vector
        A pair of rows skips the columns where either is missing, and its sum is scaled up.
    method : {"euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"}
        How to combine the differences in the columns into one distance.
    diag, upper : bool
        Whether printing shows the diagonal and the upper triangle.
    p : float
        The power of the Minkowski distance.

    Returns
    -------
    Dist
        With attributes ``Size``, ``Labels``, ``Diag``, ``Upper``, ``method`` and ``p``.

    References
    ----------
    Mardia, K. V., Kent, J. T. and Bibby, J. M. (1979). Multivariate Analysis. Academic Press.

    Examples
    --------
    >>> np.asarray(dist([[0, 0], [3, 4], [6, 8]])).tolist()
    [5.0, 10.0, 5.0]
    """
    spelled = "euclidean" if method in ("euclidi", "euclidia", "euclidian") else method
    method = match_choice(spelled, METHODS, "method", "invalid distance method")
    power = as_number(p, "p") if method == "minkowski" else 2.0
    if not 0 < power < math.inf:
        raise ValueError(f"distance(): invalid p: it must be positive and finite (got {p})")
    data = as_data_matrix(x, text="coerce")
    if method == "binary" and np.isinf(data.values).any() and data.shape[0] > 1:
        warn("treating non-finite values as NA")
    return Dist(
        Points.of(data.values, method, power).pairs("dist"),
        data.shape[0],
        data.index,
        Diag=as_flag(diag, "diag"),
        Upper=as_flag(upper, "upper"),
        method=method,
        p=power if method == "minkowski" else None,
    )


@dataclass(frozen=True, slots=True)
class Points:
    """Rows prepared for measuring, for jobs that take all pairs or a block at a time."""

    columns: Floats  # (p, n)
    method: int
    power: float
    finite: bool
    as_cluster: bool

    @classmethod
    def of(
        cls, rows: Floats, method: str = "euclidean", power: float = 2.0, as_cluster: bool = False
    ) -> "Points":
        """Prepare an (n, p) array.

        With `as_cluster`, missing values are made up for as in R's cluster package, which rounds
        differently from ``dist``.
        """
        columns = np.array(rows.T, dtype=np.float64, order="C")
        finite = bool(columns.size and np.isfinite(columns).all())
        return cls(columns, METHODS.index(method), power, finite, as_cluster)

    def pairs(self, job: str, copies: float = 1) -> Floats:
        """Return all distances in a `Dist`'s order; refuse if `copies` of them cannot fit."""
        p, n = self.columns.shape
        values = new_triangle(n, job, copies)
        work = len(values) * (p + 4) * (0.2 if self.finite and self.method <= _MANHATTAN else 4)

        def fill(block: tuple[int, int]) -> None:
            _fill_pairs(self.columns, *block, self._recipe(), values)

        map_tasks(fill, split_range(n, work), work=work)
        return values

    def fill_rows(self, start: int, block: Floats) -> None:
        """Fill a C-ordered (m, n) `block` with the distances of rows `start` to ``start + m``."""
        n = self.columns.shape[1]
        if block.shape[1] != n or not 0 <= start <= n - len(block):
            raise IndexError(f"a {block.shape} block at row {start} does not fit {n} points")
        _fill_rows(self.columns, start, self._recipe(), block)

    def _recipe(self) -> tuple[int, float, bool, bool]:
        return self.method, self.power, self.finite, self.as_cluster


@kernel
def _fill_pairs(
    columns: Floats, start: int, end: int, recipe: tuple[int, float, bool, bool], values: Floats
) -> None:
    n = columns.shape[1]
    for i in range(start, end):
        offset = i * (2 * n - i - 1) // 2
        _measure(columns, i, i + 1, recipe, values[offset : offset + n - i - 1])


@kernel
def _fill_rows(
    columns: Floats, start: int, recipe: tuple[int, float, bool, bool], block: Floats
) -> None:
    for i in range(len(block)):
        _measure(columns, start + i, i * 0, recipe, block[i])  # a literal 0 would compile it again


@kernel
def _measure(
    columns: Floats, i: int, first: int, recipe: tuple[int, float, bool, bool], out: Floats
) -> None:
    """Fill `out` with the distances from row `i` to the rows from `first` on."""
    method, power, finite, as_cluster = recipe
    if not finite or method > _MANHATTAN:
        for j in range(len(out)):
            out[j] = _one_pair(columns, i, first + j, method, power, as_cluster)
        return
    for start in range(0, len(out), _STRIP):  # vectorised across targets: each sum keeps its order
        sums = out[start : start + _STRIP]
        if method == _EUCLIDEAN:
            _measure_straight(columns, i, first + start, sums)
            continue
        sums[:] = 0.0
        for c in range(len(columns)):
            own, others = columns[c, i], columns[c, first + start :]
            if method == _MANHATTAN:
                for j in range(len(sums)):
                    sums[j] += abs(own - others[j])
            else:
                for j in range(len(sums)):
                    sums[j] = max(sums[j], abs(own - others[j]))


def _measure_straight_in_numpy(columns: Floats, i: int, first: int, sums: Floats) -> None:
    gaps = columns[:, i, None] - columns[:, first : first + len(sums)]
    np.sqrt(np.add.accumulate(gaps * gaps)[-1], out=sums)


@vectorised(_measure_straight_in_numpy)
def _measure_straight(columns: Floats, i: int, first: int, sums: Floats) -> None:
    sums[:] = 0.0
    bundled = len(columns) // 4 * 4
    for c in range(0, bundled, 4):  # four columns for each load and store of the sums
        x0, x1, x2, x3 = columns[c, i], columns[c + 1, i], columns[c + 2, i], columns[c + 3, i]
        for j in range(len(sums)):
            k = np.uint64(first + j)
            a, b = x0 - columns[c, k], x1 - columns[c + 1, k]
            e, f = x2 - columns[c + 2, k], x3 - columns[c + 3, k]
            sums[j] = sums[j] + a * a + b * b + e * e + f * f
    for c in range(bundled, len(columns)):
        own, others = columns[c, i], columns[c, first:]
        for j in range(len(sums)):
            sums[j] += (own - others[j]) * (own - others[j])
    for j in range(len(sums)):
        sums[j] = math.sqrt(sums[j])


@inlined
def _one_pair(
    columns: Floats, i: int, j: int, method: int, power: float, as_cluster: bool
) -> float:
    p = len(columns)
    total, used, nonzero = 0.0, 0, 0
    for c in range(p):
        a, b = columns[c, i], columns[c, j]
        term = abs(a - b)
        if a != a or b != b or (term != term and not as_cluster):
            continue
        if method == _BINARY:
            if math.isinf(a) or math.isinf(b):
                continue
            nonzero += (a != 0) | (b != 0)
            term = 1.0 if (a != 0) != (b != 0) else 0.0
        elif method == _CANBERRA:
            size = abs(a) + abs(b)
            if size <= _TINY:
                continue
            term = 1.0 if math.isinf(term) else term / size
        elif method == _EUCLIDEAN or method == _MINKOWSKI:  # noqa: SIM109
            term = term * term if power == 2 else math.pow(term, power)
        total = max(total, term) if method == _MAXIMUM else total + term
        used += 1
    if not used:
        return math.nan
    if method == _BINARY:
        return total / nonzero if nonzero else 0.0
    if method != _MAXIMUM:
        total = total * (p / used) if as_cluster else total / (used / p)
    if method == _MINKOWSKI:
        return total * total if power == 0.5 else math.pow(total, 1 / power)
    return math.sqrt(total) if method == _EUCLIDEAN else total
