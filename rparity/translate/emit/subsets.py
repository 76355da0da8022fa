"""A model's ``subset``, which R counts from 1 and looks up among the data's columns."""

from rparity.translate.emit.scope import Scope
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Argument, Call, Name, Node, head, walk


def rows_first(node: Call, scope: Scope) -> Node | None:
    """Write ``f(y ~ x, d, subset = s)`` as ``f(y ~ x, d[with(d, s), ])``."""
    arguments = [argument for argument in node.arguments if argument.name != "subset"]
    rows = dict(node.arguments).get("subset")
    if rows is None:
        return None
    named = [i for i, (name, _) in enumerate(arguments) if name == "data"]
    unnamed = [i for i, (name, value) in enumerate(arguments) if not name and head(value) != "~"]
    place = next(iter(named or ([] if head(node) == "glm" else unnamed)), None)  # family is second
    frame = None if place is None else arguments[place].value
    if place is None or not isinstance(frame, Name) or "~" not in map(head, node.values):
        raise Untranslatable("a subset needs a formula, and a variable as its data")
    if any(isinstance(inner, Name) for inner in walk(rows)):
        rows = Call(Name("with"), (Argument(None, frame), Argument(None, rows)))
    picked = Call(Name("["), (Argument(None, frame), Argument(None, rows), Argument(None, None)))
    arguments[place] = Argument(arguments[place].name, picked)
    return Call(node.function, tuple(arguments))
