"""A conformance case: a piece of R code, its Python port, and the rules for comparing them."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import pandas as pd

from rparity.verify.compare import EXACT, Rules

_STRING_OR_NAME = re.compile(r"""("[^"]*"|'[^']*')|(?<![\w.])[A-Za-z][\w.]*""")
_R_SIGNS = re.compile(r"""("[^"]*"|'[^']*')|(\$|<-|\^|%\*%)|\b(\d+):(\d+)\b|\b(\d+)L\b""")
_PYTHON_SIGNS = {"$": ".", "<-": "=", "^": "**", "%*%": "@"}


@dataclass(frozen=True)
class Departure:
    """A deliberate difference from R. The parity table lists its reason.

    `check` gets R's outcome and ours (see `conformance.harness.outcome.Outcome`) and asserts the
    behaviour that stands in place of agreement.
    """

    reason: str
    check: Callable[[Any, Any], None]


@dataclass(frozen=True)
class Case:
    """Code whose last value, printed text, output, warnings, error and random stream must agree.

    Most R calls are valid Python once dots become underscores, ``$`` a dot and ``1:3`` a list,
    so `python` is needed only for the rest. Both sides see `data`, the sets in
    `conformance.harness.data`, and the stream after ``set.seed(seed)``.
    """

    r: str
    python: str | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 1
    rules: Rules = EXACT
    refused: bool | None = False  # whether R must raise an error; None if either may happen
    # False where `print_r` cannot know R's layout, as for an array that R labels, or for a plot.
    printed: bool = True
    our_warnings: tuple[str, ...] = ()  # parts of the warnings that we give and R does not
    stray_warnings: tuple[str, ...] = ()  # what R says on some runs of this code and not on others
    departure: Departure | None = None

    @property
    def port(self) -> str:
        if self.python is not None:
            return self.python
        code = _STRING_OR_NAME.sub(lambda found: found[1] or found[0].replace(".", "_"), self.r)
        return _R_SIGNS.sub(_python_sign, code)

    @property
    def variables(self) -> set[str]:
        """Return the names that the code mentions."""
        return {node.id for node in ast.walk(ast.parse(self.port)) if isinstance(node, ast.Name)}


def _python_sign(found: re.Match[str]) -> str:
    string, sign, first, last, integer = found.groups()
    if first:
        return f"np.arange({first}, {int(last) + 1})"
    return string or integer or _PYTHON_SIGNS[sign]


def each(r: str, python: str | None = None, /, **given: Any) -> list[Case]:
    """Make a case for each way to fill the ``{braces}``; other keywords go to `Case`.

    ``each("dist({x}, '{method}')", x=TIED, method=["maximum", "binary"])``
    """
    blanks = {name: given.pop(name) for name in list(given) if f"{{{name}}}" in r}

    def fill(code: str, choice: tuple[Any, ...]) -> str:
        for name, value in zip(blanks, choice, strict=True):
            code = code.replace(f"{{{name}}}", str(value))
        return code

    return [
        Case(fill(r, choice), python and fill(python, choice), **given)
        for choice in product(*blanks.values())
    ]


def correlating(case: Case, *inputs: Any) -> Case:
    """Return a case of correlations, which allows for a fault of R's if it is Kendall's with NA.

    R then warns at random of a constant column that is not there.
    """
    if "kendall" in case.r and any(pd.DataFrame(x).isna().any(axis=None) for x in inputs):
        return replace(case, stray_warnings=("the standard deviation is zero",))
    return case


def refusals(*calls: str, **options: Any) -> list[Case]:
    """Make cases that R refuses. Our error must contain R's words."""
    return [Case(call, refused=True, **options) for call in calls]
