"""R's package proxy, whose ``dist`` hides that of stats."""

from rparity.translate.emit.scope import Scope
from rparity.translate.record import Untranslatable, pure, special
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, call

_AS_IN_STATS = ("euclidean", "manhattan", "maximum")


def _dist(node: Call, scope: Scope) -> Node:
    """Use stats' ``dist`` for the distances that both packages measure alike."""
    looks = [argument for argument in node.arguments if argument.name in ("diag", "upper")]
    first, *rest = (argument for argument in node.arguments if argument not in looks)
    method = rest[0].value if len(rest) == 1 and rest[0].name in (None, "method") else None
    name = str(method.value).lower() if isinstance(method, Constant) else None
    if rest and name not in _AS_IN_STATS:
        raise Untranslatable(
            "proxy's dist is covered only for Euclidean, Manhattan and maximum distances; "
            "for others, use similarity_to_dist(simil(x, method))"
        )
    options = [Argument("method", Constant(name))] if name else []
    return Call(call("::", Name("stats"), Name("dist")), (first, *options, *looks))


RECORDS = [*pure("simil"), *special("dist", rewrite=_dist)]
