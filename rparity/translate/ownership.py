"""Which variables may be changed in place: in R, ``b <- a`` copies, and in Python it does not.

A variable is its value's only holder if every value that it gets is newly made, and nothing that
it is handed to keeps it. The test is on the whole script, so the order of statements is no matter.
"""

from collections.abc import Iterator

from rparity.translate.library import lookup
from rparity.translate.syntax.tree import ASSIGNMENTS, Call, Function, Name, Node, head, word

# Each of these returns new memory, and keeps none of its arguments.
_OPERATORS = ("-", "*", "/", "^", "==", "!=", "<", "<=", ">", ">=", "%*%")
_MAKERS = (
    "c",
    "matrix",
    "numeric",
    "rep",
    "rnorm",
    "runif",
    "sample",
    "seq",
    "scale",
    "sqrt",
    "round",
)
_READERS = (
    *("print", "cat", "paste", "paste0", "sprintf", "sum", "mean", "min", "max", "sd", "length"),
    *("nrow", "ncol", "dim", "dist", "cor", "cov", "var", "diff", "cumsum", "colMeans", "$"),
    *("which.max", "which.min", "plot", "points", "lines", "biplot", "screeplot", "summary"),
    *("names", "colnames", "rownames", "table", "cutree", "predict", "fitted", "order", "sort"),
)
_VIEWS = ("(", "[", "t")  # their value may share its memory with their first argument


def sole_owners(statements: list[Node], variables: set[str], functions: set[str]) -> set[str]:
    """Return those of `variables` that may be changed in place; the script has `functions`."""
    sharing = _Sharing(functions)
    return variables.difference(*(sharing.names(node, kept=False) for node in statements))


class _Sharing:
    def __init__(self, own_functions: set[str]) -> None:
        self._own = own_functions

    def names(self, node: Node, kept: bool) -> Iterator[str]:
        """Yield the variables that may come to share memory. `node`'s value may be `kept`."""
        if isinstance(node, Name) and kept:
            yield node.name
        elif isinstance(node, Function):
            yield from (name or "" for name, _ in node.parameters)
            yield from self.names(node.body, kept=True)
        elif isinstance(node, Call) and node.values:
            if head(node) in (*ASSIGNMENTS, "for"):
                yield from self._bound(node, kept)
            for value, is_kept in zip(node.values, self._keeps(node, kept), strict=True):
                yield from self.names(value, is_kept)

    def _bound(self, node: Call, kept: bool) -> Iterator[str]:
        target, source = node.values[:2]
        if (name := word(target)) and (kept or head(node) == "for" or not self._is_new(source)):
            yield name

    def _keeps(self, node: Call, kept: bool) -> list[bool]:
        name, rest = head(node), len(node.values) - 1
        if name in self._own:
            return [True] * (rest + 1)
        if name in ASSIGNMENTS:
            return [False, kept or head(node.values[0]) != "["]
        if name == "for":
            return [False, True, False]
        if name in ("{", "while", "repeat"):
            return [*[False] * rest, kept]
        if name == "if":
            return [False, *[kept] * rest]
        if name in _VIEWS:
            return [kept, *[False] * rest]
        return [not (name in _READERS or self._is_new(node))] * (rest + 1)

    def _is_new(self, node: Node) -> bool:
        name = head(node) or ""
        if not isinstance(node, Call) or name in self._own:
            return False
        if name in _OPERATORS or name in _MAKERS or (name == "+" and len(node.values) == 2):
            return True
        known = lookup(name)
        return bool(known and known.result_class and not name.startswith("as."))
