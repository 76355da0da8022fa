"""R's arguments on a Python signature, and the calls in which R's laziness could show."""

import inspect
from collections.abc import Sequence
from inspect import Parameter
from typing import NamedTuple

from rparity.translate import table
from rparity.translate.emit.scope import Scope
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Argument,
    Call,
    Function,
    Name,
    Node,
    assigned_names,
    head,
    walk,
    word,
)
from rparity.values.arguments import complete_names

_FIRST_ONLY = ("if", "ifelse", "while", "switch", "&&", "||", "$", "{", "%>%")


class Matched(NamedTuple):
    """One of a call's arguments, and how Python must pass it."""

    value: Node
    parameter: str | None  # None for what goes to R's ``...``
    keyword: str | None  # None for an argument that goes by position


def match_arguments(
    function: str, signature: inspect.Signature, arguments: Sequence[Argument]
) -> list[Matched]:
    """Return the arguments in the order in which to write them."""
    given = [(name, value) for name, value in arguments if value is not None]
    leading = _parameters(signature, Parameter.POSITIONAL_OR_KEYWORD)
    known = leading + _parameters(signature, Parameter.KEYWORD_ONLY)
    named = {i: name for i, (name, _) in enumerate(arguments) if name}
    takes_names = bool(_parameters(signature, Parameter.VAR_KEYWORD))
    try:
        words = complete_names(list(named.values()), leading, known, takes_names)
    except TypeError as error:
        raise Untranslatable(f"in {function}, {error}") from None
    keywords = dict(zip(named, words, strict=True))
    free = [name for name in leading if name not in words]
    unnamed = [i for i, (name, value) in enumerate(arguments) if not name and not is_dots(value)]
    taken = dict(zip(unnamed, free, strict=False)) | {
        i: w for i, w in keywords.items() if w in known
    }
    values = {i: value for i, (_, value) in enumerate(arguments) if value is not None}
    extra = [i for i in values if i not in taken and i not in keywords]
    has_dots = any(is_dots(value) for _, value in given)
    if extra and not (has_dots or _parameters(signature, Parameter.VAR_POSITIONAL)):
        raise Untranslatable(f"{function} is given too many arguments")
    where = {name: i for i, name in taken.items() if i in values}
    needed = (name for name in known if signature.parameters[name].default is Parameter.empty)
    if (missing := next((name for name in needed if name not in where), None)) and not has_dots:
        raise Untranslatable(f"the argument '{missing}' of {function} is missing")
    # Arguments go by position as long as R's did, or as far as further unnamed ones need it.
    front: list[int] = []
    for name in leading:
        if name not in where or (front and not extra and where[name] in keywords):
            break
        front.append(where[name])
    rest = [i for i in values if i not in front and i not in extra]
    return [
        *(Matched(values[i], taken.get(i), None) for i in front + extra),
        *(Matched(values[i], taken.get(i), taken.get(i) or keywords[i]) for i in rest),
    ]


def bound(node: Call, parameters: str) -> dict[str, Node]:
    """Match a call to R's parameters, written as in ``"x size replace"``, and name its values."""
    listed = [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None)
        for name in parameters.split()
    ]
    matched = match_arguments(head(node) or "", inspect.Signature(listed), node.arguments)
    return {argument.parameter or "": argument.value for argument in matched}


def is_dots(node: Node | None) -> bool:
    return isinstance(node, Name) and node.name == "..."


def is_random(node: Node, scope: Scope) -> bool:
    """Tell whether working out `node` may move the random stream."""
    if isinstance(node, Function | Name):
        return False
    called = {head(inner) for inner in walk(node)}
    for name in {inner.name for inner in walk(node) if isinstance(inner, Name)}:
        known = scope.known(name)
        if known and known.function:
            if known.function.random:
                return True
        elif known is None or name in called:
            record = table.find(name, scope.script.packages)
            if record and record.random:
                return True
    return False


def require_one_order(name: str, arguments: list[Node], scope: Scope) -> None:
    """Refuse a call whose random arguments R might work out in another order than Python."""
    if sum(is_random(argument, scope) for argument in arguments) > 1:
        raise too_lazy(name)


def too_lazy(name: str) -> Untranslatable:
    return Untranslatable(
        f"R draws the random arguments of {name} only when it needs them; assign them first"
    )


def surely_used(function: Function, scope: Scope) -> set[str]:
    """Return the variables that a function reads before it sets them, whichever way it goes."""
    body = function.body
    read: set[str] = set()
    replaced: set[str] = set()
    for statement in body.values if isinstance(body, Call) and head(body) == "{" else [body]:
        read |= _surely_read(statement, scope) - replaced
        if any(head(node) in ("return", "stop") for node in walk(statement)):
            break
        replaced |= assigned_names(statement)
    return read


def _surely_read(node: Node, scope: Scope) -> set[str]:
    if not isinstance(node, Call):
        return {node.name} if isinstance(node, Name) else set()
    name, values = head(node), node.values
    if name in ASSIGNMENTS and word(values[0]):
        values = values[1:]
    elif name == "for":
        values = values[1:2]
    elif name in _FIRST_ONLY:
        values = values[:1]
    elif name != "(" and name not in ASSIGNMENTS and scope.record(node) is None:
        values = []
    return set().union(*(_surely_read(value, scope) for value in values))


def _parameters(signature: inspect.Signature, kind: object) -> list[str]:
    return [name for name, parameter in signature.parameters.items() if parameter.kind is kind]
