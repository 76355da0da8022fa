"""Variables: their Python names, and what is known of each at a point of the script."""

import inspect
import keyword
import unicodedata
from dataclasses import dataclass, field, replace

from rparity.datasets import NAMES
from rparity.translate.code import Code, Untranslatable
from rparity.translate.kinds import ANY, UNKNOWN, Kind, dataset_kind, either
from rparity.translate.library import lookup
from rparity.translate.syntax import Function, Name, Node, assigned_names, head, walk
from rparity.verify.judge import port_names

# What translations themselves use, and what ruff finds too easy to misread.
_RESERVED = {
    "np",
    "r",
    "p9",
    "data",
    "print_r",
    "replace",
    "range",
    "float",
    "object",
    "l",
    "O",
    "I",
}


def python_names(statements: list[Node]) -> dict[str, str]:
    """Name each variable so that it hides nothing and ``verify`` still pairs it."""
    nodes = [node for statement in statements for node in walk(statement)]
    variables: set[str] = set().union(*map(assigned_names, statements))
    for function in (node for node in nodes if isinstance(node, Function)):
        variables |= assigned_names(function.body) | {name or "" for name, _ in function.parameters}
    called = {name for node in nodes if (name := head(node))}
    # A function's name that stands alone may be the function, until the variable is set.
    mentioned = {node.name for node in nodes if isinstance(node, Name)}
    needed = {known.text for name in called | mentioned if (known := lookup(name))}
    chosen = {}
    for name, spellings in port_names(variables | (mentioned & set(NAMES))).items():
        hides = spellings[0] in _RESERVED | needed
        chosen[name] = spellings[-1] if hides else spellings[0]
    return chosen


@dataclass(frozen=True)
class UserFunction:
    """What a call needs to know of a function that the script defines."""

    signature: inspect.Signature
    visible: bool  # whether R prints its value when a call stands alone
    draws: bool  # whether it may move the random stream
    eager: bool  # whether it is the same to work out its arguments before the call


@dataclass
class Scope:
    names: dict[str, str]
    is_snippet: bool  # a snippet may use variables that it does not make
    kinds: dict[str, Kind] = field(default_factory=dict)
    # In a function: its own variables, and the kinds outside it, which may change before it runs.
    local: set[str] | None = None
    outer: dict[str, Kind] = field(default_factory=dict)
    to_load: list[str] = field(default_factory=list)  # data sets that R has without data()

    def spelled(self, name: str) -> str:
        word = self.names.get(name) or port_names([name])[name][0]
        clashes = word in _RESERVED or keyword.iskeyword(word)
        if not word.isidentifier() or unicodedata.normalize("NFKC", word) != word or clashes:
            raise Untranslatable(f"the name {name!r} has no Python spelling of its own; rename it")
        return word

    def find(self, name: str) -> Kind | None:
        if name in self.kinds:
            return self.kinds[name]
        if self.local and name in self.local and (name in self.outer or name in NAMES):
            raise Untranslatable(f"the function reads the outer {name} and then makes its own")
        return self.outer.get(name)

    def variable(self, name: str) -> Code:
        kind = self.find(name)
        if kind is None and name in NAMES and name != "exam":
            self.to_load.append(name)
            kind = dataset_kind(name) if self.local is None else ANY
            (self.kinds if self.local is None else self.outer)[name] = kind
        if kind is None and not self.is_snippet:
            raise Untranslatable(f"the script does not make {name!r}")
        return Code(self.spelled(name), kind or UNKNOWN)

    def inside(self, function: Function, script_variables: set[str]) -> "Scope":
        """Return the scope of a function's body."""
        parameters = {name or "": ANY for name, _ in function.parameters}
        seen = dict.fromkeys(script_variables, ANY) | self.outer | self.kinds
        outer = {
            name: kind if kind.shape in ("function", "unknown") else ANY
            for name, kind in seen.items()
        }
        local = assigned_names(function.body) | set(parameters)
        return replace(self, kinds=parameters, local=local, outer=outer)


def merged(a: dict[str, Kind], b: dict[str, Kind]) -> dict[str, Kind]:
    """Return what is known where two paths of the script meet."""
    return a | b | {name: either(a[name], b[name]) for name in a.keys() & b.keys()}
