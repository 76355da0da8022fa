"""Products and eliminations have the bits of R's."""

import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from conformance.harness.live_r import r, to_r
from rparity.numerics.linalg.elimination import cholesky, log_determinant, solved
from rparity.numerics.linalg.products import cross_product, product, transposed_cross_product

RNG = np.random.default_rng(0)


def agrees(ours, code, a, b=None):
    theirs = r(f"function(a, b) {code}")(to_r(a), to_r(b))
    assert_array_equal(np.ravel(ours, "F"), list(theirs))


@pytest.mark.parametrize("m, k, q", [(1, 9, 1), (1, 5, 3), (7, 1, 2), (40, 203, 300), (5000, 6, 1)])
def test_products(m, k, q):
    a, b = RNG.normal(size=(m, k)), RNG.normal(size=(k, q))
    agrees(product(a, b), "a %*% b", a, b)
    agrees(cross_product(a), "crossprod(a)", a)
    agrees(cross_product(a.T, b), "crossprod(t(a), b)", a, b)
    agrees(transposed_cross_product(b), "tcrossprod(a)", b)
    agrees(transposed_cross_product(a, b.T), "tcrossprod(a, t(b))", a, b)


@pytest.mark.parametrize("n", [1, 2, 7, 64, 150])
def test_eliminations(n):
    a, b = RNG.normal(size=(n, n)), RNG.normal(size=(n, 3))
    agrees(solved(a, b), "solve(a, b)", a, b)
    agrees(solved(a, np.eye(n)), "solve(a)", a)
    modulus, sign = log_determinant(a)
    agrees(sign * math.exp(modulus), "det(a)", a)
    agrees(cholesky(a.T @ a), "chol(a)", a.T @ a)


def test_singular_matrices_are_refused_with_the_place():
    ones = np.ones((3, 3))
    with pytest.raises(ValueError, match=r"U\[2,2\] = 0"):
        solved(ones, ones)
    with pytest.raises(ValueError, match="minor of order 2"):
        cholesky(ones)
    assert log_determinant(ones) == (-math.inf, 1)
