"""R works out an argument when it is first used, and Python before the call.

That shows only in the random stream, so calls where it could are left to the user.
"""

from rparity.translate.code import Untranslatable
from rparity.translate.library import lookup
from rparity.translate.scope import Scope, UserFunction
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

_RANDOM = frozenset(
    ("runif", "rnorm", "sample", "set.seed", "kmeans", "clara", "pam", "clusGap", "NbClust")
) | {"fviz_nbclust", "factanal", "som"}
_LEFT_TO_RIGHT = ("c", "list", "cbind", "rbind", "data.frame", "paste", "paste0", "sum", "cat")
_FIRST_ONLY = ("if", "ifelse", "while", "&&", "||", "$", "{", "%>%")  # the rest may go unread


def draws(node: Node, scope: Scope) -> bool:
    """Tell whether working out `node` may move the random stream."""
    if isinstance(node, Function | Name):
        return False
    names = {inner.name for inner in walk(node) if isinstance(inner, Name)}
    functions = [(scope.outer | scope.kinds).get(name) for name in names]
    own = [kind.detail for kind in functions if kind and isinstance(kind.detail, UserFunction)]
    return bool(names & _RANDOM) or any(function.draws for function in own)


def surely_used(function: Function) -> set[str]:
    """Return the variables that a function reads before it sets them, whichever way it goes."""
    body = function.body
    read: set[str] = set()
    replaced: set[str] = set()
    for statement in body.values if isinstance(body, Call) and head(body) == "{" else [body]:
        read |= _surely_read(statement) - replaced
        if any(head(node) in ("return", "stop") for node in walk(statement)):
            break
        replaced |= assigned_names(statement)
    return read


def _surely_read(node: Node) -> set[str]:
    if not isinstance(node, Call):
        return {node.name} if isinstance(node, Name) else set()
    name, values = head(node) or "", node.values
    if name in ASSIGNMENTS and word(values[0]):
        values = values[1:]
    elif name == "for":
        values = values[1:2]
    elif name in _FIRST_ONLY or not (lookup(name) or name == "return" or not name[:1].isalpha()):
        values = values[: name in _FIRST_ONLY]
    return set().union(*map(_surely_read, values))


def require_one_order(name: str, arguments: list[Node], scope: Scope) -> None:
    """Refuse a call whose random arguments R might work out in another order, or not at all."""
    random = [draws(argument, scope) for argument in arguments]
    is_optional = name == "ifelse" and any(random[1:])
    if is_optional or (sum(random) > 1 and name not in _LEFT_TO_RIGHT):
        raise too_lazy(name)


def too_lazy(name: str) -> Untranslatable:
    return Untranslatable(
        f"R draws the random arguments of {name} only when it needs them; assign them first"
    )
