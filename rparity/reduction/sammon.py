"""``sammon``: Sammon's (1969) non-linear mapping."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.intrinsics import add_squared_gaps, take_roots
from rparity.numerics.jit import helper, kernel, vectorised
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Data, Floats
from rparity.reduction.configuration import starting_axes, tracer
from rparity.reduction.distance_input import Distances
from rparity.values.arguments import as_count, as_number, r_function
from rparity.values.conditions import listing
from rparity.values.labels import labels_at, per_row
from rparity.values.printing import format_list
from rparity.values.result import Result

_LARGEST_STEP, _SMALLEST_STEP = 0.5, 1e-3
_TEST_EVERY = 10


class Sammon(Result):
    """The list that R's ``sammon`` returns."""

    points: Any  # (n, k)
    stress: float
    call: str = ""

    def format(self, digits: int = 7) -> str:
        numbers = format_list({"points": self.points, "stress": self.stress}, digits)
        return f"{numbers}\n$call\n{self.call}\n"


@r_function
def sammon(
    d: Data,
    y: Data = None,
    k: int = 2,
    niter: int = 100,
    trace: bool = True,
    magic: float = 0.2,
    tol: float = 1e-4,
) -> Sammon:
    """Place objects so that small distances fit best, as R's ``MASS::sammon`` does.

    The iteration magnifies the last bits of its start, which R's ``cmdscale`` does not keep from
    one processor to the next. Give both sides the same `y` to get the same points.

    Parameters
    ----------
    d : Dist or square matrix
        All must be positive, so drop duplicate rows first. Missing ones are skipped, and need `y`.
    y : matrix, optional
        The n x k points to start from. By default ``cmdscale(d, k)``.
    k : int
        The number of axes.
    niter : int
        The most iterations.
    trace : bool
        Print the progress.
    magic : float
        The first step's length, as a share of Newton's.
    tol : float
        Stop when ten iterations lower the stress by less than this.

    Returns
    -------
    Sammon
        With ``points``, ``stress`` and ``call``.

    References
    ----------
    Sammon, J. W. (1969). A nonlinear mapping for data structure analysis. IEEE Transactions on
    Computers, C-18, 401-409.

    Examples
    --------
    >>> from rparity import data
    >>> round(sammon(data("eurodist"), trace=False).stress, 4)
    0.0094
    """
    distances = Distances.of(d, "sammon", 4)
    if np.isinf(distances.values).any():
        where = distances.name_objects(np.isinf(distances.square()))
        raise ValueError(f"Infs not allowed in 'd' ({where})")
    if y is None and np.isnan(distances.values).any():
        raise ValueError(
            "an initial configuration must be supplied if there are NAs in 'd': pass y="
        )
    axes = starting_axes(distances, y, k)
    stress = _iterate(
        distances.square(),
        axes,
        as_count(niter, "niter"),
        as_number(magic, "magic"),
        as_number(tol, "tol"),
        tracer(trace),
    )
    return Sammon(points=per_row(axes.T, distances.labels), stress=stress)


def _iterate(
    d: Floats, axes: Floats, niter: int, magic: float, tol: float, report: Callable[[str], object]
) -> float:
    """Move the (k, n) `axes`, and return their stress."""
    if (stress := _stress(d, axes)) == math.inf:
        twins = labels_at(None, np.flatnonzero(pd.DataFrame(axes.T).duplicated(keep=False))[:6])
        raise ValueError(
            f"initial configuration has duplicates: move {listing('row', twins)} apart"
        )
    report(f"Initial stress        : {stress:7.5f}")
    by_column = d if np.array_equal(d, d.T) else d.T.copy()

    def advance(count: int) -> tuple[int, float, float]:
        return _advance(d, by_column, axes, count, magic, stress, stop_flag())

    for start in range(0, niter, _TEST_EVERY):
        count, earlier = min(_TEST_EVERY, niter - start), stress
        done, magic, stress = run_task(partial(advance, count), work=count * axes.size * len(d))
        line = f"stress after {start + done:3d} iters: {stress:7.5f}"
        if done < count:
            report(line)
        elif done == _TEST_EVERY:
            report(f"{line}, magic = {magic:5.3f}")
        if done < count or stress > earlier - tol:
            break
    return stress


@kernel
def _advance(
    d: Floats, by_column: Floats, axes: Floats, count: int, magic: float, stress: float, stop: Bools
) -> tuple[int, float, float]:
    """Take `count` steps, or fewer if none helps; return how many, the next `magic`, the stress."""
    k, n = axes.shape
    trial = np.empty((k, n))
    for done in range(count):
        slopes, curvatures = _derivatives(by_column, axes)
        while True:
            for c in range(k):
                for i in range(n):
                    trial[c, i] = axes[c, i] + magic * slopes[c, i] / abs(curvatures[c, i])
            trial_stress = _stress(d, trial)
            if not trial_stress > stress:
                break
            magic *= 0.2
            if magic <= _SMALLEST_STEP or stop[0]:
                return done, magic, stress
        magic, stress = min(1.5 * magic, _LARGEST_STEP), trial_stress
        for c in range(k):
            total = 0.0
            for i in range(n):
                total += trial[c, i]
            for i in range(n):
                axes[c, i] = trial[c, i] - total / n
        if stop[0]:
            break
    return count, magic, stress


@helper
def _measure(axes: Floats, i: int, lengths: Floats) -> None:
    """Fill `lengths` with the distances from point `i` to the first points."""
    lengths[:] = 0.0
    for c in range(len(axes)):
        add_squared_gaps(lengths, axes[c, i], axes[c])
    take_roots(lengths)


@kernel
def _stress(d: Floats, axes: Floats) -> float:
    """Return the stress, which is infinite if two points coincide."""
    misfit, size = _stress_sums(d, axes)
    return misfit / size


def _stress_sums_in_numpy(d: Floats, axes: Floats) -> Any:
    i, j = np.nonzero(np.tril(d == d, -1))
    wanted, lengths = d[i, j], np.sqrt(sum(np.square(axis[i] - axis[j]) for axis in axes))
    short = np.where(lengths != 0, wanted - lengths, np.inf)
    return [np.append(0.0, terms).cumsum()[-1] for terms in (short * short / wanted, wanted)]


@vectorised(_stress_sums_in_numpy)
def _stress_sums(d: Floats, axes: Floats) -> tuple[float, float]:
    n = len(d)
    lengths, terms = np.empty(n), np.empty(n)
    misfit = size = 0.0
    for i in range(1, n):
        wanted = d[i]
        _measure(axes, i, lengths[:i])
        for j in range(i):
            short = wanted[j] - lengths[j] if lengths[j] != 0 else np.inf
            terms[j] = short * short / wanted[j] if wanted[j] == wanted[j] else 0.0
        for j in range(i):
            misfit += terms[j]
            size += wanted[j] if wanted[j] == wanted[j] else 0.0
    return misfit, size


def _derivatives_in_numpy(d: Floats, axes: Floats) -> Any:
    gaps = axes[:, None, :] - axes[:, :, None]  # by axis, the point that pulls, and the point
    y = np.sqrt(sum(gaps * gaps))
    short, weight, counts = d - y, d * y, (d == d) & ~np.eye(len(d), dtype=bool)
    pulls = gaps * short / weight, (short - gaps * gaps * (1.0 + short / y) / y) / weight
    return [0.0 + np.where(counts, terms, 0.0).cumsum(axis=1)[:, -1] for terms in pulls]


@vectorised(_derivatives_in_numpy)
def _derivatives(d: Floats, axes: Floats) -> tuple[Floats, Floats]:
    """Add up, for all points at once, the pull of each other point in turn."""
    k, n = axes.shape
    slopes, curvatures, y, bends = np.zeros((k, n)), np.zeros((k, n)), np.empty(n), np.empty(n)
    for other in range(n):
        wanted = d[other]
        _measure(axes, other, y)
        for j in range(n):
            bends[j] = 1.0 + (wanted[j] - y[j]) / y[j]
        for c in range(k):
            theirs, own, first, second = axes[c, other], axes[c], slopes[c], curvatures[c]
            for j in range(n):
                gap, short, weight = own[j] - theirs, wanted[j] - y[j], wanted[j] * y[j]
                counts = (wanted[j] == wanted[j]) & (j != other)
                first[j] += gap * short / weight if counts else 0.0
                second[j] += (short - gap * gap * bends[j] / y[j]) / weight if counts else 0.0
    return slopes, curvatures
