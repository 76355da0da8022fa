"""The terms that divide a ggplot into panels, however R's code gives them."""

from rparity.translate.ggplot.mappings import is_harmless, parsed_text
from rparity.translate.ggplot.values import arguments_of
from rparity.translate.syntax.tree import Call, Constant, Name, Node, head, word

FACETS = {"facet_wrap": "facets nrow ncol", "facet_grid": "rows cols"}  # and their first arguments
SIDES = ("facets", "rows", "cols")


def facet_sides(node: Call) -> dict[str, list[Node]]:
    """Return the terms of a call's ``facets``, ``rows`` and ``cols``."""
    given = arguments_of(node, FACETS[head(node) or ""])
    sides = {key: _as_code(given[key]) for key in SIDES if key in given}
    formula = sides.get("rows")
    if isinstance(formula, Call) and head(formula) == "~":
        sides = dict(zip(("cols", "rows"), formula.values[::-1], strict=False))
    return {key: _terms(side) for key, side in sides.items()}


def is_plain_facet(term: Node) -> bool:
    """Tell whether plotnine can be given a term. It runs any text that is not a column's name."""
    name = word(term)
    return name is not None and is_harmless(name) and name.replace(".", "_").isidentifier()


def _as_code(node: Node) -> Node:
    """Read a text such as ``"a ~ b"`` as R does."""
    is_code = isinstance(node, Constant) and {"~", "`"} & set(word(node) or "")
    return parsed_text(node) if is_code else node


def _terms(node: Node) -> list[Node]:
    joins = head(node) in ("~", "+", "vars", "c", "factor", "as.factor")
    if isinstance(node, Call) and joins and not any(name for name, _ in node.arguments):
        return [term for value in node.values for term in _terms(value)]
    if isinstance(node, Name) and node.name in (".", "NULL"):
        return []
    return [Name(name) if (name := word(node)) else node]
