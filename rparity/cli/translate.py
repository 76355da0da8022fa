"""Draft the Python port of R code, line by line."""

import argparse
import sys
from pathlib import Path

from rparity.cli.checking import add_settings, add_timeout, check_port, chosen_settings
from rparity.files.kinds import is_document, is_notebook
from rparity.files.text import CannotRun, check_destination, write_whole
from rparity.translate.draft import Draft, translate_code, translate_file
from rparity.translate.syntax.parser import RSyntaxError
from rparity.translate.trial.process import SECONDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("script", nargs="?", type=Path, help="an .R, .Rmd or .qmd file")
    given.add_argument("-e", dest="code", metavar="CODE", help="a snippet of R code")
    parser.add_argument(
        "-o", "--output", type=Path, help="a .py or .ipynb file; by default the draft is printed"
    )
    parser.add_argument("--force", action="store_true", help="overwrite the output")
    parser.add_argument("--verify", action="store_true", help="then run verify on the pair")
    parser.add_argument(
        "--no-run", action="store_true", help="only parse: make no trial run, and simplify little"
    )
    add_settings(parser)
    add_timeout(parser)
    parser.set_defaults(default_timeout=parser.get_default("timeout"))


def run(options: argparse.Namespace) -> int:
    script, output, settings = options.script, options.output, chosen_settings(options)
    if options.verify and not (script and output):
        raise CannotRun("--verify needs both a script and -o")
    if output:
        check_destination(output, options.force, *filter(None, [script]))
        if output.suffix.lower() != ".py" and not (script and is_notebook(output)):
            raise CannotRun(f"the draft's name must end in .py{' or .ipynb' * bool(script)}")
    draft = _draft(script, options.code, output, _trial_seconds(options))
    if output:
        write_whole(output, draft.text)
    else:
        print(draft.text, end="")
    for line, reason in draft.stops:
        print(f"The trial run left out line {line}, since {reason}.", file=sys.stderr)
    if draft.gaps:
        print(f"Left to translate by hand: {len(draft.gaps)}", file=sys.stderr)
        for line, reason in draft.gaps:
            print(f"  line {line}: {reason}", file=sys.stderr)
    if draft.waiting:
        lines = ", ".join(str(gap.line) for gap in draft.waiting)
        print(f"Translated, but waiting for those: lines {lines}", file=sys.stderr)
    verdict = (
        check_port(script, output, settings, options.timeout, rscript=options.rscript)
        if options.verify
        else 0
    )
    return verdict or int(bool(draft.gaps))


def _trial_seconds(options: argparse.Namespace) -> float:
    if options.no_run:
        return 0
    return SECONDS if options.timeout is options.default_timeout else options.timeout


def _draft(script: Path | None, code: str, output: Path | None, seconds: float) -> Draft:
    try:
        if script is None:
            return translate_code(code, is_snippet=True, seconds=seconds)
        as_notebook = is_notebook(output) if output else is_document(script)
        return translate_file(script, as_notebook, seconds, output and output.parent)
    except RSyntaxError as error:
        raise CannotRun(f"{script}, {error}" if script else str(error)) from None
