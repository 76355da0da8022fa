"""Variables: their Python names, and what is known of each at a point of the script."""

import inspect
import keyword
import unicodedata
from dataclasses import dataclass, field, replace
from itertools import count

from rparity.datasets import NAMES
from rparity.translate.code import Code, Untranslatable
from rparity.translate.kinds import ANY, UNKNOWN, Kind, either
from rparity.translate.library import lookup
from rparity.translate.ownership import sole_owners
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Call,
    Function,
    Name,
    Node,
    assigned_names,
    head,
    walk,
    word,
)
from rparity.verify.judge import port_names

Kinds = dict[str, Kind]

# What translations themselves use, and what ruff finds too easy to misread.
_RESERVED = {"np", "r", "p9", "data", "print_r", "replace", "range", "float", "object", "len"}
_RESERVED |= {"ValueError", "NotImplementedError", "l", "O", "I"}
_R_DATASETS = set(NAMES) - {"exam"}
_R_CONSTANTS = {"T", "F", "pi", "letters", "LETTERS"}
R_VARIABLES = _R_CONSTANTS | _R_DATASETS


class NeedsDataset(Exception):
    """A statement uses a data set that R has without ``data()``, and Python has yet to load."""

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass(frozen=True)
class UserFunction:
    """What a call needs to know of a function that the script defines."""

    signature: inspect.Signature
    visible: bool  # whether R prints its value when a call stands alone
    draws: bool  # whether it may move the random stream
    used: frozenset[str]  # the parameters that every call of it reads
    called: frozenset[str]  # the parameters whose names its body also calls as functions


@dataclass
class Scope:
    names: dict[str, str]  # the Python spelling of every variable, wherever it is made
    variables: set[str]  # those made outside any function
    functions: set[str]  # those that are given a function somewhere
    sole_owners: set[str]  # those that may be changed in place
    is_snippet: bool  # a snippet may use variables that it does not make
    added: dict[tuple[Node, str], str] = field(default_factory=dict)
    kinds: Kinds = field(default_factory=dict)
    jumps: list[Kinds] | None = None  # in a loop: the kinds at each break and next
    # In a function: its own variables, and the kinds outside it, which may change before it runs.
    local: set[str] | None = None
    outer: Kinds = field(default_factory=dict)
    returns_visibly: bool = True

    @classmethod
    def of(cls, script: list[Node], is_snippet: bool) -> "Scope":
        nodes = [node for statement in script for node in walk(statement)]
        variables: set[str] = set().union(*map(assigned_names, script))
        inner = [_own_variables(node) for node in nodes if isinstance(node, Function)]
        functions = {name for node in nodes if (name := _function_defined(node))}
        owners = sole_owners(script, variables.union(*inner), functions)
        given = {node.name for node in nodes if is_snippet and isinstance(node, Name)}
        given = {name for name in given if not (lookup(name) or name in _R_CONSTANTS)}
        names = _spellings(nodes, variables.union(*inner, given))
        return cls(names, variables, functions, owners, is_snippet)

    @property
    def is_function(self) -> bool:
        return self.local is not None

    def inside(self, function: Function) -> "Scope":
        """Return the scope of a function's body."""
        later = (self.local or set()) | (self.variables - _R_DATASETS)
        outer = {
            name: kind if kind.shape in ("function", "unknown") else ANY
            for name, kind in (dict.fromkeys(later, ANY) | self.outer | self.kinds).items()
        }
        parameters = {name or "": ANY for name, _ in function.parameters}
        local = _own_variables(function)
        return replace(
            self, kinds=parameters, jumps=None, local=local, outer=outer, returns_visibly=True
        )

    def spelled(self, name: str) -> str:
        spelling = self.names.get(name)
        if spelling is None:
            raise Untranslatable(f"the name {name!r} has no Python spelling of its own; rename it")
        return spelling

    def name_for(self, node: Node, stem: str) -> str:
        """Return a variable for a value that R keeps without one; the same at every asking."""
        if (node, stem) not in self.added:
            taken = {*self.names, *self.names.values()}
            numbered = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
            name = next(name for name in numbered if name not in taken)
            self.added[node, stem] = self.names[name] = name
        return self.added[node, stem]

    def find(self, name: str) -> Kind | None:
        if name in self.kinds:
            return self.kinds[name]
        if self.local and name in self.local and (name in self.outer or name in NAMES):
            raise Untranslatable(f"the function reads the outer {name} and then makes its own")
        return self.outer.get(name)

    def defines(self, name: str) -> bool:
        """Tell whether a call of `name` may reach a function of the script's own."""
        kind = self.kinds.get(name) or self.outer.get(name)
        if kind is None or kind.shape == "function":
            return kind is not None
        if kind.shape in ("any", "unknown"):
            return name in self.functions or (kind.shape == "unknown" and not self.is_snippet)
        return name in self.functions and name in self.outer

    def variable(self, name: str) -> Code:
        kind = self.find(name)
        if kind is None and name in _R_DATASETS and name in self.names:
            raise NeedsDataset(name)
        if kind is None and not self.is_snippet:
            raise Untranslatable(f"the script does not make {name!r}")
        return Code(self.spelled(name), kind or UNKNOWN)

    def join(self, other: Kinds) -> None:
        """Meet the other branch of an ``if``."""
        one_sided = self.kinds.keys() ^ other.keys()
        self.kinds = merged(other, self.kinds)
        for name in one_sided:  # where it was not set, R would look further out and Python not
            if (
                name in R_VARIABLES
                or name in self.outer
                or (name in self.functions and lookup(name))
            ):
                self.kinds[name] = UNKNOWN


def merged(first: Kinds, *others: Kinds) -> Kinds:
    """Return what is known where paths of the script meet."""
    for other in others:
        shared = {name: either(first[name], other[name]) for name in first.keys() & other.keys()}
        first = first | other | shared
    return first


def _own_variables(function: Function) -> set[str]:
    return assigned_names(function.body) | {name or "" for name, _ in function.parameters}


def _function_defined(node: Node) -> str | None:
    """Return the name that an assignment gives to a function, or to what may be one."""
    if not isinstance(node, Call) or head(node) not in ASSIGNMENTS or len(node.values) != 2:
        return None
    target, source = node.values
    is_library = isinstance(source, Name) and lookup(source.name)
    is_function = isinstance(source, Function) or head(source) == "::"
    return word(target) if is_function or (is_library and lookup(word(target) or "")) else None


def _spellings(nodes: list[Node], variables: set[str]) -> dict[str, str]:
    """Name each variable so that it hides nothing and ``verify`` still pairs it."""
    # A function's name that stands alone may be the function, until the variable is set.
    mentioned = {name for node in nodes if (name := word(node))}
    needed = _RESERVED | {known.text for name in mentioned if (known := lookup(name))}
    chosen = {
        name: spellings[-1] if spellings[0] in needed else spellings[0]
        for name, spellings in port_names(variables | (mentioned & set(NAMES))).items()
    }
    return {
        name: spelling
        for name, spelling in chosen.items()
        if spelling not in needed and _is_usable(name, spelling)
    }


def _is_usable(name: str, spelling: str) -> bool:
    """Refuse what Python cannot write, and R's operators, which a translation takes as given."""
    is_plain = spelling.isidentifier() and unicodedata.normalize("NFKC", spelling) == spelling
    is_operator = not any(map(str.isalnum, name)) or name.startswith("%") or name.endswith("<-")
    return is_plain and not (is_operator or keyword.iskeyword(spelling) or spelling in _RESERVED)
