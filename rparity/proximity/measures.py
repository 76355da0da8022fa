"""The measures of similarity behind ``simil``. Each takes (n, p) rows and a `Pairing`."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_means
from rparity.numerics.jit import helper, kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Floats, Ints
from rparity.proximity.pairing import Pairing
from rparity.values.numbers import UNDEFINED

_COSINE, _CORRELATION, _JACCARD, _TANIMOTO, _RUSSEL, _MATCHING = range(6)
_STRIP = 512


def _from_products(formula: int, rows: Floats, pairing: Pairing) -> Floats:
    columns = np.array(rows.T, order="C")
    if formula >= _JACCARD:
        columns = np.abs(np.sign(columns))
    skips = formula != _CORRELATION and bool(np.isnan(columns).any())
    with np.errstate(all="ignore"):
        squares = (columns * columns).sum(axis=0)
    cost = (len(columns) * (4 if skips else 1) + 8) / 5
    return pairing.measure("simil", cost, _fill_products, columns, squares, formula, skips)


def _correlation(rows: Floats, pairing: Pairing) -> Floats:
    with np.errstate(all="ignore"):
        return _from_products(_CORRELATION, rows - column_means(rows.T)[:, None], pairing)


def _spearman(rows: Floats, pairing: Pairing) -> Floats:
    return _correlation(pd.DataFrame(rows).rank(axis=1).to_numpy(), pairing)


def _kendall(rows: Floats, pairing: Pairing) -> Floats:
    """Kendall's tau-b is the uncentred correlation of the signs of the differences in each row."""
    n, p = rows.shape
    require_memory(16 * n * p * p, f"Kendall's tau over {p:,} values", 'Use "spearman".')
    first, second = np.triu_indices(p, 1)
    ranks = pd.DataFrame(rows).rank(axis=1).to_numpy()
    return _from_products(_CORRELATION, np.sign(ranks[:, first] - ranks[:, second]), pairing)


def _mutual_information(rows: Floats, pairing: Pairing) -> Floats:
    ranks = pd.DataFrame(rows).rank(axis=1, method="dense").fillna(0)
    codes = np.array(ranks, dtype=np.int64, order="C")
    levels = int(codes.max(initial=0)) + 1
    require_memory(16 * levels**2, f"a table of {levels:,} distinct values", "Bin them first.")
    return pairing.measure("simil", 5 * rows.shape[1], _fill_information, codes, levels)


MEASURES: dict[str, Callable[[Floats, Pairing], Floats]] = {
    "cosine": partial(_from_products, _COSINE),
    "Jaccard": partial(_from_products, _JACCARD),
    "Tanimoto": partial(_from_products, _TANIMOTO),
    "Russel": partial(_from_products, _RUSSEL),
    "simple matching": partial(_from_products, _MATCHING),
    "correlation": _correlation,
    "spearman": _spearman,
    "kendall": _kendall,
    "mutual information": _mutual_information,
}


@kernel
def _fill_products(
    columns: Floats,
    squares: Floats,
    formula: int,
    skips: bool,
    firsts: Ints,
    offsets: Ints,
    start: int,
    end: int,
    values: Floats,
) -> None:
    """Sum x·y, x·x, y·y and the count of columns; if it `skips`, only where both are known."""
    xx, yy, count = np.empty(_STRIP), np.empty(_STRIP), np.empty(_STRIP)
    for i in range(start, end):
        for done in range(offsets[i], offsets[i + 1], _STRIP):
            xy = values[done : min(done + _STRIP, offsets[i + 1])]
            first = firsts[i] + done - offsets[i]
            for j in range(len(xy)):
                xy[j], count[j] = 0.0, 0.0 if skips else len(columns)
                xx[j], yy[j] = (0.0, 0.0) if skips else (squares[i], squares[np.uint64(first + j)])
            for c in range(len(columns)):
                x, others = columns[c, i], columns[c, first:]
                if not skips:
                    for j in range(len(xy)):
                        xy[j] += x * others[j]
                elif x == x:
                    for j in range(len(xy)):
                        known = others[j] == others[j]
                        y = others[j] if known else 0.0
                        xy[j], xx[j] = xy[j] + x * y, xx[j] + (x * x if known else 0.0)
                        yy[j], count[j] = yy[j] + y * y, count[j] + known
            _finish(formula, xy, xx, yy, count)


@helper
def _finish(formula: int, xy: Floats, xx: Floats, yy: Floats, count: Floats) -> None:
    """Turn `xy` into similarities. For rows of 0 and 1, it counts the shared attributes."""
    if formula <= _CORRELATION:
        for j in range(len(xy)):
            ratio = xy[j] / (math.sqrt(xx[j]) * math.sqrt(yy[j]))
            if ((xx[j] == 0) | (yy[j] == 0)) & (xy[j] == 0):
                ratio = UNDEFINED if formula == _CORRELATION else 1.0 * (xx[j] == yy[j])
            xy[j] = ratio if count[j] else math.nan
    elif formula == _JACCARD:
        for j in range(len(xy)):
            either = xx[j] + yy[j] - xy[j]
            xy[j] = 1 - (either - xy[j]) / either if either else 1.0 if count[j] else math.nan
    else:
        for j in range(len(xy)):
            unshared = xx[j] + yy[j] - 2 * xy[j]
            above = xy[j] if formula == _RUSSEL else count[j] - unshared
            below = count[j] + unshared if formula == _TANIMOTO else count[j]
            xy[j] = above / below if below else UNDEFINED


@kernel
def _fill_information(
    codes: Ints, levels: int, firsts: Ints, offsets: Ints, start: int, end: int, values: Floats
) -> None:
    """Each row has codes below `levels`, with 0 for NA."""
    p = codes.shape[1]
    joint, margins = np.zeros((levels, levels), np.int64), np.zeros((2, levels), np.int64)
    logs = np.empty(p + 1)
    for count in range(p + 1):
        logs[count] = math.log2(max(count, 1))
    for i in range(start, end):
        for place in range(offsets[i], offsets[i + 1]):
            j, used = firsts[i] + place - offsets[i], 0
            margins[:] = 0
            for c in range(p):
                x, y = codes[i, c], codes[j, c]
                known = (x > 0) & (y > 0)
                joint[x, y] += known
                margins[0, x] += known
                margins[1, y] += known
                used += known
            total = 0.0
            for c in range(p):  # each cell is emptied once it has been counted
                x, y = codes[i, c], codes[j, c]
                count, joint[x, y] = joint[x, y], 0
                chance = logs[margins[0, x]] + logs[margins[1, y]]
                total += count * (logs[count] + logs[used] - chance)
            values[place] = max(total / used, 0.0) if used else math.nan
