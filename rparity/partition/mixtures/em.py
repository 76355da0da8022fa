"""The EM algorithm for Gaussian mixtures whose covariances share a volume, shape or orientation.

A component's covariance is ``volume * axes @ diag(shape) @ axes.T``. The M steps are those of
Celeux and Govaert (1995) and, for common axes with free shapes, of Browne and McNicholas (2014).
Where they iterate, they start and stop where R's do, since that shows in the digits of the result.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from rparity.numerics.intrinsics import add_multiple
from rparity.numerics.jit import helper, kernel, vectorised
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.threads import stop_flag
from rparity.numerics.types import Floats

IDENTITY, EQUAL, VARYING = range(3)  # the letters I, E and V of a model's name

_EPSILON = float(np.finfo(np.float64).eps)
_ROOT_EPSILON = math.sqrt(_EPSILON)
_LOG_TWO_PI = math.log(2 * math.pi)
_BLOCK = 256  # rows at a time, which stay in the processor's cache
_SWEEPS = 60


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


def _unnamed(parts: tuple[Any, ...]) -> Any:
    """Return a plain tuple, which numba reads sooner than a named one."""
    return tuple(parts)


def letters_of(model: str) -> tuple[int, int, int]:
    """Return what a model's name says of the volumes, the shapes and the axes."""
    volume, shape, axes = ("IEV".index(letter) for letter in model.ljust(3, "I"))
    return volume, shape, axes


def run_em(columns: Floats, model: str, z: Floats, control: Control) -> tuple[Mixture, float]:
    """Fit from the (G, n) weights `z`, and update them. A singular fit has a likelihood of NaN."""
    mixture, before, steps = Mixture.blank(len(z), len(columns)), math.inf, 0
    letters, rules, stop = letters_of(model), _unnamed(control), stop_flag()
    is_diagonal = letters[2] == IDENTITY
    while not stop[0]:
        if not _maximise(columns, z, letters, rules, _unnamed(mixture), steps == 0):
            break
        if steps == 0 and letters[1:] == (EQUAL, VARYING):
            _choose_free_axes(columns, z, mixture)
        loglik, steps = _expect(columns, _unnamed(mixture), is_diagonal, z), steps + 1
        if not abs(before - loglik) / (1 + abs(loglik)) > control.tol or steps >= control.itmax:
            return mixture, loglik
        before = loglik
    return mixture, math.nan


def m_step(columns: Floats, model: str, z: Floats, control: Control) -> Mixture | None:
    """Return the parameters that suit the weights `z` best, unless they are singular."""
    mixture = Mixture.blank(len(z), len(columns))
    letters = letters_of(model)
    if not _maximise(columns, z, letters, _unnamed(control), _unnamed(mixture), True):
        return None
    if letters[1:] == (EQUAL, VARYING):
        _choose_free_axes(columns, z, mixture)
    return mixture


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


def _choose_free_axes(columns: Floats, z: Floats, mixture: Mixture) -> None:
    """A group of p rows or fewer leaves some of its axes free. Take those that R happens on."""
    for k in (few := np.flatnonzero(z.sum(axis=1) <= len(columns))):
        mixture.axes[k] = signed_svd(rotated_root(columns, z[k : k + 1]), with_left=False)[2]
    if len(few):
        _set_roots(_unnamed(mixture))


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


@helper
def _turn(rows: Floats, a: int, b: int, cos: float, sin: float) -> None:
    for j in range(rows.shape[1]):
        rows[a, j], rows[b, j] = (
            cos * rows[a, j] - sin * rows[b, j],
            sin * rows[a, j] + cos * rows[b, j],
        )


@helper
def _inner(x: Floats, y: Floats) -> float:
    total = 0.0
    for j in range(len(x)):
        total += x[j] * y[j]
    return total


@helper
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


@helper
def _normalise(values: Floats, shape: Floats) -> float:
    """Divide by the geometric mean, and return that."""
    total = 0.0
    for j in range(len(values)):
        total += math.log(values[j])
    mean = math.exp(total / len(values))
    for j in range(len(values)):
        shape[j] = values[j] / mean
    return mean


@helper
def _in_units_of(values: Floats, shape: Floats) -> float:
    total = 0.0
    for j in range(len(values)):
        total += values[j] / shape[j]
    return total


@helper
def _pool_shape(spreads: Floats, volumes: Floats, shapes: Floats) -> None:
    """Give all components the one shape that suits their `spreads` along their axes."""
    pooled = np.zeros(spreads.shape[1])
    for k in range(len(spreads)):
        add_multiple(pooled, 1 / volumes[k], spreads[k])
    for k in range(len(spreads)):
        _normalise(pooled, shapes[k])


@helper
def _settle_shape(
    spreads: Floats, counts: Floats, volumes: Floats, shapes: Floats, tol: float, itmax: float
) -> None:
    """Alternate between free volumes and their common shape."""
    p, steps, change = spreads.shape[1], 0, np.inf
    before = np.empty(p)
    while change > tol and steps < itmax:
        steps, change = steps + 1, 0.0
        for k in range(len(counts)):
            volume = _in_units_of(spreads[k], shapes[0]) / (counts[k] * p)
            change, volumes[k] = max(change, abs(volume - volumes[k]) / (1 + volume)), volume
            if not volume > _EPSILON:
                return
        for j in range(p):
            before[j] = shapes[0, j]
        _pool_shape(spreads, volumes, shapes)
        for j in range(p):
            change = max(change, abs(before[j] - shapes[0, j]) / (1 + shapes[0, j]))


@helper
def _spreads_along(scatters: Floats, axes: Floats, spreads: Floats) -> None:
    for k in range(len(scatters)):
        for j in range(len(axes)):
            spreads[k, j] = 0.0
            for t in range(len(axes)):
                spreads[k, j] += axes[j, t] * _inner(scatters[k, t], axes[j])


@helper
def _settle_common_matrix(
    scatters: Floats, counts: Floats, mixture: Mixture, tol: float, itmax: float
) -> None:
    """Alternate between free volumes and their common shape and axes."""
    _, _, volumes, shapes, axes, _ = mixture
    size, p = shapes.shape
    pooled, spreads, steps, before = np.empty((p, p)), np.empty((size, p)), 0, np.inf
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


@helper
def _settle_common_axes(
    scatters: Floats, shapes: Floats, axes: Floats, spreads: Floats, tol: float, itmax: float
) -> None:
    """Alternate between free shapes and two majorising steps for their common axes."""
    size, p = shapes.shape
    pull, turns, tops = np.empty((p, p)), np.empty((p, p)), np.empty(size)
    for k in range(size):
        _copy(pull, scatters[k], 1.0)
        _decompose(pull, turns, spreads[k])
        tops[k] = math.sqrt(spreads[k, 0])
    steps, before = 0, np.inf
    while steps < itmax:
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


@kernel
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
def _is_regular(mixture: Mixture, letters: tuple[int, int, int], eps: float) -> bool:
    """Apply R's test for a singular covariance, which differs from model to model."""
    _, _, volumes, shapes, _, roots = mixture
    by_root = letters[0] == letters[1] == letters[2]
    for k in range(len(volumes)):
        least, most = np.inf, 0.0
        for j in range(shapes.shape[1]):
            size = roots[k, j, j] if by_root else math.sqrt(shapes[k, j])
            if not size > 0:
                return False
            least, most = min(least, size), max(most, size)
        if letters[2] == IDENTITY:
            if not (volumes[k] > eps and least * least > eps):
                return False
        elif not (least / (1 + most) > math.sqrt(eps) and (by_root or volumes[k] > eps)):
            return False
    return True


@kernel
def _maximise(
    columns: Floats,
    z: Floats,
    letters: tuple[int, int, int],
    control: Control,
    mixture: Mixture,
    is_first: bool,
) -> bool:
    """Update the parameters, and tell whether they are regular."""
    volume_is, shape_is, axes_are = letters
    eps, _, tol, _, itmax, equal_shares = control
    shares, means, volumes, shapes, axes, roots = mixture
    (p, n), size = columns.shape, len(z)
    counts, scatters, spreads = np.empty(size), np.zeros((size, p, p)), np.empty((size, p))
    for k in range(size):
        counts[k] = _scatter(columns, z[k], means[k], axes_are == IDENTITY, scatters[k])
        shares[k] = 1 / size if equal_shares else counts[k] / n
        if not counts[k] > _ROOT_EPSILON:
            return False

    if axes_are == IDENTITY:
        _spreads_along(scatters, axes[0], spreads)
    elif axes_are == VARYING:
        for k in range(size):
            if _factorise(scatters[k], roots[k]) < 1e-5:  # cross-products have lost digits
                roots[k][:] = 0.0
                _rotate_rows_into(roots[k], columns, z[k], means[k])
            _principal_axes(roots[k], axes[k], spreads[k])
    elif shape_is == VARYING:
        _settle_common_axes(scatters, shapes, axes[0], spreads, tol, itmax)
    elif volume_is == VARYING:
        _settle_common_matrix(scatters, counts, mixture, tol, itmax)
        _spreads_along(scatters, axes[0], spreads)
    else:
        for k in range(1, size):
            for j in range(p):
                add_multiple(scatters[0, j], 1.0, scatters[k, j])
        if _factorise(scatters[0], roots[0]) < 1e-5:
            roots[0][:] = 0.0
            for k in range(size):
                _rotate_rows_into(roots[0], columns, z[k], means[k])
        spreads[:] = 0.0
        _principal_axes(roots[0], axes[0], spreads[0])
    for k in range(1, size if axes_are == EQUAL else 0):
        _copy(axes[k], axes[0], 1.0)

    if shape_is == EQUAL and volume_is == VARYING:
        if axes_are == IDENTITY:
            _settle_shape(spreads, counts, volumes, shapes, tol, 1.0)
        elif axes_are == VARYING and is_first:
            _pool_shape(spreads, volumes, shapes)
        if axes_are != EQUAL:
            _settle_shape(spreads, counts, volumes, shapes, tol, itmax)
    else:
        volumes[:] = 1.0
        if shape_is == EQUAL:
            _pool_shape(spreads, volumes, shapes)
        total = 0.0
        for k in range(size):
            if shape_is == VARYING:
                _normalise(spreads[k], shapes[k])
            spread = _in_units_of(spreads[k], shapes[k])
            total, volumes[k] = total + spread, spread / (counts[k] * p)
        if volume_is == EQUAL:
            volumes[:] = total / (n * p)
    _set_roots(mixture)
    return _is_regular(mixture, letters, eps)
