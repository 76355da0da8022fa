"""tidyselect's ways to choose columns, as Python code that gives a list of their names."""

import ast
from collections.abc import Iterator

from rparity.translate.emit.rewriting import replaced
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.python_tree import choice, code, literal
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    Translated,
    head,
    walk,
    word,
)
from rparity.translate.tidyverse.chains import Verb, number

_TESTS = {
    "starts_with": "name.lower().startswith(_text.lower())",
    "ends_with": "name.lower().endswith(_text.lower())",
    "contains": "_text.lower() in name.lower()",
    "matches": "r.grepl(_text, name, ignore_case=True)[0]",
}
_MOST_LISTED = 12  # a longer list of names is not written out


def written_names(nodes: list[Node], scope: Scope) -> list[str] | None:
    """Return the names, if the code lists plain names that are no variables of the script."""
    names: list[str] = []
    for node in nodes:
        if isinstance(node, Call) and head(node) in ("c", "vars", "(", "all_of"):
            inner = written_names(node.values, scope)
            if inner is None or (head(node) == "all_of" and _has_variables(node)):
                return None
            names += inner
        elif (name := word(node)) is None or (isinstance(node, Name) and scope.known(name)):
            return None
        else:
            names.append(name)
    return list(dict.fromkeys(names))


def _has_variables(node: Node) -> bool:
    if isinstance(node, Call):
        return any(map(_has_variables, node.values))
    return isinstance(node, Name)


def selected(nodes: list[Node], d: ast.expr, scope: Scope) -> ast.expr:
    """Return code for the chosen names of the frame `d`. The trial may write them out."""
    if (names := written_names(nodes, scope)) is not None:
        return literal(names)
    return choice("{0}", [_combined(nodes, d, scope)], _written_out)


def by_groups(verb: Verb) -> bool:
    """Group the frame for this verb alone, if it has a ``.by``."""
    by = verb.option(".by")
    if by is None:
        return False
    if (keys := written_names([by], verb.scope)) is None:
        raise Untranslatable("'.by' is covered only for the names of columns")
    verb.frame = with_facts(verb.frame, groups=tuple(dict.fromkeys([*verb.groups, *keys])))
    return True


def chosen_at(node: Node) -> Node:
    """Return the columns of a verb such as ``mutate_at``. Outside ``vars``, names are variables."""
    return node if head(node) == "vars" else tree.call("all_of", node)


def unquoted(node: Node) -> Node:
    """Return what follows rlang's ``!!`` or ``!!!``, without any ``sym`` around it."""
    while isinstance(node, Call) and head(node) in ("!", "sym", "syms", "as.name"):
        node = node.values[0]
    return node


def applied(function: Node, values: list[Node], more: list[Argument]) -> Node:
    """Return R code that calls a function as purrr and ``across`` take it.

    It may also be a formula of ``.x``, or the name or position of a part.
    """
    if isinstance(function, Constant) or head(function) in ("c", "list"):
        if more:
            raise Untranslatable("a part's name or position is covered only without options")
        return plucked(values[0], function.values if isinstance(function, Call) else [function])
    if isinstance(function, Call) and head(function) in ("negate", "Negate"):
        return tree.call("!", applied(function.values[0], values, more))
    if not (isinstance(function, Call) and head(function) == "~" and len(function.values) == 1):
        return Call(function, (*(Argument(None, value) for value in values), *more))
    body = function.values[0]
    for place, value in enumerate(values, start=1):
        for name in (f"..{place}", *{1: (".", ".x"), 2: (".y",)}.get(place, ())):
            body = replaced(body, name, value)
    return body


def plucked(x: Node, path: list[Node]) -> Node:
    """Return R code for a part of a part of `x`."""
    for step in path:
        x = tree.call("[[", x, step)
    return x


def as_function(node: Node, more: list[Argument], scope: Scope, arity: int = 1) -> ast.expr:
    """Translate such a function as a value."""
    if not more and (
        isinstance(node, Function) or (isinstance(node, Name) and scope.defines(node.name))
    ):
        return scope.python(node)
    used = {inner.name for inner in walk(node) if isinstance(inner, Name)}
    stems = ["x", "y", *(f"z{place}_" for place in range(3, arity + 1))]
    names = [scope.new_name(stem, reserve=False, unlike=used) for stem in stems[:arity]]
    scope.script.spellings |= {name: name for name in names}
    body = applied(node, list(map(Name, names)), more)
    return scope.python(Function(tuple(Argument(name, None) for name in names), body))


def _combined(nodes: list[Node], d: ast.expr, scope: Scope) -> ast.expr:
    made: ast.expr | None = None
    for node in nodes:
        if isinstance(node, Call) and head(node) == "-" and len(node.values) == 1:
            made = _without(made or code("_d", _d=d), _names(node.values[0], d, scope))
        else:
            names = _names(node, d, scope)
            made = (
                names
                if made is None
                else code("list(dict.fromkeys([*_a, *_b]))", _a=made, _b=names)
            )
    return made or literal([])


def _without(names: ast.expr, unwanted: ast.expr) -> ast.expr:
    return code("[name for name in _a if name not in _b]", _a=names, _b=unwanted)


def _names(node: Node, d: ast.expr, scope: Scope) -> ast.expr:
    if (names := written_names([node], scope)) is not None:
        return literal(names)
    name, values = head(node), node.values if isinstance(node, Call) else []
    if name == "!" and head(values[0]) == "!":  # rlang's !! takes a variable's value
        return _names(tree.call("all_of", unquoted(node)), d, scope)
    if name in ("c", "vars", "(", "|"):
        return _combined(values, d, scope)
    if name in ("!", "-") and len(values) == 1:
        return _without(d, _names(values[0], d, scope))
    if name == "&":
        left, right = (_names(value, d, scope) for value in values)
        return code("[name for name in _a if name in _b]", _a=left, _b=right)
    if name == "everything":
        return code("list(_d)", _d=d)
    if name == "guessed value":  # for dcast
        return code("['value'] if 'value' in _d else list(_d)[-1:]", _d=d)
    if name == "last_col" and not values:
        return code("list(_d)[-1:]", _d=d)
    if isinstance(node, Call) and name in _TESTS and "ignore.case" in dict(node.arguments):
        raise Untranslatable(f"the argument 'ignore.case' of {name} is not covered")
    if name in _TESTS and len(values) == 1 and head(values[0]) == "c":
        return _combined([tree.call(name, text) for text in tree.children(values[0])[1:]], d, scope)
    if name == "num_range" and len(values) == 2:
        return _names(tree.call("any_of", tree.call("paste0", *values)), d, scope)
    if name in _TESTS and len(values) == 1:
        return code(
            f"[name for name in _d if {_TESTS[name]}]", _d=d, _text=_outside(values[0], scope)
        )
    if name == "where":
        test = _outside(applied(values[0], [Translated(code("r.item(_d, name)", _d=d))], []), scope)
        return code("[name for name in _d if _test]", _d=d, _test=test)
    if name in ("any_of", "one_of"):
        wanted = _outside(tree.call("c", *values), scope)
        form = "[name for name in dict.fromkeys(r.each(_wanted)) if name in _d]"
        return code(form, _d=d, _wanted=wanted)
    if name == ":" and all(head(value) == "-" for value in values):  # as in -a:-c
        ends = (tree.children(value)[1] for value in values)
        return _without(d, _names(tree.call(":", *ends), d, scope))
    if name == ":" and not all(map(number, values)):
        first, last = (_position(value, d, scope) for value in values)
        return code("list(r.at(_d, r.colon(_first, _last)))", _d=d, _first=first, _last=last)
    index = _outside(values[0] if name == "all_of" else node, scope)
    found = code("list(r.at(_d, _index))", _d=d, _index=index)
    if isinstance(node, Name):  # a column comes before a variable of the same name
        return code("[_name] if _name in _d else _found", _name=node.name, _d=d, _found=found)
    return found


def _position(node: Node, d: ast.expr, scope: Scope) -> ast.expr:
    if head(node) == "last_col":
        return code("len(list(_d))", _d=d)
    if isinstance(node, Call) and head(node) in ("first of", "last of"):  # for .before and .after
        chosen = _names(node.values[0], d, scope)
        end = "min" if head(node) == "first of" else "max"
        return code(f"{end}(list(_d).index(name) for name in _names) + 1", _d=d, _names=chosen)
    if names := written_names([node], scope):
        return code("list(_d).index(_name) + 1", _d=d, _name=names[0])
    return _outside(node, scope)


def _outside(node: Node, scope: Scope) -> ast.expr:
    """Translate code in which names are variables, and not columns."""
    frames, scope.frames = scope.frames, ()
    try:
        return scope.python(node)
    finally:
        scope.frames = frames


def _written_out(site: Site, names: Operand) -> Iterator[str]:
    if len(names.value) <= _MOST_LISTED:
        yield quoted(list(names.value))
