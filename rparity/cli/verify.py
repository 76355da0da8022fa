"""Tell whether a Python port gives R's answers, and why not."""

import argparse
from pathlib import Path

from rparity.cli.checking import add_settings, add_timeout, check_port, chosen_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", type=Path, help="an .R, .Rmd or .qmd file, or a recording")
    parser.add_argument("port", type=Path, help="a .py or .ipynb file")
    parser.add_argument("--json", action="store_true", help="write the report as JSON")
    add_settings(parser)
    add_timeout(parser)


def run(options: argparse.Namespace) -> int:
    settings = chosen_settings(options)
    return check_port(
        options.reference, options.port, settings, options.timeout, options.json, options.rscript
    )
