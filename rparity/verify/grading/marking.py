"""Run each submission in a scratch folder, on all cores, and turn its verdicts into marks."""

import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rparity.files.text import CannotRun
from rparity.verify.causes import CAUSES
from rparity.verify.checking import trace_port
from rparity.verify.grading.submissions import Submission
from rparity.verify.judge import judge_port
from rparity.verify.port import Port
from rparity.verify.processes import Stopped
from rparity.verify.recording import Recording
from rparity.verify.report import details
from rparity.verify.settings import Settings
from rparity.verify.verdicts import Judgement, Verdict

_LONGEST_LINE = 600
_MOST_FILES = 10  # that the advice names
_NO_DATA = "This lab has no data files."


class Trouble(NamedTuple):
    """A cause of lost marks, in words that are the same for every student."""

    cause: str
    fix: str
    variable: str = ""


class Row(NamedTuple):
    """What the feedback says of one variable."""

    status: str
    earned: float
    lines: list[str]


@dataclass(frozen=True)
class Mark:
    name: str
    rows: dict[str, Row]
    errors: list[str]
    troubles: set[Trouble]
    advice: str  # on the first error

    @property
    def score(self) -> float:
        return sum(row.earned for row in self.rows.values())


@dataclass(frozen=True)
class Marker:
    recording: Recording
    rubric: Settings
    data: Mapping[str, Path]
    timeout: float
    _stop: threading.Event = field(default_factory=threading.Event)

    @cached_property
    def points(self) -> dict[str, float]:
        """Return what each result is worth: the variables that R has at the end, with data."""
        return {
            name: self.rubric.worth(name)
            for name, value in self.recording.variables.items()
            if value.holds_data() and not self.rubric.skips(name)
        }

    def mark_all(
        self, submissions: Sequence[Submission], jobs: int, store: Callable[[int, Mark], None]
    ) -> None:
        """Hand each submission's place and mark to `store`, one at a time, as it gets ready."""
        turn = threading.Lock()

        def work(place: int) -> None:  # Ctrl-C reaches only the main thread, and so loses no mark
            mark = self.mark(submissions[place])
            with turn:
                store(place, mark)

        with ThreadPoolExecutor(jobs) as pool:
            try:
                pending = {pool.submit(work, place) for place in range(len(submissions))}
                while pending:  # on Windows, Ctrl-C does not end a wait
                    done, pending = wait(pending, 0.5, FIRST_EXCEPTION)
                    for finished in done:
                        finished.result()
            finally:
                self._stop.set()
                pool.shutdown(cancel_futures=True)

    def mark(self, submission: Submission) -> Mark:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            script = Path(name).resolve() / f"submission{submission.suffix}"
            for place, source in self.data.items():
                (script.parent / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, script.parent / place)
            try:
                script.write_bytes(submission.read())
                port = Port.read(script)
                trace = trace_port(self.recording, port, self.timeout, self._stop)
                judgement = judge_port(self.recording, port, trace, self.rubric)
            except Stopped:
                raise
            except Exception as error:  # one bad file must not stop the run
                kind = "" if isinstance(error, CannotRun) else f"{script}: {type(error).__name__}: "
                judgement = Judgement([], [f"{kind}{error}"])
        errors = [error.replace(str(script), submission.name) for error in judgement.errors]
        verdicts = judgement.variables
        rows = {name: _row(verdicts.get(name), worth) for name, worth in self.points.items()}
        troubles = {_of_error(error, list(self.data)) for error in errors[:1]}
        advice = "".join(trouble.fix for trouble in troubles)
        for verdict in judgement.verdicts:
            is_own = not verdict.follows and not (errors and verdict.status == "missing")
            if verdict.failed and is_own and verdict.variable in self.points:
                troubles |= _of_verdict(verdict)
        return Mark(submission.name, rows, errors, troubles, advice)


def _row(verdict: Verdict | None, worth: float) -> Row:
    if verdict is None:
        return Row("not run", 0, [])
    lines = details(verdict)
    if verdict.status in ("missing", "unchecked"):
        lines.insert(0, verdict.description)
    if not verdict.is_last:
        lines.insert(0, f"This is the value that R sets on line {verdict.line}.")
    if verdict.follows:
        lines.insert(0, f"This follows from {verdict.follows.label}. Correct that first.")
    earned = worth if verdict.status in ("agrees", "allowed") else 0
    return Row(verdict.status, earned, [line[:_LONGEST_LINE] for line in lines])


def _of_verdict(verdict: Verdict) -> set[Trouble]:
    name = verdict.variable or ""
    if causes := verdict.causes:
        return {Trouble(*CAUSES[cause], name) for cause in causes}
    if verdict.status == "missing":
        return {Trouble("a result that the port does not set", "use R's names", name)}
    return {Trouble("other values than R's, with no known cause", "", name)}


def _of_error(error: str, data: Sequence[str]) -> Trouble:
    if module := re.search(r"ModuleNotFoundError: No module named '([\w.]+)'", error):
        return Trouble(
            f"the port imports {module[1]}, which the grading computer does not have",
            "A submission is one file, and can import only what the teacher has installed.",
        )
    if "FileNotFoundError" in error:
        paths = ", ".join(data[:_MOST_FILES]) + (" and more" if len(data) > _MOST_FILES else "")
        fix = f"Open the data by exactly these paths: {paths}." if data else _NO_DATA
        return Trouble("the port opens a file or folder that is not there", fix)
    if "EOFError: EOF when reading a line" in error:
        return Trouble("the port waits for someone to type", "Remove each call of input.")
    if "still running after" in error:
        return Trouble("the port ran out of time", "")
    kind = re.search(r": (\w+(?:Error|Exit|Exception)):", error)
    return Trouble(f"the port stopped with {kind[1]}" if kind else "the port could not run", "")
