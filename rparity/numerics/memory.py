"""Refuse a job that cannot fit in memory before it allocates anything."""

import numpy as np

from rparity.numerics.containers import memory_left

_ALWAYS_FITS = 2**27


class TooLargeError(MemoryError, ValueError):
    """The job needs more memory than this process can get."""


def require_memory(n_bytes: float, job: str, alternative: str) -> None:
    """Raise `TooLargeError` unless `n_bytes` more can be allocated.

    The message reads "`job` needs 3.6 TB of memory, ... `alternative`".
    """
    if n_bytes > _ALWAYS_FITS and not _fits(int(n_bytes)):
        size = f"{n_bytes / 1e12:,.1f} TB" if n_bytes >= 1e12 else f"{n_bytes / 1e9:.1f} GB"
        raise TooLargeError(
            f"cannot allocate vector: {job} needs {size} of memory, more than this process can "
            f"get. {alternative}"
        )


def _fits(n_bytes: int) -> bool:
    import psutil

    if n_bytes > min(psutil.virtual_memory().available, memory_left()):
        return False
    try:
        np.empty(n_bytes, np.uint8)  # touches no page, but meets any cap on the address space
    except MemoryError:
        return False
    return True
