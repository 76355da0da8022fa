"""Plots of other packages that a draft draws with the nearest function of ours."""

import ast
from collections.abc import Callable

from rparity.translate.emit.calls import library_call
from rparity.translate.emit.scope import Scope
from rparity.translate.python_tree import remark
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, call, head, word
from rparity.translate.tidyverse.vectors import meaning

_GIVE_NULL = ("plot", "abline", "lines", "points", "text", "title", "mtext", "segments", "arrows")


def drawn_alone(node: Call, scope: Scope) -> list[ast.stmt]:
    """Translate a plot whose value in R is not what ours returns, where it is a statement."""
    record = scope.record(node)
    assert record is not None
    return [ast.Expr(library_call(record, node, scope))]


def no_value(node: Call, scope: Scope) -> ast.expr:
    raise Untranslatable(f"{head(node)} is covered as a plot, but the value that it returns is not")


def drawn_with(function: str, kept: str, **fixed: str | float) -> Callable[[Call, Scope], Node]:
    """Return a rewriting as `function`, which gets the first argument and those that are `kept`."""

    def rewrite(node: Call, scope: Scope) -> Node:
        if not node.values:
            raise Untranslatable(f"{head(node)} needs something to draw")
        own = [argument for argument in node.arguments[1:] if argument.name in kept.split()]
        lost = ", with its usual looks" if len(own) + 1 < len(node.arguments) else ""
        scope.before.append(remark(f"# {function} stands in for {head(node)}{lost}."))
        usual = (Argument(k, Constant(v)) for k, v in fixed.items() if k not in dict(own))
        return Call(Name(function), (Argument(None, node.values[0]), *own, *usual))

    return rewrite


def drawn_as(other: str, parameters: str, template: str) -> Callable[[Call, Scope], Node]:
    """Return a rewriting as the R of `template`, which leaves out all but its `parameters`."""
    names = [part.partition("=")[0] for part in parameters.split()]

    def rewrite(node: Call, scope: Scope) -> Node:
        own = [a for a in node.arguments if not a.name or a.name.replace(".", "_") in names]
        lost = ", with its usual looks" if len(own) < len(node.arguments) else ""
        scope.before.append(remark(f"# {other} stands in for {head(node)}{lost}."))
        return meaning(parameters, template)(Call(node.function, tuple(own)), scope)

    return rewrite


def named(function: str, **fixed: str) -> Callable[[Call, Scope], Node]:
    """Return a rewriting as another function that takes the same arguments."""
    more = tuple(Argument(name, Constant(value)) for name, value in fixed.items())
    return lambda node, scope: Call(Name(function), (*node.arguments, *more), node.is_piped)


def without_formula(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``points(y ~ x, data)`` and its kin with two vectors."""
    (_, formula), *rest = node.arguments or [Argument(None, None)]
    if not (isinstance(formula, Call) and head(formula) == "~" and len(formula.values) == 2):
        return None
    data = [a for a in rest if a.name == "data"] or [a for a in rest[:1] if not a.name]
    sides = (Argument(None, side) for side in formula.values[::-1])
    made = Call(node.function, (*sides, *(a for a in rest if a not in data)))
    return call("with", data[0].value, made) if data else made


def in_turn(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``plot(x) + abline(h = 2)``. R draws both, and adds up their two NULLs."""
    parts = [node]
    while head(parts[0]) == "+" and len(parts[0].values) == 2:
        if not all(isinstance(value, Call) for value in parts[0].values):
            return None
        parts[:1] = parts[0].values  # type: ignore[assignment]
    if len(parts) > 1 and all(head(part) in _GIVE_NULL and scope.record(part) for part in parts):
        return call("{", *parts, call("integer", Constant(0.0)))
    return None


def mosaic(node: Call, scope: Scope) -> Node:
    """Rewrite ``mosaicplot`` as the plot of a table."""
    (_, counts), *rest = node.arguments
    if counts is None or head(counts) == "~":
        raise Untranslatable("give mosaicplot a table in place of a formula")
    table = Call(node.function, (Argument(None, call("as.table", counts)), *rest))
    return drawn_with("plot", "main xlab ylab col las")(table, scope)


def mixed_correlations(node: Call, scope: Scope) -> Node:
    """Rewrite ``corrplot.mixed`` as a plot for each triangle."""
    given = dict(node.arguments)
    of_both = ("lower", "upper", "lower.col", "upper.col", "tl.pos", "diag")
    rest = [argument for argument in node.arguments if argument.name not in of_both]

    def half(side: str, usual: str, *more: tuple[str, Node]) -> Node:
        own = [("type", Constant(side)), ("method", given.get(side) or Constant(usual)), *more]
        own += [("diag", Name("TRUE" if word(given.get("diag")) == side[0] else "FALSE"))]
        own += [("col", ink)] if (ink := given.get(f"{side}.col")) else []
        return Call(Name("corrplot"), (*rest, *(Argument(*pair) for pair in own)))

    hidden = [(name, Constant("n")) for name in ("tl.pos", "cl.pos")]
    upper = half("upper", "circle", ("tl.pos", given.get("tl.pos") or Constant("d")))
    return call("{", upper, half("lower", "number", ("add", Name("TRUE")), *hidden))


def pairs_by_colour(node: Call, scope: Scope) -> Node | None:
    """Rewrite the mapping of ``ggpairs`` as the vector that colours its points."""
    mapping = next((v for v in node.values if isinstance(v, Call) and head(v) == "aes"), None)
    if mapping is None:
        return None
    inks = (v for key, v in mapping.arguments if key in ("color", "colour", "col", "fill"))
    colour = [Argument("color", call("with", node.values[0], ink)) for ink in inks][:1]
    return Call(node.function, (*(a for a in node.arguments if a.value is not mapping), *colour))


def round_tree(node: Call, scope: Scope) -> Node | None:
    """Rewrite the ``type = "phylogenic"`` of ``fviz_dend``, whose layout R leaves to igraph."""
    if not (word(dict(node.arguments).get("type")) or "").startswith("p"):
        return None
    scope.before.append(remark("# The circular tree stands in for the phylogenic one."))
    rest = (argument for argument in node.arguments if argument.name != "type")
    return Call(node.function, (*rest, Argument("type", Constant("circular"))), node.is_piped)


def map_of_an_element(node: Call, scope: Scope) -> Node:
    """Rewrite factoextra's ``fviz`` of a PCA as ``fviz_pca_ind`` or ``fviz_pca_var``."""
    given = [a for a in node.arguments if a.name == "element"] or list(node.arguments[1:2])
    element = word(given[0].value) if given else None
    if element not in ("ind", "var"):
        raise Untranslatable('fviz is covered for the elements "ind" and "var" of a PCA')
    spelled = {"color": f"col.{element}", "select": f"select.{element}"}
    rest = (
        Argument(k and spelled.get(k, k), v) for k, v in node.arguments if v is not given[0].value
    )
    return Call(Name(f"fviz_pca_{element}"), tuple(rest))
