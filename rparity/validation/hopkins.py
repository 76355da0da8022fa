"""The Hopkins statistic, which tells clustered data from uniform noise."""

import numpy as np

from rparity.numerics.extended import column_sums
from rparity.numerics.linalg.products import transposed_cross_product
from rparity.numerics.stream import indices, uniforms
from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Floats

_BLOCK_CELLS = 2**16


def hopkins(rows: Floats, n: int) -> float:
    """Compare the distances to the nearest row from `n` uniform points and from `n` rows."""
    p, low, high = rows.shape[1], rows.min(axis=0), rows.max(axis=0)
    noise, varies = np.tile(low, (n, 1)), high > low  # R draws nothing for a constant column
    noise[:, varies] += (high - low)[varies] * uniforms(n * int(varies.sum())).reshape(-1, n).T
    sample = rows[indices(len(rows), n)]
    distances = np.sqrt([_nearest(noise, rows, -np.inf), _nearest(sample, rows, 2.0**-52)])
    with np.errstate(all="ignore"):
        from_noise, from_rows = ((distances / distances.max()) ** p).sum(axis=1)
        return float(from_noise / (from_noise + from_rows))


def _nearest(points: Floats, rows: Floats, zero: float) -> Floats:
    """Return each point's least squared distance to a row, passing over those up to `zero`.

    R expands the square, so that rounding can make a row its own neighbour. This has R's bits.
    """
    lengths, own = column_sums(np.square(rows).T), column_sums(np.square(points).T)
    height = max(1, _BLOCK_CELLS // len(rows))

    def search(start: int) -> Floats:
        part = slice(start, start + height)
        squares = transposed_cross_product(points[part], rows)
        squares *= -2
        squares += own[part, None] + lengths
        squares[squares <= zero] = np.inf
        return squares.min(axis=1)

    found = map_tasks(search, range(0, len(points), height), work=len(points) * rows.size)
    return np.maximum(np.concatenate(found), 0)
