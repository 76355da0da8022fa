"""Products of centred data, taken a block of rows at a time so that no centred copy is made."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import reduce
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from rparity.numerics.linalg.lapack import lapack, one_blas_thread
from rparity.numerics.threads import Outcome, map_tasks, stop_flag
from rparity.numerics.types import Floats

Blocks: TypeAlias = Iterator[tuple[slice, Floats]]

_FEW_VALUES = 2**15
_BLOCK_VALUES = 2**18  # a block stays in the cache
_MOST_PARTS = 16
_MANY_COLUMNS = 500  # enough work in one product for the BLAS's own threads
_FAR_FROM_ZERO = 1e3  # in standard deviations; past this, a mean's last bit shows in the scores
_AT_THE_MEAN = 1e-9  # for a first row this close, the last bit decides prcomp's signs


def is_small(values: Floats) -> bool:
    """Tell whether the data are so few that R's own steps are as quick as any."""
    return values.size <= _FEW_VALUES


def quick_means(values: Floats, as_in_r: Callable[[Floats], Floats]) -> Floats:
    """Return the column means, taken `as_in_r` wherever their last bit could show."""
    if is_small(values):
        return as_in_r(values)
    with np.errstate(all="ignore"):
        means = np.einsum("ij->j", values) / len(values)
        spreads = values[:: max(1, len(values) // 256)].std(axis=0)
        delicate = np.abs(means) > _FAR_FROM_ZERO * spreads
        delicate |= np.abs(values[0] - means) < _AT_THE_MEAN * spreads
        delicate &= np.isfinite(means)
    if delicate.any():
        means[delicate] = as_in_r(values[:, delicate])
    return means


def scatter(values: Floats, centres: Floats) -> Floats:
    """Return the (p, p) sums of products of the deviations from `centres`."""

    def add_up(blocks: Blocks) -> Floats:
        total = np.zeros((len(centres), len(centres)))
        for _, block in blocks:
            total += block.T @ block
        return total

    with np.errstate(all="ignore"):
        return reduce(np.add, map_blocks(add_up, values, centres))


def qr_factor(values: Floats, centres: Floats) -> Floats:
    """Return a triangle whose sums of products are `scatter`, without squaring anything."""
    p, panel = len(centres), min(len(centres), 16)

    def absorb(blocks: Iterable[tuple[Any, Floats]]) -> Floats:
        triangle, (factors, work) = np.zeros((p, p), order="F"), np.empty((2, panel * p))
        for _, block in blocks:
            n, rows = len(block), np.asfortranarray(block)
            lapack("dtpqrt", n, p, 0, panel, triangle, p, rows, n, factors, panel, work)
        return triangle

    with one_blas_thread(with_scipy=True):
        return absorb(enumerate(map_blocks(absorb, values, centres)))


def project(values: Floats, centres: Floats, weights: Floats) -> Floats:
    """Return ``(values - centres) @ weights``."""
    scores = np.empty((len(values), weights.shape[1]), order="F")

    def fill(blocks: Blocks) -> None:
        for rows, block in blocks:
            np.matmul(block, weights, out=scores[rows])

    map_blocks(fill, values, centres)
    return scores


def map_blocks(task: Callable[[Blocks], Outcome], values: Floats, centres: Floats) -> list[Outcome]:
    """Cut the rows into a few parts, and run `task` on the blocks of each, on the thread pool.

    A block is a run of rows and their deviations from `centres`; the next one overwrites it. The
    cuts do not depend on the number of threads.
    """
    n, p = values.shape
    height = max(_BLOCK_VALUES // max(p, 1), 4 * p)
    count = min(_MOST_PARTS, n // height)

    def blocks(start: int, end: int) -> Blocks:
        buffer = np.empty_like(values[:height])
        for first in range(start, end, height):
            if stop_flag()[0]:
                return
            rows = slice(first, min(end, first + height))
            yield rows, np.subtract(values[rows], centres, out=buffer[: rows.stop - first])

    def run(part: tuple[int, int]) -> Outcome:
        with np.errstate(all="ignore"):
            return task(blocks(*part))

    if count < 2:
        with nullcontext() if is_small(values) or p > _MANY_COLUMNS else one_blas_thread():
            return [run((0, n))]
    with one_blas_thread():
        parts = pairwise(n * part // count for part in range(count + 1))
        return map_tasks(run, parts, work=n * p * (1 + p / 32))
