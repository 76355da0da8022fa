"""Cluster numbers are only names. Find how a port renumbered them, and undo it in what follows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from rparity.numerics.types import Floats, Ints
from rparity.verify.value import Names, Value, is_whole

_PARTITIONS = ("cluster", "clustering", "Best.partition", "classification")
PER_CLUSTER = ("centers", "withinss", "size", "medoids", "id.med", "i.med", "clusinfo")


@dataclass(frozen=True)
class Renumbering:
    """The port's number for R's cluster 1, 2, and so on."""

    numbers: tuple[int, ...]

    @property
    def places(self) -> Ints:
        """Return where each of R's clusters stands, when the port sorts them by its numbers."""
        return np.argsort(np.argsort(self.numbers))

    @property
    def is_shift(self) -> bool:
        """Tell whether the port only counts from 0."""
        return self.numbers == tuple(range(len(self.numbers)))

    def variants(self) -> list["Renumbering"]:
        """Return this counted from 0 and from 1, since a port may add 1 in one place only."""
        lowest, unchanged = min(self.numbers), tuple(range(1, len(self.numbers) + 1))
        both = (tuple(number - lowest + first for number in self.numbers) for first in (0, 1))
        return [Renumbering(numbers) for numbers in both if numbers != unchanged]

    def undone(self, labels: Floats) -> Floats:
        """Return R's numbers for the port's, and -1 for any other number."""
        found = np.full(labels.shape, -1.0)
        for theirs, ours in enumerate(self.numbers, start=1):
            found[labels == ours] = theirs
        return found


def cluster_numbers(value: Value) -> Floats | None:
    """Return a vector or a factor of whole numbers. Logicals and words are not clusters."""
    if value.array.ndim != 1 or value.type == "logical" or not value.array.size:
        return None
    if value.is_numeric:
        return value.array if is_whole(value.array) and np.isfinite(value.array).all() else None
    if value.is_array and all(
        label and label.isascii() and label.isdecimal() for label in value.array
    ):
        return value.array.astype(np.float64)
    return None


def renumbering_of(reference: Value, port: Value) -> Renumbering | None:
    """Return the renumbering, if both vectors label one partition and R's counts from 1."""
    theirs, ours = cluster_numbers(reference), cluster_numbers(port)
    if theirs is None or ours is None or theirs.shape != ours.shape:
        return None
    used, first = np.unique(theirs, return_index=True)
    k = len(used)
    if not 1 < k < len(theirs) or used.tolist() != list(range(1, k + 1)):
        return None
    found = Renumbering(tuple(int(number) for number in ours[first]))
    counts_up = sorted(found.numbers) in (list(range(k)), list(range(1, k + 1)))
    return found if counts_up and np.array_equal(found.undone(ours), theirs) else None


def renumbering_in(reference: Value, port: Value) -> Renumbering | None:
    """Return how the clusters of a result such as ``kmeans``' were renumbered."""
    for name in _PARTITIONS:
        if name in reference.components and name in port.components:
            return renumbering_of(reference.components[name], port.components[name].as_array())
    return None


def along_axes(reference: Value, port: Value, known: Sequence[Renumbering]) -> Iterator[Value]:
    """Yield the port with its rows or columns, one for each cluster, put in R's order."""
    if reference.array.shape != port.array.shape or len(port.names) != port.array.ndim:
        return
    choices = [
        [None, *(r for r in known if len(r.numbers) == size and _may_be_clusters(names, size))]
        for size, names in zip(reference.array.shape, reference.names, strict=False)
    ]
    for chosen in filter(any, product(*choices)):
        array, names = port.array, list(port.names)
        for axis, renumbering in enumerate(chosen):
            if renumbering is None:
                continue
            places = _places(renumbering, reference.names[axis], names[axis])
            if places is None:
                break
            array, names[axis] = array.take(places, axis), None
        else:
            yield replace(port, array=array, names=tuple(names))


def _may_be_clusters(names: Names, k: int) -> bool:
    return names is None or set(names) == set(map(str, range(1, k + 1)))


def _places(renumbering: Renumbering, theirs: Names, ours: Names) -> Ints | None:
    wanted = range(len(renumbering.numbers)) if theirs is None else [int(n) - 1 for n in theirs]
    labels = [str(renumbering.numbers[cluster]) for cluster in wanted]
    if ours is not None and set(ours) == set(labels):
        return np.array([ours.index(label) for label in labels])
    in_order = ours is None or ours == tuple(map(str, range(1, len(labels) + 1)))
    return renumbering.places[list(wanted)] if in_order else None


def in_values(reference: Value, port: Value, known: Sequence[Renumbering]) -> Iterator[Value]:
    """Yield the port with R's numbers in a vector or a column that holds cluster numbers.

    Rows that R has sorted by that column, as in a profile of the clusters, are sorted again.
    """
    r, python = reference.array, port.array
    if r.shape != python.shape or r.ndim > 2 or not r.size:
        return
    theirs, ours = r.reshape(len(r), -1), python.reshape(len(r), -1)
    for renumbering in known:
        fits = np.isin(theirs, range(1, len(renumbering.numbers) + 1)).all(axis=0)
        columns = np.flatnonzero(fits & np.isin(ours, renumbering.numbers).all(axis=0)).tolist()
        for chosen in [[j] for j in columns[:5]] + ([columns] if len(columns) > 1 else []):
            mended = ours.copy()
            mended[:, chosen] = renumbering.undone(ours[:, chosen])
            yield port.with_array(mended.reshape(r.shape))
            if r.ndim == 2 and (np.diff(theirs[:, chosen[0]]) >= 0).all():
                order = np.argsort(mended[:, chosen[0]], kind="stable")
                yield replace(port, array=mended[order], names=(None, *port.names[1:]))
