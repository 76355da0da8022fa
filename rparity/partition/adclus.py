"""``adclus``: overlapping weighted clusters (Shepard and Arabie 1979).

The similarity of two objects is modelled as a constant plus the weights of the clusters that hold
both. As in the paper, more subsets are gathered than are wanted, their weights are found by least
squares, and the least useful are dropped. The paper takes its subsets from the cliques of the most
similar pairs. Here they grow from those pairs an object at a time, which survives more noise.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.jit import helper, kernel
from rparity.numerics.threads import run_task, stop_flag
from rparity.numerics.types import Bools, Data, Floats
from rparity.proximity.triangle import Dist
from rparity.values.arguments import as_count, r_function
from rparity.values.conditions import listing
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import fitted
from rparity.values.labels import is_automatic, labels_at, numbered_matrix, r_labels
from rparity.values.numbers import format_number
from rparity.values.printing import format_cells, format_components, format_matrix
from rparity.values.result import Result

_MOST_SEEDS = 24  # pairs from which a new subset is grown
_RIDGE = 1e-13  # keeps the equations solvable when a move makes a subset redundant
_NEGLIGIBLE = 1e-10  # as a share of the similarities' variance


class Adclus(Result):
    """Overlapping clusters, numbered from 1 by falling weight."""

    r_class = ("adclus",)

    membership: pd.DataFrame  # (n, k) booleans
    weights: pd.Series
    constant: float
    vaf: float  # the share of the similarities' variance that is accounted for
    call: str = ""

    def format(self, digits: int = 7) -> str:
        n, k = self.membership.shape
        names = np.array(r_labels(self.membership.index, n))
        members = [" ".join(names[held]) for held in self.membership.to_numpy(bool).T]
        table = np.array([format_cells(self.weights, max(3, digits - 3)), members], object).T
        ranks = [str(rank) for rank in self.weights.index]
        shown = format_matrix(
            table, row_names=ranks, column_names=["weight", "members"], quote=False
        )
        return (
            f"Additive clustering of {n} objects with {k} cluster{'s' * (k != 1)}\n\n{shown}\n\n"
            f"Additive constant: {format_number(self.constant, max(3, digits - 3))}\n"
            f"Variance accounted for: {100 * self.vaf:.1f} %\n{format_components(self)}"
        )


@r_function
def adclus(x: Data, k: int) -> Adclus:
    """Explain similarities by overlapping weighted clusters, as ADCLUS (Shepard and Arabie 1979).

    R has no such function. The search is deterministic and, as for any method, may miss the best
    of all possible sets of clusters. ``fitted(result)`` gives the modelled similarities.

    Parameters
    ----------
    x : symmetric DataFrame or matrix, or the result of `simil`
        Larger values mean more alike. The diagonal is not used.
    k : int
        How many clusters to find. Fewer come back if more would explain nothing.

    Returns
    -------
    Adclus
        With ``membership`` (objects by clusters), ``weights`` (positive and falling),
        ``constant``, ``vaf`` (the share of variance accounted for) and ``call``.

    Examples
    --------
    >>> fit = adclus([[0, 3, 3, 0], [3, 0, 3, 0], [3, 3, 0, 1], [0, 0, 1, 0]], k=2)
    >>> fit.membership.T.astype(int).to_numpy().tolist(), fit.weights.round(6).tolist()
    ([[1, 1, 1, 0], [0, 0, 1, 1]], [3.0, 1.0])
    """
    square, index = _read_similarities(x)
    n, k = len(square), as_count(k, "k", least=1)
    if k >= n * (n - 1) // 2:
        raise ValueError(f"'k' must be less than the {n * (n - 1) // 2} pairs of objects (got {k})")
    pairs = square[~np.eye(n, dtype=bool)]
    if (spread := np.ptp(pairs)) == 0:
        raise ValueError("all similarities are equal, so there are no clusters to find")
    mean = pairs.mean()
    unit = spread * np.linalg.norm((pairs - mean) / spread) / np.sqrt(2)
    standard = (square - mean) / unit
    np.fill_diagonal(standard, 0.0)

    model = _search(standard, k)
    order = np.argsort(-model.weights, kind="stable")
    ranks = pd.RangeIndex(1, len(order) + 1)
    return Adclus(
        membership=pd.DataFrame(model.subsets[order].T, index, ranks),
        weights=pd.Series(unit * model.weights[order], ranks),
        constant=float(mean + unit * model.constant),
        vaf=model.vaf,
    )


@fitted.register
def _fitted_adclus(object: Adclus) -> Any:
    held = object.membership.to_numpy(np.float64)
    modelled = (held * np.asarray(object.weights)) @ held.T + object.constant
    return numbered_matrix(modelled, object.membership.index)


def _read_similarities(x: Data) -> tuple[Floats, pd.Index | None]:
    if isinstance(x, Dist) and "simil" not in x.r_class:
        raise TypeError("adclus takes similarities, not dissimilarities: pass -as_matrix(d)")
    data = as_data_matrix(x)
    (n, p), square = data.shape, data.by_row()
    if n != p or n < 3:
        raise ValueError(f"'x' must be a square matrix of 3 or more objects (got shape {(n, p)})")
    index = data.columns if is_automatic(data.index) and data.columns is not None else data.index
    np.fill_diagonal(square, 0.0)

    def refuse(flagged: Bools, fault: str) -> None:
        if flagged.any():
            pair = listing("object", labels_at(index, np.argwhere(flagged)[0]))
            raise ValueError(f"the similarity of {pair} {fault}")

    refuse(~np.isfinite(square), "is missing or infinite")
    lopsided = np.abs(square - square.T) > 1e-8 * np.abs(square).max()
    refuse(lopsided, "depends on their order; for a table of confusions, pass (x + x.T) / 2")
    return (square + square.T) / 2, index


@dataclass(frozen=True, slots=True)
class _Model:
    """The least-squares fit of some subsets, without those whose weight would not be positive."""

    subsets: Bools  # (k, n)
    weights: Floats
    constant: float
    vaf: float

    @classmethod
    def fit(cls, square: Floats, subsets: Bools) -> "_Model":
        """Fit similarities whose pairs have mean 0 and sum of squares 1."""
        from scipy.optimize import nnls

        if not len(subsets):
            return cls(subsets, np.empty(0), 0.0, 0.0)
        held, products = subsets.astype(np.float64), _shared_pairs(subsets)
        shares = products[0, 1:] / products[0, 0]
        totals = ((held @ square) * held).sum(axis=1) / 2
        root = np.linalg.cholesky(products).T[1:, 1:]  # of the products about their means
        weights = nnls(root, np.linalg.solve(root.T, totals))[0]
        useful = weights * np.diag(root) > _NEGLIGIBLE
        return cls(subsets[useful], weights[useful], -weights @ shares, float(weights @ totals))

    def without(self, square: Floats, *dropped: int) -> "_Model":
        return _Model.fit(square, np.delete(self.subsets, dropped, axis=0))

    def grown(self, square: Floats, k: int, hints: Bools | None = None) -> "_Model":
        """Add the best subset that can be found, until there are k or none helps."""
        model = self
        while len(model.subsets) < k:
            subset = _best_addition(square, model, model.subsets[:0] if hints is None else hints)
            if subset is None:
                break
            larger = _Model.fit(square, np.vstack([model.subsets, subset]))
            if not larger.beats(model):
                break
            model = larger
        return model

    def beats(self, other: "_Model") -> bool:
        return self.vaf > other.vaf + _NEGLIGIBLE


def _search(square: Floats, k: int) -> _Model:
    empty = _Model.fit(square, np.zeros((0, len(square)), np.bool_))
    best = _exchange(square, empty.grown(square, k), k, 1)
    while True:
        before = best
        for surplus in sorted({1, 2, (k + 1) // 2, k}):
            model = _exchange(square, best.grown(square, k + surplus), k + surplus, 1)
            while (count := len(model.subsets)) > k:
                model = max((model.without(square, j) for j in range(count)), key=lambda m: m.vaf)
            model = _exchange(square, model, k, 1)
            best = model if model.beats(best) else best
        for kept in best.subsets:  # start afresh from each subset alone
            model = _exchange(square, _Model.fit(square, kept[None]).grown(square, k), k, 1)
            best = model if model.beats(best) else best
        best = _exchange(square, best, k, 2)
        if not best.beats(before):
            return best


def _exchange(square: Floats, model: _Model, k: int, at_once: int) -> _Model:
    """Replace subsets, `at_once` at a time, for as long as that explains more."""
    while True:
        before = model
        for dropped in combinations(range(len(model.subsets)), at_once):
            if dropped[-1] < len(model.subsets):
                hints = model.subsets[list(dropped)]
                if at_once > 1:
                    hints = np.array([hints.any(axis=0), hints.all(axis=0)])
                other = model.without(square, *dropped).grown(square, k, hints)
                model = other if other.beats(model) else model
        if model is before and (model := _reassign(square, model)) is before:
            return model


def _reassign(square: Floats, model: _Model) -> _Model:
    """Move each object into or out of two or three subsets at once, where that explains more."""
    k = len(model.subsets)
    sizes = (2, 3) if k <= 16 else (2,)
    moves = [chosen for size in sizes for chosen in combinations(range(k), size)]
    flips = np.zeros((len(moves), k), np.bool_)
    for flip, chosen in zip(flips, moves, strict=True):
        flip[list(chosen)] = True
    for i in range(len(square) if moves else 0):
        patterns = flips ^ model.subsets[:, i]
        errors = square[i] - model.constant - (patterns * model.weights) @ model.subsets
        errors[:, i] = 0.0
        subsets = model.subsets.copy()
        subsets[:, i] = patterns[np.square(errors).sum(axis=1).argmin()]
        if (other := _Model.fit(square, subsets)).beats(model):
            model = other
            if len(model.subsets) < k:
                break
    return model


def _shared_pairs(subsets: Bools) -> Floats:
    """Count the pairs that each two subsets share. The set of all objects comes first."""
    held = np.vstack([np.ones(subsets.shape[1]), subsets])
    common = held @ held.T
    return common * (common - 1) / 2 + _RIDGE * np.diag(common.diagonal() ** 2 + 1)


def _best_addition(square: Floats, model: _Model, hints: Bools) -> Bools | None:
    """Grow subsets from `hints` and from the pairs that the model most underrates."""
    n, held = len(square), model.subsets.astype(np.float64)
    residuals = square - model.constant - (held.T * model.weights) @ held
    np.fill_diagonal(residuals, -np.inf)
    objects = np.argsort(-residuals.max(axis=1), kind="stable")[:_MOST_SEEDS]
    seeds = np.zeros((len(objects), n), np.bool_)
    seeds[np.arange(len(objects)), [objects, residuals[objects].argmax(axis=1)]] = True
    np.fill_diagonal(residuals, 0.0)
    circles = seeds | (residuals[objects] > 0)
    candidates = np.vstack([hints, seeds, circles, model.subsets])
    known = np.ascontiguousarray(np.vstack([np.ones(n), held]).T)
    inverse = np.linalg.inv(_shared_pairs(model.subsets)).astype(np.float64, order="C")
    gains = np.zeros(len(candidates))
    run_task(
        lambda: _climb(residuals, known, inverse, candidates, gains, stop_flag()),
        work=len(candidates) * n * n * inverse.size / 4,
    )
    return candidates[gains.argmax()] if gains.max() > _NEGLIGIBLE else None


@kernel
def _climb(
    residuals: Floats, known: Floats, inverse: Floats, subsets: Bools, gains: Floats, stop: Bools
) -> None:
    """Add or drop one object at a time in each subset, while its gain in variance rises.

    The gain allows for refitting the weights of the `known` subsets, which are (n, k + 1) and have
    the `inverse` of `_shared_pairs`.
    """
    n, k = known.shape
    pull, common, shared = np.empty(n), np.empty(k), np.empty(k)
    for s in range(len(subsets)):
        subset, total = subsets[s], 0.0
        pull[:], common[:] = 0.0, 0.0
        for i in range(n):
            if subset[i]:
                total += pull[i]
                _enter(residuals, known, i, 1.0, pull, common)
        gains[s] = _gain(total, common, known, 0, 0.0, inverse, shared)
        while not stop[0]:
            best = -1
            for i in range(n):
                sign = -1.0 if subset[i] else 1.0
                gain = _gain(total + sign * pull[i], common, known, i, sign, inverse, shared)
                if gain > gains[s] + _NEGLIGIBLE:
                    best, gains[s] = i, gain
            if best < 0:
                break
            sign = -1.0 if subset[best] else 1.0
            subset[best], total = sign > 0, total + sign * pull[best]
            _enter(residuals, known, best, sign, pull, common)


@helper
def _enter(
    residuals: Floats, known: Floats, i: int, sign: float, pull: Floats, common: Floats
) -> None:
    for j in range(len(pull)):
        pull[j] += sign * residuals[i, j]
    for c in range(len(common)):
        common[c] += sign * known[i, c]


@helper
def _gain(
    total: float,
    common: Floats,
    known: Floats,
    i: int,
    sign: float,
    inverse: Floats,
    shared: Floats,
) -> float:
    """Return what a subset explains once object i has entered or left; its pairs add to `total`."""
    if total <= 0:
        return 0.0
    for c in range(len(common)):
        count = common[c] + sign * known[i, c]
        shared[c] = count * (count - 1) / 2
    novelty = shared[0]  # the squared length of what the known subsets cannot express
    for a in range(len(shared)):
        if shared[a]:
            for b in range(len(shared)):
                novelty -= shared[a] * inverse[a, b] * shared[b]
    return total * total / novelty if novelty > 1e-6 * shared[0] > 0 else 0.0
