"""The timings measured so far, in a file that grows by one line for each."""

import json
from dataclasses import asdict
from pathlib import Path

from benchmarks.timing import Timing

FILE = Path(__file__).resolve().parent.parent / "build" / "timings.jsonl"


def keep(job: str, timing: Timing | None) -> None:
    """Replace a job's timing. None withdraws it."""
    FILE.parent.mkdir(exist_ok=True)
    with FILE.open("a", encoding="utf-8") as file:
        print(json.dumps([job, timing and asdict(timing)]), file=file)


def timings() -> dict[str, Timing]:
    lines = FILE.read_text(encoding="utf-8").splitlines() if FILE.exists() else []
    latest = dict(map(json.loads, lines))
    return {job: Timing(**fields) for job, fields in latest.items() if fields}


def forget() -> None:
    FILE.unlink(missing_ok=True)
