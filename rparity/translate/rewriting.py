"""R's calls that take code and not values, rewritten as plainer R."""

from collections.abc import Callable

from rparity.translate.code import Code, Untranslatable
from rparity.translate.kinds import column_names
from rparity.translate.library import lookup
from rparity.translate.scope import R_VARIABLES, Scope
from rparity.translate.syntax.parser import piped
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    call,
    head,
    word,
)

QUIETING = ("suppressMessages", "suppressWarnings", "suppressPackageStartupMessages")
_NEVER_COLUMNS = ("TRUE", "FALSE", "NULL", "NA", "Inf", "NaN")


def plainer(node: Call, scope: Scope, translate: Callable[[Node], Code]) -> Node | None:
    """Return R code that does the same as `node`, or None if it needs no rewriting."""
    name, values = head(node), node.values
    if len(values) < len(node.arguments):
        return None
    keys = [key for key, _ in node.arguments]
    if name in QUIETING and keys == [None]:
        return values[0]
    if name == "%>%" and len(values) == 2:
        return _piped(*values)
    if (
        name == "replicate"
        and keys in ([None, None], ["n", None], ["n", "expr"])
        and values[-1].span
    ):
        unused = Argument(scope.name_for(values[1], "_"), None)
        return call("sapply", call("seq_len", values[0]), Function((unused,), values[1]))
    if name == "with" and keys == [None, None]:
        return _Columns(values[0], scope, translate).in_place_of_names(values[1])
    if name == "subset" and keys[:1] == [None]:
        return _subset(node, _Columns(values[0], scope, translate))
    return None


def _piped(value: Node, stage: Node) -> Node:
    into = stage if isinstance(stage, Call) and head(stage) != "::" else Call(stage, ())
    dots = sum(isinstance(part, Name) and part.name == "." for part in into.values)
    if head(into) in ("{", "(") or dots > 1:
        raise Untranslatable("this form of %>% is not covered")
    return piped(value, into, ".")


class _Columns:
    """A data frame whose columns a stretch of code may name."""

    def __init__(self, frame: Node, scope: Scope, translate: Callable[[Node], Code]) -> None:
        kind = translate(frame).kind
        if not isinstance(frame, Name) or kind.shape not in ("frame", "any"):
            raise Untranslatable("with and subset need a variable that holds a data frame")
        self.frame, self._scope, self._known = frame, scope, column_names(kind)

    def is_column(self, name: str) -> bool:
        if self._known or name in _NEVER_COLUMNS:
            return name in self._known
        if self._scope.find(name) is not None or name in R_VARIABLES or lookup(name):
            raise Untranslatable(f"{name} may or may not be a column of {self.frame.name}")
        return True

    def in_place_of_names(self, node: Node) -> Node:
        if isinstance(node, Name) and self.is_column(node.name):
            return call("[[", self.frame, Constant(node.name))
        if isinstance(node, Function) or head(node) in (
            "~",
            "with",
            "subset",
            "<-",
            "=",
            "replicate",
        ):
            raise Untranslatable("this code inside with or subset is not covered")
        if not isinstance(node, Call):
            return node
        if head(node) == "$":
            return call("$", self.in_place_of_names(node.values[0]), node.values[1])
        arguments = (Argument(k, v and self.in_place_of_names(v)) for k, v in node.arguments)
        return Call(node.function, tuple(arguments))


def _subset(node: Call, columns: _Columns) -> Node:
    given = {key or "subset": value for key, value in node.arguments[1:] if value}
    if len(given) < len(node.arguments) - 1 or set(given) - {"subset", "select"}:
        raise Untranslatable("this form of subset is not covered")
    rows: Node = Name("TRUE")
    if "subset" in given:
        rows = call("which", columns.in_place_of_names(given["subset"]))
    picked = call("[", columns.frame, rows, _selection(given.get("select"), columns))
    return Call(picked.function, (*picked.arguments, Argument("drop", Name("FALSE"))))


def _selection(select: Node | None, columns: _Columns) -> Node | None:
    """Return the names that ``select = c(a, b)`` lists."""
    if select is None:
        return None
    listed = select.values if isinstance(select, Call) and head(select) == "c" else [select]
    names = [word(part) for part in listed]
    if not all(name and columns.is_column(name) for name in names):
        raise Untranslatable("select is covered only as a list of column names")
    return call("c", *(Constant(name or "") for name in names))
