"""Logarithms and powers with the bits of the C library, which R uses.

On some processors, numpy's own versions differ in the last bit. That can decide a tie in a tree,
or the sign of an eigenvector.
"""

import math

import numpy as np

from rparity.numerics.jit import kernel
from rparity.numerics.types import Array, Floats

_FUNCTIONS = ("log", "log2", "log10", "log1p", "exp", "expm1")


def of_each(function: str, values: Array) -> Floats:
    """Return one of `_FUNCTIONS` of each value.

    >>> of_each("log2", np.array([8.0, 0.0])).tolist()
    [3.0, -inf]
    """
    results = np.array(values, dtype=np.float64, order="C")
    _evaluate(_FUNCTIONS.index(function), results.reshape(-1))
    return results


def powers(bases: Array, exponents: Array) -> Floats:
    """Return each base to the power at the same place. A square is a product, as in R."""
    if np.all(exponents == 2):
        return bases * bases
    results = np.array(bases, dtype=np.float64, order="C")
    _raise(results.reshape(-1), np.array(exponents, dtype=np.float64).reshape(-1))
    return results


@kernel
def _evaluate(function: int, x: Floats) -> None:
    for i in range(len(x)):
        if function == 0:
            x[i] = math.log(x[i])
        elif function == 1:
            x[i] = math.log2(x[i])
        elif function == 2:
            x[i] = math.log10(x[i])
        elif function == 3:
            x[i] = math.log1p(x[i])
        elif function == 4:
            x[i] = math.exp(x[i])
        else:
            x[i] = math.expm1(x[i])


@kernel
def _raise(x: Floats, exponents: Floats) -> None:
    for i in range(len(x)):
        x[i] = x[i] * x[i] if exponents[i] == 2 else math.pow(x[i], exponents[i])
