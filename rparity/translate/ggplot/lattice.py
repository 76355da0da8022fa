"""lattice's plots of a formula, rewritten as the nearest ggplot."""

from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.shorthands import named_call, sum_of, titles_of
from rparity.translate.ggplot.values import arguments_of, constant
from rparity.translate.python_tree import remark
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Call, Constant, Name, Node, call, head, walk

_GEOMS = {"bwplot": "boxplot", "histogram": "histogram"}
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
    if any(head(side) in ("+", "*") for side in (*left, right)):
        raise Untranslatable(f"{name} is covered for one term on each side")
    mapped = dict(zip("xy", (right, *left), strict=False))
    if groups := given.get("groups") or given.get("group"):
        mapped["color"] = call("factor", groups)
    scope.before.append(remark(f"# A ggplot stands in for {name}, with its usual looks."))
    start = call("ggplot", given.get("data", Name("NULL")), named_call("aes", **mapped))
    bins = {"bins": Constant(10.0)} if name == "histogram" else {}
    layers = (named_call(f"geom_{geom}", **bins) for geom in geoms.split())
    whole = sum_of(start, *layers, *parts, call("theme_bw"))
    scope.script.nodes += walk(whole)  # so that each layer finds its plot
    return whole
