"""The process in which a port runs: ``python -m rparity.verify.port_process FOLDER``.

FOLDER holds request.json, and receives either values.pickle, or error.txt and line.txt.
"""

import json
import os
import pickle
import sys
import threading
import traceback
import types
from dataclasses import dataclass
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any, NoReturn

from rparity.files.kinds import is_notebook
from rparity.verify.from_python import from_port
from rparity.verify.port_code import MAIN_VARIABLES, compiled
from rparity.verify.processes import still_running

_Places = list[tuple[str | None, int | None]]


class _NoPlotFiles(MetaPathFinder):
    """Keep figures from being saved, without loading matplotlib for a port that draws nothing."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name != "matplotlib.figure":
            return None
        spec: Any = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_patch(module: Any) -> None:
            execute(module)
            save = module.Figure.savefig

            def savefig(figure: Any, fname: Any, **options: Any) -> None:
                if hasattr(fname, "write"):
                    save(figure, fname, **options)

            module.Figure.savefig = savefig

        spec.loader.exec_module = execute_and_patch
        return spec


@dataclass(frozen=True)
class _Run:
    """One run of a port, as request.json describes it."""

    folder: Path
    script: str
    cells: list[str]
    names: list[str]
    timeout: float

    @property
    def is_notebook(self) -> bool:
        return is_notebook(Path(self.script))

    @property
    def sources(self) -> dict[str, str]:
        """Return each piece of code under the name that it has in a traceback."""
        if not self.is_notebook:
            return {self.script: self.cells[0]}
        return {f"cell {number}": cell for number, cell in enumerate(self.cells, start=1)}

    def variables(self) -> dict[str, Any]:
        """Run the port as the main module; return its variables, and those of its ``main``."""
        sys.modules["__main__"] = types.ModuleType("__main__")
        names = vars(sys.modules["__main__"])
        names |= {"display": print} if self.is_notebook else {"__file__": self.script}
        in_main: dict[str, Any] = names.setdefault(MAIN_VARIABLES, {})
        try:
            for name, source in self.sources.items():
                exec(compiled(source, name, self.is_notebook), names)
        except BaseException as error:
            if not isinstance(error, SystemExit) or error.code:
                places = _places(traceback.extract_tb(error.__traceback__))
                if isinstance(error, SyntaxError):
                    places.append((error.filename, error.lineno))
                self._fail(f"{type(error).__name__}: {error}", places)
        return names | in_main

    def time_out(self) -> None:
        stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        self._fail(still_running(self.timeout), _places(stack))

    def _fail(self, text: str, places: _Places) -> NoReturn:
        for source, line in places:
            if source in self.sources:  # the innermost one stays
                place = f"{source}, line {line}" if self.is_notebook else f"line {line}"
                (self.folder / "line.txt").write_text(place, encoding="utf-8")
        (self.folder / "error.txt").write_text(text, encoding="utf-8", errors="replace")
        os._exit(1)


def main(folder: Path) -> None:
    run = _Run(folder, **json.loads((folder / "request.json").read_bytes()))
    sys.argv = [run.script]
    sys.path.insert(0, str(Path(run.script).parent))
    sys.dont_write_bytecode = True
    sys.meta_path.insert(0, _NoPlotFiles())
    timer = threading.Timer(run.timeout, run.time_out)
    timer.start()
    variables = run.variables()
    timer.cancel()
    found = {name: from_port(variables[name]) for name in run.names if name in variables}
    (folder / "values.pickle").write_bytes(pickle.dumps(found))


def _places(stack: traceback.StackSummary) -> _Places:
    return [(frame.filename, frame.lineno) for frame in stack]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
