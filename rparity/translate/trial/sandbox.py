"""What a trial can reach: the functions of the table, the lab's files, and a scratch folder."""

import builtins
import functools
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

import rparity
from rparity.translate import table
from rparity.translate.emit.scope import BUILTINS
from rparity.translate.record import Record
from rparity.values.protocols import is_ggplot

_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_CACHES = {"__pycache__", "numba", "matplotlib", ".matplotlib"}


class Unavailable(BaseException):
    """The trial cannot get what a step needs. That is no fault of the draft's."""


@dataclass
class Sandbox:
    folder: Path  # where the lab would run
    scratch: Path
    exported: dict[str, Path]  # the data sets that lie beside the draft
    written: dict[Path, Path] = field(default_factory=dict)  # where each of the lab's files went
    files_read: dict[str, None] = field(default_factory=dict)
    effects: list[tuple[Record, Any]] = field(default_factory=list)  # what was drawn and written
    shows_ggplots: bool = True

    def names(self, used: set[str]) -> dict[str, Any]:
        """Return the names that a draft starts with: those that it would import."""
        flat = {name: getattr(rparity, name) for name in rparity.PUBLIC}
        verbs = {name: getattr(rparity.r, name) for name in rparity.r.__all__}
        reached = {"data"}
        for record in table.records():
            if record.runs:
                reached.add(record.runs)
            if record.runs and (record.draws or record.reads or record.writes):
                home = verbs if record.runs.startswith("r.") else flat
                home[record.runs.removeprefix("r.")] = self._watched(record)
        names = {name: value for name, value in flat.items() if name in reached & used}
        names |= {"np": np, "pd": pd, "r": SimpleNamespace(**verbs), "print_r": self._print}
        if "p9" in used:
            import plotnine

            names["p9"] = plotnine
        # numpy and pandas import some of their own parts through the builtins of their caller.
        allowed = {name: getattr(builtins, name) for name in (*BUILTINS, "__import__")}
        return names | {"__builtins__": allowed}

    def _print(self, x: Any, *args: Any, **options: Any) -> None:
        if self.shows_ggplots or not is_ggplot(x):
            rparity.print_r(x, *args, **options)

    def _watched(self, record: Record) -> Callable[..., Any]:
        function, parameter = record.function, record.reads or record.writes
        place = list(record.signature.parameters).index(parameter) if parameter else 0

        @functools.wraps(function)
        def call(*args: Any, **options: Any) -> Any:
            if not record.reads:
                self.effects.append((record, (args, tuple(options.values()))))
            if parameter in options:
                options[parameter] = self._path(options[parameter], record)
            elif parameter and place < len(args) and record.name not in ("cat", "save"):
                args = (*args[:place], self._path(args[place], record), *args[place + 1 :])
            return function(*args, **options)

        return call

    def _path(self, given: Any, record: Record) -> Any:
        name = np.asarray(given).item() if np.size(given) == 1 else given
        if not isinstance(name, str) or not name:
            return given
        if _URL.match(name):
            raise Unavailable(f"it does not open addresses such as {name}")
        path = self.exported.get(name) or (self.folder / Path(name).expanduser()).resolve()
        if record.writes:
            self.written.setdefault(path, self.scratch / f"{len(self.written)}-{path.name}")
        if path in self.written:
            return str(self.written[path])
        if not path.is_file():
            raise Unavailable(f"there is no file {name}")
        self.files_read[name] = None
        return str(path)


def confine(scratch: Path) -> None:
    """Work in `scratch`, and refuse from now on to write elsewhere or to use the network.

    The records' paths already lead there. This also holds for a record that forgets to say so.
    """
    os.chdir(scratch)
    allowed = [scratch.resolve(), Path(os.devnull)]
    allowed += [
        Path(folder).resolve()
        for name in ("NUMBA_CACHE_DIR", "MPLCONFIGDIR")
        if (folder := os.environ.get(name))
    ]

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.connect":
            raise Unavailable("it does not use the network")
        is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_writing and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).resolve()
            if not (_CACHES.intersection(path.parts) or any(map(path.is_relative_to, allowed))):
                raise PermissionError(f"the trial run does not write {path}")

    sys.addaudithook(check)
