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
    for _ in range(as_count(iter, "iter", least=0) + 1):
        fits = [_local_line(across, up, trust, size, knot) for knot in knots]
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
    return np.where(share <= 0.001, 1.0, np.where(share <= 0.999, (1 - share**power) ** power, 0))


def _local_line(x: Floats, y: Floats, trust: Floats, size: int, knot: int) -> float:
    distances = np.abs(x - x[knot])
    reach = np.partition(distances, min(size, len(x)) - 1)[min(size, len(x)) - 1]
    weights = trust * (_tapered(distances / reach, 3) if reach else distances == 0)
    if not weights.any():
        return float(y[knot])
    weights /= weights.sum()
    gaps = x - weights @ x
    spread = weights @ gaps**2
    if reach and np.sqrt(spread) > 0.001 * (x[-1] - x[0]):
        weights *= 1 + gaps[knot] * gaps / spread
    return float(weights @ y)
