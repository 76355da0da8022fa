"""Matrix products with the bits of CRAN's R, on any processor.

The reference BLAS sums each entry's terms from first to last, with no fused multiply-add. So does
the kernel here, which gains its speed by working on many entries at once.
"""

from typing import TypeAlias

import numpy as np

from rparity.numerics.intrinsics import add_multiple
from rparity.numerics.jit import kernel, vectorised
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Array, Floats

Tile: TypeAlias = tuple[int, int, int, int]  # of the result: top, bottom, left and right

_WIDTH, _DEPTH = 256, 24  # of the part of the right factor that stays in the cache
_BAND = 16  # rows of a symmetric result at a time
_STEPS_PER_NANOSECOND = 2


def product(a: Array, b: Array) -> Floats:
    """Return R's ``a %*% b`` of two matrices."""
    if len(a) > b.shape[1]:  # the kernel is quickest along long rows
        return product(b.T, a.T).T
    return add_product(np.zeros((len(a), b.shape[1])), a, b)


def cross_product(a: Array, b: Array | None = None) -> Floats:
    """Return R's ``crossprod``: ``t(a) %*% b``, where `b` is `a` unless given."""
    if b is not None:
        return product(a.T, b)
    p = a.shape[1]
    upper = np.zeros((p, p))
    tiles = [(top, min(top + _BAND, p), top, p) for top in range(0, p, _BAND)]
    _add_in_tiles(upper, a.T, a, tiles)
    return np.where(np.tri(p, dtype=bool), upper.T, upper)


def transposed_cross_product(a: Array, b: Array | None = None) -> Floats:
    """Return R's ``tcrossprod``: ``a %*% t(b)``, where `b` is `a` unless given."""
    return cross_product(a.T, None if b is None else b.T)


def add_product(total: Floats, a: Array, b: Array) -> Floats:
    """Add the terms of ``a %*% b``, one by one, to the C-ordered `total`, and return it."""
    m, q = total.shape
    work = a.size * q / _STEPS_PER_NANOSECOND
    if q >= 16 * _WIDTH:
        tiles = [(0, m, *columns) for columns in split_range(q, work)]
    else:
        tiles = [(*rows, 0, q) for rows in split_range(m, work)]
    _add_in_tiles(total, a, b, tiles)
    return total


def _add_in_tiles(total: Floats, a: Array, b: Array, tiles: list[Tile]) -> None:
    if (len(a), a.shape[1], b.shape[1]) != (len(total), len(b), total.shape[1]):
        raise ValueError(f"non-conformable arguments: shapes {a.shape} and {b.shape}")
    by_column = a.flags.f_contiguous
    left, right = _read_only(a.T if by_column else a).ravel(), _read_only(b)
    steps = (1, len(a)) if by_column else (a.shape[1], 1)
    work = total.size * len(b) / _STEPS_PER_NANOSECOND
    map_tasks(lambda tile: _add_terms(total, left, steps, right, tile), tiles, work=work)


def _read_only(matrix: Array) -> Floats:
    """Return one type of array for the kernel, without copying a user's read-only data."""
    view = np.require(matrix, np.float64, ["C", "A", "E"]).view()
    view.flags.writeable = False
    return view


@kernel
def _add_terms(total: Floats, a: Floats, steps: tuple[int, int], b: Floats, tile: Tile) -> None:
    """Work on one tile. `a` is flat, with `steps` to the next row and to the next column."""
    (down, across), (top, bottom, left, right) = steps, tile
    paired = bottom - (bottom - top) % 2
    for start in range(left, right, _WIDTH):
        end = min(start + _WIDTH, right)
        for first in range(0, len(b), _DEPTH):
            last = min(first + _DEPTH, len(b))
            bundled = last - (last - first) % 4
            _add_bundles(total, a, steps, b, (top, paired, start, end), first, bundled)
            for i in range(top, bottom):
                for t in range(bundled if i < paired else first, last):
                    add_multiple(total[i, start:end], a[i * down + t * across], b[t, start:])


def _add_bundles_in_numpy(
    total: Floats, a: Floats, steps: tuple[int, int], b: Floats, tile: Tile, first: int, last: int
) -> None:
    (down, across), (top, bottom, left, right) = steps, tile
    rows = np.arange(top, bottom)[:, None]
    for t in range(first, last):
        total[top:bottom, left:right] += a[rows * down + t * across] * b[t, left:right]


@vectorised(_add_bundles_in_numpy)
def _add_bundles(
    total: Floats, a: Floats, steps: tuple[int, int], b: Floats, tile: Tile, first: int, last: int
) -> None:
    """Add terms `first` to `last`, still from the left, but four at a time to two rows at once."""
    (down, across), (top, bottom, left, right) = steps, tile
    for i in range(top, bottom, 2):
        upper, lower = total[i, left:right], total[i + 1, left:right]
        for t in range(first, last, 4):
            at = i * down + t * across
            u0, u1, u2, u3 = a[at], a[at + across], a[at + 2 * across], a[at + 3 * across]
            at += down
            v0, v1, v2, v3 = a[at], a[at + across], a[at + 2 * across], a[at + 3 * across]
            b0, b1, b2, b3 = b[t, left:], b[t + 1, left:], b[t + 2, left:], b[t + 3, left:]
            for j in range(len(upper)):
                x0, x1, x2, x3 = b0[j], b1[j], b2[j], b3[j]
                upper[j] = upper[j] + u0 * x0 + u1 * x1 + u2 * x2 + u3 * x3
                lower[j] = lower[j] + v0 * x0 + v1 * x1 + v2 * x2 + v3 * x3
