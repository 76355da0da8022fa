"""Store R's results and the rubric, so that verify and grade need no R."""

import argparse
from pathlib import Path

from rparity.cli.checking import add_settings, add_timeout, chosen_settings
from rparity.files.text import CannotRun
from rparity.verify.recording import record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, help="an .R, .Rmd or .qmd file")
    parser.add_argument(
        "-o", "--output", type=Path, help="by default, the script's name with .json"
    )
    parser.add_argument("--force", action="store_true", help="overwrite the output")
    add_settings(parser)
    add_timeout(parser)


def run(options: argparse.Namespace) -> int:
    script = options.script
    output = options.output or script.parent / f"{script.stem}.json"
    if output.suffix.lower() != ".json":
        raise CannotRun(f"a recording's name must end in .json, so that verify knows it: {output}")
    recording = record(
        script,
        output,
        force=options.force,
        timeout=options.timeout,
        rubric=chosen_settings(options),
        rscript=options.rscript,
    )
    print(f"Recorded {len(recording.variables)} variables in {output}.")
    if recording.files:
        print(f"The lab's data files: {', '.join(recording.files)}.")
    if shown := recording.printed_lines:
        print(f"Results that R only prints, which earn no points: {len(shown)}.")
    if recording.unseeded_line:
        print(f"Line {recording.unseeded_line} uses random numbers with no set.seed before it.")
    return 0
