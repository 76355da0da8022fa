"""What the commands that run scripts share: their flags, and the check of a port."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from rparity.files.text import CannotRun
from rparity.verify.causes import ALLOWANCES
from rparity.verify.checking import check
from rparity.verify.compare import python_name
from rparity.verify.port import Port
from rparity.verify.recording import load_reference
from rparity.verify.report import report_json, report_text
from rparity.verify.settings import ALL, Settings

_LONGEST_SECONDS = 1_000_000
_FLAGS = (
    ("--allow", "[VARIABLE:]CAUSES", f"accept differences caused by: {', '.join(ALLOWANCES)}"),
    ("--rtol", "[VARIABLE:]SIZE", "tolerance, as a share of each number's own size (1e-10)"),
    ("--atol", "[VARIABLE:]SIZE", "absolute tolerance (0)"),
    ("--only", "VARIABLES", "compare only these, separated by commas"),
    ("--ignore", "VARIABLES", "leave these out; a component is written fit$iter"),
    ("--points", "[VARIABLE:]POINTS", "what a variable is worth in `rparity grade` (1)"),
)


def add_settings(parser: argparse.ArgumentParser) -> None:
    for flag, metavar, purpose in _FLAGS:
        parser.add_argument(flag, action="append", default=[], metavar=metavar, help=purpose)


def add_timeout(parser: argparse.ArgumentParser) -> None:
    """Add the flags on how scripts are run."""
    parser.add_argument(
        "--timeout", type=_seconds, default=600.0, metavar="SECONDS", help="for each script (600)"
    )
    parser.add_argument(
        "--rscript", type=Path, metavar="PATH", help="R's Rscript, if it is not found by itself"
    )


def settings_from(flags: Sequence[str]) -> Settings:
    """Return what the flags of ``verify``, such as ``--allow signs``, ask for."""
    parser = argparse.ArgumentParser()
    add_settings(parser)
    return chosen_settings(parser.parse_args(flags))


def chosen_settings(options: argparse.Namespace) -> Settings:
    settings = Settings(only=_names(options.only), ignore=_names(options.ignore))
    for variable, causes in map(_for_variable, options.allow):
        settings.allow.setdefault(variable, set()).update(_names([causes]))
    for flag in ("rtol", "atol", "points"):
        table = getattr(settings, flag)
        for variable, size in map(_for_variable, getattr(options, flag)):
            try:
                table[variable] = float(size)
            except ValueError:
                raise CannotRun(f"--{flag} must be a number, not {size!r}") from None
    return settings


def check_port(
    reference: Path,
    port: Path,
    settings: Settings,
    timeout: float,
    as_json: bool = False,
    rscript: Path | None = None,
) -> int:
    """Run both sides, print the report, and return the exit status."""
    if reference.suffix.lower() in (".py", ".ipynb") or port.suffix.lower() in (".r", ".json"):
        raise CannotRun("give R's file first and the Python port second")
    Port.read(port)  # so that a wrong name is refused before R runs
    recording = load_reference(reference, timeout, rscript)
    judgement = check(recording, port, settings, timeout)
    if as_json:
        print(json.dumps(report_json(judgement, recording), indent=2))
    else:
        print(report_text(judgement, recording))
    for error in judgement.errors:
        print(f"rparity: {error}", file=sys.stderr)
    return 2 if judgement.errors else 0 if judgement.passed else 1


def _seconds(text: str) -> float:
    if not 0 < float(text) <= _LONGEST_SECONDS:
        raise argparse.ArgumentTypeError(f"must be above 0, and at most {_LONGEST_SECONDS}")
    return float(text)


def _names(given: list[str]) -> set[str]:
    return {python_name(name.strip()) for names in given for name in names.split(",")} - {""}


def _for_variable(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+)[:=](.*)", text)
    return (python_name(found[1]), found[2]) if found else (ALL, text)
