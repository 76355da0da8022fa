"""Why an array or a data frame of a port differs from R's.

A cause is named only when undoing it makes the whole value agree, so allowing a cause never hides
any other difference.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats, Ints
from rparity.verify.alignment import face_signs
from rparity.verify.compare import Difference, Rules, compare
from rparity.verify.renumbering import (
    Renumbering,
    along_axes,
    cluster_numbers,
    in_values,
    renumbering_of,
)
from rparity.verify.value import Names, RowNumbers, Value, is_whole, largest_of

_MOST_TO_TURN = 2_000_000  # elements; in a larger array only the simple causes are sought


@dataclass(frozen=True)
class Context:
    """What the rest of the script tells about a difference."""

    rules: Rules
    counts: Container[int]  # the candidates for n in n / (n - 1)
    renumberings: Sequence[Renumbering] = ()  # of the clusterings that the value rests on
    hides_clusters: bool = False  # the statement clusters, and keeps only a summary
    is_per_cluster: bool = False  # the value is a part of a fit with one row for each cluster


@dataclass(frozen=True)
class Diagnosis:
    """The causes that together explain a difference."""

    causes: tuple[str, ...] = ()
    also: dict[str, str] = field(default_factory=dict)  # another word that accepts a cause here
    renumbering: Renumbering | None = None  # if the value itself shows one
    flips: tuple[bool, ...] = ()  # for each column, whether its sign is the other one
    is_carried: bool = False  # it follows from a renumbering that was found earlier
    is_of_frame: bool = False  # it explains all the columns of a data frame

    def is_accepted_by(self, allowed: set[str]) -> bool:
        accepted = (cause in allowed or self.also.get(cause) in allowed for cause in self.causes)
        return bool(self.causes) and all(accepted)

    def after(self, *causes: str) -> "Diagnosis":
        return replace(self, causes=(*causes, *self.causes))


def diagnose(difference: Difference, context: Context) -> Diagnosis:
    """Return the causes of a difference, or none."""
    if difference.kind not in ("values", "shape", "names"):
        return Diagnosis()
    reference, port = difference.frames or (difference.reference, difference.port)
    if reference.type != "frame":
        return _explain(reference, port.as_array(), context)
    if port.type != "frame":
        return Diagnosis()
    theirs, ours = _as_numbers(reference, port)
    whole = _explain(theirs, ours, context, _key_column(reference), by_column=True)
    if whole.causes or difference.reference.type == "frame":
        return replace(whole, is_of_frame=bool(whole.causes))
    # One column that moved alone is in the wrong rows.
    own = _explain(difference.reference, difference.port, replace(context, renumberings=()))
    return Diagnosis() if "order" in own.causes else own


def is_shuffled(difference: Difference, rules: Rules) -> bool:
    """Tell whether the port has R's values in some other order."""
    theirs, ours = difference.reference, difference.port.as_array()
    if not (theirs.is_array and ours.is_array) or theirs.array.shape != ours.array.shape:
        return False
    if theirs.is_numeric != ours.is_numeric or difference.kind != "values":
        return False
    if not theirs.is_numeric:
        return sorted(map(str, theirs.array.flat)) == sorted(map(str, ours.array.flat))
    theirs, ours = (Value(side.type, np.sort(side.array, None)) for side in (theirs, ours))
    return not compare(theirs, ours, rules).differences


def _explain(
    reference: Value, port: Value, context: Context, key: int | None = None, by_column: bool = False
) -> Diagnosis:
    if not (reference.is_array and port.is_array) or reference.array.size != port.array.size:
        return Diagnosis()
    shape = reference.array.shape
    if len(shape) != port.array.ndim and reference.array.size in port.array.shape:
        port = Value(port.type, port.array.reshape(shape), names=(None,) * len(shape))
    reference, port = _level_numbers(reference), _level_numbers(port)
    renamed = Diagnosis()
    for found, repaired in _repairs(reference, port, context, key):
        pair = (reference.as_frame(), repaired.as_frame()) if by_column else (reference, repaired)
        left = compare(*pair, context.rules).differences
        if not left and found.causes:
            return found
        only_names = left and all(difference.kind == "names" for difference in left)
        if only_names and not renamed.causes and _renamed(reference, repaired):
            renamed = replace(found, causes=(*found.causes, "names"))
    return renamed


def _repairs(
    reference: Value, port: Value, context: Context, key: int | None
) -> Iterator[tuple[Diagnosis, Value]]:
    """Yield the port with each likely set of causes undone, the simplest first."""
    yield Diagnosis(), port
    if not (reference.is_numeric and port.is_numeric):
        yield from _rearrangements(reference, port, context, key)
        return
    if own := renumbering_of(reference, port):
        cause, also = ("origin", {"origin": "labels"}) if own.is_shift else ("labels", {})
        yield Diagnosis((cause,), also, own), port.with_array(own.undone(port.array))
    if reference.role == "positions" and port.type != "logical":
        yield Diagnosis(("origin",)), port.with_array(port.array + 1)
    for causes, scaled in _scalings(reference.array, port.array, context):
        rescaled = replace(port, array=scaled)
        for found, repaired in _rearrangements(reference, rescaled, context, key):
            yield found.after(*causes), repaired
    # A lone number is a cluster's number only if R says so. It may be the number of clusters.
    if reference.type != "logical" and (
        port.array.size > 1 or reference.role or any(reference.names)
    ):
        for known in context.renumberings:
            for repaired in in_values(reference, port, [known]):
                yield _carried([known]), repaired


def _carried(known: Sequence[Renumbering], moves_rows: bool = False) -> Diagnosis:
    if all(renumbering.is_shift for renumbering in known):
        return Diagnosis(("origin",), {"origin": "labels"}, is_carried=True)
    return Diagnosis(("labels",), {"labels": "order"} if moves_rows else {}, is_carried=True)


def _rearrangements(
    reference: Value, port: Value, context: Context, key: int | None
) -> Iterator[tuple[Diagnosis, Value]]:
    r = reference.array
    for transposed in (False, True) if r.ndim == 2 and r.size <= _MOST_TO_TURN else (False,):
        turned = replace(port, array=port.array.T, names=port.names[::-1]) if transposed else port
        if turned.array.shape != r.shape:
            continue
        first = ("transposed",) if transposed else ()
        known = context.renumberings
        orders = [(Diagnosis(), turned)]
        orders += [(_carried(known, True), moved) for moved in along_axes(reference, turned, known)]
        if (by_names := _in_order_of_names(reference, turned, key)) is not None:
            orders.append((Diagnosis(("order",)), by_names))
        if by_values := _clusters_by_value(reference, turned, context):
            orders.append((Diagnosis(("labels",)), by_values))
        for (found, ordered), flipped in product(orders, (False, True)):
            if not flipped:
                yield found.after(*first), ordered
            # The sign of a lone number is never free.
            elif reference.is_numeric and port.is_numeric and len(r) > 1 and r.ndim <= 2:
                faced = face_signs(r, ordered.array)
                flips = (
                    (np.sign(faced) * np.sign(ordered.array) < 0).reshape(len(r), -1).any(axis=0)
                )
                signs = replace(
                    found, causes=(*found.causes, "signs"), flips=tuple(map(bool, np.ravel(flips)))
                )
                if flips.any():
                    yield signs.after(*first), ordered.with_array(faced)


def _scalings(
    r: Floats, port: Floats, context: Context
) -> Iterator[tuple[tuple[str, ...], Floats]]:
    """Yield the port, and the rescalings after which it has R's largest magnitude."""
    yield (), port
    if is_whole(r) and is_whole(port) and len(np.unique(r)) < 3:  # 2 and 4 may be two choices of k
        return
    wanted = largest_of(r)
    if context.rules.is_noise(wanted):
        return
    with np.errstate(all="ignore"):
        powers = [((), port), (("squares",), np.sqrt(port)), (("squares",), port**2)]
    for causes, powered in powers:
        if not (largest := largest_of(powered)):
            continue
        factors = [(causes, 1.0)] if causes else [(("percent",), 100.0), (("percent",), 0.01)]
        factors += [((*causes, "divisor"), f) for f in _divisors(wanted / largest, context)]
        for found, factor in factors:
            if (
                abs(largest * factor - wanted)
                <= context.rules.atol + 2 * context.rules.rtol * wanted
            ):
                yield found, powered * factor


def _divisors(ratio: float, context: Context) -> Iterator[float]:
    """Yield the powers of n / (n - 1) that lie near `ratio`, for a plausible n."""
    for power in (1, -1, 0.5, -0.5):
        excess = ratio ** (1 / power) - 1 if 0.1 < ratio < 10 else 0
        n = round(1 + 1 / excess) if excess > 1e-9 else 0
        if n > 1 and n in context.counts:
            yield (n / (n - 1)) ** power


def _in_order_of_names(reference: Value, port: Value, key: int | None) -> Value | None:
    """Put the port's rows and columns in R's order, by names that have moved with them."""
    moved = port
    for axis in reversed(range(min(len(reference.names), len(port.names), port.array.ndim))):
        theirs, ours = reference.names[axis], port.names[axis]
        if axis == 0 and theirs is None and ours is not None:
            theirs = RowNumbers(map(str, range(1, len(reference.array) + 1)))
        places = _matching(theirs, ours)
        if places is None and isinstance(theirs, RowNumbers):
            places = _matching([str(int(number) - 1) for number in theirs], ours)
        if places is None and axis == 0 and key is not None:
            places = _matching(reference.array[:, key].tolist(), moved.array[:, key].tolist())
        if places is not None:
            moved = _take(moved, places, axis)
    return None if moved is port else moved


def _matching(theirs: Sequence[object] | None, ours: Sequence[object] | None) -> Ints | None:
    """Return where each of R's names stands in the port, if they are the same in another order."""
    if theirs is None or ours is None or list(theirs) == list(ours):
        return None
    places = {name: place for place, name in enumerate(ours)}
    if len(places) != len(theirs) or places.keys() != set(theirs):
        return None
    return np.array([places[name] for name in theirs])


def _clusters_by_value(reference: Value, port: Value, context: Context) -> Value | None:
    """Match the clusters' rows by their values, where no partition shows the renumbering."""
    if not (context.hides_clusters and reference.is_numeric and port.is_numeric):
        return None
    k, rows = len(reference.array), reference.names[0]
    is_numbered = rows == tuple(map(str, range(1, k + 1))) and not isinstance(rows, RowNumbers)
    if not (is_numbered or (context.is_per_cluster and reference.role is None)):
        return None
    theirs, ours = (np.lexsort(side.array.reshape(k, -1).T) for side in (reference, port))
    moved = port.array[ours[np.argsort(theirs)]]
    return replace(port, array=moved, names=(None, *port.names[1:]))


def _take(value: Value, positions: Ints, axis: int) -> Value:
    names: list[Names] = list(value.names)
    if labels := names[axis]:
        names[axis] = tuple(labels[i] for i in positions)
    return replace(value, array=value.array.take(positions, axis), names=tuple(names))


def _renamed(reference: Value, port: Value) -> bool:
    """Tell other names from R's own names on the wrong values."""
    return not any(
        theirs and ours and theirs != ours and sorted(theirs) == sorted(ours)
        for theirs, ours in zip(reference.names, port.names, strict=False)
    )


def _key_column(frame: Value) -> int | None:
    """Return the first column of words that names each row."""
    for position, column in enumerate(frame.items):
        if (
            column.type in ("character", "factor")
            and len(set(column.array.flat)) == column.array.size
        ):
            return position
    return None


def _as_numbers(*frames: Value) -> tuple[Value, Value]:
    """Return two frames as matrices. Words get codes that no cause can turn into each other."""
    frames = tuple(replace(f, items=tuple(map(_level_numbers, f.items))) for f in frames)
    columns = [column for frame in frames for column in frame.items]
    if not columns or not all(column.is_array and column.array.ndim == 1 for column in columns):
        return frames[0], frames[1]
    words = pd.Index([word for c in columns if not c.is_numeric for word in c.array]).unique()

    def as_number(column: Value) -> Value:
        if column.is_numeric:
            return column
        return Value("integer", (words.get_indexer(column.array) + 1000.0) * 1001)

    theirs, ours = (replace(f, items=tuple(map(as_number, f.items))).as_array() for f in frames)
    return theirs, ours


def _level_numbers(column: Value) -> Value:
    """Return a factor or text of whole numbers as those, which is how a port may hold it."""
    if column.is_numeric or (numbers := cluster_numbers(column)) is None:
        return column
    return replace(column, type="integer", array=numbers, levels=None)
