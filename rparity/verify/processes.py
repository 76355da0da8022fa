"""Run a user's code in a process of its own, and leave none of its processes behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

_KEPT_BYTES = 2000  # of the end of what a process writes to stderr
_GLANCE_SECONDS = 0.5


class Stopped(Exception):
    """The process was ended because the whole job was."""


def still_running(seconds: float) -> str:
    return f"still running after {seconds:g} seconds; raise --timeout"


def run_process(
    command: Sequence[str | Path],
    folder: Path,
    timeout: float,
    environment: Mapping[str, str] | None = None,
    stop: threading.Event | None = None,
) -> str | None:
    """Run a command in `folder`, and return what went wrong, if anything did."""
    process = subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,  # Windows has no such thing, and ignores it
    )
    tail, descendants = bytearray(), set[psutil.Process]()
    reader = threading.Thread(target=_keep_tail, args=(process.stderr, tail), daemon=True)
    waiter = threading.Thread(target=process.wait, daemon=True)  # a wait with a time-out would poll
    deadline = time.monotonic() + timeout
    try:
        reader.start()
        waiter.start()
        while waiter.is_alive():
            if stop is not None and stop.is_set():
                raise Stopped
            if time.monotonic() > deadline:
                return still_running(timeout)
            waiter.join(_GLANCE_SECONDS)
            descendants |= _descendants(process)  # once a parent has ended, they cannot be found
    finally:
        _end_all(process, descendants | _descendants(process))
        reader.join(1)
    if process.returncode == 0:
        return None
    said = tail.decode(errors="replace").strip()
    return f"the process ended with status {process.returncode}. {said}".strip()


def _keep_tail(stream: IO[bytes], tail: bytearray) -> None:
    with stream:
        while chunk := os.read(stream.fileno(), 1 << 16):
            tail[:] = (tail + chunk)[-_KEPT_BYTES:]


def _descendants(process: "subprocess.Popen[bytes]") -> set[psutil.Process]:
    with suppress(psutil.Error):
        if process.returncode is None:
            return set(psutil.Process(process.pid).children(recursive=True))
    return set()


def _end_all(process: "subprocess.Popen[bytes]", descendants: set[psutil.Process]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()
    process.wait()
    if sys.platform == "win32":  # where a folder cannot be removed while a process is in it
        psutil.wait_procs(descendants, timeout=3)
