"""purrr's ways to call a function on each element, as comprehensions."""

import ast

from rparity.translate.emit.arguments import is_random, too_lazy
from rparity.translate.emit.calls import verb
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, choice, code, literal, with_role
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import Argument, Call, Constant, Function, Node, head
from rparity.translate.table import all_records
from rparity.translate.tidyverse.selection import as_function

_TYPES = ("dbl", "int", "chr", "lgl")
_ORDER = {".x": -2, ".l": -2, ".y": -1}


def _taken_apart(node: Call, count: int) -> tuple[list[Node], Node, list[Argument]]:
    """Return the first `count` values, the function, and the arguments that it is handed."""
    given = [a for a in node.arguments if a.name in (None, ".f", *_ORDER) and a.value]
    given.sort(key=lambda argument: _ORDER.get(argument.name or "", 0))
    if len(given) <= count:
        raise Untranslatable(f"{head(node)} needs values and a function")
    others = (a for a in node.arguments if a not in given and a.name not in (".id", ".progress"))
    *values, function = (value for _, value in given[: count + 1] if value)
    return values, function, [*given[count + 1 :], *others]


def mapping(node: Call, scope: Scope) -> ast.expr:
    """Translate ``map``, ``map2``, ``imap``, ``pmap``, ``walk``, and forms such as ``map_dbl``."""
    stem, _, kind = (head(node) or "").partition("_")
    values, function, more = _taken_apart(node, 2 if stem.endswith("2") else 1)
    if stem[0] == "i":
        values.append(_names_or_places(values[0], node, scope))
    if stem[0] == "p" and isinstance(values[0], Call) and _is_unnamed_list(values[0]):
        stem, values = stem[1:], values[0].values
    if stem[0] == "p":
        made = _by_name(values[0], function, more, scope)
    else:
        own = as_function(function, more, scope, len(values))
        first, *rest = (with_role(scope.python(value), "listed") for value in values)
        record = all_records()["map to vector"]["purrr"]
        if not rest and kind in _TYPES:
            return verb(record, [first, own])
        made = verb(all_records()["lapply"]["base"], [first, own])
        if rest:  # as a list, text does not name the results
            made = _in_step(own, [call("r.as_list", [first], rules=[forms("{0}")]), *rest], [])
    return _finished(node, made, scope)


def _finished(node: Call, results: ast.expr, scope: Scope) -> ast.expr:
    """Return a list of results in the form that the function's name asks for."""
    stem, _, kind = (head(node) or "").partition("_")
    if kind in _TYPES:
        return choice("r.mapped({0}, lambda value: value)", [results], forms("np.array({0})"))
    if kind == "dfc":
        return with_facts(call("r.bind_cols", [results]), is_tibble=True)
    if kind not in ("df", "dfr"):
        return with_facts(results, visible="walk" not in stem)
    label = [("id", scope.python(v)) for key, v in node.arguments if key == ".id" and v]
    plain = forms("pd.concat({0}, ignore_index=True)")
    return with_facts(call("r.stacked_by_name", [results], label, [plain]), is_tibble=True)


def _in_step(
    function: ast.expr, values: list[ast.expr], keywords: list[tuple[str | None, ast.expr]]
) -> ast.expr:
    return call("r.mapply", [function, *values], [*keywords, ("SIMPLIFY", literal(False))])


def _by_name(values: Node, function: Node, more: list[Argument], scope: Scope) -> ast.expr:
    """Translate ``pmap`` of a frame or a named list, whose names are the function's parameters."""
    is_own = isinstance(function, Function) or scope.defines(tree.word(function) or "")
    if more or not is_own:
        raise Untranslatable("pmap of named values is covered only for a function of the script")
    named = code("r.as_list(_values)", _values=scope.python(values))
    return _in_step(scope.python(function), [], [(None, named), ("USE_NAMES", literal(False))])


def _is_unnamed_list(node: Call) -> bool:
    return head(node) == "list" and not any(key for key, _ in node.arguments)


def _names_or_places(x: Node, node: Call, scope: Scope) -> Node:
    if is_random(x, scope):
        raise too_lazy(head(node) or "")
    names = tree.call("names", x)
    return tree.call("if", tree.call("is.null", names), tree.call("seq_along", x), names)


def reduce(node: Call, scope: Scope) -> ast.expr:
    (x,), function, more = _taken_apart(node, 1)
    if option := next((key for key, _ in more if key and key[0] == "." and key != ".init"), None):
        raise Untranslatable(f"the argument '{option}' of {head(node)} is not covered")
    options = [("init", scope.python(v)) for key, v in more if key == ".init" and v]
    handed = [argument for argument in more if argument.name != ".init"]
    function = tree.Name(str(function.value)) if isinstance(function, Constant) else function
    return call("r.Reduce", [as_function(function, handed, scope, 2), scope.python(x)], options)
