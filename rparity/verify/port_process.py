"""The process in which a port runs: ``python -m rparity.verify.port_process FOLDER``.

FOLDER holds request.json, and receives either values.pickle, or error.txt and line.txt.
"""

import ast
import json
import os
import pickle
import re
import sys
import threading
import traceback
import types
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any, NoReturn

from rparity.verify.from_python import from_python

_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
_TIMING_MAGIC = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)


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


def main(folder: Path) -> None:
    request = json.loads((folder / "request.json").read_text(encoding="utf-8"))
    script, cells = request["script"], request["cells"]
    is_notebook = script.lower().endswith(".ipynb")
    sources = (
        {f"cell {i + 1}": c for i, c in enumerate(cells)} if is_notebook else {script: cells[0]}
    )

    def fail(text: str, places: list[tuple[str | None, int | None]]) -> NoReturn:
        for source, line in places:
            if source in sources:  # the innermost one stays
                place = f"{source}, line {line}" if is_notebook else f"line {line}"
                (folder / "line.txt").write_text(place, encoding="utf-8")
        (folder / "error.txt").write_text(text, encoding="utf-8", errors="replace")
        os._exit(1)

    def time_out() -> None:
        stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        text = f"still running after {request['timeout']:g} seconds; raise --timeout"
        fail(text, [(frame.filename, frame.lineno) for frame in stack])

    port = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(port).update({"display": print} if is_notebook else {"__file__": script})
    sys.argv = [script]
    sys.path.insert(0, str(Path(script).parent))
    sys.dont_write_bytecode = True
    sys.meta_path.insert(0, _NoPlotFiles())
    timer = threading.Timer(request["timeout"], time_out)
    timer.start()
    try:
        for name, source in sources.items():
            exec(
                compile(_without_magics(source) if is_notebook else source, name, "exec"),
                vars(port),
            )
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code):
            frames = traceback.extract_tb(error.__traceback__)
            places: list[Any] = [(frame.filename, frame.lineno) for frame in frames]
            if isinstance(error, SyntaxError):
                places.append((error.filename, error.lineno))
            fail(f"{type(error).__name__}: {error}", places)
    timer.cancel()
    found = {name: from_python(vars(port)[name]) for name in request["names"] if name in vars(port)}
    (folder / "values.pickle").write_bytes(pickle.dumps(found))


def _without_magics(cell: str) -> str:
    """Drop IPython's own lines, such as ``%matplotlib inline`` and ``!pip install``."""
    try:
        ast.parse(cell)
    except SyntaxError:
        return _MAGIC.sub(r"\1pass", _TIMING_MAGIC.sub(r"\1", cell))
    return cell


if __name__ == "__main__":
    main(Path(sys.argv[1]))
