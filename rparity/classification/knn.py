"""``knn``: each test row gets the commonest class among its nearest training rows."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.sorting import winners_by_lot
from rparity.numerics.intrinsics import add_squared_gaps
from rparity.numerics.jit import helper, kernel
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Data, Floats, Ints
from rparity.values.arguments import as_count, as_flag, r_function, refuse_argument
from rparity.values.columns import as_factor
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.numbers import as_text
from rparity.values.printing import format_vector

_NEARLY = 1 + 1e-4  # squared distances within this ratio are tied
_MOST_TIED = 999
_BLOCK = 512  # training rows at a time, whose distances stay in the processor's cache


class Votes(pd.Categorical):  # type: ignore[misc]
    """Classes with R's attribute ``prob``. What is picked or computed from them has none."""

    prob: Floats | None = None

    def r_attributes(self) -> dict[str, Any]:
        return {} if self.prob is None else {"prob": self.prob}

    def format(self, digits: int = 7) -> str:
        classes, _, levels = format_vector(self).rpartition("\n")
        if self.prob is not None:
            classes += f'\nattr(,"prob")\n{format_vector(self.prob, digits)}'
        return f"{classes}\n{levels}"


@r_function
def knn(
    train: Data,
    test: Data,
    cl: Data,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
    use_all: bool = True,
) -> pd.Categorical:
    """Classify rows by the votes of their nearest neighbours, as R's ``class::knn`` does.

    A tied vote is drawn by lot, so call `set_seed` first.

    Parameters
    ----------
    train, test : DataFrame or matrix
        Numeric rows, whose columns are matched by position. A vector is one test row.
    cl : vector
        The class of each training row.
    k : int
        The number of neighbours. Rows that are as near as the k-th also vote.
    l : int
        The fewest votes that decide. With fewer, the class is missing.
    prob : bool
        Whether ``attr(result, "prob")`` gives each winner's share of the votes.
    use_all : True
        False, with which R draws exactly k of the tied rows, is refused.

    Returns
    -------
    pandas.Categorical

    References
    ----------
    Ripley, B. D. (1996). Pattern Recognition and Neural Networks.

    Examples
    --------
    >>> knn([[1], [2], [8], [9]], [[3], [7]], ["a", "a", "b", "b"]).tolist()
    ['a', 'b']
    """
    if not as_flag(use_all, "use_all"):
        refuse_argument("knn", "use_all=False", "all rows that are as near as the k-th vote")
    known = as_data_matrix(train, name="train", refusal="'train' must be numeric")
    test = [test] if np.ndim(test) == 1 else test
    new = as_data_matrix(test, name="test", refusal="'test' must be numeric")
    classes, (n, p) = as_factor(cl), known.shape
    if (classes.codes < 0).any():
        raise ValueError("no missing values are allowed: 'cl' has some")
    for data in (known, new):
        data.require_finite("no missing values are allowed")
    if len(classes) != n:
        raise ValueError(f"'train' and 'class' have different lengths: {n} and {len(classes)}")
    k, least = as_count(k, "k"), as_count(l, "l")
    if k > n:
        warn(f"k = {k} exceeds number {n} of patterns")
        k = n
    if k < 1:
        raise ValueError(f"k = {k} must be at least 1")
    if new.shape[1] != p:
        raise ValueError(f"dims of 'test' and 'train' differ: {new.shape[1]} and {p} columns")

    votes = np.zeros((new.shape[0], len(classes.categories)), np.int64)
    columns, rows, codes = known.by_column(), new.by_row(), classes.codes.astype(np.int64)
    work = len(rows) * n * (p + 2) / 2
    blocks = [slice(*ends) for ends in split_range(len(rows), work)]
    done = map_tasks(
        lambda part: _vote(columns, codes, rows[part], k, votes[part]),
        blocks,
        work=work,
        label="knn",
    )
    if not all(done):
        raise ValueError(
            f"too many ties in knn: twice k and the rows tied with the k-th exceed {_MOST_TIED}"
        )
    voters = votes.sum(axis=1)
    bar = least - 1 + voters - k if least > 0 else np.zeros_like(voters)
    before = np.maximum.accumulate(np.vstack([bar, votes.T]), axis=0)[:-1]
    winners = winners_by_lot(before < votes.T, (before == votes.T) & (least <= votes.T))
    levels = [as_text(level) for level in classes.categories.tolist()]
    if not as_flag(prob, "prob"):
        return pd.Categorical.from_codes(winners, levels, validate=False)
    found = Votes.from_codes(winners, levels, validate=False)
    found.prob = np.maximum(bar, votes.max(axis=1)) / voters
    return found


@helper
def _admit(squares: Floats, classes: Ints, size: int, square: float, own: int) -> None:
    """Put a row into a sorted shortlist of `size`, after its equals. The last moves past it."""
    place = size
    while place > 0 and square < squares[place - 1]:
        squares[place], classes[place] = squares[place - 1], classes[place - 1]
        place -= 1
    squares[place], classes[place] = square, own


@kernel
def _vote(columns: Floats, codes: Ints, rows: Floats, k: int, votes: Ints) -> bool:
    """Count each row's votes, and tell whether the ties stayed within R's limit.

    The shortlist starts with k places. It gains one whenever it would drop an empty place, or a row
    that is exactly as near as the k-th. A row that is only nearly tied votes if it finds room.
    """
    p, n = columns.shape
    room = k + _MOST_TIED + 1
    block, squares, classes = np.empty(_BLOCK), np.empty(room), np.zeros(room, np.int64)
    for i in range(len(rows)):
        size, reach = k, np.inf
        squares[:k] = np.inf
        for start in range(0, n, _BLOCK):
            part = block[: min(_BLOCK, n - start)]
            part[:] = 0.0
            for j in range(p):
                add_squared_gaps(part, rows[i, j], columns[j, start : start + _BLOCK])
            for t in range(len(part)):
                if part[t] <= reach:
                    _admit(squares, classes, size, part[t], codes[start + t])
                    size += squares[size] <= squares[k - 1]
                    reach = squares[k - 1] * _NEARLY
                    if size >= _MOST_TIED:
                        return False
        for place in range(size):
            votes[i, classes[place]] += squares[place] <= reach
    return True
