"""Products of centred data, taken a block of rows at a time so that no centred copy is made."""

from collections.abc import Callable, Iterator

import numpy as np

from rparity.core.types import Floats

_BLOCK_VALUES = 2**17  # a block stays in the second-level cache
_FAR_FROM_ZERO = 1e3  # in standard deviations; past this, a mean's last bit shows in the scores


def fits_one_block(values: Floats) -> bool:
    """Tell whether the data are so few that blocks would gain nothing."""
    return values.size <= _BLOCK_VALUES


def quick_means(values: Floats, as_in_r: Callable[[Floats], Floats]) -> Floats:
    """Return the column means, taken `as_in_r` wherever their last bit could show."""
    if fits_one_block(values):
        return as_in_r(values)
    with np.errstate(all="ignore"):
        means = np.ones(len(values)) @ values / len(values)
        spreads = values[:: max(1, len(values) // 256)].std(axis=0)
        far = (np.abs(means) > _FAR_FROM_ZERO * spreads) & np.isfinite(means)
    if far.any():
        means[far] = as_in_r(values[:, far])
    return means


def scatter(values: Floats, centres: Floats) -> Floats:
    """Return the (p, p) sums of products of the deviations from `centres`."""
    total = np.zeros((len(centres), len(centres)))
    with np.errstate(all="ignore"):
        for _, block in centred_blocks(values, centres):
            total += block.T @ block
    return total


def project(values: Floats, centres: Floats, weights: Floats) -> Floats:
    """Return ``(values - centres) @ weights``."""
    scores = np.empty((len(values), weights.shape[1]), order="F")
    with np.errstate(all="ignore"):
        for rows, block in centred_blocks(values, centres):
            np.matmul(block, weights, out=scores[rows])
    return scores


def centred_blocks(values: Floats, centres: Floats) -> Iterator[tuple[slice, Floats]]:
    """Yield runs of rows and their deviations from `centres`. The next overwrites each."""
    n, p = values.shape
    height = max(_BLOCK_VALUES // max(p, 1), 4 * p)
    buffer = np.empty_like(values[:height])
    for start in range(0, n, height):
        rows = slice(start, min(n, start + height))
        yield rows, np.subtract(values[rows], centres, out=buffer[: rows.stop - start])
