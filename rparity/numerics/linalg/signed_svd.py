"""The singular value decomposition with the very signs that R gives.

R and numpy both call LAPACK's ``dgesdd``, which above 25 columns divides and conquers (Gu and
Eisenstat 1995). A vector that barely reaches across a cut is passed up unchanged, and otherwise
gets a new sign. R's LAPACK puts "barely" at 64 rounding units and older ones at 8, which is enough
to flip a component in about half of all data with a few strong factors. So the halves are joined
here, by LAPACK's own routines but at R's threshold.
"""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rparity.numerics.linalg.lapack import blas_threads_for, lapack
from rparity.numerics.types import Array, Floats

_UNDIVIDED = 25  # the most columns that LAPACK solves in one piece
_UNIT = 2.0**-53
_BARELY = 64 * _UNIT
_OBLONG = 11 / 6  # from this shape on, LAPACK first reduces a matrix to a square
_MOST_UNREDUCED = 1000  # rows for which it is quicker to form ``u`` than to avoid it
_WORK_PER_COLUMN = 64


class _Piece(NamedTuple):
    """The decomposition of a run of a bidiagonal matrix."""

    left: Floats
    values: Floats
    right: Floats  # in rows
    ranks: Array  # the places of the values in rising order, from 1


def signed_svd(matrix: Floats, *, with_left: bool = True) -> tuple[Any, Floats, Floats]:
    """Return the thin ``u, d, vt`` of a finite matrix. Without `with_left`, ``u`` may be None."""
    n, p = matrix.shape
    if min(n, p) <= _UNDIVIDED and (with_left or n <= _MOST_UNREDUCED or n < _OBLONG * p):
        return np.linalg.svd(matrix, full_matrices=False)
    with blas_threads_for(n * p * min(n, p)):
        return _by_shape(matrix, with_left)


def _by_shape(matrix: Floats, with_left: bool) -> tuple[Any, Floats, Floats]:
    n, p = matrix.shape
    if n >= int(_OBLONG * p):
        basis, square = _qr(matrix, with_left)
        left, values, right = signed_svd(square, with_left=with_left)
        return basis @ left if with_left else None, values, right
    if p >= int(_OBLONG * n):
        basis, square = _qr(matrix.T, True)
        left, values, right = signed_svd(square.T, with_left=with_left)
        return left, values, right @ basis.T
    return _through_bidiagonal(matrix, with_left)


def _qr(matrix: Floats, with_basis: bool) -> tuple[Any, Floats]:
    from scipy.linalg import qr

    mode = "economic" if with_basis else "raw"
    basis, triangle = qr(np.array(matrix, order="F"), True, mode=mode, check_finite=False)
    return basis, triangle


def _through_bidiagonal(matrix: Floats, with_left: bool) -> tuple[Any, Floats, Floats]:
    (n, p), k = matrix.shape, min(matrix.shape)
    reflectors, work = np.array(matrix, order="F"), np.empty(_WORK_PER_COLUMN * (n + p + 128))
    d, e, of_left, of_right = np.zeros((4, k))
    lapack("dgebrd", n, p, reflectors, n, d, e, of_left, of_right, work, len(work))
    turns = _turn_upright(d, e) if n < p else []
    inner_left, values, inner_right = _bidiagonal_svd(d, e[:-1])
    right = np.zeros((k, p), order="F")
    right[:, :k] = inner_right
    lapack("dormbr", "P", "R", "T", k, p, n, reflectors, n, of_right, right, k, work, len(work))
    if not with_left:
        return None, values, right
    for i, turn in reversed(list(enumerate(turns))):
        inner_left[i : i + 2] = turn @ inner_left[i : i + 2]
    left = np.zeros((n, k), order="F")
    left[:k] = inner_left
    lapack("dormbr", "Q", "L", "N", n, k, p, reflectors, n, of_left, left, n, work, len(work))
    return left, values, right


def _turn_upright(d: Floats, e: Floats) -> list[Floats]:
    """Make a lower bidiagonal matrix an upper one; return the rotations that undo this."""
    from scipy.linalg.lapack import dlartg

    turns = []
    for i in range(len(d) - 1):
        cosine, sine, d[i] = dlartg(d[i], e[i])
        e[i], d[i + 1] = sine * d[i + 1], cosine * d[i + 1]
        turns.append(np.array([[cosine, -sine], [sine, cosine]]))
    return turns


def _bidiagonal_svd(d: Floats, e: Floats) -> tuple[Floats, Floats, Floats]:
    """Solve each run that no off-diagonal entry ties to the next, and sort the values."""
    k, size = len(d), max(np.abs(d).max(), np.abs(e).max())
    left, values, right = np.eye(k), np.zeros(k), np.eye(k)
    if not size:
        return left, values, right
    d, e, negligible = d / size, e / size, 0.9 * _UNIT
    d = np.copysign(np.maximum(np.abs(d), negligible), d)
    for start, end in pairwise([0, *(np.flatnonzero(np.abs(e) < negligible) + 1).tolist(), k]):
        run, count = slice(start, end), end - start
        depth = int(math.log2(count / (_UNDIVIDED + 1))) + 1 if count > _UNDIVIDED else 0
        left[run, run], values[run], right[run, run], _ = _conquer(
            d[run], e[start : end - 1], depth
        )
        if start == k - 1:  # a last single entry keeps its sign on the left
            left[run, run], right[run, run] = np.sign(d[-1]), 1.0
    order = np.argsort(-values, kind="stable")
    return left[:, order], values[order] * size, right[order]


def _conquer(d: Floats, e: Floats, depth: int) -> _Piece:
    """Decompose an upper bidiagonal matrix, which has one more column if `e` is as long as `d`."""
    n, m = len(d), len(e) + 1
    left, right = np.eye(n, order="F"), np.eye(m, order="F")
    if not depth:
        values, work = d.copy(), np.empty(4 * m)
        lapack(
            "dlasdq",
            "U",
            m - n,
            n,
            m,
            n,
            0,
            values,
            np.append(e, 0.0),
            right,
            m,
            left,
            n,
            left,
            n,
            work,
        )
        return _Piece(left, values, right, np.arange(1, n + 1, dtype=np.int32))
    cut = n // 2
    upper, lower = slice(None, cut), slice(cut + 1, None)
    first, second = _conquer(d[upper], e[upper], depth - 1), _conquer(d[lower], e[lower], depth - 1)
    left[upper, upper], left[lower, lower] = first.left, second.left
    right[: cut + 1, : cut + 1], right[lower, lower] = first.right, second.right
    values = np.concatenate([first.values, [0.0], second.values])
    ranks = np.concatenate([first.ranks, [0], second.ranks], dtype=np.int32)

    links, edge = np.array([d[cut], e[cut]]), right[:n, cut : cut + 2]
    reach = np.abs(edge @ links)
    kept = (reach <= _BARELY * max(values.max(), *np.abs(links))) & (np.arange(n) != cut)
    kept_left, kept_edge = left[:, kept], edge[kept]
    edge[kept] = 0.0  # so that any LAPACK passes them up; the entries are put back below
    integers, work = np.empty(4 * n, np.int32), np.empty(3 * m * m + 2 * m)
    lapack(
        "dlasd1",
        cut,
        n - cut - 1,
        m - n,
        values,
        *links.tolist(),
        left,
        n,
        right,
        m,
        ranks,
        integers,
        work,
    )
    edge += left.T @ kept_left @ kept_edge
    return _Piece(left, values, right, ranks)
