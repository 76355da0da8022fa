"""``eigen``: the eigenvalues and eigenvectors of a square matrix."""

import numpy as np

from rparity.numerics.linalg.symmetric import symmetric_eigen, symmetric_eigenvalues
from rparity.numerics.types import Array, Data, Floats
from rparity.values.arguments import as_flag, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.result import Result

NOT_FINITE = "infinite or missing values in 'x'"
_SYMMETRY = 100 * np.finfo(np.float64).eps


class Spectrum(Result):
    """The plain list that R's ``eigen`` returns with ``only.values``."""

    values: Array  # (n,), decreasing; by modulus if the matrix is not symmetric
    vectors: Array | None


class Eigen(Spectrum):
    """R's ``eigen`` object."""

    r_class = ("eigen",)

    vectors: Array  # (n, n); a unit column for each value

    def format(self, digits: int = 7) -> str:
        return f"eigen() decomposition\n{super().format(digits)}"


@r_function
def eigen(
    x: Data, symmetric: bool | None = None, only_values: bool = False, EISPACK: bool = False
) -> Spectrum:
    """Decompose a square matrix, as R's ``base::eigen`` does.

    For a symmetric matrix of up to 1,000 rows, the vectors have the signs of CRAN's R on x86-64.
    Otherwise the sign of each is free.

    Parameters
    ----------
    x : square DataFrame or matrix
        The matrix to decompose.
    symmetric : bool, optional
        If true, only the lower triangle is read. By default the matrix is tested.
    only_values : bool
        Skip the vectors.
    EISPACK : bool
        Ignored, as in R.

    Returns
    -------
    Eigen
        With ``values`` (largest first) and ``vectors`` (one in each column). Both are complex if
        any value is.

    Examples
    --------
    >>> eigen([[2, 1], [1, 2]]).values.tolist()
    [3.0, 1.0]
    """
    data = as_data_matrix(x, refusal=NOT_FINITE)
    n, p = data.shape
    if not n:
        raise ValueError("0 x 0 matrix")
    if n != p:
        raise ValueError(f"non-square matrix in 'eigen' (got {n} rows and {p} columns)")
    data.require_finite(NOT_FINITE)
    square = data.values
    symmetric = _is_symmetric(square) if symmetric is None else as_flag(symmetric, "symmetric")
    if as_flag(only_values, "only_values"):
        values = symmetric_eigenvalues(square) if symmetric else np.linalg.eigvals(square)
        return Spectrum(values=values if symmetric else values[_by_modulus(values)], vectors=None)
    if symmetric:
        values, vectors = symmetric_eigen(square)
        return Eigen(values=values, vectors=vectors)
    values, vectors = np.linalg.eig(square)
    order = _by_modulus(values)
    return Eigen(values=values[order], vectors=vectors[:, order])


def _by_modulus(values: Array) -> Array:
    return np.argsort(-np.abs(values), kind="stable")


def _is_symmetric(square: Floats) -> bool:
    """Apply R's ``isSymmetric``: a loose test of the outer rows, then a tight one of the whole."""
    outer = {0, 1 % len(square), -2 % len(square), len(square) - 1}
    if not all(_all_equal(square[i], square[:, i], 8 * _SYMMETRY) for i in outer):
        return False
    return _all_equal(square, square.T, _SYMMETRY)


def _all_equal(target: Floats, current: Floats, tolerance: float) -> bool:
    """Apply R's ``all.equal``: the mean relative difference of the entries that differ."""
    differ = target != current
    if not differ.any():
        return True
    size = np.abs(target[differ]).mean()
    gap = np.abs(target[differ] - current[differ]).mean()
    return bool(gap <= tolerance * (size if size > tolerance else 1))
