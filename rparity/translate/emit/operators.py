"""R's operators and its forms of indexing."""

import ast

from rparity.translate.emit.calls import as_option, library_call, verb
from rparity.translate.emit.scope import Facts, Scope, facts, with_facts
from rparity.translate.python_tree import code, function_of, literal, with_role
from rparity.translate.record import Record, Untranslatable
from rparity.translate.syntax.tree import Call, head, word
from rparity.translate.table import all_records


def _record(name: str | None) -> Record:
    return all_records()[name or ""]["base"]


def arithmetic(node: Call, scope: Scope) -> ast.expr:
    name, values = head(node), [scope.python(value) for value in node.values]
    if (
        len(values) == 2
        and any(facts(value).is_ggplot for value in values)
        and name in ("+", "/", "|")
    ):
        made = code(f"_x {name} _y", _x=values[0], _y=values[1])
        return with_facts(made, is_ggplot=True)
    if len(values) == 2:
        return verb(_record(name), values)
    if name == "+":
        return with_facts(values[0], visible=True)
    if name != "-" or len(values) != 1:
        raise Untranslatable(f"{name} needs two sides")
    number = values[0].value if isinstance(values[0], ast.Constant) else None
    if type(number) in (int, float) and number != 0:
        return literal(-number)  # type: ignore[operator]
    return verb(_record("unary minus"), values)


def lazy_logic(node: Call, scope: Scope) -> ast.expr:
    left, right = map(scope.python, node.values)
    if any(isinstance(part, ast.NamedExpr) for part in ast.walk(right)):
        raise Untranslatable(f"an assignment after {head(node)} is not covered")
    return verb(_record(head(node)), [left, function_of("", right)])


def membership(node: Call, scope: Scope) -> ast.expr:
    x, table = map(scope.python, node.values)
    return verb(_record("%in%"), [x, as_option(table)])


def member(node: Call, scope: Scope) -> ast.expr:
    """Translate ``x$name``."""
    name = word(node.values[-1])
    if name is None:
        raise Untranslatable("this form of $ is not covered")
    return verb(_record("$"), [scope.python(node.values[0]), literal(name)])


def part(node: Call, scope: Scope) -> ast.expr:
    """Translate ``x[...]`` and ``x[[...]]``."""
    if head(node) == "[[" and len(node.arguments) == 2:
        return library_call(_record("[["), node, scope)
    (_, whole), *rest = node.arguments
    if whole is None or any(key not in (None, "drop") for key, _ in rest):
        raise Untranslatable("this form of indexing is not covered")
    owner = scope.python(whole)
    index = [scope.python(value) if value else code("r.ALL") for key, value in rest if not key]
    options = [(key, scope.python(value)) for key, value in rest if key and value]
    is_tibble = facts(owner).is_tibble and head(node) == "["
    if is_tibble and len(index) == 2 and not options:
        options = [("drop", literal(False))]
    made = verb(_record("["), [owner, *(with_role(i, "listed") for i in index)], options)
    if is_tibble and len(index) == 2 and rest[0].value is not None:
        made = verb(_record("fresh numbers"), [made])  # a tibble has no row names
    return with_facts(made, facts(owner) if is_tibble else Facts(), visible=True)
