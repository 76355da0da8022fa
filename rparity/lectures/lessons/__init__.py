"""What each section teaches: its text, its traps and its exercises, read from this folder."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
ANSWERS = FOLDER / "answers.json"  # a recording, made by scripts/record_lectures.py


@dataclass(frozen=True)
class Exercise:
    question: str
    r: str  # a solution in each language, whose last value is the answer
    python: str


@dataclass(frozen=True)
class Lesson:
    """Texts are paragraphs, in which backticks mark code."""

    method: str
    reading: str
    traps: dict[str, str]  # by a piece of the Python statement that each is about
    exercises: list[Exercise]
    mistake: str = ""


@cache
def lessons() -> dict[str, Lesson]:
    """Return each section's lesson by the section's name."""
    found = {}
    for path in sorted(FOLDER.glob("*.toml")):
        for name, fields in tomllib.loads(path.read_text(encoding="utf-8")).items():
            exercises = [Exercise(**exercise) for exercise in fields.pop("exercises")]
            found[name] = Lesson(**fields, exercises=exercises)
    return found


def answer_name(section: str, number: int) -> str:
    """Return the variable of the recording that holds an exercise's answer."""
    return f"{section}_exercise_{number}"
