"""Check the answer to a notebook's exercise against the answer that R gave."""

from typing import Any

from rparity.lectures.lessons import ANSWERS, answer_name
from rparity.verify.from_python import from_port
from rparity.verify.judge import judge_variable
from rparity.verify.recording import read_recording
from rparity.verify.report import verdict_text


def check_answer(section: str, number: int, answer: Any) -> None:
    """Print whether an answer is R's. A wrong one raises no error, so the notebook runs on.

    Parameters
    ----------
    section : str
        The name of the notebook, without its ending.
    number : int
        The exercise, 1 or 2.
    answer : anything
        The student's value, or ``...`` if there is none yet.
    """
    if answer is ...:
        print("Replace the three dots with your answer, and run the cell again.")
        return
    name, recording = answer_name(section, number), read_recording(ANSWERS)
    verdict = judge_variable(recording, name, from_port(answer), recording.rubric)
    if verdict.failed or not verdict.compared:
        print("This is not R's answer yet.")
        print(verdict_text(verdict, offers_flags=False).replace(name, "answer"))
    else:
        print("Right. R gives the same answer.")
