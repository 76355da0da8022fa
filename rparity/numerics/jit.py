"""The decorators behind every compiled kernel.

Kernels never use ``fastmath``, so sums keep R's order and rounding. A kernel may call only kernels
of its own file, because numba's cache does not notice when a callee in another file changes.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on first use, cache it on disk and release the GIL while it runs."""
    try:
        return njit(function, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:  # a read-only install with no writable cache folder
        return njit(function, nogil=True, error_model="numpy")


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, which saves its Python wrapper and cache entry."""
    return njit(function, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
