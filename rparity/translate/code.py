"""A piece of Python, with how tightly it binds and what kind of value it gives."""

import ast
import math
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from rparity.translate.kinds import ANY, Kind

WHOLE_LIMIT = 100_000  # from here on R prints a double, as 1e+05, otherwise than an integer


class Untranslatable(Exception):
    """The reason why a statement has no sure translation."""


class Binding(IntEnum):
    LOOSEST = 0  # lambda, and x if c else y
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    BIT_OR = 5
    BIT_AND = 6
    SUM = 7
    PRODUCT = 8
    SIGN = 9
    POWER = 10
    ATOM = 11


@dataclass(frozen=True)
class Code:
    text: str
    kind: Kind = ANY
    binding: Binding = Binding.ATOM
    visible: bool = True  # whether R prints it when it stands alone
    listed: str | None = None  # the same values as a plain list or a range

    def within(self, binding: int) -> str:
        """Return the text, in parentheses if it binds less tightly than `binding`."""
        return self.text if self.binding >= binding else f"({self.text})"

    @property
    def atom(self) -> str:
        return self.within(Binding.ATOM)

    @property
    def is_literal(self) -> bool:
        """Tell whether the text spells out its value, and names no variable."""
        names = {node.id for node in ast.walk(ast.parse(self.text)) if isinstance(node, ast.Name)}
        return self.kind.constant is not None and names <= {"np", "float", "object"}

    @property
    def is_whole_literal(self) -> bool:
        return self.is_literal and type(self.kind.constant) is int

    def as_list(self) -> "Code":
        """Write ``c`` of constants as a plain list, for a place where nothing computes with it."""
        is_list = self.listed is not None and self.listed.startswith("[")
        return replace(self, text=str(self.listed), binding=Binding.ATOM) if is_list else self

    def known(self) -> "Code":
        """Refuse a value whose kind would have to be guessed."""
        if self.kind.shape == "unknown":
            raise Untranslatable(f"the kind of {self.text} is unknown")
        return self


def helper(name: str, *operands: Code | str, kind: Kind = ANY) -> Code:
    """Return a call of a verb in `rparity.r`."""
    texts = (part if isinstance(part, str) else part.known().text for part in operands)
    return Code(f"r.{name}({', '.join(texts)})", kind)


def literal(value: Any) -> str:
    """Write a constant. Whatever a string holds, it stays a string."""
    if isinstance(value, str):
        written = repr(value)
        return written if '"' in value else '"' + written[1:-1] + '"'
    if isinstance(value, float) and not math.isfinite(value):
        return "np.nan" if math.isnan(value) else "np.inf" if value > 0 else "-np.inf"
    return repr(value)


def plain_number(value: Any) -> Any:
    """Return a small whole double as an int, as a person would write it."""
    return (
        int(value)
        if isinstance(value, float) and value.is_integer() and abs(value) < WHOLE_LIMIT
        else value
    )


def constant(value: float | str) -> Code:
    value = plain_number(value)
    mode = {bool: "logical", int: "integer", float: "double", str: "character"}[type(value)]
    finite = isinstance(value, str) or math.isfinite(value) or None
    kind = Kind("scalar", mode, "python", finite=finite, constant=value if finite else None)
    if type(value) is int:
        kind = replace(kind, bounds=(value, value))
    text = literal(value)
    return Code(text, kind, Binding.SIGN if text.startswith("-") else Binding.ATOM)
