"""``svd``: the singular value decomposition."""

import numpy as np

from rparity.base.eigen import NOT_FINITE
from rparity.numerics.linalg.singular import signed_svd, singular_values
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import as_count, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.result import Result, component


class Svd(Result):
    """The list that R's ``svd`` returns: the matrix is ``u @ diag(d) @ v.T``."""

    d: Floats  # (min(n, p),), decreasing
    u: Floats | None = component(optional=True, default=None)  # (n, nu)
    v: Floats | None = component(optional=True, default=None)  # (p, nv)


@r_function
def svd(x: Data, nu: int | None = None, nv: int | None = None, LINPACK: bool | None = None) -> Svd:
    """Take the singular value decomposition, as R's ``base::svd`` does, with R's signs.

    With at most 25 columns, or at most 25 rows, it has the very bits of CRAN's R.

    Parameters
    ----------
    x : DataFrame or matrix
        Of n rows and p columns.
    nu, nv : int, optional
        How many left and right singular vectors to keep. Both default to ``min(n, p)``.
    LINPACK : bool, optional
        Refused, as in R.

    Returns
    -------
    Svd
        With the singular values ``d``, and the vectors as the columns of ``u`` and ``v``. Note
        that numpy returns the transpose of ``v``.

    Examples
    --------
    >>> svd([[3, 0], [0, 4], [0, 0]]).d.tolist()
    [4.0, 3.0]
    """
    if LINPACK is not None:
        raise ValueError("the LINPACK argument has been defunct since R 3.1.0")
    data = as_data_matrix(x, refusal=NOT_FINITE)
    data.require_finite(NOT_FINITE)
    n, p = data.shape
    thin = require_extent(n, p)
    n_left = thin if nu is None else as_count(nu, "nu", least=0)
    n_right = thin if nv is None else as_count(nv, "nv", least=0)
    if not (n_left or n_right):
        return Svd(d=singular_values(data.values))
    if full := max(n_left, n_right) > thin:
        job = f"the full svd of {n:,} x {p:,} values"
        require_memory(16 * (n * n + p * p), job, f"Keep nu and nv at {thin} or below.")
    left, values, right = signed_svd(data.values, with_left=n_left > 0, full=full)
    return Svd(
        d=values,
        u=np.ascontiguousarray(left[:, :n_left]) if n_left else None,
        v=np.ascontiguousarray(right[:n_right].T) if n_right else None,
    )


def require_extent(n: int, p: int) -> int:
    """Refuse an empty matrix with R's words; return the number of its singular values."""
    if not (n and p):
        raise ValueError(f"a dimension is zero: 'x' has {n} rows and {p} columns")
    return min(n, p)
