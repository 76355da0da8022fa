"""What a rule sees: the operands of an exact call, with the values that they took in the trial.

A rule is a function of the site and its operands. It yields Python text, the best first, in which
an operand formats as a placeholder for its own code: ``yield f"{x}.iloc[:, {j} - 1]"``. A rule may
propose what is wrong, since the trial keeps only what gives the exact call's value.
"""

import ast
import json
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pandas as pd

from rparity.translate.python_tree import Choice, names_read
from rparity.values.vectors import is_frame, is_list, read

_CONSTANT_MAKERS = ("r.c", "r.colon", "r.negative", "r.named", "")


class InPlace(str):
    """A proposed statement that changes the first operand, in place of assigning it anew."""


class Unchecked(str):
    """A proposal that does the very same as the exact call, and need not be tried beside it."""


class Site(Protocol):
    """A place in the draft where an exact call stands."""

    node: Choice

    @property
    def result(self) -> Any:
        """Return what the exact call gives."""


@dataclass(eq=False)
class Operand:
    node: ast.expr
    placeholder: str
    values: dict[str, Any]  # the latest value of every operand, by placeholder
    parts: list["Operand"] = field(default_factory=list)  # its own operands, if it is a site too

    def __format__(self, spec: str) -> str:
        return self.placeholder

    @property
    def value(self) -> Any:
        return self.values[self.placeholder]

    @property
    def function(self) -> str:
        """Return what the operand calls, such as ``"r.colon"``."""
        return self.node.function if isinstance(self.node, Choice) else ""

    @property
    def name(self) -> str:
        """Return the operand's text if it is a name such as ``x`` or ``r.mean``."""
        return ast.unparse(self.node) if isinstance(self.node, ast.Name | ast.Attribute) else ""

    @property
    def is_all(self) -> bool:
        return isinstance(self.value, slice) or self.value is True

    @property
    def is_literal(self) -> bool:
        """Tell whether the script writes the value out, so that it is the same on any data."""
        choices = (node for node in ast.walk(self.node) if isinstance(node, Choice))
        is_made_of_constants = all(node.function in _CONSTANT_MAKERS for node in choices)
        has_calls = any(isinstance(node, ast.Call) for node in ast.walk(self.node))
        return is_made_of_constants and not has_calls and names_read([self.node]) <= {"np", "r"}

    @property
    def mode(self) -> str:
        """Return R's mode: one of a vector's, or ``"list"`` for a list or a data frame."""
        value = self.value
        return "list" if is_list(value) or is_frame(value) else read(value).mode

    @property
    def is_text(self) -> bool:
        return self.mode == "character"

    @property
    def is_mask(self) -> bool:
        return self.mode == "logical"

    @property
    def is_scalar(self) -> bool:
        return bool(np.isscalar(self.value))

    @property
    def is_table(self) -> bool:
        """Tell whether it is a DataFrame, whether that stands for a frame or a matrix."""
        return isinstance(self.value, pd.DataFrame)

    @property
    def is_series(self) -> bool:
        return isinstance(self.value, pd.Series)

    @property
    def is_array(self) -> bool:
        return isinstance(self.value, np.ndarray)

    @property
    def items(self) -> list[Any]:
        """Return a vector's values as Python's own numbers and strings."""
        values = np.ravel(read(self.value).plain(), "F").tolist()
        return [int(v) if isinstance(v, float) and v.is_integer() else v for v in values]

    def is_same_code(self, other: "Operand") -> bool:
        return ast.dump(self.node) == ast.dump(other.node)


def quoted(value: Any) -> str:
    """Write a string, a number or a list of them as Python code."""
    if isinstance(value, list):
        return f"[{', '.join(map(quoted, value))}]"
    if isinstance(value, float) and not np.isfinite(value):
        return {np.inf: "np.inf", -np.inf: "-np.inf"}.get(value, "np.nan")
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def listed(operand: Operand) -> str:
    """Write a constant vector as a list, and leave any other as it is."""
    return quoted(operand.items) if operand.is_literal else f"{operand}"


def whole(operand: Operand) -> str:
    """Write a number that Python needs as an integer."""
    value = operand.value
    if isinstance(value, int | np.integer):
        return f"{operand}"
    if np.ndim(value) == 0:
        return f"int({operand})"
    if np.size(value) == 1:
        return f"{operand}.item()" if value.dtype.kind == "i" else f"int({operand}.item())"
    return f"{operand}" if np.asarray(value).dtype.kind == "i" else f"{operand}.astype(int)"
