"""One thread pool for all kernels, with Ctrl-C and progress bars.

A compiled kernel cannot see a signal. So long work runs on the pool while the calling thread
waits, and on Ctrl-C raises the flag that kernels poll::

    run_task(lambda: _build(d, k, stop_flag()), work=k * n * n)

    @kernel
    def _build(d, k, stop):
        for step in range(k):
            if stop[0]:
                return  # nobody reads the result
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import pairwise
from typing import TypeVar

import numpy as np

from rparity.numerics.containers import cpu_quota
from rparity.numerics.jit import expecting, is_watched, may_run_plain
from rparity.numerics.types import Bools

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# `work` is a rough count of inner-loop steps, about a nanosecond each.
_WORTH_THREADS = 300_000
_WORTH_WATCHING = 50_000_000
_POLL_SECONDS = 0.1


class _Task(threading.local):
    stop: Bools | None = None  # set only on the pool's threads


_task = _Task()
_never_stop = np.zeros(1, np.bool_)
_pool: ThreadPoolExecutor | None = None
_pool_lock = threading.Lock()
_limit: int | None = None


def limit_threads(n: int | None) -> None:
    """Use at most `n` threads from now on, or the default number for None."""
    global _limit
    _limit = n
    _forget_pool()


def thread_count() -> int:
    """Return how many threads share a job."""
    if _limit is not None:
        return _limit
    if setting := os.environ.get("RPARITY_THREADS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise ValueError(f"RPARITY_THREADS must be a positive whole number (got {setting!r})")
        return int(setting)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, cpu_quota() or cores)


def stop_flag() -> Bools:
    """Return the one-element flag that the current task's kernels should poll."""
    return _never_stop if _task.stop is None else _task.stop


def run_task(task: Callable[[], Outcome], *, work: float) -> Outcome:
    """Run one task where Ctrl-C can stop it."""
    return map_tasks(lambda _: task(), [None], work=work)[0]


def map_tasks(
    task: Callable[[Item], Outcome], items: Iterable[Item], *, work: float, label: str | None = None
) -> list[Outcome]:
    """Return ``[task(item) for item in items]``, computed on the pool if `work` is worth it.

    `work` counts all the items together. With a `label`, a slow job shows a progress bar. Tasks
    must not draw random numbers or warn: do that before and after, in R's order.
    """
    todo = list(items)
    is_large = work >= _WORTH_THREADS and not may_run_plain(work)
    shared = is_large and len(todo) > 1 and thread_count() > 1
    if _task.stop is not None or not (shared or work >= _WORTH_WATCHING):
        with expecting(work):
            return [task(item) for item in todo]

    stop = np.zeros(1, np.bool_)
    outcomes: dict[int, Outcome] = {}
    queue = iter(enumerate(todo))

    def drain() -> None:
        _task.stop = stop
        try:
            for position, item in queue:
                if stop[0]:
                    break
                with expecting(work):
                    outcomes[position] = task(item)
        except BaseException:
            stop[0] = True
            raise

    pool = _get_pool()
    workers = [pool.submit(drain) for _ in range(min(len(todo), thread_count()))]
    try:
        if wait(workers, _POLL_SECONDS).not_done:
            with progress(len(todo), label) as report:
                while wait(workers, _POLL_SECONDS).not_done:
                    report(len(outcomes))
    finally:
        stop[0] = True
    for worker in workers:
        worker.result()
    return [outcomes[position] for position in range(len(todo))]


def split_range(n: int, work: float) -> list[tuple[int, int]]:
    """Cut ``range(n)`` into (start, end) blocks, each short enough for Ctrl-C to get between.

    The cuts do not depend on the number of threads, so neither do sums of the blocks' results.
    """
    count = 1 if work < _WORTH_THREADS else max(8, int(work // _WORTH_WATCHING))
    count = max(1, min(n, count))
    return list(pairwise(n * block // count for block in range(count + 1)))


@contextmanager
def progress(total: int, label: str | None) -> Iterator[Callable[[int], object]]:
    """Yield ``report(done)``, which moves a bar once the work has taken a second.

    The bar shows only with a `label`, and only in a terminal or a notebook.
    """
    if label is None or not is_watched():
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(total=total, desc=label, delay=1, leave=False) as bar:
        yield lambda done: bar.update(done - bar.n)


def _get_pool() -> ThreadPoolExecutor:
    global _pool
    with _pool_lock:
        if _pool is None:
            _pool = ThreadPoolExecutor(thread_count(), thread_name_prefix="rparity")
        return _pool


def _forget_pool() -> None:
    global _pool, _pool_lock
    _pool, _pool_lock = None, threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_pool)  # a child inherits the pool but no threads
