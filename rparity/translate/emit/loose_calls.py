"""Calls whose arguments R matches more loosely than Python can."""

from collections.abc import Callable

from rparity.translate.emit.arguments import is_random
from rparity.translate.emit.scope import Scope
from rparity.translate.syntax.tree import Argument, Call, Function, Name, Node, word


def without_names(options: str) -> Callable[[Call, Scope], Node | None]:
    """Return a rewriting for a function such as ``sum``, which passes over its values' names."""

    def rewrite(node: Call, scope: Scope) -> Node | None:
        bare = tuple(
            a if a.name in options.split() else Argument(None, a.value) for a in node.arguments
        )
        return Call(node.function, bare, node.is_piped) if bare != node.arguments else None

    return rewrite


def without_further_values(node: Call, scope: Scope) -> Node | None:
    """Leave out the values after the first, which R passes over in ``as.matrix(x, 8, 8)``."""
    further = [a for a in node.arguments if a.name is None][1:]
    if not further or any(is_random(value, scope) for _, value in further if value):
        return None
    kept = (a for a in node.arguments if not any(a is other for other in further))
    return Call(node.function, tuple(kept), node.is_piped)


def with_first_parameter_named(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``sapply(ks, f, data = d)``. R hands each element to f's next free parameter."""
    if len(node.arguments) < 3 or any(
        key not in (None, "X", "FUN") for key, _ in node.arguments[:2]
    ):
        return None
    values, (_, function), *rest = node.arguments
    handed = [a for a in rest if a.name not in ("simplify", "USE.NAMES")]
    if function is None or not any(_is_first(key, function, scope) for key, _ in handed if key):
        return None
    if any(is_random(value, scope) for _, value in handed if value):
        return None
    name = scope.new_name("element")
    made = Function((Argument(name, None),), Call(function, (Argument(None, Name(name)), *handed)))
    scope.script.take_in([made])
    return Call(
        node.function, (values, Argument(None, made), *(a for a in rest if a not in handed))
    )


def _is_first(name: str, function: Node, scope: Scope) -> bool:
    """Tell whether a name is that of a function's first parameter."""
    known = scope.known(word(function) or "")
    if known and known.function:
        return [scope.spelled(name)] == list(known.function.signature.parameters)[:1]
    record = None if known else scope.record(Call(function, ()))
    return bool(record and record.runs and [name] == list(record.signature.parameters)[:1])
