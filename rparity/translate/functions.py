"""The functions that a script defines: their parameters, and what a call needs to know."""

from collections.abc import Callable
from inspect import Parameter, Signature

from rparity.translate.code import Code, Untranslatable
from rparity.translate.kinds import Kind
from rparity.translate.laziness import draws, surely_used
from rparity.translate.scope import Scope, UserFunction
from rparity.translate.syntax.tree import ASSIGNMENTS, LOOPS, Call, Function, Name, Node, head, walk

_FIXED = ("TRUE", "FALSE", "NULL", "NA", "Inf", "T", "F", "pi", "c", "-", ":", "(")
_STATEMENTS = ("{", "return", "print", "stop", "replicate", *ASSIGNMENTS, *LOOPS)


def parameter_list(function: Function, scope: Scope, translate: Callable[[Node], Code]) -> str:
    """Write what stands between the parentheses of ``def``."""
    texts, had_default = [], False
    own = {name for name, _ in function.parameters}
    for name, default in function.parameters:
        if name == "...":
            raise Untranslatable("functions with ... are not covered")
        if default is None and had_default:
            raise Untranslatable("Python needs the parameters with defaults to come last")
        text = scope.spelled(name or "")
        if default is not None:
            used = {node.name for node in walk(default) if isinstance(node, Name)}
            if not used.issubset(_FIXED) or used & (own | scope.variables | set(scope.kinds)):
                raise Untranslatable("R works out this default at each call, and Python only once")
            text, had_default = f"{text}={translate(default).text}", True
        texts.append(text)
    return ", ".join(texts)


def kind_of(function: Function, scope: Scope, visible: bool) -> Kind:
    spelled = {name: scope.spelled(name or "") for name, _ in function.parameters}
    if len(spelled) < len(function.parameters):
        raise Untranslatable("a parameter is repeated")
    parameters = [
        Parameter(spelled[name], Parameter.POSITIONAL_OR_KEYWORD, default=value or Parameter.empty)
        for name, value in function.parameters
    ]
    called = {head(node) for node in walk(function.body)}
    used = surely_used(function)
    detail = UserFunction(
        Signature(parameters),
        visible,
        draws(function.body, scope),
        frozenset(word for name, word in spelled.items() if name in used),
        frozenset(word for name, word in spelled.items() if name in called),
    )
    return Kind("function", detail=detail)


def single_expression(function: Function) -> Node | None:
    """Return the body, if a lambda can hold it."""
    body = function.body
    while isinstance(body, Call) and head(body) in ("{", "return") and len(body.values) == 1:
        body = body.values[0]
    is_long = any(head(node) in _STATEMENTS or isinstance(node, Function) for node in walk(body))
    return None if is_long else body
