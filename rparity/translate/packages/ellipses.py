"""The two packages that have a function ``ellipse``, and car's ``dataEllipse``."""

from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.values import UNKNOWN, arguments_of, constant
from rparity.translate.record import Record, Untranslatable, pure, special
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Name,
    Node,
    call,
    head,
    in_package,
    package_of,
)
from rparity.translate.tidyverse.vectors import meaning

_OF_FITS = {"groups", "weights", "robust", "draw", "id", "log"}
_OF_A_PLOT = ("xlab", "ylab", "xlim", "ylim", "main", "pch", "asp")
_RADIUS = meaning("xy level", "sqrt(2 * stats::qf(level, 2, nrow(xy) - 1))")


def _of_car(node: Call, scope: Scope) -> Node:
    """Rewrite car's ``ellipse`` as its points, or as the lines and the centre that it adds."""
    given = arguments_of(node, "center shape radius")
    shape = [Argument(k, given.get(k)) for k in ("center", "shape", "radius", "segments")]
    outline = Call(Name("ellipse points"), tuple(part for part in shape if part.value))
    if constant(given.get("draw")) is False:
        return outline
    ink = Argument("col", given.get("col", Constant("blue")))
    pen = [Argument("lwd", given.get("lwd", Constant(2.0))), Argument("lty", given.get("lty"))]
    pen = [Argument(None, outline), ink, *(a for a in pen if a.value)]
    if constant(given.get("add")) is False:
        frame = [Argument(k, given.get(k, Constant(""))) for k in ("xlab", "ylab")]
        frame += [Argument("main", given["main"])] if "main" in given else []
        frame += [Argument(k, given[k]) for k in ("xlim", "ylim", "asp") if k in given]
        parts = [Call(Name("plot"), (*pen, Argument("type", Constant("l")), *frame))]
    else:
        parts = [Call(Name("lines"), tuple(pen))]
    if constant(given.get("fill")) is True:
        shade = call("adjustcolor", ink.value, given.get("fill.alpha", Constant(0.3)))
        parts.append(
            Call(Name("polygon"), (pen[0], Argument("col", shade), Argument("border", Name("NA"))))
        )
    symbol = given.get("center.pch", Constant(19.0))
    if constant(symbol) not in (False, None):
        centre = (Argument(None, call("rbind", given.get("center"))), Argument("pch", symbol), ink)
        parts.append(Call(Name("points"), centre))
    return parts[0] if len(parts) == 1 else call("{", *parts)


def _of_data(node: Call, scope: Scope) -> Node:
    """Rewrite car's ``dataEllipse`` as the points, and an ``ellipse`` for each level."""
    given = arguments_of(node, "x y groups")
    levels = constant(given["levels"]) if "levels" in given else [0.5, 0.95]
    if "x" not in given or head(given["x"]) == "~" or levels is UNKNOWN or given.keys() & _OF_FITS:
        raise Untranslatable("dataEllipse is covered for one group of points, at constant levels")
    xy = call("cbind", given["x"], given["y"]) if "y" in given else call("as.matrix", given["x"])
    parts: list[Node] = []
    if constant(given.get("plot.points")) is not False:
        kept = (Argument(k, given[k]) for k in ("x", "y", *_OF_A_PLOT) if k in given)
        parts.append(
            Call(Name("points" if constant(given.get("add")) is True else "plot"), tuple(kept))
        )
    pen = [Argument(k, given[k]) for k in ("lwd", "lty", "fill", "center.pch") if k in given]
    for level in levels if isinstance(levels, list) else [levels]:
        radius = _RADIUS(call("dataEllipse", xy, Constant(float(level))), scope)
        shape = (Argument(None, value) for value in (call("colMeans", xy), call("cov", xy), radius))
        parts.append(Call(in_package("car", "ellipse"), (*shape, *pen)))
    return call("{", *parts)


def _of_either(node: Call, scope: Scope) -> Node | None:
    """Take a call with a radius for car's, in a snippet that attaches neither package."""
    has_radius = "radius" in dict(node.arguments) or sum(not a.name for a in node.arguments) > 2
    if has_radius and "ellipse" not in scope.script.packages and not package_of(node.function):
        return _of_car(node, scope)
    return None


PACKAGES = {
    "ellipse": [*pure("ellipse", rewrite=_of_either)],
    "car": [
        *special("ellipse", rewrite=_of_car),
        *special("dataEllipse", draws="plot", rewrite=_of_data),
        Record("ellipse points", "r.ellipse_points", random=False),
    ],
}
