"""Everything that running a piece of code gives, and how to get it from Python."""

import ast
import contextlib
import io
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

import rparity
from rparity.base.reducers import mean, total
from rparity.numerics.stream import random_seed, seed_stream
from rparity.values.printing import format_r
from rparity.verify.from_python import from_python
from rparity.verify.from_r import from_r
from rparity.verify.value import Value

CALL = "CALL()"  # stands for echoed code in both sides' text


@dataclass
class Outcome:
    value: Value = field(default_factory=lambda: Value("NULL"))
    printed: str = ""  # what printing the value shows
    output: str = ""  # what the code itself wrote
    messages: str = ""
    warnings: list[str] = field(default_factory=list)
    error: str | None = None
    stream: list[int] = field(default_factory=list)
    result: Any = None  # the Python object itself

    @classmethod
    def of_answer(cls, answer: dict[str, Any]) -> "Outcome":
        """Read the JSON data that ``harness.R`` writes."""
        return cls(**answer | {"value": from_r(answer["value"])})


def _combine(*parts: Any, **named: Any) -> Any:
    """R's ``c``, as far as cases need it."""
    if named:
        return pd.Series(named)
    return [item for part in parts for item in (list(part) if np.ndim(part) else [part])]


def namespace(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return the names that a case's Python code sees."""
    constants = {"TRUE": True, "FALSE": False, "NULL": None, "NA": np.nan, "Inf": np.inf}
    public = {name: getattr(rparity, name) for name in rparity.PUBLIC}
    return {
        **public,
        **constants,
        "c": _combine,
        "mean": mean,
        "sum": total,
        "np": np,
        "pd": pd,
        **data,
    }


def compile_code(code: str) -> Callable[[dict[str, Any]], Any]:
    """Return a function that runs statements in a namespace and gives the value of the last."""
    *statements, last = ast.parse(code).body
    assert isinstance(last, ast.Expr), "a case must end in an expression"
    before = compile(ast.Module(statements, []), "<case>", "exec")
    value = compile(ast.Expression(last.value), "<case>", "eval")

    def run(names: dict[str, Any]) -> Any:
        exec(before, names)
        return eval(value, names)

    return run


def run_python(code: str, names: dict[str, Any], seed: int | None, printed: bool) -> Outcome:
    """Run a port. Only ValueError and TypeError count as refusals; anything else is raised."""
    outcome = Outcome()
    if seed is not None:
        seed_stream(seed, rounding=False)
    with (
        warnings.catch_warnings(record=True) as caught,
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.redirect_stderr(io.StringIO()) as messages,
    ):
        warnings.simplefilter("always", rparity.RWarning)
        warnings.simplefilter("error", RuntimeWarning)  # numpy's own warnings must not leak
        try:
            outcome.result = compile_code(code)(names)
        except (ValueError, TypeError) as refusal:
            outcome.error = str(refusal)
    outcome.warnings = [str(w.message) for w in caught if w.category is rparity.RWarning]
    outcome.output, outcome.messages = output.getvalue(), messages.getvalue()
    outcome.stream = random_seed().tolist()
    if outcome.error is None:
        outcome.value = from_python(outcome.result)
        if printed:
            outcome.printed = without_calls(format_r(outcome.result) + "\n", outcome.value)
    return outcome


def without_calls(text: str, value: Value) -> str:
    """Replace the code that a Python result echoes by `CALL`."""
    for name, inner in (value.components | value.attributes).items():
        if name == "call" and inner.type == "character":
            text = text.replace(inner.array[0], CALL)
        else:
            text = without_calls(text, inner)
    return text
