"""Remove from a port's eigenvectors the freedom that the mathematics leaves them.

A column's sign is free in some results. The basis for a repeated eigenvalue is free in all, and so
is a component of no variance. Each function returns the port turned to face the reference, and
turns it no further than rounding can explain, so that a real fault stays in view.
"""

from dataclasses import dataclass

import numpy as np

from rparity.numerics.types import Bools, Floats
from rparity.verify.value import Value, largest_of

# Rounding changes a matrix by about this share of its largest eigenvalue. That turns two
# eigenvectors towards each other by up to this over the gap between their eigenvalues.
_ROUNDING = 2e-14
_REPEATED = 50 * _ROUNDING  # a gap so small that not even the signs are settled
_AGREEMENT = 1e-10


@dataclass(frozen=True)
class _Layout:
    """Where a kind of result keeps its decomposition."""

    sizes: str
    matrices: tuple[str, ...]  # each with an orthogonal column for each size
    open_when_null: tuple[str, ...] = ()  # those whose column for a size of zero is arbitrary
    free_signs: bool = False
    roots: bool = False  # the sizes are square roots of the eigenvalues that were computed


_BY_CLASS = {
    "eigen": _Layout("values", ("vectors",), free_signs=True),
    "prcomp": _Layout("sdev", ("rotation", "x"), ("rotation",)),
    "princomp": _Layout("sdev", ("loadings", "scores"), ("loadings", "scores"), roots=True),
}
_CMDSCALE = _Layout("eig", ("points",), ("points",), free_signs=True)
_BY_COMPONENTS = {  # the results that are plain lists
    "points eig x ac GOF": _CMDSCALE,
    **dict.fromkeys(("points stress", "points stress call"), _Layout("", ("points",))),
    **dict.fromkeys(("d u v", "d u", "d v"), _Layout("d", ("v", "u"), ("v", "u"))),
}


def face_signs(reference: Floats, port: Floats) -> Floats:
    """Negate the port's columns that point away from the reference's."""
    with np.errstate(all="ignore"):
        agreement = np.nansum(_shrunk(reference) * _shrunk(port), axis=0)
    return np.where(agreement < 0, -port, port)


def face_axes(reference: Floats, port: Floats) -> Floats:
    """Align a configuration whose columns are eigenvectors scaled by their eigenvalues' roots."""
    if not (reference.size and np.isfinite(reference).all() and np.isfinite(port).all()):
        return face_signs(reference, port)
    sizes = (_shrunk(reference) ** 2).sum(axis=0)
    turned = port @ _turn(reference, port, sizes, np.ones(len(sizes), dtype=bool))
    return _settle(reference, turned, sizes <= _REPEATED * sizes.max())


def face_result(reference: Value, port: Value) -> tuple[Value, Value]:
    """Align the result of ``eigen``, ``svd``, a PCA or a multidimensional scaling."""
    layout = _layout_of(reference)
    if layout is None:
        return reference, port
    pairs = {name: pair for name in layout.matrices if (pair := _pair(reference, port, name, 2))}
    sizes = _pair(reference, port, layout.sizes, 1)
    changed = {}
    if "points" in pairs and sizes is None:
        theirs, ours = pairs["points"]
        face = face_axes if layout is _CMDSCALE else face_signs
        changed["points"] = ours.with_array(face(theirs.array, ours.array))
    elif pairs and sizes is not None:
        changed = _face(layout, sizes[0].array, pairs)
        if layout.roots:
            changed[layout.sizes] = sizes[1].with_array(_face_roots(sizes[0].array, sizes[1].array))
    return reference, port.with_components(**changed) if changed else port


def _layout_of(reference: Value) -> _Layout | None:
    for name in reference.classes:
        if layout := _BY_CLASS.get(name.removeprefix("summary.")):
            return layout
    return _BY_COMPONENTS.get(" ".join(reference.components))


def _pair(reference: Value, port: Value, name: str, ndim: int) -> tuple[Value, Value] | None:
    """Return a component of both results if both are numbers of one shape, NA in the same rows."""
    if name not in reference.components or name not in port.components:
        return None
    theirs, ours = reference.components[name].as_array(), port.components[name].as_array()
    if not (theirs.is_numeric and ours.is_numeric and theirs.array.shape == ours.array.shape):
        return None
    known = np.isfinite(theirs.array)
    alike = known.all() if ndim == 1 else (known == known[..., :1]).all()
    usable = known.ndim == ndim and known.any() and alike
    return (theirs, ours) if usable and (known == np.isfinite(ours.array)).all() else None


def _face(
    layout: _Layout, sizes: Floats, pairs: dict[str, tuple[Value, Value]]
) -> dict[str, Value]:
    """Turn all of a result's matrices alike."""
    widest, ported = (v.array for v in max(pairs.values(), key=lambda pair: pair[0].array.shape[1]))
    k = widest.shape[1]
    sizes = np.pad(_shrunk(sizes) ** (2 if layout.roots else 1), (0, max(0, k - len(sizes))))
    null = np.abs(sizes) <= _REPEATED
    gaps = np.where(np.eye(len(sizes)), np.inf, np.abs(sizes[:, None] - sizes))[:k]
    nearest = gaps.min(axis=1)
    free = layout.free_signs | (nearest <= _REPEATED) | (np.abs(sizes[:k]) <= _AGREEMENT)
    if layout.roots:  # princomp takes its signs from the first row, unless told not to
        unclear = np.abs(widest[0]) * np.minimum(nearest, 1) <= _ROUNDING
        free |= unclear | (widest[0] < 0).any()
    turn = _turn(widest, ported, sizes[:k], free)
    faced = {}
    for name, (theirs, ours) in pairs.items():
        rows, kept = theirs.array.shape
        turned = ours.array @ turn[:kept, :kept]
        cut_off = (gaps[:kept, kept:] <= _REPEATED).any(axis=1)  # their subspace is shown in part
        unsettled = np.where(null[:kept], name in layout.open_when_null, cut_off)
        # A column may also lean a little towards one that this turn did not reach.
        room = np.minimum(nearest, np.abs(sizes[:k]) if rows > len(sizes) else 1)[:kept]
        lean = np.linalg.norm(_unit_columns(theirs.array) - _unit_columns(turned), axis=0)
        unsettled |= (lean > _ROUNDING) & (lean * room <= _ROUNDING) & (room > _REPEATED)
        faced[name] = ours.with_array(_settle(theirs.array, turned, unsettled))
    return faced


def _face_roots(reference: Floats, port: Floats) -> Floats:
    """Accept the standard deviations whose variances differ only by rounding."""
    with np.errstate(all="ignore"):
        gaps = np.abs((reference / reference.max()) ** 2 - (port / reference.max()) ** 2)
    return np.where((gaps <= _ROUNDING) & (port >= 0), reference, port)


def _turn(reference: Floats, port: Floats, sizes: Floats, free_sign: Bools) -> Floats:
    """Return the orthogonal matrix that does no more than the eigenvalues leave open."""
    if np.array_equal(reference, port, equal_nan=True):
        return np.eye(len(sizes))
    cosines = _unit_columns(port).T @ _unit_columns(reference)
    gaps = np.abs(sizes[:, None] - sizes) / (np.abs(sizes).max() or 1.0)
    explained = (np.abs(cosines) * gaps <= _ROUNDING) | (gaps <= _REPEATED)
    left, strengths, right = np.linalg.svd(np.where(explained, cosines, 0.0))
    turn = (left * (strengths > 1e-3)) @ right
    lost = np.abs((turn**2).sum(axis=0) - 1) > _AGREEMENT  # nothing in the port faces these
    turn[:, lost] = np.eye(len(sizes))[:, lost]
    return turn * np.where(free_sign | (turn.diagonal() >= 0), 1.0, -1.0)


def _settle(reference: Floats, port: Floats, unsettled: Bools) -> Floats:
    """Accept the columns whose direction is open, if their lengths and angles are right."""
    if not unsettled.any():
        return port
    size = np.nanmax(np.abs(reference)) or 1.0
    with np.errstate(all="ignore"):
        theirs, ours = (
            np.nan_to_num(x / size).T @ np.nan_to_num(x / size) for x in (reference, port)
        )
        # The square of a null column must be negligible, and not merely small.
        allowed = np.where(theirs.diagonal() <= _REPEATED * theirs.max(), _REPEATED, _AGREEMENT)
        right = np.abs(theirs - ours).max(axis=0) <= _AGREEMENT * theirs.max()
        right &= np.abs(theirs - ours).diagonal() <= allowed * theirs.max()
    return np.where(unsettled & right, reference, port)


def _shrunk(values: Floats) -> Floats:
    """Divide by the largest magnitude, so that products neither overflow nor underflow."""
    return values / (largest_of(values) or 1.0)


def _unit_columns(values: Floats) -> Floats:
    columns = np.nan_to_num(_shrunk(values))
    lengths = np.linalg.norm(columns, axis=0)
    return columns / np.where(lengths > 0, lengths, 1.0)
