"""Record R's results for every lecture script, so that ``tests/`` can check the ports without R.

Run it with ``python scripts/with_r.py python scripts/record_lectures.py``.
"""

from pathlib import Path

from conformance.harness.scripts import LECTURE_PAIRS
from rparity.verify.recording import record

RECORDED = Path(__file__).resolve().parent.parent / "tests" / "lectures" / "recorded"

if __name__ == "__main__":
    for script, _ in LECTURE_PAIRS:
        record(script, RECORDED / f"{script.stem}.json", force=True, timeout=600)
