"""R works out an argument when it is first used, and Python before the call.

That shows only in the random stream, so calls where it could are left to the user.
"""

from collections.abc import Iterable

from rparity.translate.code import Untranslatable
from rparity.translate.scope import Scope, UserFunction
from rparity.translate.syntax import Function, Name, Node, head, walk

_RANDOM = frozenset(
    ("runif", "rnorm", "sample", "set.seed", "kmeans", "clara", "pam", "clusGap", "NbClust")
) | {"fviz_nbclust", "factanal", "som"}
_LEFT_TO_RIGHT = ("c", "list", "cbind", "rbind", "data.frame", "paste", "paste0", "sum", "cat")


def draws(node: Node, scope: Scope) -> bool:
    """Tell whether working out `node` may move the random stream."""
    if isinstance(node, Function | Name):
        return False
    names = {inner.name for inner in walk(node) if isinstance(inner, Name)}
    functions = [(scope.outer | scope.kinds).get(name) for name in names]
    own = [kind.detail for kind in functions if kind and isinstance(kind.detail, UserFunction)]
    return bool(names & _RANDOM) or any(function.draws for function in own)


def uses_all_at_once(function: Function, scope: Scope) -> bool:
    """Tell whether a function surely uses each argument, and draws nothing itself."""
    nodes = list(walk(function.body))
    used = {node.name for node in nodes if isinstance(node, Name)}
    branches = any(head(node) in ("if", "ifelse", "&&", "||", "for", "while") for node in nodes)
    return {name for name, _ in function.parameters} <= used and not (
        branches or draws(function.body, scope)
    )


def require_one_order(
    name: str, arguments: Iterable[Node], scope: Scope, eager: bool = True
) -> None:
    """Refuse a call whose random arguments R might work out in another order, or not at all."""
    random = [draws(argument, scope) for argument in arguments]
    if name == "ifelse":
        eager, random = False, random[1:]
    if sum(random) > int(eager) and name not in _LEFT_TO_RIGHT:
        raise Untranslatable(
            f"R draws the random arguments of {name} only when it needs them; assign them first"
        )
