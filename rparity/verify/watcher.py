"""Run a port in this process, and take snapshots of what it sets and prints."""

import inspect
import io
import os
import sys
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import nullcontext, redirect_stdout
from typing import Any

import numpy as np
import pandas as pd

from rparity.values.protocols import is_ggplot
from rparity.verify.compare import BITS, compare
from rparity.verify.from_python import from_port
from rparity.verify.port import Event, Port
from rparity.verify.port_code import WATCHER, compiled
from rparity.verify.value import Value

_MOST_PRINTS = {True: 20_000, False: 200}  # of a draft, and of any other port
_MOST_TEXT = 1_000_000  # characters
_LARGEST_OTHER = 200_000  # elements of a value that is only kept in case it has the wrong name
_LONGEST_ERROR = 2000
_ABSENT = object()


class _Shell:
    """Stands for IPython's shell, and does nothing."""

    def __getattr__(self, name: str) -> "_Shell":
        return self

    def __call__(self, *arguments: Any, **options: Any) -> "_Shell":
        return self


class _Text(io.TextIOBase):
    """Stands for stdout, and reports the first of what is written."""

    encoding = "utf-8"

    def __init__(self, emit: Callable[[Event], None]) -> None:
        self.emit, self.room = emit, _MOST_TEXT

    def write(self, text: str) -> int:
        if self.room > 0:
            self.emit(("text", text[: self.room]))
            self.room -= len(text)
        return len(text)


class Watcher:
    """The port's code calls this after each statement, and for each value that it prints."""

    def __init__(self, port: Port, wanted: Collection[str], emit: Callable[[Event], None]) -> None:
        self._port, self._wanted, self._sink, self._process = port, wanted, emit, os.getpid()
        self._seen: dict[tuple[bool, str], Any] = {}  # by whether it is a global name, and name
        self._last: dict[str, tuple[Any, Value]] = {}  # each variable's object, and its snapshot
        self._in_main: dict[str, Any] = {}
        self._room = _MOST_PRINTS[port.is_draft]

    def run(self, names: dict[str, Any]) -> None:
        """Run the port with `names` as its globals. A notebook goes on past a cell that fails."""
        names[WATCHER] = self
        if self._port.is_for_ipython:
            names |= {"display": print, "get_ipython": _Shell}
        if not self._port.is_notebook:
            names["__file__"] = str(self._port.path)
        with redirect_stdout(_Text(self._emit)) if self._port.is_draft else nullcontext():
            for name, source in self._port.sources.items():
                try:
                    exec(compiled(source, name, self._port), names)
                except KeyboardInterrupt:
                    raise
                except BaseException as error:
                    if not isinstance(error, SystemExit) or error.code:
                        self._report(error)
                self._look(names, True, (), (), ())
        self._finish(names | self._in_main)

    def after(self, *targets: tuple[str, ...]) -> None:
        caller = sys._getframe(1)
        is_global = caller.f_locals is caller.f_globals
        if not is_global:
            self._in_main = dict(caller.f_locals)
            self._look(caller.f_globals, True, (), (), ())
        self._look(caller.f_locals, is_global, *targets)

    def shown(self, value: Any) -> Any:
        if self._room > 0 and value is not None and (self._port.is_draft or _is_small(value)):
            self._room -= 1
            self._emit(("print", from_port(value)))
        return value

    def plotted(self, value: Any) -> Any:
        return self.shown(value) if is_ggplot(value) else value

    def printer(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def watched(value: Any, **options: Any) -> Any:
            self.shown(value)
            if not self._port.is_draft or (function is print and np.isscalar(value)):
                return function(value, **options)
            with redirect_stdout(io.StringIO()):  # a printed value is no part of ``cat``'s text
                return function(value, **options)

        return watched

    def place(self, frames: Iterable[tuple[str | None, int | None]]) -> str:
        """Return the innermost of these files and lines that is the port's own, with a comma."""
        places = [
            f", {source}, line {line}" if self._port.is_notebook else f", line {line}"
            for source, line in frames
            if source in self._port.sources
        ]
        return places[-1] if places else ""

    def _emit(self, event: Event) -> None:
        if os.getpid() == self._process:  # and not a worker that the port has forked
            self._sink(event)

    def _report(self, error: BaseException) -> None:
        frames: list[tuple[str | None, int | None]] = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename in self._port.sources:
            frames.append((error.filename, error.lineno))
            message = error.msg  # without the place, which comes first
        text = f"{self.place(frames)}: {type(error).__name__}: {message}"
        self._emit(("error", text[:_LONGEST_ERROR]))

    def _look(
        self,
        scope: Mapping[str, Any],
        is_global: bool,
        assigned: tuple[str, ...],
        touched: tuple[str, ...],
        counters: tuple[str, ...],
    ) -> None:
        for name in self._wanted:
            if (value := scope.get(name, _ABSENT)) is _ABSENT:
                continue
            is_new = value is not self._seen.get((is_global, name), _ABSENT)
            self._seen[is_global, name] = value
            if name in assigned or (is_new and name not in counters):
                self._take(name, value, only_if_changed=False)
            elif name in touched:
                self._take(name, value, only_if_changed=True)

    def _take(self, name: str, value: Any, only_if_changed: bool) -> None:
        snapshot = from_port(value)
        if _is_unfitted(snapshot) or snapshot.type in ("function", "module"):
            return
        if not (only_if_changed and name in self._last and _same(self._last[name][1], snapshot)):
            self._last[name] = value, snapshot
            self._emit(("set", name, snapshot))

    def _finish(self, variables: Mapping[str, Any]) -> None:
        for name, (value, _) in list(self._last.items()):  # it may have changed by another name
            self._take(name, value, only_if_changed=True)
        for name, value in variables.items():
            if name in self._last or name.startswith("__") or not _is_data(value):
                continue
            if name in self._wanted and _is_unfitted(from_port(value)):
                self._emit(("set", name, Value("unfitted model")))
            elif name in self._wanted:
                self._take(name, value, only_if_changed=False)
            elif _is_small(value):
                self._emit(("other", name, from_port(value)))
        self._emit(("end",))


def _is_data(value: Any) -> bool:
    return not (inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value))


def _is_unfitted(snapshot: Value) -> bool:
    return snapshot.partial and not snapshot.items


def _is_small(value: Any) -> bool:
    if isinstance(value, np.ndarray | pd.DataFrame | pd.Series):
        return value.size <= _LARGEST_OTHER
    return not isinstance(value, list | tuple | dict | set | range) or len(value) <= _LARGEST_OTHER


def _same(before: Value, after: Value) -> bool:
    if (before.type, before.names) != (after.type, after.names):
        return False
    return all(found.kind == "incomparable" for found in compare(before, after, BITS).differences)
