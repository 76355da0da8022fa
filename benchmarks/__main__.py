"""Run the jobs that have no saved timing yet, or redo those whose names contain a given word.

Each timing is saved as soon as it is measured, so the same command resumes a run that was stopped.
"""

import argparse
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial

import matplotlib

from benchmarks import saved
from benchmarks.commands import COMMANDS
from benchmarks.first_calls import FIRST_CALLS, SHORT_LAB
from benchmarks.grading import GRADING
from benchmarks.report import row, write_report
from benchmarks.timing import Timing, measure
from conformance.harness.discovery import collect


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", default=[])
    parser.add_argument("--fresh", action="store_true", help="first forget all saved timings")
    parser.add_argument("--write", action="store_true", help="write docs/performance.md")
    options = parser.parse_args()
    matplotlib.use("Agg")
    jobs = _all_jobs()
    if options.fresh:
        saved.forget()
    if options.words:
        chosen = [name for name in jobs if any(word in name for word in options.words)]
        if not chosen:
            parser.error(f"no job has any of these in its name: {', '.join(options.words)}")
    else:
        chosen = _without_timing(jobs)
    print(f"Running {len(chosen)} of {len(jobs)} jobs. The timings are saved in {saved.FILE}.")
    failed = [name for name in chosen if not _run(name, jobs[name])]
    if failed:
        print("These jobs failed, and have no timing:", *failed, sep="\n  ")
        return 1
    if options.write:
        if missing := _without_timing(jobs):
            print(f"Nothing was written: {len(missing)} jobs have no timing. Run with no words.")
            return 1
        timings = saved.timings()
        write_report({name: timings[name] for name in jobs})
    return 0


def _all_jobs() -> dict[str, Callable[[], Timing]]:
    jobs = [job for family in collect("benchmarks.jobs", "JOBS").values() for job in family]
    in_process = {job.name: partial(measure, job) for job in jobs}
    return SHORT_LAB | COMMANDS | FIRST_CALLS | GRADING | in_process


def _without_timing(jobs: dict[str, Callable[[], Timing]]) -> list[str]:
    timings = saved.timings()
    return [name for name in jobs if name not in timings]


def _run(name: str, job: Callable[[], Timing]) -> bool:
    """Run a job, and save its timing if its answer was right. Tell whether it was."""
    saved.keep(name, None)
    start = time.perf_counter()
    try:
        timing = job()
    except Exception:  # one broken job must not cost the rest of the run
        print(f"{name} stopped:\n{traceback.format_exc()}", flush=True)
        return False
    print(
        f"{time.perf_counter() - start:5.1f} s {row(timing)}", *timing.faults, sep="\n", flush=True
    )
    if not timing.faults:
        saved.keep(name, timing)
    return not timing.faults


if __name__ == "__main__":
    sys.exit(main())
