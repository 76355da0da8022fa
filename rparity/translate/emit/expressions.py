"""Translate one R expression."""

import ast
import math

from rparity.translate.emit.calls import library_call, own_call
from rparity.translate.emit.scope import Scope, facts, with_facts
from rparity.translate.emit.variables import data_set, function_value, meaning
from rparity.translate.plain.operators import plain_condition
from rparity.translate.python_tree import call, choice, code, literal
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Call,
    Constant,
    Function,
    Name,
    Node,
    Translated,
    deparse,
    head,
    package_of,
    word,
)

_STATEMENTS = ("for", "while", "repeat", "{", "<<-", "return")


def expression(node: Node, scope: Scope) -> ast.expr:
    node = rewritten(node, scope)
    if isinstance(node, Translated):
        return node.python
    if isinstance(node, Constant):
        return _constant(node.value)
    if isinstance(node, Name):
        if node.name in ("break", "next", "..."):
            raise Untranslatable(f"{node.name} is not covered in this place")
        return meaning(node.name, scope)
    if isinstance(node, Function):
        return scope.write_function(node, scope)
    assert isinstance(node, Call)
    if (made := _syntax(node, scope)) is not None:
        return made
    record, name = scope.record(node), head(node)
    if record is not None:
        made = record.emit(node, scope) if record.emit else None
        return made or library_call(record, node, scope)
    if name is None or (package_of(node.function) is None and scope.defines(name)):
        return own_call(node, scope)
    if name in _STATEMENTS or not name[:1].isalpha():
        raise Untranslatable(f"{name} is not covered in this place")
    raise Untranslatable(f"rparity has no function {deparse(node.function)}")


def rewritten(node: Node, scope: Scope) -> Node:
    """Return simpler R for a call that takes code, such as a pipe."""
    while isinstance(node, Call) and (record := scope.record(node)) and record.rewrite:
        if (simpler := record.rewrite(node, scope)) is None:
            break
        node = simpler
    return node


def condition(node: Node, scope: Scope) -> ast.expr:
    """Translate the test of ``if`` or ``while``."""
    test = scope.python(node)
    is_constant = isinstance(test, ast.Constant) and isinstance(test.value, bool)
    return test if is_constant else call("r.is_true", [test], rules=[plain_condition])


def _constant(value: float | complex | str) -> ast.expr:
    if isinstance(value, complex):
        raise Untranslatable("complex numbers are not covered")
    if isinstance(value, int):  # it was written with L, and a Python int counts as a double
        return choice("np.int64({0})", [literal(value)], lambda site, number: [f"{number}"])
    if isinstance(value, float) and math.isinf(value):
        return code("np.inf")
    is_count = isinstance(value, float) and value.is_integer() and value < 1e5
    return literal(int(value) if is_count else value)


def _syntax(node: Call, scope: Scope) -> ast.expr | None:
    name, values = head(node), node.values
    if name == "{" and len(values) == 1 and head(values[0]) == "{" and scope.frames:
        raise Untranslatable("{{ }} is not covered; pass the column's name, and use .data[[name]]")
    if name in ("(", "{") and len(values) == 1:
        inner = scope.python(values[0])
        return with_facts(inner, visible=True) if name == "(" else inner
    if name == "if":
        yes, no = (scope.python(value) for value in [*values[1:], Name("NULL")][:2])
        made = ast.IfExp(condition(values[0], scope), yes, no)
        return with_facts(made, is_ggplot=facts(yes).is_ggplot)
    if name in ASSIGNMENTS:
        if (target := word(values[0])) is None or scope.frames:
            raise Untranslatable("this assignment inside a call is not covered")
        value = scope.python(values[1])
        scope.made[target] = facts(value)
        walrus = ast.NamedExpr(ast.Name(scope.spelled(target), ast.Store()), value)
        return with_facts(walrus, facts(value), visible=False)
    if name in ("::", ":::"):
        package, member = (word(value) or "" for value in values)
        return function_value(member, scope, package) or data_set(member, scope, package)
    return None
