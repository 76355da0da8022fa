"""The trial's own process, and the limits on its time and memory."""

import ast
import multiprocessing
import os
import sys
import tempfile
import time
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from rparity.translate.steps import Job, Step, exact_steps, mark_waiting
from rparity.translate.trial.plain_tree import plain_body
from rparity.translate.trial.sandbox import Sandbox, confine
from rparity.translate.trial.simplify import Trial

SECONDS = 30.0  # for the exact run; the runs that follow get three times as long together
_START_SECONDS = 60  # for a new process to import its libraries
MEMORY = 4 * 2**30
_ATTEMPTS = 3


@dataclass
class Findings:
    """What a trial found, or what is known without one."""

    bodies: list[list[ast.stmt]]
    flags: list[str | None]
    stops: list[tuple[int, str]] = field(default_factory=list)  # the R line, and the reason
    files_read: list[str] = field(default_factory=list)
    checked: int = 0  # how many steps ran


def without_trial(steps: list[Step]) -> Findings:
    return Findings([plain_body(step.body, None) for step in steps], [s.flag for s in steps])


def with_trial(job: Job, steps: list[Step], seconds: float) -> Findings:
    """Run the trial. Where a step goes past a limit, run it again without that step."""
    too_costly: list[int] = []
    stops: list[tuple[int, str]] = []
    for _ in range(_ATTEMPTS):
        outcome = _watched(job, [step.flag for step in steps], too_costly, seconds)
        if isinstance(outcome, Findings):
            outcome.stops = sorted(outcome.stops + stops)
            return outcome
        too_costly.append(outcome[0])
        stops.append((steps[outcome[0]].line, outcome[1]))
    findings = without_trial(steps)
    findings.stops = stops
    return findings


def _watched(
    job: Job, flags: list[str | None], too_costly: list[int], seconds: float
) -> Findings | tuple[int, str]:
    """Return the findings, or else the step at which the process had to be ended, and why."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    with tempfile.TemporaryDirectory(prefix="rparity-", ignore_cleanup_errors=True) as scratch:
        arguments = (job, flags, too_costly, Path(scratch), sender)
        process = multiprocessing.Process(target=_work, args=arguments, daemon=True)
        process.start()
        sender.close()
        try:
            return _awaited(receiver, psutil.Process(process.pid), seconds)
        finally:
            process.kill()
            process.join()


def _awaited(
    receiver: Connection, process: psutil.Process, seconds: float
) -> Findings | tuple[int, str]:
    step, is_exact_run, deadline = -1, True, time.monotonic() + seconds + _START_SECONDS
    try:
        ceiling = process.memory_info().rss + MEMORY
        while time.monotonic() < deadline:
            if receiver.poll(0.05):
                if isinstance(message := receiver.recv(), Findings):
                    return message
                if step == -1:
                    deadline = time.monotonic() + seconds
                elif is_exact_run and message <= step:
                    is_exact_run, deadline = False, time.monotonic() + 3 * seconds
                step = message
            elif process.memory_info().rss > ceiling:
                return max(step, 0), f"it needs more than {MEMORY / 2**30:g} GB of memory"
    except (EOFError, psutil.Error):
        return max(step, 0), "its process ended"
    return max(step, 0), f"it took more than {seconds:g} seconds"


def _work(
    job: Job, flags: list[str | None], too_costly: list[int], scratch: Path, sender: Connection
) -> None:
    os.environ["MPLBACKEND"] = "Agg"
    if "matplotlib" in sys.modules:
        sys.modules["matplotlib"].use("Agg")
    steps, script = exact_steps(job)  # rules are closures, which cannot be sent to a process
    for step, flag in zip(steps, flags, strict=True):
        step.flag = flag
    mark_waiting(steps)
    sandbox = Sandbox(
        job.folder, scratch, {f: (job.exports or job.folder) / f for f in script.exports}
    )
    confine(scratch)
    trial = Trial(steps, sandbox, sender.send)
    bodies = trial.simplified(too_costly)
    flags = [step.flag for step in steps]
    sender.send(Findings(bodies, flags, trial.stops, list(sandbox.files_read), len(trial.expected)))
