"""``lowess``: Cleveland's (1979) robust, locally weighted regression."""

from typing import Any

import numpy as np

from rparity.numerics.types import Floats
from rparity.values.arguments import as_count, r_function
from rparity.values.vectors import read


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
    windows = [slice(start, end) for start, end in zip(starts, ends, strict=True)]
    narrowest = 0.001 * np.ptp(across)
    for _ in range(as_count(iter, "iter", least=0) + 1):
        fits = [
            _local_line(across[near] - across[knot], up[near], trust[near], narrowest, up[knot])
            for knot, near in zip(knots, windows, strict=True)
        ]
        smooth = np.interp(across, across[knots], fits)
        gaps = np.abs(up - smooth)
        if (limit := 6 * np.median(gaps)) <= 1e-7 * gaps.mean():
            break
        trust = _tapered(gaps / limit, 2)
    return {"x": across, "y": smooth}


def _knots(x: Floats) -> list[int]:
    """Return the places to fit at. Those within a hundredth of the range are passed over."""
    knots, step = [0], 0.01 * np.ptp(x)
    while (following := np.searchsorted(x, x[knots[-1]], side="right")) < len(x):
        knots.append(int(max(following, np.searchsorted(x, x[knots[-1]] + step, "right") - 1)))
    return knots


def _tapered(share: Floats, power: int) -> Floats:
    """Return the bisquare or the tricube weight, which R rounds off near both ends."""
    weights = 1 - (share * share if power == 2 else share * share * share)
    weights *= weights if power == 2 else weights * weights
    weights[share <= 0.001], weights[share > 0.999] = 1, 0
    return weights


def _local_line(x: Floats, y: Floats, trust: Floats, narrowest: float, own: float) -> float:
    """Return the weighted line's height where `x` is 0. Without weights, it is the `own`."""
    reach = max(-x[0], x[-1])
    weights = trust * _tapered(np.abs(x) / (reach or 1), 3)
    if not (total := weights.sum()):
        return own
    weights /= total
    middle = weights @ x
    gaps = x - middle
    tilted = weights * gaps
    spread = tilted @ gaps
    slope = tilted @ y / spread if np.sqrt(spread) > narrowest else 0
    return float(weights @ y - middle * slope)
