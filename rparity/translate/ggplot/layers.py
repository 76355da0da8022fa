"""``ggplot`` and the layers: geoms, stats, ``annotate`` and their positions."""

import ast
import re
from typing import Any

from rparity.plots.aesthetics import LOOKS
from rparity.translate.emit.calls import as_option, function_argument
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.ggplot.facets import FACETS, facet_sides, is_plain_facet
from rparity.translate.ggplot.mappings import (
    Aesthetics,
    aesthetics_of,
    column_code,
    is_mapping,
    spelled,
    written,
)
from rparity.translate.ggplot.values import (
    POINTS_PER_MM,
    UNKNOWN,
    Options,
    alignment,
    arguments_of,
    constant,
    font_face,
    font_family,
    leave_out,
    look,
    points_of,
    scaled,
    title,
    value_of,
)
from rparity.translate.plain.operand import Operand, Site
from rparity.translate.python_tree import call, choice, code, literal, remark
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Argument,
    Call,
    Constant,
    Name,
    Node,
    assigned_names,
    deparse,
    head,
    word,
)
from rparity.translate.syntax.tree import call as r_call

_RENAMED = {"geom_density2d": "geom_density_2d", "stat_density2d": "stat_density_2d"}
_RENAMED |= {"stat_bin2d": "stat_bin_2d", "geom_function": "stat_function"}
_NEAREST = {"geom_curve": "geom_segment", "geom_hex": "geom_bin_2d"}
_NEAREST |= dict.fromkeys(("geom_density_2d_filled", "geom_density2d_filled"), "geom_density_2d")
_REPELLING = ("geom_text_repel", "geom_label_repel")
_OURS = dict.fromkeys(_REPELLING, "geom_text_repel")
_OURS |= {name: f"r.{name}" for name in ("stat_mean", "stat_chull")}
_TEXTS = ("geom_text", "geom_label", *_REPELLING)
_MAY_LIE = (
    "geom_bar",
    "geom_col",
    "geom_histogram",
    "geom_density",
    "geom_boxplot",
    "geom_violin",
    "geom_errorbar",
    "geom_linerange",
    "geom_pointrange",
    "geom_crossbar",
    "stat_summary",
    "stat_boxplot",
)
_MARKS = ("geom_point", "geom_jitter")
_ANNOTATIONS = (
    "text",
    "label",
    "point",
    "segment",
    "rect",
    "pointrange",
    "line",
    "path",
    "polygon",
)
# ggplot2 takes a seed for its jitter from R's stream, so later random numbers depend on it.
_NEW_SEED = "sample(2**31 - 1, 1).item()"
# Left to itself, plotnine's stat_function adds a column to the frame that the plot was given.
_OWN_COPY = "lambda rows: rows.copy() if len(rows) else pd.DataFrame({'group': [1]})"
_SUMMARIES = {"fun": "fun_y", "fun_y": "fun_y", "fun_min": "fun_ymin", "fun_max": "fun_ymax"}
# These change what a layer computes. ggplot2 passes over a name that it does not know, and any
# other that plotnine lacks is a matter of looks.
_COMPUTING = (
    *("adjust", "binwidth", "bins", "boundary", "bounds", "breaks", "bw", "center", "closed"),
    *("coef", "contour_var", "direction", "distribution", "dparams", "fullrange", "fun"),
    *("fun_args", "h", "kernel", "level", "method_args", "orientation", "pad", "quantiles"),
    *("scale", "span", "trim", "weight", "xseq"),
)


def part(made: ast.expr) -> ast.expr:
    """Mark a plot, or something to add to one, so that R's ``+`` becomes Python's."""
    return with_facts(made, is_ggplot=True, visible=True)


def plotnine(name: str, /, *arguments: ast.expr, **options: ast.expr) -> ast.expr:
    return part(call(f"p9.{name}", arguments, list(options.items())))


def ggplot(node: Call, scope: Scope) -> ast.expr:
    layers = [part for part in _chain(node, scope)[1:] if isinstance(part, Call)]
    made = _either_way(_started(node, scope), node, layers, scope)
    mappings = [value for part in (node, *layers) for value in part.values if is_mapping(value)]
    shapes = {word(_aesthetics(mapping, scope).get("shape")) for mapping in mappings} - {None}
    if not shapes:
        return made

    def without_scale(site: Site, plot: Operand) -> list[str]:
        data = site.result.data
        has_gaps = data is not None and data.filter(shapes).isna().any(axis=None)
        return [] if has_gaps else [f"{plot}"]

    # plotnine cannot draw a legend in which one symbol stands for missing values.
    return part(choice("{0} + p9.scale_shape(na_translate=False)", [made], without_scale))


def _either_way(made: ast.expr, node: Call, layers: list[Call], scope: Scope) -> ast.expr:
    """Let bars and boxes lie, unless the trial shows that they all stand."""
    has_layers = any((head(part) or "").startswith(("geom", "stat")) for part in layers)
    shared = _of_the_plot(node, scope)
    bars = [n for n in (layers if has_layers else scope.script.nodes) if head(n) in _MAY_LIE]
    mappings = [
        (head(bar), shared | (_aesthetics(own[0], scope) if own else {}))
        for bar in bars
        if isinstance(bar, Call)
        for own in [[value for value in bar.values if is_mapping(value)]]
    ]
    doubtful = [its for name, its in mappings if ("y" in its) or name == "geom_boxplot"]
    if not doubtful:
        return made

    def standing(site: Site, plot: Operand) -> list[str]:
        data = site.result.data

        def is_of(kinds: str, value: Node | None) -> bool:
            name = word(value)
            return data is not None and name in data and data[name].dtype.kind in kinds

        stand = (
            its.keys() & {"x", "y", "xmin"} == {"x", "y"}
            and (is_of("Ob", its["x"]) or is_of("iuf", its["y"]))
            for its in doubtful
        )
        return [f"{plot}"] if all(stand) else []

    return part(choice("r.either_way({0})", [made], standing))


def _started(node: Call, scope: Scope) -> ast.expr:
    given = _with_mapping(node, "data mapping")
    if unused := sorted(given.keys() - {"data", "mapping"}):
        scope.before.append(remark(f"# R's ggplot makes no use of {', '.join(unused)}."))
    data = scope.python(given["data"]) if _is_given(given.get("data")) else None
    aesthetics, panels = _of_the_plot(node, scope), computed_facets(node, scope)
    if not (aesthetics or panels):
        return plotnine("ggplot", *filter(None, [data]))
    has_data = _has_data(node, given, scope)
    mapping, extended = written(aesthetics, data, scope, has_data=has_data, more=panels)
    if extended is None and data is None:
        return plotnine("ggplot", mapping=mapping)
    if isinstance(extended, ast.Lambda):
        raise Untranslatable("give ggplot its data, or move the computed aesthetics to the layers")
    return plotnine("ggplot", extended or data or code("None"), mapping)


def _of_the_plot(node: Call, scope: Scope) -> Aesthetics:
    """Return the aesthetics in a call of ``ggplot``, and those that are added to it alone."""
    own = _with_mapping(node, "data mapping").get("mapping")
    mappings = [*([own] if own else []), *filter(is_mapping, _chain(node, scope)[1:])]
    return {name: value for each in mappings for name, value in _aesthetics(each, scope).items()}


def computed_facets(node: Call, scope: Scope) -> dict[str, Node]:
    """Return the facets of this call's sum that its ``ggplot`` adds to the data, by their names."""
    root, *parts = _chain(node, scope)
    root = root.values[-1] if isinstance(root, Call) and head(root) == "%>%" else root
    if head(root) != "ggplot":
        return {}
    calls = (part for part in parts if isinstance(part, Call) and head(part) in FACETS)
    terms = (term for each in calls for side in facet_sides(each).values() for term in side)
    computed = {deparse(term): term for term in terms if not is_plain_facet(term)}
    return {f"facet{number}": term for number, term in enumerate(computed.values(), start=1)}


def _has_data(node: Call, given: dict[str, Node], scope: Scope) -> bool:
    """Tell whether the columns of a mapping come from a frame: the plot's, or its layers'."""
    parts = _chain(node, scope)[1:]
    return _is_given(given.get("data")) or any(
        isinstance(other, Call) and "data" in dict(other.arguments) for other in parts
    )


def aes(node: Call, scope: Scope) -> ast.expr:
    """Translate a mapping that is added to a plot by itself."""
    root = _chain(node, scope)[0]
    is_piped = isinstance(root, Call) and head(root) == "%>%" and head(root.values[-1]) == "ggplot"
    if root is not node and (head(root) == "ggplot" or is_piped):
        return part(code("None"))  # `ggplot` has taken it in, and plotnine adds None as nothing
    mapping, extended = written(aesthetics_of(node), None, scope)
    if extended is None:
        return part(mapping)
    raise Untranslatable("move this aes into ggplot() or a layer, where its values can be computed")


def layer(node: Call, scope: Scope) -> ast.expr:
    name = _RENAMED.get(head(node) or "", head(node) or "")
    if name in _NEAREST:
        scope.before.append(remark(f"# plotnine has no {name}, so {_NEAREST[name]} stands in."))
        name = _NEAREST[name]
    given = _with_mapping(node, "mapping data")
    aesthetics = _aesthetics(given.pop("mapping"), scope) if "mapping" in given else {}
    own = given.pop("data", None)
    data = scope.python(own) if own is not None and _is_given(own) else None
    if name in _TEXTS:
        for unmapped in aesthetics.keys() & {"fontface", "hjust", "vjust", "family"}:
            leave_out(f"mapping for {unmapped}", scope)
            del aesthetics[unmapped]
    arguments = []
    if aesthetics:
        root = _chain(node, scope)[0]
        source = data or _data_of(root, scope)
        has_data = data is not None or not _lacks_data(root)
        mapping, extended = written(aesthetics, source, scope, has_data=has_data)
        arguments, data = [mapping], extended or data
    if constant(given.get("position")) == "jitter":
        given["position"] = r_call("position_jitter")
    if name in (*_TEXTS, "geom_point", "geom_line") and _dodges_by_width(given.get("position")):
        del given["position"]  # these have no width, so R leaves them in place
    options = _options(name, given, scope)
    if name == "geom_jitter" and "position" not in options:
        options["random_state"] = code(_NEW_SEED)
    if name == "geom_histogram" and "bins" in options and not {"center", "boundary"} & {*options}:
        options |= _first_bin(node, aesthetics, own, scope)
    if name in ("geom_smooth", "stat_smooth") and "color" not in {*options, *aesthetics}:
        root = _chain(node, scope)[0]
        is_known = isinstance(root, Call) and head(root) == "ggplot"
        if is_known and "color" not in _of_the_plot(root, scope):  # type: ignore[arg-type]
            options["color"] = literal("#3366FF")  # ggplot2's, where plotnine's is black
    if _has_a_look_for_each_row(given) and _has_legends(node, aesthetics, scope):
        leave_out("legend for a layer whose rows have their own looks", scope)
        options["show_legend"] = literal(False)
    if name == "stat_function" and data is None and not _lacks_data(_chain(node, scope)[0]):
        data = code(_OWN_COPY)
    keywords = [*([] if data is None else [("data", data)]), *options.items()]
    return part(call(_OURS.get(name, f"p9.{name}"), arguments, keywords))


def _has_a_look_for_each_row(given: dict[str, Node]) -> bool:
    looks = (value for key, value in given.items() if spelled(key) in (*LOOKS, "size"))
    return any(head(value) in ("$", "factor", "as.factor") for value in looks)


def _has_legends(node: Call, aesthetics: Aesthetics, scope: Scope) -> bool:
    root = _chain(node, scope)[0]
    shared = _of_the_plot(root, scope) if isinstance(root, Call) and head(root) == "ggplot" else {}
    return bool((shared | aesthetics).keys() & {*LOOKS, "size", "alpha"})


def _dodges_by_width(position: Node | None) -> bool:
    is_bare = (
        isinstance(position, Call) and head(position) == "position_dodge" and not position.values
    )
    return is_bare or constant(position) == "dodge"


def _first_bin(node: Call, aesthetics: Aesthetics, own: Node | None, scope: Scope) -> Options:
    """Centre a histogram's first bin on the least value, as ggplot2 does and plotnine does not."""
    root = _chain(node, scope)[0]
    if isinstance(root, Call) and head(root) == "ggplot":
        aesthetics = _of_the_plot(root, scope) | aesthetics
        own = own or _with_mapping(root, "data mapping").get("data")
    column = aesthetics.get("x")
    if not (isinstance(own, Name) and isinstance(column, Name)) or own.name in ("NULL", "."):
        return {}
    with scope.columns_of(scope.python(own)):
        return {"center": code("np.nanmin(_x)", _x=column_code(column, scope))}


def annotate(node: Call, scope: Scope) -> ast.expr:
    given = arguments_of(node, "geom x y")
    geom = constant(given.pop("geom", None))
    if geom == "curve":
        scope.before.append(remark("# plotnine has no curve, so a segment stands in."))
        geom = "segment"
    if geom not in _ANNOTATIONS:
        raise Untranslatable("this kind of annotate is not covered")
    return plotnine("annotate", literal(geom), **_options(f"geom_{geom}", given, scope))


def position(node: Call, scope: Scope) -> ast.expr:
    name = head(node) or ""
    leading = {"position_nudge": "x y", "position_stack": "vjust", "position_fill": "vjust"}
    leading |= {"position_jitterdodge": "jitter.width jitter.height dodge.width"}
    given = arguments_of(node, leading.get(name, "width height"))
    options = {spelled(key): value_of(value, scope) for key, value in given.items()}
    if name in ("position_jitter", "position_jitterdodge"):
        options["random_state"] = options.pop("seed", code(_NEW_SEED))
    return plotnine(name, **options)


def arrow(node: Call, scope: Scope) -> ast.expr:
    given = arguments_of(node, "angle length ends type")
    length = points_of(given.pop("length")) if "length" in given else None
    options = {name: value_of(value, scope) for name, value in given.items()}
    return plotnine("arrow", length=literal(round((length or 18) / 72.27, 2)), **options)


def _is_given(node: Node | None) -> bool:
    return node is not None and word(node) != "NULL"


def _with_mapping(node: Call, leading: str) -> dict[str, Node]:
    """Name the arguments. Labs put an unnamed ``aes`` anywhere, and ggplot2 forgives it."""
    arguments = [
        Argument("mapping", value) if not name and is_mapping(value) else Argument(name, value)
        for name, value in node.arguments
    ]
    return arguments_of(Call(node.function, tuple(arguments)), leading)


def _aesthetics(node: Node, scope: Scope) -> Aesthetics:
    """Read a call of ``aes``, or the one that a variable was given, if that is its only value."""
    if isinstance(node, Name) and not any(node.name in inner.local for inner in scope.chain()):
        settings = (n for n in scope.script.nodes if isinstance(n, Call) and head(n) in ASSIGNMENTS)
        values = [n.values[1] for n in settings if node.name in assigned_names(n)]
        node = values[0] if len(values) == 1 else node
    if word(node) == "NULL":
        return {}
    if not (isinstance(node, Call) and is_mapping(node)):
        raise Untranslatable("write the call of aes where the mapping is used")
    return aesthetics_of(node)


def _chain(node: Node, scope: Scope) -> list[Node]:
    """Return all the parts of the sum that `node` is a part of, from the left."""
    sums = [other for other in scope.script.nodes if isinstance(other, Call) and head(other) == "+"]
    # A call that a pipe gave its data is a copy, with the same arguments after that one.
    whole = next((v for s in sums for v in s.values if v is node or _pipes_into(v, node)), node)
    while outer := next((s for s in sums if s.values[0] is whole or s.values[-1] is whole), None):
        whole = outer
    return parts_of(whole)


def _pipes_into(pipe: Node, node: Node) -> bool:
    if not (isinstance(pipe, Call) and head(pipe) == "%>%" and isinstance(node, Call)):
        return False
    last = pipe.values[-1]
    return isinstance(last, Call) and last.function is node.function


def parts_of(node: Node) -> list[Node]:
    if isinstance(node, Call) and head(node) == "+" and len(node.values) == 2:
        return [*parts_of(node.values[0]), node.values[1]]
    return [node]


def _lacks_data(root: Node) -> bool:
    return isinstance(root, Call) and head(root) == "ggplot" and not root.values


def _data_of(root: Node, scope: Scope) -> ast.expr | None:
    """Return the variable that holds a plot's data, if its layers can use that in their place."""
    if not (isinstance(root, Call) and head(root) == "ggplot"):
        return None
    given = _with_mapping(root, "data mapping")
    if not isinstance(given.get("data"), Name) or word(given["data"]) in ("NULL", "."):
        return None
    if computed_facets(root, scope):
        return None
    data = scope.python(given["data"])
    return data if written(_of_the_plot(root, scope), data, scope)[1] is None else None


def _options(name: str, given: dict[str, Node], scope: Scope) -> Options:
    options: Options = {}
    for key, value in given.items():
        is_summary = spelled(key) in _SUMMARIES and constant(given.get("stat")) == "summary"
        options |= _option("stat_summary" if is_summary else name, spelled(key), value, scope)
    symbol = constant(given.get("shape", given.get("pch")))
    if name in _MARKS and isinstance(symbol, int) and symbol < 15:
        options["fill"] = literal("none")
    if name == "geom_histogram" and not options.keys() & {"bins", "binwidth", "breaks", "stat"}:
        options["bins"] = literal(30)
    known = _parameters(name, constant(given.get("stat")), constant(given.get("geom")))
    for key in [key for key in options if key not in known]:
        if key in _COMPUTING and name not in _REPELLING:
            raise Untranslatable(f"plotnine's {name} has no argument '{key}'")
        if name not in _REPELLING:  # ours finds room for the labels with no settings
            leave_out(f"{key} in {name}", scope)
        del options[key]
    return options


def _option(layer: str, name: str, node: Node, scope: Scope) -> Options:
    """Translate one argument of a layer into none, one or two of plotnine's."""
    if word(node) == "NULL" or (name, word(node)) == ("show_legend", "NA"):
        return {}
    if head(node) == "unit":
        leave_out(f"{name} in units", scope)
        return {}
    if name in ("hjust", "vjust"):
        return alignment(name, node)
    if name == "fontface":
        return font_face(node, "font")
    if name == "family":
        return {name: font_family(node, scope)}
    if name == "size" and layer in _TEXTS:
        return {name: scaled(node, POINTS_PER_MM, scope)}
    if name == "label" and isinstance(node, Constant):
        return {name: title(node, scope)}
    if name == "parse":  # plotnine would read the labels as TeX, and R as R
        leave_out("parse for R's mathematics", scope)
        return {}
    if name == "formula":
        return _polynomial(node)
    if name == "method":
        if word(node) not in ("lm", "glm", "loess", "auto"):
            raise Untranslatable("of the methods for a smooth, lm, glm and loess are covered")
        return {name: literal(word(node))} if word(node) in ("lm", "glm") else {}
    if name in _SUMMARIES and layer == "stat_summary":
        if word(node) not in ("mean", "median", "min", "max", "sum"):
            raise Untranslatable("of the summaries, mean, median, min, max and sum are covered")
        return {_SUMMARIES[name]: code(f"np.{word(node)}")}
    if name == "fun" and layer == "stat_function":
        return {name: function_argument(node, scope)}
    if name == "fun_data" and word(node):
        return {name: literal(word(node))}
    if name == "outlier_shape" and constant(node) is None:
        return {name: literal("")}
    if name in LOOKS and constant(node) is UNKNOWN:
        given = [literal(name), as_option(scope.python(node))]
        return {name: call("aes_values", given, [("for_layer", literal(True))])}
    return {name: look(name.removeprefix("outlier_"), node, scope)}


def _polynomial(formula: Node) -> Options:
    """Translate a smooth's formula. plotnine runs its text, so we write that text ourselves."""
    text = deparse(formula).strip('"').replace(" ", "")
    if text == "y~x":
        return {}
    if not (found := re.fullmatch(r"y~poly\(x,(?:degree=)?([1-9])(?:,raw=T(?:RUE)?)?\)", text)):
        raise Untranslatable("of the formulas for a smooth, y ~ x and y ~ poly(x, 2) are covered")
    powers = "".join(f" + I(x**{power})" for power in range(2, int(found[1]) + 1))
    return {"formula": literal(f"y ~ x{powers}")}


def _parameters(name: str, stat: Any, geom: Any) -> set[str]:
    """Return all the arguments that a layer of plotnine takes."""
    import plotnine as p9

    shared = {"stat", "geom", "position", "show_legend", "inherit_aes", "na_rm"}
    if name in _REPELLING:
        return {"color", "alpha", "size", "label", "x", "y", "seed"} | shared - {"position"}
    name = {"stat_mean": "geom_point", "stat_chull": "stat_hull"}.get(name, name)
    own = getattr(p9, name)
    if name.startswith("geom"):
        other = f"stat_{stat if isinstance(stat, str) else own.DEFAULT_PARAMS['stat']}"
    else:
        other = f"geom_{geom if isinstance(geom, str) else own.DEFAULT_PARAMS['geom']}"
    kinds = [own, getattr(p9, other, own)]
    return shared.union(*(kind.aesthetics() | kind.DEFAULT_PARAMS.keys() for kind in kinds))
