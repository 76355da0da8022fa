"""``aes``: from R's code for an aesthetic to the text or the column that plotnine takes.

plotnine runs any text in a mapping that is not a column's name as Python. So a mapping holds only
a name that cannot do anything if it is run, or arithmetic that is written here from such names,
numbers and a few functions. All else is computed by the draft, as a new column.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any

from rparity.translate.emit.arguments import is_dots
from rparity.translate.emit.scope import Scope
from rparity.translate.emit.variables import within
from rparity.translate.plain.operand import Operand, Site
from rparity.translate.python_tree import call, code, is_keyword_name, literal, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.parser import parse
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Name,
    Node,
    deparse,
    head,
    walk,
    word,
)

Aesthetics = dict[str, Node]

_SPELLINGS = {"colour": "color", "col": "color", "linewidth": "size", "lwd": "size"}
_SPELLINGS |= {"cex": "size", "pch": "shape", "lty": "linetype"}
_OPERATORS = {"+": "+", "-": "-", "*": "*", "/": "/", "^": "**"}
_OPERATORS |= {sign: sign for sign in ("<", ">", "<=", ">=", "==", "!=")}
_FUNCTIONS = {"factor": "factor", "as.factor": "factor"}
_OF_STATISTICS = {"sum": "sum", "max": "max"}
_WORDS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "^": "power", "<": "below"}
_WORDS |= {">": "above", "=": "is", "!": "not", ":": "to", "&": "and", "|": "or"}
_R_CONSTANTS = ("TRUE", "FALSE", "T", "F", "NA", "NULL", "Inf", "pi", "letters", "LETTERS")
_STATISTIC = re.compile(r"\.\.([a-z]+)\.\.")
_COLUMN_BY_NAME = "column by name"  # a call that stands for the column that its value names


def spelled(name: str) -> str:
    """Return plotnine's name for one of ggplot2's aesthetics or arguments."""
    name = _SPELLINGS.get(name, name)
    return name.replace(".", "_").replace("colour", "color")


def is_harmless(name: str) -> bool:
    """Tell whether a column's name can do nothing, should plotnine fail to find it and run it."""
    if not name.strip() or re.search(r"[(\[]|\.\.|__", name) or not name.isprintable():
        return False
    try:
        parts = list(ast.walk(ast.parse(name.strip(), mode="eval")))
    except (SyntaxError, ValueError):
        return True
    return all(isinstance(p, ast.Expression | ast.Name | ast.Attribute | ast.Load) for p in parts)


def is_mapping(node: Node | None) -> bool:
    return head(node) in ("aes", "aes_string")


def aesthetics_of(node: Call) -> Aesthetics:
    """Return R's code for each aesthetic of a call of ``aes`` or ``aes_string``."""
    named = {spelled(name) for name, _ in node.arguments if name}
    free = [axis for axis in "xy" if axis not in named]
    found = {}
    for name, value in node.arguments:
        if is_dots(value) or not (name or free or value is None):
            raise Untranslatable("in aes, name each aesthetic after x and y")
        aesthetic = spelled(name) if name else free.pop(0) if free else ""
        if value is not None:
            found[aesthetic] = (
                parsed_text(value) if head(node) == "aes_string" else _unquoted(value)
            )
    return found


def parsed_text(value: Node) -> Node:
    """Return the code that a text holds, or else a call for the column that a value names."""
    if not isinstance(value, Constant):
        return Call(Name(_COLUMN_BY_NAME), (Argument(None, value),))
    if not isinstance(value.value, str):
        return value
    try:
        (parsed,), _ = parse(value.value)
    except (SyntaxError, ValueError):
        raise Untranslatable(
            "a text for an aesthetic or a facet is not one expression of R"
        ) from None
    return parsed


def _unquoted(value: Node) -> Node:
    """Read the ways of naming a column by a text: ``.data[[v]]``, ``get(v)`` and ``!!sym(v)``."""
    inner = value
    while isinstance(inner, Call) and head(inner) == "!":
        inner = inner.values[0]
    if not isinstance(inner, Call) or not inner.values:
        return value
    is_pronoun = head(inner) in ("[[", "$") and word(inner.values[0]) == ".data"
    if not is_pronoun and head(inner) not in ("get", "sym", "as.name"):
        return value
    key = inner.values[-1]
    if head(inner) == "$" or isinstance(key, Constant):
        return Name(word(key) or "")
    return parsed_text(key)


def written(
    aesthetics: Aesthetics,
    data: ast.expr | None,
    scope: Scope,
    *,
    has_data: bool = True,
    more: Aesthetics | None = None,
) -> tuple[ast.expr, ast.expr | None]:
    """Return a mapping, and the data with any columns that it needs, if there are such.

    Without `data`, they are added to the plot's own, or stand alone unless it `has_data`.
    The columns in `more` are added too, although the mapping does not name them.
    """
    mapping: list[tuple[str | None, ast.expr]] = []
    computed: Aesthetics = dict(more or {})
    for aesthetic, node in aesthetics.items():
        value = _direct(node, scope) if has_data else None
        if value is None:
            name = _new_name(aesthetic, node, computed, scope)
            computed[name], value = node, literal(name)
        mapping.append((aesthetic, value))
    made = call("p9.aes", [], mapping)
    if not computed:
        return made, None
    if not has_data:
        return made, _with_columns(code("None"), computed, scope)

    def extended() -> ast.expr:
        return _with_columns(scope.frames[-1], computed, scope)

    if isinstance(data, ast.Name):
        with scope.columns_of(data):
            return made, extended()
    function = within(data or code("None"), scope, extended)
    return made, function if data is None else method(data, "pipe", function)


def _with_columns(frame: ast.expr, computed: Aesthetics, scope: Scope) -> ast.expr:
    def value(node: Node) -> ast.expr:
        if isinstance(node, Call) and head(node) == _COLUMN_BY_NAME:
            return call("r.column", [frame, scope.python(node.values[0])])
        return column_code(node, scope)

    columns = [(name, value(node)) for name, node in computed.items()]
    return call("aes_columns", [frame], columns, [_plain_columns])


def column_code(node: Node, scope: Scope) -> ast.expr:
    """Translate code on a plot's columns. There ``mpg`` is a column, and not ggplot2's data set."""
    attached = scope.script.packages
    scope.script.packages = [package for package in attached if package != "ggplot2"]
    try:
        return scope.python(node)
    finally:
        scope.script.packages = attached


def _plain_columns(site: Site, frame: Operand, /, **columns: Operand) -> Iterator[str]:
    if frame.value is None:
        items = ", ".join(f'"{name}": {value}' for name, value in columns.items())
        yield f"pd.DataFrame({{{items}}})"
        return
    new = {n: v for n, v in columns.items() if not (n in frame.value and v.function == "r.column")}
    listed = ", ".join(f"{name}={value}" for name, value in new.items())
    yield f"{frame}.assign({listed})" if new else f"{frame}"


def _direct(node: Node, scope: Scope) -> ast.expr | None:
    """Return what plotnine can take with no new column, if there is such a form."""
    if isinstance(node, Constant):
        return None if isinstance(node.value, str) else scope.python(node)
    if isinstance(node, Name) and node.name == "NULL":
        return code("None")
    names = [inner.name for inner in walk(node) if isinstance(inner, Name)]
    if head(node) in ("after_stat", "stat") or any(map(_STATISTIC.fullmatch, names)):
        text = _arithmetic(node, None)
        if text is None:
            raise Untranslatable(f"{deparse(node)} is not covered in aes")
        return call("p9.after_stat", [literal(text)])
    if isinstance(node, Name):
        return literal(node.name) if _is_column(node.name, scope) else None
    text = _arithmetic(node, scope)
    return None if text is None else literal(text)


def _is_column(name: str, scope: Scope) -> bool:
    """Tell whether a bare name can be nothing but a column, and is safe to write."""
    is_variable = scope.known(name) is not None or scope.may_exist(name)
    return is_harmless(name) and not is_variable and name not in _R_CONSTANTS


def _arithmetic(node: Node, scope: Scope | None) -> str | None:
    """Write simple code on columns or, without a `scope`, on what a statistic has computed."""
    if isinstance(node, Constant):
        return deparse(node).removesuffix("L") if type(node.value) in (int, float) else None
    if isinstance(node, Name):
        name = _STATISTIC.sub(r"\1", node.name) if scope is None else node.name
        is_usable = is_keyword_name(name) and is_harmless(name) and name not in _FUNCTIONS
        return name if is_usable and (scope is None or _is_column(name, scope)) else None
    if not isinstance(node, Call) or any(name for name, _ in node.arguments):
        return None
    name, parts = head(node) or "", [_arithmetic(value, scope) for value in node.values]
    if None in parts or not parts or (scope and scope.defines(name)):
        return None
    if name in ("after_stat", "stat") and scope is None:
        return parts[0] if isinstance(node.values[0], Name) else f"({parts[0]})"
    if name == "(":
        return f"({parts[0]})"
    if name in _OPERATORS:
        sign = _OPERATORS[name]
        return f"{sign}{parts[0]}" if len(parts) == 1 else f"{parts[0]} {sign} {parts[1]}"
    functions = _OF_STATISTICS if scope is None else _FUNCTIONS
    is_hidden = scope is not None and "factor" in scope.script.variables  # plotnine would call it
    has_column = any(isinstance(inner, Name) for value in node.values for inner in _leaves(value))
    if name in functions and len(parts) == 1 and has_column and not is_hidden:
        return f"{functions[name]}({parts[0]})"
    return None


def _leaves(node: Node) -> list[Node]:
    if isinstance(node, Call):
        return [leaf for value in node.values for leaf in _leaves(value)]
    return [node]


def _new_name(aesthetic: str, node: Node, taken: Aesthetics, scope: Scope) -> str:
    """Name a computed column after its code, since plotnine makes the name its title."""
    if isinstance(node, Name) and is_keyword_name(node.name) and is_harmless(node.name):
        return node.name
    while isinstance(node, Call) and head(node) in (*_FUNCTIONS, "reorder") and node.values:
        node = node.values[0]
    is_unnamed = isinstance(node, Constant) or head(node) == _COLUMN_BY_NAME
    parts = [] if is_unnamed else re.findall(r"[A-Za-z0-9]+|[-+*/^<>=!:&|]", deparse(node))
    name = "_".join(_WORDS.get(part, part) for part in parts)
    name = name if is_keyword_name(name) and len(name) <= 30 else f"{aesthetic}_value"
    mentioned: Any = {word(other) for other in scope.script.nodes if isinstance(other, Name)}
    if name in mentioned or (name in taken and deparse(taken[name]) != deparse(node)):
        name = f"{name}_{aesthetic}"
    if not is_keyword_name(name):
        raise Untranslatable(f"{aesthetic!r} is not an aesthetic")
    return name
