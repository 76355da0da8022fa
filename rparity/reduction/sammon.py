"""``sammon``: Sammon's (1969) non-linear mapping."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rparity.core.arguments import as_count, as_number, r_function
from rparity.core.jit import helper, kernel
from rparity.core.labels import per_row
from rparity.core.printing import format_list
from rparity.core.result import Result
from rparity.core.threads import map_tasks, split_range
from rparity.core.types import Data, Floats
from rparity.reduction.configuration import starting_axes, tracer
from rparity.reduction.distance_input import Distances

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
    axes, stress = _iterate(
        distances.square(),
        starting_axes(distances, y, k),
        as_count(niter, "niter"),
        as_number(magic, "magic"),
        as_number(tol, "tol"),
        tracer(trace),
    )
    return Sammon(points=per_row(axes.T, distances.labels), stress=stress)


def _iterate(
    d: Floats, axes: Floats, niter: int, magic: float, tol: float, report: Callable[[str], object]
) -> tuple[Floats, float]:
    by_column = d if np.array_equal(d, d.T) else d.T.copy()
    stress = earlier = _checked_stress(d, axes)
    report(f"Initial stress        : {stress:7.5f}")
    for iteration in range(1, niter + 1):
        slopes, curvatures = _derivatives(by_column, axes)
        while True:
            with np.errstate(all="ignore"):
                trial = axes + magic * slopes / np.abs(curvatures)
            if not (trial_stress := _checked_stress(d, trial)) > stress:
                break
            magic *= 0.2
            if magic <= _SMALLEST_STEP:
                report(f"stress after {iteration - 1:3d} iters: {stress:7.5f}")
                return axes, stress
        magic, stress = min(1.5 * magic, _LARGEST_STEP), trial_stress
        with np.errstate(all="ignore"):  # a running sum adds in R's order
            axes = trial - trial.cumsum(axis=1)[:, -1:] / len(d)
        if iteration % _TEST_EVERY == 0:
            report(f"stress after {iteration:3d} iters: {stress:7.5f}, magic = {magic:5.3f}")
            if stress > earlier - tol:
                break
            earlier = stress
    return axes, stress


def _checked_stress(d: Floats, axes: Floats) -> float:
    stress, first, second = _stress(d, axes)
    if first:
        raise ValueError(
            f"initial configuration has duplicates: the points of objects {first} and {second} "
            "coincide; pass another y="
        )
    return stress


def _derivatives(d: Floats, axes: Floats) -> tuple[Floats, Floats]:
    slopes, curvatures = np.zeros_like(axes), np.zeros_like(axes)
    work = d.size * len(axes)
    blocks = split_range(len(d), work if len(d) > 512 else 0)
    map_tasks(
        lambda block: _add_derivatives(d, axes, *block, slopes, curvatures), blocks, work=work
    )
    return slopes, curvatures


@helper
def _measure(axes: Floats, i: int, start: int, lengths: Floats) -> None:
    """Fill `lengths` with the distances from point `i` to the points from `start` on."""
    lengths[:] = 0.0
    for c in range(len(axes)):
        own, others = axes[c, i], axes[c, start:]
        for j in range(len(lengths)):
            lengths[j] += (others[j] - own) * (others[j] - own)
    for j in range(len(lengths)):
        lengths[j] = math.sqrt(lengths[j])


@kernel
def _stress(d: Floats, axes: Floats) -> tuple[float, int, int]:
    """Return the stress, and the numbers of two points that coincide, or zeros."""
    n = len(d)
    lengths, terms = np.empty(n), np.empty(n)
    misfit = size = 0.0
    for i in range(1, n):
        wanted = d[i]
        _measure(axes, i, i * 0, lengths[:i])  # a literal 0 would compile it again
        for j in range(i):
            terms[j] = (wanted[j] - lengths[j]) * (wanted[j] - lengths[j]) / wanted[j]
        for j in range(i):
            if wanted[j] == wanted[j]:
                if lengths[j] == 0:
                    return 0.0, j + 1, i + 1
                misfit += terms[j]
                size += wanted[j]
    return misfit / size, 0, 0


@kernel
def _add_derivatives(
    d: Floats, axes: Floats, start: int, end: int, slopes: Floats, curvatures: Floats
) -> None:
    """Add up, for the points from `start` to `end`, the pull of each other point in turn."""
    y, bends = np.empty(end - start), np.empty(end - start)
    for other in range(len(d)):
        wanted = d[other, start:end]
        _measure(axes, other, start, y)
        for j in range(len(y)):
            bends[j] = 1.0 + (wanted[j] - y[j]) / y[j]
        for c in range(len(axes)):
            theirs, own = axes[c, other], axes[c, start:end]
            first, second = slopes[c, start:end], curvatures[c, start:end]
            for j in range(len(y)):
                gap, short, weight = own[j] - theirs, wanted[j] - y[j], wanted[j] * y[j]
                counts = (wanted[j] == wanted[j]) & (start + j != other)
                first[j] += gap * short / weight if counts else 0.0
                second[j] += (short - gap * gap * bends[j] / y[j]) / weight if counts else 0.0
