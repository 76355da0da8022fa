"""Write the sheet of marks, a page of feedback for each student, and a page for the class."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from rparity.files.text import CannotRun, check_destination, write_whole
from rparity.verify.grading.marking import Mark
from rparity.verify.grading.submissions import Handins

SHEET, SUMMARY, FEEDBACK = "grades.csv", "class.html", "feedback"
_OWN_COLUMNS = ("submission", "score", "out_of")
_UNSAFE_IN_NAMES = re.compile(r"[\x00-\x1f<>:\"/\\|?*.\s]+")
_LONGEST_NAME = 200  # bytes


class CommonCause(NamedTuple):
    cause: str
    fix: str
    students: int
    variables: list[tuple[str, int]]


def check_folder(folder: Path, force: bool) -> None:
    """Refuse, before any work is done, to write over the marks of an earlier run."""
    for name in (SHEET, SUMMARY, FEEDBACK):
        check_destination(folder / name, force)


@dataclass
class Gradebook:
    folder: Path
    points: Mapping[str, float]
    handins: Handins
    marks: dict[int, Mark] = field(default_factory=dict)  # by the submission's place

    def __post_init__(self) -> None:
        self._templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
        self._templates.filters["number"] = _number
        self._pages = _page_names([submission.name for submission in self.handins.submissions])
        try:
            (self.folder / FEEDBACK).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CannotRun(f"cannot write in {self.folder}: {error.strerror}") from None

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    def add(self, place: int, mark: Mark) -> None:
        """Store a mark at once, so that nothing that ends the run can lose it."""
        self.marks[place] = mark
        self._write(Path(FEEDBACK, self._pages[place]), "feedback.html", mark=mark)
        self._write_sheet()

    def finish(self) -> None:
        self._write_sheet()
        marked = [(mark, self._pages[place]) for place, mark in sorted(self.marks.items())]
        places = enumerate(self.handins.submissions)
        unmarked = [submission.name for place, submission in places if place not in self.marks]
        self._write(
            Path(SUMMARY),
            "class.html",
            marked=marked,
            causes=_commonest([mark for mark, _ in marked]),
            skipped=self.handins.skipped + [(name, "the run was stopped") for name in unmarked],
        )

    def _write(self, path: Path, template: str, **values: object) -> None:
        page = self._templates.get_template(template)
        text = page.render(points=self.points, out_of=self.out_of, **values)
        write_whole(self.folder / path, text.encode(errors="replace"))

    def _write_sheet(self) -> None:
        text = io.StringIO()
        sheet = csv.writer(text)
        results = [f"{name} (result)" if name in _OWN_COLUMNS else name for name in self.points]
        sheet.writerow([*_OWN_COLUMNS, *map(_as_text, results)])
        for _, mark in sorted(self.marks.items()):
            earned = (row.earned for row in mark.rows.values())
            sheet.writerow([_as_text(mark.name), *map(_number, (mark.score, self.out_of, *earned))])
        # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
        write_whole(self.folder / SHEET, text.getvalue().encode("utf-8-sig"))


def _number(points: float) -> str:
    return f"{points:.10g}"


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a name for a formula, also if it splits at ; or a tab."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@])", r"\1'", cell)


def _page_names(names: Sequence[str]) -> list[str]:
    """Return a file name for each submission that is safe on any system, and like no other."""
    pages, taken, encoding = [], set(), sys.getfilesystemencoding()
    for name in names:
        writable = name.encode(encoding, errors="replace").decode(encoding)
        stem = _UNSAFE_IN_NAMES.sub("_", writable).strip("_-")
        page = stem = stem.encode()[-_LONGEST_NAME:].decode(errors="ignore")
        for number in range(2, len(names) + 2):
            if page.casefold() not in taken:
                break
            page = f"{stem}_{number}"
        taken.add(page.casefold())
        pages.append(f"{page}.html")
    return pages


def _commonest(marks: Sequence[Mark]) -> list[CommonCause]:
    students = Counter(
        pair for mark in marks for pair in sorted({trouble[:2] for trouble in mark.troubles})
    )
    causes = []
    for (cause, fix), count in students.most_common():
        troubles = (trouble for mark in marks for trouble in sorted(mark.troubles))
        where = Counter(t.variable for t in troubles if t.cause == cause and t.variable)
        causes.append(CommonCause(cause, fix, count, where.most_common()))
    return causes
