"""Calls such as ``c``, ``cbind`` and ``table``, whose arguments' names name parts of the result."""

import ast
from inspect import Parameter

from rparity.translate.emit.arguments import is_dots
from rparity.translate.emit.calls import as_option, library_call, verb
from rparity.translate.emit.formulas import terms
from rparity.translate.emit.scope import Scope, facts, with_facts
from rparity.translate.plain.building import plain_named
from rparity.translate.python_tree import call, code, is_keyword_name, literal
from rparity.translate.record import Record, Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, deparse, head

_NOT_COVERED = ("recursive", "use.names", "deparse.level", "check.rows", "fix.empty.names")
_OF_A_FRAME = ("row.names", "stringsAsFactors", "responseName")
_OF_SOME_FRAMES = ("optional", "make.names", "cut.names", "col.names", "check.names", "sep", "base")
_MAKE_FRAMES = ("data.frame", "as.data.frame", "as.data.frame.table", "melt", "merge")
_LONGEST_NAME = 60  # from here on R breaks the text of an argument into lines


def named_values(node: Call, scope: Scope) -> ast.expr:
    """Write the arguments in order: by keyword where Python allows, and else as ``r.named``."""
    record = scope.record(node)
    assert record is not None
    parameters = record.signature.parameters
    known = [name for name, p in parameters.items() if p.kind is Parameter.KEYWORD_ONLY]
    given: list[tuple[str | None, Node, ast.expr]] = []
    options: list[tuple[str | None, ast.expr]] = []
    for key, value in node.arguments:
        if value is None or key in _NOT_COVERED:
            raise Untranslatable(f"rparity's {record.name} has no argument '{key or ''}'")
        if key and key.replace(".", "_") in known:
            options.append((key.replace(".", "_"), as_option(scope.python(value))))
        elif is_dots(value):
            given.append((None, value, ast.Starred(code("args"), ast.Load())))
            options.append((None, code("kwargs")))
        else:
            given.append((key, value, scope.python(value)))
    first = facts(given[0][2]) if given else None
    keywords: list[tuple[str | None, ast.expr]] = []
    while given and (key := given[-1][0]) and is_keyword_name(key) and key not in dict(keywords):
        keywords.insert(0, (key, given.pop()[2]))
    positional = [_named(record, *argument) for argument in given]
    made = verb(record, positional, [*keywords, *options])
    if first and first.groups and record.name in ("rbind", "cbind"):
        return with_facts(made, first, visible=True)
    return with_facts(made, is_tibble=bool(first and first.is_tibble and record.name == "rbind"))


def as_data_frame(node: Call, scope: Scope) -> ast.expr | None:
    """A vector's column is named by the text of the argument."""
    record = scope.record(node)
    assert record is not None
    (key, value), *rest = node.arguments or [Argument(None, None)]
    if value is None or key not in (None, "x"):
        return None
    known = (*_OF_A_FRAME, *_OF_SOME_FRAMES)  # R passes over other names, such as header
    rest = [a for a in rest if any(name.startswith(a.name or "") for name in known)]
    if any(name not in _OF_A_FRAME or not its for name, its in rest):
        raise Untranslatable("these arguments of as.data.frame are not covered")
    options = [(name.replace(".", "_"), scope.python(its)) for name, its in rest if name and its]
    return verb(record, [_named(record, None, value, scope.python(value))], options)


def table_headers(node: Call, scope: Scope) -> ast.expr | None:
    """Head a table's sides with the names of its variables, as R does."""
    record = scope.record(node)
    assert record is not None
    options = [a for a in node.arguments if a.name in ("useNA", "exclude", "dnn")]
    sides = [argument for argument in node.arguments if argument not in options]
    headers = [key or (deparse(value) if _is_symbol(value) else "") for key, value in sides]
    is_headed = all(key for key, _ in sides) or any(key == "dnn" for key, _ in options)
    if is_headed or not (any(headers) or (sides and _becomes_a_frame(node, scope))):
        return None
    if len(sides) == 1 and not any(headers) and head(sides[0].value) == "[":
        return None  # it may be a frame, whose names head the sides
    named = Argument("dnn", tree.call("c", *map(Constant, headers)))
    unnamed = (Argument(None, value) for _, value in sides)
    return library_call(record, Call(node.function, (*unnamed, *options, named)), scope)


def _is_symbol(node: Node | None) -> bool:
    return isinstance(node, Name) or head(node) == tree.DOT


def _becomes_a_frame(node: Call, scope: Scope) -> bool:
    """Tell whether the script makes a frame of a table, whose headings then name columns."""
    calls = [other for other in scope.script.nodes if isinstance(other, Call)]
    holding = [other for other in calls if any(n is node.function for n in tree.walk(other))]
    names = {
        name
        for other in holding
        if head(other) in tree.ASSIGNMENTS
        for name in tree.assigned_names(other)
    }
    for other in calls:
        is_piped = head(other) == "%>%"
        maker = (head(other.values[1]) or tree.word(other.values[1])) if is_piped else head(other)
        if maker in _MAKE_FRAMES and (
            other in holding or any(tree.word(n) in names for n in tree.walk(other))
        ):
            return True
    return False


def loose_xtabs(node: Call, scope: Scope) -> Node | None:
    """Turn ``xtabs(~ a + b)`` without data into ``xtabs(a, b)``."""
    formula = node.values[0] if len(node.arguments) == 1 else None
    if isinstance(formula, Call) and head(formula) == "~" and len(formula.values) == 1:
        if any(head(inner) in ("-", "*", ":") for inner in (formula.values[0], *terms(formula))):
            raise Untranslatable("in a formula, operators other than + do not compute")
        return Call(node.function, tree.call("", *terms(formula)).arguments)
    return None


def _named(record: Record, key: str | None, node: Node, value: ast.expr) -> ast.expr:
    """Give a value the name that R gives it: its own, or else at times its text."""
    if key:
        return call("r.named", [literal(key), value], rules=[plain_named])
    takes_text = record.name in ("data.frame", "as.data.frame", "cbind")
    takes_text = takes_text or (record.name == "rbind" and _is_symbol(node))
    if not takes_text or is_dots(node):
        return value
    if (
        len(deparse(node)) > _LONGEST_NAME
    ):  # R's name would be cut, so one that is needed is refused
        return call("r.named", [literal(""), value], [("implied", literal(True))], [plain_named])
    implied = [("implied", literal(True))]
    return call("r.named", [literal(deparse(node)), value], implied, [plain_named])
