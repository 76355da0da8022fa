"""Find the user's R, and run code with it."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from rparity.files.text import CannotRun, read_text
from rparity.verify.processes import run_process

_RECORDER = ("record.R", "code_facts.R", "stand_ins.R", "knit.R", "snapshot.R")
_MACOS_HOME = "/Library/Frameworks/R.framework/Resources"
_NOT_DATA = (".r", ".rmd", ".qmd", ".py", ".ipynb")


def find_rscript(given: Path | None = None) -> Path:
    """Return the given Rscript, or else that on PATH, in R_HOME, or of CRAN's installer."""
    if given is not None:
        if found := shutil.which(str(given)) or shutil.which("Rscript", path=given / "bin"):
            return Path(found).absolute()
        raise CannotRun(f"--rscript: {given} is not a program, nor a folder with bin/Rscript")
    for folder in (None, *(home / "bin" for home in _homes())):
        if found := shutil.which("Rscript", path=folder):
            return Path(found).absolute()
    raise CannotRun(
        "R was not found: there is no Rscript on the PATH, in R_HOME or where R's installer puts "
        "it. Name it with --rscript, install R, or verify against a recording that someone made "
        "with `rparity record`."
    )


def _homes() -> Iterator[Path]:
    if home := os.environ.get("R_HOME"):
        yield Path(home)
    installed = [
        home
        for variable, below in (("ProgramFiles", "R"), ("LOCALAPPDATA", "Programs/R"))
        if variable in os.environ
        for home in Path(os.environ[variable], below).glob("R-*")
    ]
    yield from sorted(installed, key=lambda home: version_numbers(home.name), reverse=True)
    yield Path(_MACOS_HOME)


def version_numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


def run_rscript(
    code: str, arguments: Iterable[str] = (), timeout: float = 600, rscript: Path | None = None
) -> None:
    """Run R code in an empty folder. It gets `arguments` from ``commandArgs(TRUE)``."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        script = Path(name, "script.R")
        script.write_text(code, encoding="utf-8")
        command = [str(find_rscript(rscript)), str(script), *arguments]
        if problem := run_process(command, Path(name), timeout, {"TMPDIR": name}):
            raise CannotRun(f"R failed: {problem}")


def run_reference(
    script: Path, timeout: float, rscript: Path | None = None, keep_going: bool = False
) -> dict[str, Any]:
    """Run an R script or document in its own folder; return what ``record.R`` found."""
    code, program, home = read_text(script), find_rscript(rscript), script.resolve().parent
    copy = {".rmd": "script.Rmd", ".qmd": "script.qmd"}.get(script.suffix.lower(), "script.R")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / copy).write_text(code, encoding="utf-8")
        request = f'script_name <- "{copy}"\nkeep_going <- {str(keep_going).upper()}\n'
        (folder / "request.R").write_text(request, encoding="utf-8")
        for source in _RECORDER:
            (folder / source).write_bytes(files(__package__).joinpath(source).read_bytes())
        started = (folder / "request.R").stat().st_mtime_ns
        command = [program, folder / "record.R", folder]
        problem = run_process(command, home, timeout, {"TMPDIR": name})
        if problem is not None or not (folder / "session.json").exists():
            line = _text(folder / "line.txt")
            where = f"{script}, line {line}" if line else script
            error = _text(folder / "error.txt").replace("<text>:", "line ", 1)
            raise CannotRun(f"{where}: {error or problem or 'R ended before the script did'}")
        session = json.loads((folder / "session.json").read_bytes())
        ended = (folder / "session.json").stat().st_mtime_ns
        during = range(started + 1, ended + 1)
        session["files"] = sorted(set(_data_files(session["files"], home, during)))
        return session | {"steps": _rows(folder, "steps"), "values": _rows(folder, "values")}


def _data_files(names: Iterable[str], home: Path, during: range) -> Iterator[str]:
    """Yield those of `names` that are files in or under `home`, not written `during` the run."""
    for name in names:
        with suppress(OSError, ValueError):  # most of a script's strings are not paths
            path = Path(os.path.normpath(home / name))
            is_data = path.is_file() and path.suffix.lower() not in _NOT_DATA
            if is_data and path.stat().st_mtime_ns not in during:
                yield path.relative_to(home).as_posix()


def _rows(folder: Path, name: str) -> list[Any]:
    """Read a file of JSON lines, with the long vectors that were written apart."""

    def with_numbers(node: dict[str, Any]) -> Any:
        if isinstance(place := node.get("values"), dict) and "start" in place:
            offset, count = 8 * place["start"], place["count"]
            node["values"] = np.fromfile(folder / "numbers.bin", "<f8", count, offset=offset)
        return node

    path = folder / f"{name}.jsonl"
    lines = path.read_bytes().splitlines() if path.exists() else []
    hook = with_numbers if name == "values" and (folder / "numbers.bin").exists() else None
    return [json.loads(line, object_hook=hook) for line in lines]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip() if path.exists() else ""
