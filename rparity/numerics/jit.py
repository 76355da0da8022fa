"""Kernels: plain Python functions that numba compiles once that pays.

A `kernel` runs as it stands while its work is small, so a short script never waits for numba. It
is compiled, or loaded from the cache, as soon as plain Python would take longer than that does.
``RPARITY_KERNELS=plain`` or ``compiled`` forces either tier. Without numba, all run plain.

The work is judged by the sizes of the arguments and by the time that earlier calls took. Call a
kernel that does much more than read its arguments through `threads.run_task` or
`threads.map_tasks`, whose ``work`` counts too, and which let Ctrl-C stop it.

Both tiers give the same bits, and neither warns, if a kernel keeps to these rules.

- Write scalar loops over float64, int64 and bool arrays. Pass C-ordered, writable arrays: each
  other kind is compiled again.
- Use no library sums or products (``sum``, ``np.dot``, ``@``, ``mean``), whose order differs, and
  no ``**``: multiply, or call ``math.pow``. There is no ``fastmath``, so sums keep their order.
- ``dot``, ``add_multiple`` and the other loops of ``numerics/intrinsics.py`` keep that order, and
  are quick in the plain tier too. So is any short inner loop that is `vectorised`. A loop whose
  steps depend on each other can be `entrywise`.
- Compiling is paid by the statement, and again for each helper that a statement is nested in. A
  branch on whether an argument is None is compiled only for the calls that take it.
- Take ``sqrt``, ``exp``, ``log`` and ``pow`` as ``math.sqrt`` and so on, not from numpy, whose own
  versions round otherwise. In a kernel they give NaN or Inf and never raise.
- A divisor that can be zero must be a numpy number: an array's entry, a float argument, what was
  computed from one, or ``np.float64(count)``. Python's own ``0`` and ``0.0`` raise.
- Add a comparison only to a number (``count += a < b``). Never add two of them, or put ``-`` or
  ``~`` before one.
- Integers must not overflow. Use ``np.uint64(i)`` only as an index, where it spares the compiled
  test for a negative one, and do no arithmetic on it. No index may lie outside its array.
- Call only kernels and helpers of the same file, and those of ``numerics/intrinsics.py``: numba's
  cache does not notice when a callee in another file changes.
"""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any, TypeVar, cast

import numpy as np

from rparity.numerics.interrupts import keep_interrupts

Function = TypeVar("Function", bound=Callable[..., Any])

# Rough times, in seconds.
_PLAIN_STEP = 150e-9  # one step of `work`, which takes a nanosecond when compiled
_PLAIN_CELL = 500e-9  # for each entry of the arguments
_STARTING_NUMBA = 0.3
_COMPILING = 1.5
_LONGEST_SILENCE = 0.5  # for one job; compiling takes longer, but says so and is done only once

_helpers: set[Callable[..., Any]] = set()
_lowerings: dict[Callable[..., Any], Callable[..., Any]] = {}
_twins: dict[Callable[..., Any], Callable[..., Any]] = {}
_inlined: set[Callable[..., Any]] = set()
_entrywise: set[Callable[..., Any]] = set()
_building = threading.RLock()


def kernel(function: Function) -> Function:
    """Run `function` plain or compiled, by the module's rules. Compiled, it releases the GIL."""
    return cast(Function, Kernel(function))


def helper(function: Function) -> Function:
    """Mark a function that only kernels call, which saves its Python wrapper and cache entry."""
    _helpers.add(function)
    return function


def inlined(function: Function) -> Function:
    """Mark a helper of a hot loop that neither makes an array nor gets a new one from a callee.

    It is compiled into its callers, and does not count the references to its arrays and their
    slices. That counting can take longer than its work.
    """
    _inlined.add(function)
    return helper(function)


def intrinsic(lowering: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a helper as the plain twin of `lowering`, which writes LLVM for numba."""

    def register(twin: Function) -> Function:
        _lowerings[twin], _twins[twin] = lowering, twin
        return twin

    return register


def vectorised(twin: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a helper whose plain tier is `twin`: numpy code for the same sums in the same order."""

    def register(loop: Function) -> Function:
        _twins[loop] = twin
        return helper(loop)

    return register


def entrywise(function: Function) -> Function:
    """Let the plain tier pass arrays as memoryviews, whose entries are Python's quicker numbers.

    The function and its callees may take only single entries and one-way slices of them. Unlike
    numpy's numbers, such an entry raises as a divisor if it is zero.
    """
    _entrywise.add(function)
    return function


class _Job(threading.local):
    work = 0.0


_job = _Job()


@contextmanager
def expecting(work: float) -> Iterator[None]:
    """Tell the kernels that this thread calls how many steps their whole job takes."""
    outer, _job.work = _job.work, max(_job.work, work)
    try:
        yield
    finally:
        _job.work = outer


@contextmanager
def aside() -> Iterator[None]:
    """Do a small part of a large job, so that its kernels are not compiled for the job's sake."""
    outer, _job.work = _job.work, 0.0
    try:
        yield
    finally:
        _job.work = outer


def is_watched() -> bool:
    """Tell whether a person sees the output as it comes: in a terminal or a notebook."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


class Kernel:
    """A function and the choice of its tier."""

    numba_is_running = False
    all_plain_seconds = 0.0

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function = function
        self.plain_seconds = 0.0
        self.dispatcher: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if self.dispatcher is not None:
            return self.dispatcher(*arguments)
        if self._compiling_pays(arguments) and _has_numba():
            self.dispatcher, Kernel.numba_is_running = compiled(self), True
            return self.dispatcher(*arguments)
        start = time.thread_time()
        with np.errstate(all="ignore"):
            outcome = plain(self)(*map(_with_numpy_floats, arguments))
        seconds = time.thread_time() - start
        self.plain_seconds += seconds
        Kernel.all_plain_seconds += seconds
        return _with_python_scalars(outcome)

    def _compiling_pays(self, arguments: tuple[Any, ...]) -> bool:
        if tier := os.environ.get("RPARITY_KERNELS"):
            if tier not in ("plain", "compiled"):
                raise ValueError(f"RPARITY_KERNELS must be plain or compiled (got {tier!r})")
            return tier == "compiled"
        expected = expected_seconds(arguments)
        if self._is_cached:
            return Kernel.numba_is_running or Kernel.all_plain_seconds + expected > _STARTING_NUMBA
        return expected > _LONGEST_SILENCE or self.plain_seconds + expected > _COMPILING

    @cached_property
    def _is_cached(self) -> bool:
        """Look where numba usually keeps this kernel, without importing it."""
        source = Path(self.function.__code__.co_filename)
        index = f"{source.stem}.{self.function.__name__}-*.nbi"
        if folder := os.environ.get("NUMBA_CACHE_DIR"):
            return any(Path(folder).glob(f"{source.parent.name}_*/{index}"))
        return any(source.with_name("__pycache__").glob(index))


def may_run_plain(work: float) -> bool:
    """Tell whether a job of so many steps may stay in Python, where threads only hinder it."""
    return not Kernel.numba_is_running and work * _PLAIN_STEP <= _LONGEST_SILENCE


def expected_seconds(arguments: tuple[Any, ...]) -> float:
    """Guess how long the job of a kernel with these arguments takes in plain Python."""
    return max(_job.work * _PLAIN_STEP, _cells(arguments) * _PLAIN_CELL)


def _cells(value: Any) -> int:
    if isinstance(value, tuple):
        return sum(map(_cells, value))
    return value.size if isinstance(value, np.ndarray) else 0


def _with_numpy_floats(value: Any) -> Any:
    """Make floats numpy's, which divide by zero as compiled code does."""
    if type(value) is tuple:
        return tuple(map(_with_numpy_floats, value))
    return np.float64(value) if type(value) is float else value


def _with_python_scalars(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_with_python_scalars, value))
    return value.item() if isinstance(value, np.generic) else value


@cache
def plain(callee: Any) -> Any:
    """Return a kernel or helper that runs in Python, as all its callees do."""
    function = _twins.get(callee) or _rebound(callee, plain, _QUIET_MATH)
    if _source(callee) in _entrywise:
        return lambda *given: function(*[a.data if type(a) is np.ndarray else a for a in given])
    return function


def compiled(callee: Any) -> Any:
    """Return a kernel or helper as numba's function."""
    with _building:
        keep_interrupts()
        return _compiled(callee)


@cache
def _compiled(callee: Any) -> Any:
    from numba import extending, njit

    if callee in _lowerings:
        return extending.intrinsic(_lowerings[callee])
    function = _rebound(callee, compiled, math)
    if not isinstance(callee, Kernel):
        options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
        if callee in _inlined:
            return njit(function, forceinline=True, _nrt=False, **options)
        # An inner loop is inlined, or each call would count the references to its arrays.
        return njit(function, forceinline=callee in _twins, **options)
    dispatcher = njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    with suppress(RuntimeError):  # a read-only install with no writable cache folder
        dispatcher._cache = _forgiving_cache()(function)
    return dispatcher


def _rebound(callee: Any, tier: Callable[[Any], Any], maths: Any) -> Any:
    """Copy a function, so that the names of its callees stand for those of one `tier`."""
    function = _source(callee)
    names = dict(function.__globals__, math=maths)
    for name in function.__code__.co_names:
        if _is_callee(names.get(name)):
            names[name] = tier(names[name])
    return FunctionType(function.__code__, names, function.__name__, function.__defaults__)


def _source(callee: Any) -> Any:
    return callee.function if isinstance(callee, Kernel) else callee


def _is_callee(value: Any) -> bool:
    if isinstance(value, FunctionType):
        return value in _helpers or value in _lowerings
    return isinstance(value, Kernel)


@cache
def _has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


@cache
def _forgiving_cache() -> Any:
    from numba.core.caching import FunctionCache
    from numba.core.runtime import rtsys

    class ForgivingCache(FunctionCache):  # type: ignore[misc]
        """numba's cache, which here never stops a call, and says when a wait begins."""

        def load_overload(self, signature: Any, context: Any) -> Any:
            # numba's own method first imports its whole compiler. Stored code needs only this part.
            rtsys.initialize(context)
            try:
                found = self._load_overload(signature, context)
            except Exception:  # unpickling a damaged file can raise anything
                found = None
                with suppress(OSError):
                    self.flush()
            if found is None:
                _show("rparity is compiling, which it needs to do only once ...")
            return found

        def save_overload(self, signature: Any, code: Any) -> None:
            _show("")
            with suppress(Exception):  # a full disk, or a damaged index that cannot be replaced
                super().save_overload(signature, code)

    return ForgivingCache


def _show(status: str) -> None:
    if is_watched():
        print(f"\r{status:60}\r", end="", file=sys.stderr, flush=True)


def _quiet(exact: Callable[..., float], at_the_edge: Callable[..., Any]) -> Callable[..., Any]:
    """Return C's function, with numpy's Inf or NaN where Python would raise."""

    def function(*numbers: float) -> Any:
        try:
            return np.float64(exact(*numbers))
        except (ValueError, OverflowError):
            return at_the_edge(*map(np.float64, numbers))

    return function


_QUIET_MATH = SimpleNamespace(
    **vars(math)
    | {
        name: _quiet(getattr(math, name), getattr(np, name))
        for name in ("sqrt", "exp", "expm1", "log", "log1p", "log2", "log10", "pow", "copysign")
    }
)
