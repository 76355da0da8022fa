"""dplyr's verbs that choose, name and make columns."""

import ast
from collections.abc import Iterator

from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import (
    call,
    choice,
    code,
    literal,
    method,
)
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Name,
    Node,
    Translated,
    deparse,
    head,
    word,
)
from rparity.translate.tidyverse.across import Across, as_across, assigned_across
from rparity.translate.tidyverse.chains import (
    Verb,
    fresh_rows,
    item,
    number,
    piped,
)
from rparity.translate.tidyverse.selection import (
    applied,
    by_groups,
    chosen_at,
    selected,
    written_names,
)


def select(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    nodes = [value for _, value in verb.arguments if value]
    if verb.name != "select" and len(nodes) != 1:
        raise Untranslatable(f"{verb.name} is covered only without a function; use rename_with")
    if verb.name != "select":
        verb.arguments = []
    if verb.name == "select_if":
        nodes = [tree.call("where", *nodes)]
    elif verb.name == "select_at":
        nodes = [chosen_at(nodes[0])]
    made = _picked(verb, nodes)
    if verb.groups:  # they cannot be dropped
        kept = verb.lambda_(
            lambda d: code(
                "[k for k in _keys if k not in _names] + _names",
                _keys=verb.groups,
                _names=selected(nodes, d, scope),
            )
        )
        made = choice("{0}.loc[:, {1}]", [verb.frame, kept], _plain_selection)
    return _renamed(verb, made)


def _picked(verb: Verb, nodes: list[Node]) -> ast.expr:
    if (names := written_names(nodes, verb.scope)) is not None:
        return code("_x[_names]", _x=verb.frame, _names=names)
    is_dropping = all(isinstance(n, Call) and head(n) == "-" and len(n.values) == 1 for n in nodes)
    if is_dropping and (names := written_names([n.values[0] for n in nodes], verb.scope)):  # type: ignore[attr-defined]
        return method(verb.frame, "drop", columns=names[0] if len(names) == 1 else names)
    chosen = verb.lambda_(lambda d: selected(nodes, d, verb.scope))
    return choice("{0}.loc[:, {1}]", [verb.frame, chosen], _plain_selection)


def _plain_selection(site: Site, x: Operand, chosen: Operand) -> Iterator[str]:
    kept = site.result.columns.tolist()
    dropped = [name for name in x.value.columns if name not in kept]
    if len(dropped) <= 3 < len(kept):
        yield f"{x}.drop(columns={quoted(dropped[0] if len(dropped) == 1 else dropped)})"
    if len(kept) > 3:
        yield f"{x}.loc[:, {quoted(kept[0])}:{quoted(kept[-1])}]"
        yield f"{x}.select_dtypes('number')" if len(kept) > 6 else ""
    yield f"{x}[{quoted(kept)}]" if len(kept) <= 20 else f"{x}.drop(columns={quoted(dropped)})"


def relocate(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    before, after = verb.option(".before"), verb.option(".after")
    return verb.gives(_moved(verb, verb.unnamed(), before, after))


def _moved(verb: Verb, moved: list[Node], before: Node | None, after: Node | None) -> ast.expr:
    """Put some columns first, or else before or after another."""
    if before is None and after is None:
        return _picked(verb, [*moved, tree.call("everything")])
    edge = tree.call("first of" if before else "last of", before or after)
    leading: list[Node] = [tree.call(":", tree.Constant(1.0), edge)]
    leading += [tree.call("-", column) for column in (*moved, before) if column]
    return _picked(verb, [*leading, *moved, tree.call("everything")])


def rename_with(node: Call, scope: Scope) -> ast.expr:
    """Translate ``rename_with`` and the forms such as ``rename_at``."""
    verb = Verb.of(node, scope)
    verb.ungrouped()
    columns = verb.take(".vars") if verb.name == "rename_at" else None
    columns = columns and chosen_at(columns)
    if verb.name == "rename_if":
        columns = tree.call("where", verb.take(".predicate"))
    function = verb.take(".fn", ".funs") or Name("identity")
    columns = columns or verb.take(".cols")
    verb.finished()

    def renamed(d: ast.expr) -> ast.expr:
        old = selected([columns], d, scope) if columns else code("r.colnames(_d)", _d=d)
        new = scope.python(applied(function, [Translated(old)], []))
        if columns is None:
            return call("r.with_colnames", [d, new])
        return code("_d.rename(columns=dict(zip(_old, _new)))", _d=d, _old=old, _new=new)

    return verb.gives(piped(verb.frame, verb.lambda_(renamed)))


def rename(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    if not all(key for key, _ in verb.arguments):
        raise Untranslatable("rename is covered only as new = old")
    return _renamed(verb, verb.frame)


def _renamed(verb: Verb, frame: ast.expr) -> ast.expr:
    """Give columns the names of the verb's named arguments."""
    pairs = [(key, value) for key, value in verb.arguments if key and value]
    new_names = {word(old) or deparse(old): new for new, old in pairs}
    if len(new_names) < len(pairs):
        raise Untranslatable(f"{verb.name} is covered only for one new name for each column")

    def renamed(d: ast.expr) -> ast.expr:
        old = [code("_names[0]", _names=selected([v], d, verb.scope)) for _, v in pairs]
        return method(d, "rename", columns=dict(zip(old, new_names.values(), strict=True)))

    if not all(word(old) or (number(old) and verb.name == "rename") for _, old in pairs):
        raise Untranslatable(f"{verb.name} is covered only for the names of columns here")
    made = method(frame, "rename", columns=new_names) if pairs else frame
    if written_names([old for _, old in pairs], verb.scope) is None:  # a position, or a variable
        plain = forms("{0}.rename(columns={2})")
        made = choice("{0}.pipe({1})", [frame, verb.lambda_(renamed), literal(new_names)], plain)
    return verb.gives(made, groups=tuple(new_names.get(name, name) for name in verb.groups))


def pull(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    chosen = verb.take("var") or tree.call("-", tree.Constant(1.0))
    verb.finished()
    if isinstance(chosen, Call) and head(chosen) == "-" and (back := number(chosen.values[0])):
        return code("_x.iloc[:, _j].reset_index(drop=True)", _x=verb.frame, _j=-int(back))
    if place := number(chosen):
        return item(verb.frame, literal(int(place)))
    if names := written_names([chosen], scope):
        return item(verb.frame, literal(names[0]))
    found = verb.lambda_(lambda d: item(d, code("_names[0]", _names=selected([chosen], d, scope))))
    return piped(verb.frame, found)


def mutate(node: Call, scope: Scope) -> ast.expr:
    """Translate ``mutate``, ``transmute`` and the forms such as ``mutate_all``."""
    verb = Verb.of(node, scope)
    groups = tuple(verb.groups)
    before, after = verb.option(".before"), verb.option(".after")
    by_groups(verb)
    verb.refuse(".keep")
    arguments = as_across(verb)
    named = [key or deparse(value) for key, value in arguments if head(value) != "across"]
    has_across = len(named) < len(arguments)
    mentioned = {n.name for _, v in arguments if v for n in tree.walk(v) if isinstance(n, Name)}

    def with_new_columns_moved(d: ast.expr) -> ast.expr:
        new = tree.call("!", tree.call("any_of", tree.call("names", Translated(d))))
        return _moved(
            Verb(verb.name, _assigned(verb, d, arguments), [], scope), [new], before, after
        )

    if (before or after) and (has_across or mentioned.intersection(named)):  # old ones stay
        return verb.gives(piped(verb.frame, verb.lambda_(with_new_columns_moved)), groups=groups)
    changed = Verb(verb.name, _assigned(verb, verb.frame, arguments), [], scope)
    made = changed.frame
    if verb.name == "transmute":
        kept = [_made_by(verb, argument) for argument in arguments if word(argument[1]) != "NULL"]
        made = _picked(changed, [*map(tree.Constant, groups), *kept])
    elif before or after:
        made = _moved(changed, list(map(tree.Constant, named)), before, after)
    return verb.gives(made, groups=groups)


def _assigned(verb: Verb, frame: ast.expr, arguments: list[Argument]) -> ast.expr:
    """Return a frame with new columns, as few calls of ``assign`` as will do."""
    pending: dict[str, ast.expr] = {}

    def settled() -> ast.expr:
        made = method(frame, "assign", keywords=list(pending.items())) if pending else frame
        pending.clear()
        return made

    for key, value in arguments:
        name = key or deparse(value)
        if isinstance(value, Call) and head(value) == "across":
            frame = assigned_across(verb, settled(), value)
        elif word(value) == "NULL" and isinstance(value, Name):
            frame = method(settled(), "drop", columns=key, errors="ignore")
        elif value is not None:
            frame = settled() if name in pending else frame
            pending[name] = verb.column(value)
    return settled()


def _made_by(verb: Verb, argument: Argument) -> Node:
    """Return code that selects the columns that an argument of ``transmute`` makes."""
    key, value = argument
    if not (isinstance(value, Call) and head(value) == "across"):
        return tree.Constant(key or deparse(value))
    if not (across := Across(verb, value)).keeps_names:
        raise Untranslatable("across in transmute is covered only for one function without a name")
    return across.columns


def add_column(node: Call, scope: Scope) -> ast.expr:
    """Translate ``add_column``, in whose values names are variables, and not columns."""
    verb = Verb.of(node, scope)
    before, after, groups = verb.option(".before"), verb.option(".after"), tuple(verb.groups)
    verb.refuse(".name_repair")
    if not all(key and value for key, value in verb.arguments):
        if before or after:
            raise Untranslatable("add_column with a place is covered only for named columns")
        parts = (Argument(None, Translated(verb.frame)), *verb.arguments)
        return scope.python(Call(tree.in_package("dplyr", "bind_cols"), parts))
    values = [Argument(key, Translated(scope.python(v))) for key, v in verb.arguments if v]
    whole = Verb(verb.name, with_facts(verb.frame, groups=(), is_rowwise=False), [], scope)
    made = fresh_rows(_assigned(whole, whole.frame, values))
    if before or after:
        new: list[Node] = [tree.Constant(key or "") for key, _ in values]
        made = _moved(Verb(verb.name, made, [], scope), new, before, after)
    return verb.gives(made, groups=groups)
