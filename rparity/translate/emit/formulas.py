"""Formulas: as text that names a frame's columns, with that frame made first if need be."""

import ast
from collections.abc import Iterator
from functools import partial

from rparity.translate.emit.scope import Scope
from rparity.translate.emit.variables import as_column, within
from rparity.translate.plain.building import plain_data_frame, plain_named
from rparity.translate.plain.operand import Operand, Site
from rparity.translate.python_tree import call, code, literal, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Call, Constant, Name, Node, deparse, head, walk

_CROSSING = ("*", ":", "^")
_JOINERS = ("+", "-", "(", *_CROSSING)


def formula_text(node: Node) -> str:
    """Write a formula. A term that is computed stands under R's text for it."""
    assert isinstance(node, Call)
    *left, right = node.values
    return " ".join([*map(_response_text, left), "~", _text(right)])


def _response_text(node: Node) -> str:
    if not (isinstance(node, Call) and head(node) == "cbind"):
        return _quoted(node)  # on this side, operators compute
    if any(head(value) in (*_JOINERS, "/") for value in node.values):
        raise Untranslatable("in a formula, cbind may not compute its columns")
    return f"cbind({', '.join(map(_quoted, node.values))})"


def _text(node: Node) -> str:
    if head(node) in ("/", "|", "%in%", "~"):
        raise Untranslatable("a formula may only add, remove and cross terms")
    if not (isinstance(node, Call) and head(node) in _JOINERS):
        return _quoted(node)
    parts = [_text(value) for value in node.values]
    if head(node) == "(":
        return f"({parts[0]})"
    sign = str(head(node)) if head(node) in (":", "^") else f" {head(node)} "
    return sign.join(["", *parts][-2:]).strip()


def _quoted(node: Node) -> str:
    name = deparse(node)
    if "`" in name or "~" in name:
        raise Untranslatable("a term of a formula may not compute with a name in backticks")
    is_plain = isinstance(node, Constant) or name.replace(".", "_").isidentifier()
    return name if is_plain else f"`{name}`"


def terms(node: Node) -> list[Node]:
    """Return the variables of a formula or of its right side, as often as they appear."""
    if isinstance(node, Call) and head(node) == "~":
        *left, right = node.values
        if left and isinstance(left[0], Call) and head(left[0]) == "cbind":
            left = left[0].values
        return [*left, *terms(right)]
    if isinstance(node, Call) and head(node) in _JOINERS:
        return [term for value in node.values for term in terms(value)]
    return [] if isinstance(node, Constant) else [node]


def formula_data(formula: Node, data: Node | None, scope: Scope, as_dict: bool) -> ast.expr:
    """Return a frame that has a column for each of the formula's terms."""
    assert isinstance(formula, Call)
    listed = terms(formula)
    if data is None and any(deparse(term) == "." for term in listed):
        raise Untranslatable("a dot in a formula needs a data argument")
    if data is None and as_dict:
        return literal({deparse(term): scope.python(term) for term in listed})
    if data is None:
        return _frame_of(listed, scope)
    frame, computed = scope.python(data), [term for term in listed if not isinstance(term, Name)]
    if not computed:
        return _with_terms(frame, formula, scope)
    if len(formula.values) == 2 and deparse(formula.values[0]) == ".":
        columns = [(deparse(t), within(frame, scope, partial(_column, t, scope))) for t in computed]
        return method(frame, "assign", keywords=columns)

    def made() -> ast.expr:
        if as_dict or any(deparse(term) == "." for term in listed):
            return _with_terms(scope.frames[-1], formula, scope)
        return code("_made.set_axis(_d.index)", _made=_frame_of(listed, scope), _d=scope.frames[-1])

    return method(frame, "pipe", within(frame, scope, made))


def _with_terms(frame: ast.expr, formula: Call, scope: Scope) -> ast.expr:
    """Add to a frame the terms that are computed, and those that may be variables outside it."""
    added = {
        deparse(term): scope.variable(term.name) if isinstance(term, Name) else scope.python(term)
        for term in terms(formula)
        if not isinstance(term, Name) or (term.name != "." and scope.known(term.name) is not None)
    }
    if not added:
        return frame
    hidden = _hidden_from_dot(formula)
    without = [("without", literal(hidden))] if hidden else []
    return call("r.with_terms", [frame, literal(added)], without, [_frame_alone])


def _frame_alone(site: Site, frame: Operand, added: Operand, **others: Operand) -> Iterator[str]:
    yield f"{frame}"


def _hidden_from_dot(formula: Call) -> list[str]:
    """Return the names that a dot on the right leaves out, as the response is computed of them."""
    right = terms(formula.values[-1])
    named = {deparse(term) for term in right}
    if "." not in named:
        return []
    if any(isinstance(term, Call) for term in right) and _crosses_dot(formula.values[-1]):
        raise Untranslatable("a dot in a formula may not be crossed beside a computed term")
    computed = [term for term in terms(formula)[: -len(right)] if isinstance(term, Call)]
    calls = (node for term in computed for node in walk(term) if isinstance(node, Call))
    inner = (value for node in calls for value in node.values)
    return sorted({value.name for value in inner if isinstance(value, Name)} - named)


def _crosses_dot(side: Node) -> bool:
    crossed = (term for node in walk(side) if head(node) in _CROSSING for term in terms(node))
    return "." in map(deparse, crossed)


def _frame_of(listed: list[Node], scope: Scope) -> ast.expr:
    columns = {deparse(term): scope.python(term) for term in listed}
    named = [call("r.named", [literal(n), v], rules=[plain_named]) for n, v in columns.items()]
    return call("r.data_frame", named, [("check_names", literal(False))], [plain_data_frame])


def as_value(node: Call, scope: Scope) -> ast.expr:
    """Translate a formula that is kept in a variable, as its text."""
    if not all(isinstance(term, Name) for term in terms(node)):
        raise Untranslatable("a formula in a variable may only name columns")
    return literal(formula_text(node))


def _column(term: Node, scope: Scope) -> ast.expr:
    return as_column(scope.python(term), scope.frames[-1])
