"""Functions that stand for a whole ggplot, rewritten as that plot."""

from functools import reduce

from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.values import arguments_of, constant, leave_out
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, head, word
from rparity.translate.syntax.tree import call as r_call


def _named(function: str, **arguments: Node) -> Call:
    return Call(Name(function), tuple(Argument(name, value) for name, value in arguments.items()))


def _sum(*parts: Node) -> Node:
    return reduce(lambda left, right: r_call("+", left, right), parts)


def _titles(given: dict[str, Node]) -> list[Node]:
    """Take the titles and limits out of `given`, as the parts that they stand for."""
    parts = {
        "main": "ggtitle",
        "title": "ggtitle",
        "facets": "facet_grid",
        "facet.by": "facet_wrap",
    }
    parts |= {name: name for name in ("xlab", "ylab", "xlim", "ylim")}
    return [r_call(part, given.pop(name)) for name, part in parts.items() if name in given]


def qplot(node: Call, scope: Scope) -> Node:
    given = arguments_of(node, "x y")
    data, geoms = given.pop("data", Name("NULL")), constant(given.pop("geom", None))
    if not isinstance(geoms, str | list):
        geoms = "point" if "y" in given else "histogram"
    titles = _titles(given)
    fixed = {
        name: value.values[0] if isinstance(value, Call) and head(value) == "I" else value
        for name, value in given.items()
        if head(value) == "I" or name in ("bins", "binwidth")
    }
    mapping = _named("aes", **{name: value for name, value in given.items() if name not in fixed})
    layers = [_named(f"geom_{g}", **fixed) for g in ([geoms] if isinstance(geoms, str) else geoms)]
    return _sum(r_call("ggplot", data, mapping), *layers, *titles)


def ggscatter(node: Call, scope: Scope) -> Node:
    """Rewrite ggpubr's scatter plot, whose arguments name columns by text."""
    from rparity.plots.graphics.style import named_colours

    given = arguments_of(node, "data x y")
    if not {"data", "x", "y"} <= given.keys():
        raise Untranslatable("ggscatter needs data, x and y")

    def column(name: str) -> Node:
        return r_call("[[", Name(".data"), given.pop(name))

    def is_column(name: str) -> bool:
        text = word(given.get(name)) if isinstance(constant(given.get(name)), str) else None
        return text is not None and text not in named_colours() and not text.startswith("#")

    data, parts = given.pop("data"), _titles(given)
    mapped = {name: column(name) for name in ("x", "y", *filter(is_column, ("color", "shape")))}
    fixed = {name: given.pop(name) for name in ("color", "shape", "size", "alpha") if name in given}
    if constant(given.pop("ellipse", None)) is True:
        kind = constant(given.pop("ellipse.type", None))
        ellipse = _named("stat_ellipse", type=Constant(kind if kind in ("t", "euclid") else "norm"))
        parts.append(_named("stat_hull") if kind == "convex" else ellipse)
    if "label" in given:
        label = column("label") if isinstance(constant(given["label"]), str) else given.pop("label")
        given.pop("repel", None)
        mapping = _named("aes", label=label)  # ggpubr leaves R's random stream as it is
        parts.append(_named("geom_text_repel", mapping=mapping, seed=Constant(1.0)))
    if constant(given.get("add")) == "reg.line":
        del given["add"]
        parts.append(_named("geom_smooth", method=Name("lm"), se=given.pop("conf.int", Name("F"))))
    palette = given.pop("palette", None)
    for name in given:
        leave_out(f"{name} of ggscatter", scope)
    start = r_call("ggplot", data, _named("aes", **mapped))
    whole = _sum(start, _named("geom_point", **fixed), *parts, _named("theme_classic"))
    return r_call("ggpar", whole, palette) if palette else whole
