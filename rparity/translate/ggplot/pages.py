"""Whole plots: several on a page (gridExtra, cowplot, ggpubr, patchwork), and ``ggsave``."""

import ast
import math
from functools import reduce

from rparity.translate.emit.arguments import is_dots
from rparity.translate.emit.operators import arithmetic
from rparity.translate.emit.scope import Scope, facts
from rparity.translate.ggplot.layers import part, parts_of
from rparity.translate.ggplot.values import arguments_of, constant, leave_out
from rparity.translate.python_tree import call, code
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import ASSIGNMENTS, Argument, Call, Name, Node, head, word

_LISTS = ("grobs", "plotlist")
_OF_A_PAGE = {"plot_layout": "ncol nrow", "plot_annotation": "title subtitle"}
_STARTS = ("ggplot", "qplot", "autoplot", "fviz_")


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
        return _grid([scope.python(plot) for plot in plots], 1)
    return _in_shape([scope.python(plot) for plot in plots], lists, shape, scope)


def shown_at_once(node: Call, scope: Scope) -> list[ast.stmt]:
    """Translate ``grid.arrange``, which draws even inside a loop or a function."""
    return [ast.Expr(call("print_r", [arranged(node, scope)]))]


def _in_shape(
    plots: list[ast.expr], lists: list[Node], shape: dict[str, Node], scope: Scope
) -> ast.expr:
    known = {name: constant(value) for name, value in shape.items()}
    if plots and not lists and all(isinstance(size, int) and size > 0 for size in known.values()):
        rows = known.get("nrow")
        usual = len(plots) / rows if rows else math.sqrt(len(plots))
        return _grid(plots, known.get("ncol", math.ceil(usual)))
    given = [*plots, *map(scope.python, lists)]
    return part(call("arrange_plots", given, [(k, scope.python(v)) for k, v in shape.items()]))


def _grid(plots: list[ast.expr], columns: int) -> ast.expr:
    def joined(sign: str, items: list[ast.expr]) -> ast.expr:
        return reduce(lambda left, right: code(f"_x {sign} _y", _x=left, _y=right), items)

    rows = [joined("|", plots[i : i + columns]) for i in range(0, len(plots), columns)]
    return part(joined("/", rows))


def patchwork_sum(node: Call, scope: Scope) -> ast.expr:
    """Translate ``+`` once patchwork is attached, where it also sets plots side by side."""
    first, *rest = parts_of(node)
    if not any(_is_plot(each, scope) or head(each) in _OF_A_PAGE for each in rest):
        return arithmetic(node, scope)
    plots, shape = [scope.python(first)], {}
    for each in rest:
        if isinstance(each, Call) and head(each) in _OF_A_PAGE:
            for name, value in arguments_of(each, _OF_A_PAGE[head(each) or ""]).items():
                if name in ("nrow", "ncol"):
                    shape[name] = value
                else:
                    leave_out(f"{name} for a grid of plots", scope)
        elif _is_plot(each, scope):
            plots.append(scope.python(each))
        else:
            plots[-1] = code("_x + _y", _x=plots[-1], _y=scope.python(each))
    if not shape and len(plots) < 4:
        return _grid(plots, len(plots))
    return _in_shape(plots, [], shape, scope)


def patchwork_each(node: Call, scope: Scope) -> ast.expr:
    """Translate ``&``, which adds to every plot of a page."""
    left, right = map(scope.python, node.values)
    if not facts(left).is_ggplot:
        return arithmetic(node, scope)
    return part(code("_x & _y", _x=left, _y=right))


def _is_plot(node: Node, scope: Scope) -> bool:
    """Tell whether code gives a whole plot, and not a layer, a theme or a number."""
    if isinstance(node, Name):
        known = scope.known(node.name)
        values = [
            other.values[1]
            for other in scope.script.nodes
            if isinstance(other, Call)
            and head(other) in ASSIGNMENTS
            and word(other.values[0]) == node.name
        ]
        starts = (parts_of(value)[0] for value in values)
        is_part = any(isinstance(start, Call) and not _is_plot(start, scope) for start in starts)
        return bool(known and known.is_ggplot) and not is_part
    if not isinstance(node, Call) or not node.values:
        return head(node) == "ggplot"
    if head(node) in ("(", "+", "|", "/"):
        return _is_plot(node.values[0], scope)
    if head(node) == "%>%":
        return _is_plot(node.values[-1], scope)
    return (head(node) or "").startswith(_STARTS)


def saving_the_last_plot(node: Call, scope: Scope) -> Node | None:
    """Give ``ggsave`` its plot. R's default is the one that was made or shown last."""
    given = arguments_of(node, "filename plot")
    if "plot" in given and head(given["plot"]) != "last_plot":
        return None
    start = node.span.start if node.span else 0
    earlier = [n for n in scope.script.nodes if n.span and n.span.end <= start]
    for statement in sorted(earlier, key=lambda n: (-n.span.end, n.span.start) if n.span else ()):
        plot = statement
        if isinstance(statement, Call) and head(statement) in (*ASSIGNMENTS, "print"):
            plot = statement.values[0]
        if _is_plot(plot, scope):
            rest = [Argument(name, value) for name, value in given.items() if name != "plot"]
            return Call(node.function, (*rest, Argument("plot", plot)))
    raise Untranslatable("give ggsave its plot, as in ggsave(file, plot = p)")
