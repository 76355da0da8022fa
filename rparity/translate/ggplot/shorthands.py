"""Functions that stand for a whole ggplot, rewritten as that plot."""

from functools import reduce

from rparity.plots.graphics.style import named_colours
from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.values import arguments_of, constant, leave_out
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, head, walk, word
from rparity.translate.syntax.tree import call as r_call

_OF_GGPUBR = {f"gg{geom}": geom for geom in ("boxplot", "violin", "histogram", "density")}
_OF_GGPUBR |= {"ggbarplot": "col", "ggline": "line point"}


def named_call(function: str, **arguments: Node) -> Call:
    return Call(Name(function), tuple(Argument(name, value) for name, value in arguments.items()))


def sum_of(*parts: Node) -> Node:
    return reduce(lambda left, right: r_call("+", left, right), parts)


def titles_of(given: dict[str, Node]) -> list[Node]:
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
    titles = titles_of(given)
    logs = word(given.pop("log", None)) or ""
    titles += [r_call(f"scale_{axis}_log10") for axis in "xy" if axis in logs]
    if given.pop("asp", None):
        leave_out("asp of qplot", scope)
    fixed = {
        name: value.values[0] if isinstance(value, Call) and head(value) == "I" else value
        for name, value in given.items()
        if head(value) == "I" or name in ("bins", "binwidth")
    }
    mapping = named_call(
        "aes", **{name: value for name, value in given.items() if name not in fixed}
    )
    layers = [
        named_call(f"geom_{g}", **fixed) for g in ([geoms] if isinstance(geoms, str) else geoms)
    ]
    return sum_of(r_call("ggplot", data, mapping), *layers, *titles)


def reference_lines(node: Call, scope: Scope) -> Node:
    """Rewrite modelr's ``geom_ref_line``, which has either a height or a place."""
    given = arguments_of(node, "h v size colour")
    if len(given.keys() & {"h", "v"}) != 1:
        raise Untranslatable("geom_ref_line needs one of h and v")
    layer, place = ("geom_hline", "yintercept") if "h" in given else ("geom_vline", "xintercept")
    pen = {"size": Constant(2.0), "colour": Constant("white")} | given
    return named_call(layer, **{place: pen.pop("h", None) or pen.pop("v")}, **pen)


def _column(text: Node) -> Node:
    is_known = isinstance(text, Constant)
    return Name(word(text) or "") if is_known else r_call("[[", Name(".data"), text)


def _names_a_column(node: Node | None) -> bool:
    """Tell whether an argument is a text that is no colour."""
    if not isinstance(text := constant(node), str) or text.startswith("#"):
        return False
    return text.replace("grey", "gray") not in named_colours()


def of_ggpubr(node: Call, scope: Scope) -> Node:
    """Rewrite ggpubr's plots of boxes, bars, lines and distributions."""
    given, geoms = arguments_of(node, "data x y"), _OF_GGPUBR[head(node) or ""].split()
    if not {"data", "x"} <= given.keys() or (word(given.get("add")) or "").startswith("me"):
        raise Untranslatable(f"{head(node)} is covered with data and x, and without summaries")
    data, titles, palette = given.pop("data"), titles_of(given), given.pop("palette", None)
    label = given["x"]
    columns = [name for name in "xy" if name in given]
    columns += [name for name in ("color", "fill") if _names_a_column(given.get(name))]
    mapped = {name: _column(given.pop(name)) for name in columns}
    if "y" in mapped:
        titles.insert(0, r_call("xlab", label))
        mapped["x"] = r_call("factor", mapped["x"])
    if "line" in geoms:
        mapped["group"] = mapped.get("color", Constant(1.0))
    usual = {} if "line" in geoms else {"color": Constant("black"), "fill": Constant("white")}
    fixed: dict[str, Node] = {name: value for name, value in usual.items() if name not in mapped}
    if "y" not in mapped:
        fixed |= {"position": Constant("identity"), "alpha": Constant(0.5)}
    fixed |= {"width": Constant(0.7)} if "col" in geoms else {}
    fixed |= {n: given.pop(n) for n in ("color", "fill", "width", "bins", "binwidth") if n in given}
    for name in given:
        leave_out(f"{name} of {head(node)}", scope)
    layers = [named_call(f"geom_{geom}", **fixed) for geom in geoms]
    start = r_call("ggplot", data, named_call("aes", **mapped))
    whole = sum_of(start, *layers, *titles, named_call("theme_classic"))
    scope.script.nodes += walk(whole)  # so that each layer finds its plot
    return r_call("ggpar", whole, palette) if palette else whole


def ggscatter(node: Call, scope: Scope) -> Node:
    """Rewrite ggpubr's scatter plot, whose arguments name columns by text."""
    given = arguments_of(node, "data x y")
    if not {"data", "x", "y"} <= given.keys():
        raise Untranslatable("ggscatter needs data, x and y")

    def column(name: str) -> Node:
        return _column(given.pop(name))

    def is_column(name: str) -> bool:
        return _names_a_column(given.get(name))

    data, parts = given.pop("data"), titles_of(given)
    mapped = {name: column(name) for name in ("x", "y", *filter(is_column, ("color", "shape")))}
    fixed = {name: given.pop(name) for name in ("color", "shape", "size", "alpha") if name in given}
    if constant(given.pop("ellipse", None)) is True:
        kind = constant(given.pop("ellipse.type", None))
        ellipse = named_call(
            "stat_ellipse", type=Constant(kind if kind in ("t", "euclid") else "norm")
        )
        parts.append(named_call("stat_chull") if kind == "convex" else ellipse)
    if "label" in given:
        label = column("label") if isinstance(constant(given["label"]), str) else given.pop("label")
        given.pop("repel", None)
        mapping = named_call("aes", label=label)  # ggpubr leaves R's random stream as it is
        parts.append(named_call("geom_text_repel", mapping=mapping, seed=Constant(1.0)))
    if constant(given.get("add")) == "reg.line":
        del given["add"]
        parts.append(
            named_call("geom_smooth", method=Name("lm"), se=given.pop("conf.int", Name("F")))
        )
    palette = given.pop("palette", None)
    for name in given:
        leave_out(f"{name} of ggscatter", scope)
    start = r_call("ggplot", data, named_call("aes", **mapped))
    whole = sum_of(start, named_call("geom_point", **fixed), *parts, named_call("theme_classic"))
    return r_call("ggpar", whole, palette) if palette else whole
