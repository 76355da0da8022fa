"""Run a port, and judge it against a recording."""

import json
import os
import pickle
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from rparity.verify.judge import judge_port
from rparity.verify.port import Port, Trace, port_names
from rparity.verify.processes import run_process, still_running
from rparity.verify.recording import Recording
from rparity.verify.settings import Settings
from rparity.verify.verdicts import Judgement
from rparity.verify.watcher import Watcher

_GRACE_SECONDS = 10  # for the port's process to start, and to report its own time-out
_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "NUMBA")


def check(
    recording: Recording, port: Path, settings: Settings | None = None, timeout: float = 600
) -> Judgement:
    """Run a script or a notebook in its own folder, and judge it by the rubric and `settings`."""
    rubric = checked_rubric(recording, settings)
    code = Port.read(port)
    return judge_port(recording, code, trace_port(recording, code, timeout), rubric)


def checked_rubric(recording: Recording, settings: Settings | None) -> Settings:
    rubric = (settings or Settings()).over(recording.rubric)
    rubric.check(recording.histories)
    return rubric


def trace_port(
    recording: Recording, port: Port, timeout: float, stop: threading.Event | None = None
) -> Trace:
    """Run a port in a process of its own.

    With `stop`, it is one of many that run side by side in scratch folders, until that is set.
    """
    script, overdue = port.path.resolve(), still_running(timeout)
    request = {
        "script": str(script),
        "cells": port.cells,
        "names": _wanted(recording),
        "timeout": timeout,
        "overdue": overdue,
        "is_scratch": stop is not None,
    }
    trace = Trace()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "request.json").write_text(json.dumps(request), encoding="utf-8")
        environment = {"MPLBACKEND": "Agg", "PYTHONUTF8": "1"}
        if paths := os.environ.get("PYTHONPATH"):  # they may count from our own folder
            absolute = (str(Path(path).absolute()) for path in paths.split(os.pathsep))
            environment["PYTHONPATH"] = os.pathsep.join(absolute)
        if stop is not None:
            environment |= {f"{library}_NUM_THREADS": "1" for library in _ONE_THREAD}
            environment |= {"RPARITY_THREADS": "1"}
        # -P keeps the user's files from shadowing our imports; the port still gets its own folder.
        command = [sys.executable, "-P", "-m", "rparity.verify.port_process", name]
        problem = run_process(command, script.parent, timeout + _GRACE_SECONDS, environment, stop)
        # The file ends wherever the process did. It comes from a process with our own rights.
        with suppress(Exception), (folder / "events.pickle").open("rb") as events:
            while True:
                trace.note(pickle.load(events))
    if not trace.has_ended and not any(text.endswith(overdue) for text in trace.errors):
        cause = overdue if problem == still_running(timeout + _GRACE_SECONDS) else problem
        trace.errors.append(f": {cause or 'Python ended before the port did'}")
    return trace


def trace_here(recording: Recording, port: Port) -> Trace:
    """Run a port that is trusted in this process, which is quicker."""
    trace = Trace()
    Watcher(port, _wanted(recording), trace.note).run({"__name__": "__main__"})
    return trace


def _wanted(recording: Recording) -> list[str]:
    return [word for words in port_names(recording.histories).values() for word in words]
