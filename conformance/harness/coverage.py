"""Which functions and arguments the cases reach: their Python calls, bound to real signatures."""

import ast
import copy
import inspect
import runpy
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

from conformance.harness.case import Case
from conformance.harness.data import shared_data
from conformance.harness.discovery import collect
from conformance.harness.drawing import Drawn
from conformance.harness.originals import GENERICS, method_name, public_functions
from conformance.harness.outcome import Outcome, namespace, run_python
from rparity.numerics.stream import stream_restored
from rparity.plots.graphics.settings import reset_graphics
from rparity.values.arguments import partial_match

GALLERY = Path(__file__).parents[2] / "docs" / "gallery"
# Arguments that R's function does not have, and fails on if they are passed through its dots.
OURS_ALONE = {
    "mst": {"diss"},
    "autoplot": {"xlab", "ylab"},
    "bannerplot": {"cex"},
    "clusplot": {"col", "pch"},
    "plot(Mst)": {"xlab", "ylab"},
}
_HAND_ON = {"print_r", "r.c", "r.at"}


@dataclass(frozen=True)
class Call:
    function: str
    positional: int
    keywords: tuple[str, ...]


@dataclass
class Coverage:
    """A public function, or a generic's method, and what the cases do with it."""

    name: str
    function: Callable[..., Any]
    cases: list[Case] = field(default_factory=list)  # those whose result it gives
    given: set[str] = field(default_factory=set)

    @property
    def arguments(self) -> list[str]:
        """Return the named arguments that R has too."""
        ours = {"ax", *OURS_ALONE.get(self.name, ())}
        return [
            name
            for name, p in inspect.signature(inspect.unwrap(self.function)).parameters.items()
            if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and name not in ours
        ]

    @property
    def missing(self) -> list[str]:
        return [name for name in self.arguments if name not in self.given]

    def bind(self, call: Call) -> None:
        """Note a call's arguments, completing abbreviated names as `r_function` does."""
        parameters = inspect.signature(self.function).parameters
        positional = [name for name, p in parameters.items() if p.kind < p.VAR_POSITIONAL]
        self.given.update(positional[: call.positional])
        still_open = [name for name in positional if name not in call.keywords]
        self.given.update(
            typed if typed in parameters else partial_match(typed, still_open) or typed
            for typed in call.keywords
        )


@cache
def all_cases() -> list[Case]:
    """Return the conformance cases, and the gallery's plots that R draws too."""
    cases = [case for listed in collect("conformance.cases", "CASES").values() for case in listed]
    for source in sorted(GALLERY.glob("*.py")):
        shown = runpy.run_path(str(source))["GALLERY"]
        cases += [Drawn(**vars(case)) for case in shown if case.r]
    return cases


@cache
def coverage() -> dict[str, Coverage]:
    return measure(all_cases())


def measure(cases: list[Case]) -> dict[str, Coverage]:
    table = {name: Coverage(name, function) for name, function in public_functions().items()}
    for case in cases:
        methods = _dispatched(case) if case.variables & GENERICS.keys() else []
        for call in [*_written(case), *(call for _, call in methods)]:
            if call.function in table:
                table[call.function].bind(call)
        last_method = {generic: call.function for generic, call in methods}
        for name in {last_method.get(name, name) for name in subjects(case)} & table.keys():
            table[name].cases.append(case)
    return table


def subjects(case: Case) -> list[str]:
    """Return the outermost public calls of the last statement that has any.

    A call that only hands a result on, such as ``print_r``, counts together with what it is given.
    """

    def outermost(node: ast.AST) -> Iterator[str]:
        name = ast.unparse(node.func) if isinstance(node, ast.Call) else None
        if name in public_functions() or name in GENERICS:
            yield name
        if name in _HAND_ON or not (name in public_functions() or name in GENERICS):
            for child in ast.iter_child_nodes(node):
                yield from outermost(child)

    found: list[str] = []
    for statement in reversed(ast.parse(case.port).body):
        found += outermost(statement)
        if set(found) - _HAND_ON:
            break
    return found


def run_port(case: Case, replaced: Mapping[str, Any] | None = None) -> Outcome:
    """Run only a case's Python, with some public names replaced."""
    data = {name: value for name, value in shared_data().items() if name in case.variables}
    names = namespace(copy.deepcopy({**data, **case.data})) | dict(replaced or {})
    with stream_restored():
        outcome = run_python(case.port, names, case.seed, False)
    plt.close("all")
    reset_graphics()
    return outcome


def _written(case: Case) -> Iterator[Call]:
    for node in ast.walk(ast.parse(case.port)):
        if isinstance(node, ast.Call):
            keywords = tuple(keyword.arg for keyword in node.keywords if keyword.arg)
            yield Call(ast.unparse(node.func), len(node.args), keywords)


def _dispatched(case: Case) -> list[tuple[str, Call]]:
    """Return the calls of generics. Which method one picks is known only by running it."""
    seen = []

    def spy(generic: str) -> Callable[..., Any]:
        def call(*args: Any, **options: Any) -> Any:
            method = method_name(generic, type(args[0]))
            seen.append((generic, Call(method, len(args), tuple(options))))
            return GENERICS[generic](*args, **options)

        return call

    run_port(case, {generic: spy(generic) for generic in GENERICS})
    return seen
