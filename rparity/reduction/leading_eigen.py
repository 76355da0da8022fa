"""The first axes of classical scaling for many objects, without ever forming their square."""

from collections.abc import Callable

import numpy as np

from rparity.numerics.jit import kernel
from rparity.numerics.linalg.lapack import one_blas_thread
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Floats

_DISTINCT = 1e-12  # of two eigenvalues, as a share of the sum of all


def leading_eigen(pairs: Floats, n: int, k: int, trace: float) -> tuple[Floats, Floats]:
    """Return the `k` largest eigenvalues and their vectors, for the distances of a `Dist`.

    The matrix is minus half the doubly centred squares, and `trace` is its trace. Each vector's
    largest entry is positive.
    """
    if not trace:
        return np.zeros(k), np.eye(n, k)
    blocks, generator = split_range(n - 1, len(pairs)), np.random.default_rng(0)

    def times(vector: Floats) -> Floats:
        x = vector - vector.mean()
        y = sum(map_tasks(lambda rows: _times_squares(pairs, x, *rows), blocks, work=len(pairs)))
        return (y - np.mean(y)) * (-0.5 / trace)

    def times_the_rest(vector: Floats) -> Floats:
        return times(vector) - vectors @ (values * (vector @ vectors))

    with one_blas_thread(with_scipy=True):
        values, vectors = _largest(times, k, generator.uniform(-1, 1, n))
        while True:  # Lanczos's method can miss a copy of a repeated eigenvalue
            value, vector = _largest(times_the_rest, 1, generator.uniform(-1, 1, n))
            if value[0] <= max(np.sort(values)[-k], 0) + _DISTINCT:
                break
            values, vectors = np.append(values, value), np.hstack([vectors, vector])
    order = np.argsort(-values)[:k]
    values, vectors = values[order] * trace, vectors[:, order]
    return values, vectors * np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(k)])


def _largest(times: Callable[[Floats], Floats], k: int, start: Floats) -> tuple[Floats, Floats]:
    """Run ARPACK on the matrix plus 1, so that it does not try to refine a zero."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    shifted = LinearOperator((len(start), len(start)), lambda x: times(x) + x, dtype=np.float64)
    values, vectors = eigsh(shifted, k, which="LA", v0=start, ncv=max(2 * k + 1, 12), tol=1e-15)
    return values - 1, vectors


@kernel
def _times_squares(pairs: Floats, x: Floats, start: int, end: int) -> Floats:
    """Return what the pairs of objects `start` to `end` add to the squared distances times `x`."""
    n = len(x)
    y, terms = np.zeros(n), np.empty(n)
    for i in range(start, end):
        row, later, sums, own = pairs[i * (2 * n - i - 1) // 2 :], x[i + 1 :], y[i + 1 :], x[i]
        for j in range(len(later)):
            sums[j] += row[j] * row[j] * own
            terms[j] = row[j] * row[j] * later[j]
        count = len(later)
        while count > 1:  # by halves, which vectorises where a running sum does not
            upper, count = terms[count - count // 2 : count], count - count // 2
            for j in range(len(upper)):
                terms[j] += upper[j]
        y[i] += terms[0]
    return y
