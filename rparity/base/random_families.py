"""``rexp``, ``rgamma``, ``mvrnorm`` and other draws on R's own stream."""

from typing import Any

import numpy as np

from rparity.base.eigen import eigen
from rparity.base.maths import exp
from rparity.base.matrix_algebra import chol
from rparity.base.random import rnorm, sample
from rparity.base.shapes import drop
from rparity.numerics.linalg.products import product
from rparity.numerics.memory import require_memory
from rparity.numerics.rejection_sampling import betas, binomials, exponentials, gammas, poissons
from rparity.numerics.types import Data, Floats, Ints
from rparity.values.arguments import as_count, r_function
from rparity.values.vectors import RArray, read

_POSITIVE = float(np.finfo(float).tiny), float(np.finfo(float).max)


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
    rates = _recycled(n, rate, "rate", *_POSITIVE)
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


def rgamma(n: int | Data, shape: Data, rate: Data = 1, scale: Data = None) -> Floats:
    """Return R's ``rgamma`` (Ahrens and Dieter 1974 and 1982). `scale` is ``1 / rate``."""
    scales = 1 / _recycled(n, rate, "rate", *_POSITIVE)
    if scale is not None:
        if (scales != 1).any():
            raise ValueError("specify 'rate' or 'scale' but not both")
        scales = _recycled(n, scale, "scale", *_POSITIVE)
    return scales * gammas(_recycled(n, shape, "shape", *_POSITIVE), rnorm)


def rchisq(n: int | Data, df: Data) -> Floats:
    """Return R's ``rchisq``."""
    return 2 * gammas(_recycled(n, df, "df", *_POSITIVE) / 2, rnorm)


def rt(n: int | Data, df: Data) -> Floats:
    """Return R's ``rt``, for finite degrees of freedom."""
    return gammas(_recycled(n, df, "df", *_POSITIVE) / 2, rnorm, for_t=True)


def rbeta(n: int | Data, shape1: Data, shape2: Data) -> Floats:
    """Return R's ``rbeta`` (Cheng 1978)."""
    first = _recycled(n, shape1, "shape1", 1e-8, 1e8)
    return betas(first, _recycled(n, shape2, "shape2", 1e-8, 1e8))


def rlnorm(n: int | Data, meanlog: Data = 0, sdlog: Data = 1) -> Floats:
    """Return R's ``rlnorm``."""
    return exp(rnorm(n, meanlog, sdlog))


def rmultinom(n: int, size: int, prob: Data) -> Any:
    """Return R's ``rmultinom``: `n` columns of counts, each of which adds up to `size`."""
    given, size = read(prob).as_vector(), as_count(size, "size", least=0)
    chances = _recycled(given.data.size, given, "prob", 0, _POSITIVE[1])
    if not chances.any():
        raise ValueError("no positive probabilities")
    remaining = np.cumsum(chances[::-1])[::-1]
    counts = np.zeros((len(chances), as_count(n, "n", least=0)))
    for column in counts.T:
        for k in np.flatnonzero(chances):
            left, share = size - column.sum(keepdims=True), chances[k] / remaining[k]
            column[k] = (binomials(left, np.array([share])) if share < 1 else left)[0]
    return RArray("integer", counts, (given.names[0], None)).write()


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


def rmnorm(n: int = 1, mean: Data = 0, varcov: Data = None) -> Any:
    """Return mnormt's ``rmnorm``: `n` rows from a multivariate normal distribution."""
    if varcov is None:
        raise TypeError('argument "varcov" is missing, with no default')
    root = read(chol(varcov))
    p, means = len(root.data), read(mean).numbers().ravel("F")
    if len(means) not in (1, p):
        raise ValueError(f"incompatible arguments: {len(means)} means for {p} variables")
    drawn = product(rnorm(as_count(n, "n", least=1) * p).reshape(-1, p), root.data) + means
    return drop(RArray("double", drawn, (None, root.names[1])).write())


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
