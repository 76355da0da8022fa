"""lattice's plots of a formula, rewritten as the nearest ggplot."""

from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.shorthands import named_call, sum_of, titles_of
from rparity.translate.ggplot.values import arguments_of, constant
from rparity.translate.python_tree import remark
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Call, Constant, Name, Node, call, deparse, head, walk

_GEOMS = {"bwplot": "boxplot", "histogram": "histogram", "densityplot": "density"}
_OF_TYPES = {"p": "point", "l": "path", "b": "point path", "o": "point path"}


def as_ggplot(node: Call, scope: Scope) -> Node:
    """Rewrite ``f(y ~ x | panels, data, groups = g)``, where only ``x`` is needed."""
    name, given = head(node) or "", arguments_of(node, "x data")
    formula, kind = given.pop("x", None), constant(given.pop("type")) if "type" in given else "p"
    geoms = _GEOMS.get(name) or _OF_TYPES.get(str(kind))
    if not (isinstance(formula, Call) and head(formula) == "~" and geoms):
        raise Untranslatable(f"{name} is covered for a formula, drawn in the usual way")
    if chosen := given.keys() & {"subset", "panel"}:
        raise Untranslatable(f"the argument '{min(chosen)}' of {name} is not covered")
    *left, right = formula.values
    parts = titles_of(given)
    if isinstance(right, Call) and head(right) == "|":
        right, panels = right.values
        parts.append(call("facet_wrap", call("~", panels)))
    if head(right) in ("+", "*"):
        raise Untranslatable(f"{name} is covered for one term on the right side")
    terms = _terms(left[0]) if left and name == "xyplot" else left
    if any(head(term) in ("+", "*") for term in terms):
        raise Untranslatable(f"{name} is covered for one term on the left side")
    mapped = dict(zip("xy", (right, *terms), strict=False))
    if groups := given.get("groups") or given.get("group"):
        mapped["color"] = call("factor", groups)
    scope.before.append(remark(f"# A ggplot stands in for {name}, with its usual looks."))
    start = call("ggplot", given.get("data", Name("NULL")), named_call("aes", **mapped))
    bins = {"bins": Constant(10.0)} if name == "histogram" else {}
    layers = [named_call(f"geom_{geom}", **bins) for geom in geoms.split()]
    if len(terms) > 1:  # each has its own colour
        looks = [named_call("aes", y=term, color=Constant(deparse(term))) for term in terms]
        parts.insert(0, named_call("labs", y=Constant(deparse(left[0])), color=Constant("")))
        layers = [call(f"geom_{geom}", look) for look in looks for geom in geoms.split()]
    whole = sum_of(start, *layers, *parts, call("theme_bw"))
    scope.script.nodes += walk(whole)  # so that each layer finds its plot
    return whole


def _terms(side: Node) -> list[Node]:
    if isinstance(side, Call) and head(side) == "+":
        return [term for part in side.values for term in _terms(part)]
    return [side]
