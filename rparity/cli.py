"""The command line. The exit status is 0 for success, 1 for a disagreement, 2 if it cannot run."""

import argparse
import json
import re
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from rparity.core.files import CannotRun, check_destination, write_whole
from rparity.lectures.publishing import chosen_sections, write_notebooks, write_page
from rparity.verify.compare import python_name
from rparity.verify.diagnosis import CAUSES
from rparity.verify.documents import DOCUMENT_SUFFIXES
from rparity.verify.judge import ALL, Settings, judge_port, passed, port_names
from rparity.verify.processes import run_port
from rparity.verify.recording import load_reference, record
from rparity.verify.report import report_json, report_text

_TIMEOUT = 600.0
_VERIFY_FLAGS = (
    ("--allow", "[VARIABLE:]CAUSES", f"accept differences caused by: {', '.join(CAUSES)}"),
    (
        "--rtol",
        "[VARIABLE:]SIZE",
        "tolerance, as a share of a component's largest value (1e-10)",
    ),
    ("--atol", "[VARIABLE:]SIZE", "absolute tolerance (0)"),
    ("--only", "VARIABLES", "compare only these, separated by commas"),
    ("--ignore", "VARIABLES", "leave these out; a component is written fit$iter"),
)


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    try:
        return options.run(options)
    except CannotRun as problem:
        if getattr(options, "json", False):
            print(json.dumps({"passed": False, "error": str(problem)}))
        print(f"rparity: {problem}", file=sys.stderr)
    except KeyboardInterrupt:
        print("rparity: interrupted", file=sys.stderr)
    except Exception:  # a fault of ours must not look like a verdict on the port
        traceback.print_exc()
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rparity", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, purpose: str) -> argparse.ArgumentParser:
        made = commands.add_parser(name, help=purpose, description=purpose)
        made.set_defaults(run=run)
        return made

    lecture = command("lecture", _lecture, "Run the lectures in Python, beside their R lines.")
    lecture.add_argument(
        "words",
        nargs="*",
        metavar="WORD",
        help="only the sections whose names have all these, such as: clustering iris",
    )
    lecture.add_argument(
        "--out", type=Path, metavar="DIR", help="where the page and the plots go (lecture)"
    )
    lecture.add_argument("--seed", type=int, default=1, metavar="N", help="for every section (1)")
    lecture.add_argument(
        "--notebooks",
        type=Path,
        metavar="DIR",
        help="write notebooks; the page too only with --out",
    )
    lecture.add_argument(
        "--force", action="store_true", help="overwrite files that you have changed"
    )

    verify = command(
        "verify", _verify, "Tell whether a Python port gives R's answers, and why not."
    )
    verify.add_argument("reference", type=Path, help="an .R, .Rmd or .qmd file, or a recording")
    verify.add_argument("port", type=Path, help="a .py or .ipynb file")
    verify.add_argument("--json", action="store_true", help="write the report as JSON")

    recorder = command("record", _record, "Store R's values, so that verify needs no R.")
    recorder.add_argument("script", type=Path, help="an .R, .Rmd or .qmd file")
    recorder.add_argument(
        "-o", "--output", type=Path, help="by default, the script's name with .json"
    )
    recorder.add_argument("--force", action="store_true", help="overwrite the output")

    translate = command("translate", _translate, "Draft the Python port of R code, line by line.")
    given = translate.add_mutually_exclusive_group(required=True)
    given.add_argument("script", nargs="?", type=Path, help="an .R, .Rmd or .qmd file")
    given.add_argument("-e", dest="code", metavar="CODE", help="a snippet of R code")
    translate.add_argument(
        "-o", "--output", type=Path, help="a .py or .ipynb file; by default the draft is printed"
    )
    translate.add_argument("--force", action="store_true", help="overwrite the output")
    translate.add_argument("--verify", action="store_true", help="then run verify on the pair")

    for checker in (verify, translate):
        for flag, metavar, purpose in _VERIFY_FLAGS:
            checker.add_argument(flag, action="append", default=[], metavar=metavar, help=purpose)
    for runner in (verify, recorder, translate):
        runner.add_argument(
            "--timeout",
            type=_seconds,
            default=_TIMEOUT,
            metavar="SECONDS",
            help="for each script (600)",
        )
    return parser


def _seconds(text: str) -> float:
    if not 0 < float(text) <= 1e6:
        raise argparse.ArgumentTypeError("must be above 0, and at most 1000000")
    return float(text)


def _lecture(options: argparse.Namespace) -> int:
    if abs(options.seed) >= 2**31:
        raise CannotRun(f"the seed must lie within ±{2**31 - 1}")
    chosen = chosen_sections(options.words, options.seed)
    if options.notebooks:
        write_notebooks(chosen, options.notebooks, options.force)
        print(f"Wrote {len(chosen)} notebooks in {options.notebooks}")
    if options.out or not options.notebooks:
        page = write_page(chosen, options.out or Path("lecture"), options.seed, options.force)
        print(f"Wrote {page} and its plots")
    return 0


def settings_from(flags: Sequence[str]) -> Settings:
    """Return what the flags of ``verify``, such as ``--allow signs``, ask for."""
    return _settings(_parser().parse_args(["verify", "reference", "port", *flags]))


def _settings(options: argparse.Namespace) -> Settings:
    settings = Settings(only=_names(options.only), ignore=_names(options.ignore))
    for variable, causes in map(_for_variable, options.allow):
        settings.allow.setdefault(variable, set()).update(_names([causes]))
    for table, given in ((settings.rtol, options.rtol), (settings.atol, options.atol)):
        for variable, size in map(_for_variable, given):
            try:
                table[variable] = float(size)
            except ValueError:
                raise CannotRun(f"a tolerance must be a number, not {size!r}") from None
    return settings


def _verify(options: argparse.Namespace) -> int:
    settings = _settings(options)
    return _check_port(options.reference, options.port, settings, options.timeout, options.json)


def _check_port(
    reference: Path, port: Path, settings: Settings, timeout: float, as_json: bool
) -> int:
    if reference.suffix.lower() in (".py", ".ipynb"):
        raise CannotRun("give R's file first and the Python port second")
    recording = load_reference(reference, timeout)
    settings.check(recording)
    wanted = [word for words in port_names(recording.variables).values() for word in words]
    verdicts = judge_port(recording, run_port(port, wanted, timeout), settings)
    if as_json:
        print(json.dumps(report_json(verdicts, recording), indent=2))
    else:
        print(report_text(verdicts, recording))
    return 0 if passed(verdicts) else 1


def _record(options: argparse.Namespace) -> int:
    output = options.output or options.script.with_suffix(".json")
    if output.suffix.lower() != ".json":
        raise CannotRun(f"a recording's name must end in .json, so that verify knows it: {output}")
    recording = record(options.script, output, force=options.force, timeout=options.timeout)
    print(f"Recorded {len(recording.variables)} variables in {output}.")
    if recording.printed_lines:
        print(
            f"Results that were only printed, and so not recorded: {len(recording.printed_lines)}."
        )
    if recording.unseeded_line:
        print(f"Line {recording.unseeded_line} uses random numbers with no set.seed before it.")
    return 0


def _translate(options: argparse.Namespace) -> int:
    from rparity.translate.draft import translate_code, translate_file
    from rparity.translate.parser import RSyntaxError

    script, output = options.script, options.output
    if options.verify and not (script and output):
        raise CannotRun("--verify needs both a script and -o")
    if output:
        check_destination(output, options.force, *filter(None, [script]))
    if script:
        is_document = script.suffix.lower() in DOCUMENT_SUFFIXES
        draft = translate_file(script, output.suffix.lower() == ".ipynb" if output else is_document)
    else:
        try:
            draft = translate_code(options.code, is_snippet=True)
        except RSyntaxError as error:
            raise CannotRun(str(error)) from None
    if output:
        write_whole(output, draft.text)
    else:
        print(draft.text, end="")
    if draft.gaps:
        print(f"Left to translate by hand: {len(draft.gaps)}", file=sys.stderr)
        for line, reason in draft.gaps:
            print(f"  line {line}: {reason}", file=sys.stderr)
        return 1
    if options.verify:
        return _check_port(script, output, _settings(options), options.timeout, as_json=False)
    return 0


def _names(given: list[str]) -> set[str]:
    return {python_name(name.strip()) for names in given for name in names.split(",")} - {""}


def _for_variable(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+)[:=](.*)", text)
    return (python_name(found[1]), found[2]) if found else (ALL, text)
