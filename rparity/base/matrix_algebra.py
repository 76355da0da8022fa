"""Matrices: ``sweep``, ``outer``, ``crossprod``, ``solve`` and the triangles."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rparity.base.operators import matmul, multiply, subtract
from rparity.base.shapes import t
from rparity.numerics.linalg.elimination import cholesky, log_determinant, solved
from rparity.numerics.linalg.products import cross_product
from rparity.numerics.types import Bools, Floats
from rparity.values.arguments import as_count
from rparity.values.vectors import RArray, read


def sweep(x: Any, MARGIN: int, STATS: Any, FUN: Callable[..., Any] = subtract) -> Any:
    """Return R's ``sweep``: by default, `x` less a value for each row (1) or column (2).

    >>> sweep(np.array([[1.0, 10.0], [3.0, 30.0]]), 2, [1, 10]).tolist()
    [[0.0, 0.0], [2.0, 20.0]]
    """
    margin, statistics = as_count(MARGIN, "MARGIN"), read(STATS)
    if np.ndim(x) != 2 or margin not in (1, 2):
        raise ValueError("sweep takes a matrix or a data frame, and a MARGIN of 1 or 2")
    recycled = statistics.take(np.arange(np.size(x)) % max(statistics.data.size, 1)).data
    spread = recycled.reshape(np.shape(x), order="F" if margin == 1 else "C")
    return FUN(x, RArray(statistics.mode, spread, (None, None)).write())


def outer(X: Any, Y: Any, FUN: Callable[..., Any] = multiply) -> Any:
    """Return R's ``outer`` of two vectors. `FUN` is called once, on all the pairs.

    >>> outer([1, 2], [10, 20]).tolist()
    [[10, 20], [20, 40]]
    """
    a, b = read(X), read(Y)
    if a.is_matrix or b.is_matrix:
        raise TypeError("outer takes two vectors")
    shape = a.data.size, b.data.size
    rows, columns = (places.ravel("F") for places in np.indices(shape))
    cells = read(FUN(a.take(rows).write(), b.take(columns).write()))
    return RArray(cells.mode, cells.flat.reshape(shape, order="F"), a.names + b.names).write()


def crossprod(x: Any, y: Any = None) -> Any:
    """Return R's ``crossprod``: ``t(x) %*% y``."""
    if y is None:
        names = read(t(x)).names[0]
        return RArray("double", cross_product(read(t(t(x))).numbers()), (names, names)).write()
    return matmul(t(x), y)


def tcrossprod(x: Any, y: Any = None) -> Any:
    """Return R's ``tcrossprod``: ``x %*% t(y)``."""
    return matmul(t(t(x)), t(x if y is None else y))


def solve(a: Any, b: Any = None) -> Any:
    """Return R's ``solve``: the x of ``a %*% x = b``, or the inverse of `a`.

    >>> solve(np.diag([2.0, 4.0]), [1, 1]).tolist()
    [0.5, 0.25]
    """
    matrix = read(a)
    if np.linalg.cond(_square(a), 1) > 1 / np.finfo(np.float64).eps:
        raise ValueError("system is computationally singular")
    rows, columns = matrix.names
    right = RArray("double", np.eye(len(matrix.data)), (None, rows)) if b is None else read(b)
    solution = solved(matrix.numbers(), right.numbers().reshape(len(right.data), -1))
    solution = solution.reshape(right.data.shape)
    return RArray("double", solution, (columns, *right.names[1:])).write()


def det(x: Any) -> np.float64:
    """Return R's ``det``."""
    modulus, sign = log_determinant(_square(x))
    return np.float64(sign * math.exp(modulus))


def chol(x: Any) -> Any:
    """Return R's ``chol``: the upper triangle whose cross product is `x`."""
    return RArray("double", cholesky(_square(x)), read(x).names).write()


def backsolve(r: Any, x: Any, *, upper_tri: bool = True, transpose: bool = False) -> Any:
    """Return R's ``backsolve``: the solution of a triangular system, with no names."""
    from scipy.linalg import solve_triangular

    triangle, given = _square(r), read(x).numbers()
    if len(given) != len(triangle):
        raise ValueError(f"'x' has {len(given)} rows, but the triangle has {len(triangle)}")
    if not np.diag(triangle).all():
        raise ValueError("singular matrix in 'backsolve': its diagonal has a zero")
    return solve_triangular(triangle, given, int(transpose), not upper_tri, check_finite=False)


def ginv(X: Any) -> Any:
    """Return MASS's ``ginv``: the Moore-Penrose inverse."""
    return np.linalg.pinv(read(X).numbers(), math.sqrt(np.finfo(np.float64).eps))


def norm(x: Any, type: str = "O") -> np.float64:
    """Return R's ``norm`` of a matrix."""
    values, letter = read(x).numbers(), type[0].upper()
    orders: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2}
    values = values.reshape(len(values), -1)
    return np.float64(
        np.abs(values).max() if letter == "M" else np.linalg.norm(values, orders[letter])
    )


def toeplitz(x: Any) -> Any:
    """Return R's ``toeplitz``: the symmetric matrix with constant diagonals and this first row."""
    vector = read(x)
    places = np.arange(vector.data.size)
    return RArray(vector.mode, vector.flat[np.abs(places[:, None] - places)], (None, None)).write()


def kronecker(X: Any, Y: Any) -> Any:
    """Return R's ``kronecker`` product."""
    return np.kron(
        *(np.reshape(side.numbers(), (len(side.data), -1)) for side in map(read, (X, Y)))
    )


def _square(x: Any) -> Floats:
    matrix = read(x)
    if not matrix.is_matrix or len(matrix.data) != matrix.data.shape[1]:
        raise ValueError("'a' must be square")
    return matrix.numbers()


def lower_tri(x: Any, diag: bool = False) -> Bools:
    """Return R's ``lower.tri``: a mask of the cells below the diagonal."""
    n, p = np.shape(x) if np.ndim(x) == 2 else (np.size(x), 1)
    return np.tri(n, p, k=0 if diag else -1, dtype=bool)


def upper_tri(x: Any, diag: bool = False) -> Bools:
    """Return R's ``upper.tri``."""
    return ~lower_tri(x, diag=not diag)
