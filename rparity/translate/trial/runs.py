"""Run a draft one step at a time, and note all that each step does."""

import io
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rparity.numerics.stream import random_seed, seed_stream
from rparity.translate.record import Record
from rparity.translate.trial.sameness import CLOSE, DIFFERENT, SAME, Likeness, likeness
from rparity.translate.trial.sandbox import Sandbox
from rparity.values.options import DEFAULTS, OPTIONS

_SEED = 1  # for a lab that sets none


@dataclass
class Outcome:
    """What a step did."""

    changed: dict[str, Any]  # the variables that got new values
    printed: str
    effects: list[tuple[Record, Any]]
    stream: Any
    seconds: float
    options: dict[str, int]


@dataclass
class Run:
    """One run of a draft, from its start."""

    sandbox: Sandbox
    names: dict[str, Any]
    starting: Callable[[int], None]  # is told each step's number
    output: io.StringIO = field(default_factory=io.StringIO)

    def __post_init__(self) -> None:
        seed_stream(_SEED, rounding=False)
        OPTIONS.update(DEFAULTS)
        self.sandbox.written.clear()
        _close_figures(keep=0)

    def step(self, number: int, code: Any) -> Outcome:
        self.starting(number)
        before, start = dict(self.names), time.perf_counter()
        self.output.seek(0)
        self.output.truncate()
        self.sandbox.effects = []
        with (
            redirect_stdout(self.output),
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            exec(code, self.names)
        _close_figures(keep=1)
        changed = {k: v for k, v in self.names.items() if k not in before or before[k] is not v}
        changed.pop("__warningregistry__", None)  # Python's own, once the step has warned
        seconds = time.perf_counter() - start
        return Outcome(
            changed,
            self.output.getvalue(),
            self.sandbox.effects,
            random_seed(),
            seconds,
            dict(OPTIONS),
        )

    def likenesses(self, expected: Mapping[str, Any]) -> dict[str, Likeness]:
        """Compare this run's variables with those of the exact run."""
        return {
            name: _likeness(value, self.names[name]) if name in self.names else DIFFERENT
            for name, value in expected.items()
            if not callable(value)
        }


def does_the_same(exact: Outcome, plain: Outcome) -> bool:
    """Tell whether two steps print, draw and write the same, and draw the same random numbers."""
    if exact.printed != plain.printed or not np.array_equal(exact.stream, plain.stream):
        return False
    if len(exact.effects) != len(plain.effects):
        return False
    return all(
        _likeness(given, other) <= (SAME if _shows_names(record, given) else CLOSE)
        for (record, given), (_, other) in zip(exact.effects, plain.effects, strict=True)
    )


def _shows_names(record: Record, given: Any) -> bool:
    """Tell whether a plot or a file shows the names of rows. That of a formula does not."""
    positional, _ = given
    has_formula = bool(positional) and isinstance(positional[0], str)
    return bool(record.writes) or (record.shows_names and not has_formula)


def _likeness(exact: Any, plain: Any) -> Likeness:
    try:
        with warnings.catch_warnings(action="ignore"):
            return likeness(exact, plain)
    except (TypeError, ValueError):  # the plain value is nothing that R could hold
        return DIFFERENT


def _close_figures(keep: int) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        numbers = pyplot.get_fignums()
        for number in numbers[: len(numbers) - keep]:
            pyplot.close(number)
