"""How well two clusterings of the same objects agree."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats, Ints
from rparity.validation.labelling import labels_in
from rparity.values.arguments import r_function
from rparity.values.columns import as_factor
from rparity.values.numbers import with_undefined


class Overlap(NamedTuple):
    """The sizes of two clusterings' clusters, and those of their intersections."""

    first: Ints
    second: Ints
    shared: Ints

    @classmethod
    def of(cls, first: Ints, second: Ints) -> "Overlap":
        """Count from codes, with a table of all pairs of clusters only if that is small."""
        cells = first.astype(np.int64) * (int(second.max()) + 1) + second
        shared = np.bincount(cells) if cells.max() < len(cells) else np.unique_counts(cells).counts
        return cls(np.bincount(first), np.bincount(second), shared[shared > 0])

    def adjusted_rand(self) -> float:
        first, second, shared = (np.float64(sizes @ (sizes - 1) // 2) for sizes in self)
        n = int(self.first.sum())
        with np.errstate(all="ignore"):
            expected = first * second / (n * (n - 1) // 2)
            return float(with_undefined((shared - expected) / ((first + second) / 2 - expected)))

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
    first, second = (_codes(labels_in(labels)) for labels in (x, y))
    if len(first) != len(second):
        raise ValueError(
            f"arguments must be vectors of the same length (got {len(first)} and {len(second)})"
        )
    if not (complete := (first >= 0) & (second >= 0)).any():
        return np.nan
    overlap = Overlap.of(first[complete], second[complete])
    return 1.0 if len(overlap.shared) == 1 else overlap.adjusted_rand()


def _codes(labels: Data) -> Ints:
    """Give equal labels equal numbers, and NA the number -1. Cluster numbers serve as they are."""
    if isinstance(labels, np.ndarray | pd.Series) and labels.ndim == 1 and len(labels):
        numbers = np.asarray(labels)
        is_plain = numbers.dtype.kind == "i" and not np.ma.isMaskedArray(labels)
        if is_plain and numbers.min() >= 0 and numbers.max() <= len(numbers):
            return numbers
    return as_factor(labels).codes
