"""The EM algorithm for Gaussian mixtures whose covariances share a volume, shape or orientation.

A component's covariance is ``volume * axes @ diag(shape) @ axes.T``. The M steps are those of
Celeux and Govaert (1995) and, for common axes with free shapes, of Browne and McNicholas (2014).
Where they iterate, they start and stop where R's do, since that shows in the digits of the result.
"""

import math
from contextlib import nullcontext
from typing import Any, NamedTuple

import numpy as np

from rparity.numerics.intrinsics import add_multiple
from rparity.numerics.jit import helper, inlined, kernel, vectorised
from rparity.numerics.linalg.elimination import cholesky
from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.linalg.products import cross_product
from rparity.numerics.threads import stop_flag
from rparity.numerics.types import Bools, Floats, Ints

IDENTITY, EQUAL, VARYING = range(3)  # the letters I, E and V of a model's name

_EPSILON = float(np.finfo(np.float64).eps)
_ROOT_EPSILON = math.sqrt(_EPSILON)
_LOG_TWO_PI = math.log(2 * math.pi)
_BLOCK = 256  # rows at a time, which stay in the processor's cache
_SWEEPS = 60
_NEARLY_TIED = 1e-10  # a gap between eigenvalues, as a share of the largest
_LOSES_DIGITS = 1e-5  # cross-products hide a spread that is a smaller share of the largest
_MOST_FOR_JACOBI = 20  # columns; beyond, LAPACK is quicker

# For G components: the sums of their weights, their (G, p, p) weighted cross-products about the
# means, and their (G, p) sums of squares along their axes.
Moments = tuple[Floats, Floats, Floats]


class Control(NamedTuple):
    """When to stop, and what counts as singular."""

    eps: float
    tol: float
    inner_tol: float
    itmax: float
    inner_itmax: float
    equal_shares: bool


class Mixture(NamedTuple):
    """The parameters of G components in p columns."""

    shares: Floats  # (G,)
    means: Floats  # (G, p)
    volumes: Floats  # (G,)
    shapes: Floats  # (G, p); the product of a row is 1
    axes: Floats  # (G, p, p); each axis is a row
    roots: Floats  # (G, p, p); upper triangles, whose cross-products are the covariances

    @classmethod
    def blank(cls, size: int, p: int) -> "Mixture":
        """Return the parameters from which the inner iterations of a first M step start."""
        axes = np.tile(np.eye(p), (size, 1, 1))
        return cls(
            np.ones(size), np.zeros((size, p)), np.ones(size), np.ones((size, p)), axes, axes.copy()
        )


def _unnamed(mixture: Mixture) -> Any:
    """Return a plain tuple, which numba reads sooner than a named one."""
    return tuple(mixture)


def letters_of(model: str) -> tuple[int, int, int]:
    """Return what a model's name says of the volumes, the shapes and the axes."""
    volume, shape, axes = ("IEV".index(letter) for letter in model.ljust(3, "I"))
    return volume, shape, axes


def run_em(columns: Floats, model: str, z: Floats, control: Control) -> tuple[Mixture, float]:
    """Fit from the (G, n) weights `z`, and update them. A singular fit has a likelihood of NaN."""
    step, before, steps, stop = _MStep(columns, model, z, control), math.inf, 0, stop_flag()
    while not stop[0] and step.maximise(is_first=steps == 0):
        loglik, steps = _expect(columns, step.parts, step.is_diagonal, z), steps + 1
        if not abs(before - loglik) / (1 + abs(loglik)) > control.tol or steps >= control.itmax:
            return step.mixture, loglik
        before = loglik
    return step.mixture, math.nan


def m_step(columns: Floats, model: str, z: Floats, control: Control) -> Mixture | None:
    """Return the parameters that suit the weights `z` best, unless they are singular."""
    step = _MStep(columns, model, z, control)
    return step.mixture if step.maximise(is_first=True) else None


def e_step(columns: Floats, mixture: Mixture) -> tuple[Floats, float]:
    """Return the (G, n) probabilities of the components, and the log-likelihood."""
    z = np.empty((len(mixture.shares), columns.shape[1]))
    return z, _expect(columns, _unnamed(mixture), False, z)


def rotated_root(columns: Floats, z: Floats) -> Floats:
    """Return the triangle of the pooled scatter of the components in `z`, with R's bits."""
    root = np.zeros((len(columns), len(columns)))
    for weights in z:
        mean = (columns * weights).cumsum(axis=1)[:, -1] * (1 / weights.cumsum()[-1])
        _rotate_rows_into(root, columns, weights, mean)
    return root


class _MStep:
    """The M step of one fit. It picks its kernels here, so that only those are compiled."""

    def __init__(self, columns: Floats, model: str, z: Floats, control: Control) -> None:
        size, p = len(z), len(columns)
        self.columns, self.model, self.z, self.control = columns, model, z, control
        self.letters = letters_of(model)
        self.is_diagonal = self.letters[2] == IDENTITY
        self.mixture = Mixture.blank(size, p)
        self.parts = _unnamed(self.mixture)
        self.moments = np.empty(size), np.empty((size, p, p)), np.empty((size, p))
        is_strict = model in ("VEE", "EVE", "VVE", "EVV")
        floor = math.sqrt(control.eps) if is_strict else control.eps
        self.limits = floor, control.inner_tol, control.inner_itmax

    def maximise(self, is_first: bool) -> bool:
        """Update the mixture from the weights, and tell whether it is regular."""
        columns, z, parts, moments = self.columns, self.z, self.parts, self.moments
        if not _measure(columns, z, self.is_diagonal, self.control.equal_shares, parts, moments):
            return False
        if self.model == "VEE":
            if not self._has_triangles():
                return False
            _settle_common_matrix(parts, moments, self.limits)
        elif self.model in ("EVE", "VVE"):
            if not _settle_common_axes(parts, moments, self.limits, stop_flag()):
                return False
        elif self.model in ("EEV", "VEV"):
            is_wide = len(columns) > _MOST_FOR_JACOBI
            with one_blas_thread(with_scipy=True) if is_wide else nullcontext():
                self._find_own_axes(is_wide)
        elif not self.is_diagonal:
            _find_axes(columns, z, self.model == "EEE", parts, moments)
        return _share_out(self.letters, parts, moments, self.limits, is_first)

    def _find_own_axes(self, is_wide: bool) -> None:
        """Equal spreads, such as the zeros of a small group, leave axes free. Take R's."""
        (_, scatters, spreads), axes = self.moments, self.mixture.axes
        if is_wide:
            values, vectors = np.linalg.eigh(scatters)
            spreads[:], axes[:] = values[:, ::-1], vectors.mT[:, ::-1]
        else:
            _find_axes(self.columns, self.z, False, self.parts, self.moments)
        is_free = (spreads[:, :-1] - spreads[:, 1:] <= _NEARLY_TIED * spreads[:, :1]).any(axis=1)
        is_free |= spreads[:, 0] <= _EPSILON * spreads[:, 0].max()  # a group of equal rows
        if is_wide:
            is_free |= spreads[:, -1] <= _LOSES_DIGITS * spreads[:, 0]
        for k in np.flatnonzero(is_free):
            from scipy.linalg import svd

            root = rotated_root(self.columns, self.z[k : k + 1])
            _, lengths, axes[k] = svd(root, lapack_driver="gesvd")  # for its order of ties
            spreads[k] = lengths * lengths

    def _has_triangles(self) -> bool:
        """Rounding decides whether R can factorise a flat group's scatter, so use its bits."""
        for weights in self.z[_flat(self.moments[1])]:
            mean = (self.columns * weights).cumsum(axis=1)[:, -1] / weights.cumsum()[-1]
            try:
                cholesky(cross_product((self.columns.T - mean) * np.sqrt(weights)[:, None]))
            except ValueError:
                return False
        return True


def _flat(scatters: Floats) -> Ints:
    values = np.linalg.eigvalsh(scatters)
    return np.flatnonzero(values[:, 0] <= _NEARLY_TIED * values[:, -1])


@kernel
def _rotate_rows_into(root: Floats, columns: Floats, weights: Floats, mean: Floats) -> None:
    """Add weighted, centred rows to a triangle by Givens rotations, whose signs are BLAS's."""
    p, n = columns.shape
    row = np.empty(p)
    for i in range(n):
        weight = math.sqrt(weights[i])
        for j in range(p):
            row[j] = weight * (columns[j, i] - mean[j])
        for j in range(p):
            a, b = root[j, j], row[j]
            larger = a if abs(a) > abs(b) else b
            if b != 0:
                length = larger * math.sqrt(
                    (a / larger) * (a / larger) + (b / larger) * (b / larger)
                )
                cos, sin, root[j, j] = a / length, b / length, length
                for t in range(j + 1, p):
                    upper, lower = root[j, t], row[t]
                    root[j, t], row[t] = cos * upper + sin * lower, cos * lower - sin * upper


def _lane_products_in_numpy(x: Floats, y: Floats) -> float:
    terms = np.zeros(len(x) // 4 * 4 + 8)
    terms[4 : 4 + len(x)] = x * y[: len(x)]
    a, b, c, d = terms.reshape(-1, 4).cumsum(axis=0)[-1]
    return (a + b) + (c + d)


@vectorised(_lane_products_in_numpy)
def _lane_products(x: Floats, y: Floats) -> float:
    """Sum the products of `x` and the start of `y` in four lanes, which advance side by side."""
    a = b = c = d = 0.0
    whole = len(x) // 4
    for step in range(whole):
        a += x[4 * step] * y[4 * step]
        b += x[4 * step + 1] * y[4 * step + 1]
        c += x[4 * step + 2] * y[4 * step + 2]
        d += x[4 * step + 3] * y[4 * step + 3]
    at = 4 * whole
    a += x[at] * y[at] if at < len(x) else 0.0
    b += x[at + 1] * y[at + 1] if at + 1 < len(x) else 0.0
    c += x[at + 2] * y[at + 2] if at + 2 < len(x) else 0.0
    return (a + b) + (c + d)


def _centre_in_numpy(out: Floats, x: Floats, mean: float) -> None:
    out[: len(x)] = x - mean


@vectorised(_centre_in_numpy)
def _centre(out: Floats, x: Floats, mean: float) -> None:
    for i in range(len(x)):
        out[i] = x[i] - mean


def _multiply_in_numpy(out: Floats, x: Floats, y: Floats) -> None:
    out[:] = x[: len(out)] * y[: len(out)]


@vectorised(_multiply_in_numpy)
def _multiply(out: Floats, x: Floats, y: Floats) -> None:
    for i in range(len(out)):
        out[i] = x[i] * y[i]


@helper
def _to_probabilities(z: Floats, start: int, end: int) -> float:
    """Turn the logarithms of joint densities into probabilities; return the log-likelihood."""
    loglik = 0.0
    for i in range(start, end):
        top, total = z[0, i], 0.0
        for k in range(len(z)):
            top = max(top, z[k, i])
        for k in range(len(z)):
            gap = z[k, i] - top
            z[k, i] = 1.0 if gap == 0 else 0.0 if gap < -708 else math.exp(gap)
            total += z[k, i]
        loglik += top + math.log(total)
        for k in range(len(z)):
            z[k, i] = z[k, i] / total
    return loglik


@kernel
def _expect(columns: Floats, mixture: Mixture, is_diagonal: bool, z: Floats) -> float:
    shares, means, _, _, _, roots = mixture
    p, n = columns.shape
    loglik, solved, squares = 0.0, np.empty((p, _BLOCK)), np.empty(_BLOCK)
    for start in range(0, n, _BLOCK):
        end = min(n, start + _BLOCK)
        for k in range(len(z)):
            level = math.log(shares[k]) - p * _LOG_TWO_PI / 2
            for j in range(p):
                level -= math.log(roots[k, j, j])
            density = z[k, start:end]
            density[:] = level
            for j in range(p):  # solve the triangle; the division by its diagonal waits
                part = solved[j, : end - start]
                _centre(part, columns[j, start:end], means[k, j])
                for t in range(0 if is_diagonal else j):
                    add_multiple(part, -roots[k, t, j] / roots[k, t, t], solved[t])
                _multiply(squares[: end - start], part, part)
                add_multiple(density, -0.5 / (roots[k, j, j] * roots[k, j, j]), squares)
        loglik += _to_probabilities(z, start, end)
    return loglik


@helper
def _scatter(
    columns: Floats, weights: Floats, mean: Floats, is_diagonal: bool, scatter: Floats
) -> float:
    """Set a component's mean and its weighted cross-products; return the sum of its weights."""
    p, n = columns.shape
    centred, weighted, ones = np.empty((p, _BLOCK)), np.empty(_BLOCK), np.full(_BLOCK, 1.0)
    count = 0.0
    for start in range(0, n, _BLOCK):
        count += _lane_products(weights[start : start + _BLOCK], ones)
    for j in range(p):
        mean[j] = _lane_products(weights, columns[j]) / count
    for start in range(0, n, _BLOCK):
        end = min(n, start + _BLOCK)
        for j in range(p):
            _centre(centred[j], columns[j, start:end], mean[j])
            _multiply(weighted[: end - start], centred[j], weights[start:end])
            for t in range(j if is_diagonal else 0, j + 1):
                scatter[t, j] += _lane_products(weighted[: end - start], centred[t])
                scatter[j, t] = scatter[t, j]
    return count


@helper
def _factorise(square: Floats, root: Floats) -> float:
    """Set the Cholesky factor. Return the least share of a column's variance that is its own."""
    least = 1.0
    root[:] = 0.0
    for j in range(len(square)):
        for t in range(j, len(square)):
            rest = square[j, t]
            for i in range(j):
                rest -= root[i, j] * root[i, t]
            if t == j and not rest > 0:
                return 0.0
            root[j, t] = math.sqrt(rest) if t == j else rest / root[j, j]
        least = min(least, root[j, j] * root[j, j] / square[j, j])
    return least


@helper
def _copy(target: Floats, source: Floats, factor: float) -> None:
    for i in range(len(source)):
        for j in range(len(source)):
            target[i, j] = factor * source[i, j]


@inlined
def _turn(rows: Floats, a: int, b: int, cos: float, sin: float) -> None:
    for j in range(rows.shape[1]):
        rows[a, j], rows[b, j] = (
            cos * rows[a, j] - sin * rows[b, j],
            sin * rows[a, j] + cos * rows[b, j],
        )


@inlined
def _inner(x: Floats, y: Floats) -> float:
    total = 0.0
    for j in range(len(x)):
        total += x[j] * y[j]
    return total


@inlined
def _decompose(rows: Floats, turns: Floats, squares: Floats) -> None:
    """Turn a square's rows until they are orthogonal (Jacobi), and put the longest first.

    `turns` gets the product of the turns, and `squares` the squared singular values.
    """
    p = len(rows)
    turns[:] = 0.0
    for j in range(p):
        turns[j, j] = 1.0
    for _ in range(_SWEEPS):
        is_settled = True
        for a in range(p):
            for b in range(a + 1, p):
                first, second = _inner(rows[a], rows[a]), _inner(rows[b], rows[b])
                mixed = _inner(rows[a], rows[b])
                if abs(mixed) > _EPSILON * math.sqrt(first) * math.sqrt(second):
                    ratio = (second - first) / (2 * mixed)
                    tan = math.copysign(1.0, ratio) / (abs(ratio) + math.sqrt(1 + ratio * ratio))
                    cos = 1 / math.sqrt(1 + tan * tan)
                    _turn(rows, a, b, cos, cos * tan)
                    _turn(turns, a, b, cos, cos * tan)
                    is_settled = is_settled and abs(tan) < 1e-9
        if is_settled:
            break
    for a in range(p):
        for b in range(a + 1, p):
            if _inner(rows[b], rows[b]) > _inner(rows[a], rows[a]):
                _turn(rows, a, b, 0.0, -1.0)
                _turn(turns, a, b, 0.0, -1.0)
        squares[a] = _inner(rows[a], rows[a])


@helper
def _principal_axes(root: Floats, axes: Floats, values: Floats) -> None:
    """Set the eigenvectors and eigenvalues of a triangle's cross-product."""
    columns = np.empty(root.shape)
    for i in range(len(root)):
        for j in range(len(root)):
            columns[i, j] = root[j, i]
    _decompose(columns, axes, values)


@helper
def _nearest_rotation(rows: Floats, rotation: Floats) -> None:
    """Set the orthogonal matrix that is nearest to a square, which is overwritten."""
    p = len(rows)
    turns, squares = np.empty((p, p)), np.empty(p)
    _decompose(rows, turns, squares)
    for a in range(p):
        if not squares[a] > 1e-26 * squares[0]:  # any direction that the others leave will do
            for j in range(p):
                rows[a, j] = turns[a, j]
        for _ in range(2):
            for b in range(a):
                add_multiple(rows[a], -_inner(rows[a], rows[b]), rows[b])
        length = math.sqrt(_inner(rows[a], rows[a]))
        for j in range(p):
            rows[a, j] /= length
    rotation[:] = 0.0
    for a in range(p):
        for i in range(p):
            add_multiple(rotation[i], turns[a, i], rows[a])


@inlined
def _normalise(values: Floats, shape: Floats) -> float:
    """Divide by the geometric mean, and return that."""
    total = 0.0
    for j in range(len(values)):
        total += math.log(values[j])
    mean = math.exp(total / len(values))
    for j in range(len(values)):
        shape[j] = values[j] / mean
    return mean


@inlined
def _in_units_of(values: Floats, shape: Floats) -> float:
    total = 0.0
    for j in range(len(values)):
        total += values[j] / shape[j]
    return total


@inlined
def _least(values: Floats) -> float:
    """Return the smallest value, or NaN if there is one."""
    least = values[0]
    for value in values:
        least = least if least <= value or least != least else value
    return least


@helper
def _pool_shape(spreads: Floats, volumes: Floats, shapes: Floats) -> float:
    """Give all components the one shape that suits their spreads. Return the least pooled one."""
    pooled = np.zeros(spreads.shape[1])
    for k in range(len(spreads)):
        add_multiple(pooled, 1 / volumes[k], spreads[k])
    for k in range(len(spreads)):
        _normalise(pooled, shapes[k])
    return _least(pooled)


@helper
def _settle_shape(
    mixture: Mixture, moments: Moments, floor: float, tol: float, itmax: float
) -> bool:
    """Alternate between free volumes and their common shape, while they are regular."""
    (_, _, volumes, shapes, _, _), (counts, _, spreads) = mixture, moments
    p, steps, change = spreads.shape[1], 0, np.inf
    before = np.empty(p)
    while change > tol and steps < itmax:
        steps, change = steps + 1, 0.0
        for k in range(len(counts)):
            volume = _in_units_of(spreads[k], shapes[0]) / (counts[k] * p)
            change, volumes[k] = max(change, abs(volume - volumes[k]) / (1 + volume)), volume
        for j in range(p):
            before[j] = shapes[0, j]
        if not (_least(volumes) > floor and _pool_shape(spreads, volumes, shapes) > floor):
            return False
        for j in range(p):
            change = max(change, abs(before[j] - shapes[0, j]) / (1 + shapes[0, j]))
    return True


@inlined
def _spreads_along(scatters: Floats, axes: Floats, spreads: Floats) -> None:
    for k in range(len(scatters)):
        for j in range(len(axes)):
            spreads[k, j] = 0.0
            for t in range(len(axes)):
                spreads[k, j] += axes[j, t] * _inner(scatters[k, t], axes[j])


@kernel
def _settle_common_matrix(
    mixture: Mixture, moments: Moments, limits: tuple[float, float, float]
) -> None:
    """Alternate between free volumes and their common shape and axes."""
    (_, _, volumes, shapes, axes, _), (counts, scatters, spreads) = mixture, moments
    (size, p), (_, tol, itmax) = shapes.shape, limits
    pooled, steps, before = np.empty((p, p)), 0, np.inf
    volumes[:] = 1.0
    while steps < itmax:
        pooled[:] = 0.0
        for k in range(size):
            for j in range(p):
                add_multiple(pooled[j], 1 / volumes[k], scatters[k, j])
        _decompose(pooled, axes[0], spreads[0])
        _spreads_along(scatters, axes[0], spreads)
        _pool_shape(spreads, volumes, shapes)
        steps, target = steps + 1, 0.0
        for k in range(size):
            volumes[k] = _in_units_of(spreads[k], shapes[0]) / (counts[k] * p)
            target += counts[k] * p * (1 + math.log(volumes[k]))
        if not abs(target - before) / (1 + abs(target)) > tol:
            break
        before = target


@kernel
def _settle_common_axes(
    mixture: Mixture, moments: Moments, limits: tuple[float, float, float], stop: Bools
) -> bool:
    """Alternate between free shapes and two majorising steps for their common axes.

    That can take millions of steps where the columns' units differ widely.
    """
    shapes, axes, (_, scatters, spreads) = mixture[3], mixture[4][0], moments
    (size, p), (floor, tol, itmax) = shapes.shape, limits
    pull, turns, tops = np.empty((p, p)), np.empty((p, p)), np.empty(size)
    for k in range(size):
        _copy(pull, scatters[k], 1.0)
        _decompose(pull, turns, spreads[k])
        if not math.sqrt(spreads[k, p - 1]) >= floor:
            return False
        tops[k] = math.sqrt(spreads[k, 0])
    steps, before = 0, np.inf
    while steps < itmax and not stop[0]:
        for stage in range(2):
            pull[:] = 0.0
            for k in range(size):
                sharpest = 0.0
                for j in range(p):
                    sharpest = max(sharpest, 1 / shapes[k, j])
                for j in range(p):
                    for t in range(p):
                        image = _inner(scatters[k, t], axes[j])
                        if stage == 0:
                            pull[j, t] += (tops[k] * axes[j, t] - image) / shapes[k, j]
                        else:
                            pull[j, t] += image * (sharpest - 1 / shapes[k, j])
            _nearest_rotation(pull, axes)
        _spreads_along(scatters, axes, spreads)
        steps, target = steps + 1, 0.0
        for k in range(size):
            target += p * _normalise(spreads[k], shapes[k])
        if not abs(target - before) / (1 + abs(target)) > tol:
            break
        before = target
    return True


@helper
def _set_roots(mixture: Mixture) -> None:
    """Rotate each component's scaled axes into a triangle, which never squares their range."""
    _, _, volumes, shapes, axes, roots = mixture
    size, p = shapes.shape
    columns, variances, origin = np.empty((p, p)), np.empty(p), np.zeros(p)
    roots[:] = 0.0
    for k in range(size):
        for j in range(p):
            variances[j] = volumes[k] * shapes[k, j]
            for t in range(p):
                columns[t, j] = axes[k, j, t]
        _rotate_rows_into(roots[k], columns, variances, origin)
        for j in range(p):
            sign = math.copysign(1.0, roots[k, j, j])
            for t in range(p):
                roots[k, j, t] *= sign


@helper
def _is_regular(
    letters: tuple[int, int, int], mixture: Mixture, spreads: Floats, floor: float
) -> bool:
    """Apply R's tests for a singular covariance, which differ from model to model."""
    (volume_is, shape_is, axes_are), (_, _, volumes, shapes, _, roots) = letters, mixture
    spare = np.empty(shapes.shape[1])
    for k in range(len(volumes)):
        if volume_is == shape_is == axes_are:  # EEE and VVV
            most = 0.0
            for j in range(len(spare)):
                spare[j], most = roots[k, j, j], max(most, roots[k, j, j])
            if not _least(spare) / (1 + most) > math.sqrt(floor):
                return False
            continue
        least, further = _least(shapes[k]), np.inf
        if letters == (EQUAL, EQUAL, VARYING):
            further = volumes[k] * least
        elif letters == (EQUAL, VARYING, IDENTITY):
            further = _normalise(spreads[k], spare)
        elif letters == (VARYING, VARYING, IDENTITY):
            further = _least(spreads[k])
        is_large = volumes[k] > floor or letters == (EQUAL, VARYING, EQUAL)
        if not (is_large and least > floor and further > floor):
            return False
    return True


@kernel
def _measure(
    columns: Floats,
    z: Floats,
    is_diagonal: bool,
    equal_shares: bool,
    mixture: Mixture,
    moments: Moments,
) -> bool:
    """Set the shares, the means and the moments. Tell whether every component has weight."""
    shares, means, (counts, scatters, spreads) = mixture[0], mixture[1], moments
    p, n = columns.shape
    scatters[:] = 0.0
    for k in range(len(z)):
        counts[k] = _scatter(columns, z[k], means[k], is_diagonal, scatters[k])
        shares[k] = 1 / len(z) if equal_shares else counts[k] / n
        for j in range(p):
            spreads[k, j] = scatters[k, j, j]
    return _least(counts) > _ROOT_EPSILON


@kernel
def _find_axes(
    columns: Floats, z: Floats, is_pooled: bool, mixture: Mixture, moments: Moments
) -> None:
    """Set each component's principal axes and spreads, or give the first those of all."""
    (_, means, _, _, axes, roots), (_, scatters, spreads) = mixture, moments
    size, p = spreads.shape
    for k in range(1, size if is_pooled else 0):
        for j in range(p):
            add_multiple(scatters[0, j], 1.0, scatters[k, j])
            spreads[k, j] = 0.0
    for k in range(1 if is_pooled else size):
        if _factorise(scatters[k], roots[k]) < _LOSES_DIGITS:
            roots[k][:] = 0.0
            for part in range(k, size if is_pooled else k + 1):
                _rotate_rows_into(roots[k], columns, z[part], means[part])
        _principal_axes(roots[k], axes[k], spreads[k])


@kernel
def _share_out(
    letters: tuple[int, int, int],
    mixture: Mixture,
    moments: Moments,
    limits: tuple[float, float, float],
    is_first: bool,
) -> bool:
    """Split the spreads into volumes and shapes, and tell whether the mixture is regular."""
    (volume_is, shape_is, axes_are), (floor, tol, itmax) = letters, limits
    (_, _, volumes, shapes, axes, _), (counts, _, spreads) = mixture, moments
    size, p = shapes.shape
    for k in range(1, size if axes_are == EQUAL else 0):
        _copy(axes[k], axes[0], 1.0)
    if shape_is == EQUAL and volume_is == VARYING:
        if axes_are == IDENTITY and not _settle_shape(mixture, moments, floor, tol, 1.0):
            return False
        if axes_are == VARYING and is_first:
            _pool_shape(spreads, volumes, shapes)
        if axes_are != EQUAL and not _settle_shape(mixture, moments, floor, tol, itmax):
            return False
    else:
        volumes[:] = 1.0
        if shape_is == EQUAL:
            _pool_shape(spreads, volumes, shapes)
        total = n = 0.0
        for k in range(size):
            if shape_is == VARYING:
                _normalise(spreads[k], shapes[k])
            spread = _in_units_of(spreads[k], shapes[k])
            total, n, volumes[k] = total + spread, n + counts[k], spread / (counts[k] * p)
        if volume_is == EQUAL:
            volumes[:] = total / (n * p)
    _set_roots(mixture)
    return _is_regular(letters, mixture, spreads, floor)
