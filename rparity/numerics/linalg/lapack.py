"""Direct calls of the LAPACK that scipy ships, and a hold on the BLAS's own threads."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

import numpy as np

from rparity.numerics.types import Array

_TRIFLING, _WORTH_BLAS_THREADS = 1e4, 2e8

_holders = 0
_holders_lock = threading.Lock()
_limiter: Any = None


def lapack(routine: str, *arguments: str | int | float | Array) -> None:
    """Call a routine without the GIL. Matrices must be in Fortran order; ``info`` is added."""
    info = np.zeros(1, np.int32)
    held = [_by_reference(argument) for argument in (*arguments, info)]
    _routine(routine, len(held))(*(array.ctypes.data for array in held))
    if info[0]:
        raise ValueError(f"error code {info[0]} from Lapack routine '{routine}'")


@contextmanager
def one_blas_thread(*, with_scipy: bool = False) -> Iterator[None]:
    """Keep each product on the thread that asks for it.

    The BLAS's threads wait for each other by spinning, so a run of small products slows tenfold
    whenever another program wants a core. The limit is lifted when its last holder leaves.
    `with_scipy` first loads the second BLAS that scipy brings, so that it is limited too.
    """
    global _holders, _limiter
    if with_scipy:
        import_module("scipy.linalg")
    with _holders_lock:
        if not _holders:
            _limiter = _libraries("scipy.linalg" in sys.modules).limit(limits=1)
        _holders += 1
    try:
        yield
    finally:
        with _holders_lock:
            _holders -= 1
            if not _holders:
                _limiter.restore_original_limits()


def blas_threads_for(work: float) -> AbstractContextManager[None]:
    """Hold scipy's LAPACK to one thread, unless its `work` in products is trifling or large."""
    is_middling = _TRIFLING < work < _WORTH_BLAS_THREADS
    return one_blas_thread(with_scipy=True) if is_middling else nullcontext()


@cache
def _libraries(with_scipy: bool) -> Any:
    """Find the loaded BLAS libraries."""
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    return ThreadpoolController().select(user_api="blas")


@cache
def _cython_lapack() -> Any:
    """Load this one module of ``scipy.linalg``. The others take ten times as long to import."""
    name = "scipy.linalg.cython_lapack"
    if "scipy.linalg" in sys.modules:
        return import_module(name)
    folders = [str(Path(folder, "linalg")) for folder in import_module("scipy").__path__]
    spec: Any = PathFinder.find_spec(name, folders)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.modules.pop(name, None)  # so that a later import still binds it to its package
    return module


@cache
def _routine(name: str, n_arguments: int) -> Any:
    capsule = _cython_lapack().__pyx_capi__[name]
    label_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
    unwrap = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    label = label_of(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    address = unwrap(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, label)
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * n_arguments)(address)


def _by_reference(argument: str | int | float | Array) -> Array:
    if isinstance(argument, np.ndarray):
        if not (argument.flags.f_contiguous and argument.flags.writeable):
            raise TypeError("LAPACK needs writable arrays in Fortran order")
        return argument
    kind = "S1" if isinstance(argument, str) else np.int32 if isinstance(argument, int) else None
    return np.array([argument], dtype=kind)
