"""The values of ggplot2's arguments, in plotnine's terms: colours, shapes, sizes and the like."""

import ast
from typing import Any

from rparity.plots.aesthetics import LOOKS, by_level, plotnine_value
from rparity.translate.emit.arguments import bound, is_dots
from rparity.translate.emit.calls import as_option
from rparity.translate.emit.scope import Scope
from rparity.translate.python_tree import Choice, call, code, literal, remark
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Call, Constant, Name, Node, deparse, head, word

Options = dict[str, ast.expr]

UNKNOWN = object()  # the value of code that is not a constant
POINTS_PER_MM = 72.27 / 25.4
_CONSTANTS = {"TRUE": True, "T": True, "FALSE": False, "F": False, "NULL": None, "NA": None}
_POINTS_PER_UNIT = {"pt": 1, "points": 1, "mm": POINTS_PER_MM, "cm": 10 * POINTS_PER_MM}
_POINTS_PER_UNIT |= {"in": 72.27, "inches": 72.27, "lines": 14.4, "line": 14.4, "npc": 400}
_GREEK = "alpha beta gamma delta epsilon eta theta lambda mu nu pi rho sigma tau phi chi psi omega"
_LETTERS = dict(zip(_GREEK.split(), "αβγδεηθλμνπρστφχψω", strict=True))


def constant(node: Node | None) -> Any:
    """Return the value of a constant or of a vector of them, or `UNKNOWN`. NA and NULL are None."""
    if isinstance(node, Constant):
        is_whole = isinstance(node.value, float) and node.value.is_integer()
        return int(node.value) if is_whole else node.value  # type: ignore[arg-type]
    if isinstance(node, Name):
        return _CONSTANTS.get(node.name, UNKNOWN)
    if not isinstance(node, Call) or head(node) not in ("c", "-", "("):
        return UNKNOWN
    items, names = [constant(value) for value in node.values], [name for name, _ in node.arguments]
    if any(item is UNKNOWN or isinstance(item, list | dict) for item in items):
        return UNKNOWN
    if head(node) == "c":
        return dict(zip(names, items, strict=True)) if names and all(names) else items
    if len(items) != 1 or not isinstance(items[0], int | float):
        return UNKNOWN
    return -items[0] if head(node) == "-" else items[0]


def arguments_of(node: Call, leading: str = "") -> dict[str, Node]:
    """Name a call's arguments. Those without a name are the `leading` ones, in turn."""
    free = [name for name in leading.split() if name not in dict(node.arguments)]
    found = {}
    for name, value in node.arguments:
        if is_dots(value) or (value is not None and not name and not free):
            raise Untranslatable(f"name the arguments of {head(node)}")
        if value is not None:
            found[name or free.pop(0)] = value
    return found


def value_of(node: Node, scope: Scope) -> ast.expr:
    """Translate an argument that plotnine takes as it is: a number, a flag, or a list of them."""
    known = constant(node)
    return as_option(scope.python(node)) if known is UNKNOWN else literal(known)


def listed(node: Node, scope: Scope) -> ast.expr:
    """Translate a vector that plotnine needs as a list."""
    known = constant(node)
    if known is UNKNOWN:
        return code("np.ravel(_x).tolist()", _x=scope.python(node))
    return literal(known if isinstance(known, list | dict) else [known])


def pair(node: Node, scope: Scope) -> ast.expr:
    known = constant(node)
    if isinstance(known, list):
        return literal(tuple(known))
    if isinstance(node, Call) and head(node) == "c" and len(node.values) == 2:
        return literal(tuple(value_of(value, scope) for value in node.values))
    return code("None") if known is None else listed(node, scope)


def look(aesthetic: str, node: Node, scope: Scope) -> ast.expr:
    """Translate colours, shapes or line types. Those of other aesthetics stay as they are."""
    if aesthetic not in LOOKS:
        return value_of(node, scope)
    known = constant(node)
    if known is UNKNOWN:
        return call("aes_values", [literal(aesthetic), as_option(scope.python(node))])
    try:
        if isinstance(known, dict):
            return literal(
                by_level({name: plotnine_value(aesthetic, v) for name, v in known.items()})
            )
        if isinstance(known, list):
            return literal([plotnine_value(aesthetic, each) for each in known])
        return literal(plotnine_value(aesthetic, known))
    except ValueError as error:
        raise Untranslatable(str(error)) from None


def scaled(node: Node, factor: float, scope: Scope) -> ast.expr:
    known = constant(node)
    if isinstance(known, int | float):
        return literal(round(known * factor, 1))
    return code("_x * _factor", _x=scope.python(node), _factor=round(factor, 3))


def points_of(node: Node) -> float | None:
    """Return the length of a call of ``unit`` on constants, in points."""
    if not isinstance(node, Call) or head(node) != "unit":
        return None
    given = bound(node, "x units")
    size, unit = constant(given.get("x")), word(given.get("units"))
    is_known = isinstance(size, int | float) and unit in _POINTS_PER_UNIT
    return round(size * _POINTS_PER_UNIT[unit or ""], 2) if is_known else None


def title(node: Node, scope: Scope) -> ast.expr:
    """Translate a title. NULL leaves it out."""
    known = constant(node)
    if known is None or head(node) == "element_blank":
        return literal("")
    if known is not UNKNOWN:
        return literal(str(known).replace("$", r"\$"))
    value = scope.python(node)
    is_text = isinstance(value, ast.Constant) or head(node) in ("paste", "paste0", "sprintf")
    return value if is_text or not isinstance(value, Choice | ast.Call) else call("str", [value])


def alignment(name: str, node: Node) -> Options:
    """Translate ``hjust`` or ``vjust``. matplotlib knows only the ends and the middle."""
    sides = ("left", "center", "right") if name == "hjust" else ("bottom", "center", "top")
    known = constant(node)
    if isinstance(known, int | float):
        known = sides[round(2 * min(max(known, 0), 1))]
    return {f"{name[0]}a": literal(known if known in sides else "center")}


def font_face(node: Node, prefix: str) -> Options:
    known = constant(node)
    face = {2: "bold", 3: "italic", 4: "bold.italic"}.get(known, str(known))
    found = {"weight": "bold", "style": "italic"}
    return {prefix + name: literal(value) for name, value in found.items() if value in face}


def font_family(node: Node, scope: Scope) -> ast.expr:
    family = {"": "sans-serif", "sans": "sans-serif", "mono": "monospace"}.get(str(constant(node)))
    return literal(family) if family else scope.python(node)


def leave_out(what: str, scope: Scope) -> None:
    """Say in the draft that a matter of looks has no counterpart."""
    scope.before.append(remark(f"# plotnine has no {what}, so it is left out."))


def mathematics_as_text(node: Node) -> str:
    """Write the argument of ``expression`` as plain text."""
    if not isinstance(node, Call):
        return _LETTERS.get(node.name, node.name) if isinstance(node, Name) else str(constant(node))
    name, parts = head(node), [mathematics_as_text(value) for value in node.values]
    if name in ("paste", "*", "{", "bold", "italic", "plain"):
        return "".join(parts)
    signs = {"~": " ", "==": " = ", "[": "_", "^": "^", "+": " + ", "-": " - ", "/": "/"}
    if name in signs:
        return signs[name].join(parts) if len(parts) > 1 else signs[name].strip() + parts[0]
    return f"{deparse(node.function).strip('(')}({', '.join(parts)})"
