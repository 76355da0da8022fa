"""Assignment to a variable or to a part of one."""

import ast
from dataclasses import replace

from rparity.translate import table
from rparity.translate.emit.arguments import require_one_order
from rparity.translate.emit.calls import as_option, verb
from rparity.translate.emit.scope import Scope, facts, with_facts
from rparity.translate.emit.variables import load_if_data_set
from rparity.translate.plain.assignment import plain_copy, plain_start, plain_view_copy
from rparity.translate.python_tree import Choice, choice, code, literal, statements, with_role
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Call,
    Node,
    assigned_names,
    deparse,
    head,
    walk,
    word,
)

_VIEWS = ("r.at", "r.dollar", "r.item", "r.t", "r.column", "r.as_data_frame")


def assignment(node: Call, value: ast.expr, scope: Scope) -> list[ast.stmt]:
    """Return the statement for ``target <- value``. R's value is never changed in place."""
    target = node.values[0]
    require_one_order("an assignment", node.values, scope)
    name, whole = _replaced(target, value, scope)
    known = replace(facts(whole), visible=True)
    if isinstance(target, Call):
        with_role(whole, "statement")
    else:
        whole = _unshared(name, node.values[1], whole, scope)
    owner = _outer_owner(name, scope) if head(node) == "<<-" else scope
    owner.made[name] = known
    return statements("_name = _value", _name=owner.variable(name), _value=whole)


def load_if_only_maybe_set(node: Node, scope: Scope) -> None:
    """Load the data sets that a branch or a loop assigns to, since it may not run."""
    for name in sorted(assigned_names(node)):
        if scope.outer is None and scope.known(name) is None:
            load_if_data_set(name, scope)


def _unshared(name: str, source: Node, value: ast.expr, scope: Scope) -> ast.expr:
    """Let the plain draft copy a value that it will change in place, as R would."""
    changed = scope.script.changed_in_part
    if isinstance(source, Call) and head(source) in ASSIGNMENTS:  # as in a <- b <- value
        source = source.values[0]
    is_part = isinstance(value, Choice) and value.function in _VIEWS
    is_start = isinstance(value, ast.Constant) or deparse(source) == "c()"
    if is_start and name in changed | scope.script.lengthened:
        return choice("{0}", [value], plain_start)
    if name in changed:
        with_role(value, "owned")
    if not (is_part or isinstance(value, ast.Name)):
        return value
    if name in changed or word(source) in changed:
        return choice("{0}", [value], plain_copy)
    is_view = any(word(inner) in changed for inner in walk(source))
    return choice("{0}", [value], plain_view_copy) if is_view else value


def _outer_owner(name: str, scope: Scope) -> Scope:
    """Return the scope whose variable ``<<-`` sets."""
    if name in scope.local:
        raise Untranslatable(f"the function has its own {name}, and also sets the outer one")
    *_, top = scope.chain()
    owner = next((outer for outer in scope.chain() if name in outer.local), top)
    if scope is not top:
        scope.declared[owner.spelled(name)] = "global" if owner is top else "nonlocal"
    return owner


def _replaced(target: Node, value: ast.expr, scope: Scope) -> tuple[str, ast.expr]:
    """Return the variable that ``target <- value`` sets, and its whole new value."""
    if (variable := word(target)) is not None:
        return variable, value
    if not isinstance(target, Call) or not target.values:
        raise Untranslatable("this cannot be assigned to")
    name, owner, rest = head(target), scope.python(target.values[0]), target.arguments[1:]
    record = table.find(f"{name}<-", scope.script.packages)
    if record is None or any(key for key, _ in rest):
        raise Untranslatable(f"assignment to {name}() is not covered")
    if name == "$":
        given = [literal(word(target.values[1]))]
    else:
        given = [with_role(scope.python(i), "listed") if i else code("r.ALL") for _, i in rest]
    if name == "[":
        whole = verb(record, [owner, *given], [("value", value)])
    else:
        whole = verb(record, [owner, *given, value if given else as_option(value)])
    return _replaced(target.values[0], with_facts(whole, facts(owner)), scope)
