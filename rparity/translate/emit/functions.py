"""The functions that a script defines."""

import ast
from collections.abc import Callable
from inspect import Parameter, Signature

from rparity.translate import table
from rparity.translate.emit.arguments import is_random, surely_used
from rparity.translate.emit.scope import Facts, OwnFunction, Scope, with_facts
from rparity.translate.emit.variables import load_if_data_set, preset
from rparity.translate.plain.assignment import plain_copy
from rparity.translate.python_tree import choice, code, names_read, statements
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Call,
    Function,
    Name,
    Node,
    assigned_names,
    head,
    walk,
    word,
)

WriteBody = Callable[[Node, Scope], list[ast.stmt]]
_NOT_VARIABLES = {"r", "np"}


def definition(
    name: str, function: Function, scope: Scope, write_body: WriteBody
) -> tuple[ast.FunctionDef, Facts]:
    """Return ``def name(...)``, and what a call of it needs to know."""
    inner = scope.inside(function)
    opening = _copies_of_outer_variables(function, inner)
    arguments, defaults = _parameters(function, inner)
    copies = _copies_of_parameters(function, inner)
    scope.made[name] = Facts(function=_own(function, inner))  # it may call itself
    body = write_body(function.body, inner)
    declared = [s for word, kind in inner.declared.items() for s in statements(f"{kind} {word}")]
    (made,) = statements(
        f"def {scope.spelled(name)}():\n _body",
        _body=[*declared, *opening, *defaults, *copies, *body],
    )
    assert isinstance(made, ast.FunctionDef)
    made.args = arguments
    scope.made[name] = Facts(function=_own(function, inner))
    return made, scope.made[name]


def anonymous(function: Function, scope: Scope, write_body: WriteBody) -> ast.expr:
    """Return a lambda or, for a longer body, the name of a function defined just above."""
    name = scope.new_name("step")
    made, known = definition(name, function, scope, write_body)
    del scope.made[name]
    if (value := _as_expression(made.body)) is not None:
        del scope.script.spellings[name]
        return with_facts(ast.Lambda(made.args, value), known)
    if names_read([made]) & names_read(scope.frames) - set(scope.script.spellings.values()):
        raise Untranslatable("a function of several statements that reads columns is not covered")
    scope.before.append(made)
    return with_facts(code(name), known)


def _as_expression(body: list[ast.stmt]) -> ast.expr | None:
    """Return the value of a body that only chooses what to return."""
    if len(body) != 1:
        return None
    if isinstance(body[0], ast.If):
        yes, no = _as_expression(body[0].body), _as_expression(body[0].orelse)
        return ast.IfExp(body[0].test, yes, no) if yes and no else None
    return body[0].value if isinstance(body[0], ast.Return) else None


def _copies_of_parameters(function: Function, inner: Scope) -> list[ast.stmt]:
    """Let the plain draft copy each argument whose parts the function will assign to."""
    targets = (n for n in walk(function.body) if isinstance(n, Call) and head(n) in ASSIGNMENTS)
    changed = {name for n in targets if isinstance(n.values[0], Call) for name in assigned_names(n)}
    names = [inner.variable(name) for name in inner.made if name in changed - inner.copies.keys()]
    return [
        s for x in names for s in statements("_x = _y", _x=x, _y=choice("{0}", [x], plain_copy))
    ]


def _parameters(function: Function, inner: Scope) -> tuple[ast.arguments, list[ast.stmt]]:
    """Return Python's parameters, and the statements that work out the defaults at each call."""
    names = [name or "" for name, _ in function.parameters]
    if len(set(names)) < len(names):
        raise Untranslatable("a parameter is repeated")
    made = ast.arguments([], [], None, [], [], None, [])
    computed: list[ast.stmt] = []
    for name, default in function.parameters:
        if name == "...":
            made.vararg, made.kwarg = ast.arg("args"), ast.arg("kwargs")
            continue
        value = None if default is None else inner.python(default)
        if default is not None and value is not None and names_read([value]) - _NOT_VARIABLES:
            _require_steady(name or "", default, function, inner)
            given = inner.variable(name or "")
            computed += statements("if _name is None:\n _name = _value", _name=given, _value=value)
            value = code("None")
        if value is None and (made.defaults or _may_be_left_out(name, function)):
            value = code("None")
        if made.vararg:
            made.kwonlyargs.append(ast.arg(inner.spelled(name or "")))
            made.kw_defaults.append(value)
        else:
            made.args.append(ast.arg(inner.spelled(name or "")))
            made.defaults += [value] if value else []
    return made, computed


def _require_steady(name: str, default: Node, function: Function, inner: Scope) -> None:
    """Refuse a default that R, which works it out at its first use, may find changed."""
    read = {node.name for node in walk(default) if isinstance(node, Name)}
    names = [key for key, _ in function.parameters]
    later = {key for key, value in function.parameters[names.index(name) :] if value}
    if read & (assigned_names(function.body) | later) or is_random(default, inner):
        raise Untranslatable(f"R works out the default of {name} only when it first needs it")


def _may_be_left_out(name: str | None, function: Function) -> bool:
    asked = (n for n in walk(function.body) if isinstance(n, Call) and head(n) == "missing")
    if any(word(value) == name for node in asked for value in node.values):
        return True
    is_first = name == function.parameters[0][0]
    return not is_first and name not in _read_before_set(function.body, set()) | _called(function)


def _called(function: Function) -> set[str]:
    return {head(node) or "" for node in walk(function.body)}


def _copies_of_outer_variables(function: Function, inner: Scope) -> list[ast.stmt]:
    """R reads the outer variable until a function sets its own. Python needs two names."""
    assert inner.outer is not None
    opening = []
    for name in sorted(_read_before_set(function.body, set(inner.made)) & inner.local):
        outer = inner.outer
        exists = outer.known(name) or name in inner.script.variables or outer.may_exist(name)
        if exists or load_if_data_set(name, outer):
            source = outer.variable(name)
            inner.copies[name] = inner.new_name(f"{inner.spelled(name).rstrip('_')}_here")
            inner.made[name] = outer.known(name) or Facts()
            opening += statements(
                "_own = _outer",
                _own=inner.variable(name),
                _outer=choice("{0}", [source], plain_copy),
            )
        elif (value := preset(name)) is not None:
            inner.made[name] = Facts()
            opening += statements("_own = _value", _own=inner.variable(name), _value=value)
    return opening


def _read_before_set(node: Node, done: set[str]) -> set[str]:
    """Return the names that code may read before it has set them, adding to those `done`."""
    if isinstance(node, Name):
        return {node.name} - done
    if isinstance(node, Function):
        return _read_before_set(node.body, done | {key or "" for key, _ in node.parameters})
    if not isinstance(node, Call):
        return set()
    name, values = head(node), node.values
    if name in (*ASSIGNMENTS, "for") and (target := word(values[0])):
        found = _read_before_set(values[1], done)
        done.add(target)
        return found.union(*(_read_before_set(body, done) for body in values[2:]))
    if name == "if":
        found, branches = _read_before_set(values[0], done), [set(done), set(done)]
        found = found.union(*map(_read_before_set, values[1:], branches))
        done |= branches[0] & branches[1]
        return found
    values = values[:1] if name in ("$", "@") else values
    return set().union(*(_read_before_set(value, done) for value in values))


def _own(function: Function, inner: Scope) -> OwnFunction:
    parameters, kind = [], Parameter.POSITIONAL_OR_KEYWORD
    spelled = {
        name: inner.spelled(name) for name, _ in function.parameters if name and name != "..."
    }
    for name, _ in function.parameters:
        if name in spelled:
            parameters.append(Parameter(spelled[name], kind, default=None))
        else:
            parameters.append(Parameter("args", Parameter.VAR_POSITIONAL))
            kind = Parameter.KEYWORD_ONLY  # type: ignore[assignment]
    if len(spelled) < len(function.parameters):
        parameters.append(Parameter("kwargs", Parameter.VAR_KEYWORD))
    called = _called(function) & spelled.keys()
    hidden = {name for name in called if table.find(name, inner.script.packages)}
    used = surely_used(function, inner) & spelled.keys()
    shown = inner.returns_visibly or {False}
    return OwnFunction(
        Signature(parameters),
        visible=next(iter(shown)) if len(shown) == 1 else None,
        random=is_random(function.body, inner),
        used=frozenset(spelled[name] for name in used),
        hidden=frozenset(spelled[name] for name in hidden),
        groups=max(inner.returned_groups, default=()),
    )
