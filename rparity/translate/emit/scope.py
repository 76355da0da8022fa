"""What is known at a point of the script: variables, their Python names, and attached packages."""

import ast
import keyword
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from inspect import Signature
from itertools import count
from pathlib import Path
from typing import Any

from rparity.translate import table
from rparity.translate.record import Record, Untranslatable
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Call,
    Function,
    Name,
    Node,
    assigned_names,
    head,
    package_of,
    walk,
    word,
)
from rparity.verify.port import port_names

# The builtins that drafts use. The trial run offers no others.
BUILTINS = (
    *("abs", "all", "any", "bool", "dict", "float", "int", "len", "list", "max", "min", "object"),
    *("print", "range", "round", "slice", "sorted", "str", "sum", "zip", "TypeError", "ValueError"),
)
_RESERVED = {
    *BUILTINS,
    "np",
    "pd",
    "p9",
    "plt",
    "r",
    "warnings",
    "data",
    "readRDS",
    "print_r",
    "args",
}
_RESERVED |= {"kwargs", "eval", "exec", "compile", "open", "l", "O", "I"}


@dataclass(frozen=True)
class OwnFunction:
    """What a call needs to know of a function that the script defines."""

    signature: Signature
    visible: bool | None  # whether R prints its value when a call stands alone; None if it varies
    random: bool
    used: frozenset[str]  # the parameters that every call of it reads
    hidden: frozenset[str]  # the parameters whose names its body calls as functions of R
    groups: tuple[str, ...] = ()  # the columns that dplyr groups its value by


@dataclass(frozen=True)
class Facts:
    """The little that must be known of a value without running the script."""

    visible: bool | None = True
    function: OwnFunction | None = None
    is_ggplot: bool = False
    is_tibble: bool = False  # its ``[`` never drops a dimension
    groups: tuple[str, ...] = ()  # the columns that dplyr groups it by
    is_rowwise: bool = False  # dplyr computes for each of its rows apart


def facts(node: ast.expr) -> Facts:
    return vars(node).get("facts", Facts())


def with_facts(node: ast.expr, known: Facts | None = None, **changed: Any) -> ast.expr:
    vars(node)["facts"] = replace(known or facts(node), **changed)
    return node


@dataclass
class Script:
    """What holds for the whole script, or grows as it is translated."""

    folder: Path
    is_snippet: bool  # a snippet may use variables that it does not make
    nodes: list[Node] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)  # made outside any function, at some point
    functions: set[str | None] = field(default_factory=set)  # given a function at some point
    changed_in_part: set[str] = field(default_factory=set)
    lengthened: set[str | None] = field(default_factory=set)  # by ``x <- c(x, more)``
    preferred: dict[str, str] = field(default_factory=dict)  # the package that a name is taken from
    sourcing: list[str] = field(default_factory=list)  # the files that ``source`` is reading
    packages: list[str] = field(default_factory=lambda: list(table.DEFAULT_PACKAGES))
    attached_frames: list[str] = field(default_factory=list)
    loads: list[ast.stmt] = field(default_factory=list)  # the data sets that a step needs first
    about_time: set[str] = field(default_factory=set)  # variables that the draft leaves out
    about_packages: set[str] = field(default_factory=set)  # and more of those
    exports: dict[str, str] = field(default_factory=dict)  # the data sets to get from R, by file

    def take_in(self, statements: list[Node]) -> None:
        """Learn the names of the script's statements, or of those of a file that it sources."""
        self.nodes += [inner for node in statements for inner in walk(node)]
        self.variables.update(*map(assigned_names, statements))
        for node in self.nodes:
            if isinstance(node, Call) and head(node) in (*ASSIGNMENTS, "<<-"):
                target, value = node.values
                if isinstance(value, Function):
                    self.functions.add(word(target))
                if isinstance(target, Call):
                    self.changed_in_part |= assigned_names(node)
                if isinstance(value, Call) and head(value) in ("c", "append") and value.values:
                    self.lengthened |= {word(target)} & {word(value.values[0])}
                if head(node) == "<<-":
                    self.variables |= assigned_names(node)
        self.spellings = _spellings(self.nodes, self.variables) | self.spellings


@dataclass
class Scope:
    script: Script
    write_expression: Callable[[Node, "Scope"], ast.expr]
    write_function: Callable[[Function, "Scope"], ast.expr]
    write_statement: Callable[[Node, "Scope"], list[ast.stmt]]
    made: dict[str, Facts] = field(default_factory=dict)
    outer: "Scope | None" = None
    local: set[str] = field(default_factory=set)  # all that this function sets
    copies: dict[str, str] = field(default_factory=dict)  # its own names for outer variables
    later: set[str] = field(default_factory=set)  # what a loop that is under way will set
    frames: tuple[ast.expr, ...] = ()  # those whose columns can be named, the innermost last
    before: list[ast.stmt] = field(default_factory=list)  # what must precede this statement
    declared: dict[str, str] = field(default_factory=dict)  # "global" or "nonlocal", for ``<<-``
    returns_visibly: set[bool | None] = field(default_factory=set)
    returned_groups: set[tuple[str, ...]] = field(default_factory=set)
    in_loop: bool = False

    def python(self, node: Node) -> ast.expr:
        """Translate an expression."""
        return self.write_expression(node, self)

    def inside(self, function: Function) -> "Scope":
        """Return the scope of a function's body."""
        parameters = {name or "": Facts() for name, _ in function.parameters}
        writers = self.write_expression, self.write_function, self.write_statement
        local = assigned_names(function.body, outer_too=False) | parameters.keys()
        return Scope(self.script, *writers, parameters, self, local, frames=self.frames)

    @contextmanager
    def columns_of(self, frame: ast.expr) -> Iterator[None]:
        """Let bare names mean the columns of `frame`, which must be a variable."""
        self.frames = (*self.frames, frame)
        try:
            yield
        finally:
            self.frames = self.frames[:-1]

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.outer

    def known(self, name: str) -> Facts | None:
        """Return the facts of a variable that has been made by now."""
        return next((scope.made[name] for scope in self.chain() if name in scope.made), None)

    def may_exist(self, name: str) -> bool:
        """Tell whether a variable may have been made by the time that this code runs."""
        if any(name in scope.later or name in scope.local for scope in self.chain()):
            return True
        return self.outer is not None and name in self.script.variables

    def variable(self, name: str) -> ast.expr:
        node = ast.Name(self.spelled(name), ast.Load())
        return with_facts(node, self.known(name) or Facts(), visible=True)

    def spelled(self, name: str) -> str:
        owner = next((scope for scope in self.chain() if name in scope.local), self)
        spelling = owner.copies.get(name) or self.script.spellings.get(name)
        if spelling is None:
            raise Untranslatable(f"the name {name!r} has no Python spelling of its own; rename it")
        return spelling

    def new_name(self, stem: str, reserve: bool = True, unlike: Collection[str] = ()) -> str:
        """Return a name that no variable has. A lambda's parameter need not `reserve` it."""
        spellings = self.script.spellings
        taken = self.script.variables.union(*(scope.local for scope in self.chain()))
        taken = {spellings.get(name, name) for name in taken} | _RESERVED | set(unlike)
        taken |= {frame.id for frame in self.frames if isinstance(frame, ast.Name)}
        taken |= set(spellings.values()) if reserve else set()
        names = (stem if number == 1 else f"{stem}{number}" for number in count(1))
        name = next(name for name in names if name not in taken)
        if reserve:
            spellings[name] = name
        return name

    def record(self, node: Node | None) -> Record | None:
        """Return the record of the function that a call reaches, unless the script made it."""
        name = head(node)
        if name is None or not isinstance(node, Call):
            return None
        package = package_of(node.function) or self.script.preferred.get(name)
        if package is None and self.defines(name):
            return None
        return table.find(name, self.script.packages, package)

    def defines(self, name: str) -> bool:
        """Tell whether a call of `name` reaches a function of the script's own."""
        known = [scope.made[name] for scope in self.chain() if name in scope.made]
        if any(its.function for its in known):
            return True
        if name in self.script.functions:
            return bool(known) or self.may_exist(name)
        return bool(known) and table.find(name, self.script.packages) is None


def _spellings(nodes: list[Node], variables: set[str]) -> dict[str, str]:
    """Name each variable so that it hides nothing and ``verify`` still pairs it."""
    mentioned = {name for node in nodes if (name := word(node))}
    found = (table.all_records().get(name, {}) for name in mentioned)
    needed = _RESERVED | {record.runs for homes in found for record in homes.values()}
    for function in (node for node in nodes if isinstance(node, Function)):
        variables = variables | assigned_names(function.body)
        variables |= {name or "" for name, _ in function.parameters}
    # The other names may be data sets, or the variables of a snippet.
    taken = {words[0] for words in port_names(variables).values()}
    others = {node.name for node in nodes if isinstance(node, Name)} | mentioned
    options = {n: words for n, words in port_names(others).items() if words[0] not in taken}
    chosen = {
        name: words[-1] if words[0] in needed else words[0]
        for name, words in (options | port_names(variables)).items()
    }
    usable = {name: its for name, its in chosen.items() if its not in needed and _usable(name, its)}
    operators = sorted(n for n in variables if n.startswith("%") and n not in table.all_records())
    return usable | {name: _operator_name(name, i) for i, name in enumerate(operators, start=1)}


def _operator_name(name: str, number: int) -> str:
    """Name the function for an operator of the script's own, such as ``%notin%``."""
    letters = name.strip("%")
    return (
        f"{letters}_operator" if letters.isascii() and letters.isalpha() else f"operator{number}_"
    )


def _usable(name: str, spelling: str) -> bool:
    """Refuse what Python cannot write, and R's operators, which a translation takes as given."""
    is_plain = spelling.isidentifier() and unicodedata.normalize("NFKC", spelling) == spelling
    is_operator = name != "." and not any(map(str.isalnum, name))
    is_operator = is_operator or name.startswith("%") or name.endswith("<-")
    return is_plain and not (is_operator or keyword.iskeyword(spelling) or spelling[:2] == "__")
