"""``lowess``: Cleveland's (1979) robust, locally weighted regression."""

from typing import Any

import numpy as np

from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Floats
from rparity.values.arguments import as_count, r_function
from rparity.values.vectors import read

_BLOCK_CELLS = 2**15  # weights at a time, so that they fit the processor's cache


@r_function
def lowess(x: Any, y: Any = None, f: float = 2 / 3, iter: int = 3) -> dict[str, Floats]:
    """Return R's ``lowess``: the sorted `x`, and the smooth at each. `f` is the window's share."""
    across, up = read(x).numbers().T[:2] if y is None else (read(x).flat, read(y).flat)
    if len(across) != len(up) or not (np.isfinite(across).all() and np.isfinite(up).all()):
        raise ValueError("lowess needs as many values in 'x' as in 'y', and all of them finite")
    order = np.argsort(across, kind="stable")
    across, up, trust = across[order], up[order], np.ones(len(order))
    size = max(2, min(len(up), int(f * len(up) + 1e-7)))
    knots = _knots(across)
    starts = np.searchsorted(across[:-size] + across[size:], 2 * across[knots])
    ends = np.maximum(starts + size, np.searchsorted(across, across[knots], side="right"))
    centres = across[knots]
    reaches = np.maximum(centres - across[starts], across[ends - 1] - centres)
    count, fits = max(1, _BLOCK_CELLS // len(up)), np.empty(len(knots))
    narrowest = 0.001 * np.ptp(across)

    def fit(first: int) -> None:
        block = slice(first, first + count)
        near = slice(starts[first], ends[block][-1])
        offsets = across[near] - centres[block, None]
        fits[block] = _local_lines(offsets, up[near], trust[near], reaches[block], narrowest)

    for _ in range(as_count(iter, "iter", least=0) + 1):
        map_tasks(fit, range(0, len(knots), count), work=5 * size * len(knots))
        smooth = np.interp(across, centres, np.where(np.isnan(fits), up[knots], fits))
        gaps = np.abs(up - smooth)
        if (limit := 6 * np.median(gaps)) <= 1e-7 * gaps.mean():
            break
        trust = _tapered(gaps / limit, 2)
    return {"x": across, "y": smooth}


def _knots(x: Floats) -> list[int]:
    """Return the places to fit at. Those within a hundredth of the range are passed over."""
    knots, step = [0], 0.01 * np.ptp(x)
    while (following := x.searchsorted(x[knots[-1]], "right")) < len(x):
        knots.append(int(max(following, x.searchsorted(x[knots[-1]] + step, "right") - 1)))
    return knots


def _tapered(share: Floats, power: int) -> Floats:
    """Return the bisquare or the tricube weight, which R rounds off near both ends.

    `share` is overwritten, since making large arrays would take longer than the arithmetic.
    """
    share[share <= 0.001], share[share > 0.999] = 0, 1
    weights = share * share
    if power == 3:
        weights *= share
    rest = np.subtract(1, weights, out=share)
    np.multiply(rest, rest, out=weights)
    if power == 3:
        weights *= rest
    return weights


def _local_lines(x: Floats, y: Floats, trust: Floats, reaches: Floats, narrowest: float) -> Floats:
    """Return a weighted line's height at 0 for each row of `x`, or NaN if it has no weights."""
    with np.errstate(all="ignore"):
        shares = np.abs(x)
        shares /= np.maximum(reaches, 1e-300)[:, None]
        weights = _tapered(shares, 3)
        weights *= trust
        totals = weights.sum(axis=1)
        middles, heights = _sums(weights, x) / totals, _sums(weights, y) / totals
        gaps = np.subtract(x, middles[:, None], out=shares)
        weights *= gaps
        spreads = _sums(weights, gaps)
        slopes = np.where(np.sqrt(spreads / totals) > narrowest, _sums(weights, y) / spreads, 0)
    return heights - middles * slopes


def _sums(weights: Floats, values: Floats) -> Floats:
    """Sum each row's products. The BLAS's threads would cost more than they save."""
    return np.einsum("...j,...j->...", weights, values)
