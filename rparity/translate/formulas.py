"""Formulas: as text that names a frame's columns, or as the vectors that they add up."""

from rparity.translate.code import Untranslatable
from rparity.translate.syntax.tree import Call, Name, Node, head


def formula_text(node: Node) -> str:
    """Write a formula of column names, ``+``, ``-``, ``.`` and ``cbind``."""
    if isinstance(node, Name) and "`" not in node.name:
        return node.name if node.name.replace(".", "_").isidentifier() else f"`{node.name}`"
    name = head(node)
    if not isinstance(node, Call) or name not in ("~", "+", "-", "cbind"):
        raise Untranslatable("a formula with data may hold only the names of columns")
    parts = [formula_text(value) for value in node.values]
    if name == "cbind":
        return f"cbind({', '.join(parts)})"
    return f" {name} ".join(["", *parts][-2:]).strip()


def formula_terms(formula: Node) -> list[Node]:
    """Return the terms of a one-sided formula."""
    assert isinstance(formula, Call)
    if len(formula.values) != 1:
        raise Untranslatable("a formula with a left side needs a data argument")
    terms, rest = [], formula.values[0]
    while isinstance(rest, Call) and head(rest) == "+" and len(rest.values) == 2:
        rest, last = rest.values
        terms.append(last)
    terms.append(rest)
    if any(head(term) in ("+", "-", "*", "/", ":", "^", "(", "%in%") for term in terms):
        raise Untranslatable("in a formula, operators other than + do not compute")
    return terms[::-1]
