"""Run the jobs whose names contain any of the given words, or all of them."""

import argparse
import sys

from benchmarks.timing import measure
from conformance.discovery import collect


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*")
    words = parser.parse_args().words
    failed = False
    for jobs in collect("benchmarks.jobs", "JOBS").values():
        for job in jobs:
            if words and not any(word in job.name for word in words):
                continue
            t = measure(job)
            ratio = f"R {t.in_r * 1e3:.2f} ms = {t.in_r / t.ours:.1f}x" if t.in_r else ""
            peers = [f"{name} {s * 1e3:.2f} ms same={same}" for name, s, same in t.peers]
            print(
                f"{job.name}: {t.ours * 1e3:.2f} ms", ratio, *peers, *t.faults, sep="; ", flush=True
            )
            failed |= bool(t.faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
