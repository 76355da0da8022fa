"""Whether dissimilarities are a metric, an ultrametric, or the path lengths of a tree."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.jit import kernel
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Bools, Data, Floats
from rparity.values.arguments import as_flag, as_number, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import is_automatic, labels_at
from rparity.values.numbers import as_text, format_number
from rparity.values.result import Result

_BAND = 16  # rows at a time, which stay in the cache while all the others pass by


class Verdict(Result):
    """The outcome of a check. It is true if the rule holds, so it can be used in an ``if``."""

    holds: bool
    claim: str  # such as "a metric"
    rule: str | None = None  # the one that is broken
    objects: list[Any] | None = None  # those that break it: labels, or numbers from 1
    evidence: str | None = None

    def __bool__(self) -> bool:
        return self.holds

    def format(self, digits: int = 7) -> str:
        if self.holds:
            return f"TRUE: the dissimilarities are {self.claim}."
        return (
            f"FALSE: the dissimilarities are not {self.claim}.\n{self.rule} fails: {self.evidence}"
        )


@r_function
def is_metric(d: Data, tol: float = 1e-10, strict: bool = False) -> Verdict:
    """Check positivity, reflexivity, symmetry and the triangle inequality. R has no such function.

    Parameters
    ----------
    d : Dist, or square DataFrame or matrix
        The dissimilarities between the objects.
    tol : float
        The excess to forgive as rounding, as a share of the largest dissimilarity.
    strict : bool
        Whether two objects at distance 0 break positivity. By default they count as duplicates.

    Returns
    -------
    Verdict
        True or false, with ``holds``, ``claim``, and for a failure ``rule``, ``objects`` and
        ``evidence``.

    Examples
    --------
    >>> is_metric([[0, 1, 4], [1, 0, 1], [4, 1, 0]])
    FALSE: the dissimilarities are not a metric.
    triangle inequality fails: d(1, 3) = 4 exceeds d(1, 2) + d(2, 3) = 2
    """
    trial = _Trial(d, tol, "a metric")
    square, n = trial.square, len(trial.square)
    if not (verdict := trial.basics(strict)):
        return verdict
    found: list[tuple[int, int, int]] = []

    def search(block: tuple[int, int]) -> None:
        if not found or min(found)[0] >= block[0]:  # a failure in an earlier block stands
            triple = _find_shortcut(square, *block, trial.slack)
            found.extend([triple] * (triple[0] >= 0))

    blocks = [(a * _BAND, min(b * _BAND, n)) for a, b in split_range(-(-n // _BAND), n**3 / 10)]
    map_tasks(search, blocks, work=n**3 / 10)
    return trial.triangle(*min(found)) if found else verdict


@r_function
def is_ultrametric(d: Data, tol: float = 1e-10, strict: bool = False) -> Verdict:
    """Check that d(i, j) ≤ max(d(i, h), d(h, j)), as in a dendrogram. R has no such function.

    ape's ``is.ultrametric`` checks a tree, and not dissimilarities.

    Parameters
    ----------
    d, tol, strict
        As for `is_metric`, whose first three rules are also checked.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> is_ultrametric([[0, 1, 2], [1, 0, 1], [2, 1, 0]]).objects
    [1, 3, 2]
    """
    trial = _Trial(d, tol, "an ultrametric")
    if not (verdict := trial.basics(strict)):
        return verdict
    if (triple := _find_lone_maximum(trial.square, trial.slack)) is None:
        return verdict
    i, j, h = triple
    bound = max(trial.square[i, h], trial.square[h, j])
    limit = f"max({trial.name(i, h)}, {trial.name(h, j)}) = {format_number(bound)}"
    return trial.failure("ultrametric inequality", triple, f"{trial.value(i, j)} exceeds {limit}")


@r_function
def is_additive(d: Data, tol: float = 1e-10, strict: bool = False) -> Verdict:
    """Check the four-point condition, met by a tree's path lengths. R has no such function.

    That is d(h, i) + d(j, k) ≤ max(d(h, j) + d(i, k), d(h, k) + d(i, j)). With j = k it is the
    triangle inequality.

    Parameters
    ----------
    d, tol, strict
        As for `is_metric`, whose first three rules are also checked.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> from rparity import dist
    >>> bool(is_additive(dist([0, 1, 3, 7])))
    True
    >>> is_additive(dist([[0, 0], [0, 1], [1, 0], [1, 1]])).rule
    'four-point condition'
    """
    trial = _Trial(d, tol, "additive")
    square = trial.square
    if not (verdict := trial.basics(strict)) or len(square) < 3:
        return verdict
    # It is enough to look at the sets that hold the first object (the Farris transform).
    first, rest = square[0, 1:], square[1:, 1:]
    for i in range(len(first)):
        if (beyond := rest[i] > first[i] + first + trial.slack).any():
            return trial.triangle(i + 1, int(beyond.argmax()) + 1, 0)
        if (beyond := first > first[i] + rest[i] + trial.slack).any():
            return trial.triangle(0, int(beyond.argmax()) + 1, i + 1)
    if (triple := _find_lone_maximum(rest - first - first[:, None], trial.slack)) is None:
        return verdict
    h, i, j = (position + 1 for position in triple)
    sums = [trial.sum((h, i), (j, 0)), trial.sum((h, j), (i, 0)), trial.sum((h, 0), (i, j))]
    evidence = f"{sums[0]} exceeds both {sums[1]} and {sums[2]}"
    return trial.failure("four-point condition", (h, i, j, 0), evidence)


class _Trial:
    """The dissimilarities under test, and the words for what is found."""

    def __init__(self, d: Data, tol: float, claim: str) -> None:
        data = as_data_matrix(d, name="d", refusal="'d' must be numeric")
        if data.shape[0] != data.shape[1]:
            raise ValueError(
                f"'d' must be a Dist or a square matrix (got shape {data.shape}); for data, pass "
                "dist(x)"
            )
        data.require_finite("all dissimilarities must be known")
        if not (share := as_number(tol, "tol")) >= 0:
            raise ValueError(f"'tol' must be 0 or more (got {tol})")
        self.square: Floats = np.require(data.values, np.float64, ["C", "W", "E"])
        self.slack = share * float(self.square.max(initial=0))
        self.index: pd.Index | None = data.columns if is_automatic(data.index) else data.index
        self.claim = claim

    def basics(self, strict: bool) -> Verdict:
        """Check the rules that concern one object or two."""
        square, apart = self.square, ~np.eye(len(self.square), dtype=bool)
        if (wrong := np.abs(square.diagonal()) > self.slack).any():
            i = int(wrong.argmax())
            return self.failure("reflexivity", [i], f"{self.value(i, i)}, not 0")
        too_low = square <= 0 if as_flag(strict, "strict") else square < -self.slack
        if pair := _first(too_low & apart):
            return self.failure("positivity", pair, self.value(*pair))
        if pair := _first(square > square.T + self.slack):
            return self.failure(
                "symmetry", pair, f"{self.value(*pair)} but {self.value(*pair[::-1])}"
            )
        return Verdict(holds=True, claim=self.claim)

    def triangle(self, i: int, j: int, via: int) -> Verdict:
        evidence = f"{self.value(i, j)} exceeds {self.sum((i, via), (via, j))}"
        return self.failure("triangle inequality", (i, j, via), evidence)

    def failure(self, rule: str, positions: Sequence[int], evidence: str) -> Verdict:
        objects = labels_at(self.index, np.array(positions))
        return Verdict(holds=False, claim=self.claim, rule=rule, objects=objects, evidence=evidence)

    def name(self, i: int, j: int) -> str:
        return f"d({', '.join(map(as_text, labels_at(self.index, np.array([i, j]))))})"

    def value(self, i: int, j: int) -> str:
        return self.sum((i, j))

    def sum(self, *pairs: tuple[int, int]) -> str:
        total = format_number(sum(self.square[pair] for pair in pairs))
        return f"{' + '.join(self.name(*pair) for pair in pairs)} = {total}"


def _first(flagged: Bools) -> tuple[int, int] | None:
    return divmod(int(flagged.argmax()), len(flagged)) if flagged.any() else None


def _find_lone_maximum(square: Floats, slack: float) -> tuple[int, int, int] | None:
    """Return a triple whose first two objects are farther apart than either is from the third.

    If the objects so far have none, a new one need only be compared with its nearest among them.
    """
    for k in range(2, len(square)):
        row = square[k, :k]
        j = int(row.argmin())
        excess = row - np.maximum(square[j, :k], row[j])
        excess[j] = 0
        i = int(np.abs(excess).argmax())
        if abs(excess[i]) > slack:
            return (i, k, j) if excess[i] > 0 else (min(i, j), max(i, j), k)
    return None


@kernel
def _find_shortcut(square: Floats, start: int, end: int, slack: float) -> tuple[int, int, int]:
    """Return i (from `start` to `end`), j and an object through which they are nearer; or -1."""
    n = len(square)
    for band in range(start, end, _BAND):
        for via in range(n):
            for i in range(band, min(band + _BAND, end)):
                direct, onward, leg = (
                    square[i, i + 1 :],
                    square[via, i + 1 :],
                    square[i, via] + slack,
                )
                shorter = False
                for j in range(len(direct)):
                    shorter |= direct[j] > leg + onward[j]
                for j in range(len(direct) if shorter else 0):
                    if direct[j] > leg + onward[j]:
                        return i, i + 1 + j, via
    return -1, -1, -1
