"""Measure one job on every side, and check that the answers agree."""

import contextlib
import io
import os
import time
import tracemalloc
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from unittest.mock import patch

from benchmarks.job import Job
from benchmarks.r_timing import seconds_in_r, seconds_on_openblas
from benchmarks.repeats import median_seconds
from conformance.harness.check import disagreements
from conformance.harness.outcome import compile_code, namespace
from rparity import set_seed


@dataclass(frozen=True)
class Timing:
    name: str
    ours: float
    in_r: float | None = None
    target: float | None = 2.0
    # Each peer's name, its seconds, and whether it gave R's answer.
    peers: Sequence[tuple[str, float, bool]] = ()
    peak_bytes: int | None = None
    faults: Sequence[str] = ()
    on_openblas: float | None = None  # where `in_r` is on CRAN's libraries


@patch.dict(os.environ, RPARITY_KERNELS="compiled")  # as in a long session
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
        peak = None if job.is_plot else _peak_bytes(port)
        peers = []
        for peer in job.peers:
            run = partial(peer.run, **data)
            same = bool(peer.same_answer(result, run()))
            peers.append((peer.name, median_seconds(partial(_seconds, run, case.seed)), same))
    if not job.in_r:
        return Timing(job.name, ours, peers=peers, peak_bytes=peak)
    in_r = seconds_on_openblas(case.r, data, case.seed)
    on_openblas = None
    if job.has_r_bits:
        in_r, on_openblas = seconds_in_r(case.r, data, case.seed), in_r
    faults = [] if job.is_plot else _faults(job, data)
    return Timing(job.name, ours, in_r, job.target, peers, peak, faults, on_openblas)


def _faults(job: Job, data: dict[str, Any]) -> list[str]:
    case = job.case
    if job.part:
        before, semicolon, last = case.port.rpartition("; ")
        r_code = f"result <- {{{case.r}}}; {job.part[0]}"
        python = f"{before}{semicolon}result = {last}; {job.part[1]}"
        case = replace(case, r=r_code, python=python)
    return disagreements(replace(case, data=data, printed=False))


def _peak_bytes(run: Callable[[], Any]) -> int:
    tracemalloc.start()
    try:
        run()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _seconds(run: Callable[[], Any], seed: int) -> float:
    set_seed(seed)
    start = time.perf_counter()
    run()
    return time.perf_counter() - start
