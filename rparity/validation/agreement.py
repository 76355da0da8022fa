"""How well two clusterings of the same objects agree."""

from typing import NamedTuple

import numpy as np

from rparity.numerics.types import Data, Floats, Ints
from rparity.validation.labelling import labels_in
from rparity.values.arguments import r_function
from rparity.values.columns import as_factor


class Overlap(NamedTuple):
    """The sizes of two clusterings' clusters, and those of their intersections."""

    first: Ints
    second: Ints
    shared: Ints

    @classmethod
    def of(cls, first: Ints, second: Ints) -> "Overlap":
        """Count from codes, without a table of all pairs of clusters."""
        cells = first.astype(np.int64) * (int(second.max()) + 1) + second
        return cls(np.bincount(first), np.bincount(second), np.unique_counts(cells).counts)

    def adjusted_rand(self) -> float:
        first, second, shared = (np.float64((sizes * (sizes - 1) // 2).sum()) for sizes in self)
        n = int(self.first.sum())
        with np.errstate(all="ignore"):
            expected = first * second / (n * (n - 1) // 2)
            return float((shared - expected) / ((first + second) / 2 - expected))

    def variation_of_information(self) -> float:
        """Return the distance of Meila (2007)."""
        return 2 * entropy(self.shared) - entropy(self.first) - entropy(self.second)


def entropy(sizes: Ints) -> float:
    shares: Floats = np.sort(sizes[sizes > 0]) / sizes.sum()
    return float(-(shares * np.log(shares)).sum())


@r_function
def adjustedRandIndex(x: Data, y: Data) -> float:
    """Measure how well two clusterings agree, as R's ``mclust::adjustedRandIndex`` does.

    The index is that of Hubert and Arabie (1985), "Comparing partitions", *Journal of
    Classification* 2, 193-218.

    Parameters
    ----------
    x, y : vector of labels, or a fit that holds them
        Numbers, text or factors. An object with a missing label is left out.

    Returns
    -------
    float
        1 for the same partition, and near 0 for two that agree only by chance.

    Examples
    --------
    >>> adjustedRandIndex([1, 1, 2, 2], ["b", "b", "a", "a"])
    1.0
    """
    first, second = (as_factor(labels_in(labels)).codes for labels in (x, y))
    if len(first) != len(second):
        raise ValueError(
            f"arguments must be vectors of the same length (got {len(first)} and {len(second)})"
        )
    if not (complete := (first >= 0) & (second >= 0)).any():
        return np.nan
    overlap = Overlap.of(first[complete], second[complete])
    return 1.0 if len(overlap.shared) == 1 else overlap.adjusted_rand()
