"""Run a user's R script or Python port, each in its own process and its own folder."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from rparity.files.text import CannotRun
from rparity.translate.syntax.documents import r_code
from rparity.verify.value import Value

_GRACE_SECONDS = 10  # for the port's process to start, and to report its own time-out


def run_reference(script: Path, timeout: float) -> dict[str, Any]:
    """Run an R script or document with the user's Rscript; return what ``record.R`` found."""
    code = r_code(script)
    if (rscript := shutil.which("Rscript")) is None:
        raise CannotRun(
            "R was not found: there is no Rscript on the PATH. Install R, or verify against a "
            "recording that someone made with `rparity record`."
        )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "script.R").write_text(code, encoding="utf-8")
        for source in ("record.R", "snapshot.R"):
            (folder / source).write_bytes(files(__package__).joinpath(source).read_bytes())
        problem = _run([rscript, folder / "record.R", folder], script, folder, timeout)
        if problem is None and (folder / "values.json").exists():
            return json.loads((folder / "values.json").read_bytes())
        line = _read(folder / "line.txt")
        where = f"{script}, line {line}" if line else script
        error = _read(folder / "error.txt").replace("<text>:", "line ", 1)
        raise CannotRun(f"{where}: {error or problem or 'R ended before the script did'}")


def run_port(
    script: Path, cells: list[str], names: Iterable[str], timeout: float
) -> dict[str, Value]:
    """Run a script's or a notebook's code; return the snapshots of those of `names` that it has."""
    request = {
        "script": str(script.resolve()),
        "cells": cells,
        "names": list(names),
        "timeout": timeout,
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "request.json").write_text(json.dumps(request), encoding="utf-8")
        # -P keeps the user's files from shadowing our imports; the port still gets its own folder.
        command: list[str | Path] = [
            sys.executable,
            "-P",
            "-m",
            "rparity.verify.port_process",
            folder,
        ]
        problem = _run(command, script, folder, timeout + _GRACE_SECONDS)
        if problem is None and (folder / "values.pickle").exists():
            return pickle.loads((folder / "values.pickle").read_bytes())  # from our own child
        where = ", ".join(filter(None, [str(script), _read(folder / "line.txt")]))
        error = _read(folder / "error.txt") or problem or "Python ended before the port did"
        raise CannotRun(f"{where}: {error}")


def still_running(seconds: float) -> str:
    return f"still running after {seconds:g} seconds; raise --timeout"


def _run(command: list[str | Path], script: Path, folder: Path, timeout: float) -> str | None:
    """Return what went wrong, if anything did."""
    with (folder / "stderr.txt").open("wb") as stderr:
        try:
            status = subprocess.run(
                command,
                cwd=script.resolve().parent,
                env=os.environ | {"MPLBACKEND": "Agg", "PYTHONUTF8": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=stderr,
                timeout=timeout,
                check=False,
            ).returncode
        except subprocess.TimeoutExpired:
            return still_running(timeout)
    if status == 0:
        return None
    return f"the process ended with status {status}. {_read(folder / 'stderr.txt')[-2000:]}"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip() if path.exists() else ""
