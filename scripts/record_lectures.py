"""Record R's results for the lectures' scripts and for the notebooks' exercises.

Run it with ``python scripts/with_r.py python scripts/record_lectures.py``. With the argument
``exercises``, it records only those.
"""

import sys
import tempfile
from pathlib import Path

from conformance.harness.scripts import LECTURE_PAIRS, exercises_script
from rparity.lectures.lessons import ANSWERS
from rparity.verify.recording import record

RECORDED = Path(__file__).resolve().parent.parent / "tests" / "lectures" / "recorded"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        exercises = Path(folder) / "exercises.R"
        exercises.write_bytes(exercises_script().encode())
        record(exercises, ANSWERS, force=True, timeout=600)
    if sys.argv[1:] != ["exercises"]:
        for script, _ in LECTURE_PAIRS:
            record(script, RECORDED / f"{script.stem}.json", force=True, timeout=600)
