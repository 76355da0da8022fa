"""Householder's reductions to triangular, bidiagonal and tridiagonal form, with LAPACK's rounding.

The algorithms are those of Golub and Van Loan's *Matrix Computations*. Every sum runs in the order
of the reference LAPACK 3.12.1, because the last bits decide signs and ties.

A matrix is held with a column in each row. A reflector is ``I - tau v v'``, where v starts with 1;
the rest of v is kept in the place of the entries that it made zero.
"""

import math

import numpy as np

from rparity.numerics.intrinsics import add_multiple, dot
from rparity.numerics.jit import helper, kernel
from rparity.numerics.types import Bools, Floats, Ints

_PANEL, _UNBLOCKED = 28, 32  # what the workspace of R's call leaves LAPACK for a symmetric matrix
_UNDERFLOWING, _MAGNIFIER = 1e-290, 2.0**537


@helper
def _make_reflector(x: Floats) -> float:
    """Turn `x` into its image's first entry and the rest of v. Return tau."""
    tail = x[1:]
    squares = dot(tail, tail)
    norm = math.sqrt(squares)
    if squares < _UNDERFLOWING:
        squares = 0.0
        for i in range(len(tail)):
            squares += (tail[i] * _MAGNIFIER) * (tail[i] * _MAGNIFIER)
        norm = math.sqrt(squares) / _MAGNIFIER
    if norm < 1e-300:
        return 0.0
    larger, smaller = max(abs(x[0]), norm), min(abs(x[0]), norm)
    length = larger * math.sqrt(1 + (smaller / larger) * (smaller / larger))
    image = -math.copysign(length, x[0])
    tau, factor = (image - x[0]) / image, 1 / (x[0] - image)
    for i in range(len(tail)):
        tail[i] *= factor
    x[0] = image
    return tau


@helper
def _reflect(
    tail: Floats, tau: float, vectors: Floats, first: int, head: int, from_left: bool
) -> None:
    """Reflect ``vectors[first:, head:]``, row by row.

    LAPACK rounds otherwise for the columns of a matrix (`from_left`) than for its rows.
    """
    last = len(vectors) - 1
    for top in range(first, last + 1 if tau else 0, 4):
        x0, x1 = vectors[top, head + 1 :], vectors[min(top + 1, last), head + 1 :]
        x2, x3 = vectors[min(top + 2, last), head + 1 :], vectors[min(top + 3, last), head + 1 :]
        s0 = s1 = s2 = s3 = 0.0  # four sums at once, since each must wait for its last term
        for i in range(len(tail)):
            v = tail[i]
            s0, s1, s2, s3 = s0 + x0[i] * v, s1 + x1[i] * v, s2 + x2[i] * v, s3 + x3[i] * v
        sums = (s0, s1, s2, s3)
        for row in range(top, min(top + 3, last) + 1):
            x, along = vectors[row, head + 1 :], sums[row - top] + vectors[row, head]
            vectors[row, head] += -tau * along
            if from_left:
                add_multiple(x, -tau * along, tail)
            else:
                for i in range(len(x)):
                    x[i] += along * (-tau * tail[i])


@kernel
def triangularise(columns: Floats, from_left: bool, stop: Bools) -> Floats:
    """Reduce a tall matrix to R of its QR factorisation, in place. Return the taus."""
    taus = np.zeros(len(columns))
    for j in range(len(columns)):
        if stop[0]:
            break
        taus[j] = _make_reflector(columns[j, j:])
        _reflect(columns[j, j + 1 :], taus[j], columns, j + 1, j, from_left)
    return taus


@kernel
def bidiagonalise(columns: Floats, rows: Floats, from_left: bool) -> Floats:
    """Reduce a tall matrix to an upper bidiagonal one, with reflectors from either side in turn.

    Those of the columns stay in `columns`, and those of the rows go to `rows`, which has the
    transposed shape. Return the diagonal, the entries beside it, and the two kinds of taus.
    """
    p, n = columns.shape
    found = np.zeros((4, p))
    for j in range(p):
        found[2, j] = _make_reflector(columns[j, j:])
        found[0, j] = columns[j, j]
        if j == p - 1:
            break
        _reflect(columns[j, j + 1 :], found[2, j], columns, j + 1, j, from_left)
        for i in range(j, n):
            for c in range(j + 1, p):
                rows[i, c] = columns[c, i]
        found[3, j] = _make_reflector(rows[j, j + 1 :])
        found[1, j] = rows[j, j + 1]
        _reflect(rows[j, j + 2 :], found[3, j], rows, j + 1, j + 1, not from_left)
        for i in range(j + 1, n):
            for c in range(j + 1, p):
                columns[c, i] = rows[i, c]
    return found


@kernel
def reflect_back(
    reflectors: Floats, taus: Floats, shift: int, vectors: Floats, from_left: bool
) -> None:
    """Apply reflectors to each row of `vectors`, the last first. Number j starts at j + shift."""
    for j in range(len(taus) - 1, -1, -1):
        _reflect(reflectors[j, j + shift + 1 :], taus[j], vectors, j * 0, j + shift, from_left)


@kernel
def tridiagonalise(square: Floats, stop: Bools) -> Floats:
    """Reduce the symmetric matrix that `square` has in and above its diagonal, in place.

    While much is left, a panel of columns is reduced before the rest is brought up to date
    (Dongarra, Hammarling and Sorensen 1989). Return the diagonal, the entries beside it, and the
    taus. The reflectors stay above the diagonal, with their leading 1.
    """
    n = len(square)
    found, updates, spare = np.zeros((3, n)), np.zeros((_PANEL, n)), np.empty(n)
    start = 0
    while start < n - 1 and not stop[0]:
        blocked = n - start > _UNBLOCKED
        end = start + (_PANEL if blocked else 1)
        for i in range(start, n, 8):  # the symmetric product reads both triangles
            for j in range(i, n):
                for row in range(i, min(i + 8, j)):
                    square[j, row] = square[row, j]
        for j in range(start, end):
            for t in range(start, j):
                add_multiple(square[j, j:], -updates[t - start, j], square[t, j:])
            for t in range(start, j):
                add_multiple(square[j, j:], -square[t, j], updates[t - start, j:])
            v, w = square[j, j + 1 :], updates[j - start, j + 1 :]
            tau = _make_reflector(v)
            found[0, j], found[1, j], found[2, j], v[0] = square[j, j], v[0], tau, 1.0
            _symmetric_product(square, j + 1, 1.0 if blocked else tau, v, w, spare)
            for t in range(start, j):
                add_multiple(w, -dot(updates[t - start, j + 1 :], v), square[t, j + 1 :])
            for t in range(start, j):
                add_multiple(w, -dot(square[t, j + 1 :], v), updates[t - start, j + 1 :])
            for i in range(len(w) if blocked else 0):
                w[i] *= tau
            add_multiple(w, -0.5 * tau * dot(w, v), v)
        for j in range(end, n):
            for t in range(start, end):
                add_multiple(square[j, j:], -updates[t - start, j], square[t, j:])
                add_multiple(square[j, j:], -square[t, j], updates[t - start, j:])
        start = end
    found[0, n - 1] = square[n - 1, n - 1]
    return found


@helper
def _symmetric_product(
    square: Floats, first: int, factor: float, x: Floats, y: Floats, later: Floats
) -> None:
    """Set `y` to `factor` times the product of ``square[first:, first:]`` and `x`.

    An entry sums its terms up to the diagonal and its `later` ones apart, and then adds the two.
    """
    y[:] = 0.0
    later[:] = 0.0
    for i in range(len(x)):
        add_multiple(later[:i], x[i], square[first + i, first:])
        add_multiple(y[i:], factor * x[i], square[first + i, first + i :])
    add_multiple(y, factor, later)


@kernel
def block_factor(block: Floats, taus: Floats, joins: Ints) -> Floats:
    """Return the triangle T for which a `block` of reflectors is ``I - V T V'``.

    Each row of `joins` has the start, middle and end of a run whose halves are done (Elmroth and
    Gustavson 2000).
    """
    k = len(taus)
    factor, link = np.zeros((k, k)), np.empty((k, k))
    for j in range(k):
        factor[j, j] = taus[j]
    for join in range(len(joins)):
        start, middle, end = joins[join, 0], joins[join, 1], joins[join, 2]
        for j in range(middle, end):
            for i in range(start, middle):
                near = dot(block[i, j:end], block[j, j:end])
                link[j, i] = -(dot(block[i, end:], block[j, end:]) + near)
            for i in range(start, middle):
                link[j, i] = dot(factor[i, i:middle], link[j, i:middle])
            for i in range(start, middle):
                total = factor[j, j] * link[j, i]
                for t in range(middle, j):
                    total += factor[t, j] * link[t, i]
                factor[i, j] = total
    return factor
