"""``rexp``, ``rpois``, ``rbinom``, ``mvrnorm`` and ``rmvnorm``, on R's own stream."""

from typing import Any

import numpy as np

from rparity.base.eigen import eigen
from rparity.base.random import rnorm, sample
from rparity.numerics.linalg.products import product
from rparity.numerics.memory import require_memory
from rparity.numerics.rejection_sampling import binomials, exponentials, poissons
from rparity.numerics.types import Data, Floats, Ints
from rparity.values.arguments import as_count, r_function
from rparity.values.vectors import RArray, read


@r_function
def rexp(n: int | Data, rate: float | Data = 1) -> Floats:
    """Draw exponential numbers, as R's ``stats::rexp`` does (Ahrens and Dieter 1972).

    Parameters
    ----------
    n : int
        How many numbers to draw. A vector stands for its length.
    rate : float or vector
        One divided by the mean. A vector is recycled.

    Returns
    -------
    array

    Examples
    --------
    >>> from rparity import set_seed
    >>> set_seed(1)
    >>> rexp(2).round(4).tolist()
    [0.7552, 1.1816]
    """
    rates = _recycled(n, rate, "rate", np.finfo(float).tiny, np.finfo(float).max)
    return 1 / rates * exponentials(len(rates))


@r_function
def rpois(n: int | Data, lambda_: float | Data) -> Ints:
    """Draw Poisson counts, as R's ``stats::rpois`` does (Ahrens and Dieter 1982).

    Parameters
    ----------
    n : int
        How many counts to draw. A vector stands for its length.
    lambda_ : float or vector
        The mean. A vector is recycled.

    Returns
    -------
    array

    Examples
    --------
    >>> from rparity import set_seed
    >>> set_seed(1)
    >>> rpois(4, 3).tolist()
    [2, 2, 3, 5]
    """
    return poissons(_recycled(n, lambda_, "lambda_", 0, 2**31), rnorm).astype(np.int64)


@r_function
def rbinom(n: int | Data, size: int | Data, prob: float | Data) -> Ints:
    """Draw binomial counts, as R's ``stats::rbinom`` does (Kachitvichyanukul and Schmeiser 1988).

    Parameters
    ----------
    n : int
        How many counts to draw. A vector stands for its length.
    size : int or vector
        The number of trials. A vector is recycled.
    prob : float or vector
        The chance of success in each trial. A vector is recycled.

    Returns
    -------
    array

    Examples
    --------
    >>> from rparity import set_seed
    >>> set_seed(1)
    >>> rbinom(4, 10, 0.5).tolist()
    [4, 4, 5, 7]
    """
    sizes = _recycled(n, size, "size", 0, 2**31 - 2)
    if (sizes % 1).any():
        raise ValueError("invalid arguments: 'size' must hold whole numbers")
    return binomials(sizes, _recycled(n, prob, "prob", 0, 1)).astype(np.int64)


@r_function
def mvrnorm(n: int = 1, mu: Data = None, Sigma: Data = None, tol: float = 1e-6) -> Any:
    """Draw rows from a multivariate normal distribution, as R's ``MASS::mvrnorm`` does.

    Parameters
    ----------
    n : int
        How many rows to draw.
    mu : vector
        The means.
    Sigma : matrix
        The covariances.
    tol : float
        How far below zero an eigenvalue of `Sigma` may lie, as a share of the largest.

    Returns
    -------
    array or DataFrame
        It has `n` rows, but is a vector if `n` is 1.

    Examples
    --------
    >>> mvrnorm(5, [0, 0], np.eye(2)).shape
    (5, 2)
    """
    means, count = read(mu).as_vector(), as_count(n, "n", least=1)
    roots, vectors = _spectrum(Sigma, means.data.size, tol)
    normals = rnorm(count * len(roots)).reshape(len(roots), count)
    drawn = (means.numbers()[:, None] + product(vectors * roots, normals)).T
    names = means.names[0] or read(Sigma).names[0]
    return (
        RArray("double", drawn[0], (names,))
        if count == 1
        else RArray("double", drawn, (None, names))
    ).write()


def rmvnorm(n: int, mean: Data = None, sigma: Data = None) -> Any:
    """Return mvtnorm's ``rmvnorm``: `n` rows from a multivariate normal distribution."""
    means = read(np.zeros(len(sigma)) if mean is None else mean).as_vector()
    roots, vectors = _spectrum(
        np.eye(means.data.size) if sigma is None else sigma, means.data.size, 1.5e-8
    )
    normals = rnorm(as_count(n, "n", least=1) * len(roots)).reshape(-1, len(roots))
    drawn = product(normals, product(vectors, vectors.T * roots[:, None]).T) + means.numbers()
    return RArray("double", drawn, (None, means.names[0])).write()


def sample_int(n: int, size: int | None = None, replace: bool = False, prob: Data = None) -> Ints:
    """Return R's ``sample.int``."""
    return sample(as_count(n, "n", least=1), size, replace, prob)


def _spectrum(covariance: Data, p: int, tol: float) -> tuple[Floats, Floats]:
    """Return the square roots of a covariance matrix's eigenvalues, and its eigenvectors."""
    matrix = read(covariance).numbers()
    if matrix.size != p * p:
        raise ValueError(f"incompatible arguments: {p} means need a {p} by {p} covariance matrix")
    found = eigen(matrix.reshape(p, p), symmetric=True)
    if (found.values < -tol * abs(found.values[0])).any():
        raise ValueError("'Sigma' is not positive definite")
    return np.sqrt(np.maximum(found.values, 0)), np.asarray(found.vectors)


def _recycled(n: Data, parameter: Data, name: str, least: float, most: float) -> Floats:
    count = as_count(n, "n", least=0) if np.size(n) == 1 else int(np.size(n))
    require_memory(32 * count, f"drawing {count:,} numbers", "Draw fewer.")
    values = read(parameter).numbers().ravel("F")
    if not (values.size and ((values >= least) & (values <= most)).all()):
        raise ValueError(f"invalid arguments: '{name}' must lie between {least:.3g} and {most:.3g}")
    return np.tile(values, count // values.size + 1)[:count]
