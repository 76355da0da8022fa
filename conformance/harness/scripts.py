"""The R scripts that have a port: the lectures' and the labs'. This module needs no R."""

from pathlib import Path

from rparity.lectures.sections import PORTS, R_SCRIPTS

LECTURE_PAIRS = [(script, PORTS / f"{script.stem}.py") for script in sorted(R_SCRIPTS.glob("*.R"))]
LAB_PAIRS = [
    (script, script.with_suffix(".py"))
    for script in sorted((Path(__file__).parents[1] / "labs").glob("*.R"))
]
