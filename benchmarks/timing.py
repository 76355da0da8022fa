"""Measure one job on every side, and check that the answers agree."""

import contextlib
import io
import statistics
import time
import tracemalloc
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from benchmarks.job import Job
from conformance.harness.check import disagreements
from conformance.harness.live_r import harness, r, to_r
from conformance.harness.outcome import compile_code, namespace
from rparity import set_seed

_BUDGET_SECONDS = 0.5
_FEWEST_RUNS, _MOST_RUNS = 3, 200

# The clock runs inside R, so that rpy2 adds nothing to R's time.
_R_TIMER = """function(code, data, seed) {
  code <- parse(text = code)
  scope <- list2env(data, parent = globalenv())
  set.seed(seed)
  sink(nullfile())
  on.exit(sink())
  suppressMessages(suppressWarnings({
    start <- Sys.time()
    eval(code, scope)
    end <- Sys.time()
  }))
  as.double(end) - as.double(start)
}"""


@dataclass(frozen=True)
class Timing:
    name: str
    ours: float
    in_r: float | None = None
    target: float = 2.0
    # Each peer's name, its seconds, and whether it gave R's answer.
    peers: Sequence[tuple[str, float, bool]] = ()
    peak_bytes: int | None = None
    faults: Sequence[str] = ()


def measure(job: Job) -> Timing:
    data, case = job.data(), job.case
    port = partial(compile_code(case.port), namespace(data))
    with (
        warnings.catch_warnings(action="ignore"),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        set_seed(case.seed)
        result = port()  # also compiles or loads the kernels
        ours = median_seconds(partial(_seconds, port, case.seed))
        tracemalloc.start()
        port()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        peers = []
        for peer in job.peers:
            run = partial(peer.run, **data)
            same = bool(peer.same_answer(result, run()))
            peers.append((peer.name, median_seconds(partial(_seconds, run, case.seed)), same))
    if not job.in_r:
        return Timing(job.name, ours, peers=peers, peak_bytes=peak)
    harness()
    timer, r_data = r(_R_TIMER), to_r(data)
    in_r = median_seconds(lambda: timer(case.r, r_data, case.seed)[0])
    if job.part:
        r_code, python = (
            f"result <- {case.r}; {job.part[0]}",
            f"result = {case.port}; {job.part[1]}",
        )
        case = replace(case, r=r_code, python=python)
    faults = disagreements(replace(case, data=data, printed=False))
    return Timing(job.name, ours, in_r, job.target, peers, peak, faults)


def _seconds(run: Callable[[], Any], seed: int) -> float:
    set_seed(seed)
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def median_seconds(once: Callable[[], float]) -> float:
    """Repeat until the budget is spent; a run that alone takes four budgets is not repeated."""
    times = [once()]
    while times[0] < 4 * _BUDGET_SECONDS and len(times) < _MOST_RUNS:
        if len(times) >= _FEWEST_RUNS and sum(times) > _BUDGET_SECONDS:
            break
        times.append(once())
    return statistics.median(times)
