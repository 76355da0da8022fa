"""Run the lectures in Python, beside their R lines."""

import argparse
from pathlib import Path

from rparity.files.text import CannotRun
from rparity.lectures.notebooks import write_notebooks
from rparity.lectures.publishing import chosen_sections, write_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="WORD",
        help="only the sections whose names have all these, such as: clustering iris",
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="where the page and the plots go (lecture)"
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for every section (1)")
    parser.add_argument(
        "--notebooks",
        type=Path,
        metavar="DIR",
        help="write notebooks; the page too only with --out",
    )
    parser.add_argument(
        "--install-from",
        metavar="SOURCE",
        help="where a notebook gets rparity if it is missing, such as git+URL (it asks)",
    )
    parser.add_argument(
        "--force", action="store_true", help="overwrite files that you have changed"
    )


def run(options: argparse.Namespace) -> int:
    if abs(options.seed) >= 2**31:
        raise CannotRun(f"the seed must lie within ±{2**31 - 1}")
    chosen = chosen_sections(options.words, options.seed)
    if options.notebooks:
        write_notebooks(chosen, options.notebooks, options.install_from, options.force)
        print(f"Wrote {len(chosen)} notebooks in {options.notebooks}")
    if options.out or not options.notebooks:
        page = write_page(chosen, options.out or Path("lecture"), options.seed, options.force)
        print(f"Wrote {page} and its plots")
    return 0
