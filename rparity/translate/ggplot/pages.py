"""Whole plots: several on a page (gridExtra, cowplot, ggpubr, patchwork), and ``ggsave``."""

import ast

from rparity.translate.emit.arguments import is_dots
from rparity.translate.emit.operators import arithmetic
from rparity.translate.emit.scope import Scope
from rparity.translate.ggplot.layers import part, parts_of
from rparity.translate.ggplot.values import arguments_of, leave_out
from rparity.translate.python_tree import call, code
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Argument,
    Call,
    Constant,
    Name,
    Node,
    head,
    word,
)
from rparity.translate.syntax.tree import call as r_call

_LISTS = ("grobs", "plotlist")
_OF_A_PAGE = {"plot_layout": "ncol nrow", "plot_annotation": "title subtitle"}
_STARTS: tuple[str, ...] = (
    "ggplot",
    "qplot",
    "autoplot",
    "fviz_",
    "ggcorrplot",
    "ggdendrogram",
    "ggscatter",
)
_STARTS += ("ggbiplot", "ggscreeplot", "ggboxplot", "ggviolin", "gghistogram", "ggdensity")
_STARTS += ("ggbarplot", "ggline")


def arranged(node: Call, scope: Scope) -> ast.expr:
    """Translate a function that sets its plots in a grid."""
    if any(map(is_dots, node.values)):
        raise Untranslatable(f"... is not covered in {head(node)}")
    named = {name: value for name, value in node.arguments if name and value}
    plots = [value for name, value in node.arguments if not name and value]
    shape: dict[str, Node] = {name: named.pop(name) for name in ("nrow", "ncol") if name in named}
    lists = [named.pop(name) for name in _LISTS if name in named]
    if head(node) == "wrap_plots" and len(plots) == 1:
        lists, plots = plots, []
    for name in named:
        leave_out(f"{name} for a grid of plots", scope)
    if head(node) in ("grid.arrange", "arrangeGrob") and not shape and 0 < len(plots) < 4:
        shape["ncol"] = Constant(1.0)
    return _page([scope.python(each) for each in (*plots, *lists)], shape, scope)


def shown_at_once(node: Call, scope: Scope) -> list[ast.stmt]:
    """Translate ``grid.arrange``, which draws even inside a loop or a function."""
    return [ast.Expr(call("print_r", [arranged(node, scope)]))]


def _page(plots: list[ast.expr], shape: dict[str, Node], scope: Scope) -> ast.expr:
    sizes = [(name, scope.python(value)) for name, value in shape.items()]
    return part(call("arrange_plots", plots, sizes))


def patchwork_sum(node: Call, scope: Scope) -> ast.expr:
    """Translate ``+`` once patchwork is attached, where it also sets plots side by side."""
    first, *rest = parts_of(node)
    if not any(is_plot(each, scope) or head(each) in _OF_A_PAGE for each in rest):
        return arithmetic(node, scope)
    plots, shape = [scope.python(first)], {}
    for each in rest:
        if isinstance(each, Call) and head(each) in _OF_A_PAGE:
            for name, value in arguments_of(each, _OF_A_PAGE[head(each) or ""]).items():
                if name in ("nrow", "ncol"):
                    shape[name] = value
                else:
                    leave_out(f"{name} for a grid of plots", scope)
        elif is_plot(each, scope):
            plots.append(scope.python(each))
        else:
            plots[-1] = code("_x + _y", _x=plots[-1], _y=scope.python(each))
    if not shape and len(plots) < 4:
        shape["nrow"] = Constant(1.0)
    return _page(plots, shape, scope)


def patchwork_operator(node: Call, scope: Scope) -> ast.expr:
    """Translate ``|``, ``/`` and ``&``, which plotnine's plots have too."""
    if not is_plot(node.values[0], scope):
        return arithmetic(node, scope)
    left, right = (_composition(scope.python(value)) for value in node.values)
    return _page([code(f"_x {head(node)} _y", _x=left, _y=right)], {}, scope)


def _composition(page: ast.expr) -> ast.expr:
    """Take an inner part of a patchwork out of the page that was made for it."""
    is_page = isinstance(page, ast.Call) and ast.unparse(page.func) == "arrange_plots"
    if isinstance(page, ast.Call) and is_page and isinstance(page.args[0], ast.BinOp):
        return page.args[0] if len(page.args) == 1 else page
    return page


def is_plot(node: Node, scope: Scope, asked: tuple[str, ...] = ()) -> bool:
    """Tell whether code gives a whole plot, and not a layer, a theme or a number."""
    if isinstance(node, Name):
        known = scope.known(node.name)
        values = [
            other.values[1]
            for other in scope.script.nodes
            if isinstance(other, Call)
            and head(other) in ASSIGNMENTS
            and word(other.values[0]) == node.name
            and node.name not in asked  # as in p <- p | q
        ]
        starts = (parts_of(value)[0] for value in values)
        is_part = any(
            isinstance(start, Call) and not is_plot(start, scope, (*asked, node.name))
            for start in starts
        )
        return bool(known and known.is_ggplot) and not is_part
    if not isinstance(node, Call) or not node.values:
        return head(node) == "ggplot"
    if head(node) in ("(", "+", "|", "/", "&"):
        return is_plot(node.values[0], scope, asked)
    if head(node) == "%>%":
        return is_plot(node.values[-1], scope, asked)
    return (head(node) or "").startswith(_STARTS)


def saved(node: Call, scope: Scope) -> Node | None:
    """Give ``ggsave`` its whole path, and its plot if it has none."""
    given = arguments_of(node, "filename plot device path")
    file = next((name for name in given if "filename".startswith(name)), None)
    has_plot = "plot" in given and head(given["plot"]) != "last_plot"
    if file and "path" in given:
        given[file] = r_call("file.path", given.pop("path"), given[file])
    elif has_plot:
        return None
    given["plot"] = given["plot"] if has_plot else _last_plot(node, scope)
    return Call(node.function, tuple(Argument(*pair) for pair in given.items()))


def _last_plot(node: Call, scope: Scope) -> Node:
    """Return the code of the plot that the script made or showed last before this call."""
    start = node.span.start if node.span else 0
    earlier = [n for n in scope.script.nodes if n.span and n.span.end <= start]
    for statement in sorted(earlier, key=lambda n: (-n.span.end, n.span.start) if n.span else ()):
        plot = statement
        if isinstance(statement, Call) and head(statement) in (*ASSIGNMENTS, "print"):
            plot = statement.values[0]
        if is_plot(plot, scope):
            return plot
    raise Untranslatable("give ggsave its plot, as in ggsave(file, plot = p)")
