"""Time a whole lab in R, its translation, and its draft. Each runs once, in a new process."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rparity.files.kinds import is_document
from rparity.verify.rscript import find_rscript

# Neither side opens a window, saves a figure that the lab does not ask for, or installs anything.
_RUN_IN_R = """
options(device = function(...) pdf(NULL))
install.packages <- View <- setwd <- help <- `?` <- function(...) invisible()
lab <- commandArgs(TRUE)[[1]]
if (commandArgs(TRUE)[[2]] == "document") lab <- knitr::purl(lab, tempfile(), quiet = TRUE)
source(lab, print.eval = TRUE)
"""


def seconds_of(lab: Path, draft: Path) -> dict[str, float]:
    """Return the time of each command that succeeds. Python's start with no kernel cache."""
    kind = "document" if is_document(lab) else "script"
    again = draft.with_name("timed.py")
    commands = {
        "R": [str(find_rscript()), "-e", ";".join(_RUN_IN_R.strip().split("\n")), lab.name, kind],
        "draft": [sys.executable, draft.name],
        "translate": [sys.executable, "-m", "rparity", "translate", lab.name, "-o", again.name],
    }
    found = {}
    for name, command in commands.items():
        with tempfile.TemporaryDirectory() as cache:
            variables = os.environ | {"NUMBA_CACHE_DIR": cache, "MPLBACKEND": "Agg"}
            started = time.perf_counter()
            done = subprocess.run(command, cwd=lab.parent, env=variables, capture_output=True)
            if done.returncode == 0:
                found[name] = time.perf_counter() - started
    return found
