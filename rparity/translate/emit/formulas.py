"""Formulas: as text that names a frame's columns, with that frame made first if need be."""

import ast
from functools import partial

from rparity.translate.emit.scope import Scope
from rparity.translate.emit.variables import as_column, within
from rparity.translate.plain.building import plain_data_frame, plain_named
from rparity.translate.python_tree import call, code, literal, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Call, Constant, Name, Node, deparse, head

_JOINERS = ("~", "+", "-", "cbind")


def formula_text(node: Node) -> str:
    """Write a formula. A term that is computed stands under R's text for it."""
    if isinstance(node, Constant):
        return deparse(node)
    if not (isinstance(node, Call) and head(node) in _JOINERS):
        name = deparse(node)
        if "`" in name or head(node) in ("*", "/", ":", "^", "|", "%in%", "("):
            raise Untranslatable("a formula may only add and remove terms")
        return name if name.replace(".", "_").isidentifier() else f"`{name}`"
    parts = [formula_text(value) for value in node.values]
    if head(node) == "cbind":
        return f"cbind({', '.join(parts)})"
    return f" {head(node)} ".join(["", *parts][-2:]).strip()


def terms(node: Node) -> list[Node]:
    if isinstance(node, Call) and head(node) in _JOINERS:
        return [term for value in node.values for term in terms(value)]
    return [] if isinstance(node, Constant) else [node]


def formula_data(formula: Node, data: Node | None, scope: Scope, as_dict: bool) -> ast.expr:
    """Return a frame that has a column for each of the formula's terms."""
    listed = terms(formula)
    if data is None and as_dict:
        return literal({deparse(term): scope.python(term) for term in listed})
    if data is None:
        return _frame_of(listed, scope)
    frame = scope.python(data)
    if all(isinstance(term, Name) for term in listed):
        return frame
    if isinstance(formula, Call) and len(formula.values) == 2 and deparse(formula.values[0]) == ".":
        computed = (term for term in listed if not isinstance(term, Name))
        columns = [(deparse(t), within(frame, scope, partial(_column, t, scope))) for t in computed]
        return method(frame, "assign", keywords=columns)

    def with_its_rows() -> ast.expr:
        return code("_made.set_axis(_d.index)", _made=_frame_of(listed, scope), _d=scope.frames[-1])

    return method(frame, "pipe", within(frame, scope, with_its_rows))


def _frame_of(listed: list[Node], scope: Scope) -> ast.expr:
    if any(deparse(term) == "." for term in listed):
        raise Untranslatable("a dot in a formula needs a data argument, and terms that are columns")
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
