"""Themes and their elements."""

import ast

from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.ggplot.layers import part, plotnine
from rparity.translate.ggplot.mappings import spelled
from rparity.translate.ggplot.values import (
    UNKNOWN,
    Options,
    alignment,
    arguments_of,
    constant,
    font_face,
    font_family,
    leave_out,
    look,
    pair,
    points_of,
    scaled,
    value_of,
)
from rparity.translate.python_tree import code, literal
from rparity.translate.syntax.tree import Call, Node, head

# The themes of other packages, and the nearest that plotnine has.
LOOKALIKES = {
    **dict.fromkeys(("theme_cowplot", "theme_half_open", "theme_pubr"), "theme_classic"),
    **dict.fromkeys(("theme_minimal_grid", "theme_minimal_hgrid"), "theme_minimal"),
    **dict.fromkeys(("theme_few", "theme_test"), "theme_bw"),
    **dict.fromkeys(("theme_economist", "theme_wsj", "theme_solarized"), "theme_538"),
    **dict.fromkeys(("theme_tufte", "theme_hc", "theme_ipsum", "theme_gdocs"), "theme_minimal"),
    **dict.fromkeys(("theme_base", "theme_clean", "theme_calc", "theme_stata"), "theme_bw"),
    **dict.fromkeys(("theme_map", "theme_dendro"), "theme_void"),
    **dict.fromkeys(("theme_ipsum_ps", "theme_ipsum_rc"), "theme_minimal"),
    "theme_fivethirtyeight": "theme_538",
}
_BASE_SIZE = 11
_LEADING = {"element_rect": "fill colour", "element_line": "colour", "element_text": "family face"}


def whole_theme(node: Call, scope: Scope) -> ast.expr:
    name, options = head(node) or "", {}
    for key, value in arguments_of(node, "base_size base_family").items():
        if key in ("base_size", "font_size"):
            options["base_size"] = value_of(value, scope)
        elif key == "base_family":
            options[key] = font_family(value, scope)
        else:
            leave_out(f"{key} in {name}", scope)
    return plotnine(LOOKALIKES.get(name, name), **options)


def theme_set(node: Call, scope: Scope) -> ast.expr:
    return with_facts(plotnine("theme_set", *map(scope.python, node.values)), visible=False)


def theme(node: Call, scope: Scope) -> ast.expr:
    from plotnine.themes.themeable import themeable

    options: Options = {}
    for key, value in arguments_of(node).items():
        name, known = spelled(key), constant(value)
        if name not in themeable.registry() or head(value) == "margin":
            leave_out(f"such {key}", scope)
        elif head(value) == "unit":
            if name.startswith("legend_key") or name == "axis_ticks_length":
                options[name] = literal(points_of(value))
            else:
                leave_out(f"{key} in units", scope)
        elif isinstance(known, list):
            options[name] = pair(value, scope)
        else:
            is_hidden = name == "legend_position" and str(known).lower() == "none"
            options[name] = literal("none") if is_hidden else value_of(value, scope)
    made = plotnine(head(node) or "", **options)
    return with_facts(made, visible=head(node) == "theme")


def element(node: Call, scope: Scope) -> ast.expr:
    name = head(node) or ""
    given = {spelled(k): v for k, v in arguments_of(node, _LEADING.get(name, "")).items()}
    angle = constant(given.get("angle"))
    options: Options = {}
    for key, value in given.items():
        if key in ("hjust", "vjust"):
            # R aligns turned text along its own line, and matplotlib by the box around it.
            if angle in (UNKNOWN, 0) or (key == "hjust" and angle not in (90, -90, 270)):
                options |= alignment(key, value)
        else:
            options |= _element_option(name, key, value, scope)
    return plotnine(name, **options)


def _element_option(element: str, name: str, node: Node, scope: Scope) -> Options:
    if name == "face":
        return font_face(node, "")
    if name == "family":
        return {name: font_family(node, scope)}
    if name == "size" and isinstance(node, Call) and head(node) == "rel":
        return {name: scaled(node.values[0], _BASE_SIZE if element == "element_text" else 1, scope)}
    if name in ("color", "fill", "size", "linetype", "angle", "lineheight"):
        return {name: look(name, node, scope)}
    leave_out(f"such {name} in {element}", scope)
    return {}


def left_out(node: Call, scope: Scope) -> ast.expr:
    """Translate a change of theme that plotnine lacks. It adds None to a plot as nothing."""
    leave_out(head(node) or "", scope)
    return part(code("None"))
