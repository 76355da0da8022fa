"""Kohonen's online algorithm, with R's arithmetic and R's use of random numbers."""

import math
from collections.abc import Callable

import numpy as np

from rparity.numerics.jit import expecting, helper, kernel
from rparity.numerics.stream import stream_restored, uniforms
from rparity.numerics.threads import progress
from rparity.numerics.types import Floats, Ints

MEASURES = ("sumofsquares", "euclidean", "manhattan", "tanimoto")
_SQUARES, _EUCLIDEAN, _MANHATTAN, _TANIMOTO = range(4)
_TIE = 1e-8  # the share by which distances may differ and still tie
_WORK_AT_A_TIME = 50_000_000  # between these, Python sees Ctrl-C


def train(
    rows: Floats,
    codes: Floats,
    unit_distances: Floats,
    *,
    epochs: int,
    alpha: Floats,
    radius: Floats,
    gaussian: bool,
    measure: str,
) -> Floats:
    """Move the (p, units) `codes` towards the (n, p) `rows`; return each epoch's change."""
    n, p = rows.shape
    rings, ring_of = np.unique(unit_distances, return_inverse=True)
    grid = rings, ring_of.reshape(unit_distances.shape).astype(np.int64), gaussian
    schedule, changes = np.concatenate([alpha, radius]), np.zeros(epochs)
    _in_batches(
        lambda step, chances: _learn(
            rows, codes, MEASURES.index(measure), grid, schedule, changes, step, chances
        ),
        epochs * n,
        codes,
    )
    return np.sqrt(changes / p) / n


def nearest_units(rows: Floats, codes: Floats, measure: str) -> tuple[Ints, Floats]:
    """Return each row's winning unit, from 0, and its distance. Ties draw random numbers."""
    units, distances = np.empty(len(rows), np.int64), np.empty(len(rows))
    _in_batches(
        lambda row, chances: _map(
            rows, codes, MEASURES.index(measure), units, distances, row, chances
        ),
        len(rows),
        codes,
    )
    return units, distances


def code_distances(codes: Floats, measure: str) -> Floats:
    """Return the distances between all rows of the (units, p) `codes`."""
    apart = np.empty((len(codes), len(codes)))
    _measure_all(codes, codes.T.copy(), MEASURES.index(measure), apart)
    return apart


def _in_batches(run: Callable[[int, Floats], tuple[int, int]], steps: int, codes: Floats) -> None:
    """Feed uniforms to `run`, which goes on until they may run out and says how many it used."""
    step, batch = 0, max(1, min(2**16, _WORK_AT_A_TIME // codes.size))
    with progress(steps, "som") as report, expecting(6 * steps * codes.size):
        while step < steps:
            with stream_restored():
                chances = uniforms(min(steps - step, batch) + 8 * codes.shape[1])
            step, used = run(step, chances)
            uniforms(used)
            report(step)


@helper
def _measure(row: Floats, codes: Floats, measure: int, distances: Floats) -> None:
    p, known = len(row), 0
    distances[:] = 0.0
    for c in range(p):
        value = row[c]
        if value != value:
            continue
        known += 1
        if measure <= _EUCLIDEAN:
            for unit in range(len(distances)):
                distances[unit] += (value - codes[c, unit]) * (value - codes[c, unit])
        elif measure == _MANHATTAN:
            for unit in range(len(distances)):
                distances[unit] += abs(value - codes[c, unit])
        else:
            for unit in range(len(distances)):
                distances[unit] += codes[c, unit] < 0.5 if value > 0.5 else codes[c, unit] >= 0.5
    if known < p or measure != _SQUARES:
        for unit in range(len(distances)):
            total = distances[unit] * p / known if known < p else distances[unit]
            distances[unit] = (
                math.sqrt(total)
                if measure == _EUCLIDEAN
                else total / p
                if measure == _TANIMOTO
                else total
            )


@helper
def _winner(distances: Floats, chances: Floats, used: int) -> tuple[int, float, int]:
    """Return the nearest unit, its distance, and the count of uniforms used after any ties."""
    winner, best, any_tie = 0, distances[0], False
    for unit in range(1, len(distances)):  # without branches, for the usual case of no tie
        distance = distances[unit]
        any_tie |= (distance <= best * (1 + _TIE)) & (distance >= best * (1 - _TIE))
        winner = unit if distance < best else winner
        best = min(best, distance)
    if not any_tie:
        return winner, best, used
    winner, best, tied = 0, distances[0], 1
    within = best * (1 + _TIE)
    for unit in range(1, len(distances)):
        if distances[unit] <= within:
            if distances[unit] < best * (1 - _TIE):
                winner, tied = unit, 1
            else:
                tied += 1
                winner = unit if tied * chances[used] < 1 else winner
                used += 1
            best = distances[unit]
            within = best * (1 + _TIE)
    return winner, best, used


@kernel
def _learn(
    rows: Floats,
    codes: Floats,
    measure: int,
    grid: tuple[Floats, Ints, bool],
    schedule: Floats,
    changes: Floats,
    step: int,
    chances: Floats,
) -> tuple[int, int]:
    (n, p), units = rows.shape, codes.shape[1]
    rings, ring_of, gaussian = grid  # the distinct distances on the grid, and each pair's
    distances, pulls, ring_pulls = np.empty(units), np.empty(units), np.empty(len(rings))
    steps, used = n * len(changes), 0
    while step < steps and used + units <= len(chances):
        row = rows[int(n * chances[used])]
        _measure(row, codes, measure, distances)
        winner, _, used = _winner(distances, chances, used + 1)
        alpha = schedule[0] - (schedule[0] - schedule[1]) * (step / steps)
        radius = schedule[2] - (schedule[2] - schedule[3]) * (step / steps)
        radius = radius if radius >= 1 else 0.5
        alone = radius < 1 and not gaussian
        if not alone:
            for ring, apart in enumerate(rings):
                if gaussian:
                    ring_pulls[ring] = math.exp(-apart * apart / (2 * radius * radius)) * alpha
                else:
                    ring_pulls[ring] = alpha if apart <= radius else 0.0
            around = ring_of[winner]
            for unit in range(units):
                pulls[unit] = ring_pulls[np.uint64(around[unit])]
        change, known = 0.0, 0
        for c in range(p):
            value = row[c]
            if value != value:
                continue
            known += 1
            change += (value - codes[c, winner]) * (value - codes[c, winner])
            if alone:
                codes[c, winner] += alpha * (value - codes[c, winner])
            else:
                for unit in range(units):
                    codes[c, unit] += pulls[unit] * (value - codes[c, unit])
        changes[step // n] += change * p / known
        step += 1
    return step, used


@kernel
def _measure_all(rows: Floats, codes: Floats, measure: int, distances: Floats) -> None:
    for i in range(len(rows)):
        _measure(rows[i], codes, measure, distances[i])


@kernel
def _map(
    rows: Floats, codes: Floats, measure: int, units: Ints, best: Floats, i: int, chances: Floats
) -> tuple[int, int]:
    distances = np.empty(codes.shape[1])
    used, end = i * 0, min(len(rows), i + len(chances))  # a literal 0 would compile `_winner` again
    while i < end and used + len(distances) <= len(chances):
        _measure(rows[i], codes, measure, distances)
        units[i], best[i], used = _winner(distances, chances, used)
        i += 1
    return i, used
