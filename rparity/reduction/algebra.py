"""Two ways to do the same matrix algebra: quickly, or with R's bits where rounding would show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rparity.numerics.extended import column_sums
from rparity.numerics.linalg.elimination import log_determinant, solved
from rparity.numerics.linalg.products import product
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.linalg.symmetric import symmetric_eigen
from rparity.numerics.types import Floats

_NEGLIGIBLE = np.sqrt(np.finfo(np.float64).eps)  # a singular value, as a share of the largest


@dataclass(frozen=True, slots=True)
class Algebra:
    eigen: Callable[[Floats], tuple[Floats, Floats]]  # of a symmetric matrix, largest first
    svd: Callable[[Floats], Any]  # thin
    solve: Callable[[Floats, Floats], Any]
    pseudo_solve: Callable[[Floats, Floats], Any]  # the same for a matrix of full rank
    product: Callable[[Floats, Floats], Floats]
    log_determinant: Callable[[Floats], Any]  # its modulus and its sign
    row_sums: Callable[[Floats], Floats]


def _falling_eigen(square: Floats) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(square)
    return values[::-1].copy(), vectors[:, ::-1]


def pseudo_inverse(matrix: Floats, algebra: Algebra) -> Floats:
    left, sizes, right = algebra.svd(matrix)
    kept = sizes > _NEGLIGIBLE * sizes[0]
    return algebra.product(right[kept].T, (1 / sizes[kept])[:, None] * left.T[kept])


QUICK: Algebra = Algebra(
    eigen=_falling_eigen,
    svd=lambda matrix: np.linalg.svd(matrix, full_matrices=False),
    solve=np.linalg.solve,
    pseudo_solve=np.linalg.solve,
    product=np.matmul,
    log_determinant=lambda square: np.linalg.slogdet(square)[::-1],
    row_sums=lambda matrix: matrix.sum(axis=1),
)
AS_IN_R: Algebra = Algebra(
    eigen=symmetric_eigen,
    svd=signed_svd,
    solve=solved,
    pseudo_solve=lambda a, b: product(pseudo_inverse(a, AS_IN_R), b),
    product=product,
    log_determinant=log_determinant,
    row_sums=lambda matrix: column_sums(matrix.T),
)
