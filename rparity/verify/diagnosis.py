"""Why a port differs from R.

A cause is named only when undoing it makes the whole value agree, so allowing a cause never hides
any other difference.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats, Ints
from rparity.verify.alignment import face_signs
from rparity.verify.compare import Difference, Rules, compare, counts_from_one
from rparity.verify.value import Names, Value

# Each cause, by the word that `--allow` takes: what was found, and the fix.
CAUSES = {
    "signs": (
        "columns with flipped signs",
        "negate those columns. The signs from eigen, cmdscale and what starts from them are free",
    ),
    "labels": (
        "the same partition under other cluster numbers",
        "rparity's function, after the same set_seed, numbers the clusters as R does",
    ),
    "origin": ("counting from 0 where R counts from 1", "add 1"),
    "divisor": (
        "the divisor n on one side and n - 1 on the other",
        "R's sd, var, cov, scale and prcomp divide by n - 1 (ddof=1), and princomp by n",
    ),
    "squares": (
        "squares on one side: a variance for a standard deviation, or squared distances",
        "take the square root of the larger side's values",
    ),
    "transposed": ("a transposed matrix", "use .T"),
    "order": ("the same rows or columns in another order", "sort them as R does"),
    "names": ("the same values under other names", "rename them"),
}
_PARTITIONS = ("cluster", "clustering")
_LARGEST_UNSEEN_N = 10_000


@dataclass(frozen=True)
class Context:
    """What the rest of the script tells about a difference."""

    rules: Rules
    sizes: frozenset[int]  # the lengths that occur in R's variables: candidates for n
    renumbering: Ints | None = None  # in a clustering: the port's position of each of R's clusters


def renumbering_in(reference: Value, port: Value) -> Ints | None:
    """Return how a clustering result's clusters were renumbered, if they were."""
    for name in _PARTITIONS:
        if name in reference.components and name in port.components:
            return renumbering(reference.components[name], port.components[name].as_array())
    return None


def diagnose(difference: Difference, context: Context) -> tuple[str, ...]:
    """Return the causes that together explain a difference, or none."""
    if difference.kind not in ("values", "shape", "names"):
        return ()
    reference, port = difference.frames or (difference.reference, difference.port)
    if reference.type != "frame":
        return _explain(reference, port.as_array(), context)
    if port.type != "frame":
        return ()
    whole = _explain(*_as_numbers(reference, port), context, by_column=True)
    if whole or difference.reference.type == "frame":
        return whole
    own = _explain(difference.reference, difference.port, context)
    return () if "order" in own else own  # one column that moved alone is in the wrong rows


def _explain(
    reference: Value, port: Value, context: Context, by_column: bool = False
) -> tuple[str, ...]:
    if not (reference.is_array and port.is_array) or reference.array.size != port.array.size:
        return ()
    if reference.array.ndim != port.array.ndim and reference.array.size in port.array.shape:
        port = Value(
            port.type,
            port.array.reshape(reference.array.shape),
            names=(None,) * reference.array.ndim,
        )
    for causes, repaired in _repairs(reference, port, context):
        pair = (reference.as_frame(), repaired.as_frame()) if by_column else (reference, repaired)
        left = compare(*pair, context.rules).differences
        if not left and causes:
            return causes
        if left and all(d.kind == "names" for d in left) and _renamed(reference, repaired):
            return (*causes, "names")
    return ()


def _repairs(
    reference: Value, port: Value, context: Context
) -> Iterator[tuple[tuple[str, ...], Value]]:
    """Yield the port with each likely set of causes undone, the simplest first."""
    yield (), port
    r = reference.array
    if reference.is_numeric and port.is_numeric and (r == np.rint(r)).all():
        yield ("origin",), port.with_array(port.array + 1)
    if renumbering(reference, port) is not None:
        yield ("labels",), replace(reference, names=port.names)
    if context.renumbering is not None and len(port.array) == len(context.renumbering):
        yield ("labels",), _take(port, context.renumbering, 0)
    if not (reference.is_numeric and port.is_numeric):
        if r.ndim == 1 and not (reference.is_numeric or port.is_numeric):
            keys = _codes([r, port.array])
            yield ("order",), _take(port, _matching(*keys), 0)
        return
    for scaling, scaled in _scalings(r, port.array, context):
        for transposed, axes, flipped in product(
            (False, True), _reorderings(r.ndim), (False, True)
        ):
            turned = port.with_array(scaled)
            if transposed:
                turned = replace(turned, array=scaled.T, names=port.names[::-1])
            if turned.array.shape != r.shape or (transposed and r.ndim != 2):
                continue
            for axis in axes:
                keys = [_keys(side, axis, flipped, len(axes) > 1) for side in (r, turned.array)]
                turned = _take(turned, _matching(*keys), axis)
            if flipped:
                turned = turned.with_array(face_signs(r, turned.array))
            found = {"transposed": transposed, "order": axes, "signs": flipped}
            if len(r) > 1 or not flipped:  # the sign of a lone number is never free
                yield (*scaling, *(cause for cause, holds in found.items() if holds)), turned


def _scalings(
    r: Floats, port: Floats, context: Context
) -> Iterator[tuple[tuple[str, ...], Floats]]:
    """Yield the rescalings after which the port has R's magnitudes, in whatever arrangement."""
    sizes = np.sort(np.abs(r[np.isfinite(r)]))
    if np.isfinite(port).sum() != len(sizes):
        return
    with np.errstate(all="ignore"):
        powers = [((), port), (("squares",), np.sqrt(port)), (("squares",), port**2)]
    for causes, powered in powers:
        own = np.sort(np.abs(powered[np.isfinite(powered)]))
        if len(own) != len(sizes) or not len(own) or not own[-1]:
            continue
        slack = context.rules.atol + context.rules.rtol * sizes[-1]
        if np.abs(own - sizes).max() <= slack:
            yield causes, powered
        for factor in _divisor_factors(sizes[-1] / own[-1], context.sizes):
            if np.abs(own * factor - sizes).max() <= slack:
                yield (*causes, "divisor"), powered * factor


def _divisor_factors(ratio: float, sizes: frozenset[int]) -> Iterator[float]:
    """Yield the powers of n / (n - 1) that lie near `ratio`, for a plausible n."""
    for power in (1, -1, 0.5, -0.5):
        excess = ratio ** (1 / power) - 1 if ratio else 0
        n = round(1 + 1 / excess) if excess > 1e-9 else 0
        if n > 1 and (n in sizes or 5 < n <= _LARGEST_UNSEEN_N):
            yield (n / (n - 1)) ** power


def _reorderings(ndim: int) -> list[tuple[int, ...]]:
    return [(), (0,), (1,), (0, 1)] if ndim == 2 else [(), (0,)] if ndim == 1 else [()]


def _keys(values: Floats, axis: int, unsigned: bool, unordered: bool) -> Floats:
    """Return a number for each row or column that tells it from the others."""
    lines = np.nan_to_num(
        np.moveaxis(values, axis, 0).reshape(values.shape[axis], -1), posinf=1, neginf=-1
    )
    lines = np.abs(lines) if unsigned else lines
    lines = np.sort(lines, axis=1) if unordered and axis == 0 else lines
    return lines @ np.random.default_rng(0).uniform(1, 2, lines.shape[1])


def _matching(theirs: Floats, ours: Floats) -> Ints:
    """Return the positions that put `ours` in the rank order of `theirs`."""
    positions = np.empty(len(ours), np.int64)
    positions[np.argsort(theirs, kind="stable")] = np.argsort(ours, kind="stable")
    return positions


def _take(value: Value, positions: Ints, axis: int) -> Value:
    names: list[Names] = list(value.names)
    if labels := names[axis]:
        numbering = counts_from_one(labels[1:] if labels[0] == "0" else labels)
        names[axis] = None if numbering else tuple(labels[i] for i in positions)
    return replace(value, array=value.array.take(positions, axis), names=tuple(names))


def renumbering(reference: Value, port: Value) -> Ints | None:
    """Return the port's cluster, from 0, for each of R's, if both label one partition."""
    if not (reference.is_array and port.is_array) or reference.array.shape != port.array.shape:
        return None
    if reference.array.ndim != 1 or pd.isna(reference.array).any() or pd.isna(port.array).any():
        return None
    (theirs, r_labels), (ours, labels) = (
        pd.factorize(v.array, sort=True) for v in (reference, port)
    )
    k = len(r_labels)
    for side, used in ((reference, r_labels), (port, labels)):
        if side.is_numeric and used.tolist() not in (list(range(k)), list(range(1, k + 1))):
            return None
    if not 1 < k == len(labels) < len(theirs):
        return None
    pairs = np.unique(theirs * k + ours)
    return pairs % k if len(pairs) == k else None


def _renamed(reference: Value, port: Value) -> bool:
    """Tell other names from R's own names on the wrong values."""
    return not any(
        theirs and ours and theirs != ours and sorted(theirs) == sorted(ours)
        for theirs, ours in zip(reference.names, port.names, strict=False)
    )


def _codes(arrays: list[np.ndarray]) -> list[Floats]:
    """Number the texts of several arrays alike."""
    codes = pd.factorize(np.concatenate(arrays))[0].astype(np.float64)
    return np.split(codes, np.cumsum([len(array) for array in arrays])[:-1])


def _as_numbers(*frames: Value) -> tuple[Value, Value]:
    """Return two frames as matrices, with numbers in place of text."""
    frames = tuple(replace(f, items=tuple(map(_level_numbers, f.items))) for f in frames)
    texts = [item.array for frame in frames for item in frame.items if not item.is_numeric]
    if not all(item.is_array and item.array.ndim == 1 for f in frames for item in f.items):
        return frames[0], frames[1]
    codes = iter(_codes(texts) if texts else ())
    reference, port = (
        replace(
            f, items=tuple(c if c.is_numeric else Value("integer", next(codes)) for c in f.items)
        ).as_array()
        for f in frames
    )
    return reference, port


def _level_numbers(column: Value) -> Value:
    """Return a factor whose levels are whole numbers as those, which is how a port may hold it."""
    if not column.levels or not all(
        level.isascii() and level.isdecimal() for level in column.levels
    ):
        return column
    return Value("integer", column.array.astype(np.float64))
