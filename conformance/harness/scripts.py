"""The R scripts that have a port: the lectures' and the labs'. This module needs no R."""

from pathlib import Path

from rparity.lectures.lessons import answer_name, lessons
from rparity.lectures.sections import PORTS, R_SCRIPTS, sections

LECTURE_PAIRS = [(script, PORTS / f"{script.stem}.py") for script in sorted(R_SCRIPTS.glob("*.R"))]
LAB_PAIRS = [
    (script, script.with_suffix(".py"))
    for script in sorted((Path(__file__).parents[1] / "labs").glob("*.R"))
]


def exercises_script() -> str:
    """Return R code that leaves the answer to each exercise in a variable of its own."""
    mona = next(section for section in sections() if section.name.endswith("mona_exam"))
    lines = ['data(Zoo, package = "mlbench")', 'data(ruspini, package = "cluster")']
    lines += [step.r for step in mona.steps if step.r.startswith("exam <- ")]
    for name, lesson in lessons().items():
        for number, exercise in enumerate(lesson.exercises, start=1):
            lines.append(f"{answer_name(name, number)} <- local({{{exercise.r}}})")
    return "\n".join([*lines, "rm(Zoo, ruspini, exam)", ""])
