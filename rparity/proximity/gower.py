"""Gower's (1971) dissimilarity for mixed columns, which ``daisy`` and ``simil`` share."""

import math
from collections.abc import Sequence

import numpy as np

from rparity.numerics.jit import kernel
from rparity.numerics.types import Bools, Floats, Ints
from rparity.proximity.pairing import Pairing

_STRIP = 512


def gower(
    rows: Floats, types: Sequence[str], weights: Floats, pairing: Pairing, job: str
) -> Floats:
    """Return the weighted mean over usable columns of the differences, scaled by their range.

    `types` has a letter for each column: N is nominal, and A is binary with joint absence ignored.
    """
    low = np.fmin.reduce(rows, axis=0, initial=np.inf)
    with np.errstate(all="ignore"):
        spread = np.fmax.reduce(rows, axis=0, initial=-np.inf) - low
        columns = np.array(((rows - low) / np.where(spread == 0, 1, spread)).T, order="C")
    nominal, asymmetric = (np.array([kind == letter for kind in types], bool) for letter in "NA")
    return pairing.measure(job, len(types) / 2, _fill, columns, nominal, asymmetric, weights)


@kernel
def _fill(
    columns: Floats,
    nominal: Bools,
    asymmetric: Bools,
    weights: Floats,
    firsts: Ints,
    offsets: Ints,
    start: int,
    end: int,
    values: Floats,
) -> None:
    totals = np.empty(_STRIP)
    for i in range(start, end):
        for done in range(offsets[i], offsets[i + 1], _STRIP):
            sums = values[done : min(done + _STRIP, offsets[i + 1])]
            for j in range(len(sums)):
                sums[j] = totals[j] = 0.0
            for c in range(len(columns)):
                own, others = columns[c, i], columns[c, firsts[i] + done - offsets[i] :]
                weight, unordered = weights[c], nominal[c]
                least = 0.0 if asymmetric[c] else -1.0
                for j in range(len(sums)):
                    usable = own + others[j] > least  # which NA is not
                    gap = abs(own - others[j])
                    gap = 1.0 if unordered & (gap > 0) else gap
                    sums[j] += weight * gap if usable else 0.0
                    totals[j] += weight if usable else 0.0
            for j in range(len(sums)):
                sums[j] = math.nan if not totals[j] > 0 else sums[j] / totals[j]
