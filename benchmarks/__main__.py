"""Run the jobs whose names contain any of the given words, or all of them."""

import argparse
import sys
from functools import partial

import matplotlib

from benchmarks.commands import COMMANDS
from benchmarks.first_calls import FIRST_CALLS
from benchmarks.grading import GRADING
from benchmarks.report import row, write_report
from benchmarks.timing import measure
from conformance.harness.discovery import collect


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", default=[])
    parser.add_argument("--write", action="store_true", help="write docs/performance.md")
    options = parser.parse_args()
    matplotlib.use("Agg")
    jobs = [job for family in collect("benchmarks.jobs", "JOBS").values() for job in family]
    timings, left_out = [], []
    for name, run in (
        FIRST_CALLS | COMMANDS | GRADING | {job.name: partial(measure, job) for job in jobs}
    ).items():
        if not options.words or any(word in name for word in options.words):
            timings.append(run())
            print(row(timings[-1]), *timings[-1].faults, sep="\n", flush=True)
        else:
            left_out.append(name)
    if any(timing.faults for timing in timings):
        return 1
    if options.write:
        write_report(timings, left_out)
    return 0


if __name__ == "__main__":
    sys.exit(main())
