"""R's package proxy, whose ``dist`` hides that of stats."""

from rparity.proximity.cross_dist import MEASURES
from rparity.translate.emit.scope import Scope
from rparity.translate.record import Record, Untranslatable, pure, special
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, call


def _dist(node: Call, scope: Scope) -> Node:
    """Use stats' ``dist`` for the distances that both packages measure alike."""
    looks = [argument for argument in node.arguments if argument.name in ("diag", "upper")]
    first, *rest = (argument for argument in node.arguments if argument not in looks)
    second = rest[0] if rest and rest[0].name in (None, "y") else None
    other = [rest.pop(0)] if second and not isinstance(second.value, Constant) else []
    method = rest[0].value if len(rest) == 1 and rest[0].name in (None, "method") else None
    name = str(method.value).lower() if isinstance(method, Constant) else None
    if rest and name not in MEASURES:
        raise Untranslatable(
            "proxy's dist is covered only for Euclidean, Manhattan and maximum distances; "
            "for others, use similarity_to_dist(simil(x, method))"
        )
    options = [Argument("method", Constant(name))] if name else []
    if other:
        return Call(call("::", Name("proxy"), Name("dist of two")), (first, *other, *options))
    return Call(call("::", Name("stats"), Name("dist")), (first, *options, *looks))


RECORDS = [
    *pure("simil"),
    *special("dist", rewrite=_dist),
    Record("dist of two", "r.cross_dist", random=False),
]
