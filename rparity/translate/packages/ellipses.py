"""The two packages that have a function ``ellipse``."""

from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.values import arguments_of, constant
from rparity.translate.record import Record, Untranslatable, pure, special
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, call


def _of_car(node: Call, scope: Scope) -> Node:
    """Rewrite car's ``ellipse`` as its points, or as the lines and the centre that it adds."""
    given = arguments_of(node, "center shape radius")
    shape = [Argument(k, given.get(k)) for k in ("center", "shape", "radius", "segments")]
    outline = Call(Name("ellipse points"), tuple(part for part in shape if part.value))
    if constant(given.get("draw")) is False:
        return outline
    if constant(given.get("add")) is False or constant(given.get("fill")) is True:
        raise Untranslatable("ellipse is covered only as an outline that is added to a plot")
    ink = Argument("col", given.get("col", Constant("blue")))
    pen = [Argument("lwd", given.get("lwd", Constant(2.0))), Argument("lty", given.get("lty"))]
    lines = Call(Name("lines"), (Argument(None, outline), ink, *(a for a in pen if a.value)))
    symbol = given.get("center.pch", Constant(19.0))
    if constant(symbol) in (False, None):
        return lines
    centre = (Argument(None, call("rbind", given.get("center"))), Argument("pch", symbol), ink)
    return call("{", lines, Call(Name("points"), centre))


PACKAGES = {
    "ellipse": [*pure("ellipse")],
    "car": [
        *special("ellipse", rewrite=_of_car),
        Record("ellipse points", "r.ellipse_points", random=False),
    ],
}
