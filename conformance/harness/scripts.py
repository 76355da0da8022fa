"""The R scripts that have a port: the lectures' and the labs'. This module needs no R."""

import re
import shlex
from pathlib import Path

from rparity.lectures.sections import PORTS, R_SCRIPTS

LECTURE_PAIRS = [(script, PORTS / f"{script.stem}.py") for script in sorted(R_SCRIPTS.glob("*.R"))]
LAB_PAIRS = [
    (script, script.with_suffix(".py"))
    for script in sorted((Path(__file__).parents[1] / "labs").glob("*.R"))
]


def verify_flags(script: Path) -> list[str]:
    """Return what a script's ``# verify:`` lines allow: free signs, and optimisers' digits."""
    lines = re.findall(r"^# verify: (.*)", script.read_text(encoding="utf-8"), re.MULTILINE)
    return shlex.split(" ".join(lines))
