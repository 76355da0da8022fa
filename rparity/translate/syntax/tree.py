"""R's syntax trees. As in R, every operator and control structure is a call."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rparity.values.numbers import as_text

ASSIGNMENTS = ("<-", "=")
DOT = "piped value"  # a call around the value that %>% hands on, whose text is a dot
LOOPS = ("for", "while", "repeat")


class Span(NamedTuple):
    start: int
    end: int
    line: int
    end_line: int


@dataclass(eq=False)
class Node:
    span: Span | None = field(default=None, kw_only=True)  # set on statements and arguments


@dataclass(eq=False)
class Constant(Node):
    value: float | int | complex | str  # an int was written with L


@dataclass(eq=False)
class Name(Node):
    name: str  # TRUE, NULL and NA are names here too


class Argument(NamedTuple):
    name: str | None
    value: Node | None  # None where it is left empty, as in x[, 1]


@dataclass(eq=False)
class Call(Node):
    function: Node
    arguments: tuple[Argument, ...]
    is_piped: bool = False  # whether a pipe gave it its first argument

    @property
    def values(self) -> list[Node]:
        return [argument.value for argument in self.arguments if argument.value is not None]


@dataclass(eq=False)
class Function(Node):
    parameters: tuple[Argument, ...]
    body: Node


@dataclass(eq=False)
class Translated(Node):
    """Stands in R code for a value whose Python is written already."""

    python: Any


def call(name: str, *values: Node | None) -> Call:
    return Call(Name(name), tuple(Argument(None, value) for value in values))


def in_package(package: str, name: str) -> Call:
    """Return ``package::name``."""
    return call("::", Name(package), Name(name))


def head(node: Node | None) -> str | None:
    """Return the name of the function that a node calls, without any ``package::``."""
    if not isinstance(node, Call):
        return None
    function = node.function
    if isinstance(function, Call) and head(function) in ("::", ":::"):
        function = function.values[1]
    return word(function)


def package_of(function: Node) -> str | None:
    """Return the package that ``package::name`` names."""
    is_member = isinstance(function, Call) and head(function) in ("::", ":::")
    return word(children(function)[1]) if is_member else None


def word(node: Node | None) -> str | None:
    """Return the text of a name or of a string, which R takes alike in many places."""
    if isinstance(node, Name):
        return node.name
    return node.value if isinstance(node, Constant) and isinstance(node.value, str) else None


def children(node: Node) -> list[Node]:
    if isinstance(node, Function):
        return [*(default for _, default in node.parameters if default), node.body]
    return [node.function, *node.values] if isinstance(node, Call) else []


def walk(node: Node, into_functions: bool = True) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if into_functions or not isinstance(node, Function):
            pending += children(node)


def assigned_names(node: Node, outer_too: bool = True) -> set[str]:
    """Return the variables that running `node` may set: its own, and those of ``<<-``."""
    setters = (*ASSIGNMENTS, "for", "data", "%<>%", *(["<<-"] if outer_too else []))
    found = set()
    for inner in walk(node, into_functions=False):
        if isinstance(inner, Call) and head(inner) in setters and inner.values:
            target = inner.values[0]
            while isinstance(target, Call) and target.values:
                target = target.values[0]
            found.add(word(target) or "")
    return found - {""}


def deparse(node: Node | None) -> str:
    """Write an expression as R does when it makes a name of it."""
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Constant) and isinstance(node.value, str):
        return f'"{node.value}"'
    if isinstance(node, Constant):
        return f"{node.value}L" if isinstance(node.value, int) else as_text(node.value)
    if isinstance(node, Function):
        listed = (f"{key} = {deparse(v)}" if v else str(key) for key, v in node.parameters)
        return f"function({', '.join(listed)}) {deparse(node.body)}"
    if not isinstance(node, Call):
        return ""
    name = head(node) or ""
    parts = [(f"{key} = " if key else "") + _inside(value) for key, value in node.arguments]
    if name == DOT:
        return "."
    if name == "if":
        return f"if ({parts[0]}) {' else '.join(parts[1:])}"
    if name in ("[", "[["):
        return f"{parts[0]}{name}{', '.join(parts[1:])}{']' * len(name)}"
    if name[:1].isalpha() or name[:1] in "(.":
        return f"{deparse(node.function).strip('(')}({', '.join(parts)})"
    if len(parts) == 1:
        return name + parts[0]
    return (name if name in ("$", "@", ":", "::", "^", "/", "%%", "%/%") else f" {name} ").join(
        parts
    )


def _inside(node: Node | None) -> str:
    """Write a call's argument. Only there does R put backticks round an unusual name."""
    is_unusual = isinstance(node, Name) and not re.fullmatch(r"(?!\.?\d|_)[\w.]+", node.name)
    return f"`{deparse(node)}`" if is_unusual else deparse(node)
