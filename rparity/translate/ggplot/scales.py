"""Scales, limits, coordinates, facets, guides and titles."""

import ast

from rparity.plots.ggplots import group_colours
from rparity.plots.graphics.palettes import BREWER
from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.facets import FACETS, SIDES, facet_sides, is_plain_facet
from rparity.translate.ggplot.layers import computed_facets, plotnine
from rparity.translate.ggplot.mappings import spelled
from rparity.translate.ggplot.values import (
    Options,
    arguments_of,
    constant,
    leave_out,
    listed,
    look,
    pair,
    title,
    value_of,
)
from rparity.translate.python_tree import code, literal, remark
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    deparse,
    head,
    package_of,
    word,
)
from rparity.translate.syntax.tree import call as r_call
from rparity.values.arguments import partial_match

_OF_COLOURS = (
    "manual brewer distiller gradient gradient2 gradientn discrete continuous hue grey identity "
    "viridis_c viridis_d"
)
KINDS = {
    **dict.fromkeys(("color", "colour", "fill"), _OF_COLOURS),
    **dict.fromkeys(("x", "y"), "continuous discrete log10 reverse sqrt"),
    **dict.fromkeys(("shape", "linetype"), "manual discrete identity"),
    "size": "manual continuous area identity",
    "alpha": "manual continuous identity",
}
_VIRIDIS = {"A": "magma", "B": "inferno", "C": "plasma", "D": "viridis", "E": "cividis"}
_VIRIDIS |= {"H": "turbo"}
_FORMATS = {"percent": "{v:.0%}", "comma": "{v:,.0f}", "scientific": "{v:.0e}"}
# Okabe and Ito's colours, which people with any kind of colour vision can tell apart.
_COLOUR_BLIND = [
    "#000000",
    "#E69F00",
    "#56B4E9",
    "#009E73",
    "#F0E442",
    "#0072B2",
    "#D55E00",
    "#CC79A7",
]
_LABELLED = ("x", "y", "color", "fill", "shape", "size", "alpha", "linetype")
_OF_FACETS = ("nrow", "ncol", "scales", "space", "dir", "drop", "margins", "as.table")
_ABBREVIATED = ("name", "breaks", "labels", "limits", "values", "expand", "palette")
_GUIDE_OPTIONS = ("nrow", "ncol", "byrow", "reverse", "order", "direction", "position")


def scale(node: Call, scope: Scope) -> ast.expr:
    _, aesthetic, *rest = spelled(head(node) or "").split("_", 2)
    kind = rest[0] if rest else "continuous" if aesthetic in ("size", "alpha") else "discrete"
    leading = "name breaks" if aesthetic in "xy" and kind == "continuous" else "name"
    given = {spelled(key): value for key, value in arguments_of(node, leading).items()}
    options: Options = {}
    if kind.startswith("viridis"):
        is_discrete = kind == "viridis_d" or constant(given.pop("discrete", None)) is True
        scheme = word(given.pop("option", None)) or "D"
        turned = "_r" if constant(given.pop("direction", None)) == -1 else ""
        options["cmap_name"] = literal(_VIRIDIS.get(scheme, scheme) + turned)
        kind = "cmap_d" if is_discrete else "cmap"
        for name in sorted(given.keys() & {"begin", "end", "alpha"}):
            leave_out(f"{name} in this scale", scope)
            del given[name]
    if kind == "continuous" and word(given.get("type")) == "viridis":
        del given["type"]  # plotnine's usual colours
    if kind == "continuous" and given.keys() & {"low", "high"}:
        kind = "gradient"
    if kind in ("brewer", "distiller") and (scheme := word(given.get("palette")) or "") in BREWER:
        given.pop("type", None)
        options["type"] = literal(BREWER[scheme][0])
    for name, value in given.items():
        options |= _scale_option(aesthetic, name, value, scope)
    return plotnine(f"scale_{aesthetic}_{kind}", **options)


def named_palette(node: Call, scope: Scope) -> ast.expr:
    """Translate a scale of ggsci or ggthemes that is named for its colours."""
    _, aesthetic, name = spelled(head(node) or "").split("_", 2)
    values = _COLOUR_BLIND if name == "colorblind" else list(dict.fromkeys(group_colours(name, 10)))
    named = (Argument("values", r_call("c", *map(Constant, values))), *node.arguments)
    return scale(Call(Name(f"scale_{aesthetic}_manual"), named), scope)


def of_ggpubr(node: Call, scope: Scope) -> ast.expr:
    """Translate ``fill_palette`` and ``color_palette``, which take a palette's name or colours."""
    aesthetic, values = (head(node) or "").partition("_")[0], node.values[0]
    if name := word(values) if isinstance(values, Constant) else None:
        try:
            values = r_call("c", *map(Constant, dict.fromkeys(group_colours(name, 8))))
        except ValueError as error:
            raise Untranslatable(str(error)) from None
    return scale(Call(Name(f"scale_{aesthetic}_manual"), (Argument("values", values),)), scope)


def _scale_option(aesthetic: str, name: str, node: Node, scope: Scope) -> Options:
    known = constant(node)
    name = "trans" if name == "transform" else name
    name = (len(name) > 2 and partial_match(name, _ABBREVIATED)) or name
    if name == "name":
        return {name: title(node, scope)}
    if name in ("values", "colors", "low", "mid", "high", "na_value"):
        one = name == "values" and isinstance(known, str | int)
        return {
            name: literal([look(aesthetic, node, scope)]) if one else look(aesthetic, node, scope)
        }
    if name in ("breaks", "minor_breaks", "labels"):
        return _breaks(name, node, scope)
    if name == "limits" and word(node) == "rev":
        return {name: code("lambda levels: levels[::-1]")}
    if name in ("limits", "range"):
        return {
            name: pair(node, scope) if name == "range" or _is_pair(known) else listed(node, scope)
        }
    if name == "expand":
        return {name: _expansion(node, scope)}
    if name == "guide":
        if known in (False, "none"):
            return {name: code("None")}
        if isinstance(node, Call):
            leave_out("guide object in a scale", scope)
        return {}
    if name in ("space", "position", "sec_axis", "n_breaks", "aesthetics", "oob", "solid"):
        leave_out(f"{name} in a scale", scope)
        return {}
    if name not in (
        "midpoint",
        "palette",
        "type",
        "direction",
        "trans",
        "drop",
        "max_size",
        "start",
        "end",
        "na_translate",
        *"hcl",
    ):
        raise Untranslatable(f"plotnine's scales have no argument '{name}'")
    return {name: value_of(node, scope)}


def _is_pair(known: object) -> bool:
    return isinstance(known, list) and not any(isinstance(item, str) for item in known)


def _breaks(name: str, node: Node, scope: Scope) -> Options:
    called = head(node) if head(node) != "::" else None
    function = called or word(node.values[-1] if isinstance(node, Call) else node) or ""
    kind = function.removeprefix("label_").removesuffix("_format")
    if kind in _FORMATS and scope.known(function) is None:
        return {name: code(f'lambda values: [f"{_FORMATS[kind]}" for v in values]')}
    if isinstance(node, Function) or (isinstance(node, Name) and scope.defines(node.name)):
        return {name: code("lambda at: np.ravel(_f(np.array(at))).tolist()", _f=scope.python(node))}
    if called in ("pretty_breaks", "breaks_pretty", "waiver"):
        return {}
    is_formatter = called and kind != called and not scope.defines(called)
    if is_formatter or package_of(node) == "scales":  # one more of the package scales
        leave_out(f"{function} in a scale", scope)
        return {}
    if constant(node) is None:
        return {
            name: code('lambda values: [""] * len(values)') if name == "labels" else literal([])
        }
    return {name: listed(node, scope)}


def _expansion(node: Node, scope: Scope) -> ast.expr:
    if constant(node) is False:
        return literal((0, 0))
    if not (isinstance(node, Call) and head(node) in ("expansion", "expand_scale")):
        return pair(node, scope)
    given = arguments_of(node, "mult add")
    sides = [constant(given[name]) if name in given else 0 for name in ("mult", "add")]
    if not all(isinstance(side, int | float | list) for side in sides):
        raise Untranslatable("expansion is covered for constants")
    (low, high), (below, above) = (s if isinstance(s, list) else (s, s) for s in sides)
    return literal((low, below, high, above))


def limits(node: Call, scope: Scope) -> ast.expr:
    """Translate ``xlim`` and ``ylim``, which take two numbers or one pair."""
    if len(node.values) == 1:
        return plotnine(head(node) or "", pair(node.values[0], scope))
    return plotnine(head(node) or "", *(value_of(value, scope) for value in node.values))


def named_limits(node: Call, scope: Scope) -> ast.expr:
    """Translate ``lims`` and ``expand_limits``."""
    write = pair if head(node) == "lims" else listed
    given = arguments_of(node).items()
    return plotnine(head(node) or "", **{spelled(key): write(value, scope) for key, value in given})


def coordinates(node: Call, scope: Scope) -> ast.expr:
    name = head(node) or ""
    given = arguments_of(
        node, "ratio xlim ylim" if name in ("coord_fixed", "coord_equal") else "xlim ylim"
    )
    if given.pop("clip", None):
        leave_out(f"clip in {name}", scope)
    return plotnine(
        name, **{k: (pair if k.endswith("lim") else value_of)(v, scope) for k, v in given.items()}
    )


def straight(node: Call, scope: Scope) -> ast.expr:
    """Translate ``coord_polar``. A pie then becomes one stacked bar with the same shares."""
    scope.before.append(remark("# plotnine has no coord_polar, so straight axes stand in."))
    return plotnine("coord_cartesian")


def labels(node: Call, scope: Scope) -> ast.expr:
    name = head(node) or ""
    leading = {"ggtitle": "label subtitle", "labs": "title"}.get(name, "label")
    given = {
        spelled(key): title(value, scope) for key, value in arguments_of(node, leading).items()
    }
    if name != "labs" and given.keys() == {"label"}:
        return plotnine(name, given["label"])
    if name == "ggtitle" and "label" in given:
        given = {"title": given.pop("label"), **given}
    for key in given.keys() - {*_LABELLED, "title", "subtitle", "caption", "tag"}:
        del given[key]  # as in R, a title for what the plot does not have is not shown
    return plotnine("labs", **given)


def facets(node: Call, scope: Scope) -> ast.expr:
    name = head(node) or ""
    given = {
        partial_match(key, _OF_FACETS) or key: value
        for key, value in arguments_of(node, FACETS[name]).items()
        if key not in SIDES
    }
    added = {deparse(term): column for column, term in computed_facets(node, scope).items()}

    def column(term: Node) -> str:
        if not is_plain_facet(term) and deparse(term) not in added:
            raise Untranslatable("add this facet to the plot's data, as a column with a plain name")
        return added.get(deparse(term)) or word(term) or ""

    columns = {key: list(map(column, terms)) for key, terms in facet_sides(node).items()}
    options = {k: literal(v[0] if len(v) == 1 else v) for k, v in columns.items() if v}
    for key, value in given.items():
        if key == "labeller" and word(value) in ("label_both", "label_value"):
            options[key] = literal(word(value))
        elif key in _OF_FACETS:
            options[spelled(key)] = value_of(value, scope)
        else:
            leave_out(f"such {key} in {name}", scope)
    return plotnine(name, *filter(None, [options.pop("facets", None)]), **options)


def guides(node: Call, scope: Scope) -> ast.expr:
    options = {}
    for name, value in arguments_of(node).items():
        if name in ("x", "y"):
            leave_out("guide for an axis", scope)
            continue
        hidden = constant(value) in (False, "none")
        options[spelled(name)] = literal("none") if hidden else scope.python(value)
    return plotnine("guides", **options)


def guide(node: Call, scope: Scope) -> ast.expr:
    name, options = spelled(head(node) or ""), {}
    for key, value in arguments_of(node, "title").items():
        if key == "title":
            options[key] = title(value, scope)
        elif key == "override.aes" and isinstance(value, Call):
            looks = {spelled(k): look(spelled(k), v, scope) for k, v in arguments_of(value).items()}
            options["override_aes"] = literal(looks)
        elif key in _GUIDE_OPTIONS:
            options[key] = value_of(value, scope)
        else:
            leave_out(f"{key} in {name}", scope)
    return plotnine(name, **options)
