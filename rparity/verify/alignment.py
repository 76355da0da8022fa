"""Remove from a port's eigenvectors the freedom that the mathematics leaves them.

A column's sign is free in some results. The basis for a repeated eigenvalue is free in all, and so
is a component of no variance. Each function returns the port turned to face the reference.
"""

import numpy as np

from rparity.core.types import Bools, Floats
from rparity.verify.value import Value

# An eigenvector's error is about 1e-16 over the gap to the next eigenvalue, so closer eigenvalues
# than this share a subspace as far as a comparison at 1e-10 can tell.
_SAME_EIGENVALUE = 1e-5
_NULL_SDEV = 1e-7  # the square root of the rounding noise in a variance
_NOISE = 1e-10


def face_signs(reference: Floats, port: Floats) -> Floats:
    """Negate the port's columns that point away from the reference's."""
    with np.errstate(all="ignore"):
        agreement = np.nansum(np.sign(reference) * port, axis=0)
    return np.where(agreement < 0, -port, port)


def face_axes(reference: Floats, port: Floats) -> Floats:
    """Align a configuration whose columns are eigenvectors scaled by their eigenvalues' roots."""
    if reference.ndim != 2 or not (np.isfinite(reference).all() and np.isfinite(port).all()):
        return face_signs(reference, port)
    free = np.ones(reference.shape[1], dtype=bool)
    return port @ _turn(reference, port, (reference**2).sum(axis=0), free)


def face_result(reference: Value, port: Value) -> tuple[Value, Value]:
    """Align an ``eigen``, ``prcomp`` or ``princomp`` result, or a summary of one."""
    kinds = {name.removeprefix("summary.") for name in reference.classes}
    if "eigen" in kinds:
        return _face(reference, port, "values", "vectors", None)
    if "prcomp" in kinds:
        return _face(reference, port, "sdev", "rotation", "x")
    if "princomp" in kinds:
        return _face(reference, port, "sdev", "loadings", "scores")
    return reference, port


def _face(
    reference: Value, port: Value, size_name: str, axes_name: str, scores_name: str | None
) -> tuple[Value, Value]:
    sizes, axes, scores = (_pair(reference, port, n) for n in (size_name, axes_name, scores_name))
    if sizes is None or axes is None or axes[0].array.ndim != 2:
        return reference, port
    p, k = axes[0].array.shape
    size = sizes[0].array
    if size.ndim != 1 or not 0 < k <= len(size):
        return reference, port
    ours: dict[str, Value] = {}
    theirs: dict[str, Value] = {}
    null = (size <= _NULL_SDEV * size.max()) & (size_name == "sdev")
    free = null[:k] | (size_name == "values")
    if axes_name == "loadings":  # princomp takes its signs from the first row
        free = free | (np.abs(axes[0].array[0]) < _NOISE)
        size = size**2
        quiet = null & (np.abs(sizes[1].array) <= _NULL_SDEV * sizes[0].array.max())
        ours[size_name] = sizes[1].with_array(np.where(quiet, sizes[0].array, sizes[1].array))
    turn = _turn(axes[0].array, axes[1].array, size[:k], free)
    turned = axes[1].array @ turn
    if k < p:  # the null space is larger than the result shows, so any direction in it will do
        theirs[axes_name] = axes[0].with_array(np.where(null[:k], 0.0, axes[0].array))
        turned = np.where(null[:k], 0.0, turned)
    ours[axes_name] = axes[1].with_array(turned)
    if scores and scores_name and scores[1].array.shape[1:] == (k,):
        ours[scores_name] = scores[1].with_array(scores[1].array @ turn)
    return reference.with_components(**theirs), port.with_components(**ours)


def _pair(reference: Value, port: Value, name: str | None) -> tuple[Value, Value] | None:
    """Return a component of both results if both are finite numbers of one shape."""
    if name not in reference.components or name not in port.components:
        return None
    pair = reference.components[name].as_array(), port.components[name].as_array()
    usable = all(value.is_numeric and np.isfinite(value.array).all() for value in pair)
    return pair if usable and pair[0].array.shape == pair[1].array.shape else None


def _turn(reference: Floats, port: Floats, eigenvalues: Floats, free_sign: Bools) -> Floats:
    """Return the orthogonal matrix that does no more than the eigenvalues leave open."""
    turn = np.eye(len(eigenvalues))
    gaps = np.abs(np.diff(eigenvalues)) > _SAME_EIGENVALUE * np.abs(eigenvalues).max(initial=0)
    for group in np.split(np.arange(len(eigenvalues)), np.flatnonzero(gaps) + 1):
        if len(group) > 1 or free_sign[group].any():
            left, _, right = np.linalg.svd(port[:, group].T @ reference[:, group])
            turn[np.ix_(group, group)] = left @ right
    return turn
