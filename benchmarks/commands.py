"""Time whole commands in new processes, start-up included."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.r_timing import with_openblas
from benchmarks.timing import Timing
from rparity.lectures.sections import R_SCRIPTS

_LECTURE_COMMAND = [sys.executable, "-m", "rparity", "lecture", "clustering", "iris"]


def _seconds(command: list[str], **environment: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(
            command, cwd=folder, env=os.environ | environment, capture_output=True, check=True
        )
        return time.perf_counter() - start


def _median_of_three(command: list[str], **environment: str) -> float:
    _seconds(command, **environment)  # fills the kernel cache and the file system's
    return sorted(_seconds(command, **environment) for _ in range(3))[1]


def _warm_lecture() -> Timing:
    scripts = [path.read_text() for path in sorted(R_SCRIPTS.glob("clustering_*_iris.R"))]
    with tempfile.TemporaryDirectory() as folder:
        joined = Path(folder) / "iris.R"
        joined.write_text("\n".join(["png('%02d.png', 650, 650, res = 100)", *scripts]))
        in_r = _median_of_three(["Rscript", str(joined)], **with_openblas())
    return Timing("The lecture", _median_of_three(_LECTURE_COMMAND), in_r)


def _cold_lecture() -> Timing:
    with tempfile.TemporaryDirectory() as empty:
        return Timing("The lecture, first run", _seconds(_LECTURE_COMMAND, NUMBA_CACHE_DIR=empty))


def _importing(statement: str) -> Callable[[], Timing]:
    return lambda: Timing(f"`{statement}`", _median_of_three([sys.executable, "-c", statement]))


COMMANDS: dict[str, Callable[[], Timing]] = {
    "lecture, warm": _warm_lecture,
    "lecture, cold": _cold_lecture,
    "import rparity": _importing("from rparity import *"),
    "import of the dependencies": _importing("import numpy, pandas"),
}
