"""R runs on the libraries that CRAN ships, and Python on those that users have."""

import numpy as np
from scipy.linalg.blas import ddot

from conformance.harness.live_r import r

# Summed from the left, each 1 is lost beside the first number. A vectorised BLAS keeps some.
TERMS = np.array([2.0**53, *[1.0] * 255])


def test_r_has_the_reference_blas_and_lapack():
    assert "cmeel" in r("normalizePath(La_library())")[0]
    assert r("c(2^53, rep(1, 255)) %*% matrix(1, 256, 2)")[0] == 2.0**53


def test_numpy_and_scipy_keep_their_own_beside_r():
    r("svd(diag(2))")
    assert TERMS @ np.ones(256) > 2.0**53
    assert ddot(TERMS, np.ones(256)) > 2.0**53
