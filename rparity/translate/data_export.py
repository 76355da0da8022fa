"""Data sets that only an R package has: the teacher's R writes each to a file beside the draft."""

import ast
from contextlib import suppress
from pathlib import Path

from rparity.files.text import CannotRun
from rparity.translate.steps import Step, mark_waiting
from rparity.verify.rscript import run_rscript

# The arguments are the file, the set's name and the packages to look in.
_EXPORT = """given <- commandArgs(TRUE); found <- new.env()
packages <- intersect(given[-(1:2)], .packages(all.available = TRUE))
data(list = given[2], package = packages, envir = found)
saveRDS(get(given[2], found, inherits = FALSE), given[1])"""
_SECONDS = 120


def export_data_sets(
    steps: list[Step], exports: dict[str, str], folder: Path, may_write: bool
) -> None:
    """Write the files that are not there yet, and flag each step whose file cannot be had."""
    for file, packages in exports.items():
        name = file.removesuffix(".rds")
        if (folder / file).exists() or (may_write and _exported(name, packages, folder / file)):
            continue
        for step in steps:
            constants = (n for t in step.body for n in ast.walk(t) if isinstance(n, ast.Constant))
            if any(constant.value == file for constant in constants):
                step.flag = (
                    f"rparity does not bundle the data set {name}. Translate with -o where R and "
                    f'its package are installed, or run saveRDS({name}, "{file}") in R and put '
                    "the file beside the draft"
                )
    mark_waiting(steps)


def _exported(name: str, packages: str, file: Path) -> bool:
    with suppress(CannotRun):
        run_rscript(_EXPORT, [str(file), name, *packages.split()], timeout=_SECONDS)
    return file.exists()
