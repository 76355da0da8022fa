"""Verify every script and notebook of a class, and write the marks and the feedback."""

import argparse
import sys
from pathlib import Path

from rparity.cli.checking import add_settings, add_timeout, chosen_settings
from rparity.files.text import CannotRun
from rparity.numerics.threads import progress, thread_count
from rparity.verify.checking import checked_rubric
from rparity.verify.grading.data_files import data_files
from rparity.verify.grading.marking import Mark, Marker
from rparity.verify.grading.submissions import opened
from rparity.verify.recording import load_reference

_MOST_LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", type=Path, help="a recording, or an .R, .Rmd or .qmd file")
    parser.add_argument("folder", type=Path, help="a folder or a zip of .py and .ipynb files")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="where the marks and the pages go"
    )
    parser.add_argument(
        "--data",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a data file, or a folder of them, that each submission gets a copy of",
    )
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="how many run at once (one for each core)"
    )
    parser.add_argument("--force", action="store_true", help="overwrite earlier marks in DIR")
    add_settings(parser)
    add_timeout(parser)


def run(options: argparse.Namespace) -> int:
    from rparity.verify.grading.gradebook import SHEET, SUMMARY, Gradebook, check_folder

    if options.jobs is not None and options.jobs < 1:
        raise CannotRun("--jobs must be at least 1")
    settings, out = chosen_settings(options), options.out
    check_folder(out, options.force)
    with opened(options.folder, out) as handins:
        _list_skipped(handins.skipped)
        if not handins.submissions:
            raise CannotRun(f"{options.folder} holds no .py or .ipynb file")
        recording = load_reference(options.reference, options.timeout, options.rscript)
        data = data_files(recording.files, options.reference, options.data, [options.folder, out])
        marker = Marker(recording, checked_rubric(recording, settings), data, options.timeout)
        if not marker.points:
            raise CannotRun(f"{options.reference} leaves no variable to give points for")
        book, count = Gradebook(out, marker.points, handins), len(handins.submissions)
        try:
            with progress(count, "Grading") as report:

                def store(place: int, mark: Mark) -> None:
                    book.add(place, mark)
                    report(len(book.marks))

                marker.mark_all(handins.submissions, options.jobs or thread_count(), store)
        finally:
            book.finish()
            print(f"Graded {len(book.marks)} of {count} submissions: {out / SHEET}")
    print(f"The most common errors, and links to each student's feedback: {out / SUMMARY}")
    return 0


def _list_skipped(skipped: list[tuple[str, str]]) -> None:
    for name, reason in skipped[:_MOST_LISTED]:
        shown = name if name.isprintable() else repr(name)
        print(f"Skipped {shown}: {reason}", file=sys.stderr)
    if len(skipped) > _MOST_LISTED:
        print(
            f"Skipped {len(skipped) - _MOST_LISTED} more; the class's page lists all",
            file=sys.stderr,
        )
